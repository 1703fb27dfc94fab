#include "workbench.h"

static ClxPipeline *pipeline;

static GHashTable *
make_inputs (guint32 value)
{
  g_autoptr (ClxArray) x = count_from (value, 2);

  return INPUT_X (x);
}

static void
push (ClxStream *stream, guint32 value)
{
  g_autoptr (GHashTable) inputs = make_inputs (value);
  g_autoptr (GError) error = NULL;

  clx_stream_push (stream, inputs, NULL, &error);
  g_assert_no_error (error);
}

/* Every item's input is its index. */
static guint64
check_item (ClxStreamItem *item)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxPipelineResult) result = clx_stream_item_get_result (item, &error);
  g_autoptr (ClxArray) y = NULL;
  guint64 index = clx_stream_item_get_index (item);

  g_assert_no_error (error);
  y = clx_pipeline_result_get_array (result, "y", NULL);
  assert_words (g_bytes_ref (clx_array_get_bytes (y)), 3 * index + 1, 3 * index + 4);
  return index;
}

static ClxContext *
pull (ClxStream *stream, guint64 index)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxStreamItem) item = clx_stream_pull (stream, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (check_item (item), ==, index);
  return clx_stream_item_get_context (item);
}

static void
assert_over (ClxStream *stream)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (clx_stream_pull (stream, NULL, &error));
  g_assert_no_error (error);
}

static void
test_one_thread (void)
{
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 50; i++)
    push (stream, i);
  g_assert_true (clx_stream_is_full (stream));
  for (guint i = 0; i < 50; i++)
    pull (stream, i);

  g_assert_null (clx_stream_pull (stream, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
  clx_stream_end (stream);
  assert_over (stream);
  g_assert_false (clx_stream_push (stream, NULL, NULL, NULL));
}

static gpointer
produce (gpointer stream)
{
  for (guint i = 0; i < 500; i++)
    push (stream, i);
  clx_stream_end (stream);
  return NULL;
}

static void
test_two_threads (void)
{
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  GThread *producer = g_thread_new (NULL, produce, stream);

  for (guint i = 0; i < 500; i++)
    pull (stream, i);
  assert_over (stream);
  g_thread_join (producer);
}

static void
test_back_pressure (void)
{
  g_autoptr (ClxStream) stream =
      g_object_new (CLX_TYPE_STREAM, "pipeline", pipeline, "capacity", 2, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) pulled = NULL;
  g_autoptr (ClxStreamItem) item = NULL;
  GAsyncResult *pushed[4] = { NULL };

  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (GHashTable) inputs = make_inputs (MIN (i, 2));

      clx_stream_push_async (stream, inputs, i == 2 ? cancellable : NULL, keep_result, &pushed[i]);
    }

  g_cancellable_cancel (cancellable);
  for (guint i = 0; i < 3; i++)
    g_assert_cmpint (clx_stream_push_finish (stream, await_result (&pushed[i]), NULL), ==, i != 2);
  g_assert_null (pushed[3]);

  clx_stream_end (stream);
  clx_stream_pull_async (stream, NULL, keep_result, &pulled);
  item = clx_stream_pull_finish (stream, await_result (&pulled), NULL);
  g_assert_cmpuint (check_item (item), ==, 0);
  g_assert_true (clx_stream_push_finish (stream, await_result (&pushed[3]), NULL));
  pull (stream, 1);
  pull (stream, 2);
  assert_over (stream);

  for (guint i = 0; i < 4; i++)
    g_object_unref (pushed[i]);
}

static void
test_bad_item (void)
{
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (ClxStreamItem) item = NULL;
  g_autoptr (GError) error = NULL;

  push (stream, 0);
  g_assert_true (clx_stream_push (stream, NULL, NULL, NULL));
  push (stream, 2);

  pull (stream, 0);
  item = clx_stream_pull (stream, NULL, NULL);
  g_assert_null (clx_stream_item_get_result (item, &error));
  assert_says (error, CLX_ERROR_INVALID_ARGUMENT, "Input “x”");
  pull (stream, 2);
}

static void
note_thread (gpointer slot)
{
  *(GThread **) slot = g_thread_self ();
}

static void
test_callers_data (void)
{
  for (guint copies = 0; copies < 2; copies++)
    {
      g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
      guint32 data[] = { 0, 1 };
      GThread *freed_in = NULL;

      clx_stream_set_copies_inputs (stream, copies);
      {
        g_autoptr (GBytes) bytes = g_bytes_new_with_free_func (data, 8, note_thread, &freed_in);
        g_autoptr (ClxArray) x = clx_array_new ("uint", CLX_SIZE (2), bytes, NULL);
        g_autoptr (GHashTable) inputs = INPUT_X (x);

        g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
      }

      if (copies)
        data[0] = data[1] = 99;
      pull (stream, 0);
      while (freed_in == NULL)
        g_main_context_iteration (NULL, TRUE);
      g_assert_true (freed_in == g_thread_self ());
    }
}

static void
test_large_frames (void)
{
  g_autoptr (ClxPipeline) copy = load (WITH_Y "'stages': [{'copy': 'x', 'into': 'y'}]");
  g_autoptr (ClxStream) stream = clx_stream_new (copy);

  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (ClxArray) x = count_from (i, 1234567);
      g_autoptr (GHashTable) inputs = INPUT_X (x);
      g_autoptr (ClxStreamItem) item = NULL;
      g_autoptr (ClxPipelineResult) result = NULL;
      g_autoptr (ClxArray) y = NULL;

      g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
      item = clx_stream_pull (stream, NULL, NULL);
      result = clx_stream_item_get_result (item, NULL);
      y = clx_pipeline_result_get_array (result, "y", NULL);
      g_assert_true (g_bytes_equal (clx_array_get_bytes (y), clx_array_get_bytes (x)));
    }
}

static void
test_latest_only (void)
{
  g_autoptr (ClxPipeline) slow = load (
      "'inputs': {'x': 'uint[n]', 'k': 'uint'}, 'buffers': {'t': 'uint[n]', 'y': 'uint[n]'},"
      "'outputs': ['y'], 'stages': [{'kernel': 'spin', 'size': 'n', 'args': ['x', 't', 1000000]},"
      "{'fill': 'y', 'value': 'k'}]");
  g_autoptr (ClxStream) stream = clx_stream_new (slow);
  g_autoptr (ClxArray) array = count_from (0, 2);
  g_autoptr (ClxBuffer) x = upload (array);
  g_autoptr (ClxPipelineStatistics) statistics = NULL;
  g_autoptr (ClxPipelineResult) last = NULL;
  ClxStreamItem *item;

  clx_stream_set_latest_only (stream, TRUE);
  for (guint k = 0; k < 1000; k++)
    {
      g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (x), "k", CLX_VALUE (k), NULL);

      g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
    }

  clx_stream_end (stream);
  while ((item = clx_stream_pull (stream, NULL, NULL)) != NULL)
    {
      g_clear_pointer (&last, clx_pipeline_result_unref);
      last = clx_stream_item_get_result (item, NULL);
      clx_stream_item_unref (item);
    }

  statistics = clx_pipeline_get_statistics (slow, NULL);
  assert_words (read_output (last, "y"), 999, 999);
  g_assert_cmpuint (clx_pipeline_statistics_get_runs (statistics), <, 500);
}

static void
test_fails_over (void)
{
  g_autoptr (ClxContext) other = open_second_context ();
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (GAsyncResult) slot = NULL;
  guint n_pushed = 0;
  guint n_pulled = 0;

  clx_stream_add_context_async (stream, other, NULL, keep_result, &slot);
  g_assert_true (clx_stream_add_context_finish (stream, await_result (&slot), NULL));

  do
    while (!clx_stream_is_full (stream))
      push (stream, n_pushed++);
  while (pull (stream, n_pulled++) != other);

  g_assert_true (clx_context_close (other, NULL, NULL));
  for (guint i = 0; i < 100; i++)
    {
      push (stream, n_pushed++);
      pull (stream, n_pulled++);
    }

  g_assert_false (clx_stream_add_context (stream, other, NULL, NULL));
  g_assert_true (clx_stream_close (stream, NULL, NULL));
}

static void
test_adds_unasked (void)
{
  g_autoptr (ClxContext) other = open_second_context ();
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (GAsyncResult) unfinished = NULL;

  clx_stream_add_context_async (stream, other, NULL, keep_result, &unfinished);
  await_result (&unfinished);

  /* There is room for four items on each device. */
  for (guint i = 0; i < 8; i++)
    {
      g_assert_false (clx_stream_is_full (stream));
      push (stream, i);
    }
  g_assert_true (clx_stream_close (stream, NULL, NULL));
}

static void
test_closes (void)
{
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (ClxStream) dropped = clx_stream_new (pipeline);
  g_autoptr (ClxStream) bare = g_object_new (CLX_TYPE_STREAM, NULL);
  g_autoptr (GAsyncResult) pulled = NULL;
  g_autoptr (GAsyncResult) closed = NULL;
  g_autoptr (GError) error = NULL;

  push (dropped, 0);
  g_clear_object (&dropped);

  clx_stream_pull_async (stream, NULL, keep_result, &pulled);
  clx_stream_close_async (stream, NULL, keep_result, &closed);
  g_assert_true (clx_stream_close_finish (stream, await_result (&closed), NULL));
  g_assert_null (clx_stream_pull_finish (stream, await_result (&pulled), &error));
  assert_says (error, CLX_ERROR_CLOSED, "stream");
  g_assert_false (clx_stream_push (stream, NULL, NULL, NULL));
  g_assert_true (clx_stream_close (stream, NULL, NULL));

  g_assert_false (clx_stream_push (bare, NULL, NULL, NULL));
  g_assert_false (clx_stream_add_context (bare, context, NULL, NULL));
  g_assert_true (clx_stream_close (bare, NULL, NULL));
}

static void
test_follows_its_pipeline (void)
{
  g_autoptr (ClxPipeline) own = load (WITH_Y "'stages': [{'copy': 'x', 'into': 'y'}]");
  g_autoptr (ClxStream) stream = clx_stream_new (own);
  g_autoptr (GAsyncResult) pulled = NULL;
  g_autoptr (GError) error = NULL;

  clx_stream_pull_async (stream, NULL, keep_result, &pulled);
  while (g_main_context_iteration (NULL, FALSE))
    g_assert_null (pulled);

  g_assert_true (clx_pipeline_close (own, NULL, NULL));
  g_assert_null (clx_stream_pull_finish (stream, await_result (&pulled), &error));
  assert_says (error, CLX_ERROR_CLOSED, "pipeline");
}

int
main (int argc, char **argv)
{
  g_autoptr (ClxPipeline) owned = NULL;

  workbench_init (&argc, &argv);
  pipeline = owned = load (WITH_Y "'stages': [" STAGE ("scale", "x", "y", "3") "]");
  g_test_add_func ("/pipeline/stream/never-leaves-one-thread-waiting-for-itself", test_one_thread);
  g_test_add_func ("/pipeline/stream/keeps-order-between-threads", test_two_threads);
  g_test_add_func ("/pipeline/stream/holds-a-push-until-there-is-room", test_back_pressure);
  g_test_add_func ("/pipeline/stream/goes-on-after-a-bad-item", test_bad_item);
  g_test_add_func ("/pipeline/stream/leaves-the-callers-data-to-the-caller", test_callers_data);
  g_test_add_func ("/pipeline/stream/copies-large-frames-whole", test_large_frames);
  g_test_add_func ("/pipeline/stream/drops-stale-work-but-not-the-last", test_latest_only);
  g_test_add_func ("/pipeline/stream/moves-items-off-a-failed-device", test_fails_over);
  g_test_add_func ("/pipeline/stream/adds-a-device-without-a-finish", test_adds_unasked);
  g_test_add_func ("/pipeline/stream/ends-every-call-on-close", test_closes);
  g_test_add_func ("/pipeline/stream/ends-a-pull-when-the-pipeline-closes",
                   test_follows_its_pipeline);
  return workbench_run ();
}
