#include "clexec/plan/clx-liveness-private.h"

#include "clexec/plan/memory/clx-overwrite-private.h"

static void
clear_range (gpointer data)
{
  g_clear_pointer (&((ClxLiveRange *) data)->holes, g_array_unref);
}

/* A loop may have no rounds. */
static gboolean
overwrites (const ClxCandidates *all, const ClxCandidate *candidate, guint buffer)
{
  if (candidate->in_loop || clx_vertex_get_flags (&candidate->vertex, buffer) != CLX_USE_WRITE)
    return FALSE;

  return candidate->stage.facts == NULL ||
         (candidate->obstacle == NULL &&
          clx_find_overwrite (all, &candidate->stage, buffer) == CLX_OVERWRITE_ALL);
}

static void
note_use (const ClxCandidates *all, const ClxCandidate *candidate, ClxUse use, guint here,
          ClxLiveRange *range)
{
  if (range->last_use != 0 && range->last_use != here && overwrites (all, candidate, use.buffer))
    {
      range->holes = range->holes != NULL ? range->holes : clx_indices_new ();
      clx_indices_add (range->holes, range->last_use);
      clx_indices_add (range->holes, here);
    }

  range->last_use = here;
  if (range->first_use == 0)
    range->first_use = here;
  if (range->first_write == 0 && (use.flags & CLX_USE_WRITE))
    range->first_write = here;
}

GArray *
clx_find_live_ranges (const ClxCandidates *all, const GPtrArray *groups)
{
  GArray *ranges = g_array_sized_new (FALSE, TRUE, sizeof (ClxLiveRange), all->n_buffers);

  g_array_set_size (ranges, all->n_buffers);
  g_array_set_clear_func (ranges, clear_range);
  for (guint g = 0; g < groups->len; g++)
    {
      const GArray *members = groups->pdata[g];

      for (guint m = 0; m < members->len; m++)
        {
          const ClxCandidate *member = &all->candidates[clx_indices_get (members, m)];

          for (guint u = 0; u < member->vertex.uses->len; u++)
            {
              ClxUse use = clx_vertex_get_use (&member->vertex, u);

              note_use (all, member, use, g + 1, &g_array_index (ranges, ClxLiveRange, use.buffer));
            }
        }
    }

  return ranges;
}

/* Whether the first use after @position overwrites all. */
static gboolean
is_in_hole (const ClxLiveRange *range, guint position)
{
  guint low = 0, high = range->holes != NULL ? range->holes->len : 0;

  while (low < high)
    if (clx_indices_get (range->holes, (low + high) / 2) <= position)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;

  return low % 2 == 1;
}

const ClxFusionGroup *
clx_fusion_view_show_live (ClxFusionView *view, const GArray *members, guint first, guint end,
                           const GArray *live_ranges)
{
  const ClxFusionGroup *shown = clx_fusion_view_show (view, members);
  gboolean in_loop = view->all->candidates[clx_indices_get (members, 0)].in_loop;

  for (guint i = 0; i < shown->n_buffers; i++)
    {
      ClxFusionBuffer *buffer = &g_array_index (view->buffers, ClxFusionBuffer, i);
      const ClxLiveRange *range =
          &g_array_index (live_ranges, ClxLiveRange, clx_indices_get (view->originals, i));
      gboolean is_carried = in_loop && (range->first_use <= first || range->last_use > end);

      buffer->defined_before |= is_carried || range->first_write <= first;
      buffer->needed_after |= is_carried || range->last_use > end;
      buffer->needed_after &= in_loop || !is_in_hole (range, end);
    }

  view->group.is_repeated = in_loop;
  return shown;
}
