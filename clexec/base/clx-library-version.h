#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

CLX_AVAILABLE_IN_1_1
guint clx_get_major_version (void);
CLX_AVAILABLE_IN_1_1
guint clx_get_minor_version (void);
CLX_AVAILABLE_IN_1_1
guint clx_get_micro_version (void);
CLX_AVAILABLE_IN_1_1
const char *clx_check_version (guint required_major, guint required_minor, guint required_micro);

G_END_DECLS
