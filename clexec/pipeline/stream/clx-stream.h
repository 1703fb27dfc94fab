#pragma once

#include <clexec/pipeline/clx-pipeline.h>
#include <clexec/pipeline/stream/clx-stream-item.h>

G_BEGIN_DECLS

#define CLX_TYPE_STREAM (clx_stream_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxStream, clx_stream, CLX, STREAM, GObject)

CLX_AVAILABLE_IN_1_0
ClxStream *clx_stream_new (ClxPipeline *pipeline);
CLX_AVAILABLE_IN_1_0
ClxPipeline *clx_stream_get_pipeline (ClxStream *self);
CLX_AVAILABLE_IN_1_0
guint clx_stream_get_capacity (ClxStream *self);
CLX_AVAILABLE_IN_1_0
void clx_stream_set_capacity (ClxStream *self, guint capacity);
CLX_AVAILABLE_IN_1_0
gboolean clx_stream_get_latest_only (ClxStream *self);
CLX_AVAILABLE_IN_1_0
void clx_stream_set_latest_only (ClxStream *self, gboolean latest_only);
CLX_AVAILABLE_IN_1_0
gboolean clx_stream_get_copies_inputs (ClxStream *self);
CLX_AVAILABLE_IN_1_0
void clx_stream_set_copies_inputs (ClxStream *self, gboolean copies_inputs);
CLX_AVAILABLE_IN_1_0
gboolean clx_stream_is_full (ClxStream *self);

CLX_AVAILABLE_IN_1_0
gboolean clx_stream_add_context (ClxStream *self, ClxContext *context, GCancellable *cancellable,
                                 GError **error);
CLX_AVAILABLE_IN_1_0
void clx_stream_add_context_async (ClxStream *self, ClxContext *context, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_stream_add_context_finish (ClxStream *self, GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_stream_push (ClxStream *self, GHashTable *inputs, GCancellable *cancellable,
                          GError **error);
CLX_AVAILABLE_IN_1_0
void clx_stream_push_async (ClxStream *self, GHashTable *inputs, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_stream_push_finish (ClxStream *self, GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
void clx_stream_end (ClxStream *self);

CLX_AVAILABLE_IN_1_0
ClxStreamItem *clx_stream_pull (ClxStream *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_stream_pull_async (ClxStream *self, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxStreamItem *clx_stream_pull_finish (ClxStream *self, GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_stream_close (ClxStream *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_stream_close_async (ClxStream *self, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_stream_close_finish (ClxStream *self, GAsyncResult *result, GError **error);

G_END_DECLS
