/* Decides which buffers of a group live in registers. The rule: a buffer that the group writes and
 * that two stages use must be reached only at each item's own element, the same one in every stage.
 * Then no item can see another's work, and running the stages item by item changes nothing. */

#include "clexec/source/generate/clx-fusion-legality-private.h"

#include "clexec/source/generate/clx-rewrite-private.h"

#define REDUCTION G_MAXUINT

/* Up to these sizes, moving a whole element costs no more than reaching a part of it, and moving
 * it every time costs less than merging saves. */
#define CACHE_LINE_BYTES 64
#define MAX_NEEDLESS_BYTES 8

/* The stage, or REDUCTION, that makes an access. */
typedef struct
{
  guint stage;
  const ClxAccessEntry *access;
} Use;

/* All that a group does with one buffer. */
typedef struct
{
  ClxLayout *layout;
  guint number;
  const ClxFusionBuffer *buffer;
  GArray *uses;       /* Use, in the order of an item */
  GArray *patterns;   /* ClxPattern, for each of those */
  gboolean is_shared; /* with another phase */
  const ClxFusionReduction *reduction;
} Uses;

static Use
get_use (const Uses *self, guint index)
{
  return g_array_index (self->uses, Use, index);
}

static const ClxKernelModel *
get_model (const Uses *self, Use use)
{
  return self->layout->group->stages[use.stage].facts->model;
}

/* A sentence about one use, from a format that takes the names of the stage and of the buffer. */
#define explain(self, use, format)                                                                 \
  clx_format_reason ((use).access->node->token, format,                                            \
                     (self)->layout->group->stages[(use).stage].name, (self)->buffer->name)

static void
spread (const ClxLayout *layout, gint64 step, gint64 steps[3])
{
  for (guint d = 0; d < 3; d++)
    {
      steps[d] = layout->extent[d] > 1 ? step : 0;
      step *= d < 2 ? (gint64) layout->extent[d] : 0;
    }
}

static void
collect (Uses *self)
{
  const ClxLayout *layout = self->layout;

  for (guint i = 0; i < self->uses->len; i++)
    {
      Use use = get_use (self, i);
      ClxPattern pattern = layout->stages[use.stage].memo->patterns[use.access->number];

      /* The pixels of a flat stage would all be in the first row. */
      if (layout->stages[use.stage].is_flat && pattern.is_exact)
        {
          pattern.is_exact = ABS (pattern.factors[0]) <= G_MAXINT32 &&
                             (use.access->site != CLX_SITE_IMAGE || !pattern.is_made);
          spread (layout, pattern.is_exact ? pattern.factors[0] : 0, pattern.factors);
        }

      g_array_append_val (self->patterns, pattern);
    }
}

/* Whether a value passes from one stage to another through the buffer. */
static gboolean
is_link (const Uses *self)
{
  return self->layout->buffers[self->number].is_written &&
         (self->reduction != NULL || self->is_shared ||
          get_use (self, 0).stage != get_use (self, self->uses->len - 1).stage);
}

/* Blames the first access with which the items' elements come to meet. */
static char *
explain_overlap (const Uses *self)
{
  const ClxPattern *patterns = (const ClxPattern *) self->patterns->data;
  guint n_fitting = 0, first_of_stage = 0;
  ClxElementMap map;
  Use use;

  while (clx_element_map_find (&map, patterns, n_fitting + 1, self->layout->extent))
    n_fitting++;

  use = get_use (self, n_fitting);
  if (self->reduction != NULL && use.stage == REDUCTION)
    return g_strdup_printf ("“%s” takes “%s” element by element, which is not how the stages go "
                            "through it",
                            self->reduction->name, self->buffer->name);
  if (use.access->site == CLX_SITE_IMAGE)
    return explain (self, use,
                    "“%s” reaches “%s” elsewhere than at the item’s own pixel, by integer "
                    "coordinates and a nearest sampler");
  if (!patterns[n_fitting].is_exact && use.access->index[0]->is_linear)
    return explain (
        self, use,
        "the index of “%s” into “%s” may overflow, runs through a long loop, or takes a "
        "value that changes from run to run");
  if (!patterns[n_fitting].is_exact)
    return patterns[n_fitting].is_near
               ? explain (self, use, "“%s” may reach other items’ elements of “%s”")
               : explain (self, use,
                          "the index of “%s” into “%s” comes from data, or has another form than "
                          "ids times strides plus offsets");

  while (get_use (self, first_of_stage).stage != use.stage)
    first_of_stage++;

  return clx_element_map_find (&map, patterns + first_of_stage, n_fitting + 1 - first_of_stage,
                               self->layout->extent)
             ? explain (self, use,
                        "“%s” reaches other items’ elements of “%s”, by another stride or offset "
                        "than the stages before it")
             : explain (self, use, "“%s” may reach other items’ elements of “%s”");
}

static char *
spell_struct (const ClxKernelModel *model, guint parameter)
{
  ClxRewriter rewriter = { g_string_new (NULL), model->unit };

  clx_rewriter_append_pointee (&rewriter, model->pointers[parameter].symbol);
  return g_string_free (rewriter.out, FALSE);
}

/* Generated code declares a struct with the words of the parameter, less its address space. */
static gboolean
can_spell_struct (const ClxSymbol *parameter)
{
  for (const ClxToken *token = parameter->first; token < parameter->name; token++)
    if (clx_token_is_in (token, " global __global constant __constant "))
      return TRUE;

  return FALSE;
}

static char *
choose_struct (const Uses *self, ClxBufferLayout *buffer)
{
  Use first = get_use (self, 0);
  g_autofree char *name = spell_struct (get_model (self, first), first.access->parameter);

  for (guint i = 0; i < self->uses->len; i++)
    {
      Use use = get_use (self, i);
      const ClxKernelModel *model = use.stage != REDUCTION ? get_model (self, use) : NULL;
      g_autofree char *other = model != NULL ? spell_struct (model, use.access->parameter) : NULL;

      if (model == NULL || model->unit != get_model (self, first)->unit ||
          !clx_model_points_to (model, use.access->parameter, use.access->type) ||
          !g_str_equal (name, other))
        return explain (self, model != NULL ? use : first,
                        "“%s” takes “%s” as a different element type");
      if (!can_spell_struct (model->pointers[use.access->parameter].symbol))
        return explain (self, use, "“%s” hides in a typedef the address space of “%s”");
    }

  buffer->stage = first.stage;
  buffer->parameter = first.access->parameter;
  buffer->unit_bytes = first.access->size_bytes;
  return NULL;
}

/* The largest power of two that divides the place of every run. */
static gint64
find_alignment (const ClxElementMap *map)
{
  gint64 bits =
      map->first | map->steps[0] | map->steps[1] | map->steps[2] | map->plane_step | map->run_bytes;

  return bits & -bits;
}

/* The widest vector that the stages use, as a CPU's memory may be aligned for no wider. */
static char *
choose_number (const Uses *self, ClxBufferLayout *buffer)
{
  ClxElementType first = get_use (self, 0).access->type->element;
  gint64 alignment_bytes = find_alignment (&buffer->map);
  gint64 n_scalars = buffer->map.run_bytes / clx_scalar_get_size (first.scalar);
  gboolean is_uniform = TRUE;

  buffer->type = first;
  for (guint i = 0; i < self->uses->len; i++)
    {
      Use use = get_use (self, i);
      const ClxType *type = use.access->type;

      if (type->kind != CLX_KIND_NUMBER || type->is_enum || type->element.scalar != first.scalar)
        return explain (self, use.stage != REDUCTION ? use : get_use (self, 0),
                        "“%s” takes “%s” as a different element type");
      if (use.access->site == CLX_SITE_CALL && first.scalar == CLX_SCALAR_HALF)
        return explain (self, use, "“%s” converts halves as it accesses “%s”");

      is_uniform &= type->element.width == first.width;
      buffer->type.width = MAX (buffer->type.width, type->element.width);
    }

  buffer->alignment_bytes = clx_element_type_get_size (buffer->type);
  if ((buffer->type.width == 3 && !is_uniform) ||
      (gint64) buffer->alignment_bytes > alignment_bytes)
    buffer->type.width = 1;
  if (!self->layout->group->target.is_cpu && buffer->type.width == 1 && n_scalars <= 16 &&
      buffer->map.run_bytes == alignment_bytes)
    buffer->type.width = n_scalars;

  buffer->unit_bytes = clx_element_type_get_size (buffer->type);
  buffer->alignment_bytes = MAX (buffer->alignment_bytes, buffer->unit_bytes);
  return NULL;
}

static gboolean
is_aligned (const Uses *self, const ClxElementMap *map, guint index)
{
  const ClxPattern *pattern = &g_array_index (self->patterns, ClxPattern, index);
  gint64 size_bytes = clx_access_get_type_size (pattern->access);
  ClxElementOffset offset;
  gboolean aligned =
      clx_element_map_locate (map, pattern, &offset) && offset.first % size_bytes == 0;

  for (guint i = 0; i < CLX_MAX_LOOP_DEPTH; i++)
    aligned &= offset.round_factors[i] % size_bytes == 0;

  return aligned;
}

static gboolean
is_made_of (const ClxElementMap *map, gint64 size_bytes)
{
  return map->first % size_bytes == 0 && map->steps[0] % size_bytes == 0 &&
         map->steps[1] % size_bytes == 0 && map->steps[2] % size_bytes == 0 &&
         map->plane_step % size_bytes == 0 && map->run_bytes % size_bytes == 0;
}

static char *
fit_memory (const Uses *self, ClxBufferLayout *buffer)
{
  const ClxElementMap *map = &buffer->map;
  const ClxLayout *layout = self->layout;
  gint64 low = map->first, end = low + map->plane_step * (map->n_planes - 1) + map->run_bytes;
  gint64 dense[3];

  for (guint d = 0; d < 3; d++)
    *(map->steps[d] < 0 ? &low : &end) += map->steps[d] * ((gint64) layout->extent[d] - 1);

  spread (layout, map->run_bytes, dense);
  buffer->is_dense = memcmp (dense, map->steps, sizeof dense) == 0;
  buffer->is_short = layout->n_items > 0 && (low < 0 || end > (gint64) self->buffer->size_bytes);
  if (layout->group->n_stages == 0)
    return NULL;

  /* Where a run lies outside, it must do so as a whole. */
  if (!is_made_of (map, buffer->is_short ? map->run_bytes : (gint64) buffer->unit_bytes) ||
      (buffer->is_short && self->buffer->size_bytes % map->run_bytes != 0))
    return g_strdup_printf ("the items’ elements do not fit “%s” evenly", self->buffer->name);
  if ((MAX (end, (gint64) self->buffer->size_bytes) - MIN (low, 0)) / buffer->unit_bytes >
      G_MAXUINT32)
    return g_strdup_printf ("“%s” has more elements than a uint can count", self->buffer->name);

  for (guint i = 0; i < self->uses->len; i++)
    if (get_use (self, i).stage != REDUCTION && !is_aligned (self, map, i))
      return explain (self, get_use (self, i), "“%s” goes through its element of “%s” unevenly");

  return NULL;
}

static char *
choose_pixel (const Uses *self, ClxBufferLayout *buffer)
{
  ClxScalar scalar = self->buffer->shape.type.scalar;
  gboolean rounds =
      self->buffer->storage == CLX_STORAGE_NORMALIZED_IMAGE || scalar == CLX_SCALAR_HALF;

  buffer->type.width = 4;
  buffer->type.scalar = rounds || scalar == CLX_SCALAR_FLOAT ? CLX_SCALAR_FLOAT
                        : clx_scalar_is_signed (scalar)      ? CLX_SCALAR_INT
                                                             : CLX_SCALAR_UINT;
  buffer->unit_bytes = buffer->alignment_bytes = clx_element_type_get_size (buffer->type);
  if (!buffer->is_written)
    return NULL;

  if (rounds)
    return g_strdup_printf ("the image “%s” rounds what is written to it, each driver in its own "
                            "way; an image of floats would merge",
                            self->buffer->name);
  if (buffer->coverage.reads_old || !buffer->coverage.is_complete)
    return g_strdup_printf ("some pixels of “%s” may be read before they are written, or stay as "
                            "they were, and no kernel can both read and write an image",
                            self->buffer->name);

  for (guint i = 0; i < self->uses->len; i++)
    if (get_use (self, i).stage != REDUCTION &&
        !g_str_equal (strstr (get_use (self, i).access->node->token->text, "image") +
                          strlen ("image"),
                      clx_pixel_get_suffix (buffer->type)))
      return explain (self, get_use (self, i), "“%s” takes the pixels of “%s” as another type");

  return NULL;
}

/* Why a parameter that is given the buffer cannot do without its address, or NULL. */
static char *
check_parameters (const Uses *self)
{
  const ClxFusionGroup *group = self->layout->group;

  for (guint s = 0; s < group->n_stages; s++)
    for (guint i = 0; i < group->stages[s].facts->n_parameters; i++)
      {
        const ClxKernelModel *model = group->stages[s].facts->model;

        if (group->stages[s].arguments[i].buffer != self->number)
          continue;
        if (model->pointers[i].held != NULL)
          return clx_model_explain_held (model, i);
        if (model->pointers[i].is_tested && self->buffer->size_bytes == 0)
          return g_strdup_printf ("“%s” tests “%s”, which is empty, for null",
                                  group->stages[s].name, self->buffer->name);
      }

  return NULL;
}

/* Gives the buffer a register, or returns why not. @is_own is set if items keep to themselves. */
static char *
find_register (const Uses *self, ClxBufferLayout *buffer, gboolean *is_own)
{
  const ClxPattern *patterns = (const ClxPattern *) self->patterns->data;
  const ClxType *type = get_use (self, 0).access->type;
  char *reason = check_parameters (self);

  *is_own =
      clx_element_map_find (&buffer->map, patterns, self->patterns->len, self->layout->extent);
  if (reason != NULL || !*is_own)
    return reason != NULL ? reason : explain_overlap (self);

  buffer->coverage = clx_element_map_cover (&buffer->map, patterns, self->patterns->len);
  if (clx_layout_is_image (self->layout, self->number))
    return choose_pixel (self, buffer);

  reason = type->kind == CLX_KIND_NUMBER && !type->is_enum ? choose_number (self, buffer)
                                                           : choose_struct (self, buffer);
  return reason != NULL ? reason : fit_memory (self, buffer);
}

static gboolean
has_extent_of_image (const ClxLayout *layout, const ClxShape *shape)
{
  for (guint d = 0; d < shape->n_axes; d++)
    if (layout->extent[d] != shape->axes[shape->n_axes - 1 - d])
      return FALSE;

  return TRUE;
}

/* A reduction is one more use, which reads one element for each item, in order. */
static char *
add_reduction (Uses *self, ClxAccessEntry *access)
{
  const ClxLayout *layout = self->layout;
  gboolean is_image = clx_layout_is_image (layout, self->number);
  ClxElementType type = self->reduction->from_type;
  ClxPattern pattern = { access, TRUE, TRUE, TRUE };
  Use use = { REDUCTION, access };

  *access = (ClxAccessEntry){ .reads = TRUE,
                              .size_bytes = is_image ? 1 : clx_element_type_get_size (type),
                              .components = CLX_ALL_COMPONENTS,
                              .type = clx_type_get_number (type.scalar, type.width) };
  if (is_image ? !has_extent_of_image (layout, &self->buffer->shape) ||
                     clx_shape_get_n_elements (&self->buffer->shape) != layout->n_items
               : self->buffer->size_bytes / access->size_bytes != layout->n_items)
    return g_strdup_printf ("“%s” takes all of “%s”, which is not the range of the stages",
                            self->reduction->name, self->buffer->name);

  spread (layout, access->size_bytes, pattern.factors);
  g_array_append_val (self->uses, use);
  g_array_append_val (self->patterns, pattern);
  return NULL;
}

/* Whether the data decides on all of its writes, or without any, on all of its reads. */
static gboolean
may_be_rare (const Uses *self, const ClxBufferLayout *buffer)
{
  for (guint i = 0; i < self->uses->len; i++)
    if (get_use (self, i).access->writes == buffer->is_written &&
        !(get_use (self, i).access->condition->dependence & CLX_DEPENDS_ON_DATA))
      return FALSE;

  return TRUE;
}

/* Whether a register would add loads and stores to what the stages do. */
static gboolean
is_better_in_memory (const Uses *self, const ClxBufferLayout *buffer)
{
  gint64 size_bytes = buffer->map.n_planes * buffer->map.run_bytes;

  if (self->reduction != NULL || (self->is_shared && buffer->is_written))
    return FALSE;
  if (clx_layout_is_image (self->layout, self->number))
    return !is_link (self);

  return !buffer->coverage.is_complete &&
         ((buffer->is_written && !is_link (self)) || size_bytes > CACHE_LINE_BYTES ||
          (size_bytes > MAX_NEEDLESS_BYTES && may_be_rare (self, buffer)));
}

static gboolean
may_scatter (const Uses *self)
{
  for (guint i = 0; i < self->uses->len; i++)
    if (get_use (self, i).access->reads ||
        self->layout->stages[get_use (self, i).stage].memo->takes_rounds)
      return FALSE;

  return TRUE;
}

static char *
place (Uses *self)
{
  ClxLayout *layout = self->layout;
  ClxBufferLayout *buffer = &layout->buffers[self->number];
  gboolean is_image = clx_layout_is_image (layout, self->number), is_own, is_touched = FALSE;
  g_autofree char *reason = NULL;
  ClxAccessEntry reading;

  collect (self);
  if (self->reduction != NULL && (reason = add_reduction (self, &reading)) != NULL)
    return g_steal_pointer (&reason);

  /* A reduction converts halves as it loads them. */
  if (self->reduction != NULL && !is_image && self->reduction->from_type.scalar == CLX_SCALAR_HALF)
    return buffer->is_written ? g_strdup_printf ("“%s” takes the halves of “%s” from memory",
                                                 self->reduction->name, self->buffer->name)
                              : NULL;

  /* Guards may leave no item that writes it, and then no item has an element to store. */
  for (guint i = 0; i < self->patterns->len; i++)
    is_touched |= g_array_index (self->patterns, ClxPattern, i).is_made;
  buffer->is_written &= is_touched || is_image || layout->n_items == 0;

  reason = find_register (self, buffer, &is_own);
  buffer->in_register = reason == NULL && !is_better_in_memory (self, buffer);
  buffer->is_own_in_memory = reason == NULL && !buffer->in_register && !is_image &&
                             buffer->type.width != 0 && buffer->map.n_planes == 1;
  for (guint i = 0; buffer->in_register && i < self->uses->len; i++)
    if (get_use (self, i).stage != REDUCTION)
      layout->stages[get_use (self, i).stage].in_register |= (guint64) 1
                                                             << get_use (self, i).access->parameter;

  if (buffer->is_written)
    return buffer->in_register || (reason == NULL && !is_image) ||
                   (!is_link (self) && ((is_own && !is_image) || may_scatter (self)))
               ? NULL
           : reason != NULL ? g_steal_pointer (&reason)
                            : g_strdup_printf ("a stage reads and writes “%s”", self->buffer->name);
  if (buffer->in_register || self->reduction == NULL)
    return NULL;

  /* The stages read the memory, and the register is the reduction's alone. */
  g_array_remove_range (self->uses, 0, self->uses->len - 1);
  g_array_remove_range (self->patterns, 0, self->patterns->len - 1);
  *buffer = (ClxBufferLayout){ .in_register = TRUE, .coverage.reads_old = TRUE };
  clx_element_map_find (&buffer->map, (const ClxPattern *) self->patterns->data, 1, layout->extent);
  g_free (is_image ? choose_pixel (self, buffer) : choose_number (self, buffer));
  return is_image ? NULL : fit_memory (self, buffer);
}

static void
list_uses (ClxLayout *layout, GArray **all)
{
  for (guint s = 0; s < layout->group->n_stages; s++)
    {
      const ClxFusionStage *stage = &layout->group->stages[s];
      const GPtrArray *accesses = stage->facts->model->accesses;

      for (guint i = 0; i < accesses->len; i++)
        {
          Use use = { s, accesses->pdata[i] };
          guint buffer = stage->arguments[use.access->parameter].buffer;

          if (buffer == CLX_NO_BUFFER)
            continue;

          layout->buffers[buffer].is_written |= use.access->writes;
          if (use.access->writes)
            layout->buffers[buffer].last_writer = s;
          g_array_append_val (all[buffer], use);
        }
    }
}

static void
find_removed (ClxLayout *layout, guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];

  layout->stages[position].removed = layout->stages[position].in_register;
  for (guint i = 0; i < stage->facts->n_parameters; i++)
    {
      const ClxPointerModel *pointer = &stage->facts->model->pointers[i];
      guint buffer = stage->arguments[i].buffer;

      if (buffer != CLX_NO_BUFFER && pointer->accesses->len == 0 && pointer->held == NULL &&
          (!pointer->is_tested || layout->group->buffers[buffer].size_bytes > 0))
        layout->stages[position].removed |= (guint64) 1 << i;
    }
}

static char *
place_all (ClxLayout *layout, GArray **all, const gboolean *is_shared)
{
  const ClxFusionGroup *group = layout->group;
  g_autoptr (GArray) patterns = g_array_new (FALSE, FALSE, sizeof (ClxPattern));
  char *reason = NULL;

  for (guint i = 0; i < group->n_reductions; i++)
    if (all[group->reductions[i].into]->len > 0)
      return g_strdup_printf ("a stage uses the buffer that “%s” writes",
                              group->reductions[i].name);

  for (guint i = 0; reason == NULL && i < group->n_buffers; i++)
    {
      Uses uses = { layout,
                    i,
                    &group->buffers[i],
                    all[i],
                    g_array_set_size (patterns, 0),
                    is_shared != NULL && is_shared[i] };

      for (guint j = 0; j < group->n_reductions; j++)
        uses.reduction = group->reductions[j].from == i ? &group->reductions[j] : uses.reduction;
      if (all[i]->len > 0 || uses.reduction != NULL)
        reason = place (&uses);
    }

  return reason;
}

char *
clx_layout_place_buffers (ClxLayout *layout, const gboolean *is_shared)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  char *reason;

  for (guint i = 0; i < layout->group->n_buffers; i++)
    g_ptr_array_add (all, g_array_new (FALSE, FALSE, sizeof (Use)));

  list_uses (layout, (GArray **) all->pdata);
  reason = place_all (layout, (GArray **) all->pdata, is_shared);
  for (guint i = 0; i < layout->group->n_stages; i++)
    find_removed (layout, i);

  return reason;
}

gboolean
clx_layout_holds (const ClxLayout *layout, guint buffer, guint first, guint end)
{
  for (guint s = first; s < end; s++)
    for (guint i = 0; i < layout->group->stages[s].facts->n_parameters; i++)
      if ((layout->stages[s].in_register >> i & 1) &&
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
clx_layout_stage_reaches_memory (const ClxLayout *layout, guint stage)
{
  for (guint i = 0; i < layout->group->stages[stage].facts->n_parameters; i++)
    if (layout->group->stages[stage].arguments[i].buffer != CLX_NO_BUFFER &&
        !(layout->stages[stage].removed >> i & 1))
      return TRUE;

  return FALSE;
}

gboolean
clx_layout_reaches_memory (const ClxLayout *layout)
{
  for (guint s = 0; s < layout->group->n_stages; s++)
    if (clx_layout_stage_reaches_memory (layout, s))
      return TRUE;

  return FALSE;
}

/* Whether the next round of a loop would see what this one leaves. */
static gboolean
is_carried_round (const ClxLayout *layout, guint buffer)
{
  return layout->group->is_repeated && layout->buffers[buffer].coverage.reads_old;
}

gboolean
clx_layout_stores (const ClxLayout *layout, guint number)
{
  const ClxBufferLayout *buffer = &layout->buffers[number];

  return buffer->in_register && buffer->is_written &&
         (layout->group->buffers[number].needed_after || is_carried_round (layout, number));
}

gboolean
clx_layout_loads (const ClxLayout *layout, guint number)
{
  const ClxBufferLayout *buffer = &layout->buffers[number];

  return buffer->in_register &&
         (buffer->coverage.reads_old ||
          (clx_layout_stores (layout, number) && !buffer->coverage.is_complete)) &&
         (layout->group->buffers[number].defined_before || layout->group->is_repeated ||
          !buffer->is_written);
}
