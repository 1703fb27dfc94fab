#pragma once

#include "clexec/runtime/device/clx-driver-private.h"

/* A driver handle that its owner drops or the context's close releases, whichever comes first.
 * Read @raw only as a user of the runtime (see clx_runtime_enter()) or in a submit function. */
typedef struct
{
  gpointer raw;
  GDestroyNotify release;
  GList link;
} ClxHandle;

/* A release can wait for the device or for a compile, and a handle's owner may be finalized in a
 * main loop. So what is dropped is released in the background, in the order dropped. */
typedef struct
{
  GMutex lock; /* guards all below, and raw in each handle */
  GCond idle;
  GQueue handles;
  GQueue dropped; /* of Release */
  GQueue kept;    /* likewise, but until the end */
  gboolean is_scheduled, is_releasing, is_closed;
} ClxHandleSet;

void clx_handle_track (ClxHandleSet *set, ClxHandle *handle, gpointer raw, GDestroyNotify release);
void clx_handle_drop (ClxHandleSet *set, ClxHandle *handle);

/* Instead of dropping: the first releases in this thread, and the second not before the end. */
void clx_handle_release (ClxHandleSet *set, ClxHandle *handle);
void clx_handle_keep (ClxHandleSet *set, ClxHandle *handle);

/* Calls @release after that of every handle dropped so far. */
void clx_handle_set_defer (ClxHandleSet *set, gpointer data, GDestroyNotify release);

/* Both block. The second also releases the handles that still have an owner, newest first, so that
 * kernels go before their programs and views before their buffers. */
void clx_handle_set_release_dropped (ClxHandleSet *set);
void clx_handle_set_close (ClxHandleSet *set);
