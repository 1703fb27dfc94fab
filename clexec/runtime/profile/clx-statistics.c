#include "clexec/runtime/profile/clx-statistics-private.h"

/**
 * ClxMemoryPoolStatistics:
 *
 * The counters of a [class@MemoryPool] at one moment. They never change.
 */
G_DEFINE_BOXED_TYPE (ClxMemoryPoolStatistics, clx_memory_pool_statistics,
                     clx_memory_pool_statistics_ref, clx_memory_pool_statistics_unref)

/**
 * clx_memory_pool_statistics_ref:
 * @self: statistics
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxMemoryPoolStatistics *
clx_memory_pool_statistics_ref (ClxMemoryPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_memory_pool_statistics_unref:
 * @self: (transfer full): statistics
 *
 * Drops a reference.
 */
void
clx_memory_pool_statistics_unref (ClxMemoryPoolStatistics *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release (self);
}

/**
 * clx_memory_pool_statistics_get_allocations:
 * @self: statistics
 *
 * Gets how often the driver was asked for memory.
 *
 * Returns: the count
 */
guint64
clx_memory_pool_statistics_get_allocations (ClxMemoryPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->allocations;
}

/**
 * clx_memory_pool_statistics_get_reuses:
 * @self: statistics
 *
 * Gets how often memory came from the pool instead.
 *
 * Returns: the count
 */
guint64
clx_memory_pool_statistics_get_reuses (ClxMemoryPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->reuses;
}

/**
 * clx_memory_pool_statistics_get_active_bytes:
 * @self: statistics
 *
 * Gets the bytes that buffers, images and runs hold.
 *
 * Returns: the size in bytes
 */
guint64
clx_memory_pool_statistics_get_active_bytes (ClxMemoryPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->active_bytes;
}

/**
 * clx_memory_pool_statistics_get_pooled_bytes:
 * @self: statistics
 *
 * Gets the bytes that are kept for reuse.
 *
 * Returns: the size in bytes
 */
guint64
clx_memory_pool_statistics_get_pooled_bytes (ClxMemoryPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->pooled_bytes;
}

/**
 * clx_memory_pool_statistics_get_peak_bytes:
 * @self: statistics
 *
 * Gets the most bytes that were ever active at once.
 *
 * Returns: the size in bytes
 */
guint64
clx_memory_pool_statistics_get_peak_bytes (ClxMemoryPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->peak_bytes;
}

/**
 * ClxEventPoolStatistics:
 *
 * The counters of a [class@EventPool] at one moment. They never change.
 */
G_DEFINE_BOXED_TYPE (ClxEventPoolStatistics, clx_event_pool_statistics,
                     clx_event_pool_statistics_ref, clx_event_pool_statistics_unref)

/**
 * clx_event_pool_statistics_ref:
 * @self: statistics
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxEventPoolStatistics *
clx_event_pool_statistics_ref (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_event_pool_statistics_unref:
 * @self: (transfer full): statistics
 *
 * Drops a reference.
 */
void
clx_event_pool_statistics_unref (ClxEventPoolStatistics *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release (self);
}

/**
 * clx_event_pool_statistics_get_created:
 * @self: statistics
 *
 * Gets how many records were allocated.
 *
 * Returns: the count
 */
guint64
clx_event_pool_statistics_get_created (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->created;
}

/**
 * clx_event_pool_statistics_get_recycled:
 * @self: statistics
 *
 * Gets how often a record came back and was kept for reuse.
 *
 * Returns: the count
 */
guint64
clx_event_pool_statistics_get_recycled (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->recycled;
}

/**
 * clx_event_pool_statistics_get_hits:
 * @self: statistics
 *
 * Gets how often a pooled record was handed out.
 *
 * Returns: the count
 */
guint64
clx_event_pool_statistics_get_hits (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->hits;
}

/**
 * clx_event_pool_statistics_get_misses:
 * @self: statistics
 *
 * Gets how often the pool was empty when asked.
 *
 * Returns: the count
 */
guint64
clx_event_pool_statistics_get_misses (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->misses;
}

/**
 * clx_event_pool_statistics_get_active:
 * @self: statistics
 *
 * Gets how many records are in use, by the application or by clexec itself.
 *
 * Returns: the count
 */
guint64
clx_event_pool_statistics_get_active (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->active;
}

/**
 * clx_event_pool_statistics_get_pooled:
 * @self: statistics
 *
 * Gets how many records wait for reuse.
 *
 * Returns: the count
 */
guint64
clx_event_pool_statistics_get_pooled (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->pooled;
}

/**
 * clx_event_pool_statistics_get_profiling_queries:
 * @self: statistics
 *
 * Gets how often the driver was asked for a time.
 *
 * Returns: the count
 */
guint64
clx_event_pool_statistics_get_profiling_queries (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->profiling_queries;
}

/**
 * clx_event_pool_statistics_get_driver_events:
 * @self: statistics
 *
 * Gets how many `cl_event` objects the records have stood for. Those cannot be reused.
 *
 * Returns: the count
 */
guint64
clx_event_pool_statistics_get_driver_events (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->driver_events;
}

/**
 * clx_event_pool_statistics_get_hit_rate:
 * @self: statistics
 *
 * Gets the share of requests that a pooled record served.
 *
 * Returns: a number from 0 to 1
 */
double
clx_event_pool_statistics_get_hit_rate (ClxEventPoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->hits > 0 ? (double) self->hits / (double) (self->hits + self->misses) : 0;
}

/**
 * ClxQueuePoolStatistics:
 *
 * The counters of the command queues of a [class@Context] at one moment. They never change.
 */
G_DEFINE_BOXED_TYPE (ClxQueuePoolStatistics, clx_queue_pool_statistics,
                     clx_queue_pool_statistics_ref, clx_queue_pool_statistics_unref)

/**
 * clx_queue_pool_statistics_ref:
 * @self: statistics
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxQueuePoolStatistics *
clx_queue_pool_statistics_ref (ClxQueuePoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_queue_pool_statistics_unref:
 * @self: (transfer full): statistics
 *
 * Drops a reference.
 */
void
clx_queue_pool_statistics_unref (ClxQueuePoolStatistics *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release (self);
}

/**
 * clx_queue_pool_statistics_get_created:
 * @self: statistics
 *
 * Gets how many queues there are.
 *
 * Returns: the count
 */
guint64
clx_queue_pool_statistics_get_created (ClxQueuePoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->created;
}

/**
 * clx_queue_pool_statistics_get_reuses:
 * @self: statistics
 *
 * Gets how often a run or a transfer got a queue that was there already.
 *
 * Returns: the count
 */
guint64
clx_queue_pool_statistics_get_reuses (ClxQueuePoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->reuses;
}

/**
 * clx_queue_pool_statistics_get_active:
 * @self: statistics
 *
 * Gets how many queues are lent to runs and transfers.
 *
 * Returns: the count
 */
guint64
clx_queue_pool_statistics_get_active (ClxQueuePoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->active;
}

/**
 * clx_queue_pool_statistics_get_commands:
 * @self: statistics
 *
 * Gets how many launches, fills, copies and markers the queues were given.
 *
 * Returns: the count
 */
guint64
clx_queue_pool_statistics_get_commands (ClxQueuePoolStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->commands;
}

/**
 * ClxProgramCacheStatistics:
 *
 * The counters of the program cache of a [class@Context] at one moment. They never change.
 */
G_DEFINE_BOXED_TYPE (ClxProgramCacheStatistics, clx_program_cache_statistics,
                     clx_program_cache_statistics_ref, clx_program_cache_statistics_unref)

/**
 * clx_program_cache_statistics_ref:
 * @self: statistics
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxProgramCacheStatistics *
clx_program_cache_statistics_ref (ClxProgramCacheStatistics *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_program_cache_statistics_unref:
 * @self: (transfer full): statistics
 *
 * Drops a reference.
 */
void
clx_program_cache_statistics_unref (ClxProgramCacheStatistics *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release (self);
}

/**
 * clx_program_cache_statistics_get_memory_hits:
 * @self: statistics
 *
 * Gets how many builds were found in memory.
 *
 * Returns: the count
 */
guint64
clx_program_cache_statistics_get_memory_hits (ClxProgramCacheStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->memory_hits;
}

/**
 * clx_program_cache_statistics_get_disk_hits:
 * @self: statistics
 *
 * Gets how many builds were loaded from the user's cache folder.
 *
 * Returns: the count
 */
guint64
clx_program_cache_statistics_get_disk_hits (ClxProgramCacheStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->disk_hits;
}

/**
 * clx_program_cache_statistics_get_misses:
 * @self: statistics
 *
 * Gets how many builds went to the compiler.
 *
 * Returns: the count
 */
guint64
clx_program_cache_statistics_get_misses (ClxProgramCacheStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->misses;
}

/**
 * clx_program_cache_statistics_get_rejected:
 * @self: statistics
 *
 * Gets how many entries on disk were damaged, or refused by the driver.
 *
 * Returns: the count
 */
guint64
clx_program_cache_statistics_get_rejected (ClxProgramCacheStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->rejected;
}

/**
 * clx_program_cache_statistics_get_writes:
 * @self: statistics
 *
 * Gets how many entries were written.
 *
 * Returns: the count
 */
guint64
clx_program_cache_statistics_get_writes (ClxProgramCacheStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->writes;
}

/**
 * clx_program_cache_statistics_get_failed_writes:
 * @self: statistics
 *
 * Gets how many entries could not be written.
 *
 * Returns: the count
 */
guint64
clx_program_cache_statistics_get_failed_writes (ClxProgramCacheStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->failed_writes;
}
