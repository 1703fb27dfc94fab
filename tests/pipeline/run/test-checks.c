#include "../workbench.h"

/* Pipelines and streams in checked mode. */

static const char source[] =
    "kernel void peek (global const uint *from, global uint *into, int shift)\n"
    "{ into[get_global_id (0)] = from[get_global_id (0) + shift]; }\n"
    "kernel void count (global uint *counter, global uint *into) { into[(*counter)++] = 1; }\n"
    "kernel void odd (global uint *y) { y[get_global_id (0)] = __builtin_popcount (7); }\n";

#define SOURCES "'sources': ['own.cl'], "
#define PEEK(from, into, size, shift)                                                              \
  "{'name': '" into "', 'kernel': 'peek', 'size': '" size "', "                                    \
  "'args': ['" from "', '" into "', " shift "]}"

static void
assert_fault (ClxPipeline *pipeline, gsize length, const char *message)
{
  g_autoptr (ClxArray) x = count_from (0, length);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (GError) error = NULL;

  g_assert_null (clx_pipeline_execute (pipeline, inputs, NULL, &error));
  g_assert_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE);
  g_assert_cmpstr (error->message, ==, message);
}

/* “small” takes the slot of “t”, which is larger. */
static void
test_stage (void)
{
  /* clang-format off */
  g_autoptr (ClxPipeline) pipeline = load (
      SOURCES X_TO_Y
      "'buffers': {'t': 'uint[n]', 'u': 'uint[n]', 'small': 'uint[n - 2]', 'y': 'uint[n - 2]'}, "
      "'stages': [" PEEK ("x", "t", "n", "0") ", " PEEK ("t", "u", "n", "0") ", "
      PEEK ("u", "small", "n - 2", "2") ", " PEEK ("small", "y", "n - 2", "1") "]");
  /* clang-format on */
  g_autoptr (ClxArray) x = count_from (0, 1 << 17);
  g_autoptr (GHashTable) inputs = INPUT_X (x);

  assert_fault (pipeline, 64,
                "Stage “y”: own.cl:2 reads element 62 of “small”, which has 62, at item (61)");
  g_assert_true (clx_pipeline_tune (pipeline, inputs, NULL, NULL));
}

static void
test_sure_overrun (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'uint[n]'}, 'outputs': ['y'], 'buffers': {'y': 'uint[n]'}, 'stages': "
            "[" STAGE_OVER ("n + 1", "shift", "x", "x", "y", "1") "]");
  g_autoptr (ClxArray) x = count_from (0, 4);

  assert_run_fails (pipeline, INPUT_X (x), CLX_ERROR_OUT_OF_RANGE, "reads element 4 of “x”");
  clx_execution_engine_set_checked (engine, FALSE);
  assert_run_fails (pipeline, INPUT_X (x), CLX_ERROR_OUT_OF_RANGE, "parameter");
  clx_execution_engine_set_checked (engine, TRUE);
}

static void
test_loop (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (SOURCES X_TO_Y "'buffers': {'counter': 'uint[1]', 'y': 'uint[n]'}, 'stages': ["
                           "{'fill': 'counter', 'value': 0}, {'fill': 'y', 'value': 0}, "
                           "{'repeat': 1000000000, 'stages': "
                           "[{'kernel': 'count', 'size': '1', 'args': ['counter', 'y']}]}]");

  assert_fault (pipeline, 20,
                "Stage “count”: own.cl:3 writes element 20 of “y”, which has 20, at item (0)");
}

static void
test_maps (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (WITH_T_AND_Y "'stages': [{'map': 't = x + 1'}, "
                         "{'name': 'look', 'map': 'uint odd[3] = { 1, 3, 5 };\\ny = odd[t]'}]");
  g_autoptr (ClxArray) x = count_from (0, 2);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

  assert_words (read_output (result, "y"), 3, 5);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 2);
  assert_fault (pipeline, 4,
                "Stage “look”: map:2 reads element 3 of “odd”, which has 3, at item (2)");
}

static void
test_uninstrumented (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (SOURCES WITH_Y "'stages': [{'kernel': 'odd', 'size': 'n', 'args': ['y']}]");
  g_autoptr (ClxArray) x = count_from (0, 2);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (ClxExplanation) explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
  g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));

  assert_words (read_output (result, "y"), 3, 3);
  g_assert_nonnull (
      strstr (clx_explanation_get_warnings (explanation)[0],
              "Stage “odd”: odd() runs unchecked, as “__builtin_popcount” at own.cl:4"));
}

static void
test_stream (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      SOURCES X_TO_Y "'buffers': {'y': 'uint[2]'}, 'stages': [" PEEK ("x", "y", "2", "1") "]");
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  const gsize lengths[] = { 3, 2, 4 };

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autoptr (ClxArray) x = count_from (0, lengths[i]);
      g_autoptr (GHashTable) inputs = INPUT_X (x);
      g_autoptr (ClxStreamItem) item = NULL;
      g_autoptr (ClxPipelineResult) result = NULL;
      g_autoptr (GError) error = NULL;

      g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
      item = clx_stream_pull (stream, NULL, NULL);
      result = clx_stream_item_get_result (item, &error);
      if (lengths[i] == 2)
        assert_says (error, CLX_ERROR_OUT_OF_RANGE, "Stage “y”: own.cl:2 reads element 2 of “x”");
      else
        assert_words (read_output (result, "y"), 1, 2);
    }
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_object_unref (write_file ("own.cl", source));
  clx_execution_engine_set_checked (engine, TRUE);

  g_test_add_func ("/checks/name-the-stage-and-the-buffer", test_stage);
  g_test_add_func ("/checks/take-over-from-the-planner", test_sure_overrun);
  g_test_add_func ("/checks/end-a-loop-at-its-fault", test_loop);
  g_test_add_func ("/checks/cover-maps", test_maps);
  g_test_add_func ("/checks/warn-of-a-kernel-without-them", test_uninstrumented);
  g_test_add_func ("/checks/fail-one-item-of-a-stream", test_stream);
  return workbench_run ();
}
