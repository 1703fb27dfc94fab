#include "clexec/runtime/thread/clx-completion-source-private.h"

typedef struct
{
  GSource source;
  GSourceFunc poll;
  GDestroyNotify callback;
  gpointer data;
  int is_signalled;
  GMainContext *context; /* kept by whoever may signal */
} Completion;

static gboolean
completion_check (GSource *source)
{
  return g_atomic_int_get (&((Completion *) source)->is_signalled);
}

static gboolean
completion_prepare (GSource *source, int *timeout_ms)
{
  Completion *self = (Completion *) source;

  if (self->poll != NULL && !completion_check (source) && !self->poll (self->data))
    self->poll = NULL;

  *timeout_ms = self->poll != NULL ? 0 : -1;
  return completion_check (source);
}

static gboolean
completion_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  Completion *self = (Completion *) source;

  self->callback (self->data);
  return G_SOURCE_REMOVE;
}

static GSourceFuncs completion_funcs = { completion_prepare, completion_check,
                                         completion_dispatch };

GSource *
clx_completion_source_new (GTask *task, GSourceFunc poll, GDestroyNotify callback, gpointer data)
{
  GSource *source = g_source_new (&completion_funcs, sizeof (Completion));
  Completion *self = (Completion *) source;

  self->poll = poll;
  self->callback = callback;
  self->data = data;
  self->context = g_task_get_context (task);
  g_source_set_static_name (source, "[clexec] completion");
  g_source_set_priority (source, g_task_get_priority (task));
  return source;
}

void
clx_completion_source_start (GSource *completion)
{
  g_source_attach (completion, ((Completion *) completion)->context);
}

void
clx_completion_source_signal (GSource *completion)
{
  Completion *self = (Completion *) completion;

  g_atomic_int_set (&self->is_signalled, TRUE);
  g_main_context_wakeup (self->context);
}

GSource *
clx_completion_source_share (GSource *completion)
{
  g_main_context_ref (((Completion *) completion)->context);
  return g_source_ref (completion);
}

void
clx_completion_source_unshare (GSource *completion)
{
  g_autoptr (GMainContext) context = ((Completion *) completion)->context;

  g_source_unref (completion);
}
