#include "clexec/source/generate/clx-generate-along-axis-private.h"
#include "clexec/source/region/clx-find-mappings-private.h"

/* A CPU's item loops over this many elements of a row, which its compiler vectorises. */
#define CPU_RUN 128
#define CPU_HEAVY_RUN 32

/* PoCL puts the arrays of a whole work-group on one stack. */
#define KEEPING_GROUP_SIZE 16

/* Fewer elements would not give every core its share in work-groups of many runs. */
#define CPU_MIN_GROUPED (1 << 19)

/* A GPU is fastest with loads of 16 bytes, and slower with more. */
#define GPU_LOAD_BYTES 16
#define GPU_MAX_COMPONENTS 4

/* From these numbers of operations on, an item takes fewer elements: always on a GPU,
 * which then no longer waits for memory, and on either device if there are few elements. */
#define GPU_HEAVY 256
#define GPU_HEAVY_IF_FEW 32
#define GPU_FEW (1 << 20)
#define CPU_HEAVY_IF_FEW 1000
#define CPU_FEW (1 << 14)

/* A partial kernel has one local size for all boxes, since a driver may compile for each. */
#define GPU_PART_WIDTH 32
#define GPU_PART_GROUP_SIZE 256

static gboolean
has_heavy_elements (const ClxLayout *layout)
{
  double n_operations = clx_fusion_group_sum_costs (layout->group).n_operations;

  if (layout->group->target.is_cpu)
    return layout->n_items < CPU_FEW && n_operations >= CPU_HEAVY_IF_FEW;

  return n_operations >= (layout->n_items < GPU_FEW ? GPU_HEAVY_IF_FEW : GPU_HEAVY);
}

static gboolean
has_broadcast (const ClxFusionGroup *group)
{
  for (guint i = 0; i < group->n_stages; i++)
    if (group->stages[i].broadcasts)
      return TRUE;

  return FALSE;
}

static gboolean
has_lookup (const ClxLayout *layout)
{
  for (guint i = 0; i < layout->group->n_stages; i++)
    if (!layout->group->stages[i].broadcasts && clx_layout_stage_reaches_memory (layout, i))
      return TRUE;

  return FALSE;
}

static guint
count_gpu_components (const ClxEmitter *emitter)
{
  const ClxLayout *layout = emitter->layout;
  guint n_components = GPU_MAX_COMPONENTS;

  /* A stencil wants work-groups that are tiles, for the sake of the cache. */
  if (layout->n_dims > 1 && has_lookup (layout))
    return 1;

  for (guint i = 0; i < layout->group->n_buffers; i++)
    while (n_components > 1 && clx_emitter_moves (emitter, i) &&
           (!layout->buffers[i].is_dense || layout->buffers[i].map.n_planes > 1 ||
            layout->buffers[i].map.run_bytes * n_components > GPU_LOAD_BYTES))
      n_components /= 2;

  return n_components;
}

/* A partial reduction has its sizes from the memory that it is given. */
static const char *
use_extent (ClxEmitter *emitter, const char *name, guint64 size, ClxPartValue value)
{
  const ClxFusionGroup *group = emitter->group;

  return group->n_reductions > 0 && group->reductions[0].is_partial
             ? clx_emitter_use_value (emitter, group->reductions[0].from, value)
             : clx_emitter_use_size (emitter, name, size);
}

static void
emit_extent (ClxEmitter *emitter)
{
  const ClxLayout *layout = emitter->layout;

  clx_emit (
      emitter, "  const clx_index clx_n = %s;\n",
      use_extent (emitter, "clx_items", layout->n_items, (ClxPartValue){ CLX_PART_N_ELEMENTS }));
  if (layout->n_dims == 1)
    return;

  clx_emit (
      emitter, "  const clx_index clx_w = %s;\n",
      use_extent (emitter, "clx_width", layout->extent[0], (ClxPartValue){ CLX_PART_LENGTH, 0 }));
  clx_emit (
      emitter, "  const clx_index clx_h = %s;\n",
      use_extent (emitter, "clx_height", layout->extent[1], (ClxPartValue){ CLX_PART_LENGTH, 1 }));
}

/* An item takes @n_components elements of the dense range. */
static void
emit_flat (ClxEmitter *emitter, guint n_components, ClxFusedPass *pass)
{
  clx_emit (emitter, "  const clx_index clx_first = get_global_id (0) * %u;\n", n_components);
  clx_emit (emitter, "  if (clx_first + %u <= clx_n)\n", n_components);
  clx_emit_vector (emitter, n_components, "");
  clx_emit (emitter, "  else\n");
  clx_emit_remainder (emitter, "");
  pass->n_dims = 1;
  pass->range[0] = (emitter->layout->n_items + n_components - 1) / n_components;
}

static void
emit_part (ClxEmitter *emitter, const char *opening, ClxLoopPart part)
{
  if (part.is_unrolled)
    clx_emit (emitter, "#pragma unroll 4\n");
  clx_emit (emitter, "  %s {\n    const clx_index clx_e = clx_x%s;\n", opening,
            emitter->layout->n_dims > 1 ? " + clx_w * (clx_y + clx_h * clx_z)" : "");
  clx_emit_loop_part (emitter, part);
  clx_emit (emitter, "  }\n");
}

/* Work-groups run down the rows, where there are any. */
static void
fix_local_size (const ClxLayout *layout, guint n_items, ClxFusedPass *pass)
{
  guint along = layout->n_dims > 1;
  guint64 size = MIN (n_items, layout->group->target.max_group_size);

  for (guint d = 0; d < 3; d++)
    pass->local[d] = d == along ? size : 1;
  pass->range[along] = (pass->range[along] + size - 1) / size * size;
}

static void
fix_part_local_size (const ClxLayout *layout, ClxFusedPass *pass)
{
  gboolean is_cpu = layout->group->target.is_cpu;

  fix_local_size (layout,
                  !is_cpu                             ? GPU_PART_GROUP_SIZE
                  : layout->n_items < CPU_MIN_GROUPED ? 1
                                                      : KEEPING_GROUP_SIZE,
                  pass);
  if (!is_cpu && pass->local[1] >= GPU_PART_WIDTH)
    {
      pass->local[0] = GPU_PART_WIDTH;
      pass->local[1] /= GPU_PART_WIDTH;
      pass->range[0] = (pass->range[0] + GPU_PART_WIDTH - 1) / GPU_PART_WIDTH * GPU_PART_WIDTH;
      pass->range[1] -= pass->range[1] % pass->local[1];
    }
}

/* Declares clx_y and clx_z, and the item's part of that row: from clx_first to before clx_end. */
static void
emit_row_in_box (ClxEmitter *emitter, guint run)
{
  for (guint d = 1; d < 3; d++)
    if (d >= emitter->layout->n_dims)
      clx_emit (emitter, "  const clx_index clx_%c = 0;\n", "xyz"[d]);
    else
      {
        clx_emit (emitter, "  const clx_index clx_%c = %s + get_global_id (%u);\n", "xyz"[d],
                  clx_emitter_use_part (emitter, CLX_NO_BUFFER, CLX_PART_FROM, d), d);
        clx_emit (emitter, "  if (clx_%c >= %s) return;\n", "xyz"[d],
                  clx_emitter_use_part (emitter, CLX_NO_BUFFER, CLX_PART_TO, d));
      }

  clx_emit (emitter, "  const clx_index clx_first = %s + get_global_id (0) * %u;\n",
            clx_emitter_use_part (emitter, CLX_NO_BUFFER, CLX_PART_FROM, 0), run);
  clx_emit (emitter,
            "  const clx_index clx_end = clx_first + %1$u < %2$s ? clx_first + %1$u : %2$s;\n", run,
            clx_emitter_use_part (emitter, CLX_NO_BUFFER, CLX_PART_TO, 0));
}

/* The same among all items. */
static void
emit_row (ClxEmitter *emitter, guint run)
{
  const ClxLayout *layout = emitter->layout;
  const char *width = layout->n_dims > 1 ? "clx_w" : "clx_n";

  clx_emit (emitter, "  const clx_index clx_y = %s, clx_z = %s;\n",
            layout->n_dims > 1 ? "get_global_id (1)" : "0",
            layout->n_dims > 2 ? "get_global_id (2)" : "0");
  if (layout->n_dims > 1)
    clx_emit (emitter, "  if (clx_y >= clx_h) return;\n");
  if (layout->n_dims > 2)
    clx_emit (emitter, "  if (clx_z >= %s) return;\n",
              clx_emitter_use_size (emitter, "clx_depth", layout->extent[2]));

  clx_emit (emitter, "  const clx_index clx_first = get_global_id (0) * %u;\n", run);
  clx_emit (emitter, "  const clx_index clx_end = clx_first + %u < %s ? clx_first + %u : %s;\n",
            run, width, run, width);
}

/* An item takes @run elements of one row. */
static void
emit_rows (ClxEmitter *emitter, guint run, ClxFusedPass *pass)
{
  const ClxLayout *layout = emitter->layout;
  gboolean is_partial = clx_fusion_group_is_partial (layout->group);
  g_autoptr (GArray) parts = clx_split_loop (layout);

  (is_partial ? emit_row_in_box : emit_row) (emitter, run);
  for (guint i = 0; i < layout->group->n_buffers; i++)
    if (clx_loop_parts_keep (parts, layout, i))
      clx_emit (emitter, "  struct { clx_t%u all[%u][%u]; } clx_kept%u;\n", i, run,
                clx_buffer_layout_count_units (&layout->buffers[i]), i);

  for (guint i = 0; i < parts->len; i++)
    emit_part (emitter,
               run == 1 ? "const clx_index clx_x = clx_first;\n  if (clx_x < clx_end)"
                        : "for (clx_index clx_x = clx_first; clx_x < clx_end; clx_x++)",
               g_array_index (parts, ClxLoopPart, i));

  pass->n_dims = layout->n_dims;
  memcpy (pass->range, layout->extent, sizeof pass->range);
  pass->range[0] = layout->n_items > 0 ? (layout->extent[0] + run - 1) / run : 0;
  if (is_partial)
    fix_part_local_size (layout, pass);
  else if (layout->group->target.is_cpu && layout->n_items < CPU_MIN_GROUPED)
    fix_local_size (layout, 1, pass);
  else if (parts->len > 1)
    fix_local_size (layout, KEEPING_GROUP_SIZE, pass);
}

static void
emit_stages (ClxEmitter *emitter, ClxFused *fused)
{
  ClxFusedPass *pass = &fused->passes[0];
  gboolean is_partial = clx_fusion_group_is_partial (emitter->group);
  gboolean is_cpu = emitter->layout->group->target.is_cpu;
  gboolean is_heavy = has_heavy_elements (emitter->layout);
  guint n_components = is_cpu || is_heavy || is_partial ? 1 : count_gpu_components (emitter);
  guint run = !is_cpu ? 1 : is_heavy ? CPU_HEAVY_RUN : CPU_RUN;

  if (n_components > 1)
    emit_flat (emitter, n_components, pass);
  else
    emit_rows (emitter, run, pass);

  if (is_partial)
    {
      fused->part = (ClxFusedPart){ .taken = { run, 1, 1 } };
      clx_part_add_mappings (&fused->part, emitter->layout, NULL);
    }

  clx_emitter_finish_kernel (emitter, "clx_fused", pass);
}

ClxFused *
clx_generate_elementwise (const ClxLayout *layout)
{
  ClxFused *fused = clx_fused_new (layout->group);
  g_auto (ClxEmitter) emitter;

  clx_emitter_init (&emitter, layout, NULL);
  emit_extent (&emitter);

  /* A broadcast buffer is then loaded once for a vector. For other groups it would save too little
   * to be worth a second text. */
  emitter.has_vectors_in_rows = has_broadcast (layout->group) && layout->n_dims > 1 &&
                                layout->extent[0] % GPU_MAX_COMPONENTS == 0;
  if (layout->group->n_reductions > 0 && layout->group->reductions[0].has_axis)
    clx_emit_axis_reductions (&emitter, fused);
  else if (layout->group->n_reductions > 0)
    clx_emit_reductions (&emitter, fused);
  else
    emit_stages (&emitter, fused);

  fused->text = g_strdup (emitter.text->str);
  return fused;
}

ClxFused *
clx_fused_new (const ClxFusionGroup *group)
{
  ClxFused *fused = g_new0 (ClxFused, 1);

  fused->n_passes = group->n_reductions > 0 ? 2 : 1;
  for (guint i = 0; i < fused->n_passes; i++)
    fused->passes[i] = (ClxFusedPass){ .n_dims = 1, .range = { 1, 1, 1 } };

  fused->notes = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_set_size (fused->notes, (int) group->n_buffers);
  return fused;
}

ClxFused *
clx_fused_new_for_text (const char *text, const char *kernel_name)
{
  ClxFused *fused = clx_fused_new (&(ClxFusionGroup){ 0 });

  fused->text = g_strdup (text);
  fused->passes[0].kernel_name = kernel_name;
  fused->passes[0].arguments = g_array_new (FALSE, FALSE, sizeof (ClxFusedArgument));
  return fused;
}

void
clx_fused_free (ClxFused *fused)
{
  for (guint i = 0; i < fused->n_passes; i++)
    g_array_unref (fused->passes[i].arguments);
  g_ptr_array_unref (fused->notes);
  clx_part_clear (&fused->part);
  g_free (fused->text);
  g_free (fused);
}
