#include "clexec/plan/clx-planner-private.h"

/* Warns of a stage that has one piece of memory as its source and its destination, if the result
 * then depends on the order of its items. */

static void
check_pair (ClxPlanner *self, guint index, guint source, guint destination)
{
  const ClxStage *stage = clx_graph_get_stage (self->graph, index);
  const ClxOperand *from = &stage->operands[source], *into = &stage->operands[destination];
  g_autofree char *subject = NULL;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape;
  const char *name;

  if (source == destination || !(from->actual & CLX_USE_READ) || !(into->actual & CLX_USE_WRITE) ||
      clx_planner_get_hazard (self, from->variable) !=
          clx_planner_get_hazard (self, into->variable))
    return;

  shape = clx_planner_get_launch (self, index, amounts);
  if (!clx_items_may_collide (stage->facts, &shape, source, destination,
                              from->variable == into->variable))
    return;

  name = clx_graph_get_variable (self->graph, from->variable)->name;
  subject = from->variable == into->variable
                ? g_strdup_printf ("“%s”", name)
                : g_strdup_printf ("the memory that “%s” and “%s” share", name,
                                   clx_graph_get_variable (self->graph, into->variable)->name);
  clx_planner_warn (self, stage,
                    "it has %s both as “%s” and as “%s”, and its items may read what others write; "
                    "write to another buffer",
                    subject, stage->signature->parameters[source]->name,
                    stage->signature->parameters[destination]->name);
}

/* A larger buffer that a map broadcasts from such memory is refused. */
static void
check_single_elements (ClxPlanner *self, guint index)
{
  const ClxStage *stage = clx_graph_get_stage (self->graph, index);
  const ClxOperand *end = stage->operands + stage->n_operands;

  for (const ClxOperand *from = stage->operands; from < end; from++)
    for (const ClxOperand *into = stage->operands; into < end; into++)
      if (from->kind == CLX_OPERAND_MEMORY && !from->is_walked && into->is_walked &&
          (into->actual & CLX_USE_WRITE) && !clx_planner_is_image (self, from) &&
          clx_range_get_n_items (&self->ranges[index]) > 1 &&
          clx_planner_get_hazard (self, from->variable) ==
              clx_planner_get_hazard (self, into->variable))
        clx_planner_warn (self, stage,
                          "it writes the memory that “%s” and “%s” share, and its items may read "
                          "what others write; pass a copy",
                          clx_graph_get_variable (self->graph, from->variable)->name,
                          clx_graph_get_variable (self->graph, into->variable)->name);
}

void
clx_planner_find_aliases (ClxPlanner *self)
{
  for (guint index = 0; index < self->graph->stages->len; index++)
    {
      const ClxStage *stage = clx_graph_get_stage (self->graph, index);

      if (stage->kind == CLX_STAGE_KIND_MAP)
        check_single_elements (self, index);
      for (guint from = 0; stage->kind == CLX_STAGE_KIND_KERNEL && from < stage->n_operands; from++)
        for (guint into = 0; into < stage->n_operands; into++)
          check_pair (self, index, from, into);
    }
}
