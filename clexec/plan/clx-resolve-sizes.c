#include "clexec/plan/clx-planner-private.h"

/* Works out every shape and range, and checks what depends on them. A mistake must show here,
 * whether or not its stage is merged later. */

static const char *
get_name (const ClxPlanner *self, const ClxOperand *operand)
{
  return clx_graph_get_variable (self->graph, operand->variable)->name;
}

static gboolean
refuse_pair (const ClxPlanner *self, const char *rule, const ClxOperand *a, const ClxOperand *b,
             GError **error)
{
  g_autofree char *first = clx_shape_to_string (clx_planner_get_shape (self, a));
  g_autofree char *second = clx_shape_to_string (clx_planner_get_shape (self, b));

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "%s, but “%s” is %s and “%s” is %s",
               rule, get_name (self, a), first, get_name (self, b), second);
  return FALSE;
}

static gboolean
check_single (const ClxPlanner *self, const ClxOperand *operand, GError **error)
{
  gsize n_elements = clx_shape_get_n_elements (clx_planner_get_shape (self, operand));

  if (n_elements != 1)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "“%s” must have one element, but has %zu", get_name (self, operand), n_elements);
  return n_elements == 1;
}

static gboolean
check_memory (const ClxPlanner *self, const ClxStage *stage, guint index, GError **error)
{
  const ClxSignature *signature = stage->signature;
  const ClxOperand *operand = &stage->operands[index];
  const ClxPlanBuffer *buffer = clx_plan_get_buffer (self->plan, operand->variable);
  g_autofree char *subject = g_strconcat ("“", get_name (self, operand), "”", NULL);

  if (clx_argument_check_memory (signature->parameters[index], &buffer->shape, buffer->storage,
                                 subject, error))
    return TRUE;

  clx_argument_prefix_error (error, signature, index);
  return FALSE;
}

static gboolean
measure_kernel (const ClxPlanner *self, const ClxStage *stage, ClxRange *range, GError **error)
{
  ClxWorkGroupLimits limits =
      clx_signature_get_limits (stage->signature, self->graph->max_local_size);

  for (guint i = 0; i < stage->n_operands; i++)
    if (stage->operands[i].kind == CLX_OPERAND_MEMORY && !check_memory (self, stage, i, error))
      return FALSE;

  if (stage->has_changing_range)
    return clx_range_init (range, (const gsize[3]){ 0 }, stage->size->len, NULL, 0, NULL, 0, error);

  return clx_scalars_get_range (&self->plan->scalars, stage, range, error) &&
         (stage->local_size == NULL ||
          clx_range_fit_limits (range, &limits, stage->signature->name, error));
}

static gboolean
have_same_axes (const ClxShape *a, const ClxShape *b)
{
  return a->n_axes == b->n_axes && memcmp (a->axes, b->axes, a->n_axes * sizeof *a->axes) == 0;
}

/* The range is the size of the images, or else the length of the buffers. */
static gboolean
measure_map (const ClxPlanner *self, const ClxStage *stage, ClxRange *range, GError **error)
{
  const ClxOperand *end = stage->operands + stage->n_operands;
  const ClxOperand *model = NULL;
  const ClxShape *shape;
  gsize size[3];

  for (const ClxOperand *operand = stage->operands; operand < end; operand++)
    if (operand->is_walked && (model == NULL || (clx_planner_is_image (self, operand) &&
                                                 !clx_planner_is_image (self, model))))
      model = operand;

  g_assert (model != NULL);
  shape = clx_planner_get_shape (self, model);
  size[0] = clx_shape_get_n_elements (shape);
  for (const ClxOperand *operand = stage->operands; operand < end; operand++)
    if (clx_planner_is_image (self, operand) &&
        !have_same_axes (clx_planner_get_shape (self, operand), shape))
      return refuse_pair (self, "the images of a map have the same size", model, operand, error);
    else if (operand->is_walked &&
             clx_shape_get_n_elements (clx_planner_get_shape (self, operand)) != size[0])
      return refuse_pair (self, "the buffers of a map have the same number of elements", model,
                          operand, error);

  if (!clx_planner_is_image (self, model))
    return clx_range_init (range, size, 1, NULL, 0, NULL, 0, error);

  for (guint d = 0; d < shape->n_axes; d++)
    size[d] = shape->axes[shape->n_axes - 1 - d];
  return clx_range_init (range, size, shape->n_axes, NULL, 0, NULL, 0, error);
}

static gboolean
check_copy (const ClxPlanner *self, const ClxOperand *source, const ClxOperand *destination,
            GError **error)
{
  const ClxPlanBuffer *from = clx_plan_get_buffer (self->plan, source->variable);
  const ClxPlanBuffer *into = clx_plan_get_buffer (self->plan, destination->variable);

  if (from->storage != CLX_STORAGE_BUFFER && into->storage != CLX_STORAGE_BUFFER &&
      (from->storage != into->storage || !clx_shape_equal (&from->shape, &into->shape)))
    return refuse_pair (self, "a copy between images takes two of one format and shape", source,
                        destination, error);

  return (clx_shape_get_size_bytes (&from->shape) == clx_shape_get_size_bytes (&into->shape) &&
          clx_shape_holds (&from->shape, into->shape.type)) ||
         refuse_pair (self, "a copy takes two of one size", source, destination, error);
}

static gboolean
check_loop (const ClxPlanner *self, const ClxStage *loop, GError **error)
{
  const ClxOperand *operands = loop->operands, *first = &operands[CLX_LOOP_FIRST];

  for (guint i = 1; i < clx_stage_count_rotated (loop); i++)
    if (!clx_shape_equal (clx_planner_get_shape (self, first),
                          clx_planner_get_shape (self, &first[i])) ||
        clx_plan_get_buffer (self->plan, first->variable)->storage !=
            clx_plan_get_buffer (self->plan, first[i].variable)->storage)
      return refuse_pair (self, clx_stage_get_rotation_rule (loop), first, &first[i], error);

  return operands[CLX_LOOP_FLAG].kind != CLX_OPERAND_MEMORY ||
         check_single (self, &operands[CLX_LOOP_FLAG], error);
}

static gboolean
measure_stage (const ClxPlanner *self, const ClxStage *stage, ClxRange *range, GError **error)
{
  switch (stage->kind)
    {
    case CLX_STAGE_KIND_KERNEL:
      return measure_kernel (self, stage, range, error);
    case CLX_STAGE_KIND_MAP:
      return measure_map (self, stage, range, error);
    case CLX_STAGE_KIND_COPY:
      return check_copy (self, &stage->operands[CLX_SOURCE], &stage->operands[CLX_DESTINATION],
                         error);
    case CLX_STAGE_KIND_REDUCE:
      return stage->keeps_error || check_single (self, &stage->operands[CLX_DESTINATION], error);
    case CLX_STAGE_KIND_LOOP:
      return check_loop (self, stage, error);
    default:
      return TRUE;
    }
}

static gboolean
check_fixed_arguments (const ClxPlanner *self, const ClxStage *stage, GError **error)
{
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];

  for (guint i = 0; i < stage->n_operands && stage->signature != NULL; i++)
    {
      const ClxOperand *operand = &stage->operands[i];

      if ((operand->kind == CLX_OPERAND_SCALAR || operand->kind == CLX_OPERAND_EXPRESSION) &&
          !clx_operand_varies (self->graph, operand) &&
          !clx_scalars_store_argument (&self->plan->scalars, stage, i, bytes, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
clx_planner_resolve_sizes (ClxPlanner *self, GError **error)
{
  const ClxGraph *graph = self->graph;

  g_array_set_size (self->plan->buffers, graph->variables->len);
  for (guint i = 0; i < graph->variables->len; i++)
    {
      const ClxVariable *variable = clx_graph_get_variable (graph, i);
      ClxPlanBuffer *buffer = clx_plan_get_buffer (self->plan, i);

      buffer->storage = variable->storage;
      if (variable->is_memory &&
          !clx_declaration_evaluate (variable->declaration, clx_scalars_look_up,
                                     &self->plan->scalars, &buffer->shape, error))
        return clx_graph_blame_variable (graph, variable, error);
    }

  self->ranges = g_new0 (ClxRange, graph->stages->len);
  for (guint i = 0; i < graph->stages->len; i++)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, i);

      if (!measure_stage (self, stage, &self->ranges[i], error))
        return clx_graph_blame (graph, stage, error);
      if (!check_fixed_arguments (self, stage, error))
        return FALSE;
    }

  return TRUE;
}
