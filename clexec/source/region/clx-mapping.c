/* Places stay far below 2⁵³, so doubles hold them exactly. A quotient that is rounded to a whole
 * number only ever makes a box larger. */

#include "clexec/source/region/clx-mapping-private.h"

#include <math.h>

ClxAxes
clx_axes_from_shape (const ClxShape *shape, ClxStorage storage)
{
  guint n_cut = MIN (shape->n_axes, 3);
  ClxAxes axes = { MAX (n_cut, 1), .is_image = storage != CLX_STORAGE_BUFFER };
  gint64 stride = (gint64) clx_element_type_get_size (shape->type);

  for (guint i = n_cut; i < shape->n_axes; i++)
    stride *= (gint64) shape->axes[i];

  for (guint d = 0; d < 3; stride *= axes.lengths[d++])
    {
      axes.lengths[d] = d < n_cut ? (gint64) shape->axes[n_cut - 1 - d] : 1;
      axes.strides[d] = axes.is_image ? 1 : stride;
    }

  return axes;
}

ClxBox
clx_box_from_lengths (const gint64 lengths[3])
{
  return (ClxBox){ lengths[0] == 0 || lengths[1] == 0 || lengths[2] == 0,
                   .last = { lengths[0] - 1, lengths[1] - 1, lengths[2] - 1 } };
}

ClxBox
clx_box_from_region (const ClxRegion *region)
{
  guint n_cut = MIN (region->whole.n_axes, 3);
  ClxBox box = { clx_shape_get_n_elements (&region->part) == 0 };

  for (guint d = 0; d < n_cut; d++)
    {
      box.first[d] = (gint64) region->origin[n_cut - 1 - d];
      box.last[d] = box.first[d] + (gint64) region->part.axes[n_cut - 1 - d] - 1;
    }

  return box;
}

ClxRegion
clx_box_to_region (const ClxBox *self, const ClxShape *shape)
{
  guint n_cut = MIN (shape->n_axes, 3);
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  for (guint d = 0; d < n_cut; d++)
    {
      region.origin[n_cut - 1 - d] = self->is_empty ? 0 : self->first[d];
      region.part.axes[n_cut - 1 - d] = self->is_empty ? 0 : self->last[d] - self->first[d] + 1;
    }

  return region;
}

double
clx_box_get_share (const ClxBox *self, const gint64 lengths[3])
{
  double share = !self->is_empty;

  for (guint d = 0; !self->is_empty && d < 3; d++)
    share *= (double) (self->last[d] - self->first[d] + 1) / (double) lengths[d];

  return share;
}

gboolean
clx_box_include (ClxBox *self, const ClxBox *other)
{
  gboolean has_grown = self->is_empty;

  if (other->is_empty)
    return FALSE;
  if (self->is_empty)
    *self = *other;

  for (guint d = 0; d < 3; d++)
    {
      has_grown |= other->first[d] < self->first[d] || other->last[d] > self->last[d];
      self->first[d] = MIN (self->first[d], other->first[d]);
      self->last[d] = MAX (self->last[d], other->last[d]);
    }

  return has_grown;
}

ClxBox
clx_mapping_apply (const ClxMapping *self, const ClxAxes *axes, const ClxBox *items)
{
  ClxBox makers = { items->is_empty || self->items.is_empty }, box = { FALSE };

  for (guint d = 0; d < 3; d++)
    {
      makers.first[d] = MAX (items->first[d] - self->halo[d], self->items.first[d]);
      makers.last[d] = MIN (items->last[d] + self->halo[d], self->items.last[d]);
      makers.is_empty |= makers.first[d] > makers.last[d];
    }

  if (makers.is_empty)
    return CLX_EMPTY_BOX;

  for (guint d = 0; d < axes->n_axes; d++)
    {
      const ClxLinearRange *range = &self->axes[d];
      double low = range->low, high = range->high, last = (double) axes->lengths[d] - 1;

      if (last < 0 || axes->strides[d] == 0)
        return CLX_EMPTY_BOX;

      for (guint i = 0; i < 3; i++)
        {
          low +=
              range->factors[i] * (double) (range->factors[i] < 0 ? makers.last : makers.first)[i];
          high +=
              range->factors[i] * (double) (range->factors[i] < 0 ? makers.first : makers.last)[i];
        }

      /* A sampler takes the nearest pixel inside. */
      low = floor (low / (double) axes->strides[d]);
      high = floor (high / (double) axes->strides[d]);
      box.first[d] = (gint64) CLAMP (low, 0, last);
      box.last[d] = (gint64) CLAMP (high, 0, last);
    }

  return box;
}

/* Keeps id @axis of @items to where @range can lie between @low and @high. */
static void
narrow (ClxBox *items, guint axis, const ClxLinearRange *range, double low, double high)
{
  double factor = range->factors[axis], first, last;

  low -= range->high;
  high -= range->low;
  for (guint i = 0; i < 3; i++)
    if (i != axis)
      {
        low -= range->factors[i] * (double) (range->factors[i] < 0 ? items->first : items->last)[i];
        high -=
            range->factors[i] * (double) (range->factors[i] < 0 ? items->last : items->first)[i];
      }

  first = fmax (ceil ((factor < 0 ? high : low) / factor), (double) items->first[axis]);
  last = fmin (floor ((factor < 0 ? low : high) / factor), (double) items->last[axis]);
  items->is_empty |= first > last;
  if (!items->is_empty)
    {
      items->first[axis] = (gint64) first;
      items->last[axis] = (gint64) last;
    }
}

ClxBox
clx_mapping_invert (const ClxMapping *self, const ClxAxes *axes, const ClxBox *elements)
{
  ClxBox items = elements->is_empty ? CLX_EMPTY_BOX : self->items;

  for (guint d = 0; d < axes->n_axes && !items.is_empty; d++)
    {
      const ClxLinearRange *range = &self->axes[d];
      double low = (double) (elements->first[d] * axes->strides[d]);
      double high = (double) ((elements->last[d] + 1) * axes->strides[d] - 1);
      gboolean follows_ids = FALSE;

      for (guint axis = 0; axis < 3; axis++)
        if (range->factors[axis] != 0)
          {
            follows_ids = TRUE;
            narrow (&items, axis, range, low, high);
          }

      items.is_empty |= !follows_ids && (range->high < low || range->low > high);
    }

  return items;
}
