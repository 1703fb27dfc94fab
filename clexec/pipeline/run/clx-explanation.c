#include "clexec/pipeline/clx-pipeline-private.h"
#include "clexec/pipeline/run/clx-plan-source-private.h"
#include "clexec/plan/report/clx-dot-private.h"

/**
 * ClxExplanation:
 *
 * What a [class@Pipeline] would do with given inputs, from [method@Pipeline.explain].
 *
 * Every loop counts with its full number of rounds, and no stage has a time. It never changes.
 */
struct _ClxExplanation
{
  ClxReport *report;
  ClxTally tally;
  char *dot;
  char *source;

  ClxPipelineState *state;
  guint8 *values;
  GHashTable *region_notes; /* a GStrv for the name of each output, once they are asked for */
};

G_DEFINE_BOXED_TYPE (ClxExplanation, clx_explanation, clx_explanation_ref, clx_explanation_unref)

static void
append (char **text, char *more)
{
  g_autofree char *old = *text, *taken = more;

  *text = g_strconcat (old != NULL ? old : "", taken, NULL);
}

static void
add_texts (const ClxPlan *plan, gpointer data)
{
  ClxExplanation *self = data;

  append (&self->dot, clx_plan_to_dot (plan));
  append (&self->source, clx_plan_to_source (plan));
}

static gboolean
describe (ClxExplanation *self, ClxPipelineState *state, ClxPlanExecutor *executor,
          ClxInputs *inputs, GError **error)
{
  const ClxPlan *plan = clx_plan_executor_get_plan (executor);
  g_autoptr (GError) excess = clx_strips_find_excess (state->strips, executor, inputs);

  self->state = clx_pipeline_state_ref (state);
  self->values = g_memdup2 (inputs->values, state->graph->values_bytes);
  if (excess != NULL)
    self->report = clx_strips_explain (state->strips, inputs, plan->report, excess, &self->tally,
                                       add_texts, self, error);
  else if (clx_plan_executor_check_memory (executor, inputs, error))
    {
      self->report = clx_report_ref (plan->report);
      clx_tally_init (&self->tally, self->report);
      clx_plan_executor_predict_rounds (executor, &self->tally);
      add_texts (plan, self);
    }

  return self->report != NULL;
}

ClxExplanation *
clx_explanation_new (ClxPipelineState *state, ClxInputs *inputs, GError **error)
{
  ClxPlanExecutor *executor = clx_plan_cache_take (state->plans, inputs, error);
  g_autoptr (ClxExplanation) self = NULL;
  gboolean ok;

  if (executor == NULL)
    return NULL;

  self = g_atomic_rc_box_new0 (ClxExplanation);
  ok = describe (self, state, executor, inputs, error);
  clx_plan_cache_give_back (state->plans, executor);
  return ok ? g_steal_pointer (&self) : NULL;
}

/**
 * clx_explanation_ref:
 * @self: an explanation
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxExplanation *
clx_explanation_ref (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxExplanation *self = data;

  g_clear_pointer (&self->report, clx_report_unref);
  clx_tally_clear (&self->tally);
  g_free (self->dot);
  g_free (self->source);
  g_clear_pointer (&self->region_notes, g_hash_table_unref);
  g_free (self->values);
  clx_pipeline_state_unref (self->state);
}

/**
 * clx_explanation_unref:
 * @self: (transfer full): an explanation
 *
 * Drops a reference.
 */
void
clx_explanation_unref (ClxExplanation *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_explanation_list_stages:
 * @self: an explanation
 *
 * Lists every stage in the pipeline's order, each loop ahead of its body.
 *
 * Returns: (transfer container) (element-type ClxStageRecord): the records
 */
GPtrArray *
clx_explanation_list_stages (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return clx_report_list_stages (self->report, &self->tally);
}

/**
 * clx_explanation_list_fusions:
 * @self: an explanation
 *
 * Lists every pair of connected stages, with what a merge saves and why it was or was not made.
 * After them come the stages that were merged because they read the same data, and then the
 * rounds of loops with stencils.
 *
 * Returns: (transfer container) (element-type ClxFusion): the pairs
 */
GPtrArray *
clx_explanation_list_fusions (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return clx_report_list_fusions (self->report);
}

/**
 * clx_explanation_get_launches:
 * @self: an explanation
 *
 * Gets how many kernels a run enqueues. Fills, copies and empty ranges launch none, and a reduction
 * two.
 *
 * Returns: the count
 */
guint64
clx_explanation_get_launches (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return clx_report_count_launches (self->report, &self->tally);
}

/**
 * clx_explanation_get_peak_bytes:
 * @self: an explanation
 *
 * Gets how much device memory a run holds, inputs and outputs included, before any rounding by the
 * pool or the driver.
 *
 * Returns: the size in bytes
 */
guint64
clx_explanation_get_peak_bytes (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->report->peak_bytes;
}

/**
 * clx_explanation_get_strips:
 * @self: an explanation
 *
 * Gets in how many [strips](regions.html#strips) a run goes through an otherwise empty device.
 *
 * Returns: the count, or 0 if the device holds it at once
 *
 * Since: 1.1
 */
guint64
clx_explanation_get_strips (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->report->n_strips;
}

/**
 * clx_explanation_to_dot:
 * @self: an explanation
 *
 * Draws the stages and the data between them, with a frame around each loop and around stages that
 * are merged. Data that stays out of memory is marked “in registers” or “in tiles”.
 *
 * Returns: (transfer full): a graph in the DOT language of Graphviz
 */
char *
clx_explanation_to_dot (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_strdup (self->dot);
}

/**
 * clx_explanation_get_warnings:
 * @self: an explanation
 *
 * Gets what is legal but probably not meant, such as a read of memory that no stage has written.
 * Each warning is a sentence that names its stage.
 *
 * Returns: (transfer none) (array zero-terminated=1): the warnings, usually none
 *
 * Since: 1.1
 */
const char *const *
clx_explanation_get_warnings (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (const char *const *) self->report->warnings->pdata;
}

/**
 * clx_explanation_get_source:
 * @self: an explanation
 *
 * Gets the OpenCL C that was generated for merged stages, maps and reductions. Each launch has a
 * program of its own, which follows a comment that names its stages. Its `#line` marks point into
 * the files that the code came from.
 *
 * Returns: the text, which is empty if every kernel runs as it was written
 *
 * Since: 1.1
 */
const char *
clx_explanation_get_source (ClxExplanation *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->source;
}

/**
 * clx_explanation_list_region_notes:
 * @self: an explanation
 * @output: the name of an output
 * @error: return location for an error
 *
 * Lists what keeps [method@Pipeline.execute_region] from working on parts alone, for any region of
 * @output. Each note is a sentence that names a stage which runs whole, or needs all of a buffer,
 * and says why.
 *
 * Returns: (transfer full) (array zero-terminated=1): the notes, usually none; or %NULL for an
 *   unknown name
 *
 * Since: 1.1
 */
char **
clx_explanation_list_region_notes (ClxExplanation *self, const char *output, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (output != NULL, NULL);

  if (g_once_init_enter (&self->region_notes))
    g_once_init_leave (&self->region_notes,
                       clx_plan_explain_regions (self->state->graph, self->values));

  if (g_hash_table_contains (self->region_notes, output))
    return g_strdupv (g_hash_table_lookup (self->region_notes, output));

  clx_graph_find_output (self->state->graph, output, error);
  return NULL;
}
