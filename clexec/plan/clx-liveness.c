#include "clexec/plan/clx-liveness-private.h"

ClxLiveRange *
clx_find_live_ranges (const ClxCandidates *all, const GPtrArray *groups)
{
  ClxLiveRange *reaches = g_new0 (ClxLiveRange, all->n_buffers);

  for (guint g = 0; g < groups->len; g++)
    {
      const GArray *members = groups->pdata[g];

      for (guint m = 0; m < members->len; m++)
        {
          const ClxVertex *vertex = &all->candidates[clx_indices_get (members, m)].vertex;

          for (guint u = 0; u < vertex->uses->len; u++)
            {
              ClxUse use = clx_vertex_get_use (vertex, u);
              ClxLiveRange *reach = &reaches[use.buffer];

              reach->last_use = g + 1;
              if (reach->first_use == 0)
                reach->first_use = g + 1;
              if (reach->first_write == 0 && (use.flags & CLX_USE_WRITE))
                reach->first_write = g + 1;
            }
        }
    }

  return reaches;
}

const ClxFusionGroup *
clx_fusion_view_show_live (ClxFusionView *view, const GArray *members, guint first, guint end,
                           const ClxLiveRange *reaches)
{
  const ClxFusionGroup *shown = clx_fusion_view_show (view, members);
  gboolean in_loop = view->all->candidates[clx_indices_get (members, 0)].in_loop;

  for (guint i = 0; i < shown->n_buffers; i++)
    {
      ClxFusionBuffer *buffer = &g_array_index (view->buffers, ClxFusionBuffer, i);
      const ClxLiveRange *reach = &reaches[clx_indices_get (view->originals, i)];
      gboolean is_carried = in_loop && (reach->first_use <= first || reach->last_use > end);

      buffer->defined_before |= is_carried || reach->first_write <= first;
      buffer->needed_after |= is_carried || reach->last_use > end;
    }

  view->group.is_repeated = in_loop;
  return shown;
}
