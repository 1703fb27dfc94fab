/* Runs of pipelines that are written by hand, on a device that is made too small for them. */

#include "assorted.h"

#include "clexec/clexec-cl.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"

#include <math.h>

#define HEIGHT 203
#define WIDTH 61
#define PICTURE_BYTES (sizeof (guint32) * HEIGHT * WIDTH)
#define CAPACITY_BYTES (PICTURE_BYTES * 3 / 4)
#define N_NUMBERS 3000

#define PIPELINE(outputs, stages)                                                                  \
  "'sources': ['assorted.cl'], 'inputs': {'m0': 'uint[h, w]', 'm1': 'uint[256]', "                 \
  "'radius': 'float', 'dx': 'int', 'dy': 'int', 'rounds': 'uint'}, 'buffers': {'a': 'uint[h, "     \
  "w]', "                                                                                          \
  "'b': 'uint[h, w]', 'one': 'uint', 'two': 'uint', 'rows': 'uint[h]', 'columns': 'uint[w]'}, "    \
  "'outputs': [" outputs "], 'stages': [" stages "]"
#define LAUNCH(kernel, size, arguments)                                                            \
  "{'kernel': '" kernel "', 'size': '" size "', 'args': [" arguments "]}"
#define BLUR(from, into) LAUNCH ("blur", "w, h", "'" from "', '" into "', 'w', 'h', [0, 1], 2")
#define REDUCE(operation, from, into)                                                              \
  "{'reduce': '" operation "', 'from': '" from "', 'into': '" into "'}"

#define DEVELOP PIPELINE ("'b'", BLUR ("m0", "a") ", " LAUNCH ("vignette", "w, h", "'a', 'b'"))
#define LOOK_UP PIPELINE ("'a'", LAUNCH ("look_up", "w * h", "'m0', 'm1', 'a'"))
#define NORMALISE                                                                                  \
  PIPELINE ("'b', 'one', 'two'",                                                                   \
            REDUCE ("min", "m0", "one") ", {'map': 'a = m0 - one'}, " REDUCE (                     \
                "sum", "a", "two") ", {'map': 'b = a ^ two'}")

typedef struct
{
  const char *name;
  const char *members;
  const char *refusal; /* a part of the error, if there is one */
} Case;

static const Case cases[] = {
  { "take-stencils-and-true-ids", DEVELOP },
  { "take-a-table", LOOK_UP },
  { "wait-for-totals", NORMALISE },
  { "take-a-loop",
    PIPELINE ("'m0'", "{'repeat': 3, 'swap': ['m0', 'a'], 'stages': [" BLUR ("m0", "a") "]}") },
  { "take-a-loop-with-a-rotation",
    PIPELINE ("'m0', 'a'",
              "{'copy': 'm0', 'into': 'a'}, {'repeat': 4, 'rotate': "
              "['m0', 'a', 'b'], 'stages': [" BLUR ("a", "b") ", {'map': 'b += m0'}]}") },
  { "pass-a-total-by-value",
    PIPELINE ("'a'", REDUCE ("sum", "m0", "one") ", " LAUNCH (
                         "make_table", "256", "'m1', 'one'") ", " LAUNCH ("look_up", "w * h",
                                                                          "'m0', 'm1', 'a'")) },
  { "give-outputs-of-other-shapes",
    PIPELINE ("'rows', 'a'", BLUR ("m0", "a") ", " LAUNCH ("sum_rows", "h", "'a', 'rows', 'w'")) },
  { "give-a-picture-and-its-mirror-image",
    PIPELINE ("'a', 'b'", BLUR ("m0", "a") ", " LAUNCH ("flip", "w, h", "'m0', 'b', 'w', 'h'")) },
  { "are-columns-where-rows-will-not-do",
    PIPELINE ("'a'", LAUNCH ("sum_columns", "w", "'m0', 'columns', 'w', 'h'") ", " LAUNCH (
                         "add_by_column", "w, h", "'m0', 'columns', 'a', 'w'")) },
  { "refuse-a-reach-that-depends-on-data",
    PIPELINE ("'b'", BLUR ("m0", "a") ", " LAUNCH ("warp", "w, h", "'a', 'm0', 'b', 'w', 'h'")),
    "Stage “warp”" },
  { "refuse-scattered-writes", PIPELINE ("'m1'", LAUNCH ("histogram", "w * h", "'m0', 'm1'")),
    "Stage “histogram”" },
  { "refuse-a-reduction-in-a-loop",
    PIPELINE ("'one'", "{'repeat': 2, 'stages': [" REDUCE ("max", "m0", "one") "]}"),
    "Stage “max”" },
};

static GHashTable *
make_inputs (void)
{
  return assorted_make_inputs (1, HEIGHT, WIDTH, FALSE);
}

static void
assert_same_outputs (ClxPipelineResult *found, ClxPipelineResult *expected)
{
  const char *const *names = clx_pipeline_result_get_output_names (expected);

  g_assert_cmpstrv (clx_pipeline_result_get_output_names (found), names);
  g_assert_cmpuint (clx_pipeline_result_get_strips (found), >, 1);
  g_assert_cmpuint (clx_pipeline_result_get_strips (expected), ==, 0);
  for (; *names != NULL; names++)
    {
      g_autoptr (ClxArray) ours = clx_pipeline_result_get_array (found, *names, NULL);
      g_autoptr (GBytes) theirs = read_output (expected, *names);

      g_assert_true (g_bytes_equal (clx_array_get_bytes (ours), theirs));
    }
}

/* Lifts the limits of the device. */
static void
assert_as_whole (ClxPipeline *pipeline, GHashTable *inputs, ClxPipelineResult *result)
{
  g_autoptr (ClxPipelineResult) whole = NULL;

  limit_device (context, 0, 0);
  whole = execute (pipeline, g_hash_table_ref (inputs));
  assert_same_outputs (result, whole);
}

static guint64
count_plans (ClxPipeline *pipeline)
{
  g_autoptr (ClxPipelineStatistics) statistics = clx_pipeline_get_statistics (pipeline, NULL);

  return clx_pipeline_statistics_get_plans (statistics);
}

static void
assert_refuses (ClxPipeline *pipeline, GHashTable *inputs, const char *cause)
{
  g_autoptr (GError) foretold = NULL;
  GError *error = NULL;

  g_assert_null (clx_pipeline_explain (pipeline, inputs, NULL, &foretold));
  g_assert_null (clx_pipeline_execute (pipeline, inputs, NULL, &error));
  g_test_message ("%s", error->message);
  g_assert_cmpstr (foretold->message, ==, error->message);
  assert_refused (&error, CLX_ERROR_OUT_OF_MEMORY, "cannot go in strips", cause);
  limit_device (context, 0, 0);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (ClxPipeline) pipeline = load (self->members);
  g_autoptr (GHashTable) inputs = make_inputs ();
  g_autoptr (ClxExplanation) explanation = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  guint64 n_plans;

  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  if (self->refusal != NULL)
    {
      assert_refuses (pipeline, inputs, self->refusal);
      return;
    }

  explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
  n_plans = count_plans (pipeline);
  result = execute (pipeline, g_hash_table_ref (inputs));
  g_assert_cmpuint (count_plans (pipeline), ==, n_plans);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (result), <=, CAPACITY_BYTES);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (result), ==,
                    clx_explanation_get_peak_bytes (explanation));
  g_assert_cmpuint (clx_pipeline_result_get_strips (result), ==,
                    clx_explanation_get_strips (explanation));
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==,
                    clx_explanation_get_launches (explanation));
  assert_as_whole (pipeline, inputs, result);
}

static void
test_unsplittable_modes (void)
{
  g_autoptr (ClxPipeline) pipeline = load (PIPELINE ("'a'", "{'map': 'm0 += 1; a = m0'}"));
  g_autoptr (GHashTable) on_device = assorted_make_inputs (1, HEIGHT, WIDTH, TRUE);
  g_autoptr (GHashTable) inputs = make_inputs ();

  limit_device (context, 0, CAPACITY_BYTES);
  assert_refuses (pipeline, on_device, "Stage “map” changes “m0”");

  clx_execution_engine_set_checked (engine, TRUE);
  limit_device (context, 0, CAPACITY_BYTES);
  assert_refuses (pipeline, inputs, "checked mode");
  clx_execution_engine_set_checked (engine, FALSE);
}

static gboolean
never_called (cl_command_queue queue, const ClxCallBuffer *buffers, gsize n_buffers, gpointer data,
              GError **error)
{
  g_assert_not_reached ();
}

/* What it writes is small, but might differ from strip to strip. */
static void
test_call (void)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxArray) x = count_from (0, N_NUMBERS);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (ClxPipeline) pipeline = NULL;

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_buffer (builder, "noise", "uint");
  clx_pipeline_builder_add_call (builder, "draw", NULL, (const char *[]){ "noise", NULL },
                                 never_called, NULL, NULL);
  clx_pipeline_builder_add_map (builder, NULL, "x += noise");
  clx_pipeline_builder_add_output (builder, "x");
  pipeline = build (builder);

  limit_device (context, 0, N_NUMBERS);
  assert_refuses (pipeline, inputs, "Stage “draw” is a call");
}

static void
assert_totals (const char *from, const char *into, gconstpointer numbers, gsize size_bytes)
{
  g_autofree char *members = g_strdup_printf (
      "'inputs': {'x': '%s[n]'}, 'buffers': {'sum': '%s', 'min': '%s', 'max': '%s'}, "
      "'outputs': ['sum', 'min', 'max'], 'stages': [" REDUCE ("sum", "x", "sum") ", " REDUCE (
          "min", "x", "min") ", " REDUCE ("max", "x", "max") "]",
      from, into, into, into);
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxArray) x = make_array (from, CLX_SIZE (N_NUMBERS), numbers);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  g_autoptr (ClxPipelineResult) result = NULL;

  limit_device (context, 0, size_bytes / 5);
  result = execute (pipeline, g_hash_table_ref (inputs));
  assert_as_whole (pipeline, inputs, result);
}

/* Rounded to a float, the sum of the first strip would lose its small numbers, and as a half it
 * would be infinite. The second components overflow a half for good. */
static void
test_real_totals (void)
{
  float numbers[N_NUMBERS][2];

  for (guint i = 0; i < N_NUMBERS; i++)
    {
      numbers[i][0] = i == 0 ? 0x1p30f : i == N_NUMBERS - 1 ? -0x1p30f : 0.25f;
      numbers[i][1] = -(float) i;
    }

  assert_totals ("float2", "float2", numbers, sizeof numbers);
  assert_totals ("float2", "half2", numbers, sizeof numbers);
}

static void
test_integer_totals (void)
{
  gint16 numbers[N_NUMBERS];

  for (guint i = 0; i < N_NUMBERS; i++)
    numbers[i] = (gint16) (i * i % 20011 - 15000);

  assert_totals ("short", "short", numbers, sizeof numbers);
}

static void
test_nan (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'x': 'float2[n]'}, 'buffers': {'y': 'float2'}, 'outputs': ['y'], "
            "'stages': [" REDUCE ("max", "x", "y") "]");
  float numbers[N_NUMBERS][2] = { [N_NUMBERS / 2] = { NAN, 3 }, [N_NUMBERS - 1] = { 5, 2 } };
  g_autoptr (ClxArray) x = make_array ("float2", CLX_SIZE (N_NUMBERS), numbers);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GBytes) y = NULL;

  limit_device (context, 0, sizeof numbers / 5);
  result = execute (pipeline, INPUT_X (x));
  limit_device (context, 0, 0);

  y = read_output (result, "y");
  g_assert_cmpuint (clx_pipeline_result_get_strips (result), >, 5);
  g_assert_true (isnan (((const float *) g_bytes_get_data (y, NULL))[0]));
  g_assert_cmpfloat (((const float *) g_bytes_get_data (y, NULL))[1], ==, 3);
}

static void
test_tall_image (void)
{
  gsize *max_height = &clx_context_get_device (context)->max_image_2d[1], real = *max_height;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (GHashTable) inputs = make_inputs ();
  g_autoptr (GHashTable) picture = clx_inputs_new ("x", g_hash_table_lookup (inputs, "m0"), NULL);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxMemory) y = NULL;

  if (!clx_device_has_images (clx_context_get_device (context)))
    {
      g_test_skip ("The device has no images");
      return;
    }

  pipeline = load ("'inputs': {'x': 'image<uint>[h, w]'}, 'buffers': {'y': 'image<uint>[h, w]'}, "
                   "'outputs': ['y'], 'stages': [{'map': 'y = x + get_global_id (1)'}]");
  *max_height = HEIGHT / 3;
  result = execute (pipeline, g_hash_table_ref (picture));
  *max_height = real;

  y = clx_pipeline_result_get_output (result, "y", NULL);
  g_assert_true (CLX_IS_IMAGE (y));
  assert_as_whole (pipeline, picture, result);
}

static void
test_crowded_device (void)
{
  g_autoptr (ClxPipeline) pipeline = load (DEVELOP);
  g_autoptr (GHashTable) inputs = make_inputs ();
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxBuffer) most = NULL, rest = NULL;
  GError *error = NULL;

  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  most = clx_buffer_new (context, "uchar", CLX_SIZE (CAPACITY_BYTES * 7 / 8), NULL);
  result = execute (pipeline, g_hash_table_ref (inputs));

  rest = clx_buffer_new (context, "uchar", CLX_SIZE (CAPACITY_BYTES / 8), NULL);
  g_assert_null (clx_pipeline_execute (pipeline, inputs, NULL, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_MEMORY, "has only");
  assert_as_whole (pipeline, inputs, result);
}

/* Half of what the first strips take is too little for any. */
static void
test_room_for_the_thinnest (void)
{
  g_autoptr (ClxPipeline) pipeline = load (DEVELOP);
  g_autoptr (GHashTable) inputs = make_inputs ();
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxBuffer) held = NULL;
  guint64 enough = CAPACITY_BYTES;

  for (guint64 step = CAPACITY_BYTES / 2; step >= 256; step /= 2)
    {
      g_autoptr (ClxExplanation) explanation = NULL;

      limit_device (context, enough - step, CAPACITY_BYTES);
      explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
      enough -= explanation != NULL ? step : 0;
    }

  limit_device (context, enough * 7 / 4, CAPACITY_BYTES);
  held = clx_buffer_new (context, "uchar", CLX_SIZE (enough / 2), NULL);
  result = execute (pipeline, g_hash_table_ref (inputs));
  assert_as_whole (pipeline, inputs, result);
}

/* The table is filled by work that waits for the run to be issued. */
static void
test_order (void)
{
  g_autoptr (ClxPipeline) pipeline = load (LOOK_UP);
  g_autoptr (GHashTable) inputs = make_inputs ();
  g_autoptr (ClxBuffer) table = upload (g_value_get_boxed (g_hash_table_lookup (inputs, "m1")));
  g_autoptr (ClxEvent) gate = make_event (&(Fixture){ context }, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEventList) wait_list = make_wait_list (gate);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GAsyncResult) outcome = NULL;

  g_hash_table_insert (inputs, g_strdup ("m1"), g_boxed_copy (G_TYPE_VALUE, CLX_VALUE (table)));
  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  g_object_unref (clx_memory_fill (CLX_MEMORY (table), CLX_VALUE (7), wait_list, NULL));
  clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &outcome);
  g_object_unref (clx_memory_fill (CLX_MEMORY (table), CLX_VALUE (8), NULL, NULL));
  g_assert_true (clx_event_complete (gate, NULL));
  result = clx_pipeline_execute_finish (pipeline, await_result (&outcome), NULL);

  g_object_unref (clx_memory_fill (CLX_MEMORY (table), CLX_VALUE (7), NULL, NULL));
  assert_as_whole (pipeline, inputs, result);
}

typedef struct
{
  GThread *thread;
  guint64 n_done, n_strips;
} Watcher;

static void
on_progress (ClxPipeline *pipeline, const char *name, guint64 n_done, guint64 n_strips,
             Watcher *self)
{
  g_assert_true (g_thread_self () == self->thread);
  g_assert_cmpstr (name, ==, "strips");
  g_assert_cmpuint (n_done, >, self->n_done);
  self->n_done = n_done;
  self->n_strips = n_strips;
}

static ClxPipelineResult *
execute_somehow (ClxPipeline *pipeline, GHashTable *inputs, gboolean is_async,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GAsyncResult) outcome = NULL;

  if (!is_async)
    return clx_pipeline_execute (pipeline, inputs, cancellable, error);

  clx_pipeline_execute_async (pipeline, inputs, cancellable, keep_result, &outcome);
  return clx_pipeline_execute_finish (pipeline, await_result (&outcome), error);
}

/* Blocking, blocking with a cancellable, and async. */
static void
test_progress (void)
{
  g_autoptr (ClxPipeline) pipeline = load (NORMALISE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GHashTable) inputs = make_inputs ();
  Watcher watcher;

  g_signal_connect (pipeline, "progress", G_CALLBACK (on_progress), &watcher);
  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (ClxPipelineResult) result = NULL;

      watcher = (Watcher){ g_thread_self () };
      result = execute_somehow (pipeline, inputs, i == 2, i > 0 ? cancellable : NULL, NULL);
      g_assert_cmpuint (watcher.n_done, ==, clx_pipeline_result_get_strips (result));
      g_assert_cmpuint (watcher.n_strips, ==, watcher.n_done);
    }

  limit_device (context, 0, 0);
}

/* Three strips hold memory only if they overlap. */
static gpointer
cancel_among_strips (gpointer cancellable)
{
  ClxRuntime *runtime = clx_context_get_runtime (context);

  for (guint n_holding = 0; n_holding < 3; g_thread_yield ())
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runtime->lock);

      n_holding = runtime->turns.n_holding;
    }

  g_cancellable_cancel (cancellable);
  return NULL;
}

/* Each strip would take years. */
static void
test_cancel (gconstpointer is_async)
{
  g_autoptr (ClxPipeline) pipeline =
      load (PIPELINE ("'m0'", "{'repeat': 1000000000000, 'stages': [{'map': 'm0 += 1'}]}"));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GHashTable) inputs = make_inputs ();
  ClxRuntime *runtime = clx_context_get_runtime (context);
  g_autoptr (GError) error = NULL;
  GThread *canceller;

  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  canceller = g_thread_new ("canceller", cancel_among_strips, cancellable);
  g_assert_null (execute_somehow (pipeline, inputs, is_async != NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (canceller);

  limit_device (context, 0, 0);
  g_assert_cmpuint (runtime->allocations.demand.active_bytes, ==, 0);
}

static void
test_close (void)
{
  g_autoptr (ClxPipeline) pipeline = load (DEVELOP), twin = load (DEVELOP);
  g_autoptr (GHashTable) inputs = make_inputs ();
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GAsyncResult) outcome = NULL;

  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &outcome);
  g_assert_true (clx_pipeline_close (pipeline, NULL, NULL));
  result = clx_pipeline_execute_finish (pipeline, await_result (&outcome), NULL);
  assert_as_whole (twin, inputs, result);
}

static void
test_records (void)
{
  g_autoptr (ClxPipeline) pipeline = load (NORMALISE);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GPtrArray) stages = NULL;
  const char *names[] = { "min", "map", "sum", "map#2" };

  clx_pipeline_set_profiling (pipeline, TRUE);
  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  result = execute (pipeline, make_inputs ());
  limit_device (context, 0, 0);

  stages = clx_pipeline_result_list_stages (result);
  g_assert_cmpuint (stages->len, ==, G_N_ELEMENTS (names));
  for (guint i = 0; i < stages->len; i++)
    {
      g_autoptr (GError) error = NULL;
      gint64 duration_ns = clx_stage_record_get_duration_ns (stages->pdata[i], &error);

      g_assert_cmpstr (clx_stage_record_get_name (stages->pdata[i]), ==, names[i]);
      g_assert_cmpuint (clx_stage_record_get_runs (stages->pdata[i]), ==, 1);
      g_assert_no_error (error);
      g_assert_true (duration_ns > 0 || !fixture_has_device_clock ());
    }
}

/* The region is small, but the totals need all of the picture. */
static void
test_region (void)
{
  g_autoptr (ClxPipeline) pipeline = load (NORMALISE);
  g_autoptr (GHashTable) inputs = make_inputs ();
  g_autoptr (ClxPipelineResult) found = NULL, expected = NULL;

  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  found = clx_pipeline_execute_region (pipeline, inputs, "b", CLX_SIZE (30, 7), CLX_SIZE (150, 50),
                                       NULL, NULL);
  limit_device (context, 0, 0);
  expected = clx_pipeline_execute_region (pipeline, inputs, "b", CLX_SIZE (30, 7),
                                          CLX_SIZE (150, 50), NULL, NULL);
  assert_same_outputs (found, expected);
}

static void
test_stream (void)
{
  g_autoptr (ClxPipeline) pipeline = load (DEVELOP);
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (GHashTable) inputs = make_inputs ();
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxStreamItem) item = NULL;

  limit_device (context, CAPACITY_BYTES, CAPACITY_BYTES);
  g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
  item = clx_stream_pull (stream, NULL, NULL);
  result = clx_stream_item_get_result (item, NULL);
  assert_as_whole (pipeline, inputs, result);
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  assorted_init ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/pipeline/strips/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }

  g_test_add_func ("/pipeline/strips/refuse-changes-in-place-and-checks", test_unsplittable_modes);
  g_test_add_func ("/pipeline/strips/refuse-a-call", test_call);
  g_test_add_func ("/pipeline/strips/totals/keep-the-rounding-errors", test_real_totals);
  g_test_add_func ("/pipeline/strips/totals/wrap-around", test_integer_totals);
  g_test_add_func ("/pipeline/strips/totals/keep-a-nan", test_nan);
  g_test_add_func ("/pipeline/strips/take-an-image-that-is-too-tall", test_tall_image);
  g_test_add_func ("/pipeline/strips/get-thinner-on-a-crowded-device", test_crowded_device);
  g_test_add_func ("/pipeline/strips/get-as-thin-as-can-be", test_room_for_the_thinnest);
  g_test_add_func ("/pipeline/strips/take-their-turn-on-device-memory", test_order);
  g_test_add_func ("/pipeline/strips/report-progress", test_progress);
  g_test_add_data_func ("/pipeline/strips/are-cancelled/blocking", NULL, test_cancel);
  g_test_add_data_func ("/pipeline/strips/are-cancelled/async", "", test_cancel);
  g_test_add_func ("/pipeline/strips/end-although-the-pipeline-closes", test_close);
  g_test_add_func ("/pipeline/strips/have-a-record-for-each-stage", test_records);
  g_test_add_func ("/pipeline/strips/give-a-region", test_region);
  g_test_add_func ("/pipeline/strips/give-an-item-of-a-stream", test_stream);
  return workbench_run ();
}
