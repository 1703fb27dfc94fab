#pragma once

#include "clexec/base/clx-array.h"
#include "clexec/base/clx-region-private.h"

struct _ClxArray
{
  ClxShape shape;
  gsize strides_bytes[CLX_MAX_AXES];
  GBytes *bytes; /* from the first element to the end of the last */
  guint8 *data;  /* of those */

  GMutex lock;    /* guards the one below */
  GBytes *packed; /* what clx_array_get_bytes() has made of a strided array, or NULL */
};

/* Takes over @bytes, which has the size of @shape. */
ClxArray *clx_array_new_take (const ClxShape *shape, GBytes *bytes);

/* A part of @self, without a copy. The whole of @region is the shape of @self or a regrouping of
 * it. The view has the shape of the part, unless the components of its vectors lie apart: then they
 * stay an axis. It may hold the application's memory, as @self does. */
ClxArray *clx_array_new_view (const ClxArray *self, const ClxRegion *region);

/* The rest is in clx-strides.c. */

/* Whether the elements follow each other in C order, without a gap. */
gboolean clx_array_is_packed (const ClxArray *self);

/* How many bytes follow each other without a gap. */
gsize clx_array_get_run_bytes (const ClxArray *self);

/* Whether the array consists of rows of @row_bytes without a gap, at even distances. */
gboolean clx_array_get_pitch (const ClxArray *self, gsize row_bytes, gsize *pitch_bytes);

/* Copy a range of the bytes that the array would have if it were packed. */
void clx_array_gather (const ClxArray *self, gsize offset_bytes, gsize size_bytes, gpointer into);
void clx_array_scatter (const ClxArray *self, gsize offset_bytes, gsize size_bytes,
                        gconstpointer from);
