#include "clexec/pipeline/preview/clx-input-copy-private.h"
#include "clexec/pipeline/preview/clx-joint-result-private.h"
#include "clexec/pipeline/preview/clx-preview-run-private.h"
#include "clexec/pipeline/run/clx-run-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/* A run is a chain of async steps, each begun from the main loop: it copies the new arrays, plans,
 * and runs the slices that are due. It works on the inputs as they were at its start. */

typedef struct
{
  ClxPreviewState *state;
  ClxPipelineState *whole;
  ClxPreviewInput *given;
  ClxInputs *inputs; /* those, bound */
  ClxPlanMode mode;
  ClxRunFlags flags;
  gint64 start_us;
  gboolean is_crowded; /* it keeps nothing, and has its copies on the host */

  guint next_input;
  ClxPreviewPlan plan;
  guint next_slice;
  ClxJointResult *joint;
} Run;

static void copy_next_input (GTask *task);
static void run_next_slice (GTask *task);

static void
run_clear (gpointer data)
{
  Run *run = data;

  clx_preview_plan_clear (&run->plan);
  g_clear_pointer (&run->joint, clx_joint_result_free);
  g_clear_pointer (&run->inputs, clx_inputs_unref);
  for (guint i = 0; i < run->state->graph->n_inputs; i++)
    g_value_unset (&run->given[i].value);
  g_free (run->given);
  clx_preview_state_unref (run->state);
}

static void
run_unref (gpointer run)
{
  g_atomic_rc_box_release_full (run, run_clear);
}

static guint64
count_elements (const ClxViewport *viewport)
{
  guint64 count = viewport->n_axes > 0 ? 1 : G_MAXUINT64;

  for (guint a = 0; a < viewport->n_axes; a++)
    if (!g_uint64_checked_mul (&count, count, viewport->shape[a]))
      return G_MAXUINT64;

  return MAX (count, 1);
}

/* What a plain run has room for, in strips if need be, a preview must have room for too. */
static void
start_again_crowded (GTask *task)
{
  Run *run = g_task_get_task_data (task);

  run->is_crowded = TRUE;
  run->state->n_crowding = count_elements (&run->plan.viewport);
  run->state->crowding_stamp = ++run->state->last_stamp;
  for (guint v = 0; v < run->state->kept->len; v++)
    clx_preview_state_keep (run->state, v, NULL, NULL);

  run->next_input = run->next_slice = 0;
  copy_next_input (task);
}

static void
fail (GTask *task, GError *error)
{
  Run *run = g_task_get_task_data (task);

  if (!run->is_crowded && g_error_matches (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY))
    {
      g_error_free (error);
      start_again_crowded (task);
      return;
    }

  clx_pipeline_state_count_end (run->whole, NULL, NULL);
  clx_task_fail (task, error);
}

static GTask *
new_step (GTask *task, GAsyncReadyCallback callback)
{
  return clx_task_new (NULL, new_step, g_task_get_cancellable (task), callback, task);
}

static void
start_step (GTask *task, ClxWork *work, GError *error, GAsyncReadyCallback callback)
{
  if (work != NULL)
    clx_work_run_async (work, new_step (task, callback));
  else
    fail (task, error);
}

/* NULL once it has dealt with a failure. Every step fails after a cancel, when the state is empty.
 */
static gpointer
finish_step (GTask *task, GAsyncResult *outcome)
{
  GError *error = NULL;
  gpointer result = NULL;

  if (!g_cancellable_set_error_if_cancelled (g_task_get_cancellable (task), &error))
    result = g_task_propagate_pointer (G_TASK (outcome), &error);
  if (result == NULL)
    fail (task, error);
  return result;
}

static gboolean
bind_inputs (Run *run, GError **error)
{
  const ClxGraph *graph = run->state->graph;
  g_autoptr (GHashTable) table = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < graph->n_inputs; i++)
    g_hash_table_insert (table, (gpointer) clx_graph_get_variable (graph, i)->name,
                         &run->given[i].value);

  run->inputs = clx_inputs_bind (graph, table, run->mode, error);
  return run->inputs != NULL;
}

static void
conclude (GTask *task, const ClxOutput *output)
{
  Run *run = g_task_get_task_data (task);
  const ClxVariable *variable = clx_graph_get_variable (run->state->graph, run->state->output);
  g_autoptr (ClxMemory) memory =
      clx_memory_new_on_host (run->whole->context, output->array, variable->storage);
  ClxPipelineResult *result =
      clx_joint_result_finish (run->joint, variable->name, &(ClxOutput){ memory, output->array });

  result->duration_ns = (g_get_monotonic_time () - run->start_us) * 1000;
  clx_pipeline_state_count_end (run->whole, result->report, &result->tally);
  g_task_return_pointer (task, result, (GDestroyNotify) clx_pipeline_result_unref);
  g_object_unref (task);
}

static void
on_slice_run (GObject *source, GAsyncResult *outcome, gpointer task)
{
  g_autoptr (ClxPipelineResult) result = finish_step (task, outcome);
  const ClxSlice *slice;
  Run *run;

  if (result == NULL)
    return;

  run = g_task_get_task_data (task);
  slice = run->plan.due->pdata[run->next_slice++];
  clx_joint_result_add (run->joint, slice, result);
  if (run->next_slice == run->plan.due->len)
    {
      conclude (task, &result->outputs[0]);
      return;
    }

  for (guint i = 0; i < slice->outputs->len; i++)
    {
      guint version = clx_indices_get (slice->outputs, i);

      clx_preview_state_keep (run->state, version, &run->plan.needed[version],
                              result->outputs[i].memory);
    }

  run_next_slice (task);
}

/* With a viewport all that is kept counts as a part, as it did when the regions were worked out. */
static ClxInputs *
bind_slice (const Run *run, const ClxSlice *slice, GError **error)
{
  g_autofree ClxWanted *wanted = clx_preview_plan_list_wanted (&run->plan, slice->outputs);
  g_autofree ClxInputData *kept = g_new0 (ClxInputData, slice->inputs->len + 1);
  g_autoptr (GPtrArray) held =
      g_ptr_array_new_with_free_func ((GDestroyNotify) clx_allocation_unref);
  const ClxPreviewState *state = run->state;

  for (guint i = 0; i < slice->inputs->len; i++)
    {
      guint version = clx_indices_get (slice->inputs, i);

      if (version < state->graph->n_inputs)
        continue;

      kept[i].is_part = wanted != NULL;
      kept[i].part = g_array_index (state->kept, ClxContents, version).region;
      kept[i].allocation =
          clx_memory_ref_own_allocation (state->kept_memory->pdata[version], error);
      if (kept[i].allocation == NULL)
        return NULL;
      g_ptr_array_add (held, kept[i].allocation);
    }

  return clx_slice_bind (slice, run->inputs, kept, wanted);
}

static void
run_next_slice (GTask *task)
{
  Run *run = g_task_get_task_data (task);
  ClxSlice *slice = run->plan.due->pdata[run->next_slice];
  gboolean is_last = run->next_slice + 1 == run->plan.due->len;
  GError *error = NULL;
  g_autoptr (ClxInputs) inputs = bind_slice (run, slice, &error);
  ClxWork *work = NULL;

  if (inputs != NULL)
    {
      inputs->is_for_host = is_last;
      work = clx_run_new (slice->state, inputs, run->flags | (is_last ? CLX_RUN_FLAGS_DOWNLOAD : 0),
                          NULL, NULL, &error);
    }

  start_step (task, work, error, on_slice_run);
}

static void
on_planned (GObject *source, GAsyncResult *outcome, gpointer task)
{
  Run *run = finish_step (task, outcome);

  if (run == NULL)
    return;

  g_clear_pointer (&run->state->flow, clx_flow_unref);
  run->state->flow = clx_flow_ref (run->plan.flow);
  for (guint v = 0; v < run->state->kept->len; v++)
    if (g_array_index (run->plan.kept, ClxContents, v).stamp == 0)
      clx_preview_state_keep (run->state, v, NULL, NULL);

  g_clear_pointer (&run->joint, clx_joint_result_free);
  run->joint = clx_joint_result_new (run->state->graph);
  run_next_slice (task);
}

static gpointer
work_out (gpointer data, GCancellable *cancellable, GError **error)
{
  return clx_preview_plan_work_out (&((Run *) data)->plan, error) ? data : NULL;
}

static void
start_planning (GTask *task)
{
  static const ClxJobClass planning = { work_out, run_unref };
  Run *run = g_task_get_task_data (task);
  ClxPreviewPlan *plan = &run->plan;
  GError *error = NULL;

  if (run->inputs == NULL && !bind_inputs (run, &error))
    {
      fail (task, error);
      return;
    }

  plan->inputs = run->inputs;
  plan->max_kept_bytes = run->is_crowded ? 0 : plan->max_kept_bytes;
  g_clear_pointer (&plan->kept, g_array_unref);
  plan->kept = g_array_copy (run->state->kept);
  clx_job_run_async (&planning, g_atomic_rc_box_acquire (run), new_step (task, on_planned));
}

static void
set_input (ClxPreviewInput *input, const GValue *value, gboolean is_own)
{
  g_auto (GValue) old = input->value;

  *input = (ClxPreviewInput){ .is_own = is_own };
  if (G_IS_VALUE (value))
    g_value_copy (value, g_value_init (&input->value, G_VALUE_TYPE (value)));
}

/* Letting go of an array calls the application, which may do anything. So that comes last. */
static void
on_input_copied (GObject *source, GAsyncResult *outcome, gpointer task)
{
  GValue *copy = finish_step (task, outcome);
  g_auto (GValue) original = G_VALUE_INIT;
  guint index;
  Run *run;

  if (copy == NULL)
    return;

  run = g_task_get_task_data (task);
  index = run->next_input++;
  original = run->given[index].value;
  run->given[index] = (ClxPreviewInput){ *copy, TRUE };
  g_free (copy);
  g_clear_pointer (&run->inputs, clx_inputs_unref);
  if (run->state->stamps[index] == run->plan.stamps[index])
    set_input (&run->state->inputs[index], &run->given[index].value, TRUE);

  copy_next_input (task);
}

static gboolean
needs_copy (const Run *run, guint index)
{
  const ClxPreviewInput *input = &run->given[index];

  if (!clx_graph_get_variable (run->state->graph, index)->is_memory)
    return FALSE;

  return G_VALUE_HOLDS (&input->value, CLX_TYPE_ARRAY) ? !input->is_own
                                                       : input->is_own && run->is_crowded;
}

static void
copy_next_input (GTask *task)
{
  Run *run = g_task_get_task_data (task);
  const ClxGraph *graph = run->state->graph;
  GError *error = NULL;
  ClxWork *work;

  while (run->next_input < graph->n_inputs && !needs_copy (run, run->next_input))
    run->next_input++;
  if (run->next_input == graph->n_inputs)
    {
      start_planning (task);
      return;
    }

  work = clx_input_copy_new (run->whole->context, run->state->scope,
                             clx_graph_get_variable (graph, run->next_input),
                             &run->given[run->next_input].value, !run->is_crowded, &error);
  start_step (task, work, error, on_input_copied);
}

/* With other sizes or a smaller viewport there may be room again, also for the arrays. */
static void
check_crowding (Run *run)
{
  ClxPreviewState *state = run->state;

  if (state->n_crowding == 0)
    return;

  run->is_crowded = count_elements (&state->viewport) >= state->n_crowding &&
                    state->sizes_stamp < state->crowding_stamp;
  if (run->is_crowded)
    return;

  state->n_crowding = 0;
  for (guint i = 0; i < state->graph->n_inputs; i++)
    run->given[i].is_own &= !G_VALUE_HOLDS (&run->given[i].value, CLX_TYPE_ARRAY);
}

static void
init_plan (ClxPreviewPlan *plan, const ClxPreviewState *state)
{
  const ClxGraph *graph = state->graph;

  *plan = (ClxPreviewPlan){
    .graph = graph,
    .output = state->output,
    .context = clx_pipeline_get_state (state->pipeline)->context,
    .scope = state->scope,
    .viewport = state->viewport,
    .max_kept_bytes = state->max_kept_bytes,
    .max_buffer_bytes = graph->runtime->device->max_allocation_bytes,
    .stamps = g_memdup2 (state->stamps, (graph->n_inputs + graph->n_sizes) * sizeof (guint64)),
    .mode_stamp = state->mode_stamp,
    .first_stamp = state->first_stamp,
    .drag_stamp = state->drag_stamp,
    .is_panning = state->is_panning,
    .flow = state->flow != NULL ? clx_flow_ref (state->flow) : NULL,
    .slices = g_hash_table_ref (state->slices),
  };
}

void
clx_preview_run_start (ClxPreviewState *state, GTask *task)
{
  Run *run = g_atomic_rc_box_new0 (Run);
  GError *error = NULL;

  run->state = clx_preview_state_ref (state);
  run->whole = clx_pipeline_get_state (state->pipeline);
  run->given = g_new0 (ClxPreviewInput, state->graph->n_inputs);
  run->mode = clx_pipeline_get_mode (state->pipeline);
  run->flags = clx_pipeline_get_profiling (state->pipeline) ? CLX_RUN_FLAGS_TIMED : 0;
  run->start_us = g_get_monotonic_time ();
  g_task_set_task_data (task, run, run_unref);

  for (guint i = 0; i < state->graph->n_inputs; i++)
    set_input (&run->given[i], &state->inputs[i].value, state->inputs[i].is_own);
  if (!clx_scope_check (state->scope, &error) || !bind_inputs (run, &error))
    {
      clx_task_fail (task, error);
      return;
    }

  clx_preview_state_begin_run (state, run->inputs->values);
  init_plan (&run->plan, state);
  check_crowding (run);
  clx_pipeline_state_count_start (run->whole);
  copy_next_input (task);
}
