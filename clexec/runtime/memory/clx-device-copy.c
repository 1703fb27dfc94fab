#include "clexec/runtime/memory/clx-allocation-pool-private.h"
#include "clexec/runtime/memory/clx-device-copy-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"

typedef struct
{
  cl_mem memory;
  gconstpointer element;
  gsize element_bytes, offset_bytes, size_bytes;
} Fill;

typedef struct
{
  ClxAllocation *allocations[2]; /* from, into */
  const ClxRegion *regions[2];
  ClxSlab slab;
} Copy;

void
clx_region_to_image_box (const ClxRegion *region, gsize origin[3], gsize extent[3])
{
  guint n_axes = region->whole.n_axes;

  for (guint i = 0; i < 3; i++)
    {
      origin[i] = i < n_axes ? region->origin[n_axes - 1 - i] : 0;
      extent[i] = i < n_axes ? region->part.axes[n_axes - 1 - i] : 1;
    }
}

void
clx_slab_get_origin (const ClxSlab *slab, guint side, gsize origin[3])
{
  origin[0] = slab->offset_bytes[side] % slab->pitch_bytes[side];
  origin[1] = slab->offset_bytes[side] / slab->pitch_bytes[side];
  origin[2] = 0;
}

static cl_int
enqueue_fill (const ClxCommand *command, gconstpointer data)
{
  const Fill *fill = data;

  return clEnqueueFillBuffer (command->queue, fill->memory, fill->element, fill->element_bytes,
                              fill->offset_bytes, fill->size_bytes, command->n_waits,
                              command->waits, command->event);
}

gboolean
clx_work_fill_region (ClxWork *self, guint lane, ClxAllocation *allocation, const ClxRegion *region,
                      gconstpointer element, ClxFence **mark, GError **error)
{
  Fill fill = { allocation->handle.raw, element, clx_element_type_get_size (region->part.type) };
  g_autoptr (ClxAllocation) pattern = NULL;
  ClxRegion packed;
  ClxSlabIter iter;

  if (clx_shape_get_n_elements (&region->part) == 0)
    return clx_work_emit_nothing (self, lane, mark, error);

  clx_region_init_whole (&packed, &region->part);
  clx_slab_iter_init (&iter, region, &packed);
  if (allocation->storage == CLX_STORAGE_BUFFER && iter.first.n_rows == 1)
    {
      fill.offset_bytes = iter.first.offset_bytes[0];
      fill.size_bytes = iter.first.row_bytes;
      return clx_work_emit (self, lane, enqueue_fill, &fill, fill.size_bytes / 4, mark, "fill",
                            "a buffer", error);
    }

  /* OpenCL fills no rectangles, and converts the colour for an image. A copy does neither. */
  pattern = clx_allocation_acquire (allocation->runtime, &region->part, CLX_STORAGE_BUFFER, error);
  if (pattern == NULL)
    return FALSE;

  clx_work_adopt (self, pattern);
  return clx_work_fill_region (self, lane, pattern, &packed, element, NULL, error) &&
         clx_work_copy_region (self, lane, pattern, &packed, allocation, region, mark, error);
}

/* PoCL crashes on a copy between a sub-buffer and an image or a rectangle. So copies name the root
 * of a view, and add its offset. */
static cl_mem
get_root_memory (const Copy *copy, guint side)
{
  return clx_allocation_get_root (copy->allocations[side])->handle.raw;
}

static cl_int
enqueue_buffer_copy (const ClxCommand *command, gconstpointer data)
{
  const Copy *copy = data;
  ClxSlab slab = copy->slab;
  cl_mem from = get_root_memory (copy, 0), into = get_root_memory (copy, 1);
  gsize extent[3] = { slab.row_bytes, slab.n_rows, 1 }, origins[2][3];

  slab.offset_bytes[0] += copy->allocations[0]->offset_bytes;
  slab.offset_bytes[1] += copy->allocations[1]->offset_bytes;
  if (slab.n_rows == 1)
    return clEnqueueCopyBuffer (command->queue, from, into, slab.offset_bytes[0],
                                slab.offset_bytes[1], slab.row_bytes, command->n_waits,
                                command->waits, command->event);

  clx_slab_get_origin (&slab, 0, origins[0]);
  clx_slab_get_origin (&slab, 1, origins[1]);
  return clEnqueueCopyBufferRect (command->queue, from, into, origins[0], origins[1], extent,
                                  slab.pitch_bytes[0], 0, slab.pitch_bytes[1], 0, command->n_waits,
                                  command->waits, command->event);
}

static cl_int
enqueue_image_copy (const ClxCommand *command, gconstpointer data)
{
  const Copy *copy = data;
  cl_mem from = get_root_memory (copy, 0), into = get_root_memory (copy, 1);
  gsize extents[2][3], origins[2][3];

  clx_region_to_image_box (copy->regions[0], origins[0], extents[0]);
  clx_region_to_image_box (copy->regions[1], origins[1], extents[1]);

  if (copy->allocations[0]->storage == CLX_STORAGE_BUFFER)
    return clEnqueueCopyBufferToImage (command->queue, from, into,
                                       copy->allocations[0]->offset_bytes, origins[1], extents[1],
                                       command->n_waits, command->waits, command->event);
  if (copy->allocations[1]->storage == CLX_STORAGE_BUFFER)
    return clEnqueueCopyImageToBuffer (command->queue, from, into, origins[0], extents[0],
                                       copy->allocations[1]->offset_bytes, command->n_waits,
                                       command->waits, command->event);

  return clEnqueueCopyImage (command->queue, from, into, origins[0], origins[1], extents[0],
                             command->n_waits, command->waits, command->event);
}

static gboolean
is_rectangle_between_views (const Copy *copy)
{
  ClxSlabIter iter;

  if (get_root_memory (copy, 0) != get_root_memory (copy, 1) ||
      (copy->allocations[0]->root == NULL && copy->allocations[1]->root == NULL))
    return FALSE;

  clx_slab_iter_init (&iter, copy->regions[0], copy->regions[1]);
  return iter.first.n_rows > 1;
}

/* OpenCL copies an image only to one of the same format, or to a buffer without gaps; and a
 * rectangle within one buffer only between rows of one length. */
static gboolean
needs_detour (const Copy *copy)
{
  ClxStorage from = copy->allocations[0]->storage, into = copy->allocations[1]->storage;
  const ClxRegion *buffer = copy->regions[from == CLX_STORAGE_BUFFER ? 0 : 1];

  if (from == into)
    return is_rectangle_between_views (copy);
  if (from != CLX_STORAGE_BUFFER && into != CLX_STORAGE_BUFFER)
    return TRUE;

  return !clx_shape_equal (&buffer->part, &buffer->whole);
}

gboolean
clx_work_copy_region (ClxWork *self, guint lane, ClxAllocation *from, const ClxRegion *from_region,
                      ClxAllocation *into, const ClxRegion *into_region, ClxFence **mark,
                      GError **error)
{
  Copy copy = { { from, into }, { from_region, into_region } };
  gsize n_items = clx_shape_get_size_bytes (&from_region->part) / 4;
  ClxSlabIter iter;

  if (clx_shape_get_n_elements (&from_region->part) == 0)
    return clx_work_emit_nothing (self, lane, mark, error);

  if (needs_detour (&copy))
    {
      g_autoptr (ClxAllocation) between =
          clx_allocation_acquire (from->runtime, &from_region->part, CLX_STORAGE_BUFFER, error);
      ClxRegion packed;

      if (between == NULL)
        return FALSE;

      clx_work_adopt (self, between);
      clx_region_init_whole (&packed, &from_region->part);
      return clx_work_copy_region (self, lane, from, from_region, between, &packed, NULL, error) &&
             clx_work_copy_region (self, lane, between, &packed, into, into_region, mark, error);
    }

  if (from->storage != CLX_STORAGE_BUFFER || into->storage != CLX_STORAGE_BUFFER)
    return clx_work_emit (self, lane, enqueue_image_copy, &copy, n_items, mark, "copy", "an image",
                          error);

  clx_slab_iter_init (&iter, from_region, into_region);
  while (clx_slab_iter_next (&iter, &copy.slab))
    if (!clx_work_emit (self, lane, enqueue_buffer_copy, &copy, n_items / iter.n_slabs,
                        iter.index == iter.n_slabs ? mark : NULL, "copy", "a buffer", error))
      return FALSE;

  return TRUE;
}

gboolean
clx_work_fill (ClxWork *self, guint lane, ClxAllocation *allocation, const ClxShape *shape,
               gconstpointer element, ClxFence **mark, GError **error)
{
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  return clx_work_fill_region (self, lane, allocation, &region, element, mark, error);
}

gboolean
clx_work_copy (ClxWork *self, guint lane, ClxAllocation *from, ClxAllocation *into,
               const ClxShape *shape, ClxFence **mark, GError **error)
{
  ClxRegion regions[2];

  if (from == into)
    return clx_work_emit_nothing (self, lane, mark, error);

  clx_region_init_whole (&regions[0],
                         from->storage != CLX_STORAGE_BUFFER ? &from->image_shape : shape);
  clx_region_init_whole (&regions[1],
                         into->storage != CLX_STORAGE_BUFFER ? &into->image_shape : shape);
  return clx_work_copy_region (self, lane, from, &regions[0], into, &regions[1], mark, error);
}

static cl_int
enqueue_peek (const ClxCommand *command, gconstpointer data)
{
  const Fill *peek = data;

  return clEnqueueReadBuffer (command->queue, peek->memory, CL_FALSE, 0, peek->size_bytes,
                              &command->fence->peeked, command->n_waits, command->waits,
                              command->event);
}

ClxFence *
clx_work_peek (ClxWork *self, guint lane, ClxAllocation *allocation, gsize size_bytes,
               GError **error)
{
  Fill peek = { allocation->handle.raw, .size_bytes = MIN (size_bytes, sizeof (guint64)) };
  ClxFence *mark = NULL;

  clx_work_emit (self, lane, enqueue_peek, &peek, 0, &mark, "read", "a flag", error);
  return mark;
}

gconstpointer
clx_work_get_peeked (ClxFence *mark)
{
  return &mark->peeked;
}
