#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

typedef struct
{
  ClxRecordState state;
  ClxRecordFunc func;
  gpointer data;
  ClxRecord *record; /* set, with a reference to it and its core, once it is due */
} Listener;

ClxRecord *
clx_record_ref (ClxRecord *self)
{
  g_atomic_int_inc (&self->n_refs);
  return self;
}

void
clx_record_unref (ClxRecord *self)
{
  if (g_atomic_int_dec_and_test (&self->n_refs) && !clx_process_is_forked ())
    clx_record_recycle (self);
}

ClxRecord *
clx_record_hold (ClxRecord *self)
{
  if (g_atomic_int_add (&self->n_holders, 1) == 0)
    {
      clx_core_own (self->core);
      clx_record_ref (self);
    }

  return self;
}

void
clx_record_drop (ClxRecord *self)
{
  ClxCore *core = self->core;

  if (!g_atomic_int_dec_and_test (&self->n_holders) || clx_process_is_forked ())
    return;

  if (self->kind == CLX_EVENT_KIND_USER && clx_record_get_state (self) == CLX_RECORD_PENDING)
    clx_record_advance (self, CLX_RECORD_DONE,
                        g_error_new_literal (CLX_ERROR, CLX_ERROR_FAILED,
                                             "A user event was dropped before it was completed"));

  clx_record_unref (self);
  clx_core_disown (core);
}

/* A listener may end another record, and so on down a chain of any length. So the outermost call
 * in a thread runs them all, one after the other. */
static void
notify (GSList *due)
{
  static __thread GQueue waiting;
  static __thread gboolean is_notifying;
  Listener *listener;

  for (GSList *l = due; l != NULL; l = l->next)
    g_queue_push_tail (&waiting, l->data);
  g_slist_free (due);

  if (is_notifying)
    return;

  is_notifying = TRUE;
  while ((listener = g_queue_pop_head (&waiting)) != NULL)
    {
      g_autoptr (ClxCore) core = listener->record->core;

      listener->func (listener->record, listener->data);
      clx_record_unref (listener->record);
      g_free (listener);
    }
  is_notifying = FALSE;
}

/* Oldest first. */
static GSList *
take_due_listeners_locked (ClxRecord *self)
{
  GSList *due = NULL;

  for (GSList **link = &self->listeners; *link != NULL;)
    {
      GSList *node = *link;
      Listener *listener = node->data;

      if ((int) listener->state > self->state)
        {
          link = &node->next;
          continue;
        }

      listener->record = clx_record_ref (self);
      clx_core_ref (self->core);
      *link = node->next;
      node->next = due;
      due = node;
    }

  return due;
}

typedef struct
{
  gboolean valid;
  gint64 start_ns, end_ns;
} Span;

static gboolean
advance (ClxRecord *self, ClxRecordState state, GError *error, const Span *span)
{
  g_autoptr (GPtrArray) causes = NULL;
  ClxCore *core = self->core;
  GSList *due = NULL;
  gboolean moved;

  g_mutex_lock (&core->lock);
  moved = self->state < (int) state;
  if (moved)
    {
      if (error != NULL && self->error == NULL)
        g_atomic_pointer_set (&self->error, g_steal_pointer (&error));
      if (span != NULL)
        {
          self->has_span = span->valid;
          self->start_ns = span->start_ns;
          self->end_ns = span->end_ns;
        }
      if (state == CLX_RECORD_DONE)
        causes = g_steal_pointer (&self->causes);
      if (self->work != NULL)
        clx_work_leave_schedule_locked (g_steal_pointer (&self->work));

      g_atomic_int_set (&self->state, state);
      due = take_due_listeners_locked (self);
      if (state == CLX_RECORD_SUBMITTED && (self->listeners != NULL || self->causes != NULL))
        clx_watcher_add_locked (self);
    }
  g_mutex_unlock (&core->lock);

  g_clear_error (&error);
  if (moved && g_atomic_int_get (&self->n_sleepers) > 0)
    clx_waker_wake (core->waker);
  if (due != NULL)
    notify (due);
  return moved;
}

gboolean
clx_record_advance (ClxRecord *self, ClxRecordState state, GError *error)
{
  return advance (self, state, error, NULL);
}

void
clx_record_listen (ClxRecord *self, ClxRecordState state, ClxRecordFunc func, gpointer data)
{
  Listener listener = { state, func, data };
  GSList *due = NULL;

  g_mutex_lock (&self->core->lock);
  self->listeners = g_slist_prepend (self->listeners, g_memdup2 (&listener, sizeof listener));
  if (self->state >= (int) state)
    due = take_due_listeners_locked (self);
  else if (self->state == CLX_RECORD_SUBMITTED)
    clx_watcher_add_locked (self);
  g_mutex_unlock (&self->core->lock);

  notify (due);
}

static gboolean
query_clock (ClxRecord *self, cl_profiling_info which, cl_ulong *clock_ns, GError **error)
{
  g_atomic_pointer_add (&self->core->records.n_profiling_queries, 1);
  return clx_check (
      CLX_DRIVER (clGetEventProfilingInfo (self->event, which, sizeof *clock_ns, clock_ns, NULL)),
      error, "read the time of a command");
}

/* OpenCL 1.2 cannot read the device's clock, but the first timed command shows what it said when
 * that command was enqueued. */
static gboolean
get_epoch (ClxRecord *self, guint64 *epoch_ns, GError **error)
{
  ClxCore *core = self->core;
  cl_ulong queued_ns;

  if (!g_atomic_int_get (&core->has_epoch))
    {
      if (!query_clock (self, CL_PROFILING_COMMAND_QUEUED, &queued_ns, error))
        return FALSE;

      g_mutex_lock (&core->lock);
      if (!core->has_epoch)
        core->epoch_ns = queued_ns - (self->enqueued_us - core->created_us) * 1000;
      g_atomic_int_set (&core->has_epoch, TRUE);
      g_mutex_unlock (&core->lock);
    }

  *epoch_ns = core->epoch_ns;
  return TRUE;
}

gboolean
clx_record_query_time (ClxRecord *self, cl_profiling_info which, gint64 *time_ns, GError **error)
{
  g_autoptr (ClxCoreUse) use = clx_core_enter (self->core, error);
  cl_ulong clock_ns;
  guint64 epoch_ns;

  if (use == NULL || !get_epoch (self, &epoch_ns, error) ||
      !query_clock (self, which, &clock_ns, error))
    return FALSE;

  *time_ns = (gint64) (clock_ns - epoch_ns);
  return TRUE;
}

gboolean
clx_record_get_span (ClxRecord *self, gint64 *start_ns, gint64 *end_ns, GError **error)
{
  const char *reason = !clx_record_poll (self)               ? "the work has not ended"
                       : clx_record_get_error (self) != NULL ? "the work failed"
                       : !self->timed                        ? "the work was not timed"
                       : !self->has_span ? "the driver did not report a start and a later end"
                                         : NULL;

  if (reason != NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_AVAILABLE, "Times are not available: %s",
                   reason);
      return FALSE;
    }

  *start_ns = self->start_ns;
  *end_ns = self->end_ns;
  return TRUE;
}

GError *
clx_record_new_dependency_error (ClxRecord *self)
{
  const GError *cause = clx_record_get_error (self);

  if (g_error_matches (cause, CLX_ERROR, CLX_ERROR_DEPENDENCY_FAILED))
    return g_error_copy (cause);

  if (self->name != NULL)
    return g_error_new (CLX_ERROR, CLX_ERROR_DEPENDENCY_FAILED,
                        "The event “%s” of the wait list failed: %s", self->name, cause->message);

  return g_error_new (CLX_ERROR, CLX_ERROR_DEPENDENCY_FAILED,
                      "An event of the wait list failed: %s", cause->message);
}

/* Adds the causes of @self that still have causes of their own, and returns whether there are any.
 */
static gboolean
push_nested_causes (ClxRecord *self, GPtrArray *stack)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->core->lock);
  guint old_len = stack->len;

  for (guint i = 0; self->causes != NULL && i < self->causes->len; i++)
    if (((ClxRecord *) self->causes->pdata[i])->causes != NULL)
      g_ptr_array_add (stack, clx_record_ref (self->causes->pdata[i]));

  return stack->len > old_len;
}

/* Wait lists make chains of any length. Polled from the oldest, each link finds its causes done. */
static void
poll_nested_causes (ClxRecord *self)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_record_unref);

  push_nested_causes (self, stack);
  while (stack->len > 0)
    {
      ClxRecord *top = stack->pdata[stack->len - 1];

      if (push_nested_causes (top, stack))
        continue;
      if (!clx_record_poll (top))
        return;
      g_ptr_array_set_size (stack, stack->len - 1);
    }
}

/* The causes came earlier, so they have ended too. */
static GError *
find_failed_cause (ClxRecord *self)
{
  g_autoptr (GPtrArray) causes = NULL;

  g_mutex_lock (&self->core->lock);
  if (self->causes != NULL)
    causes = g_ptr_array_ref (self->causes);
  g_mutex_unlock (&self->core->lock);

  if (causes == NULL)
    return NULL;

  poll_nested_causes (self);
  for (guint i = 0; i < causes->len; i++)
    {
      ClxRecord *cause = causes->pdata[i];

      if (clx_record_poll (cause) && clx_record_get_error (cause) != NULL)
        return cause->is_mark ? g_error_copy (cause->error)
                              : clx_record_new_dependency_error (cause);
    }

  return NULL;
}

/* After such a failure, later waits have no reason to be patient. */
static gboolean
has_failed_unseen (ClxRecord *self, cl_int *status)
{
  *status = g_atomic_int_get (&self->wait_status);
  if (*status != CL_SUCCESS)
    g_atomic_int_set (&self->core->poll_patience_us, 1);

  return *status != CL_SUCCESS;
}

gboolean
clx_record_poll (ClxRecord *self)
{
  g_autoptr (ClxCoreUse) use = NULL;
  GError *error = NULL;
  Span span = { FALSE };
  cl_int status = CL_COMPLETE;

  if (clx_record_get_state (self) != CLX_RECORD_SUBMITTED ||
      (use = clx_core_enter (self->core, NULL)) == NULL)
    return clx_record_get_state (self) == CLX_RECORD_DONE;

  if (clx_check (CLX_DRIVER (clGetEventInfo (self->event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                             sizeof status, &status, NULL)),
                 &error, "ask for the status of a command"))
    {
      if (status > CL_COMPLETE && !has_failed_unseen (self, &status))
        return FALSE;

      error = find_failed_cause (self);
      if (error == NULL && clx_check (status, &error, "finish a command on the device"))
        span.valid =
            self->timed &&
            clx_record_query_time (self, CL_PROFILING_COMMAND_START, &span.start_ns, NULL) &&
            clx_record_query_time (self, CL_PROFILING_COMMAND_END, &span.end_ns, NULL) &&
            span.start_ns <= span.end_ns;
    }
  else
    {
      /* Done means that the memory is free to reuse, so make sure of it the other way. */
      CLX_DRIVER (clWaitForEvents (1, &self->event));
    }

  if (self->queue != NULL && status != CL_COMPLETE)
    clx_queue_note_failure (self->queue);
  if (self->queue != NULL)
    clx_queue_note_done (self->queue, self->serial);

  /* Listeners may release the application's data, and that may close the context. */
  g_clear_pointer (&use, clx_core_leave);
  advance (self, CLX_RECORD_DONE, error, &span);
  return TRUE;
}
