/* Reductions along an axis, and those that give an index. The axis is cut into parts if the results
 * are too few to keep the device busy, and a second pass then combines them. Which elements meet in
 * which order depends only on the shape, the types and the device.
 *
 * Reduction N gathers scalars: totals in clx_sN, and in clx_cN the rounding error of a sum or the
 * index of an extreme. CLX_SN (i) and CLX_CN (i) are component clx_k of an item's total i. */

#include "clexec/source/generate/clx-generate-along-axis-private.h"

#include "clexec/base/clx-number-private.h"
#include "clexec/source/generate/clx-reduction-order-private.h"
#include "clexec/source/generate/clx-reduction-text-private.h"

/* After more additions than this, the error of a sum would gather too much error of its own. */
#define MAX_STEPS 4096

#define CPU_LANES 128
#define CPU_MIN_LANED_LENGTH 32
#define CPU_AHEAD 512
#define CPU_COLUMNS 2048
#define CPU_TOTALS_BYTES 16384
#define CPU_BLOCK 16384
#define CPU_ITEMS_PER_UNIT 8

#define GPU_WARP 32
#define GPU_GROUPS 1024
#define GPU_TEAM_STEPS 8
#define GPU_PART_STEPS 16

typedef struct
{
  guint64 n_parts;
  guint64 part_length;
} Parts;

/* How a work-group is spread: over columns, along the axis as teams, and the rest over rows. */
typedef struct
{
  ClxAxisShape shape;
  guint group_size;
  guint n_along;  /* the elements that an item loads at once, if they are neighbours on the axis */
  guint n_across; /* or if they belong to neighbouring results */
  guint n_columns;
  guint team_size;
  Parts parts;
} Teams;

/* The first power of two from @count on, or @limit, which is one too. */
static guint
round_to_power (guint64 count, guint limit)
{
  guint power = 1;

  while (power < count && power < limit)
    power *= 2;
  return power;
}

/* Parts are whole steps of @step_length. Only the one part of an empty axis is empty. */
static Parts
cut_axis (guint64 length, guint64 step_length, guint64 n_wanted)
{
  guint64 n_steps = MAX (clx_divide_up (length, step_length), 1);
  guint64 n_each = MIN (clx_divide_up (n_steps, MAX (n_wanted, 1)), MAX_STEPS);

  return (Parts){ clx_divide_up (n_steps, n_each), n_each * step_length };
}

static ClxScalar
get_companion (const ClxFusionReduction *reduction)
{
  if (!clx_reduce_gives_index (reduction->operation))
    return clx_reduction_get_total_type (reduction).scalar;

  return reduction->axis.length > G_MAXINT32 ? CLX_SCALAR_ULONG : CLX_SCALAR_UINT;
}

/* At least the size of a clx_stateN, and a power of two so that it covers any padding. */
static gsize
get_state_bytes (const ClxFusionReduction *reduction)
{
  ClxElementType total = clx_reduction_get_total_type (reduction);

  return 2 * round_to_power (total.width, 16) *
         MAX (clx_scalar_get_size (total.scalar), clx_scalar_get_size (get_companion (reduction)));
}

/* CLX_TAKEn takes the value at a later place than all before it, and CLX_JOINn any other total. */
static void
define_steps (GString *text, const ClxFusionReduction *reduction, guint number)
{
  const char *better = reduction->operation == CLX_REDUCE_ARGMIN ? "v < s" : "v > s";
  g_autofree char *definitions = NULL;

  if (clx_reduce_gives_index (reduction->operation))
    definitions = g_strdup_printf (
        "#define CLX_PICK$(s, c, value, place, if_equal) { const clx_total$ v = value; "
        "const int b = (%s) | ((v != v) & (s == s)) | (((v == s) | (v != v)) & (if_equal)); "
        "s = b ? v : s; c = b ? (clx_companion$) (place) : c; }\n"
        "#define CLX_TAKE$(s, c, value, place) CLX_PICK$ (s, c, value, place, 0)\n"
        "#define CLX_JOIN$(s, c, value, other) CLX_PICK$ (s, c, value, other, other < c)\n"
        "#define CLX_PLACE$(place) ((clx_companion$) (place))\n",
        better);
  else
    definitions = g_strdup_printf (
        "#define CLX_TAKE$(s, c, value, place) { typedef clx_total$ T; T v = value; %s }\n"
        "#define CLX_JOIN$(s, c, value, other) { CLX_TAKE$ (s, c, value, 0) c += other; }\n"
        "#define CLX_PLACE$(place) 0\n",
        clx_reduction_get_step (reduction));

  clx_append_numbered (text, definitions, number);
}

static void
append_definitions (GString *text, const ClxFusionGroup *group)
{
  for (guint i = 0; i < group->n_reductions; i++)
    {
      const ClxFusionReduction *reduction = &group->reductions[i];
      ClxElementType total = clx_reduction_get_total_type (reduction);
      g_autofree char *definitions = g_strdup_printf (
          "typedef %1$s clx_total$;\n"
          "typedef %2$s clx_companion$;\n"
          "typedef struct { clx_total$ s[%3$u]; clx_companion$ c[%3$u]; } clx_state$;\n"
          "#define CLX_NOTHING$ ((clx_total$) (%4$s))\n"
          "#define CLX_S$(i) clx_s$[(i) * %3$u + clx_k]\n"
          "#define CLX_C$(i) clx_c$[(i) * %3$u + clx_k]\n",
          clx_scalar_get_name (total.scalar), clx_scalar_get_name (get_companion (reduction)),
          total.width, clx_reduction_get_identity (reduction));

      clx_append_numbered (text, definitions, i);
      define_steps (text, reduction, i);
    }

  g_string_append (text, "typedef union {");
  for (guint i = 0; i < group->n_reductions; i++)
    clx_append_numbered (text, " clx_state$ of$;", i);
  g_string_append (text, " } clx_total;\n");
}

/* Appends @statement for each component clx_k of reduction @number. */
static void
append_for_components (GString *out, const ClxFusionGroup *group, guint number,
                       const char *statement)
{
  g_string_append_printf (out, "#pragma unroll\n    for (uint clx_k = 0; clx_k < %u; clx_k++) { ",
                          group->reductions[number].into_type.width);
  clx_append_numbered (out, statement, number);
  g_string_append (out, " }\n");
}

/* The first reduction of the emitter's phase, and the one after its last. */
static guint
get_first (const ClxEmitter *emitter)
{
  return emitter->layout->group->reductions - emitter->group->reductions;
}

static guint
get_end (const ClxEmitter *emitter)
{
  return get_first (emitter) + emitter->layout->group->n_reductions;
}

static void
emit_for_all (ClxEmitter *emitter, const char *statement)
{
  for (guint i = get_first (emitter); i < get_end (emitter); i++)
    append_for_components (emitter->body, emitter->group, i, statement);
}

/* Declares room for @n_totals, and starts the first @n_used at @place. */
static void
emit_totals (ClxEmitter *emitter, guint n_totals, const char *n_used, const char *place)
{
  g_autofree char *start =
      g_strdup_printf ("CLX_S$ (clx_i) = CLX_NOTHING$; CLX_C$ (clx_i) = CLX_PLACE$ (%s);", place);

  for (guint i = get_first (emitter); i < get_end (emitter); i++)
    clx_emit_for (emitter, i, "  clx_total$ clx_s$[%1$u]; clx_companion$ clx_c$[%1$u];\n",
                  n_totals * emitter->group->reductions[i].into_type.width);

  clx_emit (emitter, "  for (clx_index clx_i = 0; clx_i < %s; clx_i++) {\n", n_used);
  emit_for_all (emitter, start);
  clx_emit (emitter, "  }\n");
}

/* The statements that take element clx_e, at @place on the axis, into @total. */
static char *
format_taking (ClxEmitter *emitter, const char *total, const char *place)
{
  g_autofree char *take = g_strdup_printf (
      "CLX_TAKE$ (CLX_S$ (%1$s), CLX_C$ (%1$s), clx_value$.one[clx_k], %2$s)", total, place);
  GString *out = g_string_new (NULL);

  for (guint i = get_first (emitter); i < get_end (emitter); i++)
    {
      const ClxFusionReduction *reduction = &emitter->group->reductions[i];
      ClxElementType type = clx_reduction_get_total_type (reduction);
      g_autofree char *value = clx_emitter_format_reduced (emitter, reduction);

      g_string_append_printf (
          out, "    const union { %1$s all; clx_total%2$u one[%3$u]; } clx_value%2$u = { %4$s };\n",
          clx_element_type_get_name (type), i, type.width, value);
      append_for_components (out, emitter->group, i, take);
    }

  return g_string_free (out, FALSE);
}

static void
emit_store (ClxEmitter *emitter, guint number)
{
  const ClxFusionReduction *reduction = &emitter->group->reductions[number];
  ClxScalar scalar = reduction->into_type.scalar;
  const char *into = clx_emitter_use_buffer (emitter, reduction->into, FALSE, TRUE);
  const char *value = clx_reduce_gives_index (reduction->operation) ? "CLX_C$ (clx_i)"
                      : clx_reduction_is_float_sum (reduction)
                          ? "isfinite (CLX_C$ (clx_i)) ? CLX_S$ (clx_i) + CLX_C$ (clx_i) : "
                            "CLX_S$ (clx_i)"
                          : "CLX_S$ (clx_i)";
  g_autofree char *place = g_strdup_printf ("(size_t) clx_result * %zu + clx_k",
                                            clx_element_type_get_size (reduction->into_type) /
                                                clx_scalar_get_size (scalar));
  g_autofree char *store =
      scalar == CLX_SCALAR_HALF
          ? g_strdup_printf ("vstore_half (%s, %s, (global half *) %s);", value, place, into)
          : g_strdup_printf ("((global %1$s *) %2$s)[%3$s] = %4$s%1$s (%5$s);",
                             clx_scalar_get_name (scalar), into, place,
                             clx_reduce_gives_index (reduction->operation) ? "convert_" : "as_",
                             value);

  append_for_components (emitter->body, emitter->group, number, store);
}

/* Stores @count totals as the results from clx_column on in clx_row, or as their part clx_part. */
static void
emit_results (ClxEmitter *emitter, const char *count, gboolean is_final)
{
  guint n_reductions = emitter->group->n_reductions;

  clx_emit (emitter,
            "  for (clx_index clx_i = 0; clx_i < %s; clx_i++) {\n"
            "    const clx_index clx_result = clx_row * clx_inner + clx_column + clx_i;\n",
            count);
  for (guint i = get_first (emitter); is_final && i < get_end (emitter); i++)
    emit_store (emitter, i);

  if (!is_final)
    {
      clx_emit (emitter,
                "    global clx_total *clx_into = %s + ((size_t) clx_part * clx_outer * clx_inner "
                "+ clx_result) * %u;\n",
                clx_emitter_use_scratch (emitter, TRUE), n_reductions);
      emit_for_all (emitter, "clx_into[$].of$.s[clx_k] = CLX_S$ (clx_i); "
                             "clx_into[$].of$.c[clx_k] = CLX_C$ (clx_i);");
    }
  clx_emit (emitter, "  }\n");
}

static void
emit_size (ClxEmitter *emitter, const char *name, guint64 size)
{
  g_autofree char *parameter = g_strdup_printf ("clx_given_%s", name);

  clx_emit (emitter, "  const clx_index clx_%s = %s;\n", name,
            clx_emitter_use_size (emitter, parameter, size));
}

/* Splits the number of the work-group into clx_block of the columns, clx_part, which ends before
 * clx_stop, and clx_batch of the rows. */
static void
emit_position (ClxEmitter *emitter, ClxAxisShape shape, guint64 n_blocks, Parts parts)
{
  emit_size (emitter, "outer", shape.n_outer);
  emit_size (emitter, "length", shape.length);
  emit_size (emitter, "inner", shape.n_inner);
  emit_size (emitter, "n_blocks", n_blocks);
  emit_size (emitter, "n_parts", parts.n_parts);
  emit_size (emitter, "part_length", parts.part_length);
  clx_emit (
      emitter,
      "  const clx_index clx_group = get_group_id (0), clx_block = clx_group %% clx_n_blocks;\n"
      "  const clx_index clx_part = clx_group / clx_n_blocks %% clx_n_parts;\n"
      "  const clx_index clx_batch = clx_group / clx_n_blocks / clx_n_parts;\n"
      "  const clx_index clx_start = clx_part * clx_part_length;\n"
      "  const clx_index clx_stop = clx_length - clx_start < clx_part_length ? clx_length : "
      "clx_start + clx_part_length;\n");
}

static void
set_range (ClxFusedPass *pass, guint64 n_groups, guint group_size)
{
  pass->range[0] = n_groups * group_size;
  pass->local[0] = group_size;
  pass->local[1] = pass->local[2] = 1;
}

/* The first pass writes the results itself unless they could replace what it has yet to read. */
static gboolean
is_only_pass (const ClxFusionGroup *group, Parts parts)
{
  return parts.n_parts == 1 && !group->reductions[0].is_in_place;
}

/* How many places on the axis a CPU takes at a time, each into totals of its own. */
static guint
count_cpu_lanes (ClxAxisShape shape)
{
  guint n_lanes = 1;

  while (shape.length >= CPU_MIN_LANED_LENGTH &&
         2 * n_lanes * MAX (shape.n_inner, 1) <= CPU_LANES && 4 * n_lanes <= shape.length)
    n_lanes *= 2;
  return n_lanes;
}

/* The width of a block of columns, which has no effect on the order. */
static guint
count_cpu_totals (const ClxFusionGroup *group)
{
  gsize state_bytes = 0;

  for (guint i = 0; i < group->n_reductions; i++)
    state_bytes += get_state_bytes (&group->reductions[i]);

  return CLAMP (round_to_power (CPU_TOTALS_BYTES / MAX (state_bytes, 1), CPU_COLUMNS), CPU_LANES,
                CPU_COLUMNS);
}

static Parts
cut_for_cpu (ClxAxisShape shape, guint n_lanes, const ClxTarget *target)
{
  guint64 n_items = MAX (shape.n_outer * clx_divide_up (shape.n_inner, CPU_COLUMNS), 1);

  return cut_axis (shape.length, n_lanes,
                   MIN (CPU_ITEMS_PER_UNIT * target->n_compute_units / n_items,
                        shape.length * MIN (shape.n_inner, CPU_COLUMNS) / CPU_BLOCK));
}

/* A step is taken in pieces, each of which fetches the elements that lie @n_ahead further on. */
static void
emit_cpu_steps (ClxEmitter *emitter, guint64 n_ahead)
{
  g_autofree char *taking = format_taking (emitter, "clx_piece + clx_i", "clx_step");

  emit_size (emitter, "ahead", n_ahead);
  clx_emit (
      emitter,
      "  for (clx_index clx_step = clx_start; clx_step < clx_stop; clx_step += clx_n_lanes) {\n"
      "  const clx_index clx_run = (clx_stop - clx_step < clx_n_lanes ? clx_stop - clx_step : "
      "clx_n_lanes) * clx_n_columns;\n"
      "  for (clx_index clx_piece = 0; clx_piece < clx_run; clx_piece += %1$u) {\n"
      "  const clx_index clx_at = (clx_row * clx_length + clx_step) * clx_inner + clx_column + "
      "clx_piece;\n"
      "  const clx_index clx_count = clx_run - clx_piece < %1$u ? clx_run - clx_piece : %1$u;\n"
      "  if (clx_count == %1$u) {\n",
      CPU_LANES);
  for (guint i = 0; i < emitter->group->n_buffers; i++)
    if (clx_layout_loads (emitter->layout, i))
      clx_emit_prefetch (emitter, i, clx_layout_get_dense_bytes (emitter->layout, i),
                         "clx_at + clx_ahead", CPU_LANES, FALSE);

  clx_emit (emitter, "  }\n");
  clx_emit_run (emitter, taking);
  clx_emit (emitter, "  } }\n");
}

/* An item goes along the axis with a run of neighbouring elements, in a loop that the compiler
 * vectorises: a block of columns, or all columns at several places. */
static Parts
emit_cpu_pass (ClxEmitter *emitter, ClxFusedPass *pass)
{
  const ClxFusionGroup *group = emitter->group;
  ClxAxisShape shape = group->reductions[0].axis;
  guint n_lanes = count_cpu_lanes (shape), n_totals = count_cpu_totals (group);
  guint64 n_blocks = clx_divide_up (shape.n_inner, n_totals);
  guint64 n_rows = MAX (CPU_BLOCK / MAX (shape.length * shape.n_inner, 1), 1);
  Parts parts = cut_for_cpu (shape, n_lanes, &group->target);

  emit_position (emitter, shape, n_blocks, parts);
  emit_size (emitter, "n_rows", n_rows);
  emit_size (emitter, "n_lanes", n_lanes);
  clx_emit (emitter,
            "  const clx_index clx_column = clx_block * %1$u;\n"
            "  const clx_index clx_n_columns = clx_inner - clx_column < %1$u ? clx_inner - "
            "clx_column : %1$u;\n"
            "  for (clx_index clx_row = clx_batch * clx_n_rows; clx_row < (clx_batch + 1) * "
            "clx_n_rows && clx_row < clx_outer; clx_row++) {\n",
            n_totals);
  emit_totals (emitter, n_totals, "clx_n_lanes * clx_n_columns", "clx_start");

  emit_cpu_steps (emitter, n_blocks > 1 ? shape.n_inner : CPU_AHEAD);

  /* A lane's places count from that lane. */
  clx_emit (emitter, "  for (clx_index clx_d = clx_n_lanes / 2; clx_d > 0; clx_d /= 2)\n"
                     "  for (clx_index clx_i = 0; clx_i < clx_d * clx_n_columns; clx_i++) {\n"
                     "    const clx_index clx_j = clx_i + clx_d * clx_n_columns;\n");
  emit_for_all (emitter, "CLX_JOIN$ (CLX_S$ (clx_i), CLX_C$ (clx_i), CLX_S$ (clx_j), "
                         "(CLX_C$ (clx_j) + CLX_PLACE$ (clx_d)))");
  clx_emit (emitter, "  }\n");
  emit_results (emitter, "clx_n_columns", is_only_pass (group, parts));
  clx_emit (emitter, "  }\n");

  set_range (pass, n_blocks * parts.n_parts * clx_divide_up (shape.n_outer, n_rows), 1);
  return parts;
}

static guint64
count_blocks (const Teams *teams)
{
  return clx_divide_up (teams->shape.n_inner, (guint64) teams->n_columns * teams->n_across);
}

static guint64
count_groups (const Teams *teams)
{
  return count_blocks (teams) * teams->parts.n_parts *
         clx_divide_up (teams->shape.n_outer,
                        teams->group_size / (teams->n_columns * teams->team_size));
}

/* Neighbouring items load neighbouring memory: along the last axis they are a team, and else a
 * warp of them lies across the columns. The axis is left in one part. */
static Teams
form_teams (ClxAxisShape shape, ClxReductionOrder order)
{
  gboolean is_last = shape.n_inner == 1;
  guint n_loaded =
      (is_last ? shape.length : shape.n_inner) % order.n_components == 0 ? order.n_components : 1;
  Teams teams = { shape, order.group_size, is_last ? n_loaded : 1, is_last ? 1 : n_loaded };
  guint64 n_steps = shape.length / teams.n_along, n_columns = shape.n_inner / teams.n_across;
  guint room = order.group_size / round_to_power (n_columns, MIN (GPU_WARP, order.group_size));

  teams.team_size =
      round_to_power (MAX (MIN (n_steps / 4, GPU_WARP), n_steps / GPU_TEAM_STEPS), room);
  teams.n_columns = round_to_power (n_columns, order.group_size / teams.team_size);
  teams.parts = (Parts){ 1, shape.length };
  return teams;
}

/* Leaves the totals of each team with its first item. They take turns with the local memory. Every
 * loop makes a round even for teams of one: for barriers that may be skipped, PoCL's compile time
 * doubles with each. */
static void
emit_trees (ClxEmitter *emitter, const Teams *teams)
{
  for (guint i = 0; i < emitter->layout->group->n_reductions * teams->n_across; i++)
    {
      guint number = get_first (emitter) + i / teams->n_across;

      clx_emit (emitter,
                "%s"
                "  { uint clx_d = 1u << clx_team_bits >> 1; do {\n"
                "    const uint clx_i = %u, clx_other = clx_me + (clx_d << clx_column_bits);\n"
                "    if (clx_member >= clx_d && clx_member < 2 * clx_d) {\n",
                i > 0 ? "  barrier (CLK_LOCAL_MEM_FENCE);\n" : "", i % teams->n_across);
      append_for_components (emitter->body, emitter->group, number,
                             "clx_shared[clx_me].of$.s[clx_k] = CLX_S$ (clx_i); "
                             "clx_shared[clx_me].of$.c[clx_k] = CLX_C$ (clx_i);");
      clx_emit (emitter, "    }\n"
                         "    barrier (CLK_LOCAL_MEM_FENCE);\n"
                         "    if (clx_member < clx_d) {\n");
      append_for_components (emitter->body, emitter->group, number,
                             "CLX_JOIN$ (CLX_S$ (clx_i), CLX_C$ (clx_i), "
                             "clx_shared[clx_other].of$.s[clx_k], "
                             "clx_shared[clx_other].of$.c[clx_k])");
      clx_emit (emitter, "    }\n  } while ((clx_d /= 2) > 0); }\n");
    }
}

static void
emit_team_position (ClxEmitter *emitter, const Teams *teams, ClxFusedPass *pass)
{
  set_range (pass, count_groups (teams), teams->group_size);
  if (teams->group_size > 1)
    clx_emit (emitter, "  local clx_total clx_shared[%u];\n", teams->group_size);

  emit_position (emitter, teams->shape, count_blocks (teams), teams->parts);
  emit_size (emitter, "column_bits", g_bit_nth_lsf (teams->n_columns, -1));
  emit_size (emitter, "team_bits", g_bit_nth_lsf (teams->team_size, -1));
  clx_emit (emitter,
            "  const uint clx_me = get_local_id (0), clx_row_bits = clx_column_bits + "
            "clx_team_bits;\n"
            "  const uint clx_member = (clx_me & ((1u << clx_row_bits) - 1)) >> clx_column_bits;\n"
            "  const clx_index clx_column = ((clx_block << clx_column_bits) + (clx_me & ((1u << "
            "clx_column_bits) - 1))) * %u;\n"
            "  const clx_index clx_row = clx_batch * (%uu >> clx_row_bits) + (clx_me >> "
            "clx_row_bits);\n"
            "  const bool clx_is_live = clx_column < clx_inner && clx_row < clx_outer;\n"
            "  const clx_index clx_end = clx_is_live ? clx_stop : 0;\n"
            "  clx_index clx_step = clx_start + clx_member * %u;\n",
            teams->n_across, teams->group_size, teams->n_along);
}

/* Opens the loop over an item's steps, each with the elements from clx_first on. An item without
 * any keeps @place, which must lose against every real one. */
static void
emit_team_start (ClxEmitter *emitter, const Teams *teams, const char *place, ClxFusedPass *pass)
{
  g_autofree char *n_totals = g_strdup_printf ("%u", teams->n_across);

  emit_team_position (emitter, teams, pass);
  emit_totals (emitter, teams->n_across, n_totals, place);

  /* The compiler gathers the loads of several steps only if it can count them. Down columns, that
   * was no gain. */
  if (teams->shape.n_inner == 1)
    clx_emit (emitter,
              "  const clx_index clx_n_steps = clx_step < clx_end ? ((clx_end - clx_step - 1) / "
              "%uu >> clx_team_bits) + 1 : 0;\n",
              teams->n_along);
  clx_emit (emitter,
            "#pragma unroll 4\n"
            "  for (clx_index clx_s = 0; %s; clx_s++, clx_step += %uu << clx_team_bits) {\n"
            "  const clx_index clx_first = (clx_row * clx_length + clx_step) * clx_inner + "
            "clx_column;\n",
            teams->shape.n_inner == 1 ? "clx_s < clx_n_steps" : "clx_step < clx_end",
            teams->n_along);
}

static void
emit_team_results (ClxEmitter *emitter, const Teams *teams, gboolean is_final)
{
  g_autofree char *n_totals = g_strdup_printf ("%u", teams->n_across);

  if (teams->group_size > 1)
    emit_trees (emitter, teams);

  clx_emit (emitter, "  if (clx_is_live && clx_member == 0)\n");
  emit_results (emitter, n_totals, is_final);
}

static Teams
form_first_teams (const ClxFusionGroup *group)
{
  Teams teams = form_teams (group->reductions[0].axis,
                            clx_reduction_get_order (&group->reductions[0], &group->target));
  guint64 step_length = (guint64) teams.team_size * teams.n_along;

  teams.parts = cut_axis (teams.shape.length, step_length,
                          MIN (GPU_GROUPS / MAX (count_groups (&teams), 1),
                               teams.shape.length / (step_length * GPU_PART_STEPS)));
  return teams;
}

static Parts
emit_gpu_pass (ClxEmitter *emitter, ClxFusedPass *pass)
{
  Teams teams = form_first_teams (emitter->group);
  g_autofree char *taking = teams.n_across > 1
                                ? format_taking (emitter, "clx_lane", "clx_step")
                                : format_taking (emitter, "0", "clx_step + clx_lane");

  emit_team_start (emitter, &teams, "clx_step", pass);
  clx_emit_vector (emitter, teams.n_along * teams.n_across, taking);
  clx_emit (emitter, "  }\n");
  emit_team_results (emitter, &teams, is_only_pass (emitter->group, teams.parts));
  return teams.parts;
}

/* The scratch has a row of all results for each part, and is reduced along its first axis. */
static void
emit_last_pass (ClxEmitter *emitter, ClxAxisShape scratch, guint group_size, ClxFusedPass *pass)
{
  Teams teams = form_teams (scratch, (ClxReductionOrder){ group_size, 1 });

  emit_team_start (emitter, &teams, "-1", pass);
  clx_emit (emitter, "    global const clx_total *clx_from = %s + (size_t) clx_first * %u;\n",
            clx_emitter_use_scratch (emitter, FALSE), emitter->group->n_reductions);
  emit_for_all (emitter, "CLX_JOIN$ (CLX_S$ (0), CLX_C$ (0), clx_from[$].of$.s[clx_k], "
                         "clx_from[$].of$.c[clx_k])");
  clx_emit (emitter, "  }\n");
  emit_team_results (emitter, &teams, TRUE);
}

void
clx_emit_axis_reductions (ClxEmitter *emitter, ClxFused *fused)
{
  const ClxFusionGroup *group = emitter->group;
  ClxReductionOrder order = clx_reduction_get_order (&group->reductions[0], &group->target);
  guint64 n_results = group->reductions[0].axis.n_outer * group->reductions[0].axis.n_inner;
  gsize state_bytes = 0;
  Parts parts;

  append_definitions (emitter->text, group);
  parts = group->target.is_cpu ? emit_cpu_pass (emitter, &fused->passes[0])
                               : emit_gpu_pass (emitter, &fused->passes[0]);
  clx_emitter_finish_kernel (emitter, "clx_reduce", &fused->passes[0]);
  fused->n_passes = is_only_pass (group, parts) ? 1 : 2;
  if (fused->n_passes == 1)
    return;

  emit_last_pass (emitter, (ClxAxisShape){ 1, parts.n_parts, n_results }, order.group_size,
                  &fused->passes[1]);
  clx_emitter_finish_kernel (emitter, "clx_combine", &fused->passes[1]);

  for (guint i = 0; i < group->n_reductions; i++)
    state_bytes = MAX (state_bytes, get_state_bytes (&group->reductions[i]));
  fused->scratch_bytes = parts.n_parts * n_results * group->n_reductions * state_bytes;
}

guint
clx_count_row_steps (const ClxFusionGroup *group, guint *n_loaded)
{
  Teams teams = form_first_teams (group);
  guint64 n_steps = clx_divide_up (teams.shape.length, (guint64) teams.team_size * teams.n_along);

  *n_loaded = teams.n_along;
  return teams.shape.n_inner == 1 && teams.parts.n_parts == 1 ? round_to_power (n_steps, MAX_STEPS)
                                                              : 0;
}

void
clx_emit_row_start (ClxEmitter *emitter, ClxFusedPass *pass)
{
  Teams teams = form_first_teams (emitter->group);

  append_definitions (emitter->text, emitter->group);
  emit_team_position (emitter, &teams, pass);
}

char *
clx_emit_row_totals (ClxEmitter *emitter, const char *place)
{
  emit_totals (emitter, 1, "1", "clx_step");
  return format_taking (emitter, "0", place);
}

void
clx_emit_row_results (ClxEmitter *emitter)
{
  Teams teams = form_first_teams (emitter->group);

  emit_team_results (emitter, &teams, TRUE);
}
