#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

#define CLX_TYPE_PIPELINE_STATISTICS (clx_pipeline_statistics_get_type ())

typedef struct _ClxPipelineStatistics ClxPipelineStatistics;

CLX_AVAILABLE_IN_1_0
GType clx_pipeline_statistics_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxPipelineStatistics *clx_pipeline_statistics_ref (ClxPipelineStatistics *self);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_statistics_unref (ClxPipelineStatistics *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_statistics_get_runs (ClxPipelineStatistics *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_statistics_get_stages_run (ClxPipelineStatistics *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_statistics_get_runs_in_flight (ClxPipelineStatistics *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_statistics_get_plans (ClxPipelineStatistics *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_statistics_get_fusions_found (ClxPipelineStatistics *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_statistics_get_fusions_applied (ClxPipelineStatistics *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_pipeline_statistics_get_reused_bytes (ClxPipelineStatistics *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPipelineStatistics, clx_pipeline_statistics_unref)

G_END_DECLS
