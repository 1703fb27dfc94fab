#include "clexec/base/clx-local-memory-private.h"
#include "clexec/pipeline/check/clx-check-private.h"

/* The index of a loop has a value only in that loop's body, and changes there. */

typedef struct
{
  const ClxGraph *graph;
  const ClxStage *stage; /* NULL for a shape */
  const char *stray;     /* an index that was used outside its loop */
} Pass;

/* Loops of different depths of inclusion never share an index. */
char *
clx_index_rename (const char *name)
{
  return g_strconcat (name, "′", NULL);
}

void
clx_graph_declare_inner_indices (ClxGraph *self, const ClxGraph *inner)
{
  for (guint i = inner->n_inputs; i < inner->n_inputs + inner->n_sizes; i++)
    {
      ClxVariable variable = *clx_graph_get_variable (inner, i);
      g_autofree char *name = clx_index_rename (variable.name);

      if (variable.is_index && clx_graph_find_variable (self, name, NULL) == CLX_NONE)
        {
          variable.name = clx_graph_keep (self, g_steal_pointer (&name), g_free);
          clx_graph_add_variable (self, variable);
        }
    }
}

static gboolean
is_in_loop (const ClxGraph *graph, const ClxStage *stage, const char *index)
{
  while (stage != NULL && stage->loop != CLX_NONE)
    if (g_strcmp0 ((stage = clx_graph_get_stage (graph, stage->loop))->index, index) == 0)
      return TRUE;

  return FALSE;
}

/* Each of these returns whether it has met an index. */
static gboolean
visit_variable (Pass *pass, guint index)
{
  const ClxVariable *variable = clx_graph_get_variable (pass->graph, index);

  if (variable->is_index && !is_in_loop (pass->graph, pass->stage, variable->name))
    pass->stray = variable->name;
  return variable->is_index;
}

static gboolean
visit_expression (Pass *pass, const ClxExpression *expression)
{
  gboolean has_index = FALSE;

  for (const char *const *name = clx_expression_get_names (expression); *name != NULL; name++)
    has_index |= visit_variable (pass, clx_graph_find_variable (pass->graph, *name, NULL));
  return has_index;
}

static gboolean
visit_sizes (Pass *pass, const GPtrArray *sizes)
{
  gboolean has_index = FALSE;

  for (guint i = 0; sizes != NULL && i < sizes->len; i++)
    has_index |= visit_expression (pass, sizes->pdata[i]);
  return has_index;
}

static gboolean
visit_operand (Pass *pass, const ClxOperand *operand)
{
  if (operand->kind == CLX_OPERAND_SCALAR)
    return visit_variable (pass, operand->variable);
  if (operand->kind == CLX_OPERAND_EXPRESSION)
    return visit_expression (pass, operand->expression);

  return operand->kind == CLX_OPERAND_LOCAL &&
         visit_sizes (pass,
                      clx_local_memory_peek_declaration (g_value_get_boxed (operand->value))->axes);
}

static gboolean
check_stage (const ClxGraph *graph, ClxStage *stage, GError **error)
{
  Pass pass = { graph, stage };

  stage->has_changing_range = visit_sizes (&pass, stage->size);
  stage->has_changing_range |= visit_sizes (&pass, stage->local_size);
  stage->uses_index = stage->has_changing_range;
  for (guint i = 0; i < stage->n_operands; i++)
    {
      stage->operands[i].uses_index = visit_operand (&pass, &stage->operands[i]);
      stage->uses_index |= stage->operands[i].uses_index;
    }

  if (pass.stray != NULL)
    return clx_refuse (error, CLX_ERROR_INVALID_PIPELINE,
                       "“%s” is the index of a loop, but is used outside that loop", pass.stray);

  return stage->index == NULL || !is_in_loop (graph, stage, stage->index) ||
         clx_refuse (error, CLX_ERROR_INVALID_PIPELINE,
                     "“%s” is already the index of a loop around it", stage->index);
}

gboolean
clx_graph_check_shape (const ClxGraph *self, const ClxDeclaration *declaration, GError **error)
{
  Pass pass = { self };

  return !visit_sizes (&pass, declaration->axes) ||
         clx_refuse (error, CLX_ERROR_INVALID_PIPELINE,
                     "a shape holds for the whole run, but %s uses “%s”, the index of a loop",
                     declaration->text, pass.stray);
}

gboolean
clx_graph_check_indices (ClxGraph *self, GError **error)
{
  for (guint i = 0; i < self->stages->len; i++)
    {
      ClxStage *stage = clx_graph_get_stage (self, i);

      /* The stages of an included pipeline have passed there, so the fault is a binding's. */
      if (!check_stage (self, stage, error))
        return clx_graph_blame (self,
                                stage->inclusion != NULL
                                    ? &(ClxStage){ stage->name, .line = stage->inclusion->line }
                                    : stage,
                                error);
    }

  return TRUE;
}
