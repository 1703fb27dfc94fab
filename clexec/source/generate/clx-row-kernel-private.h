#pragma once

#include "clexec/source/generate/clx-fusion-legality-private.h"
#include "clexec/source/generate/clx-generate-fused-private.h"

/* A row kernel is a GPU's form for phases that end in reductions along the last axis, and use their
 * results in the same row, as those of a softmax do. A team of items has one row in its registers
 * from the first phase to the last. */

/* A buffer that the items hold across phases. */
typedef struct
{
  const ClxBufferLayout *layout; /* in the first phase that has it, or NULL if it is not held */
  gboolean loads;
  gboolean stores;
} ClxHeldBuffer;

typedef struct
{
  const ClxFusionGroup *group;
  guint n_phases;
  ClxFusionGroup *phases;
  ClxLayout **layouts;
  ClxHeldBuffer *held; /* for each buffer */
  guint n_steps;       /* of an item along its row; the last ones may lie beyond it */
  guint n_loaded;      /* elements in each */
} ClxRowKernel;

/* NULL, and why, if the phases of @group cannot be one. */
ClxRowKernel *clx_row_kernel_new (const ClxFusionGroup *group, char **reason);
void clx_row_kernel_free (ClxRowKernel *self);

ClxFused *clx_generate_row_kernel (const ClxRowKernel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxRowKernel, clx_row_kernel_free)
