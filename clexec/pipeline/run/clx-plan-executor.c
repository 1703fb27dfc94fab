#include "clexec/base/clx-local-memory-private.h"
#include "clexec/pipeline/describe/clx-description-private.h"
#include "clexec/pipeline/run/clx-plan-executor-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-device-copy-private.h"
#include "clexec/runtime/schedule/clx-callback-private.h"

/* What a step is submitted with. */
G_STATIC_ASSERT (CLX_PLAN_MAX_LANES <= CLX_MAX_LANES);

typedef union
{
  ClxLauncher *launcher;
  guint8 *element; /* of a fill */
  guint64 repeat;  /* of a loop */
} StepState;

/* How many steps a prediction follows round by round. It takes the rest to be like the last. */
#define MAX_PREDICTED_STEPS 200000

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

static gboolean submit_steps (ClxPlanExecutor *self, guint first, guint end, GError **error);

static const ClxStage *
get_stage (const ClxPlanExecutor *self, guint index)
{
  return clx_graph_get_stage (self->plan->scalars.graph, index);
}

static gboolean
blame (const ClxPlanExecutor *self, const ClxStep *step, GError **error)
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

static gboolean
apply_setting (ClxPlanExecutor *self, const ClxSetting *setting, const ClxScalars *scalars,
               GError **error)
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
          !apply_setting (self, setting, scalars, error))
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
          !blame (self, step, error))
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

/* What the run needs of input @index, which is an array. */
static ClxArray *
ref_array (ClxPlanExecutor *self, const ClxInputs *inputs, guint index)
{
  ClxArray *array = inputs->data[index].array;

  return self->windows != NULL ? clx_array_new_view (array, clx_windows_get (self->windows, index))
                               : clx_array_ref (array);
}

static ClxAllocation **
find_allocation (ClxPlanExecutor *self, guint buffer)
{
  return &self->allocations[clx_plan_get_buffer (self->plan, buffer)->slot];
}

ClxAllocation *
clx_plan_executor_get_allocation (ClxPlanExecutor *self, guint buffer)
{
  return *find_allocation (self, buffer);
}

static gboolean
can_borrow (ClxRuntime *runtime, const ClxVariable *input, const ClxArray *array)
{
  return !input->is_written && !input->is_output && input->storage == CLX_STORAGE_BUFFER &&
         clx_array_is_packed (array) &&
         clx_allocation_can_borrow (runtime, array->bytes,
                                    input->escapes ? 0 : input->alignment_bytes);
}

/* Whether the kernels take the caller's own memory for input @index. */
static gboolean
uses_in_place (ClxPlanExecutor *self, const ClxInputs *inputs, guint index)
{
  const ClxGraph *graph = self->plan->scalars.graph;
  const ClxVariable *input = clx_graph_get_variable (graph, index);
  const ClxInputData *data = &inputs->data[index];
  g_autoptr (ClxArray) array = NULL;

  if (data->is_part)
    return clx_variable_keeps_contents (input) &&
           clx_region_holds (clx_windows_get (self->windows, index), &data->part);
  if (data->allocation != NULL)
    return TRUE;

  array = ref_array (self, inputs, index);
  return can_borrow (graph->runtime, input, array);
}

static gboolean
blame_buffer (const ClxGraph *graph, guint index, GError **error)
{
  return index < graph->variables->len &&
         clx_graph_blame_variable (graph, clx_graph_get_variable (graph, index), error);
}

gboolean
clx_plan_executor_check_memory (ClxPlanExecutor *self, const ClxInputs *inputs, GError **error)
{
  const ClxPlan *plan = self->plan;
  const ClxGraph *graph = plan->scalars.graph;
  g_autofree gboolean *is_given = g_new0 (gboolean, plan->slots->len);
  guint64 used_bytes = 0;

  for (guint i = 0; i < graph->n_inputs; i++)
    if (clx_graph_get_variable (graph, i)->is_memory)
      {
        const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, plan->input_buffers[i]);

        is_given[buffer->slot] = uses_in_place (self, inputs, i);
        if (clx_values_get_source (inputs->values, i) == i)
          used_bytes += clx_shape_get_size_bytes (&buffer->shape);
      }

  for (guint slot = 0; slot < plan->slots->len; slot++)
    {
      guint index = clx_indices_get (plan->slots, slot);
      const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, index);

      if (is_given[slot])
        continue;
      if (!clx_allocation_check (graph->runtime, &buffer->shape, buffer->storage, used_bytes,
                                 error))
        return blame_buffer (graph, index, error);
      used_bytes += clx_shape_get_size_bytes (&buffer->shape);
    }

  return TRUE;
}

static ClxAllocation *
borrow (ClxPlanExecutor *self, const ClxInputs *inputs, guint index, gboolean scratch)
{
  const ClxGraph *graph = self->plan->scalars.graph;
  ClxAllocation *allocation = inputs->data[index].allocation;
  g_autoptr (ClxArray) array = NULL;

  if (!uses_in_place (self, inputs, index))
    return NULL;
  if (allocation != NULL)
    return scratch && clx_graph_get_variable (graph, index)->is_written
               ? NULL
               : clx_allocation_ref (allocation);

  array = ref_array (self, inputs, index);
  return clx_allocation_borrow (graph->runtime, array->bytes);
}

typedef struct
{
  ClxPlanExecutor *executor;
  const ClxInputs *inputs;
  gboolean scratch;
} Load;

static gboolean
holds_output (const ClxPlan *plan, guint slot)
{
  const GArray *outputs = plan->scalars.graph->outputs;

  for (guint i = 0; i < outputs->len; i++)
    if (plan->outputs[i] != CLX_NONE && clx_plan_get_buffer (plan, plan->outputs[i])->slot == slot)
      return TRUE;

  return FALSE;
}

static gboolean
fill_slots (gpointer data, GError **error)
{
  const Load *load = data;
  ClxPlanExecutor *self = load->executor;
  const ClxPlan *plan = self->plan;
  const ClxGraph *graph = plan->scalars.graph;

  for (guint i = 0; i < graph->n_inputs; i++)
    if (clx_graph_get_variable (graph, i)->is_memory)
      {
        ClxAllocation **allocation = find_allocation (self, plan->input_buffers[i]);

        *allocation = borrow (self, load->inputs, i, load->scratch);
        self->is_borrowed[i] = *allocation != NULL;
      }

  for (guint slot = 0; slot < plan->slots->len; slot++)
    {
      guint index = clx_indices_get (plan->slots, slot);
      const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, index);

      /* What comes from the host mostly goes back there. */
      if (self->allocations[slot] == NULL)
        self->allocations[slot] =
            ((load->inputs->has_arrays || load->inputs->is_for_host) && holds_output (plan, slot)
                 ? clx_allocation_acquire_for_host
                 : clx_allocation_acquire) (graph->runtime, &buffer->shape, buffer->storage, error);
      if (self->allocations[slot] != NULL)
        continue;

      clx_plan_executor_release (self);
      return blame_buffer (graph, index, error);
    }

  return TRUE;
}

gboolean
clx_plan_executor_allocate (ClxPlanExecutor *self, ClxWork *work, const ClxInputs *inputs,
                            gboolean scratch, GError **error)
{
  /* What can never fit does not wait for room. */
  if (clx_plan_executor_get_peak_bytes (self) >
          clx_work_get_runtime (work)->device->max_allocation_bytes &&
      !clx_plan_executor_check_memory (self, inputs, error))
    return FALSE;
  if (!clx_work_allocate_in_turn (work, fill_slots, &(Load){ self, inputs, scratch }, error))
    return FALSE;

  for (guint slot = 0; slot < self->plan->slots->len; slot++)
    if (!clx_inputs_has_allocation (inputs, self->allocations[slot]))
      clx_work_adopt (work, self->allocations[slot]);

  return TRUE;
}

void
clx_plan_executor_release (ClxPlanExecutor *self)
{
  for (guint slot = 0; slot < self->plan->slots->len; slot++)
    g_clear_pointer (&self->allocations[slot], clx_allocation_unref);
}

/* A launch that the run does not make would never settle. */
static gboolean
steps_want_timing (ClxPlanExecutor *self, guint first, guint end)
{
  for (guint i = first; i < end; i = clx_plan_get_step (self->plan, i)->end)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);
      guint64 repeat = step->kind == CLX_STEP_LOOP ? self->step_states[i].repeat : 0;
      guint64 swept = clx_step_count_sweeps (step, repeat) * step->sweep.n_rounds;
      guint body = i + 1 + step->sweep.n_steps;

      if (step->kind == CLX_STEP_LAUNCH && !step->is_empty
              ? clx_launcher_wants_timing (self->step_states[i].launcher, self->is_eager)
              : steps_want_timing (self, swept > 0 ? i + 1 : body,
                                   swept < repeat ? step->end : body))
        return TRUE;
    }

  return FALSE;
}

gboolean
clx_plan_executor_wants_timing (ClxPlanExecutor *self, gboolean eager)
{
  self->is_eager = eager;
  self->is_tuning = steps_want_timing (self, 0, self->plan->steps->len);
  return self->is_tuning;
}

gboolean
clx_plan_executor_open_lanes (ClxPlanExecutor *self, ClxWork *work, gboolean timed, GError **error)
{
  return clx_work_open_lanes (work, self->plan->n_lanes, timed, &self->pace, error);
}

static gboolean
copy_input (ClxPlanExecutor *self, ClxWork *work, const ClxInputData *data, guint index,
            GError **error)
{
  ClxAllocation *allocation =
      clx_plan_executor_get_allocation (self, self->plan->input_buffers[index]);
  const ClxShape *shape = &clx_plan_get_buffer (self->plan, index)->shape;
  ClxRegion from, into;

  if (!data->is_part)
    return clx_work_copy (work, 0, data->allocation, allocation, shape, NULL, error);

  from = clx_region_within (clx_windows_get (self->windows, index), &data->part);
  clx_region_init_whole (&into, shape);
  return clx_work_copy_region (work, 0, data->allocation, &from, allocation, &into, NULL, error);
}

gboolean
clx_plan_executor_fill_inputs (ClxPlanExecutor *self, ClxWork *work, const ClxInputs *inputs,
                               GError **error)
{
  const ClxGraph *graph = self->plan->scalars.graph;

  for (guint i = 0; i < graph->n_inputs; i++)
    {
      const ClxVariable *input = clx_graph_get_variable (graph, i);
      const ClxInputData *data = &inputs->data[i];
      const ClxShape *shape = &clx_plan_get_buffer (self->plan, i)->shape;
      g_autoptr (ClxArray) array = NULL;
      ClxAllocation *allocation;

      if (!input->is_memory || self->is_borrowed[i] || clx_shape_get_n_elements (shape) == 0)
        continue;

      allocation = clx_plan_executor_get_allocation (self, self->plan->input_buffers[i]);
      array = data->array != NULL ? ref_array (self, inputs, i) : NULL;
      if (array != NULL ? !clx_work_upload (work, allocation, shape, array, error)
                        : !copy_input (self, work, data, i, error) ||
                              !clx_plan_executor_await (self, work, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
submit_copy (ClxPlanExecutor *self, const ClxStep *step, const ClxAttachment *attachments,
             ClxFence **mark, GError **error)
{
  const ClxPlanBuffer *source = clx_plan_get_buffer (self->plan, attachments[CLX_SOURCE].buffer);
  const ClxPlanBuffer *destination =
      clx_plan_get_buffer (self->plan, attachments[CLX_DESTINATION].buffer);
  ClxAllocation *from = self->allocations[source->slot];
  ClxAllocation *into = self->allocations[destination->slot];
  ClxRegion from_region, into_region;

  if (source->is_windowed || destination->is_windowed)
    return clx_windows_next_copy (self->windows, step - clx_plan_get_step (self->plan, 0),
                                  &from_region, &into_region)
               ? clx_work_copy_region (self->work, step->lane, from, &from_region, into,
                                       &into_region, mark, error)
               : clx_work_emit_nothing (self->work, step->lane, mark, error);

  if (clx_allocation_overlaps (from, into))
    {
      g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                           "the source and the destination share memory");
      return FALSE;
    }

  return clx_work_copy (
      self->work, step->lane, from, into,
      source->storage != CLX_STORAGE_BUFFER ? &source->shape : &destination->shape, mark, error);
}

static gboolean
submit_call (ClxPlanExecutor *self, const ClxStep *step, const ClxAttachment *attachments,
             ClxFence **mark, GError **error)
{
  g_autofree ClxCallBuffer *buffers = g_new (ClxCallBuffer, step->n_attachments);

  for (guint i = 0; i < step->n_attachments; i++)
    {
      guint buffer = attachments[step->first_attachment + i].buffer;
      const ClxShape *shape = &clx_plan_get_buffer (self->plan, buffer)->shape;

      buffers[i] = (ClxCallBuffer){
        clx_shape_get_n_elements (shape) > 0 ? (*find_allocation (self, buffer))->handle.raw : NULL,
        clx_element_type_get_name (shape->type), shape->axes, shape->n_axes
      };
    }

  return clx_work_call (self->work, step->lane, get_stage (self, step->stage)->statement->callback,
                        buffers, step->n_attachments, mark, error);
}

/* Gives a generated kernel the arguments and the range for this turn. */
static gboolean
fit_launch (ClxPlanExecutor *self, const ClxStep *step, ClxLauncher *launcher, GError **error)
{
  const ClxPlanProgram *program = clx_plan_get_program (self->plan, step->program);
  const GArray *arguments = program->fused->passes[step->pass].arguments;
  ClxRange range = step->range;
  ClxBox items = { FALSE };

  if (program->fused->part.mappings != NULL)
    {
      items = clx_windows_next_launch (self->windows, step - clx_plan_get_step (self->plan, 0));
      if (items.is_empty)
        range.global[0] = 0;
      else
        clx_part_get_range (&program->fused->part, &items, range.local, range.global);
    }

  for (guint i = 0; !items.is_empty && i < arguments->len; i++)
    if (g_array_index (arguments, ClxFusedArgument, i).kind == CLX_FUSED_ARGUMENT_PART)
      {
        guint64 value = clx_windows_get_argument (
            self->windows, program, &g_array_index (arguments, ClxFusedArgument, i), &items);

        clx_launcher_set_bytes (launcher, i, &value);
      }

  return clx_launcher_set_range (launcher, &range, error);
}

static gboolean
submit (ClxPlanExecutor *self, const ClxStep *step, StepState step_state, ClxFence **mark,
        GError **error)
{
  const ClxAttachment *attachments = (const ClxAttachment *) self->plan->attachments->data;
  const ClxPlanBuffer *buffer;

  if (step->kind == CLX_STEP_LAUNCH)
    {
      for (guint i = step->first_attachment; i < step->first_attachment + step->n_attachments; i++)
        clx_launcher_set_allocation (step_state.launcher, attachments[i].index,
                                     *find_allocation (self, attachments[i].buffer));

      if (self->windows != NULL && !step->is_own_kernel &&
          !fit_launch (self, step, step_state.launcher, error))
        return FALSE;

      /* Asking sets up one trial, so every launch and every round of a loop can be one. */
      if (self->is_tuning)
        clx_launcher_wants_timing (step_state.launcher, self->is_eager);
      return clx_launcher_submit (step_state.launcher, self->work, step->lane, mark, error);
    }

  if (step->kind == CLX_STEP_CALL)
    return submit_call (self, step, attachments, mark, error);
  if (step->kind == CLX_STEP_COPY)
    return submit_copy (self, step, &attachments[step->first_attachment], mark, error);

  buffer = clx_plan_get_buffer (self->plan, attachments[step->first_attachment].buffer);
  return clx_work_fill (self->work, step->lane, self->allocations[buffer->slot], &buffer->shape,
                        step_state.element, mark, error);
}

static gboolean
submit_timed (ClxPlanExecutor *self, const ClxStep *step, StepState step_state, GError **error)
{
  g_autoptr (ClxFence) mark = NULL;

  if (!submit (self, step, step_state, &mark, error))
    return FALSE;

  clx_work_profile (self->work, mark,
                    step->kind == CLX_STEP_LAUNCH || step->kind == CLX_STEP_CALL
                        ? CLX_ACTIVITY_KERNEL
                        : CLX_ACTIVITY_TRANSFER,
                    clx_report_get_unit (self->plan->report, step->unit)->name);
  return clx_stopwatch_add (self->observer->stopwatch, self->work, mark, step->unit, error);
}

static gboolean
read_flag (ClxPlanExecutor *self, const ClxStep *step, guint buffer, gboolean *is_zero,
           GError **error)
{
  ClxScalar scalar = clx_plan_get_buffer (self->plan, buffer)->shape.type.scalar;
  g_autoptr (ClxFence) mark = clx_work_peek (
      self->work, step->lane, *find_allocation (self, buffer), clx_scalar_get_size (scalar), error);
  ClxNumber flag;

  if (mark == NULL || !clx_work_await (self->work, mark, error))
    return FALSE;

  flag = clx_number_load (scalar, clx_work_get_peeked (mark));
  *is_zero = flag.kind == CLX_NUMBER_REAL ? flag.d == 0 : flag.u == 0;
  return TRUE;
}

static void
swap_allocations (ClxAllocation **a, ClxAllocation **b)
{
  ClxAllocation *first = *a;

  *a = *b;
  *b = first;
}

static void
count_rounds (ClxPlanExecutor *self, guint index, guint n_rounds, guint64 round, gboolean is_over)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);

  self->observer->tally->rounds[step->loop] += n_rounds;
  if (self->observer->progress != NULL)
    clx_progress_report (self->observer->progress, get_stage (self, step->stage)->name, round,
                         self->step_states[index].repeat, is_over);
}

/* Advances @round by as many sweeps as fit. */
static gboolean
submit_sweeps (ClxPlanExecutor *self, guint index, guint64 *round, GError **error)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  guint64 repeat = self->step_states[index].repeat;
  guint64 n_sweeps = clx_step_count_sweeps (step, repeat);
  guint launch = index + step->sweep.n_steps;

  for (guint64 i = 0; i < n_sweeps; i++)
    {
      if (!clx_work_check_cancelled (self->work, error) ||
          !submit_steps (self, i == 0 ? index + 1 : launch, launch + 1, error))
        return FALSE;

      swap_allocations (find_allocation (self, step->sweep.swapped[0]),
                        find_allocation (self, step->sweep.swapped[1]));
      *round += step->sweep.n_rounds;
      self->observer->tally->sweeps[step->loop]++;
      count_rounds (self, index, step->sweep.n_rounds, *round, *round == repeat);
    }

  return TRUE;
}

static void
rotate_allocations (ClxPlanExecutor *self, const ClxStage *loop)
{
  for (guint i = 1; i < clx_stage_count_rotated (loop); i++)
    swap_allocations (find_allocation (self, clx_stage_get_rotated (loop, i - 1)),
                      find_allocation (self, clx_stage_get_rotated (loop, i)));
}

static void
set_index (ClxPlanExecutor *self, const ClxStage *loop, guint64 round)
{
  const ClxGraph *graph = self->plan->scalars.graph;

  if (loop->index != NULL)
    memcpy (self->round_values +
                clx_graph_get_variable (graph, clx_graph_find_variable (graph, loop->index, NULL))
                    ->offset_bytes,
            &round, sizeof round);
}

static gboolean
blame_round (const ClxStage *loop, guint64 round, GError **error)
{
  g_autofree char *message = NULL;

  if (loop->index != NULL && error != NULL &&
      (g_error_matches (*error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE) ||
       g_error_matches (*error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT) ||
       g_error_matches (*error, CLX_ERROR, CLX_ERROR_INVALID_WORK_SIZE)))
    {
      message = (*error)->message;
      (*error)->message =
          g_strdup_printf ("%s (“%s” is %" G_GUINT64_FORMAT ")", message, loop->index, round);
    }

  return FALSE;
}

/* Rounds go out without a pause up to the next look at the flag, and none beyond it: a round that
 * should not have run cannot be taken back. */
static gboolean
submit_loop (ClxPlanExecutor *self, guint index, GError **error)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  const ClxStage *loop = get_stage (self, step->stage);
  const ClxOperand *operands = loop->operands;
  guint64 repeat = self->step_states[index].repeat;
  guint64 round = 0;
  gboolean is_over;

  if (!submit_sweeps (self, index, &round, error))
    return FALSE;

  is_over = round == repeat;
  if (!is_over && loop->checks_first &&
      !read_flag (self, step, operands[CLX_LOOP_FLAG].variable, &is_over, error))
    return blame (self, step, error);

  while (!is_over)
    {
      set_index (self, loop, round);
      if (!clx_work_check_cancelled (self->work, error) ||
          !submit_steps (self, index + 1 + step->sweep.n_steps, step->end, error))
        return blame_round (loop, round, error);

      rotate_allocations (self, loop);
      is_over = ++round == repeat;
      if (!is_over && loop->check_every > 0 && round % loop->check_every == 0 &&
          !read_flag (self, step, operands[CLX_LOOP_FLAG].variable, &is_over, error))
        return blame (self, step, error);

      count_rounds (self, index, 1, round, is_over);
    }

  return TRUE;
}

/* Checked mode says more of an overrun than the planner can. */
static gboolean
change_range (ClxPlanExecutor *self, guint index, const ClxRange *range, GError **error)
{
  const ClxStage *stage = get_stage (self, clx_plan_get_step (self->plan, index)->stage);
  ClxLauncher *launcher = self->step_states[index].launcher;
  gsize *checked = self->round_states[index].checked;

  if (clx_launcher_get_checker (launcher) == NULL &&
      (range->global[0] > checked[0] || range->global[1] > checked[1] ||
       range->global[2] > checked[2]))
    {
      if (!clx_plan_check_overrun (self->plan, stage, range, error))
        return FALSE;
      memcpy (checked, range->global, sizeof range->global);
    }

  return clx_launcher_set_range (launcher, range, error);
}

/* Gives a step what it has in the round under way. One that is skipped gets no arguments. */
static gboolean
prepare_round (ClxPlanExecutor *self, guint index, gboolean *is_skipped, GError **error)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  ClxScalars scalars = { self->plan->scalars.graph, self->round_values };
  const GArray *settings = self->plan->settings;
  ClxRange range;

  if (step->has_changing_range)
    {
      if (!clx_scalars_get_range (&scalars, get_stage (self, step->stage), &range, error) ||
          (!(*is_skipped = range.global[0] == 0) && !change_range (self, index, &range, error)))
        return clx_graph_blame (scalars.graph, get_stage (self, step->stage), error);
    }

  for (guint i = self->round_states[index].first_setting;
       !*is_skipped && i < settings->len && g_array_index (settings, ClxSetting, i).step == index;
       i++)
    if (g_array_index (settings, ClxSetting, i).uses_index &&
        !apply_setting (self, &g_array_index (settings, ClxSetting, i), &scalars, error))
      return FALSE;

  return TRUE;
}

static gboolean
submit_step (ClxPlanExecutor *self, const ClxStep *step, guint index, ClxFence **mark,
             GError **error)
{
  gboolean is_skipped = FALSE;

  if (step->uses_index && !step->is_empty && !prepare_round (self, index, &is_skipped, error))
    return FALSE;
  if (step->kind == CLX_STEP_LOOP)
    return submit_loop (self, index, error);

  self->observer->tally->n_skipped += is_skipped;
  if (step->is_empty || is_skipped)
    return TRUE;

  return (self->observer->stopwatch != NULL && step->unit != CLX_NONE
              ? submit_timed (self, step, self->step_states[index], error)
              : submit (self, step, self->step_states[index], mark, error)) ||
         blame (self, step, error);
}

/* A loop, a timed step and one with nothing to submit leave none themselves. */
static gboolean
ensure_mark (ClxPlanExecutor *self, const ClxStep *step, GError **error)
{
  if (self->marks[step->mark] == NULL)
    self->marks[step->mark] = clx_work_mark (self->work, step->lane, error);

  return self->marks[step->mark] != NULL;
}

static gboolean
submit_steps (ClxPlanExecutor *self, guint first, guint end, GError **error)
{
  for (guint i = first; i < end;)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);
      ClxFence **mark = step->mark != CLX_NONE ? &self->marks[step->mark] : NULL;

      for (guint w = 0; w < step->n_waits; w++)
        clx_work_order_after (self->work, step->lane, self->marks[step->waits[w]]);

      if (!submit_step (self, step, i, mark, error))
        return FALSE;

      if (step->mark != CLX_NONE && !ensure_mark (self, step, error))
        return FALSE;
      i = step->end;
    }

  return TRUE;
}

gboolean
clx_plan_executor_submit (ClxPlanExecutor *self, ClxWork *work, const ClxRunObserver *observer,
                          GError **error)
{
  gboolean ok;

  self->work = work;
  self->observer = observer;
  ok = submit_steps (self, 0, self->plan->steps->len, error);

  for (guint i = 0; i < self->plan->n_marks; i++)
    g_clear_pointer (&self->marks[i], clx_fence_unref);
  self->work = NULL;
  self->observer = NULL;
  return ok;
}

gboolean
clx_plan_executor_run (ClxPlanExecutor *self, ClxWork *work, const ClxInputs *inputs,
                       const ClxRunObserver *observer, GError **error)
{
  gboolean may_copy = inputs->wanted != NULL && inputs->has_allocations;

  return clx_plan_executor_allocate (self, work, inputs, FALSE, error) &&
         (may_copy || clx_plan_executor_fill_inputs (self, work, inputs, error)) &&
         clx_plan_executor_open_lanes (
             self, work,
             clx_plan_executor_wants_timing (self, FALSE) || observer->stopwatch != NULL, error) &&
         (!may_copy || clx_plan_executor_fill_inputs (self, work, inputs, error)) &&
         clx_plan_executor_submit (self, work, observer, error);
}

gboolean
clx_plan_executor_await (ClxPlanExecutor *self, ClxWork *work, GError **error)
{
  for (guint lane = 0; lane < self->plan->n_lanes; lane++)
    {
      g_autoptr (ClxFence) mark = clx_work_mark (work, lane, error);

      if (mark == NULL || !clx_work_await (work, mark, error))
        return FALSE;
    }

  return TRUE;
}

static guint64
multiply_saturating (guint64 a, guint64 b)
{
  guint64 product;

  return g_uint64_checked_mul (&product, a, b) ? product : G_MAXUINT64;
}

static void
add_saturating (guint64 *sum, guint64 term)
{
  *sum += MIN (term, G_MAXUINT64 - *sum);
}

typedef struct
{
  ClxPlanExecutor *executor;
  ClxTally *tally;
  guint64 n_steps;
} Prediction;

static void predict_steps (Prediction *prediction, guint first, guint end, guint64 n_runs);

static void
predict_loop (Prediction *prediction, guint index, guint64 n_runs)
{
  ClxPlanExecutor *self = prediction->executor;
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  const ClxStage *loop = get_stage (self, step->stage);
  guint64 repeat = step->is_empty ? 0 : self->step_states[index].repeat;

  if (step->uses_index)
    clx_scalars_get_repeat (&(ClxScalars){ self->plan->scalars.graph, self->round_values }, loop,
                            &repeat, NULL);

  add_saturating (&prediction->tally->rounds[step->loop], multiply_saturating (repeat, n_runs));
  add_saturating (&prediction->tally->sweeps[step->loop],
                  multiply_saturating (clx_step_count_sweeps (step, repeat), n_runs));

  for (guint64 round = 0, n_alike; round < repeat; round += n_alike)
    {
      n_alike =
          loop->index != NULL && ++prediction->n_steps < MAX_PREDICTED_STEPS ? 1 : repeat - round;
      set_index (self, loop, round);
      predict_steps (prediction, index + 1, step->end, multiply_saturating (n_alike, n_runs));
    }
}

static void
predict_steps (Prediction *prediction, guint first, guint end, guint64 n_runs)
{
  ClxPlanExecutor *self = prediction->executor;
  ClxScalars scalars = { self->plan->scalars.graph, self->round_values };

  for (guint i = first; i < end; i = clx_plan_get_step (self->plan, i)->end, prediction->n_steps++)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);
      ClxRange range;

      if (step->kind == CLX_STEP_LOOP)
        predict_loop (prediction, i, n_runs);
      else if (step->has_changing_range &&
               clx_scalars_get_range (&scalars, get_stage (self, step->stage), &range, NULL) &&
               range.global[0] == 0)
        add_saturating (&prediction->tally->n_skipped, n_runs);
    }
}

void
clx_plan_executor_predict_rounds (ClxPlanExecutor *self, ClxTally *tally)
{
  predict_steps (&(Prediction){ self, tally }, 0, self->plan->steps->len, 1);
}
