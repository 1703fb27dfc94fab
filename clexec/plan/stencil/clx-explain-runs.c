#include "clexec/plan/clx-check-group-private.h"
#include "clexec/plan/stencil/clx-tiler-private.h"

#define TOO_SLOW_TO_COMPILE                                                                        \
  "the first run would spend more than " G_STRINGIFY (CLX_COMPILE_BUDGET_S) " s on compiling"

static char *
check_run (ClxTiler *self, guint first, guint end, gboolean only_ends)
{
  clx_tiler_show (self, first, end, only_ends);
  return clx_check_shown_group (self->view);
}

static char *
compare_times (const char *subject, double ns, guint n_phases, double other_ns)
{
  g_autofree char *times = clx_format_estimates (ns, other_ns);

  return g_strdup_printf ("%s would take %s through memory%s", subject, times,
                          clx_is_clear_gain (ns, n_phases, other_ns) ? ", but " TOO_SLOW_TO_COMPILE
                          : ns < other_ns                            ? ", which is no clear gain"
                                                                     : "");
}

/* Why the runs that have the two phases, and any between them, are not one. */
static char *
explain_cut (ClxTiler *self, guint producer, guint consumer)
{
  guint first = self->phases[producer].first, end = self->phases[consumer].end;
  g_autofree char *reason = NULL;
  const ClxEstimate *run;

  if (end - first > CLX_MAX_PHASES)
    return g_strdup_printf ("One kernel with tiles goes over them at most %u times, and the "
                            "estimates favour a cut here",
                            CLX_MAX_PHASES);

  run = self->phases[first].runs[end - first - 1];
  if (run != NULL && run->is_legal)
    return compare_times ("One kernel with tiles", run->cost.run_ns, end - first,
                          clx_tiler_sum_ns (self, first, end));

  reason = check_run (self, first, end, FALSE);
  if (reason == NULL)
    return g_strdup ("They were not tried in one kernel, as the stages between them are not all "
                     "linked, or as " TOO_SLOW_TO_COMPILE);

  return end - first > 2 ? g_strconcat ("The kernel would also hold other stages: ", reason, NULL)
                         : g_steal_pointer (&reason);
}

static gboolean
has_reduction (const ClxTiler *self, guint position)
{
  const GArray *members = self->planner->groups->pdata[position];

  for (guint m = 0; m < members->len; m++)
    if (self->planner->all.candidates[clx_indices_get (members, m)].reduction != NULL)
      return TRUE;

  return FALSE;
}

static gboolean
is_stencil (ClxTiler *self, guint candidate)
{
  g_autoptr (GArray) members = clx_indices_new ();

  clx_indices_add (members, candidate);
  clx_fusion_view_show (self->view, members);
  return clx_estimates_look_up (self->estimates, self->view, G_MAXUINT)->may_read_neighbours;
}

/* NULL if tiles do not come into it, so that the reason against registers stands. */
static char *
explain_apart (ClxTiler *self, const ClxLink *link, guint first, guint last)
{
  const ClxPlanner *planner = self->planner;
  const ClxCandidate *producer = &planner->all.candidates[link->producer];
  const ClxPhase *from = &self->phases[first], *into = &self->phases[last];
  gboolean reads_neighbours = clx_link_reads_neighbours (link, &planner->all) &&
                              producer->obstacle == NULL && producer->reduction == NULL &&
                              from->stretch == into->stretch && is_stencil (self, link->consumer);
  char *reason;

  if (reads_neighbours && (has_reduction (self, first) || has_reduction (self, last)))
    return g_strdup_printf ("%s, and a kernel with a reduction keeps no tiles", link->reason);
  if (from->alone == NULL || into->alone == NULL)
    return NULL;

  /* What would keep the two apart even by themselves comes first. */
  if (reads_neighbours && (reason = check_run (self, first, last + 1, TRUE)) != NULL)
    return reason;
  if (from->chain == into->chain && (reads_neighbours || last > first + 1))
    return explain_cut (self, first, last);

  return reads_neighbours
             ? g_strdup ("Other stages have to run between them, and cannot be merged too")
             : NULL;
}

static char *
explain_merged (const ClxTiler *self, const ClxPhase *phase)
{
  g_autofree char *times = NULL;
  double apart_ns = 0;

  for (guint g = phase->first; g < phase->end; g++)
    apart_ns += self->phases[g].alone->cost.run_ns;

  times = clx_format_estimates (clx_tiler_sum_ns (self, phase->first, phase->end), apart_ns);
  return g_strdup_printf ("the kernel takes %s through memory", times);
}

static void
explain_link (ClxTiler *self, ClxLink *link)
{
  guint first = self->planner->phases[link->producer], last = self->planner->phases[link->consumer];
  char *reason;

  if (link->reason == NULL)
    return;

  if (self->phases[first].first == self->phases[last].first)
    {
      g_clear_pointer (&link->reason, g_free);
      link->note = explain_merged (self, &self->phases[first]);
    }
  else if ((reason = explain_apart (self, link, first, last)) != NULL)
    {
      g_free (link->reason);
      link->reason = reason;
    }
}

/* The sweep that would be fastest, or 0. */
static guint
find_best (const ClxSweep *sweep)
{
  guint best = 0;

  for (guint n = 2; n <= CLX_MAX_SWEEP_ROUNDS; n++)
    if (sweep->options[n] != NULL && sweep->options[n]->is_legal &&
        (best == 0 || clx_sweep_get_total_ns (sweep, n) < clx_sweep_get_total_ns (sweep, best)))
      best = n;

  return best;
}

static char *
explain_sweep (ClxTiler *self, const ClxSweep *sweep)
{
  guint chosen = sweep->rounds->n_rounds, n_rounds = chosen > 0 ? chosen : find_best (sweep);
  g_autofree char *text = NULL;
  double round_ns;

  if (sweep->repeat < 2 + sweep->rounds->ends_plainly)
    return g_strdup ("there are too few of them");

  if (n_rounds == 0)
    {
      clx_fusion_view_show_sweep (self->view, sweep->rounds, 2);
      text = clx_check_shown_group (self->view);
      return text != NULL ? g_steal_pointer (&text) : g_strdup (TOO_SLOW_TO_COMPILE);
    }

  round_ns = clx_sweep_get_total_ns (sweep, n_rounds) / sweep->repeat;
  if (chosen > 0)
    {
      text = clx_format_estimates (round_ns, sweep->round_ns);
      return g_strdup_printf ("a round takes %s through memory", text);
    }

  text = g_strdup_printf ("with %u in one kernel, a round", n_rounds);
  return compare_times (text, round_ns, n_rounds, sweep->round_ns);
}

void
clx_tiler_explain (ClxTiler *self)
{
  for (guint i = 0; i < self->planner->links->len; i++)
    explain_link (self, &g_array_index (self->planner->links, ClxLink, i));

  for (guint i = 0; i < self->sweeps->len; i++)
    clx_tiler_get_sweep (self, i)->rounds->reason =
        explain_sweep (self, clx_tiler_get_sweep (self, i));
}
