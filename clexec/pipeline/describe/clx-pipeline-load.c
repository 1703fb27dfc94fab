#include "clexec/base/clx-suggest-private.h"
#include "clexec/pipeline/describe/clx-pipeline-file-private.h"
#include "clexec/runtime/program/clx-program-private.h"

/* Reads a pipeline file from its place, and gives its stages their kernels and the pipelines that
 * they include. */

typedef struct
{
  const ClxPipelineFile *file;
  GArray *builds;
  GPtrArray *programs; /* one for each source */
  GHashTable *kernels; /* by the name that a stage used */
} Library;

typedef struct
{
  ClxContext *context;
  GArray *builds;
  GCancellable *cancellable;
  GHashTable *descriptions; /* by GFile; NULL for one that is being read */
  guint depth;
  guint n_includes;
} Loader;

static ClxDescription *load (Loader *loader, GFile *file, GError **error);

static GBytes *
read_bytes (GFile *file, const char *file_name, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autofree char *text = g_malloc (CLX_MAX_PIPELINE_FILE_BYTES + 1);
  gsize length;

  if (stream == NULL ||
      !g_input_stream_read_all (G_INPUT_STREAM (stream), text, CLX_MAX_PIPELINE_FILE_BYTES + 1,
                                &length, cancellable, error))
    return NULL;

  if (length <= CLX_MAX_PIPELINE_FILE_BYTES)
    return g_bytes_new (text, length);

  g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED, "%s: A pipeline file has at most %d MiB",
               file_name, CLX_MAX_PIPELINE_FILE_BYTES >> 20);
  return NULL;
}

static const ClxFileSource *
get_source (const Library *library, guint index)
{
  return &g_array_index (library->file->sources, ClxFileSource, index);
}

void
clx_source_build_clear (ClxSourceBuild *self)
{
  g_free (self->name);
  g_clear_error (&self->error);
}

static gboolean
build_source (Library *library, ClxContext *context, GFile *source, GCancellable *cancellable,
              GError **error)
{
  gint64 start_us = g_get_monotonic_time ();
  ClxSourceBuild build = { g_file_get_parse_name (source) };
  ClxProgram *program =
      clx_program_load (context, source, library->file->options, cancellable, &build.error);

  build.duration_ns = (g_get_monotonic_time () - start_us) * 1000;
  g_array_append_val (library->builds, build);
  if (program != NULL)
    g_ptr_array_add (library->programs, program);
  else
    g_propagate_error (error, g_error_copy (build.error));
  return program != NULL;
}

static gboolean
build_sources (Library *library, ClxContext *context, GFile *folder, GCancellable *cancellable,
               GError **error)
{
  const ClxPipelineFile *file = library->file;

  for (guint i = 0; i < file->include_dirs->len; i++)
    {
      g_autoptr (GFile) include_dir =
          g_file_resolve_relative_path (folder, file->include_dirs->pdata[i]);

      clx_build_options_add_include_dir (file->options, include_dir);
    }

  for (guint i = 0; i < file->sources->len; i++)
    {
      g_autoptr (GFile) source =
          g_file_resolve_relative_path (folder, get_source (library, i)->path);

      if (!build_source (library, context, source, cancellable, error))
        {
          clx_locate_error (file->description->file_name, get_source (library, i)->line, error);
          return FALSE;
        }
    }

  return TRUE;
}

static void
refuse_unknown (const Library *library, const char *name, GError **error)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *hint = NULL;

  for (guint i = 0; i < library->programs->len; i++)
    for (const char *const *kernel = clx_program_get_kernel_names (library->programs->pdata[i]);
         *kernel != NULL; kernel++)
      g_ptr_array_add (known, strchr (name, ':') != NULL
                                  ? g_strconcat (get_source (library, i)->path, ":", *kernel, NULL)
                                  : g_strdup (*kernel));

  hint = clx_suggest (name, (const char *const *) known->pdata);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "No file in “sources” has a kernel “%s”%s",
               name, hint);
}

static gboolean
has_source (const Library *library, const char *path)
{
  for (guint i = 0; i < library->programs->len; i++)
    if (g_str_equal (get_source (library, i)->path, path))
      return TRUE;

  return FALSE;
}

static ClxKernel *
find_kernel (const Library *library, const char *name, GError **error)
{
  const char *colon = strrchr (name, ':');
  const char *bare = colon != NULL ? colon + 1 : name;
  g_autofree char *wanted = colon != NULL ? g_strndup (name, colon - name) : NULL;
  gboolean is_path = wanted != NULL && has_source (library, wanted);
  const char *found = NULL;
  ClxProgram *program = NULL;

  for (guint i = 0; i < library->programs->len; i++)
    {
      const char *path = get_source (library, i)->path;
      /* "lib/blur.cl" may be called "blur.cl" too, unless that is another source. */
      g_autofree char *called = is_path ? g_strdup (path) : g_path_get_basename (path);

      if ((wanted != NULL && !g_str_equal (called, wanted)) || g_strcmp0 (path, found) == 0 ||
          !g_strv_contains (clx_program_get_kernel_names (library->programs->pdata[i]), bare))
        continue;

      if (found != NULL)
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE,
                       "Two sources have a kernel “%s”; write “%s:%s” or “%s:%s”", bare, found,
                       bare, path, bare);
          return NULL;
        }

      found = path;
      program = library->programs->pdata[i];
    }

  if (program != NULL)
    return clx_program_get_kernel (program, bare, error);

  refuse_unknown (library, name, error);
  return NULL;
}

static gboolean
bind_kernels (Library *library, GError **error)
{
  const ClxDescription *description = library->file->description;

  for (guint i = 0; i < description->statements->len; i++)
    {
      ClxStatement *statement = description->statements->pdata[i];
      ClxKernel *kernel;

      if (statement->kind != CLX_STATEMENT_KERNEL)
        continue;

      kernel = g_hash_table_lookup (library->kernels, statement->words[1]);
      statement->kernel = kernel != NULL ? g_object_ref (kernel)
                                         : find_kernel (library, statement->words[1], error);
      if (statement->kernel == NULL)
        {
          clx_locate_error (description->file_name, statement->line, error);
          return FALSE;
        }
      g_hash_table_insert (library->kernels, statement->words[1], statement->kernel);
    }

  return TRUE;
}

static gboolean
include (Loader *loader, ClxDescription *description, ClxStatement *statement, GFile *folder,
         GError **error)
{
  g_autoptr (GFile) file = g_file_resolve_relative_path (folder, statement->words[0]);
  ClxDescription *included = NULL;

  if (g_hash_table_lookup_extended (loader->descriptions, file, NULL, (gpointer *) &included) &&
      included == NULL)
    return clx_refuse (error, CLX_ERROR_CYCLE, "The pipeline “%s” includes itself",
                       statement->words[0]);
  if (loader->depth + (included != NULL ? included->depth : 0) > CLX_MAX_INCLUDE_DEPTH)
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "Pipelines are included at most %d deep",
                       CLX_MAX_INCLUDE_DEPTH);
  if (++loader->n_includes > CLX_MAX_STAGES)
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "A pipeline has at most %d stages",
                       CLX_MAX_STAGES);

  if (included == NULL)
    included = load (loader, file, error);
  if (included != NULL)
    clx_description_include (description, statement, included);
  return included != NULL;
}

static gboolean
load_included (Loader *loader, ClxDescription *description, GFile *folder, GError **error)
{
  for (guint i = 0; i < description->statements->len; i++)
    {
      ClxStatement *statement = description->statements->pdata[i];

      if (statement->kind == CLX_STATEMENT_INCLUDE &&
          !include (loader, description, statement, folder, error))
        return clx_locate_error (description->file_name, statement->line, error);
    }

  return TRUE;
}

/* The loader keeps the description. */
static ClxDescription *
load (Loader *loader, GFile *file, GError **error)
{
  g_autofree char *file_name = g_file_get_parse_name (file);
  g_autoptr (GFile) folder = g_file_resolve_relative_path (file, "..");
  g_autoptr (GBytes) bytes = read_bytes (file, file_name, loader->cancellable, error);
  g_autoptr (ClxPipelineFile) parsed =
      bytes != NULL ? clx_pipeline_file_parse (bytes, file_name, error) : NULL;
  g_autoptr (GPtrArray) programs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) kernels = g_hash_table_new (g_str_hash, g_str_equal);
  Library library = { parsed, loader->builds, programs, kernels };

  g_hash_table_insert (loader->descriptions, g_object_ref (file), NULL);
  loader->depth++;
  if (parsed == NULL || !load_included (loader, parsed->description, folder, error) ||
      !build_sources (&library, loader->context, folder, loader->cancellable, error) ||
      !bind_kernels (&library, error))
    return NULL;

  loader->depth--;
  g_hash_table_insert (loader->descriptions, g_object_ref (file), parsed->description);
  return g_steal_pointer (&parsed->description);
}

static void
release_description (gpointer description)
{
  if (description != NULL)
    clx_description_unref (description);
}

ClxDescription *
clx_pipeline_file_load (ClxContext *context, GFile *file, GArray *builds, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GHashTable) descriptions = g_hash_table_new_full (
      g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, release_description);
  const ClxDescription *description =
      load (&(Loader){ context, builds, cancellable, descriptions }, file, error);

  return description != NULL ? clx_description_copy (description) : NULL;
}
