#include "clexec/base/clx-region-private.h"

void
clx_region_init_whole (ClxRegion *region, const ClxShape *shape)
{
  *region = (ClxRegion){ *shape, *shape };
}

gboolean
clx_region_init (ClxRegion *region, const ClxShape *whole, const gsize *origin, gsize n_origin,
                 const gsize *axes, gsize n_axes, GError **error)
{
  g_autofree char *text = clx_shape_to_string (whole);

  if (n_origin != whole->n_axes || n_axes != whole->n_axes)
    {
      g_set_error (
          error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
          "A region of %s needs an origin and a shape of %u axes, but they have %zu and %zu", text,
          whole->n_axes, n_origin, n_axes);
      return FALSE;
    }

  clx_region_init_whole (region, whole);
  for (guint i = 0; i < n_axes; i++)
    {
      if (origin[i] > whole->axes[i] || axes[i] > whole->axes[i] - origin[i])
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
                       "%zu elements from index %zu do not fit axis %u of %s", axes[i], origin[i],
                       i, text);
          return FALSE;
        }

      region->origin[i] = origin[i];
      region->part.axes[i] = axes[i];
    }

  return TRUE;
}

gboolean
clx_region_intersects (const ClxRegion *a, const ClxRegion *b)
{
  for (guint i = 0; i < a->whole.n_axes; i++)
    if (MAX (a->origin[i], b->origin[i]) >=
        MIN (a->origin[i] + a->part.axes[i], b->origin[i] + b->part.axes[i]))
      return FALSE;

  return TRUE;
}

gboolean
clx_region_holds (const ClxRegion *outer, const ClxRegion *inner)
{
  for (guint i = 0; i < outer->whole.n_axes; i++)
    if (inner->origin[i] < outer->origin[i] ||
        inner->origin[i] + inner->part.axes[i] > outer->origin[i] + outer->part.axes[i])
      return FALSE;

  return TRUE;
}

ClxRegion
clx_region_within (const ClxRegion *inner, const ClxRegion *outer)
{
  ClxRegion region = { outer->part, outer->part };

  for (guint i = 0; i < outer->part.n_axes; i++)
    {
      region.part.axes[i] = inner->part.axes[i];
      region.origin[i] = inner->origin[i] - outer->origin[i];
    }

  return region;
}

void
clx_slab_iter_init (ClxSlabIter *iter, const ClxRegion *a, const ClxRegion *b)
{
  const ClxShape *part = &a->part;
  gsize element_bytes = clx_element_type_get_size (part->type);
  ClxSlab *first = &iter->first;
  guint axis = part->n_axes;

  *iter = (ClxSlabIter){ { a, b }, .n_slabs = clx_shape_get_n_elements (part) > 0 };
  *first = (ClxSlab){ element_bytes, 1 };

  for (guint side = 0; side < 2; side++)
    for (gsize i = part->n_axes, stride = element_bytes; i-- > 0;)
      {
        iter->strides[side][i] = stride;
        first->offset_bytes[side] += iter->regions[side]->origin[i] * stride;
        stride *= iter->regions[side]->whole.axes[i];
      }

  /* A row takes in axes, from the fastest on, for as long as they follow without a gap. */
  while (axis > 0 &&
         (part->axes[axis - 1] == 1 || (iter->strides[0][axis - 1] == first->row_bytes &&
                                        iter->strides[1][axis - 1] == first->row_bytes)))
    first->row_bytes *= part->axes[--axis];

  if (axis > 0)
    {
      first->n_rows = part->axes[--axis];
      first->pitch_bytes[0] = iter->strides[0][axis];
      first->pitch_bytes[1] = iter->strides[1][axis];
    }

  iter->n_outer_axes = axis;
  while (axis > 0)
    iter->n_slabs *= part->axes[--axis];
}

gboolean
clx_slab_iter_next (ClxSlabIter *iter, ClxSlab *slab)
{
  gsize rest = iter->index;

  if (iter->index == iter->n_slabs)
    return FALSE;

  *slab = iter->first;
  for (guint axis = iter->n_outer_axes; axis-- > 0;)
    {
      gsize length = iter->regions[0]->part.axes[axis];

      slab->offset_bytes[0] += rest % length * iter->strides[0][axis];
      slab->offset_bytes[1] += rest % length * iter->strides[1][axis];
      rest /= length;
    }

  iter->index++;
  return TRUE;
}
