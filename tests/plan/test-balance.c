#include "clexec/plan/launch/clx-balance-private.h"

#define N_ITEMS 2000
#define DEPTH 3
#define CAPACITY 8

typedef struct
{
  guint device;
  gint64 start_us;
  gint64 end_us;
  gboolean has_ended;
} Item;

/* A stream over two devices that each work on one item at a time, and take a second longer over
 * their first. Returns the time for all items after that second. */
static gint64
simulate (const gint64 *costs_us, guint *counts)
{
  g_autofree Item *items = g_new0 (Item, N_ITEMS);
  ClxLoad loads[2] = { 0 };
  gint64 free_us[2] = { G_TIME_SPAN_SECOND, G_TIME_SPAN_SECOND };
  ClxBalance balance = { loads, 2, DEPTH, CAPACITY, 0 };
  guint n_started = 0;
  guint n_pulled = 0;

  while (n_pulled < N_ITEMS)
    {
      guint device = n_started < MIN (n_pulled + CAPACITY, N_ITEMS)
                         ? clx_balance_choose (&balance, 3)
                         : CLX_NONE;
      Item *next = NULL;

      if (device != CLX_NONE)
        {
          free_us[device] = MAX (free_us[device], balance.now_us) + costs_us[device];
          items[n_started++] = (Item){ device, balance.now_us, free_us[device] };
          clx_load_start (&loads[device], balance.now_us);
          counts[device]++;
          continue;
        }

      for (Item *item = &items[n_pulled]; item < &items[n_started]; item++)
        if (!item->has_ended && (next == NULL || item->end_us < next->end_us))
          next = item;

      g_assert_nonnull (next);
      next->has_ended = TRUE;
      balance.now_us = next->end_us;
      loads[next->device].n_running--;
      clx_load_measure (&loads[next->device], next->start_us, next->end_us);
      while (n_pulled < n_started && items[n_pulled].has_ended)
        n_pulled++;
    }

  return balance.now_us - G_TIME_SPAN_SECOND;
}

static void
test_shares_by_speed (void)
{
  for (gint64 ratio = 1; ratio <= 4; ratio++)
    {
      guint counts[2] = { 0 };
      gint64 time_us = simulate ((gint64[]){ 1000 * ratio, 1000 }, counts);

      g_assert_cmpfloat (time_us, <, 1.05 * N_ITEMS * 1000 * ratio / (ratio + 1));
      g_assert_cmpfloat_with_epsilon ((double) counts[1] / counts[0], ratio, 0.15 * ratio);
    }
}

static void
test_spares_a_slow_device (void)
{
  guint counts[2] = { 0 };

  g_assert_cmpfloat (simulate ((gint64[]){ 1000, 30000 }, counts), <, 1.05 * N_ITEMS * 1000);
  g_assert_cmpuint (counts[1], >, 2);
  g_assert_cmpuint (counts[1], <, 6);
}

static void
test_uses_the_only_device (void)
{
  ClxLoad loads[2] = { { 0, 2, 10 }, { DEPTH - 1, 0 } };
  ClxBalance balance = { loads, 2, DEPTH, CAPACITY, 0 };

  g_assert_cmpuint (clx_balance_choose (&balance, 2), ==, 1);
  loads[1].n_running++;
  g_assert_cmpuint (clx_balance_choose (&balance, 2), ==, CLX_NONE);
}

static void
test_passes_over_a_silent_device (void)
{
  ClxLoad loads[2] = { { DEPTH, 2, 10 }, { 0, 2, 1000, .last_end_us = 5 } };
  ClxBalance balance = { loads, 2, DEPTH, CAPACITY, 10 };

  g_assert_cmpuint (clx_balance_choose (&balance, 3), ==, CLX_NONE);
  balance.now_us = 5000;
  g_assert_cmpuint (clx_balance_choose (&balance, 3), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan/balance/shares-items-by-speed", test_shares_by_speed);
  g_test_add_func ("/plan/balance/only-retries-a-far-slower-device", test_spares_a_slow_device);
  g_test_add_func ("/plan/balance/fills-the-only-allowed-device", test_uses_the_only_device);
  g_test_add_func ("/plan/balance/does-not-wait-for-a-silent-device",
                   test_passes_over_a_silent_device);
  return g_test_run ();
}
