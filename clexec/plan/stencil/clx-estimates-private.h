#pragma once

#include "clexec/plan/clx-candidates-private.h"

/* What the generator says of a group. Groups that differ only in their names and in which buffers
 * they have share one estimate, as they share one program. */
typedef struct
{
  gboolean is_legal; /* if not, the next two are unset */
  gboolean has_stencil;
  gboolean may_read_neighbours;
  ClxFusionCost cost;
  guint n_seen; /* how often it was looked up */
  guint stamp;  /* the caller's */
} ClxEstimate;

GHashTable *clx_estimates_new (void);

/* For the group that @view shows, which has no reductions. If that is new, and there are
 * @max_estimates already, it is NULL. It lasts as long as @estimates. */
ClxEstimate *clx_estimates_look_up (GHashTable *estimates, const ClxFusionView *view,
                                    guint max_estimates);

/* "an estimated 1.2 ms, against 3 ms" */
char *clx_format_estimates (double ns, double other_ns);
