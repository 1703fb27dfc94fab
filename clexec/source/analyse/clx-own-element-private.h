#pragma once

#include "clexec/source/analyse/clx-evaluator-private.h"

/* Whether some accesses keep each item to an element of its own. Such an element is one run of
 * bytes, or one in each of several planes. Sizes and places of an image count pixels instead. */

/* An access whose index is exactly first + Σ factor × id + Σ factor × round. */
typedef struct
{
  const ClxAccessEntry *access;
  gboolean is_exact; /* if not, the rest means nothing */
  gboolean is_made;  /* by any item */
  gboolean is_sure;  /* every item makes it, or another one to the same place */
  gboolean is_near;  /* it follows the ids, if only roughly */
  gint64 first;
  gint64 factors[3];
  gint64 round_factors[CLX_MAX_LOOP_DEPTH];
  ClxInterval rounds[CLX_MAX_LOOP_DEPTH];
} ClxPattern;

/* Item (x, y, z) owns @run_bytes from first + Σ step × id + plane × plane_step on. */
typedef struct
{
  gint64 first;
  gint64 steps[3];
  gint64 plane_step;
  gint64 n_planes;
  gint64 run_bytes;
} ClxElementMap;

/* Where in its element, with the planes end to end, an access is: first + Σ factor × round. */
typedef struct
{
  gint64 first;
  gint64 round_factors[CLX_MAX_LOOP_DEPTH];
} ClxElementOffset;

typedef struct
{
  gboolean reads_old;   /* an item may read a part of its element before it has written it */
  gboolean is_complete; /* every item writes all of it */
} ClxCoverage;

/* For the items of @evaluator, which start at id 0. */
ClxPattern clx_pattern_find (ClxEvaluator *evaluator, const ClxLaunchShape *shape,
                             const ClxAccessEntry *access);

/* FALSE unless all are exact, and no two of the @extent items can meet. */
gboolean clx_element_map_find (ClxElementMap *map, const ClxPattern *patterns, guint n_patterns,
                               const guint64 extent[3]);

gboolean clx_element_map_locate (const ClxElementMap *map, const ClxPattern *pattern,
                                 ClxElementOffset *offset);

/* @patterns are in the order in which an item makes them. */
ClxCoverage clx_element_map_cover (const ClxElementMap *map, const ClxPattern *patterns,
                                   guint n_patterns);

/* Whether there is one test of data that all of @writes have to pass. */
gboolean clx_writes_depend_on_data (ClxEvaluator *evaluator, const GPtrArray *writes);

/* Whether a short search finds one of the @extent items that is sure to make none of the writes
 * among @accesses. It changes the items of @evaluator. */
gboolean clx_has_idle_item (ClxEvaluator *evaluator, const GPtrArray *accesses,
                            const guint64 extent[3]);
