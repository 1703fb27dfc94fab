#include "clexec/base/clx-number-private.h"
#include "clexec/base/clx-refuse-private.h"
#include "clexec/base/clx-shape-private.h"
#include "clexec/pixels/clx-pixels-private.h"

#define RUN_LENGTH 256

ClxPixels
clx_pixels_packed (gsize width, gsize height, ClxScalar scalar, guint n_channels,
                   guint n_stored_channels)
{
  gsize pixel_bytes = n_stored_channels * clx_scalar_get_size (scalar);

  return (ClxPixels){
    .width = width,
    .height = height,
    .scalar = scalar,
    .n_channels = n_channels,
    .row_stride_bytes = width * pixel_bytes,
    .pixel_stride_bytes = pixel_bytes,
    .channel_stride_bytes = clx_scalar_get_size (scalar),
  };
}

GBytes *
clx_pixels_allocate (ClxPixels *self, GError **error)
{
  self->data = g_try_malloc0_n (self->height, self->row_stride_bytes);
  if (self->data != NULL)
    return g_bytes_new_take (self->data, self->height * self->row_stride_bytes);

  g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY,
               "The host has no memory for a picture of %zu × %zu pixels", self->width,
               self->height);
  return NULL;
}

static guint8 *
locate (const ClxPixels *self, gssize x, gssize y, gssize channel)
{
  return self->data + y * self->row_stride_bytes + x * self->pixel_stride_bytes +
         channel * self->channel_stride_bytes;
}

/* The samples need not be aligned. */
static void
load (ClxScalar scalar, const guint8 *sample, gssize stride_bytes, gsize count, float *values)
{
  guint16 deep;

  for (gsize i = 0; i < count; i++, sample += stride_bytes)
    if (scalar == CLX_SCALAR_UCHAR)
      values[i] = (float) *sample / G_MAXUINT8;
    else if (scalar == CLX_SCALAR_USHORT)
      {
        memcpy (&deep, sample, sizeof deep);
        values[i] = (float) deep / G_MAXUINT16;
      }
    else if (scalar == CLX_SCALAR_FLOAT)
      memcpy (&values[i], sample, sizeof (float));
    else
      values[i] = (float) clx_number_load (scalar, sample).d;
}

/* Rounds as the command does when it writes a picture. NaN becomes 0. */
static guint
quantize (float value, guint max)
{
  double level = value * (float) max;

  return level > 0 ? (guint) (MIN (level, max) + 0.5) : 0;
}

static void
store (ClxScalar scalar, guint8 *sample, gssize stride_bytes, gsize count, const float *values)
{
  for (gsize i = 0; i < count; i++, sample += stride_bytes)
    if (scalar == CLX_SCALAR_UCHAR)
      *sample = quantize (values[i], G_MAXUINT8);
    else if (scalar == CLX_SCALAR_USHORT)
      memcpy (sample, &(guint16){ quantize (values[i], G_MAXUINT16) }, sizeof (guint16));
    else
      memcpy (sample, &values[i], sizeof (float));
}

static void
convert_run (const ClxPixels *from, const ClxPixels *to, gsize x, gsize y, gsize count)
{
  float alphas[RUN_LENGTH], values[RUN_LENGTH];

  if (from->n_channels == 4)
    load (from->scalar, locate (from, x, y, 3), from->pixel_stride_bytes, count, alphas);
  else
    for (gsize i = 0; i < count; i++)
      alphas[i] = 1;

  for (guint c = 0; c < MIN (to->n_channels, 3); c++)
    {
      load (from->scalar, locate (from, x, y, from->n_channels > 1 ? c : 0),
            from->pixel_stride_bytes, count, values);
      for (gsize i = 0; from->premultiplied && i < count; i++)
        values[i] = alphas[i] > 0 ? values[i] / alphas[i] : 0;
      store (to->scalar, locate (to, x, y, c), to->pixel_stride_bytes, count, values);
    }

  if (to->n_channels == 4)
    store (to->scalar, locate (to, x, y, 3), to->pixel_stride_bytes, count, alphas);
}

void
clx_pixels_convert (const ClxPixels *from, const ClxPixels *to)
{
  for (gsize y = 0; y < from->height; y++)
    for (gsize x = 0; x < from->width; x += RUN_LENGTH)
      convert_run (from, to, x, y, MIN (RUN_LENGTH, from->width - x));
}

static gboolean
is_picture (const ClxShape *shape, gsize n_channels)
{
  ClxScalar scalar = shape->type.scalar;

  return (shape->n_axes == 2 || (shape->n_axes == 3 && shape->type.width == 1)) &&
         (n_channels == 1 || n_channels == 3 || n_channels == 4) &&
         (scalar == CLX_SCALAR_UCHAR || scalar == CLX_SCALAR_USHORT || scalar == CLX_SCALAR_HALF ||
          scalar == CLX_SCALAR_FLOAT) &&
         clx_shape_get_n_elements (shape) > 0 && MAX (shape->axes[0], shape->axes[1]) <= G_MAXINT;
}

gboolean
clx_pixels_from_array (ClxPixels *self, ClxArray *array, GError **error)
{
  gsize n_axes, n_channels;
  const gsize *axes = clx_array_get_shape (array, &n_axes);
  const gsize *strides_bytes = clx_array_get_strides (array, &n_axes);
  ClxShape shape;

  clx_shape_parse (&shape, clx_array_get_element_type (array), axes, n_axes, NULL);
  n_channels = n_axes == 3 ? axes[2] : shape.type.width;
  if (!is_picture (&shape, n_channels))
    {
      g_autofree char *text = clx_shape_to_string (&shape);

      return clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT,
                         "%s is no picture, which has rows of grey, RGB or RGBA pixels of uchar, "
                         "ushort, half or float, such as uchar4[480, 640]",
                         text);
    }

  *self = clx_pixels_packed (axes[1], axes[0], shape.type.scalar, n_channels, n_channels);
  self->data = (guint8 *) g_bytes_get_data (clx_array_get_strided_bytes (array), NULL);
  self->row_stride_bytes = strides_bytes[0];
  self->pixel_stride_bytes = strides_bytes[1];
  if (n_axes == 3)
    self->channel_stride_bytes = strides_bytes[2];
  return TRUE;
}

ClxArray *
clx_pixels_to_array (const ClxPixels *self, guint n_axes, GBytes *bytes, GError **error)
{
  ClxElementType type = { self->scalar, n_axes == 2 ? self->n_channels : 1 };
  const gsize shape[] = { self->height, self->width, self->n_channels };
  const gsize strides_bytes[] = { self->row_stride_bytes, self->pixel_stride_bytes,
                                  self->channel_stride_bytes };

  return clx_array_new_strided (
      clx_element_type_get_name (type), shape, n_axes, strides_bytes, n_axes, bytes,
      self->data - (const guint8 *) g_bytes_get_data (bytes, NULL), error);
}
