#pragma once

#include "clexec/plan/clx-plan-private.h"

/* The text of every generated program that @plan launches, each after a comment with its stages. */
char *clx_plan_to_source (const ClxPlan *plan);
