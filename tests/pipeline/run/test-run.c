#include "workbench.h"

#define N_THREADS 8

static guint64
count_allocations (void)
{
  g_autoptr (ClxMemoryPoolStatistics) statistics =
      clx_memory_pool_get_statistics (clx_context_get_memory_pool (context), NULL);

  return clx_memory_pool_statistics_get_allocations (statistics);
}

static guint64
count_plans (ClxPipeline *pipeline)
{
  g_autoptr (ClxPipelineStatistics) statistics = clx_pipeline_get_statistics (pipeline, NULL);

  return clx_pipeline_statistics_get_plans (statistics);
}

static ClxPipeline *
load_scale (void)
{
  return load ("'inputs': {'x': 'uint[n]', 'k': 'uint'}, 'defaults': {'k': 2}, 'outputs': ['y'],"
               "'buffers': {'y': 'uint[n]'}, 'stages': [" STAGE ("scale", "x", "y", "'k'") "]");
}

static void
test_serves_every_size (void)
{
  g_autoptr (ClxPipeline) pipeline = load_scale ();
  g_autoptr (ClxArray) three = count_from (1, 3);
  g_autoptr (ClxArray) one = count_from (7, 1);
  g_autoptr (ClxArray) none = count_from (0, 0);
  g_autoptr (ClxPipelineResult) first = execute (pipeline, INPUT_X (three));
  g_autoptr (ClxPipelineResult) second = execute (pipeline, INPUT_X (one));
  g_autoptr (ClxPipelineResult) empty = execute (pipeline, INPUT_X (none));
  g_autoptr (ClxPipelineResult) other =
      execute (pipeline, clx_inputs_new ("x", CLX_VALUE (three), "k", CLX_VALUE (10.0), NULL));
  g_autoptr (GBytes) nothing = read_output (empty, "y");

  assert_words (read_output (first, "y"), 3, 5, 7);
  assert_words (read_output (second, "y"), 15);
  assert_words (read_output (other, "y"), 11, 21, 31);
  g_assert_cmpuint (g_bytes_get_size (nothing), ==, 0);
  g_assert_cmpuint (clx_pipeline_result_get_launches (empty), ==, 0);
  g_assert_cmpuint (count_plans (pipeline), ==, 3);
}

static void
test_bounds_its_plans (void)
{
  g_autoptr (ClxPipeline) pipeline = load (WITH_Y "'stages': [{'copy': 'x', 'into': 'y'}]");
  const gsize lengths[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 1, 17, 1, 2 };

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autoptr (ClxArray) x = count_from (0, lengths[i]);

      clx_pipeline_result_unref (execute (pipeline, INPUT_X (x)));
    }

  g_assert_cmpuint (count_plans (pipeline), ==, 18);
}

static void
test_reuses_memory (void)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxPipelineStatistics) statistics = NULL;
  g_autoptr (ClxArray) x = count_from (0, 2);
  char from[] = "x";
  guint64 allocations;

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  for (char into[] = "A"; *into < 'A' + 14; *from = (*into)++)
    {
      clx_pipeline_builder_add_buffer (builder, into, "uint[n]");
      clx_pipeline_builder_add_stage (builder, NULL, get_kernel ("stencil"), "n",
                                      CLX_ARGS (&*from, &*from, &*into, 0, "n"));
    }
  clx_pipeline_builder_add_output (builder, from);
  pipeline = build (builder);

  clx_pipeline_result_unref (execute (pipeline, INPUT_X (x)));
  allocations = count_allocations ();
  result = execute (pipeline, INPUT_X (x));
  statistics = clx_pipeline_get_statistics (pipeline, NULL);

  g_assert_cmpuint (count_allocations (), ==, allocations);
  assert_words (read_output (result, from), 8192, 8192);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (result), ==, 3 * 8);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 14);
  g_assert_cmpuint (clx_pipeline_statistics_get_runs (statistics), ==, 2);
  g_assert_cmpuint (clx_pipeline_statistics_get_stages_run (statistics), ==, 28);
  g_assert_cmpuint (clx_pipeline_statistics_get_runs_in_flight (statistics), ==, 0);
  g_assert_cmpuint (clx_pipeline_statistics_get_reused_bytes (statistics), ==, 2 * 12 * 8);
}

static gboolean
branches_overlap (ClxPipelineResult *result)
{
  g_autoptr (ClxStageRecord) a = clx_pipeline_result_get_stage (result, "spin", NULL);
  g_autoptr (ClxStageRecord) b = clx_pipeline_result_get_stage (result, "spin#2", NULL);
  g_autoptr (ClxStageRecord) join = clx_pipeline_result_get_stage (result, "add", NULL);
  gint64 a_start = clx_stage_record_get_start_ns (a, NULL);
  gint64 b_start = clx_stage_record_get_start_ns (b, NULL);
  gint64 a_end = a_start + clx_stage_record_get_duration_ns (a, NULL);
  gint64 b_end = b_start + clx_stage_record_get_duration_ns (b, NULL);

  g_assert_cmpuint (clx_stage_record_get_queue (a), !=, clx_stage_record_get_queue (b));
  if (fixture_has_device_clock ())
    g_assert_cmpint (clx_stage_record_get_start_ns (join, NULL), >=, MAX (a_end, b_end));
  return MAX (a_start, b_start) < MIN (a_end, b_end);
}

static void
test_overlaps_branches (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (X_TO_Y "'buffers': {'a': 'uint[n]', 'b': 'uint[n]', 'y': 'uint[n]'}, 'stages': ["
                   "{'kernel': 'spin', 'size': 'n', 'local': 'n', 'args': ['x', 'a', 2000000]},"
                   "{'kernel': 'spin', 'size': 'n', 'local': 'n', 'args': ['x', 'b', 2000001]}"
                   "," STAGE_OVER ("n", "add", "a", "b", "y", "0") "]");
  g_autoptr (ClxArray) x = count_from (0, 2);
  const char *platform = clx_device_get_platform_name (clx_context_get_device (context));
  gboolean has_overlapped = FALSE;

  /* OpenCL does not promise that two queues run at once. */
  gboolean can_overlap = g_getenv ("CLX_TEST_LAZY") == NULL &&
                         (g_str_equal (platform, "Portable Computing Language") ||
                          g_str_equal (platform, "NVIDIA CUDA"));

  if (fixture_is_simulated ())
    {
      g_test_skip ("A simulator takes minutes for these kernels");
      return;
    }

  g_object_set (pipeline, "fusion", FALSE, "profiling", TRUE, NULL);
  for (guint i = 0; i < (can_overlap ? 20 : 1) && !has_overlapped; i++)
    {
      g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

      has_overlapped = branches_overlap (result);
    }

  g_assert_true (has_overlapped || !can_overlap);
}

static void
test_times_on_request (void)
{
  g_autoptr (ClxPipeline) pipeline = load_scale ();
  g_autoptr (ClxArray) x = count_from (0, 4);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));
  g_autoptr (ClxStageRecord) record = clx_pipeline_result_get_stage (result, "scale", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (clx_pipeline_result_get_duration_ns (result), >, 0);
  g_assert_cmpint (clx_stage_record_get_duration_ns (record, &error), ==, -1);
  assert_says (error, CLX_ERROR_NOT_AVAILABLE, "profiling");
  g_clear_error (&error);
  g_assert_null (clx_pipeline_result_get_output (result, "x", &error));
  assert_says (error, CLX_ERROR_NOT_FOUND, "“y”");
}

static void
test_writes_inputs (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uint[n]'}, 'outputs': ['x'],"
            "'stages': [{'kernel': 'increment', 'size': 'n', 'args': ['x']}]");
  g_autoptr (ClxArray) array = count_from (5, 2);
  g_autoptr (ClxBuffer) buffer = upload (array);
  g_autoptr (ClxPipelineResult) from_host = execute (pipeline, INPUT_X (array));
  g_autoptr (ClxPipelineResult) in_place = execute (pipeline, INPUT_X (buffer));

  assert_words (read_output (from_host, "x"), 6, 7);
  assert_words (g_bytes_ref (clx_array_get_bytes (array)), 5, 6);
  assert_words (read_output (in_place, "x"), 6, 7);
  assert_words (read_memory (buffer), 6, 7);
}

static void
test_keeps_issue_order (void)
{
  g_autoptr (ClxPipeline) pipeline = load ("'inputs': {'x': 'uint[n]', 'k': 'uint'}, 'outputs': [],"
                                           "'stages': [" STAGE ("scale", "x", "x", "'k'") "]");
  g_autoptr (ClxArray) array = count_from (0, 1);
  g_autoptr (ClxBuffer) buffer = upload (array);
  GAsyncResult *results[20] = { NULL };
  guint32 expected = 0;

  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autoptr (GHashTable) inputs =
          clx_inputs_new ("x", CLX_VALUE (buffer), "k", CLX_VALUE (2 * i + 3), NULL);

      clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &results[i]);
      expected = expected * (2 * i + 3) + 1;
    }

  assert_words (read_memory (buffer), expected);
  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      clx_pipeline_result_unref (
          clx_pipeline_execute_finish (pipeline, await_result (&results[i]), NULL));
      g_object_unref (results[i]);
    }
}

static void
test_shared_inputs (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'a': 'uint[n]', 'b': 'uint[n]'}, 'buffers': {'y': 'uint[n]'},"
            "'outputs': ['y'], 'stages': [{'fill': 'a', 'value': 9}, {'copy': 'b', 'into': 'y'}]");
  g_autoptr (ClxArray) array = count_from (1, 2);
  g_autoptr (ClxBuffer) a = upload (array);
  g_autoptr (ClxBuffer) b = upload (array);
  g_autoptr (ClxPipelineResult) apart =
      execute (pipeline, clx_inputs_new ("a", CLX_VALUE (a), "b", CLX_VALUE (b), NULL));
  g_autoptr (ClxPipelineResult) shared =
      execute (pipeline, clx_inputs_new ("a", CLX_VALUE (b), "b", CLX_VALUE (b), NULL));
  g_autoptr (ClxStageRecord) copy_apart = clx_pipeline_result_get_stage (apart, "copy", NULL);
  g_autoptr (ClxStageRecord) copy_shared = clx_pipeline_result_get_stage (shared, "copy", NULL);

  assert_words (read_output (apart, "y"), 1, 2);
  assert_words (read_output (shared, "y"), 9, 9);
  g_assert_cmpuint (clx_stage_record_get_queue (copy_apart), ==, 1);
  g_assert_cmpuint (clx_stage_record_get_queue (copy_shared), ==, 0);
}

static void
test_every_argument (void)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("arguments");
  g_autoptr (ClxLocalMemory) tile = clx_local_memory_new ("uint[2 * half]", NULL);
  g_autoptr (ClxVector) pair = clx_vector_new (CLX_ARGS (10, 20), NULL);
  g_autoptr (GBytes) ramp = g_bytes_new ((guint32[]){ 1, 2 }, 8);
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  clx_pipeline_builder_add_stage (builder, "all", get_kernel ("everything"), "4 * half",
                                  CLX_ARGS ("y", NULL, tile));
  clx_pipeline_builder_set_argument (builder, NULL, "ramp", CLX_VALUE (ramp));
  clx_pipeline_builder_set_argument (builder, "all", "pair", CLX_VALUE ("pair"));
  clx_pipeline_builder_set_local_size (builder, "all", "2 * half");
  clx_pipeline_builder_add_input (builder, "half", "int");
  clx_pipeline_builder_add_input (builder, "pair", "uchar2");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[4 * half]");
  clx_pipeline_builder_add_output (builder, "y");
  pipeline = build (builder);

  result =
      execute (pipeline, clx_inputs_new ("half", CLX_VALUE (1), "pair", CLX_VALUE (pair), NULL));
  assert_words (read_output (result, "y"), 203, 201, 207, 205);
  assert_run_fails (pipeline, clx_inputs_new ("half", CLX_VALUE (-1), "pair", CLX_VALUE (1), NULL),
                    CLX_ERROR_OUT_OF_RANGE, "Buffer “y”: The size “4 * half” comes to -4");
}

static void
test_images (void)
{
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxMemory) output = NULL;
  g_autoptr (ClxArray) x = array_new ("uchar", (guint32[]){ 0x01020304, 0xfffefdfc, 0x80008000 },
                                      12, CLX_SIZE (1, 3, 4));

  pipeline = load ("'inputs': {'x': 'image<uchar4>[h, w]'}, 'outputs': ['y', 'flat'], 'buffers': {"
                   "'t': 'image<uchar4>[h, w]', 'y': 'image<uchar4>[h, w]', 'flat': 'uchar4[h * w]'"
                   "}, 'stages': [{'kernel': 'slide', 'size': 'w, h',"
                   "'args': ['x', {'sampler': {'addressing': 'clamp'}}, 't']},"
                   "{'copy': 't', 'into': 'y'}, {'copy': 'y', 'into': 'flat'}]");
  result = execute (pipeline, INPUT_X (x));
  output = clx_pipeline_result_get_output (result, "y", NULL);

  g_assert_cmpint (clx_image_get_flags (CLX_IMAGE (output)), ==, CLX_IMAGE_FLAGS_NORMALIZED);
  assert_words (read_memory (output), 0xfffefdfc, 0x80008000, 0);
  assert_words (read_output (result, "flat"), 0xfffefdfc, 0x80008000, 0);
}

static void
test_bad_inputs (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'left': 'uint[n]', 'right': 'uint[n]', 'k': 'long'}, 'defaults': {'k': 0},"
            "'buffers': {'y': 'uint[n]'}, 'outputs': ['y'], 'stages': [" STAGE_OVER (
                "n", "add", "left", "right", "y", "'k'") "]");
  g_autoptr (ClxArray) two = count_from (0, 2);
  g_autoptr (ClxArray) three = count_from (0, 3);
  g_autoptr (ClxArray) real = array_new ("double", (double[]){ 1 }, 8, CLX_SIZE (1));
  g_autoptr (ClxBuffer) released = upload (two);
  g_autoptr (ClxPipelineResult) result = NULL;

#define WITH(...) clx_inputs_new ("left", CLX_VALUE (two), __VA_ARGS__, NULL)
  clx_memory_release (CLX_MEMORY (released));
  assert_run_fails (pipeline, NULL, CLX_ERROR_INVALID_ARGUMENT, "“left”");
  assert_run_fails (pipeline, WITH ("rihgt", CLX_VALUE (two)), CLX_ERROR_NOT_FOUND,
                    "did you mean “right”?");
  assert_run_fails (pipeline, WITH ("right", CLX_VALUE (three)), CLX_ERROR_INVALID_ARGUMENT,
                    "uint[3] and “n” is 2, going by “left”");
  assert_run_fails (pipeline, WITH ("right", CLX_VALUE (real)), CLX_ERROR_INVALID_ARGUMENT,
                    "declared as uint[n], but the data is double[1]");
  assert_run_fails (pipeline, WITH ("right", CLX_VALUE (4)), CLX_ERROR_INVALID_ARGUMENT,
                    "the number 4");
  assert_run_fails (pipeline, WITH ("right", CLX_VALUE (released)), CLX_ERROR_CLOSED, "“right”");
  assert_run_fails (pipeline, WITH ("right", CLX_VALUE (two), "k", CLX_VALUE (2.5)),
                    CLX_ERROR_INVALID_ARGUMENT, "not a whole number");
  assert_run_fails (pipeline, WITH ("right", CLX_VALUE (two), "k", CLX_VALUE (-1)),
                    CLX_ERROR_INVALID_ARGUMENT, "Stage “add”: parameter 4 of add()");

  result = execute (pipeline, WITH ("right", CLX_VALUE (two), "k", CLX_VALUE (real)));
  assert_words (read_output (result, "y"), 1, 3);
#undef WITH
}

static gpointer
run_many (gpointer pipeline)
{
  for (guint i = 0; i < 100; i++)
    {
      guint32 k = g_random_int ();
      g_autoptr (ClxArray) x = count_from (i, 1 + i % 2);
      g_autoptr (ClxPipelineResult) result =
          execute (pipeline, clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (k), NULL));
      g_autoptr (GBytes) y = read_output (result, "y");

      g_assert_cmpuint (*(const guint32 *) g_bytes_get_data (y, NULL), ==, i * k + 1);
    }

  return NULL;
}

static void
test_threads (void)
{
  g_autoptr (ClxPipeline) pipeline = load_scale ();
  GThread *threads[N_THREADS];

  for (guint i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new (NULL, run_many, pipeline);
  for (guint i = 0; i < N_THREADS; i++)
    g_thread_join (threads[i]);

  g_assert_cmpuint (count_plans (pipeline), ==, 2);
}

static void
test_explains (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (WITH_Y "'stages': [{'repeat': 'n', 'name': 'a \\'b\\' \\\\', 'stages': [" STAGE (
          "stencil", "x", "y", "0") "]}]");
  g_autoptr (ClxArray) x = count_from (0, 5);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (GAsyncResult) slot = NULL;
  g_autoptr (ClxExplanation) explanation = NULL;
  g_autoptr (ClxPipelineStatistics) statistics = NULL;
  g_autoptr (GPtrArray) stages = NULL;
  g_autofree char *dot = NULL;

  clx_pipeline_explain_async (pipeline, inputs, NULL, keep_result, &slot);
  explanation = clx_pipeline_explain_finish (pipeline, await_result (&slot), NULL);
  stages = clx_explanation_list_stages (explanation);
  dot = clx_explanation_to_dot (explanation);
  statistics = clx_pipeline_get_statistics (pipeline, NULL);

  g_assert_cmpuint (clx_pipeline_statistics_get_runs (statistics), ==, 0);
  g_assert_cmpuint (clx_explanation_get_launches (explanation), ==, 5);
  g_assert_cmpuint (clx_explanation_get_peak_bytes (explanation), ==, 40);
  g_assert_cmpstr (clx_stage_record_get_loop (stages->pdata[1]), ==, "a \"b\" \\");
  g_assert_nonnull (strstr (dot, "label=\"a \\\"b\\\" \\\\\""));
  g_assert_nonnull (strstr (dot, "i0 -> s1"));
}

static void
test_tunes_on_copies (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uint[n]'}, 'outputs': [],"
            "'stages': [{'kernel': 'increment', 'size': 'n', 'args': ['x']}]");
  g_autoptr (ClxArray) array = count_from (0, 1 << 16);
  g_autoptr (ClxBuffer) buffer = upload (array);
  g_autoptr (GHashTable) inputs = INPUT_X (buffer);
  g_autoptr (GBytes) after = NULL;

  g_assert_true (clx_pipeline_tune (pipeline, inputs, NULL, NULL));
  after = read_memory (buffer);
  g_assert_true (g_bytes_equal (after, clx_array_get_bytes (array)));
}

static void
test_closes (void)
{
  g_autoptr (ClxPipeline) pipeline = load_scale ();
  g_autoptr (ClxPipeline) bare = g_object_new (CLX_TYPE_PIPELINE, NULL);
  g_autoptr (ClxArray) x = count_from (1, 1);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (GAsyncResult) running = NULL;
  g_autoptr (GAsyncResult) closing = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &running);
  clx_pipeline_close_async (pipeline, NULL, keep_result, &closing);
  g_assert_true (clx_pipeline_close_finish (pipeline, await_result (&closing), NULL));
  g_assert_true (clx_pipeline_close (pipeline, NULL, NULL));
  result = clx_pipeline_execute_finish (pipeline, await_result (&running), NULL);

  assert_words (read_output (result, "y"), 3);
  assert_run_fails (pipeline, INPUT_X (x), CLX_ERROR_CLOSED, "pipeline");
  g_assert_null (clx_pipeline_get_statistics (pipeline, NULL));
  g_assert_null (clx_pipeline_execute (bare, NULL, NULL, NULL));
  g_assert_true (clx_pipeline_close (bare, NULL, NULL));
}

/* PoCL up to 5.0 aborts if such launches overlap. */
static void
run_growing_sizes (const char *size, const char *local)
{
  g_autoptr (GFile) source = write_file (
      "slow.cl", "kernel void slow (global const volatile uint *x, global uint *y, int rounds)\n"
                 "{ size_t i = get_global_id (2) * get_global_size (0) + get_global_id (0);\n"
                 "  while (rounds--) y[i] = x[i] + 5; }\n");
  g_autofree char *members = g_strdup_printf (
      WITH_Y "'sources': ['slow.cl'], 'stages': [{'kernel': 'slow', 'size': '%s', 'local': '%s', "
             "'args': ['x', 'y', 200]}]",
      size, local);
  g_autoptr (ClxPipeline) pipeline = load (members);
  GAsyncResult *slots[48] = { NULL };
  gsize unit = FIXTURE_SIZE (1024, 1);

  for (guint i = 0; i < G_N_ELEMENTS (slots); i++)
    {
      g_autoptr (ClxArray) x = count_from (0, (16 + i) * unit);
      g_autoptr (GHashTable) inputs = INPUT_X (x);

      clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &slots[i]);
    }

  for (guint i = 0; i < G_N_ELEMENTS (slots); i++)
    {
      g_autoptr (GAsyncResult) outcome = await_result (&slots[i]);
      g_autoptr (ClxPipelineResult) result = clx_pipeline_execute_finish (pipeline, outcome, NULL);
      g_autoptr (GBytes) y = read_output (result, "y");
      g_autoptr (ClxArray) expected = count_from (5, (16 + i) * unit);

      g_assert_true (g_bytes_equal (y, clx_array_get_bytes (expected)));
    }
}

static void
test_runs_growing_sizes (void)
{
  run_growing_sizes (FIXTURE_SIZE ("n / 1024, 1, 1024", "n, 1, 1"), "1, 1, 1");
  run_growing_sizes ("n", "1");
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/run/serves-every-size-with-a-plan-for-each", test_serves_every_size);
  g_test_add_func ("/pipeline/run/keeps-the-plans-used-last", test_bounds_its_plans);
  g_test_add_func ("/pipeline/run/holds-three-buffers-for-a-chain", test_reuses_memory);
  g_test_add_func ("/pipeline/run/overlaps-independent-branches", test_overlaps_branches);
  g_test_add_func ("/pipeline/run/times-stages-only-on-request", test_times_on_request);
  g_test_add_func ("/pipeline/run/writes-a-buffer-in-place-but-no-array", test_writes_inputs);
  g_test_add_func ("/pipeline/run/orders-runs-that-share-a-buffer", test_keeps_issue_order);
  g_test_add_func ("/pipeline/run/orders-stages-whose-inputs-share-memory", test_shared_inputs);
  g_test_add_func ("/pipeline/run/takes-every-kind-of-argument", test_every_argument);
  g_test_add_func ("/pipeline/run/normalises-images-that-are-read-as-floats", test_images);
  g_test_add_func ("/pipeline/run/names-a-bad-input", test_bad_inputs);
  g_test_add_func ("/pipeline/run/gives-each-thread-its-own-result", test_threads);
  g_test_add_func ("/pipeline/run/explains-without-running", test_explains);
  g_test_add_func ("/pipeline/run/tunes-on-copies", test_tunes_on_copies);
  g_test_add_func ("/pipeline/run/runs-growing-sizes-at-once", test_runs_growing_sizes);
  g_test_add_func ("/pipeline/run/drains-on-close", test_closes);
  return workbench_run ();
}
