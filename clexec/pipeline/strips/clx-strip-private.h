#pragma once

#include "clexec/pipeline/run/clx-plan-cache-private.h"

/* One strip on its way through the device. */
typedef struct
{
  ClxWork *whole;
  GAsyncQueue *ended;
  ClxPlanCache *plans;
  ClxInputs *inputs;  /* with the regions of this strip */
  GPtrArray *targets; /* for each wanted output in turn, the ClxArray that it is downloaded into */
  gboolean is_timed;

  /* The outcome. */
  ClxReport *report;
  ClxTally tally;
  GError *error;
} ClxStrip;

/* Takes over @inputs. */
ClxStrip *clx_strip_new (ClxWork *whole, GAsyncQueue *ended, ClxPlanCache *plans, ClxInputs *inputs,
                         gboolean is_timed);
void clx_strip_free (ClxStrip *self);

/* For a pool of threads, while the submit function of the whole waits. It pushes the strip to its
 * queue once the outputs are on the host, or the device is done with a strip that has failed. */
void clx_strip_run (gpointer strip, gpointer unused);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxStrip, clx_strip_free)
