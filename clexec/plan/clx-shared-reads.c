#include "clexec/plan/clx-shared-reads-private.h"

#include "clexec/source/generate/clx-control-flow-private.h"

#define N_PARTNERS 4

/* At least one in so many of a stage's bytes must be the shared ones. */
#define MAX_TRAFFIC_RATIO 8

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

/* A merged kernel has fewer items, which may be too few for long ones. And it loads and stores each
 * element that a stage may write. */
const char *
clx_candidate_get_risk (const ClxCandidate *candidate)
{
  const ClxKernelFacts *facts = candidate->stage.facts;
  ClxControlFlow flow = facts != NULL ? clx_find_control_flow (facts) : 0;

  if (flow & CLX_CONTROL_LOOPS)
    return "has a loop";

  for (guint i = 0; (flow & CLX_CONTROL_BRANCHES) && i < facts->n_parameters; i++)
    if (facts->parameters[i].written && !facts->parameters[i].overwritten)
      return "may write only a few elements";

  return NULL;
}
