#pragma once

#include "clexec/plan/clx-dependencies-private.h"

#define CLX_PLAN_MAX_LANES 4

/* For each lane, one more than the index of a step on it; or 0 for none. */
typedef struct
{
  guint steps[CLX_PLAN_MAX_LANES];
} ClxClock;

/* Where a step goes. A lane is an in-order queue. */
typedef struct
{
  guint lane;
  gboolean is_awaited; /* by a step on another lane */
  ClxClock waits;      /* the steps on other lanes that it has to be told to wait for */
  ClxClock ancestors;  /* the latest steps that are sure to have ended before it starts */
} ClxPlacement;

/* Places @steps, which are in an order that is right, so that every step follows those whose
 * buffers it reads or overwrites. Returns one placement for each. */
ClxPlacement *clx_place_steps (const ClxVertex *steps, guint n_steps, guint n_buffers,
                               guint *n_lanes);

static inline gboolean
clx_clock_covers (const ClxClock *clock, const ClxClock *other)
{
  for (guint lane = 0; lane < CLX_PLAN_MAX_LANES; lane++)
    if (other->steps[lane] > clock->steps[lane])
      return FALSE;

  return TRUE;
}
