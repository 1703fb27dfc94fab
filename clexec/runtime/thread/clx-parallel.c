#include "clexec/runtime/thread/clx-parallel-private.h"

#define MAX_THREADS 12

typedef struct
{
  void (*func) (gpointer data);
  gpointer data;

  GMutex lock; /* guards all below */
  GCond changed;
  guint n_working;
  gboolean ended;
} ParallelRun;

static void
parallel_run_clear (gpointer data)
{
  ParallelRun *run = data;

  g_mutex_clear (&run->lock);
  g_cond_clear (&run->changed);
}

static void
help (gpointer data, gpointer unused)
{
  ParallelRun *run = data;

  g_mutex_lock (&run->lock);
  if (!run->ended)
    {
      run->n_working++;
      g_mutex_unlock (&run->lock);
      run->func (run->data);
      g_mutex_lock (&run->lock);
      run->n_working--;
      g_cond_signal (&run->changed);
    }
  g_mutex_unlock (&run->lock);

  g_atomic_rc_box_release_full (run, parallel_run_clear);
}

guint
clx_parallel_get_max_threads (void)
{
  static gsize n_threads;

  /* A larger machine keeps a quarter of its cores for the application. */
  if (g_once_init_enter (&n_threads))
    {
      guint n_cores = g_get_num_processors ();

      g_once_init_leave (&n_threads, CLAMP (n_cores * 3 / 4, MIN (n_cores, 2), MAX_THREADS));
    }

  return n_threads;
}

void
clx_parallel_run (guint n_threads, void (*func) (gpointer data), gpointer data)
{
  static GThreadPool *helpers;
  ParallelRun *run = g_atomic_rc_box_new0 (ParallelRun);

  if (g_once_init_enter (&helpers))
    g_once_init_leave (
        &helpers, g_thread_pool_new (help, NULL, clx_parallel_get_max_threads (), FALSE, NULL));

  run->func = func;
  run->data = data;
  for (guint i = 1; i < n_threads; i++)
    g_thread_pool_push (helpers, g_atomic_rc_box_acquire (run), NULL);

  func (data);

  g_mutex_lock (&run->lock);
  run->ended = TRUE;
  while (run->n_working > 0)
    g_cond_wait (&run->changed, &run->lock);
  g_mutex_unlock (&run->lock);

  g_atomic_rc_box_release_full (run, parallel_run_clear);
}
