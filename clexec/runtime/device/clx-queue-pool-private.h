#pragma once

#include "clexec/runtime/device/clx-handle-private.h"
#include "clexec/runtime/profile/clx-statistics-private.h"

/* An in-order command queue. */
struct _ClxQueue
{
  ClxHandle handle;
  guint index;
  gboolean timed;

  GMutex lock;          /* held across an enqueue, so that serials follow the driver's order */
  guint64 serial;       /* of the latest command; also read atomically */
  ClxFence *checkpoint; /* see clx_work_open_shared_lane() */

  guint64 done_serial; /* of the latest command known to have ended; atomic */
  int has_failed;      /* a command failed, which on rusticl fails all later ones; atomic */
  guint n_leases;      /* guarded by the pool's lock */
  GQueue watched;      /* of ClxFence, by serial; guarded by the runtime's lock */
};

#define CLX_MAX_QUEUES 32

typedef struct
{
  GMutex lock;    /* guards leases, n_reuses and additions */
  guint n_queues; /* only grows; also read atomically */
  ClxQueue *queues[CLX_MAX_QUEUES];
  guint max_leasable; /* of each sort, timed and untimed */
  guint64 n_reuses;
} ClxQueuePool;

/* Makes the two queues that single commands share: @adopted, or a new one, and a timed one. */
gboolean clx_queue_pool_open (ClxRuntime *runtime, cl_command_queue adopted, GError **error);
void clx_queue_pool_clear (ClxQueuePool *self);
ClxQueue *clx_queue_get_shared (ClxRuntime *runtime, gboolean timed);

ClxQueuePoolStatistics *clx_queue_pool_get_statistics (ClxQueuePool *self);

/* An idle queue if there is one, else a new one, else the least busy: so two leases may give the
 * same, even to one piece of work. */
ClxQueue *clx_queue_lease (ClxRuntime *runtime, gboolean timed, GError **error);
void clx_queue_return (ClxRuntime *runtime, ClxQueue *queue);

/* How many commands are not yet known to have ended. */
guint64 clx_queue_get_backlog (ClxQueue *self);
void clx_queue_note_done (ClxQueue *self, guint64 serial);

/* The next user of the queue finds out whether it still works, and replaces it if not. Leasing does
 * that; for a shared queue, call the second with the queue's lock held. It may block. */
void clx_queue_note_failure (ClxQueue *self);
void clx_queue_recover_locked (ClxRuntime *runtime, ClxQueue *self);
