#include "clexec/pipeline/clx-conveyor-private.h"
#include "clexec/runtime/clx-job-private.h"
#include "clexec/runtime/clx-process-private.h"

/* Runs tickets. The runtime's workers do the uploads, launches and downloads, so this thread only
 * chooses devices, and copies the arrays that were pushed. */

#define MAX_STRIKES 3

#define BIT(device) (G_GUINT64_CONSTANT (1) << (device))

/* One run of a ticket on one device. A ticket has several if a device fails or lags. */
typedef struct
{
  ClxConveyor *conveyor;
  ClxTicket *ticket;
  ClxInputs *inputs;
  guint device;
  gint64 start_us;
  GCancellable *cancellable;
} Attempt;

static guint
get_depth_locked (const ClxConveyor *self)
{
  return self->latest_only ? 1 : CLX_DEVICE_DEPTH;
}

/* Memory belongs to the pipeline's own device. With every device given up, each gets one more try,
 * so that an item fails with a real cause. */
static guint64
find_allowed_locked (const ClxConveyor *self, const ClxTicket *ticket)
{
  guint n_devices = ticket->inputs->has_blocks ? 1 : self->n_devices;
  guint64 all = 0;
  guint64 sound = 0;

  for (guint i = 0; i < n_devices; i++)
    {
      all |= BIT (i);
      if (self->strikes[i] < MAX_STRIKES)
        sound |= BIT (i);
    }

  return (sound & ~ticket->failed_on) != 0 || ticket->running_on != 0 ? sound & ~ticket->failed_on
                                                                      : all & ~ticket->failed_on;
}

static Attempt *
add_attempt_locked (ClxConveyor *self, ClxTicket *ticket, guint device)
{
  Attempt *attempt = g_new (Attempt, 1);

  *attempt = (Attempt){ self,   g_atomic_rc_box_acquire (ticket), clx_inputs_ref (ticket->inputs),
                        device, g_get_monotonic_time (),          g_cancellable_new () };
  ticket->running_on |= BIT (device);
  ticket->start_us = attempt->start_us;
  clx_load_start (&self->loads[device], attempt->start_us);
  g_queue_push_tail (&self->attempts, attempt);
  return attempt;
}

static Attempt *
start_waiting_locked (ClxConveyor *self)
{
  ClxBalance balance = { self->loads, self->n_devices, get_depth_locked (self),
                         clx_conveyor_get_capacity_locked (self), g_get_monotonic_time () };
  gboolean memory_is_taken = FALSE;

  for (GList *link = self->tickets.head; link != NULL; link = link->next)
    {
      ClxTicket *ticket = link->data;
      guint device;

      if (ticket->state < CLX_TICKET_READY)
        break;
      if (ticket->state != CLX_TICKET_READY || ticket->running_on != 0 ||
          (memory_is_taken && ticket->inputs->has_blocks))
        continue;

      device = clx_balance_choose (&balance, find_allowed_locked (self, ticket));
      if (device != CLX_NONE)
        return add_attempt_locked (self, ticket, device);

      /* Runs that share memory go in the order pushed. */
      memory_is_taken |= ticket->inputs->has_blocks;
    }

  return NULL;
}

/* The oldest item holds up all others. If it is overdue or has found no room, an idle device
 * runs it, and the first result counts. That covers a device that is slow as well as one that
 * hangs. */
static Attempt *
take_over_locked (ClxConveyor *self, gint64 *deadline_us)
{
  ClxTicket *ticket = g_queue_peek_head (&self->tickets);

  if (ticket == NULL || ticket->state != CLX_TICKET_READY)
    return NULL;

  for (guint i = 0; i < self->n_devices; i++)
    {
      gint64 due_us =
          clx_load_get_takeover_us (&self->loads[i], get_depth_locked (self), ticket->start_us);

      if (self->loads[i].n_running > 0 || !(find_allowed_locked (self, ticket) & BIT (i)))
        continue;
      if (due_us <= g_get_monotonic_time ())
        return add_attempt_locked (self, ticket, i);
      if (*deadline_us < 0 || due_us < *deadline_us)
        *deadline_us = due_us;
    }

  return NULL;
}

static void
note_success_locked (ClxConveyor *self, const Attempt *attempt, ClxPipelineResult **result)
{
  ClxTicket *ticket = attempt->ticket;

  clx_load_measure (&self->loads[attempt->device], attempt->start_us, g_get_monotonic_time ());
  self->strikes[attempt->device] = 0;
  if (ticket->state != CLX_TICKET_READY)
    return;

  for (guint i = 0; i < self->n_devices; i++)
    self->strikes[i] += (ticket->failed_on & BIT (i)) != 0;

  g_clear_error (&ticket->error);
  ticket->result = g_steal_pointer (result);
  ticket->device = attempt->device;
  clx_conveyor_complete_locked (self, ticket);
}

/* Nothing tells a bad item from a bad device but trying it elsewhere. */
static void
note_failure_locked (ClxConveyor *self, const Attempt *attempt, GError **error)
{
  ClxTicket *ticket = attempt->ticket;

  if (ticket->state != CLX_TICKET_READY)
    return;

  ticket->failed_on |= BIT (attempt->device);
  if (ticket->error == NULL || g_error_matches (ticket->error, CLX_ERROR, CLX_ERROR_CLOSED) ||
      g_error_matches (ticket->error, CLX_ERROR, CLX_ERROR_DRIVER))
    {
      g_clear_error (&ticket->error);
      ticket->error = g_steal_pointer (error);
      ticket->device = attempt->device;
    }

  if (ticket->running_on == 0 && find_allowed_locked (self, ticket) == 0)
    clx_conveyor_complete_locked (self, ticket);
}

static void
on_attempt_ended (GObject *source, GAsyncResult *task, gpointer data)
{
  g_autofree Attempt *attempt = data;
  ClxConveyor *self = attempt->conveyor;
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxPipelineResult) result = g_task_propagate_pointer (G_TASK (task), &error);

  clx_inputs_unref (attempt->inputs);
  g_object_unref (attempt->cancellable);

  clx_conveyor_lock (self);
  g_queue_remove (&self->attempts, attempt);
  self->loads[attempt->device].n_running--;
  attempt->ticket->running_on &= ~BIT (attempt->device);
  if (result != NULL)
    note_success_locked (self, attempt, &result);
  else
    note_failure_locked (self, attempt, &error);
  self->trash = g_slist_prepend (self->trash, attempt->ticket);
  clx_conveyor_update_locked (self);
  clx_conveyor_unlock (self);
}

static void
launch (ClxConveyor *self, Attempt *attempt)
{
  GTask *task = clx_task_new (NULL, launch, attempt->cancellable, on_attempt_ended, attempt);
  GError *error = NULL;
  ClxWork *work = NULL;

  if (clx_process_get_phase () == CLX_PROCESS_RUNNING)
    work = clx_run_new (self->runners[attempt->device], attempt->inputs, attempt->ticket->flags,
                        NULL, NULL, &error);
  else
    g_set_error_literal (&error, CLX_ERROR, CLX_ERROR_CLOSED, "The process is exiting");

  if (work != NULL)
    clx_work_run_async (work, task);
  else
    clx_task_fail (task, error);
}

static gboolean
start_next (ClxConveyor *self)
{
  gint64 deadline_us = -1;
  Attempt *attempt;

  clx_conveyor_lock (self);
  attempt = start_waiting_locked (self);
  if (attempt == NULL)
    attempt = take_over_locked (self, &deadline_us);
  if (deadline_us >= 0 && g_source_get_ready_time (self->wake_up) != 0)
    g_source_set_ready_time (self->wake_up, deadline_us);
  clx_conveyor_unlock (self);

  if (attempt != NULL)
    launch (self, attempt);
  return attempt != NULL;
}

static void
copy_next (ClxConveyor *self)
{
  g_autoptr (ClxInputs) given = NULL;
  g_autoptr (ClxInputs) copy = NULL;
  g_autoptr (GError) error = NULL;
  ClxTicket *ticket = NULL;

  clx_conveyor_lock (self);
  for (GList *link = self->tickets.head; link != NULL && ticket == NULL; link = link->next)
    if (((ClxTicket *) link->data)->state == CLX_TICKET_ADMITTED)
      ticket = g_atomic_rc_box_acquire (link->data);
  given = ticket != NULL ? clx_inputs_ref (ticket->inputs) : NULL;
  clx_conveyor_unlock (self);

  if (ticket == NULL)
    return;

  copy = clx_inputs_copy (given, self->runners[0]->recipe, &error);
  g_clear_pointer (&given, clx_inputs_unref);

  clx_conveyor_lock (self);
  if (ticket->state == CLX_TICKET_ADMITTED)
    {
      self->spent = g_slist_prepend (self->spent, ticket->inputs);
      ticket->inputs = g_steal_pointer (&copy);
      ticket->error = g_steal_pointer (&error);
      ticket->state = CLX_TICKET_READY;
      if (ticket->inputs == NULL)
        clx_conveyor_complete_locked (self, ticket);
    }
  self->trash = g_slist_prepend (self->trash, ticket);
  clx_conveyor_update_locked (self);
  clx_conveyor_unlock (self);
}

/* An attempt that has lost the race runs on, to show how slow its device is, until the end. */
static void
cancel_needless (ClxConveyor *self)
{
  g_autoptr (GPtrArray) needless = g_ptr_array_new ();

  clx_conveyor_lock (self);
  for (GList *link = self->attempts.head; link != NULL; link = link->next)
    if (((Attempt *) link->data)->ticket->state != CLX_TICKET_READY &&
        (self->is_closed || (self->is_ended && self->tickets.length == 0)))
      g_ptr_array_add (needless, ((Attempt *) link->data)->cancellable);
  clx_conveyor_unlock (self);

  for (guint i = 0; i < needless->len; i++)
    g_cancellable_cancel (needless->pdata[i]);
}

/* Calls that wait end once the pipeline is closed, even if no item moves. */
static void
notice_close (ClxConveyor *self)
{
  clx_conveyor_lock (self);
  if (!self->has_seen_close && !clx_conveyor_check_locked (self, NULL))
    {
      self->has_seen_close = TRUE;
      clx_conveyor_update_locked (self);
    }
  clx_conveyor_unlock (self);
}

static gboolean
on_woken (GSource *source, GSourceFunc callback, gpointer data)
{
  g_source_set_ready_time (source, -1);
  notice_close (data);
  cancel_needless (data);
  while (start_next (data))
    continue;
  copy_next (data);
  return G_SOURCE_CONTINUE;
}

static gboolean
is_over (ClxConveyor *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return (self->is_closed || self->is_ended || self->has_seen_close) && self->tickets.length == 0 &&
         self->attempts.length == 0;
}

static gpointer
run_thread (gpointer data)
{
  ClxConveyor *self = data;

  g_main_context_push_thread_default (self->context);
  while (!is_over (self))
    g_main_context_iteration (self->context, TRUE);
  g_main_context_pop_thread_default (self->context);

  clx_conveyor_unref (self);
  return NULL;
}

void
clx_conveyor_start_thread_locked (ClxConveyor *self)
{
  static GSourceFuncs funcs = { .dispatch = on_woken };

  if (self->context != NULL)
    return;

  self->context = g_main_context_new ();
  self->wake_up = g_source_new (&funcs, sizeof (GSource));
  g_source_set_callback (self->wake_up, NULL, self, NULL);
  g_source_attach (self->wake_up, self->context);
  clx_scope_watch (self->runners[0]->scope, self->wake_up, TRUE);
  g_thread_unref (g_thread_new ("clx-stream", run_thread, g_atomic_rc_box_acquire (self)));
}
