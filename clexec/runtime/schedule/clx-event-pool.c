#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/profile/clx-statistics-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/**
 * ClxEventPool:
 *
 * Where the events of a context come from.
 *
 * OpenCL's own events serve once, so what is pooled is the record that the host keeps of each. A
 * record goes back when its [class@Event] is released or dropped and clexec no longer needs it to
 * order later work. Engines, pipelines and transfers draw from the same pool, so closing it ends
 * all work of the context.
 *
 * Get it from [method@Context.get_event_pool]. It may be shared between threads.
 */
struct _ClxEventPool
{
  GObject parent_instance;
  ClxRuntime *runtime;
};

G_DEFINE_FINAL_TYPE (ClxEventPool, clx_event_pool, G_TYPE_OBJECT)

static void
clx_event_pool_finalize (GObject *object)
{
  g_clear_pointer (&CLX_EVENT_POOL (object)->runtime, clx_runtime_disown);

  G_OBJECT_CLASS (clx_event_pool_parent_class)->finalize (object);
}

static void
clx_event_pool_class_init (ClxEventPoolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = clx_event_pool_finalize;
}

static void
clx_event_pool_init (ClxEventPool *self)
{
}

ClxEventPool *
clx_event_pool_new (ClxRuntime *runtime)
{
  ClxEventPool *self = g_object_new (CLX_TYPE_EVENT_POOL, NULL);

  self->runtime = clx_runtime_own (runtime);
  return self;
}

static ClxScope *
get_scope (ClxEventPool *self)
{
  return self->runtime != NULL ? &self->runtime->scope : NULL;
}

static ClxEvent *
acquire (ClxEventPool *self, ClxEventKind kind, const char *name, GError **error)
{
  g_autoptr (ClxFence) fence = NULL;

  if (!clx_scope_check (get_scope (self), error))
    return NULL;

  if ((guint) kind > CLX_EVENT_KIND_PROFILING ||
      (name != NULL && name[strspn (name, " \t\r\n")] == '\0'))
    {
      g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                           (guint) kind > CLX_EVENT_KIND_PROFILING
                               ? "There is no such kind of event"
                               : "The name of an event cannot be blank");
      return NULL;
    }

  fence = clx_fence_acquire (self->runtime);
  fence->kind = kind;
  fence->filling = kind == CLX_EVENT_KIND_USER ? CLX_FENCE_AWAITABLE : CLX_FENCE_BLANK;
  fence->name = name != NULL ? g_utf8_make_valid (name, -1) : NULL;
  return clx_event_new_for_fence (fence);
}

/**
 * clx_event_pool_acquire:
 * @self: an event pool
 * @kind: what the event is for
 * @name: (nullable): what messages and the profiler call it
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Hands out an event. The pool grows as needed, so this never waits.
 *
 * A user event stays pending until [method@Event.complete] or [method@Event.fail]. The other kinds
 * stand for nothing until a launch fills them: see [method@Launch.set_event].
 *
 * Returns: (transfer full): the event, or %NULL if the pool is closed
 */
ClxEvent *
clx_event_pool_acquire (ClxEventPool *self, ClxEventKind kind, const char *name,
                        GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT_POOL (self), NULL);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  return acquire (self, kind, name, error);
}

/**
 * clx_event_pool_acquire_async:
 * @self: an event pool
 * @kind: what the event is for
 * @name: (nullable): what messages and the profiler call it
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@EventPool.acquire].
 */
void
clx_event_pool_acquire_async (ClxEventPool *self, ClxEventKind kind, const char *name,
                              GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  GError *error = NULL;
  ClxEvent *event;

  g_return_if_fail (CLX_IS_EVENT_POOL (self));

  task = clx_task_new (self, clx_event_pool_acquire_async, cancellable, callback, user_data);
  event = acquire (self, kind, name, &error);
  if (event != NULL)
    g_task_return_pointer (task, event, g_object_unref);
  else
    g_task_return_error (task, error);
}

/**
 * clx_event_pool_acquire_finish:
 * @self: an event pool
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_event_pool_acquire_async().
 *
 * Returns: (transfer full): the event, or %NULL if the pool is closed
 */
ClxEvent *
clx_event_pool_acquire_finish (ClxEventPool *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_event_pool_acquire_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_event_pool_get_statistics:
 * @self: an event pool
 * @error: return location for an error
 *
 * Reads the counters.
 *
 * Returns: (transfer full): the statistics, or %NULL if the pool is closed
 */
ClxEventPoolStatistics *
clx_event_pool_get_statistics (ClxEventPool *self, GError **error)
{
  ClxEventPoolStatistics statistics;
  ClxFencePool *pool;

  g_return_val_if_fail (CLX_IS_EVENT_POOL (self), NULL);

  if (!clx_scope_check (get_scope (self), error))
    return NULL;

  pool = &self->runtime->fences;
  g_mutex_lock (&pool->lock);
  statistics = (ClxEventPoolStatistics){
    .created = pool->n_created,
    .recycled = pool->n_recycled,
    .hits = pool->n_hits,
    .misses = pool->n_created,
    .active = pool->active.length,
    .pooled = pool->idle.length,
    .profiling_queries = (gsize) g_atomic_pointer_get (&pool->n_profiling_queries),
    .driver_events = (gsize) g_atomic_pointer_get (&pool->n_driver_events),
  };
  g_mutex_unlock (&pool->lock);

  return clx_statistics_box (&statistics);
}

static gpointer
finish_close (gpointer data, GCancellable *cancellable, GError **error)
{
  ClxRuntime *runtime = ((ClxEventPool *) data)->runtime;
  gboolean drained;

  if (runtime == NULL)
    return GINT_TO_POINTER (TRUE);

  drained = clx_scope_finish_close (&runtime->scope, NULL, error);
  clx_fence_end_all (runtime);
  return GINT_TO_POINTER (drained);
}

static const ClxJobClass close_job = { finish_close, g_object_unref };

static ClxEventPool *
begin_close (ClxEventPool *self)
{
  if (self->runtime != NULL)
    clx_scope_begin_close (get_scope (self), "event pool");

  return g_object_ref (self);
}

/**
 * clx_event_pool_close:
 * @self: an event pool
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Waits for submitted work, fails pending user events and the work held behind them, and frees the
 * pooled records. Afterwards whatever needs an event fails with %CLX_ERROR_CLOSED.
 *
 * It may be repeated. Cancelling ends the wait, not the closing.
 *
 * Returns: %TRUE if the work drained without a failure of the device
 */
gboolean
clx_event_pool_close (ClxEventPool *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT_POOL (self), FALSE);

  return clx_job_run (&close_job, begin_close (self), cancellable, error) != NULL;
}

/**
 * clx_event_pool_close_async:
 * @self: an event pool
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@EventPool.close].
 */
void
clx_event_pool_close_async (ClxEventPool *self, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (CLX_IS_EVENT_POOL (self));

  clx_job_run_async (
      &close_job, begin_close (self),
      clx_task_new (self, clx_event_pool_close_async, cancellable, callback, user_data));
}

/**
 * clx_event_pool_close_finish:
 * @self: an event pool
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_event_pool_close_async().
 *
 * Returns: %TRUE if the work drained without a failure of the device
 */
gboolean
clx_event_pool_close_finish (ClxEventPool *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_event_pool_close_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}
