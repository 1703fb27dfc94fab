#pragma once

#include "clexec/plan/clx-links-private.h"
#include "clexec/plan/clx-plan-private.h"

G_BEGIN_DECLS

/* A plan in the making, with what its passes hand to each other. */
typedef struct
{
  ClxPlan *plan;
  const ClxRecipe *recipe;

  /* From clx_draft_measure(). */
  ClxRange *ranges; /* of each stage */

  /* From clx_draft_nominate(). */
  ClxCandidates all;
  GArray *candidates;
  GArray *stage_of;        /* for each candidate */
  guint *candidate_of;     /* for each stage; the end of a loop */
  guint *positions;        /* of each stage in the order */
  guint *hazards;          /* for each input, the buffer that stands for all that it overlaps */
  ClxGroupBuffer *buffers; /* for each variable */

  /* From the passes of the plan layer. */
  GArray *links;
  GPtrArray *groups;

  /* From clx_draft_emit(): the steps of the top level, a loop or a reduction counting as one. */
  GArray *vertices;
  GArray *first_steps;
} ClxDraft;

/* The passes, in order. */
gboolean clx_draft_measure (ClxDraft *self, GError **error);
gboolean clx_draft_nominate (ClxDraft *self, GError **error);
gboolean clx_draft_emit (ClxDraft *self, GError **error);

static inline const ClxShape *
clx_draft_get_shape (const ClxDraft *self, const ClxOperand *operand)
{
  return &clx_plan_get_buffer (self->plan, operand->variable)->shape;
}

static inline guint
clx_draft_get_hazard (const ClxDraft *self, guint buffer)
{
  return buffer < self->recipe->n_inputs ? self->hazards[buffer] : buffer;
}

G_END_DECLS
