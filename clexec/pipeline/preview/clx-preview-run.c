#include "clexec/pipeline/preview/clx-preview-state-private.h"
#include "clexec/pipeline/run/clx-pipeline-result-private.h"
#include "clexec/pipeline/run/clx-run-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

typedef struct
{
  ClxPreviewState *state;
  ClxViewport viewport;
  ClxPipelineResult *result;
} Run;

static void
run_free (gpointer data)
{
  Run *run = data;

  g_clear_pointer (&run->result, clx_pipeline_result_unref);
  clx_preview_state_unref (run->state);
  g_free (run);
}

static void
on_read (GObject *memory, GAsyncResult *outcome, gpointer data)
{
  g_autoptr (GTask) task = data;
  Run *run = g_task_get_task_data (task);
  GError *error = NULL;
  ClxArray *array = clx_memory_read_finish (CLX_MEMORY (memory), outcome, &error);

  if (array == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  for (guint i = 0; i < run->state->graph->outputs->len; i++)
    if (clx_indices_get (run->state->graph->outputs, i) == run->state->output)
      run->result->outputs[i].array = array;
  g_task_return_pointer (task, g_steal_pointer (&run->result),
                         (GDestroyNotify) clx_pipeline_result_unref);
}

static void
on_run (GObject *source, GAsyncResult *outcome, gpointer data)
{
  GTask *task = data;
  Run *run = g_task_get_task_data (task);
  const ClxViewport *viewport = &run->viewport;
  g_autoptr (ClxMemory) memory = NULL;
  GError *error = NULL;

  run->result = g_task_propagate_pointer (G_TASK (outcome), &error);
  if (run->result == NULL)
    {
      clx_task_fail (task, error);
      return;
    }

  memory = clx_pipeline_result_get_output (
      run->result, clx_graph_get_variable (run->state->graph, run->state->output)->name, NULL);
  if (viewport->n_axes == 0)
    clx_memory_read_async (memory, g_task_get_cancellable (task), on_read, task);
  else
    clx_memory_read_region_async (memory, viewport->origin, viewport->n_axes, viewport->shape,
                                  viewport->n_axes, g_task_get_cancellable (task), on_read, task);
}

void
clx_preview_run_start (ClxPreviewState *state, GTask *task)
{
  g_autoptr (GHashTable) table = g_hash_table_new (g_str_hash, g_str_equal);
  Run *run = g_new0 (Run, 1);

  *run = (Run){ clx_preview_state_ref (state), state->viewport };
  g_task_set_task_data (task, run, run_free);
  for (guint i = 0; i < state->graph->n_inputs; i++)
    g_hash_table_insert (table, (gpointer) clx_graph_get_variable (state->graph, i)->name,
                         &state->inputs[i].value);

  clx_pipeline_execute_async (state->pipeline, table, g_task_get_cancellable (task), on_run, task);
}
