#pragma once

#include <clexec/pipeline/clx-pipeline.h>

G_BEGIN_DECLS

#define CLX_TYPE_PREVIEW (clx_preview_get_type ())
CLX_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (ClxPreview, clx_preview, CLX, PREVIEW, GObject)

CLX_AVAILABLE_IN_1_1
ClxPreview *clx_preview_new (ClxPipeline *pipeline, const char *output, GError **error);
CLX_AVAILABLE_IN_1_1
ClxPipeline *clx_preview_get_pipeline (ClxPreview *self);
CLX_AVAILABLE_IN_1_1
const char *clx_preview_get_output (ClxPreview *self);

CLX_AVAILABLE_IN_1_1
gboolean clx_preview_set_input (ClxPreview *self, const char *name, const GValue *value,
                                GError **error);
CLX_AVAILABLE_IN_1_1
gboolean clx_preview_bind_input (ClxPreview *self, const char *name, GObject *source,
                                 const char *property, GError **error);
CLX_AVAILABLE_IN_1_1
gboolean clx_preview_set_region (ClxPreview *self, const gsize *origin, gsize n_origin,
                                 const gsize *shape, gsize n_shape, GError **error);
CLX_AVAILABLE_IN_1_1
guint64 clx_preview_get_max_kept_bytes (ClxPreview *self);
CLX_AVAILABLE_IN_1_1
void clx_preview_set_max_kept_bytes (ClxPreview *self, guint64 max_kept_bytes);

CLX_AVAILABLE_IN_1_1
gboolean clx_preview_get_busy (ClxPreview *self);
CLX_AVAILABLE_IN_1_1
ClxArray *clx_preview_get_array (ClxPreview *self);
CLX_AVAILABLE_IN_1_1
const gsize *clx_preview_get_origin (ClxPreview *self, gsize *n_axes);
CLX_AVAILABLE_IN_1_1
ClxPipelineResult *clx_preview_get_result (ClxPreview *self);

CLX_AVAILABLE_IN_1_1
gboolean clx_preview_close (ClxPreview *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_1
void clx_preview_close_async (ClxPreview *self, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_1
gboolean clx_preview_close_finish (ClxPreview *self, GAsyncResult *result, GError **error);

G_END_DECLS
