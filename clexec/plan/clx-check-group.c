#include "clexec/plan/clx-check-group-private.h"

#include "clexec/plan/clx-merge-cost-private.h"
#include "clexec/source/generate/clx-reduction-order-private.h"

/* -cl-fast-relaxed-math, -cl-finite-math-only, -cl-denorms-are-zero and their kin. */
static gboolean
relaxes_floats (const char *flags)
{
  return flags != NULL && (strstr (flags, "math") != NULL || strstr (flags, "-zero") != NULL);
}

/* Before OpenCL C 1.2 an extension decides what a literal means. Drivers differ in which they start
 * with, so a program's pragmas cannot be undone for another one that has to come after it. */
static gboolean
has_lasting_pragmas (const char *flags)
{
  return flags != NULL &&
         (strstr (flags, "-cl-std=CL1.0") != NULL || strstr (flags, "-cl-std=CL1.1") != NULL);
}

static char *
check_pragmas (const ClxFusionGroup *group)
{
  for (guint i = 0; i < group->n_stages; i++)
    for (guint j = 0; j < group->n_stages; j++)
      if (clx_kernel_facts_pragmas_clash (group->stages[i].facts, group->stages[j].facts))
        return g_strdup_printf ("“%s” sets extensions, which under OpenCL C 1.1 would reach “%s”",
                                group->stages[i].name, group->stages[j].name);

  return NULL;
}

/* Reductions see what the last kernel leaves, and have their results only after it. */
static char *
check_after_reduction (const ClxCandidates *all, const ClxCandidate *earlier,
                       const ClxCandidate *later)
{
  const ClxFusionReduction *reduction = earlier->reduction;

  for (guint i = 0; i < later->vertex.uses->len; i++)
    {
      ClxUse use = clx_vertex_get_use (&later->vertex, i);
      const char *buffer = all->buffers[use.buffer].name;

      if (use.buffer == reduction->into)
        return g_strdup_printf ("“%s” uses “%s”, which “%s” writes once it has seen every element",
                                later->stage.name, buffer, reduction->name);
      if (use.buffer == reduction->from && (use.flags & CLX_USE_WRITE))
        return g_strdup_printf ("“%s” changes “%s”, which “%s” has to see first", later->stage.name,
                                buffer, reduction->name);
    }

  return NULL;
}

static char *
check_order (const ClxCandidates *all, const GArray *members)
{
  const ClxCandidate *candidates = all->candidates;
  char *reason = NULL;

  for (guint i = 0; i < members->len; i++)
    if (candidates[clx_indices_get (members, i)].reduction != NULL)
      for (guint j = i + 1; reason == NULL && j < members->len; j++)
        reason = check_after_reduction (all, &candidates[clx_indices_get (members, i)],
                                        &candidates[clx_indices_get (members, j)]);

  return reason;
}

static char *
check_flags (const ClxFusionView *view)
{
  const ClxFusionGroup *group = &view->group;
  const char *flags = clx_fusion_view_get_flags (view);

  for (guint i = 1; i < group->n_stages; i++)
    if (g_strcmp0 (view->all->candidates[clx_indices_get (view->kernels, i)].flags, flags) != 0)
      return g_strdup_printf ("“%s” and “%s” are compiled with different options",
                              group->stages[0].name, group->stages[i].name);

  for (guint i = 0; i < group->n_reductions; i++)
    if (clx_scalar_is_float (clx_reduction_get_total_type (&group->reductions[i]).scalar) &&
        relaxes_floats (flags))
      return g_strdup_printf ("“%s” is compiled with fast math, which would change “%s”",
                              group->stages[0].name, group->reductions[i].name);

  return has_lasting_pragmas (flags) ? check_pragmas (group) : NULL;
}

char *
clx_check_shown_group (const ClxFusionView *view)
{
  char *reason = check_flags (view);

  return reason != NULL ? reason : clx_fusion_group_check (&view->group);
}

char *
clx_check_group (ClxFusionView *view, const GArray *members)
{
  char *reason = check_order (view->all, members);
  const ClxFusionGroup *group = clx_fusion_view_show (view, members);

  if (reason == NULL)
    reason = clx_check_shown_group (view);
  return reason != NULL ? reason : clx_check_merge_cost (group);
}
