#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

enum
{
  ALERT_CALLER = 1 << 0,
  ALERT_WATCHER = 1 << 1,
  ALERT_BLOCKING_WAIT = 1 << 2,
};

static void CL_CALLBACK
on_driver_event (cl_event event, cl_int status, void *waker)
{
  clx_waker_wake (waker);
}

static gboolean
is_new_alert (ClxFence *fence, guint alert)
{
  return (g_atomic_int_or (&fence->alerts, alert) & alert) == 0;
}

static void
wait_in_driver (gpointer data)
{
  g_autoptr (ClxRuntime) runtime = ((ClxFence *) data)->runtime;
  g_autoptr (ClxFence) fence = data;
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (runtime, NULL);

  /* The wait itself may be what failed, so it is the second answer that counts. */
  if (use != NULL && CLX_DRIVER (clWaitForEvents (1, &fence->event)) != CL_SUCCESS)
    g_atomic_int_set (&fence->wait_status, CLX_DRIVER (clWaitForEvents (1, &fence->event)));
}

/* After a reset of the GPU, Intel's driver answers every poll with "not yet", and only a blocking
 * wait with the failure. So a command that takes long gets one too, in the background. */
static void
back_up_polling (ClxFence *fence)
{
  int patience_us = g_atomic_int_get (&fence->runtime->poll_patience_us);
  gint64 now_us = g_get_monotonic_time (), since_us = 0;

  if (patience_us == 0 || fence->is_foreign ||
      __atomic_compare_exchange_n (&fence->first_sleep_us, &since_us, now_us, FALSE,
                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED) ||
      now_us - since_us < patience_us || !is_new_alert (fence, ALERT_BLOCKING_WAIT))
    return;

  clx_runtime_ref (fence->runtime);
  clx_process_run_in_background (wait_in_driver, clx_fence_ref (fence));
}

gint64
clx_watcher_prepare_sleep (ClxFence *fence, ClxWaker *waker, gint64 waited_us)
{
  g_autoptr (ClxRuntimeUse) use = NULL;

  back_up_polling (fence);
  if (!fence->runtime->has_cheap_callbacks)
    return CLAMP (waited_us / 32, 10, 1500);

  if (is_new_alert (fence, waker == fence->runtime->waker ? ALERT_CALLER : ALERT_WATCHER) &&
      (use = clx_runtime_enter (fence->runtime, NULL)) != NULL)
    {
      /* Callbacks get lost, so the waiter polls anyway, and a refusal here changes nothing. The
       * command may have ended just now, which some drivers never report: look once more. */
      CLX_DRIVER (clSetEventCallback (fence->event, CL_COMPLETE, on_driver_event, waker));
      return 0;
    }

  return CLAMP (waited_us / 2, 2000, 50000);
}

/* What can end next: the first fence of each queue, and every foreign one. Done fences leave. */
static void
list_candidates_locked (ClxRuntime *runtime, GPtrArray *candidates, ClxFenceBin *bin)
{
  guint n_queues = g_atomic_int_get (&runtime->queues.n_queues);
  GList *next;

  for (guint i = 0; i < n_queues; i++)
    {
      GQueue *watched = &runtime->queues.queues[i]->watched;

      while (watched->length > 0 && clx_fence_get_state (watched->head->data) == CLX_FENCE_DONE)
        clx_fence_bin_add (bin, g_queue_pop_head (watched));
      if (watched->length > 0)
        g_ptr_array_add (candidates, clx_fence_ref (watched->head->data));
    }

  for (GList *link = runtime->watcher.foreign.head; link != NULL; link = next)
    {
      next = link->next;
      if (clx_fence_get_state (link->data) != CLX_FENCE_DONE)
        {
          g_ptr_array_add (candidates, clx_fence_ref (link->data));
          continue;
        }

      clx_fence_bin_add (bin, link->data);
      g_queue_delete_link (&runtime->watcher.foreign, link);
    }
}

/* Returns how long to sleep: 0 if something ended, and -1 if there is nothing to watch. */
static gint64
poll_candidates (GPtrArray *candidates, ClxWaker *waker, gint64 waited_us)
{
  gint64 sleep_us = -1;

  for (guint i = 0; i < candidates->len; i++)
    if (clx_fence_poll (candidates->pdata[i]))
      sleep_us = 0;
    else if (sleep_us != 0)
      sleep_us = clx_watcher_prepare_sleep (candidates->pdata[i], waker, waited_us);

  return sleep_us;
}

static gpointer
watch (gpointer data)
{
  g_autoptr (GPtrArray) candidates = clx_fence_array_new ();
  gint64 since_us = g_get_monotonic_time ();
  ClxRuntime *runtime = data;

  for (;;)
    {
      guint ticket = clx_waker_get_ticket (runtime->watcher.waker);
      ClxFenceBin bin = { 0 };
      gboolean stopped;
      gint64 sleep_us;

      g_mutex_lock (&runtime->lock);
      list_candidates_locked (runtime, candidates, &bin);
      stopped = runtime->watcher.stopped;
      g_mutex_unlock (&runtime->lock);
      clx_fence_bin_empty (&bin);
      if (stopped)
        return NULL;

      sleep_us =
          poll_candidates (candidates, runtime->watcher.waker, g_get_monotonic_time () - since_us);
      g_ptr_array_set_size (candidates, 0);
      if (sleep_us != 0)
        clx_waker_sleep (runtime->watcher.waker, ticket, sleep_us);
      if (sleep_us <= 0 || ticket != clx_waker_get_ticket (runtime->watcher.waker))
        since_us = g_get_monotonic_time ();
    }
}

void
clx_watcher_add_locked (ClxFence *fence)
{
  ClxWatcher *self = &fence->runtime->watcher;
  GQueue *watched = fence->queue != NULL ? &fence->queue->watched : &self->foreign;
  GList *before = watched->tail;

  if (fence->watched || self->stopped)
    return;

  while (before != NULL && ((ClxFence *) before->data)->serial > fence->serial)
    before = before->prev;
  g_queue_insert_after (watched, before, clx_fence_ref (fence));
  fence->watched = TRUE;

  if (self->thread == NULL)
    self->thread = g_thread_new ("clx-watcher", watch, fence->runtime);
  else if (before == NULL || fence->queue == NULL)
    clx_waker_wake (self->waker);
}

void
clx_watcher_stop (ClxRuntime *runtime)
{
  GThread *thread;

  g_mutex_lock (&runtime->lock);
  runtime->watcher.stopped = TRUE;
  thread = g_steal_pointer (&runtime->watcher.thread);
  g_mutex_unlock (&runtime->lock);

  if (thread != NULL)
    {
      clx_waker_wake (runtime->watcher.waker);
      g_thread_join (thread);
    }
}
