#include "cli-picture.h"

#include "cli-console.h"
#include "cli-metadata.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

#define MAX_PIXELS (G_GINT64_CONSTANT (1) << 28)
#define JPEG_QUALITY "95"

gboolean
cli_picture_takes (ClxScalar scalar)
{
  return scalar == CLX_SCALAR_UCHAR || scalar == CLX_SCALAR_FLOAT;
}

static void
refuse_huge (GdkPixbufLoader *loader, int width, int height, GError **refusal)
{
  if ((gint64) width * height <= MAX_PIXELS || *refusal != NULL)
    return;

  g_set_error (refusal, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
               "it has %d × %d pixels; the limit is %" G_GINT64_FORMAT " in all", width, height,
               MAX_PIXELS);
  gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
count_pixels (GdkPixbufLoader *loader, int x, int y, int width, int height, gint64 *n_decoded)
{
  *n_decoded += (gint64) width * height;
}

/* Most loaders show what there is of a file that was cut short, and report no error. */
static gboolean
is_complete (GdkPixbufLoader *loader, GBytes *contents, gint64 n_decoded)
{
  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  g_autofree char *format = gdk_pixbuf_format_get_name (gdk_pixbuf_loader_get_format (loader));

  if (g_strv_contains ((const char *[]){ "bmp", "pnm", NULL }, format))
    return n_decoded >= (gint64) gdk_pixbuf_get_width (pixbuf) * gdk_pixbuf_get_height (pixbuf);
  return !cli_metadata_lacks_end (contents);
}

static GdkPixbuf *
load_upright (GBytes *contents, const char *path, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GError) refusal = NULL;
  g_autoptr (GError) failure = NULL;
  gint64 n_decoded = 0;
  GdkPixbuf *pixbuf;

  g_signal_connect (loader, "size-prepared", G_CALLBACK (refuse_huge), &refusal);
  g_signal_connect (loader, "area-updated", G_CALLBACK (count_pixels), &n_decoded);

  /* A write that fails closes the loader itself. */
  if (gdk_pixbuf_loader_write_bytes (loader, contents, &failure))
    gdk_pixbuf_loader_close (loader, &failure);
  if (g_error_matches (failure, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE))
    g_prefix_error (&failure, "it is no .npy file, and no picture that gdk-pixbuf reads: ");
  if (refusal != NULL || failure != NULL)
    {
      g_propagate_error (error, g_error_copy (refusal != NULL ? refusal : failure));
      return NULL;
    }

  pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (pixbuf == NULL || !is_complete (loader, contents, n_decoded))
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "it ends before the picture does");
      return NULL;
    }

  if (cli_metadata_is_deep (contents, pixbuf))
    cli_complain ("“%s” has more than 8 bits a channel, and only 8 are read; "
                  "a .npy file keeps the full precision",
                  path);

  cli_metadata_add_orientation (contents, pixbuf);
  pixbuf = gdk_pixbuf_apply_embedded_orientation (pixbuf);
  if (pixbuf == NULL)
    g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY, "there is no memory to turn it");
  return pixbuf;
}

/* Returns whether every pixel is opaque. */
static gboolean
convert_row (const guint8 *source, guint n_source_channels, gsize width, ClxScalar scalar,
             guint n_channels, guint8 *row)
{
  gboolean opaque = TRUE;

  for (gsize x = 0; x < width; x++, source += n_source_channels)
    {
      float pixel[4] = { source[0], source[1], source[2],
                         n_source_channels == 4 ? source[3] : 255 };

      opaque = opaque && pixel[3] == 255;
      if (n_channels == 1)
        pixel[0] = (float) (299 * source[0] + 587 * source[1] + 114 * source[2]) / 1000;

      for (guint c = 0; c < n_channels; c++)
        if (scalar == CLX_SCALAR_FLOAT)
          ((float *) row)[x * n_channels + c] = pixel[c] / 255;
        else
          row[x * n_channels + c] = (guint8) lrintf (pixel[c]);
    }

  return opaque;
}

ClxArray *
cli_picture_decode (GBytes *contents, const char *path, ClxScalar scalar, guint n_channels,
                    GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = load_upright (contents, path, error);
  ClxShape shape = { { scalar, 1 }, 3 };
  gsize width, height, stride;
  gboolean opaque = TRUE;
  ClxArray *array;
  guint8 *data;

  if (pixbuf == NULL)
    return NULL;

  shape.axes[0] = height = gdk_pixbuf_get_height (pixbuf);
  shape.axes[1] = width = gdk_pixbuf_get_width (pixbuf);
  shape.axes[2] = n_channels =
      n_channels > 0 ? n_channels : (guint) gdk_pixbuf_get_n_channels (pixbuf);
  stride = width * n_channels * clx_scalar_get_size (scalar);
  if (scalar == CLX_SCALAR_UCHAR && n_channels == (guint) gdk_pixbuf_get_n_channels (pixbuf) &&
      stride == (gsize) gdk_pixbuf_get_rowstride (pixbuf) &&
      !cli_metadata_is_premultiplied (contents))
    {
      g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (
          gdk_pixbuf_read_pixels (pixbuf), height * stride, g_object_unref, g_object_ref (pixbuf));

      return clx_array_new ("uchar", shape.axes, shape.n_axes, pixels, error);
    }

  array = cli_array_allocate (&shape, &data, error);
  for (gsize y = 0; array != NULL && y < height; y++)
    opaque &= convert_row (gdk_pixbuf_read_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf),
                           gdk_pixbuf_get_n_channels (pixbuf), width, scalar, n_channels,
                           data + y * stride);

  if (!opaque && cli_metadata_is_premultiplied (contents))
    cli_complain ("“%s” is a TIFF file with transparency, whose colours are read multiplied by "
                  "their alpha; a PNG file keeps them",
                  path);
  if (!opaque && n_channels < 4)
    cli_complain ("“%s” has transparency, and the input has no channel for it", path);
  return array;
}

typedef struct
{
  gboolean clipped;
  gboolean transparent;
} Losses;

static guint8
quantize (const guint8 *data, ClxScalar scalar, gsize index, Losses *losses)
{
  float level;

  if (scalar == CLX_SCALAR_UCHAR)
    return data[index];

  level = roundf (((const float *) data)[index] * 255);
  losses->clipped |= !(level >= 0 && level <= 255);
  return level > 0 ? (guint8) MIN (level, 255) : 0;
}

static void
fill_pixbuf (GdkPixbuf *pixbuf, ClxArray *array, guint n_channels, Losses *losses)
{
  const guint8 *data = g_bytes_get_data (clx_array_get_bytes (array), NULL);
  ClxShape shape = cli_array_get_shape (array);
  gboolean has_alpha = gdk_pixbuf_get_has_alpha (pixbuf);
  gsize index = 0;

  for (gsize y = 0; y < shape.axes[0]; y++)
    {
      guint8 *out = gdk_pixbuf_get_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf);

      for (gsize x = 0; x < shape.axes[1]; x++, index += n_channels)
        {
          for (guint c = 0; c < 3; c++)
            *out++ = quantize (data, shape.type.scalar, index + (n_channels > 1 ? c : 0), losses);

          if (has_alpha)
            *out++ = quantize (data, shape.type.scalar, index + 3, losses);
          else if (n_channels == 4)
            losses->transparent |= quantize (data, shape.type.scalar, index + 3, losses) < 255;
        }
    }
}

/* The number of channels, or 0 if @shape is not that of a picture. */
static guint
count_channels (const ClxShape *shape)
{
  gsize n_channels = shape->n_axes == 2 ? 1 : shape->n_axes == 3 ? shape->axes[2] : 0;
  gsize n_pixels = n_channels > 0 ? shape->axes[0] * shape->axes[1] : 0;

  if (!cli_picture_takes (shape->type.scalar) || n_pixels == 0 || n_pixels > MAX_PIXELS)
    return 0;
  return n_channels == 1 || n_channels == 3 || n_channels == 4 ? n_channels : 0;
}

/* It shares the pixels of @array if they need no conversion. */
static GdkPixbuf *
make_pixbuf (ClxArray *array, guint n_channels, gboolean has_alpha, Losses *losses)
{
  ClxShape shape = cli_array_get_shape (array);
  int height = (int) shape.axes[0], width = (int) shape.axes[1];
  GdkPixbuf *pixbuf;

  if (shape.type.scalar == CLX_SCALAR_UCHAR && n_channels == (has_alpha ? 4 : 3))
    return gdk_pixbuf_new_from_data (g_bytes_get_data (clx_array_get_bytes (array), NULL),
                                     GDK_COLORSPACE_RGB, has_alpha, 8, width, height,
                                     width * (int) n_channels, NULL, NULL);

  pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, has_alpha, 8, width, height);
  if (pixbuf != NULL)
    fill_pixbuf (pixbuf, array, n_channels, losses);
  return pixbuf;
}

GBytes *
cli_picture_encode (ClxArray *array, const char *path, gboolean jpeg, GError **error)
{
  ClxShape shape = cli_array_get_shape (array);
  guint n_channels = count_channels (&shape);
  g_autofree char *declaration = clx_shape_to_string (&shape);
  g_autoptr (GdkPixbuf) pixbuf = NULL;
  Losses losses = { FALSE };
  gsize size_bytes;
  char *contents;

  if (n_channels > 0)
    pixbuf = make_pixbuf (array, n_channels, n_channels == 4 && !jpeg, &losses);
  if (pixbuf == NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "%s " CLI_NO_PICTURE, declaration);
      return NULL;
    }

  if (losses.clipped)
    cli_complain ("“%s”: values outside 0 to 1 were clipped; a .npy file keeps them", path);
  if (losses.transparent)
    cli_complain ("“%s”: JPEG has no transparency; a PNG file keeps it", path);

  if (!gdk_pixbuf_save_to_buffer (pixbuf, &contents, &size_bytes, jpeg ? "jpeg" : "png", error,
                                  jpeg ? "quality" : NULL, JPEG_QUALITY, NULL))
    return NULL;
  return g_bytes_new_take (contents, size_bytes);
}
