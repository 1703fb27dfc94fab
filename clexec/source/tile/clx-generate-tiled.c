/* A work-group has the tile from clx_x0, clx_y0, clx_z0 to before clx_x1, clx_y1, clx_z1. Each
 * phase comes twice: a fast form for the inner region, and the stages as written for all other
 * cells. */

#include "clexec/source/tile/clx-generate-tiled-private.h"

#include "clexec/source/region/clx-find-mappings-private.h"
#include "clexec/source/region/clx-window-access-private.h"
#include "clexec/source/tile/clx-tile-access-private.h"

static const char axes[] = "xyz", extents[] = "whd";

typedef struct
{
  ClxEmitter *emitter;
  const ClxTiling *tiling;
  const ClxTilePhase *phase;
  gboolean moves_blocks; /* the registers are arrays for a chunk, of which it is at lane clx_lane */
} Writer;

#define emit(self, ...) clx_emit ((self)->emitter, __VA_ARGS__)

/* Declares the item at the coordinates that three expressions give. */
static void
emit_item (const Writer *self, const char *x, const char *y)
{
  emit (self,
        "    const clx_index clx_x = %s, clx_y = %s, clx_z = clx_cz;\n"
        "    const clx_index clx_e = clx_x + clx_w * (clx_y + clx_h * clx_z);\n"
        "    const clx_place clx_at = { clx_x, clx_y, clx_z, clx_w, clx_h, clx_d, clx_per_row, "
        "clx_per_slice };\n",
        x, y);
}

/* The item's cell, but for the row in a ring. */
static void
emit_cell (const Writer *self, guint number)
{
  const ClxTile *tile = clx_tiling_get_tile (self->tiling, number);
  gint64 step_bytes = tile->cell_bytes;

  emit (self, "(%s char *) clx_tile%u", clx_source_get_space (self->tiling, &(ClxSource){ number }),
        tile->slot);
  for (guint d = 0; d < self->tiling->n_dims && !clx_tiling_is_ring (self->tiling, d);
       step_bytes *= tile->size[d++])
    emit (self, " + ((clx_signed) clx_%c - clx_%c0 + %d) * %d", axes[d], axes[d],
          (int) tile->before[d], (int) step_bytes);
}

static gboolean
is_partial (const Writer *self)
{
  return clx_fusion_group_is_partial (self->tiling->group);
}

static const char *
use_box (const Writer *self, ClxPartValueKind kind, guint axis)
{
  return clx_emitter_use_part (self->emitter, CLX_NO_BUFFER, kind, axis);
}

/* Follows the address of the item's column, as it would be in the whole buffer. */
static void
emit_window_source (const Writer *self, guint position, guint parameter)
{
  guint buffer = self->phase->group.stages[position].arguments[parameter].buffer;
  ClxWindowSteps map =
      clx_source_find_mapping (self->phase, position, parameter, &(ClxMapping){ 0 });

  emit (self, " + (long) %s", clx_emitter_use_value (self->emitter, buffer, map.start));
  for (guint d = 1; d < 3; d++)
    emit (self, ", %s",
          d < self->tiling->n_dims ? clx_emitter_use_value (self->emitter, buffer, map.steps[d])
                                   : "0");
}

static void
emit_memory_source (const Writer *self, guint position, guint parameter)
{
  const ClxLayout *layout = self->phase->layout;
  const ClxSource *source = &self->phase->reads[position].sources[parameter];
  guint buffer = self->phase->group.stages[position].arguments[parameter].buffer;
  gint64 dense = source->steps[0];

  emit (self, ", (global const char *) %s + clx_x * %" G_GINT64_FORMAT "L",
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
        emit (self, ", 0");
      else if (source->steps[d] == dense)
        emit (self, ", clx_w%s * %" G_GINT64_FORMAT "L", d == 2 ? " * clx_h" : "",
              source->steps[0]);
      else
        emit (self, ", %s", clx_emitter_use_size (self->emitter, name, source->steps[d]));
    }
}

/* Declares clx_offsetsN, for each stage N of the phase. */
static void
emit_offsets (const Writer *self, guint position)
{
  const GPtrArray *accesses = self->phase->group.stages[position].facts->model->accesses;
  const ClxStageReads *reads = &self->phase->reads[position];
  guint number = self->phase->layout->first_stage + position;

  emit (self, "  int clx_offsets%u[%u];\n", number, MAX (3 * accesses->len, 1));
  for (guint i = 0; i < 3 * accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i / 3];
      g_autofree char *name = g_strdup_printf ("clx_offset%u_%u", number, i);

      if ((reads->near >> access->parameter & 1) &&
          clx_neighbour_may_move (self->phase, position, access, i % 3))
        emit (self, "  clx_offsets%u[%u] = %s;\n", number, i,
              clx_emitter_use_size (
                  self->emitter, name,
                  self->phase->layout->stages[position].memo->neighbours[i / 3].first[i % 3]));
    }
}

static void
emit_call (const Writer *self, guint position, ClxCopyKind kind)
{
  const ClxStageReads *reads = &self->phase->reads[position];
  guint64 near = kind == CLX_COPY_BORDER ? reads->tiled : reads->near;

  clx_emit_call_start (self->emitter, position, kind);
  emit (self, ", clx_at, clx_offsets%u", self->phase->layout->first_stage + position);
  for (guint64 rest = near; rest != 0; rest &= rest - 1)
    if (reads->tiled >> __builtin_ctzll (rest) & 1)
      {
        emit (self, ", ");
        emit_cell (self, reads->sources[__builtin_ctzll (rest)].tile);
      }
    else
      emit_memory_source (self, position, __builtin_ctzll (rest));

  clx_emit_call_end (self->emitter, position, near);
}

static void
emit_tile_transfer (const Writer *self, guint number, guint tile, gboolean stores)
{
  const ClxBufferLayout *buffer = &self->phase->layout->buffers[number];
  gboolean is_image = clx_layout_is_image (self->phase->layout, number);
  ClxElementType stored = { buffer->type.scalar,
                            self->tiling->group->buffers[number].shape.type.width };
  const char *type = clx_element_type_get_name (is_image ? stored : buffer->type);

  for (guint i = 0; i < clx_buffer_layout_count_units (buffer); i++)
    {
      emit (self, stores ? "   " : "    clx_r%u[%u] =", number, i);
      emit (self, " ((%s %s *) clx_cell%u (",
            clx_source_get_space (self->tiling, &(ClxSource){ tile }), type, tile);
      emit_cell (self, tile);
      emit (self, ", clx_at, %d, 0, 0))[%u]", is_image ? 0 : (int) buffer->map.first, i);
      if (stores)
        emit (self, " = clx_r%u[%u]", number, i);
      emit (self, is_image ? ".%.*s;\n" : ";\n", stored.width, "xyzw");
    }
}

/* Copies all lanes of a register at once, to or from a @tile or else memory. FALSE if they do not
 * lie side by side there. */
static gboolean
emit_block_transfer (const Writer *self, guint number, guint tile, gboolean stores)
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

  emit (self,
        "    if (clx_lane == 0) { typedef struct __attribute__ ((may_alias)) { clx_t%u all[%u]; } "
        "clx_block;\n",
        number, CLX_CHUNK * n_units);
  emit (self, stores ? "     " : "      *(clx_block *) clx_r%u =", number);
  if (tile != CLX_NO_TILE)
    {
      emit (self, " *(clx_block *) clx_cell%u (", tile);
      emit_cell (self, tile);
      emit (self, ", clx_at, 0, 0, 0)");
    }
  else
    {
      emit (self, " *(global clx_block *) ((global clx_t%u *) %s + (", number,
            clx_emitter_use_buffer (self->emitter, number, !stores, stores));
      clx_emit_place (self->emitter, number);
      emit (self, "))");
    }

  emit (self, stores ? " = *(clx_block *) clx_r%u; }\n" : "; }\n", number);
  return TRUE;
}

static void
emit_transfer (const Writer *self, guint number, guint tile, gboolean stores)
{
  if (self->moves_blocks && emit_block_transfer (self, number, tile, stores))
    return;

  if (tile != CLX_NO_TILE)
    emit_tile_transfer (self, number, tile, stores);
  else
    clx_emit_transfer (self->emitter, number, stores);
}

/* With a @lane, the registers are rows of the arrays clx_lanesN. */
static void
emit_registers (const Writer *self, const char *lane)
{
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (self->phase->layout->buffers[i].in_register && lane == NULL)
      clx_emit_register (self->emitter, i, "r", 1);
    else if (self->phase->layout->buffers[i].in_register)
      emit (self, "    clx_t%u *const clx_r%u = clx_lanes%u + %s * %u;\n", i, i, i, lane,
            clx_buffer_layout_count_units (&self->phase->layout->buffers[i]));
}

static void
emit_lane_arrays (const Writer *self, guint n_lanes)
{
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (self->phase->layout->buffers[i].in_register)
      clx_emit_register (self->emitter, i, "lanes", n_lanes);
}

static void
emit_loads (const Writer *self)
{
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    if (self->phase->routes[i].from != CLX_NO_TILE || self->phase->routes[i].loads)
      emit_transfer (self, i, self->phase->routes[i].from, FALSE);
}

static void
emit_stores (const Writer *self)
{
  for (guint i = 0; i < self->tiling->group->n_buffers; i++)
    {
      if (self->phase->routes[i].into != CLX_NO_TILE)
        emit_transfer (self, i, self->phase->routes[i].into, TRUE);
      if (!self->phase->routes[i].stores)
        continue;

      for (guint d = 0; d < 3; d++)
        if (self->phase->halo[d] > 0)
          emit (self, "    if (clx_at.%c >= clx_%c0 && clx_at.%c < clx_%c1)\n", axes[d], axes[d],
                axes[d], axes[d]);
      emit (self, "    {\n");
      emit_transfer (self, i, CLX_NO_TILE, TRUE);
      emit (self, "    }\n");
    }
}

static void
emit_calls (const Writer *self, ClxCopyKind kind)
{
  for (guint i = 0; i < self->phase->group.n_stages; i++)
    emit_call (self, i, kind);
}

static void
emit_whole_item (const Writer *self, ClxCopyKind kind, const char *x)
{
  emit_item (self, x, "clx_cy");
  emit_registers (self, NULL);
  emit_loads (self);
  emit_calls (self, kind);
  emit_stores (self);
}

/* Declares clx_from_x and so on, the first cell of the phase, and clx_to_x, the one after its last.
 */
static void
emit_phase_start (const Writer *self)
{
  self->emitter->layout = self->phase->layout;
  emit (self, "  {\n");
  clx_emit_register_types (self->emitter);
  for (guint i = 0; i < self->phase->group.n_stages; i++)
    emit_offsets (self, i);

  for (guint d = 0; d < 3; d++)
    emit (self,
          "  const clx_signed clx_from_%1$c = max (clx_%1$c0 - %3$d, (clx_signed) 0), "
          "clx_to_%1$c = min (clx_%1$c1 + %3$d, (clx_signed) clx_%2$c);\n",
          axes[d], extents[d], (int) self->phase->halo[d]);
}

static void
open_lane_loop (const Writer *self, const char *hint, guint n_lanes, guint step)
{
  emit (self, "#pragma %s\n  for (clx_signed clx_lane = 0; clx_lane < %u; clx_lane += %u) {\n",
        hint, n_lanes, step);
}

#define VECTORISE                                                                                  \
  "clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1) unroll(disable)"

/* Vectors gain nothing where each lane divides to find its place in a window. */
static const char *
get_chunk_hint (const Writer *self)
{
  const ClxLayout *layout = self->phase->layout;

  for (guint i = 0; i < self->phase->group.n_stages; i++)
    if (clx_layout_find_windowed (layout, i) & ~self->phase->reads[i].near &
        ~clx_layout_find_placed (layout, i))
      return "clang loop vectorize(disable) unroll(disable)";

  return VECTORISE;
}

/* The CLX_CHUNK items from clx_chunk on. */
static void
emit_chunk (const Writer *self)
{
  const guint *n_lanes = self->emitter->n_lanes + self->phase->layout->first_stage;
  const Writer mover = { self->emitter, self->tiling, self->phase, TRUE };
  gboolean has_wide = FALSE;

  for (guint i = 0; i < self->phase->group.n_stages; i++)
    has_wide |= n_lanes[i] > 0;

  if (!has_wide)
    {
      open_lane_loop (self, get_chunk_hint (self), CLX_CHUNK, 1);
      emit_whole_item (self, CLX_COPY_INNER, "clx_chunk + clx_lane");
      emit (self, "  }\n");
      return;
    }

  emit_lane_arrays (self, CLX_CHUNK);
  for (int i = -1; i <= (int) self->phase->group.n_stages; i++)
    {
      gboolean is_stage = i >= 0 && i < (int) self->phase->group.n_stages;
      guint step = is_stage ? MAX (n_lanes[i], 1) : 1;

      open_lane_loop (self, is_stage && n_lanes[i] == 0 ? get_chunk_hint (self) : "unroll",
                      CLX_CHUNK, step);
      emit_item (self, "clx_chunk + clx_lane", "clx_cy");
      emit_registers (self, "clx_lane");
      if (is_stage)
        emit_call (self, i, CLX_COPY_INNER);
      else
        (i < 0 ? emit_loads : emit_stores) (&mover);
      emit (self, "  }\n");
    }
}

/* Of the first stage that reads its neighbours in memory, or 0. */
static gint64
get_neighbour_bytes (const ClxTilePhase *phase, guint buffer)
{
  for (guint s = 0; s < phase->group.n_stages; s++)
    for (guint64 rest = phase->reads[s].near & ~phase->reads[s].tiled; rest != 0; rest &= rest - 1)
      if (phase->group.stages[s].arguments[__builtin_ctzll (rest)].buffer == buffer &&
          !clx_layout_is_image (phase->layout, buffer))
        return phase->reads[s].sources[__builtin_ctzll (rest)].steps[0];

  return 0;
}

/* The phases between the first and the last leave memory idle, and a processor's own prefetching
 * starts anew with each row. So each chunk of the last phase asks for its part of the next step. */
static void
emit_prefetches (const Writer *self)
{
  const ClxTiling *tiling = self->tiling;
  guint last = tiling->n_dims - 1;

  for (guint i = 0; i < tiling->group->n_buffers; i++)
    for (const ClxTilePhase *phase = tiling->phases; phase <= self->phase; phase++)
      {
        gint64 near_bytes = get_neighbour_bytes (phase, i);
        int lead = (int) (phase->halo[last] + (near_bytes != 0 ? phase->margin[last] : 0)) + 1;
        g_autofree char *first = NULL;

        if (near_bytes == 0 && !phase->routes[i].loads && !phase->routes[i].stores)
          continue;

        first = g_strdup_printf ("clx_c + clx_w * (%s(clx_step + %d))",
                                 last == 2 ? "clx_cy + clx_h * " : "", lead);
        clx_emit_prefetch (self->emitter, i,
                           near_bytes != 0 ? near_bytes
                                           : clx_layout_get_dense_bytes (phase->layout, i),
                           first, CLX_CHUNK, phase->routes[i].stores);
        break;
      }
}

/* Chunks are aligned, but for the first and the last, which overlap their neighbours if they may.
 */
static void
emit_cpu_row (const Writer *self)
{
  const ClxTilePhase *phase = self->phase;

  emit (self,
        "  clx_signed clx_start = max (clx_from_x, (clx_signed) %d), "
        "clx_end = min (clx_to_x, (clx_signed) clx_w - %d);\n",
        (int) phase->margin[0], (int) phase->margin[0]);
  if (!phase->is_repeatable)
    emit (self, "  clx_start = CLX_ALIGN (clx_start + %d); clx_end = CLX_ALIGN (clx_end);\n",
          CLX_CHUNK - 1);

  emit (self, "  if (clx_end - clx_start < %d", CLX_CHUNK);
  for (guint d = 1; d < self->tiling->n_dims; d++)
    emit (self, " || clx_c%1$c < %3$d || clx_c%1$c >= (clx_signed) clx_%2$c - %3$d", axes[d],
          extents[d], (int) phase->margin[d]);
  emit (self,
        ")\n    clx_start = clx_end = clx_to_x;\n"
        "#pragma clang loop vectorize(disable) unroll(disable)\n"
        "  for (clx_signed clx_c = clx_start < clx_end ? CLX_ALIGN (clx_start) : clx_end; clx_c < "
        "clx_end; "
        "clx_c += %1$d) {\n"
        "  const clx_signed clx_chunk = clx_c < clx_start ? clx_start : clx_c > clx_end - %1$d ? "
        "clx_end - %1$d : clx_c;\n",
        CLX_CHUNK);
  if (self->tiling->n_dims > 1 && phase + 1 == self->tiling->phases + self->tiling->n_phases)
    emit_prefetches (self);
  emit_chunk (self);
  emit (self, "  }\n"
              "#pragma clang loop vectorize(disable) unroll(disable)\n"
              "  for (clx_signed clx_c = clx_from_x; clx_c < clx_to_x - (clx_end - clx_start); "
              "clx_c++) {\n");
  emit_whole_item (self, CLX_COPY_BORDER,
                   "clx_c < clx_start ? clx_c : clx_c + (clx_end - clx_start)");
  emit (self, "  }\n");
}

/* In each step along the last axis, a phase is ahead of the last one by its halo. */
static void
emit_cpu_phases (Writer *self)
{
  const ClxTiling *tiling = self->tiling;
  guint last = tiling->n_dims - 1;
  gint64 lead = 0;

  for (guint i = 0; last > 0 && i < tiling->n_phases; i++)
    lead = MAX (lead, tiling->phases[i].halo[last]);

  /* The tiles of a box start anywhere. */
  emit (self,
        is_partial (self) ? "#define CLX_ALIGN(x) (clx_x0 + (((x) - clx_x0) & -%d))\n"
                          : "#define CLX_ALIGN(x) ((x) & -%d)\n",
        CLX_CHUNK);
  if (last > 0)
    emit (self,
          "  for (clx_signed clx_step = clx_%1$c0 - %2$d; clx_step < clx_%1$c1; clx_step++)\n",
          axes[last], (int) (2 * lead));

  emit (self, "  {\n");
  for (self->phase = tiling->phases; self->phase < tiling->phases + tiling->n_phases; self->phase++)
    {
      emit_phase_start (self);
      for (guint d = 2; d > 0; d--)
        if (d == last)
          emit (self,
                "  const clx_signed clx_c%1$c = clx_step + %2$d;\n"
                "  if (clx_c%1$c >= clx_from_%1$c && clx_c%1$c < clx_to_%1$c)\n",
                axes[d], (int) self->phase->halo[d]);
        else if (d < last)
          emit (self, "  for (clx_signed clx_cy = clx_from_y; clx_cy < clx_to_y; clx_cy++)\n");
        else
          emit (self, "  const clx_signed clx_c%c = 0;\n", axes[d]);

      emit (self, "  {\n");
      emit_cpu_row (self);
      emit (self, "  } }\n");
    }

  emit (self, "  }\n");
}

/* An item takes several cells along the axis on which the phase reaches further, so that the
 * compiler shares their loads. Where they do not come out even, the last items start earlier and
 * store only what is theirs. */
static void
emit_gpu_inner (const Writer *self)
{
  const ClxTiling *tiling = self->tiling;
  const gint64 *halo = self->phase->halo;
  guint along = !self->phase->runs_sideways, group_size = tiling->local[0] * tiling->local[1];
  int length = (int) (tiling->size[along] + 2 * halo[along]);
  int breadth = (int) (tiling->size[!along] + 2 * halo[!along]);
  int n_abreast = along ? (int) tiling->local[0] : MIN (breadth, (int) group_size);
  int n_cells = (length - 1) / ((int) group_size / n_abreast) + 1;
  g_autofree char *x =
      g_strdup_printf ("clx_x0 - %d + %s", (int) halo[0], along ? "clx_c" : "clx_top + clx_lane");
  g_autofree char *y =
      g_strdup_printf ("clx_y0 - %d + %s", (int) halo[1], along ? "clx_top + clx_lane" : "clx_c");

  if (along)
    emit (self, "  const int clx_beside = get_local_id (0), clx_behind = get_local_id (1);\n");
  else
    emit (self,
          "  const uint clx_me = get_local_id (1) * %u + get_local_id (0);\n"
          "  const int clx_beside = clx_me %% %d, clx_behind = clx_me / %d;\n",
          tiling->local[0], n_abreast, n_abreast);

  emit (self,
        "  const int clx_mine = clx_behind * %d, clx_top = min (clx_mine, %d);\n"
        "  for (int clx_cz = clx_from_z; clx_cz < clx_to_z; clx_cz++)\n"
        "#pragma unroll\n"
        "  for (int clx_part = 0; clx_part < %d; clx_part += %d) {\n"
        "  const int clx_c = clx_part + clx_beside;\n"
        "  if (clx_mine < %d && (clx_part + %d <= %d || clx_c < %d)) {\n",
        n_cells, length - n_cells, breadth, n_abreast, length, n_abreast, breadth, breadth);
  emit_lane_arrays (self, n_cells);
  for (int stores = FALSE; stores <= TRUE; stores++)
    {
      open_lane_loop (self, "unroll", n_cells, 1);
      if (stores && length % n_cells != 0)
        emit (self, "    if (clx_top + clx_lane < clx_mine) continue;\n");
      emit_item (self, x, y);
      emit_registers (self, "clx_lane");
      (stores ? emit_stores : emit_loads) (self);
      if (!stores)
        emit_calls (self, CLX_COPY_INNER);
      emit (self, "  }\n");
    }

  emit (self, "  } }\n");
}

static void
emit_gpu_phases (Writer *self)
{
  const ClxTiling *tiling = self->tiling;

  for (self->phase = tiling->phases; self->phase < tiling->phases + tiling->n_phases; self->phase++)
    {
      if (self->phase > tiling->phases)
        emit (self, "  barrier (CLK_LOCAL_MEM_FENCE);\n");

      emit_phase_start (self);
      for (guint d = 0; d < tiling->n_dims; d++)
        emit (self, "%1$s clx_%2$c0 >= %4$d && clx_%2$c0 + %5$d <= (int) clx_%3$c",
              d == 0 ? "  if (" : " &&", axes[d], extents[d],
              (int) (self->phase->halo[d] + self->phase->margin[d]),
              (int) (tiling->size[d] + self->phase->halo[d] + self->phase->margin[d]));
      for (guint d = 0; is_partial (self) && d < tiling->n_dims; d++)
        emit (self, " && clx_%1$c0 + %2$d == clx_%1$c1", axes[d], (int) tiling->size[d]);
      emit (self, ") {\n");
      emit_gpu_inner (self);
      emit (self,
            "  } else\n"
            "  for (int clx_cz = clx_from_z; clx_cz < clx_to_z; clx_cz++)\n"
            "#pragma unroll 1\n"
            "  for (int clx_cy = clx_from_y + (int) get_local_id (1); clx_cy < clx_to_y; clx_cy += "
            "%u)\n"
            "#pragma unroll 1\n"
            "  for (int clx_c = clx_from_x + (int) get_local_id (0); clx_c < clx_to_x; clx_c += "
            "%u) {\n",
            tiling->local[1], tiling->local[0]);
      emit_whole_item (self, CLX_COPY_BORDER, "clx_c");
      emit (self, "  } }\n");
    }
}

static void
emit_start (const Writer *self)
{
  static const char *const names[] = { "clx_width", "clx_height", "clx_depth" };
  static const char *const taken[] = { "clx_tile_width", "clx_tile_height", "clx_tile_depth" };
  const ClxTiling *tiling = self->tiling;
  gboolean is_cpu = tiling->group->target.is_cpu;

  emit (self, "  typedef %s clx_signed;\n", is_cpu ? "long" : "int");
  for (guint d = 0; d < 3; d++)
    {
      g_autofree char *literal = g_strdup_printf ("%d", (int) tiling->size[d]);
      const char *size = !is_cpu || d >= tiling->n_dims ? literal
                         : is_partial (self)
                             ? use_box (self, CLX_PART_TAKEN, d)
                             : clx_emitter_use_size (self->emitter, taken[d], tiling->taken[d]);
      g_autofree char *whole = g_strdup_printf ("clx_%c", extents[d]);
      const char *from;

      emit (self, "  const clx_index clx_%c = %s;\n", extents[d],
            d < tiling->n_dims ? clx_emitter_use_size (self->emitter, names[d], tiling->extent[d])
                               : "1");
      if (d >= tiling->n_dims)
        {
          emit (self, "  const clx_signed clx_%1$c0 = 0, clx_%1$c1 = 1;\n", axes[d]);
          continue;
        }

      /* The last tiles are all border, and slow. A GPU that began with the first would end with
       * them alone. */
      if (is_cpu || d + 1 < tiling->n_dims)
        emit (self, "  const clx_signed clx_%cg = get_group_id (%u);\n", axes[d], d);
      else
        emit (self,
              "  const clx_signed clx_%1$cg = (get_group_id (%2$u) > 0 ? get_group_id (%2$u) : "
              "get_num_groups (%2$u)) - 1;\n",
              axes[d], d);

      from = is_partial (self) ? use_box (self, CLX_PART_FROM, d) : "0";
      emit (self,
            "  const clx_signed clx_%1$c0 = (clx_signed) %2$s + clx_%1$cg * (clx_signed) %3$s, "
            "clx_%1$c1 = min (clx_%1$c0 + (clx_signed) %3$s, (clx_signed) %4$s);\n",
            axes[d], from, size, is_partial (self) ? use_box (self, CLX_PART_TO, d) : whole);
    }

  emit (self, "  const float clx_per_row = 1.0f / clx_w, clx_per_slice = clx_per_row / clx_h;\n");
  for (guint i = 0; i < tiling->tiles->len; i++)
    {
      const ClxTile *tile = clx_tiling_get_tile (tiling, i);

      if (tile->slot == i && clx_tile_get_size_bytes (tile) > 0)
        emit (self, "  %s %s clx_tile%u[%u] __attribute__ ((aligned (128)));\n",
              is_cpu ? "" : "local", clx_scalar_get_name (tile->scalar), i,
              (guint) (clx_tile_get_size_bytes (tile) / clx_scalar_get_size (tile->scalar)));
    }
}

static char *
describe_tile (const ClxTiling *tiling, const ClxTile *tile)
{
  GString *text =
      g_string_new (tiling->group->target.is_cpu ? "is kept in the cache, in tiles of "
                                                 : "is kept in local memory, in tiles of ");

  for (guint d = 0; d < tiling->n_dims; d++)
    g_string_append_printf (text, "%s%d", d > 0 ? " × " : "",
                            (int) MIN (tiling->taken[d], (gint64) tiling->extent[d]));
  for (guint d = 0; d < tiling->n_dims; d++)
    g_string_append_printf (text, "%s%d", d > 0 ? " × " : " with a recomputed halo of ",
                            (int) tiling->phases[tile->writer].halo[d]);

  return g_string_free (text, FALSE);
}

static ClxFusedPart
describe_part (const ClxTiling *tiling)
{
  const ClxTarget *target = &tiling->group->target;
  ClxFusedPart part = { .is_tiled = TRUE,
                        target->is_cpu ? MAX (target->n_compute_units, 1) : 0,
                        clx_tiling_get_widest_halo (tiling, tiling->n_dims - 1),
                        tiling->n_dims };

  for (guint i = 0; i < tiling->n_phases; i++)
    clx_part_add_mappings (&part, tiling->phases[i].layout, &tiling->phases[i]);
  memcpy (part.taken, tiling->size, sizeof part.taken);
  return part;
}

ClxFused *
clx_generate_tiled (const ClxTiling *tiling)
{
  ClxFused *fused = clx_fused_new (tiling->group);
  ClxFusedPass *pass = &fused->passes[0];
  g_auto (ClxEmitter) emitter;
  Writer self = { &emitter, tiling };

  clx_emitter_init (&emitter, tiling->phases[0].layout, tiling);
  emit_start (&self);
  (tiling->group->target.is_cpu ? emit_cpu_phases : emit_gpu_phases) (&self);
  clx_emitter_finish_kernel (&emitter, "clx_fused", pass);

  pass->n_dims = tiling->n_dims;
  for (guint d = 0; d < 3; d++)
    {
      pass->local[d] = tiling->local[d];
      pass->range[d] = clx_tiling_count_groups (tiling, d) * tiling->local[d];
    }

  for (guint i = 0; i < tiling->tiles->len; i++)
    {
      const ClxTile *tile = clx_tiling_get_tile (tiling, i);

      if (tile->last_reader > tile->writer && fused->notes->pdata[tile->buffer] == NULL)
        fused->notes->pdata[tile->buffer] = describe_tile (tiling, tile);
    }

  if (is_partial (&self))
    fused->part = describe_part (tiling);

  fused->text = g_strdup (emitter.text->str);
  return fused;
}
