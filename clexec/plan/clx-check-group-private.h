#pragma once

#include "clexec/plan/clx-candidates-private.h"

/* NULL if @members, which are in order and have no other stage between them, can be one kernel.
 * Else a sentence that says why not. It shows them in @view. */
char *clx_check_group (ClxFusionView *view, const GArray *members);

/* Likewise for what @view shows, but for the order of its reductions. */
char *clx_check_shown_group (const ClxFusionView *view);
