#include "clexec/pipeline/strips/clx-split-graph-private.h"
#include "clexec/pipeline/strips/clx-total-private.h"

static gboolean
is_split (const ClxStage *stage)
{
  return clx_stage_is_total (stage) && stage->loop == CLX_NONE;
}

static gpointer
own (ClxSplitGraph *self, gpointer memory)
{
  g_ptr_array_add (self->owned, memory);
  return memory;
}

static void
clear_stage (gpointer stage)
{
  g_array_unref (((ClxStage *) stage)->after);
}

/* No expression can name it. */
static guint
add_variable (ClxSplitGraph *self, ClxVariable variable, const char *suffix)
{
  g_autofree char *text = g_strconcat (clx_element_type_get_name (variable.type), suffix, NULL);
  ClxDeclaration *declaration = clx_declaration_parse (text, NULL);

  g_ptr_array_add (self->declarations, declaration);
  variable.declaration = declaration;
  g_array_append_val (self->graph.variables, variable);
  return self->graph.variables->len - 1;
}

/* Turns the last stage into a partial reduction, and adds the fill. */
static void
split_reduction (ClxSplitGraph *self, guint level)
{
  ClxGraph *graph = &self->graph;
  ClxStage *reduction = clx_graph_get_stage (graph, graph->stages->len - 1), fill = *reduction;
  gsize operands_bytes = reduction->n_operands * sizeof (ClxOperand);
  ClxVariable into = *clx_graph_get_variable (graph, fill.operands[CLX_DESTINATION].variable);
  ClxVariable partial = {
    into.name,         into.line,         .type = clx_total_get_partial_type (into.type),
    .is_memory = TRUE, .is_output = TRUE, .is_written = TRUE
  };
  ClxVariable total = { into.name, into.line, .type = into.type,
                        .offset_bytes = graph->values_bytes };
  ClxSplitOutput output = { level, graph->stages->len - 1, add_variable (self, total, "") };

  graph->values_bytes += clx_element_type_get_size (total.type);
  reduction->keeps_error = TRUE;
  reduction->operands = own (self, g_memdup2 (fill.operands, operands_bytes));
  reduction->operands[CLX_DESTINATION].variable = add_variable (self, partial, "[2]");
  clx_indices_add (graph->outputs, reduction->operands[CLX_DESTINATION].variable);
  g_array_append_val (self->outputs, output);

  fill.name = own (self, g_strconcat ("total of ", fill.name, NULL));
  fill.kind = CLX_STAGE_KIND_FILL;
  fill.end = graph->stages->len + 1;
  fill.after = clx_indices_new ();
  fill.operands = own (self, g_memdup2 (fill.operands, operands_bytes));
  fill.operands[CLX_SOURCE] = (ClxOperand){ CLX_OPERAND_SCALAR, .variable = output.total };
  g_array_append_val (graph->stages, fill);
}

static void
copy_stage (ClxSplitGraph *self, guint index)
{
  const ClxStage *original = clx_graph_get_stage (self->original, index);
  ClxStage stage = *original;

  stage.loop = stage.loop != CLX_NONE ? self->positions[stage.loop] : CLX_NONE;
  stage.end = self->positions[index] + (stage.end - index);
  stage.after = clx_indices_new ();
  for (guint i = 0; i < original->after->len; i++)
    clx_indices_add (stage.after, self->positions[clx_indices_get (original->after, i)]);
  g_array_append_val (self->graph.stages, stage);
}

/* Raises what the stages from @first to @end write to the level of all that they use. */
static void
spread_level (const ClxStage *first, const ClxStage *end, guint *levels)
{
  guint level = 0;

  for (const ClxStage *stage = first; stage < end; stage++)
    for (guint i = 0; i < stage->n_operands; i++)
      if (stage->operands[i].kind == CLX_OPERAND_MEMORY)
        level = MAX (level, levels[stage->operands[i].variable]);

  for (const ClxStage *stage = first; stage < end; stage++)
    for (guint i = 0; i < stage->n_operands; i++)
      if (stage->operands[i].kind == CLX_OPERAND_MEMORY &&
          (stage->kind == CLX_STAGE_KIND_LOOP ||
           (stage->operands[i].declared | stage->operands[i].actual) & CLX_USE_WRITE))
        levels[stage->operands[i].variable] = level;
}

static void
copy_stages (ClxSplitGraph *self)
{
  const ClxGraph *original = self->original;
  g_autofree guint *levels = g_new0 (guint, original->variables->len);

  for (guint i = 0, position = 0; i < original->stages->len; i++)
    {
      self->positions[i] = position;
      position += 1 + is_split (clx_graph_get_stage (original, i));
    }

  for (guint i = 0; i < original->stages->len; i++)
    {
      const ClxStage *stage = clx_graph_get_stage (original, i);

      copy_stage (self, i);
      if (is_split (stage))
        {
          guint level = levels[stage->operands[CLX_SOURCE].variable];
          guint *into = &levels[stage->operands[CLX_DESTINATION].variable];

          split_reduction (self, level);
          *into = MAX (*into, level + 1);
        }
      else if (stage->loop == CLX_NONE)
        spread_level (stage, stage + (stage->end - i), levels);
    }

  for (guint i = 0; i < original->outputs->len; i++)
    g_array_index (self->outputs, ClxSplitOutput, i) =
        (ClxSplitOutput){ levels[clx_indices_get (original->outputs, i)], CLX_NONE };
}

ClxSplitGraph *
clx_split_graph_new (const ClxGraph *original)
{
  ClxSplitGraph *self = g_new (ClxSplitGraph, 1);

  *self = (ClxSplitGraph){
    .graph = *original,
    .original = original,
    .outputs = g_array_new (FALSE, FALSE, sizeof (ClxSplitOutput)),
    .positions = g_new (guint, original->stages->len),
    .owned = g_ptr_array_new_with_free_func (g_free),
    .declarations = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_declaration_free),
  };
  self->graph.variables = g_array_copy (original->variables);
  self->graph.outputs = g_array_copy (original->outputs);
  self->graph.stages = g_array_new (FALSE, FALSE, sizeof (ClxStage));
  g_array_set_clear_func (self->graph.stages, clear_stage);
  g_array_set_size (self->outputs, original->outputs->len);
  copy_stages (self);
  return self;
}

void
clx_split_graph_free (ClxSplitGraph *self)
{
  g_array_unref (self->graph.variables);
  g_array_unref (self->graph.outputs);
  g_array_unref (self->graph.stages);
  g_array_unref (self->outputs);
  g_free (self->positions);
  g_ptr_array_unref (self->owned);
  g_ptr_array_unref (self->declarations);
  g_free (self);
}

guint
clx_split_graph_get_cut_variable (const ClxSplitGraph *self, guint index)
{
  guint reduction = clx_split_graph_get_output (self, index)->reduction;

  return reduction != CLX_NONE
             ? clx_graph_get_stage (&self->graph, reduction)->operands[CLX_SOURCE].variable
             : clx_indices_get (self->graph.outputs, index);
}
