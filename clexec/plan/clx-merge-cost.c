/* Refuses merges that are legal but slow, to compile or to run. Merging saves only memory traffic,
 * which matters little to stages with this much arithmetic. */

#include "clexec/plan/clx-merge-cost-private.h"

#include "clexec/source/generate/clx-stage-cost-private.h"

/* PoCL takes about 2 s for so many operations, and four times as long for twice as many. */
#define MAX_COMPILED 2048

/* A kernel is compiled once for all its stages that stay apart, and again for each that is merged.
 * Copies of large kernels may add up to this in one plan. */
#define MAX_COPIED 2048
#define MIN_LARGE_KERNEL 64

/* An item of a reduction takes many elements in turn, so it needs this many to fill a device. */
#define MIN_REDUCED_ON_CPU (1 << 20)
#define MIN_REDUCED_ON_GPU (1 << 21)

/* With less, for each element or in all, another launch costs more than the idle cores. */
#define MIN_HEAVY_OPERATIONS 100
#define MIN_TOTAL_OPERATIONS (1 << 18)

/* With more, for each element and in all, merging saves under a hundredth, and a CPU's compiler may
 * lose much more than that in the changed loop. */
#define MAX_OPERATIONS 10000
#define MAX_TOTAL_OPERATIONS (1 << 24)

static char *
check_gain (const ClxFusionGroup *group, double n_operations)
{
  const guint64 *range = group->stages[0].range;
  double n_items = 1;

  for (guint d = 0; d < group->stages[0].n_dims; d++)
    n_items *= (double) range[d];

  /* A stencil's work changes with its radius, and its groups should not. */
  if (!group->target.is_cpu || n_operations < MAX_OPERATIONS ||
      n_operations * n_items < MAX_TOTAL_OPERATIONS || clx_fusion_group_may_read_neighbours (group))
    return NULL;

  return g_strdup_printf ("With about %.0f operations for each item, merging would save no time",
                          n_operations);
}

static char *
check_parallelism (const ClxFusionGroup *group, double n_operations)
{
  const ClxFusionReduction *reduction = &group->reductions[0];
  guint64 n_elements = clx_shape_get_n_elements (&group->buffers[reduction->from].shape);

  if (n_elements >= (group->target.is_cpu ? MIN_REDUCED_ON_CPU : MIN_REDUCED_ON_GPU) ||
      n_operations < MIN_HEAVY_OPERATIONS ||
      n_operations * (double) n_elements < MIN_TOTAL_OPERATIONS)
    return NULL;

  return g_strdup_printf ("The stages have few items with much to do, which “%s” would gather on "
                          "too few cores",
                          reduction->name);
}

char *
clx_check_merge_cost (const ClxFusionGroup *group)
{
  ClxStageCost cost = clx_fusion_group_sum_costs (group);

  if (group->n_stages > 1 && cost.n_compiled > MAX_COMPILED)
    return g_strdup_printf ("One kernel of about %.0f operations would take too long to compile",
                            cost.n_compiled);

  if (group->n_reductions > 0)
    return check_parallelism (group, cost.n_operations);

  return group->n_stages > 1 ? check_gain (group, cost.n_operations) : NULL;
}

void
clx_limit_copies (ClxCandidate *candidates, guint n_candidates, const ClxFusionBuffer *buffers)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  double n_copied = 0;

  for (ClxCandidate *it = candidates; it < candidates + n_candidates; it++)
    if (it->obstacle == NULL && it->stage.facts != NULL &&
        !g_hash_table_add (seen, (gpointer) it->stage.facts))
      {
        double n_compiled = clx_stage_estimate (&it->stage, buffers).n_compiled;

        if (n_compiled >= MIN_LARGE_KERNEL && (n_copied += n_compiled) > MAX_COPIED)
          it->obstacle = "runs a large kernel, of which more copies would take too long to compile";
      }
}
