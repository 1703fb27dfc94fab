#include "clexec/pipeline/clx-conveyor-private.h"
#include "clexec/pipeline/clx-stream-item-private.h"

/* An async call, as a source in its caller's main context. Whatever happens to it happens there. */
typedef struct
{
  GSource source;
  ClxConveyor *conveyor; /* kept by the task's stream */
  ClxRequest request;
  GTask *task;
} Waiter;

ClxTicket *
clx_ticket_new (ClxInputs *inputs, ClxRunFlags flags, GError *error)
{
  ClxTicket *ticket = g_atomic_rc_box_new0 (ClxTicket);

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

ClxConveyor *
clx_conveyor_new (ClxRunner *runner)
{
  ClxConveyor *self = g_atomic_rc_box_new0 (ClxConveyor);

  self->copies_inputs = TRUE;
  if (runner != NULL)
    self->runners[self->n_devices++] = clx_runner_ref (runner);
  return self;
}

static void
clear_conveyor (gpointer data)
{
  ClxConveyor *self = data;

  if (self->wake_up != NULL)
    {
      clx_scope_watch (self->runners[0]->scope, self->wake_up, FALSE);
      g_source_destroy (self->wake_up);
    }
  for (guint i = 0; i < self->n_devices; i++)
    clx_runner_unref (self->runners[i]);
  g_clear_pointer (&self->wake_up, g_source_unref);
  g_clear_pointer (&self->context, g_main_context_unref);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
}

void
clx_conveyor_unref (ClxConveyor *self)
{
  g_atomic_rc_box_release_full (self, clear_conveyor);
}

void
clx_conveyor_lock (ClxConveyor *self)
{
  g_mutex_lock (&self->lock);
}

void
clx_conveyor_unlock (ClxConveyor *self)
{
  GSList *trash = g_steal_pointer (&self->trash);
  GSList *spent = g_steal_pointer (&self->spent);

  g_mutex_unlock (&self->lock);
  g_slist_free_full (spent, (GDestroyNotify) clx_inputs_unref);
  g_slist_free_full (trash, (GDestroyNotify) clx_ticket_unref);
}

static void
remove_locked (ClxConveyor *self, ClxTicket *ticket)
{
  ticket->state = CLX_TICKET_GONE;
  if (!g_queue_remove (&self->tickets, ticket))
    g_queue_remove (&self->finished, ticket);
  self->trash = g_slist_prepend (self->trash, ticket);
}

/* Stops at @kept, which may be NULL. */
static void
remove_older_locked (ClxConveyor *self, ClxTicket *kept)
{
  while (self->finished.head != NULL)
    remove_locked (self, self->finished.head->data);
  while (self->tickets.head != NULL && self->tickets.head->data != kept)
    remove_locked (self, self->tickets.head->data);
}

void
clx_conveyor_abandon (ClxConveyor *self)
{
  clx_conveyor_lock (self);
  self->is_closed = TRUE;
  remove_older_locked (self, NULL);
  clx_conveyor_update_locked (self);
  clx_conveyor_unlock (self);

  clx_conveyor_unref (self);
}

void
clx_conveyor_complete_locked (ClxConveyor *self, ClxTicket *ticket)
{
  ticket->state = CLX_TICKET_DONE;
  if (ticket->inputs != NULL)
    self->spent = g_slist_prepend (self->spent, g_steal_pointer (&ticket->inputs));

  if (self->latest_only)
    remove_older_locked (self, ticket);
}

guint
clx_conveyor_get_capacity_locked (ClxConveyor *self)
{
  return self->capacity > 0 ? self->capacity : MAX (self->n_devices, 1) * (CLX_DEVICE_DEPTH + 1);
}

gboolean
clx_conveyor_is_full_locked (ClxConveyor *self)
{
  return !self->latest_only &&
         self->finished.length + self->tickets.length >= clx_conveyor_get_capacity_locked (self);
}

static void
admit_locked (ClxConveyor *self, ClxTicket *ticket)
{
  ticket->index = self->n_admitted++;
  ticket->was_admitted = TRUE;

  if (ticket->inputs == NULL)
    clx_conveyor_complete_locked (self, ticket);
  else if (self->copies_inputs && ticket->inputs->has_arrays)
    ticket->state = CLX_TICKET_ADMITTED;
  else
    ticket->state = CLX_TICKET_READY;
}

static void
drop_stale_locked (ClxConveyor *self)
{
  gboolean has_newer = FALSE;

  for (GList *link = self->tickets.tail; link != NULL;)
    {
      ClxTicket *ticket = link->data;

      link = link->prev;
      if (ticket->state == CLX_TICKET_READY && ticket->running_on == 0 && has_newer)
        remove_locked (self, ticket);
      has_newer |= ticket->state == CLX_TICKET_READY;
    }
}

/* Tickets are admitted in order, so those that are held come last. */
static void
admit_held_locked (ClxConveyor *self)
{
  guint capacity = self->latest_only ? G_MAXUINT : clx_conveyor_get_capacity_locked (self);
  guint n_inside = self->finished.length + self->tickets.length;
  guint n_unfinished = 0;
  GList *held = NULL;

  for (GList *link = self->tickets.tail; link != NULL; link = link->prev)
    {
      ClxTicket *ticket = link->data;

      if (ticket->state == CLX_TICKET_HELD)
        {
          held = link;
          n_inside--;
        }
      else
        n_unfinished += ticket->state != CLX_TICKET_DONE;
    }

  for (; held != NULL; held = held->next, n_inside++, n_unfinished++)
    {
      ClxTicket *ticket = held->data;

      if ((ticket->ignores_results ? n_unfinished : n_inside) >= capacity)
        break;
      admit_locked (self, ticket);
    }
}

void
clx_conveyor_update_locked (ClxConveyor *self)
{
  if (!self->is_closed)
    admit_held_locked (self);
  if (self->latest_only)
    drop_stale_locked (self);
  while (self->tickets.head != NULL &&
         ((ClxTicket *) self->tickets.head->data)->state == CLX_TICKET_DONE)
    g_queue_push_tail_link (&self->finished, g_queue_pop_head_link (&self->tickets));

  g_cond_broadcast (&self->changed);
  for (GList *link = self->waiters.head; link != NULL; link = link->next)
    g_source_set_ready_time (link->data, 0);
  if (self->wake_up != NULL)
    g_source_set_ready_time (self->wake_up, 0);
}

gboolean
clx_conveyor_check_locked (ClxConveyor *self, GError **error)
{
  if (!self->is_closed)
    return clx_scope_check (self->n_devices > 0 ? self->runners[0]->scope : NULL, error);

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED, "The stream is closed");
  return FALSE;
}

static void
note_thread (ClxConveyor *self, gpointer *thread)
{
  *thread = *thread == NULL || *thread == g_thread_self () ? (gpointer) g_thread_self () : self;
}

/* A push that cannot be taken leaves its ticket gone. */
static void
begin_locked (ClxConveyor *self, ClxRequest *request, gboolean blocks, GCancellable *cancellable)
{
  if (request->kind == CLX_REQUEST_CLOSE)
    self->is_closed = TRUE;
  else if (request->kind == CLX_REQUEST_PULL)
    note_thread (self, &self->puller);
  else if (self->is_ended || g_cancellable_is_cancelled (cancellable) ||
           !clx_conveyor_check_locked (self, NULL))
    request->ticket->state = CLX_TICKET_GONE;
  else
    {
      /* Nobody else would make room, so waiting for a pull would be waiting forever. */
      request->ticket->ignores_results =
          blocks && (self->puller == NULL || self->puller == g_thread_self ());
      note_thread (self, &self->pusher);
      g_queue_push_tail (&self->tickets, g_atomic_rc_box_acquire (request->ticket));
    }

  if (clx_conveyor_check_locked (self, NULL))
    clx_conveyor_start_thread_locked (self);

  clx_conveyor_update_locked (self);
}

/* Each of these returns whether the request is over. */

static gboolean
try_push_locked (ClxConveyor *self, ClxTicket *ticket, GCancellable *cancellable, GError **error)
{
  if (ticket->was_admitted)
    return ticket->state != CLX_TICKET_ADMITTED;

  if (clx_conveyor_check_locked (self, error) &&
      !g_cancellable_set_error_if_cancelled (cancellable, error))
    {
      if (ticket->state == CLX_TICKET_HELD)
        return FALSE;
      g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED,
                           "The stream has been ended, and takes no more items");
    }

  if (ticket->state == CLX_TICKET_HELD)
    remove_locked (self, ticket);
  return TRUE;
}

static gboolean
try_pull_locked (ClxConveyor *self, gboolean blocks, ClxTicket **item, GError **error)
{
  ClxTicket *ticket = g_queue_peek_head (&self->finished);
  gboolean is_empty = ticket == NULL && self->tickets.length == 0;

  if (!clx_conveyor_check_locked (self, error) || (is_empty && self->is_ended))
    return TRUE;

  if (is_empty && blocks && self->pusher == g_thread_self ())
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK,
                           "The stream is empty, and only this thread pushes to it; call end() "
                           "after the last push");
      return TRUE;
    }

  if (ticket == NULL)
    return FALSE;

  *item = g_atomic_rc_box_acquire (ticket);
  remove_locked (self, ticket);
  return TRUE;
}

static gboolean
try_close_locked (ClxConveyor *self)
{
  for (GList *link = self->tickets.head; link != NULL; link = link->next)
    if (((ClxTicket *) link->data)->state == CLX_TICKET_ADMITTED ||
        ((ClxTicket *) link->data)->state == CLX_TICKET_READY)
      return FALSE;

  remove_older_locked (self, NULL);
  return self->attempts.length == 0;
}

static gboolean
is_next_pull_locked (ClxConveyor *self, const ClxRequest *request)
{
  for (GList *link = self->waiters.head; link != NULL; link = link->next)
    if (((Waiter *) link->data)->request.kind == CLX_REQUEST_PULL)
      return &((Waiter *) link->data)->request == request;

  return TRUE;
}

/* A pull that has found an item leaves its ticket in the request. */
static gboolean
try_locked (ClxConveyor *self, ClxRequest *request, gboolean blocks, GCancellable *cancellable,
            GError **error)
{
  if (request->kind == CLX_REQUEST_PUSH)
    return try_push_locked (self, request->ticket, cancellable, error);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return TRUE;
  if (request->kind == CLX_REQUEST_CLOSE)
    return try_close_locked (self);

  return (blocks || is_next_pull_locked (self, request)) &&
         try_pull_locked (self, blocks, &request->ticket, error);
}

static gpointer
conclude (ClxConveyor *self, ClxRequest *request, const GError *error)
{
  ClxTicket *ticket = request->ticket;
  gpointer result = GINT_TO_POINTER (error == NULL && request->kind != CLX_REQUEST_PULL);

  if (request->kind == CLX_REQUEST_PULL && ticket != NULL)
    result =
        clx_stream_item_new (ticket->index, self->runners[ticket->device]->context,
                             g_steal_pointer (&ticket->result), g_steal_pointer (&ticket->error));

  g_clear_pointer (&request->ticket, clx_ticket_unref);
  return result;
}

static void
on_cancelled (GCancellable *cancellable, ClxConveyor *self)
{
  g_mutex_lock (&self->lock);
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
}

gpointer
clx_conveyor_serve (ClxConveyor *self, ClxRequest request, GCancellable *cancellable,
                    GError **error)
{
  GError *failure = NULL;
  gulong handler = 0;
  gpointer result;

  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), self, NULL);

  clx_conveyor_lock (self);
  begin_locked (self, &request, TRUE, cancellable);
  while (!try_locked (self, &request, TRUE, cancellable, &failure))
    g_cond_wait (&self->changed, &self->lock);
  clx_conveyor_update_locked (self);
  clx_conveyor_unlock (self);

  g_cancellable_disconnect (cancellable, handler);
  result = conclude (self, &request, failure);
  if (failure != NULL)
    g_propagate_error (error, failure);
  clx_home_run_pending ();
  return result;
}

static gboolean
waiter_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  Waiter *waiter = (Waiter *) source;
  ClxConveyor *self = waiter->conveyor;
  gboolean is_pull = waiter->request.kind == CLX_REQUEST_PULL;
  g_autoptr (GTask) task = NULL;
  GError *error = NULL;
  gpointer result;

  clx_conveyor_lock (self);
  g_source_set_ready_time (source, -1);
  if (try_locked (self, &waiter->request, FALSE, g_task_get_cancellable (waiter->task), &error))
    {
      task = g_steal_pointer (&waiter->task);
      g_queue_remove (&self->waiters, waiter);
      clx_conveyor_update_locked (self);
    }
  clx_conveyor_unlock (self);

  if (task == NULL)
    return G_SOURCE_CONTINUE;

  result = conclude (self, &waiter->request, error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, is_pull ? (GDestroyNotify) clx_stream_item_unref : NULL);
  return G_SOURCE_REMOVE;
}

void
clx_conveyor_serve_async (ClxConveyor *self, ClxRequest request, GTask *task)
{
  static GSourceFuncs funcs = { .dispatch = waiter_dispatch };
  g_autoptr (GSource) source = g_source_new (&funcs, sizeof (Waiter));
  g_autoptr (GSource) cancelled = g_cancellable_source_new (g_task_get_cancellable (task));
  Waiter *waiter = (Waiter *) source;

  /* A cancel that comes too late must not lose the item. */
  g_task_set_check_cancellable (task, FALSE);
  waiter->conveyor = self;
  waiter->request = request;
  waiter->task = task;
  g_source_set_static_name (source, "[clexec] stream");
  g_source_set_dummy_callback (cancelled);
  g_source_add_child_source (source, cancelled);

  clx_conveyor_lock (self);
  g_queue_push_tail (&self->waiters, waiter);
  begin_locked (self, &waiter->request, FALSE, g_task_get_cancellable (task));
  g_source_attach (source, g_task_get_context (task));
  clx_conveyor_unlock (self);
}
