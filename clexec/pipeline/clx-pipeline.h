#pragma once

#include <clexec/engine/clx-execution-engine.h>
#include <clexec/pipeline/clx-port.h>
#include <clexec/pipeline/run/clx-explanation.h>
#include <clexec/pipeline/run/clx-pipeline-result.h>
#include <clexec/pipeline/run/clx-pipeline-statistics.h>

G_BEGIN_DECLS

#define CLX_TYPE_PIPELINE (clx_pipeline_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxPipeline, clx_pipeline, CLX, PIPELINE, GObject)

CLX_AVAILABLE_IN_1_0
ClxPipeline *clx_pipeline_new_from_file (ClxExecutionEngine *engine, GFile *file,
                                         GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_new_from_file_async (ClxExecutionEngine *engine, GFile *file,
                                       GCancellable *cancellable, GAsyncReadyCallback callback,
                                       gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxPipeline *clx_pipeline_new_from_file_finish (GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_1
ClxPipeline *clx_pipeline_with_outputs (ClxPipeline *self, const char *const *names,
                                        GError **error);

CLX_AVAILABLE_IN_1_0
const char *clx_pipeline_get_name (ClxPipeline *self);
CLX_AVAILABLE_IN_1_0
ClxExecutionEngine *clx_pipeline_get_engine (ClxPipeline *self);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_pipeline_list_inputs (ClxPipeline *self);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_pipeline_list_outputs (ClxPipeline *self);
CLX_AVAILABLE_IN_1_0
gboolean clx_pipeline_get_fusion (ClxPipeline *self);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_set_fusion (ClxPipeline *self, gboolean fusion);
CLX_AVAILABLE_IN_1_0
gboolean clx_pipeline_get_profiling (ClxPipeline *self);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_set_profiling (ClxPipeline *self, gboolean profiling);
CLX_AVAILABLE_IN_1_0
ClxPipelineStatistics *clx_pipeline_get_statistics (ClxPipeline *self, GError **error);

CLX_AVAILABLE_IN_1_0
ClxPipelineResult *clx_pipeline_execute (ClxPipeline *self, GHashTable *inputs,
                                         GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_execute_async (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxPipelineResult *clx_pipeline_execute_finish (ClxPipeline *self, GAsyncResult *result,
                                                GError **error);

CLX_AVAILABLE_IN_1_1
ClxPipelineResult *clx_pipeline_execute_region (ClxPipeline *self, GHashTable *inputs,
                                                const char *output, const gsize *origin,
                                                gsize n_origin, const gsize *shape, gsize n_shape,
                                                GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_1
void clx_pipeline_execute_region_async (ClxPipeline *self, GHashTable *inputs, const char *output,
                                        const gsize *origin, gsize n_origin, const gsize *shape,
                                        gsize n_shape, GCancellable *cancellable,
                                        GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_1
ClxPipelineResult *clx_pipeline_execute_region_finish (ClxPipeline *self, GAsyncResult *result,
                                                       GError **error);

CLX_AVAILABLE_IN_1_0
ClxExplanation *clx_pipeline_explain (ClxPipeline *self, GHashTable *inputs,
                                      GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_explain_async (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxExplanation *clx_pipeline_explain_finish (ClxPipeline *self, GAsyncResult *result,
                                             GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_pipeline_tune (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                            GError **error);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_tune_async (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_pipeline_tune_finish (ClxPipeline *self, GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_pipeline_close (ClxPipeline *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_close_async (ClxPipeline *self, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_pipeline_close_finish (ClxPipeline *self, GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
GHashTable *clx_inputs_new (const char *first_name, ...) G_GNUC_NULL_TERMINATED;

G_END_DECLS
