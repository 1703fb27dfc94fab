#include "cli-report.h"

#include "cli-console.h"

#include <json-glib/json-glib.h>

typedef void (*Describe) (JsonObject *object, gpointer item);

static JsonArray *
add_list (JsonObject *parent, const char *name, GPtrArray *items, Describe describe)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; items != NULL && i < items->len; i++)
    {
      JsonObject *object = json_object_new ();

      describe (object, items->pdata[i]);
      json_array_add_object_element (array, object);
    }

  json_object_set_array_member (parent, name, array);
  return array;
}

static char *
to_text (JsonObject *root)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);
  g_autofree char *text = json_to_string (node, TRUE);

  return g_strconcat (text, "\n", NULL);
}

static void
describe_device (JsonObject *object, gpointer device)
{
  json_object_set_string_member (object, "name", clx_device_get_name (device));
  json_object_set_string_member (
      object, "kind", cli_enum_nick (CLX_TYPE_DEVICE_KIND, clx_device_get_kind (device)));
  json_object_set_string_member (object, "vendor", clx_device_get_vendor (device));
  json_object_set_string_member (object, "platform", clx_device_get_platform_name (device));
  json_object_set_string_member (object, "version", clx_device_get_version (device));
  json_object_set_string_member (object, "driver_version", clx_device_get_driver_version (device));
  json_object_set_int_member (object, "compute_units", clx_device_get_compute_units (device));
  json_object_set_int_member (object, "global_memory_bytes",
                              clx_device_get_global_memory_bytes (device));
  json_object_set_int_member (object, "local_memory_bytes",
                              clx_device_get_local_memory_bytes (device));
  json_object_set_int_member (object, "max_allocation_bytes",
                              clx_device_get_max_allocation_bytes (device));
  json_object_set_int_member (object, "max_work_group_size",
                              clx_device_get_max_work_group_size (device));
  json_object_set_boolean_member (object, "images", clx_device_has_images (device));
  json_object_set_boolean_member (object, "unified_memory", clx_device_has_unified_memory (device));
}

char *
cli_report_devices (GPtrArray *devices, ClxDevice *chosen)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *list = add_list (root, "devices", devices, describe_device);

  for (guint i = 0; i < devices->len; i++)
    {
      JsonObject *object = json_array_get_object_element (list, i);

      json_object_set_int_member (object, "index", i);
      json_object_set_boolean_member (object, "default", devices->pdata[i] == chosen);
    }

  return to_text (root);
}

static void
describe_parameter (JsonObject *object, gpointer parameter)
{
  json_object_set_string_member (object, "name", clx_parameter_get_name (parameter));
  json_object_set_string_member (object, "type", clx_parameter_get_type_name (parameter));
  json_object_set_string_member (object, "access",
                                 cli_access_name (clx_parameter_get_access (parameter)));
  json_object_set_string_member (
      object, "kind", cli_enum_nick (CLX_TYPE_PARAMETER_KIND, clx_parameter_get_kind (parameter)));
}

static void
describe_kernel (JsonObject *object, gpointer kernel)
{
  g_autoptr (GPtrArray) parameters = clx_kernel_list_parameters (kernel);

  json_object_set_string_member (object, "name", clx_kernel_get_name (kernel));
  json_object_set_boolean_member (object, "elementwise", clx_kernel_is_elementwise (kernel));
  add_list (object, "parameters", parameters, describe_parameter);
}

char *
cli_report_kernels (GPtrArray *kernels)
{
  g_autoptr (JsonObject) root = json_object_new ();

  add_list (root, "kernels", kernels, describe_kernel);
  return to_text (root);
}

/* The run takes over the plan. If there can be none, it is the run that says why. */
gboolean
cli_totals_warn (CliTotals *self, ClxPipeline *pipeline, GHashTable *inputs,
                 GCancellable *cancellable)
{
  g_autoptr (ClxExplanation) explanation =
      clx_pipeline_explain (pipeline, inputs, cancellable, NULL);

  if (explanation == NULL)
    return FALSE;

  if (self->warnings == NULL)
    self->warnings = g_ptr_array_new_with_free_func (g_free);
  for (const char *const *line = clx_explanation_get_warnings (explanation); *line != NULL; line++)
    if (!g_ptr_array_find_with_equal_func (self->warnings, *line, g_str_equal, NULL))
      {
        g_ptr_array_add (self->warnings, g_strdup (*line));
        cli_warn (*line);
      }

  return clx_explanation_get_strips (explanation) > 0;
}

void
cli_totals_add (CliTotals *self, ClxPipelineResult *result)
{
  g_clear_pointer (&self->last, clx_pipeline_result_unref);
  self->last = clx_pipeline_result_ref (result);
  self->n_runs++;
  self->launches += clx_pipeline_result_get_launches (result);
  self->n_strips += clx_pipeline_result_get_strips (result);
  self->peak_bytes = MAX (self->peak_bytes, clx_pipeline_result_get_peak_bytes (result));
  self->duration_ns += clx_pipeline_result_get_duration_ns (result);
}

void
cli_totals_clear (CliTotals *self)
{
  g_clear_pointer (&self->last, clx_pipeline_result_unref);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
}

static void
describe_stage (JsonObject *object, gpointer stage)
{
  ClxStageKind kind = clx_stage_record_get_kind (stage);
  g_autoptr (GError) untimed = NULL;
  gint64 duration_ns = clx_stage_record_get_duration_ns (stage, &untimed);

  json_object_set_string_member (object, "name", clx_stage_record_get_name (stage));
  json_object_set_string_member (object, "kind", cli_enum_nick (CLX_TYPE_STAGE_KIND, kind));
  json_object_set_string_member (object, "loop", clx_stage_record_get_loop (stage));
  json_object_set_int_member (object, "step", clx_stage_record_get_step (stage));
  json_object_set_int_member (object, "queue", clx_stage_record_get_queue (stage));
  json_object_set_int_member (object, "runs", clx_stage_record_get_runs (stage));
  if (kind == CLX_STAGE_KIND_LOOP)
    json_object_set_int_member (object, "rounds", clx_stage_record_get_rounds (stage));
  if (untimed == NULL)
    json_object_set_int_member (object, "duration_ns", duration_ns);
}

static void
describe_fusion (JsonObject *object, gpointer fusion)
{
  json_object_set_string_member (object, "producer", clx_fusion_get_producer (fusion));
  json_object_set_string_member (object, "consumer", clx_fusion_get_consumer (fusion));
  json_object_set_boolean_member (object, "merged", clx_fusion_is_merged (fusion));
  json_object_set_int_member (object, "saved_bytes", clx_fusion_get_saved_bytes (fusion));
  json_object_set_string_member (object, "reason", clx_fusion_get_reason (fusion));
}

char *
cli_report_runs (ClxPipeline *pipeline, const CliTotals *totals)
{
  ClxContext *context = clx_execution_engine_get_context (clx_pipeline_get_engine (pipeline));
  ClxPipelineResult *last = totals->last;
  g_autoptr (GPtrArray) stages = last != NULL ? clx_pipeline_result_list_stages (last) : NULL;
  g_autoptr (GPtrArray) fusions = last != NULL ? clx_pipeline_result_list_fusions (last) : NULL;
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *warnings = json_array_new ();

  json_object_set_string_member (root, "pipeline", clx_pipeline_get_name (pipeline));
  json_object_set_string_member (root, "device",
                                 clx_device_get_name (clx_context_get_device (context)));
  json_object_set_int_member (root, "runs", totals->n_runs);
  json_object_set_int_member (root, "launches", totals->launches);
  json_object_set_int_member (root, "strips", totals->n_strips);
  json_object_set_int_member (root, "peak_bytes", totals->peak_bytes);
  json_object_set_int_member (root, "duration_ns", totals->duration_ns);
  add_list (root, "stages", stages, describe_stage);
  add_list (root, "fusions", fusions, describe_fusion);
  for (guint i = 0; totals->warnings != NULL && i < totals->warnings->len; i++)
    json_array_add_string_element (warnings, totals->warnings->pdata[i]);
  json_object_set_array_member (root, "warnings", warnings);
  return to_text (root);
}
