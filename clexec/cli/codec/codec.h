#pragma once

/* All that the command and its module for pictures share. The module turns the contents of files
 * into samples and back. It never sees a file's name, so none is taken for libvips options. */

#include "clexec/base/clx-element-type-private.h"

#include <gio/gio.h>

#define CODEC_MAX_PIXELS (1 << 28)
#define CODEC_SYMBOL "clexec_codec"

typedef enum
{
  CLI_FORMAT_OTHER,
  CLI_FORMAT_NPY,
  CLI_FORMAT_PNG,
  CLI_FORMAT_JPEG,
  CLI_FORMAT_TIFF,
  CLI_FORMAT_WEBP,
} CliFormat;

typedef enum
{
  CODEC_READ_HEADER,
  CODEC_READ_FIRST_PAGE,
  CODEC_READ_ALL_PAGES,
} CodecExtent;

typedef struct
{
  GBytes *samples; /* [n_pages, height, width, n_channels], upright */
  gsize n_pages, height, width, n_channels;
  ClxScalar scalar;
  double white;      /* of unsigned integers with fewer bits than their type, else 0 */
  GObject *metadata; /* the profile, Exif data and resolution, or NULL */

  /* What else a file that was read says. */
  gsize n_file_pages;   /* of the first one's size and type */
  gsize n_odd_pages;    /* the others, which are never read */
  gboolean lacks_pages; /* it points to a further page, which is not there */
  gboolean is_tiff;     /* whose pages and channels may mean anything */
  gboolean has_grey_profile;
  gboolean has_unlisted_pages; /* behind the first, without directories of their own */
  gboolean is_preview;         /* of a larger picture in the file */
  gboolean is_animated_png;
  gboolean has_deep_palette;  /* of 16 bits, which became 8 */
  gboolean has_false_colours; /* a palette that only shows measurements */
  gboolean is_premultiplied;
  gboolean is_corrupt;        /* but could be decoded */
  const char *converted_from; /* a colour model that became RGB */
} CodecPicture;

/* What a format, or the picture's channels, had no room for. */
typedef struct
{
  gboolean profile;
  gboolean exif;
  gboolean iptc;
  gboolean tiff_exif; /* which is never read */
} CodecDropped;

typedef struct
{
  /* Fails with G_IO_ERROR_NOT_SUPPORTED if @contents is no picture. */
  gboolean (*read) (GBytes *contents, CodecExtent extent, CodecPicture *picture, GError **error);

  /* @format must have @picture's type, channels and pages. */
  GBytes *(*write) (const CodecPicture *picture, CliFormat format, CodecDropped *dropped,
                    GError **error);
} Codec;

/* The type of CODEC_SYMBOL, which is called once. */
typedef const Codec *CodecOpen (GError **error);

static inline void
codec_picture_clear (CodecPicture *self)
{
  g_clear_pointer (&self->samples, g_bytes_unref);
  g_clear_object (&self->metadata);
  *self = (CodecPicture){ 0 };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CodecPicture, codec_picture_clear)
