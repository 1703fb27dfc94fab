#pragma once

#include "clexec/plan/launch/clx-work-size-private.h"
#include "clexec/runtime/program/clx-binary-private.h"
#include "clexec/runtime/schedule/clx-fence-private.h"

/* Finds the best local size of one kernel, for one device and size class, by timing launches that
 * the application makes anyway. The choice is kept in the cache folder. The runtime owns its
 * tuners, and threads may share them. */
typedef struct _ClxTuner ClxTuner;

/* NULL for a range that is too small to be worth it. */
ClxTuner *clx_tuner_lookup (ClxBinary *binary, const char *kernel_name, const ClxRange *range,
                            const ClxWorkGroupLimits *limits, const gsize usual_local[3]);

/* FALSE while nothing is known to beat the usual choice. */
gboolean clx_tuner_get_best (ClxTuner *self, gsize local[3], gboolean *is_settled);

/* A candidate for the next launch to try on a timed lane, or -1. Unless @eager, trials take only a
 * small share of the time that the kernel has run for. */
int clx_tuner_propose (ClxTuner *self, gboolean eager, gsize local[3]);
gboolean clx_tuner_may_compile (ClxTuner *self);
void clx_tuner_reject (ClxTuner *self, int candidate);

/* For every launch: @candidate is -1 if it was no trial. */
void clx_tuner_note_launch (ClxTuner *self, int candidate, ClxFence *fence, guint64 n_items);
