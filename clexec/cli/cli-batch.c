#include "cli-batch.h"

#include "cli-claims.h"
#include "cli-console.h"
#include "cli-data.h"
#include "cli-output.h"
#include "cli-progress.h"

#include <errno.h>
#include <glob.h>

typedef struct
{
  char *path;
  ClxPort *port;
  CliKind kind;

  /* The reader, while there is one, owns the rest. */
  GThread *reader;
  ClxArray *array;
  GError *failure;
  CliOrigin origin;
} File;

static gpointer
file_read (gpointer data)
{
  File *self = data;

  self->array = cli_data_load (self->path, self->port, &self->origin, &self->failure);
  return NULL;
}

/* The next file is decoded while the last result is encoded. A pipe waits for its turn. */
static void
file_read_ahead (File *self)
{
  if (g_file_test (self->path, G_FILE_TEST_IS_REGULAR))
    self->reader = g_thread_try_new ("reader", file_read, self, NULL);
}

static ClxArray *
file_take_array (File *self)
{
  if (self->reader != NULL)
    g_thread_join (g_steal_pointer (&self->reader));
  else
    file_read (self);
  return g_steal_pointer (&self->array);
}

static void
file_free (File *self)
{
  if (self->reader != NULL)
    g_thread_join (self->reader);
  g_clear_pointer (&self->array, clx_array_unref);
  g_clear_error (&self->failure);
  cli_origin_clear (&self->origin);
  g_free (self->path);
  g_free (self);
}

typedef struct
{
  ClxStream *stream;
  GPtrArray *outputs;
  gboolean strip;
  GHashTable *claims;
  CliTotals *totals;
  GCancellable *cancellable;

  ClxPort *port;     /* the input that changes from one run to the next */
  GPtrArray *files;  /* its files */
  GHashTable *fixed; /* the other inputs */
  GQueue in_flight;  /* the files in the stream, oldest first */
  guint n_done;
  guint n_failed;
  guint n_skipped;
} Batch;

static void
batch_clear (Batch *self)
{
  g_ptr_array_unref (self->files);
  g_hash_table_unref (self->fixed);
  g_queue_clear (&self->in_flight);
  cli_progress_hide ();
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, batch_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (glob_t, globfree)

gboolean
cli_batch_is_destination (const char *text)
{
  return strstr (text, "{}") != NULL || g_str_has_suffix (text, "/") ||
         g_file_test (text, G_FILE_TEST_IS_DIR);
}

/* A shell leaves the pattern in NAME=*.jpg alone, so it is expanded here. */
static gboolean
is_pattern (const char *text)
{
  return strpbrk (text, "*?[") != NULL && !g_file_test (text, G_FILE_TEST_EXISTS);
}

static char *
pattern_for_folder (const char *folder)
{
  GString *pattern = g_string_new (NULL);

  for (const char *c = folder; *c != '\0'; c++)
    g_string_append_printf (pattern, strchr ("*?[\\", *c) != NULL ? "\\%c" : "%c", *c);
  return g_string_free (g_string_append (pattern, g_str_has_suffix (folder, "/") ? "*" : "/*"),
                        FALSE);
}

static void
add_file (Batch *self, const char *path)
{
  File file = { .port = self->port, .kind = cli_data_classify (path, self->port) };

  cli_claim_input (self->claims, path);
  if (file.kind == CLI_KIND_NO_DATA)
    {
      self->n_skipped++;
      return;
    }

  file.path = g_strdup (path);
  g_ptr_array_add (self->files, g_memdup2 (&file, sizeof file));
}

static void
add_files (Batch *self, const char *text)
{
  gboolean is_folder = g_file_test (text, G_FILE_TEST_IS_DIR);
  g_autofree char *pattern = is_folder ? pattern_for_folder (text) : g_strdup (text);
  g_auto (glob_t) matches = { 0 };

  if (!is_folder && !is_pattern (text))
    add_file (self, text);
  else if (glob (pattern, GLOB_MARK, NULL, &matches) == 0)
    for (gsize i = 0; i < matches.gl_pathc; i++)
      if (!g_str_has_suffix (matches.gl_pathv[i], "/"))
        add_file (self, matches.gl_pathv[i]);
}

/* The array input that is given more than once, or as a folder or pattern; else the first one. */
static ClxPort *
find_varying_port (GPtrArray *inputs)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  ClxPort *first = NULL;

  for (guint i = 0; i < inputs->len; i++)
    {
      CliBinding *input = inputs->pdata[i];

      if (clx_port_get_kind (input->port) == CLX_PORT_KIND_SCALAR)
        continue;
      if (!g_hash_table_add (seen, input->name) || is_pattern (input->text) ||
          g_file_test (input->text, G_FILE_TEST_IS_DIR))
        return input->port;
      if (first == NULL)
        first = input->port;
    }

  return first;
}

static gboolean
gather_inputs (Batch *self, GPtrArray *inputs, GError **error)
{
  self->port = find_varying_port (inputs);
  if (self->port == NULL)
    return cli_usage_error (error, "A batch needs files for an input");

  for (guint i = 0; i < inputs->len; i++)
    {
      CliBinding *input = inputs->pdata[i];
      guint n_before = self->files->len + self->n_skipped;

      if (!g_str_equal (input->name, clx_port_get_name (self->port)))
        {
          if (!cli_inputs_load (self->fixed, input, error))
            return FALSE;
          continue;
        }

      add_files (self, input->text);
      if (self->files->len + self->n_skipped == n_before)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "“%s” has no files", input->text);
          return FALSE;
        }
    }

  if (self->n_skipped > 0)
    cli_complain ("Skipped %u of %u files, as neither pictures nor arrays", self->n_skipped,
                  self->n_skipped + self->files->len);
  if (self->files->len == 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "No file is left for input “%s”",
                 clx_port_get_name (self->port));
  return self->files->len > 0;
}

/* NULL for the input's own. */
static const char *
choose_extension (const File *file, ClxPort *output)
{
  CliFormat format = cli_format_of_path (file->path);
  CliLayout layout = cli_layout_of_port (output);
  gboolean is_photo = cli_layout_is_photo (&layout);

  if (format == CLI_FORMAT_NPY)
    return NULL;
  if (file->kind == CLI_KIND_PHOTO)
    return !is_photo                                                 ? ".npy"
           : format == CLI_FORMAT_OTHER || format == CLI_FORMAT_TIFF ? ".png"
                                                                     : NULL;

  if (!cli_picture_check_format (CLI_FORMAT_TIFF, output, NULL))
    return ".npy";
  if (format == CLI_FORMAT_TIFF ||
      (format == CLI_FORMAT_PNG ? layout.axes == CLI_AXES_ONE_PAGE || layout.ends_like_channels
                                : format != CLI_FORMAT_OTHER && is_photo))
    return cli_picture_check_format (format, output, NULL) ? NULL : ".tif";
  return ".tif";
}

/* In a folder, a result keeps its input's name. */
static char *
destination_of (const File *file, const CliBinding *output)
{
  g_autofree char *name = g_path_get_basename (file->path);
  const char *dot = strrchr (name, '.');
  g_autofree char *stem = dot != NULL ? g_strndup (name, dot - name) : g_strdup (name);
  g_auto (GStrv) parts = g_strsplit (output->text, "{}", -1);
  const char *extension = choose_extension (file, output->port);

  if (parts[1] != NULL)
    return g_strjoinv (stem, parts);

  return g_strconcat (output->text, g_str_has_suffix (output->text, "/") ? "" : "/", stem,
                      extension != NULL ? extension : dot, NULL);
}

typedef gboolean (*Visit) (Batch *self, const char *file, const char *destination, GError **error);

static gboolean
claim_destination (Batch *self, const char *file, const char *destination, GError **error)
{
  g_autofree char *what = g_strdup_printf ("the result of “%s”", file);

  return cli_claim_output (self->claims, destination, what, error);
}

static gboolean
make_room (Batch *self, const char *file, const char *destination, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (destination);

  if (g_mkdir_with_parents (folder, 0777) == 0)
    return cli_output_check (destination, error);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "Cannot create the folder “%s”: %s", folder,
               g_strerror (errno));
  return FALSE;
}

static gboolean
visit_destinations (Batch *self, Visit visit, GError **error)
{
  for (guint i = 0; i < self->files->len; i++)
    for (guint j = 0; j < self->outputs->len; j++)
      {
        const File *file = self->files->pdata[i];
        g_autofree char *path = destination_of (file, self->outputs->pdata[j]);

        if (!visit (self, file->path, path, error))
          return FALSE;
      }

  return TRUE;
}

static gboolean
prepare_destinations (Batch *self, GError **error)
{
  return visit_destinations (self, claim_destination, error) &&
         visit_destinations (self, make_room, error);
}

static void
count_file (Batch *self, const GError *failure)
{
  if (failure != NULL)
    {
      cli_complain ("%s", failure->message);
      self->n_failed++;
    }

  cli_progress_show (++self->n_done, self->files->len);
}

static gboolean
push_file (Batch *self, guint index, GError **error)
{
  File *file = self->files->pdata[index];
  g_autoptr (ClxArray) array = file_take_array (file);
  g_autoptr (GHashTable) inputs = clx_inputs_new (NULL, NULL);
  GHashTableIter iter;
  gpointer name, value;

  if (index + 1 < self->files->len)
    file_read_ahead (self->files->pdata[index + 1]);
  if (self->strip)
    cli_origin_strip (&file->origin);

  if (array == NULL)
    {
      count_file (self, file->failure);
      return TRUE;
    }

  cli_inputs_set (inputs, clx_port_get_name (self->port), CLX_VALUE (array));
  for (g_hash_table_iter_init (&iter, self->fixed); g_hash_table_iter_next (&iter, &name, &value);)
    cli_inputs_set (inputs, name, value);

  cli_totals_warn (self->totals, clx_stream_get_pipeline (self->stream), inputs, self->cancellable);
  g_queue_push_tail (&self->in_flight, file);
  return clx_stream_push (self->stream, inputs, self->cancellable, error);
}

static void
save_item (Batch *self, const File *file, ClxStreamItem *item, GError **error)
{
  g_autoptr (ClxPipelineResult) result = clx_stream_item_get_result (item, error);

  if (result == NULL)
    {
      g_prefix_error (error, "“%s”: ", file->path);
      return;
    }

  cli_totals_add (self->totals, result);
  for (guint i = 0; i < self->outputs->len; i++)
    {
      CliBinding *output = self->outputs->pdata[i];
      g_autofree char *path = destination_of (file, output);
      g_autoptr (ClxArray) array = clx_pipeline_result_get_array (result, output->name, error);

      if (array == NULL || !cli_data_save (path, array, output->port, &file->origin, error))
        return;
    }
}

static gboolean
pull_file (Batch *self, GError **error)
{
  g_autoptr (ClxStreamItem) item = clx_stream_pull (self->stream, self->cancellable, error);
  g_autoptr (GError) failure = NULL;
  File *file;

  if (item == NULL)
    return FALSE;

  file = g_queue_pop_head (&self->in_flight);
  save_item (self, file, item, &failure);
  cli_origin_clear (&file->origin);
  count_file (self, failure);
  return TRUE;
}

static gboolean
process_files (Batch *self, GError **error)
{
  guint next = 0;

  cli_progress_show (0, self->files->len);
  while (self->n_done < self->files->len)
    {
      gboolean can_push = next < self->files->len && !clx_stream_is_full (self->stream);

      if (g_cancellable_set_error_if_cancelled (self->cancellable, error) ||
          !(can_push ? push_file (self, next++, error) : pull_file (self, error)))
        {
          g_prefix_error (error, "Stopped after %u of %u files: ", self->n_done, self->files->len);
          return FALSE;
        }
    }

  return TRUE;
}

gboolean
cli_batch_run (ClxStream *stream, GPtrArray *inputs, GPtrArray *outputs, gboolean strip,
               GHashTable *claims, CliTotals *totals, guint *n_failed, GCancellable *cancellable,
               GError **error)
{
  g_auto (Batch) batch = {
    .stream = stream,
    .outputs = outputs,
    .strip = strip,
    .claims = claims,
    .totals = totals,
    .cancellable = cancellable,
    .files = g_ptr_array_new_with_free_func ((GDestroyNotify) file_free),
    .fixed = clx_inputs_new (NULL, NULL),
  };

  if (!gather_inputs (&batch, inputs, error) || !prepare_destinations (&batch, error) ||
      !process_files (&batch, error))
    return FALSE;

  *n_failed = batch.n_failed;
  return TRUE;
}
