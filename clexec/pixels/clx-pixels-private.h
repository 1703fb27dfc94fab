#pragma once

/* Pictures in the host's memory, for the GTK library and the GStreamer plugin. */

#include "clexec/base/clx-array.h"
#include "clexec/base/clx-element-type-private.h"

/* Integers span their whole range, and floats go from 0 to 1. */
typedef struct
{
  guint8 *data; /* the first channel of the top left pixel */
  gsize width;
  gsize height;
  ClxScalar scalar; /* uchar, ushort, half or float */
  guint n_channels; /* 1 for grey, 3 for RGB, 4 for RGBA */
  gboolean premultiplied;
  gssize row_stride_bytes;
  gssize pixel_stride_bytes;
  gssize channel_stride_bytes;
} ClxPixels;

/* Without gaps, and without data yet. A pixel has the room of @n_stored_channels. */
ClxPixels clx_pixels_packed (gsize width, gsize height, ClxScalar scalar, guint n_channels,
                             guint n_stored_channels);

/* Gives packed pixels their data, all zeros, which the result owns. */
GBytes *clx_pixels_allocate (ClxPixels *self, GError **error);

/* Grey becomes three equal channels, and a missing alpha is opaque. @to has the size of @from, is
 * not premultiplied, and does not hold halves. */
void clx_pixels_convert (const ClxPixels *from, const ClxPixels *to);

/* Describes @array, which keeps the data. Fails unless it is a picture. */
gboolean clx_pixels_from_array (ClxPixels *self, ClxArray *array, GError **error);

/* An array over the same data, which lies in @bytes. With two axes a pixel is one element, and with
 * three the last axis has its channels. No stride may be negative. */
ClxArray *clx_pixels_to_array (const ClxPixels *self, guint n_axes, GBytes *bytes, GError **error);
