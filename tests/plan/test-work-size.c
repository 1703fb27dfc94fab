#include "clexec/plan/launch/clx-search-private.h"
#include "clexec/plan/launch/clx-work-size-private.h"

static const ClxWorkGroupLimits gpu = { { 0 }, 1024, { 1024, 1024, 64 }, 32, 132 };
static const ClxWorkGroupLimits cpu = { { 0 }, 4096, { 4096, 4096, 4096 }, 8, 4, TRUE };
static const ClxWorkGroupLimits tiny = { { 0 }, 12, { 6, 4, 1 }, 4, 1 };

static gsize
choose (ClxRange *range, const ClxWorkGroupLimits *limits, ClxPadding padding)
{
  ClxGrouping grouping = clx_choose_grouping (range, limits, padding);

  memcpy (range->local, grouping.local, sizeof range->local);
  return range->local[0] * range->local[1] * range->local[2];
}

static void
test_choices_are_valid (void)
{
  const ClxWorkGroupLimits *devices[] = { &gpu, &cpu, &tiny };

  for (guint i = 0; i < 3000; i++)
    {
      const ClxWorkGroupLimits *limits = devices[i % 3];
      ClxPadding padding = g_test_rand_int_range (0, 3);
      gsize n_dims = g_test_rand_int_range (1, 4), global[3];
      ClxRange range;

      for (guint k = 0; k < 3; k++)
        global[k] = g_test_rand_int_range (1, 2 << g_test_rand_int_range (0, k == 0 ? 12 : 9));
      g_assert_true (clx_range_init (&range, global, n_dims, NULL, 0, NULL, 0, NULL));

      g_assert_cmpuint (choose (&range, limits, padding), >=, 1);
      g_assert_true (clx_range_fit_limits (&range, limits, "k", NULL));
      g_assert_true (padding != CLX_PADDING_NEVER || clx_range_is_divided_by (&range, range.local));
      for (gsize k = n_dims; k < 3; k++)
        g_assert_cmpuint (range.local[k], ==, 1);
    }
}

static void
test_pads_only_where_it_pays (void)
{
  ClxRange large_prime = { 1, { 16777213, 1, 1 } }, small_prime = { 1, { 4099, 1, 1 } };
  ClxRange full_hd = { 2, { 1920, 1080, 1 } };

  g_assert_cmpuint (choose (&large_prime, &gpu, CLX_PADDING_COSTLY), ==, 256);
  g_assert_cmpuint (choose (&large_prime, &gpu, CLX_PADDING_NEVER), ==, 1);
  g_assert_cmpuint (choose (&small_prime, &gpu, CLX_PADDING_COSTLY), ==, 1);
  g_assert_cmpuint (choose (&small_prime, &gpu, CLX_PADDING_FREE), ==, 64);
  g_assert_cmpuint (choose (&full_hd, &cpu, CLX_PADDING_COSTLY), >=, 512);
  g_assert_true (clx_range_is_divided_by (&full_hd, full_hd.local));
}

static void
test_keeps_groups_within_the_stack (void)
{
  ClxWorkGroupLimits barrier = cpu, hungry = cpu;
  ClxRange range = { 1, { 1 << 20, 1, 1 } };

  barrier.has_barrier = TRUE;
  hungry.has_aggregates = TRUE;
  g_assert_cmpuint (choose (&range, &barrier, CLX_PADDING_NEVER), ==, 64);
  g_assert_cmpuint (choose (&range, &hungry, CLX_PADDING_NEVER), ==, 64);
}

/* Sides from one pixel to a large photo's, in any order. */
static void
test_many_ranges_share_few_groupings (void)
{
  static const guint longest[] = { 1 << 24, 6000, 400 };

  for (guint round = 0; round < 90; round++)
    {
      g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (ClxGrouping));
      ClxPadding padding = round % 3;
      guint n_dims = 1 + round / 3 % 3;
      ClxWorkGroupLimits limits = round % 10 == 9 ? tiny : cpu;

      limits.has_aggregates = round % 5 == 0;
      for (guint i = 0; i < 50; i++)
        {
          ClxRange range = { n_dims, { 1, 1, 1 } };
          ClxGrouping grouping;
          gboolean is_slow;

          for (guint k = 0; k < n_dims; k++)
            range.global[k] = 1 + (g_test_rand_int_range (0, longest[n_dims - 1]) >>
                                   g_test_rand_int_range (0, 8));
          grouping = clx_reuse_grouping (&range, &limits, padding, used, &is_slow);
          if (!clx_grouping_is_among (&grouping, used))
            g_array_append_val (used, grouping);

          memcpy (range.local, grouping.local, sizeof range.local);
          g_assert_true (clx_range_fit_limits (&range, &limits, "k", NULL));
          g_assert_true (padding == CLX_PADDING_COSTLY || !grouping.is_guarded);
          g_assert_true (padding == CLX_PADDING_FREE || grouping.is_guarded ||
                         clx_range_is_divided_by (&range, range.local));
        }

      g_assert_cmpuint (used->len, <=, padding == CLX_PADDING_NEVER ? 4 : 3);
    }
}

static guint
search (const double *costs, guint n_candidates, guint *n_trials)
{
  ClxSearch search;
  guint best;
  int next;

  clx_search_init (&search, n_candidates);
  for (*n_trials = 0; (next = clx_search_next (&search)) >= 0; ++*n_trials)
    if (costs[next] < 0)
      clx_search_reject (&search, next);
    else
      clx_search_add_sample (&search, next,
                             costs[next] *
                                 (search.entries[next].n_samples == 0 ? 1.0 + next / 4.0 : 1));

  best = clx_search_get_best (&search);
  clx_search_clear (&search);
  return best;
}

static void
test_search (void)
{
  guint n_trials;

  /* The best has the coldest first sample, and the hopeless one is tried once. */
  g_assert_cmpuint (search ((double[]){ 10, 100, -1, 8, 6 }, 5, &n_trials), ==, 4);
  g_assert_cmpuint (n_trials, ==, 2 + 1 + 1 + 2 + 8);
  g_assert_cmpuint (search ((double[]){ 10, 9.9 }, 2, &n_trials), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/plan/work-size/choices-are-valid", test_choices_are_valid);
  g_test_add_func ("/plan/work-size/pads-only-where-it-pays", test_pads_only_where_it_pays);
  g_test_add_func ("/plan/work-size/keeps-groups-within-the-stack",
                   test_keeps_groups_within_the_stack);
  g_test_add_func ("/plan/work-size/many-ranges-share-few-groupings",
                   test_many_ranges_share_few_groupings);
  g_test_add_func ("/plan/work-size/search-finds-the-fastest", test_search);

  return g_test_run ();
}
