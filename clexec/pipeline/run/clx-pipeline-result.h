#pragma once

#include <clexec/plan/report/clx-fusion.h>
#include <clexec/plan/report/clx-stage-record.h>
#include <clexec/runtime/memory/clx-memory.h>

G_BEGIN_DECLS

#define CLX_TYPE_PIPELINE_RESULT (clx_pipeline_result_get_type ())

typedef struct _ClxPipelineResult ClxPipelineResult;

CLX_AVAILABLE_IN_1_0
GType clx_pipeline_result_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxPipelineResult *clx_pipeline_result_ref (ClxPipelineResult *self);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_result_unref (ClxPipelineResult *self);
CLX_AVAILABLE_IN_1_0
const char *const *clx_pipeline_result_get_output_names (ClxPipelineResult *self);
CLX_AVAILABLE_IN_1_0
ClxMemory *clx_pipeline_result_get_output (ClxPipelineResult *self, const char *name,
                                           GError **error);
CLX_AVAILABLE_IN_1_0
ClxArray *clx_pipeline_result_get_array (ClxPipelineResult *self, const char *name, GError **error);
CLX_AVAILABLE_IN_1_1
void clx_pipeline_result_get_array_async (ClxPipelineResult *self, const char *name,
                                          GCancellable *cancellable, GAsyncReadyCallback callback,
                                          gpointer user_data);
CLX_AVAILABLE_IN_1_1
ClxArray *clx_pipeline_result_get_array_finish (ClxPipelineResult *self, GAsyncResult *result,
                                                GError **error);
CLX_AVAILABLE_IN_1_0
gint64 clx_pipeline_result_get_duration_ns (ClxPipelineResult *self);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_pipeline_result_list_stages (ClxPipelineResult *self);
CLX_AVAILABLE_IN_1_0
ClxStageRecord *clx_pipeline_result_get_stage (ClxPipelineResult *self, const char *name,
                                               GError **error);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_pipeline_result_list_fusions (ClxPipelineResult *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_result_get_launches (ClxPipelineResult *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_result_get_peak_bytes (ClxPipelineResult *self);
CLX_AVAILABLE_IN_1_1
guint64 clx_pipeline_result_get_strips (ClxPipelineResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPipelineResult, clx_pipeline_result_unref)

G_END_DECLS
