#include "clexec/plan/clx-placement-private.h"

/* Lanes are few, so a clock with one entry for each stands in for any set of steps, and the pass
 * takes constant time for each use of a buffer. */

typedef struct
{
  ClxClock written;
  ClxClock used;
} History;

typedef struct
{
  ClxPlacement *placements;
  History *histories;
  ClxClock tails;
  guint n_lanes;
} Pass;

static void
advance (ClxClock *clock, const ClxClock *other)
{
  for (guint lane = 0; lane < CLX_PLAN_MAX_LANES; lane++)
    clock->steps[lane] = MAX (clock->steps[lane], other->steps[lane]);
}

static void
advance_past (const Pass *pass, ClxClock *clock, guint step)
{
  const ClxPlacement *placement = &pass->placements[step];

  advance (clock, &placement->ancestors);
  clock->steps[placement->lane] = MAX (clock->steps[placement->lane], step + 1);
}

static ClxClock
find_needs (const Pass *pass, const ClxVertex *step)
{
  ClxClock needs = { 0 };

  for (guint i = 0; i < step->uses->len; i++)
    {
      ClxUse use = clx_vertex_get_use (step, i);
      const History *history = &pass->histories[use.buffer];

      advance (&needs, use.flags & CLX_USE_WRITE ? &history->used : &history->written);
    }

  for (guint i = 0; i < step->after->len; i++)
    advance_past (pass, &needs, clx_indices_get (step->after, i));

  return needs;
}

/* A lane whose last step is needed anyway delays nothing. Failing that a new lane, and failing that
 * the one that has had no step for longest. */
static guint
choose_lane (Pass *pass, const ClxClock *needs)
{
  const guint *tails = pass->tails.steps;
  guint chosen = CLX_NONE;

  for (guint lane = 0; lane < pass->n_lanes; lane++)
    if (needs->steps[lane] == tails[lane] && (chosen == CLX_NONE || tails[lane] > tails[chosen]))
      chosen = lane;

  if (chosen != CLX_NONE)
    return chosen;
  if (pass->n_lanes < CLX_PLAN_MAX_LANES)
    return pass->n_lanes++;

  chosen = 0;
  for (guint lane = 1; lane < pass->n_lanes; lane++)
    if (tails[lane] < tails[chosen])
      chosen = lane;

  return chosen;
}

/* Waits for the latest step first, which may well imply the others. */
static void
add_waits (Pass *pass, ClxPlacement *placement, const ClxClock *needs)
{
  while (!clx_clock_covers (&placement->ancestors, needs))
    {
      guint latest = 0;

      for (guint lane = 0; lane < pass->n_lanes; lane++)
        if (needs->steps[lane] > placement->ancestors.steps[lane])
          latest = MAX (latest, needs->steps[lane]);

      placement->waits.steps[pass->placements[latest - 1].lane] = latest;
      pass->placements[latest - 1].is_awaited = TRUE;
      advance_past (pass, &placement->ancestors, latest - 1);
    }
}

static void
place (Pass *pass, const ClxVertex *step, guint index)
{
  ClxPlacement *placement = &pass->placements[index];
  ClxClock needs = find_needs (pass, step);
  guint lane = choose_lane (pass, &needs);

  placement->lane = lane;
  if (pass->tails.steps[lane] > 0)
    advance_past (pass, &placement->ancestors, pass->tails.steps[lane] - 1);
  add_waits (pass, placement, &needs);
  pass->tails.steps[lane] = index + 1;

  /* Histories hold true dependencies only, not what merely came earlier on the lane. */
  needs.steps[lane] = index + 1;
  for (guint i = 0; i < step->uses->len; i++)
    {
      ClxUse use = clx_vertex_get_use (step, i);

      advance (&pass->histories[use.buffer].used, &needs);
      if (use.flags & CLX_USE_WRITE)
        pass->histories[use.buffer].written = needs;
    }
}

ClxPlacement *
clx_place_steps (const ClxVertex *steps, guint n_steps, guint n_buffers, guint *n_lanes)
{
  g_autofree History *histories = g_new0 (History, n_buffers);
  Pass pass = { g_new0 (ClxPlacement, n_steps), histories };

  for (guint i = 0; i < n_steps; i++)
    place (&pass, &steps[i], i);

  *n_lanes = MAX (pass.n_lanes, 1);
  return pass.placements;
}
