#include "clexec/runtime/memory/clx-buffer.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"

/* What NVIDIA asks of a view. Holding every device to it makes a program behave alike on all. */
#define VIEW_ALIGNMENT_BYTES 512

/**
 * clx_buffer_new:
 * @context: a context
 * @element_type: an OpenCL C type, such as `float` or `uchar4`
 * @shape: (array length=n_axes) (nullable): the length of each axis, slowest first
 * @n_axes: the number of axes
 * @error: return location for an error
 *
 * Allocates a buffer. Its contents are undefined until something writes them.
 *
 * Returns: (transfer full): the buffer, or %NULL
 */
ClxBuffer *
clx_buffer_new (ClxContext *context, const char *element_type, const gsize *shape, gsize n_axes,
                GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (element_type != NULL, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);

  return CLX_BUFFER (
      clx_memory_new (context, element_type, shape, n_axes, CLX_STORAGE_BUFFER, error));
}

static ClxBuffer *
make_view (ClxMemory *memory, gsize offset_bytes, const ClxShape *shape, GError **error)
{
  g_autoptr (ClxAllocation) allocation = clx_memory_ref_own_allocation (memory, error), view = NULL;
  gsize own_bytes = clx_memory_get_size_bytes (memory),
        size_bytes = clx_shape_get_size_bytes (shape);
  gsize alignment;

  if (allocation == NULL)
    return NULL;

  alignment = MAX (VIEW_ALIGNMENT_BYTES, allocation->runtime->device->base_alignment_bytes);
  if (offset_bytes > own_bytes || size_bytes > own_bytes - offset_bytes)
    g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
                 "%zu bytes at offset %zu do not fit a buffer of %zu bytes", size_bytes,
                 offset_bytes, own_bytes);
  else if (offset_bytes % alignment != 0)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "A view starts at a multiple of %zu bytes, not at %zu; pass the offset to the "
                 "kernel, or use a region",
                 alignment, offset_bytes);
  else
    view = clx_allocation_new_view (allocation, offset_bytes, size_bytes, error);

  return view != NULL ? CLX_BUFFER (clx_memory_new_for_allocation (memory->context, view, shape))
                      : NULL;
}

/**
 * clx_buffer_view:
 * @self: a buffer
 * @offset_bytes: where the view starts: a multiple of 512 bytes, on every device
 * @element_type: an OpenCL C type, such as `float` or `uchar4`
 * @shape: (array length=n_axes) (nullable): the length of each axis, slowest first
 * @n_axes: the number of axes
 * @error: return location for an error
 *
 * Makes a buffer that shares part of the memory of @self, with a type and shape of its own. Work on
 * a buffer and on its views is ordered as if on one.
 *
 * Returns: (transfer full): the view, or %NULL
 */
ClxBuffer *
clx_buffer_view (ClxBuffer *self, gsize offset_bytes, const char *element_type, const gsize *shape,
                 gsize n_axes, GError **error)
{
  ClxShape parsed;

  g_return_val_if_fail (CLX_IS_BUFFER (self), NULL);
  g_return_val_if_fail (element_type != NULL, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);

  if (!clx_shape_parse (&parsed, element_type, shape, n_axes, error))
    return NULL;

  return make_view (CLX_MEMORY (self), offset_bytes, &parsed, error);
}

/**
 * clx_buffer_cast:
 * @self: a buffer
 * @element_type: an OpenCL C type, such as `float` or `uchar4`
 * @error: return location for an error
 *
 * Makes a view of the whole buffer that takes its bytes for another type. No value is converted.
 * The last axis grows or shrinks to fit.
 *
 * Returns: (transfer full): the view, or %NULL if the last axis holds no whole number of the new
 *   elements
 */
ClxBuffer *
clx_buffer_cast (ClxBuffer *self, const char *element_type, GError **error)
{
  ClxShape shape;
  gsize *last, row_bytes;

  g_return_val_if_fail (CLX_IS_BUFFER (self), NULL);
  g_return_val_if_fail (element_type != NULL, NULL);

  shape = CLX_MEMORY (self)->shape;
  if (shape.n_axes == 0)
    shape.axes[shape.n_axes++] = 1;
  last = &shape.axes[shape.n_axes - 1];
  row_bytes = *last * clx_element_type_get_size (shape.type);

  if (!clx_element_type_parse (element_type, &shape.type, error))
    return NULL;

  if (row_bytes % clx_element_type_get_size (shape.type) != 0)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "The last axis has %zu bytes, which is no whole number of %s", row_bytes,
                   element_type);
      return NULL;
    }

  *last = row_bytes / clx_element_type_get_size (shape.type);
  return make_view (CLX_MEMORY (self), 0, &shape, error);
}
