#pragma once

#include <glib.h>

/* A bar on the last line of standard error, if that is a terminal. */
void cli_progress_show (guint n_done, guint n_total);
void cli_progress_hide (void);
