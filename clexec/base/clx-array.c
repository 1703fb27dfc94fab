#include "clexec/base/clx-array-private.h"

/**
 * ClxArray:
 *
 * Data on the host: an element type, a shape and the bytes.
 *
 * The element type is written as in OpenCL C (`float`, `uchar4`). The shape lists the slowest
 * axis first, as NumPy does. Elements are packed in the host's byte order, and a vector of three
 * takes the room of four.
 *
 * An array may be shared between threads. One that clexec returns never changes.
 */
G_DEFINE_BOXED_TYPE (ClxArray, clx_array, clx_array_ref, clx_array_unref)

ClxArray *
clx_array_new_take (const ClxShape *shape, GBytes *bytes)
{
  ClxArray *self = g_atomic_rc_box_new (ClxArray);

  *self = (ClxArray){ *shape, bytes };
  return self;
}

/**
 * clx_array_new:
 * @element_type: an OpenCL C type, such as `float` or `uchar4`
 * @shape: (array length=n_axes) (nullable): the length of each axis, slowest first
 * @n_axes: the number of axes; none makes an array of one element
 * @bytes: the elements
 * @error: return location for an error
 *
 * Describes @bytes as an array, without copying them.
 *
 * Returns: (transfer full): the array, or %NULL if @bytes has another size than the shape needs
 */
ClxArray *
clx_array_new (const char *element_type, const gsize *shape, gsize n_axes, GBytes *bytes,
               GError **error)
{
  ClxShape parsed;

  g_return_val_if_fail (element_type != NULL, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  if (!clx_shape_parse (&parsed, element_type, shape, n_axes, error))
    return NULL;

  if (g_bytes_get_size (bytes) != clx_shape_get_size_bytes (&parsed))
    {
      g_autofree char *text = clx_shape_to_string (&parsed);

      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "An array of %s needs %zu bytes, got %zu%s", text,
                   clx_shape_get_size_bytes (&parsed), g_bytes_get_size (bytes),
                   parsed.type.width == 3 ? "; a vector of three takes the room of four" : "");
      return NULL;
    }

  return clx_array_new_take (&parsed, g_bytes_ref (bytes));
}

/**
 * clx_array_ref:
 * @self: an array
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxArray *
clx_array_ref (ClxArray *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  g_bytes_unref (((ClxArray *) data)->bytes);
}

/**
 * clx_array_unref:
 * @self: (transfer full): an array
 *
 * Drops a reference.
 */
void
clx_array_unref (ClxArray *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_array_get_element_type:
 * @self: an array
 *
 * Gets the type of the elements.
 *
 * Returns: the type, as in OpenCL C
 */
const char *
clx_array_get_element_type (ClxArray *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return clx_element_type_get_name (self->shape.type);
}

/**
 * clx_array_get_shape:
 * @self: an array
 * @n_axes: (out): return location for the number of axes
 *
 * Gets the shape.
 *
 * Returns: (array length=n_axes) (transfer none): the length of each axis, slowest first
 */
const gsize *
clx_array_get_shape (ClxArray *self, gsize *n_axes)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (n_axes != NULL, NULL);

  *n_axes = self->shape.n_axes;
  return self->shape.axes;
}

/**
 * clx_array_get_bytes:
 * @self: an array
 *
 * Gets the elements, without copying them.
 *
 * Returns: (transfer none): the bytes
 */
GBytes *
clx_array_get_bytes (ClxArray *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->bytes;
}
