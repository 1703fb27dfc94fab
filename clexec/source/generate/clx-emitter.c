#include "clexec/source/generate/clx-emitter-private.h"

#include "clexec/source/region/clx-find-mappings-private.h"
#include "clexec/source/region/clx-window-access-private.h"
#include "clexec/source/tile/clx-tile-access-private.h"

#define CACHE_LINE_BYTES 64

/* @stage counts through the whole group. */
static ClxRewriter
get_rewriter (const ClxEmitter *self, guint stage, GString *out)
{
  return (ClxRewriter){ out, self->group->stages[stage].facts->model->unit, self->programs[stage],
                        self->group->target.is_cpu };
}

static void
copy_stage (ClxEmitter *self, guint number, const ClxRewriter *rewriter, GPtrArray *copies)
{
  const ClxTilePhase *phase =
      self->tiling != NULL ? &self->tiling->phases[self->group->stages[number].phase] : NULL;
  const ClxLayout *layout = phase != NULL ? phase->layout
                            : self->row_phases != NULL
                                ? self->row_phases[self->group->stages[number].phase]
                                : self->layout;
  ClxCopyRequest request = { layout, number - layout->first_stage,
                             phase != NULL ? CLX_COPY_BORDER : CLX_COPY_PLAIN, self->tiling,
                             rewriter };

  self->literals[number] = clx_copy_stage (&request, copies).literals;
  if (phase != NULL)
    {
      ClxStageCopy inner;

      request.kind = CLX_COPY_INNER;
      inner = clx_copy_stage (&request, copies);
      self->literals[number] |= inner.literals;
      self->n_lanes[number] = inner.n_lanes;
    }
}

static void
append_program (ClxEmitter *self, guint first)
{
  g_autoptr (GPtrArray) copies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) clx_function_copy_free);
  ClxRewriter rewriter = get_rewriter (self, first, self->text);

  for (guint i = first; i < self->group->n_stages; i++)
    if (self->programs[i] == first)
      copy_stage (self, i, &rewriter, copies);

  clx_rewriter_append_program (&rewriter, copies);
}

/* clx_writeN() leaves in a register what would be read back from image N: integers are saturated,
 * and missing channels filled in. */
static void
append_pixel_writer (ClxEmitter *self, const ClxLayout *layout, guint number)
{
  ClxElementType stored = self->group->buffers[number].shape.type;
  const char *type = clx_element_type_get_name (layout->buffers[number].type);

  g_string_append_printf (self->text, "void clx_write%u (void *pixel, %s v)\n{\n", number, type);
  if (clx_scalar_get_size (stored.scalar) < sizeof (gint32))
    g_string_append_printf (self->text, "  v = convert_%s (convert_%s4_sat (v));\n", type,
                            clx_scalar_get_name (stored.scalar));

  g_string_append_printf (self->text, "  *(%s *) pixel = (%s) (v.%.*s%s);\n}\n", type, type,
                          stored.width, "xyzw",
                          clx_target_get_missing_channels (&self->group->target, stored));
}

/* What the copies of the stages need for the images that are in registers. */
static void
append_image_functions (ClxEmitter *self)
{
  guint n_layouts = self->tiling != NULL ? self->tiling->n_phases : 1;
  gboolean has_sampler = FALSE;

  for (guint i = 0; i < self->group->n_buffers; i++)
    for (guint l = 0; l < n_layouts; l++)
      {
        const ClxLayout *layout =
            self->tiling != NULL ? self->tiling->phases[l].layout : self->layout;

        if (!layout->buffers[i].in_register || !clx_layout_is_image (layout, i))
          continue;

        if (layout->buffers[i].is_written)
          append_pixel_writer (self, layout, i);
        has_sampler |= !layout->buffers[i].is_written;
        break;
      }

  if (has_sampler)
    g_string_append (self->text, "constant sampler_t clx_nearest = CLK_NORMALIZED_COORDS_FALSE | "
                                 "CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n");
}

static gboolean
sets_state (const ClxTranslationUnit *unit)
{
  return unit->sets_extensions || unit->sets_contraction;
}

/* A program's pragmas are undone to the state that the standard starts in, which a driver's own
 * header may have left. So the programs without any come first, and generated code comes last. */
static void
append_programs (ClxEmitter *self)
{
  const ClxFusionGroup *group = self->group;

  for (int with_state = FALSE; with_state <= TRUE; with_state++)
    for (guint i = 0; i < group->n_stages; i++)
      if (self->programs[i] == i && sets_state (group->stages[i].facts->model->unit) == with_state)
        append_program (self, i);

  for (guint i = 0; i < group->n_stages; i++)
    if (self->programs[i] == i)
      {
        ClxRewriter rewriter = get_rewriter (self, i, self->text);

        clx_rewriter_append_extensions (&rewriter);
      }

  g_string_append (self->text, "#ifdef cl_khr_fp64\n"
                               "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                               "#endif\n");
}

void
clx_emit_register_types (ClxEmitter *self)
{
  for (guint i = 0; i < self->group->n_buffers; i++)
    {
      const ClxBufferLayout *buffer = &self->layout->buffers[i];
      guint stage = self->layout->first_stage + buffer->stage;

      if (!buffer->in_register)
        continue;

      clx_emit (self, "  typedef ");
      if (buffer->type.width != 0)
        clx_emit (self, "%s", clx_element_type_get_name (buffer->type));
      else
        {
          ClxRewriter rewriter = get_rewriter (self, stage, self->body);

          clx_rewriter_append_pointee (
              &rewriter,
              self->group->stages[stage].facts->model->pointers[buffer->parameter].symbol);
        }

      clx_emit (self, " clx_t%u;\n", i);
    }
}

static void
start (ClxEmitter *self, const ClxFusionGroup *group, const ClxLayout *layout,
       const ClxTiling *tiling, const ClxLayout *const *row_phases)
{
  *self = (ClxEmitter){
    .group = group,
    .tiling = tiling,
    .layout = layout,
    .row_phases = row_phases,
    .text = g_string_new (NULL),
    .signature = g_string_new (NULL),
    .body = g_string_new (NULL),
    .arguments = g_array_new (FALSE, FALSE, sizeof (ClxFusedArgument)),
    .declared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .programs = g_new0 (guint, group->n_stages),
    .literals = g_new0 (guint64, group->n_stages),
    .n_lanes = g_new0 (guint, group->n_stages),
  };

  /* GPUs compute faster in 32 bits; on CPUs a narrow index hinders the vectoriser. */
  clx_rewrite_append_prelude (
      self->text, group->target.is_cpu || layout->n_items > G_MAXINT32 ? "size_t" : "uint",
      group->target.is_cpu);

  for (guint i = 0; i < group->n_stages; i++)
    while (group->stages[self->programs[i]].facts->model->unit !=
           group->stages[i].facts->model->unit)
      self->programs[i]++;

  append_image_functions (self);
  if (clx_fusion_group_is_partial (group))
    clx_window_append_functions (self->text);
  if (tiling != NULL)
    clx_tiling_append_functions (tiling, self->text);

  append_programs (self);
}

void
clx_emitter_init (ClxEmitter *self, const ClxLayout *layout, const ClxTiling *tiling)
{
  start (self, tiling != NULL ? tiling->group : layout->group, layout, tiling, NULL);
  if (tiling == NULL)
    clx_emit_register_types (self);
}

void
clx_emitter_init_for_phases (ClxEmitter *self, const ClxFusionGroup *group,
                             const ClxLayout *const *row_phases)
{
  start (self, group, row_phases[0], NULL, row_phases);
}

void
clx_emitter_clear (ClxEmitter *self)
{
  g_string_free (self->text, TRUE);
  g_string_free (self->signature, TRUE);
  g_string_free (self->body, TRUE);
  g_array_unref (self->arguments);
  g_hash_table_unref (self->declared);
  g_free (self->programs);
  g_free (self->literals);
  g_free (self->n_lanes);
}

/* Takes @name. Without a @type, the declaration is that of the argument's stage and parameter. */
static const char *
declare (ClxEmitter *self, char *name, const char *type, ClxFusedArgument argument)
{
  g_autofree char *owned = name;
  gpointer known, position;

  if (g_hash_table_lookup_extended (self->declared, name, &known, &position))
    {
      ClxFusedArgument *earlier =
          &g_array_index (self->arguments, ClxFusedArgument, GPOINTER_TO_UINT (position));

      earlier->read |= argument.read;
      earlier->written |= argument.written;
      return known;
    }

  g_string_append (self->signature, self->arguments->len > 0 ? ",\n    " : "");
  if (type != NULL)
    g_string_append_printf (self->signature, "%s %s", type, name);
  else
    {
      const ClxKernelModel *model = self->group->stages[argument.stage].facts->model;
      ClxRewriter rewriter = get_rewriter (self, argument.stage, self->signature);

      clx_rewriter_append_parameter (&rewriter, model->pointers[argument.parameter].symbol, name);
    }

  g_hash_table_insert (self->declared, g_steal_pointer (&owned),
                       GUINT_TO_POINTER (self->arguments->len));
  g_array_append_val (self->arguments, argument);
  return name;
}

const char *
clx_emitter_use_size (ClxEmitter *self, const char *name, guint64 size)
{
  return declare (self, g_strdup (name), "ulong",
                  (ClxFusedArgument){ CLX_FUSED_ARGUMENT_SIZE, .size = size });
}

const char *
clx_emitter_use_value (ClxEmitter *self, guint buffer, ClxPartValue value)
{
  const ClxFusedArgument *arguments = (const ClxFusedArgument *) self->arguments->data;
  guint index = 0;

  while (index < self->arguments->len &&
         (arguments[index].kind != CLX_FUSED_ARGUMENT_PART || arguments[index].buffer != buffer ||
          memcmp (&arguments[index].value, &value, sizeof value) != 0))
    index++;

  return declare (self, g_strdup_printf ("clx_part%u", index), "ulong",
                  (ClxFusedArgument){ CLX_FUSED_ARGUMENT_PART, buffer, .value = value });
}

const char *
clx_emitter_use_buffer (ClxEmitter *self, guint buffer, gboolean read, gboolean written)
{
  return declare (self, g_strdup_printf ("clx_b%u", buffer),
                  written || self->layout->buffers[buffer].is_written
                      ? "global void *restrict"
                      : "global const void *restrict",
                  (ClxFusedArgument){ CLX_FUSED_ARGUMENT_BUFFER, buffer, read, written });
}

/* With “restrict”, a compiler may move a load across the barrier. */
void
clx_emitter_share_buffer (ClxEmitter *self, guint buffer)
{
  declare (self, g_strdup_printf ("clx_b%u", buffer), "global void *",
           (ClxFusedArgument){ CLX_FUSED_ARGUMENT_BUFFER, buffer, FALSE, TRUE });
}

const char *
clx_emitter_use_scratch (ClxEmitter *self, gboolean written)
{
  return declare (self, g_strdup ("clx_parts"), "global clx_total *restrict",
                  (ClxFusedArgument){ CLX_FUSED_ARGUMENT_SCRATCH, 0, !written, written });
}

void
clx_emit_prefetch (ClxEmitter *self, guint buffer, gint64 element_bytes, const char *first,
                   guint n_elements, gboolean writes)
{
  /* A stage may need only a part of a larger element, and a window's rows lie elsewhere. */
  if (element_bytes <= 0 || element_bytes > CACHE_LINE_BYTES ||
      self->group->buffers[buffer].is_windowed)
    return;

  for (int offset = 0; offset < n_elements * element_bytes; offset += CACHE_LINE_BYTES)
    clx_emit (self, "  clx_prefetch ((size_t) %s + (%s) * %d + %d, %d);\n",
              clx_emitter_use_buffer (self, buffer, !writes, writes), first, (int) element_bytes,
              offset, writes);
}

gboolean
clx_emitter_moves (const ClxEmitter *self, guint buffer)
{
  return clx_layout_loads (self->layout, buffer) || clx_layout_stores (self->layout, buffer);
}

char *
clx_emitter_format_element (const ClxEmitter *self, guint buffer, ClxElementType type)
{
  const char *name = clx_element_type_get_name (type);

  if (!clx_layout_is_image (self->layout, buffer))
    return g_strdup_printf ("(*(%s *) clx_r%u)", name, buffer);

  return g_strdup_printf ("convert_%s (clx_r%u[0].%.*s)", name, buffer, type.width, "xyzw");
}

/* A negative amount wraps around, and so does the sum that it goes into. */
static void
emit_amount (ClxEmitter *self, const char *kind, guint buffer, gint64 amount)
{
  g_autofree char *name = g_strdup_printf ("clx_%s%u", kind, buffer);

  clx_emit (self, "(clx_index) %s", clx_emitter_use_size (self, name, amount));
}

/* The number of the first unit of the item's run in the whole buffer. */
static void
emit_true_place (ClxEmitter *self, guint number, guint plane)
{
  static const char *const kinds[] = { "step", "row", "slice" };
  const ClxBufferLayout *buffer = &self->layout->buffers[number];
  const ClxElementMap *map = &buffer->map;
  gint64 unit_bytes = buffer->unit_bytes, step = map->steps[0] / unit_bytes;

  if (buffer->is_dense)
    clx_emit (self, "clx_e * %u", (guint) (map->run_bytes / unit_bytes));
  else if (ABS (step) <= CLX_MAX_LITERAL_STEP)
    clx_emit (self, "clx_x * (clx_index) %d", (int) step);
  else
    clx_emit (self, "0");

  for (guint d = ABS (step) <= CLX_MAX_LITERAL_STEP; !buffer->is_dense && d < self->layout->n_dims;
       d++)
    {
      clx_emit (self, " + clx_%c * ", "xyz"[d]);
      emit_amount (self, kinds[d], number, map->steps[d] / unit_bytes);
    }

  if (map->first != 0)
    {
      clx_emit (self, " + ");
      emit_amount (self, "start", number, map->first / unit_bytes);
    }

  if (plane > 0)
    {
      clx_emit (self, " + %u * ", plane);
      emit_amount (self, "plane", number, map->plane_step / unit_bytes);
    }
}

static void
emit_window_place (ClxEmitter *self, guint number, guint plane)
{
  const ClxBufferLayout *buffer = &self->layout->buffers[number];
  ClxWindowSteps map = clx_register_find_mapping (self->layout, number, &(ClxMapping){ 0 });
  gint64 step = buffer->map.steps[0] / (gint64) buffer->unit_bytes;

  clx_emit (self, "(clx_index) %s", clx_emitter_use_value (self, number, map.start));
  for (guint d = 0; d < self->layout->n_dims; d++)
    if (d == 0 && ABS (step) <= CLX_MAX_LITERAL_STEP)
      clx_emit (self, " + clx_x * (clx_index) %d", (int) step);
    else
      clx_emit (self, " + clx_%c * (clx_index) %s", "xyz"[d],
                clx_emitter_use_value (self, number, map.steps[d]));

  if (plane > 0)
    clx_emit (self, " + %u * (clx_index) %s", plane,
              clx_emitter_use_value (self, number, map.plane_step));
}

void
clx_emit_place (ClxEmitter *self, guint number)
{
  (self->group->buffers[number].is_windowed ? emit_window_place : emit_true_place) (self, number,
                                                                                    0);
}

/* As an int4. */
static void
emit_origin (ClxEmitter *self, guint number)
{
  clx_emit (self, "(int4) (");
  for (guint d = 0; d < 3; d++)
    if (d < self->group->buffers[number].shape.n_axes)
      clx_emit (self, "(int) %s, ", clx_emitter_use_part (self, number, CLX_PART_ORIGIN, d));
    else
      clx_emit (self, "0, ");
  clx_emit (self, "0)");
}

static void
emit_pixel_transfer (ClxEmitter *self, guint number, gboolean stores)
{
  guint n_dims = self->layout->group->buffers[number].shape.n_axes;
  g_autofree char *type = g_strdup_printf ("%s_only image%ud_t", stores ? "write" : "read", n_dims);
  const char *name =
      declare (self, g_strdup_printf ("clx_b%u", number), type,
               (ClxFusedArgument){ CLX_FUSED_ARGUMENT_BUFFER, number, !stores, stores });
  const char *suffix = clx_pixel_get_suffix (self->layout->buffers[number].type);
  const char *position = n_dims == 2 ? "(int2) ((int) clx_x, (int) clx_y)"
                                     : "(int4) ((int) clx_x, (int) clx_y, (int) clx_z, 0)";

  if (stores)
    clx_emit (self, "    write_image%s (%s, %s", suffix, name, position);
  else
    clx_emit (self, "    clx_r%u[0] = read_image%s (%s, clx_nearest, %s", number, suffix, name,
              position);

  if (self->group->buffers[number].is_windowed)
    {
      clx_emit (self, " - (");
      emit_origin (self, number);
      clx_emit (self, n_dims == 2 ? ").xy" : ")");
    }

  clx_emit (self, stores ? ", clx_r%u[0]);\n" : ");\n", number);
}

/* A run outside the buffer is one that no stage touches. */
static void
emit_run_transfer (ClxEmitter *self, guint number, gboolean stores)
{
  const ClxBufferLayout *buffer = &self->layout->buffers[number];
  guint run = buffer->map.run_bytes / buffer->unit_bytes;
  const char *name = clx_emitter_use_buffer (self, number, !stores, stores);

  for (guint plane = 0; plane < buffer->map.n_planes; plane++)
    {
      clx_emit (self, "    { const clx_index clx_u = ");
      (self->group->buffers[number].is_windowed ? emit_window_place
                                                : emit_true_place) (self, number, plane);
      clx_emit (self, buffer->is_short ? "; if (" : ";");
      if (buffer->is_short)
        {
          emit_true_place (self, number, plane);
          clx_emit (self, " < ");
          emit_amount (self, "length", number,
                       self->layout->group->buffers[number].size_bytes / buffer->unit_bytes);
        }
      clx_emit (self, buffer->is_short ? ") {" : " {");

      for (guint i = 0; i < run; i++)
        if (stores)
          clx_emit (self, " ((global clx_t%u *) %s)[clx_u + %u] = clx_r%u[%u];", number, name, i,
                    number, plane * run + i);
        else
          clx_emit (self, " clx_r%u[%u] = ((global const clx_t%u *) %s)[clx_u + %u];", number,
                    plane * run + i, number, name, i);
      clx_emit (self, " } }\n");
    }
}

void
clx_emit_transfer (ClxEmitter *self, guint number, gboolean stores)
{
  (clx_layout_is_image (self->layout, number) ? emit_pixel_transfer
                                              : emit_run_transfer) (self, number, stores);
}

/* The first stage with an argument of this @origin, which is @stage if that is 0. */
static guint
find_first_with (const ClxEmitter *self, guint origin, guint stage)
{
  for (guint s = 0; origin != 0 && s < stage; s++)
    for (guint i = 0; i < self->group->stages[s].facts->n_parameters; i++)
      if (self->group->stages[s].arguments[i].origin == origin)
        return s;

  return stage;
}

static void
emit_argument (ClxEmitter *self, guint position, guint i)
{
  const ClxFusionStage *stage = &self->layout->group->stages[position];
  const ClxParameter *parameter = stage->facts->model->parameters[i];
  const ClxParameterFacts *facts = &stage->facts->parameters[i];
  guint buffer = stage->arguments[i].buffer, number = self->layout->first_stage + position;
  guint origin = buffer == CLX_NO_BUFFER ? stage->arguments[i].origin : 0;
  ClxFusedArgument argument = {
    CLX_FUSED_ARGUMENT_BUFFER, buffer, facts->read, facts->written, number, i,
  };

  if (self->layout->stages[position].removed >> i & 1)
    clx_emit (self, ", 0");
  else if (parameter->kind == CLX_PARAMETER_KIND_BUFFER &&
           (clx_layout_find_windowed (self->layout, position) >> i & 1))
    clx_emit (self, ", clx_no_global ()");
  else if (self->literals[number] >> i & 1)
    clx_emit (self, ", %d", (int) stage->arguments[i].amount.values[0]);
  else if (buffer == CLX_NO_BUFFER || parameter->is_constant ||
           parameter->kind == CLX_PARAMETER_KIND_IMAGE)
    {
      argument.kind = buffer == CLX_NO_BUFFER ? CLX_FUSED_ARGUMENT_STAGE : argument.kind;
      clx_emit (self, ", %s",
                declare (self,
                         g_strdup_printf ("clx_a%u_%u", find_first_with (self, origin, number), i),
                         NULL, argument));
    }
  else
    clx_emit (self, ", (global void *) %s",
              clx_emitter_use_buffer (self, buffer, facts->read, facts->written));
}

/* As a clx_window. Axes that the buffer lacks cost no division. */
static void
emit_window (ClxEmitter *self, guint number, gboolean read, gboolean written)
{
  const ClxFusionBuffer *buffer = &self->group->buffers[number];
  ClxAxes axes = clx_axes_from_shape (&buffer->shape, buffer->storage);

  clx_emit (self, "(clx_window) { (global char *) %s, ",
            clx_emitter_use_buffer (self, number, read, written));
  clx_emit (self, "%s, ", clx_emitter_use_part (self, number, CLX_PART_START_BYTES, 0));
  clx_emit (self, "%s", clx_emitter_use_part (self, number, CLX_PART_SIZE_BYTES, 0));
  for (guint d = 1; d < axes.n_axes; d++)
    {
      ClxPartValue step = { CLX_PART_DISTANCE, d, .unit_bytes = 1 };
      g_autofree char *name = g_strdup_printf ("clx_stride%u_%u", number, d);

      step.bytes[d] = axes.strides[d];
      clx_emit (self, ", %s", clx_emitter_use_size (self, name, axes.strides[d]));
      clx_emit (self, ", %s", clx_emitter_use_value (self, number, step));
    }
  clx_emit (self, " }");
}

static void
emit_own_element (ClxEmitter *self, guint number, gboolean read, gboolean written)
{
  clx_emit (self, "(global %s *) %s + (",
            clx_element_type_get_name (self->layout->buffers[number].type),
            clx_emitter_use_buffer (self, number, read, written));
  emit_window_place (self, number, 0);
  clx_emit (self, ")");
}

static void
emit_extra (ClxEmitter *self, ClxStageExtra extra)
{
  static const char *const kinds[] = { "columns", "rows", "slices" };
  const ClxShape *shape = &self->layout->group->buffers[extra.buffer].shape;

  if (extra.kind != CLX_EXTRA_SIZES)
    {
      clx_emit (self, extra.kind == CLX_EXTRA_REGISTER ? ", clx_r%u" : ", ", extra.buffer);
      if (extra.kind == CLX_EXTRA_ORIGIN)
        emit_origin (self, extra.buffer);
      else if (extra.kind == CLX_EXTRA_WINDOW)
        emit_window (self, extra.buffer, extra.read, extra.written);
      else if (extra.kind == CLX_EXTRA_ELEMENT)
        emit_own_element (self, extra.buffer, extra.read, extra.written);
      return;
    }

  g_assert (shape->n_axes <= G_N_ELEMENTS (kinds));
  clx_emit (self, ", (int4) (");
  for (guint d = 0; d < shape->n_axes; d++)
    {
      clx_emit (self, "(int) ");
      emit_amount (self, kinds[d], extra.buffer, shape->axes[shape->n_axes - 1 - d]);
      clx_emit (self, ", ");
    }
  clx_emit (self, shape->n_axes == 2 ? "0, 0)" : "0)");
}

void
clx_emit_call_start (ClxEmitter *self, guint position, ClxCopyKind kind)
{
  const ClxFusionStage *stage = &self->layout->group->stages[position];
  const ClxStageLayout *placed = &self->layout->stages[position];
  g_autoptr (GArray) extras = clx_stage_list_extras (self->layout, self->tiling, position);
  guint number = self->layout->first_stage + position;

  clx_emit (self, "    clx_%s%u ((clx_item) { %s", clx_copy_kind_get_name (kind), number,
            placed->is_flat ? "clx_e, 0, 0" : "clx_x, clx_y, clx_z");
  for (guint d = 0; d < 3; d++)
    {
      g_autofree char *name = g_strdup_printf ("clx_size%u_%u", number, d);

      clx_emit (self, ", %s",
                stage->facts->model->asks_size && d < stage->n_dims
                    ? clx_emitter_use_size (self, name, placed->memo->range[d])
                    : "1");
    }

  /* Any local size will do for a kernel that only makes its id from it. */
  for (guint d = 0; d < 3; d++)
    clx_emit (self, ", %u",
              stage->facts->model->asks_groups != NULL && d < stage->n_dims
                  ? (guint) stage->local[d]
                  : 1);

  clx_emit (self, " }");
  for (guint i = 0; i < extras->len; i++)
    emit_extra (self, g_array_index (extras, ClxStageExtra, i));
}

void
clx_emit_call_end (ClxEmitter *self, guint position, guint64 near)
{
  const ClxKernelModel *model = self->layout->group->stages[position].facts->model;

  for (guint i = 0; i < model->n_parameters; i++)
    if (near >> i & 1)
      clx_emit (self, ", clx_no_%s ()", model->parameters[i]->is_constant ? "constant" : "global");
    else
      emit_argument (self, position, i);

  clx_emit (self, ");\n");
}

/* The type that holds @n_components elements of the buffer, or NULL. */
static const char *
get_wide_type (const ClxEmitter *self, guint number, guint n_components)
{
  const ClxBufferLayout *buffer = &self->layout->buffers[number];
  gsize size_bytes = buffer->map.run_bytes * n_components;

  if (n_components == 1 || clx_layout_is_image (self->layout, number) ||
      !clx_emitter_moves (self, number) || buffer->is_short || !buffer->is_dense ||
      buffer->map.n_planes > 1 || buffer->map.first != 0)
    return NULL;

  return size_bytes == 16 ? "uint4" : size_bytes == 8 ? "uint2" : size_bytes == 4 ? "uint" : NULL;
}

/* Copies the register from or into row @row of the array @name. */
static void
emit_copy (ClxEmitter *self, guint number, gboolean stores, const char *name, const char *row)
{
  for (guint i = 0; i < clx_buffer_layout_count_units (&self->layout->buffers[number]); i++)
    if (stores)
      clx_emit (self, "    clx_%s%u.all[%s][%u] = clx_r%u[%u];\n", name, number, row, i, number, i);
    else
      clx_emit (self, "    clx_r%u[%u] = clx_%s%u.all[%s][%u];\n", number, i, name, number, row, i);
}

/* Between a register and memory, if the buffer needs that. */
static void
emit_move (ClxEmitter *self, guint number, guint n_components, gboolean stores)
{
  if (!(stores ? clx_layout_stores : clx_layout_loads) (self->layout, number))
    return;

  if (get_wide_type (self, number, n_components) != NULL)
    emit_copy (self, number, stores, "v", "clx_lane");
  else
    clx_emit_transfer (self, number, stores);
}

void
clx_emit_register (ClxEmitter *self, guint number, const char *name, guint n_rows)
{
  const ClxBufferLayout *buffer = &self->layout->buffers[number];

  clx_emit (self, "    clx_t%u clx_%s%u[%u]", number, name, number,
            n_rows * clx_buffer_layout_count_units (buffer));
  if (buffer->alignment_bytes > buffer->unit_bytes)
    clx_emit (self, " __attribute__ ((aligned (%zu)))", buffer->alignment_bytes);

  /* What nothing has written is zero. */
  if (buffer->coverage.is_complete && !buffer->coverage.reads_old)
    clx_emit (self, ";\n");
  else
    clx_emit (self, buffer->type.width != 0 ? " = { (clx_t%u) 0 };\n" : " = { 0 };\n", number);
}

static ClxLoopPart
get_whole (const ClxEmitter *self)
{
  return (ClxLoopPart){ 0, self->layout->group->n_stages };
}

/* The whole group also has the register of a reduction, which no stage need hold. */
static gboolean
has_register (const ClxEmitter *self, guint number, ClxLoopPart part)
{
  return part.end - part.first == self->layout->group->n_stages
             ? self->layout->buffers[number].in_register
             : clx_layout_holds (self->layout, number, part.first, part.end);
}

static void
emit_component (ClxEmitter *self, guint n_components, ClxLoopPart part)
{
  guint n_buffers = self->layout->group->n_buffers;

  for (guint i = 0; i < n_buffers; i++)
    if (has_register (self, i, part))
      {
        clx_emit_register (self, i, "r", 1);
        if (clx_layout_carries (self->layout, i, part.first))
          emit_copy (self, i, FALSE, "kept", "clx_x - clx_first");
        else
          emit_move (self, i, n_components, FALSE);
      }

  for (guint i = part.first; i < part.end; i++)
    {
      clx_emit_call_start (self, i, CLX_COPY_PLAIN);
      clx_emit_call_end (self, i, 0);
    }

  /* A value is stored as soon as it is final, as a later part may not be vectorised. */
  for (guint i = 0; i < n_buffers; i++)
    if (has_register (self, i, part))
      {
        guint writer = self->layout->buffers[i].last_writer;

        if (clx_layout_carries (self->layout, i, part.end))
          emit_copy (self, i, TRUE, "kept", "clx_x - clx_first");
        if (writer >= part.first && writer < part.end)
          emit_move (self, i, n_components, TRUE);
      }
}

void
clx_emit_element (ClxEmitter *self)
{
  emit_component (self, 1, get_whole (self));
}

void
clx_emit_loop_part (ClxEmitter *self, ClxLoopPart part)
{
  emit_component (self, 1, part);
}

void
clx_emit_coordinates (ClxEmitter *self)
{
  static const char *const coordinates[] = {
    "clx_x = clx_e, clx_y = 0, clx_z = 0",
    "clx_x = clx_e % clx_w, clx_y = clx_e / clx_w, clx_z = 0",
    "clx_x = clx_e % clx_w, clx_y = clx_e / clx_w % clx_h, clx_z = clx_e / clx_w / clx_h",
  };

  if (self->layout->group->n_stages > 0 || self->layout->n_dims > 1)
    clx_emit (self, "    const clx_index %s;\n", coordinates[self->layout->n_dims - 1]);
}

void
clx_emit_vector (ClxEmitter *self, guint n_components, const char *epilogue)
{
  guint n_buffers = self->layout->group->n_buffers;

  clx_emit (self, "  {\n");
  for (guint i = 0; i < n_buffers; i++)
    {
      const char *wide = get_wide_type (self, i, n_components);

      if (wide != NULL)
        clx_emit (self, "    union { %s wide; clx_t%u all[%u][%u]; } clx_v%u;\n", wide, i,
                  n_components, clx_buffer_layout_count_units (&self->layout->buffers[i]), i);
      if (wide != NULL && clx_layout_loads (self->layout, i))
        clx_emit (self, "    clx_v%u.wide = ((global const %s *) %s)[clx_first / %u];\n", i, wide,
                  clx_emitter_use_buffer (self, i, TRUE, FALSE), n_components);
    }

  if (self->has_vectors_in_rows)
    clx_emit (self,
              "    const clx_index clx_line = clx_first / clx_w, clx_left = clx_first - clx_line * "
              "clx_w;\n"
              "    const clx_index %s;\n",
              self->layout->n_dims > 2 ? "clx_y = clx_line % clx_h, clx_z = clx_line / clx_h"
                                       : "clx_y = clx_line, clx_z = 0");

  clx_emit (self,
            "#pragma unroll\n"
            "    for (uint clx_lane = 0; clx_lane < %u; clx_lane++) {\n"
            "    const clx_index clx_e = clx_first + clx_lane;\n",
            n_components);
  if (self->has_vectors_in_rows)
    clx_emit (self, "    const clx_index clx_x = clx_left + clx_lane;\n");
  else
    clx_emit_coordinates (self);
  emit_component (self, n_components, get_whole (self));
  clx_emit (self, "%s    }\n", epilogue);

  for (guint i = 0; i < n_buffers; i++)
    if (clx_layout_stores (self->layout, i) && get_wide_type (self, i, n_components) != NULL)
      clx_emit (self, "    ((global %s *) %s)[clx_first / %u] = clx_v%u.wide;\n",
                get_wide_type (self, i, n_components),
                clx_emitter_use_buffer (self, i, FALSE, TRUE), n_components, i);
  clx_emit (self, "  }\n");
}

void
clx_emit_remainder (ClxEmitter *self, const char *epilogue)
{
  clx_emit (self, "#pragma unroll 1\n"
                  "  for (clx_index clx_e = clx_first; clx_e < clx_n; clx_e++) {\n");
  clx_emit_coordinates (self);
  clx_emit_element (self);
  clx_emit (self, "%s  }\n", epilogue);
}

void
clx_emitter_finish_kernel (ClxEmitter *self, const char *name, ClxFusedPass *pass)
{
  g_string_append_printf (self->text, "kernel void %s (%s)\n{\n%s}\n", name, self->signature->str,
                          self->body->str);
  g_string_truncate (self->signature, 0);
  g_string_truncate (self->body, 0);
  g_hash_table_remove_all (self->declared);

  pass->kernel_name = name;
  pass->arguments = self->arguments;
  self->arguments = g_array_new (FALSE, FALSE, sizeof (ClxFusedArgument));
}
