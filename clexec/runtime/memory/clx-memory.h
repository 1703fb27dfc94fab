#pragma once

#include <clexec/base/clx-array.h>
#include <clexec/runtime/clx-context.h>
#include <clexec/runtime/schedule/clx-event-list.h>

G_BEGIN_DECLS

#define CLX_TYPE_MEMORY (clx_memory_get_type ())
#ifndef __GI_SCANNER__
#define CLX_MEMORY(object) (G_TYPE_CHECK_INSTANCE_CAST ((object), CLX_TYPE_MEMORY, ClxMemory))
#define CLX_IS_MEMORY(object) (G_TYPE_CHECK_INSTANCE_TYPE ((object), CLX_TYPE_MEMORY))
#endif

typedef struct _ClxMemory ClxMemory;
typedef struct _ClxMemoryClass ClxMemoryClass;

struct _ClxMemoryClass
{
  /*< private >*/
  GObjectClass parent_class;
};

CLX_AVAILABLE_IN_1_0
GType clx_memory_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxContext *clx_memory_get_context (ClxMemory *self);
CLX_AVAILABLE_IN_1_0
const char *clx_memory_get_element_type (ClxMemory *self);
CLX_AVAILABLE_IN_1_0
const gsize *clx_memory_get_shape (ClxMemory *self, gsize *n_axes);
CLX_AVAILABLE_IN_1_0
gsize clx_memory_get_size_bytes (ClxMemory *self);

CLX_AVAILABLE_IN_1_0
ClxArray *clx_memory_read (ClxMemory *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_memory_read_async (ClxMemory *self, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxArray *clx_memory_read_finish (ClxMemory *self, GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_0
ClxArray *clx_memory_read_region (ClxMemory *self, const gsize *origin, gsize n_origin,
                                  const gsize *shape, gsize n_axes, GCancellable *cancellable,
                                  GError **error);
CLX_AVAILABLE_IN_1_0
void clx_memory_read_region_async (ClxMemory *self, const gsize *origin, gsize n_origin,
                                   const gsize *shape, gsize n_axes, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxArray *clx_memory_read_region_finish (ClxMemory *self, GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_1
gboolean clx_memory_read_into (ClxMemory *self, ClxArray *destination, GCancellable *cancellable,
                               GError **error);
CLX_AVAILABLE_IN_1_1
void clx_memory_read_into_async (ClxMemory *self, ClxArray *destination, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_1
gboolean clx_memory_read_into_finish (ClxMemory *self, GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_memory_write (ClxMemory *self, ClxArray *array, GCancellable *cancellable,
                           GError **error);
CLX_AVAILABLE_IN_1_0
void clx_memory_write_async (ClxMemory *self, ClxArray *array, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_memory_write_finish (ClxMemory *self, GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_0
gboolean clx_memory_write_region (ClxMemory *self, const gsize *origin, gsize n_origin,
                                  ClxArray *array, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_memory_write_region_async (ClxMemory *self, const gsize *origin, gsize n_origin,
                                    ClxArray *array, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_memory_write_region_finish (ClxMemory *self, GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
ClxEvent *clx_memory_fill (ClxMemory *self, const GValue *value, ClxEventList *wait_list,
                           GError **error);
CLX_AVAILABLE_IN_1_0
ClxEvent *clx_memory_fill_region (ClxMemory *self, const gsize *origin, gsize n_origin,
                                  const gsize *shape, gsize n_axes, const GValue *value,
                                  ClxEventList *wait_list, GError **error);
CLX_AVAILABLE_IN_1_0
ClxEvent *clx_memory_copy (ClxMemory *self, ClxMemory *destination, ClxEventList *wait_list,
                           GError **error);
CLX_AVAILABLE_IN_1_0
ClxEvent *clx_memory_copy_region (ClxMemory *self, const gsize *origin, gsize n_origin,
                                  const gsize *shape, gsize n_axes, ClxMemory *destination,
                                  const gsize *destination_origin, gsize n_destination_origin,
                                  ClxEventList *wait_list, GError **error);

CLX_AVAILABLE_IN_1_0
void clx_memory_release (ClxMemory *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxMemory, g_object_unref)

G_END_DECLS
