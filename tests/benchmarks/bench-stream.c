#include "clx-bench.h"

#include <stdio.h>

/* Streams beside the parts of their work on the raw API, and on several devices. */

#define SMALL 4096
#define FRAME_PIXELS ((gsize) 3840 * 2160)
#define FRAME_BYTES (4 * FRAME_PIXELS)

/* As from a camera, a frame is not in the processor's cache from its last turn. */
#define N_SOURCES 8

static const char source[] = "kernel void invert (global const uint *a, global uint *b)\n"
                             "{ b[get_global_id (0)] = ~a[get_global_id (0)]; }\n"
                             "kernel void churn (global const uint *a, global uint *b)\n"
                             "{\n"
                             "  uint v = a[get_global_id (0)];\n"
                             "  for (int i = 0; i < 1000; i++) v = (v ^ (v >> 7)) * 2654435761u;\n"
                             "  b[get_global_id (0)] = ~v;\n"
                             "}\n";

typedef struct
{
  ClxPipeline *pipeline;
  ClxArray *sources[N_SOURCES]; /* of zeroes */
  ClxContext *helper;           /* a second device */
  gboolean copies_inputs;
  guint count;
} Feed;

static void
feed_init (Feed *feed, ClxContext *context, ClxKernel *kernel, gsize length, guint count)
{
  g_autoptr (ClxExecutionEngine) engine = clx_execution_engine_new (context);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);

  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[n]");
  clx_pipeline_builder_add_stage (builder, NULL, kernel, "n", CLX_ARGS ("x", "y"));
  clx_pipeline_builder_add_output (builder, "y");
  *feed = (Feed){ clx_pipeline_builder_build (builder, engine, NULL, NULL), .count = count };

  for (guint i = 0; i < N_SOURCES; i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_take (g_malloc (4 * length), 4 * length);

      memset ((gpointer) g_bytes_get_data (bytes, NULL), 0, 4 * length);
      feed->sources[i] = clx_array_new ("uint", &length, 1, bytes, NULL);
    }
}

static void
feed_clear (Feed *feed)
{
  g_object_unref (feed->pipeline);
  for (guint i = 0; i < N_SOURCES; i++)
    clx_array_unref (feed->sources[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Feed, feed_clear)

static void
pin_sources (Feed *feed, ClxContext *context)
{
  for (guint i = 0; i < N_SOURCES; i++)
    {
      clx_array_unref (feed->sources[i]);
      feed->sources[i] =
          clx_array_new_pinned (context, "uint", CLX_SIZE (FRAME_PIXELS), NULL, NULL);
      memset ((gpointer) g_bytes_get_data (clx_array_get_bytes (feed->sources[i]), NULL), 0,
              FRAME_BYTES);
    }
}

static void
check_item (ClxStreamItem *item)
{
  g_autoptr (ClxPipelineResult) result = clx_stream_item_get_result (item, NULL);
  g_autoptr (ClxArray) array = clx_pipeline_result_get_array (result, "y", NULL);
  gsize size_bytes;
  const guint8 *data = g_bytes_get_data (clx_array_get_bytes (array), &size_bytes);

  g_assert_cmpuint (data[0] & data[size_bytes - 1], ==, 0xff);
}

static void
pull (ClxStream *stream)
{
  g_autoptr (ClxStreamItem) item = clx_stream_pull (stream, NULL, NULL);

  check_item (item);
}

static void
stream (gpointer data)
{
  Feed *feed = data;
  g_autoptr (ClxStream) stream = clx_stream_new (feed->pipeline);
  guint n_pulled = 0;

  clx_stream_set_copies_inputs (stream, feed->copies_inputs);
  g_assert_true (feed->helper == NULL || clx_stream_add_context (stream, feed->helper, NULL, NULL));
  for (guint i = 0; i < feed->count; i++)
    {
      g_autoptr (GHashTable) inputs =
          clx_inputs_new ("x", CLX_VALUE (feed->sources[i % N_SOURCES]), NULL);

      for (; clx_stream_is_full (stream); n_pulled++)
        pull (stream);
      g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
    }

  for (; n_pulled < feed->count; n_pulled++)
    pull (stream);
  g_assert_true (clx_stream_close (stream, NULL, NULL));
}

/* One direction of a frame's way, with a queue of its own and pinned host memory. */
typedef struct
{
  Raw raw;
  cl_mem device, pinned;
  gpointer host;
} Way;

static void
way_init (Way *way, Fixture *fixture)
{
  raw_init (&way->raw, fixture, source);
  way->device = raw_buffer (&way->raw, FRAME_BYTES);
  way->pinned = clCreateBuffer (way->raw.context, CL_MEM_ALLOC_HOST_PTR, FRAME_BYTES, NULL, NULL);
  way->host = clEnqueueMapBuffer (way->raw.queue, way->pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                  0, FRAME_BYTES, 0, NULL, NULL, NULL);
}

static void
way_clear (Way *way)
{
  CL (clEnqueueUnmapMemObject (way->raw.queue, way->pinned, way->host, 0, NULL, NULL));
  CL (clFinish (way->raw.queue));
  CL (clReleaseMemObject (way->pinned));
  CL (clReleaseMemObject (way->device));
  raw_clear (&way->raw);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Way, way_clear)

/* Any of the three may be missing. They do not wait for each other. */
typedef struct
{
  guint count;
  Way *up, *down;
  cl_kernel kernel; /* on the queue of @down */
} Parts;

static void
run_parts (gpointer data)
{
  Parts *parts = data;

  for (guint i = 0; i < parts->count; i++)
    {
      if (parts->up != NULL)
        CL (clEnqueueWriteBuffer (parts->up->raw.queue, parts->up->device, CL_FALSE, 0, FRAME_BYTES,
                                  parts->up->host, 0, NULL, NULL));
      if (parts->kernel != NULL)
        CL (clEnqueueNDRangeKernel (parts->down->raw.queue, parts->kernel, 1, NULL,
                                    (gsize[]){ FRAME_PIXELS }, NULL, 0, NULL, NULL));
      else if (parts->down != NULL)
        CL (clEnqueueReadBuffer (parts->down->raw.queue, parts->down->device, CL_FALSE, 0,
                                 FRAME_BYTES, parts->down->host, 0, NULL, NULL));
    }

  if (parts->up != NULL)
    CL (clFinish (parts->up->raw.queue));
  if (parts->down != NULL)
    CL (clFinish (parts->down->raw.queue));
}

static void
report_frames (const BenchCase cases[7], guint count, double limit)
{
  static const char *const titles[] = {
    "4K frames in ordinary memory / the slowest part",
    "The same with copies-inputs / the slowest part",
    "4K frames in pinned memory / the slowest part",
    "Raw pinned transfers both ways at once / the slowest part",
  };
  double slowest_us = MAX (MAX (cases[4].median_us, cases[5].median_us), cases[6].median_us);

  printf ("A frame's pinned upload takes %.0f µs, its kernel %.0f µs and its download %.0f µs\n",
          cases[4].median_us / count, cases[5].median_us / count, cases[6].median_us / count);
  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    bench_report (titles[i], cases[i].median_us / count / 1e3, slowest_us / count / 1e3, "ms",
                  i == 0 ? limit : 0);
  bench_report ("4K frames in pinned memory / raw transfers both ways",
                cases[2].median_us / count / 1e3, cases[3].median_us / count / 1e3, "ms",
                limit > 0 ? 1 / 0.95 : 0);
}

static void
bench_frames (Fixture *fixture)
{
  guint count = bench_is_gpu (fixture) ? 200 : 16;
  g_auto (Feed) ordinary, pinned;
  g_auto (Way) up, down;
  g_auto (cl_kernel) kernel = NULL;
  Feed copying;

  feed_init (&ordinary, fixture->context, fixture_kernel (fixture, "invert"), FRAME_PIXELS, count);
  feed_init (&pinned, fixture->context, fixture_kernel (fixture, "invert"), FRAME_PIXELS, count);
  pin_sources (&pinned, fixture->context);
  copying = ordinary;
  copying.copies_inputs = TRUE;

  way_init (&up, fixture);
  way_init (&down, fixture);
  kernel = raw_kernel (&down.raw, "invert");
  CL (clSetKernelArg (kernel, 0, sizeof (cl_mem), &up.device));
  CL (clSetKernelArg (kernel, 1, sizeof (cl_mem), &down.device));

  BenchCase cases[] = {
    { stream, &ordinary },
    { stream, &copying },
    { stream, &pinned },
    { run_parts, &(Parts){ count, &up, &down } },
    { run_parts, &(Parts){ count, .up = &up } },
    { run_parts, &(Parts){ count, .down = &down, .kernel = kernel } },
    { run_parts, &(Parts){ count, .down = &down } },
  };

  bench_measure (cases, G_N_ELEMENTS (cases), 5);
  report_frames (cases, count, bench_is_gpu (fixture) ? 1.25 : 0);
}

static void
bench_growth (Fixture *fixture)
{
  g_auto (Feed) feed;
  double before;

  feed_init (&feed, fixture->context, fixture_kernel (fixture, "invert"), SMALL, 10000);
  feed.copies_inputs = TRUE;
  stream (&feed);
  before = bench_heap_bytes ();
  stream (&feed);
  printf ("The heap grew by %.0f kB over 10,000 more small frames\n",
          (bench_heap_bytes () - before) / 1e3);
}

static void
on_pushed (GObject *stream, GAsyncResult *result, gpointer n_calls)
{
  g_assert_true (clx_stream_push_finish (CLX_STREAM (stream), result, NULL));
  --*(guint *) n_calls;
}

static void
on_pulled (GObject *stream, GAsyncResult *result, gpointer n_calls)
{
  g_autoptr (ClxStreamItem) item = clx_stream_pull_finish (CLX_STREAM (stream), result, NULL);

  check_item (item);
  --*(guint *) n_calls;
}

/* 4,000 items, of which the feed's count have their push and their pull pending at once. */
static void
stream_in_bursts (gpointer data)
{
  Feed *feed = data;
  g_autoptr (ClxStream) stream = clx_stream_new (feed->pipeline);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (feed->sources[0]), NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  for (guint burst = 0; burst < 4000 / feed->count; burst++)
    {
      guint n_calls = 2 * feed->count;

      for (guint i = 0; i < feed->count; i++)
        {
          clx_stream_push_async (stream, inputs, cancellable, on_pushed, &n_calls);
          clx_stream_pull_async (stream, cancellable, on_pulled, &n_calls);
        }
      while (n_calls > 0)
        g_main_context_iteration (NULL, TRUE);
    }
}

static void
bench_pending (Fixture *fixture)
{
  g_auto (Feed) all;
  Feed few;
  BenchCase cases[] = { { stream_in_bursts, &all }, { stream_in_bursts, &few } };

  feed_init (&all, fixture->context, fixture_kernel (fixture, "invert"), 64, 4000);
  few = all;
  few.count = 40;
  bench_measure (cases, 2, 5);
  bench_report ("4,000 pending pushes and pulls / 40 at a time", cases[0].median_us / 1e3,
                cases[1].median_us / 1e3, "ms", 1.5);
}

static void
compare_devices (Fixture *fixture, const char *title, double limit, ClxDevice *first,
                 ClxDevice *second, gsize length, guint count)
{
  g_autoptr (ClxContext) context = clx_context_new (first, NULL, NULL);
  g_autoptr (ClxContext) helper = clx_context_new (second, NULL, NULL);
  g_auto (Feed) alone;
  Feed both;
  BenchCase cases[] = { { stream, &both }, { stream, &alone } };

  feed_init (&alone, context, fixture_kernel (fixture, "churn"), length, count);
  both = alone;
  both.helper = helper;
  bench_measure (cases, 2, 5);
  bench_report (title, cases[0].median_us / 1e3, cases[1].median_us / 1e3, "ms", limit);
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
    { "frames", bench_frames },
    { "growth", bench_growth },
    { "pending", bench_pending },
    { "devices", bench_devices },
  };

  return bench_main (argc, argv, source, benches, G_N_ELEMENTS (benches));
}
