#pragma once

#include "clexec/plan/launch/clx-signature-private.h"

/* What a type name stands for. */
typedef struct
{
  ClxParameterKind kind; /* VALUE, STRUCT, SAMPLER, IMAGE; UNSUPPORTED if it is incomplete */
  ClxElementType type;
  gsize size_bytes;
  guint image_dims;
  gboolean is_enum;
} ClxResolvedType;

/* Fills in the ClxResolvedType values of @types, whose keys are type names of @text. Drivers do not
 * resolve typedefs, so this builds @text with a kernel for each, whose parameters point to arrays
 * that are as long as the answers. */
gboolean clx_probe_types (ClxRuntime *runtime, const char *text, const char *flags,
                          GHashTable *types, GError **error);
