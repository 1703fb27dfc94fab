#pragma once

#include "clexec/plan/clx-links-private.h"

/* Returns the groups in the order in which they run, each a GArray of its candidates in theirs.
 * Gives a reason to every link that is not merged, and adds the shared reads that led to a merge.
 *
 * A group may be made of smaller ones, its parts. Sets @parts to a number for each candidate, which
 * is the same within a part and rises in an order in which the parts can run. */
GPtrArray *clx_fuse_candidates (const ClxCandidates *all, const GPtrArray *needs, GArray *links,
                                guint **parts);
