/* What a kernel's guards and indices come to in one launch. */

#include "clexec/base/clx-refuse-private.h"
#include "clexec/source/analyse/clx-model-private.h"

#define NARROW_LIMIT (1u << 23)

gboolean
clx_model_is_exact (const ClxKernelModel *model, const guint32 factors[CLX_N_FACTORS])
{
  for (guint i = 0; i < model->narrow->len; i++)
    if (clx_polynomial_evaluate (&g_array_index (model->narrow, ClxPolynomial, i), factors) >=
        NARROW_LIMIT)
      return FALSE;

  return TRUE;
}

gboolean
clx_model_apply_guards (const ClxKernelModel *model, const guint32 factors[CLX_N_FACTORS],
                        guint64 ends[3])
{
  gboolean is_exact = clx_model_is_exact (model, factors);
  gboolean all_known = TRUE;

  for (guint i = 0; i < model->guards->len; i++)
    {
      const ClxGuard *guard = &g_array_index (model->guards, ClxGuard, i);
      guint32 bound = clx_polynomial_evaluate (&guard->bound, factors);

      if (is_exact && bound <= G_MAXINT32)
        ends[guard->dimension] = MIN (ends[guard->dimension], bound);
      else
        all_known = FALSE;
    }

  return all_known;
}

/* FALSE if no item gets past the guards, or if it is not known which is the last that does. */
static gboolean
find_last_item (const ClxKernelFacts *facts, const gsize global[3], const gsize offset[3],
                const gint64 *amounts, guint32 factors[CLX_N_FACTORS])
{
  guint64 ends[3];

  for (guint d = 0; d < 3; d++)
    {
      ends[d] = (guint64) offset[d] + global[d];
      if (ends[d] > G_MAXINT32)
        return FALSE;

      factors[CLX_FACTOR_SIZE + d] = global[d];
      factors[CLX_FACTOR_ID + d] = MAX (ends[d], 1) - 1;
    }

  for (guint i = 0; i < facts->n_parameters; i++)
    factors[CLX_FACTOR_PARAMETER + i] =
        facts->parameters[i].decides_layout ? MIN ((guint64) amounts[i], G_MAXUINT32) : G_MAXUINT32;

  if (!clx_model_is_exact (facts->model, factors) ||
      !clx_model_apply_guards (facts->model, factors, ends))
    return FALSE;

  for (guint d = 0; d < 3; d++)
    factors[CLX_FACTOR_ID + d] = ends[d] - 1;
  return ends[0] > offset[0] && ends[1] > offset[1] && ends[2] > offset[2];
}

gboolean
clx_check_overrun (const ClxKernelFacts *facts, const gsize global[3], const gsize offset[3],
                   const gint64 *amounts, guint *culprit, GError **error)
{
  const ClxKernelModel *model = facts->model;
  guint32 factors[CLX_N_FACTORS];

  if (!model->reaches_any || !find_last_item (facts, global, offset, amounts, factors))
    return TRUE;

  for (guint i = 0; i < facts->n_parameters; i++)
    {
      const ClxPointerModel *pointer = &model->pointers[i];
      guint64 element_bytes = model->parameters[i]->size_bytes * MAX (pointer->vector_width, 1);
      guint32 last = pointer->is_always_reached ? clx_polynomial_evaluate (&pointer->index, factors)
                                                : G_MAXUINT32;

      *culprit = i;
      if (last <= G_MAXINT32 && (last + 1) * element_bytes > (guint64) amounts[i])
        return clx_refuse (error, CLX_ERROR_OUT_OF_RANGE,
                           "the range reaches its element %u, and the buffer has room for "
                           "%" G_GUINT64_FORMAT,
                           last, amounts[i] / element_bytes);
    }

  return TRUE;
}
