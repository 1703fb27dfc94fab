/* Decides whether a group can be one kernel: whether its stages have the same items, and whether
 * the device allows it. clx-registers.c has the rule for its buffers. */

#include "clexec/source/generate/clx-fusion-legality-private.h"

#include "clexec/source/generate/clx-reduction-order-private.h"

/* What every device allows one constant buffer. A GPU may have no more for all of them. */
#define MAX_CONSTANT_BYTES 65536

/* What every device with images allows, for a target that does not say. */
#define LEAST_IMAGES 8

/* A last axis of up to this length is a pixel's, and no row. */
#define MAX_CHANNELS 16

/* The arguments that tell a partial kernel its box, and those for one window. */
#define PART_BYTES (6 * sizeof (guint64))
#define WINDOW_BYTES(n_axes) (2 * (n_axes) * sizeof (guint64))

/* Those that tell a reduction along an axis its shape and its parts. */
#define AXIS_BYTES (8 * sizeof (guint64))

ClxLaunchShape
clx_fusion_stage_get_shape (const ClxFusionStage *stage, const ClxFusionBuffer *buffers,
                            ClxAmount *amounts)
{
  ClxLaunchShape shape = { .amounts = amounts };

  for (guint d = 0; d < 3; d++)
    {
      shape.global[d] = d < stage->n_dims ? stage->range[d] : 1;
      shape.local[d] = d < stage->n_dims ? stage->local[d] : stage->local[0] != 0;
    }

  for (guint i = 0; i < MIN (stage->facts->n_parameters, CLX_MAX_ANALYSED_PARAMETERS); i++)
    {
      guint number = stage->arguments[i].buffer;
      const ClxFusionBuffer *buffer = number != CLX_NO_BUFFER ? &buffers[number] : NULL;

      amounts[i] =
          buffer != NULL ? (ClxAmount){ TRUE, { buffer->size_bytes } } : stage->arguments[i].amount;
      for (guint d = 0;
           buffer != NULL && buffer->storage != CLX_STORAGE_BUFFER && d < buffer->shape.n_axes; d++)
        amounts[i].values[d] = buffer->shape.axes[buffer->shape.n_axes - 1 - d];
    }

  return shape;
}

ClxStageMemo *
clx_stage_memo_new (void)
{
  return g_new0 (ClxStageMemo, 1);
}

void
clx_stage_memo_free (ClxStageMemo *self)
{
  g_free (self->patterns);
  g_free (self->reaches);
  g_free (self->neighbours);
  g_free (self);
}

/* The number of rounds of a grid-stride loop over all items, or -1. */
static gint64
count_grid_rounds (const ClxKernelModel *model, const ClxLaunchShape *shape)
{
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxInterval bound;

  if (model->grid_loop == NULL || shape->global[0] == 0 || shape->global[1] != 1 ||
      shape->global[2] != 1)
    return -1;

  evaluator = clx_evaluator_new (model, shape);
  bound = clx_evaluator_get_range (evaluator, model->grid_bound);
  return clx_interval_is_point (bound) &&
                 bound.low + MAX (bound.low, (gint64) shape->global[0]) <= G_MAXINT32
             ? MAX (bound.low, 0)
             : -1;
}

static void
measure (const ClxFusionGroup *group, const ClxFusionStage *stage, ClxStageMemo *memo)
{
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape = clx_fusion_stage_get_shape (stage, group->buffers, amounts);
  gint64 n_rounds = count_grid_rounds (stage->facts->model, &shape);
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxInterval ids[3];
  gboolean is_live;

  memo->takes_rounds = n_rounds >= 0;
  if (memo->takes_rounds)
    shape.global[0] = n_rounds;

  evaluator = clx_evaluator_new (stage->facts->model, &shape);
  is_live = clx_evaluator_find_live_items (evaluator, ids);
  for (guint d = 0; d < 3; d++)
    {
      memo->range[d] = shape.global[d];
      memo->live[d] = is_live ? (guint64) ids[d].high + 1 : d == 0 ? 0 : MIN (shape.global[d], 1);
    }

  memo->is_measured = TRUE;
}

static char *
admit_stage (ClxLayout *layout, guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  char *reason = clx_model_explain_obstacle (stage->facts->model, stage->local[0] != 0);
  ClxStageMemo *memo = stage->memo != NULL ? stage->memo : clx_stage_memo_new ();
  guint64 n_items = 1;

  layout->stages[position].memo = memo;
  layout->n_dims = MAX (layout->n_dims, stage->n_dims);
  if (reason == NULL && (stage->is_partial != layout->group->stages[0].is_partial ||
                         (stage->is_partial && layout->group->n_reductions > 0)))
    return g_strdup (CLX_MIXED_PARTS);

  for (guint d = 0; reason == NULL && d < stage->n_dims; d++)
    if (stage->range[d] > G_MAXINT32 || (n_items *= MAX (stage->range[d], 1)) > G_MAXINT32)
      return g_strdup_printf ("“%s” has more items than an int can count", stage->name);

  if (reason == NULL && !memo->is_measured)
    measure (layout->group, stage, memo);
  return reason;
}

static void
get_items (const ClxLayout *layout, guint position, guint64 items[3])
{
  const guint64 flat[3] = { layout->n_items, 1, 1 };

  memcpy (items, layout->stages[position].is_flat ? flat : layout->extent, sizeof flat);
}

static char *
describe_range (const ClxLayout *layout, guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  const guint64 *live = layout->stages[position].memo->live;
  GString *text = g_string_new (NULL);

  g_string_printf (text, "“%s” works on ", stage->name);
  for (guint d = 0; d < stage->n_dims; d++)
    g_string_append_printf (text, "%s%" G_GUINT64_FORMAT, d > 0 ? " × " : "", live[d]);
  return g_string_free (g_string_append (text, " items"), FALSE);
}

/* Names a stage that has items beyond the range of @position, or any that gives the extent. */
static char *
explain_range (const ClxLayout *layout, guint position, const guint64 *given)
{
  const guint64 *range = layout->stages[position].memo->range;
  g_autofree char *ours = describe_range (layout, position), *theirs = NULL;
  guint other = position;

  if (given != NULL)
    return g_strdup_printf ("%s, and the tiles would cover %" G_GUINT64_FORMAT
                            " × %" G_GUINT64_FORMAT " × %" G_GUINT64_FORMAT,
                            ours, given[0], given[1], given[2]);

  for (guint i = layout->group->n_stages; i-- > 0;)
    {
      const guint64 *live = layout->stages[i].memo->live;

      if (i != position && !layout->stages[i].is_flat &&
          (other == position || live[0] > range[0] || live[1] > range[1] || live[2] > range[2]))
        other = i;
    }

  theirs = describe_range (layout, other);
  return g_strdup_printf ("%s and %s; they need the same range, or checks that make it so",
                          other < position ? theirs : ours, other < position ? ours : theirs);
}

static void
measure_reductions (ClxLayout *layout)
{
  const ClxFusionGroup *group = layout->group;

  layout->extent[0] = group->buffers[group->reductions[0].from].size_bytes /
                      clx_element_type_get_size (group->reductions[0].from_type);
  layout->extent[1] = layout->extent[2] = 1;
  for (guint i = 0; i < group->n_reductions && layout->n_dims == 1; i++)
    if (clx_layout_is_image (layout, group->reductions[i].from))
      {
        const ClxShape *shape = &group->buffers[group->reductions[i].from].shape;

        layout->n_dims = shape->n_axes;
        for (guint d = 0; d < shape->n_axes; d++)
          layout->extent[d] = shape->axes[shape->n_axes - 1 - d];
      }
}

static char *
find_extent (ClxLayout *layout, const guint64 *given)
{
  const ClxFusionGroup *group = layout->group;
  char *reason = NULL;

  for (guint i = 0; reason == NULL && i < group->n_stages; i++)
    reason = admit_stage (layout, i);
  if (reason != NULL)
    return reason;

  for (guint i = 0; i < group->n_stages; i++)
    {
      layout->stages[i].is_flat = group->stages[i].n_dims == 1 && layout->n_dims > 1;
      for (guint d = 0; !layout->stages[i].is_flat && d < 3; d++)
        layout->extent[d] = MAX (layout->extent[d], layout->stages[i].memo->live[d]);
    }

  if (group->n_stages == 0)
    measure_reductions (layout);

  for (guint d = 0; given != NULL && d < 3; d++)
    {
      if (layout->extent[d] > given[d])
        return explain_range (layout, 0, given);
      layout->extent[d] = given[d];
    }

  for (guint i = 0; i < group->n_stages; i++)
    for (guint d = 0; !layout->stages[i].is_flat && d < 3; d++)
      if (layout->stages[i].memo->range[d] < layout->extent[d])
        return explain_range (layout, i, given);

  layout->n_items = layout->extent[0] * layout->extent[1] * layout->extent[2];
  for (guint i = 0; i < group->n_stages; i++)
    if (layout->stages[i].is_flat && (layout->stages[i].memo->range[0] < layout->n_items ||
                                      layout->stages[i].memo->live[0] > layout->n_items))
      return explain_range (layout, i, given);

  return NULL;
}

ClxEvaluator *
clx_layout_new_evaluator (const ClxLayout *layout, guint position, ClxLaunchShape *shape,
                          ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS])
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  ClxEvaluator *evaluator;
  ClxInterval ids[3];
  guint64 items[3];

  *shape = clx_fusion_stage_get_shape (stage, layout->group->buffers, amounts);
  shape->global[0] = layout->stages[position].memo->range[0];
  get_items (layout, position, items);
  for (guint d = 0; d < 3; d++)
    ids[d] = (ClxInterval){ 0, (gint64) items[d] - 1 };

  evaluator = clx_evaluator_new (stage->facts->model, shape);
  clx_evaluator_set_items (evaluator, ids);
  return evaluator;
}

static void
find_patterns (const ClxLayout *layout, guint position)
{
  const GPtrArray *accesses = layout->group->stages[position].facts->model->accesses;
  ClxStageMemo *memo = layout->stages[position].memo;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxLaunchShape shape;
  guint64 items[3];

  get_items (layout, position, items);
  if (memo->patterns != NULL && memcmp (items, memo->items, sizeof items) == 0)
    return;

  memcpy (memo->items, items, sizeof items);
  memo->patterns = g_renew (ClxPattern, memo->patterns, accesses->len);
  evaluator = clx_layout_new_evaluator (layout, position, &shape, amounts);
  for (guint i = 0; i < accesses->len; i++)
    memo->patterns[i] = clx_pattern_find (evaluator, &shape, accesses->pdata[i]);
}

typedef struct
{
  gsize size_bytes;
  guint64 constant_bytes;
  guint n_constants, n_read_images, n_written_images, n_samplers;
  GHashTable *origins; /* those that have been counted */
} Demand;

static void
add_stage_demand (const ClxLayout *layout, guint position, gboolean is_tiled, Demand *demand)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  const ClxKernelModel *model = stage->facts->model;

  demand->size_bytes += model->asks_size ? stage->n_dims * sizeof (guint64) : 0;
  for (guint i = 0; i < model->n_parameters; i++)
    {
      const ClxParameter *parameter = model->parameters[i];
      guint buffer = stage->arguments[i].buffer;

      if ((layout->stages[position].removed >> i & 1) ||
          (buffer == CLX_NO_BUFFER && stage->arguments[i].origin != 0 &&
           !g_hash_table_add (demand->origins, GUINT_TO_POINTER (stage->arguments[i].origin))))
        continue;

      /* An offset for each axis of each access. */
      if (stage->arguments[i].is_adjustable && is_tiled)
        for (guint j = 0; j < model->accesses->len; j++)
          demand->size_bytes +=
              (((const ClxAccessEntry *) model->accesses->pdata[j])->index[0]->parameters >> i &
               1) *
              layout->n_dims * sizeof (guint64);

      if (buffer != CLX_NO_BUFFER && layout->group->buffers[buffer].is_windowed)
        demand->size_bytes += (1 + is_tiled) * WINDOW_BYTES (layout->n_dims);
      if (parameter->is_constant && buffer != CLX_NO_BUFFER)
        demand->constant_bytes += layout->group->buffers[buffer].size_bytes;
      demand->size_bytes += clx_type_is_reference (model->pointers[i].symbol->type)
                                ? 16
                                : MAX (2 * parameter->size_bytes, 8);
      demand->n_constants += parameter->is_constant;
      demand->n_samplers += parameter->kind == CLX_PARAMETER_KIND_SAMPLER;
      if (parameter->kind == CLX_PARAMETER_KIND_IMAGE)
        ++*(parameter->access == CLX_ACCESS_READ ? &demand->n_read_images
                                                 : &demand->n_written_images);
    }
}

static char *
check_count (guint count, guint limit, const char *things)
{
  return count > limit ? g_strdup_printf ("the merged kernel would take %u %s, and the device "
                                          "allows %u",
                                          count, things, limit)
                       : NULL;
}

static void
add_register_demand (const ClxLayout *layout, guint number, Demand *demand)
{
  const ClxBufferLayout *buffer = &layout->buffers[number];

  if (clx_layout_is_image (layout, number))
    ++*(buffer->is_written ? &demand->n_written_images : &demand->n_read_images);

  demand->size_bytes += clx_layout_is_image (layout, number) ||
                                (buffer->is_dense && !buffer->is_short && buffer->map.n_planes == 1)
                            ? 16
                            : 64;
  if (layout->group->buffers[number].is_windowed)
    demand->size_bytes += WINDOW_BYTES (layout->n_dims) / 2;
}

/* Counts as if every register were loaded and stored, and every parameter padded. */
char *
clx_layouts_check_limits (const ClxLayout *const *layouts, guint n_layouts, gboolean is_tiled)
{
  const ClxFusionGroup *group = layouts[0]->group;
  const ClxTarget *target = &group->target;
  g_autoptr (GHashTable) origins = g_hash_table_new (NULL, NULL);
  Demand demand = { (8 + 2 * group->n_reductions) * sizeof (guint64), .origins = origins };
  char *reason;

  demand.size_bytes += group->n_reductions > 0 && group->reductions[0].has_axis ? AXIS_BYTES : 0;
  demand.size_bytes += clx_fusion_group_is_partial (group) ? PART_BYTES : 0;
  for (guint l = 0; l < n_layouts; l++)
    {
      for (guint i = 0; i < layouts[l]->group->n_stages; i++)
        add_stage_demand (layouts[l], i, is_tiled, &demand);
      for (guint i = 0; i < group->n_buffers; i++)
        if (layouts[l]->buffers[i].in_register)
          add_register_demand (layouts[l], i, &demand);
    }

  if (!target->is_cpu && demand.n_constants > 1 && demand.constant_bytes > MAX_CONSTANT_BYTES)
    return g_strdup ("the merged kernel would need more than 64 KiB of constant memory");
  if (target->cannot_pass_samplers && demand.n_samplers > 0)
    return g_strdup ("the driver cannot build a merged kernel with a sampler parameter");
  if (group->n_stages > 0 && demand.size_bytes > target->max_parameter_bytes)
    return g_strdup_printf ("the merged kernel might pass the device’s limit on parameters, which "
                            "is %zu bytes",
                            target->max_parameter_bytes);

  if ((reason = check_count (demand.n_constants, target->max_constant_args, "constant buffers")) ||
      (reason =
           check_count (demand.n_samplers, MAX (target->max_samplers, LEAST_IMAGES), "samplers")) ||
      (reason = check_count (demand.n_read_images, MAX (target->max_read_images, LEAST_IMAGES),
                             "images to read")))
    return reason;

  return check_count (demand.n_written_images, MAX (target->max_written_images, LEAST_IMAGES),
                      "images to write");
}

static ClxLayout *
allocate (const ClxFusionGroup *group, guint n_dims)
{
  ClxLayout *layout = g_new0 (ClxLayout, 1);

  layout->group = group;
  layout->n_dims = n_dims;
  layout->stages = g_new0 (ClxStageLayout, group->n_stages);
  layout->buffers = g_new0 (ClxBufferLayout, group->n_buffers);
  return layout;
}

char *
clx_fusion_group_find_extent (const ClxFusionGroup *group, guint64 extent[3])
{
  g_autoptr (ClxLayout) layout = allocate (group, 1);
  char *reason = find_extent (layout, NULL);

  memcpy (extent, layout->extent, sizeof layout->extent);
  return reason;
}

ClxLayout *
clx_layout_new_within (const ClxFusionGroup *group, const ClxLayoutFrame *frame, char **reason)
{
  g_autoptr (ClxLayout) layout = allocate (group, frame->n_dims);

  layout->first_stage = frame->first_stage;
  if ((*reason = find_extent (layout, frame->extent)) != NULL ||
      (*reason = clx_check_reductions (group)) != NULL)
    return NULL;

  for (guint i = 0; i < group->n_stages; i++)
    find_patterns (layout, i);

  *reason = clx_layout_place_buffers (layout, frame->is_shared);
  return *reason == NULL ? g_steal_pointer (&layout) : NULL;
}

/* A picture that stages take as one axis, as a grid of which a box can be run. */
static gboolean
find_grid (const ClxLayout *layout, ClxLayoutFrame *frame, guint64 extent[3])
{
  for (guint i = layout->group->n_buffers; i-- > 0;)
    {
      const ClxShape *shape = &layout->group->buffers[i].shape;

      for (guint n = MIN (shape->n_axes, 3); layout->buffers[i].is_written && n > 1; n--)
        {
          extent[1] = shape->axes[n - 2];
          extent[2] = n > 2 ? shape->axes[0] : 1;
          extent[0] = layout->n_items / MAX (extent[1] * extent[2], 1);
          *frame = (ClxLayoutFrame){ n, extent };
          if (extent[0] > MAX_CHANNELS && extent[0] * extent[1] * extent[2] == layout->n_items)
            return TRUE;
        }
    }

  return FALSE;
}

static ClxLayout *
lay_out (const ClxFusionGroup *group, const ClxLayoutFrame *frame, char **reason)
{
  g_autoptr (ClxLayout) layout = clx_layout_new_within (group, frame, reason);

  if (layout != NULL)
    *reason = clx_layouts_check_limits ((const ClxLayout *[]){ layout }, 1, FALSE);
  return *reason == NULL ? g_steal_pointer (&layout) : NULL;
}

ClxLayout *
clx_layout_new (const ClxFusionGroup *group, char **reason)
{
  g_autoptr (ClxLayout) layout = NULL;
  g_autofree char *ignored = NULL;
  ClxLayout *as_grid = NULL;
  ClxLayoutFrame frame;
  guint64 extent[3];

  if (group->n_stages > CLX_MAX_FUSED_STAGES)
    *reason = g_strdup_printf ("one kernel takes at most %u stages", CLX_MAX_FUSED_STAGES);
  else
    layout = lay_out (group, &(ClxLayoutFrame){ 1 }, reason);

  if (layout != NULL && layout->n_dims == 1 && clx_fusion_group_is_partial (group) &&
      find_grid (layout, &frame, extent))
    as_grid = lay_out (group, &frame, &ignored);

  return as_grid != NULL ? as_grid : g_steal_pointer (&layout);
}

ClxSampling
clx_access_get_sampling (const ClxAccessEntry *access, const ClxFusionStage *stage)
{
  const ClxTerm *sampler = access->sampler;

  if (sampler->kind == CLX_TERM_ARGUMENT && stage->arguments[sampler->value / 4].amount.is_known)
    return stage->arguments[sampler->value / 4].amount.values[0];

  return sampler->kind == CLX_TERM_CONSTANT ? sampler->value : CLX_SAMPLING_OTHER;
}

void
clx_layout_free (ClxLayout *layout)
{
  for (guint i = 0; i < layout->group->n_stages; i++)
    if (layout->group->stages[i].memo == NULL)
      g_clear_pointer (&layout->stages[i].memo, clx_stage_memo_free);

  g_free (layout->stages);
  g_free (layout->buffers);
  g_free (layout);
}
