#pragma once

#include "clexec/runtime/clx-context.h"
#include "clexec/runtime/clx-types-private.h"

G_BEGIN_DECLS

/* The objects that show one side of a context. Each is an owner of @runtime, which may be NULL. */
ClxMemoryPool *clx_memory_pool_new (ClxRuntime *runtime);
ClxEventPool *clx_event_pool_new (ClxRuntime *runtime);
ClxProfiler *clx_profiler_new (ClxRuntime *runtime);

G_END_DECLS
