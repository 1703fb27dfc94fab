#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* The caller's side of work: the ways to hand it to the schedule and to get its result. */

gboolean
clx_work_enqueue (ClxWork *self, ClxStart how, GError **error)
{
  gboolean ok;

  clx_work_get_fence (self);
  ok = clx_schedule_start (self, how, NULL, error);
  clx_owner_thread_run_pending ();
  return ok;
}

/* From here on, failures reach the caller through the fence. */
static gboolean
start_awaited (ClxWork *self, ClxStart how, GCancellable *cancellable)
{
  gboolean ran_here = FALSE;

  self->is_throttled = self->allows_throttling && cancellable != NULL;
  if (self->is_throttled && how == CLX_START_HERE)
    clx_throttle_wait (self, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    g_atomic_int_set (&self->fence->cancelled, TRUE);

  clx_owner_thread_init (&self->owner_thread);
  self->is_awaited = TRUE;
  self->n_holders++;
  clx_schedule_start (self, how, &ran_here, NULL);
  return ran_here;
}

void
clx_work_defer (ClxWork *self, ClxNotice on_needed, ClxNotice on_ready)
{
  clx_work_get_fence (self);
  self->on_needed = on_needed;
  self->on_ready = on_ready;
  self->is_deferred = TRUE;
  self->is_awaited = TRUE;
  self->n_holders++;
  clx_schedule_start (self, CLX_START_IN_WORKER, NULL, NULL);
}

gpointer
clx_work_conclude (ClxWork *self, GError **error)
{
  gpointer result = NULL;

  if (clx_wait_get_outcome (self->fence, error))
    result = self->work_class->finish != NULL
                 ? self->work_class->finish (self, clx_work_get_data (self), error)
                 : GINT_TO_POINTER (TRUE);

  clx_work_let_go (self);
  return result;
}

static void
cancel_fence (GCancellable *cancellable, gpointer fence)
{
  clx_fence_cancel (fence);
}

static gpointer
run (ClxWork *self, ClxStart how, GCancellable *cancellable, GError **error)
{
  ClxFence *fence = clx_work_get_fence (self);
  ClxWaitFlags flags = CLX_WAIT_SPIN;
  gulong handler = 0;
  gpointer result;

  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (cancel_fence), fence, NULL);

  if (!start_awaited (self, how, cancellable))
    flags |= CLX_WAIT_DELIVER;

  /* A cancellation that came before the start found no work in the schedule to stop. */
  if (!clx_wait (fence, flags, cancellable, NULL))
    {
      clx_fence_cancel (fence);
      if (self->work_class->writes_host)
        clx_wait (fence, CLX_WAIT_NONE, NULL, NULL);
    }
  g_cancellable_disconnect (cancellable, handler);

  result = clx_work_conclude (self, error);
  clx_owner_thread_run_pending ();
  return result;
}

gpointer
clx_work_run (ClxWork *self, GCancellable *cancellable, GError **error)
{
  return run (self, CLX_START_HERE, cancellable, error);
}

gpointer
clx_work_run_slow (ClxWork *self, GCancellable *cancellable, GError **error)
{
  return run (self, cancellable != NULL ? CLX_START_IN_WORKER : CLX_START_HERE, cancellable, error);
}

static void
on_ended (GTask *task, ClxFence *fence, gpointer data)
{
  GDestroyNotify free_result = ((ClxWork *) data)->work_class->free_result;
  GError *error = NULL;
  gpointer result = clx_work_conclude (data, &error);

  if (result != NULL)
    g_task_return_pointer (task, result, free_result);
  else
    g_task_return_error (task, error);
}

static void
run_async (ClxWork *self, ClxStart how, GTask *task)
{
  ClxFence *fence = clx_work_get_fence (self);
  ClxWaitFlags flags = self->work_class->writes_host ? CLX_WAIT_DRAIN : CLX_WAIT_NONE;

  if (start_awaited (self, how, g_task_get_cancellable (task)))
    flags |= CLX_WAIT_SPIN;
  clx_wait_async (fence, flags, task, clx_fence_cancel, on_ended, self);
}

void
clx_work_run_async (ClxWork *self, GTask *task)
{
  run_async (self, CLX_START_IN_WORKER, task);
}

void
clx_work_run_quick_async (ClxWork *self, GTask *task)
{
  run_async (self, CLX_START_IF_QUICK, task);
}
