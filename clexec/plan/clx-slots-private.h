#pragma once

#include "clexec/base/clx-shape-private.h"
#include "clexec/plan/clx-placement-private.h"

typedef enum
{
  CLX_LIFETIME_NONE,         /* it needs no memory */
  CLX_LIFETIME_INTERMEDIATE, /* from its first use to its last */
  CLX_LIFETIME_OUTPUT,       /* from its first use on */
  CLX_LIFETIME_INPUT,        /* the whole run */
} ClxLifetime;

typedef struct
{
  ClxShape shape;
  ClxStorage storage;
  ClxLifetime lifetime;
  gsize size_bytes;
  guint format; /* only buffers of one format share a slot; those of format 0 may differ in size */
  guint slot;   /* CLX_NONE if it needs no memory */
  gboolean is_swapped; /* by sweeps, although it is no variable */

  /* In a plan for regions. */
  gboolean is_windowed; /* each run gives memory to a box of it */
  gboolean is_cut;      /* that box is the one that @output is asked for, copied from @source */
  guint output;
  guint source;
} ClxPlanBuffer;

/* Gives each buffer a slot, or CLX_NONE. Two share one only if every use of the first has ended
 * before the second's first, and an output's slot is no larger than the output.
 * Returns, for each slot, the largest buffer in it. */
GArray *clx_assign_slots (const ClxVertex *steps, const ClxPlacement *placements, guint n_steps,
                          ClxPlanBuffer *buffers, guint n_buffers);
