#include "cli-command.h"
#include "cli-console.h"
#include "cli-convert.h"
#include "cli-job.h"

/* A plan depends on an array's shape alone, so "[2160,3840]" can stand in for a file. */
static gboolean
is_shape (const CliBinding *binding)
{
  return clx_port_get_kind (binding->port) != CLX_PORT_KIND_SCALAR &&
         g_regex_match_simple ("^\\[ *\\d{1,18}( *, *\\d{1,18}){0,7} *\\]$", binding->text,
                               G_REGEX_RAW, 0);
}

static gboolean
load_shape (GHashTable *inputs, CliBinding *binding, GError **error)
{
  g_auto (GStrv) axes = g_strsplit (binding->text + 1, ",", -1);
  ClxShape shape = { cli_port_get_element_type (binding->port), g_strv_length (axes) };
  g_autoptr (ClxArray) array = NULL;
  guint8 *untouched;

  for (guint i = 0; i < shape.n_axes; i++)
    shape.axes[i] = g_ascii_strtoull (axes[i], NULL, 10);

  /* NumPy has the components of a vector as a last axis. */
  if (shape.type.width > 1 && shape.n_axes > clx_port_get_n_axes (binding->port) &&
      shape.axes[shape.n_axes - 1] == shape.type.width)
    shape.n_axes--;

  array = cli_array_allocate (&shape, &untouched, error);
  if (array == NULL)
    {
      g_prefix_error (error, "Input “%s”: ", binding->name);
      return FALSE;
    }

  cli_inputs_set (inputs, binding->name, CLX_VALUE (array));
  return TRUE;
}

static ClxExplanation *
explain (ClxPipeline *pipeline, GPtrArray *bindings, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) ports = clx_pipeline_list_inputs (pipeline);
  g_autoptr (GHashTable) inputs = clx_inputs_new (NULL, NULL);
  ClxExplanation *explanation;

  if (!cli_bindings_resolve (bindings, ports, "input", error))
    return NULL;

  for (guint i = 0; i < bindings->len; i++)
    if (!(is_shape (bindings->pdata[i]) ? load_shape : cli_inputs_load) (inputs, bindings->pdata[i],
                                                                         error))
      return NULL;

  explanation = clx_pipeline_explain (pipeline, inputs, cancellable, error);
  if (explanation == NULL)
    cli_bindings_blame (bindings, error);
  return explanation;
}

static void
print_stages (ClxExplanation *explanation)
{
  g_autoptr (GPtrArray) stages = clx_explanation_list_stages (explanation);

  printf ("\nStep  Queue  Kind    Stage\n");
  for (guint i = 0; i < stages->len; i++)
    {
      ClxStageRecord *stage = stages->pdata[i];
      const char *loop = clx_stage_record_get_loop (stage);

      printf ("%4u  %5u  %-6s  %s", clx_stage_record_get_step (stage),
              clx_stage_record_get_queue (stage),
              cli_enum_nick (CLX_TYPE_STAGE_KIND, clx_stage_record_get_kind (stage)),
              clx_stage_record_get_name (stage));
      if (loop != NULL)
        printf (", in loop “%s”", loop);
      putchar ('\n');
    }
}

static void
print_fusions (ClxExplanation *explanation)
{
  g_autoptr (GPtrArray) fusions = clx_explanation_list_fusions (explanation);

  if (fusions->len > 0)
    printf ("\nFusion\n");

  for (guint i = 0; i < fusions->len; i++)
    {
      ClxFusion *fusion = fusions->pdata[i];
      g_autofree char *saved = g_format_size (clx_fusion_get_saved_bytes (fusion));

      printf ("  %s → %s: ", clx_fusion_get_producer (fusion), clx_fusion_get_consumer (fusion));
      if (clx_fusion_is_merged (fusion))
        printf ("merged, which saves %s of memory traffic: %s\n", saved,
                clx_fusion_get_reason (fusion));
      else
        printf ("not merged, which would save %s: %s\n", saved, clx_fusion_get_reason (fusion));
    }
}

static void
print_regions (ClxPipeline *pipeline, ClxExplanation *explanation)
{
  g_autoptr (GPtrArray) outputs = clx_pipeline_list_outputs (pipeline);

  for (guint i = 0; i < outputs->len; i++)
    {
      const char *name = clx_port_get_name (outputs->pdata[i]);
      g_auto (GStrv) notes = clx_explanation_list_region_notes (explanation, name, NULL);

      if (*notes != NULL)
        printf ("\nRegions of “%s”\n", name);
      for (char **note = notes; *note != NULL; note++)
        printf ("  %s\n", *note);
    }
}

static void
print_explanation (ClxPipeline *pipeline, ClxDevice *device, ClxExplanation *explanation)
{
  g_autofree char *peak = g_format_size (clx_explanation_get_peak_bytes (explanation));

  printf ("Pipeline  %s\n", clx_pipeline_get_name (pipeline));
  printf ("Device    %s\n", clx_device_get_name (device));
  printf ("Launches  %" G_GUINT64_FORMAT "\n", clx_explanation_get_launches (explanation));
  printf ("Memory    %s\n", peak);
  if (clx_explanation_get_strips (explanation) > 0)
    printf ("Strips    %" G_GUINT64_FORMAT "\n", clx_explanation_get_strips (explanation));
  print_stages (explanation);
  print_fusions (explanation);
  print_regions (pipeline, explanation);
}

gboolean
cli_explain (GStrv *arguments, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) in = NULL;
  g_autofree char *device = NULL;
  gboolean dot = FALSE, source = FALSE, fusion = TRUE;
  const GOptionEntry entries[] = {
    { "in", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &in,
      "An input: a file, a value, or a shape like [480,640]", "NAME=..." },
    { "dot", 0, 0, G_OPTION_ARG_NONE, &dot, "Print the plan as a graph for Graphviz" },
    { "source", 0, 0, G_OPTION_ARG_NONE, &source, "Print the generated OpenCL C" },
    { "device", 0, 0, G_OPTION_ARG_FILENAME, &device, CLI_DEVICE_HELP, "D" },
    { "no-fuse", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &fusion, CLI_NO_FUSE_HELP },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GPtrArray) bindings = NULL;
  g_autoptr (ClxContext) context = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxExplanation) explanation = NULL;
  g_autofree char *graph = NULL;

  cli_bindings_spread (arguments);
  if (cli_parse_options (arguments, "PIPELINE.json", 1, 1, entries, error))
    bindings = cli_bindings_parse ("--in", in, error);
  if (bindings != NULL && dot && source)
    return cli_usage_error (error, "Give either --dot or --source");
  if (bindings != NULL)
    context = cli_open_device (device, cancellable, error);
  if (context != NULL)
    pipeline = cli_open_pipeline (context, (*arguments)[1], fusion, cancellable, error);
  if (pipeline != NULL)
    explanation = explain (pipeline, bindings, cancellable, error);
  if (explanation == NULL)
    return FALSE;

  for (const char *const *line = clx_explanation_get_warnings (explanation); *line != NULL; line++)
    cli_warn (*line);

  if (dot)
    fputs (graph = clx_explanation_to_dot (explanation), stdout);
  else if (source)
    fputs (clx_explanation_get_source (explanation), stdout);
  else
    print_explanation (pipeline, clx_context_get_device (context), explanation);
  return TRUE;
}
