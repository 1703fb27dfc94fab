#include "clexec/runtime/thread/clx-process-private.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* A kernel that never ends must not keep the process from ending. */
#define EXIT_PATIENCE_US (20 * G_USEC_PER_SEC)

typedef struct
{
  GDestroyNotify func;
  gpointer data;
} BackgroundCall;

static gboolean is_forked;
static int phase; /* ClxProcessPhase; atomic */
static void (*exit_hook) (void);
static GThreadPool *background;

static GMutex lock; /* guards n_calls */
static GCond idle;
static guint n_calls;

static void
note_fork (void)
{
  is_forked = TRUE;
}

static void
run_call (gpointer data, gpointer unused)
{
  BackgroundCall call = *(BackgroundCall *) data;

  g_free (data);
  call.func (call.data);

  g_mutex_lock (&lock);
  if (--n_calls == 0)
    g_cond_broadcast (&idle);
  g_mutex_unlock (&lock);
}

static void
wait_for_calls (ClxProcessPhase new_phase)
{
  static gint64 deadline;
  void (*hook) (void) = g_atomic_pointer_get (&exit_hook);

  if (is_forked)
    return;

  g_atomic_int_set (&phase, new_phase);
  if (deadline == 0)
    {
      deadline = g_get_monotonic_time () + EXIT_PATIENCE_US;
      if (hook != NULL)
        hook ();
    }

  g_mutex_lock (&lock);
  while (n_calls > 0 && g_cond_wait_until (&idle, &lock, deadline))
    continue;
  g_mutex_unlock (&lock);
}

static void
on_exit_handlers (void)
{
  wait_for_calls (CLX_PROCESS_DISMANTLED);
}

#ifdef __GLIBC__
extern int __cxa_thread_atexit_impl (void (*func) (void *), void *data, void *library);
extern void *__dso_handle;

static void
on_main_thread_exit (void *unused)
{
  wait_for_calls (CLX_PROCESS_EXITING);
}

/* A driver's compiler registers exit handlers as it goes, and those would run before an older one
 * of ours, under its own threads. exit() runs the destructors of the calling thread before any.
 * This also runs at load time, since a main thread may leave all calls to other threads. */
__attribute__ ((constructor)) static void
get_ahead_of_exit_handlers (void)
{
  static gboolean registered;

  if (gettid () == getpid () && !registered)
    registered = __cxa_thread_atexit_impl (on_main_thread_exit, NULL, &__dso_handle) == 0;
}
#else
#define get_ahead_of_exit_handlers()
#endif

void
clx_process_prepare (void)
{
  if (g_once_init_enter (&background))
    {
      pthread_atfork (NULL, NULL, note_fork);
      atexit (on_exit_handlers);
      g_once_init_leave (&background, g_thread_pool_new (run_call, NULL, -1, FALSE, NULL));
    }

  get_ahead_of_exit_handlers ();
}

gboolean
clx_process_is_forked (void)
{
  return is_forked;
}

ClxProcessPhase
clx_process_get_phase (void)
{
  return g_atomic_int_get (&phase);
}

gboolean
clx_process_check (GError **error)
{
  if (G_LIKELY (!is_forked))
    return TRUE;

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED,
                       "OpenCL cannot be used in a process that was forked after its parent used "
                       "it; start a new program instead (in Python, with the “spawn” method)");
  return FALSE;
}

void
clx_process_run_in_background (GDestroyNotify func, gpointer data)
{
  BackgroundCall call = { func, data };

  g_mutex_lock (&lock);
  n_calls++;
  g_mutex_unlock (&lock);

  g_thread_pool_push (background, g_memdup2 (&call, sizeof call), NULL);
}

void
clx_process_set_exit_hook (void (*hook) (void))
{
  g_atomic_pointer_set (&exit_hook, hook);
}
