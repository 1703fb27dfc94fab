#include "clexec/runtime/memory/clx-image.h"
#include "clexec/runtime/memory/clx-memory-private.h"

/**
 * clx_image_new:
 * @context: a context
 * @element_type: the type of a pixel, such as `float4` or `uchar`
 * @shape: (array length=n_axes): height and width, or depth, height and width
 * @n_axes: 2 or 3
 * @flags: how kernels see the pixels
 * @error: return location for an error
 *
 * Allocates an image. Its contents are undefined until something writes them.
 *
 * Returns: (transfer full): the image, or %NULL
 */
ClxImage *
clx_image_new (ClxContext *context, const char *element_type, const gsize *shape, gsize n_axes,
               ClxImageFlags flags, GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (element_type != NULL, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);

  return CLX_IMAGE (clx_memory_new (
      context, element_type, shape, n_axes,
      flags & CLX_IMAGE_FLAGS_NORMALIZED ? CLX_STORAGE_NORMALIZED_IMAGE : CLX_STORAGE_IMAGE,
      error));
}

/**
 * clx_image_get_flags:
 * @self: an image
 *
 * Gets how kernels see the pixels.
 *
 * Returns: the flags
 */
ClxImageFlags
clx_image_get_flags (ClxImage *self)
{
  g_return_val_if_fail (CLX_IS_IMAGE (self), CLX_IMAGE_FLAGS_NONE);

  return CLX_MEMORY (self)->storage == CLX_STORAGE_NORMALIZED_IMAGE ? CLX_IMAGE_FLAGS_NORMALIZED
                                                                    : CLX_IMAGE_FLAGS_NONE;
}
