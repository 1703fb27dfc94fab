#pragma once

#include "clexec/runtime/clx-signature-private.h"

G_BEGIN_DECLS

/* A kernel to put before a program, whose parameters show which of @macros the driver defines. */
char *clx_inspect_write_macro_probe (const char *const *macros);

/* Reads the signatures (a GPtrArray of ClxSignature) of a built @program, and what its macro probe
 * shows into @defined_macros. Types that the driver leaves unresolved cost another build of @text.
 */
GPtrArray *clx_inspect (ClxCore *core, cl_program program, const char *text, const char *flags,
                        const char *const *macros, GHashTable *defined_macros, GError **error);

G_END_DECLS
