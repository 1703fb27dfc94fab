#include "codec-private.h"

#define MAX_SIDE 10000000
#define MAX_SAMPLES (4.0 * CODEC_MAX_PIXELS)

gboolean
codec_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_IO_ERROR, G_IO_ERROR_FAILED, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* The first line has the cause, and the others its consequences. */
gboolean
codec_fail_in_vips (GError **error)
{
  g_autofree char *messages = vips_error_buffer_copy ();

  return codec_fail (error, "%.*s", (int) strcspn (messages, "\n"),
                     *messages != '\0' ? messages : "libvips failed");
}

gboolean
codec_fail_as_damaged (GError **error)
{
  codec_fail_in_vips (error);
  g_prefix_error (error, "it is damaged, cut short or of a kind that cannot be read: ");
  return FALSE;
}

gboolean
codec_fail_as_short (GError **error)
{
  return codec_fail (error, "it ends before the picture does");
}

gboolean
codec_fail_as_unknown (GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               "it is no .npy file, and no picture of a known format");
  return FALSE;
}

gboolean
codec_picture_choose_pages (CodecPicture *self, CodecExtent extent, GError **error)
{
  g_autofree char *pages = NULL;
  double n_pixels;

  self->n_pages = extent == CODEC_READ_ALL_PAGES ? self->n_file_pages : 1;
  n_pixels = (double) self->n_pages * (double) self->height * (double) self->width;
  if (n_pixels == 0 || self->n_channels == 0)
    return codec_fail (error, "it has no pixels");

  pages = self->n_pages > 1 ? g_strdup_printf ("%zu pages of ", self->n_pages) : g_strdup ("");
  if (n_pixels > CODEC_MAX_PIXELS)
    return codec_fail (error, "it has %s%zu × %zu pixels; the limit is %d in all", pages,
                       self->width, self->height, CODEC_MAX_PIXELS);
  if (n_pixels * (double) self->n_channels > MAX_SAMPLES)
    return codec_fail (error,
                       "it has %s%zu × %zu pixels of %zu channels; the limit is %.0f samples",
                       pages, self->width, self->height, self->n_channels, MAX_SAMPLES);
  return TRUE;
}

gboolean
codec_picture_check_sides (const CodecPicture *self, GError **error)
{
  return (MAX (self->n_pages * self->height, self->width) <= MAX_SIDE &&
          self->n_channels <= G_MAXUINT16) ||
         codec_fail (error,
                     "libvips takes up to %d columns, as many rows in all pages, and %d channels; "
                     "use a .npy file",
                     MAX_SIDE, G_MAXUINT16);
}

gsize
codec_picture_get_size_bytes (const CodecPicture *self)
{
  return self->n_pages * self->height * self->width * self->n_channels *
         clx_scalar_get_size (self->scalar);
}

guint8 *
codec_picture_allocate (CodecPicture *self, GError **error)
{
  gsize size_bytes = codec_picture_get_size_bytes (self);
  guint8 *data = g_try_malloc (size_bytes);

  g_clear_pointer (&self->samples, g_bytes_unref);
  if (data != NULL)
    self->samples = g_bytes_new_take (data, size_bytes);
  else
    codec_fail (error, "there is no memory for %zu bytes", size_bytes);
  return data;
}

/* Setting the Exif data also sets its thumbnail, which would show the input. */
void
codec_copy_metadata (VipsImage *from, VipsImage *to)
{
  static const char *const names[] = { VIPS_META_ICC_NAME, VIPS_META_EXIF_NAME, VIPS_META_XMP_NAME,
                                       VIPS_META_IPTC_NAME, VIPS_META_RESOLUTION_UNIT };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      if (vips_image_get_typeof (from, names[i]) != 0 &&
          vips_image_get (from, names[i], &value) == 0)
        vips_image_set (to, names[i], &value);
    }

  vips_image_remove (to, "jpeg-thumbnail-data");
}
