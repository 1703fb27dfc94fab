#include "clx-bench.h"

#include <stdio.h>
#include <time.h>

/* The example editor's pipeline on 24 megapixels, under a preview. */

#define HEIGHT 4000
#define WIDTH 6000
#define MOVE_INTERVAL_MS 16
#define N_MOVES 40

enum
{
  RADIUS,
  AMOUNT,
  STOPS,
  SATURATION,
  N_SLIDERS,
};

typedef struct
{
  Fixture *fixture;
  ClxPipeline *pipeline;
  ClxPreview *preview;
  ClxArray *photo;
  ClxBuffer *photo_on_device;
  double values[N_SLIDERS];
  guint slider; /* that moves */
  guint n_moves;

  ClxKernel *colour;
  ClxMemory *sharp;
  ClxBuffer *result;
  ClxArray *baseline;
} Editor;

typedef struct
{
  double due_us, worst_us;
  double cpu_us, most_cpu_us; /* of the main thread; the latter between two ticks */
} Watch;

static const char *const sliders[] = { "radius", "amount", "stops", "saturation" };

static GFile *
find_example (const char *name)
{
  const char *tests = g_getenv ("G_TEST_SRCDIR");

  return g_file_new_build_filename (tests != NULL ? tests : "tests", "..", "examples", "editor",
                                    name, NULL);
}

static ClxArray *
make_photo (void)
{
  g_autofree guint32 *pixels = g_new (guint32, (gsize) HEIGHT * WIDTH);

  for (guint32 i = 0; i < HEIGHT * WIDTH; i++)
    pixels[i] = (i * 2654435761U) ^ (i >> 7);
  return make_array ("uchar4", CLX_SIZE (HEIGHT, WIDTH), pixels);
}

static void
on_failed (ClxPreview *preview, const GError *error)
{
  g_error ("%s", error->message);
}

static void
set_slider (Editor *self, guint slider, double value)
{
  self->values[slider] = value;
  g_assert_true (clx_preview_set_input (self->preview, sliders[slider], CLX_VALUE (value), NULL));
}

static void
settle (Editor *self)
{
  while (clx_preview_get_busy (self->preview))
    g_main_context_iteration (NULL, TRUE);
}

static void
editor_init (Editor *self, Fixture *fixture)
{
  g_autoptr (GFile) file = find_example ("develop.json");
  GError *error = NULL;

  *self = (Editor){ fixture, clx_pipeline_new_from_file (fixture->engine, file, NULL, &error) };
  g_assert_no_error (error);
  self->photo = make_photo ();
  self->photo_on_device = clx_buffer_new_from_array (fixture->context, self->photo, NULL, NULL);
  self->preview = clx_preview_new (self->pipeline, "result", NULL);
  g_signal_connect (self->preview, "failed", G_CALLBACK (on_failed), NULL);
  for (guint i = 0; i < N_SLIDERS; i++)
    set_slider (self, i, i == RADIUS ? 1.5 : 0.5);
}

static void
editor_clear (Editor *self)
{
  g_clear_pointer (&self->baseline, clx_array_unref);
  g_clear_object (&self->result);
  g_clear_object (&self->sharp);
  g_clear_object (&self->colour);
  g_object_unref (self->photo_on_device);
  clx_array_unref (self->photo);
  g_object_unref (self->preview);
  g_object_unref (self->pipeline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Editor, editor_clear)

static void
open_photo (Editor *self)
{
  g_assert_true (clx_preview_set_input (self->preview, "photo", CLX_VALUE (self->photo), NULL));
  settle (self);
}

static ClxPipelineResult *
execute (Editor *self, ClxPipeline *pipeline)
{
  g_autoptr (GHashTable) inputs = clx_inputs_new ("photo", CLX_VALUE (self->photo_on_device), NULL);
  GError *error = NULL;
  ClxPipelineResult *result;

  for (guint i = 0; i < N_SLIDERS; i++)
    g_hash_table_insert (inputs, g_strdup (sliders[i]),
                         g_boxed_copy (G_TYPE_VALUE, CLX_VALUE (self->values[i])));
  result = clx_pipeline_execute (pipeline, inputs, NULL, &error);
  g_assert_no_error (error);
  return result;
}

static void
run_whole (gpointer data)
{
  Editor *self = data;
  g_autoptr (ClxPipelineResult) result = execute (self, self->pipeline);

  g_clear_pointer (&self->baseline, clx_array_unref);
  self->baseline = clx_pipeline_result_get_array (result, "result", NULL);
}

static void
run_last_stage (gpointer data)
{
  Editor *self = data;

  g_object_unref (clx_execution_engine_enqueue (
      self->fixture->engine, self->colour, CLX_SIZE ((gsize) HEIGHT * WIDTH), CLX_AUTO,
      CLX_ARGS (self->sharp, self->result, self->values[SATURATION]), NULL, NULL));
  g_clear_pointer (&self->baseline, clx_array_unref);
  self->baseline = clx_memory_read (CLX_MEMORY (self->result), NULL, NULL);
}

static gboolean
nudge (gpointer data)
{
  Editor *self = data;

  set_slider (self, self->slider, 1.1 + ++self->n_moves % 41 / 50.0);
  return G_SOURCE_CONTINUE;
}

static void
move_slider (gpointer editor)
{
  nudge (editor);
  settle (editor);
}

/* Stages that are merged otherwise may round otherwise on a GPU. */
static void
assert_same_picture (Editor *self)
{
  GBytes *shown = clx_array_get_bytes (clx_preview_get_array (self->preview));
  GBytes *wanted = clx_array_get_bytes (self->baseline);
  const guint8 *a = g_bytes_get_data (shown, NULL), *b = g_bytes_get_data (wanted, NULL);
  gsize size_bytes = g_bytes_get_size (wanted), n_different = 0;

  g_assert_cmpuint (g_bytes_get_size (shown), ==, size_bytes);
  for (gsize i = 0; i < size_bytes; i++)
    {
      if (ABS (a[i] - b[i]) > 1)
        g_error ("Byte %zu is %u, not %u", i, a[i], b[i]);
      n_different += a[i] != b[i];
    }

  g_assert_cmpuint (n_different, <=, bench_is_gpu (self->fixture) ? size_bytes / 1000 : 0);
  if (n_different > 0)
    printf ("%zu bytes are rounded the other way\n", n_different);
}

static void
prepare_last_stage (Editor *self)
{
  g_autoptr (GFile) file = find_example ("develop.cl");
  g_autoptr (ClxProgram) program =
      clx_program_new_from_file (self->fixture->context, file, NULL, NULL, NULL);
  g_autoptr (ClxPipeline) opened =
      clx_pipeline_with_outputs (self->pipeline, (const char *[]){ "sharp", NULL }, NULL);
  g_autoptr (ClxPipelineResult) result = execute (self, opened);

  self->colour = clx_program_get_kernel (program, "colour", NULL);
  self->sharp = clx_pipeline_result_get_output (result, "sharp", NULL);
  self->result = make_buffer (self->fixture, "uchar4", CLX_SIZE (HEIGHT, WIDTH), NULL);
}

static void
bench_last_slider (Fixture *f)
{
  g_auto (Editor) editor;
  BenchCase cases[] = { { move_slider, &editor }, { run_last_stage, &editor } };

  editor_init (&editor, f);
  open_photo (&editor);
  prepare_last_stage (&editor);
  editor.slider = SATURATION;
  bench_measure (cases, G_N_ELEMENTS (cases), 21);
  assert_same_picture (&editor);
  bench_report ("the last slider / its stage and a download", cases[0].median_us / 1e3,
                cases[1].median_us / 1e3, "ms", 1.3);
}

static void
bench_other_sliders (Fixture *f)
{
  g_auto (Editor) editor;

  editor_init (&editor, f);
  open_photo (&editor);
  for (editor.slider = 0; editor.slider < SATURATION; editor.slider++)
    {
      BenchCase cases[] = { { move_slider, &editor }, { run_whole, &editor } };
      g_autofree char *what =
          g_strdup_printf ("the slider “%s” / a whole run and a download", sliders[editor.slider]);

      bench_measure (cases, G_N_ELEMENTS (cases), bench_is_gpu (f) ? 21 : 3);
      assert_same_picture (&editor);
      bench_report (what, cases[0].median_us / 1e3, cases[1].median_us / 1e3, "ms", 0);
    }
}

static double
get_thread_cpu_us (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static gboolean
on_tick (gpointer data)
{
  Watch *watch = data;
  double now_us = bench_now_us (), cpu_us = get_thread_cpu_us ();

  watch->most_cpu_us = MAX (watch->most_cpu_us, cpu_us - watch->cpu_us);
  watch->cpu_us = cpu_us;
  watch->worst_us = MAX (watch->worst_us, now_us - watch->due_us);
  watch->due_us = now_us + 1000;
  return G_SOURCE_CONTINUE;
}

static void
drag (Editor *self)
{
  guint end = self->n_moves + N_MOVES, timer = g_timeout_add (MOVE_INTERVAL_MS, nudge, self);

  while (self->n_moves < end)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (timer);
  settle (self);
}

static void
watch_main_loop (Editor *self, void (*act) (Editor *self), const char *during)
{
  g_autofree char *what = g_strdup_printf ("worst lateness of a 1 ms timer: %s / 8 ms", during);
  Watch watch = { bench_now_us () + 1000, .cpu_us = get_thread_cpu_us () };
  guint timer = g_timeout_add (1, on_tick, &watch);

  act (self);
  on_tick (&watch);
  g_source_remove (timer);

  run_whole (self);
  assert_same_picture (self);
  bench_report (what, watch.worst_us / 1e3, 8, "ms", bench_is_gpu (self->fixture) ? 1 : 0);
  bench_report ("  the loop's own work between two ticks / 8 ms", watch.most_cpu_us / 1e3, 8, "ms",
                0);
}

static void
bench_dragging (Fixture *f)
{
  g_auto (Editor) editor;

  editor_init (&editor, f);
  watch_main_loop (&editor, open_photo, "opening");
  for (editor.slider = 0; editor.slider < N_SLIDERS; editor.slider++)
    watch_main_loop (&editor, drag, sliders[editor.slider]);
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = {
    { "last-slider", bench_last_slider },
    { "dragging", bench_dragging },
    { "other-sliders", bench_other_sliders },
  };

  return bench_main (argc, argv, "kernel void nothing (global int *x) {}", benches,
                     G_N_ELEMENTS (benches));
}
