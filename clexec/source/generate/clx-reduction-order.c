#include "clexec/source/generate/clx-reduction-order-private.h"

#define GPU_GROUP_SIZE 256
#define GPU_LOCAL_BYTES 16384
#define GPU_LOAD_BYTES 16
#define GPU_MAX_COMPONENTS 4

/* An item has to keep all its totals in registers. */
#define MAX_REDUCTIONS 16
#define MAX_TOTAL_BYTES 256

/* Signed overflow is undefined, so integers are summed as the unsigned type that follows theirs. */
ClxElementType
clx_reduction_get_total_type (const ClxFusionReduction *reduction)
{
  ClxElementType type =
      clx_reduce_gives_index (reduction->operation) ? reduction->from_type : reduction->into_type;

  if (type.scalar == CLX_SCALAR_HALF)
    type.scalar = CLX_SCALAR_FLOAT;
  type.scalar += reduction->operation == CLX_REDUCE_SUM && !clx_scalar_is_float (type.scalar) &&
                 clx_scalar_is_signed (type.scalar);
  return type;
}

ClxReductionOrder
clx_reduction_get_order (const ClxFusionReduction *reduction, const ClxTarget *target)
{
  gsize part_bytes = 2 * clx_element_type_get_size (clx_reduction_get_total_type (reduction));
  gsize element_bytes = clx_element_type_get_size (reduction->from_type);
  guint size = GPU_GROUP_SIZE;

  if (target->is_cpu)
    return (ClxReductionOrder){ 1, 1 };

  if (clx_reduce_gives_index (reduction->operation))
    part_bytes = 2 * clx_element_type_get_size (
                         (ClxElementType){ CLX_SCALAR_ULONG, reduction->from_type.width });
  while (size > 1 && (size > target->max_group_size || size * part_bytes > GPU_LOCAL_BYTES))
    size /= 2;

  return (ClxReductionOrder){ size, CLAMP (GPU_LOAD_BYTES / element_bytes, 1, GPU_MAX_COMPONENTS) };
}

static char *
check_pair (const ClxFusionGroup *group, const ClxFusionReduction *first,
            const ClxFusionReduction *second)
{
  ClxReductionOrder ours = clx_reduction_get_order (first, &group->target);
  ClxReductionOrder theirs = clx_reduction_get_order (second, &group->target);

  if (first->into == second->from || first->into == second->into)
    return g_strdup_printf ("“%s” uses “%s”, which “%s” writes", second->name,
                            group->buffers[first->into].name, first->name);
  if (first->has_axis != second->has_axis ||
      memcmp (&first->axis, &second->axis, sizeof first->axis) != 0)
    return g_strdup_printf ("“%s” and “%s” go through their elements in different ways",
                            first->name, second->name);
  if (ours.group_size != theirs.group_size || ours.n_components != theirs.n_components)
    return g_strdup_printf (
        "A GPU takes the elements of “%s” (%s into %s) in another order than those of “%s” (%s "
        "into %s)",
        first->name, clx_element_type_get_name (first->from_type),
        clx_element_type_get_name (first->into_type), second->name,
        clx_element_type_get_name (second->from_type),
        clx_element_type_get_name (second->into_type));

  return NULL;
}

char *
clx_check_reductions (const ClxFusionGroup *group)
{
  gsize total_bytes = 0;
  char *reason = NULL;

  for (guint i = 0; i < group->n_reductions; i++)
    total_bytes += clx_element_type_get_size (clx_reduction_get_total_type (&group->reductions[i]));

  if (group->n_reductions > MAX_REDUCTIONS || total_bytes > MAX_TOTAL_BYTES)
    return g_strdup_printf (
        "One kernel takes at most %u reductions, with results of %u bytes in all", MAX_REDUCTIONS,
        MAX_TOTAL_BYTES);

  for (guint i = 0; i < group->n_reductions; i++)
    for (guint j = 0; reason == NULL && j < group->n_reductions; j++)
      reason = i != j ? check_pair (group, &group->reductions[i], &group->reductions[j]) : NULL;

  return reason;
}
