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

/* What gives a map its shape: the first image, or else the first buffer that it writes. */
static const ClxOperand *
find_model (const ClxPlanner *self, const ClxStage *map)
{
  const ClxOperand *written = NULL;

  for (const ClxOperand *operand = map->operands; operand < map->operands + map->n_operands;
       operand++)
    if (clx_planner_is_image (self, operand))
      return operand;
    else if (written == NULL && (operand->declared & CLX_USE_WRITE))
      written = operand;

  g_assert (written != NULL);
  return written;
}

/* Sets @broadcast to the shape of @operand if it has to be broadcast. */
static gboolean
check_walked (const ClxPlanner *self, const ClxOperand *model, const ClxOperand *operand,
              const ClxShape **broadcast, GError **error)
{
  const ClxShape *target = clx_planner_get_shape (self, model);
  const ClxShape *shape = clx_planner_get_shape (self, operand);

  if (clx_planner_is_image (self, operand))
    return have_same_axes (shape, target) ||
           refuse_pair (self, "the images of a map have the same size", model, operand, error);
  if (clx_shape_get_n_elements (shape) == clx_shape_get_n_elements (target))
    return TRUE;
  if (operand->declared & CLX_USE_WRITE)
    return refuse_pair (self, "the buffers that a map writes have the same number of elements",
                        model, operand, error);

  *broadcast = shape;
  return clx_shape_broadcasts_to (shape, target) ||
         refuse_pair (self,
                      "a buffer that a map reads has the same number of elements as what it "
                      "writes, or broadcasts to that, with each axis from the last equal or 1",
                      model, operand, error);
}

/* The range is the size of the images, the axes that are broadcast to, or else the length of the
 * buffers. */
static gboolean
measure_map (const ClxPlanner *self, const ClxStage *stage, ClxRange *range, GError **error)
{
  g_autofree const ClxShape **broadcast = g_new0 (const ClxShape *, stage->n_operands);
  const ClxOperand *model = find_model (self, stage);
  const ClxShape *shape = clx_planner_get_shape (self, model);
  gsize size[3] = { clx_shape_get_n_elements (shape) };
  gboolean broadcasts = FALSE;

  for (guint i = 0; i < stage->n_operands; i++)
    {
      if (stage->operands[i].is_walked &&
          !check_walked (self, model, &stage->operands[i], &broadcast[i], error))
        return FALSE;
      broadcasts |= broadcast[i] != NULL;
    }

  if (broadcasts)
    {
      ClxBroadcastMap *map =
          clx_broadcast_map_new (stage->text, stage->signature->parameters, broadcast,
                                 stage->n_operands, shape, clx_planner_is_image (self, model));

      self->plan->broadcasts->pdata[stage - clx_graph_get_stage (self->graph, 0)] = map;
      return clx_range_init (range, map->range, map->n_dims, NULL, 0, NULL, 0, error);
    }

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

ClxAxisShape
clx_planner_get_axis_shape (const ClxPlanner *self, const ClxStage *reduction)
{
  const ClxShape *shape = clx_planner_get_shape (self, &reduction->operands[CLX_SOURCE]);
  ClxAxisShape axes = { 1, 1, 1 };

  for (int i = 0; i < (int) shape->n_axes; i++)
    *(!reduction->has_axis || i == reduction->axis ? &axes.length
      : i < reduction->axis                        ? &axes.n_outer
                                                   : &axes.n_inner) *= shape->axes[i];

  return axes;
}

static gboolean
check_results (const ClxPlanner *self, const ClxStage *stage, GError **error)
{
  const ClxOperand *from = &stage->operands[CLX_SOURCE], *into = &stage->operands[CLX_DESTINATION];
  const ClxShape *given = clx_planner_get_shape (self, into);
  ClxShape kept = *clx_planner_get_shape (self, from), dropped;
  g_autofree char *rule = NULL, *with = NULL, *without = NULL;

  kept.type = given->type;
  kept.axes[stage->axis] = 1;
  dropped = kept;
  memmove (&dropped.axes[stage->axis], &kept.axes[stage->axis + 1],
           (--dropped.n_axes - stage->axis) * sizeof *kept.axes);
  if (have_same_axes (given, &kept) || have_same_axes (given, &dropped))
    return TRUE;

  with = clx_shape_to_string (&kept);
  without = clx_shape_to_string (&dropped);
  rule = g_strdup_printf ("a reduction along axis %d gives %s or %s", stage->axis, without, with);
  return refuse_pair (self, rule, from, into, error);
}

static gboolean
check_indices (const ClxPlanner *self, const ClxStage *stage, GError **error)
{
  const ClxOperand *from = &stage->operands[CLX_SOURCE], *into = &stage->operands[CLX_DESTINATION];
  guint64 length = clx_planner_get_axis_shape (self, stage).length, last;

  if (length == 0)
    return refuse_pair (self, "only one or more elements have an index to give", from, into, error);

  return clx_number_store ((ClxNumber){ CLX_NUMBER_UNSIGNED, .u = length - 1 },
                           clx_planner_get_shape (self, into)->type.scalar, &last, NULL) ||
         refuse_pair (self, "the type of the destination must hold every index", from, into, error);
}

static gboolean
check_reduction (const ClxPlanner *self, const ClxStage *stage, GError **error)
{
  if (stage->has_axis
          ? !check_results (self, stage, error)
          : !stage->keeps_error && !check_single (self, &stage->operands[CLX_DESTINATION], error))
    return FALSE;

  return !clx_reduce_gives_index (stage->operation) || check_indices (self, stage, error);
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
      return check_reduction (self, stage, error);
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
