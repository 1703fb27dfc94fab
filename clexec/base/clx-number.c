#include "clexec/base/clx-vector-private.h"

#include <float.h>
#include <math.h>

/* The smallest magnitudes that round to infinity. */
#define HALF_OVERFLOW 65520.0
#define FLOAT_OVERFLOW 0x1.ffffffp127

gboolean
clx_number_from_value (const GValue *value, ClxNumber *number)
{
  GType type = G_VALUE_TYPE (value);

#define CASE(gtype, number_kind, field, getter)                                                    \
  case gtype:                                                                                      \
    *number = (ClxNumber){ .kind = (number_kind), .field = getter (value) };                       \
    return TRUE

  switch (G_TYPE_IS_FUNDAMENTAL (type) ? type : G_TYPE_FUNDAMENTAL (type))
    {
      CASE (G_TYPE_BOOLEAN, CLX_NUMBER_SIGNED, i, g_value_get_boolean);
      CASE (G_TYPE_CHAR, CLX_NUMBER_SIGNED, i, g_value_get_schar);
      CASE (G_TYPE_INT, CLX_NUMBER_SIGNED, i, g_value_get_int);
      CASE (G_TYPE_LONG, CLX_NUMBER_SIGNED, i, g_value_get_long);
      CASE (G_TYPE_INT64, CLX_NUMBER_SIGNED, i, g_value_get_int64);
      CASE (G_TYPE_ENUM, CLX_NUMBER_SIGNED, i, g_value_get_enum);
      CASE (G_TYPE_UCHAR, CLX_NUMBER_UNSIGNED, u, g_value_get_uchar);
      CASE (G_TYPE_UINT, CLX_NUMBER_UNSIGNED, u, g_value_get_uint);
      CASE (G_TYPE_ULONG, CLX_NUMBER_UNSIGNED, u, g_value_get_ulong);
      CASE (G_TYPE_UINT64, CLX_NUMBER_UNSIGNED, u, g_value_get_uint64);
      CASE (G_TYPE_FLAGS, CLX_NUMBER_UNSIGNED, u, g_value_get_flags);
      CASE (G_TYPE_FLOAT, CLX_NUMBER_REAL, d, g_value_get_float);
      CASE (G_TYPE_DOUBLE, CLX_NUMBER_REAL, d, g_value_get_double);
    default:
      return FALSE;
    }

#undef CASE
}

char *
clx_number_to_string (ClxNumber number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (number.kind == CLX_NUMBER_SIGNED)
    return g_strdup_printf ("%" G_GINT64_FORMAT, number.i);
  if (number.kind == CLX_NUMBER_UNSIGNED)
    return g_strdup_printf ("%" G_GUINT64_FORMAT, number.u);

  g_ascii_formatd (text, sizeof text, "%.15g", number.d);
  if (g_ascii_strtod (text, NULL) != number.d)
    g_ascii_dtostr (text, sizeof text, number.d);
  return g_strdup (text);
}

static gboolean
refuse (ClxNumber number, const char *problem, const char *type_name, GError **error)
{
  g_autofree char *text = clx_number_to_string (number);

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "%s %s%s", text, problem, type_name);
  return FALSE;
}

static guint16
to_half (double value)
{
  guint16 sign = signbit (value) ? 0x8000 : 0;
  int exponent;

  if (!isfinite (value))
    return sign | (isnan (value) ? 0x7e00 : 0x7c00);

  /* A mantissa that rounds up to 2048 carries into the exponent, as it should. */
  exponent = MAX (ilogb (value), -14);
  return sign | (((exponent + 14) << 10) + (int) nearbyint (ldexp (fabs (value), 10 - exponent)));
}

static gboolean
store_real (ClxNumber number, ClxScalar scalar, gpointer bytes, GError **error)
{
  double value = number.kind == CLX_NUMBER_REAL     ? number.d
                 : number.kind == CLX_NUMBER_SIGNED ? (double) number.i
                                                    : (double) number.u;
  double overflow = scalar == CLX_SCALAR_HALF ? HALF_OVERFLOW : FLOAT_OVERFLOW;

  if (scalar == CLX_SCALAR_DOUBLE)
    memcpy (bytes, &value, sizeof value);
  else if (isfinite (value) && fabs (value) >= overflow)
    return refuse (number, "is outside the range of ", clx_scalar_get_name (scalar), error);
  else if (scalar == CLX_SCALAR_FLOAT)
    memcpy (bytes, &(float){ (float) value }, sizeof (float));
  else
    memcpy (bytes, &(guint16){ to_half (value) }, sizeof (guint16));

  return TRUE;
}

static gboolean
store_integer (ClxNumber number, ClxScalar scalar, gpointer bytes, GError **error)
{
  gsize size_bytes = clx_scalar_get_size (scalar);
  gboolean is_signed = clx_scalar_is_signed (scalar);
  guint64 max = G_MAXUINT64 >> (64 - 8 * size_bytes + (is_signed ? 1 : 0));
  gboolean negative = number.kind == CLX_NUMBER_SIGNED && number.i < 0;
  gboolean fits = TRUE;
  guint64 bits = number.u;

  /* JavaScript has no other way to say a large integer. */
  if (number.kind == CLX_NUMBER_REAL)
    {
      if (number.d != floor (number.d))
        return refuse (number, "is not a whole number", "", error);

      negative = number.d < 0;
      fits = number.d >= -0x1p63 && number.d < 0x1p64;
      if (fits)
        bits = negative ? (guint64) (gint64) number.d : (guint64) number.d;
    }

  if (!fits || (negative ? !is_signed || ~bits > max : bits > max))
    return refuse (number, "is outside the range of ", clx_scalar_get_name (scalar), error);

  memcpy (bytes, (guint8 *) &bits + (G_BYTE_ORDER == G_BIG_ENDIAN ? 8 - size_bytes : 0),
          size_bytes);
  return TRUE;
}

gboolean
clx_number_store (ClxNumber number, ClxScalar scalar, gpointer bytes, GError **error)
{
  return clx_scalar_is_float (scalar) ? store_real (number, scalar, bytes, error)
                                      : store_integer (number, scalar, bytes, error);
}

static double
from_half (guint16 bits)
{
  int exponent = (bits >> 10) & 0x1f;
  int mantissa = bits & 0x3ff;
  double magnitude = exponent == 0x1f ? (mantissa != 0 ? NAN : INFINITY)
                     : exponent == 0  ? ldexp (mantissa, -24)
                                      : ldexp (mantissa + 0x400, exponent - 25);

  return bits & 0x8000 ? -magnitude : magnitude;
}

ClxNumber
clx_number_load (ClxScalar scalar, gconstpointer bytes)
{
#define CASE(name, ctype, number_kind, field, convert)                                             \
  case name:                                                                                       \
    {                                                                                              \
      ctype stored;                                                                                \
                                                                                                   \
      memcpy (&stored, bytes, sizeof stored);                                                      \
      return (ClxNumber){ .kind = (number_kind), .field = convert (stored) };                      \
    }

  switch (scalar)
    {
      CASE (CLX_SCALAR_CHAR, gint8, CLX_NUMBER_SIGNED, i, (gint64))
      CASE (CLX_SCALAR_SHORT, gint16, CLX_NUMBER_SIGNED, i, )
      CASE (CLX_SCALAR_INT, gint32, CLX_NUMBER_SIGNED, i, )
      CASE (CLX_SCALAR_LONG, gint64, CLX_NUMBER_SIGNED, i, )
      CASE (CLX_SCALAR_UCHAR, guint8, CLX_NUMBER_UNSIGNED, u, )
      CASE (CLX_SCALAR_USHORT, guint16, CLX_NUMBER_UNSIGNED, u, )
      CASE (CLX_SCALAR_UINT, guint32, CLX_NUMBER_UNSIGNED, u, )
      CASE (CLX_SCALAR_ULONG, guint64, CLX_NUMBER_UNSIGNED, u, )
      CASE (CLX_SCALAR_HALF, guint16, CLX_NUMBER_REAL, d, from_half)
      CASE (CLX_SCALAR_FLOAT, float, CLX_NUMBER_REAL, d, )
      CASE (CLX_SCALAR_DOUBLE, double, CLX_NUMBER_REAL, d, )
    default:
      g_assert_not_reached ();
    }

#undef CASE
}

gboolean
clx_value_store (const GValue *value, ClxElementType type, gpointer bytes, GError **error)
{
  gsize step = clx_scalar_get_size (type.scalar);
  const ClxVector *vector = NULL;
  ClxNumber number = { 0 };

  if (!clx_number_from_value (value, &number))
    {
      vector = G_VALUE_TYPE (value) == CLX_TYPE_VECTOR ? g_value_get_boxed (value) : NULL;
      if (vector == NULL || vector->n_components != type.width)
        {
          g_autofree char *what = clx_value_describe (value);

          g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "the value is %s", what);
          return FALSE;
        }
    }

  for (guint i = 0; i < type.width; i++)
    if (!clx_number_store (vector != NULL ? vector->components[i] : number, type.scalar,
                           (guint8 *) bytes + i * step, error))
      return FALSE;

  if (type.width == 3)
    memset ((guint8 *) bytes + 3 * step, 0, step);
  return TRUE;
}

void
clx_value_load (ClxElementType type, const guint8 *bytes, GValue *value, ClxVector *room)
{
  const ClxNumber *number = room->components;

  room->n_components = type.width;
  for (guint i = 0; i < type.width; i++)
    room->components[i] =
        clx_number_load (type.scalar, bytes + i * clx_scalar_get_size (type.scalar));

  if (type.width > 1)
    g_value_set_static_boxed (g_value_init (value, CLX_TYPE_VECTOR), room);
  else if (number->kind == CLX_NUMBER_REAL)
    g_value_set_double (g_value_init (value, G_TYPE_DOUBLE), number->d);
  else if (number->kind == CLX_NUMBER_SIGNED)
    g_value_set_int64 (g_value_init (value, G_TYPE_INT64), number->i);
  else
    g_value_set_uint64 (g_value_init (value, G_TYPE_UINT64), number->u);
}

gboolean
clx_value_is_null (const GValue *value)
{
  if (!G_IS_VALUE (value))
    return TRUE;

  return g_value_fits_pointer (value) && g_value_peek_pointer (value) == NULL;
}

char *
clx_value_describe (const GValue *value)
{
  g_autofree char *text = NULL;
  ClxNumber number;

  if (clx_value_is_null (value))
    return g_strdup ("null");

  if (clx_number_from_value (value, &number))
    {
      text = clx_number_to_string (number);
      return g_strconcat ("the number ", text, NULL);
    }

  if (G_VALUE_HOLDS (value, CLX_TYPE_VECTOR))
    return g_strdup_printf ("a vector of %u components",
                            ((ClxVector *) g_value_get_boxed (value))->n_components);
  if (G_VALUE_HOLDS_STRING (value))
    return g_strdup_printf ("the text “%s”", g_value_get_string (value));
  if (G_VALUE_HOLDS_OBJECT (value))
    return g_strconcat ("a ", G_OBJECT_TYPE_NAME (g_value_get_object (value)), NULL);
  if (g_str_equal (G_VALUE_TYPE_NAME (value), "PyObject"))
    return g_strdup ("a Python object that was not converted; NumPy values, tuples and None need "
                     "the override gi/overrides/Clx.py");

  return g_strconcat ("a ", G_VALUE_TYPE_NAME (value), NULL);
}
