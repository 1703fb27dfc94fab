/* demo PIPELINE.json OUTPUT.png [PICTURE]: what `./dev demo` runs. */

#include <clexec/clexec.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>
#include <stdio.h>

#define WIDTH 960
#define HEIGHT 640

/* A hazy sunset behind three ridges, which has colours to bring out and edges to sharpen. */
static void
paint (float x, float y, guint8 *pixel)
{
  float sun = CLAMP ((0.11f - hypotf (1.5f * (x - 0.68f), y - 0.33f)) * 150, 0, 1);
  float colour[3] = { 110 + 190 * y + 70 * sun, 130 + 70 * y + 60 * sun, 190 - 110 * y };

  for (int i = 1; i <= 3; i++)
    {
      float ridge = 0.33f + 0.14f * i + 0.05f * sinf (7 * x + 2 * i) + 0.015f * sinf (23 * x * i);
      float cover = CLAMP ((y - ridge) * 250, 0, 1);
      float grain = 3 * i * sinf (260 * x + 6 * sinf (150 * y));
      float land[3] = { 150 - 28 * i, 140 - 14 * i, 165 - 30 * i };

      for (int c = 0; c < 3; c++)
        colour[c] += cover * (land[c] + grain - colour[c]);
    }

  for (int c = 0; c < 3; c++)
    pixel[c] = (guint8) CLAMP (colour[c], 0, 255);
  pixel[3] = 255;
}

static GdkPixbuf *
draw_picture (void)
{
  GdkPixbuf *picture = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, WIDTH, HEIGHT);
  guint8 *pixel = gdk_pixbuf_get_pixels (picture);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++, pixel += 4)
      paint ((float) x / WIDTH, (float) y / HEIGHT, pixel);
  return picture;
}

static GdkPixbuf *
load_picture (const char *path, GError **error)
{
  g_autoptr (GdkPixbuf) stored = gdk_pixbuf_new_from_file (path, error);
  g_autoptr (GdkPixbuf) upright = stored ? gdk_pixbuf_apply_embedded_orientation (stored) : NULL;

  return upright ? gdk_pixbuf_add_alpha (upright, FALSE, 0, 0, 0) : NULL;
}

static ClxPipeline *
load_pipeline (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (ClxContext) context = clx_context_new (NULL, NULL, error);
  g_autoptr (ClxExecutionEngine) engine = context ? clx_execution_engine_new (context) : NULL;

  if (engine == NULL)
    return NULL;

  printf ("Device: %s\n", clx_device_get_name (clx_context_get_device (context)));
  return clx_pipeline_new_from_file (engine, file, NULL, error);
}

static void
keep_task (GObject *pipeline, GAsyncResult *task, gpointer slot)
{
  g_set_object ((GAsyncResult **) slot, task);
}

static ClxPipelineResult *
execute (ClxPipeline *pipeline, GHashTable *inputs, GError **error)
{
  g_autoptr (GAsyncResult) task = NULL;

  clx_pipeline_execute_async (pipeline, inputs, NULL, keep_task, &task);
  while (task == NULL)
    g_main_context_iteration (NULL, TRUE);
  return clx_pipeline_execute_finish (pipeline, task, error);
}

static void
print_times (const char *title, ClxPipelineResult *result)
{
  g_autoptr (GPtrArray) stages = clx_pipeline_result_list_stages (result);
  g_autofree char *memory = g_format_size (clx_pipeline_result_get_peak_bytes (result));

  printf ("\n%s (launches: %" G_GUINT64_FORMAT ", device memory: %s)\n", title,
          clx_pipeline_result_get_launches (result), memory);
  for (guint i = 0; i < stages->len; i++)
    printf ("  %-10s %8.3f ms%s\n", clx_stage_record_get_name (stages->pdata[i]),
            clx_stage_record_get_duration_ns (stages->pdata[i], NULL) / 1e6,
            clx_stage_record_get_n_merged (stages->pdata[i]) > 1 ? "  (its share)" : "");
}

/* The first run compiles and allocates, so the second is the one to show. */
static ClxPipelineResult *
measure (ClxPipeline *pipeline, GHashTable *inputs, gboolean fusion, GError **error)
{
  ClxPipelineResult *result;

  clx_pipeline_set_profiling (pipeline, TRUE);
  clx_pipeline_set_fusion (pipeline, fusion);
  result = execute (pipeline, inputs, error);
  if (result == NULL)
    return NULL;

  clx_pipeline_result_unref (result);
  result = execute (pipeline, inputs, error);
  if (result != NULL)
    print_times (fusion ? "Merged by clexec" : "Stage by stage", result);
  return result;
}

static GdkPixbuf *
enhance (ClxPipeline *pipeline, GdkPixbuf *picture, GError **error)
{
  int width = gdk_pixbuf_get_width (picture), height = gdk_pixbuf_get_height (picture);
  g_autoptr (GBytes) pixels = gdk_pixbuf_read_pixel_bytes (picture);
  g_autoptr (ClxArray) photo = clx_array_new ("uchar4", CLX_SIZE (height, width), pixels, NULL);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("photo", CLX_VALUE (photo), NULL);
  g_autoptr (ClxPipelineResult) plain = measure (pipeline, inputs, FALSE, error);
  g_autoptr (ClxPipelineResult) fused = plain ? measure (pipeline, inputs, TRUE, error) : NULL;
  g_autoptr (ClxArray) array =
      fused ? clx_pipeline_result_get_array (fused, "result", error) : NULL;

  if (array == NULL)
    return NULL;
  return gdk_pixbuf_new_from_bytes (clx_array_get_bytes (array), GDK_COLORSPACE_RGB, TRUE, 8, width,
                                    height, 4 * width);
}

static gboolean
save_side_by_side (GdkPixbuf *before, GdkPixbuf *after, const char *path, GError **error)
{
  int width = gdk_pixbuf_get_width (before), height = gdk_pixbuf_get_height (before);
  g_autoptr (GdkPixbuf) both = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 2 * width, height);

  gdk_pixbuf_copy_area (before, 0, 0, width, height, both, 0, 0);
  gdk_pixbuf_copy_area (after, 0, 0, width, height, both, width, 0);
  return gdk_pixbuf_save (both, path, "png", error, NULL);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc < 3 || argc > 4)
    {
      fputs ("Usage: demo PIPELINE.json OUTPUT.png [PICTURE]\n", stderr);
      return 2;
    }

  g_autoptr (GdkPixbuf) before = argc == 4 ? load_picture (argv[3], &error) : draw_picture ();
  g_autoptr (ClxPipeline) pipeline = before ? load_pipeline (argv[1], &error) : NULL;
  g_autoptr (GdkPixbuf) after = pipeline ? enhance (pipeline, before, &error) : NULL;

  if (after != NULL)
    save_side_by_side (before, after, argv[2], &error);
  if (error != NULL)
    {
      fprintf (stderr, "%s\n", error->message);
      return EXIT_FAILURE;
    }

  printf ("\nBefore and after: %s\n", argv[2]);
  return EXIT_SUCCESS;
}
