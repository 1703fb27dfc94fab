#pragma once

#include "clexec/pipeline/clx-pipeline-state-private.h"
#include "clexec/pipeline/preview/clx-segments-private.h"

/* A slice is a segment as a graph of its own. Its first inputs and its outputs are those of the
 * segment, in their order. It writes no input and no output twice: where a stage would, it works on
 * a copy. */
typedef struct
{
  ClxPipelineState *state; /* which any thread may free */
  GArray *inputs;          /* the versions */
  GArray *outputs;         /* likewise */
  GArray *variables;       /* for each of its own, that of the whole graph */
  GArray *stages;          /* likewise, or CLX_NONE for a copy or a fill that was added */
} ClxSlice;

/* The same for two segments, of any flows of one graph, that give the same slice. */
GBytes *clx_slice_make_key (const ClxFlow *flow, const ClxSegment *segment);

/* It borrows the kernels of the flow's graph, and may compile its copies. Its runs are within
 * @scope. */
ClxSlice *clx_slice_new (const ClxFlow *flow, const ClxSegment *segment, ClxContext *context,
                         ClxScope *scope, GError **error);
ClxSlice *clx_slice_ref (ClxSlice *self);
void clx_slice_unref (ClxSlice *self);

/* The inputs of a run, from those of the whole graph. @kept has the data for each of its versions
 * that is no input there; without it, they only serve to find a plan. @wanted may be NULL. */
ClxInputs *clx_slice_bind (const ClxSlice *self, const ClxInputs *whole, const ClxInputData *kept,
                           const ClxWanted *wanted);

/* Writes how much of each version that it takes is needed for @wanted. Only the plan that will run
 * can tell, so this may compile. */
gboolean clx_slice_find_regions (const ClxSlice *self, const ClxInputs *whole,
                                 const ClxWanted *wanted, ClxRegion *regions, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxSlice, clx_slice_unref)
