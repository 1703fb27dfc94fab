#pragma once

#include "clexec/base/clx-shape-private.h"
#include "clexec/runtime/clx-types-private.h"

G_BEGIN_DECLS

typedef enum
{
  CLX_STORAGE_BUFFER,
  CLX_STORAGE_IMAGE,
  CLX_STORAGE_NORMALIZED_IMAGE,
} ClxStorage;

/* A block is one allocation of device memory, with a note of the commands that last used it. It
 * goes back to the memory pool with its last reference, even while the device still works on it:
 * its next user is ordered after those commands. An empty shape gets a block without memory. */
ClxBlock *clx_block_acquire (ClxCore *core, const ClxShape *shape, ClxStorage storage,
                             GError **error);

/* Fails as clx_block_acquire() would with @used_bytes of the device taken. It allocates nothing. */
gboolean clx_block_check (ClxCore *core, const ClxShape *shape, ClxStorage storage,
                          guint64 used_bytes, GError **error);

/* Whether kernels can read straight from @bytes: not if the device has memory of its own, or @bytes
 * lacks the alignment. Pass 0 if a kernel may count on any alignment at all. */
gboolean clx_block_can_borrow (ClxCore *core, GBytes *bytes, gsize alignment);

/* A buffer over such bytes, or NULL if the driver refuses. Nothing may write to it, and the work
 * that uses it keeps @bytes alive. */
ClxBlock *clx_block_borrow (ClxCore *core, GBytes *bytes);

ClxBlock *clx_block_ref (ClxBlock *self);
void clx_block_unref (ClxBlock *self);

/* The allocation that a view is part of, or else @self. Blocks with one root may overlap. */
ClxBlock *clx_block_get_root (ClxBlock *self);
gboolean clx_block_overlaps (ClxBlock *a, ClxBlock *b);
ClxStorage clx_block_get_storage (ClxBlock *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxBlock, clx_block_unref)

G_END_DECLS
