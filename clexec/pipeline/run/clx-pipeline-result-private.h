#pragma once

#include "clexec/pipeline/run/clx-pipeline-result.h"
#include "clexec/plan/report/clx-report-private.h"

typedef struct
{
  ClxMemory *memory;
  ClxArray *array; /* only from a stream, or from strips */
} ClxOutput;

struct _ClxPipelineResult
{
  ClxReport *report;
  ClxTally tally;
  gint64 duration_ns;
  guint64 peak_bytes;
  ClxOutput outputs[];
};

/* An empty result, for a run to fill in before anyone sees it. */
ClxPipelineResult *clx_pipeline_result_new (ClxReport *report);
