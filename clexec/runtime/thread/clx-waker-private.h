#pragma once

#include <glib.h>

/* What waiting threads sleep on. A wake-up says nothing but "look again". Take a ticket before
 * looking and sleep on that, so that none is missed.
 *
 * Wakers are never freed, as a driver may run a callback at any time; contexts share them. */
typedef struct _ClxWaker ClxWaker;

ClxWaker *clx_waker_get (void);
guint clx_waker_get_ticket (ClxWaker *self);
void clx_waker_wake (ClxWaker *self);

/* A negative @timeout_us is no limit. */
void clx_waker_sleep (ClxWaker *self, guint ticket, gint64 timeout_us);
