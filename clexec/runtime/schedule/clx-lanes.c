#include "clexec/runtime/schedule/clx-lanes-private.h"
#include "clexec/runtime/schedule/clx-pacer-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* A shared queue is at most twice this many commands ahead of the device, so that launches which
 * nobody waits for cannot fill the memory. */
#define CHECKPOINT_INTERVAL 1024

static void
add_lane (ClxWork *self, ClxQueue *queue)
{
  ClxLane *lane = &self->lanes[self->n_lanes++];

  lane->queue = queue;
  for (guint i = 0; i < self->n_claims; i++)
    clx_allocation_list_conflicts (self->claims[i].root, self->claims[i].writes, queue,
                                   &lane->waits);
  for (guint i = 0; self->adopted != NULL && i < self->adopted->len; i++)
    clx_allocation_list_conflicts (clx_allocation_get_root (self->adopted->pdata[i]), TRUE, queue,
                                   &lane->waits);

  for (guint i = 0; self->dependencies != NULL && i < self->dependencies->len; i++)
    {
      ClxFence *dependency = self->dependencies->pdata[i];

      /* Those of other contexts have ended well, or the work would not be here. */
      if (dependency->runtime != self->runtime)
        continue;

      clx_work_order_after (self, self->n_lanes - 1, dependency);
      if (self->n_lanes == 1 && (clx_fence_get_state (dependency) != CLX_FENCE_DONE ||
                                 clx_fence_get_error (dependency) != NULL))
        clx_fence_add_to (dependency, &self->marks);
    }
}

gboolean
clx_work_open_lanes (ClxWork *self, guint n_lanes, gboolean timed, ClxPace *pace, GError **error)
{
  g_assert (self->n_lanes == 0 && n_lanes <= CLX_MAX_LANES);

  self->pacer = clx_pacer_new (pace);
  while (self->n_lanes < n_lanes)
    {
      ClxQueue *queue = clx_queue_lease (self->runtime, timed, error);

      if (queue == NULL)
        return FALSE;
      add_lane (self, queue);
    }

  return TRUE;
}

void
clx_work_open_shared_lane (ClxWork *self, gboolean timed)
{
  self->shares_lane = TRUE;
  add_lane (self, clx_queue_get_shared (self->runtime, timed));
}

gboolean
clx_work_is_timed (ClxWork *self)
{
  return self->lanes[0].queue->timed;
}

/* On the lane's own queue @mark needs no wait, but the lane's tail may have come before it. */
void
clx_work_order_after (ClxWork *self, guint index, ClxFence *mark)
{
  ClxLane *lane = &self->lanes[index];

  if (clx_fence_get_state (mark) == CLX_FENCE_DONE)
    return;

  if (mark->queue != lane->queue)
    clx_fence_add_to (mark, &lane->waits);
  else if (lane->tail != NULL && lane->tail->serial < mark->serial)
    g_clear_pointer (&lane->tail, clx_fence_unref);
}

void
clx_work_adopt (ClxWork *self, ClxAllocation *allocation)
{
  g_autoptr (GPtrArray) conflicts = NULL;

  clx_allocation_add_to (allocation, &self->adopted);
  if (self->n_lanes > 0)
    clx_allocation_list_conflicts (clx_allocation_get_root (allocation), TRUE, NULL, &conflicts);

  for (guint i = 0; conflicts != NULL && i < conflicts->len; i++)
    for (guint lane = 0; lane < self->n_lanes; lane++)
      clx_work_order_after (self, lane, conflicts->pdata[i]);
}

/* A driver must never see a failed event, so each is polled first. */
static GPtrArray *
take_wait_events (ClxLane *lane, GPtrArray **keep_alive)
{
  GPtrArray *events = g_ptr_array_sized_new (lane->waits->len);

  *keep_alive = g_steal_pointer (&lane->waits);
  for (guint i = 0; i < (*keep_alive)->len; i++)
    {
      ClxFence *fence = (*keep_alive)->pdata[i];

      if (!clx_fence_poll (fence) &&
          (events->len == 0 || events->pdata[events->len - 1] != fence->event))
        g_ptr_array_add (events, fence->event);
    }

  return events;
}

/* Enqueues, and gives the command's event to @fence unless that is NULL. @old_checkpoint is for a
 * shared queue, and else NULL. */
static cl_int
enqueue_on_lane (ClxLane *lane, ClxEnqueueFunc enqueue, gconstpointer data, ClxFence *fence,
                 ClxFence **old_checkpoint)
{
  g_autoptr (GPtrArray) fences = NULL;
  g_autoptr (GPtrArray) events = lane->waits != NULL ? take_wait_events (lane, &fences) : NULL;
  ClxQueue *queue = lane->queue;
  cl_event event = NULL;
  ClxCommand command = { .event = fence != NULL ? &event : NULL, fence, queue };
  gint64 now_us = queue->timed && fence != NULL ? g_get_monotonic_time () : 0;
  cl_int status;

  if (events != NULL && events->len > 0)
    {
      command.n_waits = events->len;
      command.waits = (const cl_event *) events->pdata;
    }

  g_mutex_lock (&queue->lock);
  if (fence != NULL && old_checkpoint != NULL)
    clx_queue_recover_locked (fence->runtime, queue);
  command.queue = queue->handle.raw;
  status = CLX_DRIVER (enqueue (&command, data));
  if (status == CL_SUCCESS)
    __atomic_store_n (&queue->serial, queue->serial + 1, __ATOMIC_RELEASE);
  if (status == CL_SUCCESS && fence != NULL)
    {
      fence->event = event;
      fence->queue = queue;
      fence->serial = queue->serial;
      fence->timed = queue->timed;
      fence->enqueued_us = now_us;
      if (old_checkpoint != NULL && queue->serial % CHECKPOINT_INTERVAL == 0)
        {
          *old_checkpoint = queue->checkpoint;
          queue->checkpoint = clx_fence_ref (fence);
        }
    }
  g_mutex_unlock (&queue->lock);

  if (status != CL_SUCCESS)
    {
      lane->waits = g_steal_pointer (&fences);
      return status;
    }

  if (fence != NULL)
    g_atomic_pointer_add (&fence->runtime->fences.n_driver_events, 1);
  lane->used = TRUE;
  return CL_SUCCESS;
}

/* A GPU allocates on first use, so a command can find its memory taken by idle allocations. */
static cl_int
enqueue_making_room (ClxWork *self, ClxLane *lane, ClxEnqueueFunc enqueue, gconstpointer data,
                     ClxFence *fence, ClxFence **old_checkpoint)
{
  cl_int status = enqueue_on_lane (lane, enqueue, data, fence, old_checkpoint);

  if (G_LIKELY (status != CL_MEM_OBJECT_ALLOCATION_FAILURE))
    return status;

  clx_allocation_pool_trim (self->runtime, 0);
  return enqueue_on_lane (lane, enqueue, data, fence, old_checkpoint);
}

/* Some drivers start nothing without a flush, and a command on another queue may wait for this. */
static cl_int
flush (ClxLane *lane)
{
  return CLX_DRIVER (clFlush (lane->queue->handle.raw));
}

/* A command whose flush failed may never start, and whoever waited for it would hang. */
static void
force_drain (ClxLane *lane)
{
  clx_queue_note_failure (lane->queue);
  if (CLX_DRIVER (clFinish (lane->queue->handle.raw)) != CL_SUCCESS)
    CLX_DRIVER (clFinish (lane->queue->handle.raw));
}

static cl_int
emit_shared (ClxWork *self, ClxEnqueueFunc enqueue, gconstpointer data, ClxFence **mark)
{
  g_autoptr (ClxFence) checkpoint = NULL;
  cl_int status =
      enqueue_making_room (self, &self->lanes[0], enqueue, data, self->fence, &checkpoint);

  if (status == CL_SUCCESS && self->runtime->device->starts_unflushed)
    g_atomic_pointer_set (&self->fence->unflushed, self->lanes[0].queue->handle.raw);
  else if (status == CL_SUCCESS && (status = flush (&self->lanes[0])) != CL_SUCCESS)
    force_drain (&self->lanes[0]);
  if (status == CL_SUCCESS && mark != NULL)
    *mark = clx_fence_ref (self->fence);
  if (checkpoint != NULL)
    clx_wait (checkpoint, CLX_WAIT_NONE, NULL, self->fence);

  return status;
}

static cl_int
emit_leased (ClxWork *self, ClxLane *lane, ClxEnqueueFunc enqueue, gconstpointer data,
             gboolean marked)
{
  g_autoptr (ClxFence) fence = marked ? clx_fence_acquire (self->runtime) : NULL;
  cl_int status = enqueue_making_room (self, lane, enqueue, data, fence, NULL);

  if (status != CL_SUCCESS)
    return status;

  g_clear_pointer (&lane->tail, clx_fence_unref);
  if (fence == NULL)
    return CL_SUCCESS;

  fence->is_mark = TRUE;
  g_atomic_int_set (&fence->state, CLX_FENCE_SUBMITTED);
  clx_fence_add_to (fence, &self->marks);
  lane->tail = g_steal_pointer (&fence);

  status = flush (lane);
  if (status != CL_SUCCESS)
    force_drain (lane);
  return status;
}

static cl_int
enqueue_marker (const ClxCommand *command, gconstpointer unused)
{
  return clEnqueueMarkerWithWaitList (command->queue, command->n_waits, command->waits,
                                      command->event);
}

ClxFence *
clx_work_mark (ClxWork *self, guint index, GError **error)
{
  ClxLane *lane = &self->lanes[index];

  if ((lane->tail == NULL || lane->waits != NULL) &&
      !clx_check (emit_leased (self, lane, enqueue_marker, NULL, TRUE), error, "enqueue a marker"))
    return NULL;

  return clx_fence_ref (lane->tail);
}

/* Forgets marks that have ended, so that a loop's memory is flat, and reports one that failed. */
static gboolean
prune_marks (ClxWork *self, guint64 n_kept, GError **error)
{
  guint n_ended = 0;

  while (n_ended + n_kept < self->marks->len && clx_fence_poll (self->marks->pdata[n_ended]))
    if (!clx_wait_get_outcome (self->marks->pdata[n_ended++], error))
      return FALSE;

  g_ptr_array_remove_range (self->marks, 0, n_ended);
  return TRUE;
}

static gboolean
end_window (ClxWork *self, GError **error)
{
  ClxFence *marks[CLX_MAX_LANES] = { NULL };

  for (guint i = 0; i < self->n_lanes; i++)
    if (self->lanes[i].used && self->lanes[i].tail == NULL &&
        !clx_check (emit_leased (self, &self->lanes[i], enqueue_marker, NULL, TRUE), error,
                    "enqueue a marker"))
      return FALSE;

  for (guint i = 0; i < self->n_lanes; i++)
    if (self->lanes[i].used)
      marks[i] = clx_fence_ref (self->lanes[i].tail);

  return clx_pacer_end_window (self->pacer, self, marks, error) && prune_marks (self, 1, error);
}

static gsize
count_bytes (ClxWork *self)
{
  gsize size_bytes = 0;

  for (guint i = 0; i < self->n_claims; i++)
    size_bytes += self->claims[i].root->size_bytes;
  for (guint i = 0; self->adopted != NULL && i < self->adopted->len; i++)
    size_bytes += ((ClxAllocation *) self->adopted->pdata[i])->size_bytes;

  return size_bytes;
}

static gboolean
check_command (ClxWork *self, cl_int status, const char *verb, const char *object, GError **error)
{
  if (G_UNLIKELY (status == CL_MEM_OBJECT_ALLOCATION_FAILURE))
    return clx_check (status, error, "allocate the %zu bytes needed to %s %s", count_bytes (self),
                      verb, object);

  return clx_check (status, error, "%s %s", verb, object);
}

gboolean
clx_work_emit (ClxWork *self, guint index, ClxEnqueueFunc enqueue, gconstpointer data,
               guint64 n_items, ClxFence **mark, const char *verb, const char *object,
               GError **error)
{
  ClxLane *lane = &self->lanes[index];
  gboolean ends_window;

  if (self->shares_lane)
    return check_command (self, emit_shared (self, enqueue, data, mark), verb, object, error);

  /* The wait comes before the next command, so that there is none after the last. */
  if (!clx_work_check_cancelled (self, error) ||
      (self->window_is_full && !end_window (self, error)))
    return FALSE;

  self->window_is_full = ends_window = clx_pacer_count (self->pacer, n_items);
  if (!check_command (self, emit_leased (self, lane, enqueue, data, mark != NULL || ends_window),
                      verb, object, error))
    return FALSE;

  if (mark != NULL)
    *mark = clx_fence_ref (lane->tail);
  return TRUE;
}

gboolean
clx_work_emit_nothing (ClxWork *self, guint lane, ClxFence **mark, GError **error)
{
  return mark == NULL ||
         clx_work_emit (self, lane, enqueue_marker, NULL, 0, mark, "enqueue", "a marker", error);
}

gboolean
clx_work_await (ClxWork *self, ClxFence *mark, GError **error)
{
  clx_wait (mark, CLX_WAIT_SPIN, NULL, self->fence);
  return clx_wait_get_outcome (mark, error);
}

gboolean
clx_work_await_claims (ClxWork *self, GError **error)
{
  g_autoptr (GPtrArray) busy = NULL;

  for (guint i = 0; i < self->n_claims; i++)
    clx_allocation_list_conflicts (self->claims[i].root, self->claims[i].writes, NULL, &busy);
  for (guint i = 0; busy != NULL && i < busy->len; i++)
    clx_wait (busy->pdata[i], CLX_WAIT_SPIN, NULL, self->fence);

  return clx_work_check_cancelled (self, error);
}

/* Makes the last command of lane 0 the last of all, and shares its event with the work's fence. */
static gboolean
join_lanes (ClxWork *self, GError **error)
{
  g_autoptr (ClxFence) last = NULL;
  ClxFence *fence = self->fence;

  for (guint i = 1; i < self->n_lanes; i++)
    if (self->lanes[i].used)
      {
        g_autoptr (ClxFence) tail = clx_work_mark (self, i, error);

        if (tail == NULL)
          return FALSE;
        clx_work_order_after (self, 0, tail);
      }

  last = clx_work_mark (self, 0, error);
  if (last == NULL ||
      !clx_check (CLX_DRIVER (clRetainEvent (last->event)), error, "keep a command's event"))
    return FALSE;

  fence->event = last->event;
  fence->queue = last->queue;
  fence->serial = last->serial;
  fence->timed = last->timed;
  fence->enqueued_us = last->enqueued_us;
  return TRUE;
}

gboolean
clx_work_close_lanes (ClxWork *self, GError **error)
{
  gboolean ok = TRUE;

  if (self->n_lanes == 0)
    ok = TRUE;
  else if (!self->shares_lane)
    ok = join_lanes (self, error);
  else if (!self->lanes[0].used)
    ok = clx_check (emit_shared (self, enqueue_marker, NULL, NULL), error, "enqueue a marker");

  for (guint i = 0; i < self->n_lanes; i++)
    {
      ClxLane *lane = &self->lanes[i];

      if (!ok && lane->used)
        force_drain (lane);
      if (!self->shares_lane)
        clx_queue_return (self->runtime, lane->queue);
      g_clear_pointer (&lane->tail, clx_fence_unref);
      g_clear_pointer (&lane->waits, g_ptr_array_unref);
    }

  self->fence->causes = g_steal_pointer (&self->marks);
  g_clear_pointer (&self->pacer, clx_pacer_free);
  return ok;
}

gboolean
clx_work_is_profiled (ClxWork *self)
{
  return g_atomic_pointer_get (&self->runtime->span_log) != NULL;
}

void
clx_work_profile (ClxWork *self, ClxFence *mark, ClxActivity activity, const char *name)
{
  if (clx_work_is_profiled (self))
    clx_profile_fence (mark, activity, name);
}
