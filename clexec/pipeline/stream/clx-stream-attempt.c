#include "clexec/pipeline/stream/clx-stream-queue-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

#define MAX_STRIKES 3

#define BIT(device) (G_GUINT64_CONSTANT (1) << (device))

/* One run of a ticket on one device. A ticket has several if a device fails or lags. It is a
 * reference-counted box, which lasts until its work has ended. */
struct _ClxAttempt
{
  GList link; /* among the queue's, with the attempt as its data, while it counts as running */
  ClxStreamQueue *queue;
  ClxTicket *ticket;
  ClxWork *work;
  guint device;
  gint64 start_us;
};

static void
clear_attempt (gpointer data)
{
  ClxAttempt *self = data;

  clx_work_unref (self->work);
  clx_ticket_unref (self->ticket);
  clx_stream_queue_unref (self->queue);
}

static void
clx_attempt_unref (ClxAttempt *self)
{
  g_atomic_rc_box_release_full (self, clear_attempt);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxAttempt, clx_attempt_unref)

/* Memory belongs to the pipeline's own device. With every device given up, each gets one more try,
 * so that an item fails with a real cause. */
static guint64
find_allowed_locked (const ClxStreamQueue *queue, const ClxTicket *ticket)
{
  guint n_devices = ticket->inputs->has_allocations ? 1 : queue->n_devices;
  guint64 all = 0;
  guint64 sound = 0;

  for (guint i = 0; i < n_devices; i++)
    {
      all |= BIT (i);
      if (queue->strikes[i] < MAX_STRIKES)
        sound |= BIT (i);
    }

  return (sound & ~ticket->failed_on) != 0 || ticket->running_on != 0 ? sound & ~ticket->failed_on
                                                                      : all & ~ticket->failed_on;
}

static void
note_success_locked (const ClxAttempt *self, ClxPipelineResult **result)
{
  ClxStreamQueue *queue = self->queue;
  ClxTicket *ticket = self->ticket;

  clx_load_measure (&queue->loads[self->device], self->start_us, g_get_monotonic_time ());
  queue->strikes[self->device] = 0;
  if (ticket->state != CLX_TICKET_RUNNING)
    return;

  for (guint i = 0; i < queue->n_devices; i++)
    queue->strikes[i] += (ticket->failed_on & BIT (i)) != 0;

  g_clear_error (&ticket->error);
  ticket->result = g_steal_pointer (result);
  ticket->device = self->device;
  clx_stream_queue_move_locked (queue, ticket, CLX_TICKET_DONE);
}

/* Nothing tells a bad item from a bad device but trying it elsewhere. */
static void
note_failure_locked (ClxStreamQueue *queue, ClxTicket *ticket, guint device, GError **error)
{
  ticket->failed_on |= BIT (device);
  if (ticket->error == NULL || g_error_matches (ticket->error, CLX_ERROR, CLX_ERROR_CLOSED) ||
      g_error_matches (ticket->error, CLX_ERROR, CLX_ERROR_DRIVER))
    {
      g_clear_error (&ticket->error);
      ticket->error = g_steal_pointer (error);
      ticket->device = device;
    }

  /* One whose push has not ended is done as soon as that has. */
  if (ticket->state >= CLX_TICKET_BLOCKED && ticket->running_on == 0)
    clx_stream_queue_move_locked (queue, ticket,
                                  find_allowed_locked (queue, ticket) != 0 ? CLX_TICKET_READY
                                                                           : CLX_TICKET_DONE);
}

/* Returns whether it still counted as running. */
static gboolean
stop_counting_locked (ClxAttempt *self)
{
  if (g_steal_pointer (&self->link.data) == NULL)
    return FALSE;

  g_queue_unlink (&self->queue->attempts, &self->link);
  self->queue->loads[self->device].n_running--;
  self->ticket->running_on &= ~BIT (self->device);
  return TRUE;
}

/* Closing and exiting can fail work that has not been resumed. */
static void
end_reservation (ClxAttempt *self, ClxFence *fence)
{
  g_autoptr (GError) error = NULL;

  clx_stream_queue_lock (self->queue);
  if (self->ticket->reserved == self)
    {
      self->ticket->reserved = NULL;
      clx_wait_get_outcome (fence, &error);
      note_failure_locked (self->queue, self->ticket, self->device, &error);
    }
  clx_stream_queue_unlock (self->queue);
}

static void
on_ended (ClxFence *fence, gpointer data)
{
  g_autoptr (ClxAttempt) self = data;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GError) error = NULL;

  end_reservation (self, fence);
  result = clx_work_conclude (self->work, &error);

  clx_stream_queue_lock (self->queue);
  if (stop_counting_locked (self))
    {
      if (result != NULL)
        note_success_locked (self, &result);
      else if (self->ticket->state == CLX_TICKET_RUNNING)
        note_failure_locked (self->queue, self->ticket, self->device, &error);
    }
  clx_stream_queue_update_locked (self->queue);
  clx_stream_queue_unlock (self->queue);
}

/* Whoever waits for the item may be the only one who could make room for it. */
static void
on_needed (gpointer data)
{
  g_autoptr (ClxAttempt) self = data;

  clx_stream_queue_lock (self->queue);
  if (self->ticket->state == CLX_TICKET_HELD)
    {
      self->queue->last_needed = MAX (self->queue->last_needed, self->ticket->serial);
      clx_stream_queue_update_locked (self->queue);
    }
  clx_stream_queue_unlock (self->queue);
}

/* Only now may the item take room on a device, where it would otherwise hold up later ones. */
static void
on_ready (gpointer data)
{
  g_autoptr (ClxAttempt) self = data;

  clx_stream_queue_lock (self->queue);
  if (self->ticket->state == CLX_TICKET_BLOCKED)
    clx_stream_queue_move_locked (self->queue, self->ticket, CLX_TICKET_READY);
  clx_stream_queue_update_locked (self->queue);
  clx_stream_queue_unlock (self->queue);
}

static void
listen_for_end (gpointer data)
{
  ClxAttempt *self = data;

  clx_fence_listen (clx_work_get_fence (self->work), CLX_FENCE_DONE, on_ended, self);
}

static void
resume (gpointer data)
{
  g_autoptr (ClxAttempt) self = data;

  clx_work_resume (self->work);
}

static void
cancel (gpointer data)
{
  g_autoptr (ClxAttempt) self = data;

  clx_fence_cancel (clx_work_get_fence (self->work));
}

static gboolean
check_process (GError **error)
{
  if (clx_process_get_phase () == CLX_PROCESS_RUNNING)
    return TRUE;

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED, "The process is exiting");
  return FALSE;
}

/* Under the lock, so that the items of several threads have one order here and in the schedule. */
static ClxAttempt *
issue_locked (ClxStreamQueue *queue, ClxTicket *ticket, guint device, GError **error)
{
  ClxWork *work =
      clx_run_new (queue->states[device], ticket->inputs, ticket->flags, NULL, NULL, error);
  ClxAttempt *self;

  if (work == NULL)
    return NULL;

  self = g_atomic_rc_box_new0 (ClxAttempt);
  self->queue = g_atomic_rc_box_acquire (queue);
  self->ticket = g_atomic_rc_box_acquire (ticket);
  self->work = clx_work_ref (work);
  self->device = device;
  if (ticket->inputs->has_allocations)
    clx_work_set_scope (work, queue->scope);
  clx_work_defer (work, (ClxNotice){ on_needed, self },
                  (ClxNotice){ ticket->state == CLX_TICKET_HELD ? on_ready : NULL, self });
  clx_stream_queue_after_unlock (queue, listen_for_end, self);
  return self;
}

void
clx_attempt_reserve_locked (ClxStreamQueue *queue, ClxTicket *ticket)
{
  ticket->reserved = issue_locked (queue, ticket, 0, &ticket->error);
}

void
clx_attempt_renew_inputs_locked (ClxAttempt *self)
{
  clx_stream_queue_after_unlock (self->queue, (GDestroyNotify) clx_inputs_unref,
                                 clx_run_swap_inputs (self->work, self->ticket->inputs));
}

void
clx_attempt_resume_locked (ClxAttempt *self)
{
  clx_stream_queue_after_unlock (self->queue, resume, g_atomic_rc_box_acquire (self));
}

void
clx_attempt_cancel_locked (ClxAttempt *self)
{
  clx_stream_queue_after_unlock (self->queue, cancel, g_atomic_rc_box_acquire (self));
}

static void
start_locked (ClxStreamQueue *queue, ClxTicket *ticket, guint device)
{
  g_autoptr (GError) error = NULL;
  ClxAttempt *self = NULL;

  if (check_process (&error))
    self = ticket->reserved != NULL ? g_steal_pointer (&ticket->reserved)
                                    : issue_locked (queue, ticket, device, &error);
  if (self == NULL)
    {
      note_failure_locked (queue, ticket, device, &error);
      return;
    }

  self->link.data = self;
  self->start_us = ticket->start_us = g_get_monotonic_time ();
  ticket->running_on |= BIT (device);
  clx_load_start (&queue->loads[device], self->start_us);
  g_queue_push_tail_link (&queue->attempts, &self->link);
  clx_stream_queue_move_locked (queue, ticket, CLX_TICKET_RUNNING);
  clx_attempt_resume_locked (self);
}

static guint
get_depth_locked (const ClxStreamQueue *queue)
{
  return queue->latest_only ? 1 : CLX_DEVICE_DEPTH;
}

/* A ticket may pass older ones that wait for another device, but only a few. */
static gboolean
start_waiting_locked (ClxStreamQueue *queue)
{
  ClxBalance balance = { queue->loads, queue->n_devices, get_depth_locked (queue),
                         clx_stream_queue_get_capacity_locked (queue), g_get_monotonic_time () };
  guint n_left = queue->n_devices * (CLX_DEVICE_DEPTH + 1);

  for (GList *link = queue->waiting.head; link != NULL && n_left > 0; link = link->next, n_left--)
    {
      ClxTicket *ticket = link->data;
      guint device;

      if (ticket->state != CLX_TICKET_READY)
        break;

      device = clx_balance_choose (&balance, find_allowed_locked (queue, ticket));
      if (device != CLX_NONE)
        {
          start_locked (queue, ticket, device);
          return TRUE;
        }
    }

  return FALSE;
}

static ClxTicket *
find_oldest_locked (ClxStreamQueue *queue)
{
  ClxTicket *oldest = g_queue_peek_head (&queue->waiting);

  for (GList *link = queue->attempts.head; link != NULL; link = link->next)
    {
      ClxTicket *ticket = ((ClxAttempt *) link->data)->ticket;

      if (ticket->state == CLX_TICKET_RUNNING &&
          (oldest == NULL || ticket->serial < oldest->serial))
        oldest = ticket;
    }

  return oldest;
}

/* The oldest item holds up all others. If it is overdue or has found no room, an idle device
 * runs it, and the first result counts. That covers a device that is slow as well as one that
 * hangs. */
static gboolean
take_over_locked (ClxStreamQueue *queue)
{
  ClxTicket *ticket = find_oldest_locked (queue);

  queue->takeover_us = 0;
  if (ticket == NULL || ticket->state == CLX_TICKET_COPYING)
    return FALSE;

  for (guint i = 0; i < queue->n_devices; i++)
    {
      gint64 due_us =
          clx_load_get_takeover_us (&queue->loads[i], get_depth_locked (queue), ticket->start_us);

      if (queue->loads[i].n_running > 0 || !(find_allowed_locked (queue, ticket) & BIT (i)))
        continue;
      if (due_us <= g_get_monotonic_time ())
        {
          start_locked (queue, ticket, i);
          return TRUE;
        }
      if (queue->takeover_us == 0 || due_us < queue->takeover_us)
        queue->takeover_us = due_us;
    }

  return FALSE;
}

static void
run_timer (gpointer data)
{
  ClxStreamQueue *queue = data;

  clx_stream_queue_lock (queue);
  while (queue->takeover_us != 0)
    if (!g_cond_wait_until (&queue->changed, &queue->lock, queue->takeover_us))
      {
        clx_stream_queue_update_locked (queue);
        clx_stream_queue_unlock (queue);
        clx_stream_queue_lock (queue);
      }
  queue->has_timer = FALSE;
  clx_stream_queue_unlock (queue);
  clx_stream_queue_unref (queue);
}

gboolean
clx_attempts_start_next_locked (ClxStreamQueue *queue)
{
  if (start_waiting_locked (queue) || take_over_locked (queue))
    return TRUE;

  if (queue->takeover_us != 0 && !queue->has_timer && !clx_process_is_forked ())
    {
      queue->has_timer = TRUE;
      clx_process_run_in_background (run_timer, g_atomic_rc_box_acquire (queue));
    }

  return FALSE;
}

/* An attempt that has lost the race runs on, to show how slow its device is, until the end. Then
 * nothing waits for it, since its device may hang. */
void
clx_attempts_cancel_needless_locked (ClxStreamQueue *queue)
{
  if (!queue->is_closed && !(queue->is_ended && queue->held.length + queue->n_unfinished == 0))
    return;

  for (GList *link = queue->attempts.head; link != NULL;)
    {
      ClxAttempt *self = link->data;

      link = link->next;
      if (self->ticket->state != CLX_TICKET_RUNNING && stop_counting_locked (self))
        clx_attempt_cancel_locked (self);
    }
}
