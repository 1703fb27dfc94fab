#pragma once

#include "clexec/source/analyse/clx-model-private.h"

/* Works out what a kernel's terms come to in one launch, for a box of its items. */
typedef struct _ClxEvaluator ClxEvaluator;

#define CLX_MAX_LOOP_DEPTH 4

/* What a value may be linear in. */
enum
{
  CLX_AXIS_ID = 0,
  CLX_AXIS_GROUP = 3,
  CLX_AXIS_ROUND = 6, /* and on, for the loops that have been entered, by depth */
  CLX_N_AXES = CLX_AXIS_ROUND + CLX_MAX_LOOP_DEPTH,
};

/* A value lies within @all, and within Σ factor × axis + @rest. */
typedef struct
{
  ClxInterval all;
  ClxInterval rest;
  gint64 factors[CLX_N_AXES];
} ClxBounds;

/* Starts with all items. It borrows the shape's amounts. */
ClxEvaluator *clx_evaluator_new (const ClxKernelModel *model, const ClxLaunchShape *shape);
void clx_evaluator_free (ClxEvaluator *self);

void clx_evaluator_set_items (ClxEvaluator *self, const ClxInterval ids[3]);

/* Goes into @loop, if any, for all of its rounds, and forgets what was assumed. FALSE if it has
 * none. */
gboolean clx_evaluator_enter (ClxEvaluator *self, const ClxLoop *loop);

/* Keeps to where the truth holds. FALSE if that is nowhere. */
gboolean clx_evaluator_assume (ClxEvaluator *self, const ClxTerm *truth);

typedef struct
{
  guint trail_length;
  ClxInterval axes[CLX_N_AXES];
} ClxAssumption;

/* The same for a while, with either outcome. It has to be retracted even if it fails. */
gboolean clx_evaluator_suppose (ClxEvaluator *self, ClxAssumption *assumption, const ClxTerm *truth,
                                gboolean holds);
void clx_evaluator_retract (ClxEvaluator *self, const ClxAssumption *assumption);

ClxBounds clx_evaluator_get_bounds (ClxEvaluator *self, const ClxTerm *term);
ClxInterval clx_evaluator_get_axis (const ClxEvaluator *self, guint axis);

/* Sets @ids to a box around the items that make an access, or else that write. FALSE if none does.
 */
gboolean clx_evaluator_find_live_items (ClxEvaluator *self, ClxInterval ids[3]);

static inline ClxInterval
clx_evaluator_get_range (ClxEvaluator *self, const ClxTerm *term)
{
  return clx_evaluator_get_bounds (self, term).all;
}

/* Keeps to the items and rounds that may make @access. FALSE if there are none. */
static inline gboolean
clx_evaluator_reach (ClxEvaluator *self, const ClxAccessEntry *access)
{
  return clx_evaluator_enter (self, access->loop) && clx_evaluator_assume (self, access->condition);
}

/* Whether @truth holds for every item, in every round of @loop. */
static inline gboolean
clx_evaluator_always_holds (ClxEvaluator *self, const ClxLoop *loop, const ClxTerm *truth)
{
  return clx_evaluator_enter (self, loop) && clx_evaluator_get_range (self, truth).low == 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxEvaluator, clx_evaluator_free)
