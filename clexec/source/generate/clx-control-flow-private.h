#pragma once

#include "clexec/source/analyse/clx-analysis-private.h"

typedef enum
{
  CLX_CONTROL_BRANCHES = 1 << 0,
  CLX_CONTROL_LOOPS = 1 << 1,
} ClxControlFlow;

/* What a kernel and its helpers may hold. It serves estimates of cost, never legality. */
ClxControlFlow clx_find_control_flow (const ClxKernelFacts *facts);
