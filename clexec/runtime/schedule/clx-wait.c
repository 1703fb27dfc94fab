#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"
#include "clexec/runtime/thread/clx-completion-source-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

/* A sleep overshoots by 50 µs or more, which a short kernel would pay several times over. On a CPU
 * a spinning thread takes a core from the kernel, so it gives up sooner. */
#define GPU_SPIN_US 400
#define CPU_SPIN_US 30

/* A main loop serves its other sources while it spins. */
#define MAIN_LOOP_SPIN_US 150

#define DELIVERY_INTERVAL_US 50000

typedef struct
{
  ClxFence *fence;
  gulong handler;

  /* For the async form. */
  GTask *task;
  ClxStopFunc stop;
  gboolean drains;
  GSource *completion;
  gint64 spin_until_us;
  ClxWaitFunc func;
  gpointer data;
} Waiter;

static void
on_cancelled (GCancellable *cancellable, Waiter *waiter)
{
  if (waiter->stop != NULL)
    waiter->stop (waiter->fence);
  if (waiter->drains)
    return;

  if (waiter->completion != NULL)
    clx_completion_source_signal (waiter->completion);
  else
    clx_waker_wake (waiter->fence->runtime->waker);
}

static gboolean
is_cancelled (GCancellable *cancellable, ClxFence *on_behalf)
{
  return g_cancellable_is_cancelled (cancellable) ||
         (on_behalf != NULL && g_atomic_int_get (&on_behalf->cancelled));
}

static gboolean
spin (ClxFence *fence, GCancellable *cancellable, ClxFence *on_behalf)
{
  gint64 until_us =
      g_get_monotonic_time () + (fence->runtime->has_cheap_callbacks ? CPU_SPIN_US : GPU_SPIN_US);

  while (clx_fence_get_state (fence) == CLX_FENCE_SUBMITTED && g_get_monotonic_time () < until_us &&
         !is_cancelled (cancellable, on_behalf))
    if (clx_fence_poll (fence))
      return TRUE;

  return FALSE;
}

gboolean
clx_wait (ClxFence *fence, ClxWaitFlags flags, GCancellable *cancellable, ClxFence *on_behalf)
{
  ClxWaker *waker = fence->runtime->waker;
  Waiter waiter = { fence };
  gint64 since_us = g_get_monotonic_time ();
  gboolean done;

  if (clx_fence_poll (fence) || ((flags & CLX_WAIT_SPIN) && spin (fence, cancellable, on_behalf)))
    return TRUE;

  if (cancellable != NULL)
    waiter.handler = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), &waiter, NULL);
  g_atomic_int_inc (&fence->n_sleepers);

  for (;;)
    {
      guint ticket = clx_waker_get_ticket (waker);
      gint64 sleep_us = -1;

      if (flags & CLX_WAIT_DELIVER)
        clx_owner_thread_run_pending ();
      done = clx_fence_poll (fence);
      if (done || is_cancelled (cancellable, on_behalf))
        break;

      /* One that has ended since the poll may never have had a driver event, and has woken us. */
      if (clx_fence_get_state (fence) == CLX_FENCE_SUBMITTED)
        sleep_us = clx_watcher_prepare_sleep (fence, waker, g_get_monotonic_time () - since_us);
      if (sleep_us != 0)
        clx_waker_sleep (waker, ticket,
                         sleep_us < 0 && (flags & CLX_WAIT_DELIVER) ? DELIVERY_INTERVAL_US
                                                                    : sleep_us);
      if (sleep_us < 0)
        since_us = g_get_monotonic_time ();
    }

  g_atomic_int_add (&fence->n_sleepers, -1);
  g_cancellable_disconnect (cancellable, waiter.handler);
  return done;
}

gboolean
clx_wait_get_outcome (ClxFence *fence, GError **error)
{
  if (clx_fence_get_state (fence) != CLX_FENCE_DONE)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
  else if (clx_fence_get_error (fence) != NULL)
    g_propagate_error (error, g_error_copy (fence->error));
  else
    return TRUE;

  return FALSE;
}

static void
on_done (ClxFence *fence, gpointer completion)
{
  clx_completion_source_signal (completion);
  clx_completion_source_unshare (completion);
}

static gboolean
poll_from_main_loop (gpointer data)
{
  Waiter *waiter = data;

  /* Another thread in the driver may hold a lock there that a poll would have to wait for. */
  if (g_get_monotonic_time () >= waiter->spin_until_us ||
      g_atomic_int_get (&waiter->fence->runtime->n_busy) > 0)
    clx_fence_listen (waiter->fence, CLX_FENCE_DONE, on_done,
                      clx_completion_source_share (waiter->completion));
  else if (clx_fence_poll (waiter->fence))
    clx_completion_source_signal (waiter->completion);
  else
    return TRUE;

  return FALSE;
}

static void
on_completion (gpointer data)
{
  g_autofree Waiter *waiter = data;
  g_autoptr (GTask) task = waiter->task;
  g_autoptr (ClxRuntime) runtime = waiter->fence->runtime;
  g_autoptr (ClxFence) fence = waiter->fence;
  g_autoptr (GSource) completion = waiter->completion;

  g_cancellable_disconnect (g_task_get_cancellable (task), waiter->handler);
  waiter->func (task, fence, waiter->data);
}

void
clx_wait_async (ClxFence *fence, ClxWaitFlags flags, GTask *task, ClxStopFunc stop,
                ClxWaitFunc func, gpointer data)
{
  GCancellable *cancellable = g_task_get_cancellable (task);
  Waiter *waiter = g_new (Waiter, 1);

  clx_runtime_ref (fence->runtime);
  *waiter =
      (Waiter){ clx_fence_ref (fence), .task = task, .stop = stop, .func = func, .data = data };
  waiter->drains = (flags & CLX_WAIT_DRAIN) != 0;
  waiter->completion = clx_completion_source_new (
      task, flags & CLX_WAIT_SPIN ? poll_from_main_loop : NULL, on_completion, waiter);

  if (cancellable != NULL)
    waiter->handler = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), waiter, NULL);

  if (flags & CLX_WAIT_SPIN)
    waiter->spin_until_us = g_get_monotonic_time () + MAIN_LOOP_SPIN_US;
  else
    clx_fence_listen (fence, CLX_FENCE_DONE, on_done,
                      clx_completion_source_share (waiter->completion));

  clx_completion_source_start (waiter->completion);
}

typedef struct
{
  GPtrArray *fences;
  guint n_left;
  ClxWaitAllFunc func;
  gpointer data;
} WaitAll;

/* From the last: once that has ended, most of the others have. */
static void
wait_for_next (GTask *task, ClxFence *ended, gpointer data)
{
  WaitAll *all = data;

  while (all->n_left > 0 && ended != NULL && clx_fence_poll (all->fences->pdata[all->n_left - 1]))
    all->n_left--;

  if (all->n_left > 0 && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    {
      clx_wait_async (all->fences->pdata[all->n_left - 1], CLX_WAIT_NONE, g_object_ref (task), NULL,
                      wait_for_next, all);
      return;
    }

  all->func (task, all->data);
  g_free (all);
}

void
clx_wait_all_async (GPtrArray *fences, GTask *task, ClxWaitAllFunc func, gpointer data)
{
  WaitAll all = { fences, fences->len, func, data };

  wait_for_next (task, NULL, g_memdup2 (&all, sizeof all));
  g_object_unref (task);
}
