#include "clx-bench.h"

/* Building and planning should grow in step with the number of stages. */

#define N_SAMPLES 9

static const char source[] = "kernel void bump (global const uint *a, global uint *b, uint k)\n"
                             "{ b[get_global_id (0)] = a[get_global_id (0)] + k; }\n"
                             "kernel void turn (global const uint *a, global uint *b, uint k)\n"
                             "{ b[get_global_id (0)] = a[get_global_id (0) ^ 1] + k; }\n";

typedef struct
{
  double seconds;
  double bytes;
} Cost;

static void
describe (ClxPipelineBuilder *builder, ClxKernel *kernel, gboolean is_wide, guint n_stages)
{
  g_autofree char *last = g_strdup ("x");

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  for (guint i = 0; i < n_stages; i++)
    {
      char *name = g_strdup_printf ("b%u", i);

      clx_pipeline_builder_add_buffer (builder, name, "uint[n]");
      clx_pipeline_builder_add_stage (builder, NULL, kernel, "n",
                                      CLX_ARGS (is_wide ? "x" : last, name, 1));
      if (is_wide || i + 1 == n_stages)
        clx_pipeline_builder_add_output (builder, name);
      g_free (last);
      last = name;
    }
}

static void
check (ClxPipeline *pipeline, GHashTable *inputs, guint n_stages, guint32 expected)
{
  g_autoptr (ClxPipelineResult) result = clx_pipeline_execute (pipeline, inputs, NULL, NULL);
  g_autofree char *name = g_strdup_printf ("b%u", n_stages - 1);
  g_autoptr (ClxMemory) output = clx_pipeline_result_get_output (result, name, NULL);
  g_autoptr (ClxArray) array = clx_memory_read (output, NULL, NULL);

  g_assert_cmpuint (*(const guint32 *) g_bytes_get_data (clx_array_get_bytes (array), NULL), ==,
                    expected);
}

static Cost
measure_once (ClxExecutionEngine *engine, ClxKernel *kernel, gboolean is_wide, guint n_stages,
              gboolean is_checked)
{
  g_autoptr (GBytes) zeros = g_bytes_new_take (g_malloc0 (256), 256);
  g_autoptr (ClxArray) x = clx_array_new ("uint", CLX_SIZE (64), zeros, NULL);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxExplanation) explanation = NULL;
  g_autoptr (GError) error = NULL;
  Cost cost = { .bytes = -bench_heap_bytes () };
  gint64 start_us = g_get_monotonic_time ();

  describe (builder, kernel, is_wide, n_stages);
  pipeline = clx_pipeline_builder_build (builder, engine, NULL, &error);
  g_assert_no_error (error);
  explanation = clx_pipeline_explain (pipeline, inputs, NULL, &error);
  g_assert_no_error (error);

  cost.seconds = (double) (g_get_monotonic_time () - start_us) / G_USEC_PER_SEC;
  cost.bytes += bench_heap_bytes ();
  if (is_checked)
    check (pipeline, inputs, n_stages, is_wide ? 1 : n_stages);
  return cost;
}

/* The two sizes take turns. The first round, which compiles and checks, is left out. */
static void
compare (Fixture *fixture, const char *graph, const char *kernel, gboolean is_wide)
{
  g_autofree char *title = g_strdup_printf ("Building and planning %s, 10,000 / 1,000", graph);
  double ms[2][N_SAMPLES];
  double mb[2][N_SAMPLES];

  for (int round = -1; round < N_SAMPLES; round++)
    for (guint i = 0; i < 2; i++)
      {
        Cost cost = measure_once (fixture->engine, fixture_kernel (fixture, kernel), is_wide,
                                  i == 0 ? 10000 : 1000, round < 0);

        ms[i][MAX (round, 0)] = cost.seconds * 1e3;
        mb[i][MAX (round, 0)] = cost.bytes / 1e6;
      }

  bench_report (title, bench_median (ms[0], N_SAMPLES), bench_median (ms[1], N_SAMPLES), "ms", 15);
  bench_report ("  the memory that it holds", bench_median (mb[0], N_SAMPLES),
                bench_median (mb[1], N_SAMPLES), "MB", 15);
}

static void
bench_scale (Fixture *fixture)
{
  compare (fixture, "a chain", "turn", FALSE);
  compare (fixture, "a fused chain", "bump", FALSE);
  compare (fixture, "a wide graph", "bump", TRUE);
}

int
main (int argc, char **argv)
{
  return bench_main (argc, argv, source, &(Bench){ "scale", bench_scale }, 1);
}
