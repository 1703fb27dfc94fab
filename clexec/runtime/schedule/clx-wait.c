#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"
#include "clexec/runtime/thread/clx-completion-source-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

/* A sleep overshoots by 50 µs or more, which a short kernel would pay several times over. On a CPU
 * a spinning thread takes a core from the kernel, so it gives up sooner. */
#define GPU_SPIN_US 400
#define CPU_SPIN_US 30

/* A main loop serves its other sources while it spins. */
#define MAIN_LOOP_SPIN_US 150

enum
{
  ALERT_CALLER = 1 << 0,
  ALERT_WATCHER = 1 << 1,
  ALERT_BLOCKING_WAIT = 1 << 2,
};

/* A GPU driver's callbacks and blocking waits keep a core busy; a CPU driver's cost nothing. */
static gboolean
has_cheap_callbacks (ClxCore *core)
{
  return core->device->kind == CLX_DEVICE_KIND_CPU && !core->device->needs_one_thread;
}

static void CL_CALLBACK
on_driver_event (cl_event event, cl_int status, void *waker)
{
  clx_waker_wake (waker);
}

static gboolean
is_new_alert (ClxRecord *record, guint alert)
{
  return (g_atomic_int_or (&record->alerts, alert) & alert) == 0;
}

static void
wait_in_driver (gpointer data)
{
  g_autoptr (ClxCore) core = ((ClxRecord *) data)->core;
  g_autoptr (ClxRecord) record = data;
  g_autoptr (ClxCoreUse) use = clx_core_enter (core, NULL);

  /* The wait itself may be what failed, so it is the second answer that counts. */
  if (use != NULL && CLX_DRIVER (clWaitForEvents (1, &record->event)) != CL_SUCCESS)
    g_atomic_int_set (&record->wait_status, CLX_DRIVER (clWaitForEvents (1, &record->event)));
}

/* After a reset of the GPU, Intel's driver answers every poll with "not yet", and only a blocking
 * wait with the failure. So a command that takes long gets one too, in the background. */
static void
back_up_polling (ClxRecord *record)
{
  int patience_us = g_atomic_int_get (&record->core->poll_patience_us);
  gint64 now_us = g_get_monotonic_time (), since_us = 0;

  if (patience_us == 0 || record->is_foreign ||
      __atomic_compare_exchange_n (&record->first_sleep_us, &since_us, now_us, FALSE,
                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED) ||
      now_us - since_us < patience_us || !is_new_alert (record, ALERT_BLOCKING_WAIT))
    return;

  clx_core_ref (record->core);
  clx_process_run_in_background (wait_in_driver, clx_record_ref (record));
}

gint64
clx_wait_prepare_sleep (ClxRecord *record, ClxWaker *waker, gint64 waited_us)
{
  g_autoptr (ClxCoreUse) use = NULL;

  back_up_polling (record);
  if (!has_cheap_callbacks (record->core))
    return CLAMP (waited_us / 32, 10, 1500);

  if (is_new_alert (record, waker == record->core->waker ? ALERT_CALLER : ALERT_WATCHER) &&
      (use = clx_core_enter (record->core, NULL)) != NULL)
    {
      /* Callbacks get lost, so the waiter polls anyway, and a refusal here changes nothing. The
       * command may have ended just now, which some drivers never report: look once more. */
      CLX_DRIVER (clSetEventCallback (record->event, CL_COMPLETE, on_driver_event, waker));
      return 0;
    }

  return CLAMP (waited_us / 2, 2000, 50000);
}

typedef struct
{
  ClxRecord *record;
  ClxWaitFlags flags;
  gulong handler;

  /* For the async form. */
  GTask *task;
  GSource *alarm;
  gint64 spin_until_us;
  ClxWaitFunc func;
  gpointer data;
} Waiter;

static void
on_cancelled (GCancellable *cancellable, Waiter *waiter)
{
  if (waiter->flags & CLX_WAIT_CANCELS_WORK)
    clx_record_cancel (waiter->record);

  if (waiter->alarm != NULL)
    clx_alarm_ring (waiter->alarm);
  else
    clx_waker_wake (waiter->record->core->waker);
}

static gboolean
is_cancelled (GCancellable *cancellable, ClxRecord *on_behalf)
{
  return g_cancellable_is_cancelled (cancellable) ||
         (on_behalf != NULL && g_atomic_int_get (&on_behalf->cancelled));
}

static gboolean
spin (ClxRecord *record, GCancellable *cancellable, ClxRecord *on_behalf)
{
  gint64 until_us =
      g_get_monotonic_time () + (has_cheap_callbacks (record->core) ? CPU_SPIN_US : GPU_SPIN_US);

  while (clx_record_get_state (record) == CLX_RECORD_SUBMITTED &&
         g_get_monotonic_time () < until_us && !is_cancelled (cancellable, on_behalf))
    if (clx_record_poll (record))
      return TRUE;

  return FALSE;
}

gboolean
clx_wait (ClxRecord *record, ClxWaitFlags flags, GCancellable *cancellable, ClxRecord *on_behalf)
{
  ClxWaker *waker = record->core->waker;
  Waiter waiter = { record, flags };
  gint64 since_us = g_get_monotonic_time ();
  gboolean done;

  if (clx_record_poll (record) ||
      ((flags & CLX_WAIT_SPIN) && spin (record, cancellable, on_behalf)))
    return TRUE;

  if (cancellable != NULL)
    waiter.handler = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), &waiter, NULL);
  g_atomic_int_inc (&record->n_sleepers);

  for (;;)
    {
      guint ticket = clx_waker_get_ticket (waker);
      gint64 sleep_us = -1;

      done = clx_record_poll (record);
      if (done || is_cancelled (cancellable, on_behalf))
        break;

      /* One that has ended since the poll may never have had a driver event, and has woken us. */
      if (clx_record_get_state (record) == CLX_RECORD_SUBMITTED)
        sleep_us = clx_wait_prepare_sleep (record, waker, g_get_monotonic_time () - since_us);
      if (sleep_us != 0)
        clx_waker_sleep (waker, ticket, sleep_us);
      if (sleep_us < 0)
        since_us = g_get_monotonic_time ();
    }

  g_atomic_int_add (&record->n_sleepers, -1);
  g_cancellable_disconnect (cancellable, waiter.handler);
  return done;
}

gboolean
clx_wait_get_outcome (ClxRecord *record, GError **error)
{
  if (clx_record_get_state (record) != CLX_RECORD_DONE)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
  else if (clx_record_get_error (record) != NULL)
    g_propagate_error (error, g_error_copy (record->error));
  else
    return TRUE;

  return FALSE;
}

static void
on_done (ClxRecord *record, gpointer alarm)
{
  clx_alarm_ring (alarm);
  clx_alarm_return (alarm);
}

static gboolean
poll_from_main_loop (gpointer data)
{
  Waiter *waiter = data;

  /* Another thread in the driver may hold a lock there that a poll would have to wait for. */
  if (g_get_monotonic_time () >= waiter->spin_until_us ||
      g_atomic_int_get (&waiter->record->core->n_busy) > 0)
    clx_record_listen (waiter->record, CLX_RECORD_DONE, on_done, clx_alarm_lend (waiter->alarm));
  else if (clx_record_poll (waiter->record))
    clx_alarm_ring (waiter->alarm);
  else
    return TRUE;

  return FALSE;
}

static void
on_alarm (gpointer data)
{
  g_autofree Waiter *waiter = data;
  g_autoptr (GTask) task = waiter->task;
  g_autoptr (ClxCore) core = waiter->record->core;
  g_autoptr (ClxRecord) record = waiter->record;
  g_autoptr (GSource) alarm = waiter->alarm;

  g_cancellable_disconnect (g_task_get_cancellable (task), waiter->handler);
  waiter->func (task, record, waiter->data);
}

void
clx_wait_async (ClxRecord *record, ClxWaitFlags flags, GTask *task, ClxWaitFunc func, gpointer data)
{
  GCancellable *cancellable = g_task_get_cancellable (task);
  Waiter *waiter = g_new (Waiter, 1);

  clx_core_ref (record->core);
  *waiter = (Waiter){ clx_record_ref (record), flags, .task = task, .func = func, .data = data };
  waiter->alarm =
      clx_alarm_new (task, flags & CLX_WAIT_SPIN ? poll_from_main_loop : NULL, on_alarm, waiter);

  if (cancellable != NULL)
    waiter->handler = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), waiter, NULL);

  if (flags & CLX_WAIT_SPIN)
    waiter->spin_until_us = g_get_monotonic_time () + MAIN_LOOP_SPIN_US;
  else
    clx_record_listen (record, CLX_RECORD_DONE, on_done, clx_alarm_lend (waiter->alarm));

  clx_alarm_start (waiter->alarm);
}

typedef struct
{
  GPtrArray *records;
  guint n_left;
  ClxWaitAllFunc func;
  gpointer data;
} WaitAll;

/* From the last: once that has ended, most of the others have. */
static void
wait_for_next (GTask *task, ClxRecord *ended, gpointer data)
{
  WaitAll *all = data;

  while (all->n_left > 0 && ended != NULL && clx_record_poll (all->records->pdata[all->n_left - 1]))
    all->n_left--;

  if (all->n_left > 0 && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    {
      clx_wait_async (all->records->pdata[all->n_left - 1], CLX_WAIT_NONE, g_object_ref (task),
                      wait_for_next, all);
      return;
    }

  all->func (task, all->data);
  g_free (all);
}

void
clx_wait_all_async (GPtrArray *records, GTask *task, ClxWaitAllFunc func, gpointer data)
{
  WaitAll all = { records, records->len, func, data };

  wait_for_next (task, NULL, g_memdup2 (&all, sizeof all));
  g_object_unref (task);
}
