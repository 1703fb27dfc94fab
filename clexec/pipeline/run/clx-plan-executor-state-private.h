#pragma once

#include "clexec/pipeline/run/clx-plan-executor-private.h"

/* What the files of the executor share. clx-plan-executor.c sets the arguments, clx-plan-memory.c
 * gives a run its memory, and clx-plan-submit.c submits the steps. */

G_STATIC_ASSERT (CLX_PLAN_MAX_LANES <= CLX_MAX_LANES);

/* What a step is submitted with. */
typedef union
{
  ClxLauncher *launcher;
  guint8 *element; /* of a fill */
  guint64 repeat;  /* of a loop */
} StepState;

/* Of a step that uses the index of a loop. */
typedef struct
{
  guint first_setting;
  gsize checked[3]; /* a range that overruns nothing */
} RoundState;

struct _ClxPlanExecutor
{
  const ClxPlan *plan;
  ClxWindows *windows; /* for regions; the plan is then theirs */
  StepState *step_states;
  RoundState *round_states;
  guint8 *values;       /* those that the settings were applied for */
  guint8 *round_values; /* the same, with the indices of the round under way */
  gboolean has_values;
  ClxPace pace;

  /* For the run under way. */
  ClxAllocation **allocations; /* for each slot */
  gboolean *is_borrowed;       /* for each input: its allocation is the caller's own data */
  ClxFence **marks;
  gboolean is_tuning;
  gboolean is_eager;
  ClxWork *work;
  const ClxRunObserver *observer;
};

/* Names the step's stage in @error, and returns FALSE. */
gboolean clx_plan_executor_blame (const ClxPlanExecutor *self, const ClxStep *step, GError **error);

gboolean clx_plan_executor_apply_setting (ClxPlanExecutor *self, const ClxSetting *setting,
                                          const ClxScalars *scalars, GError **error);

static inline const ClxStage *
get_stage (const ClxPlanExecutor *self, guint index)
{
  return clx_graph_get_stage (self->plan->scalars.graph, index);
}

static inline ClxAllocation **
find_allocation (ClxPlanExecutor *self, guint buffer)
{
  return &self->allocations[clx_plan_get_buffer (self->plan, buffer)->slot];
}
