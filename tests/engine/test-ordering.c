#include "clx-fixture.h"

#include <clexec/clexec-cl.h>

#define N 256

static const char source[] =
    "kernel void inc (global int *a) { a[get_global_id (0)] += 1; }\n"
    "kernel void twice (global int *a) { a[get_global_id (0)] *= 2; }\n"
    "kernel void slow_copy (global const int *a, global int *b, int rounds)\n"
    "{ int i = get_global_id (0); uint v = 2 * i + 1;\n"
    "  for (int k = 0; k < rounds; k++) v = v * v * 2654435761u + (v >> 9 << 1);\n"
    "  b[i] = a[i * (v & 1)]; }\n";

static ClxEvent *
enqueue_behind (Fixture *f, const char *name, ClxBuffer *a, ClxEvent *gate)
{
  g_autoptr (ClxEventList) list = gate != NULL ? make_wait_list (gate) : NULL;

  return enqueue (f, name, CLX_SIZE (N), CLX_ARGS (a), list);
}

static void
test_keeps_issue_order_across_queues (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 3), b = make_ints (f, N, 0);
  g_autoptr (GAsyncResult) timed = NULL;

  g_object_unref (enqueue (f, "slow_copy", CLX_SIZE (N), CLX_ARGS (a, b, 20000), NULL));
  g_object_unref (clx_memory_fill (CLX_MEMORY (a), CLX_VALUE (9), NULL, NULL));
  clx_execution_engine_execute_async (f->engine, fixture_kernel (f, "twice"), CLX_SIZE (N),
                                      CLX_AUTO, CLX_ARGS (b), NULL, NULL, keep_result, &timed);
  g_object_unref (enqueue_behind (f, "inc", b, NULL));

  assert_ints (b, 7);
  assert_ints (a, 9);
  clx_execution_result_unref (
      clx_execution_engine_execute_finish (f->engine, await_result (&timed), NULL));
}

static void
test_holds_work_behind_a_user_event (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 1), other = make_ints (f, N, 1);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEvent) held = enqueue_behind (f, "inc", a, gate);
  g_autoptr (ClxEvent) later = enqueue_behind (f, "twice", a, NULL);

  run (f, "inc", CLX_SIZE (N), CLX_ARGS (other));
  assert_ints (other, 2);
  g_assert_cmpint (clx_event_get_status (held), ==, CLX_EVENT_STATUS_PENDING);
  g_assert_cmpint (clx_event_get_status (later), ==, CLX_EVENT_STATUS_PENDING);

  g_assert_true (clx_event_complete (gate, NULL));
  assert_ints (a, 4);
  g_assert_true (clx_event_wait (later, NULL, NULL));
  g_assert_cmpint (clx_event_get_status (held), ==, CLX_EVENT_STATUS_COMPLETE);
}

static void
test_failure_travels_through_wait_lists_only (Fixture *f)
{
  for (guint fails_first = FALSE; fails_first <= TRUE; fails_first++)
    {
      g_autoptr (ClxBuffer) a = make_ints (f, N, 1), b = make_ints (f, N, 1);
      g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
      g_autoptr (ClxEvent) first = NULL, second = NULL, unrelated = NULL;
      GError *error = NULL;

      g_assert_true (!fails_first || clx_event_fail (gate, "no camera", NULL));
      first = enqueue_behind (f, "inc", a, gate);
      second = enqueue_behind (f, "inc", b, first);
      unrelated = enqueue_behind (f, "twice", a, NULL);
      g_assert_true (fails_first || clx_event_fail (gate, "no camera", NULL));

      clx_event_wait (second, NULL, &error);
      assert_refused (&error, CLX_ERROR_DEPENDENCY_FAILED, "no camera");
      error = clx_event_dup_error (first);
      assert_refused (&error, CLX_ERROR_DEPENDENCY_FAILED, "no camera");
      g_assert_true (clx_event_wait (unrelated, NULL, NULL));
      assert_ints (a, 2);
      assert_ints (b, 1);
    }
}

static void
test_long_chain_fails_without_recursion (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER), last = g_object_ref (gate);
  GError *error = NULL;

  for (guint i = 0; i < 50000; i++)
    {
      g_autoptr (ClxEvent) before = last;

      last = enqueue_behind (f, "inc", a, before);
    }

  clx_event_release (gate);
  clx_event_wait (last, NULL, &error);
  assert_refused (&error, CLX_ERROR_DEPENDENCY_FAILED, "dropped before it was completed");
  assert_ints (a, 0);
}

static void
test_waits_for_another_context (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0), foreign = NULL;
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER), there = NULL, here = NULL;
  g_auto (Fixture) other = { 0 };

  fixture_init (&other, source);
  foreign = make_ints (&other, N, 0);
  there = enqueue_behind (&other, "inc", foreign, gate);
  here = enqueue_behind (f, "inc", a, there);
  g_assert_cmpint (clx_event_get_status (here), ==, CLX_EVENT_STATUS_PENDING);

  g_assert_true (clx_event_complete (gate, NULL));
  assert_ints (a, 1);
  g_assert_cmpint (clx_event_get_status (there), ==, CLX_EVENT_STATUS_COMPLETE);
}

static void
test_cancelling_submits_nothing (Fixture *f)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (ClxBuffer) a = make_ints (f, N, 1);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEventList) list = make_wait_list (gate);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL, blocking_error = NULL;

  clx_execution_engine_execute_async (f->engine, fixture_kernel (f, "inc"), CLX_SIZE (N), CLX_AUTO,
                                      CLX_ARGS (a), list, cancellable, keep_result, &result);
  g_object_unref (enqueue_behind (f, "twice", a, NULL));
  g_cancellable_cancel (cancellable);
  g_assert_true (clx_event_complete (gate, NULL));

  g_assert_null (clx_execution_engine_execute_finish (f->engine, await_result (&result), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (clx_execution_engine_execute (f->engine, fixture_kernel (f, "inc"), CLX_SIZE (N),
                                               CLX_AUTO, CLX_ARGS (a), NULL, cancellable,
                                               &blocking_error));
  g_assert_error (blocking_error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_ints (a, 2);
}

static void
test_memory_outlives_its_objects (Fixture *f)
{
  g_autoptr (ClxBuffer) b = make_ints (f, N, 0), reused = NULL;
  g_autoptr (ClxMemoryPoolStatistics) statistics = NULL;
  ClxBuffer *a = make_ints (f, N, 5);
  int n_rounds = FIXTURE_SIZE (50000, 500);

  g_object_unref (enqueue (f, "slow_copy", CLX_SIZE (N), CLX_ARGS (a, b, n_rounds), NULL));
  g_object_unref (a);

  /* This gets the same memory from the pool while the kernel has yet to read it. */
  reused = make_ints (f, N, 6);
  statistics = clx_memory_pool_get_statistics (clx_context_get_memory_pool (f->context), NULL);
  g_assert_cmpuint (clx_memory_pool_statistics_get_reuses (statistics), ==, 1);
  assert_ints (b, 5);
  assert_ints (reused, 6);
}

static void
test_unwatched_events_stay_flat (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxEventPoolStatistics) statistics = NULL;
  guint count = FIXTURE_SIZE (30000, 10000);

  for (guint i = 0; i < count; i++)
    g_object_unref (enqueue_behind (f, "inc", a, NULL));

  statistics = clx_event_pool_get_statistics (clx_context_get_event_pool (f->context), NULL);
  g_assert_cmpuint (clx_event_pool_statistics_get_created (statistics), <, 10);
  g_assert_cmpuint (clx_event_pool_statistics_get_driver_events (statistics), ==, count);
  g_assert_cmpfloat (clx_event_pool_statistics_get_hit_rate (statistics), >, 0.999);
  assert_ints (a, count);
}

static void
test_closing_an_engine (Fixture *f)
{
  g_autoptr (ClxExecutionEngine) second = clx_execution_engine_new (f->context);
  g_autoptr (ClxBuffer) a = make_ints (f, N, 1), b = make_ints (f, N, 0);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEvent) submitted =
      enqueue (f, "slow_copy", CLX_SIZE (N), CLX_ARGS (a, b, 20000), NULL);
  g_autoptr (ClxEvent) held = enqueue_behind (f, "inc", a, gate);
  g_autoptr (ClxEvent) behind = enqueue_behind (f, "inc", a, NULL);
  g_autoptr (GAsyncResult) result = NULL;
  GError *error = NULL;

  clx_execution_engine_close_async (f->engine, NULL, keep_result, &result);
  clx_execution_engine_enqueue (f->engine, fixture_kernel (f, "inc"), CLX_SIZE (N), CLX_AUTO,
                                CLX_ARGS (a), NULL, &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "engine");
  g_assert_true (clx_execution_engine_close_finish (f->engine, await_result (&result), NULL));
  g_assert_true (clx_execution_engine_close (f->engine, NULL, NULL));

  g_assert_cmpint (clx_event_get_status (submitted), ==, CLX_EVENT_STATUS_COMPLETE);
  clx_event_wait (held, NULL, &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "engine", "user event");
  g_assert_cmpint (clx_event_get_status (behind), ==, CLX_EVENT_STATUS_FAILED);

  g_object_unref (clx_execution_engine_enqueue (second, fixture_kernel (f, "twice"), CLX_SIZE (N),
                                                CLX_AUTO, CLX_ARGS (a), NULL, NULL));
  assert_ints (a, 2);
}

typedef struct
{
  Fixture *f;
  ClxBuffer *a, *b, *c;
  ClxEventList *list;
  ClxEvent *gated, *ungated;
  GAsyncResult *closed;
} Scene;

/* While this runs it holds a, so both readers are queued behind it. */
static gboolean
read_twice_and_close (cl_command_queue queue, gpointer data, GError **error)
{
  Scene *s = data;

  s->gated = enqueue (s->f, "slow_copy", CLX_SIZE (N), CLX_ARGS (s->a, s->b, 0), s->list);
  s->ungated = enqueue (s->f, "slow_copy", CLX_SIZE (N), CLX_ARGS (s->a, s->c, 0), NULL);
  clx_execution_engine_close_async (s->f->engine, NULL, keep_result, &s->closed);
  return TRUE;
}

static void
test_closing_spares_a_reader (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 1), b = make_ints (f, N, 0), c = make_ints (f, N, 0);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER), gated = NULL, ungated = NULL;
  g_autoptr (ClxEventList) list = make_wait_list (gate);
  g_autoptr (GAsyncResult) closed = NULL;
  Scene scene = { f, a, b, c, list };

  g_object_unref (clx_context_enqueue_cl (f->context, &(ClxMemory *){ CLX_MEMORY (a) }, 1, NULL,
                                          read_twice_and_close, &scene, NULL, NULL));
  gated = scene.gated;
  ungated = scene.ungated;
  closed = await_result (&scene.closed);

  g_assert_true (clx_execution_engine_close_finish (f->engine, closed, NULL));
  g_assert_cmpint (clx_event_get_status (gated), ==, CLX_EVENT_STATUS_FAILED);
  g_assert_cmpint (clx_event_get_status (ungated), ==, CLX_EVENT_STATUS_COMPLETE);
  assert_ints (c, 1);
}

#define N_CHAINED FIXTURE_SIZE (3000, 100)

static gpointer
launch_after_all_others (gpointer data)
{
  Scene *s = data;
  g_autoptr (ClxLaunch) launch = clx_launch_new (fixture_kernel (s->f, "inc"));

  clx_launch_set_global_size (launch, CLX_SIZE (N));
  clx_launch_set_arguments (launch, CLX_ARGS (s->a));
  clx_launch_set_collector (launch, s->list);
  clx_launch_set_wait_list (launch, s->list);
  for (guint i = 0, count = N_CHAINED; i < count; i++)
    {
      g_assert_true (clx_execution_engine_enqueue_launch (s->f->engine, launch, NULL));
      if (i % 4 == 0)
        clx_event_list_reset (s->list);
    }

  return NULL;
}

/* A launch that got ahead of one in its wait list would hold the buffer, and both would hang. */
static void
test_threads_share_a_collector (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxEventList) list = clx_event_list_new (0);
  Scene scene = { f, a, .list = list };
  GThread *threads[4];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("launcher", launch_after_all_others, &scene);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);

  assert_ints (a, G_N_ELEMENTS (threads) * N_CHAINED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(path, func) fixture_add_test ("/engine/ordering/" path, source, func)
  ADD ("keeps-issue-order-across-queues", test_keeps_issue_order_across_queues);
  ADD ("holds-work-behind-a-user-event", test_holds_work_behind_a_user_event);
  ADD ("failure-travels-through-wait-lists-only", test_failure_travels_through_wait_lists_only);
  ADD ("long-chain-fails-without-recursion", test_long_chain_fails_without_recursion);
  ADD ("waits-for-another-context", test_waits_for_another_context);
  ADD ("cancelling-submits-nothing", test_cancelling_submits_nothing);
  ADD ("memory-outlives-its-objects", test_memory_outlives_its_objects);
  ADD ("unwatched-events-stay-flat", test_unwatched_events_stay_flat);
  ADD ("closing-an-engine", test_closing_an_engine);
  ADD ("closing-spares-a-reader-beside-a-gated-one", test_closing_spares_a_reader);
  ADD ("threads-share-a-collector", test_threads_share_a_collector);

  return g_test_run ();
}
