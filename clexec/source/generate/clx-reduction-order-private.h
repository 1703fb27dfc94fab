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

/* The type in which the result is gathered. */
ClxElementType clx_reduction_get_total_type (const ClxFusionReduction *reduction);

/* NULL if the reductions of @group can share one pass and each give what it gives alone, else a
 * sentence that says why not. */
char *clx_check_reductions (const ClxFusionGroup *group);
