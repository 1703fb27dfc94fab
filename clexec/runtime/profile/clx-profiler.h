#pragma once

#include <clexec/runtime/profile/clx-recording.h>

G_BEGIN_DECLS

#define CLX_TYPE_PROFILER (clx_profiler_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxProfiler, clx_profiler, CLX, PROFILER, GObject)

CLX_AVAILABLE_IN_1_0
gboolean clx_profiler_start (ClxProfiler *self, const char *name, GError **error);
CLX_AVAILABLE_IN_1_0
gboolean clx_profiler_is_recording (ClxProfiler *self);
CLX_AVAILABLE_IN_1_0
ClxRecording *clx_profiler_stop (ClxProfiler *self, GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_profiler_stop_async (ClxProfiler *self, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxRecording *clx_profiler_stop_finish (ClxProfiler *self, GAsyncResult *result, GError **error);

G_END_DECLS
