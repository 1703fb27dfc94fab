#include "workbench.h"

#define NAMES(...) ((const char *[]){ __VA_ARGS__, NULL })
#define CHAIN WITH_T_AND_Y "'stages': [" STAGE ("shift", "x", "t", "10") ", {'map': 'y = 2 * t'}]"

static ClxPipeline *
with_outputs (ClxPipeline *pipeline, const char *const *names)
{
  g_autoptr (GError) error = NULL;
  ClxPipeline *variant = clx_pipeline_with_outputs (pipeline, names, &error);

  g_assert_no_error (error);
  return variant;
}

static GBytes *
get_array (ClxPipelineResult *result, const char *name, gboolean is_async, GError **error)
{
  g_autoptr (GAsyncResult) slot = NULL;
  g_autoptr (ClxArray) array = NULL;

  if (is_async)
    clx_pipeline_result_get_array_async (result, name, NULL, keep_result, &slot);
  array = is_async ? clx_pipeline_result_get_array_finish (result, await_result (&slot), error)
                   : clx_pipeline_result_get_array (result, name, error);
  return array != NULL ? g_bytes_ref (clx_array_get_bytes (array)) : NULL;
}

static ClxPipelineResult *
pass_through (ClxStream *stream, ClxArray *x)
{
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (ClxStreamItem) item = NULL;

  g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
  item = clx_stream_pull (stream, NULL, NULL);
  return clx_stream_item_get_result (item, NULL);
}

static void
test_more_outputs (void)
{
  g_autoptr (ClxPipeline) pipeline = load (CHAIN);
  g_autoptr (ClxPipeline) first = with_outputs (pipeline, NAMES ("t", "y", "t"));
  g_autoptr (ClxPipeline) second = with_outputs (first, NAMES ("x"));
  g_autoptr (ClxArray) x = count_from (1, 2);
  g_autoptr (ClxPipelineResult) plain = execute (pipeline, INPUT_X (x));
  g_autoptr (ClxPipelineResult) result = NULL;

  g_assert_true (clx_pipeline_close (pipeline, NULL, NULL));
  g_clear_object (&pipeline);
  g_clear_object (&first);
  result = execute (second, INPUT_X (x));

  g_assert_cmpstrv (clx_pipeline_result_get_output_names (plain), NAMES ("y"));
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (plain), ==, 16);
  g_assert_cmpstrv (clx_pipeline_result_get_output_names (result), NAMES ("y", "t", "x"));
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 1);
  assert_words (read_output (result, "t"), 11, 12);
  assert_words (read_output (result, "y"), 22, 24);
}

static void
test_settings_and_other_devices (void)
{
  g_autoptr (ClxContext) other = open_second_context ();
  g_autoptr (ClxPipeline) pipeline = load (CHAIN);
  g_autoptr (ClxArray) x = count_from (1, 2);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (ClxPipeline) variant = NULL;
  g_autoptr (ClxStream) stream = NULL;

  g_object_set (pipeline, "fusion", FALSE, "profiling", TRUE, NULL);
  variant = with_outputs (pipeline, NAMES ("t"));
  g_assert_true (!clx_pipeline_get_fusion (variant) && clx_pipeline_get_profiling (variant));

  stream = clx_stream_new (variant);
  g_assert_true (clx_stream_add_context (stream, other, NULL, NULL));
  for (guint i = 0; i < 4; i++)
    g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (ClxStreamItem) item = clx_stream_pull (stream, NULL, NULL);
      g_autoptr (ClxPipelineResult) result = clx_stream_item_get_result (item, NULL);

      assert_words (get_array (result, "t", FALSE, NULL), 11, 12);
    }

  g_assert_true (clx_stream_close (stream, NULL, NULL));
  g_assert_true (clx_context_close (other, NULL, NULL));
}

static void
test_bad_outputs (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (X_TO_Y "'buffers': {'y': 'uint[n]', 'idle': 'uint[n]'}, 'stages': [{'map': 'y = x'}]");
  GError *error = NULL;

  g_assert_null (clx_pipeline_with_outputs (pipeline, NAMES ("x", "idel"), &error));
  assert_refused (&error, CLX_ERROR_NOT_FOUND, "“idel”", "did you mean “idle”");
  g_assert_null (clx_pipeline_with_outputs (pipeline, NAMES ("n"), &error));
  assert_refused (&error, CLX_ERROR_INVALID_PIPELINE, "“n” is a size");
  g_assert_null (clx_pipeline_with_outputs (pipeline, NAMES ("idle"), &error));
  assert_refused (&error, CLX_ERROR_INVALID_PIPELINE, "no stage writes it");

  clx_pipeline_close (pipeline, NULL, NULL);
  g_assert_null (clx_pipeline_with_outputs (pipeline, NAMES ("x"), &error));
  assert_refused (&error, CLX_ERROR_CLOSED, "closed");
}

static void
test_arrays (void)
{
  g_autoptr (ClxPipeline) pipeline = load (CHAIN);
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (ClxArray) x = count_from (1, 2);
  g_autoptr (ClxPipelineResult) run = execute (pipeline, INPUT_X (x));
  g_autoptr (ClxPipelineResult) streamed = pass_through (stream, x);
  g_autoptr (ClxMemory) y = clx_pipeline_result_get_output (run, "y", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GError *error = NULL;

  g_cancellable_cancel (cancellable);
  for (guint i = 0; i < 4; i++)
    {
      ClxPipelineResult *result = i < 2 ? run : streamed;
      g_autoptr (GAsyncResult) slot = NULL;

      assert_words (get_array (result, "y", i % 2, NULL), 22, 24);
      g_assert_null (get_array (result, "t", i % 2, &error));
      assert_refused (&error, CLX_ERROR_NOT_FOUND, "no output “t”");

      clx_pipeline_result_get_array_async (result, "y", cancellable, keep_result, &slot);
      g_assert_null (clx_pipeline_result_get_array_finish (result, await_result (&slot), &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_clear_error (&error);
    }

  g_object_unref (clx_memory_fill (y, CLX_VALUE (5), NULL, NULL));
  assert_words (get_array (run, "y", TRUE, NULL), 5, 5);
}

static char *
get_source (const char *members, gboolean fusion)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxArray) x = count_from (1, 2);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (ClxExplanation) explanation = NULL;

  clx_pipeline_set_fusion (pipeline, fusion);
  explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
  return g_strdup (clx_explanation_get_source (explanation));
}

static void
assert_builds (const char *source, const char *heading, guint n_kernels)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxProgram) program =
      clx_program_new_from_source (context, source, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (g_str_has_prefix (source, heading));
  g_assert_cmpuint (g_strv_length ((GStrv) clx_program_get_kernel_names (program)), ==, n_kernels);
}

static void
test_source (void)
{
  g_autofree char *merged = get_source (CHAIN, TRUE);
  g_autofree char *map = get_source (CHAIN, FALSE);
  g_autofree char *sum =
      get_source (X_TO_Y "'buffers': {'y': 'uint'}, 'stages': [{'name': 'a\\n#error */ \\\\',"
                         "'reduce': 'sum', 'from': 'x', 'into': 'y'}]",
                  TRUE);
  g_autofree char *none = get_source (WITH_Y "'stages': [" STAGE ("add", "x", "y", "1") "]", TRUE);

  g_assert_true (
      g_regex_match_simple ("^#line \\d+ \"[^\"]*kernels.cl\"$", merged, G_REGEX_MULTILINE, 0));
  g_assert_nonnull (strstr (map, "#line 1 \"map\""));
  assert_builds (merged, "// Stages “shift + map”\n", 1);
  assert_builds (map, "// Stage “map”\n", 1);
  assert_builds (sum, "// Stage “a #error */ \\”\n", 2);
  g_assert_cmpstr (none, ==, "");
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/with-outputs/shows-a-merged-buffer-and-outlives-the-original",
                   test_more_outputs);
  g_test_add_func ("/pipeline/with-outputs/keeps-the-settings-and-reaches-other-devices",
                   test_settings_and_other_devices);
  g_test_add_func ("/pipeline/with-outputs/names-a-mistake", test_bad_outputs);
  g_test_add_func ("/pipeline/result/gives-any-output-as-an-array", test_arrays);
  g_test_add_func ("/pipeline/explain/gives-source-that-builds", test_source);
  return workbench_run ();
}
