#pragma once

#include "clexec/runtime/schedule/clx-uses-private.h"

/* What the driver has been given cannot be cancelled. So work that can be cancelled waits on the
 * host while the device is busy with earlier work of its scope: with two pieces, with as many as
 * end within about 16 ms, or with one that nobody wants any more.
 *
 * The runtime's lock guards all of it. */
typedef struct
{
  GPtrArray *admitted; /* of ClxFence, not known to have ended; or NULL */
  GQueue waiting;      /* of ClxWork */
  guint extra_depth;
} ClxThrottle;

/* Admits work whose turn it is, or any with @force. */
gboolean clx_throttle_admit_locked (ClxWork *work, gboolean force, ClxFenceBin *bin);

/* Hands work that waits for nothing else to a worker, now or when its turn comes. */
void clx_throttle_dispatch (ClxWork *work);

/* For a blocking call, which submits in its own thread: waits for cancelled work to drain. */
void clx_throttle_wait (ClxWork *work, GCancellable *cancellable);

/* Work that goes out a window at a time holds up no other, however long it takes. */
void clx_throttle_note_paced (ClxWork *work);
