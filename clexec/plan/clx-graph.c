#include "clexec/plan/clx-graph-private.h"

#include "clexec/base/clx-suggest-private.h"

#define MAX_WARNINGS 100

typedef struct
{
  gpointer data;
  GDestroyNotify destroy;
} Kept;

static void
clear_kept (gpointer kept)
{
  ((Kept *) kept)->destroy (((Kept *) kept)->data);
}

static void
clear_stage (gpointer data)
{
  ClxStage *stage = data;

  for (guint i = 0; i < stage->n_operands; i++)
    g_clear_pointer (&stage->operands[i].expression, clx_expression_free);
  g_free (stage->operands);
  g_free (stage->name);
  g_array_unref (stage->after);
}

GArray *
clx_kept_new (void)
{
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (Kept));

  g_array_set_clear_func (kept, clear_kept);
  return kept;
}

void
clx_graph_init (ClxGraph *self)
{
  self->variables = g_array_new (FALSE, FALSE, sizeof (ClxVariable));
  self->variable_indices = g_hash_table_new (g_str_hash, g_str_equal);
  self->outputs = clx_indices_new ();
  self->stages = g_array_new (FALSE, FALSE, sizeof (ClxStage));
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->declarations =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) clx_declaration_free);
  self->size_lists =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->bindings = g_array_new (FALSE, FALSE, sizeof (ClxShapeBinding));
  self->kept = clx_kept_new ();
  g_array_set_clear_func (self->stages, clear_stage);
}

void
clx_graph_clear (ClxGraph *self)
{
  g_array_unref (self->stages);
  g_ptr_array_unref (self->warnings);
  g_array_unref (self->outputs);
  g_hash_table_unref (self->size_lists);
  g_hash_table_unref (self->declarations);
  g_hash_table_unref (self->variable_indices);
  g_array_unref (self->variables);
  g_array_unref (self->bindings);
  g_array_unref (self->kept);
}

gpointer
clx_graph_keep (ClxGraph *self, gpointer data, GDestroyNotify destroy)
{
  g_array_append_vals (self->kept, &(Kept){ data, destroy }, 1);
  return data;
}

void
clx_graph_add_variable (ClxGraph *self, ClxVariable variable)
{
  g_array_append_val (self->variables, variable);
  g_hash_table_insert (self->variable_indices, (gpointer) variable.name,
                       GUINT_TO_POINTER (self->variables->len));
}

guint
clx_graph_find_variable (const ClxGraph *self, const char *name, GError **error)
{
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (self->variable_indices, name)) - 1;
  g_autofree const char **known = NULL;
  g_autofree char *hint = NULL;

  if (index != CLX_NONE || error == NULL)
    return index;

  known = g_new0 (const char *, self->variables->len + 1);
  for (guint i = 0; i < self->variables->len; i++)
    known[i] = clx_graph_get_variable (self, i)->name;
  hint = clx_suggest (name, known);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "“%s” is not an input, a buffer or a size%s",
               name, hint);
  return CLX_NONE;
}

guint
clx_graph_find_output (const ClxGraph *self, const char *name, GError **error)
{
  g_autofree const char **known = g_new0 (const char *, self->outputs->len + 1);
  g_autofree char *hint = NULL;

  for (guint i = 0; i < self->outputs->len; i++)
    {
      known[i] = clx_graph_get_variable (self, clx_indices_get (self->outputs, i))->name;
      if (g_str_equal (known[i], name))
        return i;
    }

  hint = clx_suggest (name, known);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "The pipeline has no output “%s”%s", name,
               hint);
  return CLX_NONE;
}

static void
lay_out_values (ClxGraph *self, gboolean shapes_plan)
{
  for (guint i = 0; i < self->n_inputs + self->n_sizes; i++)
    {
      ClxVariable *variable = clx_graph_get_variable (self, i);

      if (!variable->is_memory && variable->shapes_plan == shapes_plan)
        {
          variable->offset_bytes = self->values_bytes;
          self->values_bytes += clx_element_type_get_size (variable->type);
        }
    }
}

void
clx_graph_lay_out_values (ClxGraph *self)
{
  self->values_bytes = (1 + self->n_inputs) * sizeof (guint32);
  lay_out_values (self, TRUE);
  self->key_bytes = self->values_bytes;
  lay_out_values (self, FALSE);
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

gboolean
clx_graph_locate (const ClxGraph *self, const ClxStage *stage, GError **error)
{
  return clx_locate_error (stage->file_name != NULL ? stage->file_name : self->file_name,
                           stage->line, error);
}

gboolean
clx_graph_blame (const ClxGraph *self, const ClxStage *stage, GError **error)
{
  g_prefix_error (error, "Stage “%s”: ", stage->name);
  return clx_graph_locate (self, stage, error);
}

gboolean
clx_graph_blame_variable (const ClxGraph *self, const ClxVariable *variable, GError **error)
{
  gboolean is_input = variable < clx_graph_get_variable (self, 0) + self->n_inputs;

  g_prefix_error (error, "%s “%s”: ", is_input ? "Input" : "Buffer", variable->name);
  return clx_locate_error (variable->file_name != NULL ? variable->file_name : self->file_name,
                           variable->line, error);
}

void
clx_graph_warn (const ClxGraph *self, GPtrArray *warnings, const ClxStage *stage,
                const char *format, ...)
{
  g_autoptr (GError) warning = NULL;
  va_list arguments;

  va_start (arguments, format);
  warning = g_error_new_valist (CLX_ERROR, CLX_ERROR_FAILED, format, arguments);
  va_end (arguments);

  clx_graph_blame (self, stage, &warning);
  if (warnings->len < MAX_WARNINGS &&
      !g_ptr_array_find_with_equal_func (warnings, warning->message, g_str_equal, NULL))
    g_ptr_array_add (warnings, g_strdup (warning->message));
}
