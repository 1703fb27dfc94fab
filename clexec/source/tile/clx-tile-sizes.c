/* Chooses the size of the tiles. The text of the kernel holds it, so it changes with the size of
 * the grid only where a GPU would otherwise stand idle. */

#include "clexec/source/tile/clx-block-private.h"

/* A part of a core's second-level cache, and of a thread's stack. */
#define CPU_CACHED_BYTES (384 << 10)
#define CPU_MAX_BYTES (768 << 10)
#define CPU_MAX_WIDTH 2048
#define CPU_MIN_WIDTH 64
#define CPU_SLICE_HEIGHT 32
#define CPU_ITEMS_PER_CORE 8

/* NVIDIA's driver allows a kernel no more than 256, which it tells only after the build. */
#define GPU_GROUP_SIZE 128
#define GPU_WIDTH 64
#define GPU_MAX_LOCAL_BYTES (48 << 10)

/* Several groups should fit a compute unit, and a compiler has only so many registers. */
#define GPU_GOOD_LOCAL_BYTES (32 << 10)
#define GPU_MAX_ROWS 16
#define GPU_MAX_UNROLLED 2000
#define GPU_MAX_JAMMED 120

/* Rows of a tile start at multiples of this many cells. */
#define GPU_ALIGNMENT 4

static gint64
round_up (gint64 value, gint64 step)
{
  return (value + step - 1) / step * step;
}

gint64
clx_tiling_get_widest_halo (const ClxTiling *self, guint axis)
{
  gint64 halo = 0;

  for (guint i = 0; i < self->n_phases; i++)
    halo = MAX (halo, self->phases[i].halo[axis]);

  return halo;
}

/* A reader lags behind the writer by the difference of their halos. */
gint64
clx_tiling_count_live_rows (const ClxTiling *self, const ClxTile *tile, guint axis)
{
  gint64 lowest = self->phases[tile->writer].halo[axis];

  for (guint i = tile->writer + 1; i <= tile->last_reader; i++)
    lowest = MIN (lowest, self->phases[i].halo[axis]);

  return self->phases[tile->writer].halo[axis] - lowest + tile->reach[axis] + 1;
}

/* On a GPU, a tile takes the memory of an earlier one that has been read for the last time. */
static void
find_slot (ClxTiling *self, guint number)
{
  ClxTile *tile = clx_tiling_get_tile (self, number);

  for (tile->slot = 0; tile->slot < number; tile->slot++)
    {
      const ClxTile *first = clx_tiling_get_tile (self, tile->slot);
      gboolean is_free = !self->group->target.is_cpu && first->slot == tile->slot &&
                         first->scalar == tile->scalar &&
                         clx_tile_get_size_bytes (first) >= clx_tile_get_size_bytes (tile);

      for (guint i = tile->slot; is_free && i < number; i++)
        is_free = clx_tiling_get_tile (self, i)->slot != tile->slot ||
                  clx_tiling_get_tile (self, i)->last_reader < tile->writer;
      if (is_free)
        return;
    }
}

/* Returns the memory that they take. */
static gint64
size_tiles (ClxTiling *self)
{
  gboolean is_cpu = self->group->target.is_cpu;
  gboolean has_sideways = FALSE;
  gint64 total_bytes = 0;

  for (guint i = 0; i < self->n_phases; i++)
    has_sideways |= self->phases[i].runs_sideways;

  for (guint i = 0; i < self->tiles->len; i++)
    {
      ClxTile *tile = clx_tiling_get_tile (self, i);

      for (guint d = 0; d < 3; d++)
        {
          gint64 halo = self->phases[tile->writer].halo[d];

          /* A CPU's rows are aligned, and so long that they do not meet in the cache. */
          tile->before[d] = d == 0 && is_cpu ? round_up (halo + 1, CLX_CHUNK) : halo;
          tile->size[d] = tile->last_reader == tile->writer ? 0
                          : clx_tiling_is_ring (self, d)
                              ? clx_tiling_count_live_rows (self, tile, d)
                              : self->size[d] + 2 * tile->before[d];
        }

      /* Items that lie below each other then meet different banks. */
      tile->size[0] |= has_sideways && tile->size[0] > 0;
      find_slot (self, i);
      total_bytes += tile->slot == i ? clx_tile_get_size_bytes (tile) : 0;
    }

  return total_bytes;
}

void
clx_cpu_tiles_fit (const gint64 size[3], const guint64 extent[3], guint n_dims, guint n_cores,
                   gint64 last_halo, gint64 taken[3])
{
  guint64 n_wanted = (guint64) CPU_ITEMS_PER_CORE * MAX (n_cores, 1);
  guint last = n_dims - 1;
  guint64 n_across = 1;

  for (guint d = 0; d < 3; d++)
    {
      gint64 n_tiles = round_up ((gint64) extent[d], size[d]) / size[d];

      taken[d] =
          round_up (round_up ((gint64) extent[d], n_tiles) / n_tiles, d == 0 ? CLX_CHUNK : 1);
      n_across *= d < last ? (extent[d] + taken[d] - 1) / taken[d] : 1;
    }

  /* A strip of rows works out its halo once. */
  if (last > 0)
    taken[last] = MAX ((gint64) (extent[last] * n_across / n_wanted) + 1, 4 * last_halo);
}

static char *
choose_for_cpu (ClxTiling *self)
{
  self->local[0] = self->local[1] = self->local[2] = 1;
  self->size[0] = CPU_MAX_WIDTH;
  self->size[1] = self->n_dims == 3 ? CPU_SLICE_HEIGHT : 1;
  self->size[2] = 1;
  while (size_tiles (self) > CPU_CACHED_BYTES && self->size[0] > CPU_MIN_WIDTH)
    self->size[0] /= 2;
  if (size_tiles (self) > CPU_MAX_BYTES)
    return g_strdup ("the tiles would not fit a processor’s cache");

  clx_cpu_tiles_fit (self->size, self->extent, self->n_dims, self->group->target.n_compute_units,
                     clx_tiling_get_widest_halo (self, self->n_dims - 1), self->taken);
  return NULL;
}

static gboolean
keeps_loop (const ClxTiling *self)
{
  for (guint i = 0; i < self->n_phases; i++)
    if (clx_phase_keeps_loop (&self->phases[i]))
      return TRUE;

  return FALSE;
}

static guint
count_gpu_rows (const ClxTiling *self)
{
  double n_compiled = 0;
  guint n_rows = self->n_phases > 1 ? GPU_MAX_ROWS : GPU_MAX_ROWS / 2;

  if (keeps_loop (self))
    n_rows = CLX_GPU_LANES;
  for (guint i = 0; i < self->n_phases; i++)
    n_compiled += clx_fusion_group_sum_costs (&self->phases[i].group).n_compiled;
  while (n_rows > 1 && n_compiled * n_rows > GPU_MAX_UNROLLED * self->n_phases)
    n_rows /= 2;

  return n_rows;
}

static gboolean
leaves_units_idle (ClxTiling *self)
{
  guint64 n_groups = 1;

  memcpy (self->taken, self->size, sizeof self->size);
  for (guint d = 0; d < 3; d++)
    n_groups *= clx_tiling_count_groups (self, d);

  return n_groups < (guint64) 2 * self->group->target.n_compute_units;
}

/* Only in local memory does it not matter which cells the items of a group read together. */
static gboolean
should_run_sideways (const ClxTiling *self, const ClxTilePhase *phase)
{
  for (guint i = 0; i < self->group->n_buffers; i++)
    if (phase->routes[i].loads || phase->routes[i].stores)
      return FALSE;

  for (guint s = 0; s < phase->group.n_stages; s++)
    {
      const ClxFusionStage *stage = &phase->group.stages[s];

      for (guint i = 0; i < stage->facts->n_parameters; i++)
        if (stage->arguments[i].buffer != CLX_NO_BUFFER &&
            !((phase->layout->stages[s].removed | phase->reads[s].tiled) >> i & 1))
          return FALSE;
    }

  return self->n_dims == 2 && phase->margin[0] > phase->margin[1] && !clx_phase_keeps_loop (phase);
}

static gint64
get_looping_halo (const ClxTiling *self, guint axis)
{
  gint64 halo = 0;

  for (guint i = 0; i < self->n_phases; i++)
    if (clx_phase_keeps_loop (&self->phases[i]))
      halo = MAX (halo, self->phases[i].halo[axis]);

  return halo;
}

/* Phases that keep a loop take most of the time, so it is their cells that should come out even. */
static void
fit_looping_phases (ClxTiling *self, gint64 width)
{
  gint64 halo = get_looping_halo (self, 1);

  self->size[0] = (width - 2 * get_looping_halo (self, 0)) / GPU_ALIGNMENT * GPU_ALIGNMENT;
  if (8 * halo <= self->size[1] && self->size[1] >= (gint64) self->local[1] * CLX_GPU_LANES)
    self->size[1] -= round_up (2 * halo, self->local[1]);
}

/* Items overlap where the cells do not come out even, which only a phase with a halo may do. */
static void
share_out_cells (const ClxTiling *self, ClxTilePhase *phase)
{
  gint64 group_size = (gint64) self->local[0] * self->local[1];
  gint64 length = self->size[!phase->runs_sideways] + 2 * phase->halo[!phase->runs_sideways];
  gint64 n_behind = phase->runs_sideways
                        ? group_size / MIN (self->size[1] + 2 * phase->halo[1], group_size)
                        : self->local[1];
  gint64 n_cells = (length - 1) / n_behind + 1, n_wide = round_up (n_cells, CLX_GPU_LANES);

  phase->takes_lanes = clx_phase_keeps_loop (phase) && 2 * n_cells > CLX_GPU_LANES &&
                       n_wide <= length && (phase->halo[1] > 0 || length % n_wide == 0);
  phase->n_cells = phase->takes_lanes ? n_wide : n_cells;
  phase->n_unrolled = 1;
  if (phase->takes_lanes && clx_fusion_group_sum_costs (&phase->group).n_compiled <= GPU_MAX_JAMMED)
    phase->n_unrolled = CLAMP (phase->margin[1], 1, CLX_GPU_LANES);
}

static gint64
get_room_bytes (const ClxTiling *self)
{
  return MAX ((gint64) MIN (self->group->target.local_memory_bytes, GPU_MAX_LOCAL_BYTES) - 64, 0);
}

static char *
choose_for_gpu (ClxTiling *self)
{
  const ClxTarget *target = &self->group->target;
  gint64 room_bytes = get_room_bytes (self);
  gint64 halo = clx_tiling_get_widest_halo (self, 0),
         width = self->n_dims == 3 ? GPU_WIDTH / 2 : GPU_WIDTH;
  guint group_size = 1u << (g_bit_storage (MIN (target->max_group_size, GPU_GROUP_SIZE)) - 1);
  guint along = self->n_dims > 1;
  gint64 least;

  for (guint i = 0; i < self->n_phases; i++)
    self->phases[i].runs_sideways = should_run_sideways (self, &self->phases[i]);
  while (width < 4 * halo || (self->n_dims == 1 && width < GPU_GROUP_SIZE))
    width *= 2;

  self->local[0] = MIN (width, group_size);
  self->local[1] = along ? group_size / self->local[0] : 1;
  self->local[2] = 1;
  self->size[0] = ((along ? width : 4 * width) - 2 * halo) / GPU_ALIGNMENT * GPU_ALIGNMENT;
  self->size[1] = along ? self->local[1] * count_gpu_rows (self) : 1;
  self->size[2] = self->n_dims == 3 ? MAX (2 * clx_tiling_get_widest_halo (self, 2), 1) : 1;

  if (along && keeps_loop (self))
    fit_looping_phases (self, width);

  /* A tile that is mostly halo is worth more memory. */
  least = MAX (2 * clx_tiling_get_widest_halo (self, 1), self->local[1]);
  while (along && self->size[1] > self->local[1] &&
         (size_tiles (self) > room_bytes || (self->size[1] - self->local[1] >= 2 * least &&
                                             size_tiles (self) > GPU_GOOD_LOCAL_BYTES)))
    self->size[1] -= self->local[1];
  if (along && leaves_units_idle (self))
    self->size[1] = MIN (self->size[1], round_up (least, self->local[1]));

  for (guint i = 0; i < self->n_phases; i++)
    share_out_cells (self, &self->phases[i]);

  memcpy (self->taken, self->size, sizeof self->size);
  return size_tiles (self) > room_bytes
             ? g_strdup_printf ("the tiles would need %" G_GINT64_FORMAT " KiB of local memory",
                                size_tiles (self) / 1024 + 1)
             : NULL;
}

char *
clx_tiling_choose_sizes (ClxTiling *self)
{
  if (self->group->target.is_cpu)
    return choose_for_cpu (self);

  for (ClxTilePhase *phase = self->phases; phase < self->phases + self->n_phases; phase++)
    for (guint s = 0; s < phase->group.n_stages; s++)
      phase->reads[s].keeps_loop = clx_stage_keeps_loop (self, phase->layout, s);

  return choose_for_gpu (self);
}

gboolean
clx_tiling_fit_rim (ClxTiling *self)
{
  for (guint d = 0; d < 2; d++)
    {
      self->size[d] = self->taken[d] = CLX_RIM_TILE[d];
      self->local[d] = CLX_BLOCK_GROUP[d];
    }

  for (guint i = 0; i < self->n_phases; i++)
    self->phases[i].runs_sideways = FALSE;

  if (size_tiles (self) <= get_room_bytes (self))
    return TRUE;

  g_free (choose_for_gpu (self));
  return FALSE;
}
