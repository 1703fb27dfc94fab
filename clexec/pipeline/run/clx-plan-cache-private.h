#pragma once

#include "clexec/pipeline/run/clx-plan-executor-private.h"

#define CLX_MAX_PLANS 16

/* The plans of one graph that were used last, with their idle executors. Any thread may use it. */
typedef struct _ClxPlanCache ClxPlanCache;

/* Borrows @graph. */
ClxPlanCache *clx_plan_cache_new (const ClxGraph *graph);
void clx_plan_cache_free (ClxPlanCache *self);

/* An executor set for @inputs, for the caller alone until it is given back. May plan and compile.
 */
ClxPlanExecutor *clx_plan_cache_take (ClxPlanCache *self, const ClxInputs *inputs, GError **error);
void clx_plan_cache_give_back (ClxPlanCache *self, ClxPlanExecutor *executor);

/* Whether there is a plan for @inputs already. */
gboolean clx_plan_cache_has (ClxPlanCache *self, const ClxInputs *inputs);

/* Forgets every plan that is not in use. */
void clx_plan_cache_empty (ClxPlanCache *self);
guint64 clx_plan_cache_count_made (ClxPlanCache *self);
