#include "clexec/base/clx-refuse-private.h"
#include "clexec/plan/clx-graph-private.h"
#include "clexec/plan/clx-order-private.h"

static void
clear_stage (gpointer data)
{
  ClxStage *stage = data;

  for (guint i = 0; i < stage->n_operands; i++)
    g_clear_pointer (&stage->operands[i].expression, clx_expression_free);
  g_free (stage->operands);
  g_free (stage->name);
  g_array_unref (stage->after);
  g_clear_object (&stage->kernel);
}

static void
clear_outline (gpointer data)
{
  clx_vertex_clear (&((ClxOutline *) data)->vertex);
}

/* A kernel that gets one buffer twice, once to write, may write it before it reads. */
ClxUseFlags
clx_stage_get_declared_use (const ClxStage *stage, const ClxOperand *operand)
{
  for (guint i = 0; i < stage->n_operands && stage->kind == CLX_STAGE_KIND_KERNEL; i++)
    if (stage->operands[i].kind == CLX_OPERAND_MEMORY &&
        stage->operands[i].variable == operand->variable &&
        (stage->operands[i].declared & CLX_USE_WRITE))
      return CLX_USE_WRITE;

  return operand->declared;
}

static ClxOutline
outline_stage (const ClxStage *stage)
{
  ClxOutline outline = {
    .name = stage->name, .loop = stage->loop, .end = stage->end, .swap = { CLX_NONE, CLX_NONE }
  };

  clx_vertex_init (&outline.vertex);
  g_array_append_vals (outline.vertex.after, stage->after->data, stage->after->len);
  for (guint i = 0; i < stage->n_operands; i++)
    {
      const ClxOperand *operand = &stage->operands[i];

      if (operand->kind != CLX_OPERAND_MEMORY)
        continue;

      if (stage->kind == CLX_STAGE_KIND_LOOP && i >= CLX_LOOP_FIRST)
        outline.swap[i - CLX_LOOP_FIRST] = operand->variable;
      else
        clx_vertex_add_use (&outline.vertex, operand->variable,
                            clx_stage_get_declared_use (stage, operand));
    }

  return outline;
}

static gboolean
put_in_order (ClxGraph *self, GError **error)
{
  g_autoptr (GArray) stages = g_array_new (FALSE, FALSE, sizeof (ClxOutline));
  g_autofree ClxBufferOutline *buffers = g_new (ClxBufferOutline, self->variables->len);
  guint culprit;

  g_array_set_clear_func (stages, clear_outline);
  for (guint i = 0; i < self->stages->len; i++)
    {
      ClxOutline outline = outline_stage (clx_graph_get_stage (self, i));

      g_array_append_val (stages, outline);
    }

  for (guint i = 0; i < self->variables->len; i++)
    {
      const ClxVariable *variable = clx_graph_get_variable (self, i);

      buffers[i] = (ClxBufferOutline){ variable->name, i < self->n_inputs, variable->is_output };
    }

  self->order = clx_order_stages ((const ClxOutline *) stages->data, stages->len, buffers,
                                  self->variables->len, &culprit, error);
  if (self->order == NULL)
    clx_description_locate_error (
        self->description,
        culprit != CLX_NONE ? clx_graph_get_stage (self, culprit)->statement->line : 0, error);

  return self->order != NULL;
}

static gboolean
check_name (const ClxDescription *description, GError **error)
{
  return !clx_is_blank (description->name) ||
         clx_refuse (error, CLX_ERROR_INVALID_PIPELINE, "The name of the pipeline is blank");
}

ClxGraph *
clx_graph_new (const ClxDescription *description, ClxRuntime *runtime, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (ClxGraph) self = g_new0 (ClxGraph, 1);

  self->description = clx_description_copy (description);
  self->runtime = runtime;
  self->variables = g_array_new (FALSE, FALSE, sizeof (ClxVariable));
  self->variable_indices = g_hash_table_new (g_str_hash, g_str_equal);
  self->outputs = clx_indices_new ();
  self->stages = g_array_new (FALSE, FALSE, sizeof (ClxStage));
  self->declarations =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) clx_declaration_free);
  self->size_lists =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_array_set_clear_func (self->stages, clear_stage);

  if (!check_name (description, error) || !clx_graph_declare_variables (self, error) ||
      !clx_graph_declare_stages (self, error) ||
      !clx_graph_resolve_stages (self, cancellable, error) ||
      !clx_graph_settle_variables (self, error) || !put_in_order (self, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
clx_graph_free (ClxGraph *self)
{
  g_clear_pointer (&self->order, g_array_unref);
  g_array_unref (self->stages);
  g_array_unref (self->outputs);
  g_hash_table_unref (self->size_lists);
  g_hash_table_unref (self->declarations);
  g_hash_table_unref (self->variable_indices);
  g_array_unref (self->variables);
  clx_description_free (self->description);
  g_free (self);
}

const GPtrArray *
clx_graph_parse_sizes (ClxGraph *self, const char *text, GError **error)
{
  GPtrArray *list = g_hash_table_lookup (self->size_lists, text);

  if (list == NULL && (list = clx_expression_parse_list (text, error)) != NULL)
    g_hash_table_insert (self->size_lists, (gpointer) text, list);

  return list;
}

gboolean
clx_graph_blame (const ClxGraph *self, const ClxStage *stage, GError **error)
{
  g_prefix_error (error, "Stage “%s”: ", stage->name);
  clx_description_locate_error (self->description, stage->statement->line, error);
  return FALSE;
}

gboolean
clx_graph_blame_variable (const ClxGraph *self, const ClxVariable *variable, GError **error)
{
  gboolean is_input = variable < clx_graph_get_variable (self, 0) + self->n_inputs;

  g_prefix_error (error, "%s “%s”: ", is_input ? "Input" : "Buffer", variable->name);
  clx_description_locate_error (self->description, variable->line, error);
  return FALSE;
}
