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
} Crew;

static void
crew_clear (gpointer data)
{
  Crew *crew = data;

  g_mutex_clear (&crew->lock);
  g_cond_clear (&crew->changed);
}

static void
help (gpointer data, gpointer unused)
{
  Crew *crew = data;

  g_mutex_lock (&crew->lock);
  if (!crew->ended)
    {
      crew->n_working++;
      g_mutex_unlock (&crew->lock);
      crew->func (crew->data);
      g_mutex_lock (&crew->lock);
      crew->n_working--;
      g_cond_signal (&crew->changed);
    }
  g_mutex_unlock (&crew->lock);

  g_atomic_rc_box_release_full (crew, crew_clear);
}

guint
clx_crew_get_max_threads (void)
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
clx_crew_run (guint n_threads, void (*func) (gpointer data), gpointer data)
{
  static GThreadPool *helpers;
  Crew *crew = g_atomic_rc_box_new0 (Crew);

  if (g_once_init_enter (&helpers))
    g_once_init_leave (&helpers,
                       g_thread_pool_new (help, NULL, clx_crew_get_max_threads (), FALSE, NULL));

  crew->func = func;
  crew->data = data;
  for (guint i = 1; i < n_threads; i++)
    g_thread_pool_push (helpers, g_atomic_rc_box_acquire (crew), NULL);

  func (data);

  g_mutex_lock (&crew->lock);
  crew->ended = TRUE;
  while (crew->n_working > 0)
    g_cond_wait (&crew->changed, &crew->lock);
  g_mutex_unlock (&crew->lock);

  g_atomic_rc_box_release_full (crew, crew_clear);
}
