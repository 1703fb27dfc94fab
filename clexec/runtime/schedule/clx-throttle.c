#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* One runs, and one is ready to follow it. */
#define MIN_DEPTH 2
#define MAX_DEPTH 64
#define SHORT_US 16000

static void advance (ClxScope *scope);

/* Also forgets what has ended. */
static gboolean
has_room_locked (ClxThrottle *self, ClxFenceBin *bin)
{
  gboolean has_cancelled = FALSE;
  guint depth = 0;

  if (self->admitted == NULL)
    self->admitted = clx_fence_array_new ();

  for (guint i = self->admitted->len; i-- > 0;)
    {
      ClxFence *fence = self->admitted->pdata[i];

      if (clx_fence_get_state (fence) == CLX_FENCE_DONE)
        {
          clx_fence_bin_add (bin, g_ptr_array_steal_index_fast (self->admitted, i));
          continue;
        }

      has_cancelled |= g_atomic_int_get (&fence->cancelled);
      depth += !fence->is_paced;
    }

  return !has_cancelled && depth < MIN_DEPTH + self->extra_depth;
}

static void
add_locked (ClxThrottle *self, ClxFence *fence)
{
  fence->admitted_us = g_get_monotonic_time ();
  g_ptr_array_add (self->admitted, clx_fence_ref (fence));
}

gboolean
clx_throttle_admit_locked (ClxWork *work, gboolean force, ClxFenceBin *bin)
{
  ClxThrottle *self = &work->scope->throttle;

  if (!(has_room_locked (self, bin) && self->waiting.length == 0) && !force)
    return FALSE;

  add_locked (self, work->fence);
  return TRUE;
}

static void
on_done (ClxFence *fence, gpointer data)
{
  g_autoptr (ClxScope) scope = data;
  ClxThrottle *self = &scope->throttle;

  g_mutex_lock (&scope->runtime->lock);
  if (g_get_monotonic_time () - fence->admitted_us >= SHORT_US)
    self->extra_depth /= 2;
  else if (clx_fence_get_error (fence) == NULL)
    self->extra_depth = MIN (self->extra_depth + 1, MAX_DEPTH - MIN_DEPTH);
  g_mutex_unlock (&scope->runtime->lock);

  advance (scope);
}

/* Admits what has room. While anything is left waiting, each end brings another call. */
static void
advance (ClxScope *scope)
{
  g_autoptr (GPtrArray) unheard = clx_fence_array_new ();
  g_auto (ClxFenceBin) bin = { 0 };
  ClxThrottle *self = &scope->throttle;
  GQueue due = G_QUEUE_INIT;
  ClxWork *work;

  g_mutex_lock (&scope->runtime->lock);
  while ((work = g_queue_peek_head (&self->waiting)) != NULL &&
         (work->state != CLX_WORK_HELD || has_room_locked (self, &bin)))
    {
      if (work->state == CLX_WORK_HELD)
        add_locked (self, work->fence);
      g_queue_push_tail_link (&due, g_queue_pop_head_link (&self->waiting));
    }

  for (guint i = 0; self->waiting.length > 0 && i < self->admitted->len; i++)
    {
      ClxFence *fence = self->admitted->pdata[i];

      if (!fence->holds_up_work)
        g_ptr_array_add (unheard, clx_fence_ref (fence));
      fence->holds_up_work = TRUE;
    }
  g_mutex_unlock (&scope->runtime->lock);

  /* A worker drops what was cancelled meanwhile. */
  while ((work = g_queue_pop_head (&due)) != NULL)
    g_thread_pool_push (scope->runtime->workers, work, NULL);
  for (guint i = 0; i < unheard->len; i++)
    clx_fence_listen (unheard->pdata[i], CLX_FENCE_DONE, on_done, clx_scope_ref (scope));
}

void
clx_throttle_dispatch (ClxWork *work)
{
  g_mutex_lock (&work->runtime->lock);
  g_queue_push_tail (&work->scope->throttle.waiting, clx_work_ref (work));
  g_mutex_unlock (&work->runtime->lock);
  advance (work->scope);
}

/* One that still submits may do so further up in this very thread. */
static ClxFence *
find_cancelled (ClxScope *scope)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&scope->runtime->lock);
  GPtrArray *admitted = scope->throttle.admitted;

  for (guint i = 0; admitted != NULL && i < admitted->len; i++)
    {
      ClxFence *fence = admitted->pdata[i];

      if (clx_fence_get_state (fence) == CLX_FENCE_SUBMITTED &&
          g_atomic_int_get (&fence->cancelled))
        return clx_fence_ref (fence);
    }

  return NULL;
}

void
clx_throttle_wait (ClxWork *work, GCancellable *cancellable)
{
  for (;;)
    {
      g_autoptr (ClxFence) fence = find_cancelled (work->scope);

      if (fence == NULL || !clx_wait (fence, CLX_WAIT_NONE, cancellable, NULL))
        return;
    }
}

void
clx_throttle_note_paced (ClxWork *work)
{
  if (!work->is_throttled || work->fence->is_paced)
    return;

  g_mutex_lock (&work->runtime->lock);
  work->fence->is_paced = TRUE;
  g_mutex_unlock (&work->runtime->lock);
  advance (work->scope);
}
