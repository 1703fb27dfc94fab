#include "clexec/plan/clx-search-private.h"
#include "clexec/plan/clx-work-size-private.h"

static const ClxGroupLimits gpu = { { 0 }, 1024, { 1024, 1024, 64 }, 32, 132 };
static const ClxGroupLimits cpu = { { 0 }, 4096, { 4096, 4096, 4096 }, 8, 4, TRUE };
static const ClxGroupLimits tiny = { { 0 }, 12, { 6, 4, 1 }, 4, 1 };

static gsize
choose (ClxRange *range, const ClxGroupLimits *limits, ClxPadding padding)
{
  clx_choose_local_size (range, limits, padding, range->local);
  return range->local[0] * range->local[1] * range->local[2];
}

static void
test_choices_are_valid (void)
{
  const ClxGroupLimits *devices[] = { &gpu, &cpu, &tiny };

  for (guint i = 0; i < 3000; i++)
    {
      const ClxGroupLimits *limits = devices[i % 3];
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
  ClxGroupLimits barrier = cpu, hungry = cpu;
  ClxRange range = { 1, { 1 << 20, 1, 1 } };

  barrier.has_barrier = TRUE;
  hungry.has_aggregates = TRUE;
  g_assert_cmpuint (choose (&range, &barrier, CLX_PADDING_NEVER), ==, 64);
  g_assert_cmpuint (choose (&range, &hungry, CLX_PADDING_NEVER), ==, 64);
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
  g_test_add_func ("/plan/work-size/search-finds-the-fastest", test_search);

  return g_test_run ();
}
