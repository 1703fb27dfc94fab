#pragma once

#include <gio/gio.h>

/* A source whose callback runs once, in the main context of @task and at its priority, after any
 * thread has signalled it. Another thread may run that context, so set up first and start it last.
 *
 * Until then @poll, if not NULL, is asked on every turn of the loop, which does not sleep, for as
 * long as it returns TRUE. */
GSource *clx_completion_source_new (GTask *task, GSourceFunc poll, GDestroyNotify callback,
                                    gpointer data);
void clx_completion_source_start (GSource *completion);
void clx_completion_source_signal (GSource *completion);

/* A reference for a thread that may signal late. It keeps the main context too, as GLib lets no
 * thread drop a source while another frees its context. Take it before the callback has run. */
GSource *clx_completion_source_share (GSource *completion);
void clx_completion_source_unshare (GSource *completion);
