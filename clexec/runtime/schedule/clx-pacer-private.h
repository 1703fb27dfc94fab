#pragma once

#include "clexec/runtime/schedule/clx-lanes-private.h"

/* Keeps a few milliseconds of commands on the device: enough that it never idles, and few enough
 * that cancelled work is soon gone. Commands are counted off in windows, and a window starts when
 * the one before the last has ended. Windows grow while they end quickly. */
typedef struct _ClxPacer ClxPacer;

ClxPacer *clx_pacer_new (ClxPace *pace);
void clx_pacer_free (ClxPacer *self);

/* Counts a command in, and says whether it is the last of its window. */
gboolean clx_pacer_count (ClxPacer *self, guint64 n_items);

/* Takes over @marks, which end the window on each lane in use, and waits for the previous one. */
gboolean clx_pacer_end_window (ClxPacer *self, ClxWork *work, ClxFence *marks[CLX_MAX_LANES],
                               GError **error);
