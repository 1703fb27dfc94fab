#pragma once

#include "workbench.h"

/* A seeded pipeline of integer stages, with branches, maps, reductions, axes, loops and included
 * pipelines. */
typedef struct _RandomGraph RandomGraph;

/* Its inputs are “x” and “y”, of uint[h, w], and these, of uint. */
#define RANDOM_GRAPH_N_SLIDERS 4
extern const char *const random_graph_sliders[RANDOM_GRAPH_N_SLIDERS];

/* Inputs for a graph, and what they must give. That is found by launching the stages one by one
 * through the engine, with no planner. It never changes, and threads may share it. */
typedef struct _RandomRun RandomRun;

RandomGraph *random_graph_new (guint32 seed);
void random_graph_free (RandomGraph *graph);
ClxPipeline *random_graph_build (const RandomGraph *graph);

/* Each @variant has other data and other scalars. @graph must outlive the run. */
RandomRun *random_run_new (const RandomGraph *graph, guint32 variant);
void random_run_free (RandomRun *run);

/* A table for one execution, which may change the buffers in it. A graph that takes one buffer for
 * both of its inputs has it on the device in any case. */
GHashTable *random_run_make_inputs (const RandomRun *run, gboolean on_device);

/* Aborts unless the outputs, and a buffer among @inputs, hold what they must. */
void random_run_check (const RandomRun *run, GHashTable *inputs, ClxPipelineResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RandomGraph, random_graph_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RandomRun, random_run_free)
