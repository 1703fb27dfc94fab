#include "clexec/runtime/thread/clx-completion-source-private.h"
#include "clexec/runtime/thread/clx-job-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

typedef struct
{
  const ClxJobClass *job_class;
  gpointer data;
  ClxOwnerThread owner_thread;
  gint64 start_us;
  GCancellable *inner; /* the function's; the caller's own may not leave the caller's thread */
  gulong handler;
  GTask *task;
  GSource *completion;
  gpointer result;
  GError *error;

  GMutex lock; /* guards the two flags. Whoever sets the second of them frees the job. */
  GCond changed;
  gboolean ended, abandoned;
} Job;

GTask *
clx_task_new_named (gpointer source, gpointer tag, const char *name, GCancellable *cancellable,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (source, cancellable, callback, user_data);

  (g_task_set_source_tag) (task, tag);
  (g_task_set_name) (task, name);
  return task;
}

void
clx_task_fail (GTask *task, GError *error)
{
  g_task_return_error (task, error);
  g_object_unref (task);
}

static Job *
job_new (const ClxJobClass *job_class, gpointer data)
{
  Job *self = g_new0 (Job, 1);

  clx_process_prepare ();
  self->job_class = job_class;
  self->data = data;
  self->start_us = g_get_monotonic_time ();
  self->inner = g_cancellable_new ();
  clx_owner_thread_init (&self->owner_thread);
  return self;
}

static void
job_free (gpointer data)
{
  Job *self = data;

  if (self->result != NULL && self->job_class->free_result != NULL)
    self->job_class->free_result (self->result);
  if (self->job_class->free_data != NULL && self->data != NULL)
    self->job_class->free_data (self->data);

  g_clear_error (&self->error);
  g_clear_pointer (&self->completion, g_source_unref);
  g_object_unref (self->inner);
  clx_owner_thread_clear (&self->owner_thread);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  g_free (self);
}

static void
alert_locked (Job *self)
{
  g_cond_signal (&self->changed);
  if (self->completion != NULL)
    clx_completion_source_signal (self->completion);
}

static void
job_execute (gpointer data)
{
  Job *self = data;
  gboolean abandoned;

  if (clx_process_check (&self->error))
    self->result = self->job_class->run (self->data, self->inner, &self->error);

  g_mutex_lock (&self->lock);
  self->ended = TRUE;
  abandoned = self->abandoned;
  alert_locked (self);
  g_mutex_unlock (&self->lock);

  if (abandoned)
    clx_owner_thread_release (&self->owner_thread, job_free, self);
}

static void
on_cancelled (GCancellable *cancellable, Job *self)
{
  g_cancellable_cancel (self->inner);

  g_mutex_lock (&self->lock);
  alert_locked (self);
  g_mutex_unlock (&self->lock);
}

static void
job_start (Job *self, GCancellable *cancellable, gboolean here)
{
  if (cancellable != NULL)
    self->handler = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), self, NULL);

  if (here || clx_process_is_forked ())
    job_execute (self);
  else
    clx_process_run_in_background (job_execute, self);
}

/* Takes the outcome, or leaves the job to itself if that was cancelled before it ended. */
static gpointer
job_conclude (Job *self, GCancellable *cancellable, GError **error)
{
  gpointer result = NULL;
  gboolean ended;

  g_cancellable_disconnect (cancellable, self->handler);

  g_mutex_lock (&self->lock);
  ended = self->ended;
  self->abandoned = TRUE;
  g_mutex_unlock (&self->lock);

  if (!ended)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
      return NULL;
    }

  if (self->job_class->report != NULL)
    self->job_class->report (self->data, self->result, self->error,
                             (g_get_monotonic_time () - self->start_us) * 1000);

  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    {
      result = g_steal_pointer (&self->result);
      if (result == NULL)
        g_propagate_error (error, g_steal_pointer (&self->error));
    }

  job_free (self);
  return result;
}

gpointer
clx_job_run (const ClxJobClass *job_class, gpointer data, GCancellable *cancellable, GError **error)
{
  Job *self = job_new (job_class, data);
  gpointer result;

  job_start (self, cancellable, cancellable == NULL);

  g_mutex_lock (&self->lock);
  while (!self->ended && !g_cancellable_is_cancelled (self->inner))
    g_cond_wait (&self->changed, &self->lock);
  g_mutex_unlock (&self->lock);

  result = job_conclude (self, cancellable, error);
  clx_owner_thread_run_pending ();
  return result;
}

static void
on_completion (gpointer data)
{
  Job *self = data;
  g_autoptr (GTask) task = g_steal_pointer (&self->task);
  GDestroyNotify free_result = self->job_class->free_result;
  GError *error = NULL;
  gpointer result = job_conclude (self, g_task_get_cancellable (task), &error);

  if (result != NULL)
    g_task_return_pointer (task, result, free_result);
  else
    g_task_return_error (task, error);
}

void
clx_job_run_async (const ClxJobClass *job_class, gpointer data, GTask *task)
{
  Job *self = job_new (job_class, data);

  self->task = task;
  self->completion = clx_completion_source_new (task, NULL, on_completion, self);
  job_start (self, g_task_get_cancellable (task), FALSE);
  clx_completion_source_start (self->completion);
}
