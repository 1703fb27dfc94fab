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

/* Whether the group sees nothing of what it wrote to @buffer a round earlier: its first use
 * assigns every element that it ever writes, and is that stage's only one. */
static gboolean
starts_afresh (const ClxFusionGroup *group, guint buffer)
{
  guint first_stage = CLX_NONE;

  for (guint s = 0; s < group->n_stages; s++)
    for (guint p = 0; p < group->stages[s].facts->n_parameters; p++)
      if (group->stages[s].arguments[p].buffer == buffer)
        {
          const ClxParameterFacts *facts = &group->stages[s].facts->parameters[p];

          if (first_stage == CLX_NONE ? !facts->overwritten : s == first_stage || facts->written)
            return FALSE;
          first_stage = MIN (first_stage, s);
        }

  return first_stage != CLX_NONE;
}

const ClxFusionGroup *
clx_fusion_view_show_live (ClxFusionView *view, const GArray *members, guint group,
                           const ClxLiveRange *reaches)
{
  const ClxFusionGroup *shown = clx_fusion_view_show (view, members);
  gboolean in_loop = view->all->candidates[clx_indices_get (members, 0)].in_loop;
  guint here = group + 1;

  for (guint i = 0; i < shown->n_buffers; i++)
    {
      ClxFusionBuffer *buffer = &g_array_index (view->buffers, ClxFusionBuffer, i);
      const ClxLiveRange *reach = &reaches[clx_indices_get (view->originals, i)];
      gboolean is_carried = in_loop && (reach->first_use != here || reach->last_use != here ||
                                        !starts_afresh (shown, i));

      buffer->defined_before |= is_carried || reach->first_write < here;
      buffer->needed_after |= is_carried || reach->last_use != here;
    }

  return shown;
}
