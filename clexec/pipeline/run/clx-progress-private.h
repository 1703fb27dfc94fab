#pragma once

#include "clexec/pipeline/clx-pipeline.h"

/* Carries the rounds of one run's loops from the thread that submits them to the signal handlers
 * in the thread that asked for the run. */
typedef struct _ClxProgress ClxProgress;

/* These three are for the thread that asks for the run. */
ClxProgress *clx_progress_new (ClxPipeline *pipeline, guint signal_id, GCancellable *cancellable);
void clx_progress_flush (ClxProgress *self);
void clx_progress_free (ClxProgress *self);

/* Cheap enough for every round. @loop lasts as long as the pipeline. */
void clx_progress_report (ClxProgress *self, const char *loop, guint64 round, guint64 repeat,
                          gboolean is_last);
