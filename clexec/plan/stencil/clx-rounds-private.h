#pragma once

#include "clexec/plan/clx-liveness-private.h"

/* A loop that swaps two buffers and has a stencil in its body. A *sweep* is one launch that makes
 * several of its rounds, and keeps what lies between them in tiles. */

#define CLX_MAX_SWEEP_ROUNDS 12

typedef struct
{
  guint buffer;
  gboolean keeps_rest; /* every round writes the same part of it, and not all */
} ClxRoundBuffer;

typedef struct
{
  GArray *members; /* the body's candidates, in the order in which they run */
  guint n_phases;  /* of one round */
  guint producer;  /* the last of them to write a swapped buffer */
  guint consumer;  /* the first to read the other one; both are CLX_NONE if one is missing */

  guint source;    /* the swapped buffer that a round reads */
  GArray *written; /* of ClxRoundBuffer; the other swapped buffer comes first */

  /* What a round leaves besides its result is needed later. So the last round is a plain one. */
  gboolean ends_plainly;

  guint n_rounds; /* of a sweep; 0 for none */
  char *reason;   /* for that choice */
} ClxRounds;

/* @body are the groups of the loop whose end is candidate @end and has @position in the order of
 * groups. If its rounds cannot share a kernel, the reason is set. */
ClxRounds *clx_rounds_new (const ClxCandidates *all, GArray *const *body, guint n_groups, guint end,
                           guint position, const GArray *live_ranges);
void clx_rounds_free (ClxRounds *self);

/* Each swapped buffer then has a border of its own, which rounds see in turn. So a sweep has an
 * even number of rounds, only reads the two, and writes to a third that starts as a copy of the
 * source and is swapped with that. */
static inline gboolean
clx_rounds_needs_copy (const ClxRounds *self)
{
  return g_array_index (self->written, ClxRoundBuffer, 0).keeps_rest;
}

/* Shows a sweep of @n_rounds. Returns the group's buffer that takes its result: a kernel that
 * writes any other is of no use. The originals of the others are where their old contents lie. */
guint clx_fusion_view_show_sweep (ClxFusionView *view, const ClxRounds *rounds, guint n_rounds);
