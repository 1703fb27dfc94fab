#pragma once

#include "clexec/engine/clx-launcher-private.h"
#include "clexec/pipeline/run/clx-inputs-private.h"
#include "clexec/pipeline/run/clx-progress-private.h"
#include "clexec/pipeline/run/clx-stopwatch-private.h"
#include "clexec/plan/region/clx-windows-private.h"

/* An executor submits a plan, for one thread at a time. It keeps a launcher for each launch with
 * the arguments set, so running again allocates, parses and looks up nothing for a step. */
typedef struct _ClxPlanExecutor ClxPlanExecutor;

/* What one run would like to be told. */
typedef struct
{
  ClxTally *tally;         /* whose rounds and sweeps are added to */
  ClxStopwatch *stopwatch; /* or NULL */
  ClxProgress *progress;   /* or NULL */
} ClxRunObserver;

/* Borrows what clx_plan_build() gave. May compile. */
ClxPlanExecutor *clx_plan_executor_new (const ClxPlan *plan, const GPtrArray *kernels,
                                        GError **error);
void clx_plan_executor_free (ClxPlanExecutor *self);

/* In a plan for regions, the buffers have the shapes of their windows in the current run. */
const ClxPlan *clx_plan_executor_get_plan (ClxPlanExecutor *self);

/* NULL unless the plan is for regions. */
const ClxWindows *clx_plan_executor_get_windows (ClxPlanExecutor *self);
guint64 clx_plan_executor_get_peak_bytes (ClxPlanExecutor *self);

/* Takes the scalars and the regions of a run, whose key is that of the plan. */
gboolean clx_plan_executor_set_inputs (ClxPlanExecutor *self, const ClxInputs *inputs,
                                       GError **error);

/* Gets the memory of a run, which lasts until clx_plan_executor_release(). With @scratch, the
 * caller's memory that the stages write is replaced by allocations that
 * clx_plan_executor_fill_inputs() copies it to. */
gboolean clx_plan_executor_allocate (ClxPlanExecutor *self, ClxWork *work, const ClxInputs *inputs,
                                     gboolean scratch, GError **error);
void clx_plan_executor_release (ClxPlanExecutor *self);
ClxAllocation *clx_plan_executor_get_allocation (ClxPlanExecutor *self, guint buffer);

/* Fails as clx_plan_executor_allocate() would on a device that holds only @inputs. It allocates
 * nothing. */
gboolean clx_plan_executor_check_memory (ClxPlanExecutor *self, const ClxInputs *inputs,
                                         GError **error);

/* Whether the next run would try out local sizes, given timed lanes. Ask before each. */
gboolean clx_plan_executor_wants_timing (ClxPlanExecutor *self, gboolean eager);
gboolean clx_plan_executor_open_lanes (ClxPlanExecutor *self, ClxWork *work, gboolean timed,
                                       GError **error);

/* Brings the inputs to their allocations. Scratch copies and parts need the lanes to be open. */
gboolean clx_plan_executor_fill_inputs (ClxPlanExecutor *self, ClxWork *work,
                                        const ClxInputs *inputs, GError **error);

gboolean clx_plan_executor_submit (ClxPlanExecutor *self, ClxWork *work,
                                   const ClxRunObserver *observer, GError **error);

/* All of the above, for a run that submits once. It is timed if @observer has a stopwatch. */
gboolean clx_plan_executor_run (ClxPlanExecutor *self, ClxWork *work, const ClxInputs *inputs,
                                const ClxRunObserver *observer, GError **error);

/* Blocks until all that was submitted has ended. */
gboolean clx_plan_executor_await (ClxPlanExecutor *self, ClxWork *work, GError **error);

/* Fills in the rounds and sweeps that the loops make if no flag ends them. */
void clx_plan_executor_predict_rounds (ClxPlanExecutor *self, ClxTally *tally);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPlanExecutor, clx_plan_executor_free)
