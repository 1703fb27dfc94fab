#pragma once

#include "clexec/plan/clx-graph-private.h"

/* A flow says which stages pass which contents to each other on the way to one output. It holds for
 * one key of the graph, and never changes. */

/* What a buffer holds from one writer to the next. Version i is input i as it was given. The others
 * have the same numbers in every flow of a graph. */
typedef struct
{
  guint variable;
  guint node; /* that writes it, or CLX_NONE */
} ClxVersion;

/* What a node does with one buffer. At least one of the versions is not CLX_NONE. */
typedef struct
{
  guint variable;
  guint before; /* the version that it reads or changes, unless it replaces all of that */
  guint after;  /* the version that it makes, if it writes */
} ClxTouch;

/* A stage outside loops, or a loop with its body. */
typedef struct
{
  guint stage;
  GArray *touches;
  GArray *scalars;    /* the scalar inputs and sizes that it, or a shape of its buffers, uses */
  gboolean is_needed; /* for the output */
} ClxFlowNode;

typedef struct
{
  const ClxGraph *graph;
  guint8 *key;
  GArray *nodes;
  GArray *versions;
  guint output; /* a version */
} ClxFlow;

/* Borrows @graph. @output is a variable. */
ClxFlow *clx_flow_new (const ClxGraph *graph, const guint8 *values, guint output);
ClxFlow *clx_flow_ref (ClxFlow *self);
void clx_flow_unref (ClxFlow *self);

static inline ClxFlowNode *
clx_flow_get_node (const ClxFlow *self, guint index)
{
  return &g_array_index (self->nodes, ClxFlowNode, index);
}

static inline const ClxVersion *
clx_flow_get_version (const ClxFlow *self, guint index)
{
  return &g_array_index (self->versions, ClxVersion, index);
}

static inline ClxTouch *
clx_flow_node_get_touch (const ClxFlowNode *self, guint index)
{
  return &g_array_index (self->touches, ClxTouch, index);
}

/* Combines into @spread, for each node, the @marks of the inputs and sizes that it uses and the
 * entries of the nodes that it follows from. */
void clx_flow_spread (const ClxFlow *self, const guint64 *marks,
                      guint64 (*combine) (guint64 a, guint64 b), guint64 *spread);
