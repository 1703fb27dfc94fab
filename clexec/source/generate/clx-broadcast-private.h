#pragma once

#include "clexec/base/clx-shape-private.h"
#include "clexec/source/analyse/clx-analysis-private.h"

/* The kernel of a map once more, for shapes with which it broadcasts some of its buffers. It has
 * the same parameters, and an id for each of up to three axes, so that an index needs no division.
 */
typedef struct
{
  char *text;
  ClxTranslationUnit *unit;
  ClxKernelFacts *facts;
  guint n_dims;
  gsize range[3];
} ClxBroadcastMap;

/* Whether NumPy would stretch @shape to the axes of @target. */
gboolean clx_shape_broadcasts_to (const ClxShape *shape, const ClxShape *target);

/* @text is the map's own, and @parameters are those of its kernel, which must outlive the result.
 * @shapes has for each of them the shape that is broadcast to @target, or NULL. */
ClxBroadcastMap *clx_broadcast_map_new (const char *text, ClxParameter *const *parameters,
                                        const ClxShape *const *shapes, guint n_parameters,
                                        const ClxShape *target, gboolean has_images);
void clx_broadcast_map_free (ClxBroadcastMap *self);
