#pragma once

#include "clexec/plan/clx-candidates-private.h"

/* Where in an order of groups a buffer is used, counting from 1; 0 is nowhere. */
typedef struct
{
  guint first_use;
  guint first_write;
  guint last_use;
  GArray *holes; /* or NULL: in pairs, a use and the next one where that overwrites all, rising */
} ClxLiveRange;

/* A ClxLiveRange for each buffer. @groups are as from clx_fuse_candidates(). */
GArray *clx_find_live_ranges (const ClxCandidates *all, const GPtrArray *groups);

/* Shows @members, which are the groups from @first to before @end, with defined_before and
 * needed_after set for them. A buffer that has neither can live in registers. */
const ClxFusionGroup *clx_fusion_view_show_live (ClxFusionView *view, const GArray *members,
                                                 guint first, guint end, const GArray *live_ranges);
