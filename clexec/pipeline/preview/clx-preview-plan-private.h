#pragma once

#include "clexec/base/clx-region-private.h"
#include "clexec/pipeline/preview/clx-slice-private.h"

/* A part of the output, not yet checked against its shape. No axes stand for all of it. */
typedef struct
{
  guint n_axes;
  gsize origin[CLX_MAX_AXES];
  gsize shape[CLX_MAX_AXES];
} ClxViewport;

/* Every change of an input or a size gets a higher stamp than all before it. The stamp of a version
 * is the highest of those that can affect it, so it tells whether kept contents still hold. */
typedef struct
{
  guint64 stamp; /* 0 for nothing */
  ClxRegion region;
} ClxContents;

/* What one run of a preview has to do. Working it out may compile, so a worker does that. */
typedef struct
{
  /* Given. */
  const ClxGraph *graph;
  guint output;
  ClxContext *context;
  ClxScope *scope;
  const ClxInputs *inputs;
  ClxViewport viewport;
  guint64 max_kept_bytes; /* 0 runs it all as one slice */
  guint64 max_buffer_bytes;
  guint64 *stamps;     /* of each input and size */
  guint64 mode_stamp;  /* which affects all versions */
  guint64 first_stamp; /* the highest before the first run */
  guint64 drag_stamp;  /* what has a higher one will be out of date again by the next run */
  gboolean is_panning; /* and so will the viewport */
  GArray *kept;        /* ClxContents of the first versions */
  ClxFlow *flow;       /* of the last run or NULL, and then of this one */
  GHashTable *slices;  /* by their keys; added to, and thinned out */

  /* Worked out. What is kept and of no use is taken out of @kept. */
  GPtrArray *due;      /* the slices to run, in order */
  ClxContents *needed; /* for each version that passes between slices, and the output */
} ClxPreviewPlan;

GHashTable *clx_slices_new (void);

gboolean clx_preview_plan_work_out (ClxPreviewPlan *self, GError **error);

/* The needed region of each of @versions, for g_free(); NULL without a viewport. */
ClxWanted *clx_preview_plan_list_wanted (const ClxPreviewPlan *self, const GArray *versions);
void clx_preview_plan_clear (ClxPreviewPlan *self);
