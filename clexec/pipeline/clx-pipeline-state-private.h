#pragma once

#include "clexec/pipeline/run/clx-pipeline-statistics-private.h"
#include "clexec/pipeline/run/clx-plan-cache-private.h"
#include "clexec/pipeline/strips/clx-strips-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

/* A pipeline state is a pipeline on one device. It holds the application's kernels and context, so
 * its last reference goes back to the thread that asked for it. */
typedef struct _ClxPipelineState ClxPipelineState;

struct _ClxPipelineState
{
  gatomicrefcount n_refs;
  ClxOwnerThread owner_thread;
  ClxContext *context;
  ClxScope *scope;
  ClxGraph *graph;
  ClxPlanCache *plans;
  ClxStrips *strips;
  ClxPipelineState *original; /* whose statistics its runs count in, if not its own */

  GMutex lock; /* guards the statistics */
  ClxPipelineStatistics statistics;
};

/* Takes over @graph. The pipeline state's scope is a new one within @parent. */
ClxPipelineState *clx_pipeline_state_new (ClxContext *context, ClxScope *parent, ClxGraph *graph,
                                          ClxPipelineState *original);
ClxPipelineState *clx_pipeline_state_ref (ClxPipelineState *self);
void clx_pipeline_state_unref (ClxPipelineState *self);

void clx_pipeline_state_count_start (ClxPipelineState *self);

/* @report is NULL for a run that gave no result. */
void clx_pipeline_state_count_end (ClxPipelineState *self, const ClxReport *report,
                                   const ClxTally *tally);
ClxPipelineStatistics *clx_pipeline_state_copy_statistics (ClxPipelineState *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPipelineState, clx_pipeline_state_unref)
