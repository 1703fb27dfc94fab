#pragma once

#include "clexec/base/clx-array-private.h"
#include "clexec/runtime/memory/clx-allocation-private.h"
#include "clexec/runtime/memory/clx-memory.h"

struct _ClxMemory
{
  GObject parent_instance;
  ClxContext *context;
  ClxShape shape;
  ClxStorage storage;

  GMutex lock;               /* guards all below */
  ClxAllocation *allocation; /* NULL once released, and while the contents are on the host */
  ClxArray *on_host;         /* those contents, or NULL */
  ClxFence *upload;          /* of the work that brought them to the allocation, or NULL */
};

/* Allocates. */
ClxMemory *clx_memory_new (ClxContext *context, const char *element_type, const gsize *axes,
                           gsize n_axes, ClxStorage storage, GError **error);

/* A ClxBuffer or ClxImage, by the storage of @allocation, which it refs. For any thread. */
ClxMemory *clx_memory_new_for_allocation (ClxContext *context, ClxAllocation *allocation,
                                          const ClxShape *shape);

/* The same for contents that take no device memory until some work needs them there. @array, which
 * it refs, holds none of the application's memory. */
ClxMemory *clx_memory_new_on_host (ClxContext *context, ClxArray *array, ClxStorage storage);

/* A new reference to such contents, or NULL if they are not on the host. */
ClxArray *clx_memory_ref_host_array (ClxMemory *self);

/* Like clx_memory_read(), but the array may share its memory with @self. If that spares a copy, the
 * contents move to the host. The async form takes over @task. */
ClxArray *clx_memory_share (ClxMemory *self, GError **error);
void clx_memory_share_async (ClxMemory *self, GTask *task);

/* Blocks until contents that are on their way to the device have arrived. */
gboolean clx_memory_await_upload (ClxMemory *self, GError **error);

const ClxShape *clx_memory_peek_shape (ClxMemory *self);

/* A new reference. Fails if the memory was released or is not of @runtime; the message is a clause
 * to follow "but". */
ClxAllocation *clx_memory_ref_allocation (ClxMemory *self, ClxRuntime *runtime, GError **error);

/* The same in its own context, with a message that is a sentence. */
ClxAllocation *clx_memory_ref_own_allocation (ClxMemory *self, GError **error);
