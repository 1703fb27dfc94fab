#include "clexec/plan/clx-fuse-private.h"
#include "clexec/plan/clx-planner-private.h"
#include "clexec/plan/clx-slots-private.h"

G_STATIC_ASSERT (CLX_PLAN_MAX_LANES <= CLX_MAX_LANES);

static void
clear_draft (ClxDraft *draft)
{
  g_free (draft->ranges);
  g_clear_pointer (&draft->candidates, g_array_unref);
  g_clear_pointer (&draft->stage_of, g_array_unref);
  g_free (draft->candidate_of);
  g_free (draft->positions);
  g_free (draft->hazards);
  g_free (draft->buffers);
  g_clear_pointer (&draft->links, g_array_unref);
  g_clear_pointer (&draft->groups, g_ptr_array_unref);
  g_clear_pointer (&draft->vertices, g_array_unref);
  g_clear_pointer (&draft->first_steps, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxDraft, clear_draft)

static void
report_stages (const ClxDraft *draft, ClxReport *report)
{
  const ClxRecipe *recipe = draft->recipe;

  for (guint position = 0; position < recipe->order->len; position++)
    {
      guint index = clx_indices_get (recipe->order, position);
      const ClxStage *stage = clx_recipe_get_stage (recipe, index);
      ClxReportStage entry = {
        .name = g_string_chunk_insert (report->strings, stage->name),
        .kind = stage->kind,
        .parent = stage->loop != CLX_NONE ? draft->positions[stage->loop] : CLX_NONE,
        .end = position + stage->end - index,
        .loop = stage->kind == CLX_STAGE_KIND_LOOP ? report->loops->len : CLX_NONE,
      };

      g_array_append_val (report->stages, entry);
      if (entry.loop != CLX_NONE)
        clx_indices_add (report->loops, position);
    }

  for (guint i = 0; i < recipe->outputs->len; i++)
    g_ptr_array_add (
        report->output_names,
        g_string_chunk_insert (
            report->strings,
            clx_recipe_get_variable (recipe, clx_indices_get (recipe->outputs, i))->name));
}

static void
report_fusions (const ClxDraft *draft, ClxReport *report)
{
  for (guint i = 0; i < draft->links->len; i++)
    {
      const ClxLink *link = &g_array_index (draft->links, ClxLink, i);

      g_ptr_array_add (report->fusions,
                       clx_fusion_new (draft->all.candidates[link->producer].stage.name,
                                       draft->all.candidates[link->consumer].stage.name,
                                       link->saved_bytes, link->reason));
      report->n_merged += link->reason == NULL;
    }
}

/* A vertex's first step does the waiting, and its last one is waited for. A mark on the very last
 * step spares the run a command to end with. */
static void
apply_placements (const ClxDraft *draft, const ClxPlacement *placements)
{
  ClxPlan *plan = draft->plan;
  g_autofree guint *marks = g_new0 (guint, draft->vertices->len);

  for (guint vertex = 0; vertex < draft->vertices->len; vertex++)
    {
      const ClxPlacement *placement = &placements[vertex];
      guint start = clx_indices_get (draft->first_steps, vertex);
      guint end = clx_indices_get (draft->first_steps, vertex + 1);
      ClxStep *first = clx_plan_get_step (plan, start);
      ClxStep *last = first->kind == CLX_STEP_LOOP ? first : clx_plan_get_step (plan, end - 1);

      for (ClxStep *step = first; step < first + (end - start); step++)
        {
          step->lane = placement->lane;
          if (step->unit != CLX_NONE)
            clx_report_get_unit (plan->report, step->unit)->lane = placement->lane;
        }

      for (guint lane = 0; lane < plan->n_lanes; lane++)
        if (placement->waits.steps[lane] > 0)
          first->waits[first->n_waits++] = marks[placement->waits.steps[lane] - 1];
      if (placement->is_awaited || vertex + 1 == draft->vertices->len)
        last->mark = marks[vertex] = plan->n_marks++;
    }
}

/* Whether it would show if the buffer's memory were larger: drivers hold all of it against their
 * limit on constant memory, an empty buffer is null to a kernel, and a swap passes memory on. */
static gboolean
needs_exact_memory (const ClxPlan *plan, guint index)
{
  const ClxRecipe *recipe = plan->scalars.recipe;
  const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, index);
  const ClxVariable *variable =
      index < recipe->variables->len ? clx_recipe_get_variable (recipe, index) : NULL;

  return buffer->storage != CLX_STORAGE_BUFFER ||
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

static ClxDemand *
find_demands (const ClxDraft *draft)
{
  const ClxPlan *plan = draft->plan;
  const ClxRecipe *recipe = draft->recipe;
  g_autoptr (GHashTable) formats = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  ClxDemand *demands = g_new0 (ClxDemand, plan->buffers->len);

  for (guint i = 0; i < plan->buffers->len; i++)
    {
      const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, i);

      demands[i].lifetime = CLX_LIFETIME_INTERMEDIATE;
      demands[i].size_bytes = clx_shape_get_size_bytes (&buffer->shape);
      if (needs_exact_memory (plan, i))
        demands[i].format = choose_format (buffer, formats);
    }

  for (guint i = 0; i < recipe->outputs->len; i++)
    demands[clx_plan_get_home (plan, clx_indices_get (recipe->outputs, i))].lifetime =
        CLX_LIFETIME_OUTPUT;
  for (guint i = 0; i < recipe->n_inputs; i++)
    if (clx_recipe_get_variable (recipe, i)->is_memory)
      demands[plan->homes[i]].lifetime = CLX_LIFETIME_INPUT;

  return demands;
}

static void
assign_memory (const ClxDraft *draft, const ClxPlacement *placements)
{
  ClxPlan *plan = draft->plan;
  g_autofree ClxDemand *demands = find_demands (draft);
  g_autofree guint *slots = g_new (guint, plan->buffers->len);

  plan->slots = clx_assign_slots ((const ClxVertex *) draft->vertices->data, placements,
                                  draft->vertices->len, demands, plan->buffers->len, slots);

  for (guint i = 0; i < plan->buffers->len; i++)
    {
      clx_plan_get_buffer (plan, i)->slot = slots[i];
      if (slots[i] != CLX_NONE && clx_indices_get (plan->slots, slots[i]) == i)
        plan->report->peak_bytes += demands[i].size_bytes;
      else if (slots[i] != CLX_NONE)
        plan->report->reused_bytes += demands[i].size_bytes;
    }
}

static void
clear_step (gpointer step)
{
  g_clear_object (&((ClxStep *) step)->kernel);
}

static ClxPlan *
allocate (const ClxRecipe *recipe, const guint8 *values)
{
  ClxPlan *self = g_new0 (ClxPlan, 1);

  self->scalars = (ClxScalars){ recipe, g_memdup2 (values, recipe->values_bytes) };
  self->buffers = g_array_new (FALSE, TRUE, sizeof (ClxPlanBuffer));
  self->homes = g_new0 (guint, recipe->n_inputs);
  self->steps = g_array_new (FALSE, FALSE, sizeof (ClxStep));
  self->attachments = g_array_new (FALSE, FALSE, sizeof (ClxAttachment));
  self->settings = g_array_new (FALSE, FALSE, sizeof (ClxSetting));
  self->report = clx_report_new ();
  g_array_set_clear_func (self->steps, clear_step);
  return self;
}

ClxPlan *
clx_plan_new (const ClxRecipe *recipe, const guint8 *values, GError **error)
{
  g_autoptr (ClxPlan) self = allocate (recipe, values);
  g_auto (ClxDraft) draft = { self, recipe };
  g_autofree ClxPlacement *placements = NULL;

  if (!clx_draft_measure (&draft, error) || !clx_draft_nominate (&draft, error))
    return NULL;

  report_stages (&draft, self->report);
  draft.links = clx_find_links (&draft.all);
  draft.groups = clx_merge_candidates (&draft.all, draft.links);
  if (!clx_draft_emit (&draft, error))
    return NULL;

  report_fusions (&draft, self->report);
  placements = clx_place_steps ((const ClxVertex *) draft.vertices->data, draft.vertices->len,
                                self->buffers->len, &self->n_lanes);
  apply_placements (&draft, placements);
  assign_memory (&draft, placements);
  return g_steal_pointer (&self);
}

void
clx_plan_free (ClxPlan *self)
{
  g_free ((gpointer) self->scalars.values);
  g_array_unref (self->buffers);
  g_clear_pointer (&self->slots, g_array_unref);
  g_free (self->homes);
  g_array_unref (self->steps);
  g_array_unref (self->attachments);
  g_array_unref (self->settings);
  clx_report_unref (self->report);
  g_free (self);
}
