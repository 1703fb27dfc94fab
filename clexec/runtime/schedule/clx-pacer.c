#include "clexec/runtime/schedule/clx-pacer-private.h"
#include "clexec/runtime/schedule/clx-throttle-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* Two windows are in flight, so cancelled work is gone within twice this. */
#define WINDOW_US 8000
#define FIRST_WINDOW 2
#define MAX_WINDOW 256
#define MAX_GROWTH 4

/* Below this many items, a command costs what any command does. */
#define MIN_ITEMS 4096

typedef struct
{
  ClxFence *marks[CLX_MAX_LANES];
  guint n_commands;
  guint64 n_items;
  gint64 start_us; /* when the device can have begun it, at the earliest */
} Window;

struct _ClxPacer
{
  ClxPace *pace;
  ClxPace own_pace;
  Window filling, previous;
  gint64 last_window_us;
};

ClxPacer *
clx_pacer_new (ClxPace *pace)
{
  ClxPacer *self = g_new0 (ClxPacer, 1);

  self->pace = pace != NULL ? pace : &self->own_pace;
  if (self->pace->window == 0)
    *self->pace = (ClxPace){ FIRST_WINDOW, G_MAXUINT64 };
  self->filling.start_us = g_get_monotonic_time ();
  return self;
}

static void
window_clear (Window *window)
{
  for (guint i = 0; i < CLX_MAX_LANES; i++)
    g_clear_pointer (&window->marks[i], clx_fence_unref);
}

void
clx_pacer_free (ClxPacer *self)
{
  window_clear (&self->previous);
  g_free (self);
}

gboolean
clx_pacer_count (ClxPacer *self, guint64 n_items)
{
  self->filling.n_commands++;
  self->filling.n_items += MAX (n_items, MIN_ITEMS);

  return self->filling.n_commands >= self->pace->window ||
         self->filling.n_items >= self->pace->window_items;
}

/* Sizes windows after @window, which has just been seen to end. Counting items as well stops a
 * window that was sized on small commands from filling up with large ones. */
static void
learn (ClxPace *pace, const Window *window, gint64 now_us)
{
  double fit = (double) WINDOW_US / MAX (now_us - window->start_us, 1);

  pace->window = CLAMP (window->n_commands * MIN (fit, MAX_GROWTH * MAX_GROWTH), 1,
                        MIN (pace->window * MAX_GROWTH, MAX_WINDOW));
  pace->window_items = MIN (window->n_items * MAX (fit, 1) * MAX_GROWTH, 0x1p62);
}

gboolean
clx_pacer_end_window (ClxPacer *self, ClxWork *work, ClxFence *marks[CLX_MAX_LANES], GError **error)
{
  Window ended = self->previous;
  gboolean is_short = self->last_window_us < WINDOW_US / 8;
  gboolean ok = TRUE;
  gint64 now_us;

  self->previous = self->filling;
  memcpy (self->previous.marks, marks, sizeof self->previous.marks);

  /* The device has the next window to go on with, so a late wake-up matters only if it is short. */
  for (guint i = 0; ok && i < CLX_MAX_LANES; i++)
    if (ended.marks[i] != NULL)
      {
        clx_wait (ended.marks[i], is_short ? CLX_WAIT_SPIN : CLX_WAIT_NONE, NULL,
                  clx_work_get_fence (work));
        ok = clx_wait_get_outcome (ended.marks[i], error);
      }

  now_us = g_get_monotonic_time ();
  if (ok && ended.n_commands > 0)
    {
      learn (self->pace, &ended, now_us);
      clx_throttle_note_paced (work);
      self->last_window_us = now_us - ended.start_us;
      self->previous.start_us = now_us;
    }

  window_clear (&ended);
  self->filling = (Window){ .start_us = now_us };
  return ok;
}
