#include "clx-bench.h"

#include <stdio.h>
#include <sys/resource.h>

/* What the host feels while the device works: a timer's lateness, CPU use, and cancellation. */

#define N_ITEMS 4096
#define TRANSFER_BYTES ((gsize) 256 << 20)

/* After each launch a[i] is one more, however long it churned. */
static const char source[] =
    "kernel void churn (global const int *a, global int *b, int rounds)\n"
    "{\n"
    "  int i = get_global_id (0);\n"
    "  uint v = i * 2 + 1;\n"
    "  for (int k = 0; k < rounds; k++) v = v * v * 2654435761u + (v >> 9 << 1);\n"
    "  b[i] = a[i ^ 1] + (v & 1);\n"
    "}\n";

typedef struct
{
  GSource *timer;
  double due_us, worst_us;
} Watch;

static gboolean
on_tick (gpointer data)
{
  Watch *watch = data;
  double now_us = bench_now_us ();

  watch->worst_us = MAX (watch->worst_us, now_us - watch->due_us);
  watch->due_us = now_us + 1000;
  return G_SOURCE_CONTINUE;
}

static void
watch_start (Watch *watch)
{
  *watch = (Watch){ g_timeout_source_new (1), bench_now_us () + 1000 };
  g_source_set_callback (watch->timer, on_tick, watch, NULL);
  g_source_attach (watch->timer, NULL);
}

static void
watch_report (Watch *watch, const char *during)
{
  g_autofree char *what = g_strdup_printf ("worst lateness of a 1 ms timer: %s / 4 ms", during);

  on_tick (watch);
  g_source_destroy (watch->timer);
  g_source_unref (watch->timer);
  bench_report (what, watch->worst_us / 1e3, 4, "ms", 1);
}

static int
get_rounds_for (Fixture *f, ClxBuffer *a, ClxBuffer *b, double wanted_ms)
{
  for (int rounds = 100;; rounds *= 4)
    {
      g_autoptr (ClxExecutionResult) result =
          clx_execution_engine_execute (f->engine, fixture_kernel (f, "churn"), CLX_SIZE (N_ITEMS),
                                        CLX_AUTO, CLX_ARGS (a, b, rounds), NULL, NULL, NULL);
      double took_ms = clx_execution_result_get_duration_ns (result, NULL) / 1e6;

      if (took_ms > 20)
        return (int) (rounds * wanted_ms / took_ms);
    }
}

/* Stages of 2 ms each, which cannot be fused. */
static ClxPipeline *
make_chain (Fixture *f, guint n_stages)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("chain");
  g_autoptr (ClxBuffer) a = make_ints (f, N_ITEMS, 0), b = make_ints (f, N_ITEMS, 0);
  int rounds = get_rounds_for (f, a, b, 2);

  clx_pipeline_builder_add_input (builder, "a", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "b", "int[n]");
  for (guint i = 0; i < n_stages; i++)
    clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (f, "churn"), "n",
                                    CLX_ARGS (i % 2 ? "b" : "a", i % 2 ? "a" : "b", rounds));
  clx_pipeline_builder_add_output (builder, "a");
  return clx_pipeline_builder_build (builder, f->engine, NULL, NULL);
}

static void
watch_cold_build (Fixture *f)
{
  g_autofree char *text =
      g_strdup_printf ("kernel void k (global int *a) { a[get_global_id (0)] = %d; }",
                       g_random_int_range (1, G_MAXINT));
  g_autoptr (GAsyncResult) built = NULL, ran = NULL;
  g_autoptr (ClxBuffer) a = make_buffer (f, "int", CLX_SIZE (N_ITEMS), NULL);
  g_autoptr (ClxProgram) program = NULL;
  g_autoptr (ClxKernel) kernel = NULL;
  Watch watch;

  watch_start (&watch);
  clx_program_new_from_source_async (f->context, text, NULL, NULL, keep_result, &built);
  program = clx_program_new_from_source_finish (await_result (&built), NULL);
  kernel = clx_program_get_kernel (program, "k", NULL);
  clx_execution_engine_execute_async (f->engine, kernel, CLX_SIZE (N_ITEMS), CLX_AUTO, CLX_ARGS (a),
                                      NULL, NULL, keep_result, &ran);
  clx_execution_result_unref (
      clx_execution_engine_execute_finish (f->engine, await_result (&ran), NULL));
  watch_report (&watch, "cold build");
  assert_ints (a, (int) g_ascii_strtoll (strrchr (text, '=') + 1, NULL, 10));
}

static void
watch_transfers (Fixture *f)
{
  g_autoptr (GBytes) bytes =
      g_bytes_new_take (memset (g_malloc (TRANSFER_BYTES), 7, TRANSFER_BYTES), TRANSFER_BYTES);
  g_autoptr (ClxArray) array = clx_array_new ("uchar", CLX_SIZE (TRANSFER_BYTES), bytes, NULL),
                       back = NULL;
  g_autoptr (GAsyncResult) written = NULL, read = NULL;
  g_autoptr (ClxBuffer) buffer = NULL;
  Watch watch;

  watch_start (&watch);
  clx_buffer_new_from_array_async (f->context, array, NULL, keep_result, &written);
  buffer = clx_buffer_new_from_array_finish (await_result (&written), NULL);
  clx_memory_read_async (CLX_MEMORY (buffer), NULL, keep_result, &read);
  back = clx_memory_read_finish (CLX_MEMORY (buffer), await_result (&read), NULL);
  watch_report (&watch, "256 MiB up, down");
  g_assert_true (g_bytes_equal (clx_array_get_bytes (back), bytes));
}

static void
watch_pipeline (Fixture *f)
{
  g_autoptr (ClxPipeline) pipeline = make_chain (f, 1000);
  g_autoptr (ClxBuffer) a = make_ints (f, N_ITEMS, 0);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (a), NULL);
  g_autoptr (GAsyncResult) result = NULL;
  Watch watch;

  watch_start (&watch);
  clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &result);
  clx_pipeline_result_unref (clx_pipeline_execute_finish (pipeline, await_result (&result), NULL));
  watch_report (&watch, "2 s pipeline");
  assert_ints (a, 1000);
}

static gboolean
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

static void
run_loop_for (guint ms)
{
  gboolean is_over = FALSE;

  g_timeout_add (ms, set_flag, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
}

static void
bench_timer (Fixture *f)
{
  Watch watch;

  /* The loop's first turn connects to the memory monitor. */
  run_loop_for (100);
  watch_start (&watch);
  run_loop_for (1000);
  watch_report (&watch, "idle, 1 s");

  watch_cold_build (f);
  watch_transfers (f);
  watch_pipeline (f);
}

static double
get_cpu_us (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e6 + usage.ru_utime.tv_usec +
         usage.ru_stime.tv_usec;
}

/* On a CPU the kernel is the host's own load. */
static void
bench_cpu (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N_ITEMS, 0), b = make_ints (f, N_ITEMS, 0);
  int rounds = get_rounds_for (f, a, b, 1000);

  for (guint is_async = FALSE; bench_is_gpu (f) && is_async <= TRUE; is_async++)
    {
      g_autoptr (GAsyncResult) result = NULL;
      double cpu_us = get_cpu_us (), start_us = bench_now_us ();

      if (is_async)
        {
          clx_execution_engine_execute_async (f->engine, fixture_kernel (f, "churn"),
                                              CLX_SIZE (N_ITEMS), CLX_AUTO, CLX_ARGS (a, b, rounds),
                                              NULL, NULL, keep_result, &result);
          clx_execution_result_unref (
              clx_execution_engine_execute_finish (f->engine, await_result (&result), NULL));
        }
      else
        {
          run (f, "churn", CLX_SIZE (N_ITEMS), CLX_ARGS (a, b, rounds));
        }

      bench_report (is_async ? "host CPU time / wall time, async wait"
                             : "host CPU time / wall time, blocking wait",
                    (get_cpu_us () - cpu_us) / 1e3, (bench_now_us () - start_us) / 1e3, "ms", 0.05);
      assert_ints (b, 1);
    }
}

static void
bench_cancel (Fixture *f)
{
  g_autoptr (ClxPipeline) pipeline = make_chain (f, 5000);
  g_autoptr (ClxBuffer) a = make_ints (f, N_ITEMS, 0);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (a), NULL);
  double times[7];

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GAsyncResult) result = NULL;
      g_autoptr (GError) error = NULL;
      double start_us;

      clx_pipeline_execute_async (pipeline, inputs, cancellable, keep_result, &result);
      run_loop_for (300 + 3 * i);
      start_us = bench_now_us ();
      g_cancellable_cancel (cancellable);
      g_assert_null (clx_pipeline_execute_finish (pipeline, await_result (&result), &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_assert_true (clx_context_synchronize (f->context, NULL, NULL));
      times[i] = bench_now_us () - start_us;
    }

  bench_report ("from cancelling a 10 s pipeline to an idle device / 50 ms",
                bench_median (times, G_N_ELEMENTS (times)) / 1e3, 50, "ms", 1);
}

static ClxPipelineResult *
move_slider (ClxPipeline *pipeline, GHashTable *inputs, guint n_moves, double *last_us)
{
  g_autoptr (GCancellable) cancellable = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  ClxPipelineResult *last;

  for (guint i = 0; i < n_moves; i++)
    {
      g_autoptr (GCancellable) soon = g_cancellable_new ();

      clx_pipeline_execute_async (pipeline, inputs, soon, NULL, NULL);
      run_loop_for (16);
      g_cancellable_cancel (soon);
    }

  *last_us = bench_now_us ();
  cancellable = g_cancellable_new ();
  clx_pipeline_execute_async (pipeline, inputs, cancellable, keep_result, &result);
  last = clx_pipeline_execute_finish (pipeline, await_result (&result), NULL);
  *last_us = bench_now_us () - *last_us;
  return last;
}

/* Sixty times a second a run of one long kernel is cancelled, and the next is started. */
static void
bench_slider (Fixture *f)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("slider");
  g_autoptr (ClxBuffer) a = make_ints (f, N_ITEMS, 0), b = make_ints (f, N_ITEMS, 0);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (a), NULL);
  g_autoptr (ClxMemoryPoolStatistics) statistics = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  const gsize run_bytes = 8 << 20;
  double times[2][7];

  clx_pipeline_builder_add_input (builder, "a", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "b", "int[2097152]");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (f, "churn"), "n",
                                  CLX_ARGS ("a", "b", get_rounds_for (f, a, b, 70)));
  clx_pipeline_builder_add_output (builder, "b");
  pipeline = clx_pipeline_builder_build (builder, f->engine, NULL, NULL);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (times[0]); i++)
    {
      g_autoptr (ClxPipelineResult) result =
          move_slider (pipeline, inputs, i % 2 ? 60 : 0, &times[i % 2][i / 2]);
      g_autoptr (ClxMemory) output = clx_pipeline_result_get_output (result, "b", NULL);
      g_autofree int *values = read_all (output);

      g_assert_cmpint (values[N_ITEMS - 1], ==, 1);
    }

  statistics = clx_memory_pool_get_statistics (clx_context_get_memory_pool (f->context), NULL);
  bench_report ("the run after 60 cancelled ones / one run",
                bench_median (times[1], G_N_ELEMENTS (times[1])) / 1e3,
                bench_median (times[0], G_N_ELEMENTS (times[0])) / 1e3, "ms", 3);
  bench_report ("peak memory of those runs / one run",
                clx_memory_pool_statistics_get_peak_bytes (statistics) / 0x1p20, run_bytes / 0x1p20,
                "MiB", 3);
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = { { "timer", bench_timer },
                                   { "cpu", bench_cpu },
                                   { "cancel", bench_cancel },
                                   { "slider", bench_slider } };

  return bench_main (argc, argv, source, benches, G_N_ELEMENTS (benches));
}
