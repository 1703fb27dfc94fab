#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

/**
 * ClxActivity:
 * @CLX_ACTIVITY_KERNEL: a launch, or a stage of a pipeline
 * @CLX_ACTIVITY_TRANSFER: an upload, download, copy or fill
 * @CLX_ACTIVITY_BUILD: compiling a program, or loading it from the cache
 *
 * What a profiler timed.
 */
typedef enum
{
  CLX_ACTIVITY_KERNEL,
  CLX_ACTIVITY_TRANSFER,
  CLX_ACTIVITY_BUILD,
} ClxActivity;

#define CLX_TYPE_TIMING (clx_timing_get_type ())

typedef struct _ClxTiming ClxTiming;

CLX_AVAILABLE_IN_1_0
GType clx_timing_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxTiming *clx_timing_ref (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
void clx_timing_unref (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
const char *clx_timing_get_name (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
ClxActivity clx_timing_get_activity (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_timing_get_count (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
gint64 clx_timing_get_total_ns (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
gint64 clx_timing_get_min_ns (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
gint64 clx_timing_get_median_ns (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
gint64 clx_timing_get_p95_ns (ClxTiming *self);
CLX_AVAILABLE_IN_1_0
gint64 clx_timing_get_max_ns (ClxTiming *self);

#define CLX_TYPE_RECORDING (clx_recording_get_type ())

typedef struct _ClxRecording ClxRecording;

CLX_AVAILABLE_IN_1_0
GType clx_recording_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxRecording *clx_recording_ref (ClxRecording *self);
CLX_AVAILABLE_IN_1_0
void clx_recording_unref (ClxRecording *self);
CLX_AVAILABLE_IN_1_0
const char *clx_recording_get_name (ClxRecording *self);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_recording_list_timings (ClxRecording *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_recording_get_n_dropped (ClxRecording *self);
CLX_AVAILABLE_IN_1_0
char *clx_recording_to_trace_json (ClxRecording *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxTiming, clx_timing_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxRecording, clx_recording_unref)

G_END_DECLS
