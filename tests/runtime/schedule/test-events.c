#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"
#include "clx-fixture.h"

#include <json-glib/json-glib.h>

#define N 256

static const char source[] = "kernel void inc (global int *a) { a[get_global_id (0)] += 1; }\n";

static ClxLaunch *
make_launch (Fixture *f, ClxBuffer *a)
{
  ClxLaunch *launch = clx_launch_new (fixture_kernel (f, "inc"));

  clx_launch_set_global_size (launch, CLX_SIZE (N));
  clx_launch_set_arguments (launch, CLX_ARGS (a));
  return launch;
}

static void
test_pool_counts_what_is_recycled (Fixture *f)
{
  ClxEventPool *pool = clx_context_get_event_pool (f->context);
  g_autoptr (ClxEvent) kept = make_event (f, CLX_EVENT_KIND_PLAIN);
  g_autoptr (ClxEvent) released = make_event (f, CLX_EVENT_KIND_PROFILING), again = NULL;
  g_autoptr (ClxEventPoolStatistics) statistics = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  GError *error = NULL;

  g_object_unref (make_event (f, CLX_EVENT_KIND_USER));
  clx_event_release (released);
  clx_event_release (released);
  clx_event_pool_acquire_async (pool, CLX_EVENT_KIND_USER, "gate", NULL, keep_result, &result);
  again = clx_event_pool_acquire_finish (pool, await_result (&result), NULL);
  g_assert_cmpstr (clx_event_get_name (again), ==, "gate");
  g_assert_cmpint (clx_event_get_kind (again), ==, CLX_EVENT_KIND_USER);

  /* The record of the released event is in use again, and must not show through it. */
  g_assert_cmpint (clx_event_get_status (released), ==, CLX_EVENT_STATUS_RELEASED);
  clx_event_complete (released, &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "released");

  statistics = clx_event_pool_get_statistics (pool, NULL);
  g_assert_cmpuint (clx_event_pool_statistics_get_created (statistics), ==, 3);
  g_assert_cmpuint (clx_event_pool_statistics_get_misses (statistics), ==, 3);
  g_assert_cmpuint (clx_event_pool_statistics_get_recycled (statistics), ==, 2);
  g_assert_cmpuint (clx_event_pool_statistics_get_hits (statistics), ==, 1);
  g_assert_cmpuint (clx_event_pool_statistics_get_active (statistics), ==, 2);
  g_assert_cmpuint (clx_event_pool_statistics_get_pooled (statistics), ==, 1);
  g_assert_cmpuint (clx_event_pool_statistics_get_profiling_queries (statistics), ==, 0);

  clx_event_pool_acquire (pool, CLX_EVENT_KIND_PROFILING, " ", NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "blank");
}

static void
test_a_launch_fills_an_event_once (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxLaunch) launch = make_launch (f, a);
  g_autoptr (ClxEvent) event = make_event (f, CLX_EVENT_KIND_PROFILING);
  GError *error = NULL;

  clx_event_wait (event, NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "no work yet");
  clx_event_complete (event, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "Only a user event");

  clx_launch_set_event (launch, event);
  g_assert_true (clx_execution_engine_enqueue_launch (f->engine, launch, NULL));
  clx_execution_engine_enqueue_launch (f->engine, launch, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "already stands");

  g_assert_true (clx_event_wait (event, NULL, NULL));
  g_assert_cmpint (clx_event_get_queued_ns (event, NULL), >, 0);
  g_assert_cmpint (clx_event_get_queued_ns (event, NULL), <=,
                   clx_event_get_submitted_ns (event, NULL));
  g_assert_cmpint (clx_event_get_submitted_ns (event, NULL), <=,
                   clx_event_get_start_ns (event, NULL));
  g_assert_cmpint (clx_event_get_end_ns (event, NULL) - clx_event_get_start_ns (event, NULL), ==,
                   clx_event_get_duration_ns (event, NULL));
  assert_ints (a, 1);
}

static void
test_times_are_not_available (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEventList) list = make_wait_list (gate);
  g_autoptr (ClxEvent) event = enqueue (f, "inc", CLX_SIZE (N), CLX_ARGS (a), list);
  GError *error = NULL;

  g_assert_cmpint (clx_event_get_start_ns (event, &error), ==, -1);
  assert_refused (&error, CLX_ERROR_NOT_AVAILABLE, "has not ended");

  g_assert_true (clx_event_complete (gate, NULL));
  clx_event_complete (gate, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "already");
  g_assert_true (clx_event_wait (event, NULL, NULL));
  g_assert_cmpint (clx_event_get_duration_ns (event, &error), ==, -1);
  assert_refused (&error, CLX_ERROR_NOT_AVAILABLE, "not timed");
}

static void
test_a_list_collects_and_grows (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxLaunch) launch = make_launch (f, a);
  g_autoptr (ClxEventList) list = clx_event_list_new (2);
  g_autoptr (ClxEvent) last = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  GError *error = NULL;

  clx_launch_set_collector (launch, list);
  clx_launch_set_wait_list (launch, list);
  for (guint i = 0; i < 20; i++)
    g_assert_true (clx_execution_engine_enqueue_launch (f->engine, launch, NULL));
  g_assert_cmpuint (clx_event_list_get_size (list), ==, 20);

  clx_event_list_wait_async (list, NULL, keep_result, &result);
  g_assert_true (clx_event_list_wait_finish (list, await_result (&result), NULL));
  last = clx_event_list_get (list, 19, NULL);
  g_assert_cmpint (clx_event_get_status (last), ==, CLX_EVENT_STATUS_COMPLETE);
  clx_event_list_get (list, 20, &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "index 20", "20 events");

  clx_event_list_reset (list);
  g_assert_cmpuint (clx_event_list_get_size (list), ==, 0);
  g_assert_true (clx_event_list_wait (list, NULL, NULL));

  clx_event_list_close (list);
  clx_event_list_close (list);
  clx_execution_engine_enqueue_launch (f->engine, launch, &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "list");
  assert_ints (a, 20);
}

static gpointer
cancel (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancelling_ends_only_the_wait (Fixture *f)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEventList) list = make_wait_list (gate);
  g_autoptr (GAsyncResult) one = NULL, all = NULL;
  GError *errors[3] = { NULL };
  GThread *thread;

  clx_event_wait_async (gate, cancellable, keep_result, &one);
  clx_event_list_wait_async (list, cancellable, keep_result, &all);
  thread = g_thread_new ("cancel", cancel, cancellable);
  clx_event_wait (gate, cancellable, &errors[0]);
  clx_event_wait_finish (gate, await_result (&one), &errors[1]);
  clx_event_list_wait_finish (list, await_result (&all), &errors[2]);
  g_thread_join (thread);

  for (guint i = 0; i < 3; i++)
    {
      g_assert_error (errors[i], G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_clear_error (&errors[i]);
    }

  g_assert_true (clx_event_fail (gate, "unplugged", NULL));
  clx_event_list_wait (list, NULL, &errors[0]);
  assert_refused (&errors[0], CLX_ERROR_FAILED, "unplugged");
}

static void
test_closing_the_pool (Fixture *f)
{
  ClxEventPool *pool = clx_context_get_event_pool (f->context);
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (GAsyncResult) waited = NULL, closed = NULL;
  GError *error = NULL;

  clx_event_wait_async (gate, NULL, keep_result, &waited);
  clx_event_pool_close_async (pool, NULL, keep_result, &closed);
  g_assert_true (clx_event_pool_close_finish (pool, await_result (&closed), NULL));
  g_assert_true (clx_event_pool_close (pool, NULL, NULL));

  clx_event_wait_finish (gate, await_result (&waited), &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "closed");
  clx_event_pool_get_statistics (pool, &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "event pool");
  clx_execution_engine_enqueue (f->engine, fixture_kernel (f, "inc"), CLX_SIZE (N), CLX_AUTO,
                                CLX_ARGS (a), NULL, &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "event pool");
}

/* Like work that waited for @cause and has ended, while the watcher has not come round to it. */
static ClxFence *
new_unnoticed (ClxFence *ended, ClxFence *cause)
{
  ClxFence *record = clx_fence_acquire (ended->runtime);

  g_assert_cmpint (clRetainEvent (ended->event), ==, CL_SUCCESS);
  record->event = ended->event;
  record->state = CLX_FENCE_SUBMITTED;
  record->causes = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_fence_unref);
  g_ptr_array_add (record->causes, cause);
  return record;
}

static void
test_long_chain_ends_without_recursion (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxEvent) event = enqueue (f, "inc", CLX_SIZE (N), CLX_ARGS (a), NULL);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxHeldFence) ended = clx_event_hold_fence (event, NULL);
  g_autoptr (ClxHeldFence) failed = clx_event_hold_fence (gate, NULL);
  g_autoptr (ClxFence) last = clx_fence_ref (failed);

  g_assert_true (clx_event_wait (event, NULL, NULL));
  g_assert_true (clx_event_fail (gate, "unplugged", NULL));
  for (guint i = 0; i < 100000; i++)
    last = new_unnoticed (ended, last);

  g_assert_true (clx_fence_poll (last));
  g_assert_error (last->error, CLX_ERROR, CLX_ERROR_DEPENDENCY_FAILED);
}

static ClxTiming *
find_timing (GPtrArray *timings, const char *name, ClxActivity activity)
{
  for (guint i = 0; i < timings->len; i++)
    if (g_str_equal (clx_timing_get_name (timings->pdata[i]), name) &&
        clx_timing_get_activity (timings->pdata[i]) == activity)
      return timings->pdata[i];

  g_error ("Nothing is called %s", name);
}

static guint
count_trace_spans (ClxRecording *recording, const char *name)
{
  g_autofree char *text = clx_recording_to_trace_json (recording);
  g_autoptr (JsonNode) root = json_from_string (text, NULL);
  JsonArray *events = json_object_get_array_member (json_node_get_object (root), "traceEvents");
  guint count = 0;

  for (guint i = 0; i < json_array_get_length (events); i++)
    {
      JsonObject *event = json_array_get_object_element (events, i);

      count += g_str_equal (json_object_get_string_member (event, "name"), name) &&
               json_object_get_double_member (event, "dur") > 0;
    }

  return count;
}

static void
test_profiler (Fixture *f)
{
  static const char odd_name[] = "a \"named\"\nevent";
  ClxProfiler *profiler = clx_context_get_profiler (f->context);
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxLaunch) launch = make_launch (f, a);
  g_autoptr (ClxEvent) named = clx_event_pool_acquire (
      clx_context_get_event_pool (f->context), CLX_EVENT_KIND_PROFILING, odd_name, NULL, NULL);
  g_autoptr (ClxRecording) recording = NULL;
  g_autoptr (GPtrArray) timings = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  GError *error = NULL;
  ClxTiming *inc;

  clx_profiler_stop (profiler, NULL, &error);
  assert_refused (&error, CLX_ERROR_FAILED, "No recording");
  run (f, "inc", CLX_SIZE (N), CLX_ARGS (a));

  g_assert_true (clx_profiler_start (profiler, "frame", NULL));
  clx_profiler_start (profiler, "second", &error);
  assert_refused (&error, CLX_ERROR_FAILED, "second");
  g_object_unref (clx_program_new_from_source (f->context, source, NULL, NULL, NULL));
  assert_ints (a, 1);
  for (guint i = 0; i < 40; i++)
    g_assert_true (clx_execution_engine_enqueue_launch (f->engine, launch, NULL));
  clx_launch_set_event (launch, named);
  g_assert_true (clx_execution_engine_enqueue_launch (f->engine, launch, NULL));

  clx_profiler_stop_async (profiler, NULL, keep_result, &result);
  g_assert_false (clx_profiler_is_recording (profiler));
  recording = clx_profiler_stop_finish (profiler, await_result (&result), NULL);
  g_assert_cmpstr (clx_recording_get_name (recording), ==, "frame");
  g_assert_cmpuint (clx_recording_get_n_dropped (recording), ==, 0);

  timings = clx_recording_list_timings (recording);
  g_assert_cmpuint (timings->len, ==, 4);
  g_assert_cmpuint (clx_timing_get_count (find_timing (timings, "<source>", CLX_ACTIVITY_BUILD)),
                    ==, 1);
  g_assert_cmpuint (clx_timing_get_count (find_timing (timings, "download", CLX_ACTIVITY_TRANSFER)),
                    ==, 1);
  inc = find_timing (timings, "inc", CLX_ACTIVITY_KERNEL);
  g_assert_cmpuint (clx_timing_get_count (inc), ==, 40);
  g_assert_cmpint (clx_timing_get_min_ns (inc), <=, clx_timing_get_median_ns (inc));
  g_assert_cmpint (clx_timing_get_median_ns (inc), <=, clx_timing_get_p95_ns (inc));
  g_assert_cmpint (clx_timing_get_p95_ns (inc), <=, clx_timing_get_max_ns (inc));
  g_assert_cmpint (clx_timing_get_total_ns (inc), >=, 40 * clx_timing_get_min_ns (inc));
  g_assert_cmpuint (count_trace_spans (recording, "inc"), ==, 40);
  g_assert_cmpuint (count_trace_spans (recording, odd_name), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(path, func) fixture_add_test ("/runtime/events/" path, source, func)
  ADD ("pool-counts-what-is-recycled", test_pool_counts_what_is_recycled);
  ADD ("a-launch-fills-an-event-once", test_a_launch_fills_an_event_once);
  ADD ("times-are-not-available", test_times_are_not_available);
  ADD ("a-list-collects-and-grows", test_a_list_collects_and_grows);
  ADD ("cancelling-ends-only-the-wait", test_cancelling_ends_only_the_wait);
  ADD ("closing-the-pool", test_closing_the_pool);
  ADD ("long-chain-ends-without-recursion", test_long_chain_ends_without_recursion);
  ADD ("profiler", test_profiler);

  return g_test_run ();
}
