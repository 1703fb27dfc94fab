/* Decides whether phases can be one kernel. A phase that others read runs for its halo too, so it
 * must do nothing but fill registers, and only a cell's own tile stores it. Tiles run in any order,
 * so memory that one stores is memory that no other loads. */

#include "clexec/source/tile/clx-block-private.h"

#define MAX_PHASES 16

/* Coordinates with their halos fit an int. */
#define MAX_EXTENT (1 << 30)

static gboolean
is_image (const ClxTiling *self, guint buffer)
{
  return self->group->buffers[buffer].storage != CLX_STORAGE_BUFFER;
}

static void
cut_phases (ClxTiling *self)
{
  const ClxFusionGroup *group = self->group;

  self->n_phases = group->stages[group->n_stages - 1].phase + 1;
  self->phases = g_new0 (ClxTilePhase, self->n_phases);
  for (guint i = group->n_stages; i-- > 0;)
    {
      ClxTilePhase *phase = &self->phases[group->stages[i].phase];
      guint n_stages = phase->group.n_stages;

      phase->group = *group;
      phase->group.stages = &group->stages[i];
      phase->group.n_stages = n_stages + 1;
      self->n_dims = MAX (self->n_dims, group->stages[i].n_dims);
    }
}

/* For each buffer, the phases that are given it, as bits. */
static guint *
find_users (const ClxFusionGroup *group, gboolean writers)
{
  guint *users = g_new0 (guint, group->n_buffers);

  for (const ClxFusionStage *stage = group->stages; stage < group->stages + group->n_stages;
       stage++)
    for (guint i = 0; i < stage->facts->n_parameters; i++)
      if (stage->arguments[i].buffer != CLX_NO_BUFFER &&
          (stage->facts->parameters[i].written || (!writers && stage->facts->parameters[i].read)))
        users[stage->arguments[i].buffer] |= 1u << stage->phase;

  return users;
}

/* Guards may keep every stage from the edges, so the shape of what they pass on tells more than
 * their items do. FALSE if it does not fit their ranges. */
static gboolean
take_grid_from (ClxTiling *self, const ClxShape *shape)
{
  const ClxFusionGroup *group = self->group;

  if (shape->n_axes < self->n_dims || self->n_dims == 1)
    return FALSE;

  for (guint d = 0; d < 3; d++)
    self->extent[d] = d < self->n_dims ? shape->axes[self->n_dims - 1 - d] : 1;

  for (guint i = 0; i < group->n_stages; i++)
    for (guint d = 0; group->stages[i].n_dims > 1 && d < self->n_dims; d++)
      if ((d < group->stages[i].n_dims ? group->stages[i].range[d] : 1) < self->extent[d])
        return FALSE;

  return TRUE;
}

static char *
find_grid (ClxTiling *self, const guint *users, const guint *writers)
{
  const ClxFusionGroup *group = self->group;
  guint link = 0;

  while (link < group->n_buffers &&
         (writers[link] == 0 || users[link] < 2 * (writers[link] & -writers[link])))
    link++;
  if (link < group->n_buffers && take_grid_from (self, &group->buffers[link].shape))
    return NULL;

  if (link < group->n_buffers && self->n_dims == 1)
    {
      const ClxShape *shape = &group->buffers[link].shape;
      guint64 n_elements = clx_shape_get_n_elements (shape);

      self->extent[0] = group->stages[0].range[0] >= n_elements ? n_elements
                        : shape->n_axes > 1 ? n_elements / shape->axes[shape->n_axes - 1]
                                            : 0;
      self->extent[1] = self->extent[2] = 1;
      if (self->extent[0] > 0)
        return NULL;
    }

  return clx_fusion_group_find_extent (group, self->extent);
}

static char *
lay_out (ClxTiling *self, guint index, const guint *users)
{
  ClxTilePhase *phase = &self->phases[index];
  g_autofree gboolean *is_shared = g_new0 (gboolean, self->group->n_buffers);
  ClxLayoutFrame frame = { self->n_dims, self->extent, is_shared,
                           phase->group.stages - self->group->stages };
  char *reason;

  for (guint i = 0; i < self->group->n_buffers; i++)
    is_shared[i] = index + 1 < self->n_phases || users[i] != 1u << index;

  phase->reads = g_new0 (ClxStageReads, phase->group.n_stages);
  phase->routes = g_new0 (ClxRoute, self->group->n_buffers);
  phase->layout = clx_layout_new_within (&phase->group, &frame, &reason);
  return reason;
}

gboolean
clx_tile_holds_register (const ClxTile *tile, const ClxLayout *layout,
                         const ClxBufferLayout *buffer)
{
  gint64 step = tile->cell_bytes;

  for (guint d = 0; d < layout->n_dims; step *= (gint64) layout->extent[d++])
    if (layout->extent[d] > 1 && buffer->map.steps[d] != step)
      return FALSE;

  return buffer->map.n_planes == 1 && buffer->map.first >= 0 &&
         buffer->map.first + buffer->map.run_bytes <= tile->cell_bytes && buffer->type.width != 0 &&
         buffer->type.scalar == tile->scalar && tile->cell_bytes % buffer->unit_bytes == 0;
}

static char *
add_tile (ClxTiling *self, guint index, guint number)
{
  const ClxLayout *layout = self->phases[index].layout;
  const ClxBufferLayout *buffer = &layout->buffers[number];
  const ClxFusionBuffer *described = &self->group->buffers[number];
  ClxTile tile = { number, index, index, buffer->type.scalar, buffer->map.run_bytes };
  guint64 n_cells = described->size_bytes / tile.cell_bytes;

  if (is_image (self, number))
    {
      tile.cell_bytes = (gint64) sizeof (gint32) * described->shape.type.width;
      n_cells = clx_shape_get_n_elements (&described->shape);
    }

  if (buffer->type.width == 0 || buffer->type.scalar == CLX_SCALAR_HALF)
    return g_strdup_printf ("“%s” holds structs or halves, which are not kept in tiles",
                            described->name);
  if (n_cells != layout->n_items ||
      (is_image (self, number) ? described->shape.n_axes != self->n_dims
                               : !clx_tile_holds_register (&tile, layout, buffer)))
    return g_strdup_printf ("“%s” does not write “%s” as one element for each item, without gaps",
                            layout->group->stages[0].name, described->name);

  g_array_append_val (self->tiles, tile);
  return NULL;
}

/* @versions has the tile with each buffer's latest contents, if any. */
static char *
route (ClxTiling *self, guint index, guint number, const guint *users, const guint *writers,
       guint *versions)
{
  ClxTilePhase *phase = &self->phases[index];
  const ClxBufferLayout *buffer = &phase->layout->buffers[number];
  const ClxFusionBuffer *described = &self->group->buffers[number];
  gboolean is_used_later = users[number] >> (index + 1) != 0;
  ClxRoute *route = &phase->routes[number];
  gboolean needs_old;

  *route = (ClxRoute){ CLX_NO_TILE, CLX_NO_TILE };
  if ((writers[number] >> index & 1) && !buffer->is_written && users[number] != 1u << index)
    return g_strdup_printf ("at this size, “%s” writes nothing to “%s”",
                            phase->group.stages[0].name, described->name);
  if (!buffer->in_register)
    return NULL;

  route->stores = buffer->is_written && writers[number] >> (index + 1) == 0 &&
                  (described->needed_after || self->group->is_repeated);
  needs_old = buffer->coverage.reads_old || (buffer->is_written && !buffer->coverage.is_complete);
  route->from = needs_old ? versions[number] : CLX_NO_TILE;
  route->loads = needs_old && route->from == CLX_NO_TILE &&
                 (described->defined_before || writers[number] == 0 ||
                  (self->group->is_repeated && buffer->coverage.reads_old));

  if (route->from != CLX_NO_TILE &&
      !clx_tile_holds_register (clx_tiling_get_tile (self, route->from), phase->layout, buffer))
    return g_strdup_printf ("“%s” takes “%s” with another stride, type or guard than its writer",
                            phase->group.stages[0].name, described->name);

  if (!buffer->is_written || (!is_used_later && versions[number] == CLX_NO_TILE))
    return NULL;

  /* Even a last version has to cover the one before it, which is never stored. */
  versions[number] = route->into = self->tiles->len;
  return add_tile (self, index, number);
}

static void
note_reader (ClxTiling *self, guint reader, guint number, const gint64 reach[3])
{
  ClxTile *tile = clx_tiling_get_tile (self, number);

  tile->last_reader = MAX (tile->last_reader, reader);
  for (guint d = 0; d < 3; d++)
    {
      gint64 *halo = &self->phases[tile->writer].halo[d];

      tile->reach[d] = MAX (tile->reach[d], reach[d]);
      *halo = MAX (*halo, self->phases[reader].halo[d] + reach[d]);
    }
}

static void
find_halos (ClxTiling *self)
{
  for (guint index = self->n_phases; index-- > 0;)
    {
      ClxTilePhase *phase = &self->phases[index];

      for (guint i = 0; i < self->group->n_buffers; i++)
        {
          ClxRoute *route = &phase->routes[i];

          if (route->into != CLX_NO_TILE &&
              clx_tiling_get_tile (self, route->into)->last_reader == index)
            route->into = CLX_NO_TILE;
          if (route->from != CLX_NO_TILE)
            note_reader (self, index, route->from, (gint64[3]){ 0 });
        }

      for (guint s = 0; s < phase->group.n_stages; s++)
        for (guint i = 0; i < phase->group.stages[s].facts->n_parameters; i++)
          if (phase->reads[s].tiled >> i & 1)
            {
              gint64 reach[3];

              clx_phase_get_reach (phase, s, i, reach);
              note_reader (self, index, phase->reads[s].sources[i].tile, reach);
            }
    }
}

static gboolean
reads_memory (const ClxTilePhase *phase, guint buffer)
{
  for (guint s = 0; s < phase->group.n_stages; s++)
    for (guint i = 0; i < phase->group.stages[s].facts->n_parameters; i++)
      if (phase->group.stages[s].arguments[i].buffer == buffer &&
          phase->group.stages[s].facts->parameters[i].read &&
          !((phase->layout->stages[s].removed | phase->reads[s].tiled) >> i & 1))
        return TRUE;

  return phase->routes[buffer].loads;
}

static char *
check_memory (ClxTiling *self, guint number)
{
  const ClxFusionBuffer *described = &self->group->buffers[number];
  ClxTilePhase *reader = NULL, *writer = NULL;
  guint n_readers = 0;

  for (ClxTilePhase *phase = self->phases; phase < self->phases + self->n_phases; phase++)
    {
      if (clx_phase_writes_memory (phase, number))
        writer = phase;
      if (reads_memory (phase, number))
        {
          reader = phase;
          n_readers++;
        }
    }

  /* In a loop, the next round needs only what this one has had to load. */
  if (writer != NULL && reader == NULL && !described->needed_after)
    writer->routes[number].stores = FALSE;
  if (writer == NULL || reader == NULL)
    return NULL;

  writer->is_repeatable = FALSE;
  if (n_readers == 1 && reader == writer &&
      (writer->halo[0] | writer->halo[1] | writer->halo[2]) == 0)
    return NULL;

  if (reader == writer)
    return g_strdup_printf ("“%s” would overwrite “%s” while a neighbouring tile still needs its "
                            "old contents",
                            writer->group.stages[0].name, described->name);
  return g_strdup_printf ("“%s” would overwrite “%s” while “%s” still reads it for a "
                          "neighbouring tile",
                          writer->group.stages[0].name, described->name,
                          reader->group.stages[0].name);
}

static char *
connect_phases (ClxTiling *self)
{
  const ClxFusionGroup *group = self->group;
  g_autofree guint *users = find_users (group, FALSE), *writers = find_users (group, TRUE);
  g_autofree guint *versions = g_new (guint, group->n_buffers);
  char *reason = find_grid (self, users, writers);

  for (guint i = 0; i < group->n_buffers; i++)
    versions[i] = CLX_NO_TILE;
  if (reason == NULL && MAX (self->extent[0], MAX (self->extent[1], self->extent[2])) > MAX_EXTENT)
    return g_strdup ("the range is too long for tiles");

  for (guint index = 0; reason == NULL && index < self->n_phases; index++)
    {
      self->phases[index].is_repeatable = TRUE;
      if ((reason = lay_out (self, index, users)) == NULL)
        reason = clx_phase_find_reads (self, &self->phases[index], versions);
      for (guint i = 0; reason == NULL && i < group->n_buffers; i++)
        reason = route (self, index, i, users, writers, versions);
    }

  return reason;
}

static gboolean
has_stencil (const ClxTilePhase *phase)
{
  guint64 near = 0;

  for (guint i = 0; i < phase->group.n_stages; i++)
    near |= phase->reads[i].near;

  return near != 0 && (phase->margin[0] | phase->margin[1] | phase->margin[2]) != 0;
}

static char *
find_tiling (ClxTiling *self)
{
  const ClxFusionGroup *group = self->group;
  const ClxLayout *layouts[MAX_PHASES];
  char *reason;

  if (group->n_reductions > 0)
    return g_strdup ("a reduction does not run in tiles");
  if (group->n_stages > CLX_MAX_FUSED_STAGES ||
      group->stages[group->n_stages - 1].phase >= MAX_PHASES)
    return g_strdup_printf ("one kernel takes at most %u stages, and %u that read neighbours",
                            CLX_MAX_FUSED_STAGES, MAX_PHASES);

  for (guint i = 0; i < group->n_stages; i++)
    if (group->stages[i].is_partial != group->stages[0].is_partial)
      return g_strdup (CLX_MIXED_PARTS);
    else if ((reason = clx_model_explain_obstacle (group->stages[i].facts->model,
                                                   group->stages[i].local[0] != 0)) != NULL)
      return reason;

  cut_phases (self);
  if ((reason = connect_phases (self)) != NULL)
    return reason;
  if (self->n_phases == 1 && !has_stencil (&self->phases[0]))
    return g_strdup ("no stage reads neighbours");

  find_halos (self);
  for (guint i = 0; reason == NULL && i < group->n_buffers; i++)
    reason = check_memory (self, i);
  for (guint i = 0; i < self->n_phases; i++)
    layouts[i] = self->phases[i].layout;

  if (reason == NULL)
    reason = clx_layouts_check_limits (layouts, self->n_phases, TRUE);
  return reason != NULL ? reason : clx_tiling_choose_sizes (self);
}

ClxTiling *
clx_tiling_new (const ClxFusionGroup *group, char **reason)
{
  g_autoptr (ClxTiling) self = g_new0 (ClxTiling, 1);

  self->group = group;
  self->tiles = g_array_new (FALSE, FALSE, sizeof (ClxTile));
  *reason = find_tiling (self);
  return *reason == NULL ? g_steal_pointer (&self) : NULL;
}

void
clx_tiling_free (ClxTiling *self)
{
  for (ClxTilePhase *phase = self->phases; phase != NULL && phase < self->phases + self->n_phases;
       phase++)
    {
      for (guint i = 0; phase->reads != NULL && i < phase->group.n_stages; i++)
        g_free (phase->reads[i].sources);

      g_clear_pointer (&phase->layout, clx_layout_free);
      g_free (phase->reads);
      g_free (phase->routes);
    }

  g_clear_pointer (&self->block, clx_block_free);
  g_free (self->phases);
  g_array_unref (self->tiles);
  g_free (self);
}
