#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

typedef struct
{
  ClxFenceState state;
  ClxFenceFunc func;
  gpointer data;
  ClxFence *fence; /* set, with a reference to it and its runtime, once it is due */
} Listener;

ClxFence *
clx_fence_hold (ClxFence *self)
{
  if (g_atomic_int_add (&self->n_holders, 1) == 0)
    {
      clx_runtime_own (self->runtime);
      clx_fence_ref (self);
    }

  return self;
}

void
clx_fence_drop (ClxFence *self)
{
  ClxRuntime *runtime = self->runtime;

  if (!g_atomic_int_dec_and_test (&self->n_holders) || clx_process_is_forked ())
    return;

  if (self->kind == CLX_EVENT_KIND_USER && clx_fence_get_state (self) == CLX_FENCE_PENDING)
    clx_fence_advance (self, CLX_FENCE_DONE,
                       g_error_new_literal (CLX_ERROR, CLX_ERROR_FAILED,
                                            "A user event was dropped before it was completed"));

  clx_fence_unref (self);
  clx_runtime_disown (runtime);
}

/* A listener may end another fence, and so on down a chain of any length. So the outermost call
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
      g_autoptr (ClxRuntime) runtime = listener->fence->runtime;

      listener->func (listener->fence, listener->data);
      clx_fence_unref (listener->fence);
      g_free (listener);
    }
  is_notifying = FALSE;
}

/* Oldest first. */
static GSList *
take_due_listeners_locked (ClxFence *self)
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

      listener->fence = clx_fence_ref (self);
      clx_runtime_ref (self->runtime);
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
advance (ClxFence *self, ClxFenceState state, GError *error, const Span *span)
{
  g_autoptr (GPtrArray) causes = NULL;
  ClxRuntime *runtime = self->runtime;
  GSList *due = NULL;
  gboolean moved;

  g_mutex_lock (&runtime->lock);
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
      if (state == CLX_FENCE_DONE)
        causes = g_steal_pointer (&self->causes);
      if (g_steal_pointer (&self->work.data) != NULL)
        g_queue_unlink (&runtime->works, &self->work);

      g_atomic_int_set (&self->state, state);
      due = take_due_listeners_locked (self);
      if (state == CLX_FENCE_SUBMITTED && (self->listeners != NULL || self->causes != NULL))
        clx_watcher_add_locked (self);
    }
  g_mutex_unlock (&runtime->lock);

  g_clear_error (&error);
  if (moved && g_atomic_int_get (&self->n_sleepers) > 0)
    clx_waker_wake (runtime->waker);
  if (due != NULL)
    notify (due);
  return moved;
}

gboolean
clx_fence_advance (ClxFence *self, ClxFenceState state, GError *error)
{
  return advance (self, state, error, NULL);
}

void
clx_fence_listen (ClxFence *self, ClxFenceState state, ClxFenceFunc func, gpointer data)
{
  Listener listener = { state, func, data };
  GSList *due = NULL;

  g_mutex_lock (&self->runtime->lock);
  self->listeners = g_slist_prepend (self->listeners, g_memdup2 (&listener, sizeof listener));
  if (self->state >= (int) state)
    due = take_due_listeners_locked (self);
  else if (self->state == CLX_FENCE_SUBMITTED)
    clx_watcher_add_locked (self);
  g_mutex_unlock (&self->runtime->lock);

  notify (due);
}

static gboolean
query_clock (ClxFence *self, cl_profiling_info which, cl_ulong *clock_ns, GError **error)
{
  g_atomic_pointer_add (&self->runtime->fences.n_profiling_queries, 1);
  return clx_check (
      CLX_DRIVER (clGetEventProfilingInfo (self->event, which, sizeof *clock_ns, clock_ns, NULL)),
      error, "read the time of a command");
}

/* OpenCL 1.2 cannot read the device's clock, but the first timed command shows what it said when
 * that command was enqueued. */
static gboolean
get_epoch (ClxFence *self, guint64 *epoch_ns, GError **error)
{
  ClxRuntime *runtime = self->runtime;
  cl_ulong queued_ns;

  if (!g_atomic_int_get (&runtime->has_epoch))
    {
      if (!query_clock (self, CL_PROFILING_COMMAND_QUEUED, &queued_ns, error))
        return FALSE;

      g_mutex_lock (&runtime->lock);
      if (!runtime->has_epoch)
        runtime->epoch_ns = queued_ns - (self->enqueued_us - runtime->created_us) * 1000;
      g_atomic_int_set (&runtime->has_epoch, TRUE);
      g_mutex_unlock (&runtime->lock);
    }

  *epoch_ns = runtime->epoch_ns;
  return TRUE;
}

gboolean
clx_fence_query_time (ClxFence *self, cl_profiling_info which, gint64 *time_ns, GError **error)
{
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (self->runtime, error);
  cl_ulong clock_ns;
  guint64 epoch_ns;

  if (use == NULL || !get_epoch (self, &epoch_ns, error) ||
      !query_clock (self, which, &clock_ns, error))
    return FALSE;

  *time_ns = (gint64) (clock_ns - epoch_ns);
  return TRUE;
}

static gboolean
query_start (ClxFence *self, gint64 *start_ns)
{
  return self->opening != NULL
             ? clx_fence_query_time (self->opening, CL_PROFILING_COMMAND_END, start_ns, NULL)
             : clx_fence_query_time (self, CL_PROFILING_COMMAND_START, start_ns, NULL);
}

gboolean
clx_fence_get_span (ClxFence *self, gint64 *start_ns, gint64 *end_ns, GError **error)
{
  const char *reason = !clx_fence_poll (self)               ? "the work has not ended"
                       : clx_fence_get_error (self) != NULL ? "the work failed"
                       : !self->timed                       ? "the work was not timed"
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
clx_fence_new_dependency_error (ClxFence *self)
{
  const GError *cause = clx_fence_get_error (self);

  if (g_error_matches (cause, CLX_ERROR, CLX_ERROR_DEPENDENCY_FAILED))
    return g_error_copy (cause);

  if (self->name != NULL)
    return g_error_new (CLX_ERROR, CLX_ERROR_DEPENDENCY_FAILED,
                        "The event “%s” of the wait list failed: %s", self->name, cause->message);

  return g_error_new (CLX_ERROR, CLX_ERROR_DEPENDENCY_FAILED,
                      "An event of the wait list failed: %s", cause->message);
}

/* Adds the causes of @self that still have causes of their own, and returns whether any do. */
static gboolean
push_nested_causes (ClxFence *self, GPtrArray *stack)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->runtime->lock);
  guint old_len = stack->len;

  for (guint i = 0; self->causes != NULL && i < self->causes->len; i++)
    if (((ClxFence *) self->causes->pdata[i])->causes != NULL)
      g_ptr_array_add (stack, clx_fence_ref (self->causes->pdata[i]));

  return stack->len > old_len;
}

/* Wait lists make chains of any length. Polled from the oldest, each link finds its causes done. */
static void
poll_nested_causes (ClxFence *self)
{
  g_autoptr (GPtrArray) stack = clx_fence_array_new ();

  push_nested_causes (self, stack);
  while (stack->len > 0)
    {
      ClxFence *top = stack->pdata[stack->len - 1];

      if (push_nested_causes (top, stack))
        continue;
      if (!clx_fence_poll (top))
        return;
      g_ptr_array_set_size (stack, stack->len - 1);
    }
}

/* The causes came earlier, so they have ended too. */
static GError *
find_failed_cause (ClxFence *self)
{
  g_autoptr (GPtrArray) causes = NULL;

  g_mutex_lock (&self->runtime->lock);
  if (self->causes != NULL)
    causes = g_ptr_array_ref (self->causes);
  g_mutex_unlock (&self->runtime->lock);

  if (causes == NULL)
    return NULL;

  poll_nested_causes (self);
  for (guint i = 0; i < causes->len; i++)
    {
      ClxFence *cause = causes->pdata[i];

      if (clx_fence_poll (cause) && clx_fence_get_error (cause) != NULL)
        return cause->is_mark ? g_error_copy (cause->error)
                              : clx_fence_new_dependency_error (cause);
    }

  return NULL;
}

/* After such a failure, later waits have no reason to be patient. */
static gboolean
has_failed_unseen (ClxFence *self, cl_int *status)
{
  *status = g_atomic_int_get (&self->wait_status);
  if (*status != CL_SUCCESS)
    g_atomic_int_set (&self->runtime->poll_patience_us, 1);

  return *status != CL_SUCCESS;
}

/* Whoever waits for a command polls it first, and without a flush OpenCL promises no end. */
static gboolean
flush_if_owed (ClxFence *self, GError **error)
{
  cl_command_queue queue = g_atomic_pointer_exchange (&self->unflushed, NULL);

  return queue == NULL || clx_check (CLX_DRIVER (clFlush (queue)), error, "start a command");
}

gboolean
clx_fence_poll (ClxFence *self)
{
  g_autoptr (ClxRuntimeUse) use = NULL;
  GError *error = NULL;
  Span span = { FALSE };
  cl_int status = CL_COMPLETE;

  if (clx_fence_get_state (self) != CLX_FENCE_SUBMITTED ||
      (use = clx_runtime_enter (self->runtime, NULL)) == NULL)
    return clx_fence_get_state (self) == CLX_FENCE_DONE;

  if (clx_check (CLX_DRIVER (clGetEventInfo (self->event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                             sizeof status, &status, NULL)),
                 &error, "ask for the status of a command") &&
      (status <= CL_COMPLETE || flush_if_owed (self, &error)))
    {
      if (status > CL_COMPLETE && !has_failed_unseen (self, &status))
        return FALSE;

      error = find_failed_cause (self);
      if (error == NULL && clx_check (status, &error, "finish a command on the device"))
        span.valid = self->timed && query_start (self, &span.start_ns) &&
                     clx_fence_query_time (self, CL_PROFILING_COMMAND_END, &span.end_ns, NULL) &&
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
  g_clear_pointer (&use, clx_runtime_leave);
  advance (self, CLX_FENCE_DONE, error, &span);
  return TRUE;
}

void
clx_fence_end_all (ClxRuntime *runtime)
{
  g_autoptr (GPtrArray) left = clx_fence_pool_close (runtime);

  for (guint i = 0; i < left->len; i++)
    if (!clx_fence_poll (left->pdata[i]))
      clx_fence_advance (left->pdata[i], CLX_FENCE_DONE,
                         g_error_new_literal (CLX_ERROR, CLX_ERROR_CLOSED,
                                              "The event was closed before it had ended"));
}
