#pragma once

#include "clexec/runtime/clx-driver-private.h"

G_BEGIN_DECLS

/* A driver handle that its owner drops or the context's close releases, whichever comes first.
 * Read @raw only as a user of the core (see clx_core_enter()) or in a submit function. */
typedef struct
{
  gpointer raw;
  GDestroyNotify release;
  GList link;
} ClxHandle;

typedef struct
{
  GMutex lock; /* guards handles, and raw in each of them */
  GQueue handles;
} ClxHandleSet;

void clx_handle_track (ClxHandleSet *set, ClxHandle *handle, gpointer raw, GDestroyNotify release);
void clx_handle_drop (ClxHandleSet *set, ClxHandle *handle);

/* Newest first, so that kernels go before their programs and views before their buffers. */
void clx_handle_set_release_all (ClxHandleSet *set);

G_END_DECLS
