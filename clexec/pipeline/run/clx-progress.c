#include "clexec/pipeline/run/clx-progress-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

#define INTERVAL_US (50 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  const char *loop;
  guint64 round;
  guint64 repeat;
} Mark;

struct _ClxProgress
{
  ClxOwnerThread owner_thread;
  ClxPipeline *pipeline; /* borrowed from the run, and NULL once that is over */
  guint signal_id;
  GCancellable *cancellable;
  gint64 next_us;

  GMutex lock;     /* guards the two below */
  GArray *pending; /* the latest Mark of each loop */
  gboolean is_posted;
};

ClxProgress *
clx_progress_new (ClxPipeline *pipeline, guint signal_id, GCancellable *cancellable)
{
  ClxProgress *self = g_atomic_rc_box_new0 (ClxProgress);

  clx_owner_thread_init (&self->owner_thread);
  self->pipeline = pipeline;
  self->signal_id = signal_id;
  g_set_object (&self->cancellable, cancellable);
  self->pending = g_array_new (FALSE, FALSE, sizeof (Mark));
  return self;
}

static void
clear (gpointer data)
{
  ClxProgress *self = data;

  clx_owner_thread_clear (&self->owner_thread);
  g_clear_object (&self->cancellable);
  g_array_unref (self->pending);
  g_mutex_clear (&self->lock);
}

void
clx_progress_free (ClxProgress *self)
{
  g_atomic_pointer_set (&self->pipeline, NULL);
  g_atomic_rc_box_release_full (self, clear);
}

void
clx_progress_flush (ClxProgress *self)
{
  g_autofree Mark *marks = NULL;
  gsize n_marks;

  g_mutex_lock (&self->lock);
  marks = g_array_steal (self->pending, &n_marks);
  self->is_posted = FALSE;
  g_mutex_unlock (&self->lock);

  for (gsize i = 0; i < n_marks; i++)
    {
      ClxPipeline *pipeline = g_atomic_pointer_get (&self->pipeline);

      if (pipeline != NULL && !g_cancellable_is_cancelled (self->cancellable))
        g_signal_emit (pipeline, self->signal_id, 0, marks[i].loop, marks[i].round,
                       marks[i].repeat);
    }
}

static void
deliver (gpointer data)
{
  clx_progress_flush (data);
  g_atomic_rc_box_release_full (data, clear);
}

void
clx_progress_report (ClxProgress *self, const char *loop, guint64 round, guint64 repeat,
                     gboolean is_last)
{
  gint64 now_us = g_get_monotonic_time ();
  gboolean is_due = now_us >= self->next_us;
  Mark mark = { loop, round, repeat };
  guint place = 0;

  if (!is_due && !is_last)
    return;
  if (is_due)
    self->next_us = now_us + INTERVAL_US;

  g_mutex_lock (&self->lock);
  while (place < self->pending->len && g_array_index (self->pending, Mark, place).loop != loop)
    place++;
  if (place < self->pending->len)
    g_array_remove_index (self->pending, place);
  g_array_append_val (self->pending, mark);
  is_due = is_due && !self->is_posted;
  self->is_posted |= is_due;
  g_mutex_unlock (&self->lock);

  if (is_due)
    clx_owner_thread_release (&self->owner_thread, deliver, g_atomic_rc_box_acquire (self));
}
