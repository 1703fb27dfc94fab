/* The TIFF files that libvips 8.14 cannot read: samples of 64 bits, of half floats or packed into
 * 10 to 14 bits, planes, premultiplied colours, YCbCr outside of JPEG, and pages that differ from
 * each other. */

#include "codec-private.h"

#include <tiffio.h>

#define MM_PER_INCH 25.4

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)

/* What pages must share to be read together. */
typedef struct
{
  guint32 width, height, orientation;
  guint16 n_channels, n_bits, sample_format, photometric;
} Page;

/* A strip or tile of one plane, or of all, and the place of its first sample in the page. */
typedef struct
{
  guint32 width, height, n_channels;
  guint32 x, y, channel;
} Block;

static tmsize_t
read_bytes (thandle_t source, void *data, tmsize_t size_bytes)
{
  return vips_source_read (source, data, size_bytes);
}

static toff_t
seek (thandle_t source, toff_t offset, int whence)
{
  return vips_source_seek (source, (gint64) offset, whence);
}

static toff_t
get_length (thandle_t source)
{
  return vips_source_length (source);
}

static int
close_source (thandle_t source)
{
  g_object_unref (source);
  return 0;
}

/* libvips has made libtiff's messages its own. */
static TIFF *
open_tiff (GBytes *contents)
{
  VipsSource *source =
      vips_source_new_from_memory (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));
  TIFF *tiff = TIFFClientOpen ("TIFF", "rm", source, read_bytes, read_bytes, seek, close_source,
                               get_length, NULL, NULL);

  if (tiff == NULL)
    close_source (source);
  return tiff;
}

static gboolean
has_exif (TIFF *tiff)
{
  return TIFFGetField (tiff, TIFFTAG_EXIFIFD, &(toff_t){ 0 });
}

static Page
get_page (TIFF *tiff)
{
  Page page = { .photometric = PHOTOMETRIC_MINISBLACK };
  guint16 orientation;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_ORIENTATION, &orientation);
  page.orientation = orientation;
  TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &page.width);
  TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &page.height);
  TIFFGetField (tiff, TIFFTAG_PHOTOMETRIC, &page.photometric);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLESPERPIXEL, &page.n_channels);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_BITSPERSAMPLE, &page.n_bits);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLEFORMAT, &page.sample_format);
  return page;
}

static gboolean
is_at_page_like (TIFF *tiff, const Page *first)
{
  Page page = get_page (tiff);

  return memcmp (&page, first, sizeof page) == 0;
}

/* Thumbnails and the levels of a pyramid are no pages. */
static gboolean
count_pages (TIFF *tiff, const Page *first, CodecPicture *picture, GError **error)
{
  while (!TIFFLastDirectory (tiff))
    {
      guint32 kind = 0;

      if (!TIFFReadDirectory (tiff))
        {
          picture->lacks_pages = TRUE;
          break;
        }

      TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &kind);
      if (is_at_page_like (tiff, first))
        picture->n_file_pages++;
      else if ((kind & FILETYPE_REDUCEDIMAGE) == 0)
        picture->n_odd_pages++;
    }

  return TIFFSetDirectory (tiff, 0) || codec_fail_as_damaged (error);
}

static gboolean
has_plain_samples (const Page *page)
{
  return page->photometric == PHOTOMETRIC_MINISBLACK || page->photometric == PHOTOMETRIC_RGB;
}

/* Otherwise the first sample is grey or an index, and any others come on top of that. */
static gboolean
has_colours (const Page *page)
{
  return page->photometric != PHOTOMETRIC_MINISBLACK &&
         page->photometric != PHOTOMETRIC_MINISWHITE && page->photometric != PHOTOMETRIC_PALETTE;
}

static ClxScalar
find_scalar (const Page *page)
{
  gboolean is_unsigned =
      page->sample_format == SAMPLEFORMAT_UINT || page->sample_format == SAMPLEFORMAT_VOID;

  if (!has_plain_samples (page))
    return is_unsigned && page->n_bits <= 8 && (has_colours (page) || page->n_channels == 1)
               ? CLX_SCALAR_UCHAR
               : CLX_SCALAR_NONE;
  if (is_unsigned && page->n_bits < 32)
    return page->n_bits <= 8    ? CLX_SCALAR_UCHAR
           : page->n_bits <= 16 ? CLX_SCALAR_USHORT
                                : CLX_SCALAR_UINT;

  for (ClxScalar scalar = CLX_SCALAR_CHAR; scalar < CLX_N_SCALARS; scalar++)
    if (8 * clx_scalar_get_size (scalar) == page->n_bits &&
        (clx_scalar_is_float (scalar)    ? page->sample_format == SAMPLEFORMAT_IEEEFP
         : clx_scalar_is_signed (scalar) ? page->sample_format == SAMPLEFORMAT_INT
                                         : is_unsigned))
      return scalar;
  return CLX_SCALAR_NONE;
}

static const char *
get_description (TIFF *tiff)
{
  const char *description;

  return TIFFGetField (tiff, TIFFTAG_IMAGEDESCRIPTION, &description) ? description : "";
}

/* ImageJ names the micrometre in the description, since TIFF has no such unit. */
static gboolean
read_resolution (TIFF *tiff, double *x_pixels_per_mm, double *y_pixels_per_mm)
{
  guint16 unit;
  double unit_mm;
  float x, y;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
  if (unit != RESUNIT_NONE)
    unit_mm = unit == RESUNIT_INCH ? MM_PER_INCH : 10;
  else if (g_regex_match_simple ("^unit=(um|microns?|\\\\u00B5m)$", get_description (tiff),
                                 G_REGEX_MULTILINE | G_REGEX_RAW, 0))
    unit_mm = 0.001;
  else
    return FALSE;

  if (!TIFFGetField (tiff, TIFFTAG_XRESOLUTION, &x) ||
      !TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &y))
    return FALSE;

  *x_pixels_per_mm = x / unit_mm;
  *y_pixels_per_mm = y / unit_mm;
  return TRUE;
}

/* A volume, or a stack that ImageJ or tifffile wrote with one directory for all pages. Programs
 * that save a single page of it copy the description, so the file must have room for more. */
static gboolean
has_unlisted_pages (TIFF *tiff)
{
  const char *description = get_description (tiff);
  const char *images = strstr (description, "\nimages=");
  guint32 depth;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_IMAGEDEPTH, &depth);
  if (depth > 1)
    return TRUE;

  return TIFFLastDirectory (tiff) &&
         get_length (TIFFClientdata (tiff)) / 2 >=
             TIFFScanlineSize64 (tiff) * get_page (tiff).height &&
         (strstr (description, "\"truncated\": true") != NULL ||
          (images != NULL &&
           g_ascii_strtoull (strchr (images, '=') + 1, NULL, 10) > get_page (tiff).n_channels));
}

/* Eight bits are stored as they are, in the upper byte, or in both. */
static gboolean
has_deep_palette (TIFF *tiff, const Page *page)
{
  guint16 *colours[3];
  guint all_bits = 0;
  gboolean has_low_bits = FALSE;

  if (page->n_bits > 8 ||
      !TIFFGetField (tiff, TIFFTAG_COLORMAP, &colours[0], &colours[1], &colours[2]))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (colours) << page->n_bits; i++)
    {
      guint16 value = colours[i % 3][i / 3];

      all_bits |= value;
      has_low_bits |= value % 256 != 0 && value % 257 != 0;
    }

  return has_low_bits && all_bits > G_MAXUINT8;
}

static void
describe_first_page (TIFF *tiff, const Page *first, CodecPicture *picture)
{
  guint16 n_extras, *extras;
  guint32 kind = 0;

  TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &kind);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_EXTRASAMPLES, &n_extras, &extras);
  picture->is_preview = (kind & FILETYPE_REDUCEDIMAGE) != 0 &&
                        (!TIFFLastDirectory (tiff) ||
                         TIFFGetField (tiff, TIFFTAG_SUBIFD, &(guint16){ 0 }, &(toff_t *){ NULL }));
  picture->has_unlisted_pages = has_unlisted_pages (tiff);
  picture->has_deep_palette =
      first->photometric == PHOTOMETRIC_PALETTE && has_deep_palette (tiff, first);
  picture->has_false_colours = first->photometric == PHOTOMETRIC_PALETTE &&
                               g_str_has_prefix (get_description (tiff), "ImageJ=");
  for (guint i = 0; i < n_extras && has_plain_samples (first); i++)
    picture->is_premultiplied |= extras[i] == EXTRASAMPLE_ASSOCALPHA;
}

static GObject *
read_metadata (TIFF *tiff, const Page *first)
{
  VipsImage *metadata = vips_image_new ();
  guint16 unit;
  guint32 size_bytes;
  void *data;

  vips_image_set_int (metadata, VIPS_META_ORIENTATION, (int) first->orientation);
  if (has_exif (tiff))
    vips_image_set_int (metadata, CODEC_META_UNREAD_EXIF, TRUE);
  if (first->photometric != PHOTOMETRIC_SEPARATED &&
      TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &size_bytes, &data))
    vips_image_set_blob_copy (metadata, VIPS_META_ICC_NAME, data, size_bytes);
  if (TIFFGetField (tiff, TIFFTAG_XMLPACKET, &size_bytes, &data))
    vips_image_set_blob_copy (metadata, VIPS_META_XMP_NAME, data, size_bytes);
  if (TIFFGetField (tiff, TIFFTAG_RICHTIFFIPTC, &size_bytes, &data))
    vips_image_set_blob_copy (metadata, VIPS_META_IPTC_NAME, data, size_bytes);

  TIFFGetFieldDefaulted (tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
  if (read_resolution (tiff, &metadata->Xres, &metadata->Yres))
    vips_image_set_string (metadata, VIPS_META_RESOLUTION_UNIT, unit == RESUNIT_INCH ? "in" : "cm");
  return G_OBJECT (metadata);
}

/* Packed samples have their highest bit first, but libtiff puts 24 bits into the host's order. */
static void
copy_sample (const guint8 *row, gsize index, guint n_bits, gsize scalar_bytes, guint8 *sample)
{
  guint32 value = 0;

  if (n_bits == 8 * scalar_bytes)
    {
      memcpy (sample, row + index * scalar_bytes, scalar_bytes);
      return;
    }

  for (gsize bit = index * n_bits; bit < (index + 1) * n_bits; bit++)
    value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
  if (n_bits == 24 && G_BYTE_ORDER == G_LITTLE_ENDIAN)
    value = GUINT32_SWAP_LE_BE (value) >> 8;
  memcpy (sample, (guint8 *) &value + (G_BYTE_ORDER == G_BIG_ENDIAN ? 4 - scalar_bytes : 0),
          scalar_bytes);
}

static gboolean
read_block (TIFF *tiff, const Page *page, const Block *block, gsize scalar_bytes, guint8 *samples,
            GError **error)
{
  gsize row_bytes = ((gsize) block->width * block->n_channels * page->n_bits + 7) / 8;
  gsize n_rows = MIN (block->height, page->height - block->y);
  gsize n_columns = MIN (block->width, page->width - block->x);
  tmsize_t size_bytes = (tmsize_t) (row_bytes * n_rows);
  g_autofree guint8 *data = g_try_malloc (size_bytes);

  if (data == NULL)
    return codec_fail (error, "there is no memory for %zu bytes", (gsize) size_bytes);
  if ((TIFFIsTiled (tiff)
           ? TIFFReadEncodedTile (tiff,
                                  TIFFComputeTile (tiff, block->x, block->y, 0, block->channel),
                                  data, size_bytes)
           : TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, block->y, block->channel), data,
                                   size_bytes)) != size_bytes)
    return codec_fail_as_damaged (error);

  for (gsize y = 0; y < n_rows; y++)
    for (gsize x = 0; x < n_columns; x++)
      for (gsize c = 0; c < block->n_channels; c++)
        {
          gsize pixel = (block->y + y) * page->width + block->x + x;

          copy_sample (data + y * row_bytes, x * block->n_channels + c, page->n_bits, scalar_bytes,
                       samples + (pixel * page->n_channels + block->channel + c) * scalar_bytes);
        }
  return TRUE;
}

static gboolean
read_samples (TIFF *tiff, const Page *page, gsize scalar_bytes, guint8 *samples, GError **error)
{
  Block block = { page->width };
  guint16 planes;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_PLANARCONFIG, &planes);
  block.n_channels = planes == PLANARCONFIG_SEPARATE ? 1 : page->n_channels;
  if (TIFFIsTiled (tiff))
    TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &block.width);
  TIFFGetFieldDefaulted (tiff, TIFFIsTiled (tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                         &block.height);
  block.height = MIN (block.height, page->height);
  if (block.width == 0 || block.height == 0 || block.width > CODEC_MAX_PIXELS / block.height)
    return codec_fail (error, "it has tiles of %u × %u pixels", block.width, block.height);

  for (block.channel = 0; block.channel < page->n_channels; block.channel += block.n_channels)
    for (block.y = 0; block.y < page->height; block.y += block.height)
      for (block.x = 0; block.x < page->width; block.x += block.width)
        if (!read_block (tiff, page, &block, scalar_bytes, samples, error))
          return FALSE;
  return TRUE;
}

/* Asked for the file's own orientation, libtiff turns nothing. */
static gboolean
read_as_rgb (TIFF *tiff, const Page *page, guint8 *samples, GError **error)
{
  gsize n_pixels = (gsize) page->width * page->height;
  g_autofree guint32 *pixels = g_try_new (guint32, n_pixels);
  guint16 orientation;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_ORIENTATION, &orientation);
  if (pixels == NULL)
    return codec_fail (error, "there is no memory for %zu pixels", n_pixels);
  if (!TIFFReadRGBAImageOriented (tiff, page->width, page->height, pixels, orientation, TRUE))
    return codec_fail_as_damaged (error);

  for (gsize i = 0; i < n_pixels; i++)
    memcpy (samples + 3 * i,
            (guint8[]){ TIFFGetR (pixels[i]), TIFFGetG (pixels[i]), TIFFGetB (pixels[i]) }, 3);
  return TRUE;
}

static gboolean
read_pages (TIFF *tiff, const Page *first, CodecPicture *picture, GError **error)
{
  gsize page_bytes = codec_picture_get_size_bytes (picture) / picture->n_pages;
  gsize scalar_bytes = clx_scalar_get_size (picture->scalar);
  guint8 *samples = codec_picture_allocate (picture, error);

  for (gsize i = 0; samples != NULL && i < picture->n_pages; i++)
    {
      guint8 *page = samples + i * page_bytes;

      if (i > 0)
        do
          if (!TIFFReadDirectory (tiff))
            return codec_fail_as_short (error);
        while (!is_at_page_like (tiff, first));

      if (!(has_plain_samples (first) ? read_samples (tiff, first, scalar_bytes, page, error)
                                      : read_as_rgb (tiff, first, page, error)))
        return FALSE;
    }

  return samples != NULL;
}

static GBytes *
get_palette (TIFF *tiff)
{
  gsize size_bytes = sizeof (guint16) << MIN (get_page (tiff).n_bits, 16);
  GByteArray *palette = g_byte_array_new ();
  guint16 *colours[3];

  if (TIFFGetField (tiff, TIFFTAG_COLORMAP, &colours[0], &colours[1], &colours[2]))
    for (gsize i = 0; i < G_N_ELEMENTS (colours); i++)
      g_byte_array_append (palette, (const guint8 *) colours[i], size_bytes);
  return g_byte_array_free_to_bytes (palette);
}

static gboolean
has_planes (TIFF *tiff)
{
  guint16 planes;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_PLANARCONFIG, &planes);
  return planes == PLANARCONFIG_SEPARATE && get_page (tiff).n_channels > 1;
}

/* libvips takes a stack that was cut short for a smaller one, gives all pages the palette and
 * orientation of the first, and mixes up the rows of later pages that are stored in planes. */
static gboolean
would_misread_pages (TIFF *tiff, const Page *first)
{
  g_autoptr (GBytes) first_palette = get_palette (tiff);

  while (!TIFFLastDirectory (tiff))
    {
      g_autoptr (GBytes) palette = NULL;

      if (!TIFFReadDirectory (tiff) || !is_at_page_like (tiff, first))
        return TRUE;

      palette = get_palette (tiff);
      if (has_planes (tiff) || !g_bytes_equal (palette, first_palette))
        return TRUE;
    }

  return FALSE;
}

/* libvips takes YCbCr for RGB, divides premultiplied colours as if they had 8 or 16 bits, and
 * mixes up the rows of grey planes. */
CodecTiffFacts
codec_inspect_tiff (GBytes *contents, CodecPicture *picture)
{
  g_autoptr (TIFF) tiff = open_tiff (contents);
  CodecTiffFacts facts = { FALSE };
  guint16 compression;
  Page first;

  if (tiff == NULL)
    return facts;

  first = get_page (tiff);
  describe_first_page (tiff, &first, picture);
  read_resolution (tiff, &facts.x_pixels_per_mm, &facts.y_pixels_per_mm);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_COMPRESSION, &compression);
  facts.has_exif = has_exif (tiff);
  facts.would_be_misread =
      (first.photometric == PHOTOMETRIC_YCBCR && compression != COMPRESSION_JPEG) ||
      (has_planes (tiff) && !has_colours (&first)) || picture->is_premultiplied ||
      would_misread_pages (tiff, &first);
  return facts;
}

static gboolean
starts_as_tiff (GBytes *contents)
{
  static const char *const starts[] = { "II*\0", "MM\0*", "II+\0", "MM\0+" };
  const char *start = g_bytes_get_region (contents, 1, 0, 4);

  for (gsize i = 0; start != NULL && i < G_N_ELEMENTS (starts); i++)
    if (memcmp (start, starts[i], 4) == 0)
      return TRUE;
  return FALSE;
}

gboolean
codec_read_tiff (GBytes *contents, CodecExtent extent, CodecPicture *picture, GError **error)
{
  g_autoptr (TIFF) tiff = NULL;
  Page first;

  if (!starts_as_tiff (contents))
    return codec_fail_as_unknown (error);

  tiff = open_tiff (contents);
  if (tiff == NULL)
    return codec_fail_as_damaged (error);

  first = get_page (tiff);
  picture->scalar = find_scalar (&first);
  if (picture->scalar == CLX_SCALAR_NONE)
    return codec_fail (error,
                       "its pixels of %u × %u bits%s cannot be read; save it as plain grey or RGB, "
                       "or as a .npy file",
                       first.n_channels, first.n_bits,
                       has_plain_samples (&first)                    ? ""
                       : first.photometric == PHOTOMETRIC_MINISWHITE ? ", in which 0 is white,"
                       : first.photometric == PHOTOMETRIC_PALETTE    ? ", with a palette,"
                                                                     : ", in this colour model,");

  picture->is_tiff = TRUE;
  picture->width = first.width;
  picture->height = first.height;
  picture->n_channels = has_plain_samples (&first) ? first.n_channels : 3;
  picture->metadata = read_metadata (tiff, &first);
  picture->converted_from = first.photometric == PHOTOMETRIC_SEPARATED ? "CMYK" : NULL;
  describe_first_page (tiff, &first, picture);
  if (has_plain_samples (&first) && first.n_bits < 8 * clx_scalar_get_size (picture->scalar))
    picture->white = (1U << first.n_bits) - 1;

  if (!count_pages (tiff, &first, picture, error))
    return FALSE;
  if (picture->lacks_pages && extent == CODEC_READ_ALL_PAGES)
    return codec_fail_as_short (error);

  return codec_picture_choose_pages (picture, extent, error) &&
         (extent == CODEC_READ_HEADER || read_pages (tiff, &first, picture, error));
}
