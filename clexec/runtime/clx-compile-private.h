#pragma once

#include "clexec/runtime/clx-signature-private.h"

G_BEGIN_DECLS

/* Both block. The caller is a user of the core. @log may be NULL. */
cl_program clx_compile (ClxCore *core, const char *text, const char *flags, char **log,
                        GError **error);
cl_program clx_compile_from_binary (ClxCore *core, GBytes *binary, const char *flags,
                                    GError **error);
GBytes *clx_compile_fetch_binary (cl_program program, GError **error);

G_END_DECLS
