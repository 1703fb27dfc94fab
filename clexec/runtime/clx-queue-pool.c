#include "clexec/runtime/clx-core-private.h"

#define N_SHARED 2

/* Of each sort, timed and untimed. */
#define MAX_LEASABLE ((CLX_MAX_QUEUES - N_SHARED) / 2)

/* Takes over @raw. */
static ClxQueue *
add_locked (ClxCore *core, cl_command_queue raw, gboolean timed)
{
  ClxQueuePool *pool = &core->queues;
  ClxQueue *queue = g_new0 (ClxQueue, 1);

  clx_handle_track (&core->handles, &queue->handle, raw, clx_release_queue);
  queue->index = pool->n_queues;
  queue->timed = timed;
  pool->queues[queue->index] = queue;
  g_atomic_int_inc (&pool->n_queues);
  return queue;
}

static cl_command_queue
create (ClxCore *core, gboolean timed, GError **error)
{
  cl_int status;
  cl_command_queue raw = CLX_DRIVER (clCreateCommandQueue (
      core->context.raw, core->device->id, timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status));

  return clx_check (status, error, "create a command queue") ? raw : NULL;
}

gboolean
clx_queue_pool_open (ClxCore *core, cl_command_queue adopted, GError **error)
{
  cl_command_queue raw = adopted;

  if (adopted == NULL)
    raw = create (core, FALSE, error);
  else if (!clx_check (CLX_DRIVER (clRetainCommandQueue (adopted)), error, "adopt a queue"))
    raw = NULL;
  if (raw == NULL)
    return FALSE;
  add_locked (core, raw, FALSE);

  raw = create (core, TRUE, error);
  return raw != NULL && add_locked (core, raw, TRUE) != NULL;
}

void
clx_queue_pool_clear (ClxQueuePool *self)
{
  for (guint i = 0; i < self->n_queues; i++)
    {
      g_clear_pointer (&self->queues[i]->checkpoint, clx_record_unref);
      g_mutex_clear (&self->queues[i]->lock);
      g_free (self->queues[i]);
    }
  g_mutex_clear (&self->lock);
}

ClxQueue *
clx_queue_get_shared (ClxCore *core, gboolean timed)
{
  return core->queues.queues[timed ? 1 : 0];
}

guint64
clx_queue_get_backlog (ClxQueue *self)
{
  guint64 done = __atomic_load_n (&self->done_serial, __ATOMIC_ACQUIRE);

  return __atomic_load_n (&self->serial, __ATOMIC_ACQUIRE) - done;
}

void
clx_queue_note_done (ClxQueue *self, guint64 serial)
{
  guint64 known = __atomic_load_n (&self->done_serial, __ATOMIC_RELAXED);

  while (known < serial && !__atomic_compare_exchange_n (&self->done_serial, &known, serial, TRUE,
                                                         __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    continue;
}

/* NULL if a new queue would do better. */
static ClxQueue *
choose_locked (ClxQueuePool *pool, gboolean timed)
{
  guint64 least_load = G_MAXUINT64;
  ClxQueue *best = NULL;
  guint n_alike = 0;

  for (guint i = N_SHARED; i < pool->n_queues && least_load > 0; i++)
    {
      ClxQueue *queue = pool->queues[i];
      guint64 load = ((guint64) queue->n_leases << 32) + clx_queue_get_backlog (queue);

      n_alike += queue->timed == timed;
      if (queue->timed == timed && load < least_load)
        {
          least_load = load;
          best = queue;
        }
    }

  return least_load == 0 || n_alike == MAX_LEASABLE ? best : NULL;
}

ClxQueue *
clx_queue_lease (ClxCore *core, gboolean timed, GError **error)
{
  ClxQueuePool *pool = &core->queues;
  cl_command_queue fresh = NULL;
  ClxQueue *queue;

  do
    {
      g_mutex_lock (&pool->lock);
      queue = choose_locked (pool, timed);
      if (queue != NULL)
        pool->n_reuses++;
      else if (fresh != NULL)
        queue = add_locked (core, g_steal_pointer (&fresh), timed);
      if (queue != NULL)
        queue->n_leases++;
      g_mutex_unlock (&pool->lock);
    }
  while (queue == NULL && (fresh = create (core, timed, error)) != NULL);

  clx_release_queue (fresh);
  return queue;
}

void
clx_queue_return (ClxCore *core, ClxQueue *queue)
{
  g_mutex_lock (&core->queues.lock);
  queue->n_leases--;
  g_mutex_unlock (&core->queues.lock);
}

ClxQueuePoolStatistics *
clx_queue_pool_get_statistics (ClxQueuePool *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  ClxQueuePoolStatistics statistics = { self->n_queues, self->n_reuses };

  for (guint i = 0; i < self->n_queues; i++)
    {
      statistics.active += self->queues[i]->n_leases > 0;
      statistics.commands += __atomic_load_n (&self->queues[i]->serial, __ATOMIC_RELAXED);
    }

  return clx_statistics_box (&statistics);
}
