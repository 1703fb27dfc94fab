#include "clexec/pipeline/run/clx-plan-cache-private.h"

#include "clexec/pipeline/run/clx-plan-build-private.h"

#define MAX_IDLE_EXECUTORS 8

typedef struct
{
  GList link;
  guint8 *key;
  ClxWanted *wanted; /* whose kinds are a part of the key; or NULL */
  ClxPlan *plan;     /* NULL while its first user makes it */
  GPtrArray *kernels;
  GPtrArray *idle;
  guint n_users;
} Entry;

struct _ClxPlanCache
{
  const ClxGraph *graph;

  GMutex lock; /* guards all below, and the entries */
  GCond planned;
  GQueue entries; /* the one used last comes first */
  guint64 n_made;
  GHashTable *setbacks; /* of all plans so far, so that no build fails twice */
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_ptr_array_unref (entry->idle);
  g_clear_pointer (&entry->kernels, g_ptr_array_unref);
  g_clear_pointer (&entry->plan, clx_plan_free);
  g_free (entry->key);
  g_free (entry->wanted);
  g_free (entry);
}

ClxPlanCache *
clx_plan_cache_new (const ClxGraph *graph)
{
  ClxPlanCache *self = g_new0 (ClxPlanCache, 1);

  self->graph = graph;
  self->setbacks = clx_setbacks_new ();
  return self;
}

static void
trim (ClxPlanCache *self, guint n_kept)
{
  GSList *evicted = NULL;

  g_mutex_lock (&self->lock);
  for (GList *link = self->entries.tail; link != NULL && self->entries.length > n_kept;)
    {
      Entry *entry = link->data;

      link = link->prev;
      if (entry->n_users == 0)
        {
          g_queue_unlink (&self->entries, &entry->link);
          evicted = g_slist_prepend (evicted, entry);
        }
    }
  g_mutex_unlock (&self->lock);

  g_slist_free_full (evicted, entry_free);
}

void
clx_plan_cache_empty (ClxPlanCache *self)
{
  trim (self, 0);
}

void
clx_plan_cache_free (ClxPlanCache *self)
{
  clx_plan_cache_empty (self);
  g_hash_table_unref (self->setbacks);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->planned);
  g_free (self);
}

static gboolean
want_the_same (const ClxPlanCache *self, const ClxWanted *a, const ClxWanted *b)
{
  if (a == NULL || b == NULL)
    return a == b;

  for (guint i = 0; i < self->graph->outputs->len; i++)
    if (a[i].kind != b[i].kind)
      return FALSE;

  return TRUE;
}

static Entry *
find_locked (ClxPlanCache *self, const guint8 *key, const ClxWanted *wanted)
{
  for (GList *link = self->entries.head; link != NULL; link = link->next)
    if (memcmp (((Entry *) link->data)->key, key, self->graph->key_bytes) == 0 &&
        want_the_same (self, ((Entry *) link->data)->wanted, wanted))
      return link->data;

  return NULL;
}

gboolean
clx_plan_cache_has (ClxPlanCache *self, const ClxInputs *inputs)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Entry *entry = find_locked (self, inputs->values, inputs->wanted);

  return entry != NULL && entry->plan != NULL;
}

/* An entry without a plan is the caller's to complete. Runs that start together plan once. */
static Entry *
enter (ClxPlanCache *self, const ClxInputs *inputs, ClxPlanExecutor **executor)
{
  Entry *entry;

  g_mutex_lock (&self->lock);
  while ((entry = find_locked (self, inputs->values, inputs->wanted)) != NULL &&
         entry->plan == NULL)
    g_cond_wait (&self->planned, &self->lock);

  if (entry != NULL)
    g_queue_unlink (&self->entries, &entry->link);
  else
    {
      entry = g_new0 (Entry, 1);
      entry->link.data = entry;
      entry->key = g_memdup2 (inputs->values, self->graph->key_bytes);
      entry->wanted = g_memdup2 (inputs->wanted, self->graph->outputs->len * sizeof (ClxWanted));
      entry->idle = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_plan_executor_free);
    }

  g_queue_push_head_link (&self->entries, &entry->link);
  entry->n_users++;
  if (entry->idle->len > 0)
    *executor = g_ptr_array_steal_index (entry->idle, entry->idle->len - 1);
  g_mutex_unlock (&self->lock);

  return entry;
}

static gboolean
complete (ClxPlanCache *self, Entry *entry, const guint8 *values, GError **error)
{
  g_autoptr (GHashTable) setbacks = clx_setbacks_new ();
  ClxPlan *plan;

  g_mutex_lock (&self->lock);
  clx_setbacks_add_all (setbacks, self->setbacks);
  g_mutex_unlock (&self->lock);

  plan = clx_plan_build (self->graph, values, entry->wanted, setbacks, &entry->kernels, error);

  g_mutex_lock (&self->lock);
  if (plan != NULL)
    clx_setbacks_add_all (self->setbacks, setbacks);
  entry->plan = plan;
  self->n_made += plan != NULL;
  if (plan == NULL)
    g_queue_unlink (&self->entries, &entry->link);
  g_cond_broadcast (&self->planned);
  g_mutex_unlock (&self->lock);

  if (plan == NULL)
    entry_free (entry);
  else
    trim (self, CLX_MAX_PLANS);
  return plan != NULL;
}

static void
leave (ClxPlanCache *self, const ClxPlan *plan, ClxPlanExecutor *executor)
{
  Entry *entry;

  g_mutex_lock (&self->lock);
  entry = find_locked (self, plan->scalars.values, plan->wanted);
  g_assert (entry != NULL);
  if (executor != NULL && entry->idle->len >= MAX_IDLE_EXECUTORS)
    {
      g_mutex_unlock (&self->lock);
      clx_plan_executor_free (executor);
      g_mutex_lock (&self->lock);
    }
  else if (executor != NULL)
    g_ptr_array_add (entry->idle, executor);
  entry->n_users--;
  g_mutex_unlock (&self->lock);
}

ClxPlanExecutor *
clx_plan_cache_take (ClxPlanCache *self, const ClxInputs *inputs, GError **error)
{
  ClxPlanExecutor *executor = NULL;
  Entry *entry = enter (self, inputs, &executor);

  if (entry->plan == NULL && !complete (self, entry, inputs->values, error))
    return NULL;

  if (executor == NULL)
    executor = clx_plan_executor_new (entry->plan, entry->kernels, error);
  if (executor != NULL && clx_plan_executor_set_inputs (executor, inputs, error))
    return executor;

  leave (self, entry->plan, executor);
  return NULL;
}

void
clx_plan_cache_give_back (ClxPlanCache *self, ClxPlanExecutor *executor)
{
  leave (self, clx_plan_executor_get_plan (executor), executor);
}

guint64
clx_plan_cache_count_made (ClxPlanCache *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->n_made;
}
