#pragma once

#include "clexec/pipeline/clx-pipeline-state-private.h"

typedef enum
{
  CLX_RUN_FLAGS_NONE = 0,
  CLX_RUN_FLAGS_TIMED = 1 << 0,
  CLX_RUN_FLAGS_DOWNLOAD = 1 << 1, /* the result has its outputs on the host instead */
} ClxRunFlags;

/* Work that runs the pipeline once and gives a ClxPipelineResult. Takes over @progress, which may
 * be NULL; the work keeps @owner, which may be too. */
ClxWork *clx_run_new (ClxPipelineState *state, ClxInputs *inputs, ClxRunFlags flags, gpointer owner,
                      ClxProgress *progress, GError **error);

/* Gives such work, while it is deferred, a copy of its inputs. Returns the old ones, to drop. */
ClxInputs *clx_run_swap_inputs (ClxWork *work, ClxInputs *inputs);

/* clx_work_run() for such work. A cancel ends it at once also while its plan is being built. */
ClxPipelineResult *clx_run_execute (ClxWork *work, GCancellable *cancellable, GError **error);

/* Work that runs the pipeline on copies of its inputs until every local size is settled. */
ClxWork *clx_run_new_tuning (ClxPipelineState *state, ClxInputs *inputs, GError **error);
