#include "clexec/base/clx-local-memory-private.h"
#include "clexec/base/clx-suggest-private.h"
#include "clexec/base/clx-vector-private.h"
#include "clexec/pipeline/check/clx-check-private.h"

/* Copies the checked stages of one graph into another. Its memory becomes the other's, and its
 * sizes and scalars are replaced by what they are bound to, so that only memory gets new names. */

#define refuse(error, ...) clx_refuse (error, CLX_ERROR_INVALID_PIPELINE, __VA_ARGS__)

typedef struct
{
  ClxGraph *graph;
  const ClxGraph *inner;
  const ClxStatement *statement;
  const char *name;
  ClxOperand *meanings;    /* for each of the inner variables; they own no expression */
  GHashTable *expressions; /* by name, for those that are one number known to the host */
} Pass;

static const char *
qualify (const Pass *pass, const char *name)
{
  return clx_graph_keep (pass->graph, g_strconcat (pass->name, "/", name, NULL), g_free);
}

static guint
find_port (const ClxGraph *inner, const char *name, GError **error)
{
  guint index = clx_graph_find_variable (inner, name, NULL);
  g_autoptr (GPtrArray) known = NULL;
  g_autofree char *hint = NULL;

  if (index != CLX_NONE &&
      (index < inner->n_inputs || clx_graph_get_variable (inner, index)->is_output))
    return index;

  known = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (guint i = 0; i < inner->variables->len; i++)
    if (i < inner->n_inputs || clx_graph_get_variable (inner, i)->is_output)
      g_ptr_array_add (known, (gpointer) clx_graph_get_variable (inner, i)->name);

  hint = clx_suggest (name, (const char *const *) known->pdata);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "“%s” has no input or output “%s”%s",
               inner->name, name, hint);
  return CLX_NONE;
}

static gboolean
read_bindings (Pass *pass, GError **error)
{
  const ClxStatement *statement = pass->statement;

  for (guint i = 0; i < clx_statement_count_values (statement); i += 2)
    {
      guint port = find_port (pass->inner,
                              g_value_get_string (clx_statement_get_value (statement, i)), error);

      if (port == CLX_NONE)
        return FALSE;
      pass->meanings[port].value = clx_statement_get_value (statement, i + 1);
    }

  for (guint i = 0; i < pass->inner->variables->len; i++)
    {
      const ClxVariable *port = clx_graph_get_variable (pass->inner, i);
      ClxOperand *meaning = &pass->meanings[i];
      gboolean ok;

      if (meaning->value == NULL)
        meaning->value = port->fallback;
      if (meaning->value == NULL && i < pass->inner->n_inputs)
        return refuse (error, "its input “%s” has no binding and no default", port->name);

      ok = clx_graph_read_operand (pass->graph, meaning, error);
      if (meaning->expression != NULL)
        clx_graph_keep (pass->graph, meaning->expression, (GDestroyNotify) clx_expression_free);
      if (!ok)
        return FALSE;
    }

  return TRUE;
}

static ClxVariable *
get_bound (const Pass *pass, guint index)
{
  return clx_graph_get_variable (pass->graph, pass->meanings[index].variable);
}

static gboolean
refuse_binding (const Pass *pass, guint index, GError **error)
{
  const ClxVariable *port = clx_graph_get_variable (pass->inner, index);
  const ClxOperand *meaning = &pass->meanings[index];
  g_autofree char *what = NULL;

  if (meaning->kind == CLX_OPERAND_MEMORY)
    what = g_strdup_printf ("“%s” is %s", get_bound (pass, index)->name,
                            get_bound (pass, index)->declaration->text);
  else if (meaning->kind == CLX_OPERAND_SCALAR)
    what = clx_variable_describe (get_bound (pass, index));
  else
    {
      g_autofree char *value = clx_value_describe (meaning->value);

      what = g_strconcat ("the value is ", value, NULL);
    }

  return clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT, "its “%s” is %s, but %s", port->name,
                     port->declaration->text, what);
}

static const GValue *
keep_value (const Pass *pass, GValue *value)
{
  GArray *holder = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *value), value, 1);

  g_array_set_clear_func (holder, (GDestroyNotify) g_value_unset);
  clx_graph_keep (pass->graph, holder, (GDestroyNotify) g_array_unref);
  return (const GValue *) holder->data;
}

/* Rounds it as the input would. */
static ClxExpression *
convert_constant (const Pass *pass, ClxOperand *meaning, ClxElementType type)
{
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];
  ClxVector *vector = clx_graph_keep (pass->graph, g_new0 (ClxVector, 1), g_free);
  GValue value = G_VALUE_INIT;

  clx_value_store (meaning->value, type, bytes, NULL);
  clx_value_load (type, bytes, &value, vector);
  meaning->value = keep_value (pass, &value);
  return clx_expression_new_number (vector->components[0]);
}

static gboolean
bind_scalar (Pass *pass, guint index, GError **error)
{
  const ClxVariable *port = clx_graph_get_variable (pass->inner, index);
  ClxOperand *meaning = &pass->meanings[index];
  gboolean is_named = meaning->kind == CLX_OPERAND_SCALAR || meaning->kind == CLX_OPERAND_MEMORY;
  gboolean is_same = is_named && clx_element_type_equal (get_bound (pass, index)->type, port->type);
  ClxExpression *expression = meaning->expression;

  if (meaning->kind == CLX_OPERAND_MEMORY)
    return (is_same && clx_variable_is_single (get_bound (pass, index)) && !port->gives_size) ||
           refuse_binding (pass, index, error);
  if (is_named && !is_same && get_bound (pass, index)->type.width > 1)
    return refuse_binding (pass, index, error);
  if (!clx_graph_check_element (pass->graph, meaning, port->type, error))
    {
      g_prefix_error (error, "its “%s” is %s, but ", port->name, port->declaration->text);
      return FALSE;
    }

  clx_graph_check_division (pass->graph,
                            &(ClxStage){ (char *) pass->name, .line = pass->statement->line },
                            meaning, port->type);
  if (expression == NULL)
    expression = clx_graph_keep (pass->graph,
                                 is_named ? clx_expression_new_name (get_bound (pass, index)->name)
                                          : convert_constant (pass, meaning, port->type),
                                 (GDestroyNotify) clx_expression_free);
  if (meaning->kind != CLX_OPERAND_CONSTANT && !is_same)
    {
      clx_expression_convert (expression, port->type.scalar);
      *meaning = (ClxOperand){ CLX_OPERAND_EXPRESSION, .expression = expression };
    }

  g_hash_table_insert (pass->expressions, (gpointer) port->name, expression);
  return TRUE;
}

/* Gives a size the first axis that it stands for. Only a run can compare the others. */
static gboolean
bind_memory (Pass *pass, guint index, GError **error)
{
  const ClxVariable *port = clx_graph_get_variable (pass->inner, index);
  const GPtrArray *axes = port->declaration->axes;
  const ClxVariable *bound;

  if (pass->meanings[index].kind != CLX_OPERAND_MEMORY)
    return refuse_binding (pass, index, error);

  bound = get_bound (pass, index);
  if (!clx_element_type_equal (bound->type, port->type) ||
      (bound->storage == CLX_STORAGE_BUFFER) != (port->storage == CLX_STORAGE_BUFFER))
    return refuse_binding (pass, index, error);
  if (bound->declaration->axes->len != axes->len)
    return (clx_variable_is_single (bound) && clx_variable_is_single (port)) ||
           refuse_binding (pass, index, error);

  for (guint a = 0; a < axes->len; a++)
    {
      const char *name = clx_expression_get_lone_name (axes->pdata[a]);
      guint size = name != NULL ? clx_graph_find_variable (pass->inner, name, NULL) : 0;

      if (size >= pass->inner->n_inputs && pass->meanings[size].kind == CLX_OPERAND_MISSING)
        {
          ClxExpression *axis = bound->declaration->axes->pdata[a];

          pass->meanings[size] = (ClxOperand){ CLX_OPERAND_EXPRESSION, .expression = axis };
          g_hash_table_insert (pass->expressions, (gpointer) name, axis);
        }
    }

  return TRUE;
}

static void
bind_index (Pass *pass, guint index)
{
  const char *name = clx_graph_get_variable (pass->inner, index)->name;
  g_autofree char *renamed = clx_index_rename (name);

  pass->meanings[index] =
      (ClxOperand){ CLX_OPERAND_SCALAR,
                    .variable = clx_graph_find_variable (pass->graph, renamed, NULL) };
  g_hash_table_insert (pass->expressions, (gpointer) name,
                       clx_graph_keep (pass->graph, clx_expression_new_name (renamed),
                                       (GDestroyNotify) clx_expression_free));
}

/* Its stages were checked as if its names stood for different memory. */
static gboolean
check_sharing (const Pass *pass, GError **error)
{
  g_autoptr (GHashTable) ports = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < pass->inner->variables->len; i++)
    {
      const ClxVariable *port = clx_graph_get_variable (pass->inner, i), *other;

      if (pass->meanings[i].kind != CLX_OPERAND_MEMORY)
        continue;

      other = g_hash_table_lookup (ports, get_bound (pass, i));
      if (other != NULL && (other->is_written || port->is_written))
        return refuse (error, "its “%s” and “%s” are both bound to “%s”, but it writes “%s”",
                       other->name, port->name, get_bound (pass, i)->name,
                       port->is_written ? port->name : other->name);
      g_hash_table_insert (ports, get_bound (pass, i), (gpointer) port);
    }

  return TRUE;
}

static gboolean
bind_variables (Pass *pass, GError **error)
{
  for (guint i = 0; i < pass->inner->variables->len; i++)
    {
      const ClxVariable *variable = clx_graph_get_variable (pass->inner, i);

      if (variable->is_index)
        bind_index (pass, i);
      else if (variable->declaration != NULL && pass->meanings[i].kind != CLX_OPERAND_MISSING &&
               !(variable->is_memory ? bind_memory : bind_scalar) (pass, i, error))
        return FALSE;
    }

  return check_sharing (pass, error);
}

static const ClxDeclaration *
translate_declaration (const Pass *pass, const ClxDeclaration *declaration, GError **error)
{
  ClxDeclaration *copy = clx_declaration_substitute (declaration, pass->expressions, error);

  if (copy == NULL)
    return NULL;

  clx_graph_keep (pass->graph, copy, (GDestroyNotify) clx_declaration_free);
  return clx_graph_check_shape (pass->graph, copy, error) ? copy : NULL;
}

/* Takes a @binding in the terms of the inner graph. */
static gboolean
add_binding (const Pass *pass, ClxShapeBinding binding, GError **error)
{
  const ClxDeclaration *bound = get_bound (pass, binding.variable)->declaration;

  binding.variable = pass->meanings[binding.variable].variable;
  binding.declaration = translate_declaration (pass, binding.declaration, error);
  if (binding.declaration != NULL && binding.declaration->axes->len == bound->axes->len)
    g_array_append_val (pass->graph->bindings, binding);
  return binding.declaration != NULL;
}

static gboolean
add_buffer (Pass *pass, guint index, GError **error)
{
  ClxVariable buffer = *clx_graph_get_variable (pass->inner, index);

  buffer.name = qualify (pass, buffer.name);
  buffer.file_name = buffer.file_name != NULL ? buffer.file_name : pass->inner->file_name;
  buffer.is_output = FALSE;
  buffer.storage = buffer.storage == CLX_STORAGE_BUFFER ? CLX_STORAGE_BUFFER : CLX_STORAGE_IMAGE;
  buffer.declaration = translate_declaration (pass, buffer.declaration, error);
  if (buffer.declaration == NULL)
    return FALSE;
  if (clx_graph_find_variable (pass->graph, buffer.name, NULL) != CLX_NONE)
    return refuse (error, "two buffers are named “%s”", buffer.name);

  pass->meanings[index] =
      (ClxOperand){ CLX_OPERAND_MEMORY, .variable = pass->graph->variables->len };
  clx_graph_add_variable (pass->graph, buffer);
  return TRUE;
}

static gboolean
share_memory (const Pass *pass, guint index, GError **error)
{
  const ClxVariable *port = clx_graph_get_variable (pass->inner, index);
  ClxVariable *bound = get_bound (pass, index);

  bound->image_use |= port->image_use;
  bound->is_written |= port->is_written;
  bound->is_swapped |= port->is_swapped;
  bound->is_constant |= port->is_constant;
  bound->escapes |= port->escapes;
  bound->alignment_bytes = MAX (bound->alignment_bytes, port->alignment_bytes);
  return add_binding (pass,
                      (ClxShapeBinding){ pass->graph->file_name, pass->statement->line, pass->name,
                                         port->name, index, port->declaration },
                      error);
}

static void
share_scalar (const Pass *pass, const ClxVariable *port)
{
  const ClxExpression *expression = g_hash_table_lookup (pass->expressions, port->name);

  if (expression == NULL)
    return;

  for (const char *const *name = clx_expression_get_names (expression); *name != NULL; name++)
    {
      ClxVariable *variable =
          clx_graph_get_variable (pass->graph, clx_graph_find_variable (pass->graph, *name, NULL));

      variable->shapes_plan |= port->shapes_plan && !variable->is_index;
      variable->gives_size |= port->gives_size;
    }
}

static gboolean
add_variables (Pass *pass, GError **error)
{
  const ClxGraph *inner = pass->inner;

  for (guint i = 0; i < inner->variables->len; i++)
    if (!clx_graph_get_variable (inner, i)->is_memory)
      share_scalar (pass, clx_graph_get_variable (inner, i));
    else if (pass->meanings[i].kind == CLX_OPERAND_MISSING ? !add_buffer (pass, i, error)
                                                           : !share_memory (pass, i, error))
      return FALSE;

  for (guint i = 0; i < inner->bindings->len; i++)
    {
      ClxShapeBinding binding = g_array_index (inner->bindings, ClxShapeBinding, i);

      binding.stage = qualify (pass, binding.stage);
      if (!add_binding (pass, binding, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
refuse_buffer (const Pass *pass, const char *name, GError **error)
{
  return refuse (error,
                 "its “%s” is bound to a buffer, but only a kernel's parameter or a map can take "
                 "its value from one",
                 name);
}

static gboolean
translate_expression (const Pass *pass, ClxOperand *operand, const ClxExpression *expression,
                      GError **error)
{
  for (const char *const *name = clx_expression_get_names (expression); *name != NULL; name++)
    if (!g_hash_table_contains (pass->expressions, *name))
      return refuse_buffer (pass, *name, error);

  operand->kind = CLX_OPERAND_EXPRESSION;
  operand->expression = clx_expression_substitute (expression, pass->expressions, error);
  return operand->expression != NULL;
}

static gboolean
translate_local_memory (const Pass *pass, ClxOperand *operand, GError **error)
{
  ClxDeclaration *declaration = clx_declaration_substitute (
      clx_local_memory_peek_declaration (g_value_get_boxed (operand->value)), pass->expressions,
      error);
  ClxLocalMemory *local =
      declaration != NULL ? clx_local_memory_new_take (declaration, error) : NULL;
  GValue value = G_VALUE_INIT;

  g_value_take_boxed (g_value_init (&value, CLX_TYPE_LOCAL_MEMORY), local);
  operand->value = keep_value (pass, &value);
  return local != NULL;
}

static gboolean
translate_operand (const Pass *pass, const ClxStage *stage, const ClxOperand *original,
                   ClxOperand *operand, GError **error)
{
  const ClxOperand *meaning = &pass->meanings[original->variable];
  g_autoptr (ClxExpression) lone = NULL;
  const char *name;

  *operand = *original;
  operand->expression = NULL;
  if (original->kind == CLX_OPERAND_EXPRESSION)
    return translate_expression (pass, operand, original->expression, error);
  if (original->kind == CLX_OPERAND_LOCAL)
    return translate_local_memory (pass, operand, error);
  if (original->kind != CLX_OPERAND_SCALAR && original->kind != CLX_OPERAND_MEMORY)
    return TRUE;

  name = clx_graph_get_variable (pass->inner, original->variable)->name;
  if (meaning->kind == CLX_OPERAND_EXPRESSION)
    return translate_expression (pass, operand, lone = clx_expression_new_name (name), error);
  if (meaning->kind != original->kind && meaning->kind == CLX_OPERAND_MEMORY &&
      stage->signature == NULL)
    return refuse_buffer (pass, name, error);

  operand->kind = meaning->kind;
  operand->variable = meaning->variable;
  operand->value = meaning->value;
  return TRUE;
}

static gboolean
translate_sizes (const Pass *pass, const GPtrArray **sizes, GError **error)
{
  GPtrArray *copies;

  if (*sizes == NULL)
    return TRUE;

  copies = clx_expression_substitute_list (*sizes, pass->expressions, error);
  if (copies != NULL)
    *sizes = clx_graph_keep (pass->graph, copies, (GDestroyNotify) g_ptr_array_unref);
  return copies != NULL;
}

/* A reduction was checked for the pixels that it had there. */
static void
keep_format (const Pass *pass, const ClxStage *reduction)
{
  guint source = reduction->operands[CLX_SOURCE].variable;
  const ClxVariable *image = clx_graph_get_variable (pass->inner, source);

  if (image->storage == CLX_STORAGE_IMAGE && !clx_scalar_is_float (image->type.scalar))
    get_bound (pass, source)->image_use |= CLX_IMAGE_USE_UNSIGNED;
}

static gboolean
add_stage (const Pass *pass, guint index, guint loop, guint previous, GError **error)
{
  const ClxStage *original = clx_graph_get_stage (pass->inner, index);
  guint first = pass->graph->stages->len - index;
  ClxStage *stage;

  g_array_append_vals (pass->graph->stages, original, 1);
  stage = clx_graph_get_stage (pass->graph, first + index);
  stage->name = g_strconcat (pass->name, "/", original->name, NULL);
  stage->file_name = original->file_name != NULL ? original->file_name : pass->inner->file_name;
  stage->inclusion = pass->statement;
  stage->loop = original->loop != CLX_NONE ? first + original->loop : loop;
  stage->end += first;
  stage->distance = original->loop == CLX_NONE ? index - previous : 0;
  stage->operands = g_new0 (ClxOperand, stage->n_operands);
  stage->after = clx_indices_new ();
  for (guint i = 0; i < original->after->len; i++)
    clx_indices_add (stage->after, first + clx_indices_get (original->after, i));

  if (stage->kernel != NULL)
    g_object_ref (stage->kernel);
  if (stage->index != NULL)
    stage->index = clx_expression_get_text (g_hash_table_lookup (pass->expressions, stage->index));
  if (stage->kind == CLX_STAGE_KIND_REDUCE)
    keep_format (pass, original);

  for (guint i = 0; i < stage->n_operands; i++)
    if (!translate_operand (pass, stage, &original->operands[i], &stage->operands[i], error))
      return FALSE;

  return translate_sizes (pass, &stage->size, error) &&
         translate_sizes (pass, &stage->local_size, error);
}

gboolean
clx_graph_include (ClxGraph *self, const ClxStatement *statement, const char *name,
                   const ClxGraph *inner, guint loop, GError **error)
{
  g_autofree ClxOperand *meanings = g_new0 (ClxOperand, inner->variables->len + 1);
  g_autoptr (GHashTable) expressions = g_hash_table_new (g_str_hash, g_str_equal);
  Pass pass = { self, inner, statement, name, meanings, expressions };
  guint previous = 0;

  if (!read_bindings (&pass, error) || !bind_variables (&pass, error) ||
      !add_variables (&pass, error))
    return FALSE;

  for (guint i = 0; i < inner->stages->len; i++)
    {
      if (!add_stage (&pass, i, loop, previous, error))
        return FALSE;
      if (clx_graph_get_stage (inner, i)->loop == CLX_NONE)
        previous = i;
    }

  for (guint i = 0; i < inner->warnings->len; i++)
    clx_graph_warn (self, self->warnings, &(ClxStage){ (char *) name, .line = statement->line },
                    "%s", (const char *) inner->warnings->pdata[i]);
  return TRUE;
}
