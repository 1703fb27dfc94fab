#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

/* More than a full shared queue needs. */
#define MAX_IDLE 8192

ClxFence *
clx_fence_acquire (ClxRuntime *runtime)
{
  ClxFencePool *pool = &runtime->fences;
  ClxFence *fence;
  GList *link;

  g_mutex_lock (&pool->lock);
  link = g_queue_pop_head_link (&pool->idle);
  fence = link != NULL ? link->data : g_new (ClxFence, 1);
  if (link != NULL)
    pool->n_hits++;
  else
    pool->n_created++;

  *fence = (ClxFence){ .runtime = runtime, .link.data = fence, .n_refs = 1 };
  g_queue_push_tail_link (&pool->active, &fence->link);
  g_mutex_unlock (&pool->lock);

  return fence;
}

static void
release_events (gpointer data)
{
  g_autofree cl_event *events = data;

  for (guint i = 0; i < CLX_MAX_SPENT_EVENTS; i++)
    clx_release_event (events[i]);
}

static void
spend_locked (ClxRuntime *runtime, cl_event event)
{
  ClxFencePool *pool = &runtime->fences;

  pool->spent[pool->n_spent++] = event;
  if (pool->n_spent < CLX_MAX_SPENT_EVENTS)
    return;

  clx_handle_set_defer (&runtime->handles, g_memdup2 (pool->spent, sizeof pool->spent),
                        release_events);
  pool->n_spent = 0;
}

void
clx_fence_pool_release_spent (ClxRuntime *runtime)
{
  ClxFencePool *pool = &runtime->fences;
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

static void
recycle (ClxFence *fence)
{
  ClxFencePool *pool = &fence->runtime->fences;
  gboolean keep;

  g_clear_error (&fence->error);
  g_clear_pointer (&fence->name, g_free);
  g_clear_pointer (&fence->causes, g_ptr_array_unref);
  g_clear_pointer (&fence->opening, clx_fence_unref);

  g_mutex_lock (&pool->lock);
  if (fence->event != NULL)
    spend_locked (fence->runtime, fence->event);
  g_queue_unlink (&pool->active, &fence->link);
  keep = !pool->closed && pool->idle.length < MAX_IDLE;
  if (keep)
    {
      g_queue_push_head_link (&pool->idle, &fence->link);
      pool->n_recycled++;
    }
  g_mutex_unlock (&pool->lock);

  if (!keep)
    g_free (fence);
}

ClxFence *
clx_fence_ref (ClxFence *self)
{
  g_atomic_int_inc (&self->n_refs);
  return self;
}

void
clx_fence_unref (ClxFence *self)
{
  if (g_atomic_int_dec_and_test (&self->n_refs) && !clx_process_is_forked ())
    recycle (self);
}

/* A fence whose count has reached zero is on its way to recycle(). */
static gboolean
try_ref (ClxFence *fence)
{
  int n_refs = g_atomic_int_get (&fence->n_refs);

  while (n_refs > 0)
    if (g_atomic_int_compare_and_exchange_full (&fence->n_refs, n_refs, n_refs + 1, &n_refs))
      return TRUE;

  return FALSE;
}

GPtrArray *
clx_fence_pool_close (ClxRuntime *runtime)
{
  GPtrArray *left = clx_fence_array_new ();
  ClxFencePool *pool = &runtime->fences;
  GList *link;

  g_mutex_lock (&pool->lock);
  pool->closed = TRUE;
  while ((link = g_queue_pop_head_link (&pool->idle)) != NULL)
    g_free (link->data);
  for (link = pool->active.head; link != NULL; link = link->next)
    if (try_ref (link->data))
      g_ptr_array_add (left, link->data);
  g_mutex_unlock (&pool->lock);

  return left;
}

void
clx_fence_pool_release_events (ClxRuntime *runtime)
{
  ClxFencePool *pool = &runtime->fences;

  g_mutex_lock (&pool->lock);
  for (GList *link = pool->active.head; link != NULL; link = link->next)
    if (((ClxFence *) link->data)->event != NULL)
      spend_locked (runtime, g_steal_pointer (&((ClxFence *) link->data)->event));
  g_mutex_unlock (&pool->lock);

  clx_fence_pool_release_spent (runtime);
}
