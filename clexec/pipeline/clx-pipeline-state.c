#include "clexec/pipeline/clx-pipeline-state-private.h"

ClxRunner *
clx_runner_new (ClxContext *context, ClxScope *parent, ClxRecipe *recipe, ClxRunner *original)
{
  ClxRunner *self = g_new0 (ClxRunner, 1);

  g_atomic_ref_count_init (&self->n_refs);
  clx_home_init (&self->home);
  self->context = g_object_ref (context);
  self->scope = clx_scope_new (parent, "pipeline");
  self->recipe = recipe;
  self->plans = clx_plan_cache_new (recipe);
  self->original = original != NULL ? clx_runner_ref (original) : NULL;
  return self;
}

ClxRunner *
clx_runner_ref (ClxRunner *self)
{
  g_atomic_ref_count_inc (&self->n_refs);
  return self;
}

static void
runner_free (gpointer data)
{
  ClxRunner *self = data;

  clx_plan_cache_free (self->plans);
  clx_recipe_free (self->recipe);
  clx_scope_unref (self->scope);
  g_clear_pointer (&self->original, clx_runner_unref);
  g_object_unref (self->context);
  clx_home_clear (&self->home);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
clx_runner_unref (ClxRunner *self)
{
  if (g_atomic_ref_count_dec (&self->n_refs))
    clx_home_release (&self->home, runner_free, self);
}

static ClxRunner *
get_counter (ClxRunner *self)
{
  return self->original != NULL ? self->original : self;
}

void
clx_runner_count_start (ClxRunner *self)
{
  ClxRunner *counter = get_counter (self);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&counter->lock);

  counter->statistics.runs_in_flight++;
}

void
clx_runner_count_end (ClxRunner *self, const ClxReport *report, const ClxTally *tally)
{
  ClxRunner *counter = get_counter (self);
  ClxPipelineStatistics *statistics = &counter->statistics;
  guint64 n_stages = 0;

  if (report != NULL && report->loops->len == 0)
    n_stages = report->stages->len;
  else if (report != NULL)
    for (guint i = 0; i < report->stages->len; i++)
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
clx_runner_copy_statistics (ClxRunner *self)
{
  ClxPipelineStatistics *copy;

  g_mutex_lock (&self->lock);
  copy = g_atomic_rc_box_dup (sizeof *copy, &self->statistics);
  g_mutex_unlock (&self->lock);

  copy->plans = clx_plan_cache_count_made (self->plans);
  return copy;
}
