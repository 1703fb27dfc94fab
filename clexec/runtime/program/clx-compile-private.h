#pragma once

#include "clexec/plan/launch/clx-signature-private.h"

/* Both block. The caller is a user of the runtime. @log may be NULL. */
cl_program clx_compile (ClxRuntime *runtime, const char *text, const char *flags, char **log,
                        GError **error);
cl_program clx_compile_from_binary (ClxRuntime *runtime, GBytes *binary, const char *flags,
                                    GError **error);
GBytes *clx_compile_fetch_binary (cl_program program, GError **error);

/* PoCL renames the built-in functions with macros, which also catch a kernel or a parameter that is
 * called "step" or "length". The first gives the name in the source; the second takes it. */
const char *clx_get_source_name (const char *reported_name);
cl_kernel clx_create_kernel (cl_program program, const char *name, cl_int *status);
