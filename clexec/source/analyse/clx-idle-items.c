/* A box around the items that write says nothing of a test such as “x != 0” or “i % 2”. But with
 * one item's ids, such a test can be worked out. */

#include "clexec/source/analyse/clx-own-element-private.h"

/* Along each axis: the first two, and the last. */
#define N_SAMPLES 3

static gboolean
writes_any (ClxEvaluator *evaluator, const GPtrArray *accesses)
{
  for (guint i = 0; i < accesses->len; i++)
    if (((const ClxAccessEntry *) accesses->pdata[i])->writes &&
        clx_evaluator_reach (evaluator, accesses->pdata[i]))
      return TRUE;

  return FALSE;
}

gboolean
clx_has_idle_item (ClxEvaluator *evaluator, const GPtrArray *accesses, const guint64 extent[3])
{
  guint n[3];

  for (guint d = 0; d < 3; d++)
    n[d] = MIN (extent[d], N_SAMPLES);

  for (guint sample = 0; sample < n[0] * n[1] * n[2]; sample++)
    {
      ClxInterval ids[3];

      for (guint d = 0, rest = sample; d < 3; rest /= n[d++])
        ids[d].low = ids[d].high = rest % n[d] + 1 < n[d] ? rest % n[d] : (gint64) extent[d] - 1;

      clx_evaluator_set_items (evaluator, ids);
      if (!writes_any (evaluator, accesses))
        return TRUE;
    }

  return FALSE;
}
