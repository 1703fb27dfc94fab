#include "clexec/pipeline/run/clx-pipeline-result-private.h"
#include "clexec/pipeline/run/clx-run-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"

/* A kernel in a loop that makes no round never settles. */
#define MAX_TUNING_RUNS 256

typedef struct
{
  ClxRunner *runner;
  ClxInputs *inputs;
  ClxRunFlags flags;
  GObject *owner;
  gboolean is_counted;
  gint64 start_us;
  ClxAudience audience;
  ClxPipelineResult *result;
} Run;

static gboolean
collect_outputs (Run *run, ClxWork *work, ClxPlayer *player, GError **error)
{
  const ClxPlan *plan = clx_player_get_plan (player);
  const GArray *outputs = run->runner->recipe->outputs;
  gboolean download = (run->flags & CLX_RUN_FLAGS_DOWNLOAD) != 0;

  if (download && !clx_player_await (player, work, error))
    return FALSE;

  for (guint i = 0; i < outputs->len; i++)
    {
      guint buffer = clx_plan_get_home (plan, clx_indices_get (outputs, i));
      const ClxShape *shape = &clx_plan_get_buffer (plan, buffer)->shape;
      ClxBlock *block = clx_player_get_block (player, buffer);
      ClxOutput *output = &run->result->outputs[i];

      if (download)
        output->array = clx_work_download (work, block, shape, error);
      if (download && output->array == NULL)
        return FALSE;

      output->memory = download && !clx_inputs_has_block (run->inputs, block)
                           ? clx_memory_new_on_host (run->runner->context, output->array,
                                                     clx_block_get_storage (block))
                           : clx_memory_new_for_block (run->runner->context, block, shape);
    }

  return TRUE;
}

static gboolean
play_once (Run *run, ClxWork *work, ClxPlayer *player, GError **error)
{
  ClxReport *report = clx_player_get_plan (player)->report;
  gboolean timed = (run->flags & CLX_RUN_FLAGS_TIMED) || clx_work_is_profiled (work);

  run->result = clx_pipeline_result_new (report);
  run->audience.rounds = run->result->tally.rounds;
  if (timed)
    run->audience.stopwatch = clx_stopwatch_new (report->units->len);

  return clx_player_load (player, work, run->inputs, FALSE, error) &&
         clx_player_feed (player, work, run->inputs, error) &&
         clx_player_open_lanes (player, work, clx_player_wants_timing (player, FALSE) || timed,
                                error) &&
         clx_player_play (player, work, &run->audience, error) &&
         collect_outputs (run, work, player, error);
}

static gboolean
play_until_tuned (Run *run, ClxWork *work, ClxPlayer *player, GError **error)
{
  g_autofree guint64 *rounds = g_new0 (guint64, clx_player_get_plan (player)->report->loops->len);
  ClxAudience audience = { rounds };

  if (!clx_player_load (player, work, run->inputs, TRUE, error) ||
      !clx_player_open_lanes (player, work, TRUE, error))
    return FALSE;

  for (guint i = 0; i < MAX_TUNING_RUNS && clx_player_wants_timing (player, TRUE); i++)
    if (!clx_player_feed (player, work, run->inputs, error) ||
        !clx_player_play (player, work, &audience, error) ||
        !clx_player_await (player, work, error))
      return FALSE;

  return TRUE;
}

static gboolean
with_player (Run *run, ClxWork *work,
             gboolean (*play) (Run *run, ClxWork *work, ClxPlayer *player, GError **error),
             GError **error)
{
  ClxPlayer *player = clx_plan_cache_take (run->runner->plans, run->inputs->values, error);
  gboolean ok;

  if (player == NULL)
    return FALSE;

  ok = clx_work_check_cancelled (work, error) && play (run, work, player, error);
  clx_player_unload (player);
  clx_plan_cache_give_back (run->runner->plans, player);
  return ok;
}

static gboolean
submit_run (ClxWork *work, gpointer data, GError **error)
{
  return with_player (data, work, play_once, error);
}

static gboolean
submit_tuning (ClxWork *work, gpointer data, GError **error)
{
  return with_player (data, work, play_until_tuned, error);
}

static gboolean
submit_planning (ClxWork *work, gpointer data, GError **error)
{
  Run *run = data;
  ClxPlayer *player = clx_plan_cache_take (run->runner->plans, run->inputs->values, error);

  if (player != NULL)
    clx_plan_cache_give_back (run->runner->plans, player);
  return player != NULL;
}

static gpointer
finish_run (ClxWork *work, gpointer data, GError **error)
{
  Run *run = data;

  run->result->duration_ns = (g_get_monotonic_time () - run->start_us) * 1000;
  if (run->audience.stopwatch != NULL)
    run->result->tally.times = clx_stopwatch_take_times (run->audience.stopwatch);

  run->is_counted = FALSE;
  clx_runner_count_end (run->runner, run->result->report, &run->result->tally);
  if (run->audience.progress != NULL)
    clx_progress_flush (run->audience.progress);
  return g_steal_pointer (&run->result);
}

/* A cancelled run's outputs serve the next at once. The runner keeps their context. */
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
    clx_runner_count_end (run->runner, NULL, NULL);

  g_clear_pointer (&run->audience.progress, clx_progress_free);
  g_clear_pointer (&run->audience.stopwatch, clx_stopwatch_free);
  clx_inputs_unref (run->inputs);
  clx_runner_unref (run->runner);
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
new_work (const ClxWorkClass *work_class, ClxRunner *runner, ClxInputs *inputs, GError **error)
{
  ClxWork *work = clx_work_new (runner->scope, work_class, sizeof (Run), error);
  Run *run;

  if (work == NULL)
    return NULL;

  run = clx_work_get_data (work);
  run->runner = clx_runner_ref (runner);
  run->inputs = clx_inputs_ref (inputs);
  for (guint i = 0; work_class != &planning_class && i < inputs->n_inputs; i++)
    if (inputs->data[i].block != NULL)
      clx_work_claim (work, inputs->data[i].block,
                      work_class == &run_class &&
                          clx_recipe_get_variable (runner->recipe, i)->is_written);

  return work;
}

ClxWork *
clx_run_new (ClxRunner *runner, ClxInputs *inputs, ClxRunFlags flags, gpointer owner,
             ClxProgress *progress, GError **error)
{
  ClxWork *work = new_work (&run_class, runner, inputs, error);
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
  run->audience.progress = progress;
  run->start_us = g_get_monotonic_time ();
  run->is_counted = TRUE;
  clx_runner_count_start (runner);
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

/* Only the planning goes to a worker: progress is signalled in the thread that submits the run. */
ClxPipelineResult *
clx_run_execute (ClxWork *work, GCancellable *cancellable, GError **error)
{
  Run *run = clx_work_get_data (work);

  if (cancellable != NULL && !clx_plan_cache_has (run->runner->plans, run->inputs->values))
    {
      ClxWork *planning = new_work (&planning_class, run->runner, run->inputs, error);

      if (planning == NULL || clx_work_run_slow (planning, cancellable, error) == NULL)
        {
          clx_work_discard (work);
          return NULL;
        }
    }

  return clx_work_run (work, cancellable, error);
}

ClxWork *
clx_run_new_tuning (ClxRunner *runner, ClxInputs *inputs, GError **error)
{
  return new_work (&tuning_class, runner, inputs, error);
}
