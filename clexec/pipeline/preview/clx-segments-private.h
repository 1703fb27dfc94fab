#pragma once

#include "clexec/pipeline/preview/clx-flow-private.h"

#define CLX_MAX_CUT_INPUTS 64

/* Nodes of a flow that run together. The lists are of guint, in rising order. */
typedef struct
{
  GArray *nodes;
  GArray *inputs;  /* the versions that it takes from earlier segments and from the inputs */
  GArray *outputs; /* those that later segments take, or else the output of the flow */
} ClxSegment;

/* Divides the nodes that the output needs by which of @inputs affect them, so that a change of one
 * leaves whole segments as they were. They come in an order in which they can run, and the last has
 * the output. It also has the nodes with @is_joined, and all that follow from them. */
GArray *clx_flow_cut (const ClxFlow *flow, const GArray *inputs, const gboolean *is_joined);

static inline const ClxSegment *
clx_segments_get (const GArray *segments, guint index)
{
  return &g_array_index (segments, ClxSegment, index);
}
