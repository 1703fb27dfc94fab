#pragma once

#include <glib.h>

/* How far a pool's use has swung of late. Memory that is held all along does not count, since
 * nothing idle could stand in for it. Zero it to start. */
typedef struct
{
  guint64 active_bytes;
  guint64 low_bytes[2], high_bytes[2]; /* in this period and the one before */
  guint n_active, max_active, n_changes;
} ClxRecentDemand;

void clx_recent_demand_add (ClxRecentDemand *self, gsize size_bytes);
void clx_recent_demand_remove (ClxRecentDemand *self, gsize size_bytes);

/* How much idle memory is worth keeping. */
guint64 clx_recent_demand_get_allowance (const ClxRecentDemand *self);
