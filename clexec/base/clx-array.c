#include "clexec/base/clx-array-private.h"

/**
 * ClxArray:
 *
 * Data on the host: an element type, a shape and the bytes.
 *
 * The element type is written as in OpenCL C (`float`, `uchar4`). The shape lists the slowest
 * axis first, as NumPy does. Elements are in the host's byte order, and a vector of three takes the
 * room of four. They are packed, unless the array was made with [ctor@Array.new_strided].
 *
 * An array may be shared between threads. One that a download or a run returns never changes.
 */
G_DEFINE_BOXED_TYPE (ClxArray, clx_array, clx_array_ref, clx_array_unref)

static ClxArray *
array_new (const ClxShape *shape, const gsize *strides_bytes, GBytes *bytes)
{
  ClxArray *self = g_atomic_rc_box_new0 (ClxArray);

  self->shape = *shape;
  for (guint i = 0; i < shape->n_axes; i++)
    self->strides_bytes[i] = strides_bytes[i];
  self->bytes = bytes;
  self->data = (guint8 *) g_bytes_get_data (bytes, NULL);
  return self;
}

ClxArray *
clx_array_new_take (const ClxShape *shape, GBytes *bytes)
{
  gsize strides_bytes[CLX_MAX_AXES] = { 0 }, stride = clx_element_type_get_size (shape->type);

  for (guint i = shape->n_axes; i-- > 0; stride *= shape->axes[i])
    strides_bytes[i] = stride;

  return array_new (shape, strides_bytes, bytes);
}

/* From the first element to the end of the last, or G_MAXSIZE if that overflows. */
static gsize
get_span_bytes (const ClxShape *shape, const gsize *strides_bytes)
{
  gsize span_bytes = clx_element_type_get_size (shape->type), reach;

  if (clx_shape_get_n_elements (shape) == 0)
    return 0;

  for (guint i = 0; i < shape->n_axes; i++)
    if (!g_size_checked_mul (&reach, shape->axes[i] - 1, strides_bytes[i]) ||
        !g_size_checked_add (&span_bytes, span_bytes, reach))
      return G_MAXSIZE;

  return span_bytes;
}

static ClxArray *
new_within (const ClxShape *shape, const gsize *strides_bytes, GBytes *bytes, gsize offset_bytes)
{
  gsize span_bytes = get_span_bytes (shape, strides_bytes);

  return array_new (shape, strides_bytes,
                    span_bytes > 0 ? g_bytes_new_from_bytes (bytes, offset_bytes, span_bytes)
                                   : g_bytes_new (NULL, 0));
}

ClxArray *
clx_array_new_view (const ClxArray *self, const ClxRegion *region)
{
  gsize scalar_bytes = clx_scalar_get_size (self->shape.type.scalar), offset_bytes = 0;
  guint n_axes = region->part.n_axes;
  gsize strides_bytes[CLX_MAX_AXES];
  ClxShape shape = region->part;

  memcpy (strides_bytes, self->strides_bytes, sizeof strides_bytes);
  if (n_axes > self->shape.n_axes)
    strides_bytes[n_axes - 1] = scalar_bytes;
  else if (n_axes < self->shape.n_axes && strides_bytes[n_axes] != scalar_bytes)
    clx_shape_regroup (&region->part, self->shape.type, &shape);

  for (guint i = 0; i < n_axes; i++)
    offset_bytes += region->origin[i] * strides_bytes[i];

  return new_within (&shape, strides_bytes, self->bytes, offset_bytes);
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

/* Each axis must step over all that the axes with smaller strides span. */
static gboolean
check_overlap (const ClxShape *shape, const gsize *strides_bytes, GError **error)
{
  for (guint i = 0; i < shape->n_axes && clx_shape_get_n_elements (shape) > 0; i++)
    {
      g_autofree char *text = NULL;
      ClxShape inner = *shape;

      for (guint j = 0; j < shape->n_axes; j++)
        if (strides_bytes[j] > strides_bytes[i] || (strides_bytes[j] == strides_bytes[i] && j <= i))
          inner.axes[j] = 1;
      if (shape->axes[i] == 1 || strides_bytes[i] >= get_span_bytes (&inner, strides_bytes))
        continue;

      text = clx_shape_to_string (shape);
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "The elements of %s overlap: axis %u has a stride of %zu bytes, and needs %zu%s",
                   text, i, strides_bytes[i], get_span_bytes (&inner, strides_bytes),
                   shape->type.width == 3 ? "; a vector of three takes the room of four" : "");
      return FALSE;
    }

  return TRUE;
}

/**
 * clx_array_new_strided:
 * @element_type: an OpenCL C type, such as `float` or `uchar4`
 * @shape: (array length=n_axes) (nullable): the length of each axis, slowest first
 * @n_axes: the number of axes
 * @strides_bytes: (array length=n_strides) (nullable): for each axis, the distance from one index
 *   to the next
 * @n_strides: the number of axes
 * @bytes: memory that holds the elements
 * @offset_bytes: where in it the first element starts
 * @error: return location for an error
 *
 * Describes a part of @bytes as an array, without copying it: a picture with padded rows, a plane
 * or a channel of a frame, a transposed matrix. The last row needs no padding. Elements must not
 * overlap, and need no alignment.
 *
 * ```c
 * // The pixels of a GdkPixbuf without alpha
 * clx_array_new_strided ("uchar", CLX_SIZE (height, width, 3), CLX_SIZE (rowstride, 3, 1), pixels,
 *                        0, &error);
 * ```
 *
 * It serves wherever a packed array does. Kernels always see the elements packed.
 *
 * Returns: (transfer full): the array, or %NULL if its elements overlap or leave @bytes
 *
 * Since: 1.1
 */
ClxArray *
clx_array_new_strided (const char *element_type, const gsize *shape, gsize n_axes,
                       const gsize *strides_bytes, gsize n_strides, GBytes *bytes,
                       gsize offset_bytes, GError **error)
{
  g_autofree char *text = NULL;
  gsize size_bytes, span_bytes;
  ClxShape parsed;

  g_return_val_if_fail (element_type != NULL, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);
  g_return_val_if_fail (strides_bytes != NULL || n_strides == 0, NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  if (!clx_shape_parse (&parsed, element_type, shape, n_axes, error))
    return NULL;

  text = clx_shape_to_string (&parsed);
  size_bytes = g_bytes_get_size (bytes);
  if (n_strides != n_axes)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "An array of %s needs a stride for each of its %zu axes, got %zu", text, n_axes,
                 n_strides);
  else if ((span_bytes = get_span_bytes (&parsed, strides_bytes)) > G_MAXSSIZE)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "The strides make %s larger than any memory; is one of them negative?", text);
  else if (!check_overlap (&parsed, strides_bytes, error))
    return NULL;
  else if (offset_bytes > size_bytes || span_bytes > size_bytes - offset_bytes)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "With these strides an array of %s needs %zu bytes from offset %zu, but there are "
                 "%zu in all",
                 text, span_bytes, offset_bytes, size_bytes);
  else
    return new_within (&parsed, strides_bytes, bytes, offset_bytes);

  return NULL;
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
  ClxArray *self = data;

  g_bytes_unref (self->bytes);
  g_clear_pointer (&self->packed, g_bytes_unref);
  g_mutex_clear (&self->lock);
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
 * clx_array_get_strides:
 * @self: an array
 * @n_axes: (out): return location for the number of axes
 *
 * Gets where the elements lie in [method@Array.get_strided_bytes].
 *
 * Returns: (array length=n_axes) (transfer none): for each axis, the bytes from one index to the
 *   next
 *
 * Since: 1.1
 */
const gsize *
clx_array_get_strides (ClxArray *self, gsize *n_axes)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (n_axes != NULL, NULL);

  *n_axes = self->shape.n_axes;
  return self->strides_bytes;
}

/**
 * clx_array_get_strided_bytes:
 * @self: an array
 *
 * Gets the memory from the first element to the end of the last, with any gaps. It never copies.
 *
 * Returns: (transfer none): the bytes
 *
 * Since: 1.1
 */
GBytes *
clx_array_get_strided_bytes (ClxArray *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->bytes;
}

/* Other threads may be reading the copy, so only what has changed is written. */
static GBytes *
update_packed (ClxArray *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gsize size_bytes = clx_shape_get_size_bytes (&self->shape);
  guint8 chunk[4096], *packed;

  if (self->packed == NULL)
    self->packed = g_bytes_new_take (g_malloc0 (size_bytes), size_bytes);

  packed = (guint8 *) g_bytes_get_data (self->packed, NULL);
  for (gsize offset = 0; offset < size_bytes; offset += sizeof chunk)
    {
      gsize length = MIN (sizeof chunk, size_bytes - offset);

      clx_array_gather (self, offset, length, chunk);
      if (memcmp (packed + offset, chunk, length) != 0)
        memcpy (packed + offset, chunk, length);
    }

  return self->packed;
}

/**
 * clx_array_get_bytes:
 * @self: an array
 *
 * Gets the elements, packed. That copies nothing, unless the array has gaps or another order: such
 * an array keeps a packed copy, which each call brings up to date.
 *
 * Returns: (transfer none): the bytes
 */
GBytes *
clx_array_get_bytes (ClxArray *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return clx_array_is_packed (self) ? self->bytes : update_packed (self);
}
