#include "clexec/base/clx-local-memory-private.h"
#include "clexec/pipeline/run/clx-plan-executor-private.h"
#include "clexec/runtime/clx-runtime-private.h"

/* What a step is submitted with. */
typedef union
{
  ClxLauncher *launcher;
  guint8 *element; /* of a fill */
  guint64 repeat;  /* of a loop */
} Cue;

struct _ClxPlayer
{
  const ClxPlan *plan;
  Cue *cues;
  guint8 *values; /* those that the cues were set for */
  gboolean has_values;
  ClxPace pace;

  /* For the run under way. */
  ClxBlock **blocks;     /* for each slot */
  gboolean *is_borrowed; /* for each input: its block is the caller's own data */
  ClxRecord **marks;
  gboolean is_tuning;
  gboolean is_eager;
  ClxWork *work;
  const ClxAudience *audience;
};

static gboolean play_steps (ClxPlayer *self, guint first, guint end, GError **error);

static const ClxStage *
get_stage (const ClxPlayer *self, guint index)
{
  return clx_recipe_get_stage (self->plan->scalars.recipe, index);
}

static gboolean
blame (const ClxPlayer *self, const ClxStep *step, GError **error)
{
  if (step->stage != CLX_NONE && error != NULL && (*error)->domain == CLX_ERROR)
    {
      g_prefix_error (error,
                      "Stage “%s”: ", clx_report_get_unit (self->plan->report, step->unit)->name);
      clx_script_locate_error (self->plan->scalars.recipe->script,
                               get_stage (self, step->stage)->statement->line, error);
    }

  return FALSE;
}

static gboolean
set_local_memory (ClxLauncher *launcher, guint index, const ClxScalars *scalars,
                  const GValue *value, GError **error)
{
  ClxShape shape;

  if (!clx_declaration_evaluate (clx_local_memory_peek_declaration (g_value_get_boxed (value)),
                                 clx_scalars_look_up, scalars, &shape, error))
    return FALSE;

  clx_launcher_set_local (launcher, index, clx_shape_get_size_bytes (&shape));
  return TRUE;
}

static gboolean
set_argument (ClxPlayer *self, const ClxSetting *setting, const ClxScalars *scalars, GError **error)
{
  ClxLauncher *launcher = self->cues[setting->step].launcher;
  const ClxStage *stage = get_stage (self, setting->stage);
  const ClxOperand *operand = &stage->operands[setting->operand];
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];

  if (operand->kind == CLX_OPERAND_LOCAL)
    return set_local_memory (launcher, setting->index, scalars, operand->value, error) ||
           clx_recipe_blame (scalars->recipe, stage, error);

  if (operand->kind == CLX_OPERAND_NULL)
    clx_launcher_set_block (launcher, setting->index, NULL);
  else if (operand->kind == CLX_OPERAND_SAMPLER)
    clx_launcher_set_sampler (launcher, setting->index,
                              *(ClxSamplerMode *) g_value_get_boxed (operand->value));
  else if (operand->kind == CLX_OPERAND_CONSTANT && G_VALUE_HOLDS (operand->value, G_TYPE_BYTES))
    clx_launcher_set_bytes (launcher, setting->index,
                            g_bytes_get_data (g_value_get_boxed (operand->value), NULL));
  else if (clx_scalars_store_argument (scalars, stage, setting->operand, bytes, error))
    clx_launcher_set_bytes (launcher, setting->index, bytes);
  else
    return FALSE;

  return TRUE;
}

static gboolean
apply_setting (ClxPlayer *self, const ClxSetting *setting, const ClxScalars *scalars,
               GError **error)
{
  ClxStepKind kind = clx_plan_get_step (self->plan, setting->step)->kind;
  Cue *cue = &self->cues[setting->step];

  if (kind == CLX_STEP_FILL)
    return clx_scalars_store_fill (scalars, get_stage (self, setting->stage), cue->element, error);
  if (kind == CLX_STEP_LOOP)
    return clx_scalars_get_repeat (scalars, get_stage (self, setting->stage), &cue->repeat, error);
  if (setting->stage != CLX_NONE)
    return set_argument (self, setting, scalars, error);

  clx_launcher_set_bytes (cue->launcher, setting->index, &setting->size);
  return TRUE;
}

static gboolean
apply_settings (ClxPlayer *self, const ClxScalars *scalars, gboolean varying, GError **error)
{
  const GArray *settings = self->plan->settings;

  for (guint i = 0; i < settings->len; i++)
    {
      const ClxSetting *setting = &g_array_index (settings, ClxSetting, i);

      if (setting->varies == varying && !apply_setting (self, setting, scalars, error))
        return FALSE;
    }

  return TRUE;
}

ClxPlayer *
clx_player_new (const ClxPlan *plan, GError **error)
{
  g_autoptr (ClxPlayer) self = g_new0 (ClxPlayer, 1);

  self->plan = plan;
  self->cues = g_new0 (Cue, plan->steps->len);
  self->values = g_malloc (plan->scalars.recipe->values_bytes);
  self->blocks = g_new0 (ClxBlock *, plan->slots->len);
  self->is_borrowed = g_new0 (gboolean, plan->scalars.recipe->n_inputs);
  self->marks = g_new0 (ClxRecord *, plan->n_marks);

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const ClxStep *step = clx_plan_get_step (plan, i);

      if (step->kind == CLX_STEP_FILL)
        self->cues[i].element = g_malloc (CLX_MAX_ELEMENT_BYTES);
      if (step->kind != CLX_STEP_LAUNCH)
        continue;

      self->cues[i].launcher = clx_launcher_new (step->kernel, step->flags);
      if (!clx_launcher_set_range (self->cues[i].launcher, &step->range, error) &&
          !blame (self, step, error))
        return NULL;
    }

  return apply_settings (self, &plan->scalars, FALSE, error) ? g_steal_pointer (&self) : NULL;
}

void
clx_player_free (ClxPlayer *self)
{
  /* Newest first: PoCL walks a list from its newest kernel to release one. */
  for (guint i = self->plan->steps->len; i-- > 0;)
    if (clx_plan_get_step (self->plan, i)->kind == CLX_STEP_LAUNCH)
      g_clear_pointer (&self->cues[i].launcher, clx_launcher_free);
    else if (clx_plan_get_step (self->plan, i)->kind == CLX_STEP_FILL)
      g_free (self->cues[i].element);

  g_free (self->cues);
  g_free (self->values);
  g_free (self->blocks);
  g_free (self->is_borrowed);
  g_free (self->marks);
  g_free (self);
}

const ClxPlan *
clx_player_get_plan (ClxPlayer *self)
{
  return self->plan;
}

gboolean
clx_player_set_values (ClxPlayer *self, const guint8 *values, GError **error)
{
  ClxScalars scalars = { self->plan->scalars.recipe, values };

  if (self->has_values && memcmp (self->values, values, scalars.recipe->values_bytes) == 0)
    return TRUE;

  /* Other scalars may make the same launches take far longer. */
  self->pace = (ClxPace){ 0 };
  memcpy (self->values, values, scalars.recipe->values_bytes);
  self->has_values =
      apply_settings (self, &scalars, TRUE, error) &&
      (self->plan->report->loops->len == 0 || clx_scalars_check_rounds (&scalars, error));
  return self->has_values;
}

static ClxBlock **
find_block (ClxPlayer *self, guint buffer)
{
  return &self->blocks[clx_plan_get_buffer (self->plan, buffer)->slot];
}

ClxBlock *
clx_player_get_block (ClxPlayer *self, guint buffer)
{
  return *find_block (self, buffer);
}

static gboolean
can_borrow (ClxCore *core, const ClxVariable *input, const ClxArray *array)
{
  return !input->is_written && !input->is_output && input->storage == CLX_STORAGE_BUFFER &&
         clx_block_can_borrow (core, array->bytes, input->escapes ? 0 : input->alignment_bytes);
}

static gboolean
blame_buffer (const ClxRecipe *recipe, guint index, GError **error)
{
  return index < recipe->variables->len &&
         clx_recipe_blame_variable (recipe, clx_recipe_get_variable (recipe, index), error);
}

gboolean
clx_player_check_memory (ClxPlayer *self, const ClxInputs *inputs, GError **error)
{
  const ClxPlan *plan = self->plan;
  const ClxRecipe *recipe = plan->scalars.recipe;
  g_autofree gboolean *is_given = g_new0 (gboolean, plan->slots->len);
  guint64 used_bytes = 0;

  for (guint i = 0; i < recipe->n_inputs; i++)
    if (clx_recipe_get_variable (recipe, i)->is_memory)
      {
        const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, plan->homes[i]);
        const ClxInputData *data = &inputs->data[i];

        is_given[buffer->slot] =
            data->block != NULL ||
            can_borrow (recipe->core, clx_recipe_get_variable (recipe, i), data->array);
        if (clx_values_get_source (inputs->values, i) == i)
          used_bytes += clx_shape_get_size_bytes (&buffer->shape);
      }

  for (guint slot = 0; slot < plan->slots->len; slot++)
    {
      guint index = clx_indices_get (plan->slots, slot);
      const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, index);

      if (is_given[slot])
        continue;
      if (!clx_block_check (recipe->core, &buffer->shape, buffer->storage, used_bytes, error))
        return blame_buffer (recipe, index, error);
      used_bytes += clx_shape_get_size_bytes (&buffer->shape);
    }

  return TRUE;
}

static ClxBlock *
borrow (const ClxVariable *input, const ClxInputData *data, ClxCore *core, gboolean scratch)
{
  if (data->block != NULL)
    return scratch && input->is_written ? NULL : clx_block_ref (data->block);
  if (!can_borrow (core, input, data->array))
    return NULL;

  return clx_block_borrow (core, data->array->bytes);
}

typedef struct
{
  ClxPlayer *player;
  const ClxInputs *inputs;
  gboolean scratch;
} Load;

static gboolean
fill_slots (gpointer data, GError **error)
{
  const Load *load = data;
  ClxPlayer *self = load->player;
  const ClxPlan *plan = self->plan;
  const ClxRecipe *recipe = plan->scalars.recipe;

  for (guint i = 0; i < recipe->n_inputs; i++)
    if (clx_recipe_get_variable (recipe, i)->is_memory)
      {
        ClxBlock **block = find_block (self, plan->homes[i]);

        *block = borrow (clx_recipe_get_variable (recipe, i), &load->inputs->data[i], recipe->core,
                         load->scratch);
        self->is_borrowed[i] = *block != NULL;
      }

  for (guint slot = 0; slot < plan->slots->len; slot++)
    {
      guint index = clx_indices_get (plan->slots, slot);
      const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, index);

      if (self->blocks[slot] == NULL)
        self->blocks[slot] =
            clx_block_acquire (recipe->core, &buffer->shape, buffer->storage, error);
      if (self->blocks[slot] != NULL)
        continue;

      clx_player_unload (self);
      return blame_buffer (recipe, index, error);
    }

  return TRUE;
}

gboolean
clx_player_load (ClxPlayer *self, ClxWork *work, const ClxInputs *inputs, gboolean scratch,
                 GError **error)
{
  /* What can never fit does not wait for room. */
  if (self->plan->report->peak_bytes > clx_work_get_core (work)->device->max_allocation_bytes &&
      !clx_player_check_memory (self, inputs, error))
    return FALSE;
  if (!clx_work_allocate_in_turn (work, fill_slots, &(Load){ self, inputs, scratch }, error))
    return FALSE;

  for (guint slot = 0; slot < self->plan->slots->len; slot++)
    if (!clx_inputs_has_block (inputs, self->blocks[slot]))
      clx_work_adopt (work, self->blocks[slot]);

  return TRUE;
}

void
clx_player_unload (ClxPlayer *self)
{
  for (guint slot = 0; slot < self->plan->slots->len; slot++)
    g_clear_pointer (&self->blocks[slot], clx_block_unref);
}

gboolean
clx_player_wants_timing (ClxPlayer *self, gboolean eager)
{
  self->is_eager = eager;
  self->is_tuning = FALSE;
  for (guint i = 0; i < self->plan->steps->len && !self->is_tuning; i++)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);

      self->is_tuning = step->kind == CLX_STEP_LAUNCH && !step->is_empty &&
                        clx_launcher_wants_timing (self->cues[i].launcher, eager);
    }

  return self->is_tuning;
}

gboolean
clx_player_open_lanes (ClxPlayer *self, ClxWork *work, gboolean timed, GError **error)
{
  return clx_work_open_lanes (work, self->plan->n_lanes, timed, &self->pace, error);
}

gboolean
clx_player_feed (ClxPlayer *self, ClxWork *work, const ClxInputs *inputs, GError **error)
{
  const ClxRecipe *recipe = self->plan->scalars.recipe;

  for (guint i = 0; i < recipe->n_inputs; i++)
    {
      const ClxVariable *input = clx_recipe_get_variable (recipe, i);
      const ClxInputData *data = &inputs->data[i];
      const ClxShape *shape = &clx_plan_get_buffer (self->plan, i)->shape;
      ClxBlock *block;

      if (!input->is_memory || self->is_borrowed[i] || clx_shape_get_n_elements (shape) == 0)
        continue;

      block = clx_player_get_block (self, self->plan->homes[i]);
      if (data->array != NULL
              ? !clx_work_upload (work, block, shape, g_bytes_get_data (data->array->bytes, NULL),
                                  error)
              : !clx_work_copy (work, 0, data->block, block, shape, NULL, error) ||
                    !clx_player_await (self, work, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
submit_copy (ClxPlayer *self, const ClxStep *step, const ClxAttachment *attachments,
             ClxRecord **mark, GError **error)
{
  const ClxPlanBuffer *source = clx_plan_get_buffer (self->plan, attachments[CLX_SOURCE].buffer);
  const ClxPlanBuffer *destination =
      clx_plan_get_buffer (self->plan, attachments[CLX_DESTINATION].buffer);
  ClxBlock *from = self->blocks[source->slot];
  ClxBlock *into = self->blocks[destination->slot];

  if (clx_block_overlaps (from, into))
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
submit (ClxPlayer *self, const ClxStep *step, Cue cue, ClxRecord **mark, GError **error)
{
  const ClxAttachment *attachments = (const ClxAttachment *) self->plan->attachments->data;
  const ClxPlanBuffer *buffer;

  if (step->kind == CLX_STEP_LAUNCH)
    {
      for (guint i = step->first_attachment; i < step->first_attachment + step->n_attachments; i++)
        clx_launcher_set_block (cue.launcher, attachments[i].index,
                                *find_block (self, attachments[i].buffer));

      /* Asking sets up one trial, so every launch and every round of a loop can be one. */
      if (self->is_tuning)
        clx_launcher_wants_timing (cue.launcher, self->is_eager);
      return clx_launcher_submit (cue.launcher, self->work, step->lane, mark, error);
    }

  if (step->kind == CLX_STEP_COPY)
    return submit_copy (self, step, &attachments[step->first_attachment], mark, error);

  buffer = clx_plan_get_buffer (self->plan, attachments[step->first_attachment].buffer);
  return clx_work_fill (self->work, step->lane, self->blocks[buffer->slot], &buffer->shape,
                        cue.element, mark, error);
}

static gboolean
submit_timed (ClxPlayer *self, const ClxStep *step, Cue cue, GError **error)
{
  g_autoptr (ClxRecord) mark = NULL;

  if (!submit (self, step, cue, &mark, error))
    return FALSE;

  clx_work_profile (self->work, mark,
                    step->kind == CLX_STEP_LAUNCH ? CLX_ACTIVITY_KERNEL : CLX_ACTIVITY_TRANSFER,
                    clx_report_get_unit (self->plan->report, step->unit)->name);
  return clx_stopwatch_add (self->audience->stopwatch, self->work, mark, step->unit, error);
}

static gboolean
read_flag (ClxPlayer *self, const ClxStep *step, guint buffer, gboolean *is_zero, GError **error)
{
  ClxScalar scalar = clx_plan_get_buffer (self->plan, buffer)->shape.type.scalar;
  g_autoptr (ClxRecord) mark = clx_work_peek (self->work, step->lane, *find_block (self, buffer),
                                              clx_scalar_get_size (scalar), error);
  ClxNumber flag;

  if (mark == NULL || !clx_work_await (self->work, mark, error))
    return FALSE;

  flag = clx_number_load (scalar, clx_work_get_peeked (mark));
  *is_zero = flag.kind == CLX_NUMBER_REAL ? flag.d == 0 : flag.u == 0;
  return TRUE;
}

static void
swap_blocks (ClxBlock **a, ClxBlock **b)
{
  ClxBlock *first = *a;

  *a = *b;
  *b = first;
}

/* Rounds go out without a pause up to the next look at the flag, and none beyond it: a round that
 * should not have run cannot be taken back. */
static gboolean
play_loop (ClxPlayer *self, guint index, GError **error)
{
  const ClxStep *step = clx_plan_get_step (self->plan, index);
  const ClxStage *loop = get_stage (self, step->stage);
  const ClxOperand *operands = loop->operands;
  guint64 repeat = self->cues[index].repeat;
  gboolean is_over = repeat == 0;

  for (guint64 round = 1; !is_over; round++)
    {
      if (!clx_work_check_cancelled (self->work, error) ||
          !play_steps (self, index + 1, step->end, error))
        return FALSE;

      if (operands[CLX_LOOP_FIRST].kind == CLX_OPERAND_MEMORY)
        swap_blocks (find_block (self, operands[CLX_LOOP_FIRST].variable),
                     find_block (self, operands[CLX_LOOP_SECOND].variable));

      is_over = round == repeat;
      if (!is_over && loop->check_every > 0 && round % loop->check_every == 0 &&
          !read_flag (self, step, operands[CLX_LOOP_FLAG].variable, &is_over, error))
        return blame (self, step, error);

      self->audience->rounds[step->loop]++;
      if (self->audience->progress != NULL)
        clx_progress_report (self->audience->progress, loop->name, round, repeat, is_over);
    }

  return TRUE;
}

static gboolean
play_step (ClxPlayer *self, const ClxStep *step, guint index, ClxRecord **mark, GError **error)
{
  if (step->kind == CLX_STEP_LOOP)
    return play_loop (self, index, error);
  if (step->is_empty)
    return TRUE;

  return (self->audience->stopwatch != NULL && step->unit != CLX_NONE
              ? submit_timed (self, step, self->cues[index], error)
              : submit (self, step, self->cues[index], mark, error)) ||
         blame (self, step, error);
}

/* A loop, a timed step and one with nothing to submit leave none themselves. */
static gboolean
ensure_mark (ClxPlayer *self, const ClxStep *step, GError **error)
{
  if (self->marks[step->mark] == NULL)
    self->marks[step->mark] = clx_work_mark (self->work, step->lane, error);

  return self->marks[step->mark] != NULL;
}

static gboolean
play_steps (ClxPlayer *self, guint first, guint end, GError **error)
{
  for (guint i = first; i < end;)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);
      ClxRecord **mark = step->mark != CLX_NONE ? &self->marks[step->mark] : NULL;

      for (guint w = 0; w < step->n_waits; w++)
        clx_work_order_after (self->work, step->lane, self->marks[step->waits[w]]);

      if (!play_step (self, step, i, mark, error))
        return FALSE;

      if (step->mark != CLX_NONE && !ensure_mark (self, step, error))
        return FALSE;
      i = step->end;
    }

  return TRUE;
}

gboolean
clx_player_play (ClxPlayer *self, ClxWork *work, const ClxAudience *audience, GError **error)
{
  gboolean ok;

  self->work = work;
  self->audience = audience;
  ok = play_steps (self, 0, self->plan->steps->len, error);

  for (guint i = 0; i < self->plan->n_marks; i++)
    g_clear_pointer (&self->marks[i], clx_record_unref);
  self->work = NULL;
  self->audience = NULL;
  return ok;
}

gboolean
clx_player_await (ClxPlayer *self, ClxWork *work, GError **error)
{
  for (guint lane = 0; lane < self->plan->n_lanes; lane++)
    {
      g_autoptr (ClxRecord) mark = clx_work_mark (work, lane, error);

      if (mark == NULL || !clx_work_await (work, mark, error))
        return FALSE;
    }

  return TRUE;
}

void
clx_player_predict_rounds (ClxPlayer *self, guint64 *rounds)
{
  const ClxReport *report = self->plan->report;
  ClxTally tally = { rounds };

  for (guint i = 0; i < self->plan->steps->len; i++)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);

      if (step->kind == CLX_STEP_LOOP &&
          !g_uint64_checked_mul (
              &rounds[step->loop], self->cues[i].repeat,
              clx_report_count_runs (report, &tally, clx_indices_get (report->loops, step->loop))))
        rounds[step->loop] = G_MAXUINT64;
    }
}
