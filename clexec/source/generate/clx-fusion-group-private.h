#pragma once

#include "clexec/base/clx-shape-private.h"
#include "clexec/source/analyse/clx-analysis-private.h"

/* A group is a run of stages that the planner would like to launch as one kernel.
 *
 * The planner answers for the graph: the stages are in an order that keeps their dependencies, no
 * stage outside has to run between two of them, their programs have the same compiler flags, and
 * different buffers do not overlap in memory while the group runs. Everything else is checked
 * here: ranges, strides, element types, neighbours, work-groups and the device's limits. */

#define CLX_NO_BUFFER G_MAXUINT
#define CLX_MAX_FUSED_STAGES 64

/* A buffer or an image. Two names for the same memory must be one of these. */
typedef struct
{
  const char *name; /* for reasons */
  guint64 size_bytes;
  gboolean defined_before; /* it holds something when the group starts */
  gboolean needed_after;   /* it is an output, or is read after the group */
  ClxShape shape;
  ClxStorage storage;
  gboolean is_windowed; /* its memory holds only a box of it; the stages are then partial */
} ClxFusionBuffer;

typedef struct
{
  guint buffer; /* an index into the group's buffers; CLX_NO_BUFFER for null and for values */

  /* Of what is no buffer. The generated code is right for this amount alone, so it belongs in the
   * key of the plan. Leaving it unknown is always safe. */
  ClxAmount amount;

  guint origin; /* values with the same one, unless it is 0, are equal in every run */

  /* It comes from a scalar input that no shape or work size uses, such as a radius on a slider. So
   * the text should be the same for a range of amounts. */
  gboolean is_adjustable;
} ClxFusionArgument;

/* What checks have worked out for one stage, for later checks of other groups with it. */
typedef struct _ClxStageMemo ClxStageMemo;

ClxStageMemo *clx_stage_memo_new (void);
void clx_stage_memo_free (ClxStageMemo *self);

typedef struct
{
  const char *name; /* for reasons */
  const ClxKernelFacts *facts;
  const ClxFusionArgument *arguments; /* one for each parameter */
  guint n_dims;

  /* Counts up from 0 without gaps. A later phase may read neighbours in what an earlier wrote. */
  guint phase;

  guint64 range[3];    /* no offset; entries past n_dims are ignored */
  guint64 local[3];    /* all 0 unless it is given */
  ClxStageMemo *memo;  /* or NULL */
  gboolean is_partial; /* a launch takes any box of its items; all stages of a group agree */
  gboolean broadcasts; /* it is a map whose only lookups are its broadcast buffers */
} ClxFusionStage;

/* Fills in @amounts, one for each analysed parameter, which the shape borrows. */
ClxLaunchShape clx_fusion_stage_get_shape (const ClxFusionStage *stage,
                                           const ClxFusionBuffer *buffers, ClxAmount *amounts);

typedef enum
{
  CLX_REDUCE_SUM,    /* integers wrap; 0 for no elements */
  CLX_REDUCE_MIN,    /* NaN if any element is; the type's highest value for no elements */
  CLX_REDUCE_MAX,    /* likewise, with the lowest */
  CLX_REDUCE_ARGMIN, /* the index of the first NaN, or else of the first of the smallest */
  CLX_REDUCE_ARGMAX,
} ClxReduceOperation;

static inline gboolean
clx_reduce_gives_index (ClxReduceOperation operation)
{
  return operation == CLX_REDUCE_ARGMIN || operation == CLX_REDUCE_ARGMAX;
}

/* A shape as three axes, of which the middle one is reduced. */
typedef struct
{
  guint64 n_outer;
  guint64 length;
  guint64 n_inner;
} ClxAxisShape;

/* Reduces every element of @from, a vector's components each by themselves. Elements are converted
 * to @into_type first, unless that is for an index. It must have the same width. */
typedef struct
{
  const char *name; /* for reasons */
  ClxReduceOperation operation;
  guint from;
  ClxElementType from_type;
  guint into;
  ClxElementType into_type;
  gboolean is_partial;  /* it is alone in its group, and each launch gives @from another shape */
  gboolean keeps_error; /* @into has a second element, for what rounding has left out of a sum */

  /* If it has other than one result, or gives an index. Neither is ever partial. */
  gboolean has_axis;
  ClxAxisShape axis;
  gboolean is_in_place; /* @from and @into may overlap; it is then alone in its group */
  guint phase;          /* as for a stage; only a row kernel has reductions and several phases */
} ClxFusionReduction;

typedef struct
{
  gboolean is_cpu;
  gsize max_parameter_bytes; /* CL_DEVICE_MAX_PARAMETER_SIZE */
  guint max_constant_args;   /* CL_DEVICE_MAX_CONSTANT_ARGS */
  gsize max_group_size;      /* CL_DEVICE_MAX_WORK_GROUP_SIZE */
  guint max_read_images;
  guint max_written_images;
  guint max_samplers;
  guint64 local_memory_bytes;
  guint n_compute_units;
  gboolean zeroes_integer_alpha; /* in images that lack one, where the standard says 1 */
  gboolean has_short_addresses;  /* size_t has 32 bits */
  gboolean miscomputes_masks;    /* that comparisons of vectors give */
  gboolean cannot_pass_samplers; /* from a kernel to a function */
} ClxTarget;

/* A reduction by itself is a group of no stages, which always passes the check. */
typedef struct
{
  ClxTarget target;
  const ClxFusionBuffer *buffers; /* may hold more than the group uses */
  guint n_buffers;
  const ClxFusionStage *stages;
  guint n_stages;
  const ClxFusionReduction *reductions; /* they see what the last stage leaves */
  guint n_reductions;
  gboolean is_repeated; /* by a loop, so that it may find what it left itself */
} ClxFusionGroup;

static inline gboolean
clx_fusion_group_is_partial (const ClxFusionGroup *group)
{
  return group->n_stages > 0 && group->stages[0].is_partial;
}

/* NULL if @group can be one kernel, else a sentence that says why not. It is quick. Only for a
 * group with phases does it look at defined_before, needed_after and is_repeated. */
char *clx_fusion_group_check (const ClxFusionGroup *group);

/* A first look, which is enough to rule tiles out. */
gboolean clx_fusion_group_may_read_neighbours (const ClxFusionGroup *group);

/* Whether it reads neighbours in a buffer, so that generating a kernel pays even for a lone stage.
 */
gboolean clx_fusion_group_has_stencil (const ClxFusionGroup *group);

typedef struct
{
  double run_ns;
  double compile_s;
} ClxFusionCost;

/* For a group without reductions. One that fails the check takes for ever. */
ClxFusionCost clx_fusion_group_estimate (const ClxFusionGroup *group);

/* What follows a pixel of this type in a vector literal of four, as in ", 0, 0, 1". */
static inline const char *
clx_target_get_missing_channels (const ClxTarget *target, ClxElementType type)
{
  if (type.width == 1 && target->zeroes_integer_alpha && !clx_scalar_is_float (type.scalar))
    return ", 0, 0, 0";

  return type.width == 1 ? ", 0, 0, 1" : type.width == 2 ? ", 0, 1" : "";
}
