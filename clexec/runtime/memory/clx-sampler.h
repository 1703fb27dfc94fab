#pragma once

#include <clexec/runtime/clx-context.h>

G_BEGIN_DECLS

/**
 * ClxAddressing:
 * @CLX_ADDRESSING_CLAMP_TO_EDGE: the nearest pixel of the image
 * @CLX_ADDRESSING_CLAMP: the border colour
 * @CLX_ADDRESSING_REPEAT: the image again; needs normalised coordinates
 * @CLX_ADDRESSING_MIRRORED_REPEAT: the image mirrored; needs normalised coordinates
 * @CLX_ADDRESSING_NONE: undefined: the kernel promises to stay inside
 *
 * What a kernel reads outside an image.
 */
typedef enum
{
  CLX_ADDRESSING_CLAMP_TO_EDGE,
  CLX_ADDRESSING_CLAMP,
  CLX_ADDRESSING_REPEAT,
  CLX_ADDRESSING_MIRRORED_REPEAT,
  CLX_ADDRESSING_NONE,
} ClxAddressing;

/**
 * ClxFilter:
 * @CLX_FILTER_NEAREST: the nearest pixel
 * @CLX_FILTER_LINEAR: a weighted mean of the pixels around
 *
 * What a kernel reads between pixels.
 */
typedef enum
{
  CLX_FILTER_NEAREST,
  CLX_FILTER_LINEAR,
} ClxFilter;

#define CLX_TYPE_SAMPLER (clx_sampler_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxSampler, clx_sampler, CLX, SAMPLER, GObject)

CLX_AVAILABLE_IN_1_0
ClxSampler *clx_sampler_new (ClxContext *context, gboolean normalized_coords,
                             ClxAddressing addressing, ClxFilter filter, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_sampler_release (ClxSampler *self);

G_END_DECLS
