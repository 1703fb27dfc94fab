#include "cli-samples.h"

#include "clexec/cli/cli-convert.h"

#include <float.h>
#include <math.h>

#define FIRST_GAP_IN_DOUBLES 0x1p53
#define HALF_MAX 65504.0

/* Samples pass through doubles, this many pixels at a time. */
#define CHUNK_PIXELS 256

typedef struct
{
  ClxScalar from, to;
  gsize n_from_channels, n_to_channels;
  double multiplier, divisor;
  double min, max;             /* of the new type */
  double opaque, added_opaque; /* alpha as it is read, and as it is written */
  CliChanges changes;
} Conversion;

#define FOR_EACH_C_TYPE(X)                                                                         \
  X (CLX_SCALAR_CHAR, gint8)                                                                       \
  X (CLX_SCALAR_UCHAR, guint8)                                                                     \
  X (CLX_SCALAR_SHORT, gint16)                                                                     \
  X (CLX_SCALAR_USHORT, guint16)                                                                   \
  X (CLX_SCALAR_INT, gint32)                                                                       \
  X (CLX_SCALAR_UINT, guint32)                                                                     \
  X (CLX_SCALAR_LONG, gint64)                                                                      \
  X (CLX_SCALAR_ULONG, guint64)                                                                    \
  X (CLX_SCALAR_FLOAT, float)                                                                      \
  X (CLX_SCALAR_DOUBLE, double)

static void
load (ClxScalar scalar, const void *samples, gsize count, double *values)
{
#define LOAD(name, ctype)                                                                          \
  case name:                                                                                       \
    for (gsize i = 0; i < count; i++)                                                              \
      values[i] = (double) ((const ctype *) samples)[i];                                           \
    break;

  switch (scalar)
    {
      FOR_EACH_C_TYPE (LOAD)
    default:
      for (gsize i = 0; i < count; i++)
        values[i] = clx_number_load (scalar, (const guint16 *) samples + i).d;
    }
}

/* The values are within the type's range. */
static void
store (ClxScalar scalar, const double *values, gsize count, void *samples)
{
#define STORE(name, ctype)                                                                         \
  case name:                                                                                       \
    for (gsize i = 0; i < count; i++)                                                              \
      ((ctype *) samples)[i] = (ctype) values[i];                                                  \
    break;

  switch (scalar)
    {
      FOR_EACH_C_TYPE (STORE)
    default:
      for (gsize i = 0; i < count; i++)
        clx_number_store ((ClxNumber){ CLX_NUMBER_REAL, .d = values[i] }, scalar,
                          (guint16 *) samples + i, NULL);
    }
}

static gboolean
is_unsigned (ClxScalar scalar)
{
  return !clx_scalar_is_float (scalar) && !clx_scalar_is_signed (scalar);
}

static double
get_max (ClxScalar scalar)
{
  int n_bits = 8 * (int) clx_scalar_get_size (scalar) - (is_unsigned (scalar) ? 0 : 1);

  if (clx_scalar_is_float (scalar))
    return scalar == CLX_SCALAR_HALF ? HALF_MAX : scalar == CLX_SCALAR_FLOAT ? FLT_MAX : DBL_MAX;
  return floor (nextafter (ldexp (1, n_bits), 0));
}

static Conversion
plan_conversion (const CodecPicture *picture, ClxScalar to, gsize n_channels)
{
  ClxScalar from = picture->scalar;
  Conversion self = { from, to, picture->n_channels, n_channels, 1, 1, .max = get_max (to) };

  self.min = clx_scalar_is_float (to) ? -self.max : is_unsigned (to) ? 0 : -self.max - 1;
  self.opaque = clx_scalar_is_float (from) ? 1
                : picture->white > 0       ? picture->white
                                           : get_max (from);
  self.added_opaque = clx_scalar_is_float (to) ? 1 : self.max;

  if ((is_unsigned (from) && clx_scalar_is_float (to)) ||
      (clx_scalar_is_float (from) && (to == CLX_SCALAR_UCHAR || to == CLX_SCALAR_USHORT)) ||
      ((from == CLX_SCALAR_UCHAR || from == CLX_SCALAR_USHORT) && to == CLX_SCALAR_UCHAR))
    {
      self.multiplier = self.added_opaque;
      self.divisor = self.opaque;
    }
  return self;
}

/* It has the precision of the colours, so that storing it is not taken for a loss. */
static double
mix_grey (const Conversion *self, const double *rgb)
{
  double grey = (299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2]) / 1000;

  if (self->from == CLX_SCALAR_UCHAR || self->from == CLX_SCALAR_FLOAT)
    grey = (float) grey;
  return clx_scalar_is_float (self->from) || clx_scalar_is_float (self->to) ? grey : rint (grey);
}

static void
move_channels (Conversion *self, const double *from, gsize n_pixels, double *to)
{
  gsize n_from = self->n_from_channels, n_to = self->n_to_channels;

  for (gsize i = 0; i < n_pixels; i++, from += n_from, to += n_to)
    {
      double alpha = n_from % 2 == 0 ? from[n_from - 1] : self->opaque;

      if (n_from > 4)
        {
          memcpy (to, from, n_to * sizeof (double));
          self->changes.dropped_channel |= n_to < n_from;
          continue;
        }

      if (n_to < 3)
        to[0] = n_from < 3 ? from[0] : mix_grey (self, from);
      else
        for (gsize c = 0; c < 3; c++)
          to[c] = from[n_from < 3 ? 0 : c];

      if (n_to % 2 == 0)
        to[n_to - 1] = n_from % 2 == 0 ? alpha : 0;
      else
        self->changes.dropped_channel |= alpha != self->opaque;
    }
}

static double
round_to_float (ClxScalar scalar, double value)
{
  guint16 half;

  if (scalar != CLX_SCALAR_HALF)
    return scalar == CLX_SCALAR_FLOAT ? (float) value : value;

  store (scalar, &value, 1, &half);
  return clx_number_load (scalar, &half).d;
}

static double
clip (Conversion *self, double value)
{
  if (G_LIKELY (value >= self->min && value <= self->max) ||
      (!isfinite (value) && clx_scalar_is_float (self->to)))
    return value;

  self->changes.clipped = TRUE;
  return isnan (value) ? 0 : CLAMP (value, self->min, self->max);
}

/* A sample is rounded if the way back would give another one. */
static void
fit_values (Conversion *self, double *values, gsize count)
{
  gboolean from_float = clx_scalar_is_float (self->from), to_float = clx_scalar_is_float (self->to);
  double way_back = self->divisor / self->multiplier;

  for (gsize i = 0; i < count; i++)
    {
      double value = values[i], scaled = value * self->multiplier / self->divisor, fitted;

      if (!to_float)
        scaled = round (self->from == CLX_SCALAR_FLOAT ? (float) scaled : scaled);
      fitted = clip (self, scaled);
      values[i] = to_float ? round_to_float (self->to, fitted) : fitted;

      if (fitted == scaled)
        self->changes.rounded |=
            !from_float
                ? fabs (values[i] * way_back - value) >= 0.5 || fabs (value) >= FIRST_GAP_IN_DOUBLES
            : to_float ? values[i] != value
                       : fabs (values[i] * way_back - value) > fabs (value) * FLT_EPSILON;
    }
}

static void
convert_chunks (Conversion *self, const guint8 *source, gsize n_pixels, guint8 *data)
{
  gsize n_from = self->n_from_channels, n_to = self->n_to_channels;
  gboolean adds_alpha = n_from < 4 && n_from % 2 == 1 && n_to % 2 == 0;
  g_autofree double *from = g_new0 (double, CHUNK_PIXELS *n_from);
  g_autofree double *to = g_new0 (double, CHUNK_PIXELS *n_to);

  for (gsize first = 0; first < n_pixels; first += CHUNK_PIXELS)
    {
      gsize count = MIN (CHUNK_PIXELS, n_pixels - first);

      load (self->from, source + first * n_from * clx_scalar_get_size (self->from), count * n_from,
            from);
      move_channels (self, from, count, to);
      fit_values (self, to, count * n_to);
      for (gsize i = 0; adds_alpha && i < count; i++)
        to[i * n_to + n_to - 1] = self->added_opaque;
      store (self->to, to, count * n_to, data + first * n_to * clx_scalar_get_size (self->to));
    }
}

/* Photographs mostly need no more than one of these three. */
static void
add_alpha (const guint8 *rgb, gsize n_pixels, guint8 *rgba)
{
  for (gsize i = 0; i < n_pixels; i++)
    {
      memcpy (rgba + 4 * i, rgb + 3 * i, 3);
      rgba[4 * i + 3] = G_MAXUINT8;
    }
}

static gboolean
drop_alpha (const guint8 *rgba, gsize n_pixels, guint8 *rgb)
{
  guint8 alpha = G_MAXUINT8;

  for (gsize i = 0; i < n_pixels; i++)
    {
      memcpy (rgb + 3 * i, rgba + 4 * i, 3);
      alpha &= rgba[4 * i + 3];
    }
  return alpha != G_MAXUINT8;
}

static void
widen_colours (const guint8 *source, gsize n_from, gsize n_pixels, gsize n_to, float *data)
{
  for (gsize i = 0; i < n_pixels; i++)
    for (gsize c = 0; c < n_to; c++)
      data[i * n_to + c] = c < n_from ? (float) source[i * n_from + c] / G_MAXUINT8 : 1;
}

static void
convert (Conversion *self, const guint8 *source, gsize n_pixels, guint8 *data)
{
  gsize n_from = self->n_from_channels, n_to = self->n_to_channels;
  gboolean from_bytes = self->from == CLX_SCALAR_UCHAR && self->opaque == G_MAXUINT8;

  if (from_bytes && self->to == CLX_SCALAR_UCHAR && n_from == 3 && n_to == 4)
    add_alpha (source, n_pixels, data);
  else if (from_bytes && self->to == CLX_SCALAR_UCHAR && n_from == 4 && n_to == 3)
    self->changes.dropped_channel = drop_alpha (source, n_pixels, data);
  else if (from_bytes && self->to == CLX_SCALAR_FLOAT &&
           (n_from == n_to || (n_from == 3 && n_to == 4)))
    widen_colours (source, n_from, n_pixels, n_to, (float *) data);
  else
    convert_chunks (self, source, n_pixels, data);
}

/* Fewer than 8 bits are spread over all of them as gdk-pixbuf does it, before any are mixed. */
static gboolean
spread_bytes (CodecPicture *picture, GError **error)
{
  gsize count;
  const guint8 *source = g_bytes_get_data (picture->samples, &count);
  guint8 *data;
  g_autoptr (ClxArray) array =
      cli_array_allocate (&(ClxShape){ { CLX_SCALAR_UCHAR, 1 }, 1, { count } }, &data, error);

  if (array == NULL)
    return FALSE;

  for (gsize i = 0; i < count; i++)
    data[i] = source[i] * G_MAXUINT8 / (guint) picture->white;
  g_bytes_unref (picture->samples);
  picture->samples = g_bytes_ref (clx_array_get_bytes (array));
  picture->white = 0;
  return TRUE;
}

gboolean
cli_samples_convert (CodecPicture *picture, ClxScalar scalar, gsize n_channels, CliChanges *changes,
                     GError **error)
{
  Conversion conversion;
  gsize n_pixels = picture->n_pages * picture->height * picture->width;
  ClxShape shape = { { scalar, 1 }, 2, { n_pixels, n_channels } };
  g_autoptr (ClxArray) array = NULL;
  guint8 *data;

  *changes = (CliChanges){ FALSE };
  if (scalar == CLX_SCALAR_UCHAR && picture->scalar == scalar && picture->white > 0 &&
      picture->white < G_MAXUINT8 && !spread_bytes (picture, error))
    return FALSE;

  conversion = plan_conversion (picture, scalar, n_channels);
  if (scalar == picture->scalar && n_channels == picture->n_channels &&
      conversion.multiplier == conversion.divisor)
    return TRUE;

  array = cli_array_allocate (&shape, &data, error);
  if (array == NULL)
    return FALSE;

  convert (&conversion, g_bytes_get_data (picture->samples, NULL), n_pixels, data);
  g_bytes_unref (picture->samples);
  picture->samples = g_bytes_ref (clx_array_get_bytes (array));
  picture->scalar = scalar;
  picture->n_channels = n_channels;
  picture->white = 0;
  *changes = conversion.changes;
  return TRUE;
}

gboolean
cli_samples_have_hidden_colours (const CodecPicture *picture)
{
  gsize size_bytes;
  const guint8 *rgba = g_bytes_get_data (picture->samples, &size_bytes);

  for (gsize i = 0; picture->n_channels == 4 && i < size_bytes; i += 4)
    if (rgba[i + 3] == 0 && (rgba[i] | rgba[i + 1] | rgba[i + 2]) != 0)
      return TRUE;
  return FALSE;
}
