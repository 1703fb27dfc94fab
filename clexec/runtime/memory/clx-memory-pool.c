#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-bulk-copy-private.h"
#include "clexec/runtime/profile/clx-statistics-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

/**
 * ClxMemoryPool:
 *
 * Keeps the device memory of dropped buffers and images, and of finished runs, for the next. It
 * keeps about three times what was lately taken and given back, within a limit.
 *
 * It also keeps the books: an allocation that cannot fit first empties the pool, and then fails
 * with %CLX_ERROR_OUT_OF_MEMORY. The pool empties itself when [iface@Gio.MemoryMonitor] warns.
 *
 * Get it from [method@Context.get_memory_pool]. It may be shared between threads.
 */
struct _ClxMemoryPool
{
  GObject parent_instance;
  ClxRuntime *runtime;
};

G_DEFINE_FINAL_TYPE (ClxMemoryPool, clx_memory_pool, G_TYPE_OBJECT)

static void
clx_memory_pool_finalize (GObject *object)
{
  g_clear_pointer (&CLX_MEMORY_POOL (object)->runtime, clx_runtime_disown);

  G_OBJECT_CLASS (clx_memory_pool_parent_class)->finalize (object);
}

static void
clx_memory_pool_class_init (ClxMemoryPoolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = clx_memory_pool_finalize;
}

static void
clx_memory_pool_init (ClxMemoryPool *self)
{
}

static void
trim (ClxRuntime *runtime, guint64 keep_bytes)
{
  /* Allocations may give memory back to the host pool, and that drops handles in turn. */
  clx_allocation_pool_trim (runtime, keep_bytes);
  clx_host_pool_trim (runtime->host_pool);
  clx_handle_set_release_dropped (&runtime->handles);
  clx_bulk_copy_trim (runtime);
}

static void
trim_all (gpointer data)
{
  g_autoptr (ClxRuntime) runtime = data;

  trim (runtime, 0);
}

static void
on_low_memory (GMemoryMonitor *monitor, GMemoryMonitorWarningLevel level, gpointer unused)
{
  if (!clx_process_is_forked ())
    clx_runtime_run_for_each (trim_all);
}

/* The monitor is GIO's singleton and signals in the main context that first asked for it. Asking
 * from the global one gives the application the monitor that it would have got itself, and spares
 * a script without a main loop, which could never be warned, the connection to the bus. */
static gboolean
watch_memory (gpointer unused)
{
  g_signal_connect (g_memory_monitor_dup_default (), "low-memory-warning",
                    G_CALLBACK (on_low_memory), NULL);
  return G_SOURCE_REMOVE;
}

ClxMemoryPool *
clx_memory_pool_new (ClxRuntime *runtime)
{
  ClxMemoryPool *self = g_object_new (CLX_TYPE_MEMORY_POOL, NULL);
  static int is_watching;

  if (runtime != NULL && g_atomic_int_compare_and_exchange (&is_watching, FALSE, TRUE))
    g_idle_add (watch_memory, NULL);

  self->runtime = clx_runtime_own (runtime);
  return self;
}

/**
 * clx_memory_pool_get_limit_bytes:
 * @self: a memory pool
 *
 * Gets how much unused memory the pool keeps at most.
 *
 * Returns: the limit in bytes
 */
guint64
clx_memory_pool_get_limit_bytes (ClxMemoryPool *self)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (CLX_IS_MEMORY_POOL (self), 0);

  if (self->runtime == NULL || clx_process_is_forked ())
    return 0;

  locker = g_mutex_locker_new (&self->runtime->allocations.lock);
  return self->runtime->allocations.limit_bytes;
}

/**
 * clx_memory_pool_set_limit_bytes:
 * @self: a memory pool
 * @limit_bytes: the limit; 0 turns reuse off
 *
 * Sets how much unused memory the pool keeps at most, and frees what is beyond it. The default is
 * half of the device's memory.
 */
void
clx_memory_pool_set_limit_bytes (ClxMemoryPool *self, guint64 limit_bytes)
{
  g_return_if_fail (CLX_IS_MEMORY_POOL (self));

  if (self->runtime == NULL || clx_process_is_forked ())
    return;

  g_mutex_lock (&self->runtime->allocations.lock);
  self->runtime->allocations.limit_bytes = limit_bytes;
  g_mutex_unlock (&self->runtime->allocations.lock);
  clx_allocation_pool_trim (self->runtime, limit_bytes);
}

/**
 * clx_memory_pool_trim:
 * @self: a memory pool
 * @keep_bytes: how much unused device memory may stay
 * @error: return location for an error
 *
 * Frees unused device memory, oldest first, and the host memory that is kept for transfers.
 *
 * Returns: %FALSE if the context is closed
 */
gboolean
clx_memory_pool_trim (ClxMemoryPool *self, guint64 keep_bytes, GError **error)
{
  g_return_val_if_fail (CLX_IS_MEMORY_POOL (self), FALSE);

  if (!clx_runtime_check (self->runtime, error))
    return FALSE;

  trim (self->runtime, keep_bytes);
  return TRUE;
}

/**
 * clx_memory_pool_get_statistics:
 * @self: a memory pool
 * @error: return location for an error
 *
 * Reads the counters.
 *
 * Returns: (transfer full): the statistics, or %NULL if the context is closed
 */
ClxMemoryPoolStatistics *
clx_memory_pool_get_statistics (ClxMemoryPool *self, GError **error)
{
  ClxMemoryPoolStatistics statistics;
  ClxAllocationPool *pool;

  g_return_val_if_fail (CLX_IS_MEMORY_POOL (self), NULL);

  if (!clx_runtime_check (self->runtime, error))
    return NULL;

  pool = &self->runtime->allocations;
  g_mutex_lock (&pool->lock);
  statistics =
      (ClxMemoryPoolStatistics){ pool->n_allocations, pool->n_reuses, pool->demand.active_bytes,
                                 pool->pooled_bytes, pool->peak_bytes };
  g_mutex_unlock (&pool->lock);

  return clx_statistics_box (&statistics);
}
