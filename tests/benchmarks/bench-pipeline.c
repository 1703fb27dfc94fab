#include "clx-bench.h"

#include <math.h>
#include <stdio.h>

/* Pipelines and streams beside the same work on the raw API. */

#define SMALL 4096
#define SIDE 64
#define FRAME_PIXELS ((gsize) 3840 * 2160)

static const char source[] =
    "kernel void affine (global const float *a, global float *b, float g, float c, int n)\n"
    "{ int i = get_global_id (0); if (i < n) b[i] = a[i] * g + c; }\n"
    "kernel void relax (global const float *a, global float *b)\n"
    "{\n"
    "  int x = get_global_id (0), y = get_global_id (1);\n"
    "  b[y * 64 + x] = 1 + (a[y * 64 + (x + 1) % 64] + a[(y + 1) % 64 * 64 + x]) / 2;\n"
    "}\n"
    "kernel void bump (global const float *a, global float *b)\n"
    "{ b[get_global_id (0)] = a[get_global_id (0)] + 1; }\n"
    "kernel void invert (global const uint *a, global uint *b)\n"
    "{ b[get_global_id (0)] = ~a[get_global_id (0)]; }\n"
    "kernel void churn (global const uint *a, global uint *b)\n"
    "{\n"
    "  uint v = a[get_global_id (0)];\n"
    "  for (int i = 0; i < 1000; i++) v = (v ^ (v >> 7)) * 2654435761u;\n"
    "  b[get_global_id (0)] = ~v;\n"
    "}\n";

/* What one comparison works with. */
typedef struct
{
  Raw raw;
  ClxPipeline *pipeline;
  GHashTable *inputs;
  ClxContext *helper; /* a second device for a stream */
  gboolean copies_inputs;
  guint count;
  guint n_dims;
  gsize size_bytes;
  gpointer host[2];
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
  compare ("Eight guarded kernels, fused / one buffer copy", is_cpu ? 1.5 : 1.10, 31,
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

static void
pull (ClxStream *stream)
{
  g_autoptr (ClxStreamItem) item = clx_stream_pull (stream, NULL, NULL);
  g_autoptr (ClxPipelineResult) result = clx_stream_item_get_result (item, NULL);
  g_autoptr (ClxArray) array = clx_pipeline_result_get_array (result, "b", NULL);
  gsize size_bytes;
  const guint8 *data = g_bytes_get_data (clx_array_get_bytes (array), &size_bytes);

  g_assert_cmpuint (data[0] & data[size_bytes - 1], ==, 0xff);
}

static void
stream (gpointer data)
{
  Work *work = data;
  g_autoptr (ClxStream) stream = clx_stream_new (work->pipeline);
  guint n_pulled = 0;

  clx_stream_set_copies_inputs (stream, work->copies_inputs);
  g_assert_true (work->helper == NULL || clx_stream_add_context (stream, work->helper, NULL, NULL));
  for (guint i = 0; i < work->count; i++)
    {
      for (; clx_stream_is_full (stream); n_pulled++)
        pull (stream);
      g_assert_true (clx_stream_push (stream, work->inputs, NULL, NULL));
    }

  for (; n_pulled < work->count; n_pulled++)
    pull (stream);
  g_assert_true (clx_stream_close (stream, NULL, NULL));
}

static void
prepare_stream (Work *work, ClxContext *context, ClxKernel *kernel, gsize length)
{
  g_autoptr (ClxExecutionEngine) own_engine = clx_execution_engine_new (context);
  g_autoptr (ClxPipelineBuilder) builder = start ("uint[n]", "b");
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_malloc (4 * length), 4 * length);
  g_autoptr (ClxArray) x = clx_array_new ("uint", &length, 1, bytes, NULL);

  work->host[0] = memset ((gpointer) g_bytes_get_data (bytes, NULL), 0, 4 * length);
  clx_pipeline_builder_add_stage (builder, NULL, kernel, "n", CLX_ARGS ("x", "b"));
  work->pipeline = clx_pipeline_builder_build (builder, own_engine, NULL, NULL);
  work->inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
}

static void
stream_raw (gpointer data)
{
  Work *work = data;

  for (guint i = 0; i < work->count; i++)
    {
      CL (clEnqueueWriteBuffer (work->raw.queue, work->memory[0], CL_TRUE, 0, work->size_bytes,
                                work->host[0], 0, NULL, NULL));
      CL (clEnqueueNDRangeKernel (work->raw.queue, work->kernels[0], 1, NULL,
                                  (gsize[]){ FRAME_PIXELS }, NULL, 0, NULL, NULL));
      CL (clEnqueueReadBuffer (work->raw.queue, work->memory[1], CL_TRUE, 0, work->size_bytes,
                               work->host[1], 0, NULL, NULL));
    }
}

static void
download_raw (gpointer data)
{
  Work *work = data;

  for (guint i = 0; i < work->count; i++)
    CL (clEnqueueReadBuffer (work->raw.queue, work->memory[1], CL_TRUE, 0, work->size_bytes,
                             work->host[1], 0, NULL, NULL));
}

static void
bench_frames (Fixture *fixture)
{
  const gsize size_bytes = 4 * FRAME_PIXELS;
  g_auto (Work) work = { .count = !bench_is_gpu (fixture) ? 16 : 100 };
  g_autofree guint8 *ordinary = g_malloc (size_bytes);
  cl_mem pinned;

  prepare_stream (&work, fixture->context, fixture_kernel (fixture, "invert"), FRAME_PIXELS);
  prepare_raw (&work, fixture, "invert", size_bytes);

  pinned = clCreateBuffer (work.raw.context, CL_MEM_ALLOC_HOST_PTR, size_bytes, NULL, NULL);
  work.host[1] = clEnqueueMapBuffer (work.raw.queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                     size_bytes, 0, NULL, NULL, NULL);
  compare ("A stream of 4K frames / pinned downloads alone", bench_is_gpu (fixture) ? 1.25 : 0, 5,
           (BenchCase){ stream, &work }, (BenchCase){ download_raw, &work });
  CL (clEnqueueUnmapMemObject (work.raw.queue, pinned, work.host[1], 0, NULL, NULL));
  CL (clReleaseMemObject (pinned));

  work.host[1] = ordinary;
  compare ("A stream of 4K frames / a raw loop", bench_is_gpu (fixture) ? 0.33 : 0, 5,
           (BenchCase){ stream, &work }, (BenchCase){ stream_raw, &work });
  work.copies_inputs = TRUE;
  compare ("The same with copies-inputs / a raw loop", 0, 5, (BenchCase){ stream, &work },
           (BenchCase){ stream_raw, &work });
}

static void
bench_growth (Fixture *fixture)
{
  g_auto (Work) work = { .count = 10000, .copies_inputs = TRUE };
  double before;

  prepare_stream (&work, fixture->context, fixture_kernel (fixture, "invert"), SMALL);
  stream (&work);
  before = bench_heap_bytes ();
  stream (&work);
  printf ("The heap grew by %.0f kB over 10,000 more small frames\n",
          (bench_heap_bytes () - before) / 1e3);
}

static void
compare_devices (Fixture *fixture, const char *title, double limit, ClxDevice *first,
                 ClxDevice *second, gsize length, guint count)
{
  g_autoptr (ClxContext) context = clx_context_new (first, NULL, NULL);
  g_autoptr (ClxContext) helper = clx_context_new (second, NULL, NULL);
  g_auto (Work) alone = { .count = count };
  Work both;

  prepare_stream (&alone, context, fixture_kernel (fixture, "churn"), length);
  both = alone;
  both.helper = helper;
  compare (title, limit, 5, (BenchCase){ stream, &both }, (BenchCase){ stream, &alone });
}

static void
bench_devices (Fixture *fixture)
{
  g_autoptr (GPtrArray) devices = clx_device_list (NULL);

  for (guint i = 0; i < devices->len; i++)
    if (clx_device_get_kind (devices->pdata[i]) == CLX_DEVICE_KIND_CPU)
      {
        g_autoptr (GPtrArray) cores = clx_device_split (devices->pdata[i], 1, NULL);

        if (cores != NULL && cores->len >= 2)
          compare_devices (fixture, "A stream on two cores / on one", 0.59, cores->pdata[0],
                           cores->pdata[1], SMALL, 60);
        for (guint count = 2000; bench_is_gpu (fixture) && count <= 10000; count *= 5)
          {
            g_autofree char *title =
                g_strdup_printf ("%u items on the GPU and the CPU / the GPU alone", count);

            compare_devices (fixture, title, 1.10, clx_context_get_device (fixture->context),
                             devices->pdata[i], 1 << 20, count);
          }
        return;
      }
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = {
    { "replay", bench_replay },   { "loop", bench_loop },     { "chain", bench_chain },
    { "sum", bench_sum },         { "frames", bench_frames }, { "growth", bench_growth },
    { "devices", bench_devices },
  };

  return bench_main (argc, argv, source, benches, G_N_ELEMENTS (benches));
}
