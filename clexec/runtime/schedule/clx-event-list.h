#pragma once

#include <clexec/runtime/schedule/clx-event.h>

G_BEGIN_DECLS

#define CLX_TYPE_EVENT_LIST (clx_event_list_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxEventList, clx_event_list, CLX, EVENT_LIST, GObject)

CLX_AVAILABLE_IN_1_0
ClxEventList *clx_event_list_new (guint capacity);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_list_add (ClxEventList *self, ClxEvent *event, GError **error);
CLX_AVAILABLE_IN_1_0
ClxEvent *clx_event_list_get (ClxEventList *self, guint index, GError **error);
CLX_AVAILABLE_IN_1_0
guint clx_event_list_get_size (ClxEventList *self);
CLX_AVAILABLE_IN_1_0
void clx_event_list_reset (ClxEventList *self);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_list_wait (ClxEventList *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_event_list_wait_async (ClxEventList *self, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_list_wait_finish (ClxEventList *self, GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_event_list_close (ClxEventList *self);

G_END_DECLS
