#include "clexec/base/clx-property-private.h"
#include "clexec/clx-enum-types.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"
#include "clexec/runtime/thread/clx-job-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

/**
 * ClxEvent:
 *
 * Stands for work that was issued, or for a signal that the application gives.
 *
 * Events are not needed to order work on the same memory. They serve to wait, to time, and to order
 * work in other ways through a [class@EventList]. An event may be shared between threads.
 */
struct _ClxEvent
{
  GObject parent_instance;
  ClxEventKind kind;
  char *name;

  GMutex lock;     /* guards fence */
  ClxFence *fence; /* NULL once released */
};

G_DEFINE_FINAL_TYPE (ClxEvent, clx_event, G_TYPE_OBJECT)

/* GObject's dispose drops signal handlers and weak references, which its last unref does again. An
 * event is made for every launch, so it pays for that once. */
static void
clx_event_dispose (GObject *object)
{
  if (g_atomic_int_get (&object->ref_count) > 1)
    G_OBJECT_CLASS (clx_event_parent_class)->dispose (object);
}

static void
clx_event_finalize (GObject *object)
{
  ClxEvent *self = CLX_EVENT (object);

  g_clear_pointer (&self->fence, clx_fence_drop);
  g_mutex_clear (&self->lock);
  g_clear_pointer (&self->name, g_free);

  G_OBJECT_CLASS (clx_event_parent_class)->finalize (object);
}

static void
clx_event_class_init (ClxEventClass *klass)
{
  const ClxProperty properties[] = {
    /**
     * ClxEvent:kind:
     *
     * What the event is for.
     *
     * Since: 1.1
     */
    { "kind", CLX_TYPE_EVENT_KIND, G_CALLBACK (clx_event_get_kind) },
    /**
     * ClxEvent:name:
     *
     * The name that the event was acquired with, or %NULL.
     *
     * Since: 1.1
     */
    { "name", G_TYPE_STRING, G_CALLBACK (clx_event_get_name) },
  };

  G_OBJECT_CLASS (klass)->dispose = clx_event_dispose;
  G_OBJECT_CLASS (klass)->finalize = clx_event_finalize;
  clx_install_properties (G_OBJECT_CLASS (klass), properties, G_N_ELEMENTS (properties));
}

static void
clx_event_init (ClxEvent *self)
{
}

ClxEvent *
clx_event_new_for_fence (ClxFence *fence)
{
  ClxEvent *self = (ClxEvent *) g_object_new_with_properties (CLX_TYPE_EVENT, 0, NULL, NULL);

  self->fence = clx_fence_hold (fence);
  self->kind = fence->kind;
  self->name = fence->name != NULL ? g_strdup (fence->name) : NULL;
  return self;
}

ClxFence *
clx_event_hold_fence (ClxEvent *self, GError **error)
{
  ClxFence *fence;

  g_mutex_lock (&self->lock);
  fence = self->fence != NULL ? clx_fence_hold (self->fence) : NULL;
  g_mutex_unlock (&self->lock);

  if (fence == NULL)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED, "The event has been released");
  return fence;
}

static ClxFence *
hold_open_fence (ClxEvent *self, GError **error)
{
  g_autoptr (ClxHeldFence) fence = clx_event_hold_fence (self, error);

  return fence != NULL && clx_scope_check (&fence->runtime->scope, error) ? g_steal_pointer (&fence)
                                                                          : NULL;
}

gboolean
clx_fence_check_awaitable (ClxFence *fence, GError **error)
{
  if (g_atomic_int_get (&fence->filling) == CLX_FENCE_AWAITABLE)
    return TRUE;

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                       "The event stands for no work yet, so it would never end; fill it with a "
                       "launch first, or acquire a user event");
  return FALSE;
}

/**
 * clx_event_get_kind:
 * @self: an event
 *
 * Gets what the event is for.
 *
 * Returns: the kind
 */
ClxEventKind
clx_event_get_kind (ClxEvent *self)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), CLX_EVENT_KIND_PLAIN);

  return self->kind;
}

/**
 * clx_event_get_name:
 * @self: an event
 *
 * Gets the name that the event was acquired with.
 *
 * Returns: (nullable): the name
 */
const char *
clx_event_get_name (ClxEvent *self)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), NULL);

  return self->name;
}

/**
 * clx_event_get_status:
 * @self: an event
 *
 * Looks how far the work has come, without waiting.
 *
 * Returns: the status
 */
ClxEventStatus
clx_event_get_status (ClxEvent *self)
{
  g_autoptr (ClxHeldFence) fence = NULL;

  g_return_val_if_fail (CLX_IS_EVENT (self), CLX_EVENT_STATUS_RELEASED);

  fence = clx_event_hold_fence (self, NULL);
  if (fence == NULL)
    return CLX_EVENT_STATUS_RELEASED;
  if (clx_fence_poll (fence))
    return fence->error != NULL ? CLX_EVENT_STATUS_FAILED : CLX_EVENT_STATUS_COMPLETE;

  return clx_fence_get_state (fence) == CLX_FENCE_PENDING ? CLX_EVENT_STATUS_PENDING
                                                          : CLX_EVENT_STATUS_SUBMITTED;
}

/**
 * clx_event_dup_error:
 * @self: an event
 *
 * Gets why the event failed, without waiting.
 *
 * Returns: (transfer full) (nullable): a copy of the error, or %NULL if it has not failed
 */
GError *
clx_event_dup_error (ClxEvent *self)
{
  g_autoptr (ClxHeldFence) fence = NULL;

  g_return_val_if_fail (CLX_IS_EVENT (self), NULL);

  fence = clx_event_hold_fence (self, NULL);
  return fence != NULL && clx_fence_poll (fence) && fence->error != NULL
             ? g_error_copy (fence->error)
             : NULL;
}

static ClxFence *
hold_awaitable_fence (ClxEvent *self, GError **error)
{
  g_autoptr (ClxHeldFence) fence = hold_open_fence (self, error);

  return fence != NULL && clx_fence_check_awaitable (fence, error) ? g_steal_pointer (&fence)
                                                                   : NULL;
}

static gboolean
wait_blocking (ClxEvent *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (ClxHeldFence) fence = hold_awaitable_fence (self, error);

  if (fence == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  clx_wait (fence, CLX_WAIT_SPIN, cancellable, NULL);
  clx_owner_thread_run_pending ();
  return clx_wait_get_outcome (fence, error);
}

static void
on_ended (GTask *task, ClxFence *fence, gpointer unused)
{
  GError *error = NULL;

  if (clx_wait_get_outcome (fence, &error))
    g_task_return_pointer (task, GINT_TO_POINTER (TRUE), NULL);
  else
    g_task_return_error (task, error);
}

static void
start_waiting (ClxEvent *self, GTask *task)
{
  GError *error = NULL;
  g_autoptr (ClxHeldFence) fence = hold_awaitable_fence (self, &error);

  if (fence != NULL)
    clx_wait_async (fence, CLX_WAIT_NONE, task, NULL, on_ended, NULL);
  else
    clx_task_fail (task, error);
}

/**
 * clx_event_wait:
 * @self: an event
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Waits for the event to end. Cancelling ends the wait; the work goes on.
 *
 * Returns: %TRUE if it ended well, or %FALSE with the event's own error
 */
gboolean
clx_event_wait (ClxEvent *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), FALSE);

  return wait_blocking (self, cancellable, error);
}

/**
 * clx_event_wait_async:
 * @self: an event
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Event.wait].
 */
void
clx_event_wait_async (ClxEvent *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_return_if_fail (CLX_IS_EVENT (self));

  start_waiting (self, clx_task_new (self, clx_event_wait_async, cancellable, callback, user_data));
}

/**
 * clx_event_wait_finish:
 * @self: an event
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_event_wait_async().
 *
 * Returns: %TRUE if it ended well, or %FALSE with the event's own error
 */
gboolean
clx_event_wait_finish (ClxEvent *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_event_wait_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

static gint64
get_time (ClxEvent *self, cl_profiling_info which, GError **error)
{
  g_autoptr (ClxHeldFence) fence = hold_open_fence (self, error);
  gint64 start_ns, end_ns, time_ns;

  if (fence == NULL || !clx_fence_get_span (fence, &start_ns, &end_ns, error))
    return -1;

  if (which == CL_PROFILING_COMMAND_START)
    return start_ns;
  if (which == CL_PROFILING_COMMAND_END)
    return end_ns;
  return clx_fence_query_time (fence, which, &time_ns, error) ? time_ns : -1;
}

/**
 * clx_event_get_queued_ns:
 * @self: an event
 * @error: return location for an error
 *
 * Gets when the driver was given the command.
 *
 * Times count from the creation of the context. They exist once timed work has ended well: that of
 * [method@ExecutionEngine.execute], of a profiling event, and any while the [class@Profiler]
 * records. Otherwise the error is %CLX_ERROR_NOT_AVAILABLE.
 *
 * Returns: the time in nanoseconds, or -1
 */
gint64
clx_event_get_queued_ns (ClxEvent *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), -1);

  return get_time (self, CL_PROFILING_COMMAND_QUEUED, error);
}

/**
 * clx_event_get_submitted_ns:
 * @self: an event
 * @error: return location for an error
 *
 * Gets when the driver passed the command to the device. See [method@Event.get_queued_ns].
 *
 * Returns: the time in nanoseconds, or -1
 */
gint64
clx_event_get_submitted_ns (ClxEvent *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), -1);

  return get_time (self, CL_PROFILING_COMMAND_SUBMIT, error);
}

/**
 * clx_event_get_start_ns:
 * @self: an event
 * @error: return location for an error
 *
 * Gets when the device started the command. See [method@Event.get_queued_ns].
 *
 * Returns: the time in nanoseconds, or -1
 */
gint64
clx_event_get_start_ns (ClxEvent *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), -1);

  return get_time (self, CL_PROFILING_COMMAND_START, error);
}

/**
 * clx_event_get_end_ns:
 * @self: an event
 * @error: return location for an error
 *
 * Gets when the device finished the command. See [method@Event.get_queued_ns].
 *
 * Returns: the time in nanoseconds, or -1
 */
gint64
clx_event_get_end_ns (ClxEvent *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), -1);

  return get_time (self, CL_PROFILING_COMMAND_END, error);
}

/**
 * clx_event_get_duration_ns:
 * @self: an event
 * @error: return location for an error
 *
 * Gets how long the device took. See [method@Event.get_queued_ns].
 *
 * Returns: the time in nanoseconds, or -1
 */
gint64
clx_event_get_duration_ns (ClxEvent *self, GError **error)
{
  g_autoptr (ClxHeldFence) fence = NULL;
  gint64 start_ns, end_ns;

  g_return_val_if_fail (CLX_IS_EVENT (self), -1);

  fence = hold_open_fence (self, error);
  return fence != NULL && clx_fence_get_span (fence, &start_ns, &end_ns, error) ? end_ns - start_ns
                                                                                : -1;
}

static gboolean
set_user_event (ClxEvent *self, const char *failure, GError **error)
{
  g_autoptr (ClxHeldFence) fence = hold_open_fence (self, error);

  if (fence == NULL)
    return FALSE;

  if (self->kind == CLX_EVENT_KIND_USER &&
      clx_fence_advance (
          fence, CLX_FENCE_DONE,
          failure != NULL ? g_error_new_literal (CLX_ERROR, CLX_ERROR_FAILED, failure) : NULL))
    return TRUE;

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                       self->kind == CLX_EVENT_KIND_USER
                           ? "The user event has ended already"
                           : "Only a user event can be completed or failed");
  return FALSE;
}

/**
 * clx_event_complete:
 * @self: a user event
 * @error: return location for an error
 *
 * Ends a user event well, so that the work held behind it can go.
 *
 * Returns: %FALSE if it is no user event, or has ended already
 */
gboolean
clx_event_complete (ClxEvent *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), FALSE);

  return set_user_event (self, NULL, error);
}

/**
 * clx_event_fail:
 * @self: a user event
 * @message: the cause
 * @error: return location for an error
 *
 * Ends a user event with %CLX_ERROR_FAILED. Work that has it in its wait list does not run, and
 * fails with %CLX_ERROR_DEPENDENCY_FAILED and @message.
 *
 * Returns: %FALSE if it is no user event, or has ended already
 */
gboolean
clx_event_fail (ClxEvent *self, const char *message, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT (self), FALSE);
  g_return_val_if_fail (message != NULL, FALSE);

  return set_user_event (self, message, error);
}

/**
 * clx_event_release:
 * @self: an event
 *
 * Gives the event back to its pool without waiting for a garbage collector. The work goes on. It
 * may be repeated.
 *
 * A pending user event that is released or dropped, and is in no list, fails: nothing could
 * complete it any more.
 */
void
clx_event_release (ClxEvent *self)
{
  g_autoptr (ClxHeldFence) fence = NULL;

  g_return_if_fail (CLX_IS_EVENT (self));

  g_mutex_lock (&self->lock);
  fence = g_steal_pointer (&self->fence);
  g_mutex_unlock (&self->lock);
}
