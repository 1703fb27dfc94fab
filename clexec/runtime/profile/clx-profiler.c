#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/**
 * ClxProfiler:
 *
 * Records the time of every kernel, transfer and build of a context, while it is asked to.
 *
 * Timing makes launches slower on some drivers, so it is off until [method@Profiler.start].
 *
 * Get it from [method@Context.get_profiler]. It may be shared between threads.
 */
struct _ClxProfiler
{
  GObject parent_instance;
  ClxRuntime *runtime;
};

G_DEFINE_FINAL_TYPE (ClxProfiler, clx_profiler, G_TYPE_OBJECT)

static void
clx_profiler_finalize (GObject *object)
{
  g_clear_pointer (&CLX_PROFILER (object)->runtime, clx_runtime_disown);

  G_OBJECT_CLASS (clx_profiler_parent_class)->finalize (object);
}

static void
clx_profiler_class_init (ClxProfilerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = clx_profiler_finalize;
}

static void
clx_profiler_init (ClxProfiler *self)
{
}

ClxProfiler *
clx_profiler_new (ClxRuntime *runtime)
{
  ClxProfiler *self = g_object_new (CLX_TYPE_PROFILER, NULL);

  self->runtime = clx_runtime_own (runtime);
  return self;
}

/**
 * clx_profiler_start:
 * @self: a profiler
 * @name: what to call the recording
 * @error: return location for an error
 *
 * Starts a recording. Launches and pipeline stages are timed from now on.
 *
 * Returns: %FALSE if one is going on already, or the context is closed
 */
gboolean
clx_profiler_start (ClxProfiler *self, const char *name, GError **error)
{
  g_autoptr (ClxSpanLog) log = NULL;

  g_return_val_if_fail (CLX_IS_PROFILER (self), FALSE);
  g_return_val_if_fail (name != NULL, FALSE);

  if (!clx_runtime_check (self->runtime, error))
    return FALSE;

  log = clx_span_log_new (name);
  g_mutex_lock (&self->runtime->lock);
  if (self->runtime->span_log == NULL)
    g_atomic_pointer_set (&self->runtime->span_log, g_steal_pointer (&log));
  g_mutex_unlock (&self->runtime->lock);

  if (log != NULL)
    g_set_error (error, CLX_ERROR, CLX_ERROR_FAILED,
                 "Cannot start the recording “%s”: another has not been stopped", log->name);
  return log == NULL;
}

/**
 * clx_profiler_is_recording:
 * @self: a profiler
 *
 * Says whether a recording is going on.
 *
 * Returns: %TRUE if one is
 */
gboolean
clx_profiler_is_recording (ClxProfiler *self)
{
  g_return_val_if_fail (CLX_IS_PROFILER (self), FALSE);

  return self->runtime != NULL && g_atomic_pointer_get (&self->runtime->span_log) != NULL;
}

typedef struct
{
  ClxRuntime *runtime;
  ClxSpanLog *log;
} Stop;

static Stop *
begin_stop (ClxProfiler *self)
{
  Stop *stop = g_new0 (Stop, 1);

  stop->runtime = clx_runtime_own (self->runtime);
  if (clx_runtime_check (self->runtime, NULL))
    {
      g_mutex_lock (&self->runtime->lock);
      stop->log = g_atomic_pointer_exchange (&self->runtime->span_log, NULL);
      g_mutex_unlock (&self->runtime->lock);
    }

  return stop;
}

static gpointer
finish_stop (gpointer data, GCancellable *cancellable, GError **error)
{
  Stop *stop = data;

  if (stop->log == NULL)
    {
      if (clx_runtime_check (stop->runtime, error))
        g_set_error_literal (error, CLX_ERROR, CLX_ERROR_FAILED, "No recording has been started");
      return NULL;
    }

  clx_span_log_settle (stop->log);
  return clx_recording_new (g_steal_pointer (&stop->log), stop->runtime->device->name);
}

static void
stop_free (gpointer data)
{
  g_autofree Stop *stop = data;

  g_clear_pointer (&stop->log, clx_span_log_unref);
  g_clear_pointer (&stop->runtime, clx_runtime_disown);
}

static const ClxJobClass stop_job = { finish_stop, stop_free,
                                      (GDestroyNotify) clx_recording_unref };

/**
 * clx_profiler_stop:
 * @self: a profiler
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Ends the recording, and waits for the commands in it that the device has not finished. Work that
 * is still held on the host is not part of it.
 *
 * Returns: (transfer full): the recording, or %NULL if none was going on
 */
ClxRecording *
clx_profiler_stop (ClxProfiler *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_PROFILER (self), NULL);

  return clx_job_run (&stop_job, begin_stop (self), cancellable, error);
}

/**
 * clx_profiler_stop_async:
 * @self: a profiler
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Profiler.stop].
 */
void
clx_profiler_stop_async (ClxProfiler *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_return_if_fail (CLX_IS_PROFILER (self));

  clx_job_run_async (
      &stop_job, begin_stop (self),
      clx_task_new (self, clx_profiler_stop_async, cancellable, callback, user_data));
}

/**
 * clx_profiler_stop_finish:
 * @self: a profiler
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_profiler_stop_async().
 *
 * Returns: (transfer full): the recording, or %NULL if none was going on
 */
ClxRecording *
clx_profiler_stop_finish (ClxProfiler *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_profiler_stop_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
