#include "clexec/runtime/thread/clx-owner-thread-private.h"

/* One thread's pending releases. */
struct _ClxReleaseQueue
{
  GMutex lock; /* guards all below */
  GQueue pending;
  int has_pending; /* also read atomically */
  gboolean thread_ended;
};

/* It is a source in the main context and an entry in the queue; the first to take it wins. */
typedef struct
{
  GSource source;
  GList link; /* its data is the release while it is in the queue */
  ClxReleaseQueue *releases;
  GMainContext *context;
  GDestroyNotify destroy;
  gpointer data;
} Release;

static void end_thread (gpointer releases);

static GPrivate own_releases = G_PRIVATE_INIT (end_thread);

static void
releases_unref (ClxReleaseQueue *releases)
{
  g_atomic_rc_box_release (releases);
}

/* Takes @wanted, or else the oldest release, out of the queue and releases its data. */
static gboolean
deliver (ClxReleaseQueue *releases, Release *wanted)
{
  GMainContext *context;
  Release *release;

  g_mutex_lock (&releases->lock);
  release = wanted != NULL ? wanted->link.data : g_queue_peek_head (&releases->pending);
  if (release != NULL)
    {
      g_queue_unlink (&releases->pending, &release->link);
      release->link.data = NULL;
    }
  g_atomic_int_set (&releases->has_pending, releases->pending.length > 0);
  g_mutex_unlock (&releases->lock);

  if (release == NULL)
    return FALSE;

  context = release->context;
  release->destroy (release->data);
  g_source_destroy (&release->source);
  g_source_unref (&release->source);
  g_main_context_unref (context);
  return TRUE;
}

static void
end_thread (gpointer data)
{
  ClxReleaseQueue *releases = data;

  g_mutex_lock (&releases->lock);
  releases->thread_ended = TRUE;
  g_mutex_unlock (&releases->lock);

  while (deliver (releases, NULL))
    continue;
  releases_unref (releases);
}

static gboolean
release_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  Release *release = (Release *) source;

  deliver (release->releases, release);
  return G_SOURCE_REMOVE;
}

static void
release_finalize (GSource *source)
{
  releases_unref (((Release *) source)->releases);
}

static GSourceFuncs release_funcs = { .dispatch = release_dispatch, .finalize = release_finalize };

void
clx_owner_thread_init (ClxOwnerThread *self)
{
  ClxReleaseQueue *releases = g_private_get (&own_releases);

  if (releases == NULL)
    {
      releases = g_atomic_rc_box_new0 (ClxReleaseQueue);
      g_private_set (&own_releases, releases);
    }

  self->releases = g_atomic_rc_box_acquire (releases);
  self->context = g_main_context_ref_thread_default ();
}

void
clx_owner_thread_clear (ClxOwnerThread *self)
{
  g_clear_pointer (&self->releases, releases_unref);
  g_clear_pointer (&self->context, g_main_context_unref);
}

static void
post (ClxReleaseQueue *releases, GMainContext *context, GDestroyNotify destroy, gpointer data)
{
  g_autoptr (GMainContext) kept_context = g_main_context_ref (context);
  g_autoptr (GSource) source = g_source_new (&release_funcs, sizeof (Release));
  Release *release = (Release *) source;
  gboolean thread_ended;

  release->link.data = g_source_ref (source);
  release->releases = g_atomic_rc_box_acquire (releases);
  release->context = g_main_context_ref (context);
  release->destroy = destroy;
  release->data = data;
  g_source_set_static_name (source, "[clexec] release");
  g_source_attach (source, context);

  g_mutex_lock (&releases->lock);
  g_queue_push_tail_link (&releases->pending, &release->link);
  g_atomic_int_set (&releases->has_pending, TRUE);
  thread_ended = releases->thread_ended;
  g_mutex_unlock (&releases->lock);

  g_source_set_ready_time (source, 0);

  /* With the thread gone and nobody running its main context, no better place is left. Another
   * thread that posts meanwhile finds the context taken, so its release is delivered here too. */
  while (thread_ended && g_atomic_int_get (&releases->has_pending) &&
         g_main_context_acquire (context))
    {
      deliver (releases, NULL);
      g_main_context_release (context);
    }
}

void
clx_owner_thread_release (const ClxOwnerThread *self, GDestroyNotify destroy, gpointer data)
{
  if (self->releases == NULL || self->releases == g_private_get (&own_releases) ||
      g_main_context_is_owner (self->context))
    destroy (data);
  else
    post (self->releases, self->context, destroy, data);
}

void
clx_owner_thread_run_pending (void)
{
  ClxReleaseQueue *releases = g_private_get (&own_releases);

  while (releases != NULL && g_atomic_int_get (&releases->has_pending))
    deliver (releases, NULL);
}
