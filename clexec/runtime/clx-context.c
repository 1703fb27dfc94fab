#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/**
 * ClxContext:
 *
 * One device, with the queues, memory pool, event pool, program cache and profiler that serve it.
 *
 * Creating, synchronizing and closing are logged as structured debug records in the domain `Clx`,
 * with the fields `CLX_OPERATION`, `CLX_DEVICE` and `CLX_DURATION_NS`.
 *
 * A context that is not closed closes itself, in the background, once it and all that was made from
 * it are gone. It may be shared between threads.
 */
struct _ClxContext
{
  GObject parent_instance;
  ClxDevice *device;
  ClxRuntime *runtime;
  ClxMemoryPool *memory_pool;
  ClxEventPool *event_pool;
  ClxProfiler *profiler;
};

enum
{
  PROP_DEVICE = 1,
};

static void initable_init (GInitableIface *iface);
static void async_initable_init (GAsyncInitableIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (ClxContext, clx_context, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_INITABLE, initable_init);
                               G_IMPLEMENT_INTERFACE (G_TYPE_ASYNC_INITABLE, async_initable_init))

static void
set_runtime (ClxContext *self, ClxRuntime *runtime)
{
  g_clear_object (&self->memory_pool);
  g_clear_object (&self->event_pool);
  g_clear_object (&self->profiler);

  self->runtime = clx_runtime_own (runtime);
  self->memory_pool = clx_memory_pool_new (runtime);
  self->event_pool = clx_event_pool_new (runtime);
  self->profiler = clx_profiler_new (runtime);
}

static void
clx_context_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, CLX_CONTEXT (object)->device);
}

static void
clx_context_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CLX_CONTEXT (object)->device = g_value_dup_object (value);
}

static void
clx_context_finalize (GObject *object)
{
  ClxContext *self = CLX_CONTEXT (object);

  g_object_unref (self->memory_pool);
  g_object_unref (self->event_pool);
  g_object_unref (self->profiler);
  g_clear_object (&self->device);
  g_clear_pointer (&self->runtime, clx_runtime_disown);

  G_OBJECT_CLASS (clx_context_parent_class)->finalize (object);
}

static void
clx_context_class_init (ClxContextClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = clx_context_get_property;
  object_class->set_property = clx_context_set_property;
  object_class->finalize = clx_context_finalize;

  /**
   * ClxContext:device:
   *
   * The device. If it is not given, initialising the context chooses the default one.
   */
  g_object_class_install_property (
      object_class, PROP_DEVICE,
      g_param_spec_object ("device", NULL, NULL, CLX_TYPE_DEVICE,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
clx_context_init (ClxContext *self)
{
  set_runtime (self, NULL);
}

ClxRuntime *
clx_context_get_runtime (ClxContext *self)
{
  return self != NULL ? self->runtime : NULL;
}

ClxScope *
clx_context_get_scope (ClxContext *self)
{
  return self != NULL && self->runtime != NULL ? &self->runtime->scope : NULL;
}

void
clx_context_log (ClxContext *self, const char *operation, const char *subject, gint64 duration_ns,
                 const GError *error)
{
  const char *device = self->device != NULL ? clx_device_get_name (self->device) : "no device";
  g_autofree char *duration = g_strdup_printf ("%" G_GINT64_FORMAT, duration_ns);
  g_autofree char *one_line = g_strdelimit (g_strdup (subject), "\r\n", ' ');

  g_log_structured (G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, "CLX_OPERATION", operation, "CLX_DEVICE",
                    device, "CLX_DURATION_NS", duration, "CLX_ERROR",
                    error != NULL ? error->message : "", "MESSAGE",
                    "%s %s on %s %s %" G_GINT64_FORMAT " µs", operation, one_line, device,
                    error != NULL ? "failed after" : "took", duration_ns / 1000);
}

void
clx_context_take_runtime (ClxContext *self, ClxRuntime *runtime)
{
  if (self->runtime == NULL)
    {
      set_runtime (self, runtime);
      g_set_object (&self->device, runtime->device);
    }

  clx_runtime_disown (runtime);
}

static gpointer
create_runtime (gpointer data, GCancellable *cancellable, GError **error)
{
  ClxContext *self = data;
  g_autoptr (ClxDevice) device = NULL;

  if (self->runtime != NULL)
    return clx_runtime_own (self->runtime);

  device = self->device != NULL ? g_object_ref (self->device) : clx_device_get_default (error);
  return device != NULL ? clx_runtime_new (device, NULL, NULL, error) : NULL;
}

static void
report_creation (gpointer data, gpointer runtime, const GError *error, gint64 duration_ns)
{
  if (runtime != NULL)
    clx_context_take_runtime (data, clx_runtime_own (runtime));
  clx_context_log (data, "create", "context", duration_ns, error);
}

static const ClxJobClass create_job = { create_runtime, g_object_unref,
                                        (GDestroyNotify) clx_runtime_disown, report_creation };

static gboolean
drop_runtime (ClxRuntime *runtime)
{
  if (runtime != NULL)
    clx_runtime_disown (runtime);
  return runtime != NULL;
}

static gboolean
init_blocking (GInitable *initable, GCancellable *cancellable, GError **error)
{
  return drop_runtime (clx_job_run (&create_job, g_object_ref (initable), cancellable, error));
}

static void
init_async (GAsyncInitable *initable, int priority, GCancellable *cancellable,
            GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = clx_task_new (initable, init_async, cancellable, callback, user_data);

  g_task_set_priority (task, priority);
  clx_job_run_async (&create_job, g_object_ref (initable), task);
}

static gboolean
init_finish (GAsyncInitable *initable, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, initable, init_async), FALSE);

  return drop_runtime (g_task_propagate_pointer (G_TASK (result), error));
}

static void
initable_init (GInitableIface *iface)
{
  iface->init = init_blocking;
}

static void
async_initable_init (GAsyncInitableIface *iface)
{
  iface->init_async = init_async;
  iface->init_finish = init_finish;
}

/**
 * clx_context_new:
 * @device: (nullable): the device, or %NULL for [func@Device.get_default]
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Opens a device.
 *
 * Returns: (transfer full): the context, or %NULL
 */
ClxContext *
clx_context_new (ClxDevice *device, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (device == NULL || CLX_IS_DEVICE (device), NULL);

  return g_initable_new (CLX_TYPE_CONTEXT, cancellable, error, "device", device, NULL);
}

/**
 * clx_context_new_async:
 * @device: (nullable): the device, or %NULL for [func@Device.get_default]
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [ctor@Context.new].
 */
void
clx_context_new_async (ClxDevice *device, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_return_if_fail (device == NULL || CLX_IS_DEVICE (device));

  g_async_initable_new_async (CLX_TYPE_CONTEXT, G_PRIORITY_DEFAULT, cancellable, callback,
                              user_data, "device", device, NULL);
}

/**
 * clx_context_new_finish:
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_context_new_async().
 *
 * Returns: (transfer full): the context, or %NULL
 */
ClxContext *
clx_context_new_finish (GAsyncResult *result, GError **error)
{
  g_autoptr (GObject) source = NULL;

  g_return_val_if_fail (G_IS_TASK (result) && g_async_result_is_tagged (result, init_async), NULL);

  source = g_async_result_get_source_object (result);
  return CLX_CONTEXT (g_async_initable_new_finish (G_ASYNC_INITABLE (source), result, error));
}

/**
 * clx_context_get_device:
 * @self: a context
 *
 * Gets the device.
 *
 * Returns: (transfer none): the device
 */
ClxDevice *
clx_context_get_device (ClxContext *self)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);

  return self->device;
}

/**
 * clx_context_get_memory_pool:
 * @self: a context
 *
 * Gets the memory pool.
 *
 * Returns: (transfer none): the memory pool
 */
ClxMemoryPool *
clx_context_get_memory_pool (ClxContext *self)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);

  return self->memory_pool;
}

/**
 * clx_context_get_event_pool:
 * @self: a context
 *
 * Gets the event pool.
 *
 * Returns: (transfer none): the event pool
 */
ClxEventPool *
clx_context_get_event_pool (ClxContext *self)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);

  return self->event_pool;
}

/**
 * clx_context_get_profiler:
 * @self: a context
 *
 * Gets the profiler.
 *
 * Returns: (transfer none): the profiler
 */
ClxProfiler *
clx_context_get_profiler (ClxContext *self)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);

  return self->profiler;
}

/**
 * clx_context_get_queue_pool_statistics:
 * @self: a context
 * @error: return location for an error
 *
 * Reads the counters of the command queues.
 *
 * Returns: (transfer full): the statistics, or %NULL if the context is closed
 */
ClxQueuePoolStatistics *
clx_context_get_queue_pool_statistics (ClxContext *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);

  return clx_runtime_check (self->runtime, error)
             ? clx_queue_pool_get_statistics (&self->runtime->queues)
             : NULL;
}

/**
 * clx_context_get_program_cache_statistics:
 * @self: a context
 * @error: return location for an error
 *
 * Reads the counters of the program cache.
 *
 * Returns: (transfer full): the statistics, or %NULL if the context is closed
 */
ClxProgramCacheStatistics *
clx_context_get_program_cache_statistics (ClxContext *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);

  return clx_runtime_check (self->runtime, error)
             ? clx_program_cache_get_statistics (self->runtime->programs)
             : NULL;
}

/* The work to wait for is that of the moment of the call. */
typedef struct
{
  ClxContext *context;
  GPtrArray *fences;
  gint64 start_us;
} Synchronization;

static Synchronization *
begin_synchronize (ClxContext *self, GError **error)
{
  Synchronization sync = { self, .start_us = g_get_monotonic_time () };

  if (!clx_runtime_check (self->runtime, error) || !clx_runtime_check_caller (self->runtime, error))
    return NULL;

  sync.fences = clx_schedule_list_unfinished (&self->runtime->scope);
  return g_memdup2 (&sync, sizeof sync);
}

static gboolean
finish_synchronize (Synchronization *sync, GCancellable *cancellable, GError **error)
{
  GError *failure = NULL;

  if (!g_cancellable_set_error_if_cancelled (cancellable, &failure) &&
      !clx_scope_drain (sync->fences, cancellable, &failure) && failure->domain == CLX_ERROR)
    g_prefix_error (&failure, "While synchronizing: ");
  clx_context_log (sync->context, "synchronize", "context",
                   (g_get_monotonic_time () - sync->start_us) * 1000, failure);

  g_ptr_array_unref (sync->fences);
  g_free (sync);
  clx_owner_thread_run_pending ();
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static void
on_synchronized (GTask *task, gpointer sync)
{
  GError *error = NULL;

  if (finish_synchronize (sync, g_task_get_cancellable (task), &error))
    g_task_return_pointer (task, GINT_TO_POINTER (TRUE), NULL);
  else
    g_task_return_error (task, error);
}

static void
start_synchronize (ClxContext *self, GTask *task)
{
  GError *error = NULL;
  Synchronization *sync = begin_synchronize (self, &error);

  if (sync != NULL)
    clx_wait_all_async (sync->fences, task, on_synchronized, sync);
  else
    clx_task_fail (task, error);
}

/**
 * clx_context_synchronize:
 * @self: a context
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Waits for all work that was issued before this call, including work that is held behind a user
 * event. Cancelling ends the wait; the work goes on.
 *
 * Returns: %TRUE, unless the device fails a command meanwhile
 */
gboolean
clx_context_synchronize (ClxContext *self, GCancellable *cancellable, GError **error)
{
  Synchronization *sync;

  g_return_val_if_fail (CLX_IS_CONTEXT (self), FALSE);

  sync = begin_synchronize (self, error);
  return sync != NULL && finish_synchronize (sync, cancellable, error);
}

/**
 * clx_context_synchronize_async:
 * @self: a context
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Context.synchronize].
 */
void
clx_context_synchronize_async (ClxContext *self, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (CLX_IS_CONTEXT (self));

  start_synchronize (
      self, clx_task_new (self, clx_context_synchronize_async, cancellable, callback, user_data));
}

/**
 * clx_context_synchronize_finish:
 * @self: a context
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_context_synchronize_async().
 *
 * Returns: %TRUE, unless the device fails a command meanwhile
 */
gboolean
clx_context_synchronize_finish (ClxContext *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_context_synchronize_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

static ClxContext *
begin_close (ClxContext *self)
{
  if (self->runtime != NULL)
    clx_runtime_begin_close (self->runtime);

  return g_object_ref (self);
}

static gpointer
finish_close (gpointer data, GCancellable *cancellable, GError **error)
{
  ClxContext *self = data;

  if (self->runtime == NULL || clx_runtime_finish_close (self->runtime, error))
    return GINT_TO_POINTER (TRUE);

  g_prefix_error (error, "While closing the context: ");
  return NULL;
}

static void
report_close (gpointer data, gpointer result, const GError *error, gint64 duration_ns)
{
  clx_context_log (data, "close", "context", duration_ns, error);
}

static const ClxJobClass close_job = { finish_close, g_object_unref, NULL, report_close };

/**
 * clx_context_close:
 * @self: a context
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Waits for submitted work, fails work that is held behind a user event, and releases all that the
 * driver holds for the context, even if the device failed. From the moment of the call, using the
 * context or anything made from it fails with %CLX_ERROR_CLOSED.
 *
 * It may be repeated. Cancelling ends the wait, not the closing.
 *
 * Returns: %TRUE if the work drained without a failure of the device
 */
gboolean
clx_context_close (ClxContext *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), FALSE);

  return clx_runtime_check_caller (self->runtime, error) &&
         clx_job_run (&close_job, begin_close (self), cancellable, error) != NULL;
}

/**
 * clx_context_close_async:
 * @self: a context
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Context.close].
 */
void
clx_context_close_async (ClxContext *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_return_if_fail (CLX_IS_CONTEXT (self));

  clx_job_run_async (
      &close_job, begin_close (self),
      clx_task_new (self, clx_context_close_async, cancellable, callback, user_data));
}

/**
 * clx_context_close_finish:
 * @self: a context
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_context_close_async().
 *
 * Returns: %TRUE if the work drained without a failure of the device
 */
gboolean
clx_context_close_finish (ClxContext *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_context_close_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}
