#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"

/* The latest command on each queue out of some set of commands. Queues run in order, so waiting
 * for these is waiting for the whole set. */
typedef struct
{
  ClxFence **fences;
  guint len, allocated;
} ClxUses;

/* Dropping a fence may call the driver, which is not done under a lock. So these two put the
 * references that they no longer need here, to be dropped later. */
typedef struct
{
  ClxFence *first[16];
  guint len;
  GPtrArray *more;
} ClxFenceBin;

void clx_uses_add (ClxUses *self, ClxFence *fence, ClxFenceBin *bin);
void clx_uses_reset (ClxUses *self, ClxFenceBin *bin);
void clx_uses_clear (ClxUses *self);

void clx_fence_bin_add (ClxFenceBin *self, ClxFence *fence);
void clx_fence_bin_empty (ClxFenceBin *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxFenceBin, clx_fence_bin_empty)
