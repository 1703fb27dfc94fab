#pragma once

#include "clexec/pipeline/clx-pipeline-private.h"
#include "clexec/pipeline/preview/clx-preview-plan-private.h"

/* One input as the application gave it last. */
typedef struct
{
  GValue value;    /* unset if it has none */
  gboolean is_own; /* a run has replaced the application's array by a copy */
} ClxPreviewInput;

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

  /* See ClxPreviewPlan for these. */
  guint64 last_stamp;
  guint64 *stamps;
  guint64 mode_stamp;
  guint64 first_stamp;
  guint64 drag_stamp;
  gboolean is_panning;
  ClxFlow *flow;
  GHashTable *slices;
  GArray *kept;
  GPtrArray *kept_memory; /* a ClxMemory or NULL for each of those */

  /* Of the last run. */
  guint8 *values;  /* NULL before the first */
  GBytes *changes; /* which inputs had changed for it, and whether the viewport had */
  guint n_alike;   /* how many runs in a row have had these */
  guint64 run_stamp;
  gboolean has_moved; /* the viewport, since then */

  /* The elements of a viewport that the device has had no room for, or 0; and when. */
  guint64 n_crowding;
  guint64 crowding_stamp;
  guint64 sizes_stamp; /* of the last change of a size or of the bound */
} ClxPreviewState;

/* Fails if the pipeline is closed or has no such output. */
gboolean clx_preview_state_check (ClxPipeline *pipeline, const char *output, GError **error);

/* Of arguments that have passed that check. */
ClxPreviewState *clx_preview_state_new (ClxPipeline *pipeline, const char *output);
ClxPreviewState *clx_preview_state_ref (ClxPreviewState *self);
void clx_preview_state_unref (ClxPreviewState *self);

/* Stamps the sizes and the mode where @values differ from those of the last run, and tells whether
 * a drag is under way. */
void clx_preview_state_begin_run (ClxPreviewState *self, const guint8 *values);

/* Keeps @memory for a version, or for NULL nothing. */
void clx_preview_state_keep (ClxPreviewState *self, guint version, const ClxContents *contents,
                             ClxMemory *memory);

/* Drops the inputs, and all else that takes memory. No run may begin or go on afterwards. */
void clx_preview_state_empty (ClxPreviewState *self);
