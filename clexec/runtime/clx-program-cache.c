#include "clexec/runtime/clx-cache-file-private.h"
#include "clexec/runtime/clx-core-private.h"
#include "clexec/runtime/clx-process-private.h"
#include "clexec/runtime/clx-statistics-private.h"

#define MAX_IN_MEMORY 128

/* While a driver makes a binary, first launches wait for it. So the write comes after them. */
#define WRITE_DELAY_US (2 * G_USEC_PER_SEC)

/* A program with more kernels is written unasked only once it has run. */
#define MAX_KERNELS_UNASKED 8

struct _ClxProgramCache
{
  ClxCore *core;
  GMutex write_lock; /* held while writing, so that a flush waits for a write in progress */

  GMutex lock; /* guards all below */
  GCond flushed;
  GQueue recent;    /* of ClxBinary, newest first */
  GQueue unwritten; /* of ClxBinary, newest first */
  gboolean has_writer, hurry;
  ClxProgramCacheStatistics statistics;
};

ClxProgramCache *
clx_program_cache_new (ClxCore *core)
{
  ClxProgramCache *self = g_new0 (ClxProgramCache, 1);

  self->core = core;
  return self;
}

void
clx_program_cache_free (ClxProgramCache *self)
{
  g_mutex_clear (&self->write_lock);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->flushed);
  g_free (self);
}

static void
count (ClxProgramCache *self, guint64 *counter)
{
  g_mutex_lock (&self->lock);
  ++*counter;
  g_mutex_unlock (&self->lock);
}

static ClxBinary *
take_unwritten (ClxProgramCache *self, gboolean everything)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (GList *link = self->unwritten.tail; link != NULL; link = link->prev)
    {
      ClxBinary *binary = link->data;

      if (everything || binary->signatures->len <= MAX_KERNELS_UNASKED ||
          g_atomic_int_get (&binary->was_launched))
        {
          g_queue_delete_link (&self->unwritten, link);
          return binary;
        }
    }

  return NULL;
}

/* A cache that cannot be written costs time and nothing else, so that is counted, not reported. */
static void
write_pending (ClxProgramCache *self, gboolean everything)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->write_lock);
  g_autoptr (ClxCoreUse) use = clx_core_enter (self->core, NULL);
  gboolean wrote = FALSE;
  ClxBinary *next;

  /* A driver may compile to make a binary. */
  while (use != NULL && clx_process_get_phase () != CLX_PROCESS_DISMANTLED &&
         (next = take_unwritten (self, everything)) != NULL)
    {
      g_autoptr (ClxBinary) binary = next;
      g_autoptr (GBytes) entry = clx_binary_serialize (binary, NULL);
      gboolean ok = entry != NULL && clx_cache_file_write (binary->key, entry, NULL);

      count (self, ok ? &self->statistics.writes : &self->statistics.failed_writes);
      wrote |= ok;
    }

  if (wrote)
    clx_cache_file_prune (CLX_CACHE_LIMIT_BYTES);
}

static void
write_later (gpointer data)
{
  gint64 deadline_us = g_get_monotonic_time () + WRITE_DELAY_US;
  g_autoptr (ClxCore) core = data;
  ClxProgramCache *self = core->programs;

  g_mutex_lock (&self->lock);
  while (!self->hurry && g_cond_wait_until (&self->flushed, &self->lock, deadline_us))
    continue;
  self->has_writer = FALSE;
  g_mutex_unlock (&self->lock);

  write_pending (self, FALSE);
}

static void
schedule_write (ClxProgramCache *self)
{
  gboolean needs_writer;

  g_mutex_lock (&self->lock);
  needs_writer = !self->has_writer && self->unwritten.length > 0;
  self->has_writer |= needs_writer;
  g_mutex_unlock (&self->lock);

  if (needs_writer)
    clx_process_run_in_background (write_later, clx_core_ref (self->core));
}

void
clx_program_cache_note_launch (ClxProgramCache *self, ClxBinary *binary)
{
  if (g_atomic_int_compare_and_exchange (&binary->was_launched, FALSE, TRUE))
    schedule_write (self);
}

void
clx_program_cache_flush (ClxProgramCache *self, gboolean everything)
{
  g_mutex_lock (&self->lock);
  self->hurry = TRUE;
  g_cond_broadcast (&self->flushed);
  g_mutex_unlock (&self->lock);

  write_pending (self, everything);
}

void
clx_program_cache_close (ClxProgramCache *self)
{
  GQueue recent, unwritten;

  g_mutex_lock (&self->lock);
  recent = self->recent;
  unwritten = self->unwritten;
  g_queue_init (&self->recent);
  g_queue_init (&self->unwritten);
  g_mutex_unlock (&self->lock);

  g_queue_clear_full (&recent, (GDestroyNotify) clx_binary_unref);
  g_queue_clear_full (&unwritten, (GDestroyNotify) clx_binary_unref);
}

static void
remember (ClxProgramCache *self, GQueue *queue, ClxBinary *binary)
{
  g_autoptr (ClxBinary) oldest = NULL;

  g_mutex_lock (&self->lock);
  g_queue_push_head (queue, clx_binary_ref (binary));
  if (queue->length > MAX_IN_MEMORY)
    oldest = g_queue_pop_tail (queue);
  g_mutex_unlock (&self->lock);
}

static ClxBinary *
find_in_memory (ClxProgramCache *self, const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (GList *link = self->recent.head; link != NULL; link = link->next)
    if (g_str_equal (((ClxBinary *) link->data)->key, key))
      {
        g_queue_unlink (&self->recent, link);
        g_queue_push_head_link (&self->recent, link);
        self->statistics.memory_hits++;
        return clx_binary_ref (link->data);
      }

  return NULL;
}

static ClxBinary *
load_or_compile (ClxProgramCache *self, const char *key, const char *text, const char *flags,
                 GError **error)
{
  gboolean damaged = FALSE;
  g_autoptr (GBytes) entry = clx_cache_file_read (key, &damaged);
  ClxBinary *binary =
      entry != NULL ? clx_binary_deserialize (self->core, key, text, flags, entry) : NULL;

  if (binary != NULL)
    {
      count (self, &self->statistics.disk_hits);
      return binary;
    }

  if (entry != NULL || damaged)
    count (self, &self->statistics.rejected);
  count (self, &self->statistics.misses);

  binary = clx_binary_compile (self->core, key, text, flags, error);
  if (binary != NULL)
    {
      remember (self, &self->unwritten, binary);
      schedule_write (self);
    }

  return binary;
}

ClxBinary *
clx_program_cache_get (ClxProgramCache *self, const char *text, const char *flags, const char *name,
                       GError **error)
{
  g_autoptr (ClxCoreUse) use = clx_core_enter (self->core, error);
  gint64 start_us = g_get_monotonic_time ();
  g_autofree char *key = NULL;
  ClxBinary *binary;

  if (use == NULL)
    return NULL;

  key = clx_binary_make_key (self->core, text, flags);
  binary = find_in_memory (self, key);
  if (binary == NULL && (binary = load_or_compile (self, key, text, flags, error)) != NULL)
    remember (self, &self->recent, binary);

  clx_profile_host (self->core, CLX_ACTIVITY_BUILD, name, start_us);
  return binary;
}

ClxBinary *
clx_program_cache_get_kernel (ClxProgramCache *self, const char *text, const char *flags,
                              const char *kernel_name, guint *index, GError **error)
{
  g_autoptr (ClxBinary) binary = clx_program_cache_get (self, text, flags, kernel_name, error);

  if (binary == NULL || clx_binary_find_kernel (binary, kernel_name, index))
    return g_steal_pointer (&binary);

  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND,
               "Built for %s, the program has no kernel “%s”", self->core->device->name,
               kernel_name);
  return NULL;
}

ClxProgramCacheStatistics *
clx_program_cache_get_statistics (ClxProgramCache *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return clx_statistics_box (&self->statistics);
}
