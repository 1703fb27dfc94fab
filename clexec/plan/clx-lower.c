#include "clexec/base/clx-refuse-private.h"
#include "clexec/plan/clx-liveness-private.h"
#include "clexec/plan/clx-planner-private.h"
#include "clexec/source/generate/clx-map-private.h"
#include "clexec/source/generate/clx-reduction-order-private.h"

/* Turns groups into steps, generating the kernels of those that were merged. */

#define MAX_NAMED_MEMBERS 8

typedef struct
{
  ClxPlanner *planner;
  ClxPlan *plan;
  ClxFusionView *view;
  GArray *live_ranges;
  guint *vertex_of;   /* for each candidate */
  GArray *open_loops; /* their steps */
} Pass;

static void
clear_pass (Pass *pass)
{
  g_array_unref (pass->live_ranges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pass, clear_pass)

static const ClxStage *
get_stage (const Pass *pass, guint candidate)
{
  return clx_graph_get_stage (pass->planner->graph,
                              clx_indices_get (pass->planner->stage_of, candidate));
}

static ClxVertex *
get_vertex (const Pass *pass)
{
  return &g_array_index (pass->planner->vertices, ClxVertex, pass->planner->vertices->len - 1);
}

static ClxStep *
get_step (const Pass *pass)
{
  return clx_plan_get_step (pass->plan, pass->plan->steps->len - 1);
}

static void
start_vertex (Pass *pass)
{
  if (pass->open_loops->len == 0)
    {
      clx_vertices_add (pass->planner->vertices);
      clx_indices_add (pass->planner->first_steps, pass->plan->steps->len);
    }
}

static char *
name_unit (const Pass *pass, const guint *members, guint n_members)
{
  GString *name = g_string_new (get_stage (pass, members[0])->name);

  if (n_members > MAX_NAMED_MEMBERS)
    g_string_append_printf (name, " + %u more", n_members - 2);
  for (guint i = n_members > MAX_NAMED_MEMBERS ? n_members - 1 : 1; i < n_members; i++)
    g_string_append_printf (name, " + %s", get_stage (pass, members[i])->name);

  return g_string_free (name, FALSE);
}

static void
start_unit (Pass *pass, const guint *members, guint n_members)
{
  const ClxPlanner *planner = pass->planner;
  ClxReport *report = pass->plan->report;
  g_autofree char *name = name_unit (pass, members, n_members);
  ClxReportUnit unit = { g_string_chunk_insert (report->strings, name), n_members };
  gboolean has_reduction = FALSE; /* so that its phases, if any, pass values in registers */

  for (guint m = 0; m < n_members; m++)
    has_reduction |= planner->all.candidates[members[m]].reduction != NULL;

  start_vertex (pass);
  for (guint m = 0; m < n_members; m++)
    {
      const GArray *after = planner->all.candidates[members[m]].vertex.after;
      ClxReportStage *stage =
          clx_report_get_stage (report, clx_indices_get (planner->stage_of, members[m]));

      stage->unit = report->units->len;
      stage->rank = m;
      stage->is_unneeded = planner->all.candidates[members[m]].is_unneeded;
      stage->phase = planner->phases[members[has_reduction ? 0 : m]];
      pass->vertex_of[members[m]] = planner->vertices->len - 1;
      for (guint i = 0; i < after->len; i++)
        if (pass->vertex_of[clx_indices_get (after, i)] != planner->vertices->len - 1)
          clx_indices_add (get_vertex (pass)->after, pass->vertex_of[clx_indices_get (after, i)]);
    }

  g_array_append_val (report->units, unit);
}

static ClxStep *
add_step (Pass *pass, ClxStepKind kind, guint candidate)
{
  gboolean is_stage = candidate != CLX_NONE;
  ClxStep step = {
    .kind = kind,
    .mark = CLX_NONE,
    .first_attachment = pass->plan->attachments->len,
    .end = pass->plan->steps->len + 1,
    .unit = is_stage ? pass->plan->report->units->len - 1 : CLX_NONE,
    .stage = is_stage ? clx_indices_get (pass->planner->stage_of, candidate) : CLX_NONE,
  };

  g_array_append_val (pass->plan->steps, step);
  return get_step (pass);
}

static void
add_launch (Pass *pass, guint candidate, guint program, const ClxRange *range)
{
  ClxStep *step = add_step (pass, CLX_STEP_LAUNCH, candidate);

  step->program = program;
  step->range = *range;
  step->uses_index = step->has_changing_range = get_stage (pass, candidate)->has_changing_range;
  step->is_empty = clx_range_get_n_items (range) == 0 && !step->has_changing_range;
  clx_report_get_unit (pass->plan->report, step->unit)->n_launches += !step->is_empty;
}

static void
attach (Pass *pass, guint index, guint buffer, ClxUseFlags flags)
{
  ClxAttachment attachment = { index, buffer };
  ClxStep *step = get_step (pass);

  g_array_append_val (pass->plan->attachments, attachment);
  clx_vertex_add_use (get_vertex (pass), clx_planner_get_hazard (pass->planner, buffer), flags);
  step->n_attachments++;
  if (step->kind == CLX_STEP_FILL || step->kind == CLX_STEP_COPY)
    step->is_empty =
        clx_shape_get_n_elements (&clx_plan_get_buffer (pass->plan, buffer)->shape) == 0;
}

static void
pass_operand (Pass *pass, guint index, guint candidate, guint position)
{
  const ClxOperand *operand = &get_stage (pass, candidate)->operands[position];
  ClxSetting setting = {
    .step = pass->plan->steps->len - 1,
    .index = index,
    .stage = clx_indices_get (pass->planner->stage_of, candidate),
    .operand = position,
    .varies = clx_operand_varies (pass->planner->graph, operand),
    .uses_index = operand->uses_index,
  };

  get_step (pass)->uses_index |= operand->uses_index;
  if (operand->kind == CLX_OPERAND_MEMORY)
    attach (pass, index, operand->variable, operand->actual);
  else
    g_array_append_val (pass->plan->settings, setting);
}

static guint
add_buffer (Pass *pass, ClxPlanBuffer buffer)
{
  g_array_append_val (pass->plan->buffers, buffer);
  return pass->plan->buffers->len - 1;
}

static void
pass_fused_argument (Pass *pass, guint index, const ClxFusedArgument *argument, guint scratch)
{
  ClxUseFlags flags = (argument->read ? CLX_USE_READ : 0) | (argument->written ? CLX_USE_WRITE : 0);
  ClxSetting size = { pass->plan->steps->len - 1, index, CLX_NONE, .size = argument->size };

  if (argument->kind == CLX_FUSED_ARGUMENT_BUFFER)
    attach (pass, index, clx_indices_get (pass->view->originals, argument->buffer), flags);
  else if (argument->kind == CLX_FUSED_ARGUMENT_SCRATCH)
    attach (pass, index, scratch, flags);
  else if (argument->kind == CLX_FUSED_ARGUMENT_STAGE)
    pass_operand (pass, index, clx_indices_get (pass->view->kernels, argument->stage),
                  argument->parameter);
  else if (argument->kind == CLX_FUSED_ARGUMENT_SIZE)
    g_array_append_val (pass->plan->settings, size);
}

static void
note_originals (const Pass *pass, ClxPlanProgram *program)
{
  const GArray *buffers = pass->view->originals, *kernels = pass->view->kernels;

  program->buffers = g_memdup2 (buffers->data, buffers->len * sizeof (guint));
  program->stages = g_new (guint, kernels->len);
  for (guint i = 0; i < kernels->len; i++)
    program->stages[i] = clx_indices_get (pass->planner->stage_of, clx_indices_get (kernels, i));
}

static void
add_fused_pass (Pass *pass, guint program, guint position, guint candidate, guint scratch)
{
  ClxPlanProgram *generated = clx_plan_get_program (pass->plan, program);
  const ClxFusedPass *fused = &generated->fused->passes[position];
  ClxRange range = { .n_dims = fused->n_dims };

  if (position == 0)
    note_originals (pass, generated);

  for (guint d = 0; d < 3; d++)
    {
      range.global[d] = d < fused->n_dims ? fused->range[d] : 1;
      range.local[d] = fused->local[0] == 0 ? 0 : d < fused->n_dims ? fused->local[d] : 1;
    }

  add_launch (pass, candidate, program, &range);
  get_step (pass)->pass = position;
  for (guint i = 0; i < fused->arguments->len; i++)
    pass_fused_argument (pass, i, &g_array_index (fused->arguments, ClxFusedArgument, i), scratch);
}

/* Adds a program to the plan, with smaller work-groups for as long as the setbacks ask for them.
 * Groups of one item always fit. */
static gboolean
add_program (const Pass *pass, ClxFusionGroup *group, const char *flags, GError **error)
{
  for (;;)
    {
      g_autoptr (ClxFused) fused = clx_generate_fused (group);
      ClxPlanProgram program = { fused, flags };
      g_autofree char *text = NULL;
      const ClxSetback *setback;

      if (fused == NULL)
        return clx_refuse (error, CLX_ERROR_BUILD, "%s", text = clx_fusion_group_check (group));

      text = clx_plan_program_to_key (&program);
      setback = g_hash_table_lookup (pass->planner->setbacks, text);
      if (setback != NULL && setback->group_limit == 0)
        return clx_refuse (error, CLX_ERROR_BUILD, "%s", setback->failure);

      if (setback == NULL || clx_plan_program_get_group_size (&program) <= setback->group_limit)
        {
          program.fused = g_steal_pointer (&fused);
          g_array_append_val (pass->plan->programs, program);
          return TRUE;
        }

      group->target.max_group_size = setback->group_limit;
    }
}

static gsize
get_last_group_size (const Pass *pass)
{
  return clx_plan_program_get_group_size (
      clx_plan_get_program (pass->plan, pass->plan->programs->len - 1));
}

/* The size of a reduction's groups decides the order of its operations, so what is merged with it
 * must not change that size. Where it may have, the plan counts on the reduction by itself too, as
 * only building that shows its size. */
static gboolean
check_same_order (const Pass *pass, const ClxFusionGroup *group, gsize merged_limit, GError **error)
{
  gsize merged_size = get_last_group_size (pass);

  for (guint i = 0; group->n_stages + group->n_reductions > 1 && i < group->n_reductions; i++)
    {
      ClxFusionGroup alone = { group->target, group->buffers, group->n_buffers,
                               .reductions = &group->reductions[i], .n_reductions = 1 };

      if (clx_reduction_get_order (alone.reductions, &alone.target).group_size == merged_size)
        continue;
      if (!add_program (pass, &alone, NULL, error))
        return FALSE;
      if (get_last_group_size (pass) != merged_size)
        return clx_refuse (error, CLX_ERROR_BUILD,
                           "“%s” needs work-groups of %zu items, but the driver allows %zu",
                           alone.reductions->name, get_last_group_size (pass), merged_limit);
    }

  return TRUE;
}

/* Puts what the generator has done with @buffer of the shown group in front of @text. */
static void
prefix_note (const Pass *pass, const ClxFused *fused, guint buffer, char **text)
{
  g_autofree char *old = NULL;

  if (fused->notes == NULL || fused->notes->pdata[buffer] == NULL)
    return;

  old = *text;
  *text = g_strdup_printf ("“%s” %s; %s", pass->view->group.buffers[buffer].name,
                           (const char *) fused->notes->pdata[buffer], old);
}

static void
note_link (const Pass *pass, ClxLink *link, const ClxFused *fused)
{
  const ClxCandidate *candidates = pass->planner->all.candidates;

  for (guint i = pass->view->originals->len; i-- > 0;)
    {
      guint buffer = clx_indices_get (pass->view->originals, i);

      if ((clx_vertex_get_flags (&candidates[link->producer].vertex, buffer) & CLX_USE_WRITE) &&
          (clx_vertex_get_flags (&candidates[link->consumer].vertex, buffer) & CLX_USE_READ))
        prefix_note (pass, fused, i, &link->note);
    }
}

static void
note_tiles (const Pass *pass, const GArray *members, const ClxFused *fused)
{
  for (guint m = 0; m < members->len; m++)
    {
      guint n_links;
      ClxLink *links =
          clx_links_find (pass->planner->links, clx_indices_get (members, m), &n_links);

      for (guint i = 0; i < n_links; i++)
        if (links[i].note != NULL && links[i].reason == NULL)
          note_link (pass, &links[i], fused);
    }
}

static void
add_copy (Pass *pass, guint candidate, guint from, guint into)
{
  add_step (pass, CLX_STEP_COPY, candidate);
  attach (pass, CLX_SOURCE, from, CLX_USE_READ);
  attach (pass, CLX_DESTINATION, into, CLX_USE_WRITE);
}

/* Copies the region that @output is asked for out of @source, and returns the new buffer. */
static guint
add_cut (Pass *pass, guint source, guint output)
{
  const ClxPlanBuffer *whole = clx_plan_get_buffer (pass->plan, source);
  guint cut = add_buffer (pass, (ClxPlanBuffer){ whole->shape, whole->storage, .is_windowed = TRUE,
                                                 .is_cut = TRUE, output, source });

  add_copy (pass, CLX_NONE, source, cut);
  return cut;
}

static void
cut_reduced (Pass *pass, const ClxFusionReduction *reduction)
{
  guint *originals = (guint *) pass->view->originals->data;
  guint output = 0;

  while (clx_indices_get (pass->planner->graph->outputs, output) != originals[reduction->into])
    output++;

  originals[reduction->from] = add_cut (pass, originals[reduction->from], output);
}

/* Emits nothing if it fails. */
static gboolean
emit_fused (Pass *pass, const GArray *members, const ClxFusionGroup *group, GError **error)
{
  const char *flags = clx_fusion_view_get_flags (pass->view);
  guint program = pass->plan->programs->len;
  ClxFusionGroup fitted = *group;
  guint scratch = CLX_NONE;
  const ClxFused *fused;

  if (!add_program (pass, &fitted, flags, error))
    return FALSE;
  if (!check_same_order (pass, group, fitted.target.max_group_size, error))
    {
      g_array_remove_index (pass->plan->programs, program);
      return FALSE;
    }

  fused = clx_plan_get_program (pass->plan, program)->fused;
  if (fused->n_passes > 1)
    scratch = add_buffer (
        pass, (ClxPlanBuffer){ { { CLX_SCALAR_UCHAR, 1 }, 1, { fused->scratch_bytes } } });

  start_unit (pass, (const guint *) members->data, members->len);
  if (group->n_reductions > 0 && group->reductions[0].is_partial)
    cut_reduced (pass, group->reductions);
  for (guint i = 0; i < fused->n_passes; i++)
    add_fused_pass (pass, program, i, clx_indices_get (members, 0), scratch);
  note_tiles (pass, members, fused);
  return TRUE;
}

/* The other buffers of a sweep have no memory of their own. */
static gboolean
check_sweep_writes (const Pass *pass, const ClxFused *fused, guint result, GError **error)
{
  const GArray *arguments = fused->passes[0].arguments;

  for (guint i = 0; i < arguments->len; i++)
    {
      const ClxFusedArgument *argument = &g_array_index (arguments, ClxFusedArgument, i);

      if (argument->kind == CLX_FUSED_ARGUMENT_BUFFER && argument->written &&
          argument->buffer != result)
        return clx_refuse (error, CLX_ERROR_BUILD, "every round would write “%s” to memory",
                           pass->view->group.buffers[argument->buffer].name);
    }

  return TRUE;
}

/* Follows the step of its loop, whose first candidate is given. Emits nothing if it fails. */
static gboolean
emit_sweep (Pass *pass, guint candidate, ClxRounds *rounds, GError **error)
{
  guint result = clx_fusion_view_show_sweep (pass->view, rounds, rounds->n_rounds);
  guint destination = g_array_index (rounds->written, ClxRoundBuffer, 0).buffer;
  guint program = pass->plan->programs->len, index = pass->plan->steps->len - 1;
  ClxFusionGroup group = pass->view->group;
  const ClxFused *fused;
  ClxStep *loop;

  if (!add_program (pass, &group, clx_fusion_view_get_flags (pass->view), error))
    {
      g_prefix_error (error, "their kernel did not build: ");
      return FALSE;
    }

  fused = clx_plan_get_program (pass->plan, program)->fused;
  if (!check_sweep_writes (pass, fused, result, error))
    {
      g_array_remove_index (pass->plan->programs, program);
      return FALSE;
    }

  prefix_note (pass, fused, pass->view->numbers[destination], &rounds->reason);
  if (clx_rounds_needs_copy (rounds))
    {
      const ClxPlanBuffer *source = clx_plan_get_buffer (pass->plan, rounds->source);

      destination =
          add_buffer (pass, (ClxPlanBuffer){ source->shape, source->storage, .is_swapped = TRUE,
                                             .is_windowed = source->is_windowed });
      add_copy (pass, candidate, rounds->source, destination);
    }

  g_array_index (pass->view->originals, guint, result) = destination;
  add_fused_pass (pass, program, 0, candidate, CLX_NONE);

  loop = clx_plan_get_step (pass->plan, index);
  loop->sweep.n_steps = pass->plan->steps->len - 1 - index;
  loop->sweep.n_rounds = rounds->n_rounds;
  loop->sweep.ends_plainly = rounds->ends_plainly;
  loop->sweep.swapped[0] = rounds->source;
  loop->sweep.swapped[1] = destination;
  return TRUE;
}

static void
try_sweep (Pass *pass, guint candidate, ClxReportStage *loop)
{
  ClxRounds *rounds = pass->planner->rounds->pdata[loop->loop];
  g_autoptr (GError) cause = NULL;

  if (rounds == NULL || rounds->n_rounds == 0)
    return;

  if (!emit_sweep (pass, candidate, rounds, &cause))
    {
      rounds->n_rounds = 0;
      g_free (rounds->reason);
      rounds->reason = g_strdup (cause->message);
    }

  loop->sweep_rounds = rounds->n_rounds;
}

/* A loop comes up twice: before its body and after it. */
static void
emit_loop_boundary (Pass *pass, guint candidate)
{
  const ClxPlanner *planner = pass->planner;
  guint stage = clx_indices_get (planner->stage_of, candidate);
  const GArray *uses = planner->all.candidates[candidate].vertex.uses;
  GArray *open_loops = pass->open_loops;

  if (candidate != planner->candidate_of[stage])
    {
      start_unit (pass, &candidate, 1);
      clx_indices_add (open_loops, pass->plan->steps->len);
      add_step (pass, CLX_STEP_LOOP, candidate)->loop =
          clx_report_get_stage (pass->plan->report, stage)->loop;
      get_step (pass)->is_empty = planner->all.candidates[candidate].is_unneeded;
      if (!get_step (pass)->is_empty)
        pass_operand (pass, 0, candidate, CLX_LOOP_REPEAT);
      try_sweep (pass, candidate, clx_report_get_stage (pass->plan->report, stage));
      return;
    }

  pass->vertex_of[candidate] = planner->vertices->len - 1;
  g_array_append_vals (get_vertex (pass)->uses, uses->data, uses->len);
  clx_plan_get_step (pass->plan, clx_indices_get (open_loops, open_loops->len - 1))->end =
      pass->plan->steps->len;
  g_array_set_size (open_loops, open_loops->len - 1);
}

/* An image is filled from a buffer, which is the plan's so that a loop needs only one. */
static void
emit_image_fill (Pass *pass, guint candidate, guint image)
{
  const ClxPlanBuffer *filled = clx_plan_get_buffer (pass->plan, image);
  guint pattern = add_buffer (pass, (ClxPlanBuffer){ filled->shape, CLX_STORAGE_BUFFER,
                                                     .is_windowed = filled->is_windowed });

  start_unit (pass, &candidate, 1);
  add_step (pass, CLX_STEP_FILL, candidate);
  pass_operand (pass, CLX_SOURCE, candidate, CLX_SOURCE);
  attach (pass, CLX_DESTINATION, pattern, CLX_USE_WRITE);

  add_copy (pass, candidate, pattern, image);
}

static guint
emit_image_copy (Pass *pass, guint candidate, guint image)
{
  const ClxPlanBuffer *original = clx_plan_get_buffer (pass->plan, image);
  guint copy = add_buffer (pass, (ClxPlanBuffer){ original->shape, original->storage });

  add_copy (pass, candidate, image, copy);
  return copy;
}

static gboolean
add_broadcast_program (Pass *pass, const ClxBroadcastMap *map, GError **error)
{
  ClxPlanProgram program = { clx_fused_new_for_text (map->text, CLX_MAP_KERNEL_NAME) };
  g_autofree char *key = clx_plan_program_to_key (&program);
  const ClxSetback *setback = g_hash_table_lookup (pass->planner->setbacks, key);

  g_array_append_val (pass->plan->programs, program);
  return setback == NULL || clx_refuse (error, CLX_ERROR_BUILD, "%s", setback->failure);
}

static gboolean
emit_own_kernel (Pass *pass, guint candidate, GError **error)
{
  const ClxStage *stage = get_stage (pass, candidate);
  guint index = clx_indices_get (pass->planner->stage_of, candidate);
  const ClxBroadcastMap *map = clx_plan_get_broadcast (pass->plan, index);
  g_autofree guint *copies = g_new (guint, stage->n_operands);

  if (map != NULL && !add_broadcast_program (pass, map, error))
    return clx_graph_blame (pass->planner->graph, stage, error);

  for (guint i = 0; i < stage->n_operands; i++)
    copies[i] = clx_planner_needs_copy (pass->planner, stage, i)
                    ? emit_image_copy (pass, candidate, stage->operands[i].variable)
                    : CLX_NONE;

  add_launch (pass, candidate, map != NULL ? pass->plan->programs->len - 1 : CLX_NONE,
              &pass->planner->ranges[index]);
  get_step (pass)->is_own_kernel = TRUE;
  for (guint i = 0; i < stage->n_operands; i++)
    if (copies[i] != CLX_NONE)
      attach (pass, i, copies[i], CLX_USE_READ);
    else
      pass_operand (pass, i, candidate, i);

  return TRUE;
}

static gboolean
emit_plain (Pass *pass, guint candidate, GError **error)
{
  const ClxStage *stage = get_stage (pass, candidate);

  if (pass->planner->all.candidates[candidate].is_unneeded && stage->kind != CLX_STAGE_KIND_LOOP)
    {
      start_unit (pass, &candidate, 1);
      add_step (pass, CLX_STEP_COPY, candidate)->is_empty = TRUE;
      return TRUE;
    }

  if (stage->kind == CLX_STAGE_KIND_REDUCE)
    {
      g_autoptr (GArray) members = clx_indices_new ();

      clx_indices_add (members, candidate);
      clx_fusion_view_show (pass->view, members);
      for (guint i = 0; i < pass->view->buffers->len; i++)
        {
          g_array_index (pass->view->buffers, ClxFusionBuffer, i).defined_before = TRUE;
          g_array_index (pass->view->buffers, ClxFusionBuffer, i).needed_after = TRUE;
          g_array_index (pass->view->buffers, ClxFusionBuffer, i).is_windowed = FALSE;
        }
      return emit_fused (pass, members, &pass->view->group, error) ||
             clx_graph_blame (pass->planner->graph, stage, error);
    }

  if (stage->kind == CLX_STAGE_KIND_LOOP)
    {
      emit_loop_boundary (pass, candidate);
      return TRUE;
    }

  if (stage->kind == CLX_STAGE_KIND_FILL &&
      clx_plan_get_buffer (pass->plan, stage->operands[CLX_DESTINATION].variable)->storage !=
          CLX_STORAGE_BUFFER)
    {
      emit_image_fill (pass, candidate, stage->operands[CLX_DESTINATION].variable);
      return TRUE;
    }

  start_unit (pass, &candidate, 1);
  if (stage->signature != NULL)
    return emit_own_kernel (pass, candidate, error);

  add_step (pass,
            stage->kind == CLX_STAGE_KIND_FILL   ? CLX_STEP_FILL
            : stage->kind == CLX_STAGE_KIND_CALL ? CLX_STEP_CALL
                                                 : CLX_STEP_COPY,
            candidate);
  for (guint i = 0; i < stage->n_operands; i++)
    pass_operand (pass, i, candidate, i);
  return TRUE;
}

/* The links into @consumer that have no reason are those within its group. Those within one of the
 * @parts, if any are given, still hold. */
static void
excuse_links (const Pass *pass, guint consumer, const guint *parts, const GError *cause)
{
  guint n_links;
  ClxLink *links = clx_links_find (pass->planner->links, consumer, &n_links);

  for (guint i = 0; i < n_links; i++)
    if (links[i].reason == NULL && (parts == NULL || parts[links[i].producer] != parts[consumer]))
      links[i].reason = g_strdup_printf ("The merged kernel did not build: %s", cause->message);
}

/* On a GPU even a map of buffers by itself gains from taking several elements for each item. */
static gboolean
is_worth_generating (const Pass *pass, const GArray *members)
{
  guint first = clx_indices_get (members, 0);

  return members->len > 1 || pass->planner->is_stencil[first] ||
         pass->planner->all.candidates[first].stage.is_partial ||
         (get_stage (pass, first)->kind == CLX_STAGE_KIND_MAP &&
          pass->planner->all.candidates[first].obstacle == NULL &&
          (pass->planner->all.candidates[first].stage.n_dims == 1 ||
           pass->planner->all.candidates[first].stage.broadcasts) &&
          !pass->planner->all.target.is_cpu);
}

static int
compare_parts (gconstpointer a, gconstpointer b, gpointer data)
{
  guint left = ((const guint *) data)[*(const guint *) a];
  guint right = ((const guint *) data)[*(const guint *) b];

  return (left > right) - (left < right);
}

/* Puts the group's @parts in its place, as each may build by itself. FALSE if it has only one. */
static gboolean
split_group (Pass *pass, guint index, guint *parts, const GError *cause)
{
  ClxPlanner *planner = pass->planner;
  g_autoptr (GArray) members = g_array_copy (planner->groups->pdata[index]);
  const guint *member = (const guint *) members->data;

  g_array_sort_with_data (members, compare_parts, parts);
  if (parts[member[0]] == parts[member[members->len - 1]])
    return FALSE;

  g_array_set_size (planner->groups->pdata[index], 0);
  for (guint m = 0; m < members->len; m++)
    {
      if (m > 0 && parts[member[m]] != parts[member[m - 1]])
        g_ptr_array_insert (planner->groups, (int) ++index, clx_indices_new ());
      clx_indices_add (planner->groups->pdata[index], member[m]);
      excuse_links (pass, member[m], parts, cause);
    }

  g_array_unref (pass->live_ranges);
  pass->live_ranges = clx_find_live_ranges (&planner->all, planner->groups);
  return TRUE;
}

static gboolean emit_group (Pass *pass, guint index, GError **error);

/* Only generated code runs in part. */
static gboolean
emit_partial_stages (Pass *pass, guint index, const GError *cause, GError **error)
{
  const ClxPlanner *planner = pass->planner;
  guint first = clx_indices_get (planner->groups->pdata[index], 0);
  g_autofree guint *parts = g_new (guint, planner->candidates->len);

  for (guint i = 0; i < planner->candidates->len; i++)
    parts[i] = i;
  if (split_group (pass, index, parts, cause))
    return emit_group (pass, index, error);

  planner->unbuilt->pdata[clx_indices_get (planner->stage_of, first)] =
      g_strdup_printf ("its kernel for a part did not build: %s", cause->message);
  return FALSE;
}

static gboolean
emit_group (Pass *pass, guint index, GError **error)
{
  const GArray *members = pass->planner->groups->pdata[index];
  g_autoptr (GError) cause = NULL;

  if (is_worth_generating (pass, members) &&
      emit_fused (
          pass, members,
          clx_fusion_view_show_live (pass->view, members, index, index + 1, pass->live_ranges),
          &cause))
    return TRUE;
  if (cause != NULL && (split_group (pass, index, pass->planner->phases, cause) ||
                        split_group (pass, index, pass->planner->parts, cause)))
    return emit_group (pass, index, error);
  if (cause != NULL && pass->planner->all.candidates[clx_indices_get (members, 0)].stage.is_partial)
    return emit_partial_stages (pass, index, cause, error);

  for (guint m = 0; m < members->len; m++)
    {
      if (cause != NULL)
        excuse_links (pass, clx_indices_get (members, m), NULL, cause);
      if (!emit_plain (pass, clx_indices_get (members, m), error))
        return FALSE;
    }

  return TRUE;
}

static void
emit_copy (Pass *pass, guint from, guint into)
{
  start_vertex (pass);
  add_copy (pass, CLX_NONE, from, into);
}

/* A swap moves memory between names, but the caller's memory must end up with its name's contents.
 * So the stages work on a copy of it. */
static gboolean
copy_swapped_inputs_in (Pass *pass, GError **error)
{
  const ClxGraph *graph = pass->planner->graph;

  for (guint i = 0; i < graph->n_inputs; i++)
    {
      const ClxVariable *input = clx_graph_get_variable (graph, i);
      const ClxVariable *other = clx_graph_get_variable (graph, pass->planner->hazards[i]);

      if (other != input && (input->is_swapped || other->is_swapped))
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                       "The inputs “%s” and “%s” share memory, so a loop cannot swap “%s”",
                       other->name, input->name, input->is_swapped ? input->name : other->name);
          return FALSE;
        }

      pass->plan->input_buffers[i] = i;
      if (input->is_swapped &&
          clx_values_get_source (pass->plan->scalars.values, i) != CLX_SOURCE_HOST)
        {
          pass->plan->input_buffers[i] = add_buffer (pass, *clx_plan_get_buffer (pass->plan, i));
          emit_copy (pass, pass->plan->input_buffers[i], i);
        }
    }

  return TRUE;
}

static void
emit_outputs (Pass *pass)
{
  ClxPlan *plan = pass->plan;
  const GArray *outputs = pass->planner->graph->outputs;

  for (guint i = 0; i < outputs->len; i++)
    {
      plan->outputs[i] = clx_plan_get_final_buffer (plan, clx_indices_get (outputs, i));
      if (plan->wanted != NULL && plan->wanted[i].kind == CLX_WANT_NOTHING)
        plan->outputs[i] = CLX_NONE;
      else if (plan->wanted != NULL && plan->wanted[i].kind == CLX_WANT_REGION)
        {
          start_vertex (pass);
          plan->outputs[i] = add_cut (pass, plan->outputs[i], i);
        }
    }
}

gboolean
clx_planner_lower (ClxPlanner *self, GError **error)
{
  g_autoptr (ClxFusionView) view = clx_fusion_view_new (&self->all);
  g_autofree guint *vertex_of = g_new0 (guint, self->candidates->len);
  g_autoptr (GArray) open_loops = clx_indices_new ();
  g_auto (Pass) pass = { self,      self->plan,
                         view,      clx_find_live_ranges (&self->all, self->groups),
                         vertex_of, open_loops };

  self->vertices = clx_vertices_new ();
  self->first_steps = clx_indices_new ();
  if (!copy_swapped_inputs_in (&pass, error))
    return FALSE;

  for (guint i = 0; i < self->groups->len; i++)
    if (!emit_group (&pass, i, error))
      return FALSE;

  for (guint i = 0; i < self->graph->n_inputs; i++)
    if (self->plan->input_buffers[i] != i)
      emit_copy (&pass, i, self->plan->input_buffers[i]);

  emit_outputs (&pass);
  clx_indices_add (self->first_steps, self->plan->steps->len);
  return TRUE;
}
