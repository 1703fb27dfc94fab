/* Tells ThreadSanitizer what GLib's primitives order, as it cannot see their futexes and atomics.
 * In that build alone, the linker sends each call of g_x() to __wrap_g_x(). */

#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define WRAP(type, name, parameters)                                                               \
  type __real_##name parameters;                                                                   \
  type __wrap_##name parameters;                                                                   \
  type __wrap_##name parameters

/* The rest of GLib, the driver and its compiler are not instrumented. */
const char *__tsan_default_suppressions (void);
const char *__tsan_default_options (void);

const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libglib-2.0.so\n"
         "called_from_lib:libgobject-2.0.so\n"
         "called_from_lib:libgio-2.0.so\n"
         "race:libpocl\n"
         "race:libLLVM\n";
}

/* GLib unlocks in tail calls, so that half of a pair seems to come from elsewhere. */
const char *
__tsan_default_options (void)
{
  return "report_mutex_bugs=0:detect_deadlocks=0";
}

/* So that freeing counts as a write by the caller. */
WRAP (void, g_free, (gpointer memory)) { free (memory); }

WRAP (void, g_mutex_lock, (GMutex * mutex))
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

WRAP (gboolean, g_mutex_trylock, (GMutex * mutex))
{
  gboolean locked = __real_g_mutex_trylock (mutex);

  if (locked)
    __tsan_acquire (mutex);
  return locked;
}

WRAP (void, g_mutex_unlock, (GMutex * mutex))
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

WRAP (void, g_cond_wait, (GCond * cond, GMutex *mutex))
{
  __tsan_release (mutex);
  __real_g_cond_wait (cond, mutex);
  __tsan_acquire (mutex);
}

WRAP (gboolean, g_cond_wait_until, (GCond * cond, GMutex *mutex, gint64 end_us))
{
  gboolean signalled;

  __tsan_release (mutex);
  signalled = __real_g_cond_wait_until (cond, mutex, end_us);
  __tsan_acquire (mutex);
  return signalled;
}

WRAP (gboolean, g_once_init_enter, (void *location))
{
  gboolean is_first = __real_g_once_init_enter (location);

  __tsan_acquire (location);
  return is_first;
}

WRAP (void, g_once_init_leave, (void *location, gsize value))
{
  __tsan_release (location);
  __real_g_once_init_leave (location, value);
}

static void
run_in_pool (gpointer data, gpointer func)
{
  __tsan_acquire (data);
  ((GFunc) func) (data, NULL);
}

WRAP (GThreadPool *, g_thread_pool_new,
      (GFunc func, gpointer user_data, int n_threads, gboolean exclusive, GError **error))
{
  g_assert (user_data == NULL);
  return __real_g_thread_pool_new (run_in_pool, func, n_threads, exclusive, error);
}

WRAP (gboolean, g_thread_pool_push, (GThreadPool * pool, gpointer data, GError **error))
{
  __tsan_release (data);
  return __real_g_thread_pool_push (pool, data, error);
}

WRAP (void, g_async_queue_push, (GAsyncQueue * queue, gpointer data))
{
  __tsan_release (queue);
  __real_g_async_queue_push (queue, data);
}

WRAP (gpointer, g_async_queue_pop, (GAsyncQueue * queue))
{
  gpointer data = __real_g_async_queue_pop (queue);

  __tsan_acquire (queue);
  return data;
}

WRAP (void, g_async_queue_push_front, (GAsyncQueue * queue, gpointer data))
{
  __tsan_release (queue);
  __real_g_async_queue_push_front (queue, data);
}

WRAP (gpointer, g_async_queue_try_pop, (GAsyncQueue * queue))
{
  gpointer data = __real_g_async_queue_try_pop (queue);

  __tsan_acquire (queue);
  return data;
}

/* Whoever drops the last reference comes after all who had one. */

static __thread GDestroyNotify clear_box;

static void
acquire_and_clear (gpointer box)
{
  __tsan_acquire (box);
  if (clear_box != NULL)
    clear_box (box);
}

WRAP (void, g_atomic_rc_box_release_full, (gpointer box, GDestroyNotify clear))
{
  __tsan_release (box);
  clear_box = clear;
  __real_g_atomic_rc_box_release_full (box, acquire_and_clear);
}

WRAP (void, g_atomic_rc_box_release, (gpointer box))
{
  __wrap_g_atomic_rc_box_release_full (box, NULL);
}

WRAP (gboolean, g_atomic_ref_count_dec, (gatomicrefcount * count))
{
  gboolean was_last;

  __tsan_release (count);
  was_last = __real_g_atomic_ref_count_dec (count);
  if (was_last)
    __tsan_acquire (count);
  return was_last;
}

/* These give no word of the last one, so every drop comes after the earlier ones. */
#define WRAP_UNREF(name)                                                                           \
  WRAP (void, name, (gpointer instance))                                                           \
  {                                                                                                \
    __tsan_release (instance);                                                                     \
    __tsan_acquire (instance);                                                                     \
    __real_##name (instance);                                                                      \
  }

WRAP_UNREF (g_object_unref)
WRAP_UNREF (g_ptr_array_unref)

/* A source runs after it was attached, and is finalised after all have let go of it. */

typedef struct
{
  GSourceFuncs funcs;
  const GSourceFuncs *real;
} SourceClass;

static const GSourceFuncs *
enter_source (GSource *source)
{
  __tsan_acquire (source);
  return ((const SourceClass *) source->source_funcs)->real;
}

static gboolean
prepare_source (GSource *source, int *timeout_ms)
{
  return enter_source (source)->prepare (source, timeout_ms);
}

static gboolean
dispatch_source (GSource *source, GSourceFunc callback, gpointer data)
{
  return enter_source (source)->dispatch (source, callback, data);
}

static void
finalize_source (GSource *source)
{
  const GSourceFuncs *real = enter_source (source);

  if (real->finalize != NULL)
    real->finalize (source);
  __real_g_free ((gpointer) source->source_funcs);
}

WRAP (GSource *, g_source_new, (GSourceFuncs * real, guint size))
{
  SourceClass copy = { { real->prepare != NULL ? prepare_source : NULL, real->check,
                         dispatch_source, finalize_source },
                       real };

  return __real_g_source_new (g_memdup2 (&copy, sizeof copy), size);
}

WRAP (guint, g_source_attach, (GSource * source, GMainContext *context))
{
  __tsan_release (source);
  return __real_g_source_attach (source, context);
}

WRAP (void, g_source_unref, (GSource * source))
{
  __tsan_release (source);
  __real_g_source_unref (source);
}
