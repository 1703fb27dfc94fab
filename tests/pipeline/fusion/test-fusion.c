#include "workbench.h"

#include <math.h>

/* Runs with fusion and without, and returns the first result if output y is the same in both. */
static ClxPipelineResult *
run_both_ways (ClxPipeline *pipeline, gsize length)
{
  g_autoptr (ClxArray) x = count_from (3, length);
  g_autoptr (ClxPipelineResult) plain = NULL;
  g_autoptr (GBytes) expected = NULL;
  g_autoptr (GBytes) found = NULL;
  ClxPipelineResult *fused;

  clx_pipeline_set_fusion (pipeline, FALSE);
  plain = execute (pipeline, INPUT_X (x));
  clx_pipeline_set_fusion (pipeline, TRUE);
  fused = execute (pipeline, INPUT_X (x));

  expected = read_output (plain, "y");
  found = read_output (fused, "y");
  g_assert_true (g_bytes_equal (found, expected));
  return fused;
}

static guint64
count_launches (const char *members)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, 60);

  return clx_pipeline_result_get_launches (result);
}

static void
assert_kept_apart (const char *members, const char *reason)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, 60);
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);
  ClxFusion *last = fusions->pdata[fusions->len - 1];

  g_assert_false (clx_fusion_is_merged (last));
  g_test_message ("%s", clx_fusion_get_reason (last));
  if (strstr (clx_fusion_get_reason (last), reason) == NULL)
    g_error ("“%s” lacks “%s”", clx_fusion_get_reason (last), reason);
}

/* clang-format off */
#define MANY X_TO_Y "'buffers': {'s': 'uint[n]', 't': 'uint[n]', 'u': 'uint[n]', 'y': 'uint[n]'}, "
#define SCALE_TO_T STAGE ("scale", "x", "t", "3")
#define AFTER_SCALE(stage) WITH_T_AND_Y "'stages': [" SCALE_TO_T "," stage "]"

static void
test_chain (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      "'inputs': {'x': 'uint[n]', 'k': 'uint'}, 'defaults': {'k': 1}, 'outputs': ['y'],"
      "'buffers': {'t': 'uint[n]', 'y': 'uint[n]'},"
      "'stages': [" SCALE_TO_T "," STAGE ("shift", "t", "y", "'k'") "]");
  g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, 1001);
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);
  g_autoptr (ClxArray) x = count_from (0, 1001);
  g_autoptr (ClxPipelineStatistics) statistics = NULL;

  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 1);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (result), ==, 2 * 4004);
  g_assert_cmpuint (fusions->len, ==, 1);
  g_assert_cmpstr (clx_fusion_get_producer (fusions->pdata[0]), ==, "scale");
  g_assert_cmpstr (clx_fusion_get_consumer (fusions->pdata[0]), ==, "shift");
  g_assert_cmpuint (clx_fusion_get_saved_bytes (fusions->pdata[0]), ==, 2 * 4004);
  g_assert_true (clx_fusion_is_merged (fusions->pdata[0]));

  clx_pipeline_set_profiling (pipeline, TRUE);
  for (guint k = 0; k < 10; k++)
    {
      g_autoptr (ClxPipelineResult) moved =
          execute (pipeline, clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (k), NULL));
      g_autoptr (ClxStageRecord) record = clx_pipeline_result_get_stage (moved, "shift", NULL);
      g_autoptr (GBytes) y = read_output (moved, "y");

      g_assert_cmpuint (((const guint32 *) g_bytes_get_data (y, NULL))[1000], ==, 3001 + k);
      g_assert_cmpuint (clx_stage_record_get_n_merged (record), ==, 2);
      g_assert_cmpint (clx_stage_record_get_duration_ns (record, NULL), >, 0);
    }

  statistics = clx_pipeline_get_statistics (pipeline, NULL);
  g_assert_cmpuint (clx_pipeline_statistics_get_plans (statistics), ==, 2);
  g_assert_cmpuint (clx_pipeline_statistics_get_fusions_found (statistics), ==, 12);
  g_assert_cmpuint (clx_pipeline_statistics_get_fusions_applied (statistics), ==, 11);
}

static void
test_keeps_output (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      "'inputs': {'x': 'uint[n]'}, 'outputs': ['y', 't'], 'buffers': {'t': 'uint[n]', 'y': 'uint[n]'},"
      "'stages': [" SCALE_TO_T "," STAGE ("shift", "t", "y", "1") "]");
  g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, 2);

  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 1);
  assert_words (read_output (result, "t"), 10, 13);
}

static void
test_shapes (void)
{
  /* A diamond; a stencil, a second producer and a table; a stage that rises past a stencil. */
  g_assert_cmpuint (count_launches (MANY "'stages': [" SCALE_TO_T ","
                                    STAGE ("hash", "t", "s", "1") ","
                                    STAGE ("shift", "t", "u", "2") ","
                                    STAGE_OVER ("n", "add", "s", "u", "y", "0") "]"), ==, 1);
  g_assert_cmpuint (count_launches (MANY "'stages': [" STAGE ("stencil", "x", "s", "0") ","
                                    SCALE_TO_T ","
                                    STAGE_OVER ("n", "add", "s", "t", "u", "0") ","
                                    STAGE_OVER ("n", "lookup", "u", "x", "y", "0") "]"), ==, 1);
  g_assert_cmpuint (count_launches (MANY "'stages': [" SCALE_TO_T ","
                                    STAGE ("stencil", "t", "s", "0") ","
                                    STAGE ("shift", "t", "u", "2") ","
                                    STAGE_OVER ("n", "lookup", "s", "u", "y", "0") "]"), ==, 2);
}

static void
test_cuts_a_long_chain (void)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[n]");
  clx_pipeline_builder_add_output (builder, "y");
  for (guint i = 1; i <= 200; i++)
    clx_pipeline_builder_add_stage (builder, NULL, get_kernel ("shift"), "n",
                                    CLX_ARGS (i == 1 ? "x" : "y", NULL, "y", i, "n"));

  pipeline = build (builder);
  result = run_both_ways (pipeline, 2);
  assert_words (read_output (result, "y"), 20103, 20104);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), >, 1);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), <=, 20);
}

static void
test_partial_writes (void)
{
  g_assert_cmpuint (count_launches (MANY "'stages': [{'fill': 'y', 'value': 5}, " SCALE_TO_T ","
                                    STAGE ("early", "t", "y", "1") ","
                                    STAGE ("some", "y", "t", "2") ","
                                    STAGE ("accumulate", "t", "y", "3") ","
                                    STAGE_OVER ("n", "twice", "t", "y", "y", "4") "]"), <, 5);
}

static void
test_loop_in_place (void)
{
  g_autoptr (GFile) file = write_file ("next.cl",
      "kernel void next (global uint *out, global const uint *in)\n"
      "{ out[get_global_id (0)] = in[get_global_id (0)] + 1; }\n");

  g_assert_cmpuint (count_launches (WITH_Y "'sources': ['next.cl'], 'stages': [{'repeat': 3, 'stages': ["
                                    "{'kernel': 'next', 'size': 'n', 'args': ['x', 'x']},"
                                    "{'kernel': 'next', 'size': 'n', 'args': ['y', 'x']}]}]"), ==, 3);
}

static void
test_optional_buffers (void)
{
  g_autoptr (GFile) file = write_file ("optional.cl",
      "kernel void mask (global const uint *in, global const uint *aux, global uint *out)\n"
      "{ int i = get_global_id (0); out[i] = in[i] * (aux ? aux[i] : 7) + (aux == NULL) + 2 * !aux; }\n");

  g_assert_cmpuint (count_launches (MANY "'sources': ['optional.cl'], 'stages': ["
                                    "{'kernel': 'mask', 'size': 'n', 'args': ['x', null, 't']},"
                                    "{'kernel': 'mask', 'size': 'n', 'args': ['x', 't', 'y']}]"), ==, 1);
}

static void
test_pointer_typedefs (void)
{
  g_autoptr (GFile) file = write_file ("quads.cl",
      "typedef struct { uint a, b, c, d; } Quad; typedef global Quad *Quads;\n"
      "kernel void move (Quads in, Quads out) { out[get_global_id (0)] = in[get_global_id (0)]; }\n");

  assert_kept_apart (WITH_T_AND_Y "'sources': ['quads.cl'], 'stages': ["
                     "{'kernel': 'move', 'size': 'n / 4', 'args': ['x', 't']},"
                     "{'kernel': 'move', 'size': 'n / 4', 'args': ['t', 'y']}]", "in a typedef");
}

static void
test_other_elements (void)
{
  g_assert_cmpuint (count_launches (AFTER_SCALE (STAGE ("stencil", "t", "y", "0"))), ==, 1);
  assert_kept_apart (AFTER_SCALE (STAGE ("by_macro", "t", "y", "0")), "kernels.cl:22");
  g_assert_cmpuint (count_launches (AFTER_SCALE (STAGE ("by_helper", "t", "y", "0"))), ==, 1);
  assert_kept_apart (AFTER_SCALE (STAGE ("by_copy", "t", "y", "0")), "kernels.cl:24");
  assert_kept_apart (AFTER_SCALE (STAGE ("by_cast", "t", "y", "0")), "kernels.cl:25");
  assert_kept_apart (AFTER_SCALE (STAGE ("by_index", "t", "y", "0")), "kernels.cl:26");
}

static void
test_clashing_sources (void)
{
  g_autoptr (GFile) a = write_file ("a.cl",
      "#define K 3\ntypedef uint word;\nword f (word x) { return x * K; }\n"
      "kernel void apply (global const uint *a, global uint *b)\n"
      "{ b[get_global_id (0)] = f (a[get_global_id (0)]); }\n");
  g_autoptr (GFile) b = write_file ("b.cl",
      "#define K 100\ntypedef uchar word;\nword f (word x) { return x + K; }\n"
      "kernel void apply (global const uint *a, global uint *b)\n"
      "{ b[get_global_id (0)] = f (a[get_global_id (0)]); }\n");

  g_assert_cmpuint (count_launches (WITH_T_AND_Y "'sources': ['a.cl', 'b.cl'], 'stages': ["
                                    "{'kernel': 'a.cl:apply', 'size': 'n', 'args': ['x', 't']},"
                                    "{'kernel': 'b.cl:apply', 'size': 'n', 'args': ['t', 'y']}]"),
                    ==, 1);
}

/* A CPU runs these as one loop for each stage, and converts vectors by other means. */
static void
test_long_vector_stages (void)
{
  g_autoptr (GFile) file = write_file ("vectors.cl",
      "#define I get_global_id (0)\n"
      "#define ALL(v, T) convert_##T (convert_char4 (v)) + convert_##T (convert_ushort4 (v)) \\\n"
      "  + convert_##T (convert_long4 (v) >> 40) + convert_##T (convert_uchar4_sat (v))\n"
      "kernel void spread (global const uint *x, global int4 *a)\n"
      "{ a[I] = as_int4 (x[I] * (uint4) (1, 77777, -3, 2654435761u)); a[I] ^= ALL (a[I], int4); }\n"
      "kernel void round_off (global int4 *a, global float4 *b)\n"
      "{ b[I] = ALL (a[I], float4); if (a[I].x & 1) a[I] = convert_int4 (convert_float4 (a[I] / 2)); }\n"
      "kernel void fold (global const uint *x, global const int4 *a, global const float4 *b, global uint *y)\n"
      "{ uint4 v = convert_uint4 (a[I] ^ convert_int4 (b[I])); y[I] = x[I] + v.x + 3 * v.y + 5 * v.z + 7 * v.w; }\n");
  g_autoptr (ClxPipeline) pipeline = load (
      X_TO_Y "'sources': ['vectors.cl'], 'buffers': {'a': 'int4[n]', 'b': 'float4[n]', 'y': 'uint[n]'},"
      "'stages': [{'kernel': 'spread', 'size': 'n', 'args': ['x', 'a']},"
      "{'kernel': 'round_off', 'size': 'n', 'args': ['a', 'b']},"
      "{'kernel': 'fold', 'size': 'n', 'args': ['x', 'a', 'b', 'y']}]");
  g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, 4099);

  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 1);
}

static void
test_map_returns (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      X_TO_Y "'buffers': {'h': 'half[n]', 'y': 'uint[n]'},"
      "'stages': [{'map': 'if (x & 1) { h = 1; return; } h = 2;'}, {'map': 'y = h'}]");
  g_autoptr (ClxArray) x = count_from (3, 2);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

  assert_words (read_output (result, "y"), 1, 2);
}

static void
test_structs (void)
{
  g_autoptr (GFile) file = write_file ("structs.cl",
      "#define I get_global_id (0)\n"
      "typedef struct { uint low; ushort parts[2]; } Split;\n"
      "kernel void split (global const uint *x, global Split *s)\n"
      "{ s[I] = (Split) { x[I] & 3, { x[I] >> 2, 9 } }; }\n"
      "kernel void edit (global Split *s) { if (s[I].low) s[I].low += 5; }\n"
      "kernel void join (global const Split *s, global uint *y)\n"
      "{ Split one = s[I]; y[I] = one.low * one.parts[0] + one.parts[1]; }\n");

  g_assert_cmpuint (count_launches (
      X_TO_Y "'sources': ['structs.cl'], 'buffers': {'s': 'uint2[n]', 'y': 'uint[n]'},"
      "'stages': [{'kernel': 'split', 'size': 'n', 'args': ['x', 's']},"
      "{'kernel': 'edit', 'size': 'n', 'args': ['s']},"
      "{'kernel': 'join', 'size': 'n', 'args': ['s', 'y']}]"), ==, 1);
}

/* Nothing writes most of them, so they must also start as zeros. */
static void
test_large_structs (void)
{
  g_autoptr (GFile) file = write_file ("logs.cl",
      "#define I get_global_id (0)\n"
      "typedef struct { uint count, seen[31]; } Log;\n"
      "kernel void note (global const uint *x, global Log *s)\n"
      "{ s[I].seen[x[I] % 31] = x[I]; s[I].count++; }\n"
      "kernel void recall (global const Log *s, global uint *y)\n"
      "{ y[I] = s[I].seen[I % 31] + s[I].seen[3] + s[I].count; }\n");

  g_assert_cmpuint (count_launches (
      X_TO_Y "'sources': ['logs.cl'], 'buffers': {'s': 'uint[n, 32]', 'y': 'uint[n]'},"
      "'stages': [{'kernel': 'note', 'size': 'n', 'args': ['x', 's']},"
      "{'kernel': 'note', 'size': 'n', 'args': ['x', 's']},"
      "{'kernel': 'recall', 'size': 'n', 'args': ['s', 'y']}]"), ==, 1);
}

static void
test_overrun (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      X_TO_Y "'buffers': {'t': 'uint[n - 1]', 'y': 'uint[n]'},"
      "'stages': [" SCALE_TO_T "," STAGE ("shift", "t", "y", "1") "]");
  g_autoptr (ClxArray) x = count_from (0, 60);

  for (int fusion = 0; fusion < 2; fusion++)
    {
      clx_pipeline_set_fusion (pipeline, fusion);
      assert_run_fails (pipeline, INPUT_X (x), CLX_ERROR_OUT_OF_RANGE,
                        "“global uint *out”, but the range reaches its element 59");
    }
}

#define FILLED WITH_T_AND_Y "'stages': [{'fill': 't', 'value': 7}, {'fill': 'y', 'value': 8}, "

static void
test_ranges (void)
{
  g_assert_cmpuint (count_launches (FILLED STAGE_OVER ("n / 2", "scale", "x", "x", "t", "3") ","
                                    STAGE_OVER ("n / 2", "shift", "t", "t", "y", "1") "]"), ==, 1);
  count_launches (FILLED STAGE_OVER ("n / 2", "scale", "x", "x", "t", "3") ","
                  STAGE ("shift", "t", "y", "1") "]");
  count_launches (FILLED "{'kernel': 'rows', 'size': '5, 6', 'args': ['x', 'x', 't', 0, 10]},"
                  "{'kernel': 'rows', 'size': '5, 6', 'args': ['t', 't', 'y', 0, 5]}]");
  count_launches (FILLED STAGE_OVER ("n / 2", "scale", "x", "x", "t", "3") ","
                  "{'kernel': 'pairs', 'size': 'n / 2', 'args': ['t', 'y']}]");
}

static void
test_reasons (void)
{
  assert_kept_apart (WITH_T_AND_Y "'stages': [" SCALE_TO_T ", {'copy': 't', 'into': 'y'}]",
                     "“copy” is a copy");
  assert_kept_apart (AFTER_SCALE ("{'repeat': 2, 'stages': [" STAGE ("shift", "t", "y", "1") "]}"),
                     "The loop “loop”");
}

static void
test_falls_back (void)
{
  spoils_fusion = TRUE;
  assert_kept_apart (X_TO_Y "'buffers': {'t': 'uint[n]', 'u': 'uint[n]', 'y': 'uint'}, 'stages': ["
                     SCALE_TO_T "," STAGE ("hash", "t", "u", "1") ","
                     "{'reduce': 'sum', 'from': 'u', 'into': 'y'}]", "did not build");
  spoils_fusion = FALSE;
}
/* clang-format on */

static void
test_different_options (void)
{
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxProgram) program = NULL;
  g_autoptr (ClxKernel) fast = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GPtrArray) fusions = NULL;

  clx_build_options_set_fast_math (options, TRUE);
  program = clx_program_new_from_source (
      context, "kernel void fast (global uint *y) { y[get_global_id (0)] *= 2; }", options, NULL,
      NULL);
  fast = clx_program_get_kernel (program, "fast", NULL);

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[n]");
  clx_pipeline_builder_add_output (builder, "y");
  clx_pipeline_builder_add_stage (builder, NULL, get_kernel ("silent_copy"), "n",
                                  CLX_ARGS ("x", "y"));
  clx_pipeline_builder_add_stage (builder, NULL, fast, "n", CLX_ARGS ("y"));
  pipeline = build (builder);
  result = run_both_ways (pipeline, 2);
  fusions = clx_pipeline_result_list_fusions (result);

  g_assert_nonnull (strstr (clx_fusion_get_reason (fusions->pdata[0]), "different options"));
}

static void
test_fast_math_before_reduction (void)
{
  static const float numbers[] = { 1, NAN, 2 };
  g_autoptr (ClxArray) x = array_new ("float", numbers, sizeof numbers, CLX_SIZE (3));
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxProgram) program = NULL;
  g_autoptr (ClxKernel) fast = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GPtrArray) fusions = NULL;
  g_autoptr (GBytes) least = NULL;

  clx_build_options_set_fast_math (options, TRUE);
  program = clx_program_new_from_source (context,
                                         "kernel void fast (global float *x) { if (get_global_id "
                                         "(0) == 2) x[get_global_id (0)] = 0; }",
                                         options, NULL, NULL);
  fast = clx_program_get_kernel (program, "fast", NULL);

  clx_pipeline_builder_add_input (builder, "x", "float[n]");
  clx_pipeline_builder_add_buffer (builder, "least", "float");
  clx_pipeline_builder_add_output (builder, "least");
  clx_pipeline_builder_add_stage (builder, NULL, fast, "n", CLX_ARGS ("x"));
  clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_MIN, "x", "least");
  pipeline = build (builder);
  result = execute (pipeline, INPUT_X (x));
  fusions = clx_pipeline_result_list_fusions (result);
  least = read_output (result, "least");

  g_assert_true (isnan (*(const float *) g_bytes_get_data (least, NULL)));
  g_assert_nonnull (strstr (clx_fusion_get_reason (fusions->pdata[0]), "fast math"));
}

static ClxKernel *
compile_kernel (const char *source, const char *flags)
{
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxProgram) program = NULL;

  clx_build_options_add_flag (options, flags);
  program = clx_program_new_from_source (context, source, options, NULL, &error);
  g_assert_no_error (error);
  return clx_program_get_kernel (program, "k", NULL);
}

/* Each kernel reads x and changes y. */
static ClxPipeline *
build_pair (ClxKernel *first, ClxKernel *second)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[n]");
  clx_pipeline_builder_add_output (builder, "y");
  clx_pipeline_builder_add_fill (builder, NULL, "y", CLX_VALUE (0));
  clx_pipeline_builder_add_stage (builder, NULL, first, "n", CLX_ARGS ("x", "y"));
  clx_pipeline_builder_add_stage (builder, NULL, second, "n", CLX_ARGS ("x", "y"));
  return build (builder);
}

#define ADDING(value)                                                                              \
  "kernel void k (global const uint *x, global uint *y)\n"                                         \
  "{ size_t i = get_global_id (0); y[i] += " value "; }\n"
#define JOIN "#define JOIN_(a, b) a ## b\n#define JOIN(a, b) JOIN_ (a, b)\n"

static void
test_macros (void)
{
  static const struct
  {
    const char *source;
    guint64 n_launches;
  } cases[] = {
    { JOIN "#define TWICE_(v, t) ({ uint t = 0; t += v; t + t; })\n"
           "#define TWICE(v) TWICE_ (v, JOIN (t, __COUNTER__))\n"
           "#define NEXT_(v, t) ({ uint t = v; TWICE (t) + 1; })\n" ADDING (
               "NEXT_ (x[i], JOIN (t, __COUNTER__))"),
      2 },
    { JOIN "#define IS_CL_VERSION_1_0 6\n#define IS_100 7\n" ADDING ("JOIN (IS_, CL_VERSION_1_0)"),
      2 },
    { "#define S_(v) #v\n#define S(v) S_ (v)\n" ADDING ("sizeof (S (__LINE__))"), 2 },
    { "#if ~0UL == 0xFFFFFFFFFFFFFFFFUL\n#define W 1\n#else\n#define W 2\n#endif\n" ADDING ("W"),
      2 },
    { "#define THIRD(a, b, c, ...) c\n#define N(a, ...) THIRD (a, ## __VA_ARGS__, 2, 1, "
      "0)\n" ADDING ("N (p) + 10 * N (p, q)"),
      1 },
    { JOIN "#define T uint\n" ADDING ("JOIN (convert_, JOIN (T, 2)) ((int2) (i, 3)).x"), 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ClxKernel) kernel = compile_kernel (cases[i].source, "");
      g_autoptr (ClxPipeline) pipeline = build_pair (kernel, kernel);
      g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, 64);

      g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, cases[i].n_launches);
    }
}

#define DOUBLES "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
#define DIVIDING ADDING ("sizeof (3.3) + as_uint ((float) (x[i] / 3.3))")

/* In OpenCL C 1.1, 3.3 is a float until the extension is enabled. */
static void
test_extension_pragmas (void)
{
  static const char *const sources[] = { DIVIDING, DOUBLES DIVIDING,
                                         DIVIDING DOUBLES "void later (void) {}\n" };
  static const guint pairs[][2] = { { 0, 0 }, { 1, 0 }, { 1, 2 } };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autoptr (ClxKernel) first = compile_kernel (sources[pairs[i][0]], "-cl-std=CL1.1");
      g_autoptr (ClxKernel) second = compile_kernel (sources[pairs[i][1]], "-cl-std=CL1.1");
      g_autoptr (ClxPipeline) pipeline = build_pair (first, second);
      g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, 64);

      gboolean both_set =
          strstr (sources[pairs[i][0]], "#pragma") != NULL &&
          strstr (sources[pairs[i][1]], "#pragma") != NULL && pairs[i][0] != pairs[i][1] &&
          clx_device_has_extension (clx_context_get_device (context), "cl_khr_fp64");

      g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, both_set ? 2 : 1);
    }
}

static void
test_contraction_pragmas (void)
{
#define ROUNDING ADDING ("as_uint ((x[i] + 0.1f) * (x[i] + 0.3f) - x[i] * x[i])")
  g_autoptr (ClxKernel) early =
      compile_kernel ("#pragma OPENCL FP_CONTRACT OFF\n" ROUNDING "#pragma OPENCL FP_CONTRACT ON\n"
                      "void later (void) {}\n",
                      "");
  g_autoptr (ClxKernel) late =
      compile_kernel (ROUNDING "#pragma OPENCL FP_CONTRACT OFF\nvoid later (void) {}\n", "");
  g_autoptr (ClxPipeline) pipeline = build_pair (early, late);
  g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, 64);

  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 1);
}

static ClxKernel *
compile_with_array (guint size_kib)
{
  g_autofree char *flags = g_strdup_printf ("-DN=%u", size_kib * 256);

  return compile_kernel ("uint mix_up (uint v)\n"
                         "{\n"
                         "  uint t[N];\n"
                         "  for (int j = 0; j < 64; j++) t[(v + j * 37) % N] = j + v;\n"
                         "  return t[(v + (v & 63) * 37) % N];\n"
                         "}\n" ADDING ("mix_up (x[i])"),
                         flags);
}

static void
test_private_arrays (void)
{
  g_autoptr (ClxKernel) kernel = compile_with_array (128);
  g_autoptr (ClxPipeline) pipeline = build_pair (kernel, kernel);

  if (fixture_is_simulated ())
    {
      g_test_skip ("A simulator takes minutes to clear so many arrays");
      return;
    }

  /* The second is a prime, for which the kernel gets a guard. */
  for (gsize length = 65536; length <= 65537; length++)
    {
      g_autoptr (ClxPipelineResult) result = run_both_ways (pipeline, length);
      g_autoptr (GBytes) y = read_output (result, "y");

      g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 1);
      g_assert_cmpuint (((const guint32 *) g_bytes_get_data (y, NULL))[65000], ==,
                        2 * (65003 + 65003 % 64));
    }
}

static gboolean
launch_in_groups (guint size_kib, gsize group_size, GError **error)
{
  g_autoptr (ClxKernel) kernel = compile_with_array (size_kib);
  g_autoptr (ClxArray) array = count_from (0, 1024);
  g_autoptr (ClxBuffer) x = upload (array);
  g_autoptr (ClxExecutionResult) result =
      clx_execution_engine_execute (engine, kernel, CLX_SIZE (1024), &group_size, group_size > 0,
                                    CLX_ARGS (x, x), NULL, NULL, error);

  return result != NULL;
}

static void
test_arrays_beyond_the_stack (void)
{
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (clx_device_get_platform_name (clx_context_get_device (context)),
                    "Portable Computing Language"))
    {
      g_test_skip ("Only PoCL keeps a group's arrays on one stack");
      return;
    }

  g_assert_true (launch_in_groups (128, 8, NULL));
  g_assert_false (launch_in_groups (128, 1024, &error));
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "k() has 128.0", "private arrays",
                  "at most");
  g_assert_false (launch_in_groups (1 << 20, 0, &error));
  assert_refused (&error, CLX_ERROR_LIMIT_EXCEEDED, "One item of k()");
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/fusion/merges-a-chain-once-for-all-scalars", test_chain);
  g_test_add_func ("/pipeline/fusion/keeps-a-requested-output", test_keeps_output);
  g_test_add_func ("/pipeline/fusion/merges-diamonds-stencils-and-tables", test_shapes);
  g_test_add_func ("/pipeline/fusion/cuts-200-stages-to-fit", test_cuts_a_long_chain);
  g_test_add_func ("/pipeline/fusion/keeps-what-a-stage-does-not-write", test_partial_writes);
  g_test_add_func ("/pipeline/fusion/carries-a-buffer-passed-twice-round-a-loop",
                   test_loop_in_place);
  g_test_add_func ("/pipeline/fusion/merges-through-a-buffer-that-may-be-null",
                   test_optional_buffers);
  g_test_add_func ("/pipeline/fusion/does-not-take-a-pointer-typedef-for-its-struct",
                   test_pointer_typedefs);
  g_test_add_func ("/pipeline/fusion/names-the-line-that-reaches-elsewhere", test_other_elements);
  g_test_add_func ("/pipeline/fusion/keeps-each-source-its-own-names", test_clashing_sources);
  g_test_add_func ("/pipeline/fusion/merges-long-stages-over-vectors", test_long_vector_stages);
  g_test_add_func ("/pipeline/fusion/stores-the-halves-of-a-map-that-returns", test_map_returns);
  g_test_add_func ("/pipeline/fusion/refuses-a-short-buffer-merged-or-not", test_overrun);
  g_test_add_func ("/pipeline/fusion/keeps-structs-in-registers", test_structs);
  g_test_add_func ("/pipeline/fusion/passes-large-structs-through-memory", test_large_structs);
  g_test_add_func ("/pipeline/fusion/respects-ranges-strides-and-types", test_ranges);
  g_test_add_func ("/pipeline/fusion/gives-reasons-from-the-graph", test_reasons);
  g_test_add_func ("/pipeline/fusion/keeps-compiler-options-apart", test_different_options);
  g_test_add_func ("/pipeline/fusion/runs-the-stages-if-the-merge-does-not-build", test_falls_back);
  g_test_add_func ("/pipeline/fusion/keeps-fast-math-out-of-a-reduction",
                   test_fast_math_before_reduction);
  g_test_add_func ("/pipeline/fusion/merges-only-macros-that-it-understands", test_macros);
  g_test_add_func ("/pipeline/fusion/keeps-each-kernel-its-own-extensions", test_extension_pragmas);
  g_test_add_func ("/pipeline/fusion/keeps-each-kernel-its-own-contraction",
                   test_contraction_pragmas);
  g_test_add_func ("/pipeline/fusion/keeps-private-arrays-within-the-stack", test_private_arrays);
  g_test_add_func ("/pipeline/fusion/refuses-groups-beyond-the-stack",
                   test_arrays_beyond_the_stack);
  return workbench_run ();
}
