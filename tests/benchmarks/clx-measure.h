#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* One side of a comparison. @run does the work once and waits for it. */
typedef struct
{
  void (*run) (gpointer data);
  gpointer data;
  double median_us;
  double cpu_median_us; /* of all threads */
  gboolean runs_twice;  /* and only the second run is timed */
} BenchCase;

/* Warms the cases up, and then runs them in turn, so that they see the same machine. */
void bench_measure (BenchCase *cases, guint n_cases, guint n_rounds);
void bench_measure_warm (BenchCase *cases, guint n_cases, guint n_rounds);
double bench_median (double *values, guint n_values);
double bench_now_us (void);
double bench_heap_bytes (void);

/* Prints a row: both figures, their ratio, and whether that is within @limit, unless that is 0. */
void bench_report (const char *what, double value, double baseline, const char *unit, double limit);

/* Prints what fusion adds to the first two runs. It starts this program again with empty caches and
 * the arguments “--cold=fused NAME”, then “--cold=unfused NAME”. That must call the second. */
void bench_report_first_runs (const char *name);
void bench_print_first_runs (BenchCase run);

G_END_DECLS
