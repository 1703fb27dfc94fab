#pragma once

#include "clexec/pipeline/clx-pipeline-state-private.h"
#include "clexec/pipeline/clx-pipeline.h"

/* NULL for a pipeline that was never built. */
ClxPipelineState *clx_pipeline_get_state (ClxPipeline *self);

/* For a run that is issued now. */
ClxPlanMode clx_pipeline_get_mode (ClxPipeline *self);

/* Makes a pipeline from @description, which it takes over, or else from @file. */
ClxPipeline *clx_pipeline_build (ClxExecutionEngine *engine, ClxDescription *description,
                                 GFile *file, GCancellable *cancellable, GError **error);
void clx_pipeline_build_async (ClxExecutionEngine *engine, ClxDescription *description, GFile *file,
                               GTask *task);
ClxPipeline *clx_pipeline_build_finish (GTask *task, GError **error);

/* Takes over @graph. Call it in the application's thread. */
ClxPipeline *clx_pipeline_new (ClxExecutionEngine *engine, ClxGraph *graph);

ClxPort *clx_port_new (const ClxVariable *variable);

/* Makes the plan for @inputs if there is none, and describes it. May compile. */
ClxExplanation *clx_explanation_new (ClxPipelineState *state, ClxInputs *inputs, GError **error);
