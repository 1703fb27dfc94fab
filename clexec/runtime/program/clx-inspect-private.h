#pragma once

#include "clexec/plan/launch/clx-signature-private.h"

/* A kernel to put before a program, whose parameters show which of @macros the driver defines. */
char *clx_inspect_write_macro_probe (const char *const *macros);

/* NVIDIA's compiler fails on a kernel without parameters if it is asked for argument information.
 * This gives each such kernel a char, which its signature leaves out. */
char *clx_inspect_add_spare_parameters (const char *text);

/* Reads the signatures (a GPtrArray of ClxSignature) of a built @program, and what its macro probe
 * shows into @defined_macros. Types that the driver leaves unresolved cost another build of @text.
 */
GPtrArray *clx_inspect (ClxRuntime *runtime, cl_program program, const char *text,
                        const char *flags, const char *const *macros, GHashTable *defined_macros,
                        GError **error);
