#pragma once

#include "clexec/runtime/clx-block-private.h"
#include "clexec/runtime/clx-memory.h"

G_BEGIN_DECLS

/* A ClxBuffer or ClxImage, by the storage of @block, which it refs. Any thread may make one. */
ClxMemory *clx_memory_new_for_block (ClxContext *context, ClxBlock *block, const ClxShape *shape);
const ClxShape *clx_memory_peek_shape (ClxMemory *self);

/* A new reference. Fails if the memory was released or is not of @core; the message is a clause
 * to follow "but". */
ClxBlock *clx_memory_ref_block (ClxMemory *self, ClxCore *core, GError **error);

G_END_DECLS
