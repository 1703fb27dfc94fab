#include "clexec/pipeline/clx-pipeline-state-private.h"

ClxPipelineState *
clx_pipeline_state_new (ClxContext *context, ClxScope *parent, ClxGraph *graph,
                        ClxPipelineState *original)
{
  ClxPipelineState *self = g_new0 (ClxPipelineState, 1);

  g_atomic_ref_count_init (&self->n_refs);
  clx_owner_thread_init (&self->owner_thread);
  self->context = g_object_ref (context);
  self->scope = clx_scope_new (parent, "pipeline");
  self->graph = graph;
  self->plans = clx_plan_cache_new (graph);
  self->strips = clx_strips_new (context, graph);
  self->original = original != NULL ? clx_pipeline_state_ref (original) : NULL;
  return self;
}

ClxPipelineState *
clx_pipeline_state_ref (ClxPipelineState *self)
{
  g_atomic_ref_count_inc (&self->n_refs);
  return self;
}

static void
state_free (gpointer data)
{
  ClxPipelineState *self = data;

  clx_strips_free (self->strips);
  clx_plan_cache_free (self->plans);
  clx_graph_unref (self->graph);
  clx_scope_unref (self->scope);
  g_clear_pointer (&self->original, clx_pipeline_state_unref);
  g_object_unref (self->context);
  clx_owner_thread_clear (&self->owner_thread);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
clx_pipeline_state_unref (ClxPipelineState *self)
{
  if (g_atomic_ref_count_dec (&self->n_refs))
    clx_owner_thread_release (&self->owner_thread, state_free, self);
}

static ClxPipelineState *
get_counter (ClxPipelineState *self)
{
  return self->original != NULL ? self->original : self;
}

void
clx_pipeline_state_count_start (ClxPipelineState *self)
{
  ClxPipelineState *counter = get_counter (self);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&counter->lock);

  counter->statistics.runs_in_flight++;
}

void
clx_pipeline_state_count_end (ClxPipelineState *self, const ClxReport *report,
                              const ClxTally *tally)
{
  ClxPipelineState *counter = get_counter (self);
  ClxPipelineStatistics *statistics = &counter->statistics;
  guint64 n_stages = 0;

  for (guint i = 0; report != NULL && i < report->stages->len; i++)
    n_stages += clx_report_count_runs (report, tally, i);

  g_mutex_lock (&counter->lock);
  statistics->runs_in_flight--;
  if (report != NULL)
    {
      statistics->runs++;
      statistics->stages_run += n_stages;
      statistics->fusions_found += report->fusions->len;
      statistics->fusions_applied += report->n_merged;
      statistics->reused_bytes += report->reused_bytes;
    }
  g_mutex_unlock (&counter->lock);
}

ClxPipelineStatistics *
clx_pipeline_state_copy_statistics (ClxPipelineState *self)
{
  ClxPlanCache *strip_plans = clx_strips_get_plans (self->strips);
  ClxPipelineStatistics *copy;

  g_mutex_lock (&self->lock);
  copy = g_atomic_rc_box_dup (sizeof *copy, &self->statistics);
  g_mutex_unlock (&self->lock);

  copy->plans = clx_plan_cache_count_made (self->plans) +
                (strip_plans != NULL ? clx_plan_cache_count_made (strip_plans) : 0);
  return copy;
}
