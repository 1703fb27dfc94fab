#include "clexec/runtime/thread/clx-owner-thread-private.h"

/* One thread's pending releases. */
struct _ClxMailbox
{
  GMutex lock; /* guards all below */
  GQueue parcels;
  int has_parcels; /* also read atomically */
  gboolean thread_ended;
};

/* It is a source in the main context and an entry in the mailbox; the first to take it wins. */
typedef struct
{
  GSource source;
  GList link; /* its data is the parcel while it is in the mailbox */
  ClxMailbox *mailbox;
  GMainContext *context;
  GDestroyNotify destroy;
  gpointer data;
} Parcel;

static void end_thread (gpointer mailbox);

static GPrivate own_mailbox = G_PRIVATE_INIT (end_thread);

static void
mailbox_unref (ClxMailbox *mailbox)
{
  g_atomic_rc_box_release (mailbox);
}

/* Takes @wanted, or else the oldest parcel, out of the mailbox and releases its data. */
static gboolean
deliver (ClxMailbox *mailbox, Parcel *wanted)
{
  GMainContext *context;
  Parcel *parcel;

  g_mutex_lock (&mailbox->lock);
  parcel = wanted != NULL ? wanted->link.data : g_queue_peek_head (&mailbox->parcels);
  if (parcel != NULL)
    {
      g_queue_unlink (&mailbox->parcels, &parcel->link);
      parcel->link.data = NULL;
    }
  g_atomic_int_set (&mailbox->has_parcels, mailbox->parcels.length > 0);
  g_mutex_unlock (&mailbox->lock);

  if (parcel == NULL)
    return FALSE;

  context = parcel->context;
  parcel->destroy (parcel->data);
  g_source_destroy (&parcel->source);
  g_source_unref (&parcel->source);
  g_main_context_unref (context);
  return TRUE;
}

static void
end_thread (gpointer data)
{
  ClxMailbox *mailbox = data;

  g_mutex_lock (&mailbox->lock);
  mailbox->thread_ended = TRUE;
  g_mutex_unlock (&mailbox->lock);

  while (deliver (mailbox, NULL))
    continue;
  mailbox_unref (mailbox);
}

static gboolean
parcel_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  Parcel *parcel = (Parcel *) source;

  deliver (parcel->mailbox, parcel);
  return G_SOURCE_REMOVE;
}

static void
parcel_finalize (GSource *source)
{
  mailbox_unref (((Parcel *) source)->mailbox);
}

static GSourceFuncs parcel_funcs = { .dispatch = parcel_dispatch, .finalize = parcel_finalize };

void
clx_home_init (ClxHome *home)
{
  ClxMailbox *mailbox = g_private_get (&own_mailbox);

  if (mailbox == NULL)
    {
      mailbox = g_atomic_rc_box_new0 (ClxMailbox);
      g_private_set (&own_mailbox, mailbox);
    }

  home->mailbox = g_atomic_rc_box_acquire (mailbox);
  home->context = g_main_context_ref_thread_default ();
}

void
clx_home_clear (ClxHome *home)
{
  g_clear_pointer (&home->mailbox, mailbox_unref);
  g_clear_pointer (&home->context, g_main_context_unref);
}

static void
post (ClxMailbox *mailbox, GMainContext *context, GDestroyNotify destroy, gpointer data)
{
  g_autoptr (GMainContext) kept_context = g_main_context_ref (context);
  g_autoptr (GSource) source = g_source_new (&parcel_funcs, sizeof (Parcel));
  Parcel *parcel = (Parcel *) source;
  gboolean thread_ended;

  parcel->link.data = g_source_ref (source);
  parcel->mailbox = g_atomic_rc_box_acquire (mailbox);
  parcel->context = g_main_context_ref (context);
  parcel->destroy = destroy;
  parcel->data = data;
  g_source_set_static_name (source, "[clexec] release");
  g_source_attach (source, context);

  g_mutex_lock (&mailbox->lock);
  g_queue_push_tail_link (&mailbox->parcels, &parcel->link);
  g_atomic_int_set (&mailbox->has_parcels, TRUE);
  thread_ended = mailbox->thread_ended;
  g_mutex_unlock (&mailbox->lock);

  g_source_set_ready_time (source, 0);

  /* With the thread gone and nobody running its main context, no better place is left. Another
   * thread that posts meanwhile finds the context taken, so its parcel is delivered here too. */
  while (thread_ended && g_atomic_int_get (&mailbox->has_parcels) &&
         g_main_context_acquire (context))
    {
      deliver (mailbox, NULL);
      g_main_context_release (context);
    }
}

void
clx_home_release (const ClxHome *home, GDestroyNotify destroy, gpointer data)
{
  if (home->mailbox == NULL || home->mailbox == g_private_get (&own_mailbox) ||
      g_main_context_is_owner (home->context))
    destroy (data);
  else
    post (home->mailbox, home->context, destroy, data);
}

void
clx_home_run_pending (void)
{
  ClxMailbox *mailbox = g_private_get (&own_mailbox);

  while (mailbox != NULL && g_atomic_int_get (&mailbox->has_parcels))
    deliver (mailbox, NULL);
}
