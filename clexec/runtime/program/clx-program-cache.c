#include "clexec/base/clx-debug-private.h"
#include "clexec/base/clx-refuse-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/profile/clx-statistics-private.h"
#include "clexec/runtime/program/clx-cache-file-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

#define MAX_IN_MEMORY 128

/* Pruning looks at every entry. */
#define WRITES_BETWEEN_PRUNINGS 32

struct _ClxProgramCache
{
  ClxRuntime *runtime;

  GMutex lock; /* guards all below */
  GCond build_ended;
  guint n_building; /* of those that can be cancelled */
  GQueue recent;    /* of ClxBinary, newest first */
  ClxProgramCacheStatistics statistics;
};

ClxProgramCache *
clx_program_cache_new (ClxRuntime *runtime)
{
  ClxProgramCache *self = g_new0 (ClxProgramCache, 1);

  self->runtime = runtime;
  return self;
}

void
clx_program_cache_free (ClxProgramCache *self)
{
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->build_ended);
  g_free (self);
}

/* Returns the count before. */
static guint64
count (ClxProgramCache *self, guint64 *counter)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return (*counter)++;
}

/* A cache that cannot be written costs time and nothing else, so that is counted, not reported. */
static void
write_entry (ClxProgramCache *self, ClxBinary *binary)
{
  g_autoptr (GBytes) entry = clx_binary_serialize (binary, NULL);

  if (entry == NULL || !clx_cache_file_write (binary->key, entry, NULL))
    count (self, &self->statistics.failed_writes);
  else if (count (self, &self->statistics.writes) % WRITES_BETWEEN_PRUNINGS == 0)
    clx_cache_file_prune (CLX_CACHE_LIMIT_BYTES);
}

void
clx_program_cache_close (ClxProgramCache *self)
{
  GQueue recent;

  g_mutex_lock (&self->lock);
  recent = self->recent;
  g_queue_init (&self->recent);
  g_mutex_unlock (&self->lock);

  g_queue_clear_full (&recent, (GDestroyNotify) clx_binary_unref);
}

/* With the lock held. */
static ClxBinary *
ref_recent (ClxProgramCache *self, const char *key)
{
  for (GList *link = self->recent.head; link != NULL; link = link->next)
    if (g_str_equal (((ClxBinary *) link->data)->key, key))
      {
        g_queue_unlink (&self->recent, link);
        g_queue_push_head_link (&self->recent, link);
        return clx_binary_ref (link->data);
      }

  return NULL;
}

/* Takes @built. Threads that have built one text at once all get the first binary. */
static ClxBinary *
remember (ClxProgramCache *self, ClxBinary *built)
{
  g_autoptr (ClxBinary) own = built, oldest = NULL;
  ClxBinary *first;

  g_mutex_lock (&self->lock);
  first = ref_recent (self, own->key);
  if (first == NULL)
    g_queue_push_head (&self->recent, clx_binary_ref (own));
  if (self->recent.length > MAX_IN_MEMORY)
    oldest = g_queue_pop_tail (&self->recent);
  g_mutex_unlock (&self->lock);

  return first != NULL ? first : g_steal_pointer (&own);
}

static ClxBinary *
find_in_memory (ClxProgramCache *self, const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  ClxBinary *binary = ref_recent (self, key);

  self->statistics.memory_hits += binary != NULL;
  return binary;
}

static ClxBinary *
load_or_compile (ClxProgramCache *self, const char *key, const char *text, const char *flags,
                 GError **error)
{
  gboolean damaged = FALSE;
  g_autoptr (GBytes) entry = clx_cache_file_read (key, &damaged);
  ClxBinary *binary =
      entry != NULL ? clx_binary_deserialize (self->runtime, key, text, flags, entry) : NULL;

  if (binary != NULL)
    {
      count (self, &self->statistics.disk_hits);
      return binary;
    }

  if (entry != NULL || damaged)
    count (self, &self->statistics.rejected);
  count (self, &self->statistics.misses);

  binary = clx_binary_compile (self->runtime, key, text, flags, error);
  if (binary != NULL && !clx_debug_is_set (CLX_DEBUG_NO_CACHE))
    write_entry (self, binary);

  return binary;
}

/* What the compiler has been given cannot be cancelled. So it gets about as much as it can work on
 * at once, and the other builds wait here, where a cancel, a close or the exit drops them. */
static gboolean
take_turn (ClxProgramCache *self, GCancellable *cancellable, GError **error)
{
  guint limit = self->runtime->device->compiles_at_launch ? 2 : g_get_num_processors () + 1;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->n_building >= limit)
    {
      g_cond_wait (&self->build_ended, &self->lock);
      if (clx_process_get_phase () != CLX_PROCESS_RUNNING)
        return clx_refuse (error, CLX_ERROR_CLOSED, "The process is exiting");
      if (!clx_runtime_check (self->runtime, error) ||
          g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
    }

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  self->n_building++;
  return TRUE;
}

static void
end_turn (ClxProgramCache *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->n_building--;
  g_cond_broadcast (&self->build_ended);
}

ClxBinary *
clx_program_cache_get (ClxProgramCache *self, const char *text, const char *flags, const char *name,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (self->runtime, error);
  gint64 start_us = g_get_monotonic_time ();
  g_autofree char *key = NULL;
  ClxBinary *binary;

  if (use == NULL)
    return NULL;

  key = clx_binary_make_key (self->runtime, text, flags);
  binary = find_in_memory (self, key);
  if (binary == NULL && (cancellable == NULL || take_turn (self, cancellable, error)))
    {
      binary = load_or_compile (self, key, text, flags, error);
      if (binary != NULL)
        binary = remember (self, binary);
      if (cancellable != NULL)
        end_turn (self);
    }

  clx_profile_host (self->runtime, CLX_ACTIVITY_BUILD, name, start_us);
  return binary;
}

ClxBinary *
clx_program_cache_get_kernel (ClxProgramCache *self, const char *text, const char *flags,
                              const char *kernel_name, guint *index, GError **error)
{
  g_autoptr (ClxBinary) binary =
      clx_program_cache_get (self, text, flags, kernel_name, NULL, error);

  if (binary == NULL || clx_binary_find_kernel (binary, kernel_name, index))
    return g_steal_pointer (&binary);

  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND,
               "Built for %s, the program has no kernel “%s”", self->runtime->device->name,
               kernel_name);
  return NULL;
}

ClxProgramCacheStatistics *
clx_program_cache_get_statistics (ClxProgramCache *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return clx_statistics_box (&self->statistics);
}
