/* The first pass leaves partial results in the scratch, and the second combines them. Which
 * elements meet in which order depends only on their number and type and on the device, never on
 * timing or on the stages in front. A float sum carries its rounding error along (Knuth's two-sum)
 * and adds it in at the end. */

#include "clexec/source/generate/clx-emitter-private.h"

#define CPU_BLOCK 16384
#define CPU_TILE_BYTES 1024
#define GPU_GROUP_SIZE 256
#define GPU_MAX_GROUPS 1024
#define GPU_LOCAL_BYTES 16384

static gboolean
is_float_sum (const ClxFusionReduction *reduction)
{
  return reduction->operation == CLX_REDUCE_SUM &&
         clx_scalar_is_float (reduction->into_type.scalar);
}

static ClxElementType
widen_half (ClxElementType type)
{
  type.scalar = type.scalar == CLX_SCALAR_HALF ? CLX_SCALAR_FLOAT : type.scalar;
  return type;
}

/* Signed overflow is undefined, so integers are summed as the unsigned type that follows theirs. */
static ClxElementType
get_total_type (const ClxFusionReduction *reduction)
{
  ClxElementType type = widen_half (reduction->into_type);

  type.scalar += reduction->operation == CLX_REDUCE_SUM && !clx_scalar_is_float (type.scalar) &&
                 clx_scalar_is_signed (type.scalar);
  return type;
}

static const char *
get_identity (const ClxFusionReduction *reduction)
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

  return limits[MIN (reduction->into_type.scalar, CLX_SCALAR_HALF)]
               [reduction->operation == CLX_REDUCE_MAX];
}

/* CLX_TAKE (type, value) takes a value into the variables clx_s, the result, and clx_c, its error.
 */
static void
append_definitions (GString *text, const ClxFusionReduction *reduction)
{
  ClxElementType total = get_total_type (reduction);
  const char *step = "clx_s += v;";

  if (is_float_sum (reduction))
    step = "T t = clx_s + v, b = t - clx_s; clx_c += (clx_s - (t - b)) + (v - b); clx_s = t;";
  else if (reduction->operation == CLX_REDUCE_MIN)
    step = "clx_s = v < clx_s ? v : clx_s;";
  else if (reduction->operation == CLX_REDUCE_MAX)
    step = "clx_s = v > clx_s ? v : clx_s;";

  g_string_append_printf (text,
                          "typedef %s clx_total;\n"
                          "#define CLX_NOTHING ((%s) (%s))\n"
                          "#define CLX_TAKE(T, value) { T v = value; %s%s }\n",
                          clx_element_type_get_name (total), clx_scalar_get_name (total.scalar),
                          get_identity (reduction), step,
                          clx_scalar_is_float (total.scalar) && !is_float_sum (reduction)
                              ? " clx_s = v != v ? v : clx_s;"
                              : "");
}

/* What follows vload or vstore for halves of @type. */
static char *
format_half_suffix (ClxElementType type)
{
  return type.width == 1 ? g_strdup ("_half") : g_strdup_printf ("a_half%u", type.width);
}

/* Element clx_e as a clx_total. */
static char *
format_value (ClxEmitter *emitter)
{
  const ClxFusionReduction *reduction = emitter->layout->group->reduction;
  g_autofree char *suffix = format_half_suffix (reduction->from_type);
  g_autofree char *element =
      reduction->from_type.scalar == CLX_SCALAR_HALF
          ? g_strdup_printf ("vload%s (clx_e, (global const half *) %s)", suffix,
                             clx_emitter_use_buffer (emitter, reduction->from, TRUE, FALSE))
          : g_strdup_printf ("clx_r%u", reduction->from);

  if (clx_element_type_equal (widen_half (reduction->from_type), get_total_type (reduction)))
    return g_steal_pointer (&element);

  return g_strdup_printf ("as_%s (convert_%s (%s))",
                          clx_element_type_get_name (get_total_type (reduction)),
                          clx_element_type_get_name (widen_half (reduction->into_type)), element);
}

/* Leaves the total of a work-group with its first item. */
static void
emit_tree (ClxEmitter *emitter, guint group_size)
{
  if (group_size == 1)
    return;

  clx_emit (
      emitter,
      "  local clx_total clx_ss[%u], clx_cs[%u];\n"
      "  const uint clx_me = get_local_id (0);\n"
      "  for (uint clx_d = %u; clx_d > 0; clx_d /= 2) {\n"
      "    if (clx_me >= clx_d && clx_me < 2 * clx_d)\n"
      "      { clx_ss[clx_me] = clx_s; clx_cs[clx_me] = clx_c; }\n"
      "    barrier (CLK_LOCAL_MEM_FENCE);\n"
      "    if (clx_me < clx_d)\n"
      "      { CLX_TAKE (clx_total, clx_ss[clx_me + clx_d]) clx_c += clx_cs[clx_me + clx_d]; }\n"
      "  }\n",
      group_size, group_size, group_size / 2);
}

/* An item takes a block. It runs the stages into a tile, in a loop that the compiler can vectorise,
 * and takes the tile in vectors. Returns the number of blocks. */
static guint64
emit_cpu_pass (ClxEmitter *emitter, const char *value)
{
  ClxElementType total = get_total_type (emitter->layout->group->reduction);
  ClxElementType wide = { total.scalar, total.width == 1 ? 16 : total.width };
  guint n_components = wide.width / total.width;
  guint tile = CPU_TILE_BYTES / clx_element_type_get_size (total);

  clx_emit (emitter,
            "  typedef %s clx_wide;\n"
            "  union { clx_total one[%u]; clx_wide many[%u]; } clx_tile;\n"
            "  { clx_wide clx_s = CLX_NOTHING, clx_c = 0;\n"
            "  const clx_index clx_start = get_global_id (0) * %u;\n"
            "  for (clx_index clx_at = clx_start; clx_at < clx_start + %u && clx_at < clx_n; "
            "clx_at += %u) {\n"
            "  const clx_index clx_count = clx_n - clx_at < %u ? clx_n - clx_at : %u;\n"
            "  for (clx_index clx_i = 0; clx_i < clx_count; clx_i++) {\n"
            "    const clx_index clx_e = clx_at + clx_i;\n",
            clx_element_type_get_name (wide), tile, tile / n_components, CPU_BLOCK, CPU_BLOCK, tile,
            tile, tile);
  clx_emit_coordinates (emitter);
  clx_emit_element (emitter);
  clx_emit (
      emitter,
      "    clx_tile.one[clx_i] = %s;\n"
      "  }\n"
      "  for (clx_index clx_i = clx_count; clx_i < %u; clx_i++)\n"
      "    clx_tile.one[clx_i] = CLX_NOTHING;\n"
      "  for (uint clx_i = 0; clx_i < %u; clx_i++)\n"
      "    CLX_TAKE (clx_wide, clx_tile.many[clx_i])\n"
      "  }\n"
      "  clx_tile.many[0] = clx_s; clx_tile.many[1] = clx_c; }\n"
      "  for (uint clx_i = 0; clx_i < %u; clx_i++)\n"
      "    { CLX_TAKE (clx_total, clx_tile.one[clx_i]) clx_c += clx_tile.one[%u + clx_i]; }\n",
      value, tile, tile / n_components, n_components, n_components);

  return MAX ((emitter->layout->n_items + CPU_BLOCK - 1) / CPU_BLOCK, 1);
}

/* Neighbouring items take neighbouring elements, and all stride through the range together. Returns
 * the number of work-groups. */
static guint64
emit_gpu_pass (ClxEmitter *emitter, const char *value, guint group_size)
{
  gsize element_bytes = clx_element_type_get_size (emitter->layout->group->reduction->from_type);
  guint n_components = CLAMP (16 / element_bytes, 1, 4);
  g_autofree char *take = g_strdup_printf ("    CLX_TAKE (clx_total, %s)\n", value);

  clx_emit (emitter,
            "  clx_index clx_first = get_global_id (0) * %u;\n"
            "#pragma unroll 4\n"
            "  for (; clx_first + %u <= clx_n; clx_first += get_global_size (0) * %u)\n",
            n_components, n_components, n_components);
  clx_emit_vector (emitter, n_components, take);
  clx_emit_remainder (emitter, take);
  emit_tree (emitter, group_size);

  return MIN (emitter->layout->n_items / (group_size * n_components * 4) + 1, GPU_MAX_GROUPS);
}

static void
emit_last_pass (ClxEmitter *emitter, guint64 n_parts, guint group_size)
{
  const ClxFusionReduction *reduction = emitter->layout->group->reduction;
  const char *type = clx_element_type_get_name (reduction->into_type);
  const char *parts = clx_emitter_use_scratch (emitter, FALSE);
  const char *into = clx_emitter_use_buffer (emitter, reduction->into, FALSE, TRUE);
  g_autofree char *suffix = format_half_suffix (reduction->into_type);

  clx_emit (emitter,
            "  clx_total clx_s = CLX_NOTHING, clx_c = 0;\n"
            "#pragma unroll 4\n"
            "  for (size_t clx_i = get_local_id (0); clx_i < %s; clx_i += %u)\n"
            "    { CLX_TAKE (clx_total, %s[2 * clx_i]) clx_c += %s[2 * clx_i + 1]; }\n",
            clx_emitter_use_size (emitter, "clx_n_parts", n_parts), group_size, parts, parts);
  emit_tree (emitter, group_size);

  if (is_float_sum (reduction))
    clx_emit (emitter, "  clx_s = isfinite (clx_c) ? clx_s + clx_c : clx_s;\n");

  clx_emit (emitter, "  if (get_local_id (0) == 0)\n");
  if (reduction->into_type.scalar == CLX_SCALAR_HALF)
    clx_emit (emitter, "    vstore%s (clx_s, 0, (global half *) %s);\n", suffix, into);
  else
    clx_emit (emitter, "    *(global %s *) %s = as_%s (clx_s);\n", type, into, type);
}

void
clx_emit_reduction (ClxEmitter *emitter, ClxFused *fused)
{
  const ClxFusionGroup *group = emitter->layout->group;
  gsize part_bytes = 2 * clx_element_type_get_size (get_total_type (group->reduction));
  g_autofree char *value = format_value (emitter);
  guint group_size = group->target.is_cpu ? 1 : GPU_GROUP_SIZE;
  const char *parts = clx_emitter_use_scratch (emitter, TRUE);
  guint64 n_parts;

  while (group_size > 1 &&
         (group_size > group->target.max_group_size || group_size * part_bytes > GPU_LOCAL_BYTES))
    group_size /= 2;

  append_definitions (emitter->text, group->reduction);
  clx_emit (emitter, "  clx_total clx_s = CLX_NOTHING, clx_c = 0;\n");
  n_parts = group->target.is_cpu ? emit_cpu_pass (emitter, value)
                                 : emit_gpu_pass (emitter, value, group_size);
  clx_emit (emitter,
            "  if (get_local_id (0) == 0)\n"
            "    { %s[2 * get_group_id (0)] = clx_s; %s[2 * get_group_id (0) + 1] = clx_c; }\n",
            parts, parts);
  clx_emitter_finish_kernel (emitter, "clx_reduce", &fused->passes[0]);

  emit_last_pass (emitter, n_parts, group_size);
  clx_emitter_finish_kernel (emitter, "clx_combine", &fused->passes[1]);

  fused->scratch_bytes = n_parts * part_bytes;
  for (guint i = 0; i < 2; i++)
    {
      fused->passes[i].range[0] = (i == 0 ? n_parts : 1) * group_size;
      fused->passes[i].local[0] = group_size;
      fused->passes[i].local[1] = fused->passes[i].local[2] = 1;
    }
}
