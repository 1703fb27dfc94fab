/* A CPU's compiler does not vectorise a loop that has vectors or lookups in it, and the processor
 * overlaps only a few rounds of a long one, each of which waits for its own results. So such a
 * group runs as several short loops, one after the other over the same elements. */

#include "clexec/source/generate/clx-loop-fission-private.h"

/* With less arithmetic than this, a group waits for memory however it is cut. */
#define MIN_GROUP_OPERATIONS 28
#define MIN_PART_OPERATIONS 6

/* A driver takes so long to reach an image that this much arithmetic overlaps with it. */
#define MIN_PART_OPERATIONS_WITH_IMAGES 64

/* In a shorter loop that is not vectorised, the jumps take much of the time. */
#define MAX_UNROLLED_OPERATIONS 16

/* For each element. */
#define MAX_KEPT_BYTES 128

static gboolean
is_worth_cutting (const ClxLayout *layout)
{
  const ClxFusionGroup *group = layout->group;
  gboolean has_vectors = FALSE;

  for (guint i = 0; i < group->n_buffers; i++)
    has_vectors |= layout->buffers[i].in_register &&
                   (layout->buffers[i].type.width > 1 ||
                    (layout->buffers[i].map.run_bytes > (gint64) layout->buffers[i].unit_bytes));

  return clx_fusion_group_sum_costs (group).n_compiled >= MIN_GROUP_OPERATIONS &&
         (has_vectors || clx_layout_reaches_memory (layout));
}

static gboolean
has_images (const ClxLayout *layout)
{
  for (guint i = 0; i < layout->group->n_buffers; i++)
    if (clx_layout_is_image (layout, i))
      return TRUE;

  return FALSE;
}

/* Such a store is conditional or scattered. It keeps the stages around it from being vectorised,
 * and their loads may have to wait until its address is known. */
static gboolean
stores_by_itself (const ClxLayout *layout, guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];

  for (guint i = 0; i < stage->facts->n_parameters; i++)
    if (stage->arguments[i].buffer != CLX_NO_BUFFER && stage->facts->parameters[i].written &&
        !(layout->stages[position].removed >> i & 1) &&
        !clx_layout_is_image (layout, stage->arguments[i].buffer))
      return TRUE;

  return FALSE;
}

static void
cut (const ClxLayout *layout, GArray *parts)
{
  const ClxFusionGroup *group = layout->group;
  gboolean is_long = is_worth_cutting (layout);
  double least = has_images (layout) ? MIN_PART_OPERATIONS_WITH_IMAGES : MIN_PART_OPERATIONS;
  ClxLoopPart part = { 0 };
  double n_operations = 0;

  while (part.end < group->n_stages)
    {
      n_operations += clx_stage_estimate (&group->stages[part.end++], group->buffers).n_compiled;
      if (part.end == group->n_stages || (is_long && n_operations >= least) ||
          stores_by_itself (layout, part.end - 1) || stores_by_itself (layout, part.end))
        {
          part.is_unrolled =
              stores_by_itself (layout, part.end - 1) && n_operations <= MAX_UNROLLED_OPERATIONS;
          g_array_append_val (parts, part);
          part.first = part.end;
          n_operations = 0;
        }
    }
}

GArray *
clx_split_loop (const ClxLayout *layout)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (ClxLoopPart));
  ClxLoopPart whole = { 0, layout->group->n_stages };
  gsize kept_bytes = 0;

  if (layout->group->target.is_cpu)
    cut (layout, parts);

  for (guint i = 0; i < layout->group->n_buffers; i++)
    if (clx_loop_parts_keep (parts, layout, i))
      kept_bytes +=
          layout->buffers[i].unit_bytes * clx_buffer_layout_count_units (&layout->buffers[i]);

  if (parts->len == 0 || kept_bytes > MAX_KEPT_BYTES)
    g_array_append_val (g_array_set_size (parts, 0), whole);
  return parts;
}

gboolean
clx_loop_parts_keep (const GArray *parts, const ClxLayout *layout, guint buffer)
{
  for (guint i = 1; i < parts->len; i++)
    if (clx_layout_carries (layout, buffer, g_array_index (parts, ClxLoopPart, i).first))
      return TRUE;

  return FALSE;
}
