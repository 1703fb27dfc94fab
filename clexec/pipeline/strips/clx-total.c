#include "clexec/base/clx-number-private.h"
#include "clexec/pipeline/strips/clx-total-private.h"

#include <math.h>

/* One component of every part. */
typedef struct
{
  ClxScalar scalar;
  const guint8 *first;
  gsize element_bytes;
  gsize n_parts;
} Column;

ClxElementType
clx_total_get_partial_type (ClxElementType type)
{
  type.scalar = type.scalar == CLX_SCALAR_HALF ? CLX_SCALAR_FLOAT : type.scalar;
  return type;
}

/* Element 0 is the result of the part, and 1 its rounding error. */
static ClxNumber
load (const Column *column, gsize part, guint element)
{
  return clx_number_load (column->scalar,
                          column->first + (2 * part + element) * column->element_bytes);
}

/* Carries the error along as the kernels do. */
static ClxNumber
add_reals (const Column *column)
{
  double sum = 0, error = 0;

  for (gsize i = 0; i < column->n_parts; i++)
    {
      double value = load (column, i, 0).d, next = sum + value, taken = next - sum;

      error += (sum - (next - taken)) + (value - taken) + load (column, i, 1).d;
      sum = next;
    }

  return (ClxNumber){ CLX_NUMBER_REAL, .d = isfinite (error) ? sum + error : sum };
}

/* Wraps around as the type does. */
static ClxNumber
add_integers (const Column *column)
{
  guint n_spare_bits = 64 - 8 * clx_scalar_get_size (column->scalar);
  ClxNumber sum = load (column, 0, 0);

  for (gsize i = 1; i < column->n_parts; i++)
    sum.u += load (column, i, 0).u;

  sum.u <<= n_spare_bits;
  if (sum.kind == CLX_NUMBER_SIGNED)
    sum.i >>= n_spare_bits;
  else
    sum.u >>= n_spare_bits;
  return sum;
}

static gboolean
is_less (ClxNumber a, ClxNumber b)
{
  return a.kind == CLX_NUMBER_REAL     ? a.d < b.d
         : a.kind == CLX_NUMBER_SIGNED ? a.i < b.i
                                       : a.u < b.u;
}

static ClxNumber
find_extreme (const Column *column, ClxReduceOperation operation)
{
  ClxNumber best = load (column, 0, 0);

  for (gsize i = 1; i < column->n_parts; i++)
    {
      ClxNumber value = load (column, i, 0);

      if ((operation == CLX_REDUCE_MIN ? is_less (value, best) : is_less (best, value)) ||
          (value.kind == CLX_NUMBER_REAL && isnan (value.d)))
        best = value;
    }

  return best;
}

void
clx_total_combine (ClxReduceOperation operation, ClxElementType type, const guint8 *parts,
                   gsize n_parts, guint8 *total)
{
  ClxElementType partial = clx_total_get_partial_type (type);

  memset (total, 0, clx_element_type_get_size (type));
  for (guint i = 0; i < type.width; i++)
    {
      Column column = { partial.scalar, parts + i * clx_scalar_get_size (partial.scalar),
                        clx_element_type_get_size (partial), n_parts };
      ClxNumber number = operation != CLX_REDUCE_SUM         ? find_extreme (&column, operation)
                         : clx_scalar_is_float (type.scalar) ? add_reals (&column)
                                                             : add_integers (&column);
      guint8 *place = total + i * clx_scalar_get_size (type.scalar);

      /* Only a real number can be too large for the type. */
      if (!clx_number_store (number, type.scalar, place, NULL))
        {
          number.d = copysign (INFINITY, number.d);
          clx_number_store (number, type.scalar, place, NULL);
        }
    }
}
