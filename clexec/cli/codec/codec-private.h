#pragma once

#include "codec.h"

#include <vips/vips.h>

/* Only some releases of libvips have g_autoptr() under the types' own names. */
typedef VipsImage OwnedImage;
typedef VipsSource OwnedSource;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OwnedImage, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OwnedSource, g_object_unref)

/* The readers work as Codec.read does, but leave a picture as it is stored, with its orientation
 * in the metadata. Each fails with G_IO_ERROR_NOT_SUPPORTED for the files of the others. */
typedef gboolean CodecReader (GBytes *contents, CodecExtent extent, CodecPicture *picture,
                              GError **error);

CodecReader codec_read_vips, codec_read_tiff, codec_read_netpbm, codec_read_pixbuf;

/* What libvips does not tell of a TIFF file. */
typedef struct
{
  gboolean has_exif;
  gboolean would_be_misread;
  double x_pixels_per_mm, y_pixels_per_mm; /* 0 if the file has no unit */
} CodecTiffFacts;

/* Also notes in @picture what the first page says of itself. */
CodecTiffFacts codec_inspect_tiff (GBytes *contents, CodecPicture *picture);

/* Adds to @picture and @metadata what libvips does not tell of a PNG file. */
void codec_inspect_png (GBytes *contents, CodecPicture *picture, VipsImage *metadata);

/* libpng writes Exif data both before and behind the pixels. Returns the size without the second.
 */
gsize codec_drop_second_exif (guint8 *png, gsize size_bytes);

GBytes *codec_write (const CodecPicture *picture, CliFormat format, CodecDropped *dropped,
                     GError **error);

/* Sets n_pages for @extent, and refuses more pixels than the limit. */
gboolean codec_picture_choose_pages (CodecPicture *self, CodecExtent extent, GError **error);

/* libvips would cut a longer side short, rather than fail. Its pages count as one column. */
gboolean codec_picture_check_sides (const CodecPicture *self, GError **error);

gsize codec_picture_get_size_bytes (const CodecPicture *self);

/* Gives @self new samples, and returns the place to fill them. */
guint8 *codec_picture_allocate (CodecPicture *self, GError **error);

/* These return FALSE. The second and third take libvips's last message. */
gboolean codec_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean codec_fail_in_vips (GError **error);
gboolean codec_fail_as_damaged (GError **error);
gboolean codec_fail_as_short (GError **error);
gboolean codec_fail_as_unknown (GError **error);

/* A field of the metadata: the file has Exif data that could not be read. */
#define CODEC_META_UNREAD_EXIF "clexec-unread-exif"

/* Copies the profile, Exif, XMP and IPTC data. */
void codec_copy_metadata (VipsImage *from, VipsImage *to);
