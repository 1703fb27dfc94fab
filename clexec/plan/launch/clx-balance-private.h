#pragma once

#include "clexec/plan/clx-dependencies-private.h"

/* How a stream spreads its items over devices. Times are in microseconds on the host's clock. */

#define CLX_MAX_STREAM_DEVICES 64

typedef struct
{
  guint n_running;
  guint n_ended;  /* well, counted up to 2: the time of the first includes compilation */
  double cost_us; /* from one result to the next while it is busy */
  gint64 last_end_us;
  gint64 busy_since_us;
} ClxLoad;

typedef struct
{
  const ClxLoad *loads;
  guint n_devices;
  guint depth;    /* how many items one device takes at once */
  guint capacity; /* how many the stream holds */
  gint64 now_us;
} ClxBalance;

/* The device among the bits of @allowed that should start the next item, or CLX_NONE to wait. */
guint clx_balance_choose (const ClxBalance *self, guint64 allowed);

/* When the idle @load should take over an item that another device started at @start_us. */
gint64 clx_load_get_takeover_us (const ClxLoad *load, guint depth, gint64 start_us);

void clx_load_start (ClxLoad *load, gint64 now_us);

/* Notes that an item that began at @start_us has ended well, and no longer counts as running. */
void clx_load_measure (ClxLoad *load, gint64 start_us, gint64 end_us);
