#pragma once

#include "clexec/base/clx-shape-private.h"
#include "clexec/runtime/clx-types-private.h"

/* An allocation is one piece of device memory, with a note of the commands that last used it.
 * It goes back to the memory pool with its last reference, even while the device still works on it:
 * its next user is ordered after those commands. An empty shape gets one without memory. */
ClxAllocation *clx_allocation_acquire (ClxRuntime *runtime, const ClxShape *shape,
                                       ClxStorage storage, GError **error);

/* The same for what the host will probably read. If the device shares the host's memory, a large
 * buffer then lies in memory that an array can take over: see clx_work_hand_over(). */
ClxAllocation *clx_allocation_acquire_for_host (ClxRuntime *runtime, const ClxShape *shape,
                                                ClxStorage storage, GError **error);

/* Fails as clx_allocation_acquire() would with @used_bytes of the device taken. It allocates
 * nothing. */
gboolean clx_allocation_check (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage,
                               guint64 used_bytes, GError **error);

/* Whether kernels can read straight from @bytes: not if the device has memory of its own, or @bytes
 * lacks the alignment. Pass 0 if a kernel may count on any alignment at all. */
gboolean clx_allocation_can_borrow (ClxRuntime *runtime, GBytes *bytes, gsize alignment);

/* A buffer over such bytes, or NULL if the driver refuses. Nothing may write to it, and the work
 * that uses it keeps @bytes alive. */
ClxAllocation *clx_allocation_borrow (ClxRuntime *runtime, GBytes *bytes);

/* Notes that other code has the handle. The memory then never serves anything else. */
void clx_allocation_share (ClxAllocation *self);

/* The root for other code's @memory, which is no sub-buffer: the one that it has, or a new one.
 * Takes over a reference to @memory. */
ClxAllocation *clx_allocation_adopt (ClxRuntime *runtime, cl_mem memory, gsize size_bytes);

ClxAllocation *clx_allocation_ref (ClxAllocation *self);
void clx_allocation_unref (ClxAllocation *self);

/* The allocation that a view is part of, or else @self. Allocations with one root may overlap. */
ClxAllocation *clx_allocation_get_root (ClxAllocation *self);
gboolean clx_allocation_overlaps (ClxAllocation *a, ClxAllocation *b);
ClxStorage clx_allocation_get_storage (ClxAllocation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxAllocation, clx_allocation_unref)
