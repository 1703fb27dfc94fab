#include "clexec/plan/stencil/clx-chains-private.h"
#include "clexec/plan/stencil/clx-tiler-private.h"

/* Lists the ways to merge stencils with their producers, and with themselves in a loop. Then it
 * turns the runs that are chosen into groups. */

/* Far more than can be compiled in time. It bounds the work for a huge pipeline. */
#define MAX_ESTIMATES 1024

/* For a loop whose number of rounds an input gives, or a flag may cut short. */
#define USUAL_ROUNDS 1000

#define MAX_SWEEP_PHASES 16

static void
clear_tiler (ClxTiler *self)
{
  clx_fusion_view_free (self->view);
  g_clear_pointer (&self->live_ranges, g_array_unref);
  g_hash_table_unref (self->estimates);
  g_free (self->phases);
  g_array_unref (self->sweeps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxTiler, clear_tiler)

/* With @producer, only in what that writes. */
static gboolean
reads_others (const ClxCandidate *candidate, const ClxCandidate *producer)
{
  const ClxFusionStage *stage = &candidate->stage;

  if (stage->facts == NULL || candidate->obstacle != NULL)
    return FALSE;

  for (guint p = 0; p < stage->facts->n_parameters; p++)
    if (stage->arguments[p].buffer != CLX_NO_BUFFER && stage->facts->parameters[p].read &&
        !stage->facts->parameters[p].own_element &&
        (producer == NULL ||
         (clx_vertex_get_flags (&producer->vertex, stage->arguments[p].buffer) & CLX_USE_WRITE)))
      return TRUE;

  return FALSE;
}

gboolean
clx_link_reads_neighbours (const ClxLink *link, const ClxCandidates *all)
{
  return link->shared == NULL &&
         reads_others (&all->candidates[link->consumer], &all->candidates[link->producer]);
}

void
clx_tiler_show (ClxTiler *self, guint first, guint end, gboolean only_ends)
{
  g_autoptr (GArray) members = clx_indices_new ();

  for (guint g = first; g < end; g = only_ends && g == first ? MAX (end - 1, g + 1) : g + 1)
    {
      const GArray *group = self->planner->groups->pdata[g];

      g_array_append_vals (members, group->data, group->len);
    }

  clx_fusion_view_show_live (self->view, members, first, end, self->live_ranges);
}

static ClxEstimate *
estimate_alone (ClxTiler *self, guint group)
{
  const GArray *members = self->planner->groups->pdata[group];
  ClxEstimate *estimate;

  for (guint m = 0; m < members->len; m++)
    {
      const ClxCandidate *member = &self->planner->all.candidates[clx_indices_get (members, m)];

      if (member->obstacle != NULL || member->reduction != NULL)
        return NULL;
    }

  clx_tiler_show (self, group, group + 1, FALSE);
  estimate = clx_estimates_look_up (self->estimates, self->view, G_MAXUINT);
  return estimate->is_legal ? estimate : NULL;
}

static const ClxCandidate *
get_leader (const ClxTiler *self, guint group)
{
  return &self->planner->all.candidates[clx_indices_get (self->planner->groups->pdata[group], 0)];
}

/* Puts the groups in phases that know only themselves. */
static void
describe_phases (ClxTiler *self)
{
  const GPtrArray *groups = self->planner->groups;
  guint n_boundaries = 0;

  g_clear_pointer (&self->live_ranges, g_array_unref);
  self->live_ranges = clx_find_live_ranges (&self->planner->all, groups);
  g_hash_table_remove_all (self->estimates);
  for (guint g = 0; g < groups->len; g++)
    {
      ClxEstimate *alone = estimate_alone (self, g);

      n_boundaries += get_leader (self, g)->is_boundary;
      self->phases[g] = (ClxPhase){ .alone = alone,
                                    .is_generated = ((GArray *) groups->pdata[g])->len > 1,
                                    .stretch = n_boundaries,
                                    .sweep = CLX_NONE,
                                    .runs = { alone } };
    }
}

/* The groups of @link, if it is one that a tile could carry. */
static gboolean
find_join (const ClxTiler *self, const ClxLink *link, ClxJoin *join)
{
  const ClxPhase *producer, *consumer;

  *join = (ClxJoin){ self->planner->phases[link->producer], self->planner->phases[link->consumer] };
  producer = &self->phases[join->producer];
  consumer = &self->phases[join->consumer];
  return producer != consumer && producer->stretch == consumer->stretch &&
         producer->alone != NULL && consumer->alone != NULL &&
         consumer->alone->may_read_neighbours &&
         clx_link_reads_neighbours (link, &self->planner->all);
}

static int
compare_joins (gconstpointer a, gconstpointer b)
{
  const ClxJoin *left = a, *right = b;

  if (left->consumer != right->consumer)
    return left->consumer < right->consumer ? -1 : 1;
  return (left->producer > right->producer) - (left->producer < right->producer);
}

/* A table of weights must not come between a stencil and its picture. So a pair that cannot be one
 * kernel is joined only if its consumer has no better, as it may yet be part of a longer run. */
static GArray *
list_joins (ClxTiler *self)
{
  const GArray *links = self->planner->links;
  g_autoptr (GArray) doubtful = g_array_new (FALSE, FALSE, sizeof (ClxJoin));
  g_autofree gboolean *is_joined = g_new0 (gboolean, self->n_phases);
  GArray *joins = g_array_new (FALSE, FALSE, sizeof (ClxJoin));
  ClxJoin join;

  for (guint i = 0; i < links->len; i++)
    if (find_join (self, &g_array_index (links, ClxLink, i), &join))
      {
        const ClxEstimate *pair;

        clx_tiler_show (self, join.producer, join.consumer + 1, TRUE);
        pair = clx_estimates_look_up (self->estimates, self->view, G_MAXUINT);
        g_array_append_val (pair->is_legal ? joins : doubtful, join);
        is_joined[join.consumer] |= pair->is_legal;
      }

  for (guint i = 0; i < doubtful->len; i++)
    if (!is_joined[g_array_index (doubtful, ClxJoin, i).consumer])
      g_array_append_val (joins, g_array_index (doubtful, ClxJoin, i));

  g_array_sort (joins, compare_joins);
  return joins;
}

static void
form_chains (ClxTiler *self, const GPtrArray *needs)
{
  ClxPlanner *planner = self->planner;
  g_autoptr (GArray) joins = list_joins (self);
  g_autofree guint *chains = clx_form_chains (planner->groups, planner->phases, needs, joins);
  ClxJoin join;

  describe_phases (self);
  for (guint g = 0; g < self->n_phases; g++)
    self->phases[g].chain = chains[g];

  for (guint i = 0; i < planner->links->len; i++)
    if (find_join (self, &g_array_index (planner->links, ClxLink, i), &join) &&
        join.consumer - join.producer < CLX_MAX_PHASES)
      self->phases[join.consumer].sources |= 1U << (join.consumer - join.producer);
}

/* @sets has the phases that each is connected with, as bits. Adds number @last, and returns whether
 * all are connected then. */
static gboolean
add_to_sets (guint *sets, guint last, guint sources)
{
  guint set = 1U << last;

  for (guint back = 1; back <= last; back++)
    set |= sources >> back & 1 ? sets[last - back] : 0;
  for (guint i = 0; i <= last; i++)
    sets[i] = set >> i & 1 ? set : sets[i];

  return set == (2U << last) - 1;
}

static void
list_runs (ClxTiler *self, guint first, guint max_estimates)
{
  ClxPhase *phases = &self->phases[first];
  guint sets[CLX_MAX_PHASES] = { 1 };

  for (guint last = 1; last < CLX_MAX_PHASES && first + last < self->n_phases &&
                       phases[last].chain == phases->chain && phases[last].alone != NULL;
       last++)
    if (add_to_sets (sets, last, phases[last].sources))
      {
        clx_tiler_show (self, first, first + last + 1, FALSE);
        phases->runs[last] = clx_estimates_look_up (self->estimates, self->view, max_estimates);
      }
}

static double
guess_repeat (const ClxPlanner *planner, const ClxStage *loop)
{
  guint64 repeat = USUAL_ROUNDS;

  if (!clx_operand_varies (planner->graph, &loop->operands[CLX_LOOP_REPEAT]))
    clx_scalars_get_repeat (&planner->plan->scalars, loop, &repeat, NULL);
  return (double) (loop->check_every > 0 ? MIN (repeat, USUAL_ROUNDS) : repeat);
}

static void
list_sweeps (ClxTiler *self, ClxSweep *sweep, guint max_estimates)
{
  const ClxRounds *rounds = sweep->rounds;
  guint step = clx_rounds_needs_copy (rounds) ? 2 : 1;

  for (guint g = sweep->first; g < sweep->end; g++)
    self->phases[g].sweep = self->sweeps->len;

  for (guint n = 2; n <= CLX_MAX_SWEEP_ROUNDS && n + rounds->ends_plainly <= sweep->repeat &&
                    (n == 2 || n * rounds->n_phases <= MAX_SWEEP_PHASES);
       n += step)
    {
      clx_fusion_view_show_sweep (self->view, rounds, n);
      sweep->options[n] = clx_estimates_look_up (self->estimates, self->view, max_estimates);
    }

  g_array_append_vals (self->sweeps, sweep, 1);
}

static char *
find_sweep_obstacle (const ClxGraph *graph, guint index)
{
  const ClxStage *loop = clx_graph_get_stage (graph, index);

  if (loop->operands[CLX_LOOP_FLAG].kind == CLX_OPERAND_MEMORY)
    return g_strdup ("a flag may end the loop");
  if (clx_stage_count_rotated (loop) > 2)
    return g_strdup ("the loop rotates more than two buffers");

  for (guint i = index + 1; loop->index != NULL && i < loop->end; i++)
    if (clx_graph_get_stage (graph, i)->uses_index)
      return g_strdup_printf ("“%s” uses the index of a loop",
                              clx_graph_get_stage (graph, i)->name);

  return NULL;
}

/* The body is from @first to before @end, where the loop's own last group is. */
static void
examine_loop (ClxTiler *self, guint first, guint end, guint max_estimates)
{
  ClxPlanner *planner = self->planner;
  guint candidate = clx_indices_get (planner->groups->pdata[end], 0);
  guint stage = clx_indices_get (planner->stage_of, candidate);
  const ClxStage *loop = clx_graph_get_stage (planner->graph, stage);
  ClxSweep sweep = { NULL, first, end, guess_repeat (planner, loop), self->phases[end].n_runs };
  gboolean has_stencil = FALSE;
  char *obstacle;

  for (guint g = first; g < end; g++)
    has_stencil |= self->phases[g].alone != NULL && self->phases[g].alone->may_read_neighbours;
  if (!has_stencil || loop->operands[CLX_LOOP_FIRST].kind != CLX_OPERAND_MEMORY)
    return;

  sweep.rounds = clx_rounds_new (&planner->all, (GArray **) &planner->groups->pdata[first],
                                 end - first, candidate, end, self->live_ranges);
  planner->rounds->pdata[clx_report_get_stage (planner->plan->report, stage)->loop] = sweep.rounds;
  if ((obstacle = find_sweep_obstacle (planner->graph, stage)) != NULL)
    {
      g_free (sweep.rounds->reason);
      sweep.rounds->reason = obstacle;
    }

  if (sweep.rounds->reason == NULL)
    list_sweeps (self, &sweep, max_estimates);
}

static void
visit_loops (ClxTiler *self, guint max_estimates)
{
  const ClxPlanner *planner = self->planner;
  g_autoptr (GArray) open_loops = clx_indices_new ();
  double n_runs = 1;

  for (guint g = 0; g < self->n_phases; g++)
    {
      guint candidate = clx_indices_get (planner->groups->pdata[g], 0);
      guint stage = clx_indices_get (planner->stage_of, candidate);
      guint start;

      self->phases[g].n_runs = n_runs;
      if (!get_leader (self, g)->is_boundary)
        continue;

      if (candidate != planner->candidate_of[stage])
        {
          clx_indices_add (open_loops, g);
          n_runs *= MAX (guess_repeat (planner, clx_graph_get_stage (planner->graph, stage)), 1);
          n_runs = MIN (n_runs, G_MAXUINT32);
          continue;
        }

      start = clx_indices_get (open_loops, open_loops->len - 1);
      g_array_set_size (open_loops, open_loops->len - 1);
      n_runs = self->phases[g].n_runs = self->phases[start].n_runs;
      examine_loop (self, start + 1, g, max_estimates);
    }
}

static void
apply_choice (ClxTiler *self)
{
  ClxPlanner *planner = self->planner;
  g_autoptr (GPtrArray) old = planner->groups;

  planner->groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint g = 0; g < self->n_phases; g++)
    {
      const ClxPhase *phase = &self->phases[g];
      const GArray *members = old->pdata[g];

      if (phase->first == g)
        g_ptr_array_add (planner->groups, clx_indices_new ());
      g_array_append_vals (planner->groups->pdata[planner->groups->len - 1], members->data,
                           members->len);
      planner->is_stencil[clx_indices_get (members, 0)] =
          phase->alone != NULL && phase->alone->has_stencil && !phase->keeps_kernel;
    }
}

static void
tile (ClxPlanner *planner, const GPtrArray *needs)
{
  g_auto (ClxTiler) self = {
    .planner = planner,
    .view = clx_fusion_view_new (&planner->all),
    .estimates = clx_estimates_new (),
    .phases = g_new0 (ClxPhase, planner->groups->len),
    .n_phases = planner->groups->len,
    .sweeps = g_array_new (FALSE, FALSE, sizeof (ClxSweep)),
  };
  guint max_estimates;

  describe_phases (&self);
  form_chains (&self, needs);
  max_estimates = g_hash_table_size (self.estimates) + MAX_ESTIMATES;
  visit_loops (&self, max_estimates);
  for (guint g = 0; g < self.n_phases; g++)
    if (self.phases[g].alone != NULL)
      list_runs (&self, g, max_estimates);

  clx_tiler_choose (&self);
  clx_tiler_explain (&self);
  apply_choice (&self);
}

void
clx_planner_tile (ClxPlanner *self, const GPtrArray *needs)
{
  gboolean reads_neighbours = FALSE;

  self->all.phases = self->phases = g_new0 (guint, self->all.n_candidates);
  self->is_stencil = g_new0 (gboolean, self->all.n_candidates);
  self->rounds = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_rounds_free);
  g_ptr_array_set_size (self->rounds, (int) self->plan->report->loops->len);

  for (guint g = 0; g < self->groups->len; g++)
    {
      const GArray *members = self->groups->pdata[g];

      for (guint m = 0; m < members->len; m++)
        {
          self->phases[clx_indices_get (members, m)] = g;
          reads_neighbours |=
              reads_others (&self->all.candidates[clx_indices_get (members, m)], NULL);
        }
    }

  if (reads_neighbours)
    tile (self, needs);
}
