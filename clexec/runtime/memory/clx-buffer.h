#pragma once

#include <clexec/runtime/memory/clx-memory.h>

G_BEGIN_DECLS

#define CLX_TYPE_BUFFER (clx_buffer_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxBuffer, clx_buffer, CLX, BUFFER, ClxMemory)

CLX_AVAILABLE_IN_1_0
ClxBuffer *clx_buffer_new (ClxContext *context, const char *element_type, const gsize *shape,
                           gsize n_axes, GError **error);
CLX_AVAILABLE_IN_1_0
ClxBuffer *clx_buffer_new_from_array (ClxContext *context, ClxArray *array,
                                      GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_buffer_new_from_array_async (ClxContext *context, ClxArray *array,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxBuffer *clx_buffer_new_from_array_finish (GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_0
ClxBuffer *clx_buffer_view (ClxBuffer *self, gsize offset_bytes, const char *element_type,
                            const gsize *shape, gsize n_axes, GError **error);
CLX_AVAILABLE_IN_1_0
ClxBuffer *clx_buffer_cast (ClxBuffer *self, const char *element_type, GError **error);

G_END_DECLS
