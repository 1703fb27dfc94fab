#pragma once

#include "clexec/pipeline/check/clx-check-private.h"
#include "clexec/plan/clx-plan-private.h"

/* Tables of ClxSetback, as for clx_plan_new(). */
GHashTable *clx_setbacks_new (void);
void clx_setbacks_add_all (GHashTable *self, GHashTable *others);

/* Makes a plan whose programs all build, and sets @kernels to a ClxKernel or NULL for each of its
 * steps. A program that does not build is added to @setbacks, and the plan made again. */
ClxPlan *clx_plan_build (const ClxGraph *graph, const guint8 *values, const ClxWanted *wanted,
                         GHashTable *setbacks, GPtrArray **kernels, GError **error);
