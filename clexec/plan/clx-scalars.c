#include "clexec/base/clx-vector-private.h"
#include "clexec/plan/clx-scalars-private.h"

/* A GValue with room for the vector that it may point to. It needs no clearing. */
typedef struct
{
  GValue value;
  ClxVector vector;
} Evaluated;

static const ClxVariable *
find (const ClxGraph *graph, const char *name)
{
  return clx_graph_get_variable (graph, clx_graph_find_variable (graph, name, NULL));
}

gboolean
clx_scalars_look_up (const char *name, gint64 *value, gconstpointer scalars, GError **error)
{
  const ClxScalars *self = scalars;
  const ClxVariable *variable = find (self->graph, name);
  ClxNumber number = clx_number_load (variable->type.scalar, self->values + variable->offset_bytes);

  if (clx_number_store (number, CLX_SCALAR_LONG, value, error))
    return TRUE;

  g_prefix_error (error, "“%s” is used in a size, but ", name);
  return FALSE;
}

gboolean
clx_operand_varies (const ClxGraph *graph, const ClxOperand *operand)
{
  if (operand->uses_index)
    return TRUE;
  if (operand->kind == CLX_OPERAND_SCALAR)
    return !clx_graph_get_variable (graph, operand->variable)->shapes_plan;

  if (operand->kind == CLX_OPERAND_EXPRESSION)
    for (const char *const *name = clx_expression_get_names (operand->expression); *name != NULL;
         name++)
      if (!find (graph, *name)->shapes_plan)
        return TRUE;

  return FALSE;
}

static gboolean
is_adjustable (const ClxGraph *graph, const ClxVariable *variable)
{
  return variable < clx_graph_get_variable (graph, 0) + graph->n_inputs && !variable->gives_size;
}

gboolean
clx_operand_is_adjustable (const ClxGraph *graph, const ClxOperand *operand)
{
  if (operand->kind == CLX_OPERAND_SCALAR)
    return is_adjustable (graph, clx_graph_get_variable (graph, operand->variable));

  if (operand->kind == CLX_OPERAND_EXPRESSION)
    for (const char *const *name = clx_expression_get_names (operand->expression); *name != NULL;
         name++)
      if (is_adjustable (graph, find (graph, *name)))
        return TRUE;

  return FALSE;
}

static gboolean
look_up_number (const char *name, ClxNumber *number, gconstpointer scalars, GError **error)
{
  const ClxScalars *self = scalars;
  const ClxVariable *variable = find (self->graph, name);

  *number = clx_number_load (variable->type.scalar, self->values + variable->offset_bytes);
  return TRUE;
}

static const GValue *
evaluate (const ClxScalars *self, const ClxOperand *operand, Evaluated *room, GError **error)
{
  const ClxVariable *variable;
  ClxNumber number;

  room->value = (GValue) G_VALUE_INIT;
  if (operand->kind == CLX_OPERAND_CONSTANT)
    return operand->value;

  if (operand->kind == CLX_OPERAND_SCALAR)
    {
      variable = clx_graph_get_variable (self->graph, operand->variable);
      clx_value_load (variable->type, self->values + variable->offset_bytes, &room->value,
                      &room->vector);
    }
  else if (!clx_expression_evaluate_number (operand->expression, look_up_number, self, &number,
                                            error))
    return NULL;
  else if (number.kind == CLX_NUMBER_REAL)
    g_value_set_double (g_value_init (&room->value, G_TYPE_DOUBLE), number.d);
  else
    g_value_set_int64 (g_value_init (&room->value, G_TYPE_INT64), number.i);

  return &room->value;
}

gboolean
clx_scalars_store_argument (const ClxScalars *self, const ClxStage *stage, guint index,
                            gpointer bytes, GError **error)
{
  const ClxSignature *signature = stage->signature;
  Evaluated room;
  const GValue *value = evaluate (self, &stage->operands[index], &room, error);

  if (value != NULL && clx_argument_store (signature->parameters[index], value, bytes, error))
    return TRUE;

  if (value != NULL)
    clx_argument_prefix_error (error, signature, index);
  return clx_graph_blame (self->graph, stage, error);
}

gboolean
clx_scalars_store_fill (const ClxScalars *self, const ClxStage *stage, gpointer bytes,
                        GError **error)
{
  const ClxVariable *buffer =
      clx_graph_get_variable (self->graph, stage->operands[CLX_DESTINATION].variable);
  Evaluated room;
  const GValue *value = evaluate (self, &stage->operands[CLX_SOURCE], &room, error);

  return (value != NULL && clx_value_store (value, buffer->type, bytes, error)) ||
         clx_graph_blame (self->graph, stage, error);
}

gboolean
clx_scalars_get_repeat (const ClxScalars *self, const ClxStage *loop, guint64 *repeat,
                        GError **error)
{
  Evaluated room;
  const GValue *value = evaluate (self, &loop->operands[CLX_LOOP_REPEAT], &room, error);

  if (value == NULL)
    return clx_graph_blame (self->graph, loop, error);

  *repeat = 0;
  if ((loop->uses_index && G_VALUE_HOLDS_INT64 (value) && g_value_get_int64 (value) < 0) ||
      clx_value_store (value, CLX_REPEAT_TYPE, repeat, error))
    return TRUE;

  g_prefix_error (error, CLX_REPEAT_RULE);
  return clx_graph_blame (self->graph, loop, error);
}

static gboolean
evaluate_sizes (const ClxScalars *self, const GPtrArray *expressions, gboolean clamps, gsize *sizes,
                GError **error)
{
  for (guint i = 0; i < expressions->len; i++)
    {
      gint64 value = 0;

      if (clamps ? !clx_expression_evaluate (expressions->pdata[i], clx_scalars_look_up, self,
                                             &value, error)
                 : !clx_expression_evaluate_size (expressions->pdata[i], clx_scalars_look_up, self,
                                                  &sizes[i], error))
        return FALSE;
      if (clamps)
        sizes[i] = CLAMP (value, 0, G_MAXSSIZE);
    }

  return TRUE;
}

gboolean
clx_scalars_get_range (const ClxScalars *self, const ClxStage *stage, ClxRange *range,
                       GError **error)
{
  gsize global[3] = { 1, 1, 1 }, local[3];
  guint n_dims = stage->size->len;

  if (!evaluate_sizes (self, stage->size, stage->has_changing_range, global, error))
    return FALSE;
  if (stage->has_changing_range && (global[0] == 0 || global[1] == 0 || global[2] == 0))
    return clx_range_init (range, (const gsize[3]){ 0 }, n_dims, NULL, 0, NULL, 0, error);

  return stage->local_size == NULL
             ? clx_range_init (range, global, n_dims, NULL, 0, NULL, 0, error)
             : evaluate_sizes (self, stage->local_size, FALSE, local, error) &&
                   clx_range_init (range, global, n_dims, local, n_dims, NULL, 0, error);
}

ClxAmount
clx_scalars_get_current_amount (const ClxScalars *self, const ClxStage *stage, guint index)
{
  const ClxParameter *parameter = stage->signature->parameters[index];
  const ClxOperand *operand = &stage->operands[index];
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];
  const GValue *value;
  Evaluated room;

  if (operand->kind == CLX_OPERAND_NULL || operand->kind == CLX_OPERAND_SAMPLER)
    return (ClxAmount){ TRUE, { operand->sampling } };
  if (parameter->kind != CLX_PARAMETER_KIND_VALUE || operand->uses_index)
    return (ClxAmount){ FALSE };

  value = evaluate (self, operand, &room, NULL);
  return value != NULL && clx_argument_store (parameter, value, bytes, NULL)
             ? clx_amount_from_value (parameter, bytes)
             : (ClxAmount){ FALSE };
}

ClxAmount
clx_scalars_get_amount (const ClxScalars *self, const ClxStage *stage, guint index)
{
  return clx_operand_varies (self->graph, &stage->operands[index])
             ? (ClxAmount){ FALSE }
             : clx_scalars_get_current_amount (self, stage, index);
}
