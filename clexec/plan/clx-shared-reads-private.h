#pragma once

#include "clexec/plan/clx-links-private.h"

/* As ClxLinks, the pairs of candidates that read the same contents, where that is a good part of
 * the memory traffic of both. Each is paired with only the last few before it. */
GArray *clx_find_shared_reads (const ClxCandidates *all);

/* Why the candidate could take longer in a merged kernel than by itself, to follow its name; or
 * NULL if all it does is to stream through memory. */
const char *clx_candidate_get_risk (const ClxCandidates *all, const ClxCandidate *candidate);
