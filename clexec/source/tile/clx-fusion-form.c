/* Chooses between the forms of a fused kernel, and estimates what each costs. */

#include "clexec/source/generate/clx-row-kernel-private.h"
#include "clexec/source/tile/clx-generate-tiled-private.h"

#include <math.h>

/* For one compute unit of a typical device. Only the ratios matter. */
typedef struct
{
  double launch_ns;
  double memory_bytes_per_ns;
  double cached_bytes_per_ns; /* where all that a kernel touches stays in the cache */
  double cache_bytes;
  double tile_bytes_per_ns;
  double fast_operations_per_ns; /* vectorised, and without index arithmetic */
  double slow_operations_per_ns;
  double unhidden; /* of the shorter of the times for memory and arithmetic */
  double build_s;
  double build_s_per_operation;
} Rates;

static const Rates cpu = { 10000, 4, 10, 512 << 10, 80, 32, 4, 1, 0.5, 1e-3 };
static const Rates gpu = { 4000, 22, 40, 256 << 10, 250, 160, 130, 0.4, 0.2, 1e-4 };

/* What a plain stencil spends on the index of one neighbour. */
#define INDEX_OPERATIONS 9

/* What it takes to find an item and its cells outside the inner region. */
#define BORDER_OPERATIONS 12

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
  ClxTiling *tiling = NULL;

  *reason = NULL;
  if (has_phases (group) || clx_fusion_group_may_read_neighbours (group))
    tiling = clx_tiling_new (group, reason);
  if (!has_phases (group))
    g_clear_pointer (reason, g_free);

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

typedef struct
{
  double memory_bytes;
  double tile_bytes;
  double n_fast;
  double n_slow;
  double n_compiled;
} Work;

/* Each buffer that is read or written in memory counts once for each. */
static double
count_memory_bytes (const ClxLayout *layout, const ClxTilePhase *phase)
{
  const ClxFusionGroup *group = layout->group;
  g_autofree guint8 *moves = g_new0 (guint8, group->n_buffers);
  double total_bytes = 0;

  for (guint s = 0; s < group->n_stages; s++)
    for (guint i = 0; i < group->stages[s].facts->n_parameters; i++)
      if (group->stages[s].arguments[i].buffer != CLX_NO_BUFFER &&
          !((layout->stages[s].removed | (phase != NULL ? phase->reads[s].tiled : 0)) >> i & 1))
        moves[group->stages[s].arguments[i].buffer] |= group->stages[s].facts->parameters[i].read |
                                                       group->stages[s].facts->parameters[i].written
                                                           << 1;

  for (guint i = 0; i < group->n_buffers; i++)
    {
      moves[i] |= phase != NULL ? phase->routes[i].loads | phase->routes[i].stores << 1
                                : clx_layout_loads (layout, i) | clx_layout_stores (layout, i) << 1;
      total_bytes += (double) group->buffers[i].size_bytes * __builtin_popcount (moves[i]);
    }

  return total_bytes;
}

static void
add_phase (Work *work, const ClxTiling *tiling, const ClxTilePhase *phase)
{
  ClxStageCost cost = clx_fusion_group_sum_costs (&phase->group);
  double n_items = 1, inner_share = 1, cell_bytes = 0, n_reads = 0;

  for (guint d = 0; d < tiling->n_dims; d++)
    {
      double extent = (double) tiling->extent[d], halo = (double) phase->halo[d];
      double border = tiling->group->target.is_cpu || phase->margin[d] + phase->halo[d] == 0
                          ? (double) phase->margin[d]
                          : (double) tiling->size[d];

      n_items *= extent + 2 * halo * (double) (clx_tiling_count_groups (tiling, d) - 1);
      inner_share *= MAX (1 - 2 * border / extent, 0);
    }

  for (guint s = 0; s < phase->group.n_stages; s++)
    {
      const GPtrArray *accesses = phase->group.stages[s].facts->model->accesses;

      for (guint i = 0; i < accesses->len; i++)
        {
          const ClxAccessEntry *access = accesses->pdata[i];
          double n_made = phase->layout->stages[s].memo->reaches[i].n_made;

          if (n_made > 1 && (clx_access_get_parameters (access) &
                             clx_stage_find_adjustable (&phase->group.stages[s])))
            n_made = exp2 (ceil (log2 (n_made)));
          if (phase->reads[s].near >> access->parameter & 1)
            {
              n_reads += n_made;
              cell_bytes += n_made * (double) MAX (access->size_bytes, 4);
            }
        }
    }

  for (guint i = 0; i < tiling->group->n_buffers; i++)
    if (phase->routes[i].into != CLX_NO_TILE)
      cell_bytes += 2 * (double) clx_tiling_get_tile (tiling, phase->routes[i].into)->cell_bytes;

  work->memory_bytes += count_memory_bytes (phase->layout, phase);
  work->tile_bytes += n_items * cell_bytes;
  work->n_fast += n_items * inner_share *
                  MAX (cost.n_operations - INDEX_OPERATIONS * n_reads, cost.n_operations / 8);
  work->n_slow += n_items * (1 - inner_share) * (cost.n_operations + BORDER_OPERATIONS);
  work->n_compiled +=
      (cost.n_compiled + 10 * n_reads + 100) *
      (tiling->group->target.is_cpu ? 2 : 1 + (double) tiling->size[1] / tiling->local[1]);
}

ClxFusionCost
clx_fusion_group_estimate (const ClxFusionGroup *group)
{
  const Rates *rates = group->target.is_cpu ? &cpu : &gpu;
  double n_units = MAX (group->target.n_compute_units, 1), memory_ns, arithmetic_ns;
  g_autofree char *reason = NULL;
  g_autoptr (ClxTiling) tiling = find_tiling (group, &reason);
  g_autoptr (ClxLayout) layout =
      tiling == NULL && reason == NULL ? clx_layout_new (group, &reason) : NULL;
  Work work = { 0 };

  if (tiling == NULL && layout == NULL)
    return (ClxFusionCost){ G_MAXFLOAT, 0 };

  for (guint i = 0; tiling != NULL && i < tiling->n_phases; i++)
    add_phase (&work, tiling, &tiling->phases[i]);
  if (layout != NULL)
    {
      ClxStageCost cost = clx_fusion_group_sum_costs (group);

      work = (Work){ count_memory_bytes (layout, NULL), .n_compiled = cost.n_compiled };
      *(clx_layout_reaches_memory (layout) ? &work.n_slow : &work.n_fast) =
          (double) layout->n_items * cost.n_operations;
    }

  memory_ns = work.memory_bytes / (work.memory_bytes > rates->cache_bytes * n_units
                                       ? rates->memory_bytes_per_ns
                                       : rates->cached_bytes_per_ns);
  arithmetic_ns = work.tile_bytes / rates->tile_bytes_per_ns +
                  work.n_fast / rates->fast_operations_per_ns +
                  work.n_slow / rates->slow_operations_per_ns;
  return (ClxFusionCost){
    rates->launch_ns +
        (MAX (memory_ns, arithmetic_ns) + rates->unhidden * MIN (memory_ns, arithmetic_ns)) /
            n_units,
    rates->build_s + rates->build_s_per_operation * work.n_compiled,
  };
}
