/* The first work-groups take the rim, as they are the slowest: the tiles along the top and the
 * bottom in turns, then those along the sides. In the others, an item has the block at clx_x0,
 * clx_y0. All its loops are unrolled, so that the arrays clx_arrayN become registers.
 *
 * All groups pass the rim's barriers, as PoCL miscompiles one in a branch. */

#include "clexec/source/tile/clx-tile-writer-private.h"

/* As a store to memory or to a tile would, this keeps NVIDIA's assembler from contracting a product
 * with a sum in the next phase. It sees through a plain move, but not through a permutation that
 * leaves every byte in place. */
static const char rounding[] =
    "#ifdef __NV_CL_C_VERSION\n"
    "uint clx_hide (uint v) { __asm__ (\"prmt.b32 %0, %0, 0, 0x3210;\" : \"+r\" (v)); return v; }\n"
    "#define clx_round_float(v) v = as_float (clx_hide (as_uint (v)))\n"
    "#define clx_round_double(v) v = as_double ((uint2) (clx_hide (as_uint2 (v).x), as_uint2 "
    "(v).y))\n"
    "#else\n"
    "#define clx_round_float(v)\n"
    "#define clx_round_double(v)\n"
    "#endif\n";

static void
emit_array_transfer (const ClxTileWriter *self, guint number, guint index, gboolean stores)
{
  const ClxBufferLayout *buffer = &self->phase->layout->buffers[number];
  const char *scalar = clx_scalar_get_name (buffer->type.scalar);
  gsize scalar_bytes = clx_scalar_get_size (buffer->type.scalar);

  clx_emit (self->emitter, "    { %s *const clx_own = (%s *) (", scalar, scalar);
  clx_tile_emit_array_cell (self, index);
  clx_emit (self->emitter, " + %d);", (int) buffer->map.first);
  for (guint i = 0; i < clx_buffer_layout_count_units (buffer); i++)
    clx_emit (self->emitter,
              stores ? " ((clx_t%1$u *) clx_own)[%2$u] = clx_r%1$u[%2$u];"
                     : " clx_r%1$u[%2$u] = ((clx_t%1$u *) clx_own)[%2$u];",
              number, i);

  for (guint i = 0; stores && clx_scalar_is_float (buffer->type.scalar) &&
                    i < buffer->map.run_bytes / scalar_bytes;
       i++)
    clx_emit (self->emitter, " clx_round_%s (clx_own[%u]);", scalar, i);
  clx_emit (self->emitter, " }\n");
}

static void
emit_cell (const ClxTileWriter *self)
{
  const guint *inputs = self->tiling->block->inputs;
  const ClxRoute *routes = self->phase->routes;

  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (routes[i].from != CLX_NO_TILE)
      emit_array_transfer (self, i, routes[i].from, FALSE);
    else if (routes[i].loads && inputs[i] != CLX_NO_TILE)
      emit_array_transfer (self, i, inputs[i], FALSE);
    else if (routes[i].loads)
      clx_emit_transfer (self->emitter, i, FALSE);

  clx_tile_emit_calls (self, CLX_COPY_INNER);
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (routes[i].into != CLX_NO_TILE)
      emit_array_transfer (self, i, routes[i].into, TRUE);
}

/* Stores the block's own part of the phase's row. */
static void
emit_store (const ClxTileWriter *self, guint number)
{
  const ClxBlock *block = self->tiling->block;
  ClxElementType row = clx_block_get_stored_type (block, self->phase, number);
  g_autofree char *lane = g_strdup_printf ("(clx_lane + %d)", (int) self->phase->halo[0]);

  clx_tile_open_lane_loop (self, "unroll", row.width != 0 ? 1 : block->size[0], 1);
  clx_tile_emit_item (self, "clx_x0 + clx_lane", "clx_y0 + clx_line");
  clx_tile_emit_registers (self, lane);
  if (row.width == 0)
    clx_emit_transfer (self->emitter, number, TRUE);
  else
    {
      clx_emit (self->emitter, "    ((global %1$s *) %2$s)[clx_e / %3$d] = (%1$s) (",
                clx_element_type_get_name (row),
                clx_emitter_use_buffer (self->emitter, number, FALSE, TRUE), (int) block->size[0]);
      for (guint i = 0; i < row.width; i++)
        clx_emit (self->emitter, "((%s *) clx_r%u)[%u]%s", clx_scalar_get_name (row.scalar), number,
                  i, i + 1 < row.width ? ", " : ");\n");
    }

  clx_emit (self->emitter, "  }\n");
}

/* Declares clx_line, the row of the block that is @lead ahead of the step, if there is one. */
static void
open_line (const ClxTileWriter *self, gint64 lead)
{
  clx_emit (self->emitter, "  const int clx_line = clx_step + %1$d;\n  if (clx_line >= -%1$d) {\n",
            (int) lead);
}

static void
emit_phase (const ClxTileWriter *self)
{
  const ClxBlock *block = self->tiling->block;
  guint n_lanes = block->size[0] + 2 * self->phase->halo[0];
  g_autofree char *x = g_strdup_printf ("clx_x0 - %d + clx_lane", (int) self->phase->halo[0]);

  clx_tile_emit_phase_start (self);
  open_line (self, self->phase->halo[1]);
  clx_tile_emit_lane_arrays (self, n_lanes);
  clx_tile_open_lane_loop (self, "unroll", n_lanes, 1);
  clx_tile_emit_item (self, x, "clx_y0 + clx_line");
  clx_tile_emit_registers (self, "clx_lane");
  emit_cell (self);
  clx_emit (self->emitter, "  }\n  if (clx_line >= 0 && clx_line < %d) {\n", (int) block->size[1]);
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (self->phase->routes[i].stores)
      emit_store (self, i);

  clx_emit (self->emitter, "  } } }\n");
}

/* The compiler drops the loads that no phase needs. */
static void
emit_input (const ClxTileWriter *self, guint index)
{
  const ClxBlock *block = self->tiling->block;
  const ClxTile *array = clx_block_get_array (block, index);
  ClxElementType row = clx_block_get_row_type (block, array->scalar, array->cell_bytes);
  int n_vectors = (int) (array->size[0] / block->size[0]);

  clx_emit (self->emitter, "  {\n");
  open_line (self, block->rim[1]);
  clx_tile_open_lane_loop (self, "unroll", n_vectors, 1);
  clx_emit (self->emitter,
            "    const %1$s clx_v = ((global const %1$s *) %2$s + (clx_x0 - %3$d + clx_w * "
            "(clx_index) (clx_y0 + clx_line)) / %4$d)[clx_lane];\n   ",
            clx_element_type_get_name (row),
            clx_emitter_use_buffer (self->emitter, array->buffer, TRUE, FALSE), (int) block->rim[0],
            (int) block->size[0]);
  for (guint i = 0; i < row.width; i++)
    clx_emit (self->emitter,
              " clx_array%u[((clx_line + %d) * %d + clx_lane) * %u + %u] = clx_v.s%x;", index,
              (int) block->rim[1], n_vectors, row.width, i, i);

  clx_emit (self->emitter, "\n  } } }\n");
}

/* In each step a phase is ahead of the last one by its halo, so that few rows are kept. */
static void
emit_block (ClxTileWriter *self)
{
  const ClxTiling *tiling = self->tiling;
  const ClxBlock *block = tiling->block;

  clx_emit (
      self->emitter,
      "  const uint clx_abreast = (clx_right / %1$d + %2$u - 1) / %2$u;\n"
      "  const int clx_x0 = (clx_inner %% clx_abreast * %2$u + (uint) get_local_id (0)) * %1$d;\n"
      "  const int clx_y0 = clx_top + (clx_inner / clx_abreast * %4$u + (uint) get_local_id (1)) * "
      "%3$d;\n"
      "  const int clx_cz = 0;\n",
      (int) block->size[0], CLX_BLOCK_GROUP[0], (int) block->size[1], CLX_BLOCK_GROUP[1]);
  for (guint i = 0; i < block->arrays->len; i++)
    clx_tile_emit_declaration (self, "", "array", i, clx_block_get_array (block, i));

  clx_emit (self->emitter,
            "  if (clx_x0 >= clx_left && clx_x0 < clx_right && clx_y0 < clx_bottom)\n"
            "#pragma unroll\n"
            "  for (int clx_step = -%d; clx_step < %d; clx_step++) {\n",
            (int) (2 * block->rim[1]), (int) block->size[1]);
  for (guint i = tiling->tiles->len; i < block->arrays->len; i++)
    emit_input (self, i);
  for (self->phase = tiling->phases; self->phase < tiling->phases + tiling->n_phases; self->phase++)
    emit_phase (self);

  clx_emit (self->emitter, "  }\n");
}

void
clx_tile_emit_blocks (ClxTileWriter *self)
{
  const ClxBlock *block = self->tiling->block;

  g_string_append (self->emitter->text, rounding);
  clx_emit (self->emitter,
            "  const int clx_left = %1$d, clx_right = (clx_w - %1$d) / %2$d * %2$d;\n"
            "  const int clx_top = %3$d, clx_bottom = %3$d + (clx_h - 2 * %3$d) / %4$d * %4$d;\n"
            "  const uint clx_across = (clx_w + %5$d - 1) / %5$d, clx_down = (clx_bottom - clx_top "
            "+ %6$d - 1) / %6$d;\n"
            "  const uint clx_pair = get_group_id (0) / 2, clx_is_far = get_group_id (0) %% 2;\n"
            "  const bool clx_is_rim = clx_pair < clx_across + clx_down;\n  {\n"
            "  const bool clx_is_side = clx_pair >= clx_across;\n"
            "  const int clx_x0 = !clx_is_side ? clx_pair * %5$d : clx_is_far ? clx_right : 0;\n"
            "  const int clx_x1 = clx_is_side && !clx_is_far ? clx_left : min (clx_x0 + %5$d, "
            "(int) clx_w);\n"
            "  const int clx_y0 = clx_is_side ? clx_top + (clx_pair - clx_across) * %6$d : "
            "clx_is_far ? clx_bottom : 0;\n"
            "  const int clx_y1 = clx_is_side ? min (clx_y0 + %6$d, clx_bottom) : clx_is_far ? "
            "(int) clx_h : clx_top;\n",
            (int) block->rim[0], (int) block->size[0], (int) block->rim[1], (int) block->size[1],
            (int) CLX_RIM_TILE[0], (int) CLX_RIM_TILE[1]);
  clx_tile_emit_gpu_phases (self);
  clx_emit (self->emitter,
            "  }\n  if (!clx_is_rim) {\n"
            "  const uint clx_inner = get_group_id (0) - 2 * (clx_across + clx_down);\n");
  emit_block (self);
  clx_emit (self->emitter, "  }\n");
}
