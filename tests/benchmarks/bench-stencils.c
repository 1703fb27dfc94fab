/* Plain stencil pipelines beside their unfused runs and beside Halide. It keeps to the API of the
 * first release, so that it can measure any. */

#include "clx-measure.h"

#include <clexec/clexec.h>
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>

#define HALIDE_ROUNDS 8 /* of the heat step in one call */
#define MEASURING_US 3e6

typedef struct
{
  const char *name;
  const char *path;     /* from the folder of the tests */
  gboolean has_pixels;  /* uchar4, and not float */
  gboolean is_compared; /* it counts towards the goals against Halide */
  guint margin;         /* within which Halide's result differs */
  float radius;
} Case;

static const Case cases[] = {
  { "gaussian", "benchmarks/stencils/gaussian.json", FALSE, TRUE, 0 },
  { "harris", "benchmarks/stencils/harris.json", FALSE, TRUE, 2 },
  { "steps", "benchmarks/stencils/steps.json", FALSE, TRUE, 8 },
  { "unsharp", "benchmarks/stencils/unsharp.json", TRUE, TRUE, 0 },
  { "editor_2", "../examples/editor/develop.json", TRUE, FALSE, 1, 2 },
  { "editor_8", "../examples/editor/develop.json", TRUE, FALSE, 1, 8 },
  { "heat", "benchmarks/stencils/heat.json", FALSE, FALSE, 128 },
};

static int n_runs, n_heat_rounds = 1000, width, height;
static gboolean is_quick, skips_halide, has_failed;
static char *cold;

static const GOptionEntry options[] = {
  { "quick", 'q', 0, G_OPTION_ARG_NONE, &is_quick, "Time neither unfused nor first runs" },
  { "no-halide", 'H', 0, G_OPTION_ARG_NONE, &skips_halide, "Leave Halide out" },
  { "runs", 'n', 0, G_OPTION_ARG_INT, &n_runs, "Take the median of so many", "N" },
  { "rounds", 'r', 0, G_OPTION_ARG_INT, &n_heat_rounds, "Of the heat step: a multiple of 8", "N" },
  { "width", 0, 0, G_OPTION_ARG_INT, &width, "Of the pictures", "N" },
  { "height", 0, 0, G_OPTION_ARG_INT, &height, "Of the pictures", "N" },
  { "cold", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &cold },
  { NULL },
};

static gboolean
is_heat (const Case *which)
{
  return g_str_equal (which->name, "heat");
}

static gsize
count_bytes (void)
{
  return (gsize) width * height * 4;
}

/* Noise in the range of a byte, or from 0 to 1. */
static GBytes *
draw_picture (const Case *which)
{
  guint32 *pixels = g_aligned_alloc (1, count_bytes (), 64), state = 1;

  for (gsize i = 0; i < count_bytes () / 4; i++)
    {
      float level = (float) ((state = state * 1664525 + 1013904223) >> 8) / (1 << 24);

      pixels[i] = (state ^ state >> 15) * 2654435761U;
      if (!which->has_pixels)
        memcpy (&pixels[i], &level, sizeof level);
    }

  return g_bytes_new_with_free_func (pixels, count_bytes (), g_aligned_free, pixels);
}

/* A compiler may contract the arithmetic of the two differently. */
static void
check (const Case *which, const char *who, gconstpointer found, gconstpointer expected, int margin)
{
  gsize n_wrong = 0;

  for (int y = margin; y < height - margin; y++)
    for (gsize i = (gsize) y * width + margin; i < (gsize) (y + 1) * width - margin; i++)
      if (!which->has_pixels)
        n_wrong += !(fabsf (((const float *) found)[i] - ((const float *) expected)[i]) <= 1e-5F);
      else
        for (gsize c = 4 * i; c < 4 * i + 4; c++)
          n_wrong += abs (((const guint8 *) found)[c] - ((const guint8 *) expected)[c]) > 1;

  if (n_wrong > 0)
    printf ("%s: %zu values of %s are WRONG\n", which->name, n_wrong, who);
  has_failed |= n_wrong > 0;
}

/* Halide's halide_buffer_t, for two axes. */
typedef struct
{
  guint64 device;
  gconstpointer device_interface;
  gconstpointer host;
  guint64 flags;
  struct
  {
    guint8 code, bits;
    guint16 lanes;
  } type;
  gint32 n_axes;
  gint32 (*axes)[4]; /* start, extent, stride and flags */
  gpointer padding;
} HalideBuffer;

enum
{
  HALIDE_UINT = 1,
  HALIDE_FLOAT = 2,
  HALIDE_HOST_IS_NEWER = 1,
};

typedef int (*HalideFunc) (HalideBuffer *in, HalideBuffer *out);

typedef struct
{
  gpointer module;
  gboolean is_gpu;
  HalideFunc function;
  guint n_calls;
  int status;
  gint32 axes[2][4];
  HalideBuffer buffers[3]; /* the input, and two that calls write in turn, ending in the first */
} Halide;

/* Halide's own handler aborts, where a schedule that does not fit should only lose. */
static void
note_halide_error (gpointer context, const char *message)
{
  g_debug ("%s", message);
}

static gpointer
load_halide (ClxDevice *device, gboolean is_gpu)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_strdup_printf ("%s/halide-%s.so", folder, is_gpu ? "cuda" : "cpu");
  gpointer module = dlopen (path, RTLD_NOW);

  if (module == NULL)
    {
      printf ("Without Halide, which the build option “halide” adds: %s\n", dlerror ());
      return NULL;
    }

  ((gpointer (*) (gpointer)) dlsym (module, "halide_set_error_handler")) (note_halide_error);
  ((int (*) (gpointer, gboolean)) dlsym (module, "halide_reuse_device_allocations")) (NULL, TRUE);
  if (!is_gpu)
    ((int (*) (guint)) dlsym (module, "halide_set_num_threads")) (
        clx_device_get_compute_units (device));
  return module;
}

static void
call_runtime (Halide *self, const char *name, HalideBuffer *buffer)
{
  if (buffer->device != 0)
    self->status |=
        ((int (*) (gpointer, HalideBuffer *)) dlsym (self->module, name)) (NULL, buffer);
}

static void
run_halide (gpointer data)
{
  Halide *self = data;
  HalideBuffer *in = &self->buffers[0];

  for (guint left = self->n_calls; left-- > 0; in = &self->buffers[1 + left % 2])
    self->status |= self->function (in, &self->buffers[1 + left % 2]);
  call_runtime (self, "halide_device_sync", in);
}

/* Takes the fastest schedule, and returns its number. */
static guint
choose_schedule (Halide *self, const Case *which)
{
  HalideFunc best = NULL;
  double best_us = G_MAXDOUBLE;
  guint number = 0;

  for (guint i = 0;; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s_%u", which->name, i);
      BenchCase run = { run_halide, self };

      if ((self->function = (HalideFunc) dlsym (self->module, name)) == NULL)
        break;

      self->status = 0;
      bench_measure (&run, 1, self->is_gpu ? 15 : 5);
      g_debug ("%s: %.3f ms, %.3f ms of CPU time", name, run.median_us / 1e3,
               run.cpu_median_us / 1e3);
      if (self->status == 0 && run.median_us < best_us)
        {
          best = self->function;
          best_us = run.median_us;
          number = i;
        }
    }

  g_assert_nonnull (best);
  self->function = best;
  self->status = 0;
  return number;
}

static guint
prepare_halide (Halide *self, const Case *which, GBytes *picture, gconstpointer expected)
{
  guint schedule;

  self->n_calls = 1;
  memcpy (self->axes, (gint32[2][4]){ { 0, width, 1 }, { 0, height, width } }, sizeof self->axes);
  for (guint i = 0; i < 3; i++)
    self->buffers[i] = (HalideBuffer){
      .host = i == 0 ? g_bytes_get_data (picture, NULL) : g_aligned_alloc (1, count_bytes (), 64),
      .flags = i == 0 ? HALIDE_HOST_IS_NEWER : 0,
      .type = { which->has_pixels ? HALIDE_UINT : HALIDE_FLOAT, 32, 1 },
      .n_axes = 2,
      .axes = self->axes,
    };

  schedule = choose_schedule (self, which);
  self->n_calls = is_heat (which) ? n_heat_rounds / HALIDE_ROUNDS : 1;
  run_halide (self);
  call_runtime (self, "halide_copy_to_host", &self->buffers[1]);
  g_assert_cmpint (self->status, ==, 0);
  check (which, "Halide", self->buffers[1].host, expected, (int) which->margin);
  return schedule;
}

static void
halide_clear (Halide *self)
{
  for (guint i = 0; i < 3; i++)
    {
      call_runtime (self, "halide_device_free", &self->buffers[i]);
      if (i > 0)
        g_aligned_free ((gpointer) self->buffers[i].host);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Halide, halide_clear)

typedef struct
{
  ClxPipeline *pipeline;
  GHashTable *inputs;
  guint64 n_launches;
} Work;

static void
work_clear (Work *work)
{
  g_clear_object (&work->pipeline);
  g_clear_pointer (&work->inputs, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Work, work_clear)

static GHashTable *
make_inputs (ClxContext *context, const Case *which, GBytes *picture)
{
  g_autoptr (ClxArray) array = clx_array_new (which->has_pixels ? "uchar4" : "float",
                                              CLX_SIZE (height, width), picture, NULL);
  g_autoptr (ClxBuffer) buffer = clx_buffer_new_from_array (context, array, NULL, NULL);

  g_assert_nonnull (buffer);
  if (is_heat (which))
    return clx_inputs_new ("picture", CLX_VALUE (buffer), "rounds", CLX_VALUE (n_heat_rounds),
                           NULL);
  if (which->radius > 0)
    return clx_inputs_new ("photo", CLX_VALUE (buffer), "radius", CLX_VALUE (which->radius),
                           "amount", CLX_VALUE (1.5F), "stops", CLX_VALUE (0.5F), "saturation",
                           CLX_VALUE (1.25F), NULL);

  return clx_inputs_new (which->has_pixels ? "photo" : "picture", CLX_VALUE (buffer), NULL);
}

static Work
load (ClxContext *context, const Case *which, GHashTable *inputs, gboolean fuses)
{
  const char *folder = g_getenv ("G_TEST_SRCDIR");
  g_autoptr (GFile) file =
      g_file_new_build_filename (folder != NULL ? folder : "tests", which->path, NULL);
  g_autoptr (ClxExecutionEngine) engine = clx_execution_engine_new (context);
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline = clx_pipeline_new_from_file (engine, file, NULL, &error);

  g_assert_no_error (error);
  clx_pipeline_set_fusion (pipeline, fuses);
  return (Work){ pipeline, g_hash_table_ref (inputs) };
}

static ClxPipelineResult *
execute (Work *work)
{
  g_autoptr (GError) error = NULL;
  ClxPipelineResult *result = clx_pipeline_execute (work->pipeline, work->inputs, NULL, &error);

  g_assert_no_error (error);
  return result;
}

static void
run_pipeline (gpointer data)
{
  clx_pipeline_result_unref (execute (data));
}

static GBytes *
read_result (Work *work)
{
  g_autoptr (ClxPipelineResult) result = execute (work);
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxMemory) output = clx_pipeline_result_get_output (result, "result", &error);
  g_autoptr (ClxArray) array = output != NULL ? clx_memory_read (output, NULL, &error) : NULL;

  g_assert_no_error (error);
  work->n_launches = clx_pipeline_result_get_launches (result);
  return g_bytes_new (g_bytes_get_data (clx_array_get_bytes (array), NULL), count_bytes ());
}

/* One round warms them up and tells how many there is time for. A long one is the figure. */
static void
measure (BenchCase *runs, guint n_cases)
{
  double start_us = bench_now_us (), n_affordable;

  bench_measure_warm (runs, n_cases, 1);
  n_affordable = MEASURING_US / (bench_now_us () - start_us);
  if (n_runs > 0 || n_affordable > 0.2)
    bench_measure_warm (runs, n_cases, n_runs > 0 ? n_runs : (int) CLAMP (n_affordable, 5, 101));
}

static void
report (const char *what, const BenchCase *ours, const BenchCase *theirs, gboolean is_gpu,
        double limit)
{
  bench_report (what, ours->median_us / 1e3, theirs->median_us / 1e3, "ms", limit);
  if (!is_gpu)
    bench_report ("  in CPU time", ours->cpu_median_us / 1e3, theirs->cpu_median_us / 1e3, "ms", 0);
}

static double
get_worst_goal (gboolean is_gpu)
{
  return is_gpu ? 1.3 : 2;
}

/* Returns the ratio to Halide, or 0 without that. */
static double
bench_case (ClxContext *context, const Case *which, gpointer module, gboolean is_gpu)
{
  g_autoptr (GBytes) picture = draw_picture (which);
  g_autoptr (GHashTable) inputs = make_inputs (context, which, picture);
  g_auto (Work) fused = load (context, which, inputs, TRUE);
  g_auto (Work) unfused = load (context, which, inputs, FALSE);
  g_autoptr (GBytes) found = read_result (&fused), expected = read_result (&unfused);
  g_auto (Halide) halide = { module, is_gpu };
  BenchCase runs[3] = { { run_pipeline, &fused } };
  guint n_cases = 1, schedule = 0;
  char what[100];

  check (which, "the fused run", g_bytes_get_data (found, NULL), g_bytes_get_data (expected, NULL),
         0);
  if (module != NULL)
    {
      schedule = prepare_halide (&halide, which, picture, g_bytes_get_data (expected, NULL));
      runs[n_cases++] = (BenchCase){ run_halide, &halide };
    }
  if (!is_quick)
    runs[n_cases++] = (BenchCase){ run_pipeline, &unfused };

  /* A GPU takes over 0.1 ms to change from Halide's context to ours, or back. */
  for (guint i = 0; i < n_cases; i++)
    runs[i].runs_twice = is_gpu && !is_heat (which);

  measure (runs, n_cases);
  printf ("%s: %.3f ms, %.3f ms of CPU time, %u launches for %u, %s\n", which->name,
          runs[0].median_us / 1e3, runs[0].cpu_median_us / 1e3, (guint) fused.n_launches,
          (guint) unfused.n_launches,
          g_bytes_equal (found, expected) ? "the same bits" : "other bits");

  g_snprintf (what, sizeof what, "%s / unfused", which->name);
  if (!is_quick)
    report (what, &runs[0], &runs[n_cases - 1], is_gpu, 1.1);
  if (module == NULL)
    return 0;

  g_snprintf (what, sizeof what, "%s / Halide, with schedule %u", which->name, schedule);
  report (what, &runs[0], &runs[1], is_gpu, which->is_compared ? get_worst_goal (is_gpu) : 0);
  return runs[0].median_us / runs[1].median_us;
}

static void
run_cold (ClxContext *context, const Case *which)
{
  g_autoptr (GBytes) picture = draw_picture (which);
  g_autoptr (GHashTable) inputs = make_inputs (context, which, picture);
  g_auto (Work) work = load (context, which, inputs, g_str_equal (cold, "fused"));

  bench_print_first_runs ((BenchCase){ run_pipeline, &work });
}

static gboolean
is_named (const Case *which, char **names)
{
  for (char **name = names; *name != NULL; name++)
    if (g_str_has_prefix (which->name, *name))
      return TRUE;

  return *names == NULL;
}

static void
bench_all (ClxContext *context, gboolean is_gpu, char **names)
{
  ClxDevice *device = clx_context_get_device (context);
  gpointer module = skips_halide ? NULL : load_halide (device, is_gpu);
  double product = 1, worst = 0;
  guint n_compared = 0;

  printf ("%s, %d×%d\n%-58s %10s %10s\n", clx_device_get_name (device), width, height, "", "clexec",
          "baseline");
  for (const Case *which = cases; which < cases + G_N_ELEMENTS (cases); which++)
    if (is_named (which, names))
      {
        double ratio = bench_case (context, which, module, is_gpu);

        if (!is_quick)
          bench_report_first_runs (which->name);
        if (ratio > 0 && which->is_compared)
          {
            product *= ratio;
            worst = MAX (worst, ratio);
            n_compared++;
          }
      }

  if (n_compared < 2)
    return;

  bench_report ("Against Halide, the geometric mean", pow (product, 1.0 / n_compared), 1, "",
                is_gpu ? 1 : 1.25);
  bench_report ("Against Halide, the worst", worst, 1, "", get_worst_goal (is_gpu));
}

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) parser = g_option_context_new ("[NAME...]");
  g_autoptr (ClxContext) context = NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_gpu;

  g_option_context_set_summary (parser, "Names: gaussian harris steps unsharp editor_2 editor_8 "
                                        "heat, or how they begin.");
  g_option_context_add_main_entries (parser, options, NULL);
  if (g_option_context_parse (parser, &argc, &argv, &error))
    context = clx_context_new (NULL, NULL, &error);
  if (context == NULL || n_heat_rounds <= 0 || n_heat_rounds % HALIDE_ROUNDS != 0)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "The rounds must be a multiple of 8");
      return 2;
    }

  is_gpu = clx_device_get_kind (clx_context_get_device (context)) == CLX_DEVICE_KIND_GPU;
  width = width > 0 ? width : is_gpu ? 8192 : 3840;
  height = height > 0 ? height : is_gpu ? 8192 : 2160;

  /* What fusion saves in many rounds would hide what it adds. */
  n_heat_rounds = cold != NULL ? 40 : n_heat_rounds;
  if (cold == NULL)
    bench_all (context, is_gpu, argv + 1);
  for (guint i = 0; cold != NULL && i < G_N_ELEMENTS (cases); i++)
    if (is_named (&cases[i], argv + 1))
      run_cold (context, &cases[i]);

  clx_context_close (context, NULL, &error);
  g_assert_no_error (error);
  return has_failed;
}
