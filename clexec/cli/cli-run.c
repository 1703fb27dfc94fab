#include "cli-batch.h"
#include "cli-claims.h"
#include "cli-command.h"
#include "cli-console.h"
#include "cli-data.h"
#include "cli-output.h"
#include "cli-progress.h"

typedef struct
{
  GCancellable *cancellable;
  GStrv devices;
  gboolean fusion;
  gboolean checked;
  gboolean strip;
  char *report_path;
  char *trace_path;
  GPtrArray *inputs;
  GPtrArray *outputs;
  gboolean is_batch;
  GHashTable *claims;

  ClxContext *context;
  ClxPipeline *pipeline;
  CliTotals totals;
  guint n_failed;
} Run;

static void
run_clear (Run *self)
{
  cli_totals_clear (&self->totals);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_clear_pointer (&self->outputs, g_ptr_array_unref);
  g_hash_table_unref (self->claims);
  g_clear_object (&self->pipeline);
  g_clear_object (&self->context);
  g_strfreev (self->devices);
  g_free (self->report_path);
  g_free (self->trace_path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static gboolean
parse_options (Run *self, GStrv *arguments, GError **error)
{
  g_auto (GStrv) in = NULL;
  g_auto (GStrv) out = NULL;
  const GOptionEntry entries[] = {
    { "in", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &in,
      "An input; for a batch, also a folder or a pattern", "NAME=FILE|VALUE" },
    { "out", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &out,
      "Any buffer: .npy, .png, .jpg, .tif or .webp; for a batch, DIR/ or DIR/{}.png", "NAME=FILE" },
    { "device", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->devices,
      CLI_DEVICE_HELP "; a batch may have several", "D" },
    { "no-fuse", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &self->fusion, CLI_NO_FUSE_HELP },
    { "check", 0, 0, G_OPTION_ARG_NONE, &self->checked,
      "Fail with the line of any access outside a buffer, an array or an image" },
    { "strip", 0, 0, G_OPTION_ARG_NONE, &self->strip,
      "Write pictures without the input's colour profile, Exif data and resolution" },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &self->report_path,
      "Write launches, memory, stages and fusions as JSON", "FILE" },
    { "trace", 0, 0, G_OPTION_ARG_FILENAME, &self->trace_path, "Write a timeline for Perfetto",
      "FILE" },
    G_OPTION_ENTRY_NULL,
  };

  cli_bindings_spread (arguments);
  if (cli_parse_options (arguments, "PIPELINE.json [FILE...]", 1, G_MAXUINT, entries, error))
    self->inputs = cli_bindings_parse ("--in", in, error);
  if (self->inputs != NULL)
    self->outputs = cli_bindings_parse ("--out", out, error);
  return self->outputs != NULL;
}

static gboolean
prepare_file (Run *self, const char *path, const char *what, GError **error)
{
  return path == NULL ||
         (cli_claim_output (self->claims, path, what, error) && cli_output_check (path, error));
}

static gboolean
check_output (Run *self, const CliBinding *output, GError **error)
{
  const char *text = output->text;
  gboolean is_folder = self->is_batch && strstr (text, "{}") == NULL;
  g_autofree char *what = g_strdup_printf ("output “%s”", output->name);

  if (cli_batch_is_destination (text) != self->is_batch)
    return cli_usage_error (error, "Either every --out is a folder, for a batch, or none is");
  if (!is_folder && cli_format_of_path (text) == CLI_FORMAT_OTHER)
    return cli_usage_error (
        error,
        "“%s” must end in .npy, .png, .jpg, .jpeg, .tif, .tiff or .webp, or in / for a folder",
        text);

  return self->is_batch || prepare_file (self, text, what, error);
}

/* @operands are the pipeline and the files without a name. */
static gboolean
check_options (Run *self, GStrv operands, GError **error)
{
  if (self->outputs->len == 0 && self->report_path == NULL && self->trace_path == NULL)
    return cli_usage_error (error, "Nothing would be written; give --out NAME=FILE");

  self->is_batch = self->outputs->len > 0 &&
                   cli_batch_is_destination (((CliBinding *) self->outputs->pdata[0])->text);
  if (!self->is_batch && self->devices != NULL && self->devices[1] != NULL)
    return cli_usage_error (error, "Only a batch can use several devices");
  if (!self->is_batch && g_strv_length (operands) > 2)
    return cli_usage_error (error, "Several files make a batch, which needs --out NAME=FOLDER/");

  for (guint i = 0; i < self->outputs->len; i++)
    if (!check_output (self, self->outputs->pdata[i], error))
      return FALSE;

  /* Only now, since an output that is named outright may replace its input. */
  for (; *operands != NULL; operands++)
    cli_claim_input (self->claims, *operands);
  for (guint i = 0; i < self->inputs->len; i++)
    cli_claim_input (self->claims, ((CliBinding *) self->inputs->pdata[i])->text);

  return prepare_file (self, self->report_path, "the report", error) &&
         prepare_file (self, self->trace_path, "the trace", error);
}

static gboolean
open_pipeline (Run *self, const char *path, GError **error)
{
  self->context =
      cli_open_device (self->devices != NULL ? self->devices[0] : NULL, self->cancellable, error);
  if (self->context == NULL)
    return FALSE;

  if (self->trace_path != NULL &&
      !clx_profiler_start (clx_context_get_profiler (self->context), "clexec run", error))
    return FALSE;

  self->pipeline = cli_open_pipeline (self->context, path, self->fusion, self->cancellable, error);
  if (self->pipeline != NULL)
    clx_execution_engine_set_checked (clx_pipeline_get_engine (self->pipeline), self->checked);
  if (self->pipeline != NULL && self->report_path != NULL)
    clx_pipeline_set_profiling (self->pipeline, TRUE);
  return self->pipeline != NULL;
}

static gboolean
has_name (gconstpointer binding, gconstpointer name)
{
  return g_str_equal (((const CliBinding *) binding)->name, name);
}

/* Files without a name go to the one array input that --in leaves open. */
static gboolean
bind_loose_files (Run *self, GPtrArray *ports, GStrv files, GError **error)
{
  const char *name = NULL;
  guint n_open = 0;

  for (guint i = 0; i < ports->len; i++)
    if (clx_port_get_kind (ports->pdata[i]) != CLX_PORT_KIND_SCALAR &&
        !g_ptr_array_find_with_equal_func (self->inputs, clx_port_get_name (ports->pdata[i]),
                                           has_name, NULL))
      {
        name = clx_port_get_name (ports->pdata[i]);
        n_open++;
      }

  if (*files != NULL && n_open != 1)
    return cli_usage_error (error, "Which input is “%s” for? Write --in NAME=%s", *files, *files);

  for (int i = 0; files[i] != NULL; i++)
    g_ptr_array_insert (self->inputs, i, cli_binding_new (name, files[i]));
  return TRUE;
}

/* Any buffer that --out names becomes an output. */
static gboolean
add_outputs (Run *self, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, self->outputs->len + 1);
  g_autoptr (ClxPipeline) declared = g_steal_pointer (&self->pipeline);

  for (guint i = 0; i < self->outputs->len; i++)
    names[i] = ((CliBinding *) self->outputs->pdata[i])->name;

  self->pipeline = clx_pipeline_with_outputs (declared, names, error);
  return self->pipeline != NULL;
}

static gboolean
resolve_names (Run *self, GStrv files, GError **error)
{
  g_autoptr (GPtrArray) inputs = clx_pipeline_list_inputs (self->pipeline);
  g_autoptr (GPtrArray) outputs = clx_pipeline_list_outputs (self->pipeline);

  return bind_loose_files (self, inputs, files, error) &&
         cli_bindings_resolve (self->inputs, inputs, "input", error) &&
         cli_bindings_resolve (self->outputs, outputs, "output", error);
}

static gboolean
check_formats (Run *self, GError **error)
{
  for (guint i = 0; i < self->outputs->len; i++)
    {
      const CliBinding *output = self->outputs->pdata[i];

      if (!g_file_test (output->text, G_FILE_TEST_IS_DIR) &&
          !cli_data_check_format (output->text, output->port, error))
        return FALSE;
    }

  return TRUE;
}

/* That of the first picture among the inputs, in the pipeline's order. */
static const CliOrigin *
find_origin (Run *self)
{
  static const CliOrigin none;
  g_autoptr (GPtrArray) ports = clx_pipeline_list_inputs (self->pipeline);
  guint index;

  for (guint i = 0; i < ports->len; i++)
    if (g_ptr_array_find_with_equal_func (self->inputs, clx_port_get_name (ports->pdata[i]),
                                          has_name, &index))
      {
        CliOrigin *origin = &((CliBinding *) self->inputs->pdata[index])->origin;

        if (self->strip)
          cli_origin_strip (origin);
        if (origin->header.scalar != CLX_SCALAR_NONE)
          return origin;
      }

  return &none;
}

static gboolean
save_output (Run *self, ClxPipelineResult *result, const CliBinding *output, GError **error)
{
  g_autoptr (ClxArray) array = clx_pipeline_result_get_array (result, output->name, error);

  return array != NULL && !g_cancellable_set_error_if_cancelled (self->cancellable, error) &&
         cli_data_save (output->text, array, output->port, find_origin (self), error);
}

static void
show_strips (ClxPipeline *pipeline, const char *name, guint64 n_done, guint64 n_total)
{
  cli_progress_show (n_done, n_total);
}

static gboolean
run_once (Run *self, GError **error)
{
  g_autoptr (GHashTable) inputs = clx_inputs_new (NULL, NULL);
  g_autoptr (ClxPipelineResult) result = NULL;

  for (guint i = 0; i < self->inputs->len; i++)
    if (!cli_inputs_load (inputs, self->inputs->pdata[i], error))
      return FALSE;

  if (cli_totals_warn (&self->totals, self->pipeline, inputs, self->cancellable))
    g_signal_connect (self->pipeline, "progress", G_CALLBACK (show_strips), NULL);
  result = clx_pipeline_execute (self->pipeline, inputs, self->cancellable, error);
  cli_progress_hide ();
  if (result == NULL)
    return cli_bindings_blame (self->inputs, error);

  cli_totals_add (&self->totals, result);
  for (guint i = 0; i < self->outputs->len; i++)
    if (!save_output (self, result, self->outputs->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
run_batch (Run *self, GError **error)
{
  g_autoptr (ClxStream) stream = clx_stream_new (self->pipeline);

  clx_stream_set_copies_inputs (stream, FALSE);
  for (guint i = 1; self->devices != NULL && self->devices[i] != NULL; i++)
    {
      g_autoptr (ClxContext) context = cli_open_device (self->devices[i], self->cancellable, error);

      if (context == NULL || !clx_stream_add_context (stream, context, self->cancellable, error))
        return FALSE;
    }

  return cli_batch_run (stream, self->inputs, self->outputs, self->strip, self->claims,
                        &self->totals, &self->n_failed, self->cancellable, error);
}

static gboolean
write_report (Run *self, GError **error)
{
  g_autofree char *text = cli_report_runs (self->pipeline, &self->totals);

  return cli_output_write (self->report_path, text, strlen (text), error);
}

static gboolean
write_trace (Run *self, GError **error)
{
  g_autoptr (ClxRecording) recording =
      clx_profiler_stop (clx_context_get_profiler (self->context), self->cancellable, error);
  g_autofree char *text = recording != NULL ? clx_recording_to_trace_json (recording) : NULL;

  return text != NULL && cli_output_write (self->trace_path, text, strlen (text), error);
}

gboolean
cli_run (GStrv *arguments, GCancellable *cancellable, GError **error)
{
  g_auto (Run) run = { .cancellable = cancellable, .fusion = TRUE, .claims = cli_claims_new () };

  if (!parse_options (&run, arguments, error) || !check_options (&run, *arguments + 1, error) ||
      !open_pipeline (&run, (*arguments)[1], error) || !add_outputs (&run, error) ||
      !resolve_names (&run, *arguments + 2, error) || !check_formats (&run, error) ||
      !(run.is_batch ? run_batch (&run, error) : run_once (&run, error)))
    return FALSE;

  if ((run.report_path != NULL && !write_report (&run, error)) ||
      (run.trace_path != NULL && !write_trace (&run, error)))
    return FALSE;

  if (run.n_failed > 0)
    g_set_error (error, CLX_ERROR, CLX_ERROR_FAILED, "%u of the files failed", run.n_failed);
  return run.n_failed == 0;
}
