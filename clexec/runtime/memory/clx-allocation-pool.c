#include "clexec/runtime/clx-runtime-private.h"

#define MAX_IDLE_BLOCKS 32768

/* Up to here a block is reused only for its exact size. A larger one may be a quarter larger than
 * needed. */
#define EXACT_SIZE_BYTES ((gsize) 64 << 10)

static int
compare_blocks (gconstpointer first, gconstpointer second)
{
  const ClxBlock *a = first, *b = second;
  int order = (int) a->storage - (int) b->storage;

  if (order == 0 && a->storage != CLX_STORAGE_BUFFER)
    order = memcmp (a->image_shape.axes, b->image_shape.axes, 3 * sizeof (gsize));
  if (order == 0 && a->storage != CLX_STORAGE_BUFFER)
    order = memcmp (&a->image_shape.type, &b->image_shape.type, sizeof (ClxElementType));
  if (order == 0)
    order = (a->size_bytes > b->size_bytes) - (a->size_bytes < b->size_bytes);

  /* By age last, so that a repeated run gets the same blocks and need not set its arguments. */
  return order != 0 ? order : (a->id > b->id) - (a->id < b->id);
}

void
clx_block_pool_init (ClxBlockPool *self, guint64 capacity_bytes)
{
  self->by_size = g_tree_new (compare_blocks);
  self->capacity_bytes = capacity_bytes;
  self->limit_bytes = capacity_bytes / 2;
}

void
clx_block_pool_clear (ClxBlockPool *self)
{
  g_tree_unref (self->by_size);
  g_mutex_clear (&self->lock);
}

static void
remove_locked (ClxBlockPool *self, ClxBlock *block)
{
  g_tree_remove (self->by_size, block);
  g_queue_unlink (&self->by_age, &block->link);
  self->pooled_bytes -= block->size_bytes;
}

/* The oldest go first. The list is for free_blocks(), once the lock is free. */
static GSList *
evict_locked (ClxBlockPool *self, guint64 keep_bytes)
{
  GSList *evicted = NULL;

  while (self->pooled_bytes > keep_bytes || self->by_age.length > MAX_IDLE_BLOCKS)
    {
      evicted = g_slist_prepend (evicted, g_queue_peek_head (&self->by_age));
      remove_locked (self, evicted->data);
    }

  return evicted;
}

static void
free_blocks (GSList *blocks)
{
  g_slist_free_full (blocks, (GDestroyNotify) clx_block_free);
}

void
clx_block_pool_trim (ClxCore *core, guint64 keep_bytes)
{
  GSList *evicted;

  g_mutex_lock (&core->blocks.lock);
  evicted = evict_locked (&core->blocks, keep_bytes);
  g_mutex_unlock (&core->blocks.lock);

  free_blocks (evicted);
  clx_handle_set_release_dropped (&core->handles);
}

gboolean
clx_block_pool_make_room (ClxCore *core, const GError *failure, GError **error)
{
  if (!g_error_matches (failure, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY))
    {
      g_propagate_error (error, g_error_copy (failure));
      return FALSE;
    }

  clx_block_pool_trim (core, 0);
  return TRUE;
}

void
clx_block_pool_close (ClxCore *core)
{
  g_mutex_lock (&core->blocks.lock);
  core->blocks.closed = TRUE;
  g_mutex_unlock (&core->blocks.lock);
  clx_block_pool_trim (core, 0);
}

static GSList *
keep_locked (ClxBlockPool *self, ClxBlock *block)
{
  if (self->closed || block->size_bytes > self->limit_bytes)
    return g_slist_prepend (NULL, block);

  block->link = (GList){ .data = block };
  g_queue_push_tail_link (&self->by_age, &block->link);
  g_tree_insert (self->by_size, block, block);
  self->pooled_bytes += block->size_bytes;
  return evict_locked (self,
                       MIN (self->limit_bytes, clx_recent_demand_get_allowance (&self->demand)));
}

void
clx_block_pool_take_back (ClxBlock *block)
{
  ClxBlockPool *self = &block->core->blocks;
  GSList *evicted;

  g_mutex_lock (&self->lock);
  clx_recent_demand_remove (&self->demand, block->size_bytes);
  evicted = keep_locked (self, block);
  g_mutex_unlock (&self->lock);
  free_blocks (evicted);
}

static ClxBlock *
find_locked (ClxBlockPool *self, const ClxShape *shape, ClxStorage storage, gsize size_bytes)
{
  ClxBlock wanted = { .storage = storage, .image_shape = *shape, .size_bytes = size_bytes };
  GTreeNode *node = g_tree_lower_bound (self->by_size, &wanted);
  ClxBlock *block = node != NULL ? g_tree_node_key (node) : NULL;

  if (block == NULL || block->storage != storage)
    return NULL;
  if (storage != CLX_STORAGE_BUFFER)
    return clx_shape_equal (&block->image_shape, shape) ? block : NULL;

  /* Drivers hold a constant argument's real size against their limit. */
  if (size_bytes <= block->core->device->max_constant_bytes &&
      block->size_bytes > block->core->device->max_constant_bytes)
    return NULL;

  return block->size_bytes - size_bytes <= (size_bytes > EXACT_SIZE_BYTES ? size_bytes / 4 : 0)
             ? block
             : NULL;
}

static void
add_active_locked (ClxBlockPool *self, gsize size_bytes)
{
  clx_recent_demand_add (&self->demand, size_bytes);
  self->peak_bytes = MAX (self->peak_bytes, self->demand.active_bytes);
}

static ClxBlock *
reuse (ClxBlockPool *self, const ClxShape *shape, ClxStorage storage, gsize size_bytes)
{
  ClxBlock *block;

  g_mutex_lock (&self->lock);
  block = find_locked (self, shape, storage, size_bytes);
  if (block != NULL)
    {
      remove_locked (self, block);
      add_active_locked (self, block->size_bytes);
      self->n_reuses++;
      block->n_refs = 1;
    }
  g_mutex_unlock (&self->lock);

  return block;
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
clx_block_check (ClxCore *core, const ClxShape *shape, ClxStorage storage, guint64 used_bytes,
                 GError **error)
{
  ClxDevice *device = core->device;
  guint64 free_bytes = core->blocks.capacity_bytes - MIN (used_bytes, core->blocks.capacity_bytes);

  return clx_allocation_check (core, shape, storage, error) &&
         (clx_shape_get_size_bytes (shape) <= MIN (free_bytes, device->max_allocation_bytes) ||
          refuse_size (device, shape, free_bytes, error));
}

/* Drivers promise more memory than they have and fail later, so the pool keeps the books. */
static gboolean
reserve (ClxCore *core, const ClxShape *shape, gsize size_bytes, GError **error)
{
  ClxBlockPool *self = &core->blocks;
  ClxDevice *device = core->device;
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
      free_blocks (evicted);
      clx_handle_set_release_dropped (&core->handles);
    }
  return fits || refuse_size (device, shape, free_bytes, error);
}

static cl_mem
allocate (ClxCore *core, const ClxShape *shape, ClxStorage storage, gsize size_bytes,
          GError **error)
{
  g_autoptr (ClxCoreUse) use = clx_core_enter (core, error);
  g_autoptr (GError) failure = NULL;
  ClxBlockPool *self = &core->blocks;
  cl_mem memory;

  if (use == NULL || !reserve (core, shape, size_bytes, error))
    return NULL;

  memory = clx_allocate (core, shape, storage, &failure);
  if (memory == NULL && clx_block_pool_make_room (core, failure, error))
    memory = clx_allocate (core, shape, storage, error);

  g_mutex_lock (&self->lock);
  if (memory != NULL)
    self->n_allocations++;
  else
    clx_recent_demand_remove (&self->demand, size_bytes);
  g_mutex_unlock (&self->lock);

  return memory;
}

ClxBlock *
clx_block_acquire (ClxCore *core, const ClxShape *shape, ClxStorage storage, GError **error)
{
  gsize size_bytes = clx_shape_get_size_bytes (shape);
  ClxBlock *block = size_bytes > 0 ? reuse (&core->blocks, shape, storage, size_bytes) : NULL;
  cl_mem memory = NULL;

  if (block != NULL)
    return block;

  if (!clx_allocation_check (core, shape, storage, error) ||
      (size_bytes > 0 && (memory = allocate (core, shape, storage, size_bytes, error)) == NULL))
    return NULL;

  block = clx_block_new (core, memory, size_bytes);
  block->storage = storage;
  block->image_shape = *shape;
  block->is_pooled = memory != NULL;
  return block;
}
