#pragma once

#include <glib.h>

/* Runs @func in this thread and in up to @n_threads - 1 others at once, and returns when all that
 * began have ended. A helper that is late is left out, so each call must work until nothing is
 * left to do. */
void clx_parallel_run (guint n_threads, void (*func) (gpointer data), gpointer data);

/* How many threads it takes to fill the memory bus of this machine. */
guint clx_parallel_get_max_threads (void);
