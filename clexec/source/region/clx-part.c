#include "clexec/source/region/clx-part-private.h"

#include "clexec/source/region/clx-place-sum-private.h"
#include "clexec/source/tile/clx-tiling-private.h"

void
clx_part_clear (ClxFusedPart *self)
{
  for (guint i = 0; self->moving != NULL && i < self->moving->len; i++)
    g_free ((gpointer) g_array_index (self->moving, ClxMovingAccess, i).shape.amounts);
  g_clear_pointer (&self->moving, g_array_unref);
  g_clear_pointer (&self->mappings, g_array_unref);
}

void
clx_moving_access_map (const ClxMovingAccess *self, const ClxFusedPart *part,
                       const ClxAmount *amounts, const ClxAxes *axes, ClxMapping *mapping)
{
  const guint64 grid[3] = { part->extent[0], part->extent[1], part->extent[2] };
  ClxLaunchShape shape = self->shape;
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxInterval ids[3] = { { 0, part->extent[0] * part->extent[1] * part->extent[2] - 1 } };

  for (guint d = 0; !self->is_flat && d < 3; d++)
    ids[d].high = part->extent[d] - 1;

  shape.amounts = amounts;
  evaluator = clx_evaluator_new (self->facts->model, &shape);
  clx_evaluator_set_items (evaluator, ids);
  if (!clx_access_find_mapping (self->facts->model->accesses->pdata[self->access], evaluator,
                                self->is_flat ? grid : NULL, axes, mapping))
    mapping->items = CLX_EMPTY_BOX;
}

static gint64
get_taken (const ClxFusedPart *self, const ClxBox *items, guint axis)
{
  guint64 extent[3];
  gint64 taken[3];

  if (self->n_cores == 0)
    return self->taken[axis];

  for (guint d = 0; d < 3; d++)
    extent[d] = items->last[d] - items->first[d] + 1;
  clx_cpu_tiles_fit (self->taken, extent, self->n_dims, self->n_cores, self->last_halo, taken);
  return taken[axis];
}

void
clx_part_get_range (const ClxFusedPart *self, const ClxBox *items, const gsize local[3],
                    gsize range[3])
{
  for (guint d = 0; d < 3; d++)
    {
      gsize count = (items->last[d] - items->first[d]) / get_taken (self, items, d) + 1;

      range[d] = (self->is_tiled ? count : (count - 1) / local[d] + 1) * local[d];
    }
}

static gint64
get_window_value (const ClxPartValue *self, const ClxRegion *window)
{
  ClxAxes whole = clx_axes_from_shape (&window->whole, CLX_STORAGE_BUFFER);
  ClxAxes part = clx_axes_from_shape (&window->part, CLX_STORAGE_BUFFER);
  ClxBox box = clx_box_from_region (window);
  gint64 sum = 0;

  if (self->kind == CLX_PART_ORIGIN || self->kind == CLX_PART_LENGTH)
    return (self->kind == CLX_PART_ORIGIN ? box.first : part.lengths)[self->axis];

  for (guint d = 0; d < 3; d++)
    if (self->kind == CLX_PART_START_BYTES)
      sum += box.first[d] * whole.strides[d];
    else
      sum += (d == 0 ? self->bytes[0] : self->bytes[d] / whole.strides[d] * part.strides[d]) -
             (self->kind == CLX_PART_PLACE ? box.first[d] * part.strides[d] : 0);

  return self->kind == CLX_PART_START_BYTES ? sum : sum / self->unit_bytes;
}

guint64
clx_part_value_get (const ClxPartValue *self, const ClxFusedPart *part, const ClxBox *items,
                    const ClxRegion *window)
{
  switch (self->kind)
    {
    case CLX_PART_FROM:
      return items->first[self->axis];
    case CLX_PART_TO:
      return items->last[self->axis] + 1;
    case CLX_PART_TAKEN:
      return get_taken (part, items, self->axis);
    case CLX_PART_N_ELEMENTS:
      return clx_shape_get_n_elements (&window->part);
    case CLX_PART_SIZE_BYTES:
      return clx_shape_get_size_bytes (&window->part);
    default:
      return get_window_value (self, window);
    }
}
