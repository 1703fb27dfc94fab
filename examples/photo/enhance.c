#include <clexec/clexec.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

static GError *error;

/* Passes @result on, unless the call that made it failed. */
static gpointer
check (gpointer result)
{
  if (error != NULL)
    {
      g_printerr ("%s\n", error->message);
      exit (EXIT_FAILURE);
    }
  return result;
}

static void
on_done (GObject *pipeline, GAsyncResult *task, gpointer result)
{
  *(gpointer *) result =
      check (clx_pipeline_execute_finish (CLX_PIPELINE (pipeline), task, &error));
}

int
main (int argc, char **argv)
{
  if (argc != 4)
    {
      g_printerr ("Usage: %s PIPELINE.json PICTURE OUTPUT.png\n", argv[0]);
      return 2;
    }

  g_autoptr (GdkPixbuf) loaded = check (gdk_pixbuf_new_from_file (argv[2], &error));
  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (loaded, FALSE, 0, 0, 0);
  g_autoptr (GBytes) pixels = gdk_pixbuf_read_pixel_bytes (rgba);
  int width = gdk_pixbuf_get_width (rgba), height = gdk_pixbuf_get_height (rgba);
  g_autoptr (ClxArray) photo =
      check (clx_array_new ("uchar4", CLX_SIZE (height, width), pixels, &error));

  g_autoptr (GFile) file = g_file_new_for_path (argv[1]);
  g_autoptr (ClxContext) context = check (clx_context_new (NULL, NULL, &error));
  g_autoptr (ClxExecutionEngine) engine = clx_execution_engine_new (context);
  g_autoptr (ClxPipeline) pipeline =
      check (clx_pipeline_new_from_file (engine, file, NULL, &error));
  g_autoptr (GHashTable) inputs = clx_inputs_new ("photo", CLX_VALUE (photo), NULL);
  g_autoptr (ClxPipelineResult) result = NULL;

  clx_pipeline_execute_async (pipeline, inputs, NULL, on_done, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);

  g_autoptr (ClxArray) array = check (clx_pipeline_result_get_array (result, "result", &error));
  g_autoptr (GdkPixbuf) enhanced = gdk_pixbuf_new_from_bytes (
      clx_array_get_bytes (array), GDK_COLORSPACE_RGB, TRUE, 8, width, height, 4 * width);

  gdk_pixbuf_save (enhanced, argv[3], "png", &error, NULL);
  check (NULL);
}
