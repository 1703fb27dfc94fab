/* Decides whether a group can be one kernel. The rule: a buffer that the group writes and that two
 * stages use must be reached only at each item's own element, the same one in every stage. Then no
 * item can see another's work, and running the stages item by item changes nothing. */

#include "clexec/source/generate/clx-fusion-legality-private.h"

#include "clexec/source/generate/clx-reduction-order-private.h"
#include "clexec/source/generate/clx-rewrite-private.h"

#define UNKNOWN G_MAXUINT32

/* What every device with images allows. */
#define MAX_IMAGES 8
#define MAX_SAMPLERS 8

/* What every device allows one constant buffer. A GPU may have no more for all of them. */
#define MAX_CONSTANT_BYTES 65536

/* One pointer or image parameter of one stage. */
typedef struct
{
  guint buffer;
  guint stage;
  guint parameter;
  const ClxKernelFacts *facts;
  gboolean is_own;
  guint64 stride[3];
} Use;

/* The values of a stage's factors for its last item. FALSE if mad24() would overflow. */
static gboolean
get_factors (const ClxLayout *layout, guint position, guint32 factors[CLX_N_FACTORS])
{
  const ClxFusionStage *stage = &layout->group->stages[position];

  for (guint d = 0; d < 3; d++)
    {
      factors[CLX_FACTOR_SIZE + d] = layout->stages[position].range[d];
      factors[CLX_FACTOR_ID + d] = MAX (layout->stages[position].range[d], 1) - 1;
    }

  for (guint i = 0; i < stage->facts->n_parameters; i++)
    {
      const ClxFusionArgument *argument = &stage->arguments[i];
      gboolean is_known = stage->facts->parameters[i].decides_layout && argument->is_known;

      factors[CLX_FACTOR_PARAMETER + i] =
          is_known ? MIN ((guint64) argument->value, UNKNOWN) : UNKNOWN;
    }

  return clx_model_is_exact (stage->facts->model, factors);
}

/* The part of a stage's range that its guards let through. Returns whether all of them are known.
 */
static gboolean
get_live_range (const ClxLayout *layout, guint position, guint64 live[3])
{
  guint32 factors[CLX_N_FACTORS];

  get_factors (layout, position, factors);
  memcpy (live, layout->stages[position].range, 3 * sizeof *live);
  return clx_model_apply_guards (layout->group->stages[position].facts->model, factors, live);
}

static char *
admit_stage (ClxLayout *layout, guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  const ClxKernelModel *model = stage->facts->model;
  guint64 n_items = 1;

  if (model->obstacle != NULL || model->asks_dimensions != NULL)
    return g_strdup (stage->facts->reason);

  for (guint d = 0; d < 3; d++)
    {
      guint64 size = layout->stages[position].range[d] = d < stage->n_dims ? stage->range[d] : 1;

      if (size > G_MAXINT32 || (n_items *= MAX (size, 1)) > G_MAXINT32)
        return g_strdup_printf ("“%s” has more items than an int can count", stage->name);
    }

  layout->n_dims = MAX (layout->n_dims, stage->n_dims);
  return NULL;
}

static char *
fit_stage (ClxLayout *layout, guint position)
{
  ClxStageLayout *stage = &layout->stages[position];
  const guint64 flat[3] = { layout->n_items, 1, 1 };
  const guint64 *extent = stage->is_flat ? flat : layout->extent;
  guint64 live[3];

  stage->drop_guards = get_live_range (layout, position, live);
  for (guint d = 0; d < 3; d++)
    {
      if (stage->range[d] < extent[d] || live[d] > extent[d])
        return g_strdup_printf ("“%s” runs over a different range than the other stages",
                                layout->group->stages[position].name);
      stage->drop_guards &= live[d] == extent[d];
    }

  return NULL;
}

static char *
find_extent (ClxLayout *layout)
{
  const ClxFusionGroup *group = layout->group;
  char *reason = NULL;

  for (guint i = 0; reason == NULL && i < group->n_stages; i++)
    reason = admit_stage (layout, i);

  for (guint i = 0; reason == NULL && i < group->n_stages; i++)
    {
      guint64 live[3];

      layout->stages[i].is_flat = group->stages[i].n_dims == 1 && layout->n_dims > 1;
      get_live_range (layout, i, live);
      for (guint d = 0; !layout->stages[i].is_flat && d < 3; d++)
        layout->extent[d] = MAX (layout->extent[d], live[d]);
    }

  if (group->n_stages == 0)
    {
      layout->extent[0] = group->buffers[group->reductions[0].from].size_bytes /
                          clx_element_type_get_size (group->reductions[0].from_type);
      layout->extent[1] = layout->extent[2] = 1;
    }

  layout->n_items = layout->extent[0] * layout->extent[1] * layout->extent[2];
  for (guint i = 0; reason == NULL && i < group->n_stages; i++)
    reason = fit_stage (layout, i);

  return reason;
}

/* Whether the index gives every item an element of its own. */
static gboolean
find_strides (const ClxLayout *layout, Use *use)
{
  const ClxPolynomial *index = &use->facts->model->pointers[use->parameter].index;
  guint32 factors[CLX_N_FACTORS];

  if (!use->facts->parameters[use->parameter].own_element ||
      !get_factors (layout, use->stage, factors) ||
      clx_polynomial_evaluate (index, factors) > G_MAXINT32)
    return FALSE;

  use->stride[0] = 1;
  for (guint d = 1; d < 3; d++)
    {
      guint64 least = use->stride[d - 1] * layout->extent[d - 1];

      for (guint i = 0; i < 3; i++)
        factors[CLX_FACTOR_ID + i] = i == d;

      use->stride[d] = layout->stages[use->stage].is_flat || layout->extent[d] <= 1
                           ? least
                           : clx_polynomial_evaluate (index, factors);
      if (use->stride[d] < least)
        return FALSE;
    }

  return TRUE;
}

static GArray *
list_uses (ClxLayout *layout)
{
  GArray *uses = g_array_new (FALSE, FALSE, sizeof (Use));

  for (guint i = 0; i < layout->group->n_stages; i++)
    {
      const ClxFusionStage *stage = &layout->group->stages[i];

      for (guint j = 0; j < stage->facts->n_parameters; j++)
        {
          Use use = { stage->arguments[j].buffer, i, j, stage->facts };

          if (use.buffer == CLX_NO_BUFFER || clx_stage_ignores (stage, j))
            continue;

          use.is_own = find_strides (layout, &use);
          layout->buffers[use.buffer].is_written |= stage->facts->parameters[j].written;
          g_array_append_val (uses, use);
        }
    }

  return uses;
}

/* Whether a value passes between two stages through this use's buffer. */
static gboolean
is_link (const ClxLayout *layout, const GArray *uses, const Use *use)
{
  gboolean is_shared = FALSE;

  for (guint i = 0; i < layout->group->n_reductions; i++)
    is_shared |= layout->group->reductions[i].from == use->buffer;
  for (guint i = 0; i < uses->len; i++)
    is_shared |= g_array_index (uses, Use, i).buffer == use->buffer &&
                 g_array_index (uses, Use, i).stage != use->stage;

  return is_shared && layout->buffers[use->buffer].is_written;
}

static void
choose_strides (ClxLayout *layout, const GArray *uses)
{
  const guint64 dense[3] = { 1, layout->extent[0], layout->extent[0] * layout->extent[1] };
  const guint64 *chosen = NULL;

  for (guint i = 0; layout->group->n_reductions == 0 && i < uses->len; i++)
    {
      const Use *use = &g_array_index (uses, Use, i);
      gboolean decides = use->is_own && is_link (layout, uses, use);

      if (decides || (use->is_own && chosen == NULL))
        chosen = use->stride;
      if (decides)
        break;
    }

  memcpy (layout->stride, chosen != NULL ? chosen : dense, sizeof dense);
  layout->is_dense = memcmp (layout->stride, dense, sizeof dense) == 0;
}

static char *
spell_struct (const ClxKernelModel *model, guint parameter)
{
  ClxRewriter rewriter = { g_string_new (NULL), model->unit };

  clx_rewriter_append_pointee (&rewriter, model->pointers[parameter].symbol);
  return g_string_free (rewriter.out, FALSE);
}

/* Gives the buffer's register the type of this use, or returns whether it has it. */
static gboolean
take_type (ClxLayout *layout, const Use *use)
{
  ClxBufferLayout *buffer = &layout->buffers[use->buffer];
  const ClxKernelModel *model = use->facts->model;
  ClxElementType type = clx_model_get_element_type (model, use->parameter);
  guint width = model->pointers[use->parameter].vector_width;
  gsize element_bytes = model->parameters[use->parameter]->size_bytes * MAX (width, 1);
  const ClxKernelModel *first = layout->group->stages[buffer->stage].facts->model;

  if (!buffer->in_register)
    {
      *buffer = (ClxBufferLayout){ .is_written = buffer->is_written,
                                   .in_register = TRUE,
                                   .stage = use->stage,
                                   .parameter = use->parameter,
                                   .type = type,
                                   .element_bytes = element_bytes };
    }
  else if (!clx_element_type_equal (type, buffer->type) || element_bytes != buffer->element_bytes)
    return FALSE;
  else if (type.width == 0)
    {
      g_autofree char *ours = spell_struct (model, use->parameter);
      g_autofree char *theirs = spell_struct (first, buffer->parameter);

      return first->unit == model->unit && g_str_equal (ours, theirs);
    }

  buffer->is_packed |= width != 0;
  return TRUE;
}

/* Puts the use in a register, or returns why not. */
static char *
place (ClxLayout *layout, const Use *use)
{
  const ClxPointerModel *pointer = &use->facts->model->pointers[use->parameter];
  const char *stage = layout->group->stages[use->stage].name;
  const char *buffer = layout->group->buffers[use->buffer].name;
  const ClxToken *where;

  if (pointer->reason != NULL)
    return g_strdup (pointer->reason);

  where = ((const ClxNode *) pointer->sites->pdata[0])->token;
  if (!use->is_own)
    return clx_format_reason (where, "over this range, items of “%s” may share elements of “%s”",
                              stage, buffer);
  if (memcmp (use->stride, layout->stride, sizeof use->stride) != 0)
    return clx_format_reason (where, "“%s” walks “%s” with a different row stride", stage, buffer);
  if (pointer->tests->len > 0 && layout->group->buffers[use->buffer].size_bytes == 0)
    return clx_format_reason (where, "“%s” tests “%s”, which is empty, for null", stage, buffer);
  if (use->facts->model->parameters[use->parameter]->size_bytes == 0 || !take_type (layout, use))
    return clx_format_reason (where, "“%s” takes “%s” as a different element type", stage, buffer);

  layout->stages[use->stage].in_register[use->parameter] = TRUE;
  return NULL;
}

/* Leaves a written buffer that one stage has to itself in memory. Returns whether that stage only
 * writes it, so that the order of its items cannot matter. */
static gboolean
leave_in_memory (ClxLayout *layout, const GArray *uses, guint buffer)
{
  gboolean is_read = FALSE;

  layout->buffers[buffer].in_register = FALSE;
  for (guint i = 0; i < uses->len; i++)
    {
      const Use *use = &g_array_index (uses, Use, i);

      if (use->buffer == buffer)
        {
          layout->stages[use->stage].in_register[use->parameter] = FALSE;
          is_read |= use->facts->parameters[use->parameter].read;
        }
    }

  return !is_read;
}

static char *
place_all (ClxLayout *layout, const GArray *uses)
{
  g_autoptr (GArray) scattered = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < uses->len; i++)
    {
      const Use *use = &g_array_index (uses, Use, i);
      g_autofree char *reason = place (layout, use);

      if (reason == NULL || !layout->buffers[use->buffer].is_written)
        continue;
      if (is_link (layout, uses, use) || !leave_in_memory (layout, uses, use->buffer))
        return g_steal_pointer (&reason);
      g_array_append_val (scattered, use->buffer);
    }

  for (guint i = 0; i < scattered->len; i++)
    leave_in_memory (layout, uses, g_array_index (scattered, guint, i));

  return NULL;
}

/* The old value is dead if the first stage that uses the buffer assigns it and reads nothing. */
static gboolean
needs_old_value (const ClxLayout *layout, const GArray *uses, guint buffer)
{
  guint first_stage = G_MAXUINT;
  gboolean is_assigned = FALSE;

  for (guint i = 0; i < uses->len; i++)
    {
      const Use *use = &g_array_index (uses, Use, i);
      const ClxParameterFacts *facts = &use->facts->parameters[use->parameter];

      if (use->buffer != buffer || use->stage > first_stage)
        continue;

      first_stage = use->stage;
      if (facts->overwritten && layout->stages[use->stage].drop_guards)
        is_assigned = TRUE;
      else if (facts->read)
        return TRUE;
    }

  return !is_assigned;
}

static char *
place_reduction (ClxLayout *layout, const GArray *uses, const ClxFusionReduction *reduction)
{
  const ClxFusionBuffer *from = &layout->group->buffers[reduction->from];
  ClxBufferLayout *buffer = &layout->buffers[reduction->from];
  gsize element_bytes = clx_element_type_get_size (reduction->from_type);

  for (guint i = 0; i < uses->len; i++)
    if (g_array_index (uses, Use, i).buffer == reduction->into)
      return g_strdup_printf ("a stage uses the buffer that “%s” writes", reduction->name);

  if (from->size_bytes / element_bytes != layout->n_items)
    return g_strdup_printf ("“%s” takes all of “%s”, which is not the range of the stages",
                            reduction->name, from->name);

  if (buffer->in_register &&
      (!clx_element_type_equal (buffer->type, reduction->from_type) ||
       buffer->element_bytes != element_bytes || buffer->type.scalar == CLX_SCALAR_HALF))
    return g_strdup_printf ("“%s” takes “%s” as a different element type", reduction->name,
                            from->name);

  buffer->in_register = reduction->from_type.scalar != CLX_SCALAR_HALF;
  buffer->type = reduction->from_type;
  buffer->element_bytes = element_bytes;
  return NULL;
}

/* Counts as if nothing were shared or left out, and every parameter padded. */
static char *
check_limits (const ClxFusionGroup *group)
{
  gsize size_bytes = (8 + 2 * group->n_reductions) * sizeof (guint64);
  guint n_constants = 0, n_images = 0, n_samplers = 0;
  guint64 constant_bytes = 0;

  for (guint i = 0; i < group->n_stages; i++)
    {
      const ClxKernelModel *model = group->stages[i].facts->model;

      size_bytes += model->asks_size ? group->stages[i].n_dims * sizeof (guint64) : 0;
      for (guint j = 0; j < group->stages[i].facts->n_parameters; j++)
        {
          const ClxParameter *parameter = model->parameters[j];
          gboolean is_value = !clx_type_is_reference (model->pointers[j].symbol->type);
          guint buffer = group->stages[i].arguments[j].buffer;

          if (parameter->is_constant && buffer != CLX_NO_BUFFER)
            constant_bytes += group->buffers[buffer].size_bytes;
          size_bytes += is_value ? MAX (2 * parameter->size_bytes, 8) : 16;
          n_constants += parameter->is_constant;
          n_images += parameter->kind == CLX_PARAMETER_KIND_IMAGE;
          n_samplers += parameter->kind == CLX_PARAMETER_KIND_SAMPLER;
        }
    }

  if (group->n_stages > CLX_MAX_FUSED_STAGES)
    return g_strdup_printf ("one kernel takes at most %u stages", CLX_MAX_FUSED_STAGES);
  if (group->n_stages > 0 &&
      (size_bytes > group->target.max_parameter_bytes || n_images > MAX_IMAGES ||
       n_constants > group->target.max_constant_args || n_samplers > MAX_SAMPLERS))
    return g_strdup ("the merged kernel would pass the device’s limit on parameters");
  if (!group->target.is_cpu && n_constants > 1 && constant_bytes > MAX_CONSTANT_BYTES)
    return g_strdup ("the merged kernel would need more than 64 KiB of constant memory");

  return NULL;
}

static char *
lay_out (ClxLayout *layout)
{
  const ClxFusionGroup *group = layout->group;
  g_autoptr (GArray) uses = NULL;
  char *reason = find_extent (layout);
  guint64 last = 0;

  if (reason != NULL || (reason = check_limits (group)) != NULL ||
      (reason = clx_check_reductions (group)) != NULL)
    return reason;

  uses = list_uses (layout);
  choose_strides (layout, uses);
  reason = place_all (layout, uses);
  for (guint i = 0; reason == NULL && i < group->n_reductions; i++)
    reason = place_reduction (layout, uses, &group->reductions[i]);

  for (guint d = 0; d < 3; d++)
    last += (layout->extent[d] - 1) * layout->stride[d];

  for (guint i = 0; i < group->n_buffers; i++)
    if (layout->buffers[i].in_register)
      {
        ClxBufferLayout *buffer = &layout->buffers[i];

        buffer->needs_old = needs_old_value (layout, uses, i);
        buffer->is_short =
            layout->n_items > 0 && last >= group->buffers[i].size_bytes / buffer->element_bytes;
      }

  return reason;
}

ClxLayout *
clx_layout_new (const ClxFusionGroup *group, char **reason)
{
  g_autoptr (ClxLayout) layout = g_new0 (ClxLayout, 1);

  layout->group = group;
  layout->n_dims = 1;
  layout->stages = g_new0 (ClxStageLayout, group->n_stages);
  layout->buffers = g_new0 (ClxBufferLayout, group->n_buffers);
  *reason = lay_out (layout);
  return *reason == NULL ? g_steal_pointer (&layout) : NULL;
}

void
clx_layout_free (ClxLayout *layout)
{
  g_free (layout->stages);
  g_free (layout->buffers);
  g_free (layout);
}

char *
clx_fusion_group_check (const ClxFusionGroup *group)
{
  char *reason;
  g_autoptr (ClxLayout) layout = clx_layout_new (group, &reason);

  return layout == NULL ? reason : NULL;
}

gboolean
clx_layout_holds (const ClxLayout *layout, guint buffer, guint first, guint end)
{
  for (guint s = first; s < end; s++)
    for (guint i = 0; i < layout->group->stages[s].facts->n_parameters; i++)
      if (layout->stages[s].in_register[i] &&
          layout->group->stages[s].arguments[i].buffer == buffer)
        return TRUE;

  return FALSE;
}

gboolean
clx_layout_carries (const ClxLayout *layout, guint buffer, guint cut)
{
  return layout->buffers[buffer].is_written && clx_layout_holds (layout, buffer, 0, cut) &&
         clx_layout_holds (layout, buffer, cut, layout->group->n_stages);
}

gboolean
clx_layout_reaches_memory (const ClxLayout *layout)
{
  for (guint s = 0; s < layout->group->n_stages; s++)
    {
      const ClxFusionStage *stage = &layout->group->stages[s];

      for (guint i = 0; i < stage->facts->n_parameters; i++)
        if (stage->arguments[i].buffer != CLX_NO_BUFFER && !clx_stage_ignores (stage, i) &&
            !layout->stages[s].in_register[i])
          return TRUE;
    }

  return FALSE;
}
