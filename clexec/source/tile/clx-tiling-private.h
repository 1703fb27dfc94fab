#pragma once

#include "clexec/source/generate/clx-fusion-legality-private.h"

/* How a group that reads neighbours runs as one kernel. The grid of items is cut into tiles. For
 * each, every phase works out its cells and a halo around them, which the neighbouring tiles work
 * out again. What a later phase reads stays in local memory on a GPU. A CPU takes the phases in
 * turn for each row, and keeps only a ring of the latest rows. See also clx-block-private.h. */

#define CLX_NO_TILE G_MAXUINT

/* The items that a CPU takes at a time in the inner region. */
#define CLX_CHUNK 16

/* The same on a GPU, down a column, in a stage that keeps a loop over neighbours. */
#define CLX_GPU_LANES 8

typedef struct _ClxBlock ClxBlock;

/* One phase's version of a buffer. */
typedef struct
{
  guint buffer;
  guint writer; /* phases */
  guint last_reader;
  ClxScalar scalar;
  gint64 cell_bytes;
  gint64 reach[3]; /* the furthest that it is read from */

  gint64 before[3]; /* the cells ahead of the tile's first */
  gint64 size[3];   /* with those and the ones after it; a CPU's last axis is the ring */
  guint slot;       /* the first tile that has used its memory */
} ClxTile;

typedef struct
{
  guint tile;
  gint64 steps[3];
  gboolean is_adjustable; /* its offsets come with the arguments */
} ClxSource;

/* The parameters through which one stage reads neighbours, as bits. */
typedef struct
{
  guint64 near;
  guint64 tiled;       /* those that come from a tile */
  ClxSource *sources;  /* for each parameter */
  gboolean keeps_loop; /* on a GPU: around such a read, as it cannot be unrolled */
} ClxStageReads;

/* Where a register comes from and goes to. */
typedef struct
{
  guint from; /* tiles */
  guint into;
  gboolean loads; /* memory */
  gboolean stores;
} ClxRoute;

typedef struct
{
  ClxFusionGroup group;
  ClxLayout *layout;
  ClxStageReads *reads; /* for each stage */
  ClxRoute *routes;     /* for each buffer */
  gint64 halo[3];
  gint64 margin[3];       /* the inner region keeps so far from the edges */
  gboolean is_repeatable; /* an item may run twice */
  guint n_cells;          /* that an item takes on a GPU */
  gboolean takes_lanes;   /* those come in runs of CLX_GPU_LANES */
  guint n_unrolled;       /* the rounds of a kept loop that then share their loads; at least 1 */
  gboolean runs_sideways; /* on a GPU, an item takes cells of a row, and not of a column */
} ClxTilePhase;

struct _ClxTiling
{
  const ClxFusionGroup *group;
  guint n_dims;
  guint64 extent[3];
  guint n_phases;
  ClxTilePhase *phases;
  GArray *tiles; /* ClxTile */

  gint64 size[3];  /* of a tile, without halos; on a CPU, at most */
  gint64 taken[3]; /* what a work-group really takes */
  guint local[3];
  ClxBlock *block; /* if it has any, the tiles are those of its rim */
};

/* NULL, and why, if the phases cannot be one kernel. One phase needs a stencil. */
ClxTiling *clx_tiling_new (const ClxFusionGroup *group, char **reason);
void clx_tiling_free (ClxTiling *self);

/* Parts of clx_tiling_new(). They return why they fail, or NULL. */
char *clx_phase_find_reads (const ClxTiling *tiling, ClxTilePhase *phase, const guint *versions);
char *clx_tiling_choose_sizes (ClxTiling *self);

/* Makes the tiles those of a rim around blocks. If they do not fit, it leaves them as they were. */
gboolean clx_tiling_fit_rim (ClxTiling *self);

/* The rows along @axis that are kept if the phases take turns for each. */
gint64 clx_tiling_count_live_rows (const ClxTiling *self, const ClxTile *tile, guint axis);

/* Whether the item's register is a part of its cell. */
gboolean clx_tile_holds_register (const ClxTile *tile, const ClxLayout *layout,
                                  const ClxBufferLayout *buffer);

/* Whether all that a stage reads through a near parameter lies in cells, and is of their scalar. */
gboolean clx_tile_holds_neighbours (const ClxTile *tile, const ClxTilePhase *phase, guint stage,
                                    guint parameter);

gint64 clx_tiling_get_widest_halo (const ClxTiling *self, guint axis);

/* What a CPU's work-group takes of @extent items, with tiles of at most @size. */
void clx_cpu_tiles_fit (const gint64 size[3], const guint64 extent[3], guint n_dims, guint n_cores,
                        gint64 last_halo, gint64 taken[3]);

/* For the inner items of a stage. @shape gets @amounts, and must outlive it. */
ClxEvaluator *clx_phase_new_evaluator (const ClxTilePhase *phase, guint stage,
                                       ClxLaunchShape *shape,
                                       ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS]);

/* The furthest that a stage reads through a near parameter, rounded up if that is adjustable. */
void clx_phase_get_reach (const ClxTilePhase *phase, guint stage, guint parameter, gint64 reach[3]);

/* The parameters of a stage that a user may change without expecting a build. */
guint64 clx_stage_find_adjustable (const ClxFusionStage *stage);

static inline gboolean
clx_phase_keeps_loop (const ClxTilePhase *phase)
{
  for (guint s = 0; s < phase->group.n_stages; s++)
    if (phase->reads[s].keeps_loop)
      return TRUE;

  return FALSE;
}

static inline gboolean
clx_phase_writes_memory (const ClxTilePhase *phase, guint number)
{
  const ClxBufferLayout *buffer = &phase->layout->buffers[number];

  return phase->routes[number].stores || (buffer->is_written && !buffer->in_register);
}

static inline ClxTile *
clx_tiling_get_tile (const ClxTiling *self, guint index)
{
  return &g_array_index (self->tiles, ClxTile, index);
}

static inline gboolean
clx_tiling_is_ring (const ClxTiling *self, guint axis)
{
  return self->group->target.is_cpu && axis > 0 && axis + 1 == self->n_dims;
}

static inline gint64
clx_tile_get_size_bytes (const ClxTile *self)
{
  return self->size[0] * self->size[1] * self->size[2] * self->cell_bytes;
}

static inline guint64
clx_tiling_count_groups (const ClxTiling *self, guint axis)
{
  return (self->extent[axis] + self->taken[axis] - 1) / self->taken[axis];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxTiling, clx_tiling_free)
