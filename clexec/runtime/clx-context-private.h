#pragma once

#include "clexec/runtime/clx-context.h"
#include "clexec/runtime/schedule/clx-scope-private.h"

/* Both are NULL for a context that was never initialised. */
ClxRuntime *clx_context_get_runtime (ClxContext *self);
ClxScope *clx_context_get_scope (ClxContext *self);

/* Gives a bare context its runtime, and takes over the ownership of that. */
void clx_context_take_runtime (ClxContext *self, ClxRuntime *runtime);

/* Writes a structured debug record. Call it in the application's thread. */
void clx_context_log (ClxContext *self, const char *operation, const char *subject,
                      gint64 duration_ns, const GError *error);

/* The objects that show one side of a context. Each is an owner of @runtime, which may be NULL. */
ClxMemoryPool *clx_memory_pool_new (ClxRuntime *runtime);
ClxEventPool *clx_event_pool_new (ClxRuntime *runtime);
ClxProfiler *clx_profiler_new (ClxRuntime *runtime);
