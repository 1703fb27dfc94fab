#pragma once

#include <gio/gio.h>

typedef struct _ClxReleaseQueue ClxReleaseQueue;

/* Where an application's data may be freed: the thread that handed it over, or that thread's main
 * context, whichever gets to it first. */
typedef struct
{
  ClxReleaseQueue *releases;
  GMainContext *context;
} ClxOwnerThread;

void clx_owner_thread_init (ClxOwnerThread *self);
void clx_owner_thread_clear (ClxOwnerThread *self);

/* Calls @destroy in the owner thread: at once, if that is this one. @self may be part of @data. */
void clx_owner_thread_release (const ClxOwnerThread *self, GDestroyNotify destroy, gpointer data);

/* Frees what was sent to this thread. Blocking calls end with it, for scripts without a loop. */
void clx_owner_thread_run_pending (void);
