#include "clexec/source/analyse/clx-real-private.h"

#include <math.h>

#define MAX_SIZE 24

/* Up to here a float holds every integer. */
#define LARGEST 16777215.0

/* Far more than the errors that the standard allows. */
#define RELATIVE_ERROR 1e-5
#define ABSOLUTE_ERROR 1e-30

/* NaN for unknown. */
typedef struct
{
  double low;
  double high;
} Span;

const ClxReal *
clx_real_new (ClxTerms *terms, ClxReal real)
{
  guint n_operands = real.kind < CLX_REAL_ADD ? 0 : real.kind < CLX_REAL_FLOOR ? 2 : 1;
  ClxReal *copy;

  if ((n_operands > 0 && real.a == NULL) || (n_operands > 1 && real.b == NULL) ||
      (real.kind == CLX_REAL_INTEGER &&
       (real.term == NULL || real.term->dependence != 0 || real.term->height > MAX_SIZE)))
    return NULL;

  real.size = 1 + (real.term != NULL ? real.term->height : 0);
  real.parameters = real.term != NULL ? real.term->parameters : 0;
  for (guint i = 0; i < n_operands; i++)
    {
      real.size += (i == 0 ? real.a : real.b)->size;
      real.parameters |= (i == 0 ? real.a : real.b)->parameters;
    }

  if (real.size > MAX_SIZE)
    return NULL;

  g_ptr_array_add (terms->reals, copy = g_memdup2 (&real, sizeof real));
  return copy;
}

const ClxTerm *
clx_real_to_term (ClxTerms *terms, const ClxReal *real, ClxRealKind rounding)
{
  real = clx_real_new (terms, (ClxReal){ rounding, real });
  return real != NULL
             ? clx_term_rounded (terms, terms->reals->len - 1, real->parameters, real->size)
             : clx_term_unknown (terms, NULL);
}

/* A result that a float holds exactly is the same everywhere. */
static Span
allow_error (Span span, gboolean is_exact)
{
  if (!(fabs (span.low) <= LARGEST && fabs (span.high) <= LARGEST))
    return (Span){ NAN, NAN };
  if (is_exact && span.low == span.high && (float) span.low == span.low &&
      (span.low == 0 || fabs (span.low) > ABSOLUTE_ERROR))
    return span;

  return (Span){ span.low - fabs (span.low) * RELATIVE_ERROR - ABSOLUTE_ERROR,
                 span.high + fabs (span.high) * RELATIVE_ERROR + ABSOLUTE_ERROR };
}

static double
apply (ClxRealKind kind, double a, double b)
{
  static double (*const roundings[]) (double) = { floor, ceil, trunc, round, rint };

  switch (kind)
    {
    case CLX_REAL_ADD:
      return a + b;
    case CLX_REAL_SUBTRACT:
      return a - b;
    case CLX_REAL_MULTIPLY:
      return a * b;
    case CLX_REAL_DIVIDE:
      return a / b;
    case CLX_REAL_MIN:
      return MIN (a, b);
    case CLX_REAL_MAX:
      return MAX (a, b);
    default:
      return roundings[kind - CLX_REAL_FLOOR](a);
    }
}

static Span
evaluate_leaf (const ClxReal *real, const ClxAmount *amounts, ClxTermFunc evaluate, gpointer data)
{
  double value = real->constant;
  ClxInterval range;

  if (real->kind == CLX_REAL_INTEGER)
    {
      range = evaluate (data, real->term);
      return allow_error ((Span){ (double) range.low, (double) range.high }, TRUE);
    }

  if (real->kind == CLX_REAL_ARGUMENT && !amounts[real->term->value / 4].is_known)
    value = NAN;
  else if (real->kind == CLX_REAL_ARGUMENT)
    memcpy (&value, amounts[real->term->value / 4].values, sizeof value);

  return allow_error ((Span){ value, value }, TRUE);
}

static Span
evaluate_span (const ClxReal *real, const ClxAmount *amounts, ClxTermFunc evaluate, gpointer data)
{
  Span a, b = { 0, 0 }, result = { INFINITY, -INFINITY };

  if (real->kind < CLX_REAL_ADD)
    return evaluate_leaf (real, amounts, evaluate, data);

  a = evaluate_span (real->a, amounts, evaluate, data);
  if (real->kind < CLX_REAL_FLOOR)
    b = evaluate_span (real->b, amounts, evaluate, data);
  if (isnan (a.low) || isnan (b.low) || (real->kind == CLX_REAL_DIVIDE && b.low * b.high <= 0))
    return (Span){ NAN, NAN };

  for (guint i = 0; i < 4; i++)
    {
      double corner = apply (real->kind, i & 1 ? a.high : a.low, i & 2 ? b.high : b.low);

      result = (Span){ MIN (result.low, corner), MAX (result.high, corner) };
    }

  return real->kind >= CLX_REAL_MIN ? result : allow_error (result, real->kind != CLX_REAL_DIVIDE);
}

ClxInterval
clx_real_evaluate (const ClxReal *real, const ClxAmount *amounts, ClxTermFunc evaluate,
                   gpointer data)
{
  Span span = evaluate_span (real, amounts, evaluate, data);

  return isnan (span.low) ? CLX_EVERYTHING : (ClxInterval){ (gint64) span.low, (gint64) span.high };
}
