#include "clexec/runtime/clx-runtime-private.h"

#define N_SHARED 2

/* Takes over @raw. */
static ClxQueue *
add_locked (ClxRuntime *runtime, cl_command_queue raw, gboolean timed)
{
  ClxQueuePool *pool = &runtime->queues;
  ClxQueue *queue = g_new0 (ClxQueue, 1);

  clx_handle_track (&runtime->handles, &queue->handle, raw, clx_release_queue);
  queue->index = pool->n_queues;
  queue->timed = timed;
  pool->queues[queue->index] = queue;
  g_atomic_int_inc (&pool->n_queues);
  return queue;
}

static cl_command_queue
create (ClxRuntime *runtime, gboolean timed, GError **error)
{
  cl_int status;
  cl_command_queue raw = CLX_DRIVER (clCreateCommandQueue (
      runtime->context.raw, runtime->device->id, timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status));

  return clx_check (status, error, "create a command queue") ? raw : NULL;
}

gboolean
clx_queue_pool_open (ClxRuntime *runtime, cl_command_queue adopted, GError **error)
{
  cl_command_queue raw = adopted;

  if (adopted == NULL)
    raw = create (runtime, FALSE, error);
  else if (!clx_check (CLX_DRIVER (clRetainCommandQueue (adopted)), error, "adopt a queue"))
    raw = NULL;
  if (raw == NULL)
    return FALSE;
  runtime->queues.max_leasable = (CLX_MAX_QUEUES - N_SHARED) / 2;
  add_locked (runtime, raw, FALSE);

  raw = create (runtime, TRUE, error);
  return raw != NULL && add_locked (runtime, raw, TRUE) != NULL;
}

void
clx_queue_pool_clear (ClxQueuePool *self)
{
  for (guint i = 0; i < self->n_queues; i++)
    {
      g_clear_pointer (&self->queues[i]->checkpoint, clx_fence_unref);
      g_mutex_clear (&self->queues[i]->lock);
      g_free (self->queues[i]);
    }
  g_mutex_clear (&self->lock);
}

ClxQueue *
clx_queue_get_shared (ClxRuntime *runtime, gboolean timed)
{
  return runtime->queues.queues[timed ? 1 : 0];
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

void
clx_queue_note_failure (ClxQueue *self)
{
  g_atomic_int_set (&self->has_failed, TRUE);
}

static gboolean
runs_commands (cl_command_queue raw)
{
  g_auto (cl_event) event = NULL;

  return CLX_DRIVER (clEnqueueMarkerWithWaitList (raw, 0, NULL, &event)) == CL_SUCCESS &&
         CLX_DRIVER (clWaitForEvents (1, &event)) == CL_SUCCESS;
}

void
clx_queue_recover_locked (ClxRuntime *runtime, ClxQueue *self)
{
  cl_command_queue fresh;

  if (!g_atomic_int_get (&self->has_failed))
    return;

  if (!runs_commands (self->handle.raw))
    {
      fresh = create (runtime, self->timed, NULL);
      if (fresh == NULL)
        return;

      /* Serials go on, so the old queue must be empty. The application may have a shared one. */
      CLX_DRIVER (clFinish (self->handle.raw));
      (self->index < N_SHARED ? clx_handle_keep : clx_handle_drop) (&runtime->handles,
                                                                    &self->handle);
      clx_handle_track (&runtime->handles, &self->handle, fresh, clx_release_queue);
    }

  g_atomic_int_set (&self->has_failed, FALSE);
}

/* One that has failed cannot be replaced under those who have leased it, so it comes last. */
static guint64
get_load_locked (ClxQueue *self)
{
  if (self->n_leases > 0 && g_atomic_int_get (&self->has_failed))
    return G_MAXUINT64 - 1;

  return ((guint64) self->n_leases << 32) + clx_queue_get_backlog (self);
}

/* NULL if a new queue would do better. */
static ClxQueue *
choose_locked (ClxQueuePool *pool, gboolean timed)
{
  guint64 least_load = G_MAXUINT64;
  ClxQueue *best = NULL;
  guint n_alike = 0;

  for (guint i = N_SHARED; i < pool->n_queues && least_load > 0 && n_alike < pool->max_leasable;
       i++)
    {
      ClxQueue *queue = pool->queues[i];
      guint64 load = get_load_locked (queue);

      n_alike += queue->timed == timed;
      if (queue->timed == timed && load < least_load)
        {
          least_load = load;
          best = queue;
        }
    }

  return least_load == 0 || n_alike == pool->max_leasable ? best : NULL;
}

/* Unlocks the pool. The only user of a queue recovers it, and any who come meanwhile wait. */
static ClxQueue *
lease_and_unlock (ClxRuntime *runtime, ClxQueue *queue)
{
  gboolean has_failed = g_atomic_int_get (&queue->has_failed);
  gboolean recovers = queue->n_leases++ == 0 && has_failed;

  if (recovers)
    g_mutex_lock (&queue->lock);
  g_mutex_unlock (&runtime->queues.lock);

  if (recovers)
    clx_queue_recover_locked (runtime, queue);
  else if (has_failed)
    g_mutex_lock (&queue->lock);
  if (has_failed)
    g_mutex_unlock (&queue->lock);

  return queue;
}

ClxQueue *
clx_queue_lease (ClxRuntime *runtime, gboolean timed, GError **error)
{
  g_auto (cl_command_queue) fresh = NULL;
  ClxQueuePool *pool = &runtime->queues;

  do
    {
      ClxQueue *queue;

      g_mutex_lock (&pool->lock);
      queue = choose_locked (pool, timed);
      pool->n_reuses += queue != NULL;
      if (queue == NULL && fresh != NULL)
        queue = add_locked (runtime, g_steal_pointer (&fresh), timed);
      if (queue != NULL)
        return lease_and_unlock (runtime, queue);
      g_mutex_unlock (&pool->lock);
    }
  while ((fresh = create (runtime, timed, error)) != NULL);

  return NULL;
}

void
clx_queue_return (ClxRuntime *runtime, ClxQueue *queue)
{
  g_mutex_lock (&runtime->queues.lock);
  queue->n_leases--;
  g_mutex_unlock (&runtime->queues.lock);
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
