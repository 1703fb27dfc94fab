#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"
#include "clexec/runtime/thread/clx-waker-private.h"

G_BEGIN_DECLS

/* The one thread of a context that notices when records end which nobody is blocked on. It starts
 * with the first such record. The core's lock guards all of this. */
typedef struct
{
  GThread *thread;
  ClxWaker *waker; /* its own, so that blocked callers do not wake it */
  gboolean stopped;
  GQueue foreign; /* of ClxRecord: events of other OpenCL code, which end in any order */
} ClxWatcher;

/* With the core's lock held, for a submitted record. */
void clx_watcher_add_locked (ClxRecord *record);

/* Once every record is done. */
void clx_watcher_stop (ClxCore *core);

G_END_DECLS
