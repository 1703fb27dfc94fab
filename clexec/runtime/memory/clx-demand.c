#include "clexec/runtime/memory/clx-demand-private.h"

/* A program may take turns at a few jobs, which cannot use each other's memory. */
#define N_JOBS 3
#define MIN_ALLOWANCE_BYTES ((guint64) 32 << 20)

/* A period is so many changes, and more while much is in use, so that it outlasts any one job. */
#define MIN_PERIOD 1024
#define PERIOD_FOR_EACH_ACTIVE 8

static void
note_change (ClxRecentDemand *self)
{
  self->low_bytes[0] = MIN (self->low_bytes[0], self->active_bytes);
  self->high_bytes[0] = MAX (self->high_bytes[0], self->active_bytes);
  self->max_active = MAX (self->max_active, self->n_active);
  if (++self->n_changes < MIN_PERIOD + PERIOD_FOR_EACH_ACTIVE * self->max_active)
    return;

  self->low_bytes[1] = self->low_bytes[0];
  self->high_bytes[1] = self->high_bytes[0];
  self->low_bytes[0] = self->high_bytes[0] = self->active_bytes;
  self->max_active = self->n_active;
  self->n_changes = 0;
}

void
clx_recent_demand_add (ClxRecentDemand *self, gsize size_bytes)
{
  self->active_bytes += size_bytes;
  self->n_active++;
  note_change (self);
}

void
clx_recent_demand_remove (ClxRecentDemand *self, gsize size_bytes)
{
  self->active_bytes -= size_bytes;
  self->n_active--;
  note_change (self);
}

guint64
clx_recent_demand_get_allowance (const ClxRecentDemand *self)
{
  guint64 swing_bytes =
      MAX (self->high_bytes[0], self->high_bytes[1]) - MIN (self->low_bytes[0], self->low_bytes[1]);

  return MAX (N_JOBS * swing_bytes, MIN_ALLOWANCE_BYTES);
}
