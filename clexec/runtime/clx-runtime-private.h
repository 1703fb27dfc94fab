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

G_BEGIN_DECLS

struct _ClxScope
{
  ClxCore *core;
  ClxScope *parent; /* NULL for the core's own, which shares the core's reference count */
  int n_refs;
  const char *what;
  int closed;   /* set under the core's lock, read atomically */
  ClxUses uses; /* guarded by the core's lock */
  ClxThrottle throttle;
};

/* See clx_work_allocate_in_turn(). */
typedef struct
{
  gboolean is_taken;
  guint n_holding, n_waiting;
} ClxMemoryTurns;

struct _ClxCore
{
  int n_refs;
  int n_owners;
  int n_users;
  int closed;        /* to new calls */
  int released;      /* its handles are gone, or about to go */
  int finished;      /* and closing is over */
  GMutex close_lock; /* lets one thread close at a time */

  ClxDevice *device;
  ClxHandle context;
  ClxHandleSet handles;
  gint64 created_us;
  int poll_patience_us; /* see clx_wait_prepare_sleep(); 0 is for ever. Atomic. */

  /* The schedule. This lock also guards parts of records, blocks, queues, scopes and work. */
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
  ClxRecordPool records;
  ClxBlockPool blocks;
  ClxHostPool *host_pool;
  ClxProgramCache *programs;
  GAsyncQueue *idle_stages; /* of ClxStage: pinned memory for transfers */

  GMutex table_lock;  /* guards both below */
  GHashTable *tuners; /* of ClxTuner, or NULL */
  ClxHandle samplers[2][5][2];
};

/* Blocks. @context and @queue are of other OpenCL code, or NULL. The caller is the first owner. */
ClxCore *clx_core_new (ClxDevice *device, cl_context context, cl_command_queue queue,
                       GError **error);

ClxCore *clx_core_ref (ClxCore *self);
void clx_core_unref (ClxCore *self);

/* Owners are the application's objects. When the last goes, the core closes in the background. */
ClxCore *clx_core_own (ClxCore *self);
void clx_core_disown (ClxCore *self);

/* Calls @func in the background with a reference to each open core. */
void clx_core_run_for_each (GDestroyNotify func);

/* Like clx_scope_check(), but it passes while only the event pool is closed. */
gboolean clx_core_check (ClxCore *self, GError **error);

/* Outside a submit function, only a user of the core may touch its driver handles: closing waits
 * for users to leave. Returns NULL once the handles are released. */
typedef ClxCore ClxCoreUse;
ClxCoreUse *clx_core_enter (ClxCore *self, GError **error);
void clx_core_leave (ClxCoreUse *use);

/* The first refuses new work at once. The second blocks: it drains, and releases everything. */
void clx_core_begin_close (ClxCore *self);
gboolean clx_core_finish_close (ClxCore *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxCore, clx_core_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxCoreUse, clx_core_leave)

G_END_DECLS
