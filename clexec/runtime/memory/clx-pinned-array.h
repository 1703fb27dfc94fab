#pragma once

#include <clexec/runtime/memory/clx-memory.h>

G_BEGIN_DECLS

CLX_AVAILABLE_IN_1_1
ClxArray *clx_array_new_pinned (ClxContext *context, const char *element_type, const gsize *shape,
                                gsize n_axes, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_1
void clx_array_new_pinned_async (ClxContext *context, const char *element_type, const gsize *shape,
                                 gsize n_axes, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_1
ClxArray *clx_array_new_pinned_finish (GAsyncResult *result, GError **error);

G_END_DECLS
