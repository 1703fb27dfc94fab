/* The first pass leaves partial results in the scratch, and the second combines them. Which
 * elements meet in which order depends only on their number and type and on the device, never on
 * timing or on what else is in the group. A float sum carries its rounding error along (Knuth's
 * two-sum) and adds it in at the end.
 *
 * Reduction N gathers its result in clx_sN and the error in clx_cN, both of the type clx_totalN. */

#include "clexec/source/generate/clx-reduction-order-private.h"
#include "clexec/source/generate/clx-reduction-text-private.h"

#define CPU_BLOCK 16384
#define CPU_TILE_BYTES 1024
#define CPU_TILES_AHEAD 2
#define CPU_LANES 16
#define GPU_MAX_GROUPS 1024

static ClxElementType
widen_half (ClxElementType type)
{
  type.scalar = type.scalar == CLX_SCALAR_HALF ? CLX_SCALAR_FLOAT : type.scalar;
  return type;
}

const char *
clx_reduction_get_identity (const ClxFusionReduction *reduction)
{
  static const char *const limits[CLX_SCALAR_HALF + 1][2] = {
    [CLX_SCALAR_CHAR] = { "CHAR_MAX", "CHAR_MIN" },  [CLX_SCALAR_UCHAR] = { "UCHAR_MAX", "0" },
    [CLX_SCALAR_SHORT] = { "SHRT_MAX", "SHRT_MIN" }, [CLX_SCALAR_USHORT] = { "USHRT_MAX", "0" },
    [CLX_SCALAR_INT] = { "INT_MAX", "INT_MIN" },     [CLX_SCALAR_UINT] = { "UINT_MAX", "0" },
    [CLX_SCALAR_LONG] = { "LONG_MAX", "LONG_MIN" },  [CLX_SCALAR_ULONG] = { "ULONG_MAX", "0" },
    [CLX_SCALAR_HALF] = { "INFINITY", "-INFINITY" },
  };

  if (reduction->operation == CLX_REDUCE_SUM)
    return "0";

  return limits[MIN (clx_reduction_get_total_type (reduction).scalar, CLX_SCALAR_HALF)]
               [reduction->operation == CLX_REDUCE_MAX ||
                reduction->operation == CLX_REDUCE_ARGMAX];
}

const char *
clx_reduction_get_step (const ClxFusionReduction *reduction)
{
  gboolean is_float = clx_scalar_is_float (reduction->into_type.scalar);

  if (reduction->operation == CLX_REDUCE_SUM)
    return is_float ? "T t = s + v, b = t - s; c += (s - (t - b)) + (v - b); s = t;" : "s += v;";
  if (reduction->operation == CLX_REDUCE_MIN)
    return is_float ? "s = v < s ? v : s; s = v != v ? v : s;" : "s = v < s ? v : s;";

  return is_float ? "s = v > s ? v : s; s = v != v ? v : s;" : "s = v > s ? v : s;";
}

/* CLX_TAKEn (type, s, c, value) takes a value into the result s and its error c. */
static void
append_definitions (GString *text, const ClxFusionReduction *reduction, guint number)
{
  ClxElementType total = clx_reduction_get_total_type (reduction);

  g_string_append_printf (
      text,
      "typedef %s clx_total%u;\n"
      "#define CLX_NOTHING%u ((%s) (%s))\n"
      "#define CLX_TAKE%u(T, s, c, value) { T v = value; %s }\n",
      clx_element_type_get_name (total), number, number, clx_scalar_get_name (total.scalar),
      clx_reduction_get_identity (reduction), number, clx_reduction_get_step (reduction));
}

void
clx_append_numbered (GString *text, const char *pattern, guint number)
{
  for (; *pattern != '\0'; pattern++)
    if (*pattern == '$')
      g_string_append_printf (text, "%u", number);
    else
      g_string_append_c (text, *pattern);
}

void
clx_emit_for (ClxEmitter *emitter, guint number, const char *format, ...)
{
  g_autofree char *pattern = NULL;
  va_list arguments;

  va_start (arguments, format);
  pattern = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  clx_append_numbered (emitter->body, pattern, number);
}

static gsize
get_largest_total_bytes (const ClxFusionGroup *group)
{
  gsize size_bytes = 1;

  for (guint i = 0; i < group->n_reductions; i++)
    size_bytes =
        MAX (size_bytes,
             clx_element_type_get_size (clx_reduction_get_total_type (&group->reductions[i])));

  return size_bytes;
}

/* What follows vload or vstore for halves of @type. */
static char *
format_half_suffix (ClxElementType type)
{
  return type.width == 1 ? g_strdup ("_half") : g_strdup_printf ("a_half%u", type.width);
}

char *
clx_emitter_format_reduced (ClxEmitter *emitter, const ClxFusionReduction *reduction)
{
  ClxElementType total = clx_reduction_get_total_type (reduction);
  g_autofree char *suffix = format_half_suffix (reduction->from_type);
  g_autofree char *element =
      reduction->from_type.scalar == CLX_SCALAR_HALF
          ? g_strdup_printf ("vload%s (clx_e, (global const half *) %s)", suffix,
                             clx_emitter_use_buffer (emitter, reduction->from, TRUE, FALSE))
          : clx_emitter_format_element (emitter, reduction->from, reduction->from_type);

  if (clx_element_type_equal (widen_half (reduction->from_type), total))
    return g_steal_pointer (&element);

  return g_strdup_printf ("as_%s (convert_%s (%s))", clx_element_type_get_name (total),
                          clx_element_type_get_name (widen_half (reduction->into_type)), element);
}

static void
emit_totals (ClxEmitter *emitter)
{
  for (guint i = 0; i < emitter->layout->group->n_reductions; i++)
    clx_emit_for (emitter, i, "  clx_total$ clx_s$ = CLX_NOTHING$, clx_c$ = 0;\n");
}

/* Leaves the totals of a work-group with its first item. The reductions take turns with the local
 * memory, so that several need no more of it than the largest. */
static void
emit_trees (ClxEmitter *emitter, guint group_size)
{
  if (group_size == 1)
    return;

  clx_emit (emitter,
            "  local clx_total clx_ss[%u], clx_cs[%u];\n"
            "  const uint clx_me = get_local_id (0);\n",
            group_size, group_size);
  for (guint i = 0; i < emitter->layout->group->n_reductions; i++)
    clx_emit_for (emitter, i,
                  "%s"
                  "  for (uint clx_d = %u; clx_d > 0; clx_d /= 2) {\n"
                  "    if (clx_me >= clx_d && clx_me < 2 * clx_d)\n"
                  "      { clx_ss[clx_me].of$ = clx_s$; clx_cs[clx_me].of$ = clx_c$; }\n"
                  "    barrier (CLK_LOCAL_MEM_FENCE);\n"
                  "    if (clx_me < clx_d) {\n"
                  "      CLX_TAKE$ (clx_total$, clx_s$, clx_c$, clx_ss[clx_me + clx_d].of$)\n"
                  "      clx_c$ += clx_cs[clx_me + clx_d].of$;\n"
                  "    }\n"
                  "  }\n",
                  i > 0 ? "  barrier (CLK_LOCAL_MEM_FENCE);\n" : "", group_size / 2);
}

/* How many elements a CPU takes at a time, as one clx_wideN. */
static guint
count_lanes (const ClxFusionReduction *reduction)
{
  return reduction->into_type.width == 1 ? CPU_LANES : 1;
}

/* Opens a loop over the parts of rows in the tile, and one over the elements of each. A division
 * for every element would cost more than most stages. clx_left is the column of the tile's first
 * element, were it in this row, and may wrap around. */
static void
emit_row_loops (ClxEmitter *emitter)
{
  clx_emit (emitter,
            "  for (clx_index clx_from = 0, clx_to; clx_from < clx_count; clx_from = clx_to) {\n"
            "  const clx_index clx_line = (clx_at + clx_from) / clx_w, %s;\n"
            "  const clx_index clx_left = clx_at - clx_line * clx_w;\n"
            "  clx_to = clx_w - clx_left < clx_count ? clx_w - clx_left : clx_count;\n"
            "  for (clx_index clx_i = clx_from; clx_i < clx_to; clx_i++) {\n"
            "    const clx_index clx_e = clx_at + clx_i, clx_x = clx_left + clx_i;\n",
            emitter->layout->n_dims > 2 ? "clx_y = clx_line % clx_h, clx_z = clx_line / clx_h"
                                        : "clx_y = clx_line, clx_z = 0");
}

void
clx_emit_run (ClxEmitter *emitter, const char *epilogue)
{
  gboolean by_rows = emitter->layout->n_dims > 1 && emitter->layout->extent[0] >= CPU_LANES;

  if (by_rows)
    emit_row_loops (emitter);
  else
    {
      clx_emit (emitter, "  for (clx_index clx_i = 0; clx_i < clx_count; clx_i++) {\n"
                         "    const clx_index clx_e = clx_at + clx_i;\n");
      clx_emit_coordinates (emitter);
    }

  clx_emit_element (emitter);
  clx_emit (emitter, "%s  }%s\n", epilogue, by_rows ? " }" : "");
}

/* Leaves what is to be reduced of the clx_count elements from clx_at on in the tiles. */
static void
emit_tile_loop (ClxEmitter *emitter)
{
  const ClxFusionGroup *group = emitter->layout->group;
  g_autoptr (GString) keep = g_string_new (NULL);

  for (guint i = 0; i < group->n_reductions; i++)
    {
      g_autofree char *value = clx_emitter_format_reduced (emitter, &group->reductions[i]);

      g_string_append_printf (keep, "    clx_tile%u.one[clx_i] = %s;\n", i, value);
    }
  clx_emit_run (emitter, keep->str);
}

/* Memory would stand idle while a tile is taken in. */
static void
emit_prefetches (ClxEmitter *emitter, guint tile)
{
  g_autofree char *first = g_strdup_printf ("clx_at + %u", CPU_TILES_AHEAD * tile);

  for (guint i = 0; i < emitter->layout->group->n_buffers; i++)
    if (clx_layout_loads (emitter->layout, i))
      clx_emit_prefetch (emitter, i, clx_layout_get_dense_bytes (emitter->layout, i), first, tile,
                         FALSE);
}

/* An item takes a block, tile by tile and each tile in vectors. An element's lane does not depend
 * on the length of the tiles, so neither does the result. Returns the number of blocks. */
static guint64
emit_cpu_pass (ClxEmitter *emitter)
{
  const ClxFusionGroup *group = emitter->layout->group;
  guint tile = MAX (CPU_TILE_BYTES / get_largest_total_bytes (group), 2 * CPU_LANES);

  for (guint i = 0; i < group->n_reductions; i++)
    {
      ClxElementType wide = clx_reduction_get_total_type (&group->reductions[i]);
      guint n_lanes = count_lanes (&group->reductions[i]);

      wide.width *= n_lanes;
      clx_emit_for (emitter, i,
                    "  typedef %s clx_wide$;\n"
                    "  union { clx_total$ one[%u]; clx_wide$ many[%u]; } clx_tile$;\n"
                    "  clx_wide$ clx_ws$ = CLX_NOTHING$, clx_wc$ = 0;\n",
                    clx_element_type_get_name (wide), tile, tile / n_lanes);
    }

  clx_emit (emitter,
            "  const clx_index clx_start = get_global_id (0) * %u;\n"
            "  for (clx_index clx_at = clx_start; clx_at < clx_start + %u && clx_at < clx_n; "
            "clx_at += %u) {\n"
            "  const clx_index clx_count = clx_n - clx_at < %u ? clx_n - clx_at : %u;\n",
            CPU_BLOCK, CPU_BLOCK, tile, tile, tile);
  emit_prefetches (emitter, tile);
  emit_tile_loop (emitter);
  for (guint i = 0; i < group->n_reductions; i++)
    clx_emit_for (emitter, i,
                  "  for (clx_index clx_i = clx_count; clx_i < %u; clx_i++)\n"
                  "    clx_tile$.one[clx_i] = CLX_NOTHING$;\n",
                  tile);

  /* Each reduction waits for its own last step, so they take turns. */
  clx_emit (emitter, "  for (uint clx_i = 0; clx_i < %u; clx_i++) {\n", tile / CPU_LANES);
  for (guint i = 0; i < group->n_reductions; i++)
    {
      guint n_steps = CPU_LANES / count_lanes (&group->reductions[i]);

      clx_emit_for (
          emitter, i,
          "    for (uint clx_j = 0; clx_j < %u; clx_j++)\n"
          "      CLX_TAKE$ (clx_wide$, clx_ws$, clx_wc$, clx_tile$.many[%u * clx_i + clx_j])\n",
          n_steps, n_steps);
    }
  clx_emit (emitter, "  } }\n");

  for (guint i = 0; i < group->n_reductions; i++)
    clx_emit_for (emitter, i,
                  "  clx_tile$.many[0] = clx_ws$; clx_tile$.many[1] = clx_wc$;\n"
                  "  for (uint clx_i = 0; clx_i < %u; clx_i++) {\n"
                  "    CLX_TAKE$ (clx_total$, clx_s$, clx_c$, clx_tile$.one[clx_i])\n"
                  "    clx_c$ += clx_tile$.one[%u + clx_i];\n"
                  "  }\n",
                  count_lanes (&group->reductions[i]), count_lanes (&group->reductions[i]));

  return MAX ((emitter->layout->n_items + CPU_BLOCK - 1) / CPU_BLOCK, 1);
}

/* Neighbouring items take neighbouring elements, and all stride through the range together. Returns
 * the number of work-groups. */
static guint64
emit_gpu_pass (ClxEmitter *emitter, ClxReductionOrder order)
{
  const ClxFusionGroup *group = emitter->layout->group;
  g_autoptr (GString) take = g_string_new (NULL);

  for (guint i = 0; i < group->n_reductions; i++)
    {
      g_autofree char *value = clx_emitter_format_reduced (emitter, &group->reductions[i]);

      clx_append_numbered (take, "    CLX_TAKE$ (clx_total$, clx_s$, clx_c$, ", i);
      g_string_append_printf (take, "%s)\n", value);
    }

  clx_emit (emitter,
            "  clx_index clx_first = get_global_id (0) * %u;\n"
            "#pragma unroll 4\n"
            "  for (; clx_first + %u <= clx_n; clx_first += get_global_size (0) * %u)\n",
            order.n_components, order.n_components, order.n_components);
  clx_emit_vector (emitter, order.n_components, take->str);
  clx_emit_remainder (emitter, take->str);
  emit_trees (emitter, order.group_size);

  return MIN (emitter->layout->n_items / (order.group_size * order.n_components * 4) + 1,
              GPU_MAX_GROUPS);
}

/* A work-group's part of the scratch has the result and the error of each reduction. Returns the
 * number of parts. */
static guint64
emit_first_pass (ClxEmitter *emitter, ClxReductionOrder order)
{
  const ClxFusionGroup *group = emitter->layout->group;
  const char *parts = clx_emitter_use_scratch (emitter, TRUE);
  guint64 n_parts;

  emit_totals (emitter);
  n_parts = group->target.is_cpu ? emit_cpu_pass (emitter) : emit_gpu_pass (emitter, order);

  clx_emit (emitter,
            "  if (get_local_id (0) == 0) {\n"
            "    global clx_total *clx_part = %s + %u * get_group_id (0);\n",
            parts, 2 * group->n_reductions);
  for (guint i = 0; i < group->n_reductions; i++)
    clx_emit_for (emitter, i,
                  "    clx_part[2 * $].of$ = clx_s$; clx_part[2 * $ + 1].of$ = clx_c$;\n");
  clx_emit (emitter, "  }\n");
  return n_parts;
}

static void
emit_store (ClxEmitter *emitter, guint number)
{
  const ClxFusionReduction *reduction = &emitter->layout->group->reductions[number];
  const char *type = clx_element_type_get_name (reduction->into_type);
  const char *into = clx_emitter_use_buffer (emitter, reduction->into, FALSE, TRUE);
  g_autofree char *suffix = format_half_suffix (reduction->into_type);

  if (reduction->keeps_error)
    clx_emit_for (emitter, number, "    ((global %s *) %s)[1] = as_%s (clx_c$);\n", type, into,
                  type);
  else if (clx_reduction_is_float_sum (reduction))
    clx_emit_for (emitter, number, "    clx_s$ = isfinite (clx_c$) ? clx_s$ + clx_c$ : clx_s$;\n");

  if (reduction->into_type.scalar == CLX_SCALAR_HALF)
    clx_emit_for (emitter, number, "    vstore%s (clx_s$, 0, (global half *) %s);\n", suffix, into);
  else
    clx_emit_for (emitter, number, "    *(global %s *) %s = as_%s (clx_s$);\n", type, into, type);
}

static void
emit_last_pass (ClxEmitter *emitter, guint64 n_parts, guint group_size)
{
  guint n_reductions = emitter->layout->group->n_reductions;
  const char *parts = clx_emitter_use_scratch (emitter, FALSE);

  emit_totals (emitter);
  clx_emit (emitter,
            "#pragma unroll 4\n"
            "  for (size_t clx_i = get_local_id (0); clx_i < %s; clx_i += %u) {\n"
            "    global const clx_total *clx_part = %s + %u * clx_i;\n",
            clx_emitter_use_size (emitter, "clx_n_parts", n_parts), group_size, parts,
            2 * n_reductions);
  for (guint i = 0; i < n_reductions; i++)
    clx_emit_for (emitter, i,
                  "    CLX_TAKE$ (clx_total$, clx_s$, clx_c$, clx_part[2 * $].of$)\n"
                  "    clx_c$ += clx_part[2 * $ + 1].of$;\n");
  clx_emit (emitter, "  }\n");
  emit_trees (emitter, group_size);

  clx_emit (emitter, "  if (get_local_id (0) == 0) {\n");
  for (guint i = 0; i < n_reductions; i++)
    emit_store (emitter, i);
  clx_emit (emitter, "  }\n");
}

void
clx_emit_reductions (ClxEmitter *emitter, ClxFused *fused)
{
  const ClxFusionGroup *group = emitter->layout->group;
  ClxReductionOrder order = clx_reduction_get_order (&group->reductions[0], &group->target);
  guint64 n_parts;

  for (guint i = 0; i < group->n_reductions; i++)
    append_definitions (emitter->text, &group->reductions[i], i);
  g_string_append (emitter->text, "typedef union {");
  for (guint i = 0; i < group->n_reductions; i++)
    clx_append_numbered (emitter->text, " clx_total$ of$;", i);
  g_string_append (emitter->text, " } clx_total;\n");

  n_parts = emit_first_pass (emitter, order);
  clx_emitter_finish_kernel (emitter, "clx_reduce", &fused->passes[0]);
  emit_last_pass (emitter, n_parts, order.group_size);
  clx_emitter_finish_kernel (emitter, "clx_combine", &fused->passes[1]);

  fused->scratch_bytes = n_parts * 2 * group->n_reductions * get_largest_total_bytes (group);
  for (guint i = 0; i < 2; i++)
    {
      fused->passes[i].range[0] = (i == 0 ? n_parts : 1) * order.group_size;
      fused->passes[i].local[0] = order.group_size;
      fused->passes[i].local[1] = fused->passes[i].local[2] = 1;
    }
}
