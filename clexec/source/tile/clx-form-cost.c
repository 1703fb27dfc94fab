/* Estimates what each form of a fused kernel costs. */

#include "clexec/source/tile/clx-form-cost-private.h"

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
static const Rates gpu = { 4000, 22, 40, 256 << 10, 250, 280, 130, 0.4, 0.2, 1e-4 };

/* What a plain stencil spends on the index of one neighbour. */
#define INDEX_OPERATIONS 9

/* What it takes to find an item and its cells outside the inner region. */
#define BORDER_OPERATIONS 12

/* One plan serves every region, so it is made for one the size of a window. */
#define REGION_ITEMS (1 << 20)

/* The share of its operations that is left to an item whose loop runs for several at once. */
#define LANE_OPERATIONS 0.5

/* Of a block's text, what is left for the later passes of a compiler once the indices are gone. */
#define BLOCK_COMPILED 0.25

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

/* What one item of a phase does. */
typedef struct
{
  ClxStageCost stages;
  double n_reads; /* of neighbours */
  double read_bytes;
  double n_inner; /* operations, without the indices of those */
} ItemWork;

static ItemWork
measure_item (const ClxTilePhase *phase)
{
  ItemWork item = { clx_fusion_group_sum_costs (&phase->group) };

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
              item.n_reads += n_made;
              item.read_bytes += n_made * (double) MAX (access->size_bytes, 4);
            }
        }
    }

  item.n_inner = MAX (item.stages.n_operations - INDEX_OPERATIONS * item.n_reads,
                      item.stages.n_operations / 8);
  return item;
}

/* The share of its reads that are left when a GPU's item has several cells in a line. */
static double
share_reads (const ClxTiling *tiling, const ClxTilePhase *phase)
{
  double n_beside = 2 * (double) phase->margin[!phase->runs_sideways];

  if (tiling->group->target.is_cpu)
    return 1;
  if (clx_phase_keeps_loop (phase))
    n_beside = MIN (n_beside, phase->n_unrolled - 1);

  return (phase->n_cells + n_beside) / (phase->n_cells * (n_beside + 1));
}

static void
add_tiles (Work *work, const ClxTiling *tiling, const ClxTilePhase *phase, ItemWork item)
{
  double n_items = 1, inner_share = 1, cell_bytes = item.read_bytes * share_reads (tiling, phase);

  for (guint d = 0; d < tiling->n_dims; d++)
    {
      double extent = (double) tiling->extent[d], halo = (double) phase->halo[d];
      double border = tiling->group->target.is_cpu || phase->margin[d] + phase->halo[d] == 0
                          ? (double) phase->margin[d]
                          : (double) tiling->size[d];

      n_items *= extent + 2 * halo * (double) (clx_tiling_count_groups (tiling, d) - 1);
      inner_share *= MAX (1 - 2 * border / extent, 0);
    }

  for (guint i = 0; i < tiling->group->n_buffers; i++)
    if (phase->routes[i].into != CLX_NO_TILE)
      cell_bytes += 2 * (double) clx_tiling_get_tile (tiling, phase->routes[i].into)->cell_bytes;

  work->tile_bytes += n_items * cell_bytes;
  work->n_fast += n_items * inner_share * item.n_inner * (phase->takes_lanes ? LANE_OPERATIONS : 1);
  work->n_slow += n_items * (1 - inner_share) * (item.stages.n_operations + BORDER_OPERATIONS);
  work->n_compiled +=
      (item.stages.n_compiled + 10 * item.n_reads + 100) *
      (tiling->group->target.is_cpu
           ? 2
           : 1 + (double) tiling->size[1] / tiling->local[1] * (phase->n_unrolled > 1 ? 2 : 1));
}

static void
add_blocks (Work *work, const ClxBlock *block, const ClxTilePhase *phase, ItemWork item)
{
  double n_cells = (double) clx_block_count_cells (block, phase);
  double n_blocks = (double) phase->layout->n_items / (double) (block->size[0] * block->size[1]);
  double n_loaded = (double) (block->size[0] + 2 * (phase->halo[0] + phase->margin[0])) *
                    (double) (block->size[1] + 2 * (phase->halo[1] + phase->margin[1]));

  work->tile_bytes += n_blocks * n_loaded * count_memory_bytes (phase->layout, phase) /
                      (double) phase->layout->n_items;
  work->n_fast += n_blocks * n_cells * item.n_inner;
  work->n_compiled += item.stages.n_compiled + 10 * item.n_reads + 100 +
                      n_cells * item.stages.n_compiled * BLOCK_COMPILED;
}

static ClxFusionCost
price (const Work *work, const ClxLayout *layout)
{
  const ClxTarget *target = &layout->group->target;
  const Rates *rates = target->is_cpu ? &cpu : &gpu;
  double n_units = MAX (target->n_compute_units, 1);
  double share = clx_fusion_group_is_partial (layout->group) && layout->n_items > REGION_ITEMS
                     ? REGION_ITEMS / (double) layout->n_items
                     : 1;
  double memory_bytes = share * work->memory_bytes;
  double memory_ns =
      memory_bytes / (memory_bytes > rates->cache_bytes * n_units ? rates->memory_bytes_per_ns
                                                                  : rates->cached_bytes_per_ns);
  double arithmetic_ns = share * (work->tile_bytes / rates->tile_bytes_per_ns +
                                  work->n_fast / rates->fast_operations_per_ns +
                                  work->n_slow / rates->slow_operations_per_ns);

  return (ClxFusionCost){
    rates->launch_ns +
        (MAX (memory_ns, arithmetic_ns) + rates->unhidden * MIN (memory_ns, arithmetic_ns)) /
            n_units,
    rates->build_s + rates->build_s_per_operation * work->n_compiled,
  };
}

ClxFusionCost
clx_layout_estimate (const ClxLayout *layout)
{
  ClxStageCost cost = clx_fusion_group_sum_costs (layout->group);
  Work work = { count_memory_bytes (layout, NULL), .n_compiled = cost.n_compiled };

  *(clx_layout_reaches_memory (layout) ? &work.n_slow : &work.n_fast) =
      (double) layout->n_items * cost.n_operations;
  return price (&work, layout);
}

ClxFusionCost
clx_tiling_estimate (const ClxTiling *tiling, const ClxBlock *block)
{
  Work work = { 0 };

  for (const ClxTilePhase *phase = tiling->phases; phase < tiling->phases + tiling->n_phases;
       phase++)
    {
      work.memory_bytes += count_memory_bytes (phase->layout, phase);
      if (block != NULL)
        add_blocks (&work, block, phase, measure_item (phase));
      else
        add_tiles (&work, tiling, phase, measure_item (phase));
    }

  return price (&work, tiling->phases[0].layout);
}
