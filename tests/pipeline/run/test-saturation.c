#include "random-graph.h"
#include "regions/assorted.h"

#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"

/* Random graphs run in waves of 1 to 64 at once, with so few queues, workers and bytes of memory
 * that they run out. Each result is compared with that of the stages launched one by one. So are
 * regions and runs in strips, on a device that holds less than one picture.
 *
 * CLX_TEST_RUNS says how many runs to make at least, and CLX_TEST_SEED which graph comes first. */

#define DEFAULT_RUNS 2000
#define MAX_GRAPHS 100
#define MIN_WAVES 16
#define MAX_IN_FLIGHT 64
#define N_VARIANTS 7

#define HEIGHT 100
#define WIDTH 120
#define BOX_SIDE 4
#define N_PICTURES 2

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
  const char *output; /* of which it asks for the box at @origin, or NULL for a whole run */
  gsize origin[2];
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
  GError *error = NULL;

  flight->result = flight->output != NULL
                       ? clx_pipeline_execute_region (flight->pipeline, flight->inputs,
                                                      flight->output, flight->origin, 2,
                                                      CLX_SIZE (BOX_SIDE, BOX_SIDE), NULL, &error)
                       : clx_pipeline_execute (flight->pipeline, flight->inputs, NULL, &error);
  g_assert_no_error (error);
  return NULL;
}

static void
start (Flight *flight, Manner manner)
{
  if (manner == ASYNC_WITH_CANCELS)
    flight->cancellable = g_cancellable_new ();

  if (manner == FROM_THREADS)
    flight->thread = g_thread_new ("user", execute_in_thread, flight);
  else if (flight->output != NULL)
    clx_pipeline_execute_region_async (flight->pipeline, flight->inputs, flight->output,
                                       flight->origin, 2, CLX_SIZE (BOX_SIDE, BOX_SIDE),
                                       flight->cancellable, keep_result, &flight->ended);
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
  else if (flight->output != NULL)
    flight->result = clx_pipeline_execute_region_finish (flight->pipeline,
                                                         await_result (&flight->ended), &error);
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

static void
fly (Flight *flights, guint n_flights, Manner manner, GRand *rand)
{
  for (guint i = 0; i < n_flights; i++)
    {
      start (&flights[i], manner);
      if (g_rand_int_range (rand, 0, 4) == 0)
        g_cancellable_cancel (flights[g_rand_int_range (rand, 0, i + 1)].cancellable);
    }
  for (guint i = 0; i < n_flights; i++)
    finish (&flights[i]);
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
  fly (flights, n_flights, manner, rand);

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

static void
check_part (const Flight *flight, ClxArray *whole)
{
  g_autoptr (ClxArray) found = clx_pipeline_result_get_array (flight->result, "c", NULL);
  const guint32 *ours = g_bytes_get_data (clx_array_get_bytes (found), NULL);
  const guint32 *theirs = g_bytes_get_data (clx_array_get_bytes (whole), NULL);
  gsize height = flight->output != NULL ? BOX_SIDE : HEIGHT;
  gsize width = flight->output != NULL ? BOX_SIDE : WIDTH;

  g_assert_true (flight->output != NULL || clx_pipeline_result_get_strips (flight->result) > 1);
  for (gsize y = 0; y < height; y++)
    g_assert_cmpmem (ours + y * width, width * sizeof *ours,
                     theirs + (flight->origin[0] + y) * WIDTH + flight->origin[1],
                     width * sizeof *ours);
}

static guint
run_wave_of_parts (ClxPipeline *pipeline, GHashTable **inputs, ClxArray **wholes, GRand *rand)
{
  guint n_flights = PICK (rand, 1, 3, 16, MAX_IN_FLIGHT), n_checked = 0;
  Flight flights[MAX_IN_FLIGHT] = { 0 };

  for (guint i = 0; i < n_flights; i++)
    {
      flights[i] = (Flight){ pipeline, .inputs = g_hash_table_ref (inputs[i % N_PICTURES]) };
      if (g_rand_int_range (rand, 0, 3) == 0)
        continue;

      flights[i].output = "c";
      flights[i].origin[0] = g_rand_int_range (rand, 0, HEIGHT - BOX_SIDE + 1);
      flights[i].origin[1] = g_rand_int_range (rand, 0, WIDTH - BOX_SIDE + 1);
    }

  clx_pipeline_set_profiling (pipeline, g_rand_int_range (rand, 0, 4) == 0);
  set_limits (PICK (rand, 1, 2, 15), PICK (rand, 1, 2, 16), HEIGHT * WIDTH * sizeof (guint32) - 1);
  fly (flights, n_flights, g_rand_int_range (rand, 0, N_MANNERS), rand);
  for (guint i = n_flights; i-- > 0;)
    {
      if (flights[i].result != NULL)
        check_part (&flights[i], wholes[i % N_PICTURES]);
      n_checked += flights[i].result != NULL;
      flight_clear (&flights[i]);
    }

  g_assert_true (clx_context_synchronize (context, NULL, NULL));
  g_assert_cmpuint (get_active_bytes (), ==, 0);
  return n_checked;
}

/* If it @needs_total, even a region takes strips. */
static void
test_parts (gconstpointer needs_total)
{
  g_autofree char *members = g_strconcat (
      "'sources': ['assorted.cl'], 'inputs': {'m0': 'uint[h, w]', 'm1': 'uint[256]', "
      "'radius': 'float', 'dx': 'int', 'dy': 'int', 'rounds': 'uint'}, 'outputs': ['c'], "
      "'buffers': {'a': 'uint[h, w]', 'b': 'uint[h, w]', 'c': 'uint[h, w]', 'one': 'uint'}, "
      "'stages': [",
      needs_total != NULL ? "{'reduce': 'sum', 'from': 'm0', 'into': 'one'}"
                          : "{'fill': 'one', 'value': 'rounds'}",
      ", {'kernel': 'look_up', 'size': 'w * h', 'args': ['m0', 'm1', 'a']}, "
      "{'kernel': 'inner', 'size': 'w, h', 'args': ['a', 'b', 'w', 'h']}, {'map': 'c = b + one'}]",
      NULL);
  guint n_runs = get_setting ("CLX_TEST_RUNS", FIXTURE_SIZE (DEFAULT_RUNS, 100)) / 10;
  g_autoptr (GRand) rand = g_rand_new_with_seed (get_setting ("CLX_TEST_SEED", 1));
  g_autoptr (ClxPipeline) pipeline = load (members);
  GHashTable *inputs[N_PICTURES];
  ClxArray *wholes[N_PICTURES];

  clx_pipeline_set_fusion (pipeline, FALSE);
  for (guint i = 0; i < N_PICTURES; i++)
    {
      g_autoptr (ClxPipelineResult) result = NULL;

      inputs[i] = assorted_make_inputs (i, HEIGHT, WIDTH, FALSE);
      result = execute (pipeline, g_hash_table_ref (inputs[i]));
      wholes[i] = clx_pipeline_result_get_array (result, "c", NULL);
    }

  clx_pipeline_set_fusion (pipeline, TRUE);
  limit_device (context, 0, 0);
  for (guint n_checked = 0; n_checked < n_runs;)
    n_checked += run_wave_of_parts (pipeline, inputs, wholes, rand);
  limit_device (context, 0, 0);

  for (guint i = 0; i < N_PICTURES; i++)
    {
      g_hash_table_unref (inputs[i]);
      clx_array_unref (wholes[i]);
    }
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  assorted_init ();
  g_test_add_func ("/pipeline/saturation/every-run-is-right", test_saturation);
  g_test_add_data_func ("/pipeline/saturation/regions-among-strips", NULL, test_parts);
  g_test_add_data_func ("/pipeline/saturation/strips-in-two-passes", "", test_parts);
  return workbench_run ();
}
