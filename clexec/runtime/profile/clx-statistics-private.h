#pragma once

#include "clexec/runtime/profile/clx-statistics.h"

struct _ClxMemoryPoolStatistics
{
  guint64 allocations, reuses, active_bytes, pooled_bytes, peak_bytes;
};

struct _ClxEventPoolStatistics
{
  guint64 created, recycled, hits, misses, active, pooled, profiling_queries, driver_events;
};

struct _ClxQueuePoolStatistics
{
  guint64 created, reuses, active, commands;
};

struct _ClxProgramCacheStatistics
{
  guint64 memory_hits, disk_hits, misses, rejected, writes, failed_writes;
};

/* A reference-counted copy of one of the above. */
#define clx_statistics_box(statistics) g_atomic_rc_box_dup (sizeof *(statistics), statistics)
