#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* What can end next: the first record of each queue, and every foreign one. Done records leave. */
static void
list_candidates_locked (ClxCore *core, GPtrArray *candidates, ClxRecordBin *bin)
{
  guint n_queues = g_atomic_int_get (&core->queues.n_queues);
  GList *next;

  for (guint i = 0; i < n_queues; i++)
    {
      GQueue *watched = &core->queues.queues[i]->watched;

      while (watched->length > 0 && clx_record_get_state (watched->head->data) == CLX_RECORD_DONE)
        clx_record_bin_add (bin, g_queue_pop_head (watched));
      if (watched->length > 0)
        g_ptr_array_add (candidates, clx_record_ref (watched->head->data));
    }

  for (GList *link = core->watcher.foreign.head; link != NULL; link = next)
    {
      next = link->next;
      if (clx_record_get_state (link->data) != CLX_RECORD_DONE)
        {
          g_ptr_array_add (candidates, clx_record_ref (link->data));
          continue;
        }

      clx_record_bin_add (bin, link->data);
      g_queue_delete_link (&core->watcher.foreign, link);
    }
}

/* Returns how long to sleep: 0 if something ended, and -1 if there is nothing to watch. */
static gint64
poll_candidates (GPtrArray *candidates, ClxWaker *waker, gint64 waited_us)
{
  gint64 sleep_us = -1;

  for (guint i = 0; i < candidates->len; i++)
    if (clx_record_poll (candidates->pdata[i]))
      sleep_us = 0;
    else if (sleep_us != 0)
      sleep_us = clx_wait_prepare_sleep (candidates->pdata[i], waker, waited_us);

  return sleep_us;
}

static gpointer
watch (gpointer data)
{
  g_autoptr (GPtrArray) candidates =
      g_ptr_array_new_with_free_func ((GDestroyNotify) clx_record_unref);
  gint64 since_us = g_get_monotonic_time ();
  ClxCore *core = data;

  for (;;)
    {
      guint ticket = clx_waker_get_ticket (core->watcher.waker);
      ClxRecordBin bin = { 0 };
      gboolean stopped;
      gint64 sleep_us;

      g_mutex_lock (&core->lock);
      list_candidates_locked (core, candidates, &bin);
      stopped = core->watcher.stopped;
      g_mutex_unlock (&core->lock);
      clx_record_bin_empty (&bin);
      if (stopped)
        return NULL;

      sleep_us =
          poll_candidates (candidates, core->watcher.waker, g_get_monotonic_time () - since_us);
      g_ptr_array_set_size (candidates, 0);
      if (sleep_us != 0)
        clx_waker_sleep (core->watcher.waker, ticket, sleep_us);
      if (sleep_us <= 0 || ticket != clx_waker_get_ticket (core->watcher.waker))
        since_us = g_get_monotonic_time ();
    }
}

void
clx_watcher_add_locked (ClxRecord *record)
{
  ClxWatcher *self = &record->core->watcher;
  GQueue *watched = record->queue != NULL ? &record->queue->watched : &self->foreign;
  GList *before = watched->tail;

  if (record->watched || self->stopped)
    return;

  while (before != NULL && ((ClxRecord *) before->data)->serial > record->serial)
    before = before->prev;
  g_queue_insert_after (watched, before, clx_record_ref (record));
  record->watched = TRUE;

  if (self->thread == NULL)
    self->thread = g_thread_new ("clx-watcher", watch, record->core);
  else if (before == NULL || record->queue == NULL)
    clx_waker_wake (self->waker);
}

void
clx_watcher_stop (ClxCore *core)
{
  GThread *thread;

  g_mutex_lock (&core->lock);
  core->watcher.stopped = TRUE;
  thread = g_steal_pointer (&core->watcher.thread);
  g_mutex_unlock (&core->lock);

  if (thread != NULL)
    {
      clx_waker_wake (core->watcher.waker);
      g_thread_join (thread);
    }
}
