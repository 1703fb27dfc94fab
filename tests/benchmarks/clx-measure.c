#include "clx-measure.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#define WARM_UP_ROUNDS 2

/* By fusion, to a first run. */
#define MAX_ADDED_S 5

static double
read_clock_us (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

double
bench_now_us (void)
{
  return read_clock_us (CLOCK_MONOTONIC);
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

/* A driver may run its linker as a process. */
static double
read_cpu_time_us (void)
{
  struct rusage children;

  getrusage (RUSAGE_CHILDREN, &children);
  return read_clock_us (CLOCK_PROCESS_CPUTIME_ID) +
         (children.ru_utime.tv_sec + children.ru_stime.tv_sec) * 1e6 +
         (double) (children.ru_utime.tv_usec + children.ru_stime.tv_usec);
}

void
bench_measure_warm (BenchCase *cases, guint n_cases, guint n_rounds)
{
  g_autofree double *times = g_new (double, n_cases *n_rounds);
  g_autofree double *cpu_times = g_new (double, n_cases *n_rounds);

  for (guint round = 0; round < n_rounds; round++)
    for (guint i = 0; i < n_cases; i++)
      {
        double cpu_start_us, start_us;

        if (cases[i].runs_twice)
          cases[i].run (cases[i].data);

        cpu_start_us = read_cpu_time_us ();
        start_us = bench_now_us ();
        cases[i].run (cases[i].data);
        times[i * n_rounds + round] = bench_now_us () - start_us;
        cpu_times[i * n_rounds + round] = read_cpu_time_us () - cpu_start_us;
      }

  for (guint i = 0; i < n_cases; i++)
    {
      cases[i].median_us = bench_median (&times[i * n_rounds], n_rounds);
      cases[i].cpu_median_us = bench_median (&cpu_times[i * n_rounds], n_rounds);
    }
}

void
bench_measure (BenchCase *cases, guint n_cases, guint n_rounds)
{
  bench_measure_warm (cases, n_cases, WARM_UP_ROUNDS);
  bench_measure_warm (cases, n_cases, n_rounds);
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

void
bench_print_first_runs (BenchCase run)
{
  for (guint i = 0; i < 2; i++)
    {
      bench_measure_warm (&run, 1, 1);
      printf ("%.0f %.0f ", run.median_us, run.cpu_median_us);
    }
}

static void
run_program (const char *const *arguments, GStrv environment, char **output)
{
  GError *error = NULL;
  int status;

  if (g_spawn_sync (NULL, (GStrv) arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, output,
                    NULL, &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
}

static void
time_first_runs (const char *option, const char *name, BenchCase runs[2])
{
  static const char *const caches[] = { "XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_dir_make_tmp ("clexec-bench-XXXXXX", NULL), *output = NULL;
  g_auto (GStrv) environment = g_get_environ ();
  char *rest;

  g_assert_nonnull (folder);
  for (guint i = 0; i < G_N_ELEMENTS (caches); i++)
    environment = g_environ_setenv (environment, caches[i], folder, TRUE);

  run_program ((const char *[]){ program, option, name, NULL }, environment, &output);
  run_program ((const char *[]){ "rm", "-r", folder, NULL }, NULL, NULL);
  rest = output;
  for (guint i = 0; i < 2; i++)
    {
      runs[i].median_us = g_ascii_strtod (rest, &rest);
      runs[i].cpu_median_us = g_ascii_strtod (rest, &rest);
    }
}

void
bench_report_first_runs (const char *name)
{
  BenchCase fused[2], unfused[2];

  time_first_runs ("--cold=fused", name, fused);
  time_first_runs ("--cold=unfused", name, unfused);
  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *what =
          g_strdup_printf ("%s: %s run with empty caches / unfused", name, i ? "second" : "first");
      double added_s = (fused[i].median_us - unfused[i].median_us) / 1e6;

      printf ("%-58s %10.3f %10.3f s   %+6.2f s ≤ %d s %s (CPU time %+.2f s)\n", what,
              fused[i].median_us / 1e6, unfused[i].median_us / 1e6, added_s, MAX_ADDED_S,
              added_s <= MAX_ADDED_S ? "met" : "MISSED",
              (fused[i].cpu_median_us - unfused[i].cpu_median_us) / 1e6);
    }
  fflush (stdout);
}
