#include "workbench.h"

#include "clexec/source/generate/clx-generate-fused-private.h"

ClxContext *context;
ClxExecutionEngine *engine;
gboolean spoils_fusion;

static ClxProgram *program;
static GHashTable *kernels;
static GPtrArray *files; /* each after the folder that it is in */

ClxFused *__real_clx_generate_fused (const ClxFusionGroup *group);
ClxFused *__wrap_clx_generate_fused (const ClxFusionGroup *group);

ClxFused *
__wrap_clx_generate_fused (const ClxFusionGroup *group)
{
  ClxFused *fused = __real_clx_generate_fused (group);

  if (spoils_fusion && group->n_stages + group->n_reductions > 1)
    {
      g_free (fused->text);
      fused->text = g_strdup ("#error spoilt\n");
    }

  return fused;
}

void
workbench_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp ("clexec test é-XXXXXX", NULL);
  g_autofree char *path = NULL;
  g_autofree char *source = NULL;
  g_autoptr (GFile) file = NULL;

  g_test_init (argc, argv, NULL);
  files = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (files, g_file_new_for_path (folder));
  kernels = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);

  path = g_test_build_filename (G_TEST_DIST, "pipeline", "kernels.cl", NULL);
  g_file_get_contents (path, &source, NULL, &error);
  g_assert_no_error (error);
  file = write_file ("kernels.cl", source);

  context = clx_context_new (NULL, NULL, &error);
  g_assert_no_error (error);
  engine = clx_execution_engine_new (context);
  program = clx_program_new_from_file (context, file, NULL, NULL, &error);
  g_assert_no_error (error);
}

int
workbench_run (void)
{
  int status = g_test_run ();

  g_assert_true (clx_context_close (context, NULL, NULL));
  for (guint i = files->len; i-- > 0;)
    g_file_delete (files->pdata[i], NULL, NULL);

  g_ptr_array_unref (files);
  g_hash_table_unref (kernels);
  g_object_unref (program);
  g_object_unref (engine);
  g_object_unref (context);
  return status;
}

ClxKernel *
get_kernel (const char *name)
{
  if (!g_hash_table_contains (kernels, name))
    g_hash_table_insert (kernels, (gpointer) name, clx_program_get_kernel (program, name, NULL));

  return g_hash_table_lookup (kernels, name);
}

ClxContext *
open_second_context (void)
{
  g_autoptr (GError) error = NULL;
  ClxContext *other = clx_context_new (clx_context_get_device (context), NULL, &error);

  g_assert_no_error (error);
  return other;
}

GFile *
write_file (const char *name, const char *text)
{
  GFile *file = g_file_resolve_relative_path (files->pdata[0], name);
  g_autoptr (GFile) folder = g_file_get_parent (file);

  if (g_file_make_directory (folder, NULL, NULL))
    g_ptr_array_add (files, g_object_ref (folder));
  g_assert_true (g_file_set_contents_full (g_file_peek_path (file), text, -1,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  g_ptr_array_add (files, g_object_ref (file));
  return file;
}

ClxPipeline *
try_load (const char *members, GError **error)
{
  g_autofree char *text = g_strconcat (
      "{'version': 1, ", strstr (members, "'sources'") ? "" : "'sources': ['kernels.cl'], ",
      members, "}", NULL);
  g_autoptr (GFile) file = write_file ("test.json", g_strdelimit (text, "'", '"'));

  return clx_pipeline_new_from_file (engine, file, NULL, error);
}

ClxPipeline *
load (const char *members)
{
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline = try_load (members, &error);

  g_assert_no_error (error);
  return pipeline;
}

ClxPipeline *
build (ClxPipelineBuilder *builder)
{
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline = clx_pipeline_builder_build (builder, engine, NULL, &error);

  g_assert_no_error (error);
  return pipeline;
}

ClxArray *
array_new (const char *type, gconstpointer data, gsize size_bytes, const gsize *shape, gsize n_axes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new (data, size_bytes);
  ClxArray *array = clx_array_new (type, shape, n_axes, bytes, &error);

  g_assert_no_error (error);
  return array;
}

ClxArray *
count_from (guint32 first, gsize length)
{
  g_autofree guint32 *words = g_new (guint32, length);

  for (gsize i = 0; i < length; i++)
    words[i] = first + i;
  return array_new ("uint", words, length * sizeof *words, &length, 1);
}

ClxBuffer *
upload (ClxArray *array)
{
  g_autoptr (GError) error = NULL;
  ClxBuffer *buffer = clx_buffer_new_from_array (context, array, NULL, &error);

  g_assert_no_error (error);
  return buffer;
}

ClxPipelineResult *
execute (ClxPipeline *pipeline, GHashTable *inputs)
{
  g_autoptr (GError) error = NULL;
  ClxPipelineResult *result = clx_pipeline_execute (pipeline, inputs, NULL, &error);

  g_assert_no_error (error);
  g_clear_pointer (&inputs, g_hash_table_unref);
  return result;
}

void
assert_says (const GError *error, ClxError code, const char *part)
{
  g_assert_error (error, CLX_ERROR, (int) code);
  if (strstr (error->message, part) == NULL)
    g_error ("“%s” lacks “%s”", error->message, part);
  g_test_message ("%s", error->message);
}

void
assert_run_fails (ClxPipeline *pipeline, GHashTable *inputs, ClxError code, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (clx_pipeline_execute (pipeline, inputs, NULL, &error));
  assert_says (error, code, part);
  g_clear_pointer (&inputs, g_hash_table_unref);
}

void
assert_load_fails (const char *members, ClxError code, const char *part)
{
  g_autoptr (GError) error = NULL;

  if (try_load (members, &error) != NULL)
    g_error ("Accepted: %s", members);
  assert_says (error, code, part);
}

GBytes *
read_memory (gpointer memory)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxArray) array = clx_memory_read (memory, NULL, &error);

  g_assert_no_error (error);
  return g_bytes_ref (clx_array_get_bytes (array));
}

GBytes *
read_output (ClxPipelineResult *result, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxMemory) memory = clx_pipeline_result_get_output (result, name, &error);

  g_assert_no_error (error);
  return read_memory (memory);
}
