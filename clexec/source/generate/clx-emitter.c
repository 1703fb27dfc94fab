#include "clexec/source/generate/clx-emitter-private.h"

#include "clexec/source/generate/clx-rewrite-private.h"

static ClxRewriter
get_rewriter (const ClxEmitter *self, guint stage, GString *out)
{
  return (ClxRewriter){ out, self->layout->group->stages[stage].facts->model->unit,
                        self->programs[stage], self->layout->group->target.is_cpu };
}

static void
append_program (ClxEmitter *self, guint first)
{
  const ClxFusionGroup *group = self->layout->group;
  g_autoptr (GArray) copies = g_array_new (FALSE, FALSE, sizeof (ClxKernelCopy));
  ClxRewriter rewriter = get_rewriter (self, first, self->text);

  for (guint i = first; i < group->n_stages; i++)
    if (self->programs[i] == first)
      {
        const ClxStageLayout *stage = &self->layout->stages[i];
        ClxKernelCopy copy = { group->stages[i].facts, "", stage->in_register, stage->drop_guards };

        g_snprintf (copy.name, sizeof copy.name, "clx_stage%u", i);
        g_array_append_val (copies, copy);
      }

  clx_rewriter_append_program (&rewriter, (const ClxKernelCopy *) copies->data, copies->len);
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
  const ClxFusionGroup *group = self->layout->group;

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

static void
append_register_type (ClxEmitter *self, guint number)
{
  const ClxBufferLayout *buffer = &self->layout->buffers[number];

  g_string_append (self->text, "typedef ");
  if (buffer->type.width != 0)
    g_string_append (self->text, clx_element_type_get_name (buffer->type));
  else
    {
      const ClxKernelModel *model = self->layout->group->stages[buffer->stage].facts->model;
      ClxRewriter rewriter = get_rewriter (self, buffer->stage, self->text);

      clx_rewriter_append_pointee (&rewriter, model->pointers[buffer->parameter].symbol);
    }

  g_string_append_printf (self->text, " clx_t%u;\n", number);
}

void
clx_emitter_init (ClxEmitter *self, const ClxLayout *layout)
{
  const ClxFusionGroup *group = layout->group;

  *self = (ClxEmitter){
    .layout = layout,
    .text = g_string_new (NULL),
    .signature = g_string_new (NULL),
    .body = g_string_new (NULL),
    .arguments = g_array_new (FALSE, FALSE, sizeof (ClxFusedArgument)),
    .declared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .programs = g_new0 (guint, group->n_stages),
  };

  /* GPUs compute faster in 32 bits; on CPUs a narrow index hinders the vectoriser. */
  clx_rewrite_append_prelude (
      self->text, group->target.is_cpu || layout->n_items > G_MAXINT32 ? "size_t" : "uint",
      group->target.is_cpu);

  for (guint i = 0; i < group->n_stages; i++)
    while (group->stages[self->programs[i]].facts->model->unit !=
           group->stages[i].facts->model->unit)
      self->programs[i]++;

  append_programs (self);
  for (guint i = 0; i < group->n_buffers; i++)
    if (layout->buffers[i].in_register)
      append_register_type (self, i);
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
      const ClxKernelModel *model = self->layout->group->stages[argument.stage].facts->model;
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
clx_emitter_use_buffer (ClxEmitter *self, guint buffer, gboolean read, gboolean written)
{
  return declare (self, g_strdup_printf ("clx_b%u", buffer),
                  written || self->layout->buffers[buffer].is_written
                      ? "global void *restrict"
                      : "global const void *restrict",
                  (ClxFusedArgument){ CLX_FUSED_ARGUMENT_BUFFER, buffer, read, written });
}

const char *
clx_emitter_use_scratch (ClxEmitter *self, gboolean written)
{
  return declare (self, g_strdup ("clx_parts"), "global clx_total *restrict",
                  (ClxFusedArgument){ CLX_FUSED_ARGUMENT_SCRATCH, 0, !written, written });
}

static gboolean
is_stored (const ClxEmitter *self, guint buffer)
{
  const ClxBufferLayout *layout = &self->layout->buffers[buffer];

  return layout->in_register && layout->is_written &&
         self->layout->group->buffers[buffer].needed_after;
}

static gboolean
is_loaded (const ClxEmitter *self, guint buffer)
{
  const ClxBufferLayout *layout = &self->layout->buffers[buffer];

  return layout->in_register && layout->needs_old &&
         (self->layout->group->buffers[buffer].defined_before || !layout->is_written);
}

gboolean
clx_emitter_moves (const ClxEmitter *self, guint buffer)
{
  return is_loaded (self, buffer) || is_stored (self, buffer);
}

/* An element past the end of a buffer is one that no stage touches. */
static void
emit_length_check (ClxEmitter *self, guint number)
{
  const ClxBufferLayout *buffer = &self->layout->buffers[number];
  g_autofree char *name = g_strdup_printf ("clx_length%u", number);
  guint64 length = self->layout->group->buffers[number].size_bytes / buffer->element_bytes;

  if (buffer->is_short)
    clx_emit (self, "    if (clx_e < %s)\n", clx_emitter_use_size (self, name, length));
}

static void
emit_transfer (ClxEmitter *self, guint number, gboolean stores)
{
  const ClxBufferLayout *buffer = &self->layout->buffers[number];
  const char *name = clx_emitter_use_buffer (self, number, !stores, stores);
  const char *scalar = clx_scalar_get_name (buffer->type.scalar);
  gboolean is_packed =
      buffer->is_packed && (self->layout->group->target.is_cpu || buffer->type.width == 3);

  emit_length_check (self, number);
  if (is_packed && stores)
    clx_emit (self, "    vstore%u (clx_r%u, clx_e, (global %s *) %s);\n", buffer->type.width,
              number, scalar, name);
  else if (is_packed)
    clx_emit (self, "    clx_r%u = vload%u (clx_e, (global const %s *) %s);\n", number,
              buffer->type.width, scalar, name);
  else if (stores)
    clx_emit (self, "    ((global clx_t%u *) %s)[clx_e] = clx_r%u;\n", number, name, number);
  else
    clx_emit (self, "    clx_r%u = ((global const clx_t%u *) %s)[clx_e];\n", number, number, name);
}

static void
emit_argument (ClxEmitter *self, guint position, guint i)
{
  const ClxFusionStage *stage = &self->layout->group->stages[position];
  const ClxParameter *parameter = stage->facts->model->parameters[i];
  const ClxParameterFacts *facts = &stage->facts->parameters[i];
  guint buffer = stage->arguments[i].buffer;
  ClxFusedArgument argument = {
    CLX_FUSED_ARGUMENT_BUFFER, buffer, facts->read, facts->written, position, i,
  };

  if (self->layout->stages[position].in_register[i])
    clx_emit (self, ", &clx_r%u", buffer);
  else if (clx_stage_ignores (stage, i))
    clx_emit (self, ", 0");
  else if (buffer == CLX_NO_BUFFER || parameter->is_constant ||
           parameter->kind == CLX_PARAMETER_KIND_IMAGE)
    {
      argument.kind = buffer == CLX_NO_BUFFER ? CLX_FUSED_ARGUMENT_STAGE : argument.kind;
      clx_emit (self, ", %s",
                declare (self, g_strdup_printf ("clx_a%u_%u", position, i), NULL, argument));
    }
  else
    clx_emit (self, ", (global void *) %s",
              clx_emitter_use_buffer (self, buffer, facts->read, facts->written));
}

static void
emit_call (ClxEmitter *self, guint position)
{
  const ClxFusionStage *stage = &self->layout->group->stages[position];

  clx_emit (self, "    clx_stage%u ((clx_item) { %s", position,
            self->layout->stages[position].is_flat ? "clx_x + clx_w * (clx_y + clx_h * clx_z), 0, 0"
                                                   : "clx_x, clx_y, clx_z");
  for (guint d = 0; d < 3; d++)
    {
      g_autofree char *name = g_strdup_printf ("clx_size%u_%u", position, d);

      clx_emit (self, ", %s",
                stage->facts->model->asks_size && d < stage->n_dims
                    ? clx_emitter_use_size (self, name, stage->range[d])
                    : "1");
    }

  clx_emit (self, " }");
  for (guint i = 0; i < stage->facts->n_parameters; i++)
    emit_argument (self, position, i);
  clx_emit (self, ");\n");
}

/* The type that holds @n_components elements of the buffer, or NULL. */
static const char *
get_wide_type (const ClxEmitter *self, guint number, guint n_components)
{
  const ClxBufferLayout *buffer = &self->layout->buffers[number];
  gsize size_bytes = buffer->element_bytes * n_components;

  if (n_components == 1 || !clx_emitter_moves (self, number) || buffer->is_short)
    return NULL;

  return size_bytes == 16 ? "uint4" : size_bytes == 8 ? "uint2" : size_bytes == 4 ? "uint" : NULL;
}

static void
emit_register (ClxEmitter *self, guint number, guint n_components, ClxLoopPart part)
{
  clx_emit (self, "    clx_t%u clx_r%u%s;\n", number, number,
            self->layout->buffers[number].type.width != 0 ? " = 0" : "");

  if (clx_layout_carries (self->layout, number, part.first))
    clx_emit (self, "    clx_r%u = clx_kept%u[clx_x - clx_first];\n", number, number);
  else if (is_loaded (self, number) && get_wide_type (self, number, n_components) != NULL)
    clx_emit (self, "    clx_r%u = clx_v%u.lanes[clx_lane];\n", number, number);
  else if (is_loaded (self, number))
    emit_transfer (self, number, FALSE);
}

static void
emit_result (ClxEmitter *self, guint number, guint n_components, ClxLoopPart part)
{
  if (clx_layout_carries (self->layout, number, part.end))
    clx_emit (self, "    clx_kept%u[clx_x - clx_first] = clx_r%u;\n", number, number);
  else if (is_stored (self, number) && get_wide_type (self, number, n_components) != NULL)
    clx_emit (self, "    clx_v%u.lanes[clx_lane] = clx_r%u;\n", number, number);
  else if (is_stored (self, number))
    emit_transfer (self, number, TRUE);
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
      emit_register (self, i, n_components, part);

  for (guint i = part.first; i < part.end; i++)
    emit_call (self, i);

  for (guint i = 0; i < n_buffers; i++)
    if (has_register (self, i, part))
      emit_result (self, i, n_components, part);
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

  if (self->layout->group->n_stages > 0)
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
        clx_emit (self, "    union { %s all; clx_t%u lanes[%u]; } clx_v%u;\n", wide, i,
                  n_components, i);
      if (wide != NULL && is_loaded (self, i))
        clx_emit (self, "    clx_v%u.all = ((global const %s *) %s)[clx_first / %u];\n", i, wide,
                  clx_emitter_use_buffer (self, i, TRUE, FALSE), n_components);
    }

  clx_emit (self,
            "#pragma unroll\n"
            "    for (uint clx_lane = 0; clx_lane < %u; clx_lane++) {\n"
            "    const clx_index clx_e = clx_first + clx_lane;\n",
            n_components);
  clx_emit_coordinates (self);
  emit_component (self, n_components, get_whole (self));
  clx_emit (self, "%s    }\n", epilogue);

  for (guint i = 0; i < n_buffers; i++)
    if (is_stored (self, i) && get_wide_type (self, i, n_components) != NULL)
      clx_emit (self, "    ((global %s *) %s)[clx_first / %u] = clx_v%u.all;\n",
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
