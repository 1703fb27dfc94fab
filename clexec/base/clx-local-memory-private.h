#pragma once

#include "clexec/base/clx-declaration-private.h"
#include "clexec/base/clx-local-memory.h"

/* The type and size outside a pipeline. A size that uses a name is an error there, in a clause
 * to follow "but". Cheap enough for every launch. */
gboolean clx_local_memory_get_shape (ClxLocalMemory *self, ClxShape *shape, GError **error);

const ClxDeclaration *clx_local_memory_peek_declaration (ClxLocalMemory *self);

ClxLocalMemory *clx_local_memory_new_take (ClxDeclaration *declaration, GError **error);
