#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

CLX_AVAILABLE_IN_1_0
GBytes *clx_bytes_new_from_address (guintptr address, gsize size_bytes, const GValue *owner);

G_END_DECLS
