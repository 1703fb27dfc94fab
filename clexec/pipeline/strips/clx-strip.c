#include "clexec/pipeline/strips/clx-strip-private.h"

typedef struct
{
  ClxStrip *strip;
  ClxStopwatch *stopwatch;
} Part;

ClxStrip *
clx_strip_new (ClxWork *whole, GAsyncQueue *ended, ClxPlanCache *plans, ClxInputs *inputs,
               gboolean is_timed)
{
  ClxStrip strip = { whole,
                     ended,
                     plans,
                     inputs,
                     g_ptr_array_new_with_free_func ((GDestroyNotify) clx_array_unref),
                     is_timed };

  return g_memdup2 (&strip, sizeof strip);
}

void
clx_strip_free (ClxStrip *self)
{
  clx_inputs_unref (self->inputs);
  g_ptr_array_unref (self->targets);
  g_clear_pointer (&self->report, clx_report_unref);
  clx_tally_clear (&self->tally);
  g_clear_error (&self->error);
  g_free (self);
}

static gboolean
download (ClxStrip *self, ClxWork *work, ClxPlanExecutor *executor, GError **error)
{
  const ClxPlan *plan = clx_plan_executor_get_plan (executor);

  for (guint i = 0, n_done = 0; n_done < self->targets->len; i++)
    if (plan->outputs[i] != CLX_NONE)
      {
        ClxRegion region;

        clx_region_init_whole (&region, &clx_plan_get_buffer (plan, plan->outputs[i])->shape);
        if (!clx_work_download_into (work,
                                     clx_plan_executor_get_allocation (executor, plan->outputs[i]),
                                     &region, self->targets->pdata[n_done++], error))
          return FALSE;
      }

  return TRUE;
}

static gboolean
submit (ClxWork *work, gpointer data, GError **error)
{
  Part *part = data;
  ClxStrip *self = part->strip;
  ClxPlanExecutor *executor = clx_plan_cache_take (self->plans, self->inputs, error);
  gboolean ok;

  if (executor == NULL)
    return FALSE;

  self->report = clx_report_ref (clx_plan_executor_get_plan (executor)->report);
  clx_tally_init (&self->tally, self->report);
  if (self->is_timed)
    part->stopwatch = clx_stopwatch_new (self->report->units->len);

  ok = clx_work_check_cancelled (work, error) &&
       clx_plan_executor_run (executor, work, self->inputs,
                              &(ClxRunObserver){ &self->tally, part->stopwatch }, error) &&
       clx_plan_executor_await (executor, work, error) && download (self, work, executor, error);
  clx_plan_executor_release (executor);
  clx_plan_cache_give_back (self->plans, executor);
  return ok;
}

static gpointer
finish (ClxWork *work, gpointer data, GError **error)
{
  Part *part = data;

  if (part->stopwatch != NULL)
    part->strip->tally.times = clx_stopwatch_take_times (part->stopwatch);
  return part->strip;
}

static void
clear_part (gpointer data)
{
  g_clear_pointer (&((Part *) data)->stopwatch, clx_stopwatch_free);
}

static const ClxWorkClass part_class = {
  .submit = submit,
  .finish = finish,
  .clear_data = clear_part,
};

void
clx_strip_run (gpointer strip, gpointer unused)
{
  ClxStrip *self = strip;
  ClxWork *work = clx_work_new_part (self->whole, &part_class, sizeof (Part));

  ((Part *) clx_work_get_data (work))->strip = self;
  clx_work_run (work, NULL, &self->error);
  g_async_queue_push (self->ended, self);
}
