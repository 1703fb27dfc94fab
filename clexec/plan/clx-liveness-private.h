#pragma once

#include "clexec/plan/clx-candidates-private.h"

G_BEGIN_DECLS

/* Where in an order of groups a buffer is used, counting from 1; 0 is nowhere. */
typedef struct
{
  guint first_use;
  guint first_write;
  guint last_use;
} ClxReach;

/* One reach for each buffer. @groups are as from clx_merge_candidates(). */
ClxReach *clx_find_reaches (const ClxCandidates *all, const GPtrArray *groups);

/* Shows @members, which are group number @group, with defined_before and needed_after set
 * for them. A buffer that has neither can live in registers. */
const ClxGroup *clx_group_view_show_live (ClxGroupView *view, const GArray *members, guint group,
                                          const ClxReach *reaches);

G_END_DECLS
