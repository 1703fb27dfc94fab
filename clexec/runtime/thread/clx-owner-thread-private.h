#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct _ClxMailbox ClxMailbox;

/* Where an application's data may be freed: the thread that handed it over, or that thread's main
 * context, whichever gets to it first. */
typedef struct
{
  ClxMailbox *mailbox;
  GMainContext *context;
} ClxHome;

void clx_home_init (ClxHome *home);
void clx_home_clear (ClxHome *home);

/* Calls @destroy at home: at once, if that is here. @home may be part of @data. */
void clx_home_release (const ClxHome *home, GDestroyNotify destroy, gpointer data);

/* Frees what was sent to this thread. Blocking calls end with it, for scripts without a loop. */
void clx_home_run_pending (void);

G_END_DECLS
