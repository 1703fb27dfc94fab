#include "viewer.h"

static void
unref_bytes (gpointer bytes)
{
  g_clear_pointer (&bytes, g_bytes_unref);
}

static gboolean
is_alike (const Viewer *self, GBytes *found, GBytes *wanted)
{
  const guint8 *a, *b;

  if (found == NULL || wanted == NULL)
    return found == wanted;
  if (g_bytes_get_size (found) != g_bytes_get_size (wanted))
    return FALSE;

  a = g_bytes_get_data (found, NULL);
  b = g_bytes_get_data (wanted, NULL);
  for (gsize i = 0; i < g_bytes_get_size (found); i++)
    if ((guint) ABS (a[i] - b[i]) > self->tolerance)
      return FALSE;

  return TRUE;
}

static void
check (Viewer *self, GBytes *found)
{
  while (self->expected.length > 1 && (!clx_preview_get_busy (self->preview) ||
                                       !is_alike (self, found, self->expected.head->data)))
    unref_bytes (g_queue_pop_head (&self->expected));

  g_assert_cmpuint (self->expected.length, >, 0);
  if (!is_alike (self, found, self->expected.head->data))
    g_error ("The preview of “%s” differs from a plain run: %s",
             clx_preview_get_output (self->preview),
             self->error != NULL ? self->error->message : "no error");
}

static void
on_updated (ClxPreview *preview, ClxArray *array, Viewer *self)
{
  gsize n_axes;
  const gsize *origin = clx_preview_get_origin (preview, &n_axes);

  g_clear_error (&self->error);
  self->n_updates++;
  g_assert_true (array == clx_preview_get_array (preview));
  check (self, clx_array_get_bytes (array));
  for (guint a = 0; a < n_axes && !clx_preview_get_busy (preview); a++)
    g_assert_cmpuint (origin[a], ==, self->n_axes > 0 ? self->origin[a] : 0);
}

static void
on_failed (ClxPreview *preview, const GError *error, Viewer *self)
{
  g_clear_error (&self->error);
  self->error = g_error_copy (error);
  check (self, NULL);
}

Viewer *
viewer_new (ClxPipeline *pipeline, const char *output)
{
  Viewer *self = g_new0 (Viewer, 1);
  g_autoptr (GError) error = NULL;

  self->preview = clx_preview_new (pipeline, output, &error);
  g_assert_no_error (error);
  self->plain = clx_pipeline_with_outputs (pipeline, (const char *[]){ NULL }, NULL);
  clx_pipeline_set_fusion (self->plain, FALSE);
  self->inputs = clx_inputs_new (NULL, NULL);
  g_signal_connect (self->preview, "updated", G_CALLBACK (on_updated), self);
  g_signal_connect (self->preview, "failed", G_CALLBACK (on_failed), self);
  return self;
}

void
viewer_free (Viewer *self)
{
  g_clear_object (&self->preview);
  g_object_unref (self->plain);
  g_hash_table_unref (self->inputs);
  g_queue_clear_full (&self->expected, unref_bytes);
  g_clear_error (&self->error);
  g_free (self);
}

static void
set_both (Viewer *self, const char *name, const GValue *plain, const GValue *shown)
{
  g_autoptr (GError) error = NULL;

  self->has_changed = TRUE;
  g_hash_table_insert (self->inputs, g_strdup (name), g_boxed_copy (G_TYPE_VALUE, plain));
  clx_preview_set_input (self->preview, name, shown, &error);
  g_assert_no_error (error);
}

void
viewer_set (Viewer *self, const char *name, const GValue *value)
{
  set_both (self, name, value, value);
}

void
viewer_set_array (Viewer *self, const char *name, ClxArray *array)
{
  viewer_set (self, name, CLX_VALUE (array));
  clx_array_unref (array);
}

void
viewer_set_buffer (Viewer *self, const char *name, ClxArray *array)
{
  g_autoptr (ClxBuffer) buffer = upload (array);

  set_both (self, name, CLX_VALUE (array), CLX_VALUE (buffer));
  clx_array_unref (array);
}

void
viewer_set_region (Viewer *self, const gsize *origin, gsize n_origin, const gsize *shape,
                   gsize n_axes)
{
  self->has_changed = TRUE;
  self->n_axes = n_axes;
  for (guint a = 0; a < n_axes; a++)
    {
      self->origin[a] = origin[a];
      self->shape[a] = shape[a];
    }

  g_assert_true (clx_preview_set_region (self->preview, origin, n_origin, shape, n_axes, NULL));
}

static GBytes *
run_plainly (Viewer *self)
{
  g_autoptr (ClxPipelineResult) result =
      clx_pipeline_execute (self->plain, self->inputs, NULL, NULL);
  g_autoptr (ClxMemory) memory = NULL;
  g_autoptr (ClxArray) array = NULL;

  if (result == NULL)
    return NULL;

  memory = clx_pipeline_result_get_output (result, clx_preview_get_output (self->preview), NULL);
  array = self->n_axes == 0 ? clx_memory_read (memory, NULL, NULL)
                            : clx_memory_read_region (memory, self->origin, self->n_axes,
                                                      self->shape, self->n_axes, NULL, NULL);
  return array != NULL ? g_bytes_ref (clx_array_get_bytes (array)) : NULL;
}

void
viewer_commit (Viewer *self)
{
  if (self->has_changed)
    g_queue_push_tail (&self->expected, run_plainly (self));
  self->has_changed = FALSE;
}

void
viewer_step (Viewer *self)
{
  viewer_commit (self);
  g_main_context_iteration (NULL, clx_preview_get_busy (self->preview));
}

void
viewer_settle (Viewer *self)
{
  ClxArray *array;

  viewer_commit (self);
  while (clx_preview_get_busy (self->preview))
    viewer_step (self);

  array = self->error == NULL ? clx_preview_get_array (self->preview) : NULL;
  check (self, array != NULL ? clx_array_get_bytes (array) : NULL);
}

char *
viewer_list_runs (Viewer *self)
{
  g_autoptr (GPtrArray) stages = NULL;
  GString *names = g_string_new (NULL);

  viewer_settle (self);
  g_assert_no_error (self->error);
  stages = clx_pipeline_result_list_stages (clx_preview_get_result (self->preview));
  for (guint i = 0; i < stages->len; i++)
    if (clx_stage_record_get_runs (stages->pdata[i]) > 0)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                              clx_stage_record_get_name (stages->pdata[i]));

  return g_string_free (names, FALSE);
}

ClxArray *
make_noise (const char *type, gsize height, gsize width)
{
  static guint32 seed;
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed++);
  g_autofree guint32 *words = g_new (guint32, height * width + 1);

  for (gsize i = 0; i < height * width; i++)
    words[i] = g_rand_int (rand);
  return array_new (type, words, height * width * sizeof *words, CLX_SIZE (height, width));
}

ClxPipeline *
load_editor (void)
{
  g_autoptr (GFile) file = g_file_new_build_filename (g_test_get_dir (G_TEST_DIST), "..",
                                                      "examples", "editor", "develop.json", NULL);
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline = clx_pipeline_new_from_file (engine, file, NULL, &error);

  g_assert_no_error (error);
  return pipeline;
}

Viewer *
viewer_new_for_editor (ClxPipeline *editor)
{
  Viewer *self = viewer_new (editor, "result");

  /* A GPU's compiler contracts a multiply and an add of two merged stages. */
  self->tolerance = clx_pipeline_get_fusion (editor) &&
                    clx_device_get_kind (clx_context_get_device (context)) != CLX_DEVICE_KIND_CPU;
  viewer_set (self, "radius", CLX_VALUE (1.5));
  viewer_set (self, "amount", CLX_VALUE (0.5));
  viewer_set (self, "stops", CLX_VALUE (0.25));
  viewer_set (self, "saturation", CLX_VALUE (1.25));
  return self;
}

guint64
get_active_bytes (void)
{
  g_autoptr (ClxMemoryPoolStatistics) statistics =
      clx_memory_pool_get_statistics (clx_context_get_memory_pool (context), NULL);

  return clx_memory_pool_statistics_get_active_bytes (statistics);
}
