#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* The claims on an allocation form a queue, as the users of a fair reader-writer lock do. Work
 * takes its place in all of its queues at once, so it only ever waits for work that was issued
 * before it. */

/* Behind this many commands a driver may make an enqueue wait. */
#define QUICK_BACKLOG 64

static void dispatch (ClxWork *work);

static void
join_locked (ClxWork *work)
{
  work->fence->work.data = work;
  g_queue_push_tail_link (&work->runtime->works, &work->fence->work);
  work->state = CLX_WORK_HELD;

  for (guint i = 0; i < work->n_claims; i++)
    {
      ClxClaim *claim = &work->claims[i];
      ClxAllocation *root = claim->root;

      claim->granted = claim->writes ? root->claims.length == 0 : root->n_writers == 0;
      claim->link = (GList){ .data = work };
      g_queue_push_tail_link (&root->claims, &claim->link);
      root->n_writers += claim->writes;
      root->n_deferred += work->is_deferred;
      work->n_blockers += !claim->granted;
    }

  work->n_blockers += work->is_deferred;
  if (work->whole == NULL)
    return;

  work->whole->has_parts = TRUE;
  if (g_atomic_int_get (&work->whole->fence->cancelled))
    g_atomic_int_set (&work->fence->cancelled, TRUE);
}

/* With @due, the notice is to be delivered. */
static void
take_notice_locked (ClxWork *work, GSList **due)
{
  if (work->on_needed.func == NULL)
    return;

  if (due != NULL)
    clx_notice_add_due (&work->on_needed, due);
  work->on_needed.func = NULL;
  for (guint i = 0; i < work->n_claims; i++)
    work->claims[i].root->n_deferred--;
}

/* Finds the deferred work that @work waits for. What that waits for follows when it is resumed. */
static void
find_needed_locked (ClxWork *work, GSList **due)
{
  for (guint i = 0; i < work->n_claims; i++)
    {
      ClxClaim *claim = &work->claims[i];
      GList *link = claim->granted ? NULL : claim->link.prev;

      for (; link != NULL && claim->root->n_deferred > 0; link = link->prev)
        if (claim->writes || ((ClxClaim *) link)->writes)
          take_notice_locked (link->data, due);
    }
}

static gboolean
unblock_locked (ClxWork *work)
{
  return --work->n_blockers == 0 && work->state == CLX_WORK_HELD;
}

/* Takes @claim out of its queue, and adds work that is now free to go to @ready. */
static void
withdraw_locked (ClxClaim *claim, GSList **ready)
{
  GList *before = claim->link.prev, *link = claim->link.next;
  ClxAllocation *root = claim->root;

  g_queue_unlink (&root->claims, &claim->link);
  root->n_writers -= claim->writes;

  if (before != NULL && (((ClxClaim *) before)->writes || !((ClxClaim *) before)->granted))
    return;

  for (; link != NULL; link = link->next)
    {
      ClxClaim *next = (ClxClaim *) link;

      if (next->granted || (next->writes && link->prev != NULL))
        break;

      next->granted = TRUE;
      if (unblock_locked (link->data))
        *ready = g_slist_prepend (*ready, clx_work_ref (link->data));
      if (next->writes)
        break;
    }
}

static void
note_use_locked (ClxAllocation *root, gboolean writes, ClxFence *fence, ClxFenceBin *bin)
{
  if (!writes)
    {
      clx_uses_add (&root->reads, fence, bin);
      return;
    }

  clx_uses_reset (&root->reads, bin);
  clx_fence_bin_add (bin, root->last_write);
  root->last_write = clx_fence_ref (fence);
}

static void
note_uses_locked (ClxWork *work, ClxFenceBin *bin)
{
  for (guint i = 0; i < work->n_claims; i++)
    note_use_locked (work->claims[i].root, work->claims[i].writes, work->fence, bin);
  for (guint i = 0; work->adopted != NULL && i < work->adopted->len; i++)
    note_use_locked (clx_allocation_get_root (work->adopted->pdata[i]), TRUE, work->fence, bin);
  for (ClxScope *scope = work->scope; scope != NULL; scope = scope->parent)
    clx_uses_add (&scope->uses, work->fence, bin);
}

/* Ends the host's part of running work, and takes over @error. */
static void
retire (ClxWork *work, GError *error)
{
  ClxRuntime *runtime = work->runtime;
  ClxFence *fence = work->fence;
  gboolean submitted = fence->event != NULL;
  ClxFenceBin bin;
  GSList *ready = NULL;

  bin.len = 0;
  bin.more = NULL;

  g_mutex_lock (&runtime->lock);
  take_notice_locked (work, NULL);
  if (submitted)
    note_uses_locked (work, &bin);
  for (guint i = 0; i < work->n_claims; i++)
    withdraw_locked (&work->claims[i], &ready);
  g_mutex_unlock (&runtime->lock);

  /* Whoever sees the fence move on finds the memory back in the pool, and is the last to hold the
   * work's data, so that this is freed in their thread and not sent after them. */
  clx_fence_bin_empty (&bin);
  clx_work_drop_memory (work);
  clx_work_ref (work);
  clx_work_let_go (work);
  if (work->holds_memory)
    clx_work_end_turn (work);

  for (ready = g_slist_reverse (ready); ready != NULL; ready = g_slist_delete_link (ready, ready))
    {
      dispatch (ready->data);
      clx_work_unref (ready->data);
    }

  clx_fence_advance (fence, submitted ? CLX_FENCE_SUBMITTED : CLX_FENCE_DONE, error);
  clx_work_unref (work);
}

/* Of all who try to run or fail held work, one gets it. */
static gboolean
take (ClxWork *work)
{
  gboolean was_held;

  g_mutex_lock (&work->runtime->lock);
  was_held = work->state == CLX_WORK_HELD;
  work->state = CLX_WORK_RUNNING;
  g_mutex_unlock (&work->runtime->lock);

  return was_held;
}

static void
fail_if_held (ClxWork *work, GError *error)
{
  if (take (work))
    retire (work, error);
  else
    g_error_free (error);
}

static gboolean
check_contents (ClxWork *work, GError **error)
{
  for (guint i = 0; i < work->n_claims; i++)
    if (G_UNLIKELY (work->claims[i].root->loss != NULL))
      {
        g_propagate_error (error, g_error_copy (work->claims[i].root->loss));
        return FALSE;
      }

  return TRUE;
}

static gboolean
submit (ClxWork *work, GError **error)
{
  GError *failure = NULL;
  gboolean ok;

  g_atomic_int_inc (&work->runtime->n_busy);
  ok = clx_work_check_cancelled (work, &failure) && check_contents (work, &failure) &&
       work->work_class->submit (work, clx_work_get_data (work), &failure);
  ok = clx_work_close_lanes (work, ok ? &failure : NULL) && ok;
  clx_fence_pool_release_spent (work->runtime);
  g_atomic_int_add (&work->runtime->n_busy, -1);

  for (guint i = 0; ok && i < work->n_claims; i++)
    if (!g_atomic_int_get (&work->claims[i].root->is_resident))
      g_atomic_int_set (&work->claims[i].root->is_resident, TRUE);

  if (!ok && error != NULL)
    *error = g_error_copy (failure);
  retire (work, failure);
  return ok;
}

void
clx_schedule_run_worker (gpointer work, gpointer unused)
{
  if (take (work))
    submit (work, NULL);
  clx_work_unref (work);
}

static void
unblock (ClxWork *work)
{
  gboolean ready;

  g_mutex_lock (&work->runtime->lock);
  ready = unblock_locked (work);
  g_mutex_unlock (&work->runtime->lock);

  if (ready)
    dispatch (work);
}

static void
on_memory_idle (ClxFence *fence, gpointer work)
{
  unblock (work);
  clx_work_unref (work);
}

static void
on_dependency (ClxFence *fence, gpointer work)
{
  if (clx_fence_get_error (fence) != NULL)
    fail_if_held (work, clx_fence_new_dependency_error (fence));
  else
    unblock (work);
  clx_work_unref (work);
}

/* Returns TRUE if the work is held once more, for the commands that still use its memory. */
static gboolean
hold_until_idle (ClxWork *work)
{
  g_autoptr (GPtrArray) busy = clx_fence_array_new ();

  g_mutex_lock (&work->runtime->lock);
  if (work->state == CLX_WORK_HELD && !work->waits_for_idle)
    {
      for (guint i = 0; i < work->n_claims; i++)
        clx_allocation_list_conflicts (work->claims[i].root, work->claims[i].writes, NULL, &busy);
      work->n_blockers = busy->len;
      work->waits_for_idle = TRUE;
    }
  g_mutex_unlock (&work->runtime->lock);

  for (guint i = 0; i < busy->len; i++)
    clx_fence_listen (busy->pdata[i], CLX_FENCE_DONE, on_memory_idle, clx_work_ref (work));

  return busy->len > 0;
}

static void
hold_for_owner (ClxWork *work)
{
  GSList *due = NULL;

  g_mutex_lock (&work->runtime->lock);
  if (work->state == CLX_WORK_HELD)
    clx_notice_add_due (&work->on_ready, &due);
  work->on_ready.func = NULL;
  work->n_blockers = 1;
  g_mutex_unlock (&work->runtime->lock);

  clx_notices_deliver (due);
}

static void
dispatch (ClxWork *work)
{
  if (work->on_ready.func != NULL)
    hold_for_owner (work);
  else if (work->is_throttled)
    clx_throttle_dispatch (work);
  else if (!work->work_class->needs_idle_memory || !hold_until_idle (work))
    g_thread_pool_push (work->runtime->workers, clx_work_ref (work), NULL);
}

/* The driver can order work after a command of the same context. All else must have ended. */
static ClxFenceState
get_needed_state (ClxWork *work, ClxFence *dependency)
{
  return dependency->runtime == work->runtime && !dependency->is_foreign ? CLX_FENCE_SUBMITTED
                                                                         : CLX_FENCE_DONE;
}

static gboolean
dependencies_are_ready (ClxWork *work)
{
  for (guint i = 0; work->dependencies != NULL && i < work->dependencies->len; i++)
    {
      ClxFence *dependency = work->dependencies->pdata[i];

      if (clx_fence_get_state (dependency) < get_needed_state (work, dependency) ||
          clx_fence_get_error (dependency) != NULL)
        return FALSE;
    }

  return TRUE;
}

static gboolean
takes_commands_at_once (ClxQueue *queue)
{
  return clx_queue_get_backlog (queue) < QUICK_BACKLOG && !g_atomic_int_get (&queue->has_failed);
}

static gboolean
is_quick (ClxWork *work)
{
  for (guint i = 0; i < work->n_claims; i++)
    if (!g_atomic_int_get (&work->claims[i].root->is_resident))
      return FALSE;

  return g_atomic_int_get (&work->runtime->n_busy) == 0 &&
         !work->runtime->device->needs_one_thread &&
         takes_commands_at_once (clx_queue_get_shared (work->runtime, FALSE)) &&
         takes_commands_at_once (clx_queue_get_shared (work->runtime, TRUE));
}

static void
hold (ClxWork *work, GPtrArray *dependencies)
{
  for (guint i = 0; dependencies != NULL && i < dependencies->len; i++)
    clx_fence_listen (dependencies->pdata[i], get_needed_state (work, dependencies->pdata[i]),
                      on_dependency, clx_work_ref (work));
  unblock (work);
}

gboolean
clx_schedule_start (ClxWork *work, ClxStart how, gboolean *ran_here, GError **error)
{
  g_autoptr (GPtrArray) dependencies = NULL;
  gboolean here = how == CLX_START_HERE || (how == CLX_START_IF_QUICK && is_quick (work));
  GError *closed = NULL;
  GSList *needed = NULL;
  ClxFenceBin bin;

  bin.len = 0;
  bin.more = NULL;
  here = here && dependencies_are_ready (work);

  g_mutex_lock (&work->runtime->lock);
  if (work->whole != NULL || clx_scope_check (work->scope, &closed))
    {
      join_locked (work);
      here = here && work->n_blockers == 0 &&
             (!work->is_throttled || clx_throttle_admit_locked (work, how == CLX_START_HERE, &bin));
      if (here)
        {
          work->state = CLX_WORK_RUNNING;
        }
      else
        {
          /* One more blocker keeps the work held until all of its listeners are in place. */
          dependencies = work->dependencies != NULL ? g_ptr_array_ref (work->dependencies) : NULL;
          work->n_blockers += 1 + (dependencies != NULL ? dependencies->len : 0);
          if (!work->is_deferred)
            find_needed_locked (work, &needed);
          if (!work->is_deferred && work->owner_thread.releases == NULL)
            clx_owner_thread_init (&work->owner_thread);
          clx_work_ref (work);
        }
    }
  g_mutex_unlock (&work->runtime->lock);

  clx_fence_bin_empty (&bin);
  clx_work_announce (work);
  if (closed != NULL)
    {
      clx_fence_advance (work->fence, CLX_FENCE_DONE, g_error_copy (closed));
      g_propagate_error (error, closed);
      clx_work_discard (work);
      return FALSE;
    }

  if (ran_here != NULL)
    *ran_here = here;
  if (here)
    return submit (work, error);

  hold (work, dependencies);
  clx_work_unref (work);
  clx_notices_deliver (needed);
  return TRUE;
}

void
clx_work_resume (ClxWork *self)
{
  GSList *needed = NULL;
  gboolean is_held;

  g_mutex_lock (&self->runtime->lock);
  is_held = self->state == CLX_WORK_HELD;
  if (is_held)
    {
      take_notice_locked (self, NULL);
      find_needed_locked (self, &needed);
    }
  g_mutex_unlock (&self->runtime->lock);

  if (is_held)
    unblock (self);
  clx_notices_deliver (needed);
}

/* A part is never held, so it needs no more than this. */
static void
cancel_parts_locked (ClxWork *whole)
{
  for (GList *link = whole->runtime->works.head; link != NULL; link = link->next)
    if (((ClxWork *) link->data)->whole == whole)
      g_atomic_int_set (&((ClxWork *) link->data)->fence->cancelled, TRUE);
}

void
clx_fence_cancel (ClxFence *fence)
{
  ClxWork *work;

  g_atomic_int_set (&fence->cancelled, TRUE);

  g_mutex_lock (&fence->runtime->lock);
  work = fence->work.data != NULL ? clx_work_ref (fence->work.data) : NULL;
  if (work != NULL && work->has_parts)
    cancel_parts_locked (work);
  g_mutex_unlock (&fence->runtime->lock);

  if (work != NULL)
    {
      fail_if_held (
          work, g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled"));
      clx_work_unref (work);
      clx_waker_wake (fence->runtime->waker);
    }
}

static gboolean
is_in_scope (ClxWork *work, ClxScope *wanted)
{
  ClxScope *scope = work->scope;

  while (scope != NULL && scope != wanted)
    scope = scope->parent;

  return scope != NULL;
}

static gboolean
is_behind_gated_claim (const ClxClaim *claim, guint stamp)
{
  return stamp == (claim->writes ? claim->root->gated_use_stamp : claim->root->gated_write_stamp);
}

static void
stamp_claim (const ClxClaim *claim, guint stamp)
{
  claim->root->gated_use_stamp = stamp;
  if (claim->writes)
    claim->root->gated_write_stamp = stamp;
}

/* What comes before @work in the schedule has been looked at already. */
static gboolean
is_gated_locked (ClxWork *work)
{
  if (work->state != CLX_WORK_HELD)
    return FALSE;

  for (guint i = 0; i < work->n_claims; i++)
    if (is_behind_gated_claim (&work->claims[i], work->runtime->gate_stamp))
      return TRUE;

  for (guint i = 0; work->dependencies != NULL && i < work->dependencies->len; i++)
    {
      ClxFence *dependency = work->dependencies->pdata[i];
      ClxFenceState state = clx_fence_get_state (dependency);

      if (dependency->is_foreign
              ? state != CLX_FENCE_DONE && !dependency->ends_unaided
              : state == CLX_FENCE_PENDING &&
                    (dependency->runtime != work->runtime || dependency->work.data == NULL ||
                     ((ClxWork *) dependency->work.data)->is_gated))
        return TRUE;
    }

  return FALSE;
}

void
clx_schedule_fail_gated (ClxScope *scope, const char *what)
{
  g_autoptr (GPtrArray) gated = g_ptr_array_new ();
  ClxRuntime *runtime = scope->runtime;

  g_mutex_lock (&runtime->lock);
  runtime->gate_stamp++;
  for (GList *link = runtime->works.head; link != NULL; link = link->next)
    {
      ClxWork *work = link->data;

      work->is_gated = is_gated_locked (work);
      for (guint i = 0; work->is_gated && i < work->n_claims; i++)
        stamp_claim (&work->claims[i], runtime->gate_stamp);

      if (work->is_gated && is_in_scope (work, scope))
        {
          work->state = CLX_WORK_RUNNING;
          g_ptr_array_add (gated, work);
        }
    }
  g_mutex_unlock (&runtime->lock);

  for (guint i = 0; i < gated->len; i++)
    retire (gated->pdata[i],
            g_error_new (CLX_ERROR, CLX_ERROR_CLOSED,
                         "The %s was closed while this work waited for a user event", what));
}

GPtrArray *
clx_schedule_list_unfinished (ClxScope *scope)
{
  GPtrArray *fences = clx_fence_array_new ();
  GSList *needed = NULL;

  g_mutex_lock (&scope->runtime->lock);
  for (guint i = 0; i < scope->uses.len; i++)
    if (clx_fence_get_state (scope->uses.fences[i]) != CLX_FENCE_DONE)
      g_ptr_array_add (fences, clx_fence_ref (scope->uses.fences[i]));
  for (GList *link = scope->runtime->works.head; link != NULL; link = link->next)
    if (is_in_scope (link->data, scope))
      {
        g_ptr_array_add (fences, clx_fence_ref (((ClxWork *) link->data)->fence));
        take_notice_locked (link->data, &needed);
      }
  g_mutex_unlock (&scope->runtime->lock);

  clx_notices_deliver (needed);
  return fences;
}
