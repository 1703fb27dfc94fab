#pragma once

#include "clexec/runtime/profile/clx-recording.h"
#include "clexec/runtime/schedule/clx-fence-private.h"

typedef struct
{
  const char *name;
  ClxActivity activity;
  int queue; /* or -1 for time spent on the host */
  gint64 start_ns, duration_ns;
} ClxSpan;

/* The spans of one recording, as they come in. */
typedef struct
{
  GMutex lock; /* guards all below */
  GCond settled;
  GArray *spans;
  GStringChunk *names;
  guint n_pending;
  guint64 n_dropped;
  char *name;
} ClxSpanLog;

ClxSpanLog *clx_span_log_new (const char *name);
void clx_span_log_unref (ClxSpanLog *self);

/* Blocks until the commands that it was given have ended. */
void clx_span_log_settle (ClxSpanLog *self);

/* Both do nothing unless the profiler is recording. The second is for a span that ends now. */
void clx_profile_fence (ClxFence *fence, ClxActivity activity, const char *name);
void clx_profile_host (ClxRuntime *runtime, ClxActivity activity, const char *name,
                       gint64 start_us);

/* Takes over the settled @log. */
ClxRecording *clx_recording_new (ClxSpanLog *log, const char *device_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxSpanLog, clx_span_log_unref)
