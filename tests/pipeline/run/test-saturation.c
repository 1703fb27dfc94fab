#include "random-graph.h"

#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"

/* Random graphs run in waves of 1 to 64 at once, with so few queues, workers and bytes of memory
 * that they run out. Each result is compared with that of the stages launched one by one.
 *
 * CLX_TEST_RUNS says how many runs to make at least, and CLX_TEST_SEED which graph comes first. */

#define DEFAULT_RUNS 2000
#define MAX_GRAPHS 100
#define MIN_WAVES 16
#define MAX_IN_FLIGHT 64
#define N_VARIANTS 7

typedef enum
{
  FROM_THREADS,
  ASYNC,
  ASYNC_WITH_CANCELS,
  N_MANNERS,
} Manner;

typedef struct
{
  ClxPipeline *pipeline;
  const RandomRun *run;
  GHashTable *inputs;
  GCancellable *cancellable;
  GThread *thread;
  GAsyncResult *ended;
  ClxPipelineResult *result;
} Flight;

#define PICK(rand, ...)                                                                            \
  ((guint[]){ __VA_ARGS__ }[g_rand_int_range (rand, 0, G_N_ELEMENTS (((guint[]){ __VA_ARGS__ })))])

static guint64
get_active_bytes (void)
{
  g_autoptr (ClxMemoryPoolStatistics) statistics =
      clx_memory_pool_get_statistics (clx_context_get_memory_pool (context), NULL);

  return clx_memory_pool_statistics_get_active_bytes (statistics);
}

static void
set_limits (guint n_queues, guint n_workers, guint64 memory_bytes)
{
  ClxRuntime *runtime = clx_context_get_runtime (context);

  runtime->queues.max_leasable = n_queues;
  g_thread_pool_set_max_threads (runtime->workers, n_workers, NULL);
  runtime->allocations.capacity_bytes = memory_bytes;
}

/* Room for all results of a wave, and for what one run needs besides. */
static guint64
measure_least_memory (const Flight *flight, guint n_flights, gboolean on_device)
{
  g_autoptr (GHashTable) inputs = random_run_make_inputs (flight->run, on_device);
  guint64 before = get_active_bytes ();
  g_autoptr (ClxPipelineResult) result = execute (flight->pipeline, g_hash_table_ref (inputs));

  return before + (n_flights - 1) * (get_active_bytes () - before) +
         clx_pipeline_result_get_peak_bytes (result);
}

static gpointer
execute_in_thread (gpointer data)
{
  Flight *flight = data;

  flight->result = execute (flight->pipeline, g_hash_table_ref (flight->inputs));
  return NULL;
}

static void
start (Flight *flight, Manner manner)
{
  if (manner == ASYNC_WITH_CANCELS)
    flight->cancellable = g_cancellable_new ();

  if (manner == FROM_THREADS)
    flight->thread = g_thread_new ("user", execute_in_thread, flight);
  else
    clx_pipeline_execute_async (flight->pipeline, flight->inputs, flight->cancellable, keep_result,
                                &flight->ended);
}

static void
finish (Flight *flight)
{
  g_autoptr (GError) error = NULL;

  if (flight->thread != NULL)
    g_thread_join (flight->thread);
  else
    flight->result =
        clx_pipeline_execute_finish (flight->pipeline, await_result (&flight->ended), &error);

  if (!g_cancellable_is_cancelled (flight->cancellable) ||
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_assert_no_error (error);
}

static void
flight_clear (Flight *flight)
{
  g_clear_pointer (&flight->result, clx_pipeline_result_unref);
  g_clear_object (&flight->ended);
  g_clear_object (&flight->cancellable);
  g_hash_table_unref (flight->inputs);
}

/* Returns how many results were checked. */
static guint
run_wave (ClxPipeline *pipeline, RandomRun **runs, GRand *rand)
{
  guint n_flights = PICK (rand, 1, 2, 3, 8, 16, 32, MAX_IN_FLIGHT, MAX_IN_FLIGHT);
  guint n_queues = PICK (rand, 1, 2, 3, 5, 15), n_workers = PICK (rand, 1, 2, 16);
  Manner manner = g_rand_int_range (rand, 0, N_MANNERS);
  gboolean on_device = g_rand_boolean (rand);
  Flight flights[MAX_IN_FLIGHT] = { 0 };
  guint n_checked = 0;

  clx_pipeline_set_fusion (pipeline, g_rand_boolean (rand));
  clx_pipeline_set_profiling (pipeline, g_rand_int_range (rand, 0, 4) == 0);
  for (guint i = 0; i < n_flights; i++)
    {
      flights[i] = (Flight){ pipeline, runs[g_rand_int_range (rand, 0, N_VARIANTS)] };
      flights[i].inputs = random_run_make_inputs (flights[i].run, on_device);
    }

  set_limits (n_queues, n_workers, measure_least_memory (flights, n_flights, on_device));
  for (guint i = 0; i < n_flights; i++)
    {
      start (&flights[i], manner);
      if (g_rand_int_range (rand, 0, 4) == 0)
        g_cancellable_cancel (flights[g_rand_int_range (rand, 0, i + 1)].cancellable);
    }
  for (guint i = 0; i < n_flights; i++)
    finish (&flights[i]);

  /* From the last, which has had the least time to finish if it claimed so too early. */
  for (guint i = n_flights; i-- > 0;)
    {
      if (flights[i].result != NULL)
        random_run_check (flights[i].run, flights[i].inputs, flights[i].result);
      n_checked += flights[i].result != NULL;
      flight_clear (&flights[i]);
    }

  g_assert_true (clx_context_synchronize (context, NULL, NULL));
  set_limits (n_queues, n_workers, G_MAXUINT64);
  return n_checked;
}

static void
test_saturation (void)
{
  guint n_runs = get_setting ("CLX_TEST_RUNS", FIXTURE_SIZE (DEFAULT_RUNS, 100));
  guint seed = get_setting ("CLX_TEST_SEED", 1);
  guint n_checked = 0;

  for (; n_checked < n_runs; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (RandomGraph) graph = random_graph_new (seed);
      g_autoptr (ClxPipeline) pipeline = random_graph_build (graph);
      guint goal = n_checked + n_runs / MAX_GRAPHS;
      RandomRun *runs[N_VARIANTS];

      for (guint i = 0; i < N_VARIANTS; i++)
        runs[i] = random_run_new (graph, i);
      for (guint i = 0; n_checked < goal || (i < MIN_WAVES && n_checked < n_runs); i++)
        n_checked += run_wave (pipeline, runs, rand);
      for (guint i = 0; i < N_VARIANTS; i++)
        random_run_free (runs[i]);
    }

  g_test_message ("%u runs were right, up to seed %u", n_checked, seed - 1);
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/saturation/every-run-is-right", test_saturation);
  return workbench_run ();
}
