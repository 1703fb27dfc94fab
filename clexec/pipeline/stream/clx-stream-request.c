#include "clexec/pipeline/stream/clx-stream-item-private.h"
#include "clexec/pipeline/stream/clx-stream-queue-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

/* A call that may have to wait. */
typedef struct
{
  ClxStreamWaiter waiter; /* first, to stand for the request in the queue */
  ClxStreamQueue *queue;  /* kept by the caller's or the task's stream */
  ClxStreamCall call;
  ClxTicket *ticket; /* that is pushed, or was pulled */
  GCancellable *cancellable;
  gulong handler;
  gboolean is_waiting;
  GList link;
} Request;

static gboolean
waits_in_line (Request *self)
{
  return self->waiter.task != NULL && self->call != CLX_STREAM_PUSH;
}

static GQueue *
get_line (Request *self)
{
  return self->call == CLX_STREAM_PULL ? &self->queue->pulls : &self->queue->closes;
}

static void
note_thread (ClxStreamQueue *queue, gpointer *thread)
{
  *thread = *thread == NULL || *thread == g_thread_self () ? (gpointer) g_thread_self () : queue;
}

static gboolean
check_not_ended_locked (ClxStreamQueue *queue, GError **error)
{
  if (queue->is_ended)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED,
                         "The stream has been ended, and takes no more items");
  return !queue->is_ended;
}

static void
begin_push_locked (Request *self)
{
  ClxStreamQueue *queue = self->queue;
  ClxTicket *ticket = self->ticket;
  GError *error = NULL;

  if (!clx_stream_queue_check_locked (queue, &error) ||
      g_cancellable_set_error_if_cancelled (self->cancellable, &error) ||
      !check_not_ended_locked (queue, &error))
    {
      self->waiter.error = error;
      clx_stream_waiter_wake_locked (&self->waiter);
      return;
    }

  ticket->push = &self->waiter;
  ticket->blocks = self->waiter.task == NULL;

  /* Nobody else would make room, so waiting for a pull would be waiting forever. */
  ticket->ignores_results =
      ticket->blocks && (queue->puller == NULL || queue->puller == g_thread_self ());
  note_thread (queue, &queue->pusher);

  clx_stream_queue_move_locked (queue, ticket, CLX_TICKET_HELD);
  if (ticket->inputs != NULL && ticket->inputs->has_allocations)
    clx_attempt_reserve_locked (queue, ticket);
}

static void
notice_cancel_locked (Request *self)
{
  GError *error = NULL;

  if (!g_cancellable_set_error_if_cancelled (self->cancellable, &error))
    return;

  if (self->call != CLX_STREAM_PUSH)
    clx_stream_waiter_wake_locked (&self->waiter);
  else if (self->ticket->state == CLX_TICKET_HELD)
    clx_stream_queue_refuse_locked (self->queue, self->ticket, g_steal_pointer (&error));
  g_clear_error (&error);
}

static void
on_cancelled (GCancellable *cancellable, Request *self)
{
  clx_stream_queue_lock (self->queue);
  if (self->is_waiting)
    {
      notice_cancel_locked (self);
      clx_stream_queue_update_locked (self->queue);
    }
  clx_stream_queue_unlock (self->queue);
}

static void
fail_gated (gpointer scope)
{
  if (scope != NULL && !clx_process_is_forked ())
    clx_schedule_fail_gated (scope, "stream");
}

/* Returns with the lock held. */
static void
begin (Request *self)
{
  ClxStreamQueue *queue = self->queue;

  if (self->cancellable != NULL)
    self->handler =
        g_cancellable_connect (self->cancellable, G_CALLBACK (on_cancelled), self, NULL);

  clx_stream_queue_lock (queue);
  if (clx_stream_queue_check_locked (queue, NULL))
    clx_stream_queue_watch_locked (queue);

  self->is_waiting = TRUE;
  self->link.data = self;
  if (waits_in_line (self))
    g_queue_push_tail_link (get_line (self), &self->link);

  if (self->call == CLX_STREAM_PUSH)
    begin_push_locked (self);
  else if (self->call == CLX_STREAM_PULL)
    note_thread (queue, &queue->puller);
  else
    {
      queue->is_closed = TRUE;
      clx_stream_queue_after_unlock (queue, fail_gated, queue->scope);
    }

  notice_cancel_locked (self);
  clx_stream_queue_update_locked (queue);
}

/* Each of these returns whether the call is over. */

static gboolean
try_pull_locked (Request *self)
{
  ClxStreamQueue *queue = self->queue;
  ClxTicket *ticket = clx_stream_queue_peek_result_locked (queue);

  if (!clx_stream_queue_check_locked (queue, &self->waiter.error) ||
      (queue->is_ended && clx_stream_queue_is_empty_locked (queue)))
    return TRUE;

  if (clx_stream_queue_is_empty_locked (queue) && self->waiter.task == NULL &&
      queue->pusher == g_thread_self ())
    {
      g_set_error_literal (&self->waiter.error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK,
                           "The stream is empty, and only this thread pushes to it; call end() "
                           "after the last push");
      return TRUE;
    }

  if (ticket == NULL)
    return FALSE;

  self->ticket = g_atomic_rc_box_acquire (ticket);
  clx_stream_queue_move_locked (queue, ticket, CLX_TICKET_OUTSIDE);
  return TRUE;
}

static gboolean
try_close_locked (ClxStreamQueue *queue)
{
  if (!clx_stream_queue_is_drained_locked (queue))
    return FALSE;

  while (queue->admitted.head != NULL)
    clx_stream_queue_move_locked (queue, queue->admitted.head->data, CLX_TICKET_OUTSIDE);
  return TRUE;
}

static gboolean
try_locked (Request *self)
{
  GQueue *line = get_line (self);

  if (self->call == CLX_STREAM_PUSH)
    self->is_waiting = self->ticket->push != NULL;
  else if (g_cancellable_set_error_if_cancelled (self->cancellable, &self->waiter.error))
    self->is_waiting = FALSE;
  else if (!waits_in_line (self) || line->head == &self->link)
    self->is_waiting =
        self->call == CLX_STREAM_PULL ? !try_pull_locked (self) : !try_close_locked (self->queue);

  if (self->is_waiting)
    return FALSE;

  if (waits_in_line (self))
    g_queue_unlink (line, &self->link);
  clx_stream_queue_update_locked (self->queue);
  return TRUE;
}

static gpointer
conclude (Request *self)
{
  ClxTicket *ticket = self->ticket;
  gpointer result = GINT_TO_POINTER (self->waiter.error == NULL && self->call != CLX_STREAM_PULL);

  g_cancellable_disconnect (self->cancellable, self->handler);
  if (self->call == CLX_STREAM_PULL && ticket != NULL)
    result =
        clx_stream_item_new (ticket->index, self->queue->states[ticket->device]->context,
                             g_steal_pointer (&ticket->result), g_steal_pointer (&ticket->error));

  g_clear_pointer (&self->ticket, clx_ticket_unref);
  return result;
}

static void
wait_locked (Request *self)
{
  ClxStreamQueue *queue = self->queue;

  if (self->ticket != NULL && self->ticket->state == CLX_TICKET_COPYING)
    {
      clx_stream_queue_copy_locked (queue, self->ticket);
    }
  else if (queue->after_unlock.length > 0)
    {
      clx_stream_queue_unlock (queue);
      clx_stream_queue_lock (queue);
    }
  else
    {
      g_cond_wait (&queue->changed, &queue->lock);
    }
}

gpointer
clx_stream_request (ClxStreamQueue *queue, ClxStreamCall call, ClxTicket *ticket,
                    GCancellable *cancellable, GError **error)
{
  Request self = { { NULL }, queue, call, ticket, cancellable };
  gpointer result;

  begin (&self);
  while (!try_locked (&self))
    wait_locked (&self);
  clx_stream_queue_unlock (queue);

  result = conclude (&self);
  if (self.waiter.error != NULL)
    g_propagate_error (error, self.waiter.error);
  clx_owner_thread_run_pending ();
  return result;
}

static void
on_completion (gpointer data)
{
  Request *self = data;
  gboolean is_over;
  gpointer result;

  clx_stream_queue_lock (self->queue);
  g_clear_pointer (&self->waiter.completion, g_source_unref);
  is_over = try_locked (self);
  clx_stream_queue_unlock (self->queue);

  if (!is_over)
    return;

  result = conclude (self);
  if (self->waiter.error != NULL)
    g_task_return_error (self->waiter.task, self->waiter.error);
  else
    g_task_return_pointer (self->waiter.task, result,
                           self->call == CLX_STREAM_PULL ? (GDestroyNotify) clx_stream_item_unref
                                                         : NULL);
  g_object_unref (self->waiter.task);
  g_free (self);
}

void
clx_stream_request_async (ClxStreamQueue *queue, ClxStreamCall call, ClxTicket *ticket, GTask *task)
{
  Request self = { { task, on_completion }, queue, call, ticket, g_task_get_cancellable (task) };

  /* A cancel that comes too late must not lose the item. */
  g_task_set_check_cancellable (task, FALSE);
  begin (g_memdup2 (&self, sizeof self));
  clx_stream_queue_unlock (queue);
}
