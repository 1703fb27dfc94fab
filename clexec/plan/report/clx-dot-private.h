#pragma once

#include "clexec/plan/clx-plan-private.h"

/* The plan as a graph in the language of Graphviz. */
char *clx_plan_to_dot (const ClxPlan *plan);
