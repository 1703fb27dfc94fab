#include "clexec/runtime/clx-alarm-private.h"

typedef struct
{
  GSource source;
  GSourceFunc poll;
  GDestroyNotify callback;
  gpointer data;
  int rung;
  GMainContext *context; /* not owned: the task keeps it until the callback has run */
  GMutex lock;           /* guards context, which is NULL from then on */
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

  g_mutex_lock (&self->lock);
  self->context = NULL;
  g_mutex_unlock (&self->lock);

  self->callback (self->data);
  return G_SOURCE_REMOVE;
}

static void
alarm_finalize (GSource *source)
{
  g_mutex_clear (&((Alarm *) source)->lock);
}

static GSourceFuncs alarm_funcs = { alarm_prepare, alarm_check, alarm_dispatch, alarm_finalize };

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

  g_mutex_lock (&self->lock);
  g_atomic_int_set (&self->rung, TRUE);
  if (self->context != NULL)
    g_main_context_wakeup (self->context);
  g_mutex_unlock (&self->lock);
}
