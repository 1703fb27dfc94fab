#include "clexec/plan/clx-merge-cost-private.h"
#include "clexec/plan/clx-planner-private.h"
#include "clexec/plan/launch/clx-argument-private.h"

/* Restates the stages as candidates for merging, with their sizes known. */

static void
clear_candidate (gpointer data)
{
  ClxCandidate *candidate = data;

  clx_vertex_clear (&candidate->vertex);
  g_free ((gpointer) candidate->stage.arguments);
  g_clear_pointer (&candidate->stage.memo, clx_stage_memo_free);
  g_free ((gpointer) candidate->reduction);
}

/* Overlap matters only where something is written. Returns the inputs for which it does. */
static gboolean *
find_hazards (ClxPlanner *self)
{
  guint n_inputs = self->graph->n_inputs;
  const guint8 *values = self->plan->scalars.values;
  g_autofree guint *counts = g_new0 (guint, n_inputs);
  g_autofree gboolean *written = g_new0 (gboolean, n_inputs);
  gboolean *shared = g_new0 (gboolean, n_inputs);

  for (guint i = 0; i < n_inputs; i++)
    if (clx_values_get_source (values, i) != CLX_SOURCE_HOST)
      {
        counts[clx_values_get_source (values, i)]++;
        written[clx_values_get_source (values, i)] |=
            clx_graph_get_variable (self->graph, i)->is_written;
      }

  self->hazards = g_new (guint, n_inputs);
  for (guint i = 0; i < n_inputs; i++)
    {
      guint32 source = clx_values_get_source (values, i);

      shared[i] = source != CLX_SOURCE_HOST && counts[source] > 1 && written[source];
      self->hazards[i] = shared[i] ? source : i;
    }

  return shared;
}

static void
describe_buffers (ClxPlanner *self)
{
  self->buffers = g_new0 (ClxFusionBuffer, self->graph->variables->len);
  for (guint i = 0; i < self->graph->variables->len; i++)
    {
      const ClxVariable *variable = clx_graph_get_variable (self->graph, i);
      gboolean is_input = i < self->graph->n_inputs;

      self->buffers[i] = (ClxFusionBuffer){
        .name = variable->name,
        .size_bytes = clx_shape_get_size_bytes (&clx_plan_get_buffer (self->plan, i)->shape),
        .defined_before = is_input,
        .needed_after =
            variable->is_output ||
            (is_input && clx_values_get_source (self->plan->scalars.values, i) != CLX_SOURCE_HOST),
        .storage = clx_plan_get_buffer (self->plan, i)->storage,
        .shape = clx_plan_get_buffer (self->plan, i)->shape,
      };
    }
}

static void
describe_kernel (ClxPlanner *self, guint index, ClxCandidate *candidate)
{
  const ClxStage *stage = clx_graph_get_stage (self->graph, index);
  const ClxKernelFacts *facts = clx_plan_get_facts (self->plan, index);
  ClxFusionArgument *arguments = g_new0 (ClxFusionArgument, stage->n_operands);

  for (guint i = 0; i < stage->n_operands; i++)
    {
      const ClxOperand *operand = &stage->operands[i];

      arguments[i].buffer = operand->kind == CLX_OPERAND_MEMORY ? operand->variable : CLX_NO_BUFFER;
      arguments[i].amount = clx_scalars_get_amount (&self->plan->scalars, stage, i);
      arguments[i].origin = ++self->n_origins;
      arguments[i].is_adjustable = clx_operand_is_adjustable (self->graph, operand);
    }

  candidate->flags = stage->flags;
  candidate->stage.facts = facts;
  candidate->stage.broadcasts = facts != stage->facts;
  candidate->stage.arguments = arguments;
  candidate->stage.n_dims = self->ranges[index].n_dims;
  candidate->stage.memo = clx_stage_memo_new ();
  for (guint d = 0; d < 3; d++)
    {
      candidate->stage.range[d] = self->ranges[index].global[d];
      candidate->stage.local[d] = self->ranges[index].local[d];
    }
}

static void
describe_reduction (const ClxPlanner *self, const ClxStage *stage, ClxCandidate *candidate)
{
  const ClxFusionBuffer *from = &self->buffers[stage->operands[CLX_SOURCE].variable];
  ClxFusionReduction reduction = {
    .name = stage->name,
    .operation = stage->operation,
    .from = stage->operands[CLX_SOURCE].variable,
    .from_type = clx_storage_get_value_type (from->storage, from->shape.type),
    .into = stage->operands[CLX_DESTINATION].variable,
    .into_type = clx_planner_get_shape (self, &stage->operands[CLX_DESTINATION])->type,
    .keeps_error = stage->keeps_error,
  };
  ClxAxisShape axis = clx_planner_get_axis_shape (self, stage);

  reduction.has_axis =
      axis.n_outer * axis.n_inner != 1 || clx_reduce_gives_index (stage->operation);
  if (reduction.has_axis)
    reduction.axis = axis;
  reduction.is_in_place = clx_planner_get_hazard (self, reduction.from) ==
                          clx_planner_get_hazard (self, reduction.into);
  candidate->reduction = g_memdup2 (&reduction, sizeof reduction);
}

static ClxCandidate *
add_candidate (ClxPlanner *self, guint index)
{
  static const char *const obstacles[] = {
    [CLX_STAGE_KIND_FILL] = "is a fill, which needs no kernel",
    [CLX_STAGE_KIND_COPY] = "is a copy, which needs no kernel",
    [CLX_STAGE_KIND_LOOP] = "is a loop",
    [CLX_STAGE_KIND_CALL] = "is a call of other code",
  };
  const ClxStage *stage = clx_graph_get_stage (self->graph, index);
  ClxCandidate candidate = {
    .is_boundary = stage->kind == CLX_STAGE_KIND_LOOP,
    .in_loop = stage->loop != CLX_NONE,
    .obstacle = stage->kind < G_N_ELEMENTS (obstacles) ? obstacles[stage->kind] : NULL,
    .stage.name = stage->name,
  };

  if (stage->has_changing_range)
    candidate.obstacle = "has a size that changes from round to round";

  clx_vertex_init (&candidate.vertex);
  self->candidate_of[index] = self->candidates->len;
  g_array_append_val (self->candidates, candidate);
  clx_indices_add (self->stage_of, index);
  return &g_array_index (self->candidates, ClxCandidate, self->candidate_of[index]);
}

gboolean
clx_planner_needs_copy (const ClxPlanner *self, const ClxStage *stage, guint operand)
{
  const ClxOperand *image = &stage->operands[operand];

  if (stage->kind != CLX_STAGE_KIND_MAP || !clx_planner_is_image (self, image) ||
      image->actual != CLX_USE_READ)
    return FALSE;

  for (guint i = 0; i < stage->n_operands; i++)
    if ((stage->operands[i].actual & CLX_USE_WRITE) &&
        clx_planner_get_hazard (self, stage->operands[i].variable) ==
            clx_planner_get_hazard (self, image->variable))
      return TRUE;

  return FALSE;
}

static void
add_uses (const ClxPlanner *self, const ClxStage *stage, const gboolean *shared,
          ClxCandidate *candidate)
{
  ClxPlanMode mode = clx_values_get_mode (self->plan->scalars.values);

  for (guint i = 0; i < stage->n_operands; i++)
    {
      const ClxOperand *operand = &stage->operands[i];

      if (operand->kind != CLX_OPERAND_MEMORY)
        continue;

      clx_vertex_add_use (&candidate->vertex, clx_planner_get_hazard (self, operand->variable),
                          operand->actual);
      if (candidate->obstacle == NULL && operand->variable < self->graph->n_inputs &&
          shared[operand->variable])
        candidate->obstacle = "uses an input that shares its memory with another";
      if (candidate->obstacle == NULL && clx_planner_needs_copy (self, stage, i))
        candidate->obstacle = "updates an image in place, and so reads a copy of it";
    }

  if (candidate->obstacle == NULL && mode != CLX_PLAN_FUSED)
    candidate->obstacle = mode == CLX_PLAN_CHECKED ? "stays by itself in checked mode"
                                                   : "stays by itself, as fusion is turned off";
}

/* Whether the stage is a call, or a loop with one. */
static gboolean
has_call (const ClxGraph *graph, guint index)
{
  for (guint i = index; i < clx_graph_get_stage (graph, index)->end; i++)
    if (clx_graph_get_stage (graph, i)->kind == CLX_STAGE_KIND_CALL)
      return TRUE;

  return FALSE;
}

static void
nominate_stages (ClxPlanner *self, guint index, guint end, const gboolean *shared)
{
  guint last_call = CLX_NONE;

  while (index < end)
    {
      const ClxStage *stage = clx_graph_get_stage (self->graph, index);
      ClxCandidate *candidate = add_candidate (self, index);

      for (guint i = 0; i < stage->after->len; i++)
        clx_indices_add (candidate->vertex.after,
                         self->candidate_of[clx_indices_get (stage->after, i)]);

      /* Functions may pass on more than buffers. */
      if (has_call (self->graph, index))
        {
          if (last_call != CLX_NONE)
            clx_indices_add (candidate->vertex.after, self->candidate_of[last_call]);
          last_call = index;
        }

      if (stage->kind == CLX_STAGE_KIND_LOOP)
        {
          if (stage->checks_first)
            clx_vertex_add_use (
                &candidate->vertex,
                clx_planner_get_hazard (self, stage->operands[CLX_LOOP_FLAG].variable),
                CLX_USE_READ);
          nominate_stages (self, index + 1, stage->end, shared);
          candidate = add_candidate (self, index);
        }
      else if (stage->kind == CLX_STAGE_KIND_REDUCE)
        describe_reduction (self, stage, candidate);
      else if (stage->signature != NULL)
        describe_kernel (self, index, candidate);

      add_uses (self, stage, shared, candidate);
      index = stage->end;
    }
}

/* Whether the stage has checks, which say more of an overrun than the planner can. */
static gboolean
settle_checks (const ClxPlanner *self, const ClxStage *stage)
{
  const ClxSetback *setback;

  if (clx_values_get_mode (self->plan->scalars.values) != CLX_PLAN_CHECKED)
    return FALSE;

  setback = g_hash_table_lookup (self->setbacks, stage->name);
  if (setback != NULL)
    clx_planner_warn (self, stage, "%s() runs unchecked, as %s", stage->signature->name,
                      setback->failure);
  return setback == NULL;
}

static gboolean
check_overrun (const ClxPlanner *self, guint candidate, GError **error)
{
  guint index = clx_indices_get (self->stage_of, candidate);
  const ClxStage *stage = clx_graph_get_stage (self->graph, index);
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape = clx_planner_get_launch (self, index, amounts);
  guint culprit;

  if (settle_checks (self, stage) ||
      clx_check_overrun (clx_plan_get_facts (self->plan, index), &shape, &culprit, error))
    return TRUE;

  clx_argument_prefix_error (error, stage->signature, culprit);
  return clx_graph_blame (self->graph, stage, error);
}

/* Items would overwrite what others have yet to read. */
static gboolean
check_broadcast (const ClxPlanner *self, guint candidate, GError **error)
{
  const ClxStage *stage =
      clx_graph_get_stage (self->graph, clx_indices_get (self->stage_of, candidate));
  guint64 n_items =
      clx_range_get_n_items (&self->ranges[clx_indices_get (self->stage_of, candidate)]);

  for (const ClxOperand *operand = stage->operands; operand < stage->operands + stage->n_operands;
       operand++)
    if (operand->is_walked &&
        clx_shape_get_n_elements (clx_planner_get_shape (self, operand)) != n_items &&
        (clx_vertex_get_flags (&self->all.candidates[candidate].vertex,
                               clx_planner_get_hazard (self, operand->variable)) &
         CLX_USE_WRITE))
      {
        g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                     "“%s” is broadcast, but shares its memory with what the map writes",
                     self->buffers[operand->variable].name);
        return clx_graph_blame (self->graph, stage, error);
      }

  return TRUE;
}

gboolean
clx_planner_list_candidates (ClxPlanner *self, GError **error)
{
  g_autofree gboolean *shared = find_hazards (self);
  guint n_stages = self->graph->stages->len;

  self->candidates = g_array_sized_new (FALSE, FALSE, sizeof (ClxCandidate), n_stages);
  g_array_set_clear_func (self->candidates, clear_candidate);
  self->stage_of = clx_indices_new ();
  self->candidate_of = g_new0 (guint, n_stages);

  describe_buffers (self);
  nominate_stages (self, 0, n_stages, shared);
  clx_limit_copies ((ClxCandidate *) self->candidates->data, self->candidates->len, self->buffers);
  self->all = (ClxCandidates){
    .target = self->graph->target,
    .candidates = (const ClxCandidate *) self->candidates->data,
    .n_candidates = self->candidates->len,
    .buffers = self->buffers,
    .n_buffers = self->graph->variables->len,
  };

  for (guint i = 0; i < self->candidates->len; i++)
    if ((self->all.candidates[i].stage.facts != NULL && !check_overrun (self, i, error)) ||
        (self->all.candidates[i].stage.broadcasts && !check_broadcast (self, i, error)))
      return FALSE;

  return TRUE;
}
