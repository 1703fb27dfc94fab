#include "trial.h"

#define COUNT 256
#define FIRST 1000

/* The preview outlives a run of the scenario, so the next one shows whether it has kept anything
 * wrong. A cancel closes it if the trial is async, and else drops it. Then it also has a region. */

typedef struct
{
  GError *error;
  gboolean is_cancelled;
} Outcome;

static void
describe_preview (ClxPipelineBuilder *builder, Fixture *fixture)
{
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_input (builder, "p", "int");
  clx_pipeline_builder_add_input (builder, "q", "int");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "add"), "n",
                                  CLX_ARGS ("x", "y", "p"));
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "add"), "n",
                                  CLX_ARGS ("y", "y", "q"));
  clx_pipeline_builder_add_output (builder, "y");
}

static void
on_failed (ClxPreview *preview, const GError *error, Outcome *outcome)
{
  g_assert_null (outcome->error);
  outcome->error = g_error_copy (error);
}

static gboolean
on_cancelled (GCancellable *cancellable, gpointer outcome)
{
  ((Outcome *) outcome)->is_cancelled = TRUE;
  return G_SOURCE_REMOVE;
}

static gboolean
await_update (Trial *trial, int first, GError **error)
{
  g_autoptr (GSource) source = g_cancellable_source_new (trial->cancellable);
  ClxPreview *preview = CLX_PREVIEW (trial->survivor);
  Outcome outcome = { 0 };

  g_signal_connect (preview, "failed", G_CALLBACK (on_failed), &outcome);
  g_source_set_callback (source, G_SOURCE_FUNC (on_cancelled), &outcome, NULL);
  g_source_attach (source, NULL);
  while (clx_preview_get_busy (preview) && !outcome.is_cancelled)
    g_main_context_iteration (NULL, TRUE);
  g_source_destroy (source);
  g_signal_handlers_disconnect_by_data (preview, &outcome);

  if (outcome.error != NULL)
    {
      g_propagate_error (error, outcome.error);
      return FALSE;
    }
  if (!outcome.is_cancelled)
    {
      assert_ramp (clx_preview_get_array (preview), trial->async ? COUNT : COUNT / 2,
                   first + (trial->async ? 0 : 7), 1);
      return TRUE;
    }

  if (trial->async)
    g_assert_true (clx_preview_close (preview, NULL, NULL));
  g_clear_object (&trial->survivor);
  return !g_cancellable_set_error_if_cancelled (trial->cancellable, error);
}

static gboolean
open_preview (Trial *trial, GError **error)
{
  g_autoptr (ClxArray) x = trial_lend_ints (trial, COUNT, FIRST);
  ClxPreview *preview = clx_preview_new (trial->pipeline, "y", error);

  trial->survivor = G_OBJECT (preview);
  return preview != NULL && clx_preview_set_input (preview, "x", CLX_VALUE (x), error) &&
         (trial->async ||
          clx_preview_set_region (preview, CLX_SIZE (7), CLX_SIZE (COUNT / 2), error));
}

static gboolean
move (Trial *trial, const char *slider, int value, GError **error)
{
  return clx_preview_set_input (CLX_PREVIEW (trial->survivor), slider, CLX_VALUE (value), error);
}

/* Recycled memory must not happen to hold the right result, so each trial has other numbers. */
static gboolean
run_preview (Trial *trial, GError **error)
{
  static int p, q;

  if (trial->survivor == NULL &&
      (!open_preview (trial, error) || !move (trial, "p", p += 3, error)))
    return FALSE;

  for (guint i = 0; i < 2; i++)
    if (!move (trial, "q", ++q, error) || !await_update (trial, FIRST + p + q, error))
      return FALSE;

  return TRUE;
}

const Scenario preview_scenario = { "preview", describe_preview, run_preview };
