#include "clexec/source/tile/clx-tile-writer-private.h"

#include "clexec/source/region/clx-find-mappings-private.h"

void
clx_tile_emit_item (const ClxTileWriter *self, const char *x, const char *y)
{
  clx_emit (self->emitter,
            "    const clx_index clx_x = %s, clx_y = %s, clx_z = clx_cz;\n"
            "    const clx_index clx_e = clx_x + clx_w * (clx_y + clx_h * clx_z);\n"
            "    const clx_place clx_at = { clx_x, clx_y, clx_z, clx_w, clx_h, clx_d, clx_per_row, "
            "clx_per_slice };\n",
            x, y);
}

/* The item's cell, but for the row in a ring. */
static void
emit_cell (const ClxTileWriter *self, guint number)
{
  const ClxTile *tile = clx_tiling_get_tile (self->tiling, number);
  gint64 step_bytes = tile->cell_bytes;

  clx_emit (self->emitter, "(%s char *) clx_tile%u", clx_tiling_get_space (self->tiling),
            tile->slot);
  for (guint d = 0; d < self->tiling->n_dims && !clx_tiling_is_ring (self->tiling, d);
       step_bytes *= tile->size[d++])
    clx_emit (self->emitter, " + ((clx_signed) clx_%c - clx_%c0 + %d) * %d", CLX_AXES[d],
              CLX_AXES[d], (int) tile->before[d], (int) step_bytes);
}

void
clx_tile_emit_array_cell (const ClxTileWriter *self, guint index)
{
  const ClxTile *array = clx_block_get_array (self->tiling->block, index);

  clx_emit (self->emitter, "(char *) clx_array%u + ((clx_line + %d) * %d + clx_lane + %d) * %d",
            index, (int) array->before[1], (int) array->size[0],
            (int) (array->before[0] - self->phase->halo[0]), (int) array->cell_bytes);
}

void
clx_tile_emit_declaration (const ClxTileWriter *self, const char *space, const char *name,
                           guint index, const ClxTile *tile)
{
  if (clx_tile_get_size_bytes (tile) > 0)
    clx_emit (self->emitter, "  %s %s clx_%s%u[%u] __attribute__ ((aligned (128)));\n", space,
              clx_scalar_get_name (tile->scalar), name, index,
              (guint) (clx_tile_get_size_bytes (tile) / clx_scalar_get_size (tile->scalar)));
}

/* Follows the address of the item's column, as it would be in the whole buffer. */
static void
emit_window_source (const ClxTileWriter *self, guint position, guint parameter)
{
  guint buffer = self->phase->group.stages[position].arguments[parameter].buffer;
  ClxWindowSteps map =
      clx_source_find_mapping (self->phase, position, parameter, &(ClxMapping){ 0 });

  clx_emit (self->emitter, " + (long) %s",
            clx_emitter_use_value (self->emitter, buffer, map.start));
  for (guint d = 1; d < 3; d++)
    clx_emit (self->emitter, ", %s",
              d < self->tiling->n_dims ? clx_emitter_use_value (self->emitter, buffer, map.steps[d])
                                       : "0");
}

static void
emit_memory_source (const ClxTileWriter *self, guint position, guint parameter)
{
  const ClxLayout *layout = self->phase->layout;
  const ClxSource *source = &self->phase->reads[position].sources[parameter];
  guint buffer = self->phase->group.stages[position].arguments[parameter].buffer;
  gint64 dense = source->steps[0];

  clx_emit (self->emitter, "(global const char *) %s + clx_x * %" G_GINT64_FORMAT "L",
            clx_emitter_use_buffer (self->emitter, buffer, TRUE, FALSE), source->steps[0]);
  if (self->tiling->group->buffers[buffer].is_windowed)
    {
      emit_window_source (self, position, parameter);
      return;
    }

  for (guint d = 1; d < 3; d++)
    {
      g_autofree char *name =
          g_strdup_printf ("clx_pitch%u_%u_%u", layout->first_stage + position, parameter, d);

      dense *= (gint64) layout->extent[d - 1];
      if (d >= layout->n_dims)
        clx_emit (self->emitter, ", 0");
      else if (source->steps[d] == dense)
        clx_emit (self->emitter, ", clx_w%s * %" G_GINT64_FORMAT "L", d == 2 ? " * clx_h" : "",
                  source->steps[0]);
      else
        clx_emit (self->emitter, ", %s",
                  clx_emitter_use_size (self->emitter, name, source->steps[d]));
    }
}

/* Declares clx_offsetsN, for each stage N of the phase. */
static void
emit_offsets (const ClxTileWriter *self, guint position)
{
  const GPtrArray *accesses = self->phase->group.stages[position].facts->model->accesses;
  const ClxStageReads *reads = &self->phase->reads[position];
  guint number = self->phase->layout->first_stage + position;

  clx_emit (self->emitter, "  int clx_offsets%u[%u];\n", number, MAX (3 * accesses->len, 1));
  for (guint i = 0; i < 3 * accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i / 3];
      g_autofree char *name = g_strdup_printf ("clx_offset%u_%u", number, i);

      if ((reads->near >> access->parameter & 1) &&
          clx_neighbour_may_move (self->phase, position, access, i % 3))
        clx_emit (self->emitter, "  clx_offsets%u[%u] = %s;\n", number, i,
                  clx_emitter_use_size (
                      self->emitter, name,
                      self->phase->layout->stages[position].memo->neighbours[i / 3].first[i % 3]));
    }
}

static void
emit_source (const ClxTileWriter *self, guint position, guint parameter, ClxCopyKind kind)
{
  guint tile = self->phase->reads[position].sources[parameter].tile;
  guint array = clx_phase_find_array (self->tiling, self->phase, position, parameter, kind);

  clx_emit (self->emitter, ", ");
  if (array != CLX_NO_TILE)
    clx_tile_emit_array_cell (self, array);
  else if (tile != CLX_NO_TILE)
    emit_cell (self, tile);
  else
    emit_memory_source (self, position, parameter);
}

void
clx_tile_emit_call (const ClxTileWriter *self, guint position, ClxCopyKind kind)
{
  const ClxStageReads *reads = &self->phase->reads[position];
  guint64 near = kind == CLX_COPY_BORDER ? reads->tiled : reads->near;

  clx_emit_call_start (self->emitter, position, kind);
  clx_emit (self->emitter, ", clx_at, clx_offsets%u", self->phase->layout->first_stage + position);
  for (guint64 rest = near; rest != 0; rest &= rest - 1)
    emit_source (self, position, __builtin_ctzll (rest), kind);

  clx_emit_call_end (self->emitter, position, near);
}

static void
emit_tile_transfer (const ClxTileWriter *self, guint number, guint tile, gboolean stores)
{
  const ClxBufferLayout *buffer = &self->phase->layout->buffers[number];
  gboolean is_image = clx_layout_is_image (self->phase->layout, number);
  ClxElementType stored = { buffer->type.scalar,
                            self->tiling->group->buffers[number].shape.type.width };
  const char *type = clx_element_type_get_name (is_image ? stored : buffer->type);

  for (guint i = 0; i < clx_buffer_layout_count_units (buffer); i++)
    {
      clx_emit (self->emitter, stores ? "   " : "    clx_r%u[%u] =", number, i);
      clx_emit (self->emitter, " ((%s %s *) clx_cell%u (", clx_tiling_get_space (self->tiling),
                type, tile);
      emit_cell (self, tile);
      clx_emit (self->emitter, ", clx_at, %d, 0, 0))[%u]", is_image ? 0 : (int) buffer->map.first,
                i);
      if (stores)
        clx_emit (self->emitter, " = clx_r%u[%u]", number, i);
      clx_emit (self->emitter, is_image ? ".%.*s;\n" : ";\n", stored.width, "xyzw");
    }
}

/* Copies all lanes of a register at once, to or from a @tile or else memory. FALSE if they do not
 * lie side by side there. */
static gboolean
emit_chunk_transfer (const ClxTileWriter *self, guint number, guint tile, gboolean stores)
{
  const ClxBufferLayout *buffer = &self->phase->layout->buffers[number];
  guint n_units = clx_buffer_layout_count_units (buffer);

  if (clx_layout_is_image (self->phase->layout, number) || buffer->map.n_planes > 1 ||
      buffer->map.first != 0 ||
      (tile != CLX_NO_TILE
           ? clx_tiling_get_tile (self->tiling, tile)->cell_bytes !=
                 (gint64) (n_units * buffer->unit_bytes)
           : !buffer->is_dense || buffer->is_short || (stores && self->phase->halo[0] > 0)))
    return FALSE;

  clx_emit (
      self->emitter,
      "    if (clx_lane == 0) { typedef struct __attribute__ ((may_alias)) { clx_t%u all[%u]; } "
      "clx_run;\n",
      number, CLX_CHUNK * n_units);
  clx_emit (self->emitter, stores ? "     " : "      *(clx_run *) clx_r%u =", number);
  if (tile != CLX_NO_TILE)
    {
      clx_emit (self->emitter, " *(clx_run *) clx_cell%u (", tile);
      emit_cell (self, tile);
      clx_emit (self->emitter, ", clx_at, 0, 0, 0)");
    }
  else
    {
      clx_emit (self->emitter, " *(global clx_run *) ((global clx_t%u *) %s + (", number,
                clx_emitter_use_buffer (self->emitter, number, !stores, stores));
      clx_emit_place (self->emitter, number);
      clx_emit (self->emitter, "))");
    }

  clx_emit (self->emitter, stores ? " = *(clx_run *) clx_r%u; }\n" : "; }\n", number);
  return TRUE;
}

static void
emit_transfer (const ClxTileWriter *self, guint number, guint tile, gboolean stores)
{
  if (self->moves_chunks && emit_chunk_transfer (self, number, tile, stores))
    return;

  if (tile != CLX_NO_TILE)
    emit_tile_transfer (self, number, tile, stores);
  else
    clx_emit_transfer (self->emitter, number, stores);
}

void
clx_tile_emit_registers (const ClxTileWriter *self, const char *lane)
{
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (self->phase->layout->buffers[i].in_register && lane == NULL)
      clx_emit_register (self->emitter, i, "r", 1);
    else if (self->phase->layout->buffers[i].in_register)
      clx_emit (self->emitter, "    clx_t%u *const clx_r%u = clx_lanes%u + %s * %u;\n", i, i, i,
                lane, clx_buffer_layout_count_units (&self->phase->layout->buffers[i]));
}

void
clx_tile_emit_lane_arrays (const ClxTileWriter *self, guint n_lanes)
{
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (self->phase->layout->buffers[i].in_register)
      clx_emit_register (self->emitter, i, "lanes", n_lanes);
}

void
clx_tile_emit_loads (const ClxTileWriter *self)
{
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (self->phase->routes[i].from != CLX_NO_TILE || self->phase->routes[i].loads)
      emit_transfer (self, i, self->phase->routes[i].from, FALSE);
}

void
clx_tile_emit_stores (const ClxTileWriter *self)
{
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    {
      if (self->phase->routes[i].into != CLX_NO_TILE)
        emit_transfer (self, i, self->phase->routes[i].into, TRUE);
      if (!self->phase->routes[i].stores)
        continue;

      for (guint d = 0; d < 3; d++)
        if (self->phase->halo[d] > 0)
          clx_emit (self->emitter, "    if (clx_at.%c >= clx_%c0 && clx_at.%c < clx_%c1)\n",
                    CLX_AXES[d], CLX_AXES[d], CLX_AXES[d], CLX_AXES[d]);
      clx_emit (self->emitter, "    {\n");
      emit_transfer (self, i, CLX_NO_TILE, TRUE);
      clx_emit (self->emitter, "    }\n");
    }
}

void
clx_tile_emit_calls (const ClxTileWriter *self, ClxCopyKind kind)
{
  for (guint i = 0; i < self->phase->group.n_stages; i++)
    clx_tile_emit_call (self, i, kind);
}

void
clx_tile_emit_whole_item (const ClxTileWriter *self, ClxCopyKind kind, const char *x)
{
  clx_tile_emit_item (self, x, "clx_cy");
  clx_tile_emit_registers (self, NULL);
  clx_tile_emit_loads (self);
  clx_tile_emit_calls (self, kind);
  clx_tile_emit_stores (self);
}

void
clx_tile_emit_phase_start (const ClxTileWriter *self)
{
  self->emitter->layout = self->phase->layout;
  clx_emit (self->emitter, "  {\n");
  clx_emit_register_types (self->emitter);
  for (guint i = 0; i < self->phase->group.n_stages; i++)
    emit_offsets (self, i);
}

void
clx_tile_emit_bounds (const ClxTileWriter *self)
{
  for (guint d = 0; d < 3; d++)
    clx_emit (self->emitter,
              "  const clx_signed clx_from_%1$c = max (clx_%1$c0 - %3$d, (clx_signed) 0), "
              "clx_to_%1$c = min (clx_%1$c1 + %3$d, (clx_signed) clx_%2$c);\n",
              CLX_AXES[d], CLX_EXTENTS[d], (int) self->phase->halo[d]);
}

void
clx_tile_open_lane_loop (const ClxTileWriter *self, const char *hint, guint n_lanes, guint step)
{
  clx_emit (self->emitter,
            "#pragma %s\n  for (clx_signed clx_lane = 0; clx_lane < %u; clx_lane += %u) {\n", hint,
            n_lanes, step);
}
