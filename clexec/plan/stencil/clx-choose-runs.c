#include "clexec/plan/stencil/clx-tiler-private.h"

#include <math.h>

/* Dynamic programming finds the runs that cost least, where compile time has a price. That is 0
 * unless the budget is exceeded, and else the lowest that keeps to it. */

/* A kernel with tiles must win by this share, and a little more for each phase. */
#define MARGIN 0.1
#define MARGIN_FOR_A_PHASE 0.01

/* How much longer a stencil is taken to run as it was written. */
#define SLOWDOWN_AS_WRITTEN 1.5

/* Prices are in nanoseconds of a run for a second of compiling, between 1 and two to this power. */
#define MAX_PRICE_BITS 64
#define N_BISECTIONS 24

/* The cheapest way to run the phases before some position. */
typedef struct
{
  double cost;
  guint first; /* of its last run */
  gboolean keeps_kernel;
} Prefix;

static double
add_margin (double ns, guint n_phases)
{
  return n_phases > 1 ? ns * (1 + MARGIN + MARGIN_FOR_A_PHASE * n_phases) : ns;
}

gboolean
clx_is_clear_gain (double ns, guint n_phases, double other_ns)
{
  return add_margin (ns, n_phases) < other_ns;
}

static gboolean
is_compiled (const ClxPhase *phase)
{
  return phase->alone != NULL && (phase->is_generated || phase->alone->has_stencil);
}

/* One program serves all runs that are alike. Later ones pay a little more, or else many that gain
 * the same would all be given up at one price. */
static double
charge (const ClxTiler *self, const ClxEstimate *estimate, guint first, guint n_phases,
        double price)
{
  return price * estimate->cost.compile_s / MAX (estimate->n_seen / n_phases, 1) *
         (1 + (double) first / self->n_phases / 8);
}

static double
count_sweeps (const ClxSweep *self, guint n_rounds)
{
  return n_rounds > 0 ? floor ((self->repeat - self->rounds->ends_plainly) / n_rounds) : 0;
}

double
clx_sweep_get_total_ns (const ClxSweep *self, guint n_rounds)
{
  double n_sweeps = count_sweeps (self, n_rounds);
  double plain_ns = (self->repeat - n_sweeps * n_rounds) * self->round_ns;

  if (n_rounds == 0)
    return plain_ns;

  /* A copy takes no longer than a round. */
  return plain_ns + n_sweeps * self->options[n_rounds]->cost.run_ns +
         (clx_rounds_needs_copy (self->rounds) ? self->round_ns : 0);
}

static void
choose_sweep (const ClxTiler *self, const ClxSweep *sweep, double price)
{
  double least = sweep->n_runs * clx_sweep_get_total_ns (sweep, 0);

  sweep->rounds->n_rounds = 0;
  for (guint n = 2; n <= CLX_MAX_SWEEP_ROUNDS; n++)
    if (sweep->options[n] != NULL && sweep->options[n]->is_legal)
      {
        double cost = sweep->n_runs * add_margin (clx_sweep_get_total_ns (sweep, n), n) +
                      charge (self, sweep->options[n], sweep->first, 1, price);

        if (cost < least)
          {
            least = cost;
            sweep->rounds->n_rounds = n;
          }
      }
}

/* Sweeps leave few rounds to the body's own kernels. */
static double
count_runs (const ClxTiler *self, const ClxPhase *phase)
{
  const ClxSweep *sweep =
      phase->sweep != CLX_NONE ? clx_tiler_get_sweep (self, phase->sweep) : NULL;

  return sweep != NULL && sweep->rounds->n_rounds > 0 ? sweep->n_runs * sweep->rounds->n_rounds / 2
                                                      : phase->n_runs;
}

static Prefix
extend_alone (const ClxTiler *self, guint position, double cost, double price)
{
  const ClxPhase *phase = &self->phases[position];
  double run = phase->alone != NULL ? count_runs (self, phase) * phase->alone->cost.run_ns : 0;
  double generated =
      run + (is_compiled (phase) ? charge (self, phase->alone, position, 1, price) : 0);

  return !phase->is_generated && run * SLOWDOWN_AS_WRITTEN < generated
             ? (Prefix){ cost + run * SLOWDOWN_AS_WRITTEN, position, TRUE }
             : (Prefix){ cost + generated, position };
}

static void
choose_runs (ClxTiler *self, double price)
{
  g_autofree Prefix *best = g_new0 (Prefix, self->n_phases + 1);

  for (guint end = 1; end <= self->n_phases; end++)
    {
      /* No run reaches into another chain, so the sums can start anew and stay exact. */
      if (end > 1 && self->phases[end - 1].chain != self->phases[end - 2].chain)
        best[end - 1].cost = 0;

      best[end] = extend_alone (self, end - 1, best[end - 1].cost, price);
      for (guint n = 2; n <= MIN (end, CLX_MAX_PHASES); n++)
        {
          const ClxPhase *first = &self->phases[end - n];
          const ClxEstimate *run = first->runs[n - 1];
          double cost;

          if (run == NULL || !run->is_legal)
            continue;

          cost = best[end - n].cost + count_runs (self, first) * add_margin (run->cost.run_ns, n) +
                 charge (self, run, end - n, n, price);
          if (cost < best[end].cost)
            best[end] = (Prefix){ cost, end - n };
        }
    }

  for (guint end = self->n_phases; end > 0; end = best[end].first)
    for (guint g = best[end].first; g < end; g++)
      {
        self->phases[g].first = best[end].first;
        self->phases[g].end = end;
        self->phases[g].keeps_kernel = best[end].keeps_kernel;
      }
}

static ClxEstimate *
get_chosen (const ClxTiler *self, guint position)
{
  const ClxPhase *phase = &self->phases[position];

  return self->phases[phase->first].runs[phase->end - phase->first - 1];
}

double
clx_tiler_sum_ns (const ClxTiler *self, guint first, guint end)
{
  double ns = 0;

  for (guint g = first; g < end; g = self->phases[g].end)
    ns += get_chosen (self, g) != NULL ? get_chosen (self, g)->cost.run_ns : 0;

  return ns;
}

static double
compile_once (ClxEstimate *estimate, guint stamp)
{
  gboolean is_new = estimate->stamp != stamp;

  estimate->stamp = stamp;
  return is_new ? estimate->cost.compile_s : 0;
}

/* Returns the time that the choice takes to compile. @stamp is new for each call. */
static double
choose_at (ClxTiler *self, double price, guint stamp)
{
  double compile_s = 0;

  for (guint i = 0; i < self->sweeps->len; i++)
    {
      const ClxSweep *sweep = clx_tiler_get_sweep (self, i);

      choose_sweep (self, sweep, price);
      if (sweep->rounds->n_rounds > 0)
        compile_s += compile_once (sweep->options[sweep->rounds->n_rounds], stamp);
    }

  choose_runs (self, price);
  for (guint g = 0; g < self->n_phases; g = self->phases[g].end)
    if (self->phases[g].end > g + 1 ||
        (is_compiled (&self->phases[g]) && !self->phases[g].keeps_kernel))
      compile_s += compile_once (get_chosen (self, g), stamp);

  return compile_s;
}

/* A price seldom uses up the budget. @stamp is that of the choice. */
static void
spend_rest (ClxTiler *self, double rest_s, guint stamp)
{
  for (guint g = 0; g < self->n_phases; g++)
    {
      ClxEstimate *alone = self->phases[g].runs[0];

      if (self->phases[g].keeps_kernel &&
          (alone->stamp == stamp || alone->cost.compile_s <= rest_s))
        {
          rest_s -= compile_once (alone, stamp);
          self->phases[g].keeps_kernel = FALSE;
        }
    }
}

void
clx_tiler_choose (ClxTiler *self)
{
  double too_low = 0, enough = MAX_PRICE_BITS;
  guint stamp = 0;

  if (self->sweeps->len > 0)
    choose_runs (self, 0);
  for (guint i = 0; i < self->sweeps->len; i++)
    {
      ClxSweep *sweep = clx_tiler_get_sweep (self, i);

      sweep->round_ns = clx_tiler_sum_ns (self, sweep->first, sweep->end);
    }

  if (choose_at (self, 0, ++stamp) <= CLX_COMPILE_BUDGET_S)
    return;

  for (guint i = 0; i < N_BISECTIONS; i++)
    {
      double bits = (too_low + enough) / 2;

      *(choose_at (self, exp2 (bits), ++stamp) <= CLX_COMPILE_BUDGET_S ? &enough : &too_low) = bits;
    }

  stamp++;
  spend_rest (self, CLX_COMPILE_BUDGET_S - choose_at (self, exp2 (enough), stamp), stamp);
}
