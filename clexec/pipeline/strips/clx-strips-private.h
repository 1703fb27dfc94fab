#pragma once

#include "clexec/pipeline/run/clx-pipeline-result-private.h"
#include "clexec/pipeline/run/clx-plan-cache-private.h"

/* Runs a graph on host arrays that the device cannot hold at once. Any thread may use it. */
typedef struct _ClxStrips ClxStrips;

/* Borrows both. It costs nothing until it is used. */
ClxStrips *clx_strips_new (ClxContext *context, const ClxGraph *graph);
void clx_strips_free (ClxStrips *self);

/* The cache of its plans, or NULL if no run has needed strips. */
ClxPlanCache *clx_strips_get_plans (ClxStrips *self);

/* NULL unless strips might serve where the plan of @executor is too large for an empty device. Then
 * it gives what does not fit, which the calls below take as @excess. */
GError *clx_strips_find_excess (ClxStrips *self, ClxPlanExecutor *executor,
                                const ClxInputs *inputs);

/* For the submit function of @work, in place of the plan with the report @whole. The result has its
 * outputs on the host. @progress may be NULL. */
ClxPipelineResult *clx_strips_run (ClxStrips *self, ClxWork *work, ClxInputs *inputs,
                                   const ClxReport *whole, const GError *excess, gboolean is_timed,
                                   ClxProgress *progress, GError **error);

/* The report and the @tally that such a run would have. It calls @visit with the plan of each pass.
 * May compile. */
typedef void (*ClxPlanFunc) (const ClxPlan *plan, gpointer data);
ClxReport *clx_strips_explain (ClxStrips *self, ClxInputs *inputs, const ClxReport *whole,
                               const GError *excess, ClxTally *tally, ClxPlanFunc visit,
                               gpointer data, GError **error);
