#include "clexec/base/clx-debug-private.h"
#include "clexec/plan/launch/clx-search-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-cache-file-private.h"
#include "clexec/runtime/program/clx-tuner-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

#define MIN_ITEMS 65536

/* Nothing is timed before this many launches, and trials then take at most this share of the time
 * that the kernel has run for. So a short script never pays. */
#define FREE_LAUNCHES 16
#define SHARE 0.03

/* What a trial is expected to cost beyond a launch. A CPU driver compiles for each local size, and
 * padding needs one build of a variant. */
#define TIMED_LAUNCH_NS 30e3
#define CPU_COMPILE_NS 100e6
#define VARIANT_BUILD_NS 300e6

struct _ClxTuner
{
  ClxRuntime *runtime;
  char *key;
  GArray *sizes; /* of gsize[3]; the first is the usual choice */
  gboolean is_cpu;
  ClxRange first_range;

  GMutex lock; /* guards all below */
  ClxSearch search;
  guint best;
  gboolean is_settled, has_padded;
  guint64 n_launches;
  double launch_ns; /* with the usual choice; 0 until it is known */
  double spent_ns, next_cost_ns;
  ClxFence *trial; /* whose time is still to come */
  guint trial_candidate;
  guint64 trial_items;
};

static const gsize *
get_size (ClxTuner *self, guint candidate)
{
  return &g_array_index (self->sizes, gsize, 3 * candidate);
}

static void
tuner_free (gpointer data)
{
  g_autofree ClxTuner *self = data;

  g_clear_pointer (&self->trial, clx_fence_unref);
  clx_search_clear (&self->search);
  g_array_unref (self->sizes);
  g_mutex_clear (&self->lock);
  g_free (self->key);
}

static char *
format_size (const gsize size[3])
{
  return g_strdup_printf ("%zu %zu %zu", size[0], size[1], size[2]);
}

/* Only a size that is a candidate here and now is believed, so no entry can make a launch fail. */
static void
load (ClxTuner *self)
{
  g_autoptr (GBytes) entry = clx_cache_file_read (self->key, NULL);

  for (guint i = 0; entry != NULL && !self->is_settled && i < self->sizes->len; i++)
    {
      g_autofree char *text = format_size (get_size (self, i));
      g_autoptr (GBytes) candidate = g_bytes_new_static (text, strlen (text));

      self->is_settled = g_bytes_equal (entry, candidate);
      self->best = self->is_settled ? i : 0;
    }
}

/* As a user of the runtime, so that closing waits for it. A settled tuner does not change. */
static void
store (gpointer data)
{
  ClxTuner *self = data;
  g_autoptr (ClxRuntime) runtime = self->runtime;
  g_autofree char *text = format_size (get_size (self, self->best));
  g_autoptr (GBytes) entry = g_bytes_new_static (text, strlen (text));

  /* If this fails, the next process tunes again. */
  if (!clx_debug_is_set (CLX_DEBUG_NO_CACHE))
    clx_cache_file_write (self->key, entry, NULL);
  clx_runtime_leave (runtime);
}

static ClxTuner *
tuner_new (const char *key, const ClxRange *range, const ClxWorkGroupLimits *limits,
           const gsize usual_local[3])
{
  ClxTuner *self = g_new0 (ClxTuner, 1);

  self->key = g_strdup (key);
  self->is_cpu = limits->is_cpu;
  self->first_range = *range;
  self->sizes = clx_list_local_sizes (range, limits);
  for (guint i = 0; i < self->sizes->len; i++)
    if (memcmp (get_size (self, i), usual_local, sizeof (gsize[3])) == 0)
      g_array_remove_index (self->sizes, i);
  g_array_prepend_vals (self->sizes, usual_local, 1);

  clx_search_init (&self->search, self->sizes->len);
  load (self);
  return self;
}

ClxTuner *
clx_tuner_lookup (ClxBinary *binary, const char *kernel_name, const ClxRange *range,
                  const ClxWorkGroupLimits *limits, const gsize usual_local[3])
{
  g_autofree char *description = NULL, *key = NULL;
  g_autoptr (GMutexLocker) locker = NULL;
  ClxRuntime *runtime = binary->runtime;
  ClxTuner *self;

  if (clx_range_get_n_items (range) < MIN_ITEMS)
    return NULL;

  /* A size class holds the ranges that round up to the same powers of two. */
  description = g_strdup_printf (
      "local size %s %s %u %u: %u %u %u", binary->key, kernel_name, limits->compute_units,
      range->n_dims, g_bit_storage (2 * range->global[0] - 1),
      g_bit_storage (2 * range->global[1] - 1), g_bit_storage (2 * range->global[2] - 1));
  key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, description, -1);

  locker = g_mutex_locker_new (&runtime->table_lock);
  if (runtime->tuners == NULL)
    runtime->tuners = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, tuner_free);

  self = g_hash_table_lookup (runtime->tuners, key);
  if (self == NULL)
    {
      self = tuner_new (key, range, limits, usual_local);
      self->runtime = runtime;
      g_hash_table_insert (runtime->tuners, self->key, self);
    }

  return self;
}

gboolean
clx_tuner_get_best (ClxTuner *self, gsize local[3], gboolean *is_settled)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  memcpy (local, get_size (self, self->best), sizeof (gsize[3]));
  *is_settled = self->is_settled;
  return self->best != 0;
}

static void
advance_locked (ClxTuner *self)
{
  self->best = clx_search_get_best (&self->search);
  self->is_settled = clx_search_next (&self->search) < 0;
  if (self->is_settled && clx_runtime_enter (self->runtime, NULL) != NULL)
    {
      clx_runtime_ref (self->runtime);
      clx_process_run_in_background (store, self);
    }
}

/* Takes in the time of the last trial, if that has ended. */
static void
collect (ClxTuner *self)
{
  g_autoptr (ClxFence) trial = NULL;
  gint64 start_ns = 0, end_ns = 0;
  gboolean has_time;

  g_mutex_lock (&self->lock);
  trial = self->trial != NULL ? clx_fence_ref (self->trial) : NULL;
  g_mutex_unlock (&self->lock);

  if (trial == NULL || !clx_fence_poll (trial))
    return;
  has_time = clx_fence_get_span (trial, &start_ns, &end_ns, NULL);

  g_mutex_lock (&self->lock);
  if (self->trial == trial)
    {
      double time_ns = MAX (end_ns - start_ns, 1);

      if (has_time)
        clx_search_add_sample (&self->search, self->trial_candidate, time_ns / self->trial_items);
      else
        clx_search_reject (&self->search, self->trial_candidate);

      self->launch_ns = self->search.entries[0].cost * self->trial_items;
      self->spent_ns += MAX (time_ns - self->launch_ns, 0);
      g_clear_pointer (&self->trial, clx_fence_unref);
      advance_locked (self);
    }
  g_mutex_unlock (&self->lock);
}

static gboolean
needs_variant (ClxTuner *self, guint candidate)
{
  return !self->has_padded && candidate > 0 &&
         !clx_range_is_divided_by (&self->first_range, get_size (self, candidate));
}

static double
estimate_overhead_locked (ClxTuner *self, guint candidate)
{
  gboolean is_new = candidate > 0 && self->search.entries[candidate].n_samples == 0;

  return TIMED_LAUNCH_NS + (is_new && self->is_cpu ? CPU_COMPILE_NS : 0) +
         (needs_variant (self, candidate) ? VARIANT_BUILD_NS : 0);
}

static int
get_affordable_locked (ClxTuner *self, gboolean eager)
{
  int candidate;

  if (self->is_settled || self->trial != NULL || (!eager && self->n_launches < FREE_LAUNCHES) ||
      (!eager && self->launch_ns > 0 &&
       self->n_launches * self->launch_ns * SHARE < self->spent_ns + self->next_cost_ns))
    return -1;

  /* A bad candidate may take twice as long as the usual one. */
  candidate = clx_search_next (&self->search);
  self->next_cost_ns =
      estimate_overhead_locked (self, candidate) + (candidate > 0 ? self->launch_ns : 0);
  return eager || self->launch_ns == 0 ||
                 self->n_launches * self->launch_ns * SHARE >= self->spent_ns + self->next_cost_ns
             ? candidate
             : -1;
}

int
clx_tuner_propose (ClxTuner *self, gboolean eager, gsize local[3])
{
  int candidate;

  collect (self);

  g_mutex_lock (&self->lock);
  candidate = get_affordable_locked (self, eager);
  if (candidate >= 0)
    memcpy (local, get_size (self, candidate), sizeof (gsize[3]));
  g_mutex_unlock (&self->lock);

  return candidate;
}

gboolean
clx_tuner_may_compile (ClxTuner *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->trial != NULL || get_affordable_locked (self, FALSE) >= 0;
}

void
clx_tuner_reject (ClxTuner *self, int candidate)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  clx_search_reject (&self->search, candidate);
  if (!self->is_settled)
    advance_locked (self);
}

void
clx_tuner_note_launch (ClxTuner *self, int candidate, ClxFence *fence, guint64 n_items)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->n_launches++;
  if (candidate < 0 || self->trial != NULL || self->is_settled)
    return;

  self->spent_ns += estimate_overhead_locked (self, candidate);
  self->next_cost_ns = 0;
  self->has_padded |= needs_variant (self, candidate);
  self->trial = clx_fence_ref (fence);
  self->trial_candidate = candidate;
  self->trial_items = n_items;
}
