#pragma once

#include "clexec/source/analyse/clx-evaluator-private.h"
#include "clexec/source/region/clx-mapping-private.h"

/* A place in a buffer, taken apart into what it adds along each of the buffer's axes. Any way to
 * take it apart is right; a poor one only gives a larger mapping. */
typedef struct
{
  const ClxAxes *axes;
  struct
  {
    ClxLinearRange range; /* in bytes, and a multiple of the stride on all axes but the first */
    double least;
    double most;

    /* The same once more, as the evaluator would have it, to be held against conditions. */
    double factors[CLX_N_AXES];
    double rest_low;
    double rest_high;
  } parts[3];
} ClxPlaceSum;

/* The slowest axis of whose stride @bytes is a multiple. */
guint clx_axes_find (const ClxAxes *axes, gint64 bytes);

/* Adds @bytes times a number from @low to @high along @axis. It is item id @id, unless that is -1.
 */
void clx_place_sum_add (ClxPlaceSum *self, guint axis, gint64 bytes, int id, gint64 low,
                        gint64 high);

/* Carries from each axis to the next, so that all lie within their lengths, and writes the axes of
 * @mapping. One that cannot be told from the next becomes whole. Adds what was moved to @moved. */
void clx_place_sum_settle (ClxPlaceSum *self, ClxMapping *mapping, gint64 moved[3]);

/* Fills in the items and axes of @mapping. With @flat_grid, the stage's one id counts through the
 * cells of that. FALSE if no item of @evaluator makes the access. */
gboolean clx_access_find_mapping (const ClxAccessEntry *access, ClxEvaluator *evaluator,
                                  const guint64 *flat_grid, const ClxAxes *axes,
                                  ClxMapping *mapping);
