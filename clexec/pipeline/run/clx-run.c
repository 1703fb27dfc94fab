#include "clexec/engine/clx-launcher-private.h"
#include "clexec/pipeline/run/clx-pipeline-result-private.h"
#include "clexec/pipeline/run/clx-run-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"

/* A kernel in a loop that makes no round never settles. */
#define MAX_TUNING_RUNS 256

typedef struct
{
  ClxPipelineState *state;
  ClxInputs *inputs;
  ClxRunFlags flags;
  GObject *owner;
  gboolean is_counted;
  gint64 start_us;
  ClxRunObserver observer;
  ClxPipelineResult *result;
} Run;

static gboolean
collect_outputs (Run *run, ClxWork *work, ClxPlanExecutor *executor, GError **error)
{
  const ClxPlan *plan = clx_plan_executor_get_plan (executor);
  const GArray *outputs = run->state->graph->outputs;
  ClxOutput *output = run->result->outputs;
  gboolean download = (run->flags & CLX_RUN_FLAGS_DOWNLOAD) != 0;

  if (download && !clx_plan_executor_await (executor, work, error))
    return FALSE;

  for (guint i = 0; i < outputs->len; i++)
    {
      const ClxShape *shape;
      ClxAllocation *allocation;
      gboolean is_callers;

      if (plan->outputs[i] == CLX_NONE)
        continue;

      shape = &clx_plan_get_buffer (plan, plan->outputs[i])->shape;
      allocation = clx_plan_executor_get_allocation (executor, plan->outputs[i]);
      is_callers = clx_inputs_has_allocation (run->inputs, allocation);
      if (download)
        output->array = is_callers ? clx_work_download (work, allocation, shape, error)
                                   : clx_work_hand_over (work, allocation, shape, error);
      if (download && output->array == NULL)
        return FALSE;

      output->memory = download && !is_callers
                           ? clx_memory_new_on_host (run->state->context, output->array,
                                                     clx_allocation_get_storage (allocation))
                           : clx_memory_new_for_allocation (run->state->context, allocation, shape);
      output++;
    }

  return TRUE;
}

static gboolean
run_once (Run *run, ClxWork *work, ClxPlanExecutor *executor, GError **error)
{
  ClxReport *report = clx_plan_executor_get_plan (executor)->report;
  gboolean timed = (run->flags & CLX_RUN_FLAGS_TIMED) || clx_work_is_profiled (work);
  g_autoptr (GError) failure = NULL, excess = NULL;

  run->result = clx_pipeline_result_new (report);
  run->result->peak_bytes = clx_plan_executor_get_peak_bytes (executor);
  run->observer.tally = &run->result->tally;
  if (timed)
    run->observer.stopwatch = clx_stopwatch_new (report->units->len);

  if (clx_plan_executor_run (executor, work, run->inputs, &run->observer, &failure))
    return collect_outputs (run, work, executor, error);

  /* A plan that is too large fails as it allocates, and so before anything has run. */
  excess = clx_strips_find_excess (run->state->strips, executor, run->inputs);
  if (excess == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  g_clear_pointer (&run->observer.stopwatch, clx_stopwatch_free);
  clx_pipeline_result_unref (run->result);
  run->result = clx_strips_run (run->state->strips, work, run->inputs, report, excess, timed,
                                run->observer.progress, error);
  return run->result != NULL;
}

static gboolean
run_until_tuned (Run *run, ClxWork *work, ClxPlanExecutor *executor, GError **error)
{
  g_auto (ClxTally) tally = { 0 };
  ClxRunObserver observer = { &tally };
  gint64 end_us = g_get_monotonic_time () + CLX_TUNING_US;

  clx_tally_init (&tally, clx_plan_executor_get_plan (executor)->report);
  if (!clx_plan_executor_allocate (executor, work, run->inputs, TRUE, error) ||
      !clx_plan_executor_open_lanes (executor, work, TRUE, error))
    return FALSE;

  for (guint i = 0; i < MAX_TUNING_RUNS && g_get_monotonic_time () < end_us &&
                    clx_plan_executor_wants_timing (executor, TRUE);
       i++)
    if (!clx_plan_executor_fill_inputs (executor, work, run->inputs, error) ||
        !clx_plan_executor_submit (executor, work, &observer, error) ||
        !clx_plan_executor_await (executor, work, error))
      return FALSE;

  return TRUE;
}

static gboolean
with_executor (Run *run, ClxWork *work,
               gboolean (*body) (Run *run, ClxWork *work, ClxPlanExecutor *executor,
                                 GError **error),
               GError **error)
{
  ClxPlanExecutor *executor = clx_plan_cache_take (run->state->plans, run->inputs, error);
  gboolean ok;

  if (executor == NULL)
    return FALSE;

  ok = clx_work_check_cancelled (work, error) && body (run, work, executor, error);
  clx_plan_executor_release (executor);
  clx_plan_cache_give_back (run->state->plans, executor);
  return ok;
}

static gboolean
submit_run (ClxWork *work, gpointer data, GError **error)
{
  return with_executor (data, work, run_once, error);
}

static gboolean
submit_tuning (ClxWork *work, gpointer data, GError **error)
{
  return with_executor (data, work, run_until_tuned, error);
}

static gboolean
submit_planning (ClxWork *work, gpointer data, GError **error)
{
  Run *run = data;
  ClxPlanExecutor *executor = clx_plan_cache_take (run->state->plans, run->inputs, error);
  g_autoptr (GError) excess = NULL;

  if (executor == NULL)
    return FALSE;

  excess = clx_strips_find_excess (run->state->strips, executor, run->inputs);
  clx_plan_cache_give_back (run->state->plans, executor);
  return TRUE;
}

static gpointer
finish_run (ClxWork *work, gpointer data, GError **error)
{
  Run *run = data;

  run->result->duration_ns = (g_get_monotonic_time () - run->start_us) * 1000;
  if (run->observer.stopwatch != NULL)
    run->result->tally.times = clx_stopwatch_take_times (run->observer.stopwatch);

  run->is_counted = FALSE;
  clx_pipeline_state_count_end (run->state, run->result->report, &run->result->tally);
  if (run->observer.progress != NULL)
    clx_progress_flush (run->observer.progress);
  return g_steal_pointer (&run->result);
}

/* A cancelled run's outputs serve the next at once. The pipeline state keeps their context. */
static void
drop_result (gpointer data)
{
  g_clear_pointer (&((Run *) data)->result, clx_pipeline_result_unref);
}

static void
clear_run (gpointer data)
{
  Run *run = data;

  if (run->is_counted)
    clx_pipeline_state_count_end (run->state, NULL, NULL);

  g_clear_pointer (&run->observer.progress, clx_progress_free);
  g_clear_pointer (&run->observer.stopwatch, clx_stopwatch_free);
  clx_inputs_unref (run->inputs);
  clx_pipeline_state_unref (run->state);
  g_clear_object (&run->owner);
}

static const ClxWorkClass run_class = {
  .submit = submit_run,
  .finish = finish_run,
  .free_result = (GDestroyNotify) clx_pipeline_result_unref,
  .clear_data = clear_run,
  .drop_memory = drop_result,
};

static const ClxWorkClass tuning_class = {
  .submit = submit_tuning,
  .clear_data = clear_run,
};

static const ClxWorkClass planning_class = {
  .submit = submit_planning,
  .clear_data = clear_run,
};

static ClxWork *
new_work (const ClxWorkClass *work_class, ClxPipelineState *state, ClxInputs *inputs,
          GError **error)
{
  ClxWork *work = clx_work_new (state->scope, work_class, sizeof (Run), error);
  Run *run;

  if (work == NULL)
    return NULL;

  run = clx_work_get_data (work);
  run->state = clx_pipeline_state_ref (state);
  run->inputs = clx_inputs_ref (inputs);
  for (guint i = 0; work_class != &planning_class && i < inputs->n_inputs; i++)
    if (inputs->data[i].allocation != NULL)
      clx_work_claim (work, inputs->data[i].allocation,
                      work_class == &run_class && !inputs->data[i].is_part &&
                          clx_graph_get_variable (state->graph, i)->is_written);

  return work;
}

ClxWork *
clx_run_new (ClxPipelineState *state, ClxInputs *inputs, ClxRunFlags flags, gpointer owner,
             ClxProgress *progress, GError **error)
{
  ClxWork *work = new_work (&run_class, state, inputs, error);
  Run *run;

  if (work == NULL)
    {
      g_clear_pointer (&progress, clx_progress_free);
      return NULL;
    }

  run = clx_work_get_data (work);
  run->flags = flags;

  /* A stream keeps its own few items under way. */
  if (!(flags & CLX_RUN_FLAGS_DOWNLOAD))
    clx_work_allow_throttling (work);

  g_set_object (&run->owner, owner);
  run->observer.progress = progress;
  run->start_us = g_get_monotonic_time ();
  run->is_counted = TRUE;
  clx_pipeline_state_count_start (state);
  return work;
}

ClxInputs *
clx_run_swap_inputs (ClxWork *work, ClxInputs *inputs)
{
  Run *run = clx_work_get_data (work);
  ClxInputs *old = run->inputs;

  run->inputs = clx_inputs_ref (inputs);
  return old;
}

/* Only the planning goes to a worker, so that the run itself need not change threads. It also finds
 * out whether there are strips, which make plans of their own as they go. */
ClxPipelineResult *
clx_run_execute (ClxWork *work, GCancellable *cancellable, GError **error)
{
  Run *run = clx_work_get_data (work);

  if (cancellable != NULL && !clx_plan_cache_has (run->state->plans, run->inputs))
    {
      ClxWork *planning = new_work (&planning_class, run->state, run->inputs, error);

      if (planning == NULL || clx_work_run_slow (planning, cancellable, error) == NULL)
        {
          clx_work_discard (work);
          return NULL;
        }
    }

  return clx_strips_get_plans (run->state->strips) != NULL
             ? clx_work_run_slow (work, cancellable, error)
             : clx_work_run (work, cancellable, error);
}

ClxWork *
clx_run_new_tuning (ClxPipelineState *state, ClxInputs *inputs, GError **error)
{
  return new_work (&tuning_class, state, inputs, error);
}
