/* Eight threads share one context with its pools, one kernel, one pipeline and one buffer.
 * `./dev tsan` runs this under ThreadSanitizer. */

#include "clx-fixture.h"

#define N_THREADS 8
#define COUNT 256

static const char source[] = "kernel void add (global const int *x, global int *y, int amount)\n"
                             "{ y[get_global_id (0)] = x[get_global_id (0)] + amount; }\n";

typedef struct
{
  Fixture *fixture;
  ClxKernel *add;
  ClxPipeline *pipeline;
  ClxBuffer *ones, *total;
  ClxArray *host_ones;
  int n_added; /* to total; atomic */
  int n_rounds, closing_round;
} Shared;

/* Each checks what it gets, and passes on the first error. */
typedef gboolean (*Action) (Shared *shared, int value, GError **error);

static gboolean
holds (gpointer memory, int value, GError **error)
{
  g_autoptr (ClxArray) array = clx_memory_read (memory, NULL, error);

  for (gsize i = 0; array != NULL && i < COUNT; i++)
    g_assert_cmpint (((const int *) g_bytes_get_data (clx_array_get_bytes (array), NULL))[i], ==,
                     value);
  return array != NULL;
}

static ClxBuffer *
new_buffer (Shared *shared, GError **error)
{
  return clx_buffer_new (shared->fixture->context, "int", CLX_SIZE (COUNT), error);
}

static gboolean
launch (Shared *shared, int value, GError **error)
{
  g_autoptr (ClxBuffer) y = new_buffer (shared, error);
  g_autoptr (ClxExecutionResult) result = NULL;

  return y != NULL &&
         (result = clx_execution_engine_execute (
              shared->fixture->engine, shared->add, CLX_SIZE (COUNT), CLX_AUTO,
              CLX_ARGS (shared->ones, y, value), NULL, NULL, error)) != NULL &&
         holds (y, value + 1, error);
}

static gboolean
launch_async (Shared *shared, int value, GError **error)
{
  g_autoptr (ClxBuffer) y = new_buffer (shared, error);
  g_autoptr (ClxExecutionResult) result = NULL;
  g_autoptr (GAsyncResult) ended = NULL;

  if (y == NULL)
    return FALSE;

  clx_execution_engine_execute_async (shared->fixture->engine, shared->add, CLX_SIZE (COUNT),
                                      CLX_AUTO, CLX_ARGS (shared->ones, y, value), NULL, NULL,
                                      keep_result, &ended);
  result =
      clx_execution_engine_execute_finish (shared->fixture->engine, await_result (&ended), error);
  return result != NULL && holds (y, value + 1, error);
}

/* The launch is held for a moment, and with it those of other threads on the same buffer. */
static gboolean
add_to_total (Shared *shared, int value, GError **error)
{
  g_autoptr (ClxEvent) gate =
      clx_event_pool_acquire (clx_context_get_event_pool (shared->fixture->context),
                              CLX_EVENT_KIND_USER, NULL, NULL, error);
  g_autoptr (ClxEventList) wait_list = clx_event_list_new (1);
  g_autoptr (ClxEvent) event = NULL;

  g_atomic_int_add (&shared->n_added, value);
  return gate != NULL && clx_event_list_add (wait_list, gate, error) &&
         (event = clx_execution_engine_enqueue (
              shared->fixture->engine, shared->add, CLX_SIZE (COUNT), CLX_AUTO,
              CLX_ARGS (shared->total, shared->total, value), wait_list, error)) != NULL &&
         clx_event_complete (gate, error);
}

/* Now and then it is large enough to be read by several threads. */
static gboolean
fill_and_read (Shared *shared, int value, GError **error)
{
  gsize count = value % 16 == 0 ? 1 << 20 : COUNT;
  g_autoptr (ClxBuffer) x = clx_buffer_new (shared->fixture->context, "int", &count, 1, error);
  g_autoptr (ClxEvent) event = NULL;

  return x != NULL && (event = clx_memory_fill (CLX_MEMORY (x), CLX_VALUE (value), NULL, error)) &&
         holds (x, value, error);
}

static GHashTable *
make_inputs (Shared *shared, int value)
{
  return clx_inputs_new ("x",
                         value % 4 < 2 ? CLX_VALUE (shared->ones) : CLX_VALUE (shared->host_ones),
                         "amount", CLX_VALUE (value), NULL);
}

static gboolean
has_output (ClxPipelineResult *taken, int value, GError **error)
{
  g_autoptr (ClxPipelineResult) result = taken;
  g_autoptr (ClxMemory) y = NULL;

  return result != NULL && (y = clx_pipeline_result_get_output (result, "y", error)) != NULL &&
         holds (y, 1 + 6 * value, error);
}

static gboolean
run_pipeline (Shared *shared, int value, GError **error)
{
  g_autoptr (GHashTable) inputs = make_inputs (shared, value);

  return has_output (clx_pipeline_execute (shared->pipeline, inputs, NULL, error), value, error);
}

static gboolean
cancel_one_of_two (Shared *shared, int value, GError **error)
{
  g_autoptr (GHashTable) inputs = make_inputs (shared, value);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) cancelled = NULL, kept = NULL;

  clx_pipeline_execute_async (shared->pipeline, inputs, cancellable, keep_result, &cancelled);
  clx_pipeline_execute_async (shared->pipeline, inputs, NULL, keep_result, &kept);
  g_cancellable_cancel (cancellable);

  g_assert_null (clx_pipeline_execute_finish (shared->pipeline, await_result (&cancelled), NULL));
  return has_output (clx_pipeline_execute_finish (shared->pipeline, await_result (&kept), error),
                     value, error);
}

static gboolean
run_stream (Shared *shared, int value, GError **error)
{
  g_autoptr (ClxStream) stream = clx_stream_new (shared->pipeline);
  g_autoptr (GHashTable) inputs = make_inputs (shared, value);
  g_autoptr (ClxStreamItem) item = NULL;

  /* The second item is abandoned. */
  for (guint i = 0; i < 2; i++)
    if (!clx_stream_push (stream, inputs, NULL, error))
      return FALSE;

  return (item = clx_stream_pull (stream, NULL, error)) != NULL &&
         has_output (clx_stream_item_get_result (item, error), value, error);
}

static gboolean
keep_house (Shared *shared, int value, GError **error)
{
  ClxContext *context = shared->fixture->context;
  g_autoptr (ClxProgram) program = clx_program_new_from_source (context, source, NULL, NULL, error);
  g_autoptr (ClxPipelineStatistics) runs = NULL;
  g_autoptr (ClxEventPoolStatistics) events = NULL;

  clx_pipeline_set_fusion (shared->pipeline, value % 2);
  clx_pipeline_set_profiling (shared->pipeline, value % 3 == 0);
  return program != NULL &&
         clx_memory_pool_trim (clx_context_get_memory_pool (context), 0, error) &&
         (runs = clx_pipeline_get_statistics (shared->pipeline, error)) != NULL &&
         (events = clx_event_pool_get_statistics (clx_context_get_event_pool (context), error)) &&
         clx_context_synchronize (context, NULL, error);
}

/* Of two threads that start or stop at once, one is refused. */
static gboolean
toggle_profiler (Shared *shared, int value, GError **error)
{
  ClxProfiler *profiler = clx_context_get_profiler (shared->fixture->context);
  g_autoptr (ClxRecording) recording = NULL;

  if (!clx_profiler_start (profiler, "threads", NULL))
    recording = clx_profiler_stop (profiler, NULL, NULL);
  return TRUE;
}

static gpointer
act (gpointer data)
{
  static const Action actions[] = {
    launch,     launch_async,      add_to_total,    run_pipeline,  run_stream,
    keep_house, cancel_one_of_two, toggle_profiler, fill_and_read,
  };
  g_autoptr (GMainContext) main_context = g_main_context_new ();
  g_autoptr (GError) error = NULL;
  Shared *shared = data;
  int round;

  g_main_context_push_thread_default (main_context);
  while (error == NULL && (round = g_atomic_int_add (&shared->n_rounds, -1)) > 0)
    if (round == shared->closing_round)
      g_assert_true (clx_context_close (shared->fixture->context, NULL, NULL));
    else
      g_assert_true (actions[round % G_N_ELEMENTS (actions)](shared, round / G_N_ELEMENTS (actions),
                                                             &error) == (error == NULL));
  g_main_context_pop_thread_default (main_context);

  if (shared->closing_round == 0 || !g_error_matches (error, CLX_ERROR, CLX_ERROR_CLOSED))
    g_assert_no_error (error);
  return NULL;
}

/* Two stages that merge, and a loop of two rounds. */
static ClxPipeline *
build_pipeline (Fixture *fixture, ClxKernel *add)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("threads");
  GError *error = NULL;
  ClxPipeline *pipeline;

  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_input (builder, "amount", "int");
  clx_pipeline_builder_add_buffer (builder, "t", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("x", "t", "amount"));
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("t", "y", "amount"));
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE (2));
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("y", "t", "amount"));
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("t", "y", "amount"));
  clx_pipeline_builder_end_loop (builder);
  clx_pipeline_builder_add_output (builder, "y");

  pipeline = clx_pipeline_builder_build (builder, fixture->engine, NULL, &error);
  g_assert_no_error (error);
  return pipeline;
}

/* Rounds count down, so round 0 closes nothing. */
static void
share (int n_rounds, int closing_round)
{
  g_auto (Fixture) fixture;
  GThread *threads[N_THREADS];

  fixture_init (&fixture, source);

  ClxKernel *add = fixture_kernel (&fixture, "add");
  g_autoptr (ClxPipeline) pipeline = build_pipeline (&fixture, add);
  g_autoptr (ClxBuffer) ones = make_ints (&fixture, COUNT, 1);
  g_autoptr (ClxBuffer) total = make_ints (&fixture, COUNT, 0);
  g_autoptr (ClxArray) host_ones = clx_memory_read (CLX_MEMORY (ones), NULL, NULL);
  Shared shared = { &fixture, add, pipeline, ones, total, host_ones, 0, n_rounds, closing_round };

  for (guint i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new ("user", act, &shared);
  for (guint i = 0; i < N_THREADS; i++)
    g_thread_join (threads[i]);

  if (closing_round == 0)
    assert_ints (total, shared.n_added);
}

static void
test_sharing (void)
{
  share (g_test_slow () ? 40000 : FIXTURE_SIZE (4000, 100), 0);
}

static void
test_closing (void)
{
  for (int i = 0; i < (g_test_slow () ? 500 : 50); i++)
    share (100, 100 - i % 50);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* G_DEFINE_QUARK() lets threads race to store the same number, which the sanitizer reports. */
  clx_error_quark ();

  g_test_add_func ("/faults/threads/share-everything", test_sharing);
  g_test_add_func ("/faults/threads/one-closes-the-context", test_closing);

  return g_test_run ();
}
