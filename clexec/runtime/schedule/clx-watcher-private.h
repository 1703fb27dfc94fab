#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"
#include "clexec/runtime/thread/clx-waker-private.h"

/* The one thread of a context that notices when fences end which nobody is blocked on. It starts
 * with the first such fence. The runtime's lock guards all of this. */
typedef struct
{
  GThread *thread;
  ClxWaker *waker; /* its own, so that blocked callers do not wake it */
  gboolean stopped;
  GQueue foreign; /* of ClxFence: events of other OpenCL code, which end in any order */
} ClxWatcher;

/* With the runtime's lock held, for a submitted fence. */
void clx_watcher_add_locked (ClxFence *fence);

/* For threads that poll a submitted fence: arranges a wake-up where that is cheap, and returns how
 * long to sleep at most, given how long they have waited. */
gint64 clx_watcher_prepare_sleep (ClxFence *fence, ClxWaker *waker, gint64 waited_us);

/* Once every fence is done. */
void clx_watcher_stop (ClxRuntime *runtime);
