#pragma once

#include "clexec/source/generate/clx-fusion-group-private.h"

/* With the length, this decides which elements of a reduction meet in which order. */
typedef struct
{
  guint group_size;
  guint n_components; /* the neighbouring elements that an item of a GPU takes at a time */
} ClxReductionOrder;

ClxReductionOrder clx_reduction_get_order (const ClxFusionReduction *reduction,
                                           const ClxTarget *target);

static inline gboolean
clx_reduction_is_float_sum (const ClxFusionReduction *reduction)
{
  return reduction->operation == CLX_REDUCE_SUM &&
         clx_scalar_is_float (reduction->into_type.scalar);
}

/* The type in which the result is gathered, or for an index the extreme. */
ClxElementType clx_reduction_get_total_type (const ClxFusionReduction *reduction);

/* NULL if the reductions of @group can share one pass and each give what it gives alone, else a
 * sentence that says why not. */
char *clx_check_reductions (const ClxFusionGroup *group);
