#include "clexec/plan/clx-check-group-private.h"
#include "clexec/plan/clx-merge-cost-private.h"
#include "clexec/plan/clx-planner-private.h"

/* On a GPU, makes a row kernel of a group that reduces along the last axis and those just after it
 * that use its results. A CPU gains too little from that. */

static gboolean
reduces_rows (const ClxFusionReduction *reduction)
{
  return reduction != NULL && reduction->has_axis && reduction->axis.n_inner == 1 &&
         reduction->axis.n_outer > 1 && reduction->axis.length > 1;
}

/* Whether the group could be a phase. @has_reduction is set if it could be the first. */
static gboolean
may_join (const ClxPlanner *self, const GArray *members, gboolean *has_reduction)
{
  *has_reduction = FALSE;
  for (guint m = 0; m < members->len; m++)
    {
      guint member = clx_indices_get (members, m);
      const ClxCandidate *candidate = &self->all.candidates[member];

      if (candidate->obstacle != NULL || candidate->stage.is_partial || self->is_stencil[member] ||
          self->phases[member] != self->phases[clx_indices_get (members, 0)] ||
          (candidate->reduction != NULL && !reduces_rows (candidate->reduction)))
        return FALSE;
      *has_reduction |= candidate->reduction != NULL;
    }

  return TRUE;
}

/* The links that go from @earlier into @later. */
static GPtrArray *
list_links (const ClxPlanner *self, const GArray *earlier, const GArray *later)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint m = 0; m < later->len; m++)
    {
      guint n_links;
      ClxLink *links = clx_links_find (self->links, clx_indices_get (later, m), &n_links);

      for (guint i = 0; i < n_links; i++)
        for (guint j = 0; links[i].shared == NULL && j < earlier->len; j++)
          if (links[i].producer == clx_indices_get (earlier, j))
            g_ptr_array_add (found, &links[i]);
    }

  return found;
}

static void
explain_link (ClxLink *link, const char *obstacle)
{
  g_autofree char *old = g_steal_pointer (&link->reason);

  if (obstacle != NULL)
    link->reason =
        g_strdup_printf ("%s. They do not run row by row in one kernel either: %s", old, obstacle);
  else
    link->note = g_strdup ("They run row by row, and each row stays in registers");
}

/* Appends @later to @earlier, if it can. */
static gboolean
join (ClxPlanner *self, ClxFusionView *view, GArray *earlier, const GArray *later)
{
  g_autoptr (GPtrArray) links = list_links (self, earlier, later);
  g_autofree char *obstacle = NULL;
  gboolean uses_result = FALSE;
  guint n_earlier = earlier->len;

  for (guint i = 0; i < links->len; i++)
    uses_result |= self->all.candidates[((ClxLink *) links->pdata[i])->producer].reduction != NULL;
  if (!uses_result)
    return FALSE;

  clx_fusion_view_show (view, g_array_append_vals (earlier, later->data, later->len));
  if ((obstacle = clx_check_shown_group (view)) == NULL)
    obstacle = clx_check_merge_cost (&view->group);
  if (obstacle != NULL)
    g_array_set_size (earlier, n_earlier);

  for (guint i = 0; i < links->len; i++)
    explain_link (links->pdata[i], obstacle);
  return obstacle == NULL;
}

void
clx_planner_join_rows (ClxPlanner *self)
{
  g_autoptr (ClxFusionView) view = NULL;
  GArray *open = NULL;

  if (self->all.target.is_cpu)
    return;

  view = clx_fusion_view_new (&self->all);
  for (guint g = 0; g < self->groups->len; g++)
    {
      GArray *members = self->groups->pdata[g];
      gboolean has_reduction;

      if (!may_join (self, members, &has_reduction))
        open = NULL;
      else if (open != NULL && join (self, view, open, members))
        g_ptr_array_remove_index (self->groups, g--);
      else
        open = has_reduction ? members : NULL;
    }
}
