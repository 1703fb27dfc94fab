#include "clexec/runtime/clx-runtime-private.h"

#define MAX_IDLE_ALLOCATIONS 32768

/* Up to here an allocation is reused only for its exact size. A larger one may be a quarter larger
 * than needed. */
#define EXACT_SIZE_BYTES ((gsize) 64 << 10)

static int
compare_allocations (gconstpointer first, gconstpointer second)
{
  const ClxAllocation *a = first, *b = second;
  int order = (int) a->storage - (int) b->storage;

  if (order == 0)
    order = !!a->is_for_host - !!b->is_for_host;
  if (order == 0 && a->storage != CLX_STORAGE_BUFFER)
    order = memcmp (a->image_shape.axes, b->image_shape.axes, 3 * sizeof (gsize));
  if (order == 0 && a->storage != CLX_STORAGE_BUFFER)
    order = memcmp (&a->image_shape.type, &b->image_shape.type, sizeof (ClxElementType));
  if (order == 0)
    order = (a->size_bytes > b->size_bytes) - (a->size_bytes < b->size_bytes);

  /* By age last, so that a repeated run gets the same ones and need not set its arguments. */
  return order != 0 ? order : (a->id > b->id) - (a->id < b->id);
}

void
clx_allocation_pool_init (ClxAllocationPool *self, guint64 capacity_bytes)
{
  self->by_size = g_tree_new (compare_allocations);
  self->capacity_bytes = capacity_bytes;
  self->limit_bytes = capacity_bytes / 2;
}

void
clx_allocation_pool_clear (ClxAllocationPool *self)
{
  g_tree_unref (self->by_size);
  g_mutex_clear (&self->lock);
}

static void
remove_locked (ClxAllocationPool *self, ClxAllocation *allocation)
{
  g_tree_remove (self->by_size, allocation);
  g_queue_unlink (&self->by_age, &allocation->link);
  self->pooled_bytes -= allocation->size_bytes;
}

/* The oldest go first. The list is for free_allocations(), once the lock is free. */
static GSList *
evict_locked (ClxAllocationPool *self, guint64 keep_bytes)
{
  GSList *evicted = NULL;

  while (self->pooled_bytes > keep_bytes || self->by_age.length > MAX_IDLE_ALLOCATIONS)
    {
      evicted = g_slist_prepend (evicted, g_queue_peek_head (&self->by_age));
      remove_locked (self, evicted->data);
    }

  return evicted;
}

static void
free_allocations (GSList *allocations)
{
  g_slist_free_full (allocations, (GDestroyNotify) clx_allocation_free);
}

void
clx_allocation_pool_trim (ClxRuntime *runtime, guint64 keep_bytes)
{
  GSList *evicted;

  g_mutex_lock (&runtime->allocations.lock);
  evicted = evict_locked (&runtime->allocations, keep_bytes);
  g_mutex_unlock (&runtime->allocations.lock);

  free_allocations (evicted);
  clx_handle_set_release_dropped (&runtime->handles);
}

gboolean
clx_allocation_pool_make_room (ClxRuntime *runtime, const GError *failure, GError **error)
{
  if (!g_error_matches (failure, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY))
    {
      g_propagate_error (error, g_error_copy (failure));
      return FALSE;
    }

  clx_allocation_pool_trim (runtime, 0);
  return TRUE;
}

void
clx_allocation_pool_close (ClxRuntime *runtime)
{
  g_mutex_lock (&runtime->allocations.lock);
  runtime->allocations.closed = TRUE;
  g_mutex_unlock (&runtime->allocations.lock);
  clx_allocation_pool_trim (runtime, 0);
}

static GSList *
keep_locked (ClxAllocationPool *self, ClxAllocation *allocation)
{
  if (self->closed || allocation->is_handed_over || allocation->shared_as != NULL ||
      allocation->size_bytes > self->limit_bytes)
    return g_slist_prepend (NULL, allocation);

  allocation->link = (GList){ .data = allocation };
  g_queue_push_tail_link (&self->by_age, &allocation->link);
  g_tree_insert (self->by_size, allocation, allocation);
  self->pooled_bytes += allocation->size_bytes;
  return evict_locked (self,
                       MIN (self->limit_bytes, clx_recent_demand_get_allowance (&self->demand)));
}

void
clx_allocation_pool_take_back (ClxAllocation *allocation)
{
  ClxAllocationPool *self = &allocation->runtime->allocations;
  GSList *evicted;

  g_mutex_lock (&self->lock);
  clx_recent_demand_remove (&self->demand, allocation->size_bytes);
  evicted = keep_locked (self, allocation);
  g_mutex_unlock (&self->lock);
  free_allocations (evicted);
}

static ClxAllocation *
find_locked (ClxAllocationPool *self, const ClxAllocation *wanted)
{
  GTreeNode *node = g_tree_lower_bound (self->by_size, wanted);
  ClxAllocation *allocation = node != NULL ? g_tree_node_key (node) : NULL;
  gsize size_bytes = wanted->size_bytes;

  if (allocation == NULL || allocation->storage != wanted->storage ||
      allocation->is_for_host != wanted->is_for_host)
    return NULL;
  if (wanted->storage != CLX_STORAGE_BUFFER)
    return clx_shape_equal (&allocation->image_shape, &wanted->image_shape) ? allocation : NULL;

  /* Drivers hold a constant argument's real size against their limit. */
  if (size_bytes <= allocation->runtime->device->max_constant_bytes &&
      allocation->size_bytes > allocation->runtime->device->max_constant_bytes)
    return NULL;

  return allocation->size_bytes - size_bytes <= (size_bytes > EXACT_SIZE_BYTES ? size_bytes / 4 : 0)
             ? allocation
             : NULL;
}

static void
add_active_locked (ClxAllocationPool *self, gsize size_bytes)
{
  clx_recent_demand_add (&self->demand, size_bytes);
  self->peak_bytes = MAX (self->peak_bytes, self->demand.active_bytes);
}

static ClxAllocation *
reuse (ClxAllocationPool *self, const ClxAllocation *wanted)
{
  ClxAllocation *allocation;

  g_mutex_lock (&self->lock);
  allocation = find_locked (self, wanted);
  if (allocation != NULL)
    {
      remove_locked (self, allocation);
      add_active_locked (self, allocation->size_bytes);
      self->n_reuses++;
      allocation->n_refs = 1;
    }
  g_mutex_unlock (&self->lock);

  return allocation;
}

static gboolean
refuse_size (ClxDevice *device, const ClxShape *shape, guint64 free_bytes, GError **error)
{
  g_autofree char *what = NULL, *size = NULL, *room = NULL;
  gsize size_bytes = clx_shape_get_size_bytes (shape);

  what = clx_shape_to_string (shape);
  size = g_format_size_full (size_bytes, G_FORMAT_SIZE_IEC_UNITS);
  room =
      g_format_size_full (MIN (free_bytes, device->max_allocation_bytes), G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY, "%s needs %s (%zu bytes), but %s %s %s%s",
               what, size, size_bytes, device->name,
               size_bytes > device->max_allocation_bytes ? "can allocate at most" : "has only",
               room, size_bytes > device->max_allocation_bytes ? " at once" : " left");
  return FALSE;
}

gboolean
clx_allocation_check (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage,
                      guint64 used_bytes, GError **error)
{
  ClxDevice *device = runtime->device;
  guint64 free_bytes =
      runtime->allocations.capacity_bytes - MIN (used_bytes, runtime->allocations.capacity_bytes);

  return clx_check_storage (runtime, shape, storage, error) &&
         (clx_shape_get_size_bytes (shape) <= MIN (free_bytes, device->max_allocation_bytes) ||
          refuse_size (device, shape, free_bytes, error));
}

/* Drivers promise more memory than they have and fail later, so the pool keeps the books. */
static gboolean
reserve (ClxRuntime *runtime, const ClxShape *shape, gsize size_bytes, GError **error)
{
  ClxAllocationPool *self = &runtime->allocations;
  ClxDevice *device = runtime->device;
  GSList *evicted;
  gboolean fits;
  guint64 free_bytes;

  g_mutex_lock (&self->lock);
  free_bytes = self->capacity_bytes - MIN (self->demand.active_bytes, self->capacity_bytes);
  fits = size_bytes <= MIN (free_bytes, device->max_allocation_bytes);
  evicted = evict_locked (self, fits ? free_bytes - size_bytes : 0);
  if (fits)
    add_active_locked (self, size_bytes);
  g_mutex_unlock (&self->lock);

  if (evicted != NULL)
    {
      free_allocations (evicted);
      clx_handle_set_release_dropped (&runtime->handles);
    }
  return fits || refuse_size (device, shape, free_bytes, error);
}

/* Sets the memory on the host of @wanted. */
static cl_mem
allocate (ClxRuntime *runtime, ClxAllocation *wanted, GError **error)
{
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (runtime, error);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) on_host = NULL;
  ClxAllocationPool *self = &runtime->allocations;
  const ClxShape *shape = &wanted->image_shape;
  gboolean is_reused = FALSE;
  cl_mem memory = NULL;

  if (use == NULL || !reserve (runtime, shape, wanted->size_bytes, error))
    return NULL;

  if (wanted->is_for_host)
    wanted->on_host = on_host =
        clx_host_pool_acquire (runtime, wanted->size_bytes, &is_reused, error);
  if ((!wanted->is_for_host || on_host != NULL) &&
      (memory = clx_allocate (runtime, shape, wanted->storage, on_host, &failure)) == NULL &&
      clx_allocation_pool_make_room (runtime, failure, error))
    memory = clx_allocate (runtime, shape, wanted->storage, on_host, error);

  g_mutex_lock (&self->lock);
  if (memory == NULL)
    clx_recent_demand_remove (&self->demand, wanted->size_bytes);
  else if (is_reused)
    self->n_reuses++;
  else
    self->n_allocations++;
  g_mutex_unlock (&self->lock);

  return memory;
}

static ClxAllocation *
acquire (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage, gboolean is_for_host,
         GError **error)
{
  gsize size_bytes = clx_shape_get_size_bytes (shape);
  ClxAllocation wanted = {
    .storage = storage, .image_shape = *shape, .size_bytes = size_bytes, .is_for_host = is_for_host
  };
  ClxAllocation *allocation = size_bytes > 0 ? reuse (&runtime->allocations, &wanted) : NULL;
  cl_mem memory = NULL;

  if (allocation != NULL)
    return allocation;

  if (!clx_check_storage (runtime, shape, storage, error) ||
      (size_bytes > 0 && (memory = allocate (runtime, &wanted, error)) == NULL))
    return NULL;

  allocation = clx_allocation_new (runtime, memory, size_bytes);
  allocation->storage = storage;
  allocation->image_shape = *shape;
  allocation->is_pooled = memory != NULL;
  allocation->is_for_host = is_for_host;
  allocation->on_host = wanted.on_host;
  return allocation;
}

ClxAllocation *
clx_allocation_acquire (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage,
                        GError **error)
{
  return acquire (runtime, shape, storage, FALSE, error);
}

ClxAllocation *
clx_allocation_acquire_for_host (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage,
                                 GError **error)
{
  return acquire (runtime, shape, storage,
                  runtime->device->shares_host_memory && storage == CLX_STORAGE_BUFFER &&
                      clx_shape_get_size_bytes (shape) >= CLX_MIN_POOLED_HOST_BYTES,
                  error);
}
