#pragma once

#include "clexec/plan/clx-check-group-private.h"

/* NULL, or a sentence that says why one kernel for @group would cost more than it saves. */
char *clx_check_merge_cost (const ClxFusionGroup *group);

/* Gives an obstacle to the candidates whose copies of a kernel there is no time to compile. */
void clx_limit_copies (ClxCandidate *candidates, guint n_candidates,
                       const ClxFusionBuffer *buffers);
