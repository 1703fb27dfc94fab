/* On a GPU, the items of a work-group share a tile in local memory. */

#include "clexec/source/tile/clx-tile-writer-private.h"

/* A wide copy of a stage takes several cells at once, so each stage then has a loop of its own. */
static void
emit_cells (const ClxTileWriter *self, const char *x, const char *y)
{
  const ClxTilePhase *phase = self->phase;
  const guint *n_lanes = self->emitter->n_lanes + phase->layout->first_stage;

  for (guint i = 0; i <= phase->group.n_stages; i++)
    {
      if (i == 0 || phase->takes_lanes)
        {
          clx_emit (self->emitter, "%s", i > 0 ? "  }\n" : "");
          clx_tile_open_lane_loop (self, "unroll", phase->n_cells,
                                   i > 0 ? MAX (n_lanes[i - 1], 1) : 1);
          clx_tile_emit_item (self, x, y);
          clx_tile_emit_registers (self, "clx_lane");
        }

      if (i == 0)
        clx_tile_emit_loads (self);
      else
        clx_tile_emit_call (self, i - 1, CLX_COPY_INNER);
    }

  clx_emit (self->emitter, "  }\n");
}

/* An item takes several cells along the axis on which the phase reaches further, so that the
 * compiler shares their loads. Where they do not come out even, the last items start earlier and
 * store only what is theirs. */
static void
emit_gpu_inner (const ClxTileWriter *self)
{
  const ClxTiling *tiling = self->tiling;
  const gint64 *halo = self->phase->halo;
  guint along = !self->phase->runs_sideways, group_size = tiling->local[0] * tiling->local[1];
  int length = (int) (tiling->size[along] + 2 * halo[along]);
  int breadth = (int) (tiling->size[!along] + 2 * halo[!along]);
  int n_abreast = along ? (int) tiling->local[0] : MIN (breadth, (int) group_size);
  int n_cells = (int) self->phase->n_cells;
  g_autofree char *x =
      g_strdup_printf ("clx_x0 - %d + %s", (int) halo[0], along ? "clx_c" : "clx_top + clx_lane");
  g_autofree char *y =
      g_strdup_printf ("clx_y0 - %d + %s", (int) halo[1], along ? "clx_top + clx_lane" : "clx_c");

  if (along)
    clx_emit (self->emitter,
              "  const int clx_beside = get_local_id (0), clx_behind = get_local_id (1);\n");
  else
    clx_emit (self->emitter,
              "  const uint clx_me = get_local_id (1) * %u + get_local_id (0);\n"
              "  const int clx_beside = clx_me %% %d, clx_behind = clx_me / %d;\n",
              tiling->local[0], n_abreast, n_abreast);

  clx_emit (self->emitter,
            "  const int clx_mine = clx_behind * %d, clx_top = min (clx_mine, %d);\n"
            "  for (int clx_cz = clx_from_z; clx_cz < clx_to_z; clx_cz++)\n"
            "#pragma unroll\n"
            "  for (int clx_part = 0; clx_part < %d; clx_part += %d) {\n"
            "  const int clx_c = clx_part + clx_beside;\n"
            "  if (clx_mine < %d && (clx_part + %d <= %d || clx_c < %d)) {\n",
            n_cells, length - n_cells, breadth, n_abreast, length, n_abreast, breadth, breadth);
  clx_tile_emit_lane_arrays (self, n_cells);
  emit_cells (self, x, y);
  clx_tile_open_lane_loop (self, "unroll", n_cells, 1);
  if (length % n_cells != 0)
    clx_emit (self->emitter, "    if (clx_top + clx_lane < clx_mine) continue;\n");
  clx_tile_emit_item (self, x, y);
  clx_tile_emit_registers (self, "clx_lane");
  clx_tile_emit_stores (self);
  clx_emit (self->emitter, "  } } }\n");
}

/* Ends in an “else”. */
static void
emit_if_inner (const ClxTileWriter *self)
{
  const ClxTiling *tiling = self->tiling;

  for (guint d = 0; d < tiling->n_dims; d++)
    clx_emit (self->emitter, "%1$s clx_%2$c0 >= %4$d && clx_%2$c0 + %5$d <= (int) clx_%3$c",
              d == 0 ? "  if (" : " &&", CLX_AXES[d], CLX_EXTENTS[d],
              (int) (self->phase->halo[d] + self->phase->margin[d]),
              (int) (tiling->size[d] + self->phase->halo[d] + self->phase->margin[d]));
  for (guint d = 0; clx_fusion_group_is_partial (self->tiling->group) && d < tiling->n_dims; d++)
    clx_emit (self->emitter, " && clx_%1$c0 + %2$d == clx_%1$c1", CLX_AXES[d],
              (int) tiling->size[d]);
  clx_emit (self->emitter, ") {\n");
  emit_gpu_inner (self);
  clx_emit (self->emitter, "  } else\n");
}

void
clx_tile_emit_gpu_phases (ClxTileWriter *self)
{
  const ClxTiling *tiling = self->tiling;

  for (self->phase = tiling->phases; self->phase < tiling->phases + tiling->n_phases; self->phase++)
    {
      if (self->phase > tiling->phases)
        clx_emit (self->emitter, "  barrier (CLK_LOCAL_MEM_FENCE);\n");

      clx_tile_emit_phase_start (self);
      clx_tile_emit_bounds (self);
      if (tiling->block == NULL)
        emit_if_inner (self);
      else
        clx_emit (self->emitter, "  if (clx_is_rim)\n");
      clx_emit (
          self->emitter,
          "  for (int clx_cz = clx_from_z; clx_cz < clx_to_z; clx_cz++)\n"
          "#pragma unroll 1\n"
          "  for (int clx_cy = clx_from_y + (int) get_local_id (1); clx_cy < clx_to_y; clx_cy += "
          "%u)\n"
          "#pragma unroll 1\n"
          "  for (int clx_c = clx_from_x + (int) get_local_id (0); clx_c < clx_to_x; clx_c += "
          "%u) {\n",
          tiling->local[1], tiling->local[0]);
      clx_tile_emit_whole_item (self, CLX_COPY_BORDER, "clx_c");
      clx_emit (self->emitter, "  } }\n");
    }
}
