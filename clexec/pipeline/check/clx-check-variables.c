#include "clexec/pipeline/check/clx-check-private.h"

/* The names of a pipeline: declaring them, and what their uses add up to. */

char *
clx_variable_describe (const ClxVariable *variable)
{
  const char *kind = !variable->is_memory                      ? "a scalar input of type"
                     : variable->storage == CLX_STORAGE_BUFFER ? "a buffer of"
                                                               : "an image of";

  if (variable->declaration == NULL)
    return g_strdup_printf ("“%s” is %s", variable->name,
                            variable->is_index ? "the index of a loop" : "a size");

  return g_strdup_printf ("“%s” is %s %s", variable->name, kind,
                          clx_element_type_get_name (variable->type));
}

static gboolean
refuse (const ClxVariable *variable, const char *rule, GError **error)
{
  g_autofree char *what = clx_variable_describe (variable);

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE, "%s, but %s", rule, what);
  return FALSE;
}

guint
clx_graph_find_memory (const ClxGraph *self, const char *name, GError **error)
{
  guint index = clx_graph_find_variable (self, name, error);

  if (index == CLX_NONE || clx_graph_get_variable (self, index)->is_memory)
    return index;

  refuse (clx_graph_get_variable (self, index), "a buffer or an image is needed", error);
  return CLX_NONE;
}

gboolean
clx_graph_use_expression (ClxGraph *self, const ClxExpression *expression, gboolean gives_size,
                          GError **error)
{
  for (const char *const *name = clx_expression_get_names (expression); *name != NULL; name++)
    {
      guint index = clx_graph_find_variable (self, *name, error);
      ClxVariable *variable;

      if (index == CLX_NONE)
        return FALSE;

      variable = clx_graph_get_variable (self, index);
      if (variable->is_memory || variable->type.width != 1 ||
          clx_scalar_is_float (variable->type.scalar))
        return refuse (variable, "a size expression is made of integers", error);
      variable->shapes_plan |= gives_size && !variable->is_index;
      variable->gives_size |= gives_size;
    }

  return TRUE;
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
clx_graph_use_sizes (ClxGraph *self, const GPtrArray *expressions, GError **error)
{
  for (guint i = 0; i < expressions->len; i++)
    if (!clx_graph_use_expression (self, expressions->pdata[i], TRUE, error))
      return FALSE;

  return TRUE;
}

ClxShape
clx_variable_guess_shape (const ClxVariable *variable)
{
  const GPtrArray *axes = variable->declaration->axes;
  ClxShape shape = { .type = variable->type, .n_axes = axes->len };

  for (guint i = 0; i < axes->len; i++)
    if (clx_expression_get_names (axes->pdata[i])[0] == NULL)
      clx_expression_evaluate_size (axes->pdata[i], NULL, NULL, &shape.axes[i], NULL);

  return shape;
}

gboolean
clx_variable_is_single (const ClxVariable *variable)
{
  ClxShape shape;

  if (!variable->is_memory || variable->storage != CLX_STORAGE_BUFFER)
    return FALSE;

  shape = clx_variable_guess_shape (variable);
  return clx_shape_get_n_elements (&shape) == 1;
}

static gboolean
check_new_name (const ClxGraph *self, const char *name, GError **error)
{
  guint other = clx_graph_find_variable (self, name, NULL);

  if (other != CLX_NONE)
    return refuse (clx_graph_get_variable (self, other), "each name stands for one thing", error);
  if (clx_is_name (name))
    return TRUE;

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE,
                       *name == '\0' ? "its name is blank"
                                     : "a name has only letters, digits and underscores, and does "
                                       "not start with a digit");
  return FALSE;
}

static const ClxDeclaration *
parse_declaration (ClxGraph *self, const char *text, GError **error)
{
  ClxDeclaration *declaration = g_hash_table_lookup (self->declarations, text);

  if (declaration == NULL && (declaration = clx_declaration_parse (text, error)) != NULL)
    g_hash_table_insert (self->declarations, (gpointer) text, declaration);

  return declaration;
}

static gboolean
declare (ClxGraph *self, const ClxStatement *statement, GError **error)
{
  gboolean is_input = statement->kind == CLX_STATEMENT_INPUT;
  const ClxDeclaration *declaration = NULL;

  if (check_new_name (self, statement->subject, error))
    declaration = parse_declaration (self, statement->words[0], error);
  if (declaration == NULL)
    {
      g_prefix_error (error, "%s “%s”: ", is_input ? "Input" : "Buffer", statement->subject);
      return FALSE;
    }

  /* A buffer that is declared without a shape has one element. */
  clx_graph_add_variable (
      self, (ClxVariable){
                .name = statement->subject,
                .line = statement->line,
                .declaration = declaration,
                .type = declaration->type,
                .is_memory = !is_input || declaration->kind != CLX_DECLARATION_SCALAR,
                .storage = declaration->kind == CLX_DECLARATION_IMAGE ? CLX_STORAGE_IMAGE
                                                                      : CLX_STORAGE_BUFFER,
                .alignment_bytes = clx_element_type_get_size (declaration->type),
            });
  return TRUE;
}

static gboolean
set_default (ClxGraph *self, const ClxStatement *statement, GError **error)
{
  guint index = clx_graph_find_variable (self, statement->subject, error);
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];
  ClxVariable *variable;

  if (index == CLX_NONE)
    return FALSE;

  variable = clx_graph_get_variable (self, index);
  if (variable->is_memory || index >= self->n_inputs)
    return refuse (variable, "Only a scalar input can have a default", error);

  variable->fallback = clx_statement_get_value (statement, 0);
  if (clx_value_store (variable->fallback, variable->type, bytes, error))
    return TRUE;

  g_prefix_error (error, "The default of “%s” must suit its type, %s, but ", variable->name,
                  clx_element_type_get_name (variable->type));
  return FALSE;
}

gboolean
clx_graph_add_output (ClxGraph *self, const ClxStatement *statement, GError **error)
{
  guint index = clx_graph_find_memory (self, statement->subject, error);

  if (index == CLX_NONE)
    {
      g_prefix_error (error, "Output “%s”: ", statement->subject);
      return FALSE;
    }

  if (!clx_graph_get_variable (self, index)->is_output)
    clx_indices_add (self->outputs, index);
  clx_graph_get_variable (self, index)->is_output = TRUE;
  return TRUE;
}

static gboolean
for_each (ClxGraph *self, ClxStatementKind kind,
          gboolean (*apply) (ClxGraph *self, const ClxStatement *statement, GError **error),
          GError **error)
{
  for (guint i = 0; i < self->description->statements->len; i++)
    {
      const ClxStatement *statement = self->description->statements->pdata[i];

      if (statement->kind == kind && !apply (self, statement, error))
        {
          clx_locate_error (self->description->file_name, statement->line, error);
          return FALSE;
        }
    }

  return TRUE;
}

static void
declare_sizes (ClxGraph *self)
{
  for (guint i = 0; i < self->n_inputs; i++)
    {
      const GPtrArray *axes = clx_graph_get_variable (self, i)->declaration->axes;

      for (guint a = 0; a < axes->len; a++)
        {
          const char *name = clx_expression_get_lone_name (axes->pdata[a]);

          if (name != NULL && clx_graph_find_variable (self, name, NULL) == CLX_NONE)
            clx_graph_add_variable (self,
                                    (ClxVariable){ .name = name, .type = { CLX_SCALAR_LONG, 1 } });
        }
    }
}

/* Loops that lie side by side may share one. */
static gboolean
declare_index (ClxGraph *self, const ClxStatement *statement, GError **error)
{
  const char *name = statement->words[0];
  guint other = clx_graph_find_variable (self, name, NULL);

  if (other != CLX_NONE && clx_graph_get_variable (self, other)->is_index)
    return TRUE;
  if (!check_new_name (self, name, error))
    {
      g_prefix_error (error, "Index “%s”: ", name);
      return FALSE;
    }

  clx_graph_add_variable (self,
                          (ClxVariable){ name, .type = { CLX_SCALAR_LONG, 1 }, .is_index = TRUE });
  return TRUE;
}

gboolean
clx_graph_declare_variables (ClxGraph *self, GHashTable *included, GError **error)
{
  if (!for_each (self, CLX_STATEMENT_INPUT, declare, error))
    return FALSE;

  self->n_inputs = self->variables->len;
  declare_sizes (self);
  if (!for_each (self, CLX_STATEMENT_INDEX, declare_index, error))
    return FALSE;

  for (guint i = 0; i < self->description->statements->len; i++)
    {
      const ClxStatement *statement = self->description->statements->pdata[i];

      if (statement->kind == CLX_STATEMENT_INCLUDE)
        clx_graph_declare_inner_indices (self, g_hash_table_lookup (included, statement->included));
    }

  self->n_sizes = self->variables->len - self->n_inputs;
  if (!for_each (self, CLX_STATEMENT_BUFFER, declare, error))
    return FALSE;

  for (guint i = 0; i < self->variables->len; i++)
    {
      const ClxVariable *variable = clx_graph_get_variable (self, i);

      if (variable->is_memory && (!clx_graph_use_sizes (self, variable->declaration->axes, error) ||
                                  !clx_graph_check_shape (self, variable->declaration, error)))
        return clx_graph_blame_variable (self, variable, error);
    }

  return for_each (self, CLX_STATEMENT_DEFAULT, set_default, error);
}

gboolean
clx_graph_declare_outputs (ClxGraph *self, GError **error)
{
  return for_each (self, CLX_STATEMENT_OUTPUT, clx_graph_add_output, error);
}

/* Images that are copied or rotated have one format, so the use of one speaks for all. */
static void
share_image_use (ClxGraph *self, const ClxStage *stage)
{
  guint first = stage->kind == CLX_STAGE_KIND_COPY ? CLX_SOURCE : CLX_LOOP_FIRST;
  ClxImageUse use = 0;

  if ((stage->kind != CLX_STAGE_KIND_COPY && stage->kind != CLX_STAGE_KIND_LOOP) ||
      stage->operands[first].kind != CLX_OPERAND_MEMORY)
    return;

  for (guint i = first; i < stage->n_operands; i++)
    {
      const ClxVariable *variable = clx_graph_get_variable (self, stage->operands[i].variable);

      if (variable->storage == CLX_STORAGE_BUFFER)
        return;
      use |= variable->image_use;
    }

  for (guint i = first; i < stage->n_operands; i++)
    clx_graph_get_variable (self, stage->operands[i].variable)->image_use = use;
}

static gboolean
choose_storage (ClxVariable *image, GError **error)
{
  gboolean as_floats = (image->image_use & CLX_IMAGE_USE_FLOAT) != 0;
  gboolean as_integers = (image->image_use & (CLX_IMAGE_USE_SIGNED | CLX_IMAGE_USE_UNSIGNED)) != 0;
  gboolean has_floats = clx_scalar_is_float (image->type.scalar);
  const char *problem = NULL;

  if (as_floats && as_integers)
    problem = "both as floats and as integers, but an image has one format";
  else if (as_integers && has_floats)
    problem = "as integers, but it holds floats";
  else if (as_floats && !has_floats && clx_scalar_get_size (image->type.scalar) > 2)
    problem = "as floats, but only integers of 8 and 16 bits can be normalised";
  else if (image->image_use == CLX_IMAGE_USE_UNKNOWN && !has_floats &&
           clx_scalar_get_size (image->type.scalar) <= 2)
    problem = "in a way that does not show whether as floats or as integers; add “normalized” or "
              "“integer” to its type, as in “image<uchar4, normalized>”";
  else if (as_floats && !has_floats)
    image->storage = CLX_STORAGE_NORMALIZED_IMAGE;

  if (problem != NULL)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE, "it is used %s", problem);
  return problem == NULL;
}

gboolean
clx_graph_settle_variables (ClxGraph *self, GError **error)
{
  for (guint i = 0; i < self->variables->len; i++)
    {
      ClxVariable *variable = clx_graph_get_variable (self, i);

      if (variable->is_memory && variable->declaration->channels == CLX_CHANNELS_NORMALIZED)
        variable->image_use |= CLX_IMAGE_USE_FLOAT;
      else if (variable->is_memory && variable->declaration->channels == CLX_CHANNELS_INTEGER)
        variable->image_use |= CLX_IMAGE_USE_UNSIGNED;
    }

  for (guint i = 0; i < self->stages->len; i++)
    share_image_use (self, clx_graph_get_stage (self, i));
  for (guint i = self->stages->len; i-- > 0;)
    share_image_use (self, clx_graph_get_stage (self, i));

  for (guint i = 0; i < self->variables->len; i++)
    {
      ClxVariable *variable = clx_graph_get_variable (self, i);

      if (variable->storage == CLX_STORAGE_IMAGE && !choose_storage (variable, error))
        return clx_graph_blame_variable (self, variable, error);
    }

  clx_graph_lay_out_values (self);
  return TRUE;
}
