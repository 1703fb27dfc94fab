#pragma once

#include "clexec/base/clx-element-type-private.h"

#define CLX_MAX_AXES 8

/* An element type with its axes, slowest first. No axes means one element. */
typedef struct
{
  ClxElementType type;
  guint n_axes;
  gsize axes[CLX_MAX_AXES];
} ClxShape;

typedef enum
{
  CLX_STORAGE_BUFFER,
  CLX_STORAGE_IMAGE,
  CLX_STORAGE_NORMALIZED_IMAGE,
} ClxStorage;

/* What a kernel gets for an element of @type: normalised and half pixels come as floats. */
static inline ClxElementType
clx_storage_get_value_type (ClxStorage storage, ClxElementType type)
{
  if (storage == CLX_STORAGE_NORMALIZED_IMAGE ||
      (storage == CLX_STORAGE_IMAGE && type.scalar == CLX_SCALAR_HALF))
    type.scalar = CLX_SCALAR_FLOAT;
  return type;
}

/* Refuses too many axes and sizes that overflow, so the getters below cannot. */
gboolean clx_shape_init (ClxShape *shape, ClxElementType type, const gsize *axes, gsize n_axes,
                         GError **error);
gboolean clx_shape_parse (ClxShape *shape, const char *element_type, const gsize *axes,
                          gsize n_axes, GError **error);

gsize clx_shape_get_n_elements (const ClxShape *shape);
gsize clx_shape_get_size_bytes (const ClxShape *shape);
gboolean clx_shape_equal (const ClxShape *a, const ClxShape *b);

/* "float4[480, 640]" */
char *clx_shape_to_string (const ClxShape *shape);

/* Restates @shape with elements of @type, where that moves no byte: float[h, w, 4] and
 * float4[h, w] are two forms of the same data. */
gboolean clx_shape_regroup (const ClxShape *shape, ClxElementType type, ClxShape *result);

/* Whether a pointer to @type sees the scalars of @shape, all of them and in their places. */
gboolean clx_shape_holds (const ClxShape *shape, ClxElementType type);
