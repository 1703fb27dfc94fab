#include "cli-progress.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30

static gboolean visible;

void
cli_progress_show (guint n_done, guint n_total)
{
  char bar[BAR_WIDTH + 1] = "";

  if (!isatty (STDERR_FILENO))
    return;

  memset (bar, '#', (guint64) n_done * BAR_WIDTH / n_total);
  fprintf (stderr, "\r[%-*s] %u/%u", BAR_WIDTH, bar, n_done, n_total);
  visible = TRUE;
}

void
cli_progress_hide (void)
{
  if (visible)
    fputs ("\r\033[K", stderr);
  visible = FALSE;
}
