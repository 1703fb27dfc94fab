#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

/**
 * ClxEventKind:
 * @CLX_EVENT_KIND_PLAIN: stands for a launch, a fill or a copy
 * @CLX_EVENT_KIND_USER: ends when the application completes or fails it
 * @CLX_EVENT_KIND_PROFILING: like a plain event, and its launch is timed
 *
 * What an event is for.
 */
typedef enum
{
  CLX_EVENT_KIND_PLAIN,
  CLX_EVENT_KIND_USER,
  CLX_EVENT_KIND_PROFILING,
} ClxEventKind;

/**
 * ClxEventStatus:
 * @CLX_EVENT_STATUS_PENDING: the device has not been given the work, or the user event is unset
 * @CLX_EVENT_STATUS_SUBMITTED: the device has the work and has not finished it
 * @CLX_EVENT_STATUS_COMPLETE: it ended well
 * @CLX_EVENT_STATUS_FAILED: it ended with an error
 * @CLX_EVENT_STATUS_RELEASED: the event went back to its pool and says nothing any more
 *
 * How far the work behind an event has come.
 */
typedef enum
{
  CLX_EVENT_STATUS_PENDING,
  CLX_EVENT_STATUS_SUBMITTED,
  CLX_EVENT_STATUS_COMPLETE,
  CLX_EVENT_STATUS_FAILED,
  CLX_EVENT_STATUS_RELEASED,
} ClxEventStatus;

#define CLX_TYPE_EVENT (clx_event_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxEvent, clx_event, CLX, EVENT, GObject)

CLX_AVAILABLE_IN_1_0
ClxEventKind clx_event_get_kind (ClxEvent *self);
CLX_AVAILABLE_IN_1_0
const char *clx_event_get_name (ClxEvent *self);
CLX_AVAILABLE_IN_1_0
ClxEventStatus clx_event_get_status (ClxEvent *self);
CLX_AVAILABLE_IN_1_0
GError *clx_event_dup_error (ClxEvent *self);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_wait (ClxEvent *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_event_wait_async (ClxEvent *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_wait_finish (ClxEvent *self, GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_0
gint64 clx_event_get_queued_ns (ClxEvent *self, GError **error);
CLX_AVAILABLE_IN_1_0
gint64 clx_event_get_submitted_ns (ClxEvent *self, GError **error);
CLX_AVAILABLE_IN_1_0
gint64 clx_event_get_start_ns (ClxEvent *self, GError **error);
CLX_AVAILABLE_IN_1_0
gint64 clx_event_get_end_ns (ClxEvent *self, GError **error);
CLX_AVAILABLE_IN_1_0
gint64 clx_event_get_duration_ns (ClxEvent *self, GError **error);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_complete (ClxEvent *self, GError **error);
CLX_AVAILABLE_IN_1_0
gboolean clx_event_fail (ClxEvent *self, const char *message, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_event_release (ClxEvent *self);

G_END_DECLS
