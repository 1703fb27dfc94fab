#include "workbench.h"

#include "clexec/runtime/device/clx-device-private.h"

#include <locale.h>

#define ADD(arguments) WITH_Y "'stages': [{'kernel': 'add', 'size': 'n', 'args': " arguments "}]"

static void
assert_build_fails (ClxPipelineBuilder *builder, ClxError code, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (clx_pipeline_builder_build (builder, engine, NULL, &error));
  assert_says (error, code, part);
}

static void
assert_text_fails (const char *text, ClxError code, const char *part)
{
  g_autoptr (GFile) file = write_file ("bad.json", text);
  g_autoptr (GError) error = NULL;

  g_assert_null (clx_pipeline_new_from_file (engine, file, NULL, &error));
  assert_says (error, code, part);
}

static void
test_arguments (void)
{
  const ClxError invalid = CLX_ERROR_INVALID_ARGUMENT;

  assert_load_fails (ADD ("['x', 'x', 'y', 'x', 'n']"), invalid,
                     "Stage “add”: parameter 4 of add() is “uint k”, but “x” is a buffer of uint");
  assert_load_fails (ADD ("['x', 'x', 'y', 2.5, 'n']"), invalid, "2.5 is not a whole number");
  assert_load_fails (ADD ("['x', 3, 'y', 1, 'n']"), invalid, "the number 3");
  assert_load_fails (ADD ("['x', 'n', 'y', 1, 'n']"), invalid, "“n” is a size");
  assert_load_fails (ADD ("['x', 'x', 'y', null, 'n']"), invalid, "null");
  assert_load_fails (ADD ("['x', 'x', 'y', 1]"), invalid, "“int n”, but it has no argument");
  assert_load_fails (ADD ("['x', 'x', 'y', 1, 2, 3]"), invalid, "takes 5 arguments, but got 6");
  assert_load_fails (ADD ("['x', 'x', 'y', 1, 'm + 1']"), CLX_ERROR_NOT_FOUND, "“m”");
  assert_load_fails (ADD ("{'otu': 'y'}"), CLX_ERROR_NOT_FOUND, "did you mean “out”?");
  assert_load_fails (X_TO_Y
                     "'buffers': {'y': 'float[n]'}, 'stages': [" STAGE ("add", "x", "y", "0") "]",
                     invalid, "float");
}

static void
test_names (void)
{
  const ClxError invalid = CLX_ERROR_INVALID_PIPELINE;
  g_autoptr (ClxPipelineBuilder) blank = clx_pipeline_builder_new (" ");

  assert_build_fails (blank, invalid, "The name of the pipeline is blank");
  assert_load_fails (X_TO_Y "'stages': []", CLX_ERROR_NOT_FOUND, "Output “y”");
  assert_load_fails (WITH_Y "'stages': []", invalid, "“y” is an output, but no stage writes it");
  assert_load_fails (X_TO_Y "'buffers': {'x': 'uint[n]'}, 'stages': []", invalid, "one thing");
  assert_load_fails (X_TO_Y "'buffers': {'': 'uint[n]'}, 'stages': []", invalid, "blank");
  assert_load_fails (X_TO_Y "'buffers': {'y': 'uint[m]'}, 'stages': []", CLX_ERROR_NOT_FOUND,
                     "“m”");
  assert_load_fails (
      "'buffers': {'global': 'int'}, 'outputs': [], 'stages': [{'map': 'global = 1'}]",
      CLX_ERROR_PARSE, "word of OpenCL C");
  assert_load_fails (WITH_Y "'defaults': {'x': 1}, 'stages': []", invalid, "scalar input");
  assert_load_fails (WITH_Y "'stages': [{'fill': 'y', 'value': 0, 'name': ' '}]", invalid, "blank");
  assert_load_fails (WITH_Y "'stages': [{'fill': 'y', 'value': 0, 'name': 'a'},"
                            "{'fill': 'y', 'value': 0, 'name': 'a'}]",
                     invalid, "Two stages are named “a”");
  assert_load_fails (WITH_Y "'stages': [{'fill': 'y', 'value': 0, 'after': ['fil']}]",
                     CLX_ERROR_NOT_FOUND, "did you mean “fill”?");
  assert_load_fails (WITH_Y "'stages': [" STAGE ("scael", "x", "y", "0") "]", CLX_ERROR_NOT_FOUND,
                     "did you mean “scale”?");
}

static void
test_stages (void)
{
  g_autoptr (ClxPipeline) uneven = load (X_TO_Y "'buffers': {'y': 'uint[n + 1]'},"
                                                "'stages': [{'copy': 'x', 'into': 'y'}]");
  g_autoptr (ClxPipeline) undivided =
      load (WITH_Y "'stages': [{'kernel': 'increment', 'size': 'n', 'local': 2, 'args': ['y']}]");
  g_autoptr (ClxArray) x = count_from (0, 3);

  assert_run_fails (uneven, INPUT_X (x), CLX_ERROR_INVALID_ARGUMENT,
                    "“x” is uint[3] and “y” is uint[4]");
  assert_run_fails (undivided, INPUT_X (x), CLX_ERROR_INVALID_WORK_SIZE, "Stage “increment”");
  assert_load_fails (WITH_Y "'stages': [" STAGE_OVER ("1,1,1,1", "add", "x", "x", "y", "0") "]",
                     CLX_ERROR_INVALID_WORK_SIZE, "1 to 3 dimensions");
  assert_load_fails (WITH_Y "'stages': [{'fill': 'y', 'value': -1}]", CLX_ERROR_INVALID_ARGUMENT,
                     "outside the range of uint");
  assert_load_fails (WITH_Y "'stages': [{'repeat': -1, 'stages': []}]", CLX_ERROR_INVALID_ARGUMENT,
                     "number of rounds");
  assert_load_fails (WITH_T_AND_Y "'stages': [{'copy': 't', 'into': 'y'}]",
                     CLX_ERROR_INVALID_PIPELINE, "reads “t”");
  assert_load_fails (WITH_T_AND_Y "'stages': [" STAGE ("add", "t", "y",
                                                       "0") "," STAGE ("scale", "y", "t", "0") "]",
                     CLX_ERROR_CYCLE, "“add” → “scale” → “add”");
}

static void
test_loop_of_no_rounds (void)
{
  g_autoptr (ClxPipeline) direct =
      load (WITH_Y "'stages': [{'repeat': 0, 'stages': [{'copy': 'x', 'into': 'y'}]}]");
  g_autoptr (ClxPipeline) nested =
      load ("'inputs': {'x': 'uint[n]', 'k': 'int'}, 'outputs': ['y'],"
            "'buffers': {'t': 'uint[n]', 'y': 'uint[n]'}, 'stages': [{'copy': 't', 'into': 'y'},"
            "{'repeat': 2, 'stages': [{'repeat': 'k', 'stages': [{'copy': 'x', 'into': 't'}]}]}]");
  g_autoptr (ClxArray) x = count_from (4, 2);
  g_autoptr (ClxPipelineResult) result = NULL;

  assert_run_fails (direct, INPUT_X (x), CLX_ERROR_INVALID_ARGUMENT, "nothing writes “y”");
  for (guint i = 0; i < 2; i++)
    assert_run_fails (nested, clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (0), NULL),
                      CLX_ERROR_INVALID_ARGUMENT,
                      "“loop#2”: the loop has no rounds, so nothing writes “t”");

  result = execute (nested, clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (1), NULL));
  assert_words (read_output (result, "y"), 4, 5);
}

static void
test_loop_of_no_rounds_among_writers (void)
{
#define MAYBE(stage) "{'repeat': 'k', 'stages': [" stage "]},"
#define X_INTO(name) "{'copy': 'x', 'into': '" name "'}"
  static const struct
  {
    const char *stages;
    const char *unwritten;
  } cases[] = {
    { MAYBE (X_INTO ("y")) MAYBE (X_INTO ("y")) X_INTO ("t"), "writes “y”" },
    { MAYBE (X_INTO ("t")) "{'copy': 't', 'into': 'y'}," X_INTO ("t"), "writes “t”" },
    { MAYBE (X_INTO ("t")) "{'repeat': 1, 'stages': [{'copy': 't', 'into': 'y'}]}", "writes “t”" },
    { MAYBE (X_INTO ("t")) "{'repeat': 1, 'swap': ['t', 'y'], 'stages': []}", "writes “y”" },
    { MAYBE (X_INTO ("y")) X_INTO ("y"), NULL },
    { X_INTO ("y") "," MAYBE (X_INTO ("t")) MAYBE ("{'copy': 't', 'into': 'y'}") X_INTO ("t"),
      NULL },
  };
#undef MAYBE
#undef X_INTO
  g_autoptr (ClxArray) x = count_from (4, 2);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *members =
          g_strconcat ("'inputs': {'x': 'uint[n]', 'k': 'int'}, 'outputs': ['y'],"
                       "'buffers': {'t': 'uint[n]', 'y': 'uint[n]'}, 'stages': [",
                       cases[i].stages, "]", NULL);
      g_autoptr (ClxPipeline) pipeline = load (members);
      GHashTable *inputs = clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (0), NULL);
      g_autoptr (ClxPipelineResult) result = NULL;

      if (cases[i].unwritten != NULL)
        {
          assert_run_fails (pipeline, inputs, CLX_ERROR_INVALID_ARGUMENT, cases[i].unwritten);
          inputs = clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (1), NULL);
        }

      result = execute (pipeline, inputs);
      assert_words (read_output (result, "y"), 4, 5);
    }
}

static void
test_swap_with_unwritten (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uint[n]', 'k': 'int'}, 'outputs': ['y'],"
            "'buffers': {'t': 'uint[n]', 'y': 'uint[n]'}, 'stages': ["
            "{'repeat': 'k', 'swap': ['x', 't'], 'stages': [{'copy': 'x', 'into': 'y'}]}]");
  g_autoptr (ClxArray) x = count_from (4, 2);
  g_autoptr (ClxPipelineResult) result =
      execute (pipeline, clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (1), NULL));

  assert_words (read_output (result, "y"), 4, 5);
  assert_run_fails (pipeline, clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (2), NULL),
                    CLX_ERROR_INVALID_ARGUMENT, "the second round reads “x”");
}

static void
test_map_sets_in_parts (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uint[n]', 'gain': 'half'}, 'defaults': {'gain': 1.5},"
            "'buffers': {'whole': 'float[n]', 'y': 'uint2[n]'}, 'outputs': ['y'], 'stages': "
            "[{'map': 'y.x = 10 * modf (gain * x, &whole); y.y = y.x + whole'}]");
  g_autoptr (ClxArray) x = count_from (4, 2);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

  assert_words (read_output (result, "y"), 0, 6, 5, 12);
  assert_load_fails (X_TO_Y "'buffers': {'y': 'uint2[n]'}, 'stages': [{'map': 'y.x = x + y.y'}]",
                     CLX_ERROR_INVALID_PIPELINE, "reads “y”");
}

static void
test_stated_access (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (WITH_T_AND_Y "'stages': [{'kernel': 'silent_copy', 'size': ['n'],"
                         "'args': {'out': 'y', 'source': {'buffer': 't', 'access': 'read'}}},"
                         "{'copy': 'x', 'into': 't'}]");
  g_autoptr (ClxArray) x = count_from (4, 2);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

  assert_words (read_output (result, "y"), 4, 5);
}

static void
test_builder_misuse (void)
{
  g_autoptr (ClxPipelineBuilder) builder = g_object_new (CLX_TYPE_PIPELINE_BUILDER, NULL);
  g_autoptr (ClxPipelineBuilder) deep = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipelineBuilder) many = clx_pipeline_builder_new (NULL);

  clx_pipeline_builder_begin_loop (builder, "open", CLX_VALUE (1));
  assert_build_fails (builder, CLX_ERROR_INVALID_PIPELINE, "“open”: the loop is never ended");
  clx_pipeline_builder_end_loop (builder);
  g_object_unref (build (builder));
  clx_pipeline_builder_end_loop (builder);
  assert_build_fails (builder, CLX_ERROR_INVALID_PIPELINE, "none has begun");

  for (guint i = 0; i < 17; i++)
    clx_pipeline_builder_begin_loop (deep, NULL, CLX_VALUE (1));
  assert_build_fails (deep, CLX_ERROR_LIMIT_EXCEEDED, "16 deep");

  for (guint i = 0; i < 100001; i++)
    clx_pipeline_builder_add_map (many, NULL, "");
  assert_build_fails (many, CLX_ERROR_LIMIT_EXCEEDED, "100000 stages");
}

static void
test_builds_a_snapshot (void)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("snapshot");
  g_autoptr (GAsyncResult) slot = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GPtrArray) inputs = NULL;
  g_autoptr (GPtrArray) outputs = NULL;

  clx_pipeline_builder_add_input (builder, "größe", "ushort");
  clx_pipeline_builder_set_default (builder, "größe", CLX_VALUE (2));
  clx_pipeline_builder_add_buffer (builder, "y", "uint2[größe]");
  clx_pipeline_builder_add_output (builder, "y");
  clx_pipeline_builder_add_fill (builder, "late", "y", CLX_VALUE ("größe * 4"));
  clx_pipeline_builder_add_fill (builder, "early", "y", CLX_VALUE (1));
  clx_pipeline_builder_add_dependency (builder, "early", "late");
  clx_pipeline_builder_build_async (builder, engine, NULL, keep_result, &slot);
  clx_pipeline_builder_add_fill (builder, NULL, "y", CLX_VALUE (0));

  pipeline = clx_pipeline_builder_build_finish (builder, await_result (&slot), NULL);
  result = execute (pipeline, NULL);
  inputs = clx_pipeline_list_inputs (pipeline);
  outputs = clx_pipeline_list_outputs (pipeline);

  assert_words (read_output (result, "y"), 8, 8, 8, 8);
  g_assert_cmpstr (clx_pipeline_get_name (pipeline), ==, "snapshot");
  g_assert_cmpint (clx_port_get_kind (inputs->pdata[0]), ==, CLX_PORT_KIND_SCALAR);
  g_assert_true (clx_port_has_default (inputs->pdata[0]));
  g_assert_cmpstr (clx_port_get_element_type (outputs->pdata[0]), ==, "uint2");
  g_assert_cmpuint (clx_port_get_n_axes (outputs->pdata[0]), ==, 1);
}

static void
test_file_as_saved (void)
{
  g_autoptr (GFile) header = write_file ("my headers/seven.h", "#define SEVEN 7\n");
  g_autoptr (GFile) source = write_file (
      "sub/é.cl", "#include <seven.h>\n"
                  "kernel void increment (global uint *y, float f) { *y = SEVEN * G * f; }\n");
  g_autoptr (GFile) file = write_file (
      "PIPE LINE.JSON",
      "\xef\xbb\xbf{\r\n\t\"version\": 1, \"sources\": [\"kernels.cl\", \"sub/é.cl\"],\r\n"
      "\t\"include_dirs\": [\"my headers\"], \"defines\": {\"G\": 0.5}, \"outputs\": [\"y\"],\r\n"
      "\t\"buffers\": {\"y\": \"uint\"}, \"stages\": [\r\n"
      "\t{\"kernel\": \"\\u00e9.cl:increment\", \"size\": 1, \"args\": [\"y\", 2500E-2]},\r\n"
      "\t{\"kernel\": \"kernels.cl:increment\", \"size\": 1, \"args\": [\"y\"]}]}\r\n");
  g_autoptr (GAsyncResult) slot = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  use_decimal_comma ();
  clx_pipeline_new_from_file_async (engine, file, NULL, keep_result, &slot);
  pipeline = clx_pipeline_new_from_file_finish (await_result (&slot), &error);
  setlocale (LC_NUMERIC, "C");

  g_assert_no_error (error);
  result = execute (pipeline, NULL);
  assert_words (read_output (result, "y"), 88);
  assert_load_fails ("'sources': ['kernels.cl', 'sub/é.cl'], 'include_dirs': ['my headers'],"
                     "'defines': {'G': 0.5}, 'outputs': [],"
                     "'stages': [{'kernel': 'increment', 'size': 1}]",
                     CLX_ERROR_INVALID_PIPELINE, "“kernels.cl:increment” or “sub/é.cl:increment”");
}

static void
test_sources_of_one_name (void)
{
  g_autoptr (GFile) a = write_file ("a/kernels.cl", "kernel void increment (void) {}");
  g_autoptr (GFile) b = write_file ("b/kernels.cl", "kernel void increment (void) {}");

  g_object_unref (
      load ("'sources': ['a/kernels.cl', 'b/kernels.cl', 'kernels.cl']," WITH_Y
            "'stages': [{'kernel': 'kernels.cl:increment', 'size': 1, 'args': ['y']}]"));
}

static GPrivate operations; /* a GString in the one thread that listens */

static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer unused)
{
  for (gsize i = 0; i < n_fields && g_private_get (&operations) != NULL; i++)
    if (g_str_equal (fields[i].key, "CLX_OPERATION"))
      g_string_append_printf (g_private_get (&operations), "%s;", (const char *) fields[i].value);

  return g_log_writer_default (level, fields, n_fields, NULL);
}

static void
test_logs_in_the_callers_thread (void)
{
  g_autoptr (GFile) file = write_file (
      "logged.json",
      "{\"version\": 1, \"sources\": [\"kernels.cl\"], \"stages\": [], \"outputs\": []}");
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GAsyncResult) slot = NULL;

  g_private_set (&operations, log);
  clx_pipeline_new_from_file_async (engine, file, NULL, keep_result, &slot);
  g_object_unref (clx_pipeline_new_from_file_finish (await_result (&slot), NULL));
  g_private_set (&operations, NULL);

  g_assert_cmpstr (log->str, ==, "build;build pipeline;");
}

static void
test_file_mistakes (void)
{
  const ClxError parse = CLX_ERROR_PARSE;

  assert_load_fails (WITH_Y "\n'stages': [],\n'buffer':\n{\n}", parse,
                     "test.json:4: “buffer” is not a key of a pipeline; did you mean “buffers”?");
  assert_load_fails (WITH_Y "'stages': [\n{'kernal': 'add',\n'size': 1}]", parse,
                     ":2: “kernal” is not a key of a stage; did you mean “kernel”?");
  assert_load_fails (WITH_Y "'stages': [\n\n{'fill': 'z',\n'value': 0}]", CLX_ERROR_NOT_FOUND,
                     "test.json:3: Stage “fill”");
  assert_load_fails (WITH_Y "'stages': [],\n'stages': []", parse,
                     ":2: The key “stages” comes twice");
  assert_load_fails (WITH_Y "'stages': [{'copy': 'x'}]", parse, "“into” is missing from a copy");
  assert_load_fails (WITH_Y "'stages': {}", parse, "must be a list, but is an object");
  assert_load_fails (WITH_Y "'stages': [{'reduce': 'mean', 'from': 'x', 'into': 'y'}]", parse,
                     "“mean”");
  assert_load_fails (WITH_Y "\n'stages': [],\n", parse, ":3: JSON allows no comma before");
  assert_load_fails (WITH_Y "\n// why\n'stages': []", parse, ":2: “//” is not JSON");
  assert_load_fails (WITH_Y "'stages': [{'fill': 'y', 'value': 010}]", parse, "“010”");
  assert_load_fails (WITH_Y "'stages': [{'fill': 'y', 'value': 18446744073709551617}]", parse,
                     "64 bits");
  assert_load_fails ("'sources': ['C:\\kernels.cl']", parse, "backslash");
  assert_load_fails ("'sources': ['C:\\users']", parse, "backslash");
  assert_load_fails ("'name': '\\ud800'", parse, "bad escape");
  assert_load_fails ("'\\u00e9\\ud83d\\ude00\\/': 1", parse, "“é😀/” is not a key");
  assert_load_fails ("'version': 1e999", parse, "too large");
  assert_load_fails ("\n'name': 'caf\xe9'", parse, ":2: The text is not UTF-8");
  assert_load_fails ("\n'name':\u00a0'pasted'", parse, ":2: The character U+00A0");
  assert_load_fails ("'name': “pasted”", parse, "U+201C is not JSON");
  assert_load_fails ("\n'stages': [{}\n{}]", parse, ":2: A comma is missing");
  assert_load_fails ("\n'stages' []", parse, ":2: A colon is missing");
  assert_load_fails ("'name': ,", parse, "A value is missing");
  assert_load_fails ("'name': 'a',,", parse, "A key in double quotes is missing");
  assert_load_fails ("\n'stages': [\n{}", parse, ":3: The “[” of line 2 is not closed");
  assert_text_fails ("{\"a\": {}\n", parse, "The “{” of line 1 is not closed");
  assert_text_fails ("]", parse, "A value is missing");
  assert_text_fails ("null", parse, "one object");
  assert_text_fails ("", parse, "empty");
  assert_text_fails ("{} {}", parse, "more text");
  assert_text_fails ("[]", parse, "one object");
  assert_text_fails ("{\"version\": 2, \"new\": 1}", parse, "only version 1");
}

static void
test_file_limits (void)
{
  g_autofree char *brackets = g_strnfill (1000000, '[');
  g_autofree char *spaces = g_strnfill ((16 << 20) + 1, ' ');
  g_autoptr (GString) many = g_string_new ("'outputs': [], 'stages': [");

  for (guint i = 0; i < 100001; i++)
    g_string_append (many, i > 0 ? ",{'map':''}" : "{'map':''}");

  assert_text_fails (brackets, CLX_ERROR_LIMIT_EXCEEDED, "64 deep");
  assert_text_fails (spaces, CLX_ERROR_LIMIT_EXCEEDED, "16 MiB");
  assert_load_fails (g_string_append_c (many, ']')->str, CLX_ERROR_LIMIT_EXCEEDED, "100000 stages");
}

static void
test_image_formats (void)
{
  const char *format =
      "'inputs': {'x': 'image<%s>[h, w]'}, 'buffers': {'y': 'image<float4>[h, w]'}, 'outputs': "
      "['y'], 'stages': [{'kernel': 'slide', 'size': 'w, h', 'args': ['x', {'sampler': {}}, 'y']}]";
  const char *cases[][2] = { { "int4", "8 and 16 bits" }, { "uchar4, integer", "one format" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) members = g_string_new (format);

      g_string_replace (members, "%s", cases[i][0], 1);
      assert_load_fails (members->str, CLX_ERROR_INVALID_PIPELINE, cases[i][1]);
    }
}

static void
test_map_value_named_like_a_function (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      "'inputs': {'x': 'uint[n]', 'step': 'float'}, 'defaults': {'step': 1}, 'outputs': ['y'],"
      "'buffers': {'min': 'half[n]', 'get_global_id': 'uint[n]', 'y': 'uint[n]'}, 'stages': ["
      "{'map': 'min = min (x, 2u); get_global_id = 10 * step (step, min)'},"
      "{'map': 'y = get_global_id + min'}]");
  g_autoptr (ClxArray) x = count_from (0, 4);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

  assert_words (read_output (result, "y"), 0, 11, 12, 12);
}

static void
test_map_error_column (void)
{
  assert_load_fails (WITH_Y "'stages': [{'map': 'y = x;\\ny = x + x + 1.5f % 2'}]", CLX_ERROR_BUILD,
                     "map:2:18");
}

static guint32
run_on_word (ClxProgram *program, const char *name, guint32 word)
{
  g_autoptr (ClxKernel) kernel = clx_program_get_kernel (program, name, NULL);
  g_autoptr (ClxArray) array = count_from (word, 1);
  g_autoptr (ClxBuffer) buffer = upload (array);
  g_autoptr (ClxExecutionResult) result = clx_execution_engine_execute (
      engine, kernel, CLX_SIZE (1), NULL, 0, CLX_ARGS (buffer), NULL, NULL, NULL);
  g_autoptr (GBytes) bytes = read_memory (buffer);

  g_assert_nonnull (result);
  return *(const guint32 *) g_bytes_get_data (bytes, NULL);
}

#define FIBONACCI(condition)                                                                       \
  "int fib (int n) {\n" condition "\nif (n > 1) return fib (n - 1) + fib (n - 2);\n#endif\n"       \
  "return n; }\nkernel void k (global uint *a) { *a = fib (*a); }\n"                               \
  "kernel void plain (global uint *a) { *a = 1; }"

/* NULL if the whole program is refused, as on Intel's CPU runtime and rusticl. */
static ClxProgram *
build_recursive (const char *source, ClxBuildOptions *options)
{
  g_autoptr (GError) error = NULL;
  ClxProgram *built = clx_program_new_from_source (context, source, options, NULL, &error);

  if (built == NULL)
    {
      g_assert_false (clx_context_get_device (context)->stacks_groups);
      assert_refused (&error, CLX_ERROR_BUILD, "recursi");
    }
  return built;
}

static void
test_recursion (void)
{
  static const char *const refused[] = {
    FIBONACCI ("#if 1"),
    FIBONACCI ("#if defined CL_VERSION_1_1 && !defined cl_no_such_extension")
  };
  g_autoptr (ClxProgram) program = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (ClxProgram) mixed = build_recursive (refused[i], NULL);

      if (mixed == NULL)
        continue;
      g_assert_cmpuint (run_on_word (mixed, "plain", 8), ==, 1);
      g_assert_null (clx_program_get_kernel (mixed, "k", &error));
      assert_refused (&error, CLX_ERROR_BUILD, "<source>:3", "fib() → fib()");
    }

  program = clx_program_new_from_source (context, FIBONACCI ("#ifndef CL_VERSION_1_1"), NULL, NULL,
                                         &error);
  g_assert_no_error (error);
  g_assert_cmpuint (run_on_word (program, "k", 8), ==, 8);
}

static void
test_tail_recursion (void)
{
  const char *source = "uint gcd (uint a, uint b) { return b ? gcd (b, a % b) : a; }\n"
                       "kernel void k (global uint *a)\n"
                       "{ a[get_global_id (0)] = gcd (a[get_global_id (0)], 12); }";
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  g_autoptr (ClxProgram) program = build_recursive (source, NULL);
  g_autoptr (ClxProgram) unoptimized = NULL;
  g_autoptr (ClxKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  if (program == NULL)
    return;
  g_assert_cmpuint (run_on_word (program, "k", 8), ==, 4);
  kernel = clx_program_get_kernel (program, "k", NULL);
  g_assert_false (clx_kernel_is_elementwise (kernel));

  clx_build_options_add_flag (options, "-cl-opt-disable");
  unoptimized = build_recursive (source, options);
  if (unoptimized == NULL)
    return;
  g_assert_null (clx_program_get_kernel (unoptimized, "k", &error));
  assert_refused (&error, CLX_ERROR_BUILD, "gcd() → gcd()");
}

int
main (int argc, char **argv)
{
  g_log_set_writer_func (write_log, NULL, NULL);
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/build/names-a-bad-argument", test_arguments);
  g_test_add_func ("/pipeline/build/names-a-bad-name", test_names);
  g_test_add_func ("/pipeline/build/names-a-bad-stage", test_stages);
  g_test_add_func ("/pipeline/build/refuses-an-image-of-the-wrong-format", test_image_formats);
  g_test_add_func ("/pipeline/build/gives-out-nothing-unwritten", test_loop_of_no_rounds);
  g_test_add_func ("/pipeline/build/counts-no-skipped-loop-as-a-writer",
                   test_loop_of_no_rounds_among_writers);
  g_test_add_func ("/pipeline/build/reads-nothing-unwritten-after-a-swap",
                   test_swap_with_unwritten);
  g_test_add_func ("/pipeline/build/takes-a-map-that-sets-in-parts-from-a-half",
                   test_map_sets_in_parts);
  g_test_add_func ("/pipeline/build/orders-by-stated-access", test_stated_access);
  g_test_add_func ("/pipeline/build/reports-unmatched-loops", test_builder_misuse);
  g_test_add_func ("/pipeline/build/builds-the-description-as-it-was", test_builds_a_snapshot);
  g_test_add_func ("/pipeline/file/reads-a-file-as-people-save-it", test_file_as_saved);
  g_test_add_func ("/pipeline/file/tells-sources-of-one-name-apart", test_sources_of_one_name);
  g_test_add_func ("/pipeline/file/logs-in-the-callers-thread", test_logs_in_the_callers_thread);
  g_test_add_func ("/pipeline/file/gives-the-line-of-a-mistake", test_file_mistakes);
  g_test_add_func ("/pipeline/file/has-limits", test_file_limits);
  g_test_add_func ("/pipeline/build/takes-a-value-named-like-a-function",
                   test_map_value_named_like_a_function);
  g_test_add_func ("/pipeline/build/gives-the-column-in-a-map", test_map_error_column);
  g_test_add_func ("/pipeline/build/refuses-recursion-that-is-live", test_recursion);
  g_test_add_func ("/pipeline/build/runs-tail-recursion-unmerged", test_tail_recursion);
  return workbench_run ();
}
