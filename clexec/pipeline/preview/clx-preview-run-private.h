#pragma once

#include "clexec/pipeline/preview/clx-preview-state-private.h"

/* Runs with the inputs as they are now. Takes over @task, which gets a ClxPipelineResult whose one
 * output is on the host. */
void clx_preview_run_start (ClxPreviewState *state, GTask *task);
