#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

#define CLX_TYPE_ARRAY (clx_array_get_type ())

typedef struct _ClxArray ClxArray;

CLX_AVAILABLE_IN_1_0
GType clx_array_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxArray *clx_array_new (const char *element_type, const gsize *shape, gsize n_axes, GBytes *bytes,
                         GError **error);
CLX_AVAILABLE_IN_1_1
ClxArray *clx_array_new_strided (const char *element_type, const gsize *shape, gsize n_axes,
                                 const gsize *strides_bytes, gsize n_strides, GBytes *bytes,
                                 gsize offset_bytes, GError **error);
CLX_AVAILABLE_IN_1_0
ClxArray *clx_array_ref (ClxArray *self);
CLX_AVAILABLE_IN_1_0
void clx_array_unref (ClxArray *self);
CLX_AVAILABLE_IN_1_0
const char *clx_array_get_element_type (ClxArray *self);
CLX_AVAILABLE_IN_1_0
const gsize *clx_array_get_shape (ClxArray *self, gsize *n_axes);
CLX_AVAILABLE_IN_1_0
GBytes *clx_array_get_bytes (ClxArray *self);
CLX_AVAILABLE_IN_1_1
const gsize *clx_array_get_strides (ClxArray *self, gsize *n_axes);
CLX_AVAILABLE_IN_1_1
GBytes *clx_array_get_strided_bytes (ClxArray *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxArray, clx_array_unref)

G_END_DECLS
