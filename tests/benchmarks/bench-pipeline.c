#include "clx-bench.h"

#include <math.h>

/* Pipelines beside the same work on the raw API. */

#define SMALL 4096
#define SIDE 64

static const char source[] =
    "kernel void affine (global const float *a, global float *b, float g, float c, int n)\n"
    "{ int i = get_global_id (0); if (i < n) b[i] = a[i] * g + c; }\n"
    "kernel void relax (global const float *a, global float *b)\n"
    "{\n"
    "  int x = get_global_id (0), y = get_global_id (1);\n"
    "  b[y * 64 + x] = 1 + (a[y * 64 + (x + 1) % 64] + a[(y + 1) % 64 * 64 + x]) / 2;\n"
    "}\n"
    "kernel void drive (global float *a, float t)\n"
    "{ a[get_global_id (1) * 64 + get_global_id (0)] += t; }\n"
    "kernel void bump (global const float *a, global float *b)\n"
    "{ b[get_global_id (0)] = a[get_global_id (0)] + 1; }\n";

/* What one comparison works with. */
typedef struct
{
  Raw raw;
  ClxPipeline *pipeline;
  GHashTable *inputs;
  guint count;
  guint n_dims;
  gboolean shrinks;
  gsize size_bytes;
  cl_mem memory[2];
  cl_kernel kernels[2];
} Work;

static void
work_clear (Work *work)
{
  g_clear_object (&work->pipeline);
  g_clear_pointer (&work->inputs, g_hash_table_unref);
  for (guint i = 0; i < 2; i++)
    {
      g_clear_pointer (&work->memory[i], clReleaseMemObject);
      g_clear_pointer (&work->kernels[i], clReleaseKernel);
    }
  if (work->raw.queue != NULL)
    raw_clear (&work->raw);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Work, work_clear)

static void
compare (const char *title, double limit, guint n_rounds, BenchCase ours, BenchCase baseline)
{
  BenchCase cases[] = { ours, baseline };

  bench_measure (cases, 2, n_rounds);
  bench_report (title, cases[0].median_us / 1e3, cases[1].median_us / 1e3, "ms", limit);
}

static void
prepare_raw (Work *work, Fixture *fixture, const char *kernel, gsize size_bytes)
{
  raw_init (&work->raw, fixture, source);
  work->size_bytes = size_bytes;
  for (guint i = 0; i < 2; i++)
    work->memory[i] = raw_buffer (&work->raw, size_bytes);

  for (guint i = 0; i < 2 && kernel != NULL; i++)
    {
      work->kernels[i] = raw_kernel (&work->raw, kernel);
      CL (clSetKernelArg (work->kernels[i], 0, sizeof (cl_mem), &work->memory[i]));
      CL (clSetKernelArg (work->kernels[i], 1, sizeof (cl_mem), &work->memory[1 - i]));
    }
}

static void
launch_raw (gpointer data)
{
  Work *work = data;

  for (guint i = 0; i < work->count; i++)
    CL (clEnqueueNDRangeKernel (work->raw.queue, work->kernels[i % 2], work->n_dims, NULL,
                                (gsize[]){ SIDE, SIDE }, (gsize[]){ SIDE, 4 }, 0, NULL, NULL));
  CL (clFinish (work->raw.queue));
}

static void
copy_raw (gpointer data)
{
  Work *work = data;

  CL (clEnqueueCopyBuffer (work->raw.queue, work->memory[0], work->memory[1], 0, 0,
                           work->size_bytes, 0, NULL, NULL));
  CL (clFinish (work->raw.queue));
}

static void
execute (gpointer data)
{
  Work *work = data;

  clx_pipeline_result_unref (clx_pipeline_execute (work->pipeline, work->inputs, NULL, NULL));
}

static ClxPipelineBuilder *
start (const char *declaration, const char *output)
{
  ClxPipelineBuilder *builder = clx_pipeline_builder_new (NULL);

  clx_pipeline_builder_add_input (builder, "x", declaration);
  clx_pipeline_builder_add_buffer (builder, "a", declaration);
  clx_pipeline_builder_add_buffer (builder, "b", declaration);
  clx_pipeline_builder_add_output (builder, output);
  return builder;
}

/* Builds, and checks the last element of the output for an input of @length times @value. */
static void
finish (Work *work, Fixture *fixture, ClxPipelineBuilder *builder, gsize length, float value,
        double expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxBuffer) x = clx_buffer_new (fixture->context, "float", &length, 1, NULL);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxMemory) output = NULL;
  g_autoptr (ClxArray) array = NULL;
  const float *data;

  g_object_unref (clx_memory_fill (CLX_MEMORY (x), CLX_VALUE (value), NULL, NULL));
  work->inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
  work->pipeline = clx_pipeline_builder_build (builder, fixture->engine, NULL, &error);
  g_assert_no_error (error);
  clx_pipeline_tune (work->pipeline, work->inputs, NULL, &error);
  g_assert_no_error (error);

  result = clx_pipeline_execute (work->pipeline, work->inputs, NULL, NULL);
  output =
      clx_pipeline_result_get_output (result, *clx_pipeline_result_get_output_names (result), NULL);
  array = clx_memory_read (output, NULL, NULL);
  data = g_bytes_get_data (clx_array_get_bytes (array), &length);
  g_assert_cmpfloat (fabs (data[length / sizeof *data - 1] / expected - 1), <, 1e-6);
}

static void
bench_replay (Fixture *fixture)
{
  g_autoptr (ClxPipelineBuilder) builder = start ("float[n]", "b");
  g_auto (Work) work = { .count = 100, .n_dims = 1 };

  for (guint i = 0; i < work.count; i++)
    {
      clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "bump"), "n",
                                      CLX_ARGS (i == 0  ? "x"
                                                : i % 2 ? "a"
                                                        : "b",
                                                i % 2 ? "b" : "a"));
      clx_pipeline_builder_set_local_size (builder, NULL, "64");
    }
  finish (&work, fixture, builder, SIDE, 0, work.count);
  clx_pipeline_set_fusion (work.pipeline, FALSE);
  prepare_raw (&work, fixture, "bump", SIDE * sizeof (float));
  compare ("100 stages replayed / 100 raw launches", 1.15, 1001, (BenchCase){ execute, &work },
           (BenchCase){ launch_raw, &work });
}

static void
bench_loop (Fixture *fixture)
{
  g_autoptr (ClxPipelineBuilder) builder = start ("float[n]", "a");
  g_auto (Work) work = { .count = 10000, .n_dims = 2 };

  clx_pipeline_builder_add_copy (builder, NULL, "x", "a");
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE (work.count));
  clx_pipeline_builder_set_loop_swap (builder, "a", "b");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "relax"), "64, 64",
                                  CLX_ARGS ("a", "b"));
  clx_pipeline_builder_set_local_size (builder, NULL, "64, 4");
  clx_pipeline_builder_end_loop (builder);
  finish (&work, fixture, builder, SMALL, 0, work.count);
  prepare_raw (&work, fixture, "relax", SMALL * sizeof (float));
  compare ("10,000 rounds of a stencil / a raw loop", 1.15, 15, (BenchCase){ execute, &work },
           (BenchCase){ launch_raw, &work });
}

static void
drive_raw (gpointer data)
{
  Work *work = data;

  for (guint i = 0; i < work->count; i++)
    {
      float t = (float) (i % 2);
      gsize rows = work->shrinks ? SIDE - (i + 1) % SIDE : SIDE;

      CL (clSetKernelArg (work->kernels[0], 1, sizeof t, &t));
      CL (clEnqueueNDRangeKernel (work->raw.queue, work->kernels[0], 2, NULL,
                                  (gsize[]){ SIDE, rows }, (gsize[]){ SIDE, work->shrinks ? 1 : 4 },
                                  0, NULL, NULL));
    }
  CL (clFinish (work->raw.queue));
}

static void
compare_indexed (Fixture *fixture, gboolean shrinks)
{
  g_autoptr (ClxPipelineBuilder) builder = start ("float[n]", "a");
  g_auto (Work) work = { .count = 10000, .shrinks = shrinks };

  clx_pipeline_builder_add_copy (builder, NULL, "x", "a");
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE (work.count));
  clx_pipeline_builder_set_loop_index (builder, "t");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "drive"),
                                  shrinks ? "64, 64 - (t + 1) % 64" : "64, 64",
                                  CLX_ARGS ("a", "1.0 * (t % 2)"));
  if (!shrinks)
    clx_pipeline_builder_set_local_size (builder, NULL, "64, 4");
  clx_pipeline_builder_end_loop (builder);
  finish (&work, fixture, builder, SMALL, 1, 1 + floor (work.count / (shrinks ? SIDE : 2.0)));

  prepare_raw (&work, fixture, NULL, SMALL * sizeof (float));
  work.kernels[0] = raw_kernel (&work.raw, "drive");
  CL (clSetKernelArg (work.kernels[0], 0, sizeof (cl_mem), &work.memory[0]));
  compare (shrinks ? "10,000 rounds over a changing range / a raw loop"
                   : "10,000 rounds with an index / a raw loop",
           1.15, 15, (BenchCase){ execute, &work }, (BenchCase){ drive_raw, &work });
}

static void
bench_index (Fixture *fixture)
{
  compare_indexed (fixture, FALSE);
  compare_indexed (fixture, TRUE);
}

static void
bench_chain (Fixture *fixture)
{
  gboolean is_cpu = !bench_is_gpu (fixture);
  gsize length = (gsize) 1 << (is_cpu ? 25 : 26);
  g_autoptr (ClxPipelineBuilder) builder = start ("float[n]", "b");
  g_auto (Work) work = { 0 };

  for (guint i = 0; i < 8; i++)
    clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "affine"), "n",
                                    CLX_ARGS (i == 0  ? "x"
                                              : i % 2 ? "a"
                                                      : "b",
                                              i % 2 ? "b" : "a", 2, 1, "n"));
  finish (&work, fixture, builder, length, 1, 511);
  prepare_raw (&work, fixture, NULL, length * sizeof (float));
  compare ("Eight guarded kernels, fused / one buffer copy", is_cpu ? 1.0 : 1.03, 31,
           (BenchCase){ execute, &work }, (BenchCase){ copy_raw, &work });
}

static void
bench_sum (Fixture *fixture)
{
  const gsize length = (gsize) 1 << 26;
  g_autoptr (ClxPipelineBuilder) builder = start ("float[n]", "total");
  g_auto (Work) work = { 0 };

  clx_pipeline_builder_add_buffer (builder, "total", "float");
  clx_pipeline_builder_add_map (builder, NULL, "a = x * x");
  clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_SUM, "a", "total");
  finish (&work, fixture, builder, length, 1.1F, (double) (1.1F * 1.1F) * (double) length);
  prepare_raw (&work, fixture, NULL, length * sizeof (float));
  compare ("Map and sum of 2^26 floats / one buffer copy", bench_is_gpu (fixture) ? 0.7 : 0, 31,
           (BenchCase){ execute, &work }, (BenchCase){ copy_raw, &work });
}

/* The sum comes first among the outputs, which is the one that finish() checks. */
static void
prepare_summary (Work *work, Fixture *fixture, guint n_reductions)
{
  static const char *const names[] = {
    [CLX_REDUCTION_SUM] = "total", [CLX_REDUCTION_MIN] = "least", [CLX_REDUCTION_MAX] = "most"
  };
  const gsize length = (gsize) 1 << 26;
  g_autoptr (ClxPipelineBuilder) builder = start ("float[n]", "total");
  g_autoptr (ClxPipelineResult) result = NULL;

  for (guint i = 0; i < n_reductions; i++)
    {
      clx_pipeline_builder_add_buffer (builder, names[i], "float");
      clx_pipeline_builder_add_reduce (builder, NULL, i, "x", names[i]);
      if (i != CLX_REDUCTION_SUM)
        clx_pipeline_builder_add_output (builder, names[i]);
    }
  finish (work, fixture, builder, length, 1.1F, (double) 1.1F * (double) length);

  result = clx_pipeline_execute (work->pipeline, work->inputs, NULL, NULL);
  for (guint i = CLX_REDUCTION_MIN; i < n_reductions; i++)
    {
      g_autoptr (ClxMemory) output = clx_pipeline_result_get_output (result, names[i], NULL);
      g_autofree float *found = read_all (output);

      g_assert_cmpfloat (*found, ==, 1.1F);
    }
}

static void
bench_summary (Fixture *fixture)
{
  g_auto (Work) all = { 0 };
  g_auto (Work) sum = { 0 };

  prepare_summary (&all, fixture, 3);
  prepare_summary (&sum, fixture, 1);
  compare ("Minimum, maximum and sum of 2^26 floats / the sum", bench_is_gpu (fixture) ? 1.2 : 1.5,
           31, (BenchCase){ execute, &all }, (BenchCase){ execute, &sum });
}

static ClxPipeline *
load_photo_pipeline (Fixture *fixture, gboolean checked)
{
  g_autoptr (ClxExecutionEngine) engine = clx_execution_engine_new (fixture->context);
  g_autoptr (GFile) file = g_file_new_build_filename (g_getenv ("G_TEST_SRCDIR"), "..", "examples",
                                                      "photo", "enhance.json", NULL);
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline = clx_pipeline_new_from_file (engine, file, NULL, &error);

  g_assert_no_error (error);
  clx_execution_engine_set_checked (engine, checked);
  clx_pipeline_set_fusion (pipeline, FALSE);
  return pipeline;
}

static guint8 *
make_pixels (gsize size_bytes)
{
  guint8 *pixels = g_malloc (size_bytes);

  for (gsize i = 0; i < size_bytes; i++)
    pixels[i] = 96 + (i * i >> 9) % 64;
  return pixels;
}

static ClxArray *
enhance (Work *work)
{
  g_autoptr (ClxPipelineResult) result =
      clx_pipeline_execute (work->pipeline, work->inputs, NULL, NULL);

  return clx_pipeline_result_get_array (result, "result", NULL);
}

static void
execute_to_host (gpointer work)
{
  clx_array_unref (enhance (work));
}

static void
bench_host (Fixture *fixture)
{
  g_autofree guint8 *pixels = make_pixels ((gsize) 2160 * 3840 * 4);
  g_autoptr (ClxArray) array = make_array ("uchar4", CLX_SIZE (2160, 3840), pixels);
  g_autoptr (ClxBuffer) buffer = make_buffer (fixture, "uchar4", CLX_SIZE (2160, 3840), pixels);
  g_autoptr (ClxArray) from_host = NULL, from_device = NULL;
  g_auto (Work) host = { .pipeline = load_photo_pipeline (fixture, FALSE) };
  g_auto (Work) device = { .pipeline = g_object_ref (host.pipeline) };

  clx_pipeline_set_fusion (host.pipeline, TRUE);
  host.inputs = clx_inputs_new ("photo", CLX_VALUE (array), NULL);
  device.inputs = clx_inputs_new ("photo", CLX_VALUE (buffer), NULL);
  g_assert_true (clx_pipeline_tune (device.pipeline, device.inputs, NULL, NULL));
  from_host = enhance (&host);
  from_device = enhance (&device);
  g_assert_true (
      g_bytes_equal (clx_array_get_bytes (from_host), clx_array_get_bytes (from_device)));

  compare ("The photo pipeline, host to host / on device memory", bench_is_gpu (fixture) ? 0 : 1.1,
           31, (BenchCase){ execute_to_host, &host }, (BenchCase){ execute, &device });
}

static void
bench_checked (Fixture *fixture)
{
  const gsize size_bytes = (gsize) 2160 * 3840 * 4;
  g_autofree guint8 *pixels = make_pixels (size_bytes);
  g_autoptr (ClxBuffer) photo = NULL;
  g_auto (Work) checked = { .pipeline = load_photo_pipeline (fixture, TRUE) };
  g_auto (Work) plain = { .pipeline = load_photo_pipeline (fixture, FALSE) };
  Work *works[] = { &checked, &plain };
  guint8 *outputs[2];

  photo = make_buffer (fixture, "uchar4", CLX_SIZE (2160, 3840), pixels);

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (ClxPipelineResult) result = NULL;
      g_autoptr (ClxMemory) output = NULL;

      works[i]->inputs = clx_inputs_new ("photo", CLX_VALUE (photo), NULL);
      g_assert_true (clx_pipeline_tune (works[i]->pipeline, works[i]->inputs, NULL, NULL));
      result = clx_pipeline_execute (works[i]->pipeline, works[i]->inputs, NULL, NULL);
      output = clx_pipeline_result_get_output (result, "result", NULL);
      outputs[i] = read_all (output);
    }

  /* The driver may contract the two differently. */
  for (gsize i = 0; i < size_bytes; i++)
    g_assert_cmpint (abs (outputs[0][i] - outputs[1][i]), <=, 1);
  g_free (outputs[0]);
  g_free (outputs[1]);

  compare ("The photo pipeline at 3840×2160, checked / unfused", 5, 15,
           (BenchCase){ execute, &checked }, (BenchCase){ execute, &plain });
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = {
    { "replay", bench_replay }, { "loop", bench_loop },       { "chain", bench_chain },
    { "sum", bench_sum },       { "checked", bench_checked }, { "summary", bench_summary },
    { "host", bench_host },     { "index", bench_index },
  };

  return bench_main (argc, argv, source, benches, G_N_ELEMENTS (benches));
}
