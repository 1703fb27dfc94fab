#include <clexec/clexec.h>

static GError *error;

/* Ends the program if the call set the error. */
#define MUST(call) ({ __auto_type result_ = (call); g_assert_no_error (error); result_; })

static void
show (const char *title, ClxArray *array)
{
  const float *x = g_bytes_get_data (clx_array_get_bytes (array), NULL);

  g_print ("%s %g %g %g %g\n", title, x[0], x[1], x[2], x[3]);
  clx_array_unref (array);
}

static void
show_run (const char *title, ClxPipeline *pipeline, GHashTable *inputs, const char *name)
{
  g_autoptr (ClxPipelineResult) result = MUST (clx_pipeline_execute (pipeline, inputs, NULL, &error));
  g_autoptr (ClxMemory) output = MUST (clx_pipeline_result_get_output (result, name, &error));

  show (title, MUST (clx_memory_read (output, NULL, &error)));
}

static ClxPipeline *
load (ClxExecutionEngine *engine, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return MUST (clx_pipeline_new_from_file (engine, file, NULL, &error));
}

static void
on_read (GObject *memory, GAsyncResult *result, gpointer array)
{
  *(ClxArray **) array = MUST (clx_memory_read_finish (CLX_MEMORY (memory), result, &error));
}

int
main (void)
{
  g_autoptr (ClxContext) context = MUST (clx_context_new (NULL, NULL, &error));
  g_autoptr (ClxExecutionEngine) engine = clx_execution_engine_new (context);
  g_autoptr (GFile) file = g_file_new_for_path ("kernels.cl");
  g_autoptr (ClxProgram) program = MUST (clx_program_new_from_file (context, file, NULL, NULL, &error));
  g_autoptr (ClxKernel) scale = MUST (clx_program_get_kernel (program, "scale", &error));
  g_autoptr (GBytes) bytes = g_bytes_new ((float[]){ 1, 2, 3, 4 }, 4 * sizeof (float));
  g_autoptr (ClxArray) data = MUST (clx_array_new ("float", CLX_SIZE (4), bytes, &error));
  g_autoptr (ClxBuffer) x = MUST (clx_buffer_new_from_array (context, data, NULL, &error));
  g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (data), NULL);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("triple");
  ClxArray *read = NULL;

  G_STATIC_ASSERT (CLX_CHECK_VERSION (1, 0, 0));
  g_print ("kernel %s of %u, %s, %zu bytes\n", clx_kernel_get_name (scale),
           g_strv_length ((char **) clx_program_get_kernel_names (program)),
           clx_memory_get_element_type (CLX_MEMORY (x)), clx_memory_get_size_bytes (CLX_MEMORY (x)));

  g_autoptr (ClxEvent) launch = MUST (clx_execution_engine_enqueue (
      engine, scale, CLX_SIZE (4), CLX_AUTO, CLX_ARGS (x, 2.5), NULL, &error));
  clx_memory_read_async (CLX_MEMORY (x), NULL, on_read, &read);
  while (read == NULL)
    g_main_context_iteration (NULL, TRUE);
  show ("launch", read);

  g_autoptr (ClxEvent) gate = MUST (clx_event_pool_acquire (
      clx_context_get_event_pool (context), CLX_EVENT_KIND_USER, "gate", NULL, &error));
  MUST (clx_event_complete (gate, &error));
  g_assert_true (clx_event_get_status (gate) == CLX_EVENT_STATUS_COMPLETE);
  g_print ("event %s\n", clx_event_get_name (gate));

  g_assert_null (clx_program_get_kernel (program, "missing", &error));
  g_assert_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND);
  g_clear_error (&error);
  g_print ("error not found\n");

  clx_pipeline_builder_add_input (builder, "x", "float[n]");
  clx_pipeline_builder_add_stage (builder, NULL, scale, "n", CLX_ARGS ("x", 3));
  clx_pipeline_builder_add_output (builder, "x");
  g_autoptr (ClxPipeline) built = MUST (clx_pipeline_builder_build (builder, engine, NULL, &error));
  show_run ("built", built, inputs, "x");

  g_autoptr (ClxPipeline) arguments = load (engine, "arguments.json");
  g_autoptr (ClxPipeline) loops = load (engine, "loops.json");
  show_run ("arguments.json", arguments, inputs, "out");
  show_run ("loops.json", loops, inputs, "out");

  g_autoptr (ClxStream) stream = clx_stream_new (loops);
  MUST (clx_stream_push (stream, inputs, NULL, &error));
  g_autoptr (ClxStreamItem) item = MUST (clx_stream_pull (stream, NULL, &error));
  g_autoptr (ClxPipelineResult) result = MUST (clx_stream_item_get_result (item, &error));
  show ("stream", MUST (clx_pipeline_result_get_array (result, "out", &error)));

  MUST (clx_context_close (context, NULL, &error));
  return 0;
}
