#include "clx-bench.h"

#include <stdio.h>

/* What a launch costs the host, beside the raw API. */

#define N_ITEMS 256
#define N_LAUNCHES 1000

static const char source[] = "kernel void add (global int *a, global const int *b, int step)\n"
                             "{ a[get_global_id (0)] += b[get_global_id (0)] + step; }\n";

typedef struct
{
  Fixture *fixture;
  ClxKernel *kernel;
  ClxBuffer *a, *b;
  Raw raw;
  cl_kernel raw_kernel;
  cl_mem raw_a, raw_b;
  gsize local;
  int step, sum, raw_sum;
} Launches;

static void
launches_init (Launches *self, Fixture *f)
{
  g_autoptr (ClxExecutionResult) result = NULL;
  gsize n_dims;

  *self = (Launches){ f, fixture_kernel (f, "add"), make_ints (f, N_ITEMS, 0),
                      make_ints (f, N_ITEMS, 0) };
  raw_init (&self->raw, f, source);
  self->raw_kernel = raw_kernel (&self->raw, "add");
  self->raw_a = raw_buffer (&self->raw, N_ITEMS * sizeof (int));
  self->raw_b = raw_buffer (&self->raw, N_ITEMS * sizeof (int));

  result = clx_execution_engine_execute (f->engine, self->kernel, CLX_SIZE (N_ITEMS), CLX_AUTO,
                                         CLX_ARGS (self->a, self->b, 0), NULL, NULL, NULL);
  self->local = clx_execution_result_get_local_size (result, &n_dims)[0];
}

static void
launches_check_and_clear (Launches *self)
{
  int raw_sum;

  CL (clEnqueueReadBuffer (self->raw.queue, self->raw_a, CL_TRUE, 0, sizeof raw_sum, &raw_sum, 0,
                           NULL, NULL));
  g_assert_cmpint (raw_sum, ==, self->raw_sum);
  assert_ints (self->a, self->sum);

  CL (clReleaseMemObject (self->raw_a));
  CL (clReleaseMemObject (self->raw_b));
  CL (clReleaseKernel (self->raw_kernel));
  raw_clear (&self->raw);
  g_object_unref (self->a);
  g_object_unref (self->b);
}

/* The scalar changes with every launch, on both sides. */
static int
next_step (Launches *self, int *sum)
{
  self->step = (self->step + 1) % 3;
  *sum += self->step;
  return self->step;
}

static void
launch_raw (Launches *self, cl_event *event)
{
  int step = next_step (self, &self->raw_sum);

  CL (clSetKernelArg (self->raw_kernel, 0, sizeof (cl_mem), &self->raw_a));
  CL (clSetKernelArg (self->raw_kernel, 1, sizeof (cl_mem), &self->raw_b));
  CL (clSetKernelArg (self->raw_kernel, 2, sizeof step, &step));
  CL (clEnqueueNDRangeKernel (self->raw.queue, self->raw_kernel, 1, NULL, (gsize[]){ N_ITEMS },
                              &self->local, 0, NULL, event));
}

static void
enqueue_many_raw (gpointer data)
{
  Launches *self = data;

  for (guint i = 0; i < N_LAUNCHES; i++)
    {
      cl_event event;

      launch_raw (self, &event);
      CL (clReleaseEvent (event));
    }
  CL (clFinish (self->raw.queue));
}

static void
enqueue_many (gpointer data)
{
  Launches *self = data;

  for (guint i = 0; i < N_LAUNCHES; i++)
    {
      int step = next_step (self, &self->sum);

      g_object_unref (clx_execution_engine_enqueue (self->fixture->engine, self->kernel,
                                                    CLX_SIZE (N_ITEMS), CLX_AUTO,
                                                    CLX_ARGS (self->a, self->b, step), NULL, NULL));
    }
  g_assert_true (clx_context_synchronize (self->fixture->context, NULL, NULL));
}

/* This form makes no event object. */
static void
enqueue_many_launches (gpointer data)
{
  Launches *self = data;
  g_autoptr (ClxLaunch) launch = clx_launch_new (self->kernel);

  clx_launch_set_global_size (launch, CLX_SIZE (N_ITEMS));
  clx_launch_set_arguments (launch, CLX_ARGS (self->a, self->b));
  for (guint i = 0; i < N_LAUNCHES; i++)
    {
      int step = next_step (self, &self->sum);

      clx_launch_set_argument (launch, "step", CLX_VALUE (step));
      g_assert_true (clx_execution_engine_enqueue_launch (self->fixture->engine, launch, NULL));
    }
  g_assert_true (clx_context_synchronize (self->fixture->context, NULL, NULL));
}

static guint64
count_records (Fixture *f)
{
  g_autoptr (ClxEventPoolStatistics) statistics =
      clx_event_pool_get_statistics (clx_context_get_event_pool (f->context), NULL);

  return clx_event_pool_statistics_get_created (statistics);
}

static void
bench_enqueue (Fixture *f)
{
  Launches self;
  BenchCase cases[] = { { enqueue_many, &self },
                        { enqueue_many_raw, &self },
                        { enqueue_many_launches, &self } };
  guint64 n_records;

  launches_init (&self, f);
  bench_measure (cases, 3, 3);
  n_records = count_records (f);
  bench_measure (cases, 3, 98);
  bench_report ("enqueue / raw launch with an event", cases[0].median_us / N_LAUNCHES,
                cases[1].median_us / N_LAUNCHES, "µs", 1.15);
  bench_report ("enqueue_launch / the same", cases[2].median_us / N_LAUNCHES,
                cases[1].median_us / N_LAUNCHES, "µs", 0);
  printf ("event records allocated in 200,000 further launches: %" G_GUINT64_FORMAT "\n",
          count_records (f) - n_records);
  launches_check_and_clear (&self);
}

#define N_TRIPS 20

static void
trip_raw (gpointer data)
{
  for (guint i = 0; i < N_TRIPS; i++)
    {
      launch_raw (data, NULL);
      CL (clFinish (((Launches *) data)->raw.queue));
    }
}

static void
trip_blocking (gpointer data)
{
  Launches *self = data;

  for (guint i = 0; i < N_TRIPS; i++)
    {
      int step = next_step (self, &self->sum);

      clx_execution_result_unref (clx_execution_engine_execute (
          self->fixture->engine, self->kernel, CLX_SIZE (N_ITEMS), CLX_AUTO,
          CLX_ARGS (self->a, self->b, step), NULL, NULL, NULL));
    }
}

static void
trip_async (gpointer data)
{
  Launches *self = data;

  for (guint i = 0; i < N_TRIPS; i++)
    {
      g_autoptr (GAsyncResult) result = NULL;
      int step = next_step (self, &self->sum);

      clx_execution_engine_execute_async (self->fixture->engine, self->kernel, CLX_SIZE (N_ITEMS),
                                          CLX_AUTO, CLX_ARGS (self->a, self->b, step), NULL, NULL,
                                          keep_result, &result);
      clx_execution_result_unref (clx_execution_engine_execute_finish (
          self->fixture->engine, await_result (&result), NULL));
    }
}

static void
bench_round_trip (Fixture *f)
{
  Launches self;
  BenchCase cases[] = { { trip_async, &self }, { trip_blocking, &self }, { trip_raw, &self } };

  launches_init (&self, f);
  bench_measure (cases, 3, 201);
  bench_report ("execute_async round trip / raw launch and clFinish", cases[0].median_us / N_TRIPS,
                cases[2].median_us / N_TRIPS, "µs", 3);
  bench_report ("execute / raw launch and clFinish", cases[1].median_us / N_TRIPS,
                cases[2].median_us / N_TRIPS, "µs", 0);
  launches_check_and_clear (&self);
}

/* A context of its own for each load, so that the program comes from the disk. */
static void
bench_cache (Fixture *f)
{
  double loads[15], builds[G_N_ELEMENTS (loads)];

  g_assert_true (clx_context_close (f->context, NULL, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (loads); i++)
    {
      g_autoptr (ClxProgramCacheStatistics) statistics = NULL;
      g_autoptr (ClxBuffer) a = NULL;
      g_auto (Fixture) fresh = { 0 };
      g_auto (Raw) raw = { 0 };
      double start_us;

      fixture_init (&fresh, NULL);
      start_us = bench_now_us ();
      raw_init (&raw, &fresh, source);
      builds[i] = bench_now_us () - start_us;

      start_us = bench_now_us ();
      fresh.program = clx_program_new_from_source (fresh.context, source, NULL, NULL, NULL);
      loads[i] = bench_now_us () - start_us;

      statistics = clx_context_get_program_cache_statistics (fresh.context, NULL);
      g_assert_cmpuint (clx_program_cache_statistics_get_disk_hits (statistics), ==, 1);
      a = make_ints (&fresh, N_ITEMS, 1);
      run (&fresh, "add", CLX_SIZE (N_ITEMS), CLX_ARGS (a, a, 3));
      assert_ints (a, 5);
    }

  bench_report ("cached program / build from the driver's cache",
                bench_median (loads, G_N_ELEMENTS (loads)) / 1e3,
                bench_median (builds, G_N_ELEMENTS (builds)) / 1e3, "ms",
                bench_is_gpu (f) ? 0 : 0.2);
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = { { "enqueue", bench_enqueue },
                                   { "round-trip", bench_round_trip },
                                   { "cache", bench_cache } };

  return bench_main (argc, argv, source, benches, G_N_ELEMENTS (benches));
}
