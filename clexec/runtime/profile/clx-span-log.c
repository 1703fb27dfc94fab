#include "clexec/runtime/clx-runtime-private.h"

#define MAX_SPANS 1000000

typedef struct
{
  ClxSpanLog *log;
  ClxSpan span;
} Pending;

ClxSpanLog *
clx_span_log_new (const char *name)
{
  ClxSpanLog *self = g_atomic_rc_box_new0 (ClxSpanLog);

  self->spans = g_array_new (FALSE, FALSE, sizeof (ClxSpan));
  self->names = g_string_chunk_new (1024);
  self->name = g_utf8_make_valid (name, -1);
  return self;
}

static void
clear (gpointer data)
{
  ClxSpanLog *self = data;

  g_array_unref (self->spans);
  g_string_chunk_free (self->names);
  g_free (self->name);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->settled);
}

void
clx_span_log_unref (ClxSpanLog *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
clx_span_log_settle (ClxSpanLog *self)
{
  g_mutex_lock (&self->lock);
  while (self->n_pending > 0)
    g_cond_wait (&self->settled, &self->lock);
  g_mutex_unlock (&self->lock);
}

/* Under the runtime's lock, so that no span is begun in a log that has been stopped. */
static gboolean
begin_span (ClxRuntime *runtime, ClxActivity activity, const char *name, Pending *pending)
{
  g_autofree char *valid_name = NULL;
  g_autoptr (GMutexLocker) locker = NULL;
  ClxSpanLog *log;

  if (g_atomic_pointer_get (&runtime->span_log) == NULL)
    return FALSE;

  valid_name = g_utf8_make_valid (name, -1);
  locker = g_mutex_locker_new (&runtime->lock);
  log = runtime->span_log;
  if (log == NULL)
    return FALSE;

  g_mutex_lock (&log->lock);
  log->n_pending++;
  *pending = (Pending){ g_atomic_rc_box_acquire (log),
                        { g_string_chunk_insert_const (log->names, valid_name), activity, -1 } };
  g_mutex_unlock (&log->lock);
  return TRUE;
}

static void
end_span (Pending *pending, gboolean has_times)
{
  g_autoptr (ClxSpanLog) log = pending->log;

  g_mutex_lock (&log->lock);
  if (has_times && log->spans->len < MAX_SPANS)
    g_array_append_val (log->spans, pending->span);
  else
    log->n_dropped++;
  if (--log->n_pending == 0)
    g_cond_broadcast (&log->settled);
  g_mutex_unlock (&log->lock);
}

static void
on_done (ClxFence *fence, gpointer data)
{
  g_autofree Pending *pending = data;
  gint64 end_ns = 0;
  gboolean has_times = clx_fence_get_span (fence, &pending->span.start_ns, &end_ns, NULL);

  pending->span.queue = fence->queue->index;
  pending->span.duration_ns = end_ns - pending->span.start_ns;
  end_span (pending, has_times);
}

void
clx_profile_fence (ClxFence *fence, ClxActivity activity, const char *name)
{
  Pending pending;

  if (fence->timed && begin_span (fence->runtime, activity, name, &pending))
    clx_fence_listen (fence, CLX_FENCE_DONE, on_done, g_memdup2 (&pending, sizeof pending));
}

void
clx_profile_host (ClxRuntime *runtime, ClxActivity activity, const char *name, gint64 start_us)
{
  Pending pending;

  if (!begin_span (runtime, activity, name, &pending))
    return;

  pending.span.start_ns = (start_us - runtime->created_us) * 1000;
  pending.span.duration_ns = (g_get_monotonic_time () - start_us) * 1000;
  end_span (&pending, TRUE);
}
