#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

/* Below this, a copy is cheaper than a new driver object and the arguments that change with it. */
#define MIN_BORROWED_BYTES ((gsize) 256 << 10)

ClxAllocation *
clx_allocation_new (ClxRuntime *runtime, cl_mem memory, gsize size_bytes)
{
  static guint64 last_id;
  ClxAllocation *self = g_new0 (ClxAllocation, 1);

  self->runtime = clx_runtime_ref (runtime);
  self->n_refs = 1;
  self->id = __atomic_add_fetch (&last_id, 1, __ATOMIC_RELAXED);
  self->size_bytes = size_bytes;
  clx_handle_track (&runtime->handles, &self->handle, memory, clx_release_memory);
  return self;
}

void
clx_allocation_free (ClxAllocation *self)
{
  /* The host's memory must outlast its buffer, which only a submit function ever has. What was
   * handed over is free for the next run as soon as the array is. */
  (self->is_borrowed || self->is_handed_over ? clx_handle_release : clx_handle_drop) (
      &self->runtime->handles, &self->handle);
  g_clear_pointer (&self->last_write, clx_fence_unref);
  clx_uses_clear (&self->reads);
  g_clear_pointer (&self->root, clx_allocation_unref);
  if (self->owner != NULL)
    clx_owner_thread_release (&self->owner_thread, g_object_unref, self->owner);
  clx_owner_thread_clear (&self->owner_thread);
  g_mutex_clear (&self->map_lock);
  clx_runtime_unref (self->runtime);
  g_free (self);
}

gboolean
clx_allocation_can_borrow (ClxRuntime *runtime, GBytes *bytes, gsize alignment)
{
  gsize size_bytes;
  gconstpointer data = g_bytes_get_data (bytes, &size_bytes);

  if (alignment == 0)
    alignment = runtime->device->base_alignment_bytes;
  return runtime->device->shares_host_memory && size_bytes >= MIN_BORROWED_BYTES &&
         size_bytes <= runtime->device->max_allocation_bytes &&
         GPOINTER_TO_SIZE (data) % alignment == 0;
}

ClxAllocation *
clx_allocation_borrow (ClxRuntime *runtime, GBytes *bytes)
{
  gsize size_bytes;
  gconstpointer data = g_bytes_get_data (bytes, &size_bytes);
  ClxAllocation *self;
  cl_mem memory;

  /* If the driver refuses, the caller's copy will say why. */
  memory = CLX_DRIVER (clCreateBuffer (runtime->context.raw, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR,
                                       size_bytes, (gpointer) data, NULL));
  if (memory == NULL)
    return NULL;

  self = clx_allocation_new (runtime, memory, size_bytes);
  self->is_borrowed = TRUE;
  return self;
}

ClxAllocation *
clx_allocation_new_view (ClxAllocation *self, gsize offset_bytes, gsize size_bytes, GError **error)
{
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (self->runtime, error);
  ClxAllocation *root = clx_allocation_get_root (self), *view;
  cl_buffer_region region = { self->offset_bytes + offset_bytes, size_bytes };
  cl_int status;
  cl_mem memory;

  if (use == NULL)
    return NULL;
  if (size_bytes == 0)
    return clx_allocation_new (self->runtime, NULL, 0);
  if (size_bytes == self->size_bytes)
    return clx_allocation_ref (self);

  memory = CLX_DRIVER (
      clCreateSubBuffer (root->handle.raw, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
  if (!clx_check (status, error, "make a view of %zu bytes", size_bytes))
    return NULL;

  view = clx_allocation_new (self->runtime, memory, size_bytes);
  view->root = clx_allocation_ref (root);
  view->offset_bytes = region.origin;
  return view;
}

static void
share_locked (ClxAllocation *root)
{
  ClxRuntime *runtime = root->runtime;

  if (runtime->shared == NULL)
    runtime->shared = g_hash_table_new (NULL, NULL);
  if (root->shared_as == NULL && root->handle.raw != NULL)
    {
      g_atomic_pointer_set (&root->shared_as, root->handle.raw);
      g_hash_table_insert (runtime->shared, root->shared_as, root);
    }
}

void
clx_allocation_share (ClxAllocation *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->runtime->share_lock);

  share_locked (clx_allocation_get_root (self));
}

/* One whose count has reached zero is on its way to forget_shared(). */
static gboolean
try_ref (ClxAllocation *self)
{
  int n_refs = g_atomic_int_get (&self->n_refs);

  while (n_refs > 0)
    if (g_atomic_int_compare_and_exchange_full (&self->n_refs, n_refs, n_refs + 1, &n_refs))
      return TRUE;

  return FALSE;
}

ClxAllocation *
clx_allocation_adopt (ClxRuntime *runtime, cl_mem memory, gsize size_bytes)
{
  g_auto (cl_mem) spare = memory;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runtime->share_lock);
  ClxAllocation *root =
      runtime->shared != NULL ? g_hash_table_lookup (runtime->shared, memory) : NULL;

  if (root == NULL || !try_ref (root))
    share_locked (root = clx_allocation_new (runtime, g_steal_pointer (&spare), size_bytes));
  return root;
}

static void
forget_shared (ClxAllocation *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->runtime->share_lock);

  if (g_hash_table_lookup (self->runtime->shared, self->shared_as) == self)
    g_hash_table_remove (self->runtime->shared, self->shared_as);
}

ClxAllocation *
clx_allocation_ref (ClxAllocation *self)
{
  g_atomic_int_inc (&self->n_refs);
  return self;
}

void
clx_allocation_unref (ClxAllocation *self)
{
  if (!g_atomic_int_dec_and_test (&self->n_refs) || clx_process_is_forked ())
    return;

  g_clear_error (&self->loss);
  if (self->shared_as != NULL)
    forget_shared (self);
  if (self->is_pooled)
    clx_allocation_pool_take_back (self);
  else
    clx_allocation_free (self);
}

void
clx_allocation_add_to (ClxAllocation *self, GPtrArray **allocations)
{
  if (*allocations == NULL)
    *allocations = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_allocation_unref);
  g_ptr_array_add (*allocations, clx_allocation_ref (self));
}

ClxAllocation *
clx_allocation_get_root (ClxAllocation *self)
{
  return self->root != NULL ? self->root : self;
}

gboolean
clx_allocation_overlaps (ClxAllocation *a, ClxAllocation *b)
{
  return clx_allocation_get_root (a) == clx_allocation_get_root (b) &&
         a->offset_bytes < b->offset_bytes + b->size_bytes &&
         b->offset_bytes < a->offset_bytes + a->size_bytes;
}

ClxStorage
clx_allocation_get_storage (ClxAllocation *self)
{
  return self->storage;
}

static void
add_conflict (ClxFence *fence, ClxQueue *queue, GPtrArray **fences)
{
  if (fence != NULL && fence->queue != queue && clx_fence_get_state (fence) != CLX_FENCE_DONE)
    clx_fence_add_to (fence, fences);
}

void
clx_allocation_list_conflicts (ClxAllocation *root, gboolean writes, ClxQueue *queue,
                               GPtrArray **fences)
{
  add_conflict (root->last_write, queue, fences);
  for (guint i = 0; writes && i < root->reads.len; i++)
    add_conflict (root->reads.fences[i], queue, fences);
}
