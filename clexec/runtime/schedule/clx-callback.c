#include "clexec/base/clx-refuse-private.h"
#include "clexec/runtime/schedule/clx-callback-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

struct _ClxCallback
{
  ClxCallStageFunc func;
  gpointer user_data;
  GDestroyNotify destroy;
  ClxOwnerThread owner_thread;
};

static GMutex stop_lock; /* guards both below */
static gboolean is_stopped;
static guint n_running;
static GCond none_running;

ClxCallback *
clx_callback_new (ClxCallStageFunc func, gpointer user_data, GDestroyNotify destroy)
{
  ClxCallback *self = g_new (ClxCallback, 1);

  *self = (ClxCallback){ func, user_data, destroy };
  clx_owner_thread_init (&self->owner_thread);
  return self;
}

void
clx_callback_free (ClxCallback *self)
{
  if (self->destroy != NULL)
    clx_owner_thread_release (&self->owner_thread, self->destroy, self->user_data);
  clx_owner_thread_clear (&self->owner_thread);
  g_free (self);
}

void
clx_stop_call_stages (void)
{
  g_autoptr (GMutexLocker) locker = NULL;

  if (clx_process_is_forked ())
    return;

  locker = g_mutex_locker_new (&stop_lock);
  is_stopped = TRUE;
  while (n_running > 0)
    g_cond_wait (&none_running, &stop_lock);
}

static gboolean
enter (GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stop_lock);

  n_running += !is_stopped;
  return !is_stopped || clx_refuse (error, CLX_ERROR_CLOSED, "the program is ending");
}

static void
leave (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stop_lock);

  if (--n_running == 0)
    g_cond_broadcast (&none_running);
}

static gboolean
invoke (const ClxCallback *self, ClxRuntime *runtime, cl_command_queue queue,
        const ClxCallBuffer *buffers, gsize n_buffers, GError **error)
{
  g_autoptr (GError) failure = NULL;
  gboolean ok;

  if (!enter (error))
    return FALSE;

  g_atomic_pointer_set (&runtime->calling_thread, g_thread_self ());
  ok = self->func (queue, buffers, n_buffers, self->user_data, &failure);
  g_atomic_pointer_set (&runtime->calling_thread, NULL);
  leave ();

  if (!ok && failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (!ok)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_FAILED, "its function failed");
  return ok;
}

gboolean
clx_work_call (ClxWork *self, guint lane, const ClxCallback *callback, const ClxCallBuffer *buffers,
               gsize n_buffers, ClxFence **mark, GError **error)
{
  ClxRuntime *runtime = self->runtime;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runtime->call_lock);
  g_autoptr (ClxFence) opening = NULL, closing = NULL;
  gboolean ok;

  if (runtime->last_call != NULL)
    clx_work_order_after (self, lane, runtime->last_call);
  if (!clx_work_emit_nothing (self, lane, &opening, error))
    return FALSE;

  /* The marker is no longer the last command of the lane, also if the function fails. */
  g_clear_pointer (&self->lanes[lane].tail, clx_fence_unref);
  ok = invoke (callback, runtime, self->lanes[lane].queue->handle.raw, buffers, n_buffers, error);
  closing = clx_work_mark (self, lane, ok ? error : NULL);
  if (closing == NULL)
    return FALSE;

  closing->opening = g_steal_pointer (&opening);
  g_clear_pointer (&runtime->last_call, clx_fence_unref);
  runtime->last_call = clx_fence_ref (closing);
  if (ok && mark != NULL)
    *mark = g_steal_pointer (&closing);
  return ok;
}
