#include "clexec/plan/clx-slots-private.h"

/* Looking only at the slots freed last keeps the pass linear. */
#define MAX_CANDIDATES 64

typedef struct
{
  guint last_step;
  ClxClock uses;
} Life;

typedef struct
{
  ClxPlanBuffer *buffers;
  Life *lives;
  GArray *largest;
  GArray *dead; /* buffers past their last use, whose slots nobody has taken yet */
} Pass;

static gsize
get_capacity (const Pass *pass, guint slot)
{
  return pass->buffers[clx_indices_get (pass->largest, slot)].size_bytes;
}

/* The smallest that is large enough is best, and else the one that has least to grow. */
static gboolean
is_better (gsize capacity, gsize other, gsize wanted)
{
  return other >= wanted ? capacity >= wanted && capacity < other : capacity > other;
}

static guint
take_free_slot (Pass *pass, const ClxPlanBuffer *taker, const ClxClock *ancestors)
{
  guint best = CLX_NONE;
  guint best_slot = CLX_NONE;

  for (guint i = pass->dead->len; i-- > 0 && pass->dead->len - i <= MAX_CANDIDATES;)
    {
      guint buffer = clx_indices_get (pass->dead, i);
      gsize capacity = get_capacity (pass, pass->buffers[buffer].slot);

      if (pass->buffers[buffer].format != taker->format ||
          !clx_clock_covers (ancestors, &pass->lives[buffer].uses) ||
          (taker->lifetime == CLX_LIFETIME_OUTPUT && capacity > taker->size_bytes))
        continue;

      if (best == CLX_NONE ||
          is_better (capacity, get_capacity (pass, best_slot), taker->size_bytes))
        {
          best = i;
          best_slot = pass->buffers[buffer].slot;
        }
    }

  if (best != CLX_NONE)
    g_array_remove_index (pass->dead, best);
  return best_slot;
}

static void
assign (Pass *pass, guint buffer, guint slot)
{
  if (slot == CLX_NONE)
    {
      slot = pass->largest->len;
      clx_indices_add (pass->largest, buffer);
    }
  else if (pass->buffers[buffer].size_bytes > get_capacity (pass, slot))
    g_array_index (pass->largest, guint, slot) = buffer;

  pass->buffers[buffer].slot = slot;
}

static void
visit (Pass *pass, const ClxVertex *step, const ClxPlacement *placement, guint index)
{
  for (guint i = 0; i < step->uses->len; i++)
    {
      guint buffer = clx_vertex_get_use (step, i).buffer;
      const ClxPlanBuffer *taker = &pass->buffers[buffer];

      /* A first use that only reads does not hold back later ones, so it takes a new slot. */
      gboolean may_share = clx_vertex_get_use (step, i).flags & CLX_USE_WRITE;

      if (pass->buffers[buffer].slot == CLX_NONE && taker->lifetime != CLX_LIFETIME_NONE)
        assign (pass, buffer,
                may_share ? take_free_slot (pass, taker, &placement->ancestors) : CLX_NONE);
    }

  for (guint i = 0; i < step->uses->len; i++)
    {
      guint buffer = clx_vertex_get_use (step, i).buffer;

      if (pass->buffers[buffer].lifetime == CLX_LIFETIME_INTERMEDIATE &&
          pass->lives[buffer].last_step == index)
        {
          pass->lives[buffer].last_step = CLX_NONE;
          clx_indices_add (pass->dead, buffer);
        }
    }
}

GArray *
clx_assign_slots (const ClxVertex *steps, const ClxPlacement *placements, guint n_steps,
                  ClxPlanBuffer *buffers, guint n_buffers)
{
  g_autofree Life *lives = g_new0 (Life, n_buffers);
  g_autoptr (GArray) dead = clx_indices_new ();
  Pass pass = { buffers, lives, clx_indices_new (), dead };

  for (guint i = 0; i < n_buffers; i++)
    {
      buffers[i].slot = CLX_NONE;
      if (buffers[i].lifetime == CLX_LIFETIME_INPUT)
        assign (&pass, i, CLX_NONE);
    }

  for (guint step = 0; step < n_steps; step++)
    for (guint i = 0; i < steps[step].uses->len; i++)
      {
        Life *life = &lives[clx_vertex_get_use (&steps[step], i).buffer];

        life->last_step = step;
        life->uses.steps[placements[step].lane] = step + 1;
      }

  for (guint step = 0; step < n_steps; step++)
    visit (&pass, &steps[step], &placements[step], step);

  for (guint i = 0; i < n_buffers; i++)
    if (buffers[i].slot == CLX_NONE && buffers[i].lifetime == CLX_LIFETIME_OUTPUT)
      assign (&pass, i, CLX_NONE);

  return pass.largest;
}
