#pragma once

#include "clexec/base/clx-region-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"

/* Like clx_work_fill() and clx_work_copy(), for parts. They may take many commands. */
gboolean clx_work_fill_region (ClxWork *self, guint lane, ClxAllocation *allocation,
                               const ClxRegion *region, gconstpointer element, ClxFence **mark,
                               GError **error);
gboolean clx_work_copy_region (ClxWork *self, guint lane, ClxAllocation *from,
                               const ClxRegion *from_region, ClxAllocation *into,
                               const ClxRegion *into_region, ClxFence **mark, GError **error);

/* A region of an image as OpenCL wants it: three numbers, x first. */
void clx_region_to_image_box (const ClxRegion *region, gsize origin[3], gsize extent[3]);

/* One side of a slab as the origin of a rectangle. */
void clx_slab_get_origin (const ClxSlab *slab, guint side, gsize origin[3]);
