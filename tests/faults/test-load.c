/* More work than the device can take at once. The lazy driver stands still where a test needs the
 * device to be busy. */

#include "trial.h"

#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"

#define COUNT 256
#define BYTES (COUNT * sizeof (int))
#define N_MOVES 60

typedef struct
{
  Trial trial;
  ClxRuntime *runtime;
} Load;

/* FALSE if the test is skipped. */
static gboolean
load_init (Load *self, const Scenario *scenario)
{
  g_autoptr (ClxDevice) device = trial_new_device (FALSE);

  fault_layer_set_lazy (!fixture_is_simulated ());
  trial_init (&self->trial, device, scenario, TRUE);
  self->runtime = clx_context_get_runtime (self->trial.fixture.context);
  if (fixture_is_simulated ())
    g_test_skip ("Oclgrind cannot hold a command behind a user event, as the lazy driver does");
  return !fixture_is_simulated ();
}

static void
load_clear (Load *self)
{
  trial_clear (&self->trial);
  fault_layer_set_lazy (0);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Load, load_clear)

static void
describe_add (ClxPipelineBuilder *builder, Fixture *fixture)
{
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_input (builder, "amount", "int");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "add"), "n",
                                  CLX_ARGS ("x", "y", "amount"));
  clx_pipeline_builder_add_output (builder, "y");
}

static const Scenario add_scenario = { "add", describe_add };

static GAsyncResult **
start_run (Load *self, const GValue *x, int amount, GCancellable *cancellable)
{
  g_autoptr (GHashTable) inputs = clx_inputs_new ("x", x, "amount", CLX_VALUE (amount), NULL);
  GAsyncResult **slot = trial_add_slot (&self->trial);

  clx_pipeline_execute_async (self->trial.pipeline, inputs, cancellable, keep_result, slot);
  return slot;
}

static ClxMemory *
finish_run (Load *self, GAsyncResult **slot, GError **error)
{
  g_autoptr (ClxPipelineResult) result =
      clx_pipeline_execute_finish (self->trial.pipeline, await_result (slot), error);

  return result != NULL ? clx_pipeline_result_get_output (result, "y", error) : NULL;
}

/* With a single worker, all that was handed to it before has been submitted afterwards. */
static void
let_work_submit (Load *self)
{
  g_autoptr (ClxArray) empty = make_array ("int", CLX_SIZE (0), NULL);

  g_thread_pool_set_max_threads (self->runtime->workers, 1, NULL);
  clx_buffer_new_from_array_async (self->trial.fixture.context, empty, NULL, keep_result,
                                   trial_add_slot (&self->trial));
  g_object_unref (clx_buffer_new_from_array_finish (trial_await (&self->trial), NULL));
}

static guint64
count_commands (Load *self)
{
  g_autoptr (ClxQueuePoolStatistics) statistics =
      clx_context_get_queue_pool_statistics (self->trial.fixture.context, NULL);

  return clx_queue_pool_statistics_get_commands (statistics);
}

typedef enum
{
  RUNS_ONE_BY_ONE, /* each is cancelled as the next begins, as under a slider */
  RUNS_AT_ONCE,
  LAUNCHES,
} Moves;

static void
test_cancelled_work_stays_on_the_host (gconstpointer data)
{
  g_autoptr (GPtrArray) cancellables = g_ptr_array_new_with_free_func (g_object_unref);
  Moves moves = GPOINTER_TO_INT (data);
  g_auto (Load) load;
  Fixture *f = &load.trial.fixture;
  GAsyncResult **last = NULL;

  if (!load_init (&load, &add_scenario))
    return;

  g_autoptr (ClxBuffer) x = make_ints (f, COUNT, 1000);
  g_autoptr (ClxMemory) y = moves == LAUNCHES ? CLX_MEMORY (make_ints (f, COUNT, 0)) : NULL;

  fault_layer_pause (TRUE);
  for (int i = 0; i <= N_MOVES; i++)
    {
      g_ptr_array_add (cancellables, g_cancellable_new ());
      if (moves == LAUNCHES)
        clx_execution_engine_execute_async (
            f->engine, fixture_kernel (f, "add"), CLX_SIZE (COUNT), CLX_AUTO, CLX_ARGS (x, y, i),
            NULL, cancellables->pdata[i], keep_result, last = trial_add_slot (&load.trial));
      else
        last = start_run (&load, CLX_VALUE (x), i, cancellables->pdata[i]);

      let_work_submit (&load);
      if (moves != RUNS_AT_ONCE && i < N_MOVES)
        g_cancellable_cancel (cancellables->pdata[i]);
    }
  for (int i = N_MOVES; i-- > 0;)
    g_cancellable_cancel (cancellables->pdata[i]);
  fault_layer_pause (FALSE);

  if (moves == LAUNCHES)
    clx_execution_result_unref (
        clx_execution_engine_execute_finish (f->engine, await_result (last), NULL));
  else
    y = finish_run (&load, last, NULL);

  assert_ints (y, 1000 + N_MOVES);
  g_assert_cmpuint (count_commands (&load), ==, moves == RUNS_AT_ONCE ? 3 : 2);
  g_assert_cmpuint (load.runtime->allocations.peak_bytes, <=, 4 * BYTES);
  for (guint i = 0; i < load.trial.slots->len; i++)
    await_result (load.trial.slots->pdata[i]);
}

static void
await_turns (Load *self, guint n_holding, guint n_waiting)
{
  for (gboolean is_there = FALSE; !is_there; g_thread_yield ())
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->runtime->lock);

      is_there = self->runtime->turns.n_holding == n_holding &&
                 self->runtime->turns.n_waiting == n_waiting;
    }
}

/* A run needs two buffers, and its result keeps one. The first stands still in its upload. */
static void
test_runs_wait_for_memory (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  GAsyncResult **first, **cancelled, **second;
  g_auto (Load) load;

  if (!load_init (&load, &add_scenario))
    return;

  g_autoptr (ClxArray) x = make_array ("int", CLX_SIZE (COUNT), (int[COUNT]){ 0 });

  load.runtime->allocations.capacity_bytes = 3 * BYTES;
  fault_layer_pause (TRUE);
  first = start_run (&load, CLX_VALUE (x), 1, NULL);
  await_turns (&load, 1, 0);
  cancelled = start_run (&load, CLX_VALUE (x), 0, cancellable);
  await_turns (&load, 1, 1);
  g_cancellable_cancel (cancellable);
  await_turns (&load, 1, 0);
  await_result (cancelled);
  second = start_run (&load, CLX_VALUE (x), 2, NULL);
  await_turns (&load, 1, 1);
  fault_layer_pause (FALSE);

  g_autoptr (ClxMemory) ones = finish_run (&load, first, NULL);
  g_autoptr (ClxMemory) twos = finish_run (&load, second, NULL);
  assert_ints (ones, 1);
  assert_ints (twos, 2);

  /* Nothing in flight will give back what the application holds. */
  g_assert_null (finish_run (&load, start_run (&load, CLX_VALUE (x), 3, NULL), &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_MEMORY, "“y”", "has only");
}

static void
describe_branches (ClxPipelineBuilder *builder, Fixture *fixture)
{
  describe_add (builder, fixture);
  clx_pipeline_builder_add_buffer (builder, "z", "int[n]");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "mirror"), "n",
                                  CLX_ARGS ("x", "z"));
  clx_pipeline_builder_add_output (builder, "z");
}

static void
test_branches_share_a_queue (void)
{
  g_auto (Load) load;

  if (!load_init (&load, &(Scenario){ "branches", describe_branches }))
    return;

  load.runtime->queues.max_leasable = 1;
  g_autoptr (ClxBuffer) x = make_ints (&load.trial.fixture, COUNT, 7);

  /* Then each branch's last command has an event of its own. */
  clx_pipeline_set_profiling (load.trial.pipeline, TRUE);
  g_autoptr (ClxPipelineResult) result = clx_pipeline_execute_finish (
      load.trial.pipeline, await_result (start_run (&load, CLX_VALUE (x), 1, NULL)), NULL);
  g_autoptr (ClxMemory) z = clx_pipeline_result_get_output (result, "z", NULL);

  assert_ints (z, 7);
}

/* The driver may be busy with a compile, and releasing anything would then wait for it. */
static void
test_letting_go_calls_no_driver (void)
{
  g_autoptr (ClxDevice) device = trial_new_device (FALSE);
  g_auto (Trial) trial;
  Fixture *f = &trial.fixture;
  GAsyncResult **ran, **launched, **closed;

  trial_init (&trial, device, &add_scenario, TRUE);
  clx_memory_pool_set_limit_bytes (clx_context_get_memory_pool (f->context), 0);
  clx_pipeline_set_profiling (trial.pipeline, TRUE);

  ClxBuffer *x = make_ints (f, COUNT, 1);
  ClxBuffer *view = clx_buffer_view (x, 512, "int", CLX_SIZE (8), NULL);
  ClxEvent *event = enqueue (f, "add", CLX_SIZE (8), CLX_ARGS (view, view, 1), NULL);
  GHashTable *inputs = clx_inputs_new ("x", CLX_VALUE (x), "amount", CLX_VALUE (1), NULL);

  fault_layer_forbid_thread (TRUE);
  clx_pipeline_execute_async (trial.pipeline, inputs, NULL, keep_result,
                              ran = trial_add_slot (&trial));
  clx_execution_engine_execute_async (f->engine, fixture_kernel (f, "mirror"), CLX_SIZE (1),
                                      CLX_AUTO, CLX_ARGS (x, view), NULL, NULL, keep_result,
                                      launched = trial_add_slot (&trial));
  clx_pipeline_result_unref (
      clx_pipeline_execute_finish (trial.pipeline, await_result (ran), NULL));
  clx_execution_result_unref (
      clx_execution_engine_execute_finish (f->engine, await_result (launched), NULL));
  clx_pipeline_close_async (trial.pipeline, NULL, keep_result, closed = trial_add_slot (&trial));
  g_assert_true (clx_pipeline_close_finish (trial.pipeline, await_result (closed), NULL));

  g_hash_table_unref (inputs);
  g_object_unref (event);
  g_object_unref (view);
  g_object_unref (x);
  g_clear_object (&f->program);
  g_clear_object (&trial.pipeline);
  fault_layer_forbid_thread (FALSE);
}

/* The device is wrongly taken for one that needs no flush. */
static void
test_a_poll_flushes (void)
{
  g_auto (Load) load;
  Fixture *f = &load.trial.fixture;

  if (!load_init (&load, NULL))
    return;

  g_autoptr (ClxBuffer) x = make_ints (f, COUNT, 0);
  load.runtime->device->starts_unflushed = TRUE;
  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (ClxEvent) event =
          clx_execution_engine_enqueue (f->engine, fixture_kernel (f, "add"), CLX_SIZE (COUNT),
                                        CLX_AUTO, CLX_ARGS (x, x, 1), NULL, NULL);

      while (clx_event_get_status (event) != CLX_EVENT_STATUS_COMPLETE)
        g_thread_yield ();
    }
  assert_ints (x, 3);
}

int
main (int argc, char **argv)
{
  trials_init (&argc, &argv);
  g_test_add_data_func ("/faults/load/cancelled-runs-stay-on-the-host/one-by-one",
                        GINT_TO_POINTER (RUNS_ONE_BY_ONE), test_cancelled_work_stays_on_the_host);
  g_test_add_data_func ("/faults/load/cancelled-runs-stay-on-the-host/at-once",
                        GINT_TO_POINTER (RUNS_AT_ONCE), test_cancelled_work_stays_on_the_host);
  g_test_add_data_func ("/faults/load/cancelled-launches-stay-on-the-host",
                        GINT_TO_POINTER (LAUNCHES), test_cancelled_work_stays_on_the_host);
  g_test_add_func ("/faults/load/runs-wait-for-memory", test_runs_wait_for_memory);
  g_test_add_func ("/faults/load/branches-may-share-a-queue", test_branches_share_a_queue);
  g_test_add_func ("/faults/load/a-poll-flushes", test_a_poll_flushes);
  g_test_add_func ("/faults/load/letting-go-calls-no-driver", test_letting_go_calls_no_driver);
  return g_test_run ();
}
