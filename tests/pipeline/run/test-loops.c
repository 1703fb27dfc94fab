#include "workbench.h"

#include <math.h>

#define INCREMENT(name) "{'kernel': 'increment', 'size': 'n', 'args': ['" name "']}"

static guint64
get_rounds (ClxPipelineResult *result, const char *loop)
{
  g_autoptr (ClxStageRecord) record = clx_pipeline_result_get_stage (result, loop, NULL);

  return clx_stage_record_get_rounds (record);
}

static double
read_float (ClxPipelineResult *result, const char *name)
{
  g_autoptr (GBytes) bytes = read_output (result, name);

  return *(const float *) g_bytes_get_data (bytes, NULL);
}

static void
test_map_and_sum (void)
{
  const gsize length = FIXTURE_SIZE (3000017, 50021);
  g_autofree float *data = g_new (float, length);
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'float[n]', 'gain': 'float'}, 'defaults': {'gain': 0.5},"
            "'buffers': {'y': 'float[n]', 'total': 'float'}, 'outputs': ['total'], 'stages': ["
            "{'map': 'y = gain * x'}, {'reduce': 'sum', 'from': 'y', 'into': 'total'}]");
  g_autoptr (ClxArray) x = NULL;
  g_autoptr (ClxArray) none = array_new ("float", NULL, 0, CLX_SIZE (0));
  g_autoptr (ClxPipelineResult) first = NULL;
  g_autoptr (ClxPipelineResult) second = NULL;
  g_autoptr (ClxPipelineResult) plain = NULL;
  g_autoptr (ClxPipelineResult) empty = execute (pipeline, INPUT_X (none));
  double expected = 0;

  for (gsize i = 0; i < length; i++)
    {
      data[i] = 1000 + (float) (i % 1000) / 999;
      expected += 0.5 * data[i];
    }

  x = array_new ("float", data, length * sizeof *data, &length, 1);
  first = execute (pipeline, INPUT_X (x));
  second = execute (pipeline, INPUT_X (x));
  clx_pipeline_set_fusion (pipeline, FALSE);
  plain = execute (pipeline, INPUT_X (x));

  g_assert_cmpfloat (fabs (read_float (first, "total") / expected - 1), <, 1e-6);
  g_assert_cmpfloat (read_float (first, "total"), ==, read_float (second, "total"));
  g_assert_cmpfloat (read_float (first, "total"), ==, read_float (plain, "total"));
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (first), <, 1.1 * length * sizeof *data);
  g_assert_cmpfloat (read_float (empty, "total"), ==, 0);
}

static void
test_reductions (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uchar[n]'}, 'outputs': ['total', 'y'], 'buffers': {'total': 'uint',"
            "'low': 'uint[1]', 'high': 'uint[]', 'y': 'uint[n]'}, 'stages': ["
            "{'map': 'uint t = x; y = (t - low) * 1000 / (high - low) + n'},"
            "{'reduce': 'sum', 'from': 'x', 'into': 'total'},"
            "{'reduce': 'min', 'from': 'x', 'into': 'low'}, {'reduce': 'max', 'from': 'x', 'into': "
            "'high'}"
            "]");
  g_autoptr (ClxArray) x = array_new ("uchar", (guint8[]){ 150, 250, 50 }, 3, CLX_SIZE (3));
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

  assert_words (read_output (result, "total"), 450);
  assert_words (read_output (result, "y"), 503, 1003, 3);
}

static void
test_bad_maps (void)
{
  g_autoptr (ClxPipeline) uneven =
      load (X_TO_Y "'buffers': {'y': 'uint[n + 1]'}, 'stages': [{'map': 'y = x'}]");
  g_autoptr (ClxPipeline) wide =
      load (WITH_Y "'stages': [{'reduce': 'sum', 'from': 'x', 'into': 'y'}]");
  g_autoptr (ClxArray) x = count_from (0, 3);

  assert_run_fails (uneven, INPUT_X (x), CLX_ERROR_INVALID_ARGUMENT, "same number of elements");
  assert_run_fails (wide, INPUT_X (x), CLX_ERROR_INVALID_ARGUMENT, "“y” must have one element");
  assert_load_fails (
      X_TO_Y "'buffers': {'y': 'uint[n]', 'gain': 'uint'}, 'stages': [{'map': 'y = x * gian'}]",
      CLX_ERROR_PARSE, "did you mean “gain”?");
  assert_load_fails (WITH_Y "'stages': [{'map': 'y = x.x.y'}]", CLX_ERROR_BUILD, "Stage “map”");
  assert_load_fails (WITH_Y "'stages': [{'map': 'y = y + x'}]", CLX_ERROR_INVALID_PIPELINE,
                     "reads “y”");
}

static void
test_swaps (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uint[n]', 'rounds': 'int'}, 'buffers': {'y': 'uint[n]'},"
            "'outputs': ['x', 'y'], 'stages': [{'fill': 'y', 'value': 77}, {'repeat': 'rounds',"
            "'swap': ['x', 'y'], 'stages': [" STAGE ("shift", "x", "y", "10") "]}]");
  g_autoptr (ClxArray) array = count_from (1, 1);

  for (guint rounds = 0; rounds < 4; rounds++)
    for (guint on_device = 0; on_device < 2; on_device++)
      {
        g_autoptr (ClxBuffer) buffer = upload (array);
        g_autoptr (ClxPipelineResult) result = execute (
            pipeline, clx_inputs_new ("x", on_device ? CLX_VALUE (buffer) : CLX_VALUE (array),
                                      "rounds", CLX_VALUE (rounds), NULL));

        assert_words (read_output (result, "x"), 1 + 10 * rounds);
        assert_words (read_output (result, "y"), rounds > 0 ? 10 * rounds - 9 : 77);
        assert_words (read_memory (buffer), on_device ? 1 + 10 * rounds : 1);
        g_assert_cmpuint (get_rounds (result, "loop"), ==, rounds);
      }
}

static void
test_nests (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uint[n]'}, 'outputs': ['x'], 'stages': [{'name': 'outer',"
            "'repeat': 50, 'stages': [{'name': 'inner', 'repeat': 40, 'stages': [" INCREMENT (
                "x") "]}, " INCREMENT ("x") "]}]");
  g_autoptr (ClxArray) x = count_from (0, 2);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GPtrArray) stages = NULL;

  clx_pipeline_set_profiling (pipeline, TRUE);
  result = execute (pipeline, INPUT_X (x));
  stages = clx_pipeline_result_list_stages (result);

  assert_words (read_output (result, "x"), 2050, 2051);
  g_assert_cmpuint (get_rounds (result, "inner"), ==, 2000);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 2050);
  g_assert_cmpuint (clx_stage_record_get_runs (stages->pdata[2]), ==, 2000);
  g_assert_cmpint (clx_stage_record_get_duration_ns (stages->pdata[2], NULL), >, 0);
  if (fixture_has_device_clock ())
    g_assert_cmpint (clx_stage_record_get_duration_ns (stages->pdata[0], NULL), >,
                     clx_stage_record_get_duration_ns (stages->pdata[2], NULL));
}

static guint64
count_rounds_until_zero (guint32 start, guint check_every)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  clx_pipeline_builder_add_buffer (builder, "flag", "uint");
  clx_pipeline_builder_add_output (builder, "flag");
  clx_pipeline_builder_add_fill (builder, NULL, "flag", CLX_VALUE (start));
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE (20));
  clx_pipeline_builder_add_stage (builder, NULL, get_kernel ("increment"), "1", CLX_ARGS ("flag"));
  clx_pipeline_builder_set_loop_while (builder, "flag", check_every);
  clx_pipeline_builder_end_loop (builder);
  pipeline = build (builder);

  result = execute (pipeline, NULL);
  assert_words (read_output (result, "flag"), start + get_rounds (result, "loop"));
  return get_rounds (result, "loop");
}

static void
test_while (void)
{
  g_assert_cmpuint (count_rounds_until_zero (-6, 1), ==, 6);
  g_assert_cmpuint (count_rounds_until_zero (-6, 3), ==, 6);
  g_assert_cmpuint (count_rounds_until_zero (-6, 4), ==, 20);
  g_assert_cmpuint (count_rounds_until_zero (0, 1), ==, 20);
}

/* In the second round, “some” leaves most of t as “accumulate” wrote it in the first. */
static void
test_carries_between_rounds (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (WITH_T_AND_Y "'stages': [{'fill': 't', 'value': 0}, {'repeat': 3, 'stages': [" STAGE (
          "some", "x", "t", "0") "," STAGE ("accumulate", "x", "t",
                                            "0") "," STAGE ("shift", "t", "y", "0") "]}]");
  g_autoptr (ClxArray) x = count_from (1, 2);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

  assert_words (read_output (result, "y"), 2, 6);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 3);
}

typedef struct
{
  GThread *thread;
  GCancellable *cancellable;
  guint64 round;
} Watch;

static void
on_progress (ClxPipeline *pipeline, const char *loop, guint64 round, guint64 repeat, Watch *watch)
{
  g_assert_true (g_thread_self () == watch->thread);
  g_assert_cmpstr (loop, ==, "loop");
  g_assert_cmpuint (round, >, watch->round);
  g_assert_cmpuint (round, <=, repeat);
  watch->round = round;
  if (round > 1)
    g_cancellable_cancel (watch->cancellable);
}

/* Unless it is given a number of rounds. */
static ClxPipeline *
load_endless (void)
{
  return load ("'inputs': {'x': 'uint[n]', 'rounds': 'long'}, 'defaults': {'rounds': 1e15},"
               "'outputs': [], 'stages': [{'repeat': 'rounds', 'stages': [" INCREMENT ("x") "]}]");
}

static void
test_progress_and_cancel (void)
{
  g_autoptr (ClxPipeline) pipeline = load_endless ();
  g_autoptr (ClxArray) x = count_from (0, 2);
  g_autoptr (GHashTable) endless = INPUT_X (x);
  Watch watch = { g_thread_self () };

  g_signal_connect (pipeline, "progress", G_CALLBACK (on_progress), &watch);
  clx_pipeline_result_unref (
      execute (pipeline, clx_inputs_new ("x", CLX_VALUE (x), "rounds", CLX_VALUE (7), NULL)));
  g_assert_cmpuint (watch.round, ==, 7);

  for (guint is_async = 0; is_async < 2; is_async++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GAsyncResult) slot = NULL;
      g_autoptr (GError) error = NULL;

      watch = (Watch){ watch.thread, cancellable };
      if (is_async)
        clx_pipeline_execute_async (pipeline, endless, cancellable, keep_result, &slot);
      g_assert_null (is_async ? clx_pipeline_execute_finish (pipeline, await_result (&slot), &error)
                              : clx_pipeline_execute (pipeline, endless, cancellable, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }

  g_assert_true (clx_pipeline_close (pipeline, NULL, NULL));
}

/* The blocking run waits for the other's memory, so it is submitted by a worker. */
static void
test_progress_of_a_held_run (void)
{
  g_autoptr (ClxPipeline) pipeline = load_endless ();
  g_autoptr (ClxArray) array = count_from (0, 2);
  g_autoptr (ClxBuffer) x = clx_buffer_new_from_array (context, array, NULL, NULL);
  g_autoptr (GHashTable) first =
      clx_inputs_new ("x", CLX_VALUE (x), "rounds", CLX_VALUE (FIXTURE_SIZE (3000, 30)), NULL);
  g_autoptr (GHashTable) endless = INPUT_X (x);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) slot = NULL;
  g_autoptr (GError) error = NULL;
  Watch watch = { g_thread_self (), cancellable };

  clx_pipeline_execute_async (pipeline, first, NULL, keep_result, &slot);
  g_signal_connect (pipeline, "progress", G_CALLBACK (on_progress), &watch);
  g_assert_null (clx_pipeline_execute (pipeline, endless, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  clx_pipeline_result_unref (clx_pipeline_execute_finish (pipeline, await_result (&slot), NULL));
  g_assert_true (clx_pipeline_close (pipeline, NULL, NULL));
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/reduce/sums-a-map-accurately-without-memory", test_map_and_sum);
  g_test_add_func ("/pipeline/reduce/widens-and-feeds-a-map", test_reductions);
  g_test_add_func ("/pipeline/map/names-a-mistake", test_bad_maps);
  g_test_add_func ("/pipeline/loop/swaps-after-every-round", test_swaps);
  g_test_add_func ("/pipeline/loop/nests-and-is-timed", test_nests);
  g_test_add_func ("/pipeline/loop/looks-at-the-flag-only-when-due", test_while);
  g_test_add_func ("/pipeline/loop/keeps-what-the-next-round-reads", test_carries_between_rounds);
  g_test_add_func ("/pipeline/loop/reports-progress-and-is-cancelled", test_progress_and_cancel);
  g_test_add_func ("/pipeline/loop/reports-progress-after-being-held", test_progress_of_a_held_run);
  return workbench_run ();
}
