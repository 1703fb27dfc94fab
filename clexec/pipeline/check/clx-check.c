#include "clexec/base/clx-refuse-private.h"
#include "clexec/pipeline/check/clx-check-private.h"
#include "clexec/plan/clx-scalars-private.h"
#include "clexec/runtime/clx-runtime-private.h"

#define MAX_INCLUDED_NAMES 1000000

static gboolean
check_name (const ClxDescription *description, GError **error)
{
  return !clx_is_blank (description->name) ||
         clx_refuse (error, CLX_ERROR_INVALID_PIPELINE, "The name of the pipeline is blank");
}

static ClxGraph *check (const ClxDescription *description, ClxRuntime *runtime,
                        GHashTable *included, GCancellable *cancellable, GError **error);

/* An included pipeline is checked by itself, and only once however often it is used. */
static gboolean
check_included (ClxGraph *self, const ClxStatement *statement, GHashTable *included,
                guint counts[2], GCancellable *cancellable, GError **error)
{
  ClxGraph *inner = g_hash_table_lookup (included, statement->included);

  if (statement->included == NULL)
    return clx_refuse (error, CLX_ERROR_INVALID_PIPELINE, "An included pipeline was never built");
  if (statement->included->depth >= CLX_MAX_INCLUDE_DEPTH)
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "Pipelines are included at most %d deep",
                       CLX_MAX_INCLUDE_DEPTH);

  if (inner == NULL)
    {
      inner = check (statement->included, self->runtime, included, cancellable, error);
      if (inner == NULL)
        return FALSE;
      g_hash_table_insert (included, statement->included, inner);
    }

  clx_graph_keep (self, g_atomic_rc_box_acquire (inner), (GDestroyNotify) clx_graph_unref);
  counts[0] += inner->stages->len;
  counts[1] += inner->variables->len + inner->bindings->len;
  return (counts[0] <= CLX_MAX_STAGES && counts[1] <= MAX_INCLUDED_NAMES) ||
         clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED,
                     "Included pipelines have at most %d stages and %d names in all",
                     CLX_MAX_STAGES, MAX_INCLUDED_NAMES);
}

static gboolean
check_all_included (ClxGraph *self, GHashTable *included, GCancellable *cancellable, GError **error)
{
  guint counts[2] = { 0 }; /* of stages and of names */

  for (guint i = 0; i < self->description->statements->len; i++)
    {
      const ClxStatement *statement = self->description->statements->pdata[i];

      if (statement->kind == CLX_STATEMENT_INCLUDE &&
          !check_included (self, statement, included, counts, cancellable, error))
        return clx_locate_error (self->file_name, statement->line, error);
    }

  return TRUE;
}

static ClxGraph *
check (const ClxDescription *description, ClxRuntime *runtime, GHashTable *included,
       GCancellable *cancellable, GError **error)
{
  const ClxDevice *device = runtime->device;
  g_autoptr (ClxGraph) self = g_atomic_rc_box_new0 (ClxGraph);

  self->description = clx_description_copy (description);
  self->runtime = runtime;
  self->name = self->description->name;
  self->file_name = self->description->file_name;
  self->target = (ClxTarget){ clx_device_takes_cpu_forms (device),
                              device->max_parameter_bytes,
                              device->max_constant_args,
                              device->max_group_size,
                              device->max_read_images,
                              device->max_written_images,
                              device->max_samplers,
                              device->local_memory_bytes,
                              device->compute_units,
                              device->zeroes_integer_alpha,
                              device->address_bits < 64,
                              device->miscomputes_masks,
                              device->cannot_pass_samplers };
  memcpy (self->max_local_size, device->max_local_size, sizeof self->max_local_size);
  clx_graph_init (self);

  if (!check_name (description, error) ||
      !check_all_included (self, included, cancellable, error) ||
      !clx_graph_declare_variables (self, included, error) ||
      !clx_graph_declare_stages (self, included, error) ||
      !clx_graph_declare_outputs (self, error) ||
      !clx_graph_resolve_stages (self, cancellable, error) ||
      !clx_graph_settle_variables (self, error) ||
      !clx_graph_resolve_pixel_stages (self, cancellable, error) ||
      !clx_graph_check_indices (self, error) || !clx_graph_sort_stages (self, error))
    return NULL;

  return g_steal_pointer (&self);
}

ClxGraph *
clx_graph_new (const ClxDescription *description, ClxRuntime *runtime, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GHashTable) included =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) clx_graph_unref);

  return check (description, runtime, included, cancellable, error);
}

ClxGraph *
clx_graph_with_outputs (ClxGraph *base, const char *const *names, GError **error)
{
  g_autoptr (ClxGraph) self = g_atomic_rc_box_dup (sizeof *base, base);

  self->base = g_atomic_rc_box_acquire (base->base != NULL ? base->base : base);
  self->variables = g_array_copy (base->variables);
  self->outputs = g_array_copy (base->outputs);
  g_hash_table_ref (self->variable_indices);
  g_array_ref (self->stages);
  g_array_ref (self->kept);
  self->description = clx_description_copy (base->description);

  /* A stream makes its graphs for other devices from the description. */
  for (; *names != NULL; names++)
    {
      const ClxStatement *statement =
          clx_description_add (self->description, CLX_STATEMENT_OUTPUT, *names, NULL, NULL);

      if (!clx_graph_add_output (self, statement, error))
        return NULL;
    }

  return clx_scalars_check_written (&(ClxScalars){ self, NULL }, error) ? g_steal_pointer (&self)
                                                                        : NULL;
}

static void
clear_borrowed_stage (gpointer data)
{
  ClxStage *stage = data;

  g_free (stage->name);
  g_free (stage->operands);
  g_array_unref (stage->after);
}

ClxGraph *
clx_graph_new_part (const ClxGraph *whole)
{
  ClxGraph *self = g_atomic_rc_box_dup (sizeof *whole, (ClxGraph *) whole);

  self->base = g_atomic_rc_box_acquire ((ClxGraph *) whole);
  self->variables = g_array_new (FALSE, FALSE, sizeof (ClxVariable));
  self->variable_indices = g_hash_table_new (g_str_hash, g_str_equal);
  self->outputs = clx_indices_new ();
  self->stages = g_array_new (FALSE, FALSE, sizeof (ClxStage));
  self->description = clx_description_new (whole->name, whole->file_name);
  self->kept = clx_kept_new ();
  g_array_set_clear_func (self->stages, clear_borrowed_stage);
  return self;
}

static void
clear (gpointer data)
{
  ClxGraph *self = data;

  if (self->base != NULL)
    {
      g_array_unref (self->variables);
      g_hash_table_unref (self->variable_indices);
      g_array_unref (self->outputs);
      g_array_unref (self->stages);
      g_array_unref (self->kept);
      clx_graph_unref (self->base);
    }
  else
    {
      for (guint i = 0; i < self->stages->len; i++)
        g_clear_object (&clx_graph_get_stage (self, i)->kernel);
      clx_graph_clear (self);
    }

  clx_description_unref (self->description);
}

void
clx_graph_unref (ClxGraph *self)
{
  g_atomic_rc_box_release_full (self, clear);
}
