#include "clexec/runtime/clx-core-private.h"
#include "clexec/runtime/clx-process-private.h"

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
clx_block_pool_init (ClxBlockPool *self, guint64 limit_bytes)
{
  self->by_size = g_tree_new (compare_blocks);
  self->limit_bytes = limit_bytes;
}

void
clx_block_pool_clear (ClxBlockPool *self)
{
  g_tree_unref (self->by_size);
  g_mutex_clear (&self->free_lock);
  g_mutex_clear (&self->lock);
}

static void
remove_locked (ClxBlockPool *self, ClxBlock *block)
{
  g_tree_remove (self->by_size, block);
  g_queue_unlink (&self->by_age, &block->link);
  self->pooled_bytes -= block->size_bytes;
}

static void
evict_locked (ClxBlockPool *self, guint64 keep_bytes)
{
  while (self->pooled_bytes > keep_bytes || self->by_age.length > MAX_IDLE_BLOCKS)
    {
      self->evicted = g_slist_prepend (self->evicted, g_queue_peek_head (&self->by_age));
      remove_locked (self, self->evicted->data);
    }
}

void
clx_block_pool_trim (ClxBlockPool *self, guint64 keep_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->free_lock);
  GSList *evicted;

  g_mutex_lock (&self->lock);
  evict_locked (self, keep_bytes);
  evicted = g_steal_pointer (&self->evicted);
  g_mutex_unlock (&self->lock);

  g_slist_free_full (evicted, (GDestroyNotify) clx_block_free);
}

gboolean
clx_block_pool_make_room (ClxBlockPool *self, const GError *failure, GError **error)
{
  if (!g_error_matches (failure, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY))
    {
      g_propagate_error (error, g_error_copy (failure));
      return FALSE;
    }

  clx_block_pool_trim (self, 0);
  return TRUE;
}

static void
free_evicted (gpointer data)
{
  g_autoptr (ClxCore) core = data;

  clx_block_pool_trim (&core->blocks, G_MAXUINT64);
}

void
clx_block_pool_close (ClxBlockPool *self)
{
  g_mutex_lock (&self->lock);
  self->closed = TRUE;
  g_mutex_unlock (&self->lock);

  clx_block_pool_trim (self, 0);
}

static void
keep_locked (ClxBlockPool *self, ClxBlock *block)
{
  if (block->size_bytes > self->limit_bytes)
    {
      self->evicted = g_slist_prepend (self->evicted, block);
      return;
    }

  block->link = (GList){ .data = block };
  g_queue_push_tail_link (&self->by_age, &block->link);
  g_tree_insert (self->by_size, block, block);
  self->pooled_bytes += block->size_bytes;
  evict_locked (self, self->limit_bytes);
}

void
clx_block_pool_take_back (ClxBlock *block)
{
  ClxBlockPool *self = &block->core->blocks;
  ClxCore *to_tidy = NULL;
  gboolean closed, was_tidy;

  g_mutex_lock (&self->lock);
  self->active_bytes -= block->size_bytes;
  closed = self->closed;
  was_tidy = self->evicted == NULL;
  if (!closed)
    keep_locked (self, block);
  if (was_tidy && self->evicted != NULL)
    to_tidy = clx_core_ref (block->core);
  g_mutex_unlock (&self->lock);

  /* Freeing can wait for the device, and this may be a main loop's thread. */
  if (to_tidy != NULL)
    clx_process_run_in_background (free_evicted, to_tidy);
  if (closed)
    clx_block_free (block);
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
  self->active_bytes += size_bytes;
  self->peak_bytes = MAX (self->peak_bytes, self->active_bytes);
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
  guint64 free_bytes = device->global_memory_bytes - MIN (used_bytes, device->global_memory_bytes);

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
  gboolean fits, must_trim;
  guint64 free_bytes;

  g_mutex_lock (&self->lock);
  free_bytes = device->global_memory_bytes - MIN (self->active_bytes, device->global_memory_bytes);
  fits = size_bytes <= MIN (free_bytes, device->max_allocation_bytes);
  evict_locked (self, fits ? free_bytes - size_bytes : 0);
  must_trim = self->evicted != NULL;
  if (fits)
    add_active_locked (self, size_bytes);
  g_mutex_unlock (&self->lock);

  if (must_trim)
    clx_block_pool_trim (self, G_MAXUINT64);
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
  if (memory == NULL && clx_block_pool_make_room (self, failure, error))
    memory = clx_allocate (core, shape, storage, error);

  g_mutex_lock (&self->lock);
  if (memory != NULL)
    self->n_allocations++;
  else
    self->active_bytes -= size_bytes;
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
