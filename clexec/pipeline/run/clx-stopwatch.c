#include "clexec/pipeline/run/clx-stopwatch-private.h"

#define MAX_PENDING 1024

typedef struct
{
  ClxFence *mark;
  guint unit;
} Lap;

struct _ClxStopwatch
{
  GArray *pending;
  ClxUnitTime *times;
  guint n_units;
  gboolean has_failed;
};

static void
clear_lap (gpointer lap)
{
  clx_fence_unref (((Lap *) lap)->mark);
}

ClxStopwatch *
clx_stopwatch_new (guint n_units)
{
  ClxStopwatch *self = g_new0 (ClxStopwatch, 1);

  self->pending = g_array_new (FALSE, FALSE, sizeof (Lap));
  self->times = g_new0 (ClxUnitTime, n_units);
  self->n_units = n_units;
  g_array_set_clear_func (self->pending, clear_lap);
  return self;
}

void
clx_stopwatch_free (ClxStopwatch *self)
{
  g_array_unref (self->pending);
  g_free (self->times);
  g_free (self);
}

static void
count_oldest (ClxStopwatch *self, guint n_laps)
{
  for (guint i = 0; i < n_laps && !self->has_failed; i++)
    {
      const Lap *lap = &g_array_index (self->pending, Lap, i);
      ClxUnitTime *time = &self->times[lap->unit];
      gint64 start_ns = 0;

      self->has_failed = !clx_fence_get_span (lap->mark, &start_ns, &time->end_ns, NULL);
      if (!time->has_run)
        time->start_ns = start_ns;
      time->has_run = TRUE;
      time->busy_ns += time->end_ns - start_ns;
    }

  g_array_remove_range (self->pending, 0, n_laps);
}

gboolean
clx_stopwatch_add (ClxStopwatch *self, ClxWork *work, ClxFence *mark, guint unit, GError **error)
{
  Lap lap = { clx_fence_ref (mark), unit };

  g_array_append_val (self->pending, lap);
  if (self->pending->len < MAX_PENDING)
    return TRUE;

  for (guint i = MAX_PENDING / 2; i-- > 0;)
    if (!clx_work_await (work, g_array_index (self->pending, Lap, i).mark, error))
      return FALSE;

  count_oldest (self, MAX_PENDING / 2);
  return TRUE;
}

ClxUnitTime *
clx_stopwatch_take_times (ClxStopwatch *self)
{
  gint64 origin_ns = G_MAXINT64;

  count_oldest (self, self->pending->len);
  if (self->has_failed)
    return NULL;

  for (guint i = 0; i < self->n_units; i++)
    if (self->times[i].has_run)
      origin_ns = MIN (origin_ns, self->times[i].start_ns);

  for (guint i = 0; i < self->n_units; i++)
    if (self->times[i].has_run)
      {
        self->times[i].start_ns -= origin_ns;
        self->times[i].end_ns -= origin_ns;
      }

  return g_steal_pointer (&self->times);
}
