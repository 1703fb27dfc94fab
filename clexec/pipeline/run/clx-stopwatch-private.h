#pragma once

#include "clexec/plan/report/clx-report-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"

/* Adds up the device's times for each unit of one run, in memory that does not grow with it. */
typedef struct _ClxStopwatch ClxStopwatch;

ClxStopwatch *clx_stopwatch_new (guint n_units);
void clx_stopwatch_free (ClxStopwatch *self);

/* From the submit function, for a command on a timed lane. May wait for much earlier ones. */
gboolean clx_stopwatch_add (ClxStopwatch *self, ClxWork *work, ClxFence *mark, guint unit,
                            GError **error);

/* Once the work has ended. NULL if the driver gave no times. */
ClxUnitTime *clx_stopwatch_take_times (ClxStopwatch *self);
