#include "clexec/runtime/clx-runtime-private.h"

/* More than a full shared queue needs. */
#define MAX_IDLE 8192

ClxRecord *
clx_record_acquire (ClxCore *core)
{
  ClxRecordPool *pool = &core->records;
  ClxRecord *record;
  GList *link;

  g_mutex_lock (&pool->lock);
  link = g_queue_pop_head_link (&pool->idle);
  record = link != NULL ? link->data : g_new (ClxRecord, 1);
  if (link != NULL)
    pool->n_hits++;
  else
    pool->n_created++;

  *record = (ClxRecord){ .core = core, .link.data = record, .n_refs = 1 };
  g_queue_push_tail_link (&pool->active, &record->link);
  g_mutex_unlock (&pool->lock);

  return record;
}

static void
release_events (gpointer data)
{
  g_autofree cl_event *events = data;

  for (guint i = 0; i < CLX_MAX_SPENT_EVENTS; i++)
    clx_release_event (events[i]);
}

static void
spend_locked (ClxCore *core, cl_event event)
{
  ClxRecordPool *pool = &core->records;

  pool->spent[pool->n_spent++] = event;
  if (pool->n_spent < CLX_MAX_SPENT_EVENTS)
    return;

  clx_handle_set_defer (&core->handles, g_memdup2 (pool->spent, sizeof pool->spent),
                        release_events);
  pool->n_spent = 0;
}

void
clx_record_pool_release_spent (ClxCore *core)
{
  ClxRecordPool *pool = &core->records;
  cl_event spent[CLX_MAX_SPENT_EVENTS];
  guint n_spent;

  g_mutex_lock (&pool->lock);
  for (n_spent = 0; n_spent < pool->n_spent; n_spent++)
    spent[n_spent] = pool->spent[n_spent];
  pool->n_spent = 0;
  g_mutex_unlock (&pool->lock);

  while (n_spent > 0)
    clx_release_event (spent[--n_spent]);
}

void
clx_record_recycle (ClxRecord *record)
{
  ClxRecordPool *pool = &record->core->records;
  gboolean keep;

  g_clear_error (&record->error);
  g_clear_pointer (&record->name, g_free);
  g_clear_pointer (&record->causes, g_ptr_array_unref);

  g_mutex_lock (&pool->lock);
  if (record->event != NULL)
    spend_locked (record->core, record->event);
  g_queue_unlink (&pool->active, &record->link);
  keep = !pool->closed && pool->idle.length < MAX_IDLE;
  if (keep)
    {
      g_queue_push_head_link (&pool->idle, &record->link);
      pool->n_recycled++;
    }
  g_mutex_unlock (&pool->lock);

  if (!keep)
    g_free (record);
}

/* A record whose count has reached zero is on its way to clx_record_recycle(). */
static gboolean
try_ref (ClxRecord *record)
{
  int n_refs = g_atomic_int_get (&record->n_refs);

  while (n_refs > 0)
    if (g_atomic_int_compare_and_exchange_full (&record->n_refs, n_refs, n_refs + 1, &n_refs))
      return TRUE;

  return FALSE;
}

void
clx_record_pool_close (ClxCore *core)
{
  g_autoptr (GPtrArray) left = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_record_unref);
  ClxRecordPool *pool = &core->records;
  GList *link;

  g_mutex_lock (&pool->lock);
  pool->closed = TRUE;
  while ((link = g_queue_pop_head_link (&pool->idle)) != NULL)
    g_free (link->data);
  for (link = pool->active.head; link != NULL; link = link->next)
    if (try_ref (link->data))
      g_ptr_array_add (left, link->data);
  g_mutex_unlock (&pool->lock);

  for (guint i = 0; i < left->len; i++)
    if (!clx_record_poll (left->pdata[i]))
      clx_record_advance (left->pdata[i], CLX_RECORD_DONE,
                          g_error_new_literal (CLX_ERROR, CLX_ERROR_CLOSED,
                                               "The event was closed before it had ended"));
}

void
clx_record_pool_release_events (ClxCore *core)
{
  ClxRecordPool *pool = &core->records;

  g_mutex_lock (&pool->lock);
  for (GList *link = pool->active.head; link != NULL; link = link->next)
    if (((ClxRecord *) link->data)->event != NULL)
      spend_locked (core, g_steal_pointer (&((ClxRecord *) link->data)->event));
  g_mutex_unlock (&pool->lock);

  clx_record_pool_release_spent (core);
}
