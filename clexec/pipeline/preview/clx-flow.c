#include "clexec/base/clx-local-memory-private.h"
#include "clexec/pipeline/preview/clx-flow-private.h"
#include "clexec/plan/clx-plan-private.h"

typedef struct
{
  ClxFlow *flow;
  guint *latest;     /* for each variable, its version so far or CLX_NONE */
  ClxUseFlags *uses; /* for each variable, by the node at hand */
  GArray *questions; /* of ClxOverwriteQuestion */
  GPtrArray *asked;  /* the touch that each is about */
} Pass;

static void
add_names (const ClxGraph *graph, const ClxExpression *expression, GArray *scalars)
{
  for (const char *const *name = clx_expression_get_names (expression); *name != NULL; name++)
    clx_indices_add (scalars, clx_graph_find_variable (graph, *name, NULL));
}

static void
add_sizes (const ClxGraph *graph, const GPtrArray *expressions, GArray *scalars)
{
  for (guint i = 0; expressions != NULL && i < expressions->len; i++)
    add_names (graph, expressions->pdata[i], scalars);
}

static void
add_scalars (const ClxGraph *graph, const ClxOperand *operand, GArray *scalars)
{
  if (operand->kind == CLX_OPERAND_SCALAR)
    clx_indices_add (scalars, operand->variable);
  else if (operand->kind == CLX_OPERAND_EXPRESSION)
    add_names (graph, operand->expression, scalars);
  else if (operand->kind == CLX_OPERAND_LOCAL)
    add_sizes (graph, clx_local_memory_peek_declaration (g_value_get_boxed (operand->value))->axes,
               scalars);
  else if (operand->kind == CLX_OPERAND_MEMORY)
    add_sizes (graph, clx_graph_get_variable (graph, operand->variable)->declaration->axes,
               scalars);
}

/* Memory that a kernel is given and leaves alone must be there all the same. */
static ClxUseFlags
get_use (const ClxOperand *operand)
{
  return operand->actual != 0 ? operand->actual | (operand->declared & CLX_USE_READ) : CLX_USE_READ;
}

static void
add_stage (Pass *pass, const ClxStage *stage, ClxFlowNode *node)
{
  const ClxGraph *graph = pass->flow->graph;

  add_sizes (graph, stage->size, node->scalars);
  add_sizes (graph, stage->local_size, node->scalars);
  for (const ClxOperand *operand = stage->operands; operand < stage->operands + stage->n_operands;
       operand++)
    {
      add_scalars (graph, operand, node->scalars);
      if (operand->kind != CLX_OPERAND_MEMORY)
        continue;

      if (pass->uses[operand->variable] == 0)
        g_array_append_vals (node->touches, &(ClxTouch){ operand->variable }, 1);
      pass->uses[operand->variable] |= get_use (operand);
    }
}

/* The first node that is given a buffer makes its first version, be it only the zeros that it
 * starts as. */
static void
settle_touch (Pass *pass, const ClxFlowNode *node, ClxTouch *touch)
{
  const ClxStage *stage = clx_graph_get_stage (pass->flow->graph, node->stage);
  ClxUseFlags use = pass->uses[touch->variable];
  GArray *versions = pass->flow->versions;

  pass->uses[touch->variable] = 0;
  touch->before = pass->latest[touch->variable];
  touch->after = CLX_NONE;
  if (!(use & CLX_USE_WRITE) && touch->before != CLX_NONE)
    return;

  touch->after = pass->latest[touch->variable] = versions->len;
  g_array_append_vals (versions, &(ClxVersion){ touch->variable, pass->flow->nodes->len }, 1);
  if (use != CLX_USE_WRITE || touch->before == CLX_NONE || stage->kind == CLX_STAGE_KIND_LOOP)
    return;

  if (stage->facts == NULL)
    {
      touch->before = CLX_NONE;
      return;
    }

  g_array_append_vals (pass->questions, &(ClxOverwriteQuestion){ node->stage, touch->variable }, 1);
  g_ptr_array_add (pass->asked, touch);
}

static void
add_node (Pass *pass, guint first)
{
  const ClxGraph *graph = pass->flow->graph;
  ClxFlowNode node = { first, g_array_new (FALSE, FALSE, sizeof (ClxTouch)), clx_indices_new () };

  for (guint i = first; i < clx_graph_get_stage (graph, first)->end; i++)
    add_stage (pass, clx_graph_get_stage (graph, i), &node);
  clx_indices_normalize (node.scalars);

  for (guint i = 0; i < node.touches->len; i++)
    settle_touch (pass, &node, clx_flow_node_get_touch (&node, i));
  g_array_append_val (pass->flow->nodes, node);
}

/* A scratch buffer that is used again must not tie its new contents to the old. */
static void
forget_overwritten (const Pass *pass, const guint8 *values)
{
  if (pass->questions->len > 0)
    clx_plan_find_overwrites (pass->flow->graph, values, pass->questions);

  for (guint i = 0; i < pass->questions->len; i++)
    if (g_array_index (pass->questions, ClxOverwriteQuestion, i).is_overwritten)
      ((ClxTouch *) pass->asked->pdata[i])->before = CLX_NONE;
}

static void
mark_writer (ClxFlow *self, guint version)
{
  if (version != CLX_NONE && clx_flow_get_version (self, version)->node != CLX_NONE)
    clx_flow_get_node (self, clx_flow_get_version (self, version)->node)->is_needed = TRUE;
}

static void
mark_needed (ClxFlow *self)
{
  mark_writer (self, self->output);
  for (guint n = self->nodes->len; n-- > 0;)
    {
      const ClxFlowNode *node = clx_flow_get_node (self, n);

      for (guint i = 0; node->is_needed && i < node->touches->len; i++)
        mark_writer (self, clx_flow_node_get_touch (node, i)->before);
    }
}

static void
clear_node (gpointer data)
{
  ClxFlowNode *node = data;

  g_array_unref (node->touches);
  g_array_unref (node->scalars);
}

ClxFlow *
clx_flow_new (const ClxGraph *graph, const guint8 *values, guint output)
{
  ClxFlow *self = g_atomic_rc_box_new0 (ClxFlow);
  g_autofree guint *latest = g_new (guint, graph->variables->len);
  g_autofree ClxUseFlags *uses = g_new0 (ClxUseFlags, graph->variables->len);
  g_autoptr (GArray) questions = g_array_new (FALSE, FALSE, sizeof (ClxOverwriteQuestion));
  g_autoptr (GPtrArray) asked = g_ptr_array_new ();
  Pass pass = { self, latest, uses, questions, asked };

  self->graph = graph;
  self->key = g_memdup2 (values, graph->key_bytes);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (ClxFlowNode));
  self->versions = g_array_new (FALSE, FALSE, sizeof (ClxVersion));
  g_array_set_clear_func (self->nodes, clear_node);

  for (guint i = 0; i < graph->variables->len; i++)
    latest[i] = i < graph->n_inputs ? i : CLX_NONE;
  for (guint i = 0; i < graph->n_inputs; i++)
    g_array_append_vals (self->versions, &(ClxVersion){ i, CLX_NONE }, 1);
  for (guint i = 0; i < graph->stages->len; i = clx_graph_get_stage (graph, i)->end)
    add_node (&pass, i);

  forget_overwritten (&pass, values);
  self->output = latest[output];
  mark_needed (self);
  return self;
}

ClxFlow *
clx_flow_ref (ClxFlow *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxFlow *self = data;

  g_free (self->key);
  g_array_unref (self->nodes);
  g_array_unref (self->versions);
}

void
clx_flow_unref (ClxFlow *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
clx_flow_spread (const ClxFlow *self, const guint64 *marks,
                 guint64 (*combine) (guint64 a, guint64 b), guint64 *spread)
{
  for (guint n = 0; n < self->nodes->len; n++)
    {
      const ClxFlowNode *node = clx_flow_get_node (self, n);

      for (guint i = 0; i < node->scalars->len; i++)
        spread[n] = combine (spread[n], marks[clx_indices_get (node->scalars, i)]);

      for (guint i = 0; i < node->touches->len; i++)
        {
          guint before = clx_flow_node_get_touch (node, i)->before;

          if (before < self->graph->n_inputs)
            spread[n] = combine (spread[n], marks[before]);
          else if (before != CLX_NONE)
            spread[n] = combine (spread[n], spread[clx_flow_get_version (self, before)->node]);
        }
    }
}
