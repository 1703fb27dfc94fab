#pragma once

#include "clexec/runtime/clx-block-private.h"
#include "clexec/runtime/clx-memory.h"

G_BEGIN_DECLS

struct _ClxMemory
{
  GObject parent_instance;
  ClxContext *context;
  ClxShape shape;
  ClxStorage storage;

  GMutex lock;     /* guards block */
  ClxBlock *block; /* NULL once released */
};

/* Allocates. */
ClxMemory *clx_memory_new (ClxContext *context, const char *element_type, const gsize *axes,
                           gsize n_axes, ClxStorage storage, GError **error);

/* A ClxBuffer or ClxImage, by the storage of @block, which it refs. Any thread may make one. */
ClxMemory *clx_memory_new_for_block (ClxContext *context, ClxBlock *block, const ClxShape *shape);
const ClxShape *clx_memory_peek_shape (ClxMemory *self);

/* A new reference. Fails if the memory was released or is not of @core; the message is a clause
 * to follow "but". */
ClxBlock *clx_memory_ref_block (ClxMemory *self, ClxCore *core, GError **error);

/* The same in its own context, with a message that is a sentence. */
ClxBlock *clx_memory_ref_own_block (ClxMemory *self, GError **error);

G_END_DECLS
