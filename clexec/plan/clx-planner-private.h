#pragma once

#include "clexec/plan/clx-links-private.h"
#include "clexec/plan/clx-plan-private.h"
#include "clexec/plan/stencil/clx-rounds-private.h"

typedef enum
{
  CLX_NEED_NOTHING,
  CLX_NEED_PART,
  CLX_NEED_ALL,
} ClxNeed;

/* A plan in the making, with what its passes hand to each other. */
typedef struct
{
  ClxPlan *plan;
  const ClxGraph *graph;
  GHashTable *setbacks;

  /* In a plan for regions: for each stage, NULL or why it cannot run in part after all. When
   * lowering adds one, it fails without an error, and the plan is made again. */
  GPtrArray *unbuilt;

  /* From clx_planner_resolve_sizes(). */
  ClxRange *ranges; /* of each stage; empty for one that changes from round to round */

  /* From clx_planner_list_candidates(). */
  ClxCandidates all;
  GArray *candidates;
  guint n_origins;
  GArray *stage_of;         /* for each candidate */
  guint *candidate_of;      /* for each stage; the end of a loop */
  guint *hazards;           /* for each input, the buffer that stands for all that it overlaps */
  ClxFusionBuffer *buffers; /* for each variable */

  /* From clx_planner_find_unwritten(): for each variable, whether it has yet to be filled. */
  gboolean *needs_zeros;

  /* From clx_find_links() and clx_fuse_candidates(). */
  GArray *links;
  GPtrArray *groups;
  guint *parts;

  /* From clx_planner_tile(), which also changes the links and the groups. */
  guint *phases;        /* as in the candidates */
  gboolean *is_stencil; /* for each candidate: even by itself it is worth a generated kernel */
  GPtrArray *rounds;    /* for each loop, ClxRounds or NULL */

  /* From clx_planner_lower(): the steps of the top level, a loop or a reduction counting as one. */
  GArray *vertices;
  GArray *first_steps;
} ClxPlanner;

/* The passes, in order. */
gboolean clx_planner_resolve_sizes (ClxPlanner *self, GError **error);
gboolean clx_planner_list_candidates (ClxPlanner *self, GError **error);
void clx_planner_find_unwritten (ClxPlanner *self);
void clx_planner_find_aliases (ClxPlanner *self);
void clx_planner_find_needs (ClxPlanner *self); /* for regions */
void clx_planner_tile (ClxPlanner *self, const GPtrArray *needs);
void clx_planner_join_rows (ClxPlanner *self); /* changes the links and the groups */
gboolean clx_planner_lower (ClxPlanner *self, GError **error);
void clx_planner_insert_fills (ClxPlanner *self);

/* Of the source of a reduction. Without an axis, all elements count as one. */
ClxAxisShape clx_planner_get_axis_shape (const ClxPlanner *self, const ClxStage *reduction);

/* For clx_plan_explain_regions(), once the candidates are listed. */
GHashTable *clx_planner_explain_needs (ClxPlanner *self);

/* No kernel may read and write one image, so a map reads a copy of an image that it changes. */
gboolean clx_planner_needs_copy (const ClxPlanner *self, const ClxStage *stage, guint operand);

#define clx_planner_warn(self, stage, ...)                                                         \
  clx_graph_warn ((self)->graph, (self)->plan->report->warnings, stage, __VA_ARGS__)

static inline const ClxShape *
clx_planner_get_shape (const ClxPlanner *self, const ClxOperand *operand)
{
  return &clx_plan_get_buffer (self->plan, operand->variable)->shape;
}

static inline gboolean
clx_planner_is_image (const ClxPlanner *self, const ClxOperand *operand)
{
  return operand->kind == CLX_OPERAND_MEMORY &&
         clx_plan_get_buffer (self->plan, operand->variable)->storage != CLX_STORAGE_BUFFER;
}

/* Of a kernel or a map. It borrows @amounts, which have room for each analysed parameter. */
static inline ClxLaunchShape
clx_planner_get_launch (const ClxPlanner *self, guint stage, ClxAmount *amounts)
{
  return clx_fusion_stage_get_shape (&self->all.candidates[self->candidate_of[stage]].stage,
                                     self->buffers, amounts);
}

static inline guint
clx_planner_get_hazard (const ClxPlanner *self, guint buffer)
{
  return buffer < self->graph->n_inputs ? self->hazards[buffer] : buffer;
}
