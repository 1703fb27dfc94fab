#pragma once

#include "workbench.h"

/* Seeded pipelines of the kernels in assorted.cl, with maps, fills, copies, reductions and loops.
 * Their buffers have several shapes, and stages write over earlier ones. */

/* Once, after workbench_init(). */
void assorted_init (void);

/* The members for load(). Sets @is_local if no stage reaches far. */
char *assorted_describe (guint32 seed, gboolean *is_local);

/* The @seed gives the data and the scalars. */
GHashTable *assorted_make_inputs (guint32 seed, gsize height, gsize width, gboolean on_device);
