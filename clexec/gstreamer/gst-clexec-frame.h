#pragma once

/* Between video frames and arrays. Where the pixels are the same bytes, nothing is copied. */

#include "gst-clexec-picture.h"

/* The array keeps the frame's buffer mapped for as long as it needs it. */
ClxArray *gst_clexec_frame_read (GstVideoFrame *frame, const GstClexecPicture *picture,
                                 GError **error);

gboolean gst_clexec_frame_write (GstVideoFrame *frame, const GstClexecPicture *picture,
                                 ClxPipelineResult *result, GCancellable *cancellable,
                                 GError **error);
