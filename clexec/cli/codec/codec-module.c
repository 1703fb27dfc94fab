#include "codec-private.h"

#include <gmodule.h>

/* As bytes, pixels of any type can be turned. */
static gboolean
turn_page (const CodecPicture *picture, const guint8 *source, int orientation, guint8 *page,
           GError **error)
{
  gsize size_bytes = codec_picture_get_size_bytes (picture) / picture->n_pages;
  int pixel_bytes = (int) (picture->n_channels * clx_scalar_get_size (picture->scalar));
  g_autoptr (OwnedImage) stored =
      vips_image_new_from_memory (source, size_bytes, (int) picture->width, (int) picture->height,
                                  pixel_bytes, VIPS_FORMAT_UCHAR);
  g_autoptr (OwnedImage) turned = NULL;
  g_autoptr (OwnedImage) target = NULL;

  if (stored == NULL)
    return codec_fail_in_vips (error);

  vips_image_set_int (stored, VIPS_META_ORIENTATION, orientation);
  if (vips_autorot (stored, &turned, NULL) == 0)
    target = vips_image_new_from_memory (page, size_bytes, turned->Xsize, turned->Ysize,
                                         pixel_bytes, VIPS_FORMAT_UCHAR);
  return (target != NULL && vips_image_write (turned, target) == 0) || codec_fail_in_vips (error);
}

static gboolean
turn_pages (CodecPicture *picture, int orientation, GError **error)
{
  g_autoptr (GBytes) stored = g_steal_pointer (&picture->samples);
  const guint8 *source = g_bytes_get_data (stored, NULL);
  gsize page_bytes = codec_picture_get_size_bytes (picture) / picture->n_pages;
  guint8 *data =
      codec_picture_check_sides (picture, error) ? codec_picture_allocate (picture, error) : NULL;

  for (gsize i = 0; data != NULL && i < picture->n_pages; i++)
    if (!turn_page (picture, source + i * page_bytes, orientation, data + i * page_bytes, error))
      return FALSE;
  return data != NULL;
}

/* XMP data may repeat the orientation, as an attribute or as an element. */
static void
reset_xmp_orientation (VipsImage *metadata)
{
  g_autoptr (GRegex) pattern = NULL;
  g_autoptr (GMatchInfo) match = NULL;
  const void *xmp;
  gsize size_bytes;
  char *upright;
  int end;

  if (vips_image_get_typeof (metadata, VIPS_META_XMP_NAME) == 0 ||
      vips_image_get_blob (metadata, VIPS_META_XMP_NAME, &xmp, &size_bytes) != 0)
    return;

  pattern = g_regex_new ("tiff:Orientation\\s*(=\\s*[\"']|>)\\s*[2-8]", G_REGEX_RAW, 0, NULL);
  if (!g_regex_match_full (pattern, xmp, (gssize) size_bytes, 0, 0, &match, NULL))
    return;

  g_match_info_fetch_pos (match, 0, NULL, &end);
  upright = g_memdup2 (xmp, size_bytes);
  upright[end - 1] = '1';
  vips_image_set_blob_copy (metadata, VIPS_META_XMP_NAME, upright, size_bytes);
  g_free (upright);
}

static gboolean
turn_upright (CodecPicture *picture, GError **error)
{
  VipsImage *metadata = VIPS_IMAGE (picture->metadata);
  int orientation = vips_image_get_orientation (metadata);

  if (orientation != 1 && picture->samples != NULL && !turn_pages (picture, orientation, error))
    return FALSE;

  if (orientation != 1)
    reset_xmp_orientation (metadata);
  if (vips_image_get_orientation_swap (metadata))
    {
      VIPS_SWAP (gsize, picture->width, picture->height);
      VIPS_SWAP (double, metadata->Xres, metadata->Yres);
    }
  return TRUE;
}

static gboolean
has_grey_profile (VipsImage *metadata)
{
  g_autoptr (OwnedImage) grey = vips_image_new ();
  const void *profile;
  gsize size_bytes;

  grey->Bands = 1;
  grey->Type = VIPS_INTERPRETATION_B_W;
  return vips_image_get_typeof (metadata, VIPS_META_ICC_NAME) != 0 &&
         vips_image_get_blob (metadata, VIPS_META_ICC_NAME, &profile, &size_bytes) == 0 &&
         vips_icc_is_compatible_profile (grey, profile, size_bytes);
}

static gboolean
read_stored (GBytes *contents, CodecExtent extent, CodecPicture *picture, GError **error)
{
  static CodecReader *const readers[] = { codec_read_vips, codec_read_tiff, codec_read_netpbm,
                                          codec_read_pixbuf };

  for (gsize i = 0; i < G_N_ELEMENTS (readers) && g_bytes_get_size (contents) > 0; i++)
    {
      g_autoptr (GError) failure = NULL;

      codec_picture_clear (picture);
      picture->n_file_pages = 1;
      if (readers[i](contents, extent, picture, &failure))
        return TRUE;
      if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
    }

  return codec_fail_as_unknown (error);
}

static gboolean
read_picture (GBytes *contents, CodecExtent extent, CodecPicture *picture, GError **error)
{
  vips_error_clear ();
  if (!read_stored (contents, extent, picture, error))
    return FALSE;
  if (picture->metadata == NULL)
    return TRUE;

  picture->has_grey_profile = has_grey_profile (VIPS_IMAGE (picture->metadata));
  return turn_upright (picture, error);
}

/* libvips warns of every tag that it does not know, and gdk-pixbuf of a load that ends after the
 * header. What spoils pixels is an error. */
static void
ignore_warning (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

G_MODULE_EXPORT CodecOpen clexec_codec;

const Codec *
clexec_codec (GError **error)
{
  static const Codec codec = { read_picture, codec_write };

  g_log_set_handler ("VIPS", G_LOG_LEVEL_WARNING, ignore_warning, NULL);
  g_log_set_handler ("GdkPixbuf", G_LOG_LEVEL_WARNING, ignore_warning, NULL);
  if (VIPS_INIT ("clexec") != 0)
    {
      codec_fail_in_vips (error);
      return NULL;
    }

  vips_cache_set_max (0);
  return &codec;
}
