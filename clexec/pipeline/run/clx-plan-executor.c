#include "clexec/base/clx-local-memory-private.h"
#include "clexec/pipeline/describe/clx-description-private.h"
#include "clexec/pipeline/run/clx-plan-executor-state-private.h"

gboolean
clx_plan_executor_blame (const ClxPlanExecutor *self, const ClxStep *step, GError **error)
{
  if (step->stage != CLX_NONE && error != NULL &&
      ((*error)->domain == CLX_ERROR ||
       (step->kind == CLX_STEP_CALL &&
        !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))))
    {
      g_prefix_error (error,
                      "Stage “%s”: ", clx_report_get_unit (self->plan->report, step->unit)->name);

      /* A fault that checks have found names its own file and line. */
      if (step->kind != CLX_STEP_LAUNCH || (*error)->code != CLX_ERROR_OUT_OF_RANGE)
        clx_graph_locate (self->plan->scalars.graph, get_stage (self, step->stage), error);
    }

  return FALSE;
}

static gboolean
set_local_memory (ClxLauncher *launcher, guint index, const ClxScalars *scalars,
                  const GValue *value, GError **error)
{
  ClxShape shape;

  if (!clx_declaration_evaluate (clx_local_memory_peek_declaration (g_value_get_boxed (value)),
                                 clx_scalars_look_up, scalars, &shape, error))
    return FALSE;

  clx_launcher_set_local (launcher, index, clx_shape_get_size_bytes (&shape));
  return TRUE;
}

static gboolean
set_argument (ClxPlanExecutor *self, const ClxSetting *setting, const ClxScalars *scalars,
              GError **error)
{
  ClxLauncher *launcher = self->step_states[setting->step].launcher;
  const ClxStage *stage = get_stage (self, setting->stage);
  const ClxOperand *operand = &stage->operands[setting->operand];
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];

  if (operand->kind == CLX_OPERAND_LOCAL)
    return set_local_memory (launcher, setting->index, scalars, operand->value, error) ||
           clx_graph_blame (scalars->graph, stage, error);

  if (operand->kind == CLX_OPERAND_NULL)
    clx_launcher_set_allocation (launcher, setting->index, NULL);
  else if (operand->kind == CLX_OPERAND_SAMPLER)
    clx_launcher_set_sampler (launcher, setting->index,
                              *(ClxSamplerMode *) g_value_get_boxed (operand->value));
  else if (operand->kind == CLX_OPERAND_CONSTANT && G_VALUE_HOLDS (operand->value, G_TYPE_BYTES))
    clx_launcher_set_bytes (launcher, setting->index,
                            g_bytes_get_data (g_value_get_boxed (operand->value), NULL));
  else if (clx_scalars_store_argument (scalars, stage, setting->operand, bytes, error))
    clx_launcher_set_bytes (launcher, setting->index, bytes);
  else
    return FALSE;

  return TRUE;
}

gboolean
clx_plan_executor_apply_setting (ClxPlanExecutor *self, const ClxSetting *setting,
                                 const ClxScalars *scalars, GError **error)
{
  ClxStepKind kind = clx_plan_get_step (self->plan, setting->step)->kind;
  StepState *step_state = &self->step_states[setting->step];

  if (kind == CLX_STEP_FILL)
    return clx_scalars_store_fill (scalars, get_stage (self, setting->stage), step_state->element,
                                   error);
  if (kind == CLX_STEP_LOOP)
    return clx_scalars_get_repeat (scalars, get_stage (self, setting->stage), &step_state->repeat,
                                   error);
  if (setting->stage != CLX_NONE)
    return set_argument (self, setting, scalars, error);

  clx_launcher_set_bytes (step_state->launcher, setting->index, &setting->size);
  return TRUE;
}

static gboolean
apply_settings (ClxPlanExecutor *self, const ClxScalars *scalars, gboolean varying, GError **error)
{
  const GArray *settings = self->plan->settings;

  for (guint i = 0; i < settings->len; i++)
    {
      const ClxSetting *setting = &g_array_index (settings, ClxSetting, i);

      if (setting->varies == varying && !setting->uses_index &&
          !clx_plan_executor_apply_setting (self, setting, scalars, error))
        return FALSE;
    }

  return TRUE;
}

/* An allocation may be larger than its buffer. */
static gboolean
enable_checks (ClxPlanExecutor *self, guint index, ClxKernel *kernel, GError **error)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  ClxLauncher *launcher = self->step_states[index].launcher;

  if (!clx_launcher_enable_checks (launcher, kernel, NULL, error))
    return FALSE;

  for (guint i = 0; clx_launcher_get_checker (launcher) != NULL && i < step->n_attachments; i++)
    {
      const ClxAttachment *attachment =
          &g_array_index (self->plan->attachments, ClxAttachment, step->first_attachment + i);

      clx_checker_set_memory (
          clx_launcher_get_checker (launcher), attachment->index,
          clx_graph_get_variable (self->plan->scalars.graph, attachment->buffer)->name,
          clx_plan_get_buffer (self->plan, attachment->buffer)->size_bytes);
    }

  return TRUE;
}

ClxPlanExecutor *
clx_plan_executor_new (const ClxPlan *plan, const GPtrArray *kernels, GError **error)
{
  g_autoptr (ClxPlanExecutor) self = g_new0 (ClxPlanExecutor, 1);

  self->windows = plan->wanted != NULL ? clx_windows_new (plan) : NULL;
  self->plan = self->windows != NULL ? &self->windows->plan : plan;
  self->step_states = g_new0 (StepState, plan->steps->len);
  self->values = g_malloc (plan->scalars.graph->values_bytes);
  self->round_states = g_new0 (RoundState, plan->steps->len);
  self->round_values = g_malloc (plan->scalars.graph->values_bytes);
  self->allocations = g_new0 (ClxAllocation *, plan->slots->len);
  self->is_borrowed = g_new0 (gboolean, plan->scalars.graph->n_inputs);
  self->marks = g_new0 (ClxFence *, plan->n_marks);

  for (guint i = plan->settings->len; i-- > 0;)
    self->round_states[g_array_index (plan->settings, ClxSetting, i).step].first_setting = i;

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const ClxStep *step = clx_plan_get_step (plan, i);

      if (step->kind == CLX_STEP_FILL)
        self->step_states[i].element = g_malloc0 (CLX_MAX_ELEMENT_BYTES);
      if (step->kind != CLX_STEP_LAUNCH)
        continue;

      self->step_states[i].launcher = clx_launcher_new (
          kernels->pdata[i], !step->is_own_kernel && step->range.local[0] == 0
                                 ? CLX_LAUNCHER_FLAGS_GUARDS_ITSELF
                             : step->has_changing_range ? CLX_LAUNCHER_FLAGS_RANGE_CHANGES
                                                        : 0);
      if (step->is_own_kernel && clx_values_get_mode (plan->scalars.values) == CLX_PLAN_CHECKED &&
          !enable_checks (self, i, kernels->pdata[i], error))
        return NULL;
      if (!clx_launcher_set_range (self->step_states[i].launcher, &step->range, error) &&
          !clx_plan_executor_blame (self, step, error))
        return NULL;
    }

  return apply_settings (self, &plan->scalars, FALSE, error) ? g_steal_pointer (&self) : NULL;
}

void
clx_plan_executor_free (ClxPlanExecutor *self)
{
  /* Newest first: PoCL walks a list from its newest kernel to release one. */
  for (guint i = self->plan->steps->len; i-- > 0;)
    if (clx_plan_get_step (self->plan, i)->kind == CLX_STEP_LAUNCH)
      g_clear_pointer (&self->step_states[i].launcher, clx_launcher_free);
    else if (clx_plan_get_step (self->plan, i)->kind == CLX_STEP_FILL)
      g_free (self->step_states[i].element);

  g_clear_pointer (&self->windows, clx_windows_free);
  g_free (self->step_states);
  g_free (self->round_states);
  g_free (self->values);
  g_free (self->round_values);
  g_free (self->allocations);
  g_free (self->is_borrowed);
  g_free (self->marks);
  g_free (self);
}

const ClxPlan *
clx_plan_executor_get_plan (ClxPlanExecutor *self)
{
  return self->plan;
}

const ClxWindows *
clx_plan_executor_get_windows (ClxPlanExecutor *self)
{
  return self->windows;
}

guint64
clx_plan_executor_get_peak_bytes (ClxPlanExecutor *self)
{
  return self->windows != NULL ? self->windows->peak_bytes : self->plan->report->peak_bytes;
}

static gboolean
set_values (ClxPlanExecutor *self, const guint8 *values, GError **error)
{
  ClxScalars scalars = { self->plan->scalars.graph, values };

  if (self->has_values && memcmp (self->values, values, scalars.graph->values_bytes) == 0)
    return TRUE;

  /* Other scalars may make the same launches take far longer. */
  self->pace = (ClxPace){ 0 };
  memcpy (self->values, values, scalars.graph->values_bytes);
  memcpy (self->round_values, values, scalars.graph->values_bytes);
  self->has_values =
      apply_settings (self, &scalars, TRUE, error) &&
      (self->plan->report->loops->len == 0 || clx_scalars_check_written (&scalars, error));
  return self->has_values;
}

static gboolean
fit_windows (ClxPlanExecutor *self, const ClxInputs *inputs, GError **error)
{
  const ClxGraph *graph = self->plan->scalars.graph;
  g_autofree const ClxRegion **parts = g_new0 (const ClxRegion *, graph->n_inputs);
  guint64 old_bytes = self->windows->peak_bytes;

  for (guint i = 0; i < graph->n_inputs; i++)
    parts[i] = inputs->data[i].is_part ? &inputs->data[i].part : NULL;

  clx_windows_fit (self->windows, inputs->values, inputs->wanted, parts);
  if (self->windows->peak_bytes / 2 > old_bytes)
    self->pace = (ClxPace){ 0 };

  for (guint i = 0; i < graph->n_inputs; i++)
    if (parts[i] != NULL && !clx_region_holds (parts[i], clx_windows_get (self->windows, i)))
      return clx_refuse (error, CLX_ERROR_OUT_OF_RANGE,
                         "the region needs more of it than is given") ||
             clx_graph_blame_variable (graph, clx_graph_get_variable (graph, i), error);

  return TRUE;
}

gboolean
clx_plan_executor_set_inputs (ClxPlanExecutor *self, const ClxInputs *inputs, GError **error)
{
  return set_values (self, inputs->values, error) &&
         (self->windows == NULL || fit_windows (self, inputs, error));
}
