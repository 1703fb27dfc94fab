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

/* A stream whose items add to a buffer of two words, and give what it holds then. */
typedef struct
{
  ClxPipeline *pipeline;
  ClxStream *stream;
  ClxBuffer *total;
  ClxEvent *gate; /* until it is completed, nothing happens to the buffer */
  GPtrArray *pushes;
} Counter;

static void
counter_init (Counter *self, ClxExecutionEngine *on)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("counter");
  Fixture fixture = { clx_execution_engine_get_context (on) };
  g_autoptr (ClxEventList) wait_list = NULL;

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_input (builder, "total", "uint[n]");
  clx_pipeline_builder_add_map (builder, NULL, "total += x");
  clx_pipeline_builder_add_output (builder, "total");
  self->pipeline = clx_pipeline_builder_build (builder, on, NULL, NULL);
  self->stream = clx_stream_new (self->pipeline);
  self->total = clx_buffer_new (fixture.context, "uint", CLX_SIZE (2), NULL);
  self->gate = make_event (&fixture, CLX_EVENT_KIND_USER);
  self->pushes = g_ptr_array_new ();

  wait_list = make_wait_list (self->gate);
  g_object_unref (clx_memory_fill (CLX_MEMORY (self->total), CLX_VALUE (0), wait_list, NULL));
}

static void
counter_clear (Counter *self)
{
  for (guint i = 0; i < self->pushes->len; i++)
    {
      g_object_unref (await_result (self->pushes->pdata[i]));
      g_free (self->pushes->pdata[i]);
    }
  g_ptr_array_unref (self->pushes);
  g_object_unref (self->gate);
  g_object_unref (self->total);
  g_clear_object (&self->stream);
  g_object_unref (self->pipeline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Counter, counter_clear)

static void
open_gate (Counter *self)
{
  g_assert_true (clx_event_complete (self->gate, NULL));
}

static GHashTable *
count_inputs (Counter *self, const guint32 *step)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (step, 2 * sizeof *step);
  g_autoptr (ClxArray) x = clx_array_new ("uint", CLX_SIZE (2), bytes, NULL);

  return clx_inputs_new ("x", CLX_VALUE (x), "total", CLX_VALUE (self->total), NULL);
}

static void
count_async (Counter *self, ClxStream *stream, guint n_items, GCancellable *cancellable)
{
  static const guint32 ones[] = { 1, 1 };
  g_autoptr (GHashTable) inputs = count_inputs (self, ones);

  for (guint i = 0; i < n_items; i++)
    {
      GAsyncResult **slot = g_new0 (GAsyncResult *, 1);

      g_ptr_array_add (self->pushes, slot);
      clx_stream_push_async (stream, inputs, cancellable, keep_result, slot);
    }
}

/* The data is the caller's again as soon as the push returns. */
static void
count (Counter *self, guint32 step)
{
  static guint32 data[2];
  g_autoptr (GHashTable) inputs = count_inputs (self, data);

  data[0] = data[1] = step;
  g_assert_true (clx_stream_push (self->stream, inputs, NULL, NULL));
  data[0] = data[1] = 0xdead;
}

static void
assert_pushes (Counter *self, guint first, guint end, gboolean added)
{
  for (guint i = first; i < end; i++)
    g_assert_cmpint (
        clx_stream_push_finish (self->stream, await_result (self->pushes->pdata[i]), NULL), ==,
        added);
}

static void
assert_counts (ClxStream *stream, guint32 first, guint32 last)
{
  for (guint32 total = first; total <= last; total++)
    {
      g_autoptr (ClxStreamItem) item = clx_stream_pull (stream, NULL, NULL);
      g_autoptr (ClxPipelineResult) result = clx_stream_item_get_result (item, NULL);
      g_autoptr (ClxArray) array = clx_pipeline_result_get_array (result, "total", NULL);

      assert_words (g_bytes_ref (clx_array_get_bytes (array)), total, total);
    }
}

static void
reset (Counter *self, guint32 total)
{
  g_object_unref (clx_memory_fill (CLX_MEMORY (self->total), CLX_VALUE (total), NULL, NULL));
}

static void
test_order (void)
{
  g_auto (Counter) counter;

  counter_init (&counter, engine);
  for (guint i = 0; i < 4; i++)
    count (&counter, 1);
  reset (&counter, 100);
  count_async (&counter, counter.stream, 6, NULL);
  reset (&counter, 200);
  count_async (&counter, counter.stream, 2, NULL);
  open_gate (&counter);

  assert_counts (counter.stream, 1, 4);
  assert_counts (counter.stream, 101, 106);
  assert_counts (counter.stream, 201, 202);
  assert_pushes (&counter, 0, 8, TRUE);
}

static void
test_own_output (void)
{
  g_auto (Counter) counter;
  g_autoptr (ClxStreamItem) item = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  counter_init (&counter, engine);
  open_gate (&counter);
  count (&counter, 1);
  item = clx_stream_pull (counter.stream, NULL, NULL);
  result = clx_stream_item_get_result (item, NULL);
  reset (&counter, 5);
  assert_words (read_output (result, "total"), 5, 5);
}

/* Nothing pulls and no main loop runs while these calls block. */
static void
test_needed_items (void)
{
  g_auto (Counter) counter;

  counter_init (&counter, engine);
  open_gate (&counter);
  count_async (&counter, counter.stream, 10, NULL);
  assert_words (read_memory (counter.total), 10, 10);
  count_async (&counter, counter.stream, 10, NULL);
  g_assert_true (clx_context_synchronize (context, NULL, NULL));
  assert_pushes (&counter, 0, 20, TRUE);

  count_async (&counter, counter.stream, 10, NULL);
  count (&counter, 1);
  assert_counts (counter.stream, 1, 31);
}

static void
test_unneeded_items (void)
{
  g_auto (Counter) counter;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  counter_init (&counter, engine);
  open_gate (&counter);
  count_async (&counter, counter.stream, 10, cancellable);
  count_async (&counter, counter.stream, 1, NULL);
  assert_counts (counter.stream, 1, 2);
  g_cancellable_cancel (cancellable);

  assert_words (read_memory (counter.total), 7, 7);
  assert_pushes (&counter, 0, 6, TRUE);
  assert_pushes (&counter, 6, 10, FALSE);
  assert_counts (counter.stream, 3, 7);
}

static void
test_two_streams (void)
{
  g_auto (Counter) counter;
  g_autoptr (ClxStream) other = NULL;

  counter_init (&counter, engine);
  other = clx_stream_new (counter.pipeline);
  count_async (&counter, counter.stream, 10, NULL);
  count_async (&counter, other, 10, NULL);
  count_async (&counter, counter.stream, 10, NULL);
  open_gate (&counter);

  assert_counts (counter.stream, 1, 10);
  assert_counts (counter.stream, 21, 30);
  assert_counts (other, 11, 20);
}

static gpointer
count_in_thread (gpointer counter)
{
  static const guint32 ones[] = { 1, 1 };
  g_autoptr (GHashTable) inputs = count_inputs (counter, ones);

  for (guint i = 0; i < 100; i++)
    {
      g_assert_true (clx_stream_push (((Counter *) counter)->stream, inputs, NULL, NULL));
      if (i % 10 == 0)
        g_bytes_unref (read_memory (((Counter *) counter)->total));
    }

  return NULL;
}

static void
test_order_of_threads (void)
{
  g_auto (Counter) counter;
  GThread *threads[3];

  counter_init (&counter, engine);
  open_gate (&counter);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, count_in_thread, &counter);
  assert_counts (counter.stream, 1, 100 * G_N_ELEMENTS (threads));
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

static void
test_latest_in_order (void)
{
  g_auto (Counter) counter;
  g_autoptr (GAsyncResult) read = NULL;
  g_autoptr (ClxArray) between = NULL;

  counter_init (&counter, engine);
  clx_stream_set_latest_only (counter.stream, TRUE);
  count (&counter, 1);
  reset (&counter, 5);
  count (&counter, 10);
  clx_memory_read_async (CLX_MEMORY (counter.total), NULL, keep_result, &read);
  count (&counter, 100);
  count (&counter, 1000);
  open_gate (&counter);

  assert_words (read_memory (counter.total), 1005, 1005);
  between = clx_memory_read_finish (CLX_MEMORY (counter.total), await_result (&read), NULL);
  assert_words (g_bytes_ref (clx_array_get_bytes (between)), 5, 5);
}

/* The items that are inside take effect, and the pushes that wait for room fail. */
static void
test_close_in_order (gconstpointer closes_pipeline)
{
  g_auto (Counter) counter;

  counter_init (&counter, engine);
  open_gate (&counter);
  count_async (&counter, counter.stream, 10, NULL);
  g_assert_true (closes_pipeline ? clx_pipeline_close (counter.pipeline, NULL, NULL)
                                 : clx_stream_close (counter.stream, NULL, NULL));

  assert_words (read_memory (counter.total), 4, 4);
  assert_pushes (&counter, 0, 4, TRUE);
  assert_pushes (&counter, 4, 10, FALSE);
}

static void
test_close_behind_gate (void)
{
  g_autoptr (ClxContext) other = open_second_context ();
  g_autoptr (ClxExecutionEngine) on = clx_execution_engine_new (other);
  g_auto (Counter) counter;

  counter_init (&counter, on);
  count_async (&counter, counter.stream, 10, NULL);
  g_assert_true (clx_context_close (other, NULL, NULL));
  assert_pushes (&counter, 4, 10, FALSE);
  g_assert_true (clx_stream_close (counter.stream, NULL, NULL));
}

static void
test_close_gated_stream (gconstpointer is_async)
{
  g_auto (Counter) counter;
  g_autoptr (ClxStream) other = NULL;
  g_autoptr (GAsyncResult) closed = NULL;

  counter_init (&counter, engine);
  other = clx_stream_new (counter.pipeline);
  count (&counter, 10);
  count_async (&counter, other, 1, NULL);
  count_async (&counter, counter.stream, 6, NULL);
  if (is_async)
    clx_stream_close_async (counter.stream, NULL, keep_result, &closed);
  g_assert_true (is_async ? clx_stream_close_finish (counter.stream, await_result (&closed), NULL)
                          : clx_stream_close (counter.stream, NULL, NULL));

  open_gate (&counter);
  assert_counts (other, 1, 1);
  assert_words (read_memory (counter.total), 1, 1);
}

static void
test_passes_gated_items (void)
{
  g_auto (Counter) counter;
  g_autoptr (ClxBuffer) free_total = clx_buffer_new (context, "uint", CLX_SIZE (2), NULL);
  ClxBuffer *gated_total;

  counter_init (&counter, engine);
  count_async (&counter, counter.stream, 10, NULL);
  gated_total = counter.total;
  counter.total = free_total;
  reset (&counter, 100);
  count_async (&counter, counter.stream, 5, NULL);
  counter.total = gated_total;
  count_async (&counter, counter.stream, 2, NULL);
  assert_words (read_memory (free_total), 105, 105);

  open_gate (&counter);
  assert_counts (counter.stream, 1, 10);
  assert_counts (counter.stream, 101, 105);
  assert_counts (counter.stream, 11, 12);
}

static void
test_drop_runs_on (void)
{
  g_auto (Counter) counter;

  counter_init (&counter, engine);
  for (guint i = 0; i < 4; i++)
    count (&counter, 1);
  g_clear_object (&counter.stream);
  open_gate (&counter);
  assert_words (read_memory (counter.total), 4, 4);
}

/* Ids count the sources that the main context has been given. */
static guint
count_sources (void)
{
  g_autoptr (GSource) source = g_idle_source_new ();
  guint id = g_source_attach (source, NULL);

  g_source_destroy (source);
  return id;
}

static void
on_pushed (GObject *stream, GAsyncResult *result, gpointer n_left)
{
  g_assert_true (clx_stream_push_finish (CLX_STREAM (stream), result, NULL));
  --*(guint *) n_left;
}

static void
on_pulled (GObject *stream, GAsyncResult *result, gpointer n_pulled)
{
  g_autoptr (ClxStreamItem) item = clx_stream_pull_finish (CLX_STREAM (stream), result, NULL);

  g_assert_cmpuint (check_item (item), ==, (*(guint *) n_pulled)++);
}

/* A main context looks at every source on every turn, so a call that waits must have none. */
static void
test_many_calls (void)
{
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const guint n_items = 300;
  guint before = count_sources (), n_left = n_items, n_pulled = 0;

  for (guint i = 0; i < n_items; i++)
    {
      g_autoptr (GHashTable) inputs = make_inputs (i);

      clx_stream_pull_async (stream, cancellable, on_pulled, &n_pulled);
      clx_stream_push_async (stream, inputs, cancellable, on_pushed, &n_left);
    }

  g_assert_cmpuint (count_sources () - before, <, 20);
  while (n_left > 0 || n_pulled < n_items)
    g_main_context_iteration (NULL, TRUE);
}

static guint
count_entries (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint n_entries = 0;

  while (g_dir_read_name (folder) != NULL)
    n_entries++;
  return n_entries;
}

static void
test_many_streams (void)
{
  g_autoptr (GPtrArray) streams = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_descriptors = count_entries ("/proc/self/fd");
  guint n_threads = count_entries ("/proc/self/task");

  for (guint i = 0; i < 200; i++)
    {
      g_ptr_array_add (streams, clx_stream_new (pipeline));
      push (streams->pdata[i], 0);
      pull (streams->pdata[i], 0);
    }

  g_assert_cmpuint (count_entries ("/proc/self/fd"), <, n_descriptors + 50);
  g_assert_cmpuint (count_entries ("/proc/self/task"), <, n_threads + 50);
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
  g_test_add_func ("/pipeline/stream/gives-a-waiting-call-no-source", test_many_calls);
  g_test_add_func ("/pipeline/stream/needs-no-thread-or-descriptor", test_many_streams);
  g_test_add_func ("/pipeline/stream/keeps-the-callers-buffer-as-an-output", test_own_output);
  g_test_add_func ("/pipeline/stream/order/is-that-of-the-calls", test_order);
  g_test_add_func ("/pipeline/stream/order/lets-in-what-other-work-waits-for", test_needed_items);
  g_test_add_func ("/pipeline/stream/order/leaves-out-a-cancelled-push", test_unneeded_items);
  g_test_add_func ("/pipeline/stream/order/holds-between-streams", test_two_streams);
  g_test_add_func ("/pipeline/stream/order/holds-between-threads", test_order_of_threads);
  g_test_add_func ("/pipeline/stream/order/leaves-out-stale-items", test_latest_in_order);
  g_test_add_func ("/pipeline/stream/order/holds-when-the-stream-is-dropped", test_drop_runs_on);
  g_test_add_func ("/pipeline/stream/order/lets-an-item-pass-gated-ones", test_passes_gated_items);
  g_test_add_data_func ("/pipeline/stream/order/lets-a-gated-stream-close", NULL,
                        test_close_gated_stream);
  g_test_add_data_func ("/pipeline/stream/order/lets-a-gated-stream-close-async",
                        GINT_TO_POINTER (TRUE), test_close_gated_stream);
  g_test_add_func ("/pipeline/stream/order/lets-a-gated-context-close", test_close_behind_gate);
  g_test_add_data_func ("/pipeline/stream/order/holds-when-the-stream-closes", NULL,
                        test_close_in_order);
  g_test_add_data_func ("/pipeline/stream/order/holds-when-the-pipeline-closes",
                        GINT_TO_POINTER (TRUE), test_close_in_order);
  return workbench_run ();
}
