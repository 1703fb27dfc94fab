#include "clexec/base/clx-suggest-private.h"
#include "clexec/pipeline/run/clx-pipeline-result-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/**
 * ClxPipelineResult:
 *
 * The outputs of one run of a [class@Pipeline], and an account of how it went.
 *
 * The outputs are the caller's: no later run touches them. Their memory goes back to the pool when
 * the result and every reference to them are gone, or on [method@Memory.release].
 */
G_DEFINE_BOXED_TYPE (ClxPipelineResult, clx_pipeline_result, clx_pipeline_result_ref,
                     clx_pipeline_result_unref)

ClxPipelineResult *
clx_pipeline_result_new (ClxReport *report)
{
  ClxPipelineResult *self = g_atomic_rc_box_alloc0 (sizeof (ClxPipelineResult) +
                                                    report->output_names->len * sizeof (ClxOutput));

  self->report = clx_report_ref (report);
  self->peak_bytes = report->peak_bytes;
  clx_tally_init (&self->tally, report);
  return self;
}

static guint
find_name (const char *const *known, const char *what, const char *name, GError **error)
{
  g_autofree char *hint = NULL;

  for (guint i = 0; known[i] != NULL; i++)
    if (g_str_equal (known[i], name))
      return i;

  hint = clx_suggest (name, known);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "The pipeline has no %s “%s”%s", what, name,
               hint);
  return CLX_NONE;
}

static const ClxOutput *
find_output (ClxPipelineResult *self, const char *name, GError **error)
{
  guint index = find_name (clx_pipeline_result_get_output_names (self), "output", name, error);

  return index != CLX_NONE ? &self->outputs[index] : NULL;
}

/**
 * clx_pipeline_result_ref:
 * @self: a result
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxPipelineResult *
clx_pipeline_result_ref (ClxPipelineResult *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxPipelineResult *self = data;

  for (guint i = 0; i < self->report->output_names->len; i++)
    {
      g_clear_object (&self->outputs[i].memory);
      g_clear_pointer (&self->outputs[i].array, clx_array_unref);
    }
  clx_tally_clear (&self->tally);
  clx_report_unref (self->report);
}

/**
 * clx_pipeline_result_unref:
 * @self: (transfer full): a result
 *
 * Drops a reference.
 */
void
clx_pipeline_result_unref (ClxPipelineResult *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_pipeline_result_get_output_names:
 * @self: a result
 *
 * Gets the names of the outputs, in the order in which they were declared.
 *
 * Returns: (transfer none) (array zero-terminated=1): the names
 */
const char *const *
clx_pipeline_result_get_output_names (ClxPipelineResult *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (const char *const *) self->report->output_names->pdata;
}

/**
 * clx_pipeline_result_get_output:
 * @self: a result
 * @name: the name of an output
 * @error: return location for an error
 *
 * Gets an output as memory of the device.
 *
 * The result of a [class@Stream] or of a run in strips holds none, except where a stream's output
 * is the caller's own input. Its outputs go back to the device when work first needs them there,
 * which can fail for lack of room.
 *
 * Returns: (transfer full): a [class@Buffer] or an [class@Image], or %NULL for an unknown name
 */
ClxMemory *
clx_pipeline_result_get_output (ClxPipelineResult *self, const char *name, GError **error)
{
  const ClxOutput *output;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);

  output = find_output (self, name, error);
  return output != NULL ? g_object_ref (output->memory) : NULL;
}

/**
 * clx_pipeline_result_get_array:
 * @self: a result
 * @name: the name of an output
 * @error: return location for an error
 *
 * Gets an output on the host. The result of a [class@Stream] or of a run in strips has it there
 * already. For any other, each call gives what [method@PipelineResult.get_output] holds at that
 * time, and blocks.
 *
 * Unlike [method@Memory.read], this need not copy. If the device shares the host's memory and the
 * run had an array among its inputs, a large buffer moves into the array, and goes back to the
 * device only if work needs it there. So never write to the array.
 *
 * Returns: (transfer full): the data, or %NULL
 */
ClxArray *
clx_pipeline_result_get_array (ClxPipelineResult *self, const char *name, GError **error)
{
  const ClxOutput *output;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);

  output = find_output (self, name, error);
  if (output == NULL)
    return NULL;

  return output->array != NULL ? clx_array_ref (output->array)
                               : clx_memory_share (output->memory, error);
}

/**
 * clx_pipeline_result_get_array_async:
 * @self: a result
 * @name: the name of an output
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context, without a source object
 * @user_data: data for @callback
 *
 * Starts [method@PipelineResult.get_array].
 *
 * Since: 1.1
 */
void
clx_pipeline_result_get_array_async (ClxPipelineResult *self, const char *name,
                                     GCancellable *cancellable, GAsyncReadyCallback callback,
                                     gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  GError *error = NULL;
  const ClxOutput *output;

  g_return_if_fail (self != NULL);
  g_return_if_fail (name != NULL);

  task = clx_task_new (NULL, clx_pipeline_result_get_array_async, cancellable, callback, user_data);
  output = find_output (self, name, &error);
  if (output == NULL)
    clx_task_fail (g_steal_pointer (&task), error);
  else if (output->array == NULL)
    clx_memory_share_async (output->memory, g_steal_pointer (&task));
  else if (!g_task_return_error_if_cancelled (task))
    g_task_return_pointer (task, clx_array_ref (output->array), (GDestroyNotify) clx_array_unref);
}

/**
 * clx_pipeline_result_get_array_finish:
 * @self: a result
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@PipelineResult.get_array_async].
 *
 * Returns: (transfer full): the data, or %NULL
 *
 * Since: 1.1
 */
ClxArray *
clx_pipeline_result_get_array_finish (ClxPipelineResult *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, NULL, clx_pipeline_result_get_array_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_pipeline_result_get_duration_ns:
 * @self: a result
 *
 * Gets the time of the whole run on the host's clock, from the call to the result. It includes
 * planning, uploads and waiting for earlier work.
 *
 * Returns: the time in nanoseconds
 */
gint64
clx_pipeline_result_get_duration_ns (ClxPipelineResult *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->duration_ns;
}

/**
 * clx_pipeline_result_get_stage:
 * @self: a result
 * @name: the name of a stage
 * @error: return location for an error
 *
 * Gets the record of one stage.
 *
 * Returns: (transfer full): the record, or %NULL for an unknown name
 */
ClxStageRecord *
clx_pipeline_result_get_stage (ClxPipelineResult *self, const char *name, GError **error)
{
  g_autofree const char **known = NULL;
  guint position;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);

  known = g_new0 (const char *, self->report->stages->len + 1);
  for (guint i = 0; i < self->report->stages->len; i++)
    known[i] = clx_report_get_stage (self->report, i)->name;

  position = find_name (known, "stage", name, error);
  return position != CLX_NONE ? clx_stage_record_new (self->report, &self->tally, position) : NULL;
}

/**
 * clx_pipeline_result_list_stages:
 * @self: a result
 *
 * Lists every stage in the pipeline's order, each loop ahead of its body.
 *
 * Returns: (transfer container) (element-type ClxStageRecord): the records
 */
GPtrArray *
clx_pipeline_result_list_stages (ClxPipelineResult *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return clx_report_list_stages (self->report, &self->tally);
}

/**
 * clx_pipeline_result_list_fusions:
 * @self: a result
 *
 * Lists every pair of connected stages, with what a merge saves and why it was or was not made.
 * After them come the stages that were merged because they read the same data, and then the
 * rounds of loops with stencils.
 *
 * Returns: (transfer container) (element-type ClxFusion): the pairs
 */
GPtrArray *
clx_pipeline_result_list_fusions (ClxPipelineResult *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return clx_report_list_fusions (self->report);
}

/**
 * clx_pipeline_result_get_launches:
 * @self: a result
 *
 * Gets how many kernels were enqueued. Fills, copies and empty ranges launch none, and a reduction
 * two.
 *
 * Returns: the count
 */
guint64
clx_pipeline_result_get_launches (ClxPipelineResult *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return clx_report_count_launches (self->report, &self->tally);
}

/**
 * clx_pipeline_result_get_peak_bytes:
 * @self: a result
 *
 * Gets how much device memory the run held, inputs and outputs included, before any rounding by the
 * pool or the driver.
 *
 * Returns: the size in bytes
 */
guint64
clx_pipeline_result_get_peak_bytes (ClxPipelineResult *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->peak_bytes;
}

/**
 * clx_pipeline_result_get_strips:
 * @self: a result
 *
 * Gets in how many [strips](regions.html#strips) the run went through the device.
 *
 * Returns: the count, or 0 if the device held it at once
 *
 * Since: 1.1
 */
guint64
clx_pipeline_result_get_strips (ClxPipelineResult *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->report->n_strips;
}
