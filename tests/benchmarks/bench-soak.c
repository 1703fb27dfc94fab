/* Shows that long use leaves nothing behind, and that a process may exit at any point.
 *
 * Usage: bench-soak [SCALE [launches] [runs] [exits]]
 * Scale 1 is ten million launches, 100,000 pipeline runs and 1,000 processes. */

#include "clx-bench.h"
#include "clx-fault-layer.h"

#include <stdio.h>
#include <unistd.h>

#define COUNT 256
#define BATCH 1000

/* Pools and idle threads come and go within these. */
#define SLACK_BYTES (4 << 20)
#define SLACK_THREADS 4
#define SLACK_HANDLES 32

static const char source[] = "kernel void add (global const int *x, global int *y, int amount)\n"
                             "{ y[get_global_id (0)] = x[get_global_id (0)] + amount; }\n";

static double scale = 1;
static gboolean has_failed;

typedef struct
{
  double heap_bytes, resident_bytes, n_threads, n_files, n_handles;
} Usage;

static guint
count_entries (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n_entries = 0;

  while (g_dir_read_name (dir) != NULL)
    n_entries++;
  return n_entries;
}

static Usage
measure_usage (void)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) pages = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &text, NULL, NULL));
  pages = g_strsplit (text, " ", -1);
  return (Usage){ bench_heap_bytes (), g_ascii_strtod (pages[1], NULL) * getpagesize (),
                  count_entries ("/proc/self/task"), count_entries ("/proc/self/fd"),
                  fault_layer_count_handles () };
}

static void
report_growth (const char *what, double after, double before, double slack)
{
  gboolean is_flat = after <= before + slack;

  printf ("  %-56s %10.0f %10.0f  %s\n", what, after, before, is_flat ? "flat" : "GREW");
  has_failed |= !is_flat;
}

/* The baseline is the usage after the first tenth. */
static void
soak (const char *what, double n_in_full, void (*run_batch) (Fixture *, gpointer), Fixture *fixture,
      gpointer data)
{
  guint n_batches = MAX (n_in_full * scale / BATCH, 2);
  Usage before = { 0 }, after;

  for (guint i = 0; i < n_batches; i++)
    {
      run_batch (fixture, data);
      if (i == n_batches / 10)
        before = measure_usage ();
    }

  after = measure_usage ();
  printf ("After %u %s, and after a tenth of them\n", n_batches * BATCH, what);
  report_growth ("heap, KiB", after.heap_bytes / 1024, before.heap_bytes / 1024, SLACK_BYTES >> 10);
  report_growth ("resident memory, KiB", after.resident_bytes / 1024, before.resident_bytes / 1024,
                 4 * SLACK_BYTES >> 10);
  report_growth ("threads", after.n_threads, before.n_threads, SLACK_THREADS);
  report_growth ("file descriptors", after.n_files, before.n_files, 0);
  report_growth ("OpenCL handles", after.n_handles, before.n_handles, SLACK_HANDLES);
}

static void
enqueue_many (Fixture *fixture, ClxBuffer *x, gsize count, guint n_launches)
{
  for (guint i = 0; i < n_launches; i++)
    g_object_unref (enqueue (fixture, "add", &count, 1, CLX_ARGS (x, x, 1), NULL));
}

static void
launch_batch (Fixture *fixture, gpointer unused)
{
  g_autoptr (ClxBuffer) x = make_ints (fixture, COUNT, 0);
  g_autoptr (ClxExecutionResult) result = NULL;
  g_autoptr (GAsyncResult) ended = NULL;

  enqueue_many (fixture, x, COUNT, BATCH - 1);
  clx_execution_engine_execute_async (fixture->engine, fixture_kernel (fixture, "add"),
                                      CLX_SIZE (COUNT), CLX_AUTO, CLX_ARGS (x, x, 1), NULL, NULL,
                                      keep_result, &ended);
  result = clx_execution_engine_execute_finish (fixture->engine, await_result (&ended), NULL);
  g_assert_nonnull (result);
  assert_ints (x, BATCH);
}

static void
bench_launches (Fixture *fixture)
{
  soak ("launches", 1e7, launch_batch, fixture, NULL);
}

/* y = x + 2 + rounds, by two stages that merge and a loop. */
static ClxPipeline *
build_pipeline (Fixture *fixture)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("soak");
  ClxKernel *add = fixture_kernel (fixture, "add");
  GError *error = NULL;
  ClxPipeline *pipeline;

  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_input (builder, "rounds", "int");
  clx_pipeline_builder_add_buffer (builder, "t", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("x", "t", 1));
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("t", "y", 1));
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE ("rounds"));
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("y", "t", 1));
  clx_pipeline_builder_set_loop_swap (builder, "y", "t");
  clx_pipeline_builder_end_loop (builder);
  clx_pipeline_builder_add_output (builder, "y");

  pipeline = clx_pipeline_builder_build (builder, fixture->engine, NULL, &error);
  g_assert_no_error (error);
  return pipeline;
}

static GHashTable *
make_inputs (int n_rounds)
{
  g_autoptr (ClxArray) zeros = make_array ("int", CLX_SIZE (COUNT), (int[COUNT]){ 0 });

  return clx_inputs_new ("x", CLX_VALUE (zeros), "rounds", CLX_VALUE (n_rounds), NULL);
}

static void
run_once (ClxPipeline *pipeline, gboolean async)
{
  g_autoptr (GHashTable) inputs = make_inputs (2);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GAsyncResult) ended = NULL;
  g_autoptr (ClxMemory) y = NULL;
  GError *error = NULL;

  if (async)
    clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &ended);
  result = async ? clx_pipeline_execute_finish (pipeline, await_result (&ended), &error)
                 : clx_pipeline_execute (pipeline, inputs, NULL, &error);
  g_assert_no_error (error);
  y = clx_pipeline_result_get_output (result, "y", NULL);
  assert_ints (y, 4);
}

static void
run_batch (Fixture *fixture, gpointer pipeline)
{
  for (guint i = 0; i < BATCH; i++)
    run_once (pipeline, i % 2);
}

static void
bench_runs (Fixture *fixture)
{
  g_autoptr (ClxPipeline) pipeline = build_pipeline (fixture);

  soak ("pipeline runs", 1e5, run_batch, fixture, pipeline);
}

/* What a child does before it exits. It closes nothing and frees nothing. */

static void
end_with_result (Fixture *fixture)
{
  run_once (build_pipeline (fixture), FALSE);
}

static void
end_with_launches (Fixture *fixture)
{
  enqueue_many (fixture, make_ints (fixture, 1 << 16, 0), 1 << 16, 100);
}

static void
end_with_loop (Fixture *fixture)
{
  clx_pipeline_execute_async (build_pipeline (fixture), make_inputs (G_MAXINT), NULL, NULL, NULL);
}

static void
end_with_stream (Fixture *fixture)
{
  ClxStream *stream = clx_stream_new (build_pipeline (fixture));

  clx_stream_set_capacity (stream, 64);
  for (guint i = 0; i < 64; i++)
    g_assert_true (clx_stream_push (stream, make_inputs (1000), NULL, NULL));
}

static void
end_with_build (Fixture *fixture)
{
  clx_program_new_from_source_async (fixture->context, "kernel void other (global int *x) {}", NULL,
                                     NULL, NULL, NULL);
}

static const FixtureFunc endings[] = { end_with_result, end_with_launches, end_with_loop,
                                       end_with_stream, end_with_build };

static gpointer
act_as_child (gpointer number)
{
  FixtureFunc ending = endings[GPOINTER_TO_UINT (number) % G_N_ELEMENTS (endings)];
  Fixture fixture;

  alarm (60);
  fixture_init (&fixture, source);
  ending (&fixture);

  /* With work in flight, only the main thread may exit. */
  if (ending == end_with_result && GPOINTER_TO_UINT (number) % 3 == 0)
    exit (0);
  return NULL;
}

/* Every other child leaves all calls to a second thread. */
static int
be_child (guint number)
{
  if (number % 2 == 0)
    act_as_child (GUINT_TO_POINTER (number));
  else
    g_thread_join (g_thread_new ("child", act_as_child, GUINT_TO_POINTER (number)));

  return 0;
}

/* Of every three rounds of endings, one has empty caches. */
static void
run_child (gpointer data, gpointer n_unclean)
{
  guint number = GPOINTER_TO_UINT (data) - 1;
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autofree char *argument = g_strdup_printf ("%u", number);
  g_autofree char *cache = NULL;
  g_autoptr (GSubprocess) child = NULL;
  g_autoptr (GError) error = NULL;

  if (number / G_N_ELEMENTS (endings) % 3 == 0)
    {
      cache = g_dir_make_tmp ("clexec-soak-XXXXXX", &error);
      g_assert_no_error (error);
      g_subprocess_launcher_setenv (launcher, "XDG_CACHE_HOME", cache, TRUE);
      g_subprocess_launcher_setenv (launcher, "POCL_CACHE_DIR", cache, TRUE);
      g_subprocess_launcher_setenv (launcher, "CUDA_CACHE_PATH", cache, TRUE);
    }

  g_subprocess_launcher_unsetenv (launcher, "OPENCL_LAYERS");
  child =
      g_subprocess_launcher_spawn (launcher, &error, "/proc/self/exe", "--child", argument, NULL);
  if (child == NULL || !g_subprocess_wait_check (child, NULL, &error))
    {
      printf ("  Child %u: %s\n", number, error->message);
      g_atomic_int_inc ((int *) n_unclean);
    }

  if (cache != NULL)
    g_spawn_sync (NULL, (char *[]){ "rm", "-r", cache, NULL }, NULL, G_SPAWN_SEARCH_PATH, NULL,
                  NULL, NULL, NULL, NULL, NULL);
}

static void
bench_exits (Fixture *fixture)
{
  guint n_children = MAX (1000 * scale, 1);
  int n_unclean = 0;
  GThreadPool *pool =
      g_thread_pool_new (run_child, &n_unclean, g_get_num_processors (), FALSE, NULL);

  for (guint i = 1; i <= n_children; i++)
    g_thread_pool_push (pool, GUINT_TO_POINTER (i), NULL);
  g_thread_pool_free (pool, FALSE, TRUE);

  printf ("%u of %u processes exited cleanly\n", n_children - n_unclean, n_children);
  has_failed |= n_unclean > 0;
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = {
    { "launches", bench_launches },
    { "runs", bench_runs },
    { "exits", bench_exits },
  };

  if (argc == 3 && g_str_equal (argv[1], "--child"))
    return be_child (g_ascii_strtoull (argv[2], NULL, 10));

  if (argc > 1 && (scale = g_ascii_strtod (argv[1], NULL)) <= 0)
    {
      g_printerr ("Usage: %s [SCALE [launches] [runs] [exits]]\n", argv[0]);
      return 2;
    }

  fault_layer_install ();
  bench_main (MAX (argc - 1, 1), argv + 1, source, benches, G_N_ELEMENTS (benches));
  return has_failed;
}
