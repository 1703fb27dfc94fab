#include "cli-progress.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30

static gboolean visible; /* atomic: the thread that watches for signals hides the bar too */

void
cli_progress_show (guint n_done, guint n_total)
{
  char bar[BAR_WIDTH + 1] = "";

  if (!isatty (STDERR_FILENO))
    return;

  memset (bar, '#', (guint64) n_done * BAR_WIDTH / n_total);
  fprintf (stderr, "\r[%-*s] %u/%u", BAR_WIDTH, bar, n_done, n_total);
  g_atomic_int_set (&visible, TRUE);
}

void
cli_progress_hide (void)
{
  if (g_atomic_int_exchange (&visible, FALSE))
    fputs ("\r\033[K", stderr);
}
