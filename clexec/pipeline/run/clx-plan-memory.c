#include "clexec/pipeline/run/clx-plan-executor-state-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-device-copy-private.h"

/* What the run needs of input @index, which is an array. */
static ClxArray *
ref_array (ClxPlanExecutor *self, const ClxInputs *inputs, guint index)
{
  ClxArray *array = inputs->data[index].array;

  return self->windows != NULL ? clx_array_new_view (array, clx_windows_get (self->windows, index))
                               : clx_array_ref (array);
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
