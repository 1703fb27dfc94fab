#include "codec-private.h"

#include <math.h>

#define JPEG_QUALITY 95
#define WEBP_EFFORT 1
#define USUAL_PIXELS_PER_MM (72 / 25.4)

/* libvips's resolution where a file has none. */
#define UNKNOWN_PIXELS_PER_MM 1.0

/* Offsets have 32 bits in a plain TIFF file, and its tags need room too. */
#define MAX_PLAIN_TIFF_BYTES (3U << 30)

static const VipsBandFormat formats[CLX_N_SCALARS] = {
  [CLX_SCALAR_UCHAR] = VIPS_FORMAT_UCHAR,   [CLX_SCALAR_CHAR] = VIPS_FORMAT_CHAR,
  [CLX_SCALAR_USHORT] = VIPS_FORMAT_USHORT, [CLX_SCALAR_SHORT] = VIPS_FORMAT_SHORT,
  [CLX_SCALAR_UINT] = VIPS_FORMAT_UINT,     [CLX_SCALAR_INT] = VIPS_FORMAT_INT,
  [CLX_SCALAR_FLOAT] = VIPS_FORMAT_FLOAT,   [CLX_SCALAR_DOUBLE] = VIPS_FORMAT_DOUBLE,
};

static VipsInterpretation
interpret (const CodecPicture *picture)
{
  gboolean is_rgb = picture->n_channels == 3 || picture->n_channels == 4;

  if (picture->scalar == CLX_SCALAR_USHORT)
    return is_rgb ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_GREY16;
  return is_rgb ? VIPS_INTERPRETATION_sRGB : VIPS_INTERPRETATION_B_W;
}

static gboolean
has_field (VipsImage *image, const char *name)
{
  return vips_image_get_typeof (image, name) != 0;
}

static gboolean
has_resolution (const VipsImage *metadata)
{
  return metadata->Xres > 0 && metadata->Yres > 0 && metadata->Xres != UNKNOWN_PIXELS_PER_MM;
}

/* JPEG wraps IPTC data in a block of Photoshop's. libvips neither adds nor removes that. */
static gboolean
can_keep_iptc (VipsImage *image, CliFormat format)
{
  const void *iptc;
  gsize size_bytes;

  return format == CLI_FORMAT_JPEG &&
         vips_image_get_blob (image, VIPS_META_IPTC_NAME, &iptc, &size_bytes) == 0 &&
         g_strstr_len (iptc, (gssize) size_bytes, "Photoshop") == iptc;
}

/* Returns whether there is anything to write. */
static gboolean
add_metadata (VipsImage *image, VipsImage *metadata, CliFormat format, CodecDropped *dropped)
{
  const void *profile;
  gsize size_bytes;

  codec_copy_metadata (metadata, image);
  vips_image_set_int (image, VIPS_META_ORIENTATION, 1);
  if (has_resolution (metadata))
    {
      image->Xres = metadata->Xres;
      image->Yres = metadata->Yres;
    }

  if (has_field (image, VIPS_META_ICC_NAME) &&
      vips_image_get_blob (image, VIPS_META_ICC_NAME, &profile, &size_bytes) == 0 &&
      !vips_icc_is_compatible_profile (image, profile, size_bytes))
    dropped->profile = vips_image_remove (image, VIPS_META_ICC_NAME);
  if (has_field (image, VIPS_META_IPTC_NAME) && !can_keep_iptc (image, format))
    dropped->iptc = vips_image_remove (image, VIPS_META_IPTC_NAME);
  dropped->tiff_exif = has_field (metadata, CODEC_META_UNREAD_EXIF);
  dropped->exif = format == CLI_FORMAT_TIFF && has_field (image, VIPS_META_EXIF_NAME);

  return fabs (image->Xres - USUAL_PIXELS_PER_MM) + fabs (image->Yres - USUAL_PIXELS_PER_MM) >
             0.01 ||
         has_field (image, VIPS_META_ICC_NAME) || has_field (image, VIPS_META_EXIF_NAME) ||
         has_field (image, VIPS_META_XMP_NAME) || has_field (image, VIPS_META_IPTC_NAME);
}

/* Without "strip", libvips makes up Exif data for every file. */
static int
save (VipsImage *image, const CodecPicture *picture, CliFormat format, gboolean strip, void **data,
      gsize *size_bytes)
{
  if (format == CLI_FORMAT_JPEG)
    return vips_jpegsave_buffer (image, data, size_bytes, "strip", strip, "Q", JPEG_QUALITY,
                                 "subsample_mode", VIPS_FOREIGN_SUBSAMPLE_ON, NULL);
  if (format == CLI_FORMAT_PNG)
    return vips_pngsave_buffer (image, data, size_bytes, "strip", strip, "filter",
                                VIPS_FOREIGN_PNG_FILTER_ALL, "bitdepth",
                                picture->scalar == CLX_SCALAR_USHORT ? 16 : 8, NULL);
  if (format == CLI_FORMAT_WEBP)
    return vips_webpsave_buffer (image, data, size_bytes, "strip", strip, "lossless", TRUE,
                                 "effort", WEBP_EFFORT, NULL);
  return vips_tiffsave_buffer (image, data, size_bytes, "strip", strip, "page_height",
                               (int) picture->height, "bigtiff",
                               g_bytes_get_size (picture->samples) > MAX_PLAIN_TIFF_BYTES, NULL);
}

GBytes *
codec_write (const CodecPicture *picture, CliFormat format, CodecDropped *dropped, GError **error)
{
  gsize size_bytes;
  const void *samples = g_bytes_get_data (picture->samples, &size_bytes);
  g_autoptr (OwnedImage) image = NULL;
  gboolean has_metadata;
  void *data;

  if (!codec_picture_check_sides (picture, error))
    return NULL;

  image = vips_image_new_from_memory (samples, size_bytes, (int) picture->width,
                                      (int) (picture->n_pages * picture->height),
                                      (int) picture->n_channels, formats[picture->scalar]);
  if (image == NULL)
    {
      codec_fail_in_vips (error);
      return NULL;
    }

  image->Type = interpret (picture);
  image->Xres = image->Yres = USUAL_PIXELS_PER_MM;
  has_metadata = picture->metadata != NULL &&
                 add_metadata (image, VIPS_IMAGE (picture->metadata), format, dropped);
  if (save (image, picture, format, !has_metadata, &data, &size_bytes) == 0)
    return g_bytes_new_take (
        data, format == CLI_FORMAT_PNG ? codec_drop_second_exif (data, size_bytes) : size_bytes);

  codec_fail_in_vips (error);
  return NULL;
}
