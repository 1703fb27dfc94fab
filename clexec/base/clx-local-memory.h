#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

#define CLX_TYPE_LOCAL_MEMORY (clx_local_memory_get_type ())

typedef struct _ClxLocalMemory ClxLocalMemory;

CLX_AVAILABLE_IN_1_0
GType clx_local_memory_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxLocalMemory *clx_local_memory_ref (ClxLocalMemory *self);
CLX_AVAILABLE_IN_1_0
void clx_local_memory_unref (ClxLocalMemory *self);
CLX_AVAILABLE_IN_1_0
ClxLocalMemory *clx_local_memory_new (const char *declaration, GError **error);
CLX_AVAILABLE_IN_1_0
const char *clx_local_memory_get_declaration (ClxLocalMemory *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxLocalMemory, clx_local_memory_unref)

G_END_DECLS
