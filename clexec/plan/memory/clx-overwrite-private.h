#pragma once

#include "clexec/plan/clx-candidates-private.h"

/* How much of a buffer's old contents outlasts a kernel, or reaches its results. */
typedef enum
{
  CLX_OVERWRITE_NONE,  /* it does not write the buffer, and may read it */
  CLX_OVERWRITE_ALL,   /* it writes every byte, and reads none before that */
  CLX_OVERWRITE_FIXED, /* it does not read, and writes the same bytes whatever the data */
  CLX_OVERWRITE_OTHER,
} ClxOverwrite;

ClxOverwrite clx_find_overwrite (const ClxCandidates *all, const ClxFusionStage *stage,
                                 guint buffer);
