#include "clexec/pipeline/stream/clx-stream-queue-private.h"
#include "clexec/runtime/thread/clx-completion-source-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

typedef struct
{
  GList link;
  GDestroyNotify func;
} Callback;

ClxTicket *
clx_ticket_new (ClxInputs *inputs, ClxRunFlags flags, GError *error)
{
  ClxTicket *ticket = g_atomic_rc_box_new0 (ClxTicket);

  ticket->link.data = ticket;
  ticket->waiting_link.data = ticket;
  ticket->inputs = inputs;
  ticket->flags = flags;
  ticket->error = error;
  return ticket;
}

static void
clear_ticket (gpointer data)
{
  ClxTicket *ticket = data;

  g_clear_pointer (&ticket->inputs, clx_inputs_unref);
  g_clear_pointer (&ticket->result, clx_pipeline_result_unref);
  g_clear_error (&ticket->error);
}

void
clx_ticket_unref (ClxTicket *ticket)
{
  g_atomic_rc_box_release_full (ticket, clear_ticket);
}

ClxStreamQueue *
clx_stream_queue_new (ClxPipelineState *state)
{
  ClxStreamQueue *self = g_atomic_rc_box_new0 (ClxStreamQueue);

  self->copies_inputs = TRUE;
  self->scope = clx_scope_new (state != NULL ? state->scope : NULL, "stream");
  if (state != NULL)
    self->states[self->n_devices++] = clx_pipeline_state_ref (state);
  return self;
}

static void
clear_queue (gpointer data)
{
  ClxStreamQueue *self = data;

  g_clear_pointer (&self->scope, clx_scope_unref);
  for (guint i = 0; i < self->n_devices; i++)
    clx_pipeline_state_unref (self->states[i]);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
}

void
clx_stream_queue_unref (ClxStreamQueue *self)
{
  g_atomic_rc_box_release_full (self, clear_queue);
}

static gboolean
writes_memory (const ClxInputs *inputs, const ClxGraph *graph)
{
  for (guint i = 0; inputs != NULL && i < inputs->n_inputs; i++)
    if (inputs->data[i].allocation != NULL && clx_graph_get_variable (graph, i)->is_written)
      return TRUE;

  return FALSE;
}

void
clx_stream_queue_abandon (ClxStreamQueue *self)
{
  /* The threads that ran its items, and may have held its lock, are not in this process. */
  if (clx_process_is_forked ())
    return;

  if (self->on_close.func != NULL)
    clx_scope_watch (self->states[0]->scope, &self->on_close, FALSE);

  clx_stream_queue_lock (self);
  self->is_closed = self->is_abandoned = TRUE;
  for (GList *link = self->admitted.head; link != NULL;)
    {
      ClxTicket *ticket = link->data;

      link = link->next;
      if (!writes_memory (ticket->inputs, self->states[0]->graph))
        clx_stream_queue_move_locked (self, ticket, CLX_TICKET_OUTSIDE);
    }
  clx_stream_queue_update_locked (self);
  clx_stream_queue_unlock (self);

  clx_stream_queue_unref (self);
}

void
clx_stream_queue_lock (ClxStreamQueue *self)
{
  g_mutex_lock (&self->lock);
}

void
clx_stream_queue_unlock (ClxStreamQueue *self)
{
  GList *link = self->after_unlock.head;

  g_queue_init (&self->after_unlock);
  g_mutex_unlock (&self->lock);

  while (link != NULL)
    {
      g_autofree Callback *callback = (Callback *) link;

      callback->func (link->data);
      link = link->next;
    }
}

void
clx_stream_queue_after_unlock (ClxStreamQueue *self, GDestroyNotify func, gpointer data)
{
  Callback callback = { { data }, func };

  g_queue_push_tail_link (&self->after_unlock, g_memdup2 (&callback, sizeof callback));
}

static void
on_close (gpointer self)
{
  clx_stream_queue_lock (self);
  clx_stream_queue_update_locked (self);
  clx_stream_queue_unlock (self);
  clx_stream_queue_unref (self);
}

void
clx_stream_queue_watch_locked (ClxStreamQueue *self)
{
  if (self->on_close.func != NULL)
    return;

  self->on_close = (ClxNotice){ on_close, self };
  clx_scope_watch (self->states[0]->scope, &self->on_close, TRUE);
}

guint
clx_stream_queue_get_capacity_locked (ClxStreamQueue *self)
{
  return self->capacity > 0 ? self->capacity : MAX (self->n_devices, 1) * (CLX_DEVICE_DEPTH + 1);
}

gboolean
clx_stream_queue_is_full_locked (ClxStreamQueue *self)
{
  return !self->latest_only &&
         self->admitted.length + self->held.length >= clx_stream_queue_get_capacity_locked (self);
}

gboolean
clx_stream_queue_check_locked (ClxStreamQueue *self, GError **error)
{
  if (!self->is_closed)
    return clx_scope_check (self->n_devices > 0 ? self->states[0]->scope : NULL, error);

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED, "The stream is closed");
  return FALSE;
}

ClxTicket *
clx_stream_queue_peek_result_locked (ClxStreamQueue *self)
{
  ClxTicket *ticket = g_queue_peek_head (&self->admitted);

  return ticket != NULL && ticket->state == CLX_TICKET_DONE ? ticket : NULL;
}

gboolean
clx_stream_queue_is_empty_locked (ClxStreamQueue *self)
{
  return self->held.length + self->admitted.length == 0;
}

gboolean
clx_stream_queue_is_drained_locked (ClxStreamQueue *self)
{
  return self->n_unfinished + self->attempts.length == 0;
}

void
clx_stream_waiter_wake_locked (ClxStreamWaiter *self)
{
  if (self->task == NULL || self->completion != NULL)
    return;

  self->completion = clx_completion_source_new (self->task, NULL, self->on_wake, self);
  clx_completion_source_start (self->completion);
  clx_completion_source_signal (self->completion);
}

static GQueue *
get_list (ClxStreamQueue *self, ClxTicketState state)
{
  return state == CLX_TICKET_OUTSIDE ? NULL
         : state == CLX_TICKET_HELD  ? &self->held
                                     : &self->admitted;
}

static gboolean
is_waiting (ClxTicketState state)
{
  return state == CLX_TICKET_COPYING || state == CLX_TICKET_READY;
}

static gboolean
is_unfinished (ClxTicketState state)
{
  return is_waiting (state) || state == CLX_TICKET_BLOCKED || state == CLX_TICKET_RUNNING;
}

static void
relist_locked (ClxStreamQueue *self, ClxTicket *ticket, ClxTicketState old, ClxTicketState state)
{
  GQueue *from = get_list (self, old), *into = get_list (self, state);
  ClxTicket *newest = g_queue_peek_tail (&self->waiting);

  /* One that has been passed, or comes back from a device, is among the oldest. */
  GList *newer =
      is_waiting (state) && !is_waiting (old) && newest != NULL && newest->serial > ticket->serial
          ? self->waiting.head
          : NULL;

  if (from != into && from != NULL)
    g_queue_unlink (from, &ticket->link);
  if (from != into && into != NULL)
    g_queue_push_tail_link (into, &ticket->link);

  while (newer != NULL && ((ClxTicket *) newer->data)->serial < ticket->serial)
    newer = newer->next;
  if (is_waiting (old) && !is_waiting (state))
    g_queue_unlink (&self->waiting, &ticket->waiting_link);
  if (is_waiting (state) && !is_waiting (old))
    g_queue_insert_before_link (&self->waiting, newer, &ticket->waiting_link);

  self->n_unfinished += is_unfinished (state) - is_unfinished (old);
  if (ticket->ignores_results)
    self->n_ignoring_results += (state == CLX_TICKET_HELD) - (old == CLX_TICKET_HELD);
}

static void
set_state_locked (ClxStreamQueue *self, ClxTicket *ticket, ClxTicketState state)
{
  relist_locked (self, ticket, ticket->state, state);
  ticket->state = state;

  if (state == CLX_TICKET_HELD)
    {
      g_atomic_rc_box_acquire (ticket);
      ticket->serial = ++self->n_pushed;
    }
  else if (state != CLX_TICKET_COPYING && ticket->push != NULL)
    clx_stream_waiter_wake_locked (g_steal_pointer (&ticket->push));

  if (state == CLX_TICKET_BLOCKED)
    clx_attempt_resume_locked (ticket->reserved);
  if (state == CLX_TICKET_BLOCKED || state == CLX_TICKET_READY)
    self->last_ready = MAX (self->last_ready, ticket->serial);
  if (state != CLX_TICKET_DONE && state != CLX_TICKET_OUTSIDE)
    return;

  if (ticket->reserved != NULL)
    clx_attempt_cancel_locked (g_steal_pointer (&ticket->reserved));
  if (ticket->inputs != NULL)
    clx_stream_queue_after_unlock (self, (GDestroyNotify) clx_inputs_unref,
                                   g_steal_pointer (&ticket->inputs));
  if (state == CLX_TICKET_OUTSIDE)
    clx_stream_queue_after_unlock (self, (GDestroyNotify) clx_ticket_unref, ticket);
}

void
clx_stream_queue_move_locked (ClxStreamQueue *self, ClxTicket *ticket, ClxTicketState state)
{
  if (state == CLX_TICKET_DONE && self->is_abandoned)
    state = CLX_TICKET_OUTSIDE;
  set_state_locked (self, ticket, state);

  while (state == CLX_TICKET_DONE && self->latest_only && self->admitted.head != &ticket->link)
    set_state_locked (self, self->admitted.head->data, CLX_TICKET_OUTSIDE);
}

void
clx_stream_queue_refuse_locked (ClxStreamQueue *self, ClxTicket *ticket, GError *error)
{
  ticket->push->error = error;
  clx_stream_waiter_wake_locked (g_steal_pointer (&ticket->push));
  clx_stream_queue_move_locked (self, ticket, CLX_TICKET_OUTSIDE);
}

static ClxTicketState
get_state_after_copy (const ClxTicket *ticket)
{
  return ticket->error != NULL      ? CLX_TICKET_DONE
         : ticket->reserved != NULL ? CLX_TICKET_BLOCKED
                                    : CLX_TICKET_READY;
}

void
clx_stream_queue_copy_locked (ClxStreamQueue *self, ClxTicket *ticket)
{
  ClxInputs *given = clx_inputs_ref (ticket->inputs);
  g_autoptr (GError) error = NULL;
  ClxInputs *copy;

  clx_stream_queue_unlock (self);
  copy = clx_inputs_copy (given, self->states[0]->graph, &error);
  clx_inputs_unref (given);
  clx_stream_queue_lock (self);

  if (copy != NULL)
    clx_stream_queue_after_unlock (self, (GDestroyNotify) clx_inputs_unref,
                                   ticket->state == CLX_TICKET_COPYING ? ticket->inputs : copy);
  if (ticket->state != CLX_TICKET_COPYING)
    return;

  if (copy != NULL)
    ticket->inputs = copy;
  if (ticket->reserved != NULL)
    clx_attempt_renew_inputs_locked (ticket->reserved);
  if (ticket->error == NULL)
    ticket->error = g_steal_pointer (&error);

  clx_stream_queue_move_locked (self, ticket, get_state_after_copy (ticket));
  clx_stream_queue_update_locked (self);
}

/* Each stream copies in a thread of its own, for as long as it has something to copy. */
static void
copy_in_background (gpointer data)
{
  ClxStreamQueue *self = data;
  ClxTicket *ticket;

  clx_stream_queue_lock (self);
  while ((ticket = g_queue_peek_head (&self->to_copy)) != NULL)
    {
      if (ticket->state == CLX_TICKET_COPYING)
        clx_stream_queue_copy_locked (self, ticket);
      clx_stream_queue_after_unlock (self, (GDestroyNotify) clx_ticket_unref,
                                     g_queue_pop_head (&self->to_copy));
    }
  clx_stream_queue_unlock (self);
  clx_stream_queue_unref (self);
}

static void
admit_locked (ClxStreamQueue *self, ClxTicket *ticket)
{
  ClxTicketState state = ticket->error == NULL && self->copies_inputs && ticket->inputs->has_arrays
                             ? CLX_TICKET_COPYING
                             : get_state_after_copy (ticket);

  ticket->index = self->n_admitted++;
  clx_stream_queue_move_locked (self, ticket, state);
  if (state != CLX_TICKET_COPYING || ticket->blocks)
    return;

  g_queue_push_tail (&self->to_copy, g_atomic_rc_box_acquire (ticket));
  if (self->to_copy.length == 1)
    clx_process_run_in_background (copy_in_background, g_atomic_rc_box_acquire (self));
}

/* Tickets go in in order, so what lets one in lets in all before it. */
static gboolean
has_room_locked (ClxStreamQueue *self, const ClxTicket *ticket)
{
  return self->latest_only || ticket->serial <= self->last_needed ||
         (self->n_ignoring_results > 0 ? self->n_unfinished : self->admitted.length) <
             clx_stream_queue_get_capacity_locked (self);
}

static void
admit_held_locked (ClxStreamQueue *self)
{
  while (self->held.head != NULL)
    {
      GError *closed = NULL;

      if (!clx_stream_queue_check_locked (self, &closed))
        clx_stream_queue_refuse_locked (self, self->held.head->data, closed);
      else if (has_room_locked (self, self->held.head->data))
        admit_locked (self, self->held.head->data);
      else
        break;
    }
}

static void
drop_stale_locked (ClxStreamQueue *self)
{
  for (GList *link = self->admitted.head; link != NULL;)
    {
      ClxTicket *ticket = link->data;

      link = link->next;
      if (ticket->state == CLX_TICKET_COPYING || ticket->serial >= self->last_ready)
        break;
      if (ticket->state == CLX_TICKET_BLOCKED || ticket->state == CLX_TICKET_READY)
        clx_stream_queue_move_locked (self, ticket, CLX_TICKET_OUTSIDE);
    }
}

static void
wake_calls_locked (ClxStreamQueue *self)
{
  if (self->pulls.head != NULL && (clx_stream_queue_peek_result_locked (self) != NULL ||
                                   (self->is_ended && clx_stream_queue_is_empty_locked (self)) ||
                                   !clx_stream_queue_check_locked (self, NULL)))
    clx_stream_waiter_wake_locked (self->pulls.head->data);

  if (self->closes.head != NULL && clx_stream_queue_is_drained_locked (self))
    clx_stream_waiter_wake_locked (self->closes.head->data);
}

void
clx_stream_queue_update_locked (ClxStreamQueue *self)
{
  do
    {
      admit_held_locked (self);
      if (self->latest_only)
        drop_stale_locked (self);
    }
  while (clx_attempts_start_next_locked (self));

  clx_attempts_cancel_needless_locked (self);
  wake_calls_locked (self);
  g_cond_broadcast (&self->changed);
}
