#pragma once

#include "clexec/base/clx-shape-private.h"

/* A box of elements within data of some shape. */
typedef struct
{
  ClxShape whole;
  ClxShape part;
  gsize origin[CLX_MAX_AXES];
} ClxRegion;

void clx_region_init_whole (ClxRegion *region, const ClxShape *shape);
gboolean clx_region_init (ClxRegion *region, const ClxShape *whole, const gsize *origin,
                          gsize n_origin, const gsize *axes, gsize n_axes, GError **error);

/* Whether two regions of one whole have an element in common. */
gboolean clx_region_intersects (const ClxRegion *a, const ClxRegion *b);

/* Whether @inner lies in @outer. */
gboolean clx_region_holds (const ClxRegion *outer, const ClxRegion *inner);

/* Such an @inner, as a region of the part that @outer is. */
ClxRegion clx_region_within (const ClxRegion *inner, const ClxRegion *outer);

/* Rows of bytes at even distances, at two places. */
typedef struct
{
  gsize row_bytes, n_rows;
  gsize offset_bytes[2], pitch_bytes[2];
} ClxSlab;

/* Walks two regions of the same part in as few slabs as it can: one row, if both are contiguous. */
typedef struct
{
  const ClxRegion *regions[2];
  gsize strides[2][CLX_MAX_AXES];
  guint n_outer_axes;
  gsize index, n_slabs;
  ClxSlab first;
} ClxSlabIter;

void clx_slab_iter_init (ClxSlabIter *iter, const ClxRegion *a, const ClxRegion *b);
gboolean clx_slab_iter_next (ClxSlabIter *iter, ClxSlab *slab);
