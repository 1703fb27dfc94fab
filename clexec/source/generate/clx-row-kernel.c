/* Decides whether phases can be a row kernel. The rule: what one phase writes, another reaches only
 * at the item's own element or, if it is the result of a reduction, at that of its own row. */

#include "clexec/source/generate/clx-row-kernel-private.h"

#include "clexec/source/generate/clx-generate-along-axis-private.h"
#include "clexec/source/generate/clx-reduction-order-private.h"

/* For one item. Seldom are more than half of its buffers alive at once. */
#define MAX_HELD_BYTES 512

/* The stages are compiled once for each element of an item. */
#define MAX_UNROLLED_OPERATIONS 16384

static guint
count_phases (const ClxFusionGroup *group)
{
  return 1 + MAX (group->n_stages > 0 ? group->stages[group->n_stages - 1].phase : 0,
                  group->reductions[group->n_reductions - 1].phase);
}

static void
split_phases (ClxRowKernel *self)
{
  const ClxFusionGroup *group = self->group;

  for (guint p = 0, stage = 0, reduction = 0; p < self->n_phases; p++)
    {
      ClxFusionGroup *phase = &self->phases[p];

      *phase = (ClxFusionGroup){ group->target,
                                 group->buffers,
                                 group->n_buffers,
                                 group->stages + stage,
                                 .reductions = group->reductions + reduction,
                                 .is_repeated = group->is_repeated };
      for (; stage < group->n_stages && group->stages[stage].phase == p; stage++)
        phase->n_stages++;
      for (; reduction < group->n_reductions && group->reductions[reduction].phase == p;
           reduction++)
        phase->n_reductions++;
    }
}

static gboolean
uses (const ClxFusionGroup *phase, guint buffer)
{
  for (guint s = 0; s < phase->n_stages; s++)
    for (guint i = 0; i < phase->stages[s].facts->n_parameters; i++)
      if (phase->stages[s].arguments[i].buffer == buffer)
        return TRUE;

  for (guint i = 0; i < phase->n_reductions; i++)
    if (phase->reductions[i].from == buffer || phase->reductions[i].into == buffer)
      return TRUE;

  return FALSE;
}

static char *
lay_out_phases (ClxRowKernel *self, gboolean *is_shared)
{
  const ClxFusionGroup *group = self->group;
  ClxAxisShape shape = group->reductions[0].axis;
  char *reason = NULL;

  for (guint b = 0; b < group->n_buffers; b++)
    {
      guint n_users = 0;

      if (group->buffers[b].storage != CLX_STORAGE_BUFFER)
        return g_strdup_printf ("“%s” is an image", group->buffers[b].name);
      for (guint p = 0; p < self->n_phases; p++)
        n_users += uses (&self->phases[p], b);
      is_shared[b] = n_users > 1;
    }

  for (guint p = 0; reason == NULL && p < self->n_phases; p++)
    {
      ClxLayoutFrame frame = { 1, NULL, is_shared, self->phases[p].stages - group->stages };

      self->layouts[p] = clx_layout_new_within (&self->phases[p], &frame, &reason);
      if (reason == NULL && self->layouts[p]->n_items != shape.n_outer * shape.length)
        reason = g_strdup ("the stages have different numbers of items");
    }

  return reason != NULL ? reason
                        : clx_layouts_check_limits ((const ClxLayout *const *) self->layouts,
                                                    self->n_phases, FALSE);
}

/* Whether @pattern stays within element r of @size_bytes for the items of row r. */
static gboolean
is_own_row (const ClxLayout *layout, const ClxPattern *pattern, gint64 size_bytes)
{
  gint64 factors[3] = { 0, layout->extent[1] > 1 ? size_bytes : 0,
                        layout->extent[2] > 1 ? size_bytes * (gint64) layout->extent[1] : 0 };

  for (guint i = 0; i < CLX_MAX_LOOP_DEPTH; i++)
    if (pattern->round_factors[i] != 0)
      return FALSE;

  return pattern->is_exact && !pattern->access->writes && pattern->first >= 0 &&
         pattern->first + (gint64) pattern->access->size_bytes <= size_bytes &&
         memcmp (pattern->factors, factors, sizeof factors) == 0;
}

static gboolean
reads_own_row (const ClxLayout *layout, guint position, guint parameter,
               const ClxFusionReduction *reduction)
{
  const ClxKernelModel *model = layout->group->stages[position].facts->model;
  const GPtrArray *accesses = model->pointers[parameter].accesses;

  if (layout->extent[0] != reduction->axis.length || layout->stages[position].is_flat ||
      model->pointers[parameter].held != NULL || model->parameters[parameter]->is_constant)
    return FALSE;

  for (guint i = 0; i < accesses->len; i++)
    if (!is_own_row (layout,
                     &layout->stages[position]
                          .memo->patterns[((const ClxAccessEntry *) accesses->pdata[i])->number],
                     (gint64) clx_element_type_get_size (reduction->into_type)))
      return FALSE;

  return TRUE;
}

static char *
check_result (const ClxRowKernel *self, const ClxFusionReduction *reduction)
{
  for (guint p = 0; p < self->n_phases; p++)
    for (guint s = 0; s < self->phases[p].n_stages; s++)
      for (guint i = 0; i < self->phases[p].stages[s].facts->n_parameters; i++)
        if (self->phases[p].stages[s].arguments[i].buffer == reduction->into &&
            (p <= reduction->phase || self->layouts[p]->buffers[reduction->into].in_register ||
             !reads_own_row (self->layouts[p], s, i, reduction)))
          return g_strdup_printf ("“%s” does more with “%s” than read the result for its own row",
                                  self->phases[p].stages[s].name,
                                  self->group->buffers[reduction->into].name);

  return NULL;
}

/* Whether the phase reaches the buffer through a register alone. */
static gboolean
keeps_to_register (const ClxLayout *layout, guint buffer)
{
  for (guint s = 0; s < layout->group->n_stages; s++)
    for (guint i = 0; i < layout->group->stages[s].facts->n_parameters; i++)
      if (layout->group->stages[s].arguments[i].buffer == buffer &&
          !(layout->stages[s].removed >> i & 1))
        return FALSE;

  return layout->buffers[buffer].in_register;
}

/* Whether item i has element i, and the same one as in @first. */
static gboolean
is_own_element (const ClxBufferLayout *buffer, const ClxBufferLayout *first)
{
  return buffer->is_dense && !buffer->is_short && buffer->map.n_planes == 1 &&
         buffer->map.first == 0 && buffer->type.width != 0 &&
         clx_element_type_equal (buffer->type, first->type) &&
         buffer->map.run_bytes == first->map.run_bytes;
}

static char *
hold (ClxRowKernel *self, guint number, gboolean is_shared)
{
  const ClxFusionBuffer *buffer = &self->group->buffers[number];
  const ClxBufferLayout *first = NULL;
  gboolean is_written = FALSE, fits = TRUE, needs_old;

  for (guint p = 0; p < self->n_phases; p++)
    if (uses (&self->phases[p], number))
      {
        const ClxBufferLayout *ours = &self->layouts[p]->buffers[number];

        first = first != NULL ? first : ours;
        is_written |= ours->is_written;
        fits &= keeps_to_register (self->layouts[p], number) && is_own_element (ours, first);
      }

  if (first == NULL || !fits)
    return is_written && is_shared
               ? g_strdup_printf ("the stages do not go through “%s” element by element",
                                  buffer->name)
               : NULL;

  needs_old = first->coverage.reads_old || !first->coverage.is_complete;
  self->held[number] = (ClxHeldBuffer){
    first,
    .loads = needs_old && (buffer->defined_before || self->group->is_repeated || !is_written),
    .stores = is_written && (buffer->needed_after || (self->group->is_repeated && needs_old)),
  };
  return NULL;
}

static char *
check_size (const ClxRowKernel *self)
{
  guint n_elements = self->n_steps * self->n_loaded;
  gint64 held_bytes = 0;

  for (guint i = 0; i < self->group->n_buffers; i++)
    held_bytes +=
        self->held[i].layout != NULL ? self->held[i].layout->map.run_bytes * n_elements : 0;

  if (held_bytes > MAX_HELD_BYTES)
    return g_strdup ("a row does not fit the registers");

  return clx_fusion_group_sum_costs (self->group).n_compiled * n_elements > MAX_UNROLLED_OPERATIONS
             ? g_strdup ("the kernel would take too long to compile")
             : NULL;
}

static char *
examine (ClxRowKernel *self)
{
  const ClxFusionGroup *group = self->group;
  g_autofree gboolean *is_shared = g_new0 (gboolean, group->n_buffers);
  char *reason;

  self->n_steps = clx_count_row_steps (group, &self->n_loaded);
  if (self->n_steps == 0)
    return g_strdup ("a row is too long for one work-group");
  if (group->n_stages > CLX_MAX_FUSED_STAGES)
    return g_strdup_printf ("one kernel takes at most %u stages", CLX_MAX_FUSED_STAGES);

  split_phases (self);
  if ((reason = clx_check_reductions (group)) == NULL)
    reason = lay_out_phases (self, is_shared);
  for (guint i = 0; reason == NULL && i < group->n_reductions; i++)
    reason = check_result (self, &group->reductions[i]);
  for (guint i = 0; reason == NULL && i < group->n_buffers; i++)
    reason = hold (self, i, is_shared[i]);

  return reason != NULL ? reason : check_size (self);
}

ClxRowKernel *
clx_row_kernel_new (const ClxFusionGroup *group, char **reason)
{
  g_autoptr (ClxRowKernel) self = g_new0 (ClxRowKernel, 1);

  self->group = group;
  self->n_phases = count_phases (group);
  self->phases = g_new0 (ClxFusionGroup, self->n_phases);
  self->layouts = g_new0 (ClxLayout *, self->n_phases);
  self->held = g_new0 (ClxHeldBuffer, group->n_buffers);
  *reason = examine (self);
  return *reason == NULL ? g_steal_pointer (&self) : NULL;
}

void
clx_row_kernel_free (ClxRowKernel *self)
{
  for (guint p = 0; p < self->n_phases; p++)
    g_clear_pointer (&self->layouts[p], clx_layout_free);

  g_free (self->phases);
  g_free (self->layouts);
  g_free (self->held);
  g_free (self);
}
