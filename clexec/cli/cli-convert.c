#include "cli-convert.h"

#include "clexec/base/clx-refuse-private.h"

#include <math.h>

ClxElementType
cli_port_get_element_type (ClxPort *port)
{
  ClxElementType type = { 0 };

  clx_element_type_parse (clx_port_get_element_type (port), &type, NULL);
  return type;
}

ClxShape
cli_array_get_shape (ClxArray *array)
{
  gsize n_axes;
  const gsize *axes = clx_array_get_shape (array, &n_axes);
  ClxShape shape;

  clx_shape_parse (&shape, clx_array_get_element_type (array), axes, n_axes, NULL);
  return shape;
}

static ClxArray *
wrap (const ClxShape *shape, GBytes *bytes, GError **error)
{
  return clx_array_new (clx_element_type_get_name (shape->type), shape->axes, shape->n_axes, bytes,
                        error);
}

ClxArray *
cli_array_allocate (const ClxShape *shape, guint8 **data, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  ClxShape checked;
  gsize size_bytes;

  if (!clx_shape_init (&checked, shape->type, shape->axes, shape->n_axes, error))
    return NULL;

  size_bytes = clx_shape_get_size_bytes (shape);
  *data = g_try_malloc0 (MAX (size_bytes, 1));
  if (*data == NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY, "there is no memory for %zu bytes",
                   size_bytes);
      return NULL;
    }

  bytes = g_bytes_new_take (*data, size_bytes);
  return wrap (shape, bytes, error);
}

static long double
widen (ClxNumber number)
{
  return number.kind == CLX_NUMBER_REAL     ? (long double) number.d
         : number.kind == CLX_NUMBER_SIGNED ? (long double) number.i
                                            : (long double) number.u;
}

static gboolean
convert_number (ClxNumber number, ClxScalar from, ClxScalar scalar, guint8 *bytes,
                gboolean *rounded, GError **error)
{
  g_autofree char *text = NULL;

  if (clx_number_store (number, scalar, bytes, NULL))
    {
      gboolean is_exact =
          isnan (widen (number)) || widen (clx_number_load (scalar, bytes)) == widen (number);

      *rounded |= !is_exact;
      if (is_exact || clx_scalar_is_float (from))
        return TRUE;
    }

  text = clx_number_to_string (number);
  return clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT,
                     "its numbers are %s, and %s would lose precision or range as %s; "
                     "convert the file first",
                     clx_scalar_get_name (from), text, clx_scalar_get_name (scalar));
}

ClxArray *
cli_convert_scalars (ClxArray *array, ClxScalar scalar, gboolean *rounded, GError **error)
{
  const guint8 *source = g_bytes_get_data (clx_array_get_bytes (array), NULL);
  ClxShape shape = cli_array_get_shape (array);
  ClxScalar from = shape.type.scalar;
  gsize count = clx_shape_get_size_bytes (&shape) / clx_scalar_get_size (from);
  g_autoptr (ClxArray) converted = NULL;
  guint8 *data;

  if (from == scalar)
    return clx_array_ref (array);

  shape.type.scalar = scalar;
  converted = cli_array_allocate (&shape, &data, error);
  for (gsize i = 0; converted != NULL && i < count; i++)
    if (!convert_number (clx_number_load (from, source + i * clx_scalar_get_size (from)), from,
                         scalar, data + i * clx_scalar_get_size (scalar), rounded, error))
      return NULL;

  return g_steal_pointer (&converted);
}

/* Only vectors of three change their stride. */
static ClxArray *
restride (ClxArray *array, const ClxShape *shape, gsize from_width, gsize to_width, GError **error)
{
  gsize size_bytes, scalar_bytes = clx_scalar_get_size (shape->type.scalar);
  const guint8 *source = g_bytes_get_data (clx_array_get_bytes (array), &size_bytes);
  ClxArray *result;
  guint8 *data;

  if (from_width == to_width)
    return wrap (shape, clx_array_get_bytes (array), error);

  result = cli_array_allocate (shape, &data, error);
  for (gsize i = 0; result != NULL && i < size_bytes / (from_width * scalar_bytes); i++)
    memcpy (data + i * to_width * scalar_bytes, source + i * from_width * scalar_bytes,
            3 * scalar_bytes);
  return result;
}

ClxArray *
cli_pack_vectors (ClxArray *array, guint width, GError **error)
{
  ClxShape shape = cli_array_get_shape (array);

  if (width == 1 || shape.type.width != 1 || shape.n_axes == 0 ||
      shape.axes[shape.n_axes - 1] != width)
    return clx_array_ref (array);

  shape.n_axes--;
  shape.type.width = width;
  return restride (array, &shape, width, clx_element_type_get_stored_width (shape.type), error);
}

ClxArray *
cli_unpack_vectors (ClxArray *array, GError **error)
{
  ClxShape shape = cli_array_get_shape (array);
  ClxElementType type = shape.type;

  if (type.width == 1)
    return clx_array_ref (array);

  if (shape.n_axes == CLX_MAX_AXES)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                   "with its components, the array has more than %d axes", CLX_MAX_AXES);
      return NULL;
    }

  shape.axes[shape.n_axes++] = type.width;
  shape.type.width = 1;
  return restride (array, &shape, clx_element_type_get_stored_width (type), type.width, error);
}
