#include "clexec/plan/launch/clx-work-size-private.h"

#include <math.h>

/* An exact local size that rates this well is as good as a padded one. */
#define GOOD_ENOUGH 0.7

/* For fewer items, the build of a kernel that can be padded would never pay. */
#define MIN_ITEMS_TO_PAD 65536

/* A kernel that cannot be padded is compiled for this many sizes before it makes do. */
#define MAX_EXACT_SIZES 3

static gsize
round_down_to_power (gsize value)
{
  return (gsize) 1 << (g_bit_storage (MAX (value, 1)) - 1);
}

static gsize
round_up_to_power (gsize value)
{
  return value <= 1 ? 1 : round_down_to_power (value - 1) * 2;
}

static gsize
get_largest_group (const ClxWorkGroupLimits *limits)
{
  gsize largest = limits->max_group_size;

  /* A CPU driver keeps the private variables of a whole group on one stack, and does not say how
   * large they are. */
  if (limits->is_cpu && (limits->has_barrier || limits->has_aggregates))
    largest = MIN (largest, 64);
  else if (limits->has_barrier)
    largest = MIN (largest, 256);

  return MAX (largest, 1);
}

/* Powers of two, so that a driver that compiles for each local size sees few of them. */
static void
choose_ideal (const ClxRange *range, const ClxWorkGroupLimits *limits, gsize local[3])
{
  guint64 per_unit = clx_range_get_n_items (range) / MAX (limits->compute_units, 1);
  gsize total = limits->is_cpu ? CLAMP (per_unit / 4, 64, 1024) : CLAMP (per_unit, 64, 256);
  gsize width = range->global[1] * range->global[2] == 1 ? total : limits->is_cpu ? 256 : 32;

  total = round_down_to_power (MIN (total, get_largest_group (limits)));
  local[0] = local[1] = local[2] = 1;

  /* x up to the width, then y and z, then x again with whatever they could not take. */
  for (guint turn = 0; turn < 4; turn++)
    {
      guint i = turn % 3;
      gsize most = MIN (round_up_to_power (range->global[i]), turn == 0 ? width : total * local[i]);

      while (total > 1 && local[i] * 2 <= MIN (most, limits->max_local_size[i]))
        {
          local[i] *= 2;
          total /= 2;
        }
    }

  /* Padding a short axis would waste a large share of the items. */
  for (guint i = 0; i < 3; i++)
    if (local[i] > range->global[i] && (range->global[i] < 16 || !limits->is_cpu))
      local[i] = range->global[i];
}

/* From 0 to 1: a full group, whole warps, and long runs of neighbours in x. */
static double
rate (const gsize local[3], const gsize ideal[3], const ClxWorkGroupLimits *limits)
{
  double size = local[0] * local[1] * local[2], wanted = ideal[0] * ideal[1] * ideal[2];
  double multiple = MIN (limits->preferred_multiple, wanted);
  double fullness = size <= wanted ? pow (size / wanted, 0.25) : pow (wanted / size, 0.1);
  double runs = sqrt (MIN (1.0, (double) local[0] / MIN (ideal[0], limits->is_cpu ? 128 : 32)));

  return fullness * runs * size / (ceil (size / multiple) * multiple);
}

static double
choose_exact (const ClxRange *range, const ClxWorkGroupLimits *limits, const gsize ideal[3],
              gsize best[3])
{
  gsize largest = MIN (get_largest_group (limits), 4 * ideal[0] * ideal[1] * ideal[2]);
  const gsize *global = range->global, *max = limits->max_local_size;
  double best_rating = 0;
  gsize l[3];

  for (l[2] = 1; l[2] <= MIN (MIN (largest, max[2]), global[2]); l[2]++)
    for (l[1] = 1; global[2] % l[2] == 0 && l[1] <= MIN (MIN (largest / l[2], max[1]), global[1]);
         l[1]++)
      for (l[0] = 1;
           global[1] % l[1] == 0 && l[0] <= MIN (MIN (largest / l[2] / l[1], max[0]), global[0]);
           l[0]++)
        if (global[0] % l[0] == 0 && rate (l, ideal, limits) > best_rating)
          {
            best_rating = rate (l, ideal, limits);
            memcpy (best, l, sizeof l);
          }

  return best_rating;
}

gboolean
clx_range_is_divided_by (const ClxRange *range, const gsize local[3])
{
  return range->global[0] % local[0] == 0 && range->global[1] % local[1] == 0 &&
         range->global[2] % local[2] == 0;
}

ClxGrouping
clx_choose_grouping (const ClxRange *range, const ClxWorkGroupLimits *limits, ClxPadding padding)
{
  ClxGrouping ideal = { 0 }, exact = { 0 };

  choose_ideal (range, limits, ideal.local);
  if (padding == CLX_PADDING_FREE || clx_range_is_divided_by (range, ideal.local))
    return ideal;

  ideal.is_guarded = choose_exact (range, limits, ideal.local, exact.local) < GOOD_ENOUGH &&
                     padding == CLX_PADDING_COSTLY &&
                     clx_range_get_n_items (range) >= MIN_ITEMS_TO_PAD;
  return ideal.is_guarded ? ideal : exact;
}

gboolean
clx_grouping_is_among (const ClxGrouping *grouping, const GArray *groupings)
{
  for (guint i = 0; i < groupings->len; i++)
    {
      const ClxGrouping *other = &g_array_index (groupings, ClxGrouping, i);

      if (other->is_guarded == grouping->is_guarded &&
          memcmp (other->local, grouping->local, sizeof other->local) == 0)
        return TRUE;
    }

  return FALSE;
}

/* One of two sizes: the ideal that all large ranges share, or else a small group. */
static void
choose_common (guint n_dims, const ClxWorkGroupLimits *limits, const gsize ideal[3], gsize local[3])
{
  ClxRange large = { n_dims, { 1 << 24, n_dims > 1 ? 1 << 12 : 1, 1 } };
  ClxRange small = { n_dims, { n_dims > 1 ? 16 : 64, n_dims > 1 ? 4 : 1, 1 } };

  choose_ideal (&large, limits, local);
  if (memcmp (local, ideal, sizeof (gsize[3])) != 0)
    choose_ideal (&small, limits, local);
}

ClxGrouping
clx_choose_common_grouping (const ClxRange *range, const ClxWorkGroupLimits *limits)
{
  ClxGrouping common = { .is_guarded = TRUE };
  gsize ideal[3];

  choose_ideal (range, limits, ideal);
  choose_common (range->n_dims, limits, ideal, common.local);
  return common;
}

/* The best of the unguarded sizes that divide the range, or else groups of one item. */
static ClxGrouping
find_divisor (const ClxRange *range, const ClxWorkGroupLimits *limits, const gsize ideal[3],
              const GArray *used)
{
  ClxGrouping best = { { 1, 1, 1 } };

  for (guint i = 0; i < used->len; i++)
    {
      const ClxGrouping *other = &g_array_index (used, ClxGrouping, i);

      if (!other->is_guarded && clx_range_is_divided_by (range, other->local) &&
          rate (other->local, ideal, limits) > rate (best.local, ideal, limits))
        best = *other;
    }

  return best;
}

ClxGrouping
clx_reuse_grouping (const ClxRange *range, const ClxWorkGroupLimits *limits, ClxPadding padding,
                    const GArray *used, gboolean *is_slow)
{
  ClxGrouping own = clx_choose_grouping (range, limits, padding), shared;
  gsize ideal[3];

  *is_slow = FALSE;
  if (used->len < (padding == CLX_PADDING_NEVER ? MAX_EXACT_SIZES : 1) ||
      clx_grouping_is_among (&own, used))
    return own;

  choose_ideal (range, limits, ideal);
  shared = find_divisor (range, limits, ideal, used);
  if (padding != CLX_PADDING_NEVER &&
      (!clx_grouping_is_among (&shared, used) || rate (shared.local, ideal, limits) < GOOD_ENOUGH))
    {
      choose_common (range->n_dims, limits, ideal, shared.local);
      shared.is_guarded = padding == CLX_PADDING_COSTLY;
    }

  *is_slow = rate (shared.local, ideal, limits) < GOOD_ENOUGH * rate (own.local, ideal, limits) ||
             (shared.is_guarded && clx_range_is_divided_by (range, ideal));
  return shared;
}

/* A CPU driver may compile for each size, so it gets few: rows of every length, and one size in
 * every shape. The tall ones come first, as they differ most from the usual choice. */
GArray *
clx_list_local_sizes (const ClxRange *range, const ClxWorkGroupLimits *limits)
{
  GArray *sizes = g_array_new (FALSE, FALSE, sizeof (gsize[3]));
  gsize largest = get_largest_group (limits), most[3], l[3];
  gsize smallest = MIN (limits->is_cpu ? 16 : 64, largest);
  gsize step = limits->is_cpu ? 4 : 2, shaped = MIN (largest, 256);

  for (guint i = 0; i < 3; i++)
    most[i] = MIN (round_up_to_power (range->global[i]), limits->max_local_size[i]);

  for (l[2] = 1; l[2] <= MIN (most[2], limits->is_cpu ? 4 : 16); l[2] *= 4)
    for (l[1] = 1; l[1] <= most[1]; l[1] *= step)
      for (l[0] = MIN (most[0], 4); l[0] <= most[0]; l[0] *= step)
        {
          gsize size = l[0] * l[1] * l[2];

          if (size >= smallest && size <= largest &&
              (!limits->is_cpu || size == l[0] || (size <= shaped && size * step > shaped)))
            g_array_prepend_vals (sizes, l, 1);
        }

  return sizes;
}
