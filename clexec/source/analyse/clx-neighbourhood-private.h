#pragma once

#include "clexec/source/analyse/clx-evaluator-private.h"

/* How far from an item's own place in a grid an access goes. */

#define CLX_MAX_REACH 64

typedef struct
{
  gboolean is_made;
  gboolean is_near;   /* if not, the rest means nothing */
  gboolean is_inside; /* it never leaves its row, or its slice, for the next */
  gint64 steps[3];    /* of the grid, in bytes; 1 for an image */
  gint64 reach[3];    /* in cells, to either side */
  double n_made;      /* by one item, at most */
} ClxReach;

/* Where an access is exactly own place + first + Σ factor × round: in bytes along a row, and in
 * rows and slices. For an image, in pixels. */
typedef struct
{
  gboolean is_made;
  gboolean is_exact;
  gint64 first[3];
  gint64 round_factors[CLX_MAX_LOOP_DEPTH][3];
} ClxNeighbour;

/* For the items of @evaluator, in a grid of @n_dims axes. */
ClxReach clx_reach_find (ClxEvaluator *evaluator, const ClxAccessEntry *access, guint n_dims);

/* For items that are far enough from the edges for no clamp to act. */
ClxNeighbour clx_neighbour_find (ClxEvaluator *evaluator, const ClxAccessEntry *access,
                                 const ClxReach *reach, guint n_dims);
