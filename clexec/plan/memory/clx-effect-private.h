#pragma once

#include "clexec/plan/clx-planner-private.h"
#include "clexec/plan/memory/clx-coverage-private.h"

/* What a stage of any kind but a loop does with the memory of one operand, at the plan's sizes. */
typedef struct
{
  gboolean is_understood;
  gboolean reads; /* what it has not written itself */
  gboolean writes_by_data;
  gboolean writes_by_round; /* where it writes may depend on the index of a loop */
  ClxPart read;
  ClxWrite write;
} ClxEffect;

ClxEffect clx_planner_find_effect (const ClxPlanner *self, guint index, guint position);
ClxPart clx_planner_get_whole (const ClxPlanner *self, guint variable);
