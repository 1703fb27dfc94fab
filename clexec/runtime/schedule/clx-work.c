#include "clexec/runtime/schedule/clx-event-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"

/* The class's data follows the work, aligned for any type. */
#define DATA_OFFSET ((sizeof (ClxWork) + 15) / 16 * 16)

static ClxWork *
work_new (ClxScope *scope, const ClxWorkClass *work_class, gsize data_size)
{
  /* Not g_malloc0(): calloc() bypasses the allocator's per-thread cache. */
  ClxWork *self = g_malloc (DATA_OFFSET + data_size);

  memset (self, 0, offsetof (ClxWork, inline_claims));
  memset (clx_work_get_data (self), 0, data_size);

  self->work_class = work_class;
  self->runtime = scope->runtime;
  self->scope = clx_scope_ref (scope);
  self->n_refs = 1;
  self->n_holders = 1;
  self->claims = self->inline_claims;
  self->max_claims = CLX_INLINE_CLAIMS;
  return self;
}

ClxWork *
clx_work_new (ClxScope *scope, const ClxWorkClass *work_class, gsize data_size, GError **error)
{
  return clx_scope_check (scope, error) && clx_scope_check_caller (scope, error)
             ? work_new (scope, work_class, data_size)
             : NULL;
}

ClxWork *
clx_work_new_part (ClxWork *whole, const ClxWorkClass *work_class, gsize data_size)
{
  ClxWork *self = work_new (whole->scope, work_class, data_size);

  self->whole = whole;
  return self;
}

gpointer
clx_work_get_data (ClxWork *self)
{
  return (guint8 *) self + DATA_OFFSET;
}

ClxRuntime *
clx_work_get_runtime (ClxWork *self)
{
  return self->runtime;
}

ClxFence *
clx_work_get_fence (ClxWork *self)
{
  if (self->fence == NULL)
    self->fence = clx_fence_acquire (self->runtime);

  return self->fence;
}

ClxWork *
clx_work_ref (ClxWork *self)
{
  g_atomic_int_inc (&self->n_refs);
  return self;
}

void
clx_work_unref (ClxWork *self)
{
  if (!g_atomic_int_dec_and_test (&self->n_refs))
    return;

  if (self->claims != self->inline_claims)
    g_free (self->claims);
  g_clear_pointer (&self->fence, clx_fence_unref);
  clx_owner_thread_clear (&self->owner_thread);
  clx_scope_unref (self->scope);
  g_free (self);
}

void
clx_work_drop_memory (ClxWork *self)
{
  g_clear_pointer (&self->dependencies, g_ptr_array_unref);
  g_clear_pointer (&self->views, g_ptr_array_unref);
  g_clear_pointer (&self->adopted, g_ptr_array_unref);
  while (self->n_claims > 0)
    clx_allocation_unref (self->claims[--self->n_claims].root);
}

static void
clear_data (gpointer data)
{
  ClxWork *self = data;

  if (self->work_class->clear_data != NULL)
    self->work_class->clear_data (clx_work_get_data (self));
  clx_work_unref (self);
}

static void
on_drained (ClxFence *fence, gpointer data)
{
  ClxWork *self = data;

  clx_owner_thread_release (&self->owner_thread, clear_data, self);
}

void
clx_work_let_go (ClxWork *self)
{
  if (!g_atomic_int_dec_and_test (&self->n_holders))
    return;

  if (self->work_class->drop_memory != NULL)
    self->work_class->drop_memory (clx_work_get_data (self));

  if (self->is_awaited && clx_fence_get_state (self->fence) != CLX_FENCE_DONE)
    clx_fence_listen (self->fence, CLX_FENCE_DONE, on_drained, self);
  else
    on_drained (self->fence, self);
}

void
clx_work_discard (ClxWork *self)
{
  clx_work_drop_memory (self);
  clx_work_let_go (self);
}

void
clx_work_claim (ClxWork *self, ClxAllocation *allocation, gboolean writes)
{
  clx_work_take_claim (self, clx_allocation_ref (allocation), writes);
}

void
clx_work_take_claim (ClxWork *self, ClxAllocation *allocation, gboolean writes)
{
  ClxAllocation *root = clx_allocation_get_root (allocation);

  if (root != allocation)
    {
      clx_allocation_add_to (allocation, &self->views);
      clx_allocation_ref (root);
      clx_allocation_unref (allocation);
    }

  for (guint i = 0; i < self->n_claims; i++)
    if (self->claims[i].root == root)
      {
        self->claims[i].writes |= !!writes;
        clx_allocation_unref (root);
        return;
      }

  if (self->n_claims == self->max_claims)
    {
      ClxClaim *more = g_new (ClxClaim, self->max_claims *= 2);

      memcpy (more, self->claims, self->n_claims * sizeof (ClxClaim));
      if (self->claims != self->inline_claims)
        g_free (self->claims);
      self->claims = more;
    }

  self->claims[self->n_claims++] = (ClxClaim){ .root = root, .writes = !!writes };
}

void
clx_work_set_scope (ClxWork *self, ClxScope *scope)
{
  clx_scope_unref (self->scope);
  self->scope = clx_scope_ref (scope);
}

void
clx_work_allow_throttling (ClxWork *self)
{
  self->allows_throttling = TRUE;
}

static void
drop_dependency (gpointer fence)
{
  g_autoptr (ClxRuntime) runtime = ((ClxFence *) fence)->runtime;

  clx_fence_unref (fence);
}

void
clx_work_add_dependency (ClxWork *self, ClxFence *fence)
{
  if (self->dependencies == NULL)
    self->dependencies = g_ptr_array_new_with_free_func (drop_dependency);
  clx_runtime_ref (fence->runtime);
  g_ptr_array_add (self->dependencies, clx_fence_ref (fence));
}

gboolean
clx_work_wait_for (ClxWork *self, ClxEventList *wait_list, GError **error)
{
  g_autoptr (GPtrArray) fences = NULL;

  if (wait_list == NULL)
    return TRUE;

  fences = clx_event_list_hold_fences (wait_list, error);
  if (fences == NULL)
    return FALSE;

  for (guint i = 0; i < fences->len; i++)
    clx_work_add_dependency (self, fences->pdata[i]);

  return TRUE;
}

gboolean
clx_work_fill_fence (ClxWork *self, ClxFence *fence, GError **error)
{
  const char *problem = NULL;

  if (fence->runtime != self->runtime)
    problem = "belongs to another context";
  else if (fence->kind == CLX_EVENT_KIND_USER)
    problem = "is a user event";
  else if (!g_atomic_int_compare_and_exchange (&fence->filling, CLX_FENCE_BLANK,
                                               CLX_FENCE_PROMISED))
    problem = "already stands for other work; acquire a new one for each launch";

  if (problem != NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "The event to fill %s", problem);
      return FALSE;
    }

  self->fence = clx_fence_ref (fence);
  return TRUE;
}

void
clx_work_set_collector (ClxWork *self, ClxEventList *collector)
{
  self->collector = collector;
}

void
clx_work_announce (ClxWork *self)
{
  if (g_atomic_int_get (&self->fence->filling) == CLX_FENCE_PROMISED)
    g_atomic_int_set (&self->fence->filling, CLX_FENCE_AWAITABLE);

  /* It fails only if another thread has just closed the list, which then wants no more. */
  if (self->collector != NULL)
    clx_event_list_append (g_steal_pointer (&self->collector), self->fence, NULL);
}

gboolean
clx_work_check_cancelled (ClxWork *self, GError **error)
{
  if (G_LIKELY (!g_atomic_int_get (&self->fence->cancelled)))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
  return FALSE;
}
