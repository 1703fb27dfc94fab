/* BMP, ICO, TGA, XPM, SVG and the other formats of 8 bits that gdk-pixbuf has. libvips hands most
 * of them to ImageMagick, which decodes a picture to learn its size. */

#include "codec-private.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct
{
  CodecPicture *picture;
  CodecExtent extent;
  GError *refusal;
  gsize n_decoded;
} Load;

static void
check_size (GdkPixbufLoader *loader, int width, int height, Load *load)
{
  if (load->picture->width == 0 && load->refusal == NULL)
    {
      load->picture->width = width;
      load->picture->height = height;
      codec_picture_choose_pages (load->picture, load->extent, &load->refusal);
    }

  if (load->refusal != NULL || load->extent == CODEC_READ_HEADER)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
count_pixels (GdkPixbufLoader *loader, int x, int y, int width, int height, Load *load)
{
  load->n_decoded += (gsize) width * height;
}

/* The loader for BMP shows what there is of a file that was cut short, and reports no error. */
static gboolean
is_complete (GdkPixbufLoader *loader, const Load *load)
{
  g_autofree char *format = gdk_pixbuf_format_get_name (gdk_pixbuf_loader_get_format (loader));

  return !g_str_equal (format, "bmp") ||
         load->n_decoded >= load->picture->width * load->picture->height;
}

static gboolean
copy_pixels (GdkPixbuf *pixbuf, CodecPicture *picture, GError **error)
{
  gsize row_bytes;
  guint8 *samples;

  picture->width = gdk_pixbuf_get_width (pixbuf);
  picture->height = gdk_pixbuf_get_height (pixbuf);
  picture->n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  row_bytes = picture->width * picture->n_channels;
  samples = codec_picture_allocate (picture, error);
  for (gsize y = 0; samples != NULL && y < picture->height; y++)
    memcpy (samples + y * row_bytes,
            gdk_pixbuf_read_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf), row_bytes);
  return samples != NULL;
}

gboolean
codec_read_pixbuf (GBytes *contents, CodecExtent extent, CodecPicture *picture, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GError) failure = NULL;
  Load load = { picture, extent };

  picture->scalar = CLX_SCALAR_UCHAR;
  picture->n_pages = 1;
  picture->n_channels = 3;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (check_size), &load);
  g_signal_connect (loader, "area-updated", G_CALLBACK (count_pixels), &load);

  /* A write that fails closes the loader itself. */
  if (gdk_pixbuf_loader_write_bytes (loader, contents, &failure))
    gdk_pixbuf_loader_close (loader, &failure);

  if (load.refusal != NULL)
    {
      g_propagate_error (error, load.refusal);
      return FALSE;
    }
  if (extent == CODEC_READ_HEADER && picture->width > 0)
    return TRUE;
  if (g_error_matches (failure, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE))
    return codec_fail_as_unknown (error);
  if (failure != NULL)
    return codec_fail (error, "%s", failure->message);
  if (gdk_pixbuf_loader_get_pixbuf (loader) == NULL || !is_complete (loader, &load))
    return codec_fail_as_short (error);
  return copy_pixels (gdk_pixbuf_loader_get_pixbuf (loader), picture, error);
}
