#include "clexec/runtime/thread/clx-completion-source-private.h"

typedef struct
{
  GSource source;
  GSourceFunc poll;
  GDestroyNotify callback;
  gpointer data;
  int rung;
  GMainContext *context; /* kept by whoever may ring */
} Alarm;

static gboolean
alarm_check (GSource *source)
{
  return g_atomic_int_get (&((Alarm *) source)->rung);
}

static gboolean
alarm_prepare (GSource *source, int *timeout_ms)
{
  Alarm *self = (Alarm *) source;

  if (self->poll != NULL && !alarm_check (source) && !self->poll (self->data))
    self->poll = NULL;

  *timeout_ms = self->poll != NULL ? 0 : -1;
  return alarm_check (source);
}

static gboolean
alarm_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  Alarm *self = (Alarm *) source;

  self->callback (self->data);
  return G_SOURCE_REMOVE;
}

static GSourceFuncs alarm_funcs = { alarm_prepare, alarm_check, alarm_dispatch };

GSource *
clx_alarm_new (GTask *task, GSourceFunc poll, GDestroyNotify callback, gpointer data)
{
  GSource *source = g_source_new (&alarm_funcs, sizeof (Alarm));
  Alarm *self = (Alarm *) source;

  self->poll = poll;
  self->callback = callback;
  self->data = data;
  self->context = g_task_get_context (task);
  g_source_set_static_name (source, "[clexec] completion");
  g_source_set_priority (source, g_task_get_priority (task));
  return source;
}

void
clx_alarm_start (GSource *alarm)
{
  g_source_attach (alarm, ((Alarm *) alarm)->context);
}

void
clx_alarm_ring (GSource *alarm)
{
  Alarm *self = (Alarm *) alarm;

  g_atomic_int_set (&self->rung, TRUE);
  g_main_context_wakeup (self->context);
}

GSource *
clx_alarm_lend (GSource *alarm)
{
  g_main_context_ref (((Alarm *) alarm)->context);
  return g_source_ref (alarm);
}

void
clx_alarm_return (GSource *alarm)
{
  g_autoptr (GMainContext) context = ((Alarm *) alarm)->context;

  g_source_unref (alarm);
}
