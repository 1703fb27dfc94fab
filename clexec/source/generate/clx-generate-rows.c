/* Writes a row kernel. Every loop over an item's steps is unrolled, so that clx_heldN, which has
 * its elements of buffer N, can be in registers. A result passes to the team through memory. */

#include "clexec/source/generate/clx-generate-along-axis-private.h"
#include "clexec/source/generate/clx-row-kernel-private.h"

/* The type that holds a step's elements, or NULL. */
static const char *
get_wide_type (const ClxRowKernel *self, guint buffer)
{
  gint64 size_bytes = self->held[buffer].layout->map.run_bytes * self->n_loaded;

  if (self->n_loaded == 1)
    return NULL;

  return size_bytes == 16 ? "uint4" : size_bytes == 8 ? "uint2" : size_bytes == 4 ? "uint" : NULL;
}

static guint
count_units (const ClxRowKernel *self, guint buffer)
{
  return clx_buffer_layout_count_units (self->held[buffer].layout);
}

static void
emit_step_loop (const ClxRowKernel *self, ClxEmitter *emitter)
{
  clx_emit (emitter,
            "#pragma unroll\n"
            "  for (uint clx_turn = 0; clx_turn < %u; clx_turn++) {\n"
            "  const clx_index clx_place = clx_step + (clx_turn * %u << clx_team_bits);\n"
            "  const clx_index clx_first = clx_row * clx_length + clx_place;\n"
            "  if (clx_place < clx_end) {\n",
            self->n_steps, self->n_loaded);
}

static void
declare_buffers (const ClxRowKernel *self, ClxEmitter *emitter)
{
  for (guint i = 0; i < self->group->n_reductions; i++)
    clx_emitter_share_buffer (emitter, self->group->reductions[i].into);

  for (guint i = 0; i < self->group->n_buffers; i++)
    {
      const ClxHeldBuffer *held = &self->held[i];

      if (held->layout == NULL)
        continue;

      if (held->stores)
        clx_emitter_use_buffer (emitter, i, FALSE, TRUE);
      clx_emit (emitter, "  union { %s all[%u]; ", clx_element_type_get_name (held->layout->type),
                self->n_loaded * count_units (self, i));
      if (get_wide_type (self, i) != NULL)
        clx_emit (emitter, "%s wide; ", get_wide_type (self, i));
      clx_emit (emitter, "} clx_held%u[%u] = { { { (%s) 0 } } };\n", i, self->n_steps,
                clx_element_type_get_name (held->layout->type));
    }
}

static void
emit_move (const ClxRowKernel *self, ClxEmitter *emitter, guint buffer, gboolean stores)
{
  const char *name = clx_emitter_use_buffer (emitter, buffer, !stores, stores);
  const char *wide = get_wide_type (self, buffer);
  guint n_units = count_units (self, buffer);

  for (guint i = 0; i < (wide != NULL ? 1 : self->n_loaded * n_units); i++)
    {
      g_autofree char *held = wide != NULL
                                  ? g_strdup_printf ("clx_held%u[clx_turn].wide", buffer)
                                  : g_strdup_printf ("clx_held%u[clx_turn].all[%u]", buffer, i);
      g_autofree char *memory =
          wide != NULL
              ? g_strdup_printf ("((global %s *) %s)[clx_first / %u]", wide, name, self->n_loaded)
              : g_strdup_printf ("((global %s *) %s)[clx_first * %u + %u]",
                                 clx_element_type_get_name (self->held[buffer].layout->type), name,
                                 n_units, i);

      clx_emit (emitter, "    %s = %s;\n", stores ? memory : held, stores ? held : memory);
    }
}

/* Nothing comes between the loads, so that all are under way at once. */
static void
emit_moves (const ClxRowKernel *self, ClxEmitter *emitter, gboolean stores)
{
  emit_step_loop (self, emitter);
  for (guint i = 0; i < self->group->n_buffers; i++)
    if (stores ? self->held[i].stores : self->held[i].loads)
      emit_move (self, emitter, i, stores);
  clx_emit (emitter, "  } }\n");
}

/* Between a register and what the item holds, or else memory. */
static void
emit_transfer (const ClxRowKernel *self, ClxEmitter *emitter, guint buffer, gboolean stores)
{
  if (self->held[buffer].layout == NULL)
    {
      if ((stores ? clx_layout_stores : clx_layout_loads) (emitter->layout, buffer))
        clx_emit_transfer (emitter, buffer, stores);
      return;
    }

  for (guint i = 0; i < count_units (self, buffer); i++)
    clx_emit (emitter,
              stores
                  ? "    clx_held%1$u[clx_turn].all[clx_lane * %2$u + %3$u] = clx_r%1$u[%3$u];\n"
                  : "    clx_r%1$u[%3$u] = clx_held%1$u[clx_turn].all[clx_lane * %2$u + %3$u];\n",
              buffer, count_units (self, buffer), i);
}

static void
emit_element (const ClxRowKernel *self, ClxEmitter *emitter)
{
  const ClxLayout *layout = emitter->layout;

  clx_emit (emitter, "    const clx_index clx_e = clx_first + clx_lane;\n");
  if (layout->n_dims > 1 && layout->extent[0] == self->group->reductions[0].axis.length)
    clx_emit (emitter, "    const clx_index clx_x = clx_place + clx_lane, %s;\n",
              layout->n_dims > 2 ? "clx_y = clx_row % clx_h, clx_z = clx_row / clx_h"
                                 : "clx_y = clx_row, clx_z = 0");
  else
    clx_emit_coordinates (emitter);

  for (guint i = 0; i < self->group->n_buffers; i++)
    if (layout->buffers[i].in_register)
      {
        clx_emit_register (emitter, i, "r", 1);
        emit_transfer (self, emitter, i, FALSE);
      }

  for (guint i = 0; i < layout->group->n_stages; i++)
    {
      clx_emit_call_start (emitter, i, CLX_COPY_PLAIN);
      clx_emit_call_end (emitter, i, 0);
    }

  for (guint i = 0; i < self->group->n_buffers; i++)
    if (layout->buffers[i].in_register && layout->buffers[i].is_written)
      emit_transfer (self, emitter, i, TRUE);
}

static void
emit_phase (const ClxRowKernel *self, ClxEmitter *emitter, guint phase)
{
  const ClxLayout *layout = emitter->layout = self->layouts[phase];
  g_autofree char *taking = NULL;

  clx_emit (emitter, "  {\n");
  clx_emit_register_types (emitter);
  for (guint d = 0; layout->n_dims > 1 && d < 2; d++)
    {
      g_autofree char *name = g_strdup_printf ("clx_extent%u_%u", phase, d);

      clx_emit (emitter, "  const clx_index clx_%c = %s;\n", "wh"[d],
                clx_emitter_use_size (emitter, name, layout->extent[d]));
    }

  taking = clx_emit_row_totals (emitter, "clx_place + clx_lane");
  emit_step_loop (self, emitter);
  clx_emit (emitter, "#pragma unroll\n  for (uint clx_lane = 0; clx_lane < %u; clx_lane++) {\n",
            self->n_loaded);
  emit_element (self, emitter);
  clx_emit (emitter, "%s  } } }\n", taking);

  if (layout->group->n_reductions > 0)
    clx_emit_row_results (emitter);
  if (phase + 1 < self->n_phases)
    clx_emit (emitter, "  barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n");
  clx_emit (emitter, "  }\n");
}

ClxFused *
clx_generate_row_kernel (const ClxRowKernel *self)
{
  ClxFused *fused = clx_fused_new (self->group);
  g_auto (ClxEmitter) emitter;

  clx_emitter_init_for_phases (&emitter, self->group, (const ClxLayout *const *) self->layouts);
  clx_emit_row_start (&emitter, &fused->passes[0]);
  declare_buffers (self, &emitter);
  emit_moves (self, &emitter, FALSE);
  for (guint p = 0; p < self->n_phases; p++)
    emit_phase (self, &emitter, p);
  emit_moves (self, &emitter, TRUE);

  clx_emitter_finish_kernel (&emitter, "clx_rows", &fused->passes[0]);
  fused->n_passes = 1;
  fused->text = g_strdup (emitter.text->str);
  return fused;
}
