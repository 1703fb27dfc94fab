#pragma once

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
  ClxLifetime lifetime;
  gsize size_bytes;
  guint format; /* only buffers of one format share a slot; those of format 0 may differ in size */
} ClxDemand;

/* Gives each buffer a slot, or CLX_NONE. Two share one only if every use of the first has ended
 * before the second's first, and an output's slot is no larger than the output.
 * Returns, for each slot, the largest buffer in it. */
GArray *clx_assign_slots (const ClxVertex *steps, const ClxPlacement *placements, guint n_steps,
                          const ClxDemand *demands, guint n_buffers, guint *slots);
