#include "clexec/source/tile/clx-block-private.h"

#include "clexec/base/clx-number-private.h"

#define HEIGHT 8

/* In wide blocks, neighbouring items do not store neighbouring cells. So those need vectors. */
#define MAX_WIDTH 4
#define WIDTH_WITHOUT_VECTORS 2
#define MAX_VECTOR_BYTES 16

/* Of the rows that are needed at one time. An item has at most 1 KiB of registers, and
 * the compiler needs about half for itself. */
#define MAX_LIVE_BYTES 512
#define MAX_COMPILED 40000

ClxElementType
clx_block_get_row_type (const ClxBlock *self, ClxScalar scalar, gint64 cell_bytes)
{
  gint64 row_bytes = self->size[0] * cell_bytes, scalar_bytes = clx_scalar_get_size (scalar);

  if (self->grid_width % self->size[0] != 0 || scalar == CLX_SCALAR_HALF ||
      cell_bytes % scalar_bytes != 0 || row_bytes < 2 * scalar_bytes ||
      row_bytes > MAX_VECTOR_BYTES || (row_bytes & (row_bytes - 1)) != 0)
    return (ClxElementType){ 0 };

  return (ClxElementType){ scalar, row_bytes / scalar_bytes };
}

ClxElementType
clx_block_get_stored_type (const ClxBlock *self, const ClxTilePhase *phase, guint number)
{
  const ClxBufferLayout *buffer = &phase->layout->buffers[number];

  if (buffer->type.width == 0 || buffer->is_short || buffer->map.first != 0)
    return (ClxElementType){ 0 };

  return clx_block_get_row_type (self, buffer->type.scalar,
                                 clx_layout_get_dense_bytes (phase->layout, number));
}

static guint64
count_rows_of_blocks (const ClxBlock *self, const ClxTiling *tiling)
{
  return (tiling->extent[1] - 2 * self->rim[1]) / self->size[1];
}

guint64
clx_block_count_groups (const ClxBlock *self, const ClxTiling *tiling, guint axis)
{
  return clx_divide_up (axis == 0 ? (tiling->extent[0] - self->rim[0]) / self->size[0]
                                  : count_rows_of_blocks (self, tiling),
                        CLX_BLOCK_GROUP[axis]);
}

guint64
clx_block_count_rim_tiles (const ClxBlock *self, const ClxTiling *tiling, guint axis)
{
  return clx_divide_up (axis == 0 ? tiling->extent[0]
                                  : count_rows_of_blocks (self, tiling) * self->size[1],
                        CLX_RIM_TILE[axis]);
}

gint64
clx_block_count_cells (const ClxBlock *self, const ClxTilePhase *phase)
{
  return (self->size[0] + 2 * phase->halo[0]) * (self->size[1] + 2 * phase->halo[1]);
}

/* An array stays in registers only if the compiler knows every index. */
static gboolean
has_fixed_offsets (const ClxTilePhase *phase)
{
  for (guint s = 0; s < phase->group.n_stages; s++)
    for (guint64 rest = phase->reads[s].near; rest != 0; rest &= rest - 1)
      if (phase->reads[s].keeps_loop ||
          phase->reads[s].sources[__builtin_ctzll (rest)].is_adjustable)
        return FALSE;

  return TRUE;
}

static gboolean
is_possible (const ClxTiling *tiling)
{
  const ClxFusionGroup *group = tiling->group;

  if (group->target.is_cpu || tiling->n_dims != 2 || clx_fusion_group_is_partial (group) ||
      group->target.max_group_size < (gsize) CLX_BLOCK_GROUP[0] * CLX_BLOCK_GROUP[1])
    return FALSE;

  for (const ClxFusionStage *stage = group->stages; stage < group->stages + group->n_stages;
       stage++)
    for (guint i = 0; i < stage->facts->n_parameters; i++)
      if (stage->facts->model->parameters[i]->kind == CLX_PARAMETER_KIND_IMAGE)
        return FALSE;

  for (guint i = 0; i < tiling->n_phases; i++)
    if (!has_fixed_offsets (&tiling->phases[i]))
      return FALSE;

  return TRUE;
}

static gboolean
stores_vectors (const ClxBlock *self, const ClxTiling *tiling)
{
  for (const ClxTilePhase *phase = tiling->phases; phase < tiling->phases + tiling->n_phases;
       phase++)
    for (guint i = 0; i < tiling->group->n_buffers; i++)
      if (clx_phase_writes_memory (phase, i) &&
          (!phase->routes[i].stores || clx_block_get_stored_type (self, phase, i).width == 0))
        return FALSE;

  return TRUE;
}

static void
choose_size (ClxBlock *self, const ClxTiling *tiling)
{
  self->grid_width = tiling->extent[0];
  self->size[1] = HEIGHT;
  self->size[0] = MAX_WIDTH;
  while (self->size[0] > 0 && !stores_vectors (self, tiling))
    self->size[0] /= 2;
  if (self->size[0] == 0)
    self->size[0] = WIDTH_WITHOUT_VECTORS;

  for (const ClxTilePhase *phase = tiling->phases; phase < tiling->phases + tiling->n_phases;
       phase++)
    for (guint d = 0; d < 2; d++)
      self->rim[d] = MAX (self->rim[d], phase->halo[d] + phase->margin[d]);

  self->rim[0] = (gint64) clx_divide_up (self->rim[0], self->size[0]) * self->size[0];
}

/* Whether there are blocks for all compute units, and the rim is one tile thick. */
static gboolean
fits_grid (const ClxBlock *self, const ClxTiling *tiling)
{
  for (guint d = 0; d < 2; d++)
    if (self->rim[d] + self->size[d] - 1 > CLX_RIM_TILE[d] ||
        (gint64) tiling->extent[d] < 2 * self->rim[d] + self->size[d])
      return FALSE;

  return clx_block_count_groups (self, tiling, 0) * clx_block_count_groups (self, tiling, 1) >=
         tiling->group->target.n_compute_units;
}

/* Whether a phase reads only whole or partial cells of @array's buffer, as its scalar. */
static gboolean
fits_array (const ClxTilePhase *phase, const ClxTile *array, gboolean *is_read)
{
  const ClxBufferLayout *buffer = &phase->layout->buffers[array->buffer];

  if (clx_phase_writes_memory (phase, array->buffer) ||
      (phase->routes[array->buffer].loads &&
       !clx_tile_holds_register (array, phase->layout, buffer)))
    return FALSE;

  *is_read |= phase->routes[array->buffer].loads;
  for (guint s = 0; s < phase->group.n_stages; s++)
    for (guint64 rest = phase->reads[s].near & ~phase->reads[s].tiled; rest != 0; rest &= rest - 1)
      if (phase->group.stages[s].arguments[__builtin_ctzll (rest)].buffer == array->buffer)
        {
          if (!clx_tile_holds_neighbours (array, phase, s, __builtin_ctzll (rest)))
            return FALSE;
          *is_read = TRUE;
        }

  return TRUE;
}

/* An input with one cell for each item is loaded in vectors, as far as any phase may reach. */
static void
add_input (ClxBlock *self, const ClxTiling *tiling, guint number)
{
  const ClxFusionBuffer *buffer = &tiling->group->buffers[number];
  guint64 n_cells = tiling->extent[0] * tiling->extent[1];
  ClxTile array = {
    number, .scalar = buffer->shape.type.scalar,
    .cell_bytes = (gint64) (buffer->size_bytes / n_cells), .before = { self->rim[0], self->rim[1] },
    .size = { self->size[0] + 2 * self->rim[0], self->size[1] + 2 * self->rim[1], 1 }
  };
  gboolean is_read = FALSE;

  self->inputs[number] = CLX_NO_TILE;
  if (buffer->shape.type.width == 0 ||
      clx_block_get_row_type (self, array.scalar, array.cell_bytes).width == 0)
    return;

  for (guint i = 0; i < tiling->n_phases; i++)
    if (!fits_array (&tiling->phases[i], &array, &is_read))
      return;

  if (!is_read)
    return;

  self->inputs[number] = self->arrays->len;
  g_array_append_val (self->arrays, array);
}

static void
add_arrays (ClxBlock *self, const ClxTiling *tiling)
{
  for (guint i = 0; i < tiling->tiles->len; i++)
    {
      ClxTile array = *clx_tiling_get_tile (tiling, i);

      for (guint d = 0; d < 2; d++)
        {
          array.before[d] = tiling->phases[array.writer].halo[d];
          array.size[d] =
              array.last_reader > array.writer ? self->size[d] + 2 * array.before[d] : 0;
        }

      g_array_append_val (self->arrays, array);
    }

  for (guint i = 0; i < tiling->group->n_buffers; i++)
    add_input (self, tiling, i);
}

/* The compiler keeps what a phase has loaded for as long as its next rows need it. */
static gint64
count_loaded_bytes (const ClxBlock *self, const ClxTilePhase *phase, guint buffer)
{
  gint64 most_bytes = 0;

  for (guint s = 0; s < phase->group.n_stages; s++)
    for (guint64 rest = phase->reads[s].near & ~phase->reads[s].tiled; rest != 0; rest &= rest - 1)
      if (phase->group.stages[s].arguments[__builtin_ctzll (rest)].buffer == buffer)
        {
          gint64 reach[3], cell_bytes = phase->reads[s].sources[__builtin_ctzll (rest)].steps[0];

          clx_phase_get_reach (phase, s, __builtin_ctzll (rest), reach);
          most_bytes = MAX (most_bytes, (self->size[0] + 2 * (phase->halo[0] + reach[0])) *
                                            (2 * reach[1] + 1) * MAX (cell_bytes, 4));
        }

  return most_bytes;
}

static gboolean
is_affordable (const ClxBlock *self, const ClxTiling *tiling)
{
  gint64 live_bytes = 0;
  double n_compiled = 0;

  for (guint i = 0; i < tiling->tiles->len; i++)
    {
      const ClxTile *array = clx_block_get_array (self, i);

      live_bytes += array->size[0] * clx_tiling_count_live_rows (tiling, array, 1) *
                    MAX (array->cell_bytes, 4);
    }

  for (const ClxTilePhase *phase = tiling->phases; phase < tiling->phases + tiling->n_phases;
       phase++)
    {
      n_compiled += (double) clx_block_count_cells (self, phase) *
                    clx_fusion_group_sum_costs (&phase->group).n_compiled;
      for (guint i = 0; i < tiling->group->n_buffers; i++)
        live_bytes += count_loaded_bytes (self, phase, i);
    }

  return live_bytes <= MAX_LIVE_BYTES && n_compiled <= MAX_COMPILED;
}

ClxBlock *
clx_block_new (const ClxTiling *tiling)
{
  g_autoptr (ClxBlock) self = NULL;

  if (!is_possible (tiling))
    return NULL;

  self = g_new0 (ClxBlock, 1);
  self->arrays = g_array_new (FALSE, FALSE, sizeof (ClxTile));
  self->inputs = g_new (guint, tiling->group->n_buffers);
  choose_size (self, tiling);
  if (!fits_grid (self, tiling))
    return NULL;

  add_arrays (self, tiling);
  return is_affordable (self, tiling) ? g_steal_pointer (&self) : NULL;
}

void
clx_block_free (ClxBlock *self)
{
  g_array_unref (self->arrays);
  g_free (self->inputs);
  g_free (self);
}
