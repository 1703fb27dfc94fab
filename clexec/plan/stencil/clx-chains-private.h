#pragma once

#include "clexec/plan/clx-dependencies-private.h"

/* Two groups that would like to run one after the other. */
typedef struct
{
  guint producer;
  guint consumer;
} ClxJoin;

/* Puts @groups in another order that keeps their dependencies, in which those that @joins connect
 * follow each other where they can. @joins are sorted by consumer, and none crosses the boundary of
 * a loop. @group_of has the group of each candidate, and is kept up to date.
 *
 * Returns a number for each group in the new order, which is the same within such a chain. */
guint *clx_form_chains (GPtrArray *groups, guint *group_of, const GPtrArray *needs,
                        const GArray *joins);
