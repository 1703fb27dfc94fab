#include "clexec/source/tile/clx-generate-tiled-private.h"

#include "clexec/source/region/clx-find-mappings-private.h"
#include "clexec/source/tile/clx-tile-writer-private.h"

static const char *
use_box (const ClxTileWriter *self, ClxPartValueKind kind, guint axis)
{
  return clx_emitter_use_part (self->emitter, CLX_NO_BUFFER, kind, axis);
}

/* Declares where the work-group's tile starts and ends along an axis. */
static void
emit_position (const ClxTileWriter *self, guint axis)
{
  static const char *const taken[] = { "clx_tile_width", "clx_tile_height", "clx_tile_depth" };
  const ClxTiling *tiling = self->tiling;
  gboolean is_cpu = tiling->group->target.is_cpu,
           is_partial = clx_fusion_group_is_partial (tiling->group);
  g_autofree char *literal = g_strdup_printf ("%d", (int) tiling->size[axis]);
  g_autofree char *whole = g_strdup_printf ("clx_%c", CLX_EXTENTS[axis]);
  const char *size = !is_cpu ? literal
                     : is_partial
                         ? use_box (self, CLX_PART_TAKEN, axis)
                         : clx_emitter_use_size (self->emitter, taken[axis], tiling->taken[axis]);
  const char *from = is_partial ? use_box (self, CLX_PART_FROM, axis) : "0";

  /* The last tiles are all border, and slow. A GPU that began with the first would end with
   * them alone. */
  if (is_cpu || axis + 1 < tiling->n_dims)
    clx_emit (self->emitter, "  const clx_signed clx_%cg = get_group_id (%u);\n", CLX_AXES[axis],
              axis);
  else
    clx_emit (self->emitter,
              "  const clx_signed clx_%1$cg = (get_group_id (%2$u) > 0 ? get_group_id (%2$u) : "
              "get_num_groups (%2$u)) - 1;\n",
              CLX_AXES[axis], axis);

  clx_emit (self->emitter,
            "  const clx_signed clx_%1$c0 = (clx_signed) %2$s + clx_%1$cg * (clx_signed) %3$s, "
            "clx_%1$c1 = min (clx_%1$c0 + (clx_signed) %3$s, (clx_signed) %4$s);\n",
            CLX_AXES[axis], from, size, is_partial ? use_box (self, CLX_PART_TO, axis) : whole);
}

static void
emit_start (const ClxTileWriter *self)
{
  static const char *const names[] = { "clx_width", "clx_height", "clx_depth" };
  const ClxTiling *tiling = self->tiling;

  clx_emit (self->emitter, "  typedef %s clx_signed;\n",
            tiling->group->target.is_cpu ? "long" : "int");
  for (guint d = 0; d < 3; d++)
    {
      clx_emit (self->emitter, "  const clx_index clx_%c = %s;\n", CLX_EXTENTS[d],
                d < tiling->n_dims
                    ? clx_emitter_use_size (self->emitter, names[d], tiling->extent[d])
                    : "1");
      if (d >= tiling->n_dims)
        clx_emit (self->emitter, "  const clx_signed clx_%1$c0 = 0, clx_%1$c1 = 1;\n", CLX_AXES[d]);
      else if (tiling->block == NULL)
        emit_position (self, d);
    }

  clx_emit (self->emitter,
            "  const float clx_per_row = 1.0f / clx_w, clx_per_slice = clx_per_row / clx_h;\n");
  for (guint i = 0; i < tiling->tiles->len; i++)
    if (clx_tiling_get_tile (tiling, i)->slot == i)
      clx_tile_emit_declaration (self, clx_tiling_get_space (tiling), "tile", i,
                                 clx_tiling_get_tile (tiling, i));
}

static void
set_range (ClxFusedPass *pass, const ClxTiling *tiling)
{
  const ClxBlock *block = tiling->block;

  pass->n_dims = tiling->n_dims;
  for (guint d = 0; d < 3; d++)
    {
      pass->local[d] = tiling->local[d];
      pass->range[d] = (block != NULL ? 1 : clx_tiling_count_groups (tiling, d)) * tiling->local[d];
    }

  if (block != NULL)
    pass->range[0] *=
        2 * (clx_block_count_rim_tiles (block, tiling, 0) +
             clx_block_count_rim_tiles (block, tiling, 1)) +
        clx_block_count_groups (block, tiling, 0) * clx_block_count_groups (block, tiling, 1);
}

static char *
describe_tile (const ClxTiling *tiling, const ClxTile *tile)
{
  GString *text = g_string_new (tiling->group->target.is_cpu ? "is kept in the cache, in tiles of "
                                : tiling->block != NULL      ? "is kept in registers, in blocks of "
                                                        : "is kept in local memory, in tiles of ");

  for (guint d = 0; d < tiling->n_dims; d++)
    g_string_append_printf (text, "%s%d", d > 0 ? " × " : "",
                            (int) (tiling->block != NULL
                                       ? tiling->block->size[d]
                                       : MIN (tiling->taken[d], (gint64) tiling->extent[d])));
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
  ClxTileWriter self = { &emitter, tiling };

  clx_emitter_init (&emitter, tiling->phases[0].layout, tiling);
  emit_start (&self);
  (tiling->group->target.is_cpu ? clx_tile_emit_cpu_phases
   : tiling->block != NULL      ? clx_tile_emit_blocks
                                : clx_tile_emit_gpu_phases) (&self);
  clx_emitter_finish_kernel (&emitter, "clx_fused", pass);

  set_range (pass, tiling);

  for (guint i = 0; i < tiling->tiles->len; i++)
    {
      const ClxTile *tile = clx_tiling_get_tile (tiling, i);

      if (tile->last_reader > tile->writer && fused->notes->pdata[tile->buffer] == NULL)
        fused->notes->pdata[tile->buffer] = describe_tile (tiling, tile);
    }

  if (clx_fusion_group_is_partial (tiling->group))
    fused->part = describe_part (tiling);

  fused->text = g_strdup (emitter.text->str);
  return fused;
}
