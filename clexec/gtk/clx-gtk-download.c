#include "clexec/gtk/clx-gtk-download-private.h"

#include <gtk/gtk.h>

#if GTK_CHECK_VERSION(4, 10, 0)

/* By name, as every other version of GTK adds formats: "g8a8", "r16g16b16-float". */
static ClxScalar
choose_scalar (GdkMemoryFormat format)
{
  g_autoptr (GEnumClass) formats = g_type_class_ref (GDK_TYPE_MEMORY_FORMAT);
  const char *name = g_enum_get_value (formats, format)->value_nick;

  if (strstr (name, "float") != NULL)
    return CLX_SCALAR_FLOAT;
  return name[strcspn (name, "0123456789")] == '8' ? CLX_SCALAR_UCHAR : CLX_SCALAR_USHORT;
}

GBytes *
clx_gtk_download (GdkTexture *texture, ClxPixels *pixels, GError **error)
{
  ClxScalar scalar = choose_scalar (gdk_texture_get_format (texture));
  g_autoptr (GdkTextureDownloader) downloader = gdk_texture_downloader_new (texture);
  gsize stride_bytes;
  GBytes *bytes;

  gdk_texture_downloader_set_format (downloader, scalar == CLX_SCALAR_UCHAR ? GDK_MEMORY_R8G8B8A8
                                                 : scalar == CLX_SCALAR_USHORT
                                                     ? GDK_MEMORY_R16G16B16A16
                                                     : GDK_MEMORY_R32G32B32A32_FLOAT);
  bytes = gdk_texture_downloader_download_bytes (downloader, &stride_bytes);

  *pixels = clx_pixels_packed (gdk_texture_get_width (texture), gdk_texture_get_height (texture),
                               scalar, 4, 4);
  pixels->data = (guint8 *) g_bytes_get_data (bytes, NULL);
  pixels->row_stride_bytes = stride_bytes;
  return bytes;
}

#else

/* Before 4.10, a download has 8 bits and is premultiplied. Only a TIFF file gets the true pixels,
 * which these versions write in the host's byte order, uncompressed and in one strip. */

enum
{
  TAG_BITS_PER_SAMPLE = 258,
  TAG_STRIP_OFFSETS = 273,
  TAG_SAMPLES_PER_PIXEL = 277,
  TAG_EXTRA_SAMPLES = 338,
  TAG_SAMPLE_FORMAT = 339,
};

#define TYPE_SHORT 3
#define ASSOCIATED_ALPHA 1
#define FLOAT_SAMPLES 3
#define ENTRY_BYTES 12

/* 0 beyond the end. */
static guint32
read_number (GBytes *tiff, gsize offset, gsize size_bytes)
{
  gconstpointer data = g_bytes_get_region (tiff, size_bytes, offset, 1);
  guint16 small = 0;
  guint32 large = 0;

  if (data != NULL)
    memcpy (size_bytes == sizeof small ? (gpointer) &small : &large, data, size_bytes);
  return small | large;
}

/* The first value of @tag, or 0. */
static guint32
read_tag (GBytes *tiff, guint tag)
{
  gsize directory = read_number (tiff, 4, 4);

  for (gsize i = 0; i < read_number (tiff, directory, 2); i++)
    {
      gsize entry = directory + 2 + i * ENTRY_BYTES;
      gsize size_bytes = read_number (tiff, entry + 2, 2) == TYPE_SHORT ? 2 : 4;
      gboolean is_inline = read_number (tiff, entry + 4, 4) * size_bytes <= 4;

      if (read_number (tiff, entry, 2) == tag)
        return read_number (tiff, is_inline ? entry + 8 : read_number (tiff, entry + 8, 4),
                            size_bytes);
    }

  return 0;
}

static gboolean
describe (GBytes *tiff, GdkTexture *texture, ClxPixels *pixels)
{
  guint n_bits = read_tag (tiff, TAG_BITS_PER_SAMPLE);
  guint n_channels = read_tag (tiff, TAG_SAMPLES_PER_PIXEL);
  ClxScalar scalar = read_tag (tiff, TAG_SAMPLE_FORMAT) == FLOAT_SAMPLES
                         ? (n_bits == 16 ? CLX_SCALAR_HALF : CLX_SCALAR_FLOAT)
                         : (n_bits == 16 ? CLX_SCALAR_USHORT : CLX_SCALAR_UCHAR);

  if (n_channels != 3 && n_channels != 4)
    return FALSE;

  *pixels = clx_pixels_packed (gdk_texture_get_width (texture), gdk_texture_get_height (texture),
                               scalar, n_channels, n_channels);
  pixels->premultiplied = read_tag (tiff, TAG_EXTRA_SAMPLES) == ASSOCIATED_ALPHA;
  pixels->data = (guint8 *) g_bytes_get_region (tiff, pixels->row_stride_bytes,
                                                read_tag (tiff, TAG_STRIP_OFFSETS), pixels->height);
  return pixels->data != NULL;
}

GBytes *
clx_gtk_download (GdkTexture *texture, ClxPixels *pixels, GError **error)
{
  g_autoptr (GBytes) tiff = gdk_texture_save_to_tiff_bytes (texture);

  if (tiff != NULL && describe (tiff, texture, pixels))
    return g_steal_pointer (&tiff);

  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED,
               "GTK does not hand over the pixels of a texture of %d × %d",
               gdk_texture_get_width (texture), gdk_texture_get_height (texture));
  return NULL;
}

#endif
