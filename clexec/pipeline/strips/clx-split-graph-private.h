#pragma once

#include "clexec/plan/clx-graph-private.h"

/* A split graph is a graph restated for strips. Each reduction outside loops has become two stages:
 * a partial reduction into an output of its own, and a fill of the old destination from a new
 * scalar. The host combines the partial results of all strips into that scalar. So whatever uses a
 * total must wait for a later pass over the data. */

typedef struct
{
  guint level;     /* how many totals, one after another, it depends on */
  guint reduction; /* the stage of which it is the partial result, or CLX_NONE */
  guint total;     /* the scalar that this is combined into */
} ClxSplitOutput;

typedef struct
{
  ClxGraph graph; /* its variables, outputs and values begin with those of the original */
  const ClxGraph *original;
  GArray *outputs;  /* of ClxSplitOutput, one for each of the graph's */
  guint *positions; /* of each of the original's stages */
  GPtrArray *owned; /* for g_free() */
  GPtrArray *declarations;
} ClxSplitGraph;

/* Borrows @original. Compiles nothing. */
ClxSplitGraph *clx_split_graph_new (const ClxGraph *original);
void clx_split_graph_free (ClxSplitGraph *self);

static inline const ClxSplitOutput *
clx_split_graph_get_output (const ClxSplitGraph *self, guint index)
{
  return &g_array_index (self->outputs, ClxSplitOutput, index);
}

/* The variable that is cut into strips for the output at @index. */
guint clx_split_graph_get_cut_variable (const ClxSplitGraph *self, guint index);
