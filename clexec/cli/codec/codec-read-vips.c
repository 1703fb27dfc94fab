#include "codec-private.h"

typedef struct
{
  const char *name;
  gboolean has_pages;
} Loader;

/* Not those that run other programs, render documents or decode before the size is known. */
static const Loader loaders[] = {
  { "jpegload_source" },       { "pngload_source" },       { "tiffload_source", TRUE },
  { "webpload_source", TRUE }, { "gifload_source", TRUE }, { "heifload_source", TRUE },
  { "jxlload_source" },        { "jp2kload_source" },      { "radload_source" },
};

static const ClxScalar scalars[VIPS_FORMAT_LAST] = {
  [VIPS_FORMAT_UCHAR] = CLX_SCALAR_UCHAR,   [VIPS_FORMAT_CHAR] = CLX_SCALAR_CHAR,
  [VIPS_FORMAT_USHORT] = CLX_SCALAR_USHORT, [VIPS_FORMAT_SHORT] = CLX_SCALAR_SHORT,
  [VIPS_FORMAT_UINT] = CLX_SCALAR_UINT,     [VIPS_FORMAT_INT] = CLX_SCALAR_INT,
  [VIPS_FORMAT_FLOAT] = CLX_SCALAR_FLOAT,   [VIPS_FORMAT_DOUBLE] = CLX_SCALAR_DOUBLE,
};

static VipsSource *
new_source (GBytes *contents)
{
  return vips_source_new_from_memory (g_bytes_get_data (contents, NULL),
                                      g_bytes_get_size (contents));
}

static const Loader *
find_loader (GBytes *contents)
{
  g_autoptr (OwnedSource) source = new_source (contents);

  for (gsize i = 0; i < G_N_ELEMENTS (loaders); i++)
    if (vips_type_find ("VipsForeignLoad", loaders[i].name) != 0 &&
        vips_foreign_is_a_source (loaders[i].name, source) > 0)
      return &loaders[i];
  return NULL;
}

/* Reads the header alone. Pages lie one below the other. */
static VipsImage *
open_image (const Loader *loader, GBytes *contents, gboolean all_pages, VipsFailOn fail_on)
{
  g_autoptr (OwnedSource) source = new_source (contents);
  VipsImage *image = NULL;

  vips_call (loader->name, source, &image, "access", VIPS_ACCESS_SEQUENTIAL, "memory", TRUE,
             "fail_on", fail_on, all_pages ? "n" : NULL, -1, NULL);
  return image;
}

/* Each colour is what its own ink and the black one leave of white. */
static int
convert_inks (VipsImage *inks, VipsImage **rgb)
{
  VipsImage **steps = (VipsImage **) vips_object_local_array (VIPS_OBJECT (*rgb), 6);
  double white = vips_image_get_format_max (inks->BandFmt);

  if (vips_invert (inks, &steps[0], NULL) ||
      vips_extract_band (steps[0], &steps[1], 0, "n", 3, NULL) ||
      vips_extract_band (steps[0], &steps[2], 3, NULL) ||
      vips_multiply (steps[1], steps[2], &steps[3], NULL) ||
      vips_linear1 (steps[3], &steps[4], 1 / white, 0.5 / white, NULL) ||
      vips_cast (steps[4], &steps[5], inks->BandFmt, NULL))
    return -1;
  return vips_image_write (steps[5], *rgb);
}

/* By way of floats, since the direct way from 8 bits dithers. */
static int
convert_lab (VipsImage *lab, VipsImage **rgb)
{
  g_autoptr (OwnedImage) floats = NULL;
  VipsInterpretation space =
      lab->BandFmt == VIPS_FORMAT_UCHAR ? VIPS_INTERPRETATION_sRGB : VIPS_INTERPRETATION_RGB16;

  return vips_colourspace (lab, &floats, VIPS_INTERPRETATION_LAB, NULL) ||
         vips_colourspace (floats, rgb, space, NULL);
}

/* Plain samples of grey or RGB, still to be decoded. */
static VipsImage *
unpack_colours (VipsImage *image, CodecPicture *picture)
{
  g_autoptr (OwnedImage) plain = NULL;
  int status;

  if (image->Type == VIPS_INTERPRETATION_CMYK && vips_band_format_isuint (image->BandFmt))
    {
      picture->converted_from = "CMYK";
      plain = vips_image_new ();
      status = convert_inks (image, &plain);
    }
  else if (image->Type == VIPS_INTERPRETATION_LAB || image->Type == VIPS_INTERPRETATION_LABS ||
           image->Type == VIPS_INTERPRETATION_LABQ)
    {
      picture->converted_from = "Lab";
      status = convert_lab (image, &plain);
    }
  else
    status = vips_image_decode (image, &plain);

  return status == 0 ? g_steal_pointer (&plain) : NULL;
}

static GObject *
take_metadata (VipsImage *image, const CodecPicture *picture, const CodecTiffFacts *tiff)
{
  VipsImage *metadata = vips_image_new ();

  codec_copy_metadata (image, metadata);
  if (picture->converted_from != NULL)
    vips_image_remove (metadata, VIPS_META_ICC_NAME);
  vips_image_set_int (metadata, VIPS_META_ORIENTATION, vips_image_get_orientation (image));
  if (tiff->has_exif)
    vips_image_set_int (metadata, CODEC_META_UNREAD_EXIF, TRUE);
  metadata->Xres = picture->is_tiff ? tiff->x_pixels_per_mm : image->Xres;
  metadata->Yres = picture->is_tiff ? tiff->y_pixels_per_mm : image->Yres;
  return G_OBJECT (metadata);
}

/* The bits of the first component, from the marker that starts a JPEG 2000 stream; or 0. */
static int
find_jpeg_2000_bits (GBytes *contents)
{
  const guint8 *start;

  for (gsize offset = 0; (start = g_bytes_get_region (contents, 1, offset, 43)) != NULL; offset++)
    if (memcmp (start, "\xff\x4f\xff\x51", 4) == 0 &&
        (offset == 0 || (offset >= 4 && memcmp (start - 4, "jp2c", 4) == 0) ||
         (offset >= 12 && memcmp (start - 12, "jp2c", 4) == 0)))
      return (start[42] & 0x7f) + 1;

  return 0;
}

/* libvips moves the samples of JPEG 2000 and HEIF to the top of their type, with zeros below. */
static VipsImage *
restore_samples (VipsImage *image, const Loader *loader, GBytes *contents, CodecPicture *picture)
{
  int n_bits = g_str_has_prefix (loader->name, "jp2k") ? find_jpeg_2000_bits (contents) : 0;
  int n_spare_bits;
  VipsImage *restored = NULL;

  if (vips_image_get_typeof (image, "heif-bitdepth") != 0)
    vips_image_get_int (image, "heif-bitdepth", &n_bits);

  n_spare_bits = 8 * (int) VIPS_IMAGE_SIZEOF_ELEMENT (image) - n_bits;
  if (n_bits <= 0 || n_spare_bits <= 0 || picture->converted_from != NULL)
    return g_object_ref (image);

  if (vips_band_format_isuint (image->BandFmt))
    picture->white = (1U << n_bits) - 1;
  vips_rshift_const1 (image, &restored, n_spare_bits, NULL);
  return restored;
}

/* A TIFF file that libvips refuses is left to codec_read_tiff(). */
static gboolean
refuse (const CodecPicture *picture, GError **error)
{
  if (!picture->is_tiff)
    return codec_fail_as_damaged (error);

  vips_error_clear ();
  return codec_fail_as_unknown (error);
}

static gboolean
decode (VipsImage *image, CodecPicture *picture, GError **error)
{
  gsize size_bytes;
  void *data = vips_image_write_to_memory (image, &size_bytes);

  if (data == NULL)
    return refuse (picture, error);

  picture->samples = g_bytes_new_take (data, size_bytes);
  return size_bytes == codec_picture_get_size_bytes (picture) ||
         codec_fail (error, "its pages differ in size");
}

static gboolean
load (const Loader *loader, GBytes *contents, CodecExtent extent, VipsFailOn fail_on,
      CodecPicture *picture, GError **error)
{
  g_autoptr (OwnedImage) first = NULL;
  g_autoptr (OwnedImage) all = NULL;
  g_autoptr (OwnedImage) unpacked = NULL;
  g_autoptr (OwnedImage) plain = NULL;
  CodecTiffFacts tiff = { FALSE };

  picture->is_tiff = g_str_has_prefix (loader->name, "tiff");
  if (picture->is_tiff)
    tiff = codec_inspect_tiff (contents, picture);
  first = tiff.would_be_misread ? NULL : open_image (loader, contents, FALSE, fail_on);
  if (first == NULL)
    return refuse (picture, error);

  picture->n_file_pages = loader->has_pages ? vips_image_get_n_pages (first) : 1;
  if (picture->n_file_pages > 1 && (picture->is_tiff || extent == CODEC_READ_ALL_PAGES))
    {
      all = open_image (loader, contents, TRUE, fail_on);
      if (all == NULL)
        return refuse (picture, error);
    }

  unpacked = unpack_colours (all != NULL && extent == CODEC_READ_ALL_PAGES ? all : first, picture);
  plain = unpacked != NULL ? restore_samples (unpacked, loader, contents, picture) : NULL;
  if (plain == NULL)
    return refuse (picture, error);
  if (scalars[plain->BandFmt] == CLX_SCALAR_NONE)
    return codec_fail (error, "its samples are complex numbers; save them as a .npy file");

  picture->height = first->Ysize;
  picture->width = first->Xsize;
  picture->n_channels = plain->Bands;
  picture->scalar = scalars[plain->BandFmt];
  picture->metadata = take_metadata (first, picture, &tiff);
  if (g_str_has_prefix (loader->name, "png"))
    codec_inspect_png (contents, picture, VIPS_IMAGE (picture->metadata));
  return codec_picture_choose_pages (picture, extent, error) &&
         (extent == CODEC_READ_HEADER || decode (plain, picture, error));
}

/* libjpeg only warns of corrupt data, and makes up the pixels that it cannot decode. */
gboolean
codec_read_vips (GBytes *contents, CodecExtent extent, CodecPicture *picture, GError **error)
{
  const Loader *loader = find_loader (contents);

  if (loader == NULL)
    return codec_fail_as_unknown (error);

  if (g_str_has_prefix (loader->name, "jpeg"))
    {
      if (load (loader, contents, extent, VIPS_FAIL_ON_WARNING, picture, NULL))
        return TRUE;

      vips_error_clear ();
      codec_picture_clear (picture);
      picture->is_corrupt = TRUE;
    }
  return load (loader, contents, extent, VIPS_FAIL_ON_ERROR, picture, error);
}
