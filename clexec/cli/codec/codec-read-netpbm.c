/* PBM, PGM, PPM and PFM. libvips 8.14 does not tell which value is white, reads PFM upside down,
 * and fills a short file with zeros. */

#include "codec-private.h"

#define MAX_WORD_BYTES 64

typedef struct
{
  const guint8 *at, *end;
  char kind;    /* the letter or digit after the P */
  double white; /* of PFM, the scale, whose sign tells the byte order */
} Reader;

static void
skip_space (Reader *self)
{
  for (gboolean in_comment = FALSE; self->at < self->end; self->at++)
    {
      in_comment = *self->at == '#' || (in_comment && *self->at != '\n' && *self->at != '\r');
      if (!in_comment && !g_ascii_isspace (*self->at))
        break;
    }
}

static gboolean
read_number (Reader *self, gsize max_bytes, double *number, GError **error)
{
  char word[MAX_WORD_BYTES + 1] = "", *end;
  gsize length = 0;

  skip_space (self);
  while (self->at < self->end && length < max_bytes && !g_ascii_isspace (*self->at) &&
         *self->at != '#')
    word[length++] = (char) *self->at++;
  if (length == 0)
    return codec_fail_as_short (error);

  *number = g_ascii_strtod (word, &end);
  return end == word + length || codec_fail (error, "it has text where a number belongs");
}

static gboolean
read_integer (Reader *self, gsize max_bytes, guint min, guint max, gsize *integer, GError **error)
{
  double number = 0;

  if (!read_number (self, max_bytes, &number, error))
    return FALSE;
  if (!(number >= min && number <= max) || number != (guint) number)
    return codec_fail (error, "it has %.15g where %u to %u belongs", number, min, max);

  *integer = (gsize) number;
  return TRUE;
}

static gboolean
read_header (Reader *self, CodecPicture *picture, GError **error)
{
  gboolean is_float = g_ascii_isalpha (self->kind);
  gsize white = 1;

  if (!read_integer (self, MAX_WORD_BYTES, 1, G_MAXINT, &picture->width, error) ||
      !read_integer (self, MAX_WORD_BYTES, 1, G_MAXINT, &picture->height, error) ||
      (is_float && !read_number (self, MAX_WORD_BYTES, &self->white, error)) ||
      (strchr ("2356", self->kind) != NULL &&
       !read_integer (self, MAX_WORD_BYTES, 1, G_MAXUINT16, &white, error)))
    return FALSE;

  self->at += self->at < self->end;
  if (!is_float)
    self->white = (double) white;
  picture->n_channels = strchr ("36F", self->kind) != NULL ? 3 : 1;
  picture->scalar = is_float             ? CLX_SCALAR_FLOAT
                    : white > G_MAXUINT8 ? CLX_SCALAR_USHORT
                                         : CLX_SCALAR_UCHAR;
  picture->white = strchr ("2356", self->kind) != NULL ? self->white : 0;
  return TRUE;
}

/* The last row comes first. */
static void
read_floats (Reader *self, gsize row_length, gsize n_rows, guint32 *samples)
{
  for (gsize y = n_rows; y-- > 0;)
    for (gsize x = 0; x < row_length; x++, self->at += sizeof (guint32))
      {
        guint32 bits;

        memcpy (&bits, self->at, sizeof bits);
        samples[y * row_length + x] =
            self->white < 0 ? GUINT32_FROM_LE (bits) : GUINT32_FROM_BE (bits);
      }
}

/* In a bitmap, 1 is black. */
static gboolean
read_integers (Reader *self, gsize row_length, gsize n_rows, guint8 *samples, GError **error)
{
  guint white = (guint) self->white;

  for (gsize y = 0, i = 0; y < n_rows; y++)
    for (gsize x = 0; x < row_length; x++, i++)
      {
        gsize value = 0;

        if (self->kind == '4')
          value = self->at[y * ((row_length + 7) / 8) + x / 8] >> (7 - x % 8) & 1;
        else if (self->kind > '4')
          value = white > G_MAXUINT8 ? self->at[2 * i] << 8 | self->at[2 * i + 1] : self->at[i];
        else if (!read_integer (self, self->kind == '1' ? 1 : MAX_WORD_BYTES, 0, white, &value,
                                error))
          return FALSE;

        if (self->kind == '1' || self->kind == '4')
          samples[i] = value != 0 ? 0 : G_MAXUINT8;
        else if (white > G_MAXUINT8)
          ((guint16 *) samples)[i] = (guint16) value;
        else
          samples[i] = MIN (value, white);
      }

  return TRUE;
}

static gboolean
read_samples (Reader *self, CodecPicture *picture, GError **error)
{
  gsize row_length = picture->width * picture->n_channels;
  gsize min_bytes = self->kind == '4'  ? (row_length + 7) / 8 * picture->height
                    : self->kind < '4' ? row_length * picture->height
                                       : codec_picture_get_size_bytes (picture);
  guint8 *samples;

  if ((gsize) (self->end - self->at) < min_bytes)
    return codec_fail_as_short (error);

  samples = codec_picture_allocate (picture, error);
  if (samples == NULL)
    return FALSE;
  if (picture->scalar != CLX_SCALAR_FLOAT)
    return read_integers (self, row_length, picture->height, samples, error);

  read_floats (self, row_length, picture->height, (guint32 *) samples);
  return TRUE;
}

gboolean
codec_read_netpbm (GBytes *contents, CodecExtent extent, CodecPicture *picture, GError **error)
{
  gsize size_bytes;
  const guint8 *data = g_bytes_get_data (contents, &size_bytes);
  Reader reader;

  if (size_bytes < 3 || data[0] != 'P' || data[1] == '\0' || strchr ("123456fF", data[1]) == NULL ||
      !(g_ascii_isspace (data[2]) || data[2] == '#'))
    return codec_fail_as_unknown (error);

  reader = (Reader){ data + 2, data + size_bytes, (char) data[1] };
  return read_header (&reader, picture, error) &&
         codec_picture_choose_pages (picture, extent, error) &&
         (extent == CODEC_READ_HEADER || read_samples (&reader, picture, error));
}
