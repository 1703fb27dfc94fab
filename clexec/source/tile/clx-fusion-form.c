/* Chooses between the forms of a fused kernel. */

#include "clexec/source/generate/clx-row-kernel-private.h"
#include "clexec/source/tile/clx-form-cost-private.h"
#include "clexec/source/tile/clx-generate-tiled-private.h"

static gboolean
has_phases (const ClxFusionGroup *group)
{
  return group->n_stages > 0 && group->stages[group->n_stages - 1].phase > 0;
}

static gboolean
runs_by_rows (const ClxFusionGroup *group)
{
  return group->n_reductions > 0 && group->reductions[0].has_axis &&
         group->reductions[0].phase == 0 && !group->target.is_cpu &&
         (has_phases (group) || group->reductions[group->n_reductions - 1].phase > 0);
}

gboolean
clx_fusion_group_may_read_neighbours (const ClxFusionGroup *group)
{
  for (guint i = 0; i < group->n_stages; i++)
    if (group->stages[i].facts->may_read_neighbours)
      return group->n_reductions == 0;

  return FALSE;
}

/* NULL without a reason if the group is better off without. */
static ClxTiling *
find_tiling (const ClxFusionGroup *group, char **reason)
{
  g_autoptr (ClxBlock) block = NULL;
  ClxTiling *tiling = NULL;

  *reason = NULL;
  if (has_phases (group) || clx_fusion_group_may_read_neighbours (group))
    tiling = clx_tiling_new (group, reason);
  if (!has_phases (group))
    g_clear_pointer (reason, g_free);

  block = tiling != NULL ? clx_block_new (tiling) : NULL;
  if (block != NULL &&
      clx_tiling_estimate (tiling, block).run_ns < clx_tiling_estimate (tiling, NULL).run_ns &&
      clx_tiling_fit_rim (tiling))
    tiling->block = g_steal_pointer (&block);

  return tiling;
}

char *
clx_fusion_group_check (const ClxFusionGroup *group)
{
  char *reason;

  if (runs_by_rows (group))
    {
      g_autoptr (ClxRowKernel) rows = clx_row_kernel_new (group, &reason);

      return rows == NULL ? reason : NULL;
    }

  if (has_phases (group))
    {
      g_autoptr (ClxTiling) tiling = clx_tiling_new (group, &reason);

      return tiling == NULL ? reason : NULL;
    }

  g_autoptr (ClxLayout) layout = clx_layout_new (group, &reason);
  return layout == NULL ? reason : NULL;
}

gboolean
clx_fusion_group_has_stencil (const ClxFusionGroup *group)
{
  g_autofree char *reason = NULL;
  g_autoptr (ClxTiling) tiling = find_tiling (group, &reason);

  return tiling != NULL;
}

ClxFused *
clx_generate_fused (const ClxFusionGroup *group)
{
  g_autofree char *reason = NULL;
  g_autoptr (ClxTiling) tiling = NULL;
  g_autoptr (ClxLayout) layout = NULL;

  if (runs_by_rows (group))
    {
      g_autoptr (ClxRowKernel) rows = clx_row_kernel_new (group, &reason);

      return rows != NULL ? clx_generate_row_kernel (rows) : NULL;
    }

  tiling = find_tiling (group, &reason);
  if (tiling != NULL)
    return clx_generate_tiled (tiling);

  layout = reason == NULL ? clx_layout_new (group, &reason) : NULL;
  return layout != NULL ? clx_generate_elementwise (layout) : NULL;
}

ClxFusionCost
clx_fusion_group_estimate (const ClxFusionGroup *group)
{
  g_autofree char *reason = NULL;
  g_autoptr (ClxTiling) tiling = find_tiling (group, &reason);
  g_autoptr (ClxLayout) layout =
      tiling == NULL && reason == NULL ? clx_layout_new (group, &reason) : NULL;

  return tiling != NULL   ? clx_tiling_estimate (tiling, tiling->block)
         : layout != NULL ? clx_layout_estimate (layout)
                          : (ClxFusionCost){ G_MAXFLOAT, 0 };
}
