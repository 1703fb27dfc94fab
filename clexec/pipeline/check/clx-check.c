#include "clexec/base/clx-refuse-private.h"
#include "clexec/pipeline/check/clx-check-private.h"
#include "clexec/runtime/clx-runtime-private.h"

static gboolean
check_name (const ClxDescription *description, GError **error)
{
  return !clx_is_blank (description->name) ||
         clx_refuse (error, CLX_ERROR_INVALID_PIPELINE, "The name of the pipeline is blank");
}

ClxGraph *
clx_graph_new (const ClxDescription *description, ClxRuntime *runtime, GCancellable *cancellable,
               GError **error)
{
  const ClxDevice *device = runtime->device;
  g_autoptr (ClxGraph) self = g_new0 (ClxGraph, 1);

  self->description = clx_description_copy (description);
  self->runtime = runtime;
  self->name = self->description->name;
  self->file_name = self->description->file_name;
  self->target = (ClxTarget){ device->kind == CLX_DEVICE_KIND_CPU, device->max_parameter_bytes,
                              device->max_constant_args, device->max_group_size };
  memcpy (self->max_local_size, device->max_local_size, sizeof self->max_local_size);
  clx_graph_init (self);

  if (!check_name (description, error) || !clx_graph_declare_variables (self, error) ||
      !clx_graph_declare_stages (self, error) ||
      !clx_graph_resolve_stages (self, cancellable, error) ||
      !clx_graph_settle_variables (self, error) || !clx_graph_sort_stages (self, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
clx_graph_free (ClxGraph *self)
{
  for (guint i = 0; i < self->stages->len; i++)
    g_clear_object (&clx_graph_get_stage (self, i)->kernel);
  clx_graph_clear (self);
  clx_description_free (self->description);
  g_free (self);
}
