#include "clx-bench.h"

#include <stdio.h>

/* Awkward ranges beside round ones, and tuned local sizes beside a full sweep. The data are whole
 * numbers, so every result is exact. */

static const char source[] =
    "kernel void scale (global const float *a, global float *b)\n"
    "{ b[get_global_id (0)] = a[get_global_id (0)] * 2 + (get_global_size (0) & 1); }\n"
    "kernel void stencil (global const float *a, global float *b)\n"
    "{\n"
    "  int x = get_global_id (0), y = get_global_id (1), n = get_global_size (0);\n"
    "  b[y * n + x] = a[y * n + x] + a[y * n + max (x - 1, 0)] + a[y * n + min (x + 1, n - 1)]\n"
    "    + a[max (y - 1, 0) * n + x] + a[min (y + 1, n - 1) * n + x];\n"
    "}\n"
    "kernel void transpose (global const float *a, global float *b)\n"
    "{\n"
    "  int x = get_global_id (0), y = get_global_id (1), n = get_global_size (0);\n"
    "  b[x * n + y] = a[y * n + x];\n"
    "}\n"
    "kernel void product (global const float *a, global float *b)\n"
    "{\n"
    "  int x = get_global_id (0), y = get_global_id (1), n = get_global_size (0);\n"
    "  float sum = 0;\n"
    "  for (int k = 0; k < n; k++) sum += a[y * n + k] * a[k * n + x];\n"
    "  b[y * n + x] = sum;\n"
    "}\n";

typedef struct
{
  Fixture *fixture;
  const char *name;
  gsize n, n_dims, size[2], local[2];
  guint n_launches;
  ClxBuffer *a, *b;
} Job;

static float
input (gsize i)
{
  return (float) (i * 7 % 13);
}

static float
expect (const Job *job, gsize i)
{
  gsize n = job->n, x = i % n, y = i / n;
  float sum = 0;

  if (g_str_equal (job->name, "scale"))
    return input (i) * 2 + (float) (n & 1);
  if (g_str_equal (job->name, "transpose"))
    return input (x * n + y);
  if (g_str_equal (job->name, "stencil"))
    return input (i) + input (i - (x > 0)) + input (i + (x < n - 1)) + input (y > 0 ? i - n : i) +
           input (y < n - 1 ? i + n : i);

  for (gsize k = 0; k < n; k++)
    sum += input (y * n + k) * input (k * n + x);
  return sum;
}

static Job
job_new (Fixture *f, const char *name, gsize n, gsize n_dims)
{
  Job job = { f, name, n, n_dims, { n, n }, .n_launches = bench_is_gpu (f) ? 10 : 1 };
  gsize count = n_dims == 1 ? n : n * n;
  g_autofree float *data = g_new (float, count);

  for (gsize i = 0; i < count; i++)
    data[i] = input (i);
  job.a = make_buffer (f, "float", &count, 1, data);
  job.b = make_buffer (f, "float", &count, 1, data);
  return job;
}

static void
job_run (gpointer data)
{
  Job *job = data;

  for (guint i = 0; i < job->n_launches; i++)
    g_object_unref (clx_execution_engine_enqueue (
        job->fixture->engine, fixture_kernel (job->fixture, job->name), job->size, job->n_dims,
        job->local, job->local[0] != 0 ? job->n_dims : 0, CLX_ARGS (job->a, job->b), NULL, NULL));
  g_assert_true (clx_context_synchronize (job->fixture->context, NULL, NULL));
}

static void
job_check_and_clear (Job *job)
{
  gsize count = clx_memory_get_size_bytes (CLX_MEMORY (job->b)) / sizeof (float);
  g_autofree float *result = NULL;

  g_object_unref (clx_memory_fill (CLX_MEMORY (job->b), CLX_VALUE (-1), NULL, NULL));
  job_run (job);
  result = read_all (job->b);
  for (gsize i = 0; i < count; i += 1009)
    g_assert_cmpfloat (result[i], ==, expect (job, i));
  g_assert_cmpfloat (result[count - 1], ==, expect (job, count - 1));

  g_object_unref (job->a);
  g_object_unref (job->b);
}

static void
compare_jobs (const char *what, Job *job, Job *baseline, double limit)
{
  BenchCase cases[] = { { job_run, job }, { job_run, baseline } };

  bench_measure (cases, 2, 21);
  bench_report (what, cases[0].median_us / 1e3 / job->n_launches,
                cases[1].median_us / 1e3 / job->n_launches, "ms", limit);
}

static void
compare_sizes (Fixture *f, const char *what, const char *name, gsize awkward, gsize round,
               gsize n_dims)
{
  Job jobs[] = { job_new (f, name, awkward, n_dims), job_new (f, name, round, n_dims) };

  compare_jobs (what, &jobs[0], &jobs[1], bench_is_gpu (f) ? 1.15 : 1.25);
  job_check_and_clear (&jobs[0]);
  job_check_and_clear (&jobs[1]);
}

static void
bench_awkward (Fixture *f)
{
  compare_sizes (f, "16,777,213 items / 16,777,216", "scale", 16777213, 16777216, 1);
  compare_sizes (f, "stencil of 4093² / 4096²", "stencil", 4093, 4096, 2);
}

/* Every pair of powers of two that makes a group of 16 items or more. */
static Job
sweep (Job job)
{
  gsize largest = clx_kernel_get_max_work_group_size (fixture_kernel (job.fixture, job.name));
  double best_us = G_MAXDOUBLE;
  Job best = job;

  for (job.local[1] = 1; job.local[1] <= job.n; job.local[1] *= 2)
    for (job.local[0] = MAX (16 / job.local[1], 1);
         job.local[0] <= job.n && job.local[0] * job.local[1] <= largest; job.local[0] *= 2)
      {
        BenchCase trial = { job_run, &job };

        bench_measure (&trial, 1, 3);
        if (trial.median_us < best_us)
          {
            best_us = trial.median_us;
            best = job;
          }
      }

  return best;
}

static void
compare_tuned (Fixture *f, const char *name, gsize n)
{
  g_autoptr (ClxLaunch) launch = clx_launch_new (fixture_kernel (f, name));
  g_autoptr (ClxExecutionResult) result = NULL;
  g_autofree char *what = NULL;
  Job job = job_new (f, name, n, 2), best;
  const gsize *local;
  gsize n_dims;

  clx_launch_set_global_size (launch, job.size, 2);
  clx_launch_set_arguments (launch, CLX_ARGS (job.a, job.b));
  g_assert_true (clx_execution_engine_tune (f->engine, launch, NULL, NULL));
  result = clx_execution_engine_execute_launch (f->engine, launch, NULL, NULL);
  local = clx_execution_result_get_local_size (result, &n_dims);

  best = sweep (job);
  what = g_strdup_printf ("%s of %zu², tuned (%zu×%zu) / best of a sweep (%zu×%zu)", name, n,
                          local[0], local[1], best.local[0], best.local[1]);
  compare_jobs (what, &job, &best, bench_is_gpu (f) ? 1.10 : 1.15);
  job_check_and_clear (&job);
}

static void
bench_tuned (Fixture *f)
{
  compare_tuned (f, "stencil", bench_is_gpu (f) ? 4096 : 2048);
  compare_tuned (f, "transpose", bench_is_gpu (f) ? 4096 : 2048);
  compare_tuned (f, "product", bench_is_gpu (f) ? 2048 : 256);
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = { { "awkward", bench_awkward }, { "tuned", bench_tuned } };

  return bench_main (argc, argv, source, benches, G_N_ELEMENTS (benches));
}
