#include "clexec/plan/clx-fuse-private.h"
#include "clexec/plan/clx-planner-private.h"
#include "clexec/plan/memory/clx-overwrite-private.h"

static void
clear_planner (ClxPlanner *planner)
{
  g_free (planner->ranges);
  g_clear_pointer (&planner->candidates, g_array_unref);
  g_clear_pointer (&planner->stage_of, g_array_unref);
  g_free (planner->candidate_of);
  g_free (planner->hazards);
  g_free (planner->buffers);
  g_free (planner->parts);
  g_free (planner->phases);
  g_free (planner->is_stencil);
  g_clear_pointer (&planner->rounds, g_ptr_array_unref);
  g_free (planner->needs_zeros);
  g_clear_pointer (&planner->links, g_array_unref);
  g_clear_pointer (&planner->groups, g_ptr_array_unref);
  g_clear_pointer (&planner->vertices, g_array_unref);
  g_clear_pointer (&planner->first_steps, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxPlanner, clear_planner)

void
clx_graph_report_stages (const ClxGraph *graph, ClxReport *report)
{
  for (guint position = 0; position < graph->stages->len; position++)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, position);
      ClxReportStage entry = {
        .name = g_string_chunk_insert (report->strings, stage->name),
        .kind = stage->kind,
        .parent = stage->loop,
        .end = stage->end,
        .loop = stage->kind == CLX_STAGE_KIND_LOOP ? report->loops->len : CLX_NONE,
      };

      g_array_append_val (report->stages, entry);
      if (entry.loop != CLX_NONE)
        clx_indices_add (report->loops, position);
    }
}

static void
report_stages (const ClxPlanner *planner, ClxReport *report)
{
  const ClxGraph *graph = planner->graph;

  clx_graph_report_stages (graph, report);
  for (guint i = 0; i < graph->outputs->len; i++)
    if (planner->plan->wanted == NULL || planner->plan->wanted[i].kind != CLX_WANT_NOTHING)
      g_ptr_array_add (
          report->output_names,
          g_string_chunk_insert (
              report->strings,
              clx_graph_get_variable (graph, clx_indices_get (graph->outputs, i))->name));
}

static void
add_fusion (const ClxPlanner *planner, guint producer, guint consumer, guint64 saved_bytes,
            gboolean is_merged, char *reason)
{
  ClxReport *report = planner->plan->report;

  g_ptr_array_add (report->fusions, clx_fusion_new (planner->all.candidates[producer].stage.name,
                                                    planner->all.candidates[consumer].stage.name,
                                                    saved_bytes, is_merged, reason));
  report->n_merged += is_merged;
}

static void
report_links (const ClxPlanner *planner, gboolean shared_reads)
{
  for (guint i = 0; i < planner->links->len; i++)
    {
      const ClxLink *link = &g_array_index (planner->links, ClxLink, i);

      if ((link->shared != NULL) == shared_reads)
        add_fusion (planner, link->producer, link->consumer, link->saved_bytes,
                    link->reason == NULL,
                    shared_reads && link->reason == NULL
                        ? g_strdup_printf ("Both read “%s”, and one pass over it serves the two",
                                           link->shared)
                        : g_strdup (link->reason != NULL ? link->reason : link->note));
    }
}

static void
report_rounds (const ClxPlanner *planner)
{
  const ClxReport *report = planner->plan->report;

  for (guint i = 0; i < planner->rounds->len; i++)
    {
      const ClxRounds *rounds = planner->rounds->pdata[i];
      const char *loop = clx_report_get_stage (report, clx_indices_get (report->loops, i))->name;

      if (rounds != NULL && rounds->producer != CLX_NONE)
        add_fusion (
            planner, rounds->producer, rounds->consumer,
            2 * planner->buffers[rounds->source].size_bytes, rounds->n_rounds > 0,
            rounds->n_rounds > 0
                ? g_strdup_printf ("%u rounds of “%s” run as one kernel: %s", rounds->n_rounds,
                                   loop, rounds->reason)
                : g_strdup_printf ("The rounds of “%s” run one by one: %s", loop, rounds->reason));
    }
}

/* A vertex's first step does the waiting, and its last one is waited for. A mark on the very last
 * step spares the run a command to end with. */
static void
apply_placements (const ClxPlanner *planner, const ClxPlacement *placements)
{
  ClxPlan *plan = planner->plan;
  g_autofree guint *marks = g_new0 (guint, planner->vertices->len);

  for (guint vertex = 0; vertex < planner->vertices->len; vertex++)
    {
      const ClxPlacement *placement = &placements[vertex];
      guint start = clx_indices_get (planner->first_steps, vertex);
      guint end = clx_indices_get (planner->first_steps, vertex + 1);
      ClxStep *first = clx_plan_get_step (plan, start);
      ClxStep *last = first;

      /* A loop stands for its body. */
      while (last->end < end)
        last = clx_plan_get_step (plan, last->end);

      for (ClxStep *step = first; step < first + (end - start); step++)
        {
          step->lane = placement->lane;
          if (step->unit != CLX_NONE)
            clx_report_get_unit (plan->report, step->unit)->lane = placement->lane;
        }

      for (guint lane = 0; lane < plan->n_lanes; lane++)
        if (placement->waits.steps[lane] > 0)
          first->waits[first->n_waits++] = marks[placement->waits.steps[lane] - 1];
      if (placement->is_awaited || vertex + 1 == planner->vertices->len)
        last->mark = marks[vertex] = plan->n_marks++;
    }
}

/* Whether it would show if the buffer's memory were larger: drivers hold all of it against their
 * limit on constant memory, an empty buffer is null to a kernel, and a swap passes memory on. */
static gboolean
needs_exact_memory (const ClxPlan *plan, guint index)
{
  const ClxGraph *graph = plan->scalars.graph;
  const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, index);
  const ClxVariable *variable =
      index < graph->variables->len ? clx_graph_get_variable (graph, index) : NULL;

  return buffer->storage != CLX_STORAGE_BUFFER || buffer->is_swapped ||
         (variable != NULL && variable->is_memory &&
          (variable->is_constant || variable->is_swapped ||
           clx_shape_get_n_elements (&buffer->shape) == 0));
}

static guint
choose_format (const ClxPlanBuffer *buffer, GHashTable *formats)
{
  g_autofree char *shape = clx_shape_to_string (&buffer->shape);
  g_autofree char *key = g_strdup_printf ("%d %s", buffer->storage, shape);
  guint format = GPOINTER_TO_UINT (g_hash_table_lookup (formats, key));

  if (format == 0)
    {
      format = g_hash_table_size (formats) + 1;
      g_hash_table_insert (formats, g_steal_pointer (&key), GUINT_TO_POINTER (format));
    }

  return format;
}

static void
describe_lives (const ClxPlanner *planner)
{
  const ClxPlan *plan = planner->plan;
  const ClxGraph *graph = planner->graph;
  g_autoptr (GHashTable) formats = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < plan->buffers->len; i++)
    {
      ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, i);

      buffer->lifetime = CLX_LIFETIME_INTERMEDIATE;
      buffer->size_bytes = clx_shape_get_size_bytes (&buffer->shape);
      if (needs_exact_memory (plan, i))
        buffer->format = choose_format (buffer, formats);
    }

  for (guint i = 0; i < graph->outputs->len; i++)
    if (plan->outputs[i] != CLX_NONE)
      {
        clx_plan_get_buffer (plan, plan->outputs[i])->lifetime = CLX_LIFETIME_OUTPUT;
        clx_plan_get_buffer (plan,
                             clx_plan_get_final_buffer (plan, clx_indices_get (graph->outputs, i)))
            ->lifetime = CLX_LIFETIME_OUTPUT;
      }
  for (guint i = 0; i < graph->n_inputs; i++)
    if (clx_graph_get_variable (graph, i)->is_memory)
      clx_plan_get_buffer (plan, plan->input_buffers[i])->lifetime = CLX_LIFETIME_INPUT;

  /* The sizes of windows are not known yet, so those for which it would show share with none. */
  for (guint i = 0; i < plan->buffers->len; i++)
    {
      ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, i);

      if (buffer->is_windowed &&
          (buffer->format != 0 || buffer->is_cut || buffer->lifetime == CLX_LIFETIME_OUTPUT))
        buffer->format = g_hash_table_size (formats) + 1 + i;
    }
}

static void
assign_memory (const ClxPlanner *planner, const ClxPlacement *placements)
{
  ClxPlan *plan = planner->plan;
  ClxPlanBuffer *buffers = (ClxPlanBuffer *) plan->buffers->data;

  describe_lives (planner);
  plan->slots = clx_assign_slots ((const ClxVertex *) planner->vertices->data, placements,
                                  planner->vertices->len, buffers, plan->buffers->len);

  for (guint i = 0; i < plan->buffers->len; i++)
    if (buffers[i].slot != CLX_NONE && clx_indices_get (plan->slots, buffers[i].slot) == i)
      plan->report->peak_bytes += buffers[i].size_bytes;
    else if (buffers[i].slot != CLX_NONE && !buffers[i].is_windowed)
      plan->report->reused_bytes += buffers[i].size_bytes;
}

static void
clear_program (gpointer program)
{
  clx_fused_free (((ClxPlanProgram *) program)->fused);
  g_free (((ClxPlanProgram *) program)->buffers);
  g_free (((ClxPlanProgram *) program)->stages);
}

static void
free_broadcast (gpointer map)
{
  if (map != NULL)
    clx_broadcast_map_free (map);
}

static ClxPlan *
allocate (const ClxGraph *graph, const guint8 *values, const ClxWanted *wanted)
{
  ClxPlan *self = g_new0 (ClxPlan, 1);

  self->scalars = (ClxScalars){ graph, g_memdup2 (values, graph->values_bytes) };
  self->buffers = g_array_new (FALSE, TRUE, sizeof (ClxPlanBuffer));
  self->input_buffers = g_new0 (guint, graph->n_inputs);
  self->outputs = g_new0 (guint, graph->outputs->len);
  self->wanted = g_memdup2 (wanted, graph->outputs->len * sizeof *wanted);
  self->steps = g_array_new (FALSE, FALSE, sizeof (ClxStep));
  self->programs = g_array_new (FALSE, FALSE, sizeof (ClxPlanProgram));
  self->broadcasts = g_ptr_array_new_with_free_func (free_broadcast);
  g_ptr_array_set_size (self->broadcasts, (int) graph->stages->len);
  self->attachments = g_array_new (FALSE, FALSE, sizeof (ClxAttachment));
  self->settings = g_array_new (FALSE, FALSE, sizeof (ClxSetting));
  self->report = clx_report_new ();
  for (guint i = 0; i < graph->warnings->len; i++)
    g_ptr_array_add (self->report->warnings, g_strdup (graph->warnings->pdata[i]));
  g_array_set_clear_func (self->programs, clear_program);
  return self;
}

static ClxPlan *
try_to_plan (const ClxGraph *graph, const guint8 *values, const ClxWanted *wanted,
             GHashTable *setbacks, GPtrArray *unbuilt, GError **error)
{
  g_autoptr (ClxPlan) self = allocate (graph, values, wanted);
  g_auto (ClxPlanner) planner = { self, graph, setbacks, unbuilt };
  g_autoptr (GPtrArray) needs = NULL;
  g_autofree ClxPlacement *placements = NULL;

  if (!clx_planner_resolve_sizes (&planner, error) ||
      !clx_planner_list_candidates (&planner, error))
    return NULL;

  clx_planner_find_unwritten (&planner);
  clx_planner_find_aliases (&planner);
  report_stages (&planner, self->report);
  if (wanted != NULL)
    clx_planner_find_needs (&planner);

  planner.links = clx_find_links (&planner.all, &needs);
  planner.groups = clx_fuse_candidates (&planner.all, needs, planner.links, &planner.parts);
  clx_planner_tile (&planner, needs);
  clx_planner_join_rows (&planner);
  if (!clx_planner_lower (&planner, error))
    return NULL;

  clx_planner_insert_fills (&planner);
  report_links (&planner, FALSE);
  report_links (&planner, TRUE);
  report_rounds (&planner);
  placements = clx_place_steps ((const ClxVertex *) planner.vertices->data, planner.vertices->len,
                                self->buffers->len, &self->n_lanes);
  apply_placements (&planner, placements);
  assign_memory (&planner, placements);
  return g_steal_pointer (&self);
}

ClxPlan *
clx_plan_new (const ClxGraph *graph, const guint8 *values, GHashTable *setbacks, GError **error)
{
  return try_to_plan (graph, values, NULL, setbacks, NULL, error);
}

ClxPlan *
clx_plan_new_for_regions (const ClxGraph *graph, const guint8 *values, const ClxWanted *wanted,
                          GHashTable *setbacks, GError **error)
{
  g_autoptr (GPtrArray) unbuilt = g_ptr_array_new_with_free_func (g_free);
  GError *cause = NULL;
  ClxPlan *self = NULL;

  g_ptr_array_set_size (unbuilt, (int) graph->stages->len);
  while (self == NULL && cause == NULL)
    self = try_to_plan (graph, values, wanted, setbacks, unbuilt, &cause);

  if (cause != NULL)
    g_propagate_error (error, cause);
  return self;
}

GHashTable *
clx_plan_explain_regions (const ClxGraph *graph, const guint8 *values)
{
  g_autoptr (GHashTable) setbacks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (ClxPlan) draft = allocate (graph, values, NULL);
  g_auto (ClxPlanner) planner = { draft, graph, setbacks };

  if (!clx_planner_resolve_sizes (&planner, NULL) || !clx_planner_list_candidates (&planner, NULL))
    g_assert_not_reached ();

  return clx_planner_explain_needs (&planner);
}

void
clx_plan_find_overwrites (const ClxGraph *graph, const guint8 *values, GArray *questions)
{
  g_autoptr (GHashTable) setbacks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (ClxPlan) draft = allocate (graph, values, NULL);
  g_auto (ClxPlanner) planner = { draft, graph, setbacks };

  if (!clx_planner_resolve_sizes (&planner, NULL) || !clx_planner_list_candidates (&planner, NULL))
    return;

  for (guint i = 0; i < questions->len; i++)
    {
      ClxOverwriteQuestion *question = &g_array_index (questions, ClxOverwriteQuestion, i);
      const ClxCandidate *writer = &planner.all.candidates[planner.candidate_of[question->stage]];

      question->is_overwritten = clx_find_overwrite (&planner.all, &writer->stage,
                                                     question->variable) == CLX_OVERWRITE_ALL;
    }
}

gboolean
clx_plan_check_overrun (const ClxPlan *self, const ClxStage *stage, const ClxRange *range,
                        GError **error)
{
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape = { .amounts = amounts };
  guint culprit;

  for (guint d = 0; d < 3; d++)
    {
      shape.global[d] = range->global[d];
      shape.local[d] = range->local[d];
    }

  for (guint i = 0; i < MIN (stage->n_operands, CLX_MAX_ANALYSED_PARAMETERS); i++)
    {
      const ClxPlanBuffer *buffer = stage->operands[i].kind == CLX_OPERAND_MEMORY
                                        ? clx_plan_get_buffer (self, stage->operands[i].variable)
                                        : NULL;

      amounts[i] = buffer == NULL ? clx_scalars_get_amount (&self->scalars, stage, i)
                                  : (ClxAmount){ buffer->storage == CLX_STORAGE_BUFFER,
                                                 { (gint64) buffer->size_bytes } };
    }

  if (clx_check_overrun (stage->facts, &shape, &culprit, error))
    return TRUE;

  clx_argument_prefix_error (error, stage->signature, culprit);
  return FALSE;
}

void
clx_plan_free (ClxPlan *self)
{
  g_free (self->outputs);
  g_free (self->wanted);
  g_free (self->causes);
  g_free ((gpointer) self->scalars.values);
  g_array_unref (self->buffers);
  g_clear_pointer (&self->slots, g_array_unref);
  g_free (self->input_buffers);
  g_array_unref (self->steps);
  g_array_unref (self->programs);
  g_ptr_array_unref (self->broadcasts);
  g_array_unref (self->attachments);
  g_array_unref (self->settings);
  clx_report_unref (self->report);
  g_free (self);
}
