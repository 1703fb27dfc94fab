#include "clexec/pipeline/strips/clx-strips-private.h"

#include "clexec/pipeline/strips/clx-strip-private.h"
#include "clexec/pipeline/strips/clx-strips-report-private.h"
#include "clexec/pipeline/strips/clx-total-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"

struct _ClxStrips
{
  ClxContext *context;
  const ClxGraph *graph;

  GMutex lock; /* guards the making of the two below, which then stay */
  ClxSplitGraph *split;
  ClxPlanCache *plans;
};

/* One attempt at a run, or its explanation. */
typedef struct
{
  ClxStrips *strips;
  ClxInputs *inputs;
  guint8 *values; /* of the split graph, with the totals so far */
  GArray *passes;
  ClxStripsReport account;

  /* Only of a run. */
  ClxWork *work;
  gboolean is_timed;
  ClxProgress *progress;
  ClxArray **arrays;  /* for each output; partial results follow each other strip by strip */
  GAsyncQueue *ended; /* of ClxStrip */
  guint64 n_strips;
} Job;

ClxStrips *
clx_strips_new (ClxContext *context, const ClxGraph *graph)
{
  return g_memdup2 (&(ClxStrips){ context, graph }, sizeof (ClxStrips));
}

void
clx_strips_free (ClxStrips *self)
{
  g_clear_pointer (&self->plans, clx_plan_cache_free);
  g_clear_pointer (&self->split, clx_split_graph_free);
  g_mutex_clear (&self->lock);
  g_free (self);
}

ClxPlanCache *
clx_strips_get_plans (ClxStrips *self)
{
  return g_atomic_pointer_get (&self->plans);
}

static gboolean
has_parts (const ClxInputs *inputs)
{
  for (guint i = 0; i < inputs->n_inputs; i++)
    if (inputs->data[i].is_part)
      return TRUE;

  return FALSE;
}

/* An image that is too large is out of range. */
GError *
clx_strips_find_excess (ClxStrips *self, ClxPlanExecutor *executor, const ClxInputs *inputs)
{
  g_autoptr (GError) excess = NULL;

  if (!inputs->has_arrays || has_parts (inputs) ||
      clx_plan_executor_check_memory (executor, inputs, &excess) ||
      (excess->code != CLX_ERROR_OUT_OF_MEMORY && excess->code != CLX_ERROR_OUT_OF_RANGE))
    return NULL;

  g_mutex_lock (&self->lock);
  if (self->split == NULL)
    {
      self->split = clx_split_graph_new (self->graph);
      g_atomic_pointer_set (&self->plans, clx_plan_cache_new (&self->split->graph));
    }
  g_mutex_unlock (&self->lock);

  return g_steal_pointer (&excess);
}

static gboolean
refuse (const GError *excess, const char *cause, GError **error)
{
  g_set_error (error, excess->domain, excess->code, "%s. The run cannot go in strips either. %s",
               excess->message, cause);
  return FALSE;
}

/* Says what must happen exactly once, where each strip would do it again; or gives NULL. */
static char *
find_side_effect (const ClxGraph *graph, const ClxInputs *inputs)
{
  for (guint i = 0; i < graph->stages->len; i++)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, i);

      if (stage->kind == CLX_STAGE_KIND_CALL)
        return g_strdup_printf ("Stage “%s” is a call of other code", stage->name);

      for (const ClxOperand *use = stage->operands; use < stage->operands + stage->n_operands;
           use++)
        if (use->kind == CLX_OPERAND_MEMORY && use->variable < graph->n_inputs &&
            inputs->data[use->variable].allocation != NULL &&
            clx_graph_get_variable (graph, use->variable)->is_written &&
            (stage->kind == CLX_STAGE_KIND_LOOP || (use->declared | use->actual) & CLX_USE_WRITE))
          return g_strdup_printf ("Stage “%s” changes “%s”, which is on the device", stage->name,
                                  clx_graph_get_variable (graph, use->variable)->name);
    }

  return NULL;
}

static void
job_clear (Job *self)
{
  for (guint i = 0; self->arrays != NULL && i < self->strips->split->outputs->len; i++)
    g_clear_pointer (&self->arrays[i], clx_array_unref);
  g_free (self->arrays);
  g_free (self->values);
  g_clear_pointer (&self->passes, g_array_unref);
  g_clear_pointer (&self->ended, g_async_queue_unref);
  clx_strips_report_clear (&self->account);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static gboolean
prepare (Job *self, const ClxReport *whole, const GError *excess, guint64 room_bytes,
         GError **error)
{
  const ClxSplitGraph *split = self->strips->split;
  g_autofree char *effect = find_side_effect (split->original, self->inputs);
  g_autoptr (GError) failure = NULL;

  if (effect != NULL)
    return refuse (excess, effect, error);

  self->values = memcpy (g_malloc0 (split->graph.values_bytes), self->inputs->values,
                         split->original->values_bytes);
  clx_strips_report_init (&self->account, split, whole);
  self->passes = clx_passes_new (split, self->values, self->inputs->wanted,
                                 split->graph.runtime->device, room_bytes, &failure);
  if (g_error_matches (failure, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY))
    return refuse (excess, failure->message, error);
  if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  if (self->passes == NULL)
    return FALSE;

  /* Nothing is an output, so the stages would run for nothing. */
  if (self->passes->len == 0)
    g_propagate_error (error, g_error_copy (excess));
  return self->passes->len > 0;
}

static const ClxPass *
get_pass (const Job *self, guint index)
{
  return &g_array_index (self->passes, ClxPass, index);
}

static ClxInputs *
make_inputs (const Job *self, const ClxPass *pass, guint strip)
{
  g_autofree ClxWanted *wanted = clx_pass_get_strip (pass, strip);

  return clx_inputs_vary (self->inputs, &self->strips->split->graph, self->values, wanted);
}

static const ClxVariable *
get_output (const Job *self, guint index)
{
  const ClxGraph *graph = &self->strips->split->graph;

  return clx_graph_get_variable (graph, clx_indices_get (graph->outputs, index));
}

static gboolean
allocate_arrays (Job *self, const ClxPass *pass, GError **error)
{
  const ClxGraph *graph = &self->strips->split->graph;

  for (guint i = 0; i < pass->n_outputs; i++)
    {
      ClxShape partials = { get_output (self, i)->type, 1, { 2 * (gsize) pass->n_strips } };

      if (pass->wanted[i].kind == CLX_WANT_NOTHING)
        continue;

      self->arrays[i] = clx_host_array_new (
          graph->runtime,
          pass->wanted[i].kind == CLX_WANT_REGION ? &pass->wanted[i].region.part : &partials,
          error);
      if (self->arrays[i] == NULL)
        return clx_graph_blame_variable (graph, get_output (self, i), error);
    }

  return TRUE;
}

static ClxStrip *
make_strip (const Job *self, const ClxPass *pass, guint number)
{
  ClxStrip *strip = clx_strip_new (self->work, self->ended, self->strips->plans,
                                   make_inputs (self, pass, number), self->is_timed);

  for (guint i = 0; i < pass->n_outputs; i++)
    {
      const ClxWanted *wanted = &strip->inputs->wanted[i];
      ClxRegion place;

      if (wanted->kind == CLX_WANT_NOTHING)
        continue;

      clx_region_init_whole (&place, &self->arrays[i]->shape);
      if (wanted->kind == CLX_WANT_REGION)
        place = clx_region_within (&wanted->region, &pass->wanted[i].region);
      else
        {
          place.origin[0] = 2 * (gsize) number;
          place.part.axes[0] = 2;
        }
      g_ptr_array_add (strip->targets, clx_array_new_view (self->arrays[i], &place));
    }

  return strip;
}

/* Waits for the next strip to end. Of several errors, the first is kept. */
static void
collect (Job *self, const ClxPass *pass, gboolean is_first, GError **failure)
{
  g_autoptr (ClxStrip) strip = g_async_queue_pop (self->ended);
  const ClxReport *report = self->account.report;

  if (*failure == NULL)
    *failure = g_steal_pointer (&strip->error);
  if (*failure != NULL)
    return;

  if (is_first)
    clx_strips_report_add_pass (&self->account, pass, strip->report);
  clx_strips_report_add_strip (&self->account, strip->report, &strip->tally);
  if (self->progress != NULL)
    clx_progress_report (self->progress, "strips", report->n_strips, self->n_strips,
                         report->n_strips == self->n_strips);
}

/* Each strip has a thread of its own, as a transfer blocks. Those of the context may all be taken
 * by runs that wait as this one does. */
static gboolean
run_strips (Job *self, const ClxPass *pass, GError **error)
{
  GThreadPool *threads = g_thread_pool_new (clx_strip_run, NULL, pass->n_at_once, FALSE, NULL);
  GError *failure = NULL;
  guint n_started = 0, n_ended = 0;

  do
    {
      while (failure == NULL && n_started < MIN (pass->n_strips, n_ended + pass->n_at_once))
        g_thread_pool_push (threads, make_strip (self, pass, n_started++), NULL);
      collect (self, pass, n_ended == 0, &failure);
    }
  while (++n_ended < (failure == NULL ? pass->n_strips : n_started));

  g_thread_pool_free (threads, FALSE, TRUE);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static void
combine_totals (Job *self, const ClxPass *pass)
{
  const ClxSplitGraph *split = self->strips->split;

  for (guint i = 0; i < pass->n_outputs; i++)
    if (pass->wanted[i].kind == CLX_WANT_PARTIAL_RESULT)
      {
        const ClxSplitOutput *output = clx_split_graph_get_output (split, i);
        const ClxVariable *total = clx_graph_get_variable (&split->graph, output->total);

        clx_total_combine (clx_graph_get_stage (&split->graph, output->reduction)->operation,
                           total->type, self->arrays[i]->data, pass->n_strips,
                           self->values + total->offset_bytes);
      }
}

static ClxPipelineResult *
make_result (Job *self)
{
  ClxPipelineResult *result = clx_pipeline_result_new (self->account.report);
  ClxOutput *output = result->outputs;

  clx_report_unref (clx_strips_report_finish (&self->account, &result->tally));
  result->peak_bytes = result->report->peak_bytes;
  for (guint i = 0; i < self->strips->graph->outputs->len; i++)
    if (self->arrays[i] != NULL)
      *output++ = (ClxOutput){ clx_memory_new_on_host (self->strips->context, self->arrays[i],
                                                       get_output (self, i)->storage),
                               clx_array_ref (self->arrays[i]) };

  return result;
}

/* Half of what @failed took, but the thinnest strips get their turn. */
static guint64
find_less_room (Job *self, const ClxPass *failed)
{
  guint64 taken_bytes = failed->n_at_once * failed->strip_bytes, least_bytes = 0;

  for (guint i = 0; i < self->passes->len; i++)
    least_bytes = MAX (least_bytes, get_pass (self, i)->least_bytes);

  return least_bytes < taken_bytes ? MAX (taken_bytes / 2, least_bytes) : taken_bytes / 2;
}

/* If the device has less room than a pass counts on, it sets @room_bytes to less than that. */
static ClxPipelineResult *
run_passes (Job *self, guint64 *room_bytes, GError **error)
{
  self->arrays = g_new0 (ClxArray *, self->strips->split->outputs->len);
  self->ended = g_async_queue_new ();
  for (guint i = 0; i < self->passes->len; i++)
    self->n_strips += get_pass (self, i)->n_strips;

  *room_bytes = 0;
  for (guint i = 0; i < self->passes->len; i++)
    {
      const ClxPass *pass = get_pass (self, i);

      if (!allocate_arrays (self, pass, error))
        return NULL;
      if (!run_strips (self, pass, error))
        {
          if (g_error_matches (*error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY))
            *room_bytes = find_less_room (self, pass);
          return NULL;
        }

      combine_totals (self, pass);
    }

  return make_result (self);
}

/* The application may hold some of the device, or the driver have less than it says. */
ClxPipelineResult *
clx_strips_run (ClxStrips *self, ClxWork *work, ClxInputs *inputs, const ClxReport *whole,
                const GError *excess, gboolean is_timed, ClxProgress *progress, GError **error)
{
  guint64 room_bytes = self->graph->runtime->allocations.capacity_bytes;
  g_autoptr (GError) failure = NULL;
  ClxPipelineResult *result = NULL;

  if (!clx_work_await_claims (work, error))
    return NULL;

  do
    {
      g_auto (Job) job = { self, inputs, .work = work, is_timed, progress };

      if (!prepare (&job, whole, excess, room_bytes, failure == NULL ? &failure : NULL))
        break;

      g_clear_error (&failure);
      result = run_passes (&job, &room_bytes, &failure);
    }
  while (room_bytes > 0);

  if (result == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return result;
}

ClxReport *
clx_strips_explain (ClxStrips *self, ClxInputs *inputs, const ClxReport *whole,
                    const GError *excess, ClxTally *tally, ClxPlanFunc visit, gpointer data,
                    GError **error)
{
  g_auto (Job) job = { self, inputs };

  if (!prepare (&job, whole, excess, self->graph->runtime->allocations.capacity_bytes, error))
    return NULL;

  for (guint i = 0; i < job.passes->len; i++)
    {
      g_autoptr (ClxInputs) first = make_inputs (&job, get_pass (&job, i), 0);
      ClxPlanExecutor *executor = clx_plan_cache_take (self->plans, first, error);
      g_auto (ClxTally) rounds = { 0 };
      const ClxPlan *plan;

      if (executor == NULL)
        return NULL;

      plan = clx_plan_executor_get_plan (executor);
      clx_tally_init (&rounds, plan->report);
      clx_plan_executor_predict_rounds (executor, &rounds);
      clx_strips_report_add_pass (&job.account, get_pass (&job, i), plan->report);
      for (guint strip = 0; strip < get_pass (&job, i)->n_strips; strip++)
        clx_strips_report_add_strip (&job.account, plan->report, &rounds);

      visit (plan, data);
      clx_plan_cache_give_back (self->plans, executor);
    }

  return clx_strips_report_finish (&job.account, tally);
}
