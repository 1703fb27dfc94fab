/* Finds through which parameters the stages of a phase read neighbours, and how far. */

#include "clexec/source/tile/clx-tiling-private.h"

/* A larger argument is a size or a stride, and no radius. */
#define MAX_RADIUS CLX_MAX_REACH

static const ClxKernelModel *
get_model (const ClxTilePhase *phase, guint stage)
{
  return phase->group.stages[stage].facts->model;
}

guint64
clx_stage_find_adjustable (const ClxFusionStage *stage)
{
  guint64 parameters = 0;

  for (guint i = 0; i < stage->facts->n_parameters; i++)
    if (stage->arguments[i].is_adjustable &&
        (clx_scalar_is_float (stage->facts->model->parameters[i]->type.scalar) ||
         clx_interval_holds ((ClxInterval){ -MAX_RADIUS, MAX_RADIUS },
                             (ClxInterval){ stage->arguments[i].amount.values[0],
                                            stage->arguments[i].amount.values[0] })))
      parameters |= (guint64) 1 << i;

  return parameters;
}

ClxEvaluator *
clx_phase_new_evaluator (const ClxTilePhase *phase, guint stage, ClxLaunchShape *shape,
                         ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS])
{
  ClxEvaluator *evaluator = clx_layout_new_evaluator (phase->layout, stage, shape, amounts);
  ClxInterval ids[3];

  for (guint d = 0; d < 3; d++)
    ids[d] =
        (ClxInterval){ phase->margin[d], (gint64) phase->layout->extent[d] - 1 - phase->margin[d] };
  if (!phase->layout->stages[stage].is_flat)
    clx_evaluator_set_items (evaluator, ids);
  return evaluator;
}

/* A stage of one dimension in a grid of more can reach only its own cell. */
static void
describe_flat (const ClxLayout *layout, const ClxPattern *pattern, ClxReach *reach,
               ClxNeighbour *neighbour)
{
  ClxInterval bytes = { pattern->first, pattern->first + (gint64) pattern->access->size_bytes - 1 };

  *reach = (ClxReach){ pattern->is_made, .is_inside = TRUE, .n_made = 1 };
  *neighbour = (ClxNeighbour){ pattern->is_made, TRUE, { pattern->first } };
  for (guint i = 0; pattern->is_exact && i < CLX_MAX_LOOP_DEPTH; i++)
    {
      gint64 factor = neighbour->round_factors[i][0] = pattern->round_factors[i];

      bytes = clx_interval_apply (CLX_TERM_ADD, bytes,
                                  clx_interval_apply (CLX_TERM_MULTIPLY, pattern->rounds[i],
                                                      (ClxInterval){ factor, factor }));
    }

  reach->is_near = !pattern->is_made ||
                   (pattern->is_exact && pattern->access->site != CLX_SITE_IMAGE &&
                    pattern->factors[0] <= G_MAXINT16 &&
                    clx_interval_holds ((ClxInterval){ 0, pattern->factors[0] - 1 }, bytes));
  for (guint d = 0; reach->is_near && d < layout->n_dims; d++)
    reach->steps[d] =
        d == 0 ? pattern->factors[0] : reach->steps[d - 1] * (gint64) layout->extent[d - 1];
}

static void
find_reaches (const ClxTilePhase *phase, guint stage)
{
  const ClxLayout *layout = phase->layout;
  const GPtrArray *accesses = get_model (phase, stage)->accesses;
  ClxStageMemo *memo = layout->stages[stage].memo;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxLaunchShape shape;

  if (memo->reaches != NULL && memo->grid_dims == layout->n_dims &&
      memcmp (memo->grid, layout->extent, sizeof memo->grid) == 0)
    return;

  memcpy (memo->grid, layout->extent, sizeof memo->grid);
  memo->grid_dims = layout->n_dims;
  memo->margin[0] = -1;
  memo->reaches = g_renew (ClxReach, memo->reaches, accesses->len);
  memo->neighbours = g_renew (ClxNeighbour, memo->neighbours, accesses->len);
  evaluator = clx_layout_new_evaluator (layout, stage, &shape, amounts);
  for (guint i = 0; i < accesses->len; i++)
    if (((const ClxAccessEntry *) accesses->pdata[i])->writes)
      memo->reaches[i] = (ClxReach){ TRUE };
    else if (layout->stages[stage].is_flat)
      describe_flat (layout, &memo->patterns[i], &memo->reaches[i], &memo->neighbours[i]);
    else
      memo->reaches[i] = clx_reach_find (evaluator, accesses->pdata[i], layout->n_dims);
}

static void
find_neighbours (const ClxTilePhase *phase, guint stage)
{
  const GPtrArray *accesses = get_model (phase, stage)->accesses;
  ClxStageMemo *memo = phase->layout->stages[stage].memo;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxLaunchShape shape;

  if (phase->layout->stages[stage].is_flat ||
      memcmp (memo->margin, phase->margin, sizeof memo->margin) == 0)
    return;

  memcpy (memo->margin, phase->margin, sizeof memo->margin);
  evaluator = clx_phase_new_evaluator (phase, stage, &shape, amounts);
  for (guint i = 0; i < accesses->len; i++)
    if (memo->reaches[i].is_near)
      memo->neighbours[i] = clx_neighbour_find (evaluator, accesses->pdata[i], &memo->reaches[i],
                                                phase->layout->n_dims);
}

void
clx_phase_get_reach (const ClxTilePhase *phase, guint stage, guint parameter, gint64 reach[3])
{
  const GPtrArray *accesses = get_model (phase, stage)->pointers[parameter].accesses;
  guint64 adjustable = clx_stage_find_adjustable (&phase->group.stages[stage]);

  reach[0] = reach[1] = reach[2] = 0;
  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];
      const ClxReach *found = &phase->layout->stages[stage].memo->reaches[access->number];

      for (guint d = 0; d < 3; d++)
        reach[d] =
            MAX (reach[d], found->reach[d] > 0 && (clx_access_get_parameters (access) & adjustable)
                               ? (gint64) 1 << g_bit_storage (found->reach[d] - 1)
                               : found->reach[d]);
    }
}

static gboolean
is_dense (const ClxLayout *layout, const gint64 steps[3], gint64 cell_bytes)
{
  for (guint d = 0; d < layout->n_dims; cell_bytes *= (gint64) layout->extent[d++])
    if (steps[d] != cell_bytes)
      return FALSE;

  return TRUE;
}

/* A sentence about one access, from a format that takes the names of the stage and the buffer. */
#define explain(phase, stage, access, format)                                                      \
  clx_format_reason (                                                                              \
      (access)->node->token, format, (phase)->group.stages[stage].name,                            \
      (phase)                                                                                      \
          ->group.buffers[(phase)->group.stages[stage].arguments[(access)->parameter].buffer]      \
          .name)

static char *
check_pixel (const ClxTilePhase *phase, guint stage, const ClxAccessEntry *access,
             const ClxTile *tile)
{
  const ClxFusionStage *described = &phase->group.stages[stage];
  ClxSampling sampling = clx_access_get_sampling (access, described);

  if (!g_str_equal (access->node->token->text + strlen ("read_image"),
                    clx_pixel_get_suffix ((ClxElementType){ tile->scalar })))
    return explain (phase, stage, access, "“%s” takes the pixels of “%s” as another type");
  if (sampling == CLX_SAMPLING_OTHER ||
      (sampling == CLX_SAMPLING_BORDER && phase->group.buffers[tile->buffer].shape.type.width != 4))
    return explain (phase, stage, access,
                    "“%s” may read the border colour of “%s”, in which drivers differ unless it "
                    "has four channels");
  return NULL;
}

static gboolean
has_same_type (const ClxTile *tile, const ClxAccessEntry *access)
{
  return access->type->element.scalar == tile->scalar &&
         tile->cell_bytes % (gint64) clx_access_get_type_size (access) == 0;
}

gboolean
clx_tile_holds_neighbours (const ClxTile *tile, const ClxTilePhase *phase, guint stage,
                           guint parameter)
{
  const GPtrArray *accesses = get_model (phase, stage)->pointers[parameter].accesses;

  for (guint i = 0; i < accesses->len; i++)
    if (!has_same_type (tile, accesses->pdata[i]))
      return FALSE;

  return is_dense (phase->layout, phase->reads[stage].sources[parameter].steps, tile->cell_bytes);
}

static char *
check_tile_access (const ClxTilePhase *phase, guint stage, const ClxAccessEntry *access,
                   const ClxTile *tile)
{
  const ClxReach *reach = &phase->layout->stages[stage].memo->reaches[access->number];

  if (access->site == CLX_SITE_IMAGE)
    return check_pixel (phase, stage, access, tile);
  if (!has_same_type (tile, access))
    return explain (phase, stage, access, "“%s” takes “%s” as a different element type");
  if (reach->is_made && !is_dense (phase->layout, reach->steps, tile->cell_bytes))
    return explain (phase, stage, access, "“%s” walks “%s” with another stride than its writer");
  if (reach->is_made && !reach->is_inside)
    return explain (phase, stage, access, "“%s” may read past the end of a row of “%s”");

  return NULL;
}

/* Why the parameter is not near, or NULL. Only the caller that has a @tile wants to know. */
static char *
find_source (const ClxTilePhase *phase, guint stage, guint parameter, const ClxTile *tile,
             ClxSource *source)
{
  const ClxKernelModel *model = get_model (phase, stage);
  const GPtrArray *accesses = model->pointers[parameter].accesses;
  guint64 adjustable = clx_stage_find_adjustable (&phase->group.stages[stage]);
  char *reason = NULL;

  if (model->pointers[parameter].held != NULL)
    return clx_model_explain_held (model, parameter);

  for (guint i = 0; reason == NULL && i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];
      const ClxReach *reach = &phase->layout->stages[stage].memo->reaches[access->number];

      if (!reach->is_near || (reach->is_made && source->steps[0] != 0 &&
                              memcmp (source->steps, reach->steps, sizeof reach->steps) != 0))
        return explain (phase, stage, access,
                        "“%s” may reach other items’ elements of “%s” that are not known to lie "
                        "within 64 of its own, along each axis");
      if (access->site != CLX_SITE_IMAGE &&
          (access->type->kind != CLX_KIND_NUMBER || access->type->is_enum ||
           access->type->element.scalar == CLX_SCALAR_HALF))
        return explain (phase, stage, access, "“%s” reads structs or halves from “%s”");

      if (reach->is_made)
        memcpy (source->steps, reach->steps, sizeof reach->steps);
      for (guint d = 0; d < 3; d++)
        source->is_adjustable |= (access->index[d]->parameters & adjustable) != 0;
      reason = tile != NULL ? check_tile_access (phase, stage, access, tile) : NULL;
    }

  return reason;
}

static char *
find_sources (const ClxTiling *tiling, ClxTilePhase *phase, guint stage, const guint *versions)
{
  const ClxFusionStage *described = &phase->group.stages[stage];
  ClxStageReads *reads = &phase->reads[stage];

  reads->sources = g_new0 (ClxSource, described->facts->n_parameters);
  find_reaches (phase, stage);
  for (guint i = 0; i < described->facts->n_parameters; i++)
    {
      const ClxParameter *parameter = get_model (phase, stage)->parameters[i];
      guint buffer = described->arguments[i].buffer;
      guint tile = buffer != CLX_NO_BUFFER ? versions[buffer] : CLX_NO_TILE;
      g_autofree char *reason = NULL;
      gint64 reach[3];

      /* The hardware clamps for images, and constant memory has a cache of its own. */
      if (buffer == CLX_NO_BUFFER || (phase->layout->stages[stage].removed >> i & 1) ||
          (tile == CLX_NO_TILE &&
           (parameter->kind == CLX_PARAMETER_KIND_IMAGE || parameter->is_constant ||
            phase->layout->buffers[buffer].is_written ||
            phase->group.buffers[buffer].size_bytes == 0)))
        continue;

      reads->sources[i].tile = tile;
      reason = find_source (phase, stage, i,
                            tile != CLX_NO_TILE ? clx_tiling_get_tile (tiling, tile) : NULL,
                            &reads->sources[i]);
      if (reason != NULL && tile != CLX_NO_TILE)
        return g_steal_pointer (&reason);
      if (reason != NULL)
        continue;

      reads->near |= (guint64) 1 << i;
      reads->tiled |= (guint64) (tile != CLX_NO_TILE) << i;
      clx_phase_get_reach (phase, stage, i, reach);
      for (guint d = 0; d < 3; d++)
        phase->margin[d] = MAX (phase->margin[d], reach[d]);
    }

  return NULL;
}

/* What is not exact in the inner region is read from memory as the user wrote it. */
static char *
keep_exact (ClxTilePhase *phase, guint stage)
{
  const GPtrArray *accesses = get_model (phase, stage)->accesses;
  ClxStageReads *reads = &phase->reads[stage];

  find_neighbours (phase, stage);
  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];

      if (!(reads->near >> access->parameter & 1) ||
          phase->layout->stages[stage].memo->neighbours[i].is_exact)
        continue;
      if (reads->tiled >> access->parameter & 1)
        return explain (phase, stage, access,
                        "which neighbours “%s” reads in “%s” depends on data or on the item");

      reads->near &= ~((guint64) 1 << access->parameter);
    }

  return NULL;
}

char *
clx_phase_find_reads (const ClxTiling *tiling, ClxTilePhase *phase, const guint *versions)
{
  char *reason = NULL;

  for (guint i = 0; reason == NULL && i < phase->group.n_stages; i++)
    reason = find_sources (tiling, phase, i, versions);

  /* A step along a row must not be mistaken for one to the next. */
  for (guint d = 0; reason == NULL && d < tiling->n_dims; d++)
    if ((gint64) tiling->extent[d] <
        (d + 1 < tiling->n_dims ? 4 * phase->margin[d] + 4 : 2 * phase->margin[d] + 1))
      reason =
          g_strdup_printf ("the range of “%s” is too small for tiles", phase->group.stages[0].name);

  for (guint i = 0; reason == NULL && i < phase->group.n_stages; i++)
    reason = keep_exact (phase, i);

  return reason;
}
