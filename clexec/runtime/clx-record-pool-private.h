#pragma once

#include "clexec/runtime/clx-record-private.h"

G_BEGIN_DECLS

typedef struct
{
  GMutex lock; /* guards all below but the last two counters, which are atomic */
  GQueue active, idle;
  gboolean closed;
  guint64 n_created, n_recycled, n_hits;
  gsize n_profiling_queries, n_driver_events;
} ClxRecordPool;

ClxRecord *clx_record_acquire (ClxCore *core);

/* For clx_record_unref(). */
void clx_record_recycle (ClxRecord *record);

/* Once the device has drained: ends every record that is left, and frees the idle ones. */
void clx_record_pool_close (ClxCore *core);

/* Once the core has no users either. */
void clx_record_pool_release_events (ClxCore *core);

G_END_DECLS
