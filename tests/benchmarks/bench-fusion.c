#include "clx-bench.h"

#include <stdio.h>

/* Pipelines that careless fusion would slow down, beside their unfused runs. Each takes x and a,
 * which it may change, and gives y. */

static const char source[] =
    "#define I get_global_id (0)\n"
    "#define KERNEL(name, A) kernel void name (global uint *x, global A *a, global uint *y, uint "
    "k)\n"
    "typedef struct { uint count, seen[255]; } Log;\n"
    "KERNEL (count, Log) { y[I] = ++a[I].count + x[I]; }\n"
    "KERNEL (remember, Log) { a[I].seen[y[I] % 255] = y[I]; }\n"
    "KERNEL (flag, uint) { y[I] = x[I] % 4096 == 0; }\n"
    "KERNEL (touch, uint16) { if (y[I]) a[I] += k + 1; }\n"
    "KERNEL (peek, uint16) { if (y[I]) y[I] = a[I].s0 + a[I].sf; }\n"
    "KERNEL (shade, uint) { size_t i = get_global_id (1) * 1024 + I; y[i] = 5 * x[i] + I; }\n"
    "KERNEL (bump, uint) { y[I] += k; }\n"
    "KERNEL (churn, uint)\n"
    "{\n"
    "  uint v = x[I];\n"
    "  for (int r = 0; r < 10000; r++) v = (v ^ v >> 9) * 747796405u + r;\n"
    "  y[I] = v;\n"
    "}\n"
    "KERNEL (scramble, uint)\n"
    "{\n"
    "  uint v = y[I];\n"
    "#pragma unroll\n"
    "  for (int r = 0; r < 64; r++) v = rotate (v ^ k, 5u) * 747796405u + (v >> 13) + r;\n"
    "  y[I] = v;\n"
    "}\n"
    "KERNEL (curve, uint)\n"
    "{\n"
    "  float v = (y[I] & 1023) / 1024.0f;\n"
    "  y[I] = as_uint (pow (sin (v + k) + 2, exp (cos (v))) * log (tanh (v) + 2)) >> 4;\n"
    "}\n"
    "KERNEL (start, uint) { y[I] = x[I]; }\n";

typedef struct
{
  const char *name;
  const char *stages;
  guint n_repeats; /* of the last stage */
  guint n_items;
  guint a_length; /* for each item */
  gboolean is_large_code;
} Case;

static const Case cases[] = {
  { "large-struct", "count remember", 1, 1 << 16, 256 },
  { "rare-write", "flag touch", 1, 1 << 20, 16 },
  { "rare-writes", "flag touch", 2, 1 << 20, 16 },
  { "rare-read", "flag peek", 1, 1 << 20, 16 },
  { "rows-and-sum", "shade sum", 1, 1 << 20, 1 },
  { "few-light", "start bump", 1, 1 << 18, 1 },
  { "few-heavy", "churn bump", 1, 8192, 1 },
  { "few-heavy-and-sum", "churn sum", 1, 8192, 1 },
  { "unrolled", "start scramble", 16, 16384, 1, TRUE },
  { "maths", "start curve", 63, 16384, 1, TRUE },
};

typedef struct
{
  ClxPipeline *pipeline;
  GHashTable *inputs;
  ClxBuffer *a;
} Work;

static void
work_clear (Work *work)
{
  g_clear_object (&work->pipeline);
  g_clear_object (&work->a);
  g_clear_pointer (&work->inputs, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Work, work_clear)

static ClxPipeline *
build (Fixture *fixture, const Case *which)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (which->name);
  g_auto (GStrv) names = g_strsplit (which->stages, " ", -1);
  gboolean sums = g_str_equal (names[1], "sum");
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline;

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_input (builder, "a", "uint[m]");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[n]");
  for (guint i = 0; i <= (sums ? 0 : which->n_repeats); i++)
    clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, names[i > 0]),
                                    g_str_equal (names[0], "shade") ? "1024, n / 1024" : "n",
                                    CLX_ARGS ("x", "a", "y", i));
  if (sums)
    {
      clx_pipeline_builder_add_buffer (builder, "total", "uint");
      clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_SUM, "y", "total");
    }

  clx_pipeline_builder_add_output (builder, sums ? "total" : "y");
  pipeline = clx_pipeline_builder_build (builder, fixture->engine, NULL, &error);
  g_assert_no_error (error);
  return pipeline;
}

static Work
prepare (Fixture *fixture, const Case *which, gboolean fuses)
{
  gsize n_items = which->n_items, a_length = n_items * which->a_length;
  g_autofree guint32 *numbers = g_new (guint32, a_length);
  g_autoptr (ClxBuffer) x = NULL;
  Work work = { build (fixture, which) };

  for (gsize i = 0; i < a_length; i++)
    numbers[i] = i;
  x = make_buffer (fixture, "uint", &n_items, 1, numbers);
  work.a = make_buffer (fixture, "uint", &a_length, 1, numbers);
  work.inputs = clx_inputs_new ("x", CLX_VALUE (x), "a", CLX_VALUE (work.a), NULL);
  clx_pipeline_set_fusion (work.pipeline, fuses);
  return work;
}

static void
execute (gpointer data)
{
  Work *work = data;
  ClxPipelineResult *result = clx_pipeline_execute (work->pipeline, work->inputs, NULL, NULL);

  g_assert_nonnull (result);
  clx_pipeline_result_unref (result);
}

static void
assert_same (gpointer first, gpointer second)
{
  g_autoptr (ClxArray) ours = clx_memory_read (first, NULL, NULL);
  g_autoptr (ClxArray) theirs = clx_memory_read (second, NULL, NULL);

  g_assert_true (g_bytes_equal (clx_array_get_bytes (ours), clx_array_get_bytes (theirs)));
}

/* Returns the number of fused launches. */
static guint
check (Work *fused, Work *unfused)
{
  g_autoptr (ClxPipelineResult) ours =
      clx_pipeline_execute (fused->pipeline, fused->inputs, NULL, NULL);
  g_autoptr (ClxPipelineResult) theirs =
      clx_pipeline_execute (unfused->pipeline, unfused->inputs, NULL, NULL);
  const char *name = *clx_pipeline_result_get_output_names (ours);
  g_autoptr (ClxMemory) found = clx_pipeline_result_get_output (ours, name, NULL);
  g_autoptr (ClxMemory) expected = clx_pipeline_result_get_output (theirs, name, NULL);

  assert_same (found, expected);
  assert_same (fused->a, unfused->a);
  return clx_pipeline_result_get_launches (ours);
}

static void
compare (Fixture *fixture, const Case *which)
{
  g_auto (Work) fused = prepare (fixture, which, TRUE);
  g_auto (Work) unfused = prepare (fixture, which, FALSE);
  BenchCase runs[] = { { execute, &fused }, { execute, &unfused } };
  g_autofree char *what =
      g_strdup_printf ("%s, in %u launches / unfused", which->name, check (&fused, &unfused));

  bench_measure (runs, 2, 15);
  bench_report (what, runs[0].median_us / 1e3, runs[1].median_us / 1e3, "ms", 1.1);
  if (!bench_is_gpu (fixture))
    bench_report ("  in CPU time", runs[0].cpu_median_us / 1e3, runs[1].cpu_median_us / 1e3, "ms",
                  0);
  if (which->is_large_code)
    bench_report_first_runs (which->name);
}

int
main (int argc, char **argv)
{
  g_auto (Fixture) fixture = { 0 };

  fixture_init (&fixture, source);
  for (const Case *which = cases; which < cases + G_N_ELEMENTS (cases); which++)
    if (argc > 1 && !g_strv_contains ((const char *const *) argv + 1, which->name))
      continue;
    else if (argc > 1 && g_str_has_prefix (argv[1], "--cold="))
      {
        g_auto (Work) work = prepare (&fixture, which, g_str_equal (argv[1], "--cold=fused"));

        bench_print_first_runs ((BenchCase){ execute, &work });
      }
    else
      compare (&fixture, which);

  return 0;
}
