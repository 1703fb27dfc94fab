#include <clexec/clexec.h>

static GError *error;

/* Ends the program if the call set the error. */
#define MUST(call) ({ __auto_type result_ = (call); g_assert_no_error (error); result_; })

static void
show (const char *title, ClxArray *array)
{
  gsize size_bytes;
  const int *numbers = g_bytes_get_data (clx_array_get_bytes (array), &size_bytes);

  g_print ("%s", title);
  for (gsize i = 0; i < size_bytes / sizeof (int); i++)
    g_print (" %d", numbers[i]);
  g_print ("\n");
  clx_array_unref (array);
}

static void
show_run (const char *title, ClxPipeline *pipeline, GHashTable *inputs, const char *name)
{
  g_autoptr (ClxPipelineResult) result = MUST (clx_pipeline_execute (pipeline, inputs, NULL, &error));

  show (title, MUST (clx_pipeline_result_get_array (result, name, &error)));
}

static ClxPipeline *
load (ClxExecutionEngine *engine, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return MUST (clx_pipeline_new_from_file (engine, file, NULL, &error));
}

static ClxArray *
make_three (int a, int b, int c)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((int[]){ a, b, c }, 3 * sizeof (int));

  return MUST (clx_array_new ("int", CLX_SIZE (3), bytes, &error));
}

static GHashTable *
make_inputs (ClxArray *table, int go)
{
  g_autoptr (ClxArray) old = make_three (0, 1, 2), now = make_three (1, 1, 1);

  return clx_inputs_new ("old", CLX_VALUE (old), "now", CLX_VALUE (now), "go", CLX_VALUE (go),
                         "table", CLX_VALUE (table), NULL);
}

static void
on_updated (ClxPreview *preview, ClxArray *array, gpointer unused)
{
  show ("preview", clx_array_ref (array));
}

int
main (void)
{
  g_autoptr (ClxContext) context = MUST (clx_context_new (NULL, NULL, &error));
  g_autoptr (ClxExecutionEngine) engine = clx_execution_engine_new (context);
  g_autoptr (ClxPipeline) pipeline = load (engine, "language.json");
  g_autoptr (GBytes) padded = g_bytes_new ((int[]){ 9, 1, 2, 3, 9, 4, 5, 6 }, 8 * sizeof (int));
  g_autoptr (ClxArray) table =
      MUST (clx_array_new_strided ("int", CLX_SIZE (2, 3), CLX_SIZE (16, 4), padded, 4, &error));
  g_autoptr (GHashTable) inputs = make_inputs (table, 1), stopped = make_inputs (table, 0);

  G_STATIC_ASSERT (CLX_CHECK_VERSION (1, 1, 0));
  g_assert_null (clx_check_version (1, 1, 0));
  show_run ("looped", pipeline, inputs, "tripled");
  show_run ("sums", pipeline, inputs, "sums");
  show_run ("not looped", pipeline, stopped, "tripled");

  g_autoptr (ClxPipelineResult) region = MUST (clx_pipeline_execute_region (
      pipeline, inputs, "tripled", CLX_SIZE (1), CLX_SIZE (2), NULL, &error));
  show ("region", MUST (clx_pipeline_result_get_array (region, "tripled", &error)));

  g_autoptr (ClxPipeline) open =
      MUST (clx_pipeline_with_outputs (pipeline, (const char *[]){ "flag", NULL }, &error));
  show_run ("flag", open, inputs, "flag");

  g_autoptr (ClxPipeline) scale = load (engine, "scale.json");
  g_autoptr (GPtrArray) ports = clx_pipeline_list_inputs (scale);
  g_autoptr (ClxExplanation) explanation = MUST (clx_pipeline_explain (pipeline, inputs, NULL, &error));
  gsize n_axes;
  const gsize *strides = clx_array_get_strides (table, &n_axes);
  g_assert_nonnull (strstr (clx_explanation_get_source (explanation), "kernel"));
  g_assert_cmpuint (clx_pipeline_result_get_strips (region), ==, 0);
  g_assert_cmpuint (g_bytes_get_size (clx_array_get_strided_bytes (table)), ==, 28);
  g_print ("strides %zu %zu, %d strips, %u warnings, default %d\n", strides[0], strides[1],
           (int) clx_explanation_get_strips (explanation),
           g_strv_length ((char **) clx_explanation_get_warnings (explanation)),
           (int) g_value_get_int64 (clx_port_get_default (ports->pdata[1])));

  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("largest");
  g_autoptr (GHashTable) only_table = clx_inputs_new ("table", CLX_VALUE (table), NULL);
  clx_pipeline_builder_add_input (builder, "table", "int[rows, n]");
  clx_pipeline_builder_add_buffer (builder, "places", "int[rows]");
  clx_pipeline_builder_add_reduce (builder, "find", CLX_REDUCTION_ARGMAX, "table", "places");
  clx_pipeline_builder_set_axis (builder, "find", 1);
  clx_pipeline_builder_add_output (builder, "places");
  g_autoptr (ClxPipeline) built = MUST (clx_pipeline_builder_build (builder, engine, NULL, &error));
  show_run ("largest", built, only_table, "places");

  g_autoptr (ClxArray) plain = make_three (0, 1, 2);
  g_autoptr (GHashTable) only_plain = clx_inputs_new ("plain", CLX_VALUE (plain), NULL);
  clx_execution_engine_set_checked (engine, TRUE);
  g_autoptr (ClxPipeline) overrun = load (engine, "overrun.json");
  g_assert_null (clx_pipeline_execute (overrun, only_plain, NULL, &error));
  g_assert_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE);
  g_clear_error (&error);
  g_print ("out of range\n");
  clx_execution_engine_set_checked (engine, FALSE);

  g_autoptr (ClxPreview) preview = MUST (clx_preview_new (scale, "scaled", &error));
  g_signal_connect (preview, "updated", G_CALLBACK (on_updated), NULL);
  MUST (clx_preview_set_input (preview, "plain", CLX_VALUE (plain), &error));
  MUST (clx_preview_set_region (preview, CLX_SIZE (2), CLX_SIZE (1), &error));
  while (clx_preview_get_busy (preview))
    g_main_context_iteration (NULL, TRUE);
  MUST (clx_preview_close (preview, NULL, &error));

  return 0;
}
