#include "clx-bench.h"

#include <stdio.h>

/* The editor's pipeline on a viewport of a large picture, and in strips on a huge one. */

#define VIEW_WIDTH 1280
#define VIEW_HEIGHT 720
#define PHOTO_WIDTH 6000
#define PHOTO_HEIGHT 4000

/* 2 GB, and a tenth of that. Both repeat the same rows. */
#define POSTER_WIDTH 25000
#define POSTER_HEIGHT 20000
#define BAND_HEIGHT 2000
#define PERIOD 500

typedef struct
{
  ClxPipeline *pipeline;
  GHashTable *inputs;
  gboolean downloads;
  gboolean pans;
  gsize origin[2];
  ClxPipelineResult *result;
  ClxArray *picture;
} Job;

static ClxArray *
make_photo (gsize height, gsize width)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint32 *pixels = g_new (guint32, height * width);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, height * width * sizeof *pixels);

  for (gsize i = 0; i < height * width; i++)
    pixels[i] = i < PERIOD * width ? g_rand_int (rand) : pixels[i - PERIOD * width];

  return clx_array_new ("uchar4", CLX_SIZE (height, width), bytes, NULL);
}

/* The pictures of a job that @downloads are on the host, and others on the device. */
static void
job_init (Job *self, Fixture *fixture, gsize height, gsize width, gboolean downloads)
{
  const char *tests = g_getenv ("G_TEST_SRCDIR");
  g_autoptr (GFile) file = g_file_new_build_filename (tests != NULL ? tests : "tests", "..",
                                                      "examples/editor/develop.json", NULL);
  g_autoptr (ClxArray) photo = make_photo (height, width);
  g_autoptr (ClxBuffer) uploaded =
      downloads ? NULL : clx_buffer_new_from_array (fixture->context, photo, NULL, NULL);
  GError *error = NULL;

  *self = (Job){ clx_pipeline_new_from_file (fixture->engine, file, NULL, &error),
                 clx_inputs_new ("photo", downloads ? CLX_VALUE (photo) : CLX_VALUE (uploaded),
                                 "radius", CLX_VALUE (2.0), "amount", CLX_VALUE (0.8), "stops",
                                 CLX_VALUE (0.3), "saturation", CLX_VALUE (1.2), NULL),
                 downloads };
  g_assert_no_error (error);
}

static void
drop_result (Job *self)
{
  g_clear_pointer (&self->result, clx_pipeline_result_unref);
  g_clear_pointer (&self->picture, clx_array_unref);
}

static void
job_clear (Job *self)
{
  drop_result (self);
  g_hash_table_unref (self->inputs);
  g_object_unref (self->pipeline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static const guint32 *
get_pixels (Job *self)
{
  if (self->picture == NULL)
    self->picture = clx_pipeline_result_get_array (self->result, "result", NULL);

  return g_bytes_get_data (clx_array_get_bytes (self->picture), NULL);
}

static void
develop (gpointer data)
{
  Job *self = data;
  GError *error = NULL;

  drop_result (self);
  self->origin[0] = (self->origin[0] + 331) % (PHOTO_HEIGHT - VIEW_HEIGHT);
  self->origin[1] = (self->origin[1] + 517) % (PHOTO_WIDTH - VIEW_WIDTH);
  self->result =
      self->pans
          ? clx_pipeline_execute_region (self->pipeline, self->inputs, "result", self->origin, 2,
                                         CLX_SIZE (VIEW_HEIGHT, VIEW_WIDTH), NULL, &error)
          : clx_pipeline_execute (self->pipeline, self->inputs, NULL, &error);
  g_assert_no_error (error);
  if (self->downloads)
    get_pixels (self);
}

static void
check_viewport (Job *viewport)
{
  const guint32 *part = get_pixels (viewport), *corner;
  Job whole = { viewport->pipeline, viewport->inputs };

  develop (&whole);
  corner = get_pixels (&whole) + viewport->origin[0] * PHOTO_WIDTH + viewport->origin[1];
  for (gsize y = 0; y < VIEW_HEIGHT; y++)
    g_assert_cmpmem (part + y * VIEW_WIDTH, 4 * VIEW_WIDTH, corner + y * PHOTO_WIDTH,
                     4 * VIEW_WIDTH);
  drop_result (&whole);
}

static double
get_peak_mib (const Job *job)
{
  return clx_pipeline_result_get_peak_bytes (job->result) / 1048576.0;
}

static void
measure_viewport (Fixture *fixture, gboolean downloads)
{
  g_auto (Job) viewport, small;
  BenchCase cases[] = { { develop, &viewport }, { develop, &small } };

  job_init (&viewport, fixture, PHOTO_HEIGHT, PHOTO_WIDTH, downloads);
  job_init (&small, fixture, VIEW_HEIGHT, VIEW_WIDTH, downloads);
  viewport.pans = TRUE;
  bench_measure (cases, 2, 101);
  check_viewport (&viewport);

  bench_report (downloads ? "A panned viewport, host to host, against a small picture"
                          : "The same on device memory",
                cases[0].median_us / 1000, cases[1].median_us / 1000, "ms", 1.5);
  if (downloads)
    bench_report ("Its memory", get_peak_mib (&viewport), get_peak_mib (&small), "MiB", 1.5);
}

static void
bench_viewport (Fixture *fixture)
{
  measure_viewport (fixture, TRUE);
  measure_viewport (fixture, FALSE);
}

static void
check_poster (Job *poster, Job *band)
{
  for (gsize y = 0; y < POSTER_HEIGHT; y++)
    {
      gsize alike = y % PERIOD + (y < PERIOD                   ? 0
                                  : y < POSTER_HEIGHT - PERIOD ? PERIOD
                                                               : BAND_HEIGHT - PERIOD);

      g_assert_cmpmem (get_pixels (poster) + y * POSTER_WIDTH, 4 * POSTER_WIDTH,
                       get_pixels (band) + alike * POSTER_WIDTH, 4 * POSTER_WIDTH);
    }
}

/* Any other device gets the limits that PoCL has with POCL_MEMORY_LIMIT=1. */
static void
bench_strips (Fixture *fixture)
{
  g_auto (Job) poster, band;
  BenchCase cases[] = { { develop, &poster }, { develop, &band, .runs_twice = TRUE } };

  limit_device (fixture->context, 1 << 30, 1 << 28);
  job_init (&poster, fixture, POSTER_HEIGHT, POSTER_WIDTH, TRUE);
  job_init (&band, fixture, BAND_HEIGHT, POSTER_WIDTH, TRUE);
  bench_measure_warm (cases, 2, 1);
  bench_measure_warm (cases, 2, 3);
  check_poster (&poster, &band);

  /* A GPU keeps a buffer of floats between two kernels, which not even the band has room for. */
  g_assert_true (bench_is_gpu (fixture) || clx_pipeline_result_get_strips (band.result) == 0);

  bench_report ("A pixel of 2 GB in strips, against one of 200 MB",
                cases[0].median_us * 1000 / POSTER_HEIGHT / POSTER_WIDTH,
                cases[1].median_us * 1000 / BAND_HEIGHT / POSTER_WIDTH, "ns",
                bench_is_gpu (fixture) ? 0 : 1.3);
  printf ("%" G_GUINT64_FORMAT " strips held %.0f MiB\n",
          clx_pipeline_result_get_strips (poster.result), get_peak_mib (&poster));
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = { { "viewport", bench_viewport }, { "strips", bench_strips } };

  g_setenv ("POCL_MEMORY_LIMIT", "1", TRUE);
  return bench_main (argc, argv, "kernel void nothing (global int *x) {}", benches,
                     G_N_ELEMENTS (benches));
}
