#pragma once

#include "clexec/pipeline/clx-pipeline-private.h"

/* One input as the application gave it last. */
typedef struct
{
  GValue value;  /* unset if it has none; a run replaces an array by its own copy */
  guint64 stamp; /* tells its values apart, and is higher for a later change */
} ClxPreviewInput;

/* A part of the output, not yet checked against its shape. No axes stand for all of it. */
typedef struct
{
  guint n_axes;
  gsize origin[CLX_MAX_AXES];
  gsize shape[CLX_MAX_AXES];
} ClxViewport;

/* What a preview shares with its run, which may outlive it. Only its main context uses it. */
typedef struct
{
  ClxPipeline *pipeline;
  const ClxGraph *graph;
  ClxScope *scope;
  guint output; /* a variable of the graph */

  ClxPreviewInput *inputs;
  ClxViewport viewport;
  guint64 max_kept_bytes;
} ClxPreviewState;

/* Fails if the pipeline is closed or has no such output. */
gboolean clx_preview_state_check (ClxPipeline *pipeline, const char *output, GError **error);

/* Of arguments that have passed that check. */
ClxPreviewState *clx_preview_state_new (ClxPipeline *pipeline, const char *output);
ClxPreviewState *clx_preview_state_ref (ClxPreviewState *self);
void clx_preview_state_unref (ClxPreviewState *self);

/* Drops the inputs, and all else that takes memory. */
void clx_preview_state_empty (ClxPreviewState *self);

/* Runs with the inputs as they are now. @task gets a ClxPipelineResult whose one output is on the
 * host. Takes over @task. */
void clx_preview_run_start (ClxPreviewState *state, GTask *task);
