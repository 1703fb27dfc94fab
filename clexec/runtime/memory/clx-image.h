#pragma once

#include <clexec/runtime/memory/clx-memory.h>

G_BEGIN_DECLS

/**
 * ClxImageFlags:
 * @CLX_IMAGE_FLAGS_NONE: kernels see the channels as they are stored
 * @CLX_IMAGE_FLAGS_NORMALIZED: kernels see 8-bit and 16-bit integer channels as floats, from 0 to
 *   1 (from -1 if signed), through `read_imagef` and `write_imagef`
 *
 * How kernels see an image.
 */
typedef enum /*< flags >*/
{
  CLX_IMAGE_FLAGS_NONE = 0,
  CLX_IMAGE_FLAGS_NORMALIZED = 1 << 0,
} ClxImageFlags;

#define CLX_TYPE_IMAGE (clx_image_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxImage, clx_image, CLX, IMAGE, ClxMemory)

CLX_AVAILABLE_IN_1_0
ClxImage *clx_image_new (ClxContext *context, const char *element_type, const gsize *shape,
                         gsize n_axes, ClxImageFlags flags, GError **error);
CLX_AVAILABLE_IN_1_0
ClxImageFlags clx_image_get_flags (ClxImage *self);

G_END_DECLS
