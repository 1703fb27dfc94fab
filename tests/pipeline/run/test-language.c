/* Expressions, values from buffers, indices, rotations and included pipelines. */

#include "workbench.h"

#define SHIFT(size, a, out, k) STAGE_OVER (size, "shift", a, a, out, k)
#define INCREMENT(size, name) "{'kernel': 'increment', 'size': '" size "', 'args': ['" name "']}"
#define COPY_X "{'copy': 'x', 'into': 'y'}, "

/* On x = 1, 2, 3, 4. */
static ClxPipelineResult *
run_on_x (ClxPipeline *pipeline)
{
  g_autoptr (ClxArray) x = count_from (1, 4);

  return execute (pipeline, INPUT_X (x));
}

static ClxExplanation *
explain (ClxPipeline *pipeline)
{
  g_autoptr (ClxArray) x = count_from (1, 4);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (GError) error = NULL;
  ClxExplanation *explanation = clx_pipeline_explain (pipeline, inputs, NULL, &error);

  g_assert_no_error (error);
  return explanation;
}

/* Leaves ones in the pool, so that memory which is never written shows. */
static void
soil_pool (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uint[n]'}, 'outputs': ['a', 'b', 'c', 'd'], 'buffers': {"
            "'a': 'uint[n]', 'b': 'uint[n]', 'c': 'uint[n]', 'd': 'uint[n]'}, 'stages': ["
            "{'map': 'a = b = c = d = ~0u'}]");

  clx_pipeline_result_unref (run_on_x (pipeline));
}

/* The same with and without fusion, and with no warning. */
static GBytes *
compute_y (const char *members)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxExplanation) explanation = explain (pipeline);
  g_autoptr (GBytes) fused = NULL;

  g_assert_cmpstr (clx_explanation_get_warnings (explanation)[0], ==, NULL);
  for (;;)
    {
      g_autoptr (ClxPipelineResult) result = (soil_pool (), run_on_x (pipeline));
      GBytes *y = read_output (result, "y");

      if (fused != NULL)
        {
          g_assert_true (g_bytes_equal (y, fused));
          return y;
        }

      fused = y;
      clx_pipeline_set_fusion (pipeline, FALSE);
    }
}

static void
assert_fails_on_x (const char *members, ClxError code, const char *part)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxArray) x = count_from (1, 4);

  assert_run_fails (pipeline, INPUT_X (x), code, part);
}

static void
write_pipeline (const char *name, const char *members)
{
  g_autofree char *text =
      g_strconcat ("{'version': 1, 'sources': ['kernels.cl'],\n", members, "}", NULL);

  g_object_unref (write_file (name, g_strdelimit (text, "'", '"')));
}

static void
test_min_stays_a_name (void)
{
  assert_words (compute_y ("'inputs': {'x': 'uint[min]'}, 'outputs': ['y'], 'buffers': {"
                           "'max': 'uint[max(min, 2)]', 'y': 'uint[min(min << 1, 3)]'}, 'stages': ["
                           "{'copy': 'x', 'into': 'max'},"
                           "{'kernel': 'shift', 'size': 'min (3, min)',"
                           " 'args': ['max', 'max', 'y', 'max(-min, min >> 1)', 'min']}]"),
                3, 4, 5);
}

#define FILL_WITH(value)                                                                           \
  "'inputs': {'x': 'uint[n]', 'gain': 'float'}, 'defaults': {'gain': 1.5}, 'outputs': ['y'],"      \
  "'buffers': {'f': 'float[1]', 'y': 'int[1]'}, 'stages': [{'fill': 'f', 'value': '" value "'},"   \
  "{'map': 'y = 100 * f'}]"

static void
test_real_arguments (void)
{
  g_autoptr (ClxPipeline) truncating = load (FILL_WITH ("1 / n"));
  g_autoptr (ClxExplanation) explanation = explain (truncating);
  g_autoptr (ClxPipelineResult) result = run_on_x (truncating);

  assert_words (compute_y (FILL_WITH ("1.0 / n")), 25);
  assert_words (compute_y (FILL_WITH ("-gain")), -150U);
  assert_words (compute_y (FILL_WITH ("min(gain, n % 3) * 5e-1f + .25")), 75);
  assert_words (read_output (result, "y"), 0);
  g_assert_nonnull (strstr (clx_explanation_get_warnings (explanation)[0],
                            ":1: Stage “fill”: “1 / n” divides integers"));

  assert_load_fails (FILL_WITH ("gain % 2"), CLX_ERROR_INVALID_ARGUMENT, "“%” takes integers");
  assert_load_fails (FILL_WITH ("1.5x"), CLX_ERROR_PARSE, "has “1.5x” where a number");
  assert_load_fails (FILL_WITH ("-y"), CLX_ERROR_INVALID_PIPELINE, "“y” is a buffer");
  assert_load_fails (WITH_Y "'stages': [" SHIFT ("n", "x", "y", "'n * 0.5'") "]",
                     CLX_ERROR_INVALID_ARGUMENT, "is “uint k”, but “n * 0.5” is a real number");
}

#define WITH_TOTAL(type)                                                                           \
  X_TO_Y "'buffers': {'y': 'uint[n]', 'total': '" type "'}, 'stages': ["                           \
         "{'reduce': 'sum', 'from': 'x', 'into': 'total'}, "

static void
test_values_from_buffers (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (WITH_TOTAL ("uint") SHIFT ("n", "x", "y", "'total'") ", {'map': 'y *= 2'}]");
  g_autoptr (ClxPipelineResult) result = run_on_x (pipeline);
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);

  g_assert_cmpstr (clx_fusion_get_producer (fusions->pdata[1]), ==, "shift");
  g_assert_true (clx_fusion_is_merged (fusions->pdata[1]));
  assert_words (read_output (result, "y"), 22, 24, 26, 28);
  assert_words (compute_y (WITH_TOTAL ("uint") SHIFT ("n", "x", "y", "'total'") "]"), 11, 12, 13,
                14);
  assert_words (compute_y (WITH_TOTAL ("uchar[1]") SHIFT ("n", "x", "y", "'total'") ", " SHIFT (
                    "n", "y", "y", "'total'") "]"),
                21, 22, 23, 24);

  assert_load_fails (WITH_TOTAL ("ulong") SHIFT ("n", "x", "y", "'total'") "]",
                     CLX_ERROR_INVALID_ARGUMENT, "“uint k”, but “total” is a buffer of ulong");
  assert_load_fails (WITH_TOTAL ("uint") SHIFT ("n", "x", "y", "'x'") "]",
                     CLX_ERROR_INVALID_ARGUMENT,
                     "“x” is a buffer of uint[n], and only one of a single element gives a value");
  assert_load_fails (WITH_TOTAL ("uint") SHIFT ("1", "x", "total", "'total'") "]",
                     CLX_ERROR_INVALID_ARGUMENT, "takes the value of “total” and also writes it");
}

static void
test_a_kernel_keeps_its_text_for_a_value (void)
{
  g_autoptr (ClxProgram) program =
      clx_program_new_from_source (context,
                                   "typedef float real;\n"
                                   "kernel void k (const real a, global uint *y, uint2 b);\n"
                                   "uint twice (uint x) { return 2 * x; }\n"
                                   "kernel __attribute__ ((reqd_work_group_size (2, 1, 1)))\n"
                                   "void k (const real a, global uint *y, uint2 b) {\n"
                                   "#pragma OPENCL FP_CONTRACT OFF\n"
                                   "  local uint shared[2];\n"
                                   "  b.x += twice (b.y);\n"
                                   "  shared[get_local_id (0)] = a * b.x + get_local_id (0);\n"
                                   "  barrier (CLK_LOCAL_MEM_FENCE);\n"
                                   "  y[get_local_id (0)] = shared[1 - get_local_id (0)];\n"
                                   "}\n",
                                   NULL, NULL, NULL);
  g_autoptr (ClxKernel) kernel = clx_program_get_kernel (program, "k", NULL);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  clx_pipeline_builder_add_buffer (builder, "a", "half");
  clx_pipeline_builder_add_buffer (builder, "b", "uint2");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[2]");
  clx_pipeline_builder_add_stage (builder, NULL, kernel, "2", CLX_ARGS ("a", "y", "b"));
  clx_pipeline_builder_add_fill (builder, NULL, "a", CLX_VALUE (2.5));
  clx_pipeline_builder_add_fill (builder, NULL, "b", CLX_VALUE (2));
  clx_pipeline_builder_add_output (builder, "y");
  pipeline = build (builder);
  result = execute (pipeline, clx_inputs_new (NULL, NULL, NULL));
  assert_words (read_output (result, "y"), 16, 15);
}

#define LOOP(repeat, index, body)                                                                  \
  "{'repeat': '" repeat "', 'index': '" index "', 'stages': [" body "]}"

static void
test_indices (void)
{
  assert_words (
      compute_y (WITH_Y "'stages': [" COPY_X LOOP ("3", "t", "{'map': 'y = 10 * y + t'}") "]"),
      1012, 2012, 3012, 4012);
  assert_words (
      compute_y (WITH_Y "'stages': [" COPY_X LOOP ("9", "t", INCREMENT ("n - t", "y")) ", " LOOP (
          "2", "t", SHIFT ("t", "y", "y", "'10 / t'")) "]"),
      15, 5, 5, 5);
  assert_words (
      compute_y (WITH_T_AND_Y "'stages': [" COPY_X LOOP (
          "4", "i",
          LOOP ("2 - i", "j", "{'fill': 't', 'value': '10 * i + j'}, {'map': 'y += t'}")) "]"),
      12, 13, 14, 15);
}

/* The kernel has no guard, and each round's range is padded. */
static void
test_changing_ranges (void)
{
  g_autoptr (ClxPipeline) pipeline = load (WITH_Y "'stages': [" COPY_X LOOP (
      "700", "t", INCREMENT ("n - t", "y") ", " INCREMENT ("t * t % n", "y")) "]");
  g_autoptr (ClxArray) x = count_from (0, 601);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));
  g_autoptr (GBytes) y = read_output (result, "y");

  for (guint i = 0; i < 601; i++)
    {
      guint32 expected = i;

      for (guint t = 0; t < 700; t++)
        expected += (i + t < 601) + (i < t * t % 601);
      g_assert_cmpuint (((const guint32 *) g_bytes_get_data (y, NULL))[i], ==, expected);
    }
}

static void
test_what_rounds_leave_out_is_zero (void)
{
  assert_words (compute_y (WITH_Y "'stages': [" LOOP ("3", "t", SHIFT ("t", "x", "y", "'t'")) "]"),
                3, 4, 0, 0);
  assert_words (
      compute_y (WITH_Y "'stages': [" LOOP (
          "3", "t", "{'kernel': 'scale', 'size': 'n', 'args': ['x', 'x', 'y', 2, 't']}") "]"),
      3, 5, 0, 0);
  assert_words (
      compute_y (WITH_T_AND_Y "'stages': [" LOOP (
          "1", "i", LOOP ("i", "j", "{'copy': 'x', 'into': 't'}")) ", {'map': 'y = t + 1'}]"),
      1, 1, 1, 1);
}

static void
test_rounds_are_predicted_and_counted (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      WITH_Y "'stages': [" COPY_X LOOP ("5", "i", LOOP ("i", "j", INCREMENT ("2 - j", "y"))) "]");
  g_autoptr (ClxExplanation) explanation = explain (pipeline);
  g_autoptr (GPtrArray) predicted = clx_explanation_list_stages (explanation);
  g_autoptr (ClxPipelineResult) result = run_on_x (pipeline);
  g_autoptr (GPtrArray) counted = clx_pipeline_result_list_stages (result);

  g_assert_cmpuint (clx_stage_record_get_rounds (predicted->pdata[2]), ==, 10);
  g_assert_cmpuint (clx_stage_record_get_rounds (counted->pdata[2]), ==, 10);
  g_assert_cmpuint (clx_explanation_get_launches (explanation), ==, 7);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 7);
}

static void
test_mistaken_indices (void)
{
  assert_load_fails (WITH_Y "'stages': [" LOOP ("2", "t", ) ",\n" SHIFT ("n", "x", "y", "'t'") "]",
                     CLX_ERROR_INVALID_PIPELINE,
                     ":2: Stage “shift”: “t” is the index of a loop, but is used outside");
  assert_load_fails (WITH_Y "'stages': [" COPY_X LOOP ("t", "t", ) "]", CLX_ERROR_INVALID_PIPELINE,
                     "outside that loop");
  assert_load_fails (WITH_Y "'stages': [" COPY_X LOOP ("2", "t", LOOP ("2", "t", )) "]",
                     CLX_ERROR_INVALID_PIPELINE, "already the index of a loop around it");
  assert_load_fails (WITH_Y "'stages': [" COPY_X LOOP ("2", "n", ) "]", CLX_ERROR_INVALID_PIPELINE,
                     "Index “n”: each name stands for one thing");
  assert_load_fails (X_TO_Y "'buffers': {'y': 'uint[t]'}, 'stages': [" LOOP ("2", "t", ) "]",
                     CLX_ERROR_INVALID_PIPELINE, "Buffer “y”: a shape holds for the whole run");
  assert_fails_on_x (WITH_Y "'stages': [" LOOP ("4", "t", SHIFT ("n", "x", "y", "'1 - t'")) "]",
                     CLX_ERROR_INVALID_ARGUMENT, "-1 is outside the range of uint (“t” is 2)");
  assert_fails_on_x (WITH_Y "'stages': [" COPY_X LOOP ("9", "t", INCREMENT ("t", "y")) "]",
                     CLX_ERROR_OUT_OF_RANGE, "(“t” is 5)");
}

#define ROTATING(before, repeat, body)                                                             \
  X_TO_Y "'buffers': {'y': 'uint[n]', 'z': 'uint[n]', 'short': 'uint[2]'}, 'stages': [" before     \
         "{'repeat': " repeat ", 'stages': [" body "], 'rotate': "

static void
test_rotations (void)
{
  assert_words (compute_y (ROTATING (COPY_X, "5", "{'map': 'z = x + y'}") "['x', 'y', 'z']}]"), 13,
                26, 39, 52);
  assert_words (compute_y (ROTATING (, "2", ) "['x', 'z', 'y']}, {'map': 'y = z'}]"), 1, 2, 3, 4);

  assert_fails_on_x (ROTATING (COPY_X, "3", "{'map': 'x += 1'}") "['x', 'y', 'z']}]",
                     CLX_ERROR_INVALID_ARGUMENT, "a later round reads “x”");
  assert_fails_on_x (ROTATING (COPY_X, "3", ) "['x', 'y', 'short']}]", CLX_ERROR_INVALID_ARGUMENT,
                     "a rotation takes names of one type and shape");
  assert_load_fails (ROTATING (COPY_X, "3", ) "['x', 'y', 'x']}]", CLX_ERROR_INVALID_ARGUMENT,
                     "“x” is rotated twice");
  assert_load_fails (ROTATING (COPY_X, "3", ) "['x']}]", CLX_ERROR_PARSE, "two names or more");
}

#define COUNT_DOWN(before)                                                                         \
  X_TO_Y "'buffers': {'y': 'uint[n]', 'left': 'uint'}, 'stages': [" before                         \
         "{'repeat': 9, 'while': 'left', 'check_first': true, 'stages': ["                         \
         "{'map': 'y = x + 1'}, {'fill': 'left', 'value': 0}]}]"

static void
test_checking_first (void)
{
  assert_words (compute_y (COUNT_DOWN ("{'map': 'left = n'}, ")), 2, 3, 4, 5);
  assert_words (compute_y (COUNT_DOWN ("{'map': 'left = n - 4'}, ")), 0, 0, 0, 0);
  assert_load_fails (COUNT_DOWN (), CLX_ERROR_INVALID_PIPELINE, "Stage “loop” reads “left”");
  assert_load_fails (WITH_Y "'stages': [{'repeat': 1, 'check_first': true, 'stages': []}]",
                     CLX_ERROR_PARSE, "“check_first” goes only with “while”");
}

#define INCLUDE(file, bindings) "{'pipeline': '" file ".json', 'bind': {" bindings "}}"
#define AFFINE(bindings) INCLUDE ("affine", "'in': 'x', 'out': 'y', " bindings)

/* out = in * gain + 1 + offset */
static void
write_affine (void)
{
  write_pipeline ("affine.json",
                  "'inputs': {'in': 'uint[m]', 'gain': 'uint', 'offset': 'float'},"
                  "'defaults': {'offset': 0}, 'buffers': {'t': 'uint[m]', 'out': 'uint[m]'},"
                  "'outputs': ['out'], 'stages': [{'map': 'out = t + (uint) offset'},\n"
                  "{'kernel': 'scale', 'size': 'm', 'args': ['in', 'in', 't', 'gain', 'm']}]");
}

static void
test_included_stages_merge (void)
{
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GPtrArray) stages = NULL;
  g_autoptr (GString) names = g_string_new (NULL);

  write_affine ();
  pipeline = load (WITH_T_AND_Y
                   "'stages': [{'name': 'last', 'map': 'y = t + 1'},"
                   "{'name': 'a', 'pipeline': 'affine.json', 'after': 'affine',"
                   " 'bind': {'in': 'x', 'out': 't', 'gain': 'n + 1', 'offset': 'n'}}," INCLUDE (
                       "affine", "'in': 'x', 'gain': 2") "]");
  result = run_on_x (pipeline);
  stages = clx_pipeline_result_list_stages (result);
  for (guint i = 0; i < stages->len; i++)
    g_string_append_printf (names, "%s ", clx_stage_record_get_name (stages->pdata[i]));

  g_assert_cmpstr (names->str, ==, "affine/scale affine/map a/scale a/map last ");
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), <=, 2);
  assert_words (read_output (result, "y"), 11, 16, 21, 26);
}

static void
test_included_buffers_can_be_outputs (void)
{
  g_autoptr (ClxPipeline) pipeline = NULL, wider = NULL, outer = NULL;
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (GHashTable) bindings =
      clx_inputs_new ("x", CLX_VALUE ("x"), "affine/t", CLX_VALUE ("y"), NULL);
  g_autoptr (ClxPipelineResult) result = NULL;

  write_affine ();
  pipeline = load (WITH_Y "'stages': [" AFFINE ("'gain': 2, 'offset': 50") "]");
  wider = clx_pipeline_with_outputs (pipeline, (const char *[]){ "affine/t", NULL }, NULL);
  clx_pipeline_builder_add_input (builder, "x", "uint[length]");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[length]");
  clx_pipeline_builder_add_pipeline (builder, "all", wider, bindings);
  clx_pipeline_builder_add_output (builder, "y");
  clx_pipeline_builder_add_output (builder, "all/y");
  outer = build (builder);

  result = run_on_x (outer);
  assert_words (read_output (result, "y"), 3, 5, 7, 9);
  assert_words (read_output (result, "all/y"), 53, 55, 57, 59);
}

static void
test_bindings (void)
{
  write_affine ();
  write_pipeline ("looped.json",
                  "'inputs': {'x': 'uint[n]', 'k': 'int', 'f': 'float'}, 'outputs': ['x'],"
                  "'buffers': {'u': 'uint[n]'}, 'stages': [" LOOP (
                      "k", "t",
                      INCLUDE ("affine", "'in': 'x', 'out': 'u', 'gain': 't + k', 'offset': 'f / 2 "
                                         "* 2'") ", {'copy': 'u', 'into': 'x'}") "]");

  assert_words (compute_y (WITH_TOTAL ("uint") AFFINE ("'gain': 'total', 'offset': 2.5") "]"), 13,
                23, 33, 43);
  assert_words (compute_y (WITH_Y "'stages': [" COPY_X LOOP (
                    "3", "t", INCLUDE ("looped", "'x': 'y', 'k': 't', 'f': 1")) "]"),
                26, 32, 38, 44);
}

static void
test_included_local_memory_and_images (void)
{
  g_object_unref (write_file ("local.cl",
                              "kernel void flip (global uint *x, local uint *l, int n) {\n"
                              "  l[get_local_id (0)] = x[get_global_id (0)];\n"
                              "  barrier (CLK_LOCAL_MEM_FENCE);\n"
                              "  x[get_global_id (0)] = l[n - 1 - get_local_id (0)]; }"));
  g_object_unref (write_file (
      "flip.json",
      "{\"version\": 1, \"sources\": [\"local.cl\"], \"outputs\": [\"v\"],"
      "\"inputs\": {\"v\": \"uint[m]\", \"g\": \"int\"}, \"stages\": [{\"kernel\": \"flip\","
      "\"size\": \"m\", \"local\": \"g\", \"args\": [\"v\", {\"local\": \"uint[g]\"}, \"g\"]}]}"));
  write_pipeline ("grey.json", "'inputs': {'p': 'image<uchar4, normalized>[h, w]'},"
                               "'outputs': ['p'], 'stages': [{'map': 'p = 0.2f'}]");

  assert_words (compute_y (WITH_Y "'stages': [" COPY_X LOOP (
                    "2", "t", INCLUDE ("flip", "'v': 'y', 'g': '2 << t'")) "]"),
                3, 4, 1, 2);
  assert_words (
      compute_y (X_TO_Y "'buffers': {'i': 'image<uchar4>[1, 1]', 'y': 'uchar4'},"
                        "'stages': [" INCLUDE ("grey", "'p': 'i'") ","
                                                                   "{'copy': 'i', 'into': 'y'}]"),
      0x33333333);
  assert_load_fails (X_TO_Y "'buffers': {'y': 'image<uchar4, integer>[1, 1]'},"
                            "'stages': [" INCLUDE ("grey", "'p': 'y'") "]",
                     CLX_ERROR_INVALID_PIPELINE, "both as floats and as integers");
}

static void
test_mistaken_bindings (void)
{
  static const struct
  {
    const char *stage;
    ClxError code;
    const char *part;
  } cases[] = {
    { AFFINE ("'offset': 1"), CLX_ERROR_INVALID_PIPELINE,
      ":2: Stage “affine”: its input “gain” has no binding" },
    { AFFINE ("'gian': 1"), CLX_ERROR_NOT_FOUND, "no input or output “gian”; did you mean “gain”" },
    { AFFINE ("'gain': 1.5"), CLX_ERROR_INVALID_ARGUMENT, "its “gain” is uint, but 1.5 is not" },
    { AFFINE ("'gain': 'x'"), CLX_ERROR_INVALID_ARGUMENT,
      "its “gain” is uint, but “x” is uint[n]" },
    { AFFINE ("'gain': 'z'"), CLX_ERROR_NOT_FOUND, "“z” is not an input" },
    { AFFINE ("'gain': 't'") "," LOOP ("1", "t", ), CLX_ERROR_INVALID_PIPELINE,
      ":2: Stage “affine/scale”: “t” is the index" },
    { INCLUDE ("affine", "'in': 'f', 'gain': 1"), CLX_ERROR_INVALID_ARGUMENT,
      "its “in” is uint[m], but “f” is float[n]" },
    { INCLUDE ("affine", "'in': 3, 'gain': 1"), CLX_ERROR_INVALID_ARGUMENT, "is the number 3" },
    { INCLUDE ("affine", "'in': 'x', 'out': 'x', 'gain': 1"), CLX_ERROR_INVALID_PIPELINE,
      "“in” and “out” are both bound to “x”" },
    { INCLUDE ("faulty", ), CLX_ERROR_NOT_FOUND, "faulty.json:2: Output “z”" },
    { INCLUDE ("ping", ), CLX_ERROR_CYCLE,
      "pong.json:2: The pipeline “./ping.json” includes itself" },
  };

  write_affine ();
  write_pipeline ("faulty.json", "'outputs': ['z'], 'stages': []");
  write_pipeline ("ping.json", "'outputs': [], 'stages': [" INCLUDE ("pong", ) "]");
  write_pipeline ("pong.json", "'outputs': [], 'stages': [" INCLUDE ("./ping", ) "]");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *members =
          g_strconcat (X_TO_Y "'buffers': {'y': 'uint[n]', 'f': 'float[n]'}, 'stages': [\n",
                       cases[i].stage, "]", NULL);

      assert_load_fails (members, cases[i].code, cases[i].part);
    }

  assert_fails_on_x (X_TO_Y "'buffers': {'y': 'uint[n + 1]'}, 'stages': [" AFFINE ("'gain': 1") "]",
                     CLX_ERROR_INVALID_ARGUMENT,
                     ":1: Stage “affine”: its “out” is uint[4], but “y” is uint[5]");
  assert_fails_on_x (WITH_Y "'stages': [" AFFINE ("'gain': '-n'") "]", CLX_ERROR_INVALID_ARGUMENT,
                     "affine.json:3: Stage “affine/scale”: In “-n”, -4 is outside");
}

static void
assert_region_and_checks_agree (const char *members)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxArray) x = count_from (1, 64);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (ClxPipelineResult) whole = execute (pipeline, g_hash_table_ref (inputs));
  g_autoptr (GBytes) y = read_output (whole, "y");
  g_autoptr (GBytes) expected =
      g_bytes_new_from_bytes (y, 30 * sizeof (guint32), 5 * sizeof (guint32));
  g_autoptr (ClxPipelineResult) part = NULL, checked = NULL;
  g_autoptr (GBytes) part_y = NULL, checked_y = NULL;
  g_autoptr (GError) error = NULL;

  part = clx_pipeline_execute_region (pipeline, inputs, "y", CLX_SIZE (30), CLX_SIZE (5), NULL,
                                      &error);
  g_assert_no_error (error);
  part_y = read_output (part, "y");
  g_assert_true (g_bytes_equal (part_y, expected));

  clx_execution_engine_set_checked (engine, TRUE);
  checked = execute (pipeline, g_hash_table_ref (inputs));
  clx_execution_engine_set_checked (engine, FALSE);
  checked_y = read_output (checked, "y");
  g_assert_true (g_bytes_equal (checked_y, y));
}

static void
test_regions_and_checked_mode (void)
{
  assert_region_and_checks_agree (ROTATING (
      COPY_X, "7", STAGE ("stencil", "y", "z", "0") ", {'map': 'z += x'}") "['x', 'y', 'z']}]");
  assert_region_and_checks_agree (WITH_TOTAL ("uint") SHIFT ("n", "x", "y", "'total'") ", " LOOP (
      "3", "t", SHIFT ("34 - t", "y", "y", "'t'") ", " LOOP ("t", "u", INCREMENT ("n", "y"))) "]");
}

/* Each level includes the one below it @width times. */
static void
write_levels (guint n_levels, guint width, const char *binding)
{
  write_pipeline ("level0.json", "'inputs': {'x': 'uint[n]', 'k': 'int'}, 'outputs': [],"
                                 "'stages': [{'fill': 'x', 'value': 'k'}]");
  for (guint level = 1; level < n_levels; level++)
    {
      g_autofree char *name = g_strdup_printf ("level%u.json", level);
      g_autoptr (GString) text =
          g_string_new ("'inputs': {'x': 'uint[n]', 'k': 'int'}, 'outputs': [], 'stages': [");

      for (guint i = 0; i < width; i++)
        g_string_append_printf (text, INCLUDE ("level%u", "'x': 'x', 'k': '%s'") "%c", level - 1,
                                binding, i + 1 < width ? ',' : ']');
      write_pipeline (name, text->str);
    }
}

#define LEVEL(number) WITH_Y "'stages': [" INCLUDE ("level" number, "'x': 'y', 'k': 'n'") "]"

static void
test_limits_of_inclusion (void)
{
  write_levels (17, 1, "k + 1");
  assert_words (compute_y (LEVEL ("15")), 19, 19, 19, 19);
  assert_load_fails (LEVEL ("16"), CLX_ERROR_LIMIT_EXCEEDED, "at most 16 deep");

  write_levels (16, 1, "k + k + k");
  assert_load_fails (LEVEL ("15"), CLX_ERROR_LIMIT_EXCEEDED, "With what is bound to its names");
  write_levels (16, 50, "k");
  assert_load_fails (LEVEL ("15"), CLX_ERROR_LIMIT_EXCEEDED, "at most 100000 stages");
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/expressions/min-stays-a-name", test_min_stays_a_name);
  g_test_add_func ("/pipeline/expressions/may-be-real", test_real_arguments);
  g_test_add_func ("/pipeline/values/come-from-buffers", test_values_from_buffers);
  g_test_add_func ("/pipeline/values/keep-the-kernel", test_a_kernel_keeps_its_text_for_a_value);
  g_test_add_func ("/pipeline/index/counts-the-rounds", test_indices);
  g_test_add_func ("/pipeline/index/changes-ranges", test_changing_ranges);
  g_test_add_func ("/pipeline/index/leaves-zeros", test_what_rounds_leave_out_is_zero);
  g_test_add_func ("/pipeline/index/is-explained", test_rounds_are_predicted_and_counted);
  g_test_add_func ("/pipeline/index/names-the-mistake", test_mistaken_indices);
  g_test_add_func ("/pipeline/loops/rotate", test_rotations);
  g_test_add_func ("/pipeline/loops/check-first", test_checking_first);
  g_test_add_func ("/pipeline/loops/suit-regions-and-checks", test_regions_and_checked_mode);
  g_test_add_func ("/pipeline/include/keeps-order-and-merges", test_included_stages_merge);
  g_test_add_func ("/pipeline/include/has-outputs", test_included_buffers_can_be_outputs);
  g_test_add_func ("/pipeline/include/binds-values", test_bindings);
  g_test_add_func ("/pipeline/include/has-local-memory-and-images",
                   test_included_local_memory_and_images);
  g_test_add_func ("/pipeline/include/names-the-mistake", test_mistaken_bindings);
  g_test_add_func ("/pipeline/include/has-limits", test_limits_of_inclusion);
  return workbench_run ();
}
