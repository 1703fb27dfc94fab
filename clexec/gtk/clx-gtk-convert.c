#include "clexec/clexec-gtk.h"
#include "clexec/gtk/clx-gtk-download-private.h"

/* Replaces @pixels with a packed copy in a form that both sides take. The result owns it. */
static GBytes *
convert (ClxPixels *pixels, guint n_channels, GError **error)
{
  ClxPixels from = *pixels;
  GBytes *bytes;

  *pixels = clx_pixels_packed (from.width, from.height,
                               from.scalar == CLX_SCALAR_HALF ? CLX_SCALAR_FLOAT : from.scalar,
                               n_channels, n_channels);
  bytes = clx_pixels_allocate (pixels, error);
  if (bytes != NULL)
    clx_pixels_convert (&from, pixels);
  return bytes;
}

/**
 * clx_gtk_array_from_pixbuf:
 * @pixbuf: a pixbuf
 * @error: return location for an error
 *
 * Describes the pixels of @pixbuf as an array, without a copy: `uchar4[height, width]` if it has
 * alpha, and else `uchar[height, width, 3]`.
 *
 * The array keeps @pixbuf alive, and sees any later change of its pixels.
 *
 * Returns: (transfer full): the array
 * Since: 1.1
 */
ClxArray *
clx_gtk_array_from_pixbuf (GdkPixbuf *pixbuf, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  guint n_channels;
  ClxPixels pixels;

  g_return_val_if_fail (GDK_IS_PIXBUF (pixbuf), NULL);

  n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  pixels = clx_pixels_packed (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf),
                              CLX_SCALAR_UCHAR, n_channels, n_channels);
  pixels.row_stride_bytes = gdk_pixbuf_get_rowstride (pixbuf);
  /* Pixels that were only lent for reading move once anybody asks to write them. */
  pixels.data = gdk_pixbuf_get_pixels (pixbuf);
  bytes = g_bytes_new_with_free_func (pixels.data, gdk_pixbuf_get_byte_length (pixbuf),
                                      g_object_unref, g_object_ref (pixbuf));

  return clx_pixels_to_array (&pixels, n_channels == 4 ? 2 : 3, bytes, error);
}

/**
 * clx_gtk_array_from_texture:
 * @texture: a texture
 * @error: return location for an error
 *
 * Reads @texture as RGBA that is not premultiplied: `uchar4[height, width]`, or `ushort4` for a
 * texture of 16 bits, or `float4` for one of halves or floats.
 *
 * It takes about as long as a copy of the pixels. Any thread may call it that may use @texture.
 *
 * Returns: (transfer full): the array
 * Since: 1.1
 */
ClxArray *
clx_gtk_array_from_texture (GdkTexture *texture, GError **error)
{
  g_autoptr (GBytes) downloaded = NULL;
  g_autoptr (GBytes) bytes = NULL;
  ClxPixels pixels;

  g_return_val_if_fail (GDK_IS_TEXTURE (texture), NULL);

  downloaded = clx_gtk_download (texture, &pixels, error);
  if (downloaded == NULL)
    return NULL;

  bytes = pixels.n_channels == 4 && !pixels.premultiplied && pixels.scalar != CLX_SCALAR_HALF
              ? g_bytes_ref (downloaded)
              : convert (&pixels, 4, error);
  return bytes != NULL ? clx_pixels_to_array (&pixels, 2, bytes, error) : NULL;
}

static GdkMemoryFormat
get_format (const ClxPixels *pixels)
{
  static const GdkMemoryFormat formats[CLX_N_SCALARS][2] = {
    [CLX_SCALAR_UCHAR] = { GDK_MEMORY_R8G8B8, GDK_MEMORY_R8G8B8A8 },
    [CLX_SCALAR_USHORT] = { GDK_MEMORY_R16G16B16, GDK_MEMORY_R16G16B16A16 },
    [CLX_SCALAR_HALF] = { GDK_MEMORY_R16G16B16_FLOAT, GDK_MEMORY_R16G16B16A16_FLOAT },
    [CLX_SCALAR_FLOAT] = { GDK_MEMORY_R32G32B32_FLOAT, GDK_MEMORY_R32G32B32A32_FLOAT },
  };

  return formats[pixels->scalar][pixels->n_channels == 4];
}

static gboolean
has_format (const ClxPixels *pixels)
{
  gssize sample_bytes = clx_scalar_get_size (pixels->scalar);

  return pixels->n_channels > 1 && pixels->channel_stride_bytes == sample_bytes &&
         pixels->pixel_stride_bytes == pixels->n_channels * sample_bytes &&
         pixels->row_stride_bytes >= (gssize) pixels->width * pixels->pixel_stride_bytes;
}

/**
 * clx_gtk_texture_from_array:
 * @array: a picture
 * @error: return location for an error
 *
 * Makes a texture of the same depth as @array. Any thread may call it.
 *
 * A picture has the shape `[height, width]` and pixels of one, three or four components, or the
 * shape `[height, width, channels]`. They are grey, RGB, or RGBA that is not premultiplied, and of
 * `uchar`, `ushort`, `half` or `float`. Floats go from 0 to 1.
 *
 * The texture shares the memory of RGB and RGBA pixels that follow each other without a gap, which
 * must then stay as it is. Others, such as grey ones or those of `uchar3`, are copied.
 *
 * Returns: (transfer full): the texture
 * Since: 1.1
 */
GdkTexture *
clx_gtk_texture_from_array (ClxArray *array, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  ClxPixels pixels;

  g_return_val_if_fail (array != NULL, NULL);

  if (!clx_pixels_from_array (&pixels, array, error))
    return NULL;

  bytes = has_format (&pixels) ? g_bytes_ref (clx_array_get_strided_bytes (array))
                               : convert (&pixels, MAX (pixels.n_channels, 3), error);
  if (bytes == NULL)
    return NULL;

  return gdk_memory_texture_new ((int) pixels.width, (int) pixels.height, get_format (&pixels),
                                 bytes, pixels.row_stride_bytes);
}
