/* On a CPU, one item takes a whole tile, row by row and in chunks that are vectorised. */

#include "clexec/source/region/clx-window-access-private.h"
#include "clexec/source/tile/clx-tile-writer-private.h"

#define VECTORISE                                                                                  \
  "clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1) unroll(disable)"

/* Vectors gain nothing where each lane divides to find its place in a window. */
static const char *
get_chunk_hint (const ClxTileWriter *self)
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
emit_chunk (const ClxTileWriter *self)
{
  const guint *n_lanes = self->emitter->n_lanes + self->phase->layout->first_stage;
  const ClxTileWriter mover = { self->emitter, self->tiling, self->phase, TRUE };
  gboolean has_wide = FALSE;

  for (guint i = 0; i < self->phase->group.n_stages; i++)
    has_wide |= n_lanes[i] > 0;

  if (!has_wide)
    {
      clx_tile_open_lane_loop (self, get_chunk_hint (self), CLX_CHUNK, 1);
      clx_tile_emit_whole_item (self, CLX_COPY_INNER, "clx_chunk + clx_lane");
      clx_emit (self->emitter, "  }\n");
      return;
    }

  clx_tile_emit_lane_arrays (self, CLX_CHUNK);
  for (int i = -1; i <= (int) self->phase->group.n_stages; i++)
    {
      gboolean is_stage = i >= 0 && i < (int) self->phase->group.n_stages;
      guint step = is_stage ? MAX (n_lanes[i], 1) : 1;

      clx_tile_open_lane_loop (self, is_stage && n_lanes[i] == 0 ? get_chunk_hint (self) : "unroll",
                               CLX_CHUNK, step);
      clx_tile_emit_item (self, "clx_chunk + clx_lane", "clx_cy");
      clx_tile_emit_registers (self, "clx_lane");
      if (is_stage)
        clx_tile_emit_call (self, i, CLX_COPY_INNER);
      else
        (i < 0 ? clx_tile_emit_loads : clx_tile_emit_stores) (&mover);
      clx_emit (self->emitter, "  }\n");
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
emit_prefetches (const ClxTileWriter *self)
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
emit_cpu_row (const ClxTileWriter *self)
{
  const ClxTilePhase *phase = self->phase;

  clx_emit (self->emitter,
            "  clx_signed clx_start = max (clx_from_x, (clx_signed) %d), "
            "clx_end = min (clx_to_x, (clx_signed) clx_w - %d);\n",
            (int) phase->margin[0], (int) phase->margin[0]);
  if (!phase->is_repeatable)
    clx_emit (self->emitter,
              "  clx_start = CLX_ALIGN (clx_start + %d); clx_end = CLX_ALIGN (clx_end);\n",
              CLX_CHUNK - 1);

  clx_emit (self->emitter, "  if (clx_end - clx_start < %d", CLX_CHUNK);
  for (guint d = 1; d < self->tiling->n_dims; d++)
    clx_emit (self->emitter, " || clx_c%1$c < %3$d || clx_c%1$c >= (clx_signed) clx_%2$c - %3$d",
              CLX_AXES[d], CLX_EXTENTS[d], (int) phase->margin[d]);
  clx_emit (
      self->emitter,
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
  clx_emit (self->emitter,
            "  }\n"
            "#pragma clang loop vectorize(disable) unroll(disable)\n"
            "  for (clx_signed clx_c = clx_from_x; clx_c < clx_to_x - (clx_end - clx_start); "
            "clx_c++) {\n");
  clx_tile_emit_whole_item (self, CLX_COPY_BORDER,
                            "clx_c < clx_start ? clx_c : clx_c + (clx_end - clx_start)");
  clx_emit (self->emitter, "  }\n");
}

/* In each step along the last axis, a phase is ahead of the last one by its halo. */
void
clx_tile_emit_cpu_phases (ClxTileWriter *self)
{
  const ClxTiling *tiling = self->tiling;
  guint last = tiling->n_dims - 1;
  gint64 lead = 0;

  for (guint i = 0; last > 0 && i < tiling->n_phases; i++)
    lead = MAX (lead, tiling->phases[i].halo[last]);

  /* The tiles of a box start anywhere. */
  clx_emit (self->emitter,
            clx_fusion_group_is_partial (self->tiling->group)
                ? "#define CLX_ALIGN(x) (clx_x0 + (((x) - clx_x0) & -%d))\n"
                : "#define CLX_ALIGN(x) ((x) & -%d)\n",
            CLX_CHUNK);
  if (last > 0)
    clx_emit (self->emitter,
              "  for (clx_signed clx_step = clx_%1$c0 - %2$d; clx_step < clx_%1$c1; clx_step++)\n",
              CLX_AXES[last], (int) (2 * lead));

  clx_emit (self->emitter, "  {\n");
  for (self->phase = tiling->phases; self->phase < tiling->phases + tiling->n_phases; self->phase++)
    {
      clx_tile_emit_phase_start (self);
      clx_tile_emit_bounds (self);
      for (guint d = 2; d > 0; d--)
        if (d == last)
          clx_emit (self->emitter,
                    "  const clx_signed clx_c%1$c = clx_step + %2$d;\n"
                    "  if (clx_c%1$c >= clx_from_%1$c && clx_c%1$c < clx_to_%1$c)\n",
                    CLX_AXES[d], (int) self->phase->halo[d]);
        else if (d < last)
          clx_emit (self->emitter,
                    "  for (clx_signed clx_cy = clx_from_y; clx_cy < clx_to_y; clx_cy++)\n");
        else
          clx_emit (self->emitter, "  const clx_signed clx_c%c = 0;\n", CLX_AXES[d]);

      clx_emit (self->emitter, "  {\n");
      emit_cpu_row (self);
      clx_emit (self->emitter, "  } }\n");
    }

  clx_emit (self->emitter, "  }\n");
}
