#include "clexec/plan/memory/clx-effect-private.h"

ClxPart
clx_planner_get_whole (const ClxPlanner *self, guint variable)
{
  const ClxPlanBuffer *buffer = clx_plan_get_buffer (self->plan, variable);
  ClxPart whole = { .end = { clx_shape_get_size_bytes (&buffer->shape), 1, 1 } };

  for (guint d = 0; buffer->storage != CLX_STORAGE_BUFFER && d < buffer->shape.n_axes; d++)
    whole.end[d] = buffer->shape.axes[buffer->shape.n_axes - 1 - d];

  return whole;
}

static ClxPart
cut_to_memory (const ClxBox *box, const ClxPart *whole)
{
  ClxPart part = { 0 };

  for (guint d = 0; !box->is_empty && d < 3; d++)
    {
      part.start[d] = CLAMP (box->first[d], 0, (gint64) whole->end[d]);
      part.end[d] = CLAMP (box->last[d] + 1, 0, (gint64) whole->end[d]);
    }

  return part;
}

static ClxEffect
find_kernel_effect (const ClxPlanner *self, guint index, guint position, const ClxPart *whole)
{
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape = clx_planner_get_launch (self, index, amounts);
  ClxFootprint footprint =
      clx_find_footprint (clx_plan_get_facts (self->plan, index), &shape, position);

  return (ClxEffect){
    .is_understood = footprint.is_understood,
    .reads = footprint.reads_old,
    .writes_by_data = footprint.writes_by_data,
    .read = cut_to_memory (&footprint.read, whole),
    .write = { cut_to_memory (&footprint.written, whole), footprint.most_written },
  };
}

static gboolean
writes_by_round (const ClxStage *stage, guint position)
{
  const ClxParameterFacts *facts = stage->facts->parameters;
  gboolean is_steady =
      !stage->has_changing_range && facts[position].own_element && facts[position].overwritten;

  for (guint i = 0; i < stage->n_operands; i++)
    is_steady &=
        !(stage->operands[i].uses_index && (facts[i].decides_layout || facts[i].is_stride));

  return stage->uses_index && facts[position].written && !is_steady;
}

ClxEffect
clx_planner_find_effect (const ClxPlanner *self, guint index, guint position)
{
  const ClxStage *stage = clx_graph_get_stage (self->graph, index);
  const ClxOperand *operand = &stage->operands[position];
  ClxPart whole = clx_planner_get_whole (self, operand->variable);
  ClxEffect effect = { .is_understood = TRUE };

  if (stage->facts == NULL)
    return (ClxEffect){
      .is_understood = stage->kind != CLX_STAGE_KIND_CALL,
      .reads = (operand->actual & CLX_USE_READ) != 0,
      .read = whole,
      .write = { whole, operand->actual & CLX_USE_WRITE ? clx_part_get_size (&whole) : 0 },
    };

  if (stage->has_changing_range)
    {
      effect.reads =
          (operand->actual & CLX_USE_READ) && !stage->facts->parameters[position].overwritten;
      effect.read = whole;
    }
  else if (clx_range_get_n_items (&self->ranges[index]) > 0)
    effect = find_kernel_effect (self, index, position, &whole);

  effect.writes_by_round = writes_by_round (stage, position);
  return effect;
}
