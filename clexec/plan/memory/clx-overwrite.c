#include "clexec/plan/memory/clx-overwrite-private.h"

#include "clexec/source/analyse/clx-own-element-private.h"

/* Whether the elements of @extent items, which do not meet, are just the @size bytes or pixels. */
static gboolean
fills_memory (const ClxElementMap *map, const guint64 extent[3], guint64 size)
{
  gint64 low = map->first, end = low + map->plane_step * (map->n_planes - 1) + map->run_bytes;
  guint64 count = map->n_planes * map->run_bytes;

  for (guint d = 0; d < 3; d++)
    {
      *(map->steps[d] < 0 ? &low : &end) += map->steps[d] * ((gint64) extent[d] - 1);
      count *= extent[d];
    }

  return low == 0 && (guint64) end == size && count == size;
}

static gboolean
writes_all (const ClxCandidates *all, const ClxFusionStage *stage, guint parameter)
{
  const ClxFusionBuffer *buffer = &all->buffers[stage->arguments[parameter].buffer];
  const GPtrArray *accesses = stage->facts->model->pointers[parameter].accesses;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape = clx_fusion_stage_get_shape (stage, all->buffers, amounts);
  g_autoptr (ClxEvaluator) evaluator = NULL;
  g_autofree ClxPattern *patterns = g_new (ClxPattern, accesses->len);
  ClxCoverage coverage;
  ClxInterval ids[3];
  guint64 extent[3];
  ClxElementMap map;

  for (guint d = 0; d < 3; d++)
    if (shape.global[d] == 0 || shape.global[d] > G_MAXINT32)
      return FALSE;

  evaluator = clx_evaluator_new (stage->facts->model, &shape);
  if (!clx_evaluator_find_live_items (evaluator, ids))
    return FALSE;

  for (guint d = 0; d < 3; d++)
    {
      extent[d] = ids[d].high + 1;
      ids[d].low = 0;
    }

  clx_evaluator_set_items (evaluator, ids);
  for (guint i = 0; i < accesses->len; i++)
    patterns[i] = clx_pattern_find (evaluator, &shape, accesses->pdata[i]);
  if (!clx_element_map_find (&map, patterns, accesses->len, extent))
    return FALSE;

  coverage = clx_element_map_cover (&map, patterns, accesses->len);
  return coverage.is_complete && !coverage.reads_old &&
         fills_memory (&map, extent,
                       buffer->storage == CLX_STORAGE_BUFFER
                           ? buffer->size_bytes
                           : clx_shape_get_n_elements (&buffer->shape));
}

static gboolean
is_fixed (const ClxAccessEntry *access)
{
  ClxDependence dependence = access->condition->dependence;

  for (guint d = 0; d < 3; d++)
    dependence |= access->index[d]->dependence;
  for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
    dependence |= loop->condition->dependence;

  return !access->reads && access->site != CLX_SITE_NONE && access->size_bytes > 0 &&
         access->components != 0 && !(dependence & CLX_DEPENDS_ON_DATA);
}

static ClxOverwrite
find_for_parameter (const ClxCandidates *all, const ClxFusionStage *stage, guint parameter)
{
  const ClxPointerModel *pointers = stage->facts->model->pointers;

  if (pointers == NULL || pointers[parameter].is_lost)
    return CLX_OVERWRITE_OTHER;
  if (writes_all (all, stage, parameter))
    return CLX_OVERWRITE_ALL;

  for (guint i = 0; i < pointers[parameter].accesses->len; i++)
    if (!is_fixed (pointers[parameter].accesses->pdata[i]))
      return CLX_OVERWRITE_OTHER;

  return CLX_OVERWRITE_FIXED;
}

ClxOverwrite
clx_find_overwrite (const ClxCandidates *all, const ClxFusionStage *stage, guint buffer)
{
  guint n_users = 0, writer = CLX_NONE;

  for (guint p = 0; p < stage->facts->n_parameters; p++)
    {
      const ClxParameterFacts *facts = &stage->facts->parameters[p];

      if (stage->arguments[p].buffer != buffer)
        continue;

      n_users += facts->read || facts->written;
      writer = facts->written ? p : writer;
    }

  if (writer == CLX_NONE)
    return CLX_OVERWRITE_NONE;
  return n_users == 1 ? find_for_parameter (all, stage, writer) : CLX_OVERWRITE_OTHER;
}
