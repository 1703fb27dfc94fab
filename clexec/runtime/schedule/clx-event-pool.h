#pragma once

#include <clexec/runtime/profile/clx-statistics.h>
#include <clexec/runtime/schedule/clx-event.h>

G_BEGIN_DECLS

#define CLX_TYPE_EVENT_POOL (clx_event_pool_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxEventPool, clx_event_pool, CLX, EVENT_POOL, GObject)

CLX_AVAILABLE_IN_1_0
ClxEvent *clx_event_pool_acquire (ClxEventPool *self, ClxEventKind kind, const char *name,
                                  GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_event_pool_acquire_async (ClxEventPool *self, ClxEventKind kind, const char *name,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxEvent *clx_event_pool_acquire_finish (ClxEventPool *self, GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_0
ClxEventPoolStatistics *clx_event_pool_get_statistics (ClxEventPool *self, GError **error);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_pool_close (ClxEventPool *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_event_pool_close_async (ClxEventPool *self, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_pool_close_finish (ClxEventPool *self, GAsyncResult *result, GError **error);

G_END_DECLS
