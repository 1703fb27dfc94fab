#pragma once

#include "clexec/plan/clx-planner-private.h"
#include "clexec/plan/stencil/clx-estimates-private.h"

/* What the files of clx_planner_tile() share. A *run* is a sequence of element-wise groups that
 * becomes one tiled group, in which they are the phases. */

#define CLX_MAX_PHASES 10
#define CLX_COMPILE_BUDGET_S 5

/* An element-wise group, in its final place. */
typedef struct
{
  const ClxEstimate *alone; /* NULL if it can be no phase */
  gboolean is_generated;    /* in any case */
  guint stretch;            /* how many boundaries of loops come before it */
  guint chain;
  guint sources; /* bit n: it reads neighbours in what the group n places before it writes */
  guint sweep;   /* that of the loop that it is directly in, or CLX_NONE */
  double n_runs; /* for each run of the pipeline, by a guess where loops vary */

  /* Of the runs that start here, by their number of phases less one; NULL for those not tried. */
  ClxEstimate *runs[CLX_MAX_PHASES];

  /* The choice: the run that it is in is from @first to before @end. */
  guint first;
  guint end;
  gboolean keeps_kernel; /* it is a lone stencil that is not worth its compile time */
} ClxPhase;

/* A loop whose rounds can share a kernel. */
typedef struct
{
  ClxRounds *rounds;
  guint first; /* the phases of its body */
  guint end;
  double repeat;
  double n_runs;
  double round_ns; /* of a plain round */
  ClxEstimate *options[CLX_MAX_SWEEP_ROUNDS + 1];
} ClxSweep;

typedef struct
{
  ClxPlanner *planner;
  ClxFusionView *view;
  GArray *live_ranges;
  GHashTable *estimates;
  ClxPhase *phases;
  guint n_phases;
  GArray *sweeps;
} ClxTiler;

/* Shows the groups from @first to before @end as one. With @only_ends, just the first and last. */
void clx_tiler_show (ClxTiler *self, guint first, guint end, gboolean only_ends);

/* Whether the consumer of @link is a kernel that reads other items' elements through it. */
gboolean clx_link_reads_neighbours (const ClxLink *link, const ClxCandidates *all);

/* Chooses the runs and the sweeps that take the least time within the budget for compiling. */
void clx_tiler_choose (ClxTiler *self);

/* Whether one kernel of @n_phases that takes @ns is clearly faster than what takes @other_ns. */
gboolean clx_is_clear_gain (double ns, guint n_phases, double other_ns);

/* Of all rounds of the loop, with sweeps of @n_rounds or without any for 0. */
double clx_sweep_get_total_ns (const ClxSweep *self, guint n_rounds);

/* Of the chosen runs from @first to before @end. */
double clx_tiler_sum_ns (const ClxTiler *self, guint first, guint end);

/* Gives the links and the loops the reasons for the choice. */
void clx_tiler_explain (ClxTiler *self);

static inline ClxSweep *
clx_tiler_get_sweep (const ClxTiler *self, guint index)
{
  return &g_array_index (self->sweeps, ClxSweep, index);
}
