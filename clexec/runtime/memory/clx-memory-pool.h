#pragma once

#include <clexec/runtime/profile/clx-statistics.h>

G_BEGIN_DECLS

#define CLX_TYPE_MEMORY_POOL (clx_memory_pool_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxMemoryPool, clx_memory_pool, CLX, MEMORY_POOL, GObject)

CLX_AVAILABLE_IN_1_0
guint64 clx_memory_pool_get_limit_bytes (ClxMemoryPool *self);
CLX_AVAILABLE_IN_1_0
void clx_memory_pool_set_limit_bytes (ClxMemoryPool *self, guint64 limit_bytes);
CLX_AVAILABLE_IN_1_0
gboolean clx_memory_pool_trim (ClxMemoryPool *self, guint64 keep_bytes, GError **error);
CLX_AVAILABLE_IN_1_0
ClxMemoryPoolStatistics *clx_memory_pool_get_statistics (ClxMemoryPool *self, GError **error);

G_END_DECLS
