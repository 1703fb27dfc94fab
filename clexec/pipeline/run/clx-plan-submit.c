#include "clexec/pipeline/describe/clx-description-private.h"
#include "clexec/pipeline/run/clx-plan-executor-state-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-device-copy-private.h"
#include "clexec/runtime/schedule/clx-callback-private.h"

/* How many steps a prediction follows round by round. It takes the rest to be like the last. */
#define MAX_PREDICTED_STEPS 200000

static gboolean submit_steps (ClxPlanExecutor *self, guint first, guint end, GError **error);

/* A launch that the run does not make would never settle. */
static gboolean
steps_want_timing (ClxPlanExecutor *self, guint first, guint end)
{
  for (guint i = first; i < end; i = clx_plan_get_step (self->plan, i)->end)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);
      guint64 repeat = step->kind == CLX_STEP_LOOP ? self->step_states[i].repeat : 0;
      guint64 swept = clx_step_count_sweeps (step, repeat) * step->sweep.n_rounds;
      guint body = i + 1 + step->sweep.n_steps;

      if (step->kind == CLX_STEP_LAUNCH && !step->is_empty
              ? clx_launcher_wants_timing (self->step_states[i].launcher, self->is_eager)
              : steps_want_timing (self, swept > 0 ? i + 1 : body,
                                   swept < repeat ? step->end : body))
        return TRUE;
    }

  return FALSE;
}

gboolean
clx_plan_executor_wants_timing (ClxPlanExecutor *self, gboolean eager)
{
  self->is_eager = eager;
  self->is_tuning = steps_want_timing (self, 0, self->plan->steps->len);
  return self->is_tuning;
}

gboolean
clx_plan_executor_open_lanes (ClxPlanExecutor *self, ClxWork *work, gboolean timed, GError **error)
{
  return clx_work_open_lanes (work, self->plan->n_lanes, timed, &self->pace, error);
}

static gboolean
submit_copy (ClxPlanExecutor *self, const ClxStep *step, const ClxAttachment *attachments,
             ClxFence **mark, GError **error)
{
  const ClxPlanBuffer *source = clx_plan_get_buffer (self->plan, attachments[CLX_SOURCE].buffer);
  const ClxPlanBuffer *destination =
      clx_plan_get_buffer (self->plan, attachments[CLX_DESTINATION].buffer);
  ClxAllocation *from = self->allocations[source->slot];
  ClxAllocation *into = self->allocations[destination->slot];
  ClxRegion from_region, into_region;

  if (source->is_windowed || destination->is_windowed)
    return clx_windows_next_copy (self->windows, step - clx_plan_get_step (self->plan, 0),
                                  &from_region, &into_region)
               ? clx_work_copy_region (self->work, step->lane, from, &from_region, into,
                                       &into_region, mark, error)
               : clx_work_emit_nothing (self->work, step->lane, mark, error);

  if (clx_allocation_overlaps (from, into))
    {
      g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                           "the source and the destination share memory");
      return FALSE;
    }

  return clx_work_copy (
      self->work, step->lane, from, into,
      source->storage != CLX_STORAGE_BUFFER ? &source->shape : &destination->shape, mark, error);
}

static gboolean
submit_call (ClxPlanExecutor *self, const ClxStep *step, const ClxAttachment *attachments,
             ClxFence **mark, GError **error)
{
  g_autofree ClxCallBuffer *buffers = g_new (ClxCallBuffer, step->n_attachments);

  for (guint i = 0; i < step->n_attachments; i++)
    {
      guint buffer = attachments[step->first_attachment + i].buffer;
      const ClxShape *shape = &clx_plan_get_buffer (self->plan, buffer)->shape;

      buffers[i] = (ClxCallBuffer){
        clx_shape_get_n_elements (shape) > 0 ? (*find_allocation (self, buffer))->handle.raw : NULL,
        clx_element_type_get_name (shape->type), shape->axes, shape->n_axes
      };
    }

  return clx_work_call (self->work, step->lane, get_stage (self, step->stage)->statement->callback,
                        buffers, step->n_attachments, mark, error);
}

/* Gives a generated kernel the arguments and the range for this turn. */
static gboolean
fit_launch (ClxPlanExecutor *self, const ClxStep *step, ClxLauncher *launcher, GError **error)
{
  const ClxPlanProgram *program = clx_plan_get_program (self->plan, step->program);
  const GArray *arguments = program->fused->passes[step->pass].arguments;
  ClxRange range = step->range;
  ClxBox items = { FALSE };

  if (program->fused->part.mappings != NULL)
    {
      items = clx_windows_next_launch (self->windows, step - clx_plan_get_step (self->plan, 0));
      if (items.is_empty)
        range.global[0] = 0;
      else
        clx_part_get_range (&program->fused->part, &items, range.local, range.global);
    }

  for (guint i = 0; !items.is_empty && i < arguments->len; i++)
    if (g_array_index (arguments, ClxFusedArgument, i).kind == CLX_FUSED_ARGUMENT_PART)
      {
        guint64 value = clx_windows_get_argument (
            self->windows, program, &g_array_index (arguments, ClxFusedArgument, i), &items);

        clx_launcher_set_bytes (launcher, i, &value);
      }

  return clx_launcher_set_range (launcher, &range, error);
}

static gboolean
submit (ClxPlanExecutor *self, const ClxStep *step, StepState step_state, ClxFence **mark,
        GError **error)
{
  const ClxAttachment *attachments = (const ClxAttachment *) self->plan->attachments->data;
  const ClxPlanBuffer *buffer;

  if (step->kind == CLX_STEP_LAUNCH)
    {
      for (guint i = step->first_attachment; i < step->first_attachment + step->n_attachments; i++)
        clx_launcher_set_allocation (step_state.launcher, attachments[i].index,
                                     *find_allocation (self, attachments[i].buffer));

      if (self->windows != NULL && !step->is_own_kernel &&
          !fit_launch (self, step, step_state.launcher, error))
        return FALSE;

      /* Asking sets up one trial, so every launch and every round of a loop can be one. */
      if (self->is_tuning)
        clx_launcher_wants_timing (step_state.launcher, self->is_eager);
      return clx_launcher_submit (step_state.launcher, self->work, step->lane, mark, error);
    }

  if (step->kind == CLX_STEP_CALL)
    return submit_call (self, step, attachments, mark, error);
  if (step->kind == CLX_STEP_COPY)
    return submit_copy (self, step, &attachments[step->first_attachment], mark, error);

  buffer = clx_plan_get_buffer (self->plan, attachments[step->first_attachment].buffer);
  return clx_work_fill (self->work, step->lane, self->allocations[buffer->slot], &buffer->shape,
                        step_state.element, mark, error);
}

static gboolean
submit_timed (ClxPlanExecutor *self, const ClxStep *step, StepState step_state, GError **error)
{
  g_autoptr (ClxFence) mark = NULL;

  if (!submit (self, step, step_state, &mark, error))
    return FALSE;

  clx_work_profile (self->work, mark,
                    step->kind == CLX_STEP_LAUNCH || step->kind == CLX_STEP_CALL
                        ? CLX_ACTIVITY_KERNEL
                        : CLX_ACTIVITY_TRANSFER,
                    clx_report_get_unit (self->plan->report, step->unit)->name);
  return clx_stopwatch_add (self->observer->stopwatch, self->work, mark, step->unit, error);
}

static gboolean
read_flag (ClxPlanExecutor *self, const ClxStep *step, guint buffer, gboolean *is_zero,
           GError **error)
{
  ClxScalar scalar = clx_plan_get_buffer (self->plan, buffer)->shape.type.scalar;
  g_autoptr (ClxFence) mark = clx_work_peek (
      self->work, step->lane, *find_allocation (self, buffer), clx_scalar_get_size (scalar), error);
  ClxNumber flag;

  if (mark == NULL || !clx_work_await (self->work, mark, error))
    return FALSE;

  flag = clx_number_load (scalar, clx_work_get_peeked (mark));
  *is_zero = flag.kind == CLX_NUMBER_REAL ? flag.d == 0 : flag.u == 0;
  return TRUE;
}

static void
swap_allocations (ClxAllocation **a, ClxAllocation **b)
{
  ClxAllocation *first = *a;

  *a = *b;
  *b = first;
}

static void
count_rounds (ClxPlanExecutor *self, guint index, guint n_rounds, guint64 round, gboolean is_over)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);

  self->observer->tally->rounds[step->loop] += n_rounds;
  if (self->observer->progress != NULL)
    clx_progress_report (self->observer->progress, get_stage (self, step->stage)->name, round,
                         self->step_states[index].repeat, is_over);
}

/* Advances @round by as many sweeps as fit. */
static gboolean
submit_sweeps (ClxPlanExecutor *self, guint index, guint64 *round, GError **error)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  guint64 repeat = self->step_states[index].repeat;
  guint64 n_sweeps = clx_step_count_sweeps (step, repeat);
  guint launch = index + step->sweep.n_steps;

  for (guint64 i = 0; i < n_sweeps; i++)
    {
      if (!clx_work_check_cancelled (self->work, error) ||
          !submit_steps (self, i == 0 ? index + 1 : launch, launch + 1, error))
        return FALSE;

      swap_allocations (find_allocation (self, step->sweep.swapped[0]),
                        find_allocation (self, step->sweep.swapped[1]));
      *round += step->sweep.n_rounds;
      self->observer->tally->sweeps[step->loop]++;
      count_rounds (self, index, step->sweep.n_rounds, *round, *round == repeat);
    }

  return TRUE;
}

static void
rotate_allocations (ClxPlanExecutor *self, const ClxStage *loop)
{
  for (guint i = 1; i < clx_stage_count_rotated (loop); i++)
    swap_allocations (find_allocation (self, clx_stage_get_rotated (loop, i - 1)),
                      find_allocation (self, clx_stage_get_rotated (loop, i)));
}

static void
set_index (ClxPlanExecutor *self, const ClxStage *loop, guint64 round)
{
  const ClxGraph *graph = self->plan->scalars.graph;

  if (loop->index != NULL)
    memcpy (self->round_values +
                clx_graph_get_variable (graph, clx_graph_find_variable (graph, loop->index, NULL))
                    ->offset_bytes,
            &round, sizeof round);
}

static gboolean
blame_round (const ClxStage *loop, guint64 round, GError **error)
{
  g_autofree char *message = NULL;

  if (loop->index != NULL && error != NULL &&
      (g_error_matches (*error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE) ||
       g_error_matches (*error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT) ||
       g_error_matches (*error, CLX_ERROR, CLX_ERROR_INVALID_WORK_SIZE)))
    {
      message = (*error)->message;
      (*error)->message =
          g_strdup_printf ("%s (“%s” is %" G_GUINT64_FORMAT ")", message, loop->index, round);
    }

  return FALSE;
}

/* Rounds go out without a pause up to the next look at the flag, and none beyond it: a round that
 * should not have run cannot be taken back. */
static gboolean
submit_loop (ClxPlanExecutor *self, guint index, GError **error)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  const ClxStage *loop = get_stage (self, step->stage);
  const ClxOperand *operands = loop->operands;
  guint64 repeat = self->step_states[index].repeat;
  guint64 round = 0;
  gboolean is_over;

  if (!submit_sweeps (self, index, &round, error))
    return FALSE;

  is_over = round == repeat;
  if (!is_over && loop->checks_first &&
      !read_flag (self, step, operands[CLX_LOOP_FLAG].variable, &is_over, error))
    return clx_plan_executor_blame (self, step, error);

  while (!is_over)
    {
      set_index (self, loop, round);
      if (!clx_work_check_cancelled (self->work, error) ||
          !submit_steps (self, index + 1 + step->sweep.n_steps, step->end, error))
        return blame_round (loop, round, error);

      rotate_allocations (self, loop);
      is_over = ++round == repeat;
      if (!is_over && loop->check_every > 0 && round % loop->check_every == 0 &&
          !read_flag (self, step, operands[CLX_LOOP_FLAG].variable, &is_over, error))
        return clx_plan_executor_blame (self, step, error);

      count_rounds (self, index, 1, round, is_over);
    }

  return TRUE;
}

/* Checked mode says more of an overrun than the planner can. */
static gboolean
change_range (ClxPlanExecutor *self, guint index, const ClxRange *range, GError **error)
{
  const ClxStage *stage = get_stage (self, clx_plan_get_step (self->plan, index)->stage);
  ClxLauncher *launcher = self->step_states[index].launcher;
  gsize *checked = self->round_states[index].checked;

  if (clx_launcher_get_checker (launcher) == NULL &&
      (range->global[0] > checked[0] || range->global[1] > checked[1] ||
       range->global[2] > checked[2]))
    {
      if (!clx_plan_check_overrun (self->plan, stage, range, error))
        return FALSE;
      memcpy (checked, range->global, sizeof range->global);
    }

  return clx_launcher_set_range (launcher, range, error);
}

/* Gives a step what it has in the round under way. One that is skipped gets no arguments. */
static gboolean
prepare_round (ClxPlanExecutor *self, guint index, gboolean *is_skipped, GError **error)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  ClxScalars scalars = { self->plan->scalars.graph, self->round_values };
  const GArray *settings = self->plan->settings;
  ClxRange range;

  if (step->has_changing_range)
    {
      if (!clx_scalars_get_range (&scalars, get_stage (self, step->stage), &range, error) ||
          (!(*is_skipped = range.global[0] == 0) && !change_range (self, index, &range, error)))
        return clx_graph_blame (scalars.graph, get_stage (self, step->stage), error);
    }

  for (guint i = self->round_states[index].first_setting;
       !*is_skipped && i < settings->len && g_array_index (settings, ClxSetting, i).step == index;
       i++)
    if (g_array_index (settings, ClxSetting, i).uses_index &&
        !clx_plan_executor_apply_setting (self, &g_array_index (settings, ClxSetting, i), &scalars,
                                          error))
      return FALSE;

  return TRUE;
}

static gboolean
submit_step (ClxPlanExecutor *self, const ClxStep *step, guint index, ClxFence **mark,
             GError **error)
{
  gboolean is_skipped = FALSE;

  if (step->uses_index && !step->is_empty && !prepare_round (self, index, &is_skipped, error))
    return FALSE;
  if (step->kind == CLX_STEP_LOOP)
    return submit_loop (self, index, error);

  self->observer->tally->n_skipped += is_skipped;
  if (step->is_empty || is_skipped)
    return TRUE;

  return (self->observer->stopwatch != NULL && step->unit != CLX_NONE
              ? submit_timed (self, step, self->step_states[index], error)
              : submit (self, step, self->step_states[index], mark, error)) ||
         clx_plan_executor_blame (self, step, error);
}

/* A loop, a timed step and one with nothing to submit leave none themselves. */
static gboolean
ensure_mark (ClxPlanExecutor *self, const ClxStep *step, GError **error)
{
  if (self->marks[step->mark] == NULL)
    self->marks[step->mark] = clx_work_mark (self->work, step->lane, error);

  return self->marks[step->mark] != NULL;
}

static gboolean
submit_steps (ClxPlanExecutor *self, guint first, guint end, GError **error)
{
  for (guint i = first; i < end;)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);
      ClxFence **mark = step->mark != CLX_NONE ? &self->marks[step->mark] : NULL;

      for (guint w = 0; w < step->n_waits; w++)
        clx_work_order_after (self->work, step->lane, self->marks[step->waits[w]]);

      if (!submit_step (self, step, i, mark, error))
        return FALSE;

      if (step->mark != CLX_NONE && !ensure_mark (self, step, error))
        return FALSE;
      i = step->end;
    }

  return TRUE;
}

gboolean
clx_plan_executor_submit (ClxPlanExecutor *self, ClxWork *work, const ClxRunObserver *observer,
                          GError **error)
{
  gboolean ok;

  self->work = work;
  self->observer = observer;
  ok = submit_steps (self, 0, self->plan->steps->len, error);

  for (guint i = 0; i < self->plan->n_marks; i++)
    g_clear_pointer (&self->marks[i], clx_fence_unref);
  self->work = NULL;
  self->observer = NULL;
  return ok;
}

gboolean
clx_plan_executor_run (ClxPlanExecutor *self, ClxWork *work, const ClxInputs *inputs,
                       const ClxRunObserver *observer, GError **error)
{
  gboolean may_copy = inputs->wanted != NULL && inputs->has_allocations;

  return clx_plan_executor_allocate (self, work, inputs, FALSE, error) &&
         (may_copy || clx_plan_executor_fill_inputs (self, work, inputs, error)) &&
         clx_plan_executor_open_lanes (
             self, work,
             clx_plan_executor_wants_timing (self, FALSE) || observer->stopwatch != NULL, error) &&
         (!may_copy || clx_plan_executor_fill_inputs (self, work, inputs, error)) &&
         clx_plan_executor_submit (self, work, observer, error);
}

gboolean
clx_plan_executor_await (ClxPlanExecutor *self, ClxWork *work, GError **error)
{
  for (guint lane = 0; lane < self->plan->n_lanes; lane++)
    {
      g_autoptr (ClxFence) mark = clx_work_mark (work, lane, error);

      if (mark == NULL || !clx_work_await (work, mark, error))
        return FALSE;
    }

  return TRUE;
}

static guint64
multiply_saturating (guint64 a, guint64 b)
{
  guint64 product;

  return g_uint64_checked_mul (&product, a, b) ? product : G_MAXUINT64;
}

static void
add_saturating (guint64 *sum, guint64 term)
{
  *sum += MIN (term, G_MAXUINT64 - *sum);
}

typedef struct
{
  ClxPlanExecutor *executor;
  ClxTally *tally;
  guint64 n_steps;
} Prediction;

static void predict_steps (Prediction *prediction, guint first, guint end, guint64 n_runs);

static void
predict_loop (Prediction *prediction, guint index, guint64 n_runs)
{
  ClxPlanExecutor *self = prediction->executor;
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  const ClxStage *loop = get_stage (self, step->stage);
  guint64 repeat = step->is_empty ? 0 : self->step_states[index].repeat;

  if (step->uses_index)
    clx_scalars_get_repeat (&(ClxScalars){ self->plan->scalars.graph, self->round_values }, loop,
                            &repeat, NULL);

  add_saturating (&prediction->tally->rounds[step->loop], multiply_saturating (repeat, n_runs));
  add_saturating (&prediction->tally->sweeps[step->loop],
                  multiply_saturating (clx_step_count_sweeps (step, repeat), n_runs));

  for (guint64 round = 0, n_alike; round < repeat; round += n_alike)
    {
      n_alike =
          loop->index != NULL && ++prediction->n_steps < MAX_PREDICTED_STEPS ? 1 : repeat - round;
      set_index (self, loop, round);
      predict_steps (prediction, index + 1, step->end, multiply_saturating (n_alike, n_runs));
    }
}

static void
predict_steps (Prediction *prediction, guint first, guint end, guint64 n_runs)
{
  ClxPlanExecutor *self = prediction->executor;
  ClxScalars scalars = { self->plan->scalars.graph, self->round_values };

  for (guint i = first; i < end; i = clx_plan_get_step (self->plan, i)->end, prediction->n_steps++)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);
      ClxRange range;

      if (step->kind == CLX_STEP_LOOP)
        predict_loop (prediction, i, n_runs);
      else if (step->has_changing_range &&
               clx_scalars_get_range (&scalars, get_stage (self, step->stage), &range, NULL) &&
               range.global[0] == 0)
        add_saturating (&prediction->tally->n_skipped, n_runs);
    }
}

void
clx_plan_executor_predict_rounds (ClxPlanExecutor *self, ClxTally *tally)
{
  predict_steps (&(Prediction){ self, tally }, 0, self->plan->steps->len, 1);
}
