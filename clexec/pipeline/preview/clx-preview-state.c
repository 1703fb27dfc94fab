#include "clexec/base/clx-suggest-private.h"
#include "clexec/pipeline/preview/clx-preview-state-private.h"

static gboolean
check_output (const ClxGraph *graph, const char *name, GError **error)
{
  g_autofree const char **known = g_new0 (const char *, graph->outputs->len + 1);
  g_autofree char *hint = NULL;

  for (guint i = 0; i < graph->outputs->len; i++)
    known[i] = clx_graph_get_variable (graph, clx_indices_get (graph->outputs, i))->name;
  if (g_strv_contains (known, name))
    return TRUE;

  hint = clx_suggest (name, known);
  return clx_refuse (error, CLX_ERROR_NOT_FOUND, "Pipeline “%s” has no output “%s”%s", graph->name,
                     name, hint);
}

gboolean
clx_preview_state_check (ClxPipeline *pipeline, const char *output, GError **error)
{
  ClxPipelineState *whole = clx_pipeline_get_state (pipeline);

  if (whole == NULL)
    return clx_scope_check (NULL, error);

  return clx_scope_check (whole->scope, error) && check_output (whole->graph, output, error);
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
  return self;
}

ClxPreviewState *
clx_preview_state_ref (ClxPreviewState *self)
{
  return g_rc_box_acquire (self);
}

void
clx_preview_state_empty (ClxPreviewState *self)
{
  for (guint i = 0; i < self->graph->n_inputs; i++)
    g_value_unset (&self->inputs[i].value);
}

static void
clear (gpointer data)
{
  ClxPreviewState *self = data;

  clx_preview_state_empty (self);
  g_free (self->inputs);
  clx_scope_unref (self->scope);
  g_object_unref (self->pipeline);
}

void
clx_preview_state_unref (ClxPreviewState *self)
{
  g_rc_box_release_full (self, clear);
}
