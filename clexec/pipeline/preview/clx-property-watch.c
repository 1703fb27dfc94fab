#include "clexec/pipeline/preview/clx-property-watch-private.h"

/* The signal handler has a reference of its own, as another thread may be in it. */
struct _ClxPropertyWatch
{
  GSource source;
  GMainContext *context;
  GThread *thread;
  GWeakRef object;
  GParamSpec *property;
  gulong handler;
  ClxPropertyFunc func;
  gpointer data;
};

static void
pass_on (ClxPropertyWatch *self, GObject *object)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (object, self->property->name, &value);
  if (!g_source_is_destroyed (&self->source))
    self->func (&value, self->data);
}

static gboolean
watch_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  ClxPropertyWatch *self = (ClxPropertyWatch *) source;
  g_autoptr (GObject) object = g_weak_ref_get (&self->object);

  g_source_set_ready_time (source, -1);
  if (object != NULL)
    pass_on (self, object);
  return G_SOURCE_CONTINUE;
}

static void
watch_finalize (GSource *source)
{
  ClxPropertyWatch *self = (ClxPropertyWatch *) source;

  g_weak_ref_clear (&self->object);
  g_param_spec_unref (self->property);
}

static GSourceFuncs watch_funcs = { .dispatch = watch_dispatch, .finalize = watch_finalize };

static void
on_notify (GObject *object, GParamSpec *property, ClxPropertyWatch *self)
{
  if (g_thread_self () == self->thread || g_main_context_is_owner (self->context))
    pass_on (self, object);
  else
    g_source_set_ready_time (&self->source, 0);
}

static void
on_disconnected (gpointer data, GClosure *closure)
{
  ClxPropertyWatch *self = data;
  g_autoptr (GMainContext) context = self->context;

  g_source_unref (&self->source);
}

ClxPropertyWatch *
clx_property_watch_new (GObject *object, GParamSpec *property, GMainContext *context,
                        ClxPropertyFunc func, gpointer data)
{
  GSource *source = g_source_new (&watch_funcs, sizeof (ClxPropertyWatch));
  g_autofree char *signal = g_strconcat ("notify::", property->name, NULL);
  ClxPropertyWatch *self = (ClxPropertyWatch *) source;

  self->context = g_main_context_ref (context);
  self->thread = g_thread_self ();
  g_weak_ref_init (&self->object, object);
  self->property = g_param_spec_ref (property);
  self->func = func;
  self->data = data;
  g_source_set_static_name (source, "[clexec] property");
  g_source_attach (source, context);
  self->handler = g_signal_connect_data (object, signal, G_CALLBACK (on_notify),
                                         g_source_ref (source), on_disconnected, 0);
  return self;
}

void
clx_property_watch_free (ClxPropertyWatch *self)
{
  g_autoptr (GObject) object = g_weak_ref_get (&self->object);

  g_source_destroy (&self->source);

  /* Disposing of an object disconnects its handlers. */
  if (object != NULL && g_signal_handler_is_connected (object, self->handler))
    g_signal_handler_disconnect (object, self->handler);
  g_source_unref (&self->source);
}
