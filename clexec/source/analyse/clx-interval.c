/* Interval arithmetic. Whatever would overflow gives everything. */

#include "clexec/source/analyse/clx-term-private.h"

#define EITHER ((ClxInterval){ 0, 1 })

static ClxInterval
bound (gint64 low, gint64 high)
{
  ClxInterval result = { low, high };

  return clx_interval_is_closed (result) ? result : CLX_EVERYTHING;
}

static ClxInterval
decide (gboolean is_true, gboolean is_false)
{
  return is_true || is_false ? (ClxInterval){ is_true, is_true } : EITHER;
}

/* For operations whose extremes lie at the corners. */
static ClxInterval
apply_to_corners (ClxTermKind kind, ClxInterval a, ClxInterval b)
{
  ClxInterval result = { G_MAXINT64, G_MININT64 };

  for (guint i = 0; i < 4; i++)
    {
      gint64 left = i & 1 ? a.high : a.low, right = i & 2 ? b.high : b.low, corner;

      if (kind == CLX_TERM_DIVIDE)
        corner = left / right;
      else if (kind == CLX_TERM_SHIFT_RIGHT)
        corner = left < 0 ? ~(~left >> right) : left >> right;
      else if (__builtin_mul_overflow (left, right, &corner))
        return CLX_EVERYTHING;

      result = clx_interval_join (result, (ClxInterval){ corner, corner });
    }

  return bound (result.low, result.high);
}

static ClxInterval
take_remainder (ClxInterval a, ClxInterval b)
{
  if (b.low <= 0 || !clx_interval_is_closed (b))
    return CLX_EVERYTHING;
  if (clx_interval_is_point (a) && clx_interval_is_point (b))
    return bound (a.low % b.low, a.low % b.low);

  return bound (CLAMP (a.low, 1 - b.high, 0), CLAMP (a.high, 0, b.high - 1));
}

static ClxInterval
mask (ClxInterval a, ClxInterval b)
{
  if (clx_interval_is_point (a) && clx_interval_is_point (b))
    return bound (a.low & b.low, a.low & b.low);

  return bound (0, MIN (a.low >= 0 ? a.high : CLX_ENDLESS, b.low >= 0 ? b.high : CLX_ENDLESS));
}

static ClxInterval
calculate (ClxTermKind kind, ClxInterval a, ClxInterval b)
{
  if (!clx_interval_is_closed (a) || !clx_interval_is_closed (b))
    return CLX_EVERYTHING;
  if (kind == CLX_TERM_ADD)
    return bound (a.low + b.low, a.high + b.high);
  if (kind == CLX_TERM_SUBTRACT)
    return bound (a.low - b.high, a.high - b.low);

  if ((kind == CLX_TERM_DIVIDE && b.low <= 0) ||
      (kind == CLX_TERM_SHIFT_RIGHT && (b.low < 0 || b.high > 62)))
    return CLX_EVERYTHING;

  return apply_to_corners (kind, a, b);
}

ClxInterval
clx_interval_apply (ClxTermKind kind, ClxInterval a, ClxInterval b)
{
  switch (kind)
    {
    case CLX_TERM_REMAINDER:
      return take_remainder (a, b);
    case CLX_TERM_MASK:
      return mask (a, b);
    case CLX_TERM_MIN:
      return (ClxInterval){ MIN (a.low, b.low), MIN (a.high, b.high) };
    case CLX_TERM_MAX:
      return (ClxInterval){ MAX (a.low, b.low), MAX (a.high, b.high) };
    case CLX_TERM_LESS:
      return decide (a.high < b.low, a.low >= b.high);
    case CLX_TERM_EQUAL:
      return decide (clx_interval_is_point (a) && clx_interval_holds (a, b),
                     a.high < b.low || b.high < a.low);
    case CLX_TERM_NOT:
      return decide (a.high == 0, a.low == 1);
    case CLX_TERM_AND:
      return decide (a.low == 1 && b.low == 1, a.high == 0 || b.high == 0);
    default:
      return calculate (kind, a, b);
    }
}
