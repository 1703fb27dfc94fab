/* Whether items get in each other's way when two parameters are the same memory. This serves a
 * warning, so where nothing is known of either index the answer is no. */

#include "clexec/source/analyse/clx-evaluator-private.h"

/* An index, for the items and rounds that make its access. */
typedef struct
{
  const ClxAccessEntry *access;
  ClxBounds index[3];
  ClxInterval axes[CLX_N_AXES];
} Reach;

/* One of the ids, or all the rounds that take the same step. */
typedef struct
{
  gint64 step;
  ClxInterval values;
  gboolean tells_items;
} Digit;

static GArray *
list_reaches (ClxEvaluator *evaluator, const GPtrArray *accesses, gboolean writes)
{
  GArray *reaches = g_array_new (FALSE, FALSE, sizeof (Reach));

  for (guint i = 0; i < accesses->len; i++)
    {
      Reach reach = { accesses->pdata[i] };

      if (!(writes ? reach.access->writes : reach.access->reads) ||
          !clx_evaluator_reach (evaluator, reach.access))
        continue;

      for (guint d = 0; d < 3; d++)
        reach.index[d] = clx_evaluator_get_bounds (evaluator, reach.access->index[d]);
      for (guint axis = 0; axis < CLX_N_AXES; axis++)
        reach.axes[axis] = clx_evaluator_get_axis (evaluator, axis);
      g_array_append_val (reaches, reach);
    }

  return reaches;
}

/* With the whole of the object, on a buffer's axis. */
static ClxInterval
widen (const Reach *reach, guint d, ClxInterval starts)
{
  starts.high += d == 0 ? (gint64) MAX (reach->access->size_bytes, 1) - 1 : 0;
  return starts;
}

static void
add_digits (GArray *digits, const Reach *reach, guint d)
{
  for (guint axis = 0; axis < CLX_N_AXES; axis++)
    {
      Digit digit = { reach->index[d].factors[axis], reach->axes[axis], axis < CLX_AXIS_ROUND };
      Digit *same = NULL;

      for (guint i = 0; i < digits->len; i++)
        if (g_array_index (digits, Digit, i).step == digit.step &&
            g_array_index (digits, Digit, i).tells_items == digit.tells_items)
          same = &g_array_index (digits, Digit, i);

      if (same != NULL)
        same->values = clx_interval_join (same->values, digit.values);
      else if (digit.step != 0)
        g_array_append_val (digits, digit);
    }
}

static int
compare_digits (gconstpointer a, gconstpointer b)
{
  gint64 first = ABS (((const Digit *) a)->step), second = ABS (((const Digit *) b)->step);

  return (first > second) - (first < second);
}

/* Two that follow the ids alike keep to the item's own part of an axis if, from the finest id on,
 * each step passes over all that the finer ones reach. */
static gboolean
cross_on_axis (const Reach *read, const Reach *write, guint d)
{
  g_autoptr (GArray) digits = g_array_new (FALSE, FALSE, sizeof (Digit));
  ClxInterval span = clx_interval_join (widen (read, d, read->index[d].rest),
                                        widen (write, d, write->index[d].rest));
  gboolean tells_items = FALSE;

  if (read->access->index[d] == write->access->index[d] &&
      read->access->size_bytes == write->access->size_bytes)
    return FALSE;
  if (memcmp (read->index[d].factors, write->index[d].factors, CLX_AXIS_ROUND * sizeof (gint64)) !=
      0)
    return TRUE;

  add_digits (digits, read, d);
  add_digits (digits, write, d);
  g_array_sort (digits, compare_digits);
  for (guint i = 0; i < digits->len; i++)
    {
      const Digit *digit = &g_array_index (digits, Digit, i);
      ClxInterval step = { digit->step, digit->step };

      tells_items |= digit->tells_items;
      if (tells_items && digit->values.low < digit->values.high &&
          ABS (digit->step) <= span.high - span.low)
        return TRUE;

      span = clx_interval_apply (CLX_TERM_ADD, span,
                                 clx_interval_apply (CLX_TERM_MULTIPLY, step, digit->values));
    }

  return FALSE;
}

static gboolean
cross (const Reach *read, const Reach *write, gboolean start_together)
{
  gboolean crosses = FALSE;

  for (guint d = 0; d < 3; d++)
    {
      ClxInterval common = clx_interval_meet (widen (read, d, read->index[d].all),
                                              widen (write, d, write->index[d].all));

      if (start_together && common.low > common.high)
        return FALSE;
      crosses |= cross_on_axis (read, write, d);
    }

  return crosses;
}

gboolean
clx_items_may_collide (const ClxKernelFacts *facts, const ClxLaunchShape *shape, guint source,
                       guint destination, gboolean start_together)
{
  const ClxPointerModel *pointers = facts->model->pointers;
  g_autoptr (ClxEvaluator) evaluator = NULL;
  g_autoptr (GArray) reads = NULL;
  g_autoptr (GArray) writes = NULL;

  if (pointers == NULL || shape->global[0] * shape->global[1] * shape->global[2] <= 1)
    return FALSE;

  evaluator = clx_evaluator_new (facts->model, shape);
  reads = list_reaches (evaluator, pointers[source].accesses, FALSE);
  writes = list_reaches (evaluator, pointers[destination].accesses, TRUE);
  for (guint r = 0; r < reads->len; r++)
    for (guint w = 0; w < writes->len; w++)
      if (cross (&g_array_index (reads, Reach, r), &g_array_index (writes, Reach, w),
                 start_together))
        return TRUE;

  return FALSE;
}
