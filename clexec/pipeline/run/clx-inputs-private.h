#pragma once

#include "clexec/base/clx-array-private.h"
#include "clexec/pipeline/check/clx-check-private.h"
#include "clexec/plan/clx-plan-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

/* The data for one input: one of the two, or neither for a scalar. */
typedef struct
{
  ClxArray *array;
  ClxAllocation *allocation;

  /* Only for a run of regions: the allocation holds just this box, and is never changed. */
  gboolean is_part;
  ClxRegion part;
} ClxInputData;

/* What one run was given, checked against a graph. It never changes, and suits every graph of
 * the same description as long as it has no allocations. It may hold the application's host memory,
 * so its last reference goes back to the thread that made it. */
typedef struct _ClxInputs
{
  gatomicrefcount n_refs;
  ClxOwnerThread owner_thread;
  guint8 *values; /* see ClxGraph */
  gboolean has_arrays;
  gboolean has_allocations;
  gboolean is_for_host;    /* the outputs will go there, even if no input comes from there */
  ClxWanted *wanted;       /* for each output; NULL for a whole run */
  struct _ClxInputs *base; /* if set, it owns the data */
  guint n_inputs;
  ClxInputData data[];
} ClxInputs;

/* @table maps names to GValues, and may be NULL. */
ClxInputs *clx_inputs_bind (const ClxGraph *graph, GHashTable *table, ClxPlanMode mode,
                            GError **error);

/* CLX_NONE for a name that is no input, with an error that suggests another. */
guint clx_inputs_find (const ClxGraph *graph, const char *name, GError **error);

/* Checks the value of one input as far as that takes no other, and writes a scalar to @bytes. */
gboolean clx_inputs_check_value (const ClxGraph *graph, guint index, const GValue *value,
                                 guint8 *bytes, GError **error);

/* From @data for each input and the mode and scalars in @values, all of which suit @graph. */
ClxInputs *clx_inputs_assemble (const ClxGraph *graph, const guint8 *values,
                                const ClxInputData *data);

/* The same inputs for a run that gives only what is @wanted of each output. For any thread. */
ClxInputs *clx_inputs_for_regions (ClxInputs *self, const ClxGraph *graph, const ClxWanted *wanted);

/* Likewise with other @values, for a @graph that has the same inputs. */
ClxInputs *clx_inputs_vary (ClxInputs *self, const ClxGraph *graph, const guint8 *values,
                            const ClxWanted *wanted);

/* Those for one region of the output @name, if it has such a region. */
ClxInputs *clx_inputs_for_region (ClxInputs *self, const ClxGraph *graph, const char *name,
                                  const gsize *origin, gsize n_origin, const gsize *axes,
                                  gsize n_axes, GError **error);

/* The same inputs with arrays of their own. Blocks for as long as it takes to copy them. */
ClxInputs *clx_inputs_copy (const ClxInputs *self, const ClxGraph *graph, GError **error);
gboolean clx_inputs_has_allocation (const ClxInputs *self, const ClxAllocation *allocation);
ClxInputs *clx_inputs_ref (ClxInputs *self);
void clx_inputs_unref (ClxInputs *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxInputs, clx_inputs_unref)
