#include "clx-bench.h"

#include <malloc.h>
#include <stdio.h>
#include <time.h>

#define WARM_UP_ROUNDS 2

double
bench_now_us (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

double
bench_heap_bytes (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (double) (heap.uordblks + heap.hblkhd);
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
bench_median (double *values, guint n_values)
{
  qsort (values, n_values, sizeof *values, compare_doubles);
  return (values[(n_values - 1) / 2] + values[n_values / 2]) / 2;
}

void
bench_measure (BenchCase *cases, guint n_cases, guint n_rounds)
{
  g_autofree double *times = g_new (double, n_cases *n_rounds);

  for (int round = -WARM_UP_ROUNDS; round < (int) n_rounds; round++)
    for (guint i = 0; i < n_cases; i++)
      {
        double start_us = bench_now_us ();

        cases[i].run (cases[i].data);
        times[i * n_rounds + MAX (round, 0)] = bench_now_us () - start_us;
      }

  for (guint i = 0; i < n_cases; i++)
    cases[i].median_us = bench_median (&times[i * n_rounds], n_rounds);
}

void
bench_report (const char *what, double value, double baseline, const char *unit, double limit)
{
  printf ("%-58s %10.3f %10.3f %-3s %6.2f×", what, value, baseline, unit, value / baseline);
  if (limit > 0)
    printf ("  ≤ %.2f× %s", limit, value / baseline <= limit ? "met" : "MISSED");
  printf ("\n");
  fflush (stdout);
}

gboolean
bench_is_gpu (Fixture *fixture)
{
  return clx_device_get_kind (clx_context_get_device (fixture->context)) == CLX_DEVICE_KIND_GPU;
}

int
bench_main (int argc, char **argv, const char *source, const Bench *benches, guint n_benches)
{
  GError *error = NULL;
  g_autoptr (ClxDevice) device = clx_device_get_default (&error);

  g_assert_no_error (error);
  printf ("%-58s %10s %10s\n", clx_device_get_name (device), "clexec", "baseline");

  for (guint i = 0; i < n_benches; i++)
    if (argc == 1 || g_strv_contains ((const char *const *) argv + 1, benches[i].name))
      {
        g_auto (Fixture) fixture = { 0 };

        fixture_init (&fixture, source);
        benches[i].func (&fixture);
      }

  return 0;
}

void
raw_init (Raw *raw, Fixture *fixture, const char *source)
{
  cl_int status;

  raw->context = clx_context_get_cl_context (fixture->context, NULL);
  raw->device = clx_device_get_cl_device (clx_context_get_device (fixture->context));
  raw->queue = clCreateCommandQueue (raw->context, raw->device, 0, &status);
  CL (status);
  raw->program = clCreateProgramWithSource (raw->context, 1, &source, NULL, &status);
  CL (status);
  CL (clBuildProgram (raw->program, 1, &raw->device, NULL, NULL, NULL));
}

void
raw_clear (Raw *raw)
{
  CL (clReleaseProgram (raw->program));
  CL (clReleaseCommandQueue (raw->queue));
}

cl_kernel
raw_kernel (Raw *raw, const char *name)
{
  cl_int status;
  cl_kernel kernel = clCreateKernel (raw->program, name, &status);

  CL (status);
  return kernel;
}

cl_mem
raw_buffer (Raw *raw, gsize size_bytes)
{
  cl_int status, zero = 0;
  cl_mem memory = clCreateBuffer (raw->context, CL_MEM_READ_WRITE, size_bytes, NULL, &status);

  CL (status);
  CL (clEnqueueFillBuffer (raw->queue, memory, &zero, sizeof zero, 0, size_bytes, 0, NULL, NULL));
  CL (clFinish (raw->queue));
  return memory;
}
