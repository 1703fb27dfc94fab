#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

/* Below this, a copy is cheaper than a new driver object and the arguments that change with it. */
#define MIN_BORROWED_BYTES ((gsize) 256 << 10)

ClxBlock *
clx_block_new (ClxCore *core, cl_mem memory, gsize size_bytes)
{
  static guint64 last_id;
  ClxBlock *self = g_new0 (ClxBlock, 1);

  self->core = clx_core_ref (core);
  self->n_refs = 1;
  self->id = __atomic_add_fetch (&last_id, 1, __ATOMIC_RELAXED);
  self->size_bytes = size_bytes;
  clx_handle_track (&core->handles, &self->handle, memory, clx_release_memory);
  return self;
}

void
clx_block_free (ClxBlock *self)
{
  /* The host's memory must outlast its buffer, which only a submit function ever has. */
  (self->is_borrowed ? clx_handle_release : clx_handle_drop) (&self->core->handles, &self->handle);
  g_clear_pointer (&self->last_write, clx_record_unref);
  clx_uses_clear (&self->reads);
  g_clear_pointer (&self->root, clx_block_unref);
  clx_core_unref (self->core);
  g_free (self);
}

gboolean
clx_block_can_borrow (ClxCore *core, GBytes *bytes, gsize alignment)
{
  gsize size_bytes;
  gconstpointer data = g_bytes_get_data (bytes, &size_bytes);

  if (alignment == 0)
    alignment = core->device->base_alignment_bytes;
  return core->device->shares_host_memory && size_bytes >= MIN_BORROWED_BYTES &&
         size_bytes <= core->device->max_allocation_bytes &&
         GPOINTER_TO_SIZE (data) % alignment == 0;
}

ClxBlock *
clx_block_borrow (ClxCore *core, GBytes *bytes)
{
  gsize size_bytes;
  gconstpointer data = g_bytes_get_data (bytes, &size_bytes);
  ClxBlock *self;
  cl_mem memory;

  /* If the driver refuses, the caller's copy will say why. */
  memory = CLX_DRIVER (clCreateBuffer (core->context.raw, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR,
                                       size_bytes, (gpointer) data, NULL));
  if (memory == NULL)
    return NULL;

  self = clx_block_new (core, memory, size_bytes);
  self->is_borrowed = TRUE;
  return self;
}

ClxBlock *
clx_block_new_view (ClxBlock *self, gsize offset_bytes, gsize size_bytes, GError **error)
{
  g_autoptr (ClxCoreUse) use = clx_core_enter (self->core, error);
  ClxBlock *root = clx_block_get_root (self), *view;
  cl_buffer_region region = { self->offset_bytes + offset_bytes, size_bytes };
  cl_int status;
  cl_mem memory;

  if (use == NULL)
    return NULL;
  if (size_bytes == 0)
    return clx_block_new (self->core, NULL, 0);
  if (size_bytes == self->size_bytes)
    return clx_block_ref (self);

  memory = CLX_DRIVER (
      clCreateSubBuffer (root->handle.raw, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
  if (!clx_check (status, error, "make a view of %zu bytes", size_bytes))
    return NULL;

  view = clx_block_new (self->core, memory, size_bytes);
  view->root = clx_block_ref (root);
  view->offset_bytes = region.origin;
  return view;
}

ClxBlock *
clx_block_ref (ClxBlock *self)
{
  g_atomic_int_inc (&self->n_refs);
  return self;
}

void
clx_block_unref (ClxBlock *self)
{
  if (!g_atomic_int_dec_and_test (&self->n_refs) || clx_process_is_forked ())
    return;

  g_clear_error (&self->loss);
  if (self->is_pooled)
    clx_block_pool_take_back (self);
  else
    clx_block_free (self);
}

ClxBlock *
clx_block_get_root (ClxBlock *self)
{
  return self->root != NULL ? self->root : self;
}

gboolean
clx_block_overlaps (ClxBlock *a, ClxBlock *b)
{
  return clx_block_get_root (a) == clx_block_get_root (b) &&
         a->offset_bytes < b->offset_bytes + b->size_bytes &&
         b->offset_bytes < a->offset_bytes + a->size_bytes;
}

ClxStorage
clx_block_get_storage (ClxBlock *self)
{
  return self->storage;
}

static void
add_conflict (ClxRecord *record, ClxQueue *queue, GPtrArray **records)
{
  if (record == NULL || record->queue == queue || clx_record_get_state (record) == CLX_RECORD_DONE)
    return;

  if (*records == NULL)
    *records = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_record_unref);
  g_ptr_array_add (*records, clx_record_ref (record));
}

void
clx_block_list_conflicts (ClxBlock *root, gboolean writes, ClxQueue *queue, GPtrArray **records)
{
  add_conflict (root->last_write, queue, records);
  for (guint i = 0; writes && i < root->reads.len; i++)
    add_conflict (root->reads.records[i], queue, records);
}
