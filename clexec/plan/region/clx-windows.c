/* Works backwards through the steps. What is needed of a buffer at one step stays needed at all
 * earlier ones, so a conditional write needs no special care, and no item ever reads what has not
 * been computed. */

#include "clexec/plan/region/clx-windows-private.h"

#include "clexec/source/region/clx-part-private.h"

typedef struct _ClxWindow
{
  ClxAxes axes;
  guint family; /* buffers that swap their memory all use the need of this one */
  gint64 alignment_bytes;
  ClxBox need;
  ClxRegion region;
} ClxWindow;

/* The boxes of a step, from its last time to its first. The last one listed holds for all before.
 */
typedef struct _ClxTurns
{
  GArray *boxes;
  guint64 n_left;
} ClxTurns;

static void visit_steps (ClxWindows *self, guint first, guint end, const ClxWanted *wanted);

static ClxWindow *
get_family (const ClxWindows *self, guint buffer)
{
  while (self->windows[buffer].family != buffer)
    buffer = self->windows[buffer].family;

  return &self->windows[buffer];
}

static void
join_families (ClxWindows *self, guint a, guint b)
{
  get_family (self, a)->family = get_family (self, b)->family;
}

static const ClxAttachment *
get_attachments (const ClxPlan *plan, const ClxStep *step)
{
  return &g_array_index (plan->attachments, ClxAttachment, step->first_attachment);
}

static void
find_families (ClxWindows *self)
{
  const ClxPlan *plan = self->whole;

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const ClxStep *step = clx_plan_get_step (plan, i);
      const ClxStage *loop;

      if (step->kind != CLX_STEP_LOOP || step->is_empty)
        continue;

      loop = clx_graph_get_stage (plan->scalars.graph, step->stage);
      for (guint r = 1; r < clx_stage_count_rotated (loop); r++)
        join_families (self, clx_stage_get_rotated (loop, r - 1), clx_stage_get_rotated (loop, r));
      if (step->sweep.n_rounds > 0)
        join_families (self, step->sweep.swapped[0], step->sweep.swapped[1]);
    }
}

static void
find_alignments (ClxWindows *self)
{
  for (guint i = 0; i < self->whole->programs->len; i++)
    {
      const ClxPlanProgram *program = clx_plan_get_program (self->whole, i);
      const GArray *mappings = program->fused->part.mappings;

      for (guint s = 0; mappings != NULL && s < mappings->len; s++)
        {
          const ClxMapping *mapping = &g_array_index (mappings, ClxMapping, s);
          ClxWindow *family = get_family (self, program->buffers[mapping->buffer]);

          family->alignment_bytes = MAX (family->alignment_bytes, mapping->alignment_bytes);
        }
    }
}

ClxWindows *
clx_windows_new (const ClxPlan *plan)
{
  ClxWindows *self = g_new0 (ClxWindows, 1);
  const ClxPlanBuffer nothing = { { { CLX_SCALAR_UCHAR, 1 }, 1 }, .slot = CLX_NONE };

  self->whole = plan;
  self->plan = *plan;
  self->plan.buffers = g_array_append_vals (g_array_copy (plan->buffers), &nothing, 1);
  self->plan.slots = g_array_copy (plan->slots);
  self->windows = g_new0 (ClxWindow, plan->buffers->len);
  self->turns = g_new0 (ClxTurns, plan->steps->len);

  for (guint i = 0; i < plan->buffers->len; i++)
    {
      const ClxPlanBuffer *buffer = clx_plan_get_buffer (plan, i);

      self->windows[i] = (ClxWindow){ clx_axes_from_shape (&buffer->shape, buffer->storage), i, 1 };
    }

  for (guint i = 0; i < plan->steps->len; i++)
    self->turns[i].boxes = g_array_new (FALSE, FALSE, sizeof (ClxBox));

  self->mappings = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_set_size (self->mappings, (int) plan->programs->len);
  find_families (self);
  find_alignments (self);
  return self;
}

void
clx_windows_free (ClxWindows *self)
{
  for (guint i = 0; i < self->whole->steps->len; i++)
    g_array_unref (self->turns[i].boxes);

  g_array_unref (self->plan.buffers);
  g_array_unref (self->plan.slots);
  g_free (self->windows);
  g_free (self->turns);
  g_ptr_array_unref (self->mappings);
  g_free (self->values);
  g_free (self);
}

static void
move_mappings (ClxWindows *self, guint index)
{
  const ClxPlanProgram *program = clx_plan_get_program (self->whole, index);
  const ClxFusedPart *part = &program->fused->part;

  if (self->mappings->pdata[index] == NULL)
    self->mappings->pdata[index] =
        g_memdup2 (part->mappings->data, part->mappings->len * sizeof (ClxMapping));

  for (guint i = 0; i < part->moving->len; i++)
    {
      const ClxMovingAccess *moving = &g_array_index (part->moving, ClxMovingAccess, i);
      const ClxStage *stage =
          clx_graph_get_stage (self->plan.scalars.graph, program->stages[moving->stage]);
      ClxMapping *mapping = (ClxMapping *) self->mappings->pdata[index] + moving->mapping;
      ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];

      for (guint p = 0; p < stage->n_operands; p++)
        amounts[p] = moving->shape.amounts[p].is_known
                         ? moving->shape.amounts[p]
                         : clx_scalars_get_current_amount (&self->plan.scalars, stage, p);
      clx_moving_access_map (moving, part, amounts,
                             &self->windows[program->buffers[mapping->buffer]].axes, mapping);
    }
}

static void
set_values (ClxWindows *self, const guint8 *values)
{
  gsize size_bytes = self->plan.scalars.graph->values_bytes;

  if (self->values != NULL && memcmp (self->values, values, size_bytes) == 0)
    return;

  g_free (self->values);
  self->plan.scalars.values = self->values = g_memdup2 (values, size_bytes);
  for (guint i = 0; i < self->whole->programs->len; i++)
    if (clx_plan_get_program (self->whole, i)->fused->part.mappings != NULL)
      move_mappings (self, i);
}

static void
require (ClxWindows *self, guint buffer, ClxBox box)
{
  self->has_grown |= clx_box_include (&get_family (self, buffer)->need, &box);
}

static void
require_all (ClxWindows *self, guint buffer)
{
  require (self, buffer, clx_box_from_lengths (self->windows[buffer].axes.lengths));
}

static void
add_turn (ClxWindows *self, guint step, ClxBox box)
{
  g_array_append_val (self->turns[step].boxes, box);
  self->turns[step].n_left++;
}

static gboolean
is_callers (const ClxPlan *plan, guint buffer)
{
  return buffer < plan->scalars.graph->n_inputs &&
         clx_values_get_source (plan->scalars.values, buffer) != CLX_SOURCE_HOST;
}

static void
note_excess (ClxWindows *self, guint step, guint buffer, double share)
{
  const ClxPlanBuffer *whole = clx_plan_get_buffer (self->whole, buffer);
  double size_bytes = share * (double) whole->size_bytes;

  if (whole->is_windowed && size_bytes > self->excess.size_bytes)
    {
      self->excess.size_bytes = size_bytes;
      self->excess.step = step;
      self->excess.buffer = buffer;
    }
}

static void
visit_part (ClxWindows *self, guint step, guint index)
{
  const ClxPlanProgram *program = clx_plan_get_program (self->whole, index);
  const ClxFusedPart *part = &program->fused->part;
  const ClxMapping *mappings = self->mappings->pdata[index];
  ClxBox items = CLX_EMPTY_BOX;

  for (guint i = 0; i < part->mappings->len; i++)
    if (mappings[i].writes)
      {
        const ClxWindow *family = get_family (self, program->buffers[mappings[i].buffer]);
        ClxBox writers = clx_mapping_invert (&mappings[i], &family->axes, &family->need);

        clx_box_include (&items, &writers);
      }

  add_turn (self, step, items);
  for (guint i = 0; i < part->mappings->len; i++)
    {
      guint buffer = program->buffers[mappings[i].buffer];
      const ClxAxes *axes = &self->windows[buffer].axes;
      ClxBox reached = clx_mapping_apply (&mappings[i], axes, &items);

      require (self, buffer, reached);
      note_excess (self, step, buffer,
                   clx_box_get_share (&reached, axes->lengths) -
                       clx_box_get_share (&items, part->extent));
    }
}

static gboolean
copies_a_box (const ClxPlan *plan, const ClxAttachment *attachments)
{
  return clx_plan_get_buffer (plan, attachments[CLX_SOURCE].buffer)->is_windowed ||
         clx_plan_get_buffer (plan, attachments[CLX_DESTINATION].buffer)->is_windowed;
}

static void
visit_copy (ClxWindows *self, guint index, const ClxWanted *wanted)
{
  const ClxAttachment *attachments =
      get_attachments (self->whole, clx_plan_get_step (self->whole, index));
  guint from = attachments[CLX_SOURCE].buffer, into = attachments[CLX_DESTINATION].buffer;
  const ClxPlanBuffer *destination = clx_plan_get_buffer (self->whole, into);
  ClxBox box = destination->is_cut ? clx_box_from_region (&wanted[destination->output].region)
                                   : get_family (self, into)->need;

  if (!copies_a_box (self->whole, attachments))
    box = clx_box_from_lengths (self->windows[from].axes.lengths);

  add_turn (self, index, box);
  require (self, from, box);
}

/* Once a round adds nothing, all before it are like it. */
static void
visit_rounds (ClxWindows *self, guint first, guint end, guint64 n_rounds, const ClxWanted *wanted)
{
  gboolean has_grown = self->has_grown;

  for (self->has_grown = TRUE; self->has_grown && n_rounds > 0; n_rounds--)
    {
      self->has_grown = FALSE;
      visit_steps (self, first, end, wanted);
      has_grown |= self->has_grown;
    }

  self->has_grown = has_grown;
  for (guint i = first; i < end; i++)
    self->turns[i].n_left += n_rounds;
}

/* A flag that ends the loop early only leaves it with more than is needed. */
static void
visit_loop (ClxWindows *self, guint index, const ClxWanted *wanted)
{
  const ClxStep *step = clx_plan_get_step (self->whole, index);
  const ClxStage *loop = clx_graph_get_stage (self->whole->scalars.graph, step->stage);
  guint sweep = index + step->sweep.n_steps;
  guint64 repeat = loop->uses_index, n_sweeps;

  /* All stages run whole if the rounds depend on an index, so one stands for any number. */
  if (!loop->uses_index)
    clx_scalars_get_repeat (&self->plan.scalars, loop, &repeat, NULL);
  n_sweeps = clx_step_count_sweeps (step, repeat);
  if (loop->operands[CLX_LOOP_FLAG].kind == CLX_OPERAND_MEMORY)
    require_all (self, loop->operands[CLX_LOOP_FLAG].variable);

  visit_rounds (self, sweep + 1, step->end, repeat - n_sweeps * step->sweep.n_rounds, wanted);
  if (n_sweeps > 0)
    {
      visit_rounds (self, sweep, sweep + 1, n_sweeps, wanted);
      visit_steps (self, index + 1, sweep, wanted);
    }
}

static void
visit_launch (ClxWindows *self, guint index)
{
  const ClxStep *step = clx_plan_get_step (self->whole, index);

  if (step->kind == CLX_STEP_LAUNCH && step->program != CLX_NONE &&
      clx_plan_get_program (self->whole, step->program)->fused->part.mappings != NULL)
    visit_part (self, index, step->program);
  else
    for (guint i = 0; i < step->n_attachments; i++)
      require_all (self, get_attachments (self->whole, step)[i].buffer);
}

/* Recurses only into loops, whose nesting is limited. */
static void
visit_steps (ClxWindows *self, guint first, guint end, const ClxWanted *wanted)
{
  g_autoptr (GArray) steps = clx_indices_new ();

  for (guint i = first; i < end; i = clx_plan_get_step (self->whole, i)->end)
    if (!clx_plan_get_step (self->whole, i)->is_empty)
      clx_indices_add (steps, i);

  for (guint i = steps->len; i-- > 0;)
    {
      guint index = clx_indices_get (steps, i);
      ClxStepKind kind = clx_plan_get_step (self->whole, index)->kind;

      if (kind == CLX_STEP_LAUNCH || kind == CLX_STEP_CALL)
        visit_launch (self, index);
      else if (kind == CLX_STEP_COPY)
        visit_copy (self, index, wanted);
      else if (kind == CLX_STEP_LOOP)
        visit_loop (self, index, wanted);
    }
}

/* Widens @box until every element is as well aligned in it as in the whole. */
static ClxBox
align (const ClxWindow *family, ClxBox box)
{
  const ClxAxes *axes = &family->axes;

  for (guint d = 0; d < axes->n_axes && !axes->is_image; d++)
    {
      gint64 step = MAX (family->alignment_bytes / (axes->strides[d] & -axes->strides[d]), 1);

      if (d + 1 < axes->n_axes && axes->lengths[d] % step != 0)
        step = axes->lengths[d];
      box.first[d] -= box.first[d] % step;
      box.last[d] = MIN (box.last[d] - box.last[d] % step + step, axes->lengths[d]) - 1;
    }

  return box;
}

static gboolean
regions_equal (const ClxRegion *a, const ClxRegion *b)
{
  return clx_region_holds (a, b) && clx_region_holds (b, a);
}

/* A kernel is given memory even where none of its items will use it. */
static ClxRegion
choose_window (const ClxWindows *self, guint index, const ClxRegion *part)
{
  const ClxPlanBuffer *buffer = clx_plan_get_buffer (self->whole, index);
  const ClxWindow *family = get_family (self, index);
  ClxBox box = family->need;
  ClxRegion region;

  clx_region_init_whole (&region, &buffer->shape);
  if (!buffer->is_windowed)
    return region;

  if (part != NULL)
    {
      const ClxVariable *input = clx_graph_get_variable (self->whole->scalars.graph, index);
      ClxBox held = clx_box_from_region (part), aligned;

      if (!held.is_empty && box.is_empty)
        box = (ClxBox){ FALSE,
                        { held.first[0], held.first[1], held.first[2] },
                        { held.first[0], held.first[1], held.first[2] } };

      clx_box_include (&held, &box);
      aligned = align (family, held);
      region = clx_box_to_region (&aligned, &buffer->shape);
      if (clx_variable_keeps_contents (input) && regions_equal (&region, part))
        return region;
    }

  box = align (family, box.is_empty ? (ClxBox){ FALSE } : box);
  return clx_box_to_region (&box, &buffer->shape);
}

/* A cut that would change nothing is the memory of its source. */
static void
share_cuts (ClxWindows *self)
{
  for (guint i = 0; i < self->whole->buffers->len; i++)
    {
      ClxPlanBuffer *buffer = clx_plan_get_buffer (&self->plan, i);

      if (buffer->is_cut &&
          (regions_equal (&self->windows[i].region, &self->windows[buffer->source].region) ||
           (buffer->size_bytes == 0 && buffer->lifetime != CLX_LIFETIME_OUTPUT)))
        buffer->slot = clx_plan_get_buffer (&self->plan, buffer->source)->slot;
    }
}

static void
size_slots (ClxWindows *self)
{
  guint *slots = (guint *) self->plan.slots->data;
  guint nothing = self->whole->buffers->len;

  for (guint slot = 0; slot < self->plan.slots->len; slot++)
    slots[slot] = nothing;

  for (guint i = 0; i < nothing; i++)
    {
      const ClxPlanBuffer *buffer = clx_plan_get_buffer (&self->plan, i);

      if (buffer->slot != CLX_NONE &&
          (slots[buffer->slot] == nothing ||
           buffer->size_bytes > clx_plan_get_buffer (&self->plan, slots[buffer->slot])->size_bytes))
        slots[buffer->slot] = i;
    }

  self->peak_bytes = self->largest_bytes = 0;
  for (guint slot = 0; slot < self->plan.slots->len; slot++)
    {
      guint64 size_bytes = clx_plan_get_buffer (&self->plan, slots[slot])->size_bytes;

      self->peak_bytes += size_bytes;
      self->largest_bytes = MAX (self->largest_bytes, size_bytes);
    }
}

void
clx_windows_fit (ClxWindows *self, const guint8 *values, const ClxWanted *wanted,
                 const ClxRegion *const *parts)
{
  const ClxPlan *whole = self->whole;

  for (guint i = 0; i < whole->buffers->len; i++)
    self->windows[i].need = CLX_EMPTY_BOX;
  for (guint i = 0; i < whole->steps->len; i++)
    self->turns[i] = (ClxTurns){ g_array_set_size (self->turns[i].boxes, 0) };

  /* The stages change the caller's memory as in any run. */
  for (guint i = 0; i < whole->scalars.graph->n_inputs; i++)
    if (is_callers (whole, i) && clx_graph_get_variable (whole->scalars.graph, i)->is_written)
      require_all (self, i);

  self->excess.size_bytes = 0;
  set_values (self, values);
  visit_steps (self, 0, whole->steps->len, wanted);

  for (guint i = 0; i < whole->buffers->len; i++)
    {
      ClxPlanBuffer *buffer = clx_plan_get_buffer (&self->plan, i);
      const ClxRegion *part = parts != NULL && i < whole->scalars.graph->n_inputs ? parts[i] : NULL;

      self->windows[i].region =
          buffer->is_cut ? wanted[buffer->output].region : choose_window (self, i, part);
      buffer->shape = self->windows[i].region.part;
      buffer->size_bytes = clx_shape_get_size_bytes (&buffer->shape);
      buffer->slot = clx_plan_get_buffer (whole, i)->slot;
    }

  share_cuts (self);
  size_slots (self);
}

const ClxRegion *
clx_windows_get (const ClxWindows *self, guint buffer)
{
  return &self->windows[buffer].region;
}

static char *
describe_buffer (const ClxPlan *plan, guint buffer)
{
  const ClxGraph *graph = plan->scalars.graph;

  return buffer < graph->variables->len
             ? g_strdup_printf ("“%s”", clx_graph_get_variable (graph, buffer)->name)
             : g_strdup ("a buffer");
}

char *
clx_windows_explain (const ClxWindows *self)
{
  const ClxPlan *plan = self->whole;
  double most_bytes = self->excess.size_bytes;
  g_autofree char *buffer = NULL, *part = NULL, *whole = NULL;
  const char *cause = NULL;

  for (guint i = 0; i < plan->scalars.graph->variables->len; i++)
    if (plan->causes[i] != NULL && !is_callers (plan, i) &&
        (double) clx_plan_get_buffer (plan, i)->size_bytes > most_bytes)
      {
        most_bytes = (double) clx_plan_get_buffer (plan, i)->size_bytes;
        cause = plan->causes[i];
      }

  if (cause != NULL || most_bytes == 0)
    return g_strdup (cause != NULL ? cause : "No stage needs more than its share of the data");

  buffer = describe_buffer (plan, self->excess.buffer);
  part = clx_shape_to_string (&clx_windows_get (self, self->excess.buffer)->part);
  whole = clx_shape_to_string (&clx_windows_get (self, self->excess.buffer)->whole);
  return g_strdup_printf (
      "Stage “%s” needs %s of %s, which is %s in all",
      clx_report_get_unit (plan->report, clx_plan_get_step (plan, self->excess.step)->unit)->name,
      part, buffer, whole);
}

ClxBox
clx_windows_next_launch (ClxWindows *self, guint step)
{
  ClxTurns *turns = &self->turns[step];

  turns->n_left -= turns->n_left > 0;
  return g_array_index (turns->boxes, ClxBox, MIN (turns->n_left, turns->boxes->len - 1));
}

gboolean
clx_windows_next_copy (ClxWindows *self, guint step, ClxRegion *from, ClxRegion *into)
{
  const ClxAttachment *attachments =
      get_attachments (self->whole, clx_plan_get_step (self->whole, step));
  guint source = attachments[CLX_SOURCE].buffer, destination = attachments[CLX_DESTINATION].buffer;
  const ClxPlanBuffer *buffer = clx_plan_get_buffer (&self->plan, destination);
  ClxBox box = clx_windows_next_launch (self, step);
  ClxRegion region = buffer->is_cut ? *clx_windows_get (self, destination)
                                    : clx_box_to_region (&box, &self->windows[source].region.whole);

  *from = clx_region_within (&region, clx_windows_get (self, source));
  *into = clx_region_within (&region, clx_windows_get (self, destination));
  return !box.is_empty && buffer->slot != clx_plan_get_buffer (&self->plan, source)->slot;
}

guint64
clx_windows_get_argument (const ClxWindows *self, const ClxPlanProgram *program,
                          const ClxFusedArgument *argument, const ClxBox *items)
{
  return clx_part_value_get (&argument->value, &program->fused->part, items,
                             argument->buffer != CLX_NO_BUFFER
                                 ? clx_windows_get (self, program->buffers[argument->buffer])
                                 : NULL);
}
