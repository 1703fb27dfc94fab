#pragma once

#include <clexec/runtime/device/clx-device.h>
#include <clexec/runtime/memory/clx-memory-pool.h>
#include <clexec/runtime/profile/clx-profiler.h>
#include <clexec/runtime/schedule/clx-event-pool.h>

G_BEGIN_DECLS

#define CLX_TYPE_CONTEXT (clx_context_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxContext, clx_context, CLX, CONTEXT, GObject)

CLX_AVAILABLE_IN_1_0
ClxContext *clx_context_new (ClxDevice *device, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_context_new_async (ClxDevice *device, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxContext *clx_context_new_finish (GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
ClxDevice *clx_context_get_device (ClxContext *self);
CLX_AVAILABLE_IN_1_0
ClxMemoryPool *clx_context_get_memory_pool (ClxContext *self);
CLX_AVAILABLE_IN_1_0
ClxEventPool *clx_context_get_event_pool (ClxContext *self);
CLX_AVAILABLE_IN_1_0
ClxProfiler *clx_context_get_profiler (ClxContext *self);
CLX_AVAILABLE_IN_1_0
ClxQueuePoolStatistics *clx_context_get_queue_pool_statistics (ClxContext *self, GError **error);
CLX_AVAILABLE_IN_1_0
ClxProgramCacheStatistics *clx_context_get_program_cache_statistics (ClxContext *self,
                                                                     GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_context_synchronize (ClxContext *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_context_synchronize_async (ClxContext *self, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_context_synchronize_finish (ClxContext *self, GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_0
gboolean clx_context_close (ClxContext *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_context_close_async (ClxContext *self, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_context_close_finish (ClxContext *self, GAsyncResult *result, GError **error);

G_END_DECLS
