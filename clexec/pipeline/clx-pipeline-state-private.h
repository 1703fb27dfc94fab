#pragma once

#include "clexec/pipeline/run/clx-pipeline-statistics-private.h"
#include "clexec/pipeline/run/clx-plan-cache-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

G_BEGIN_DECLS

/* A runner is a pipeline on one device. It holds the application's kernels and context, so its last
 * reference goes back to the thread that asked for it. */
typedef struct _ClxRunner ClxRunner;

struct _ClxRunner
{
  gatomicrefcount n_refs;
  ClxHome home;
  ClxContext *context;
  ClxScope *scope;
  ClxRecipe *recipe;
  ClxPlanCache *plans;
  ClxRunner *original; /* whose statistics its runs count in, if not its own */

  GMutex lock; /* guards the statistics */
  ClxPipelineStatistics statistics;
};

/* Takes over @recipe. The runner's scope is a new one within @parent. */
ClxRunner *clx_runner_new (ClxContext *context, ClxScope *parent, ClxRecipe *recipe,
                           ClxRunner *original);
ClxRunner *clx_runner_ref (ClxRunner *self);
void clx_runner_unref (ClxRunner *self);

void clx_runner_count_start (ClxRunner *self);

/* @report is NULL for a run that gave no result. */
void clx_runner_count_end (ClxRunner *self, const ClxReport *report, const ClxTally *tally);
ClxPipelineStatistics *clx_runner_copy_statistics (ClxRunner *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxRunner, clx_runner_unref)

G_END_DECLS
