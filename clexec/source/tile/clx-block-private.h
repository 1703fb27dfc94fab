#pragma once

#include "clexec/source/generate/clx-stage-copy-private.h"
#include "clexec/source/tile/clx-tiling-private.h"

/* Register blocking, for a GPU. Each item takes a small block of the inner region through all
 * phases by itself, halos included. That repeats more arithmetic than tiles do, but needs neither
 * local memory nor barriers. Small tiles take the rim that the blocks leave. */

/* The items of a work-group, and the size of its tile if it works on the rim. */
#define CLX_BLOCK_GROUP ((guint[]){ 32, 4 })
#define CLX_RIM_TILE ((gint64[]){ 32, 16 })

struct _ClxBlock
{
  gint64 size[2];
  gint64 rim[2]; /* its width at the left and the top; a partial block adds to the other side */
  guint64 grid_width;
  GArray *arrays; /* ClxTile: one for each of the tiling's, and then those of inputs */
  guint *inputs;  /* for each buffer, the array that it is loaded into, or CLX_NO_TILE */
};

/* NULL if blocks are impossible, or would need too many registers or too much text. */
ClxBlock *clx_block_new (const ClxTiling *tiling);
void clx_block_free (ClxBlock *self);

/* The work-groups with blocks along an axis, or the tiles along one side of the rim. */
guint64 clx_block_count_groups (const ClxBlock *self, const ClxTiling *tiling, guint axis);
guint64 clx_block_count_rim_tiles (const ClxBlock *self, const ClxTiling *tiling, guint axis);

/* The cells that an item works out in a phase. */
gint64 clx_block_count_cells (const ClxBlock *self, const ClxTilePhase *phase);

/* The vector that holds one row of a block's cells; of width 0 if there is none. */
ClxElementType clx_block_get_row_type (const ClxBlock *self, ClxScalar scalar, gint64 cell_bytes);

/* The vector in which a row goes from its registers to memory; likewise. */
ClxElementType clx_block_get_stored_type (const ClxBlock *self, const ClxTilePhase *phase,
                                          guint buffer);

/* The array in which a copy of a stage finds a near parameter, or CLX_NO_TILE. */
static inline guint
clx_phase_find_array (const ClxTiling *tiling, const ClxTilePhase *phase, guint stage,
                      guint parameter, ClxCopyKind kind)
{
  guint tile = phase->reads[stage].sources[parameter].tile;

  if (tiling->block == NULL || kind != CLX_COPY_INNER)
    return CLX_NO_TILE;

  return tile != CLX_NO_TILE
             ? tile
             : tiling->block->inputs[phase->group.stages[stage].arguments[parameter].buffer];
}

static inline const ClxTile *
clx_block_get_array (const ClxBlock *self, guint index)
{
  return &g_array_index (self->arrays, ClxTile, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxBlock, clx_block_free)
