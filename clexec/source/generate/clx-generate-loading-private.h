#pragma once

#include "clexec/source/analyse/clx-analysis-private.h"

/* A parameter that takes a value, and the type of the buffer from which to load that instead. */
typedef struct
{
  guint parameter;
  ClxElementType type;
} ClxValueLoad;

/* A program with a copy of the kernel, under the same name, that takes a pointer for each of the
 * @loads. Fails if the kernel's text is not understood. */
char *clx_generate_loading (const ClxKernelFacts *facts, const char *name, const GArray *loads,
                            GError **error);
