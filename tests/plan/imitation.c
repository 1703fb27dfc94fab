#include "imitation.h"

#include "clexec/source/generate/clx-fusion-group-private.h"

Imitation imitation;

ClxFusionCost __real_clx_fusion_group_estimate (const ClxFusionGroup *group);
ClxFusionCost __wrap_clx_fusion_group_estimate (const ClxFusionGroup *group);

/* A millisecond for memory, and the rest for halos. */
ClxFusionCost
__wrap_clx_fusion_group_estimate (const ClxFusionGroup *group)
{
  double n_phases = group->stages[group->n_stages - 1].phase + 1;

  if (imitation.best_phases == 0)
    return __real_clx_fusion_group_estimate (group);

  return (ClxFusionCost){
    1e6 * (1 + n_phases * n_phases / imitation.best_phases / imitation.best_phases),
    imitation.compile_s * n_phases,
  };
}
