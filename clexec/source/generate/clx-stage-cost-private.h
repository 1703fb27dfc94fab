#pragma once

#include "clexec/source/analyse/clx-model-private.h"
#include "clexec/source/generate/clx-fusion-group-private.h"

/* An estimate, in additions. Loads and stores are left out, as the table of accesses has them. */
typedef struct
{
  /* What one item does, or one round of a grid-stride loop. A vector counts by its components. */
  double n_operations;

  /* The size of the code after inlining and unrolling. A vector counts once. */
  double n_compiled;
} ClxStageCost;

/* For any stage that has facts. The answer is kept in the stage's memo. */
ClxStageCost clx_stage_estimate (const ClxFusionStage *stage, const ClxFusionBuffer *buffers);

/* Whether a pragma stands before it that does not ask for all of it to be unrolled. */
gboolean clx_loop_limits_unrolling (const ClxNode *loop);

/* The sum over the group's stages. */
ClxStageCost clx_fusion_group_sum_costs (const ClxFusionGroup *group);
