#include "clexec/plan/clx-shared-reads-private.h"

#include "clexec/source/analyse/clx-evaluator-private.h"

#define N_PARTNERS 4

/* At least one in so many of a stage's bytes must be the shared ones. */
#define MAX_TRAFFIC_RATIO 8

/* Enough for a loop over channels or a small matrix. */
#define MAX_SHORT_ROUNDS 16

/* The latest that have read a buffer since it was written, as a ring. */
typedef struct
{
  guint count;
  guint latest[N_PARTNERS];
} Readers;

static guint64
count_traffic (const ClxCandidates *all, const ClxVertex *vertex)
{
  guint64 total_bytes = 0;

  for (guint i = 0; i < vertex->uses->len; i++)
    {
      ClxUse use = clx_vertex_get_use (vertex, i);

      total_bytes += all->buffers[use.buffer].size_bytes *
                     (use.flags == (CLX_USE_READ | CLX_USE_WRITE) ? 2 : 1);
    }

  return total_bytes;
}

/* Only an item's own element is loaded once for all stages, so a lookup table saves nothing. */
static gboolean
walks (const ClxCandidate *candidate, guint buffer)
{
  const ClxFusionStage *stage = &candidate->stage;

  for (guint i = 0; stage->facts != NULL && i < stage->facts->n_parameters; i++)
    if (stage->arguments[i].buffer == buffer && !stage->facts->parameters[i].own_element)
      return FALSE;

  return TRUE;
}

static void
note_reads (const ClxCandidates *all, guint index, guint boundary, Readers *everyone, GArray *links)
{
  const ClxCandidate *candidate = &all->candidates[index];
  guint64 traffic_bytes = count_traffic (all, &candidate->vertex);

  for (guint u = 0; u < candidate->vertex.uses->len; u++)
    {
      ClxUse use = clx_vertex_get_use (&candidate->vertex, u);
      const ClxFusionBuffer *buffer = &all->buffers[use.buffer];
      Readers *readers = &everyone[use.buffer];

      if (!(use.flags & CLX_USE_READ) || clx_shape_get_n_elements (&buffer->shape) <= 1 ||
          buffer->size_bytes < traffic_bytes / MAX_TRAFFIC_RATIO ||
          !walks (candidate, use.buffer) ||
          (readers->count > 0 && readers->latest[(readers->count - 1) % N_PARTNERS] == index))
        continue;

      for (guint back = 1; back <= MIN (readers->count, N_PARTNERS); back++)
        {
          ClxLink link = { readers->latest[(readers->count - back) % N_PARTNERS], index,
                           buffer->size_bytes, .shared = buffer->name };

          if (link.producer >= boundary)
            g_array_append_val (links, link);
        }
      readers->latest[readers->count++ % N_PARTNERS] = index;
    }
}

GArray *
clx_find_shared_reads (const ClxCandidates *all)
{
  g_autofree Readers *readers = g_new0 (Readers, all->n_buffers);
  GArray *links = g_array_new (FALSE, FALSE, sizeof (ClxLink));
  guint boundary = 0;

  for (guint i = 0; i < all->n_candidates; i++)
    {
      const ClxCandidate *candidate = &all->candidates[i];

      if (candidate->is_boundary)
        boundary = i;
      if (candidate->obstacle == NULL)
        note_reads (all, i, boundary, readers, links);

      for (guint u = 0; u < candidate->vertex.uses->len; u++)
        if (clx_vertex_get_use (&candidate->vertex, u).flags & CLX_USE_WRITE)
          readers[clx_vertex_get_use (&candidate->vertex, u).buffer].count = 0;
    }

  return links;
}

/* With the loops around it. Each round of a grid-stride loop becomes an item, if their number is
 * known. */
static gboolean
is_short (const ClxKernelModel *model, ClxEvaluator *evaluator, const ClxLoop *loop)
{
  gint64 n_rounds = 1;

  if (loop->depth >= CLX_MAX_LOOP_DEPTH)
    return FALSE;
  if (!clx_evaluator_enter (evaluator, loop))
    return TRUE;

  for (; loop != NULL && n_rounds <= MAX_SHORT_ROUNDS; loop = loop->outer)
    if (loop != model->grid_loop ||
        !clx_interval_is_point (clx_evaluator_get_range (evaluator, model->grid_bound)))
      n_rounds *= MIN (clx_evaluator_get_axis (evaluator, CLX_AXIS_ROUND + loop->depth).high,
                       MAX_SHORT_ROUNDS) +
                  1;

  return n_rounds <= MAX_SHORT_ROUNDS;
}

static gboolean
runs_long (const ClxCandidates *all, const ClxFusionStage *stage)
{
  const ClxKernelModel *model = stage->facts->model;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxLaunchShape shape;

  if (model->loops->len == 0)
    return FALSE;

  shape = clx_fusion_stage_get_shape (stage, all->buffers, amounts);
  evaluator = clx_evaluator_new (model, &shape);
  for (guint i = 0; i < model->loops->len; i++)
    if (!is_short (model, evaluator, model->loops->pdata[i]))
      return TRUE;

  return FALSE;
}

static gboolean
may_skip_reads (const ClxKernelFacts *facts, guint parameter)
{
  const GPtrArray *accesses = facts->model->pointers[parameter].accesses;
  const ClxParameterFacts *use = &facts->parameters[parameter];

  if (!use->read || use->written || !use->own_element)
    return FALSE;

  for (guint i = 0; i < accesses->len; i++)
    if (!(((const ClxAccessEntry *) accesses->pdata[i])->condition->dependence &
          CLX_DEPENDS_ON_DATA))
      return FALSE;

  return TRUE;
}

/* A merged kernel has fewer items, which may be too few for long ones, and it loads every element.
 */
const char *
clx_candidate_get_risk (const ClxCandidates *all, const ClxCandidate *candidate)
{
  const ClxKernelFacts *facts = candidate->stage.facts;

  if (facts == NULL || facts->model->loops == NULL)
    return NULL;

  for (guint i = 0; i < facts->n_parameters; i++)
    if (may_skip_reads (facts, i))
      return "reads a buffer only where the data says so";

  return runs_long (all, &candidate->stage) ? "has a long loop" : NULL;
}
