#pragma once

#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/device/clx-queue-pool-private.h"
#include "clexec/runtime/memory/clx-allocation-pool-private.h"
#include "clexec/runtime/memory/clx-host-pool-private.h"
#include "clexec/runtime/profile/clx-span-log-private.h"
#include "clexec/runtime/program/clx-program-cache-private.h"
#include "clexec/runtime/schedule/clx-fence-pool-private.h"
#include "clexec/runtime/schedule/clx-scope-private.h"
#include "clexec/runtime/schedule/clx-throttle-private.h"
#include "clexec/runtime/schedule/clx-watcher-private.h"
#include "clexec/runtime/thread/clx-waker-private.h"

struct _ClxScope
{
  ClxRuntime *runtime;
  ClxScope *parent; /* NULL for the runtime's own, which shares the runtime's reference count */
  int n_refs;
  const char *what;
  int closed;   /* set under the runtime's lock, read atomically */
  ClxUses uses; /* guarded by the runtime's lock */
  ClxThrottle throttle;
};

/* See clx_work_allocate_in_turn(). */
typedef struct
{
  gboolean is_taken;
  guint n_holding, n_waiting;
} ClxMemoryTurns;

struct _ClxRuntime
{
  int n_refs;
  int n_owners;
  int n_users;
  int closed;        /* to new calls */
  int released;      /* its handles are gone, or about to go */
  int finished;      /* and closing is over */
  GMutex close_lock; /* lets one thread close at a time */

  /* Any part may be the last to let go, but only clx-lifecycle.c knows all of them. */
  GDestroyNotify close_unowned;
  void (*destroy) (ClxRuntime *self);

  ClxDevice *device;
  ClxHandle context;
  ClxHandleSet handles;
  gint64 created_us;
  int poll_patience_us;         /* see clx_watcher_prepare_sleep(); 0 is for ever. Atomic. */
  gboolean has_cheap_callbacks; /* a GPU driver's, like its blocking waits, keep a core busy */

  /* The schedule. This lock also guards parts of fences, allocations, queues, scopes and work. */
  GMutex lock;
  GQueue works; /* held or submitting, in the order issued */
  int n_busy;   /* threads that may be deep in the driver; atomic */
  guint gate_stamp;
  GSList *close_watchers; /* of ClxNotice */
  ClxScope scope;
  ClxMemoryTurns turns;
  ClxWatcher watcher;
  ClxSpanLog *span_log; /* while the profiler records; also read atomically */
  gboolean has_epoch;
  guint64 epoch_ns; /* the device's clock at created_us */
  GThreadPool *workers;
  ClxWaker *waker;

  ClxQueuePool queues;
  ClxFencePool fences;
  ClxAllocationPool allocations;
  ClxHostPool *host_pool;
  ClxProgramCache *programs;
  GAsyncQueue *idle_stages; /* of ClxStage: pinned memory for transfers */

  GMutex call_lock;        /* held while a call stage has its turn; guards both below */
  ClxFence *last_call;     /* or NULL */
  GThread *calling_thread; /* that is in its function, or NULL; also read atomically */

  GMutex share_lock;  /* guards the table below */
  GHashTable *shared; /* of the roots that other code has too, by cl_mem; or NULL */

  GMutex table_lock;        /* guards the three below */
  GHashTable *tuners;       /* of ClxTuner, or NULL */
  GHashTable *width_orders; /* of ClxWidthOrder, or NULL */
  ClxHandle samplers[2][5][2];
};

ClxRuntime *clx_runtime_ref (ClxRuntime *self);
void clx_runtime_unref (ClxRuntime *self);

/* Owners are the application's objects. When the last goes, closing starts in the background. */
ClxRuntime *clx_runtime_own (ClxRuntime *self);
void clx_runtime_disown (ClxRuntime *self);

/* Like clx_scope_check(), but it passes while only the event pool is closed. */
gboolean clx_runtime_check (ClxRuntime *self, GError **error);

/* Fails within the function of a call stage, where to wait for work may be to wait for oneself.
 * @self may be NULL. */
gboolean clx_runtime_check_caller (ClxRuntime *self, GError **error);

/* Outside a submit function, only a user of the runtime may touch its driver handles: closing waits
 * for users to leave. Returns NULL once the handles are released. */
typedef ClxRuntime ClxRuntimeUse;
ClxRuntimeUse *clx_runtime_enter (ClxRuntime *self, GError **error);
void clx_runtime_leave (ClxRuntimeUse *use);

/* The rest is clx-lifecycle.c. */

/* Blocks. @context and @queue are of other OpenCL code, or NULL. The caller is the first owner. */
ClxRuntime *clx_runtime_new (ClxDevice *device, cl_context context, cl_command_queue queue,
                             GError **error);

/* Calls @func in the background with a reference to each open runtime. */
void clx_runtime_run_for_each (GDestroyNotify func);

/* The first refuses new work at once. The second blocks: it drains, and releases everything. */
void clx_runtime_begin_close (ClxRuntime *self);
gboolean clx_runtime_finish_close (ClxRuntime *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxRuntime, clx_runtime_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxRuntimeUse, clx_runtime_leave)
