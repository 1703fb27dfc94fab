#pragma once

#include "clexec/plan/clx-plan-private.h"

/* A plan for regions, fitted to the regions of one run: which box of each buffer has memory, and
 * which items each launch takes. Fitting is arithmetic on the mappings of the plan's programs. */
typedef struct
{
  ClxPlan plan; /* its buffers have the shapes of their windows, and its slots follow suit */
  guint64 peak_bytes;
  guint64 largest_bytes; /* of one allocation */

  /* The rest is private. */
  const ClxPlan *whole;
  struct _ClxWindow *windows; /* for each buffer */
  struct _ClxTurns *turns;    /* for each step */
  GPtrArray *mappings;        /* for each program, NULL or its own for the values below */
  guint8 *values;
  gboolean has_grown;
  struct
  {
    double size_bytes; /* beyond the share of the items */
    guint step;
    guint buffer;
  } excess;
} ClxWindows;

/* Borrows @plan. */
ClxWindows *clx_windows_new (const ClxPlan *plan);
void clx_windows_free (ClxWindows *self);

/* @values have the plan's key, and @wanted its kinds. @parts is NULL, or has for each input NULL or
 * the box that the caller's memory holds, which becomes the window if that serves. */
void clx_windows_fit (ClxWindows *self, const guint8 *values, const ClxWanted *wanted,
                      const ClxRegion *const *parts);

const ClxRegion *clx_windows_get (const ClxWindows *self, guint buffer);

/* A sentence that names what keeps the memory from shrinking with the regions. */
char *clx_windows_explain (const ClxWindows *self);

/* Each step that is submitted asks once each time, in the order of the run. */

/* For a copy: sets the box to take from each allocation. FALSE if there is nothing to copy. */
gboolean clx_windows_next_copy (ClxWindows *self, guint step, ClxRegion *from, ClxRegion *into);

/* For a launch of a program with mappings: the items to take, which may be none. */
ClxBox clx_windows_next_launch (ClxWindows *self, guint step);

/* The value of a CLX_FUSED_ARGUMENT_PART for a launch of @items. */
guint64 clx_windows_get_argument (const ClxWindows *self, const ClxPlanProgram *program,
                                  const ClxFusedArgument *argument, const ClxBox *items);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxWindows, clx_windows_free)
