#include "clexec/pipeline/preview/clx-preview-state-private.h"

/* So many runs in a row for the same changes are taken for a drag. */
#define DRAG_RUNS 3

gboolean
clx_preview_state_check (ClxPipeline *pipeline, const char *output, GError **error)
{
  ClxPipelineState *whole = clx_pipeline_get_state (pipeline);

  if (whole == NULL)
    return clx_scope_check (NULL, error);

  return clx_scope_check (whole->scope, error) &&
         clx_graph_find_output (whole->graph, output, error) != CLX_NONE;
}

static void
drop_memory (gpointer memory)
{
  g_clear_object (&memory);
}

ClxPreviewState *
clx_preview_state_new (ClxPipeline *pipeline, const char *output)
{
  ClxPipelineState *whole = clx_pipeline_get_state (pipeline);
  ClxPreviewState *self = g_rc_box_new0 (ClxPreviewState);

  self->pipeline = g_object_ref (pipeline);
  self->graph = whole->graph;
  self->scope = clx_scope_new (whole->scope, "preview");
  self->output = clx_graph_find_variable (self->graph, output, NULL);
  self->inputs = g_new0 (ClxPreviewInput, self->graph->n_inputs);
  self->stamps = g_new0 (guint64, self->graph->n_inputs + self->graph->n_sizes);
  self->slices = clx_slices_new ();
  self->kept = g_array_new (FALSE, TRUE, sizeof (ClxContents));
  self->kept_memory = g_ptr_array_new_with_free_func (drop_memory);
  return self;
}

ClxPreviewState *
clx_preview_state_ref (ClxPreviewState *self)
{
  return g_rc_box_acquire (self);
}

static void
stamp_values (ClxPreviewState *self, const guint8 *values)
{
  const ClxGraph *graph = self->graph;
  g_autofree guint8 *old = self->values;

  self->values = g_memdup2 (values, graph->values_bytes);
  if (old == NULL)
    self->first_stamp = self->last_stamp;
  if (old == NULL || clx_values_get_mode (old) != clx_values_get_mode (values))
    self->mode_stamp = ++self->last_stamp;

  for (guint i = graph->n_inputs; old != NULL && i < graph->n_inputs + graph->n_sizes; i++)
    {
      gsize offset = clx_graph_get_variable (graph, i)->offset_bytes;

      if (memcmp (old + offset, values + offset, sizeof (gint64)) != 0)
        self->sizes_stamp = self->stamps[i] = ++self->last_stamp;
    }
}

void
clx_preview_state_begin_run (ClxPreviewState *self, const guint8 *values)
{
  guint n_inputs = self->graph->n_inputs;
  g_autoptr (GBytes) earlier = self->changes;
  guint8 *changes = g_malloc (n_inputs + 1);

  for (guint i = 0; i < n_inputs; i++)
    changes[i] = self->stamps[i] > self->run_stamp;
  changes[n_inputs] = self->has_moved ? 1 + self->viewport.n_axes : 0;
  self->changes = g_bytes_new_take (changes, n_inputs + 1);
  self->n_alike = earlier != NULL && g_bytes_equal (earlier, self->changes)
                      ? MIN (self->n_alike + 1, DRAG_RUNS)
                      : 1;
  self->drag_stamp = self->n_alike == DRAG_RUNS ? self->run_stamp : G_MAXUINT64;
  self->is_panning = self->n_alike == DRAG_RUNS && self->has_moved;

  stamp_values (self, values);
  self->run_stamp = self->last_stamp;
  self->has_moved = FALSE;
}

void
clx_preview_state_keep (ClxPreviewState *self, guint version, const ClxContents *contents,
                        ClxMemory *memory)
{
  if (version >= self->kept->len)
    {
      g_array_set_size (self->kept, version + 1);
      g_ptr_array_set_size (self->kept_memory, (int) version + 1);
    }

  g_array_index (self->kept, ClxContents, version) =
      memory != NULL ? *contents : (ClxContents){ 0 };
  g_set_object ((ClxMemory **) &self->kept_memory->pdata[version], memory);
}

/* Letting go of an array calls the application, which may come here again. */
void
clx_preview_state_empty (ClxPreviewState *self)
{
  g_clear_pointer (&self->kept_memory, g_ptr_array_unref);
  g_clear_pointer (&self->kept, g_array_unref);
  g_clear_pointer (&self->slices, g_hash_table_unref);
  g_clear_pointer (&self->flow, clx_flow_unref);
  for (guint i = 0; i < self->graph->n_inputs; i++)
    {
      g_auto (GValue) value = self->inputs[i].value;

      self->inputs[i] = (ClxPreviewInput){ 0 };
    }
}

static void
clear (gpointer data)
{
  ClxPreviewState *self = data;

  clx_preview_state_empty (self);
  g_free (self->inputs);
  g_free (self->stamps);
  g_free (self->values);
  g_clear_pointer (&self->changes, g_bytes_unref);
  clx_scope_unref (self->scope);
  g_object_unref (self->pipeline);
}

void
clx_preview_state_unref (ClxPreviewState *self)
{
  g_rc_box_release_full (self, clear);
}
