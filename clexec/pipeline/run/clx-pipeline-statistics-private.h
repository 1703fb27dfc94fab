#pragma once

#include "clexec/pipeline/run/clx-pipeline-statistics.h"

struct _ClxPipelineStatistics
{
  guint64 runs;
  guint64 stages_run;
  guint64 runs_in_flight;
  guint64 plans;
  guint64 fusions_found;
  guint64 fusions_applied;
  guint64 reused_bytes;
};
