#pragma once

#include "clexec/source/generate/clx-emitter-private.h"
#include "clexec/source/tile/clx-tile-access-private.h"

/* Writes the pieces of a kernel with tiles. A work-group has the tile from clx_x0, clx_y0, clx_z0
 * to before clx_x1, clx_y1, clx_z1. Each phase comes twice: a fast form for the inner region, and
 * the stages as written for all other cells. */
typedef struct
{
  ClxEmitter *emitter;
  const ClxTiling *tiling;
  const ClxTilePhase *phase;
  gboolean moves_chunks; /* the registers are arrays for a chunk, of which it is at lane clx_lane */
} ClxTileWriter;

/* The letters for each axis in the generated names. */
#define CLX_AXES "xyz"
#define CLX_EXTENTS "whd"

/* Declares the array clx_@nameN of @tile's scalars, unless it is empty. */
void clx_tile_emit_declaration (const ClxTileWriter *self, const char *space, const char *name,
                                guint index, const ClxTile *tile);

/* Opens a brace, and declares what the phase's calls need. */
void clx_tile_emit_phase_start (const ClxTileWriter *self);

/* Declares clx_from_x and so on, the phase's first cell, and clx_to_x, the one after its last. */
void clx_tile_emit_bounds (const ClxTileWriter *self);

/* Opens a loop over clx_lane, under a pragma. */
void clx_tile_open_lane_loop (const ClxTileWriter *self, const char *hint, guint n_lanes,
                              guint step);

/* Declares the item at @x, @y and clx_cz. */
void clx_tile_emit_item (const ClxTileWriter *self, const char *x, const char *y);

/* With a @lane, the registers are rows of the arrays clx_lanesN. */
void clx_tile_emit_registers (const ClxTileWriter *self, const char *lane);
void clx_tile_emit_lane_arrays (const ClxTileWriter *self, guint n_lanes);

/* Between the item's registers and tiles or memory. */
void clx_tile_emit_loads (const ClxTileWriter *self);
void clx_tile_emit_stores (const ClxTileWriter *self);

void clx_tile_emit_call (const ClxTileWriter *self, guint stage, ClxCopyKind kind);
void clx_tile_emit_calls (const ClxTileWriter *self, ClxCopyKind kind);

/* All of the above for the item at @x and clx_cy. */
void clx_tile_emit_whole_item (const ClxTileWriter *self, ClxCopyKind kind, const char *x);

/* A pointer to char, for the item's cell in an array of the block. */
void clx_tile_emit_array_cell (const ClxTileWriter *self, guint array);

/* These go through the phases. */
void clx_tile_emit_cpu_phases (ClxTileWriter *self);
void clx_tile_emit_gpu_phases (ClxTileWriter *self);
void clx_tile_emit_blocks (ClxTileWriter *self);
