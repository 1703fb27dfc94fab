#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"

G_BEGIN_DECLS

#define CLX_MAX_SPENT_EVENTS 64

typedef struct
{
  GMutex lock; /* guards all below but the last two counters, which are atomic */
  GQueue active, idle;
  cl_event spent[CLX_MAX_SPENT_EVENTS]; /* of recycled records, not yet released */
  guint n_spent;
  gboolean closed;
  guint64 n_created, n_recycled, n_hits;
  gsize n_profiling_queries, n_driver_events;
} ClxRecordPool;

ClxRecord *clx_record_acquire (ClxCore *core);

/* For clx_record_unref(). */
void clx_record_recycle (ClxRecord *record);

/* Whoever drops a record may be a main loop, which must not wait for the driver. So its event is
 * left to the next submit, which calls this, or goes to the background with many others. */
void clx_record_pool_release_spent (ClxCore *core);

/* Once the device has drained: ends every record that is left, and frees the idle ones. */
void clx_record_pool_close (ClxCore *core);

/* Once the core has no users either. */
void clx_record_pool_release_events (ClxCore *core);

G_END_DECLS
