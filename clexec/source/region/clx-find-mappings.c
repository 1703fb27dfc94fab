#include "clexec/source/region/clx-find-mappings-private.h"

#include "clexec/source/region/clx-place-sum-private.h"
#include "clexec/source/region/clx-window-access-private.h"

#include <math.h>

static ClxAxes
get_axes (const ClxLayout *layout, guint buffer)
{
  return clx_axes_from_shape (&layout->group->buffers[buffer].shape,
                              layout->group->buffers[buffer].storage);
}

static ClxBox
get_items (const ClxLayout *layout)
{
  return clx_box_from_lengths ((gint64[3]){ (gint64) layout->extent[0], (gint64) layout->extent[1],
                                            (gint64) layout->extent[2] });
}

static ClxPartValue
make_distance (guint axis, gint64 bytes, gint64 unit_bytes)
{
  ClxPartValue value = { CLX_PART_DISTANCE, axis, .unit_bytes = unit_bytes };

  value.bytes[axis] = bytes;
  return value;
}

/* Adds the steps of the mapping's items to @sum. */
static ClxWindowSteps
add_steps (ClxPlaceSum *sum, const ClxMapping *mapping, const gint64 steps[3], gboolean is_literal,
           gint64 unit_bytes)
{
  ClxWindowSteps map = { { CLX_PART_PLACE, .unit_bytes = unit_bytes } };

  for (int d = 0; d < 3; d++)
    {
      guint axis = d == 0 && is_literal ? 0 : clx_axes_find (sum->axes, steps[d]);

      map.steps[d] = make_distance (axis, steps[d], unit_bytes);
      clx_place_sum_add (sum, axis, steps[d], d, mapping->items.first[d], mapping->items.last[d]);
    }

  return map;
}

ClxWindowSteps
clx_register_find_mapping (const ClxLayout *layout, guint number, ClxMapping *mapping)
{
  const ClxBufferLayout *buffer = &layout->buffers[number];
  const ClxElementMap *element = &buffer->map;
  gint64 unit_bytes = (gint64) buffer->unit_bytes;
  ClxAxes axes = get_axes (layout, number);
  guint plane_axis = clx_axes_find (&axes, element->plane_step);
  ClxPlaceSum sum = { &axes };
  ClxWindowSteps map = { 0 };

  *mapping = (ClxMapping){ number, .items = get_items (layout), .alignment_bytes = unit_bytes };
  if (axes.is_image)
    {
      for (guint d = 0; d < 3; d++)
        mapping->axes[d].factors[d] = 1;
      return map;
    }

  map = add_steps (&sum, mapping, element->steps,
                   ABS (element->steps[0] / unit_bytes) <= CLX_MAX_LITERAL_STEP, unit_bytes);
  map.plane_step = make_distance (plane_axis, element->plane_step, unit_bytes);
  map.start.bytes[0] = element->first;
  clx_place_sum_add (&sum, plane_axis, element->plane_step, -1, 0, element->n_planes - 1);
  clx_place_sum_add (&sum, 0, 1, -1, element->first, element->first + element->run_bytes - 1);
  clx_place_sum_settle (&sum, mapping, map.start.bytes);
  return map;
}

/* It takes no account of conditions, as a vectorised loop may load ahead of them. */
ClxWindowSteps
clx_source_find_mapping (const ClxTilePhase *phase, guint stage, guint parameter,
                         ClxMapping *mapping)
{
  const gint64 *steps = phase->reads[stage].sources[parameter].steps;
  guint buffer = phase->group.stages[stage].arguments[parameter].buffer;
  ClxAxes axes = get_axes (phase->layout, buffer);
  ClxPlaceSum sum = { &axes };
  ClxWindowSteps map;
  gint64 reach[3];

  *mapping = (ClxMapping){ buffer, .items = get_items (phase->layout), .alignment_bytes = 1 };
  for (guint d = 0; d < 3; d++)
    {
      mapping->items.first[d] += phase->margin[d];
      mapping->items.last[d] -= phase->margin[d];
    }

  map = add_steps (&sum, mapping, steps, TRUE, 1);
  clx_phase_get_reach (phase, stage, parameter, reach);
  for (guint d = 0; d < 3; d++)
    clx_place_sum_add (&sum, map.steps[d].axis, steps[d], -1, -reach[d], reach[d]);
  clx_place_sum_add (&sum, 0, 1, -1, 0, MAX (steps[0] - 1, 0));
  clx_place_sum_settle (&sum, mapping, map.start.bytes);
  return map;
}

static gint64
get_alignment (const ClxAccessEntry *access)
{
  if (access->site == CLX_SITE_IMAGE || !clx_window_can_serve (access))
    return 1;

  return access->site == CLX_SITE_CALL && strstr (access->node->token->text, "a_half") != NULL
             ? (gint64) 1 << g_bit_storage (access->size_bytes - 1)
             : (gint64) clx_access_get_type_size (access);
}

static gboolean
find_access_mapping (const ClxLayout *layout, guint stage, ClxEvaluator *evaluator,
                     const ClxAccessEntry *access, ClxMapping *mapping)
{
  guint buffer = layout->group->stages[stage].arguments[access->parameter].buffer;
  ClxAxes axes = get_axes (layout, buffer);

  *mapping = (ClxMapping){ buffer, access->writes, .alignment_bytes = get_alignment (access) };
  return clx_access_find_mapping (
      access, evaluator, layout->stages[stage].is_flat ? layout->extent : NULL, &axes, mapping);
}

static void
add_mapping (GArray *mappings, ClxMapping mapping, const ClxTilePhase *phase)
{
  if (phase != NULL)
    memcpy (mapping.halo, phase->halo, sizeof mapping.halo);
  g_array_append_val (mappings, mapping);
}

/* Through a pointer that is lost from sight, anything may happen. */
static ClxMapping
get_whole_mapping (const ClxLayout *layout, guint buffer, gboolean writes)
{
  ClxMapping mapping = { buffer, writes, get_items (layout), .alignment_bytes = 1 };

  for (guint d = 0; d < 3; d++)
    mapping.axes[d] = (ClxLinearRange){ .low = -INFINITY, .high = INFINITY };
  return mapping;
}

static gboolean
is_moving (const ClxAccessEntry *access, const ClxAmount *amounts)
{
  for (guint64 rest = clx_access_get_parameters (access); rest != 0; rest &= rest - 1)
    if (!amounts[__builtin_ctzll (rest)].is_known)
      return TRUE;

  return FALSE;
}

/* For the mapping that is added next. */
static void
add_moving (ClxFusedPart *part, const ClxLayout *layout, guint position,
            const ClxAccessEntry *access, ClxLaunchShape shape)
{
  const ClxKernelFacts *facts = layout->group->stages[position].facts;
  ClxMovingAccess moving = { part->mappings->len,
                             layout->first_stage + position,
                             facts,
                             access->number,
                             shape,
                             layout->stages[position].is_flat };

  moving.shape.amounts = g_memdup2 (shape.amounts, facts->n_parameters * sizeof *shape.amounts);
  g_array_append_val (part->moving, moving);
}

static void
add_stage_mappings (ClxFusedPart *part, const ClxLayout *layout, const ClxTilePhase *phase,
                    guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  guint64 absent =
      layout->stages[position].removed | (phase != NULL ? phase->reads[position].tiled : 0);
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape;
  g_autoptr (ClxEvaluator) evaluator = clx_layout_new_evaluator (layout, position, &shape, amounts);
  GArray *mappings = part->mappings;
  ClxMapping mapping;

  for (guint i = 0; i < stage->facts->n_parameters; i++)
    {
      const ClxPointerModel *pointer = &stage->facts->model->pointers[i];
      guint buffer = stage->arguments[i].buffer;

      if (buffer == CLX_NO_BUFFER || (absent >> i & 1))
        continue;

      if (pointer->held != NULL || pointer->is_lost)
        add_mapping (mappings,
                     get_whole_mapping (layout, buffer, stage->facts->parameters[i].written),
                     phase);

      for (guint a = 0; a < pointer->accesses->len; a++)
        if (find_access_mapping (layout, position, evaluator, pointer->accesses->pdata[a],
                                 &mapping))
          {
            if (is_moving (pointer->accesses->pdata[a], amounts))
              add_moving (part, layout, position, pointer->accesses->pdata[a], shape);
            add_mapping (mappings, mapping, phase);
          }

      if (phase != NULL && (phase->reads[position].near >> i & 1) &&
          phase->reads[position].sources[i].steps[0] != 0)
        {
          clx_source_find_mapping (phase, position, i, &mapping);
          add_mapping (mappings, mapping, phase);
        }
    }
}

static gboolean
comes_from_tile (const ClxTilePhase *phase, guint buffer)
{
  for (guint s = 0; phase != NULL && s < phase->group.n_stages; s++)
    for (guint64 rest = phase->reads[s].tiled; rest != 0; rest &= rest - 1)
      if (phase->group.stages[s].arguments[__builtin_ctzll (rest)].buffer == buffer)
        return TRUE;

  return FALSE;
}

/* Only a cell's own tile stores it. */
void
clx_part_add_mappings (ClxFusedPart *part, const ClxLayout *layout, const ClxTilePhase *phase)
{
  if (part->mappings == NULL)
    {
      part->mappings = g_array_new (FALSE, FALSE, sizeof (ClxMapping));
      part->moving = g_array_new (FALSE, FALSE, sizeof (ClxMovingAccess));
      memcpy (part->extent, layout->extent, sizeof part->extent);
    }

  for (guint i = 0; layout->n_items > 0 && i < layout->group->n_stages; i++)
    add_stage_mappings (part, layout, phase, i);

  for (guint i = 0; layout->n_items > 0 && i < layout->group->n_buffers; i++)
    {
      gboolean is_placed = layout->buffers[i].is_own_in_memory &&
                           layout->group->buffers[i].is_windowed && !comes_from_tile (phase, i);
      ClxMapping mapping;

      if (!layout->buffers[i].in_register && !is_placed)
        continue;

      clx_register_find_mapping (layout, i, &mapping);
      if (is_placed || (phase != NULL ? phase->routes[i].loads : clx_layout_loads (layout, i)))
        add_mapping (part->mappings, mapping, phase);

      mapping.writes = TRUE;
      if (phase != NULL ? phase->routes[i].stores : clx_layout_stores (layout, i))
        add_mapping (part->mappings, mapping, NULL);
    }
}

/* Whether even one item, in the middle, may reach every element. */
static gboolean
reaches_all (const ClxLayout *layout, const ClxMapping *mapping)
{
  ClxAxes axes = get_axes (layout, mapping->buffer);
  ClxBox item = mapping->items, reached;

  for (guint d = 0; d < 3; d++)
    item.first[d] = item.last[d] = (item.first[d] + item.last[d]) / 2;

  reached = clx_mapping_apply (mapping, &axes, &item);
  return clx_box_get_share (&reached, axes.lengths) == 1;
}

static char *
explain_parameter (const ClxLayout *layout, ClxEvaluator *evaluator, guint parameter)
{
  const ClxKernelModel *model = layout->group->stages->facts->model;
  const ClxPointerModel *pointer = &model->pointers[parameter];
  const char *kernel = model->function->name->text, *name = pointer->symbol->name->text;

  if (pointer->held != NULL)
    return clx_model_explain_held (model, parameter);
  if (model->parameters[parameter]->is_constant)
    return clx_format_reason (pointer->symbol->name, "%s() takes “%s” as constant memory", kernel,
                              name);

  for (guint i = 0; layout->n_items > 0 && i < pointer->accesses->len; i++)
    {
      const ClxAccessEntry *access = pointer->accesses->pdata[i];
      ClxMapping mapping;

      if (find_access_mapping (layout, 0, evaluator, access, &mapping) &&
          reaches_all (layout, &mapping))
        return clx_format_reason (access->node->token,
                                  "any item of %s() may %s any element of “%s”", kernel,
                                  access->writes ? "write" : "read", name);
    }

  for (guint i = 0; i < pointer->accesses->len; i++)
    {
      const ClxAccessEntry *access = pointer->accesses->pdata[i];

      if (!clx_window_can_serve (access) ||
          (access->site == CLX_SITE_IMAGE &&
           (access->writes ? access->node->child->next : access->node->last_child)
                   ->type->element.scalar != CLX_SCALAR_INT))
        return clx_format_reason (
            access->node->token, "%s() reaches “%s” otherwise than as numbers at whole coordinates",
            kernel, name);
    }

  return NULL;
}

GPtrArray *
clx_stage_explain_whole (const ClxFusionGroup *group, const ClxAmount *current, char **obstacle)
{
  ClxFusionArgument arguments[CLX_MAX_ANALYSED_PARAMETERS];
  ClxFusionStage stage = *group->stages;
  ClxFusionGroup partial = *group;
  g_autoptr (ClxLayout) layout = NULL;
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape;
  GPtrArray *reasons;

  stage.is_partial = TRUE;
  partial.stages = &stage;
  if ((layout = clx_layout_new (&partial, obstacle)) == NULL)
    return NULL;

  for (guint i = 0; i < stage.facts->n_parameters; i++)
    {
      arguments[i] = stage.arguments[i];
      arguments[i].amount = current[i];
    }

  stage.arguments = arguments;
  reasons = g_ptr_array_new_with_free_func (g_free);
  evaluator = clx_layout_new_evaluator (layout, 0, &shape, amounts);
  for (guint i = 0; i < stage.facts->n_parameters; i++)
    g_ptr_array_add (reasons, stage.arguments[i].buffer != CLX_NO_BUFFER
                                  ? explain_parameter (layout, evaluator, i)
                                  : NULL);
  return reasons;
}
