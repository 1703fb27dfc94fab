#pragma once

#include "clexec/pipeline/check/clx-check-private.h"
#include "clexec/plan/clx-plan-private.h"

/* Makes a plan whose programs all build, and sets @kernels to a ClxKernel or NULL for each of its
 * steps. A program that does not build is forbidden, and the plan made again. */
ClxPlan *clx_plan_build (const ClxGraph *graph, const guint8 *values, GPtrArray **kernels,
                         GError **error);
