#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"

#define CLX_MAX_SPENT_EVENTS 64

typedef struct
{
  GMutex lock; /* guards all below but the last two counters, which are atomic */
  GQueue active, idle;
  cl_event spent[CLX_MAX_SPENT_EVENTS]; /* of recycled fences, not yet released */
  guint n_spent;
  gboolean closed;
  guint64 n_created, n_recycled, n_hits;
  gsize n_profiling_queries, n_driver_events;
} ClxFencePool;

ClxFence *clx_fence_acquire (ClxRuntime *runtime);

/* Whoever drops a fence may be a main loop, which must not wait for the driver. So its event is
 * left to the next submit, which calls this, or goes to the background with many others. */
void clx_fence_pool_release_spent (ClxRuntime *runtime);

/* Frees the idle fences, keeps none from now on, and returns the others. */
GPtrArray *clx_fence_pool_close (ClxRuntime *runtime);

/* Once the runtime has no users either. */
void clx_fence_pool_release_events (ClxRuntime *runtime);
