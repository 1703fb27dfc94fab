#include "clexec/source/tile/clx-tile-access-private.h"

#define INLINE "__attribute__ ((always_inline)) "

static const char common[] =
    "typedef struct { int x, y, z, w, h, d; float per_row, per_slice; } clx_place;\n" INLINE
    "global const char *clx_row (global const char *column, clx_place at, long row, "
    "long slice, int dx, int dy, int dz)\n"
    "{ return column + (at.y + dy) * row + (at.z + dz) * slice + dx; }\n" INLINE
    "char *clx_in_array (char *n, int row, int dx, int dy, int dz) { return n + dx + dy * row; "
    "}\n" INLINE "int clx_nearest_int (float v) { return (int) (v + 128.5f) - 128; }\n";

static const ClxSource *
get_source (const ClxNearStage *self, guint parameter)
{
  return &self->phase->reads[self->stage].sources[parameter];
}

static guint
find_array (const ClxNearStage *self, guint parameter)
{
  return clx_phase_find_array (self->tiling, self->phase, self->stage, parameter, self->kind);
}

const char *
clx_tiling_get_space (const ClxTiling *tiling)
{
  return tiling->group->target.is_cpu ? "" : "local";
}

const char *
clx_near_get_space (const ClxNearStage *self, guint parameter)
{
  return find_array (self, parameter) != CLX_NO_TILE         ? ""
         : get_source (self, parameter)->tile != CLX_NO_TILE ? clx_tiling_get_space (self->tiling)
                                                             : "global";
}

/* clx_cellN() gives the address of a neighbour, @dx bytes along the row. */
static void
append_cell (const ClxTiling *self, guint number, const char *space, GString *out)
{
  const ClxTile *tile = clx_tiling_get_tile (self, number);
  gint64 step_bytes = tile->cell_bytes;

  g_string_append_printf (out,
                          INLINE "%s char *clx_cell%u (%s char *n, clx_place at, int dx, int dy, "
                                 "int dz)\n{ return n + dx",
                          space, number, space);
  for (guint d = 1; d < self->n_dims; d++)
    {
      step_bytes *= tile->size[d - 1];
      if (clx_tiling_is_ring (self, d))
        g_string_append_printf (out, " + (uint) (at.%c + d%c) %% %uu * %uu", "xyz"[d], "xyz"[d],
                                (guint) tile -> size[d], (guint) step_bytes);
      else
        g_string_append_printf (out, " + d%c * %d", "xyz"[d], (int) step_bytes);
    }

  g_string_append (out, "; }\n");
}

/* clx_findN() gives the same for a place in the buffer, which lies within a few rows. */
static void
append_finder (const ClxTiling *self, guint number, const char *space, GString *out)
{
  const ClxTile *tile = clx_tiling_get_tile (self, number);
  int cell_bytes = (int) tile->cell_bytes;

  g_string_append_printf (out,
                          INLINE "%s char *clx_find%u (%s char *n, clx_place at, long place)\n{\n"
                                 "  %s rest = place - (at.x + at.w * (at.y + at.h * at.z)) * %dL;\n"
                                 "  int dy = 0, dz = 0;\n",
                          space, number, space, self->n_dims == 3 ? "long" : "int", cell_bytes);
  if (tile->reach[2] > 0)
    g_string_append_printf (out,
                            "  dz = clx_nearest_int (rest * (at.per_slice * (1.0f / %d)));\n"
                            "  rest -= dz * (at.w * at.h * %dL);\n",
                            cell_bytes, cell_bytes);
  if (tile->reach[1] > 0)
    g_string_append_printf (out,
                            "  dy = clx_nearest_int (rest * (at.per_row * (1.0f / %d)));\n"
                            "  rest -= dy * at.w * %d;\n",
                            cell_bytes, cell_bytes);

  g_string_append_printf (out, "  return clx_cell%u (n, at, rest, dy, dz);\n}\n", number);
}

/* clx_pixelN() reads a cell as the image would be read, and clx_sampleN() a position in it. */
static void
append_sampler (const ClxTiling *self, guint number, const char *space, GString *out)
{
  const ClxTile *tile = clx_tiling_get_tile (self, number);
  ClxElementType stored = { tile->scalar, self->group->buffers[tile->buffer].shape.type.width };
  const char *type = clx_element_type_get_name ((ClxElementType){ tile->scalar, 4 });

  g_string_append_printf (out, INLINE "%s clx_pixel%u (%s char *cell)\n", type, number, space);
  g_string_append_printf (out, "{ return (%s) (*(%s %s *) cell%s); }\n", type, space,
                          clx_element_type_get_name (stored),
                          clx_target_get_missing_channels (&self->group->target, stored));
  g_string_append_printf (
      out,
      INLINE "%s clx_sample%u (%s char *n, clx_place at, int has_border, int4 p)\n{\n"
             "  int x = clamp (p.x, 0, at.w - 1), y = clamp (p.y, 0, at.h - 1), "
             "z = clamp (p.z, 0, at.d - 1);\n"
             "  if (has_border && (x != p.x || y != p.y || z != p.z))\n    return 0;\n"
             "  return clx_pixel%u (clx_cell%u (n, at, (x - at.x) * %d, y - at.y, z - at.z));\n}\n",
      type, number, space, number, number, (int) tile->cell_bytes);
}

void
clx_tiling_append_functions (const ClxTiling *self, GString *out)
{
  g_string_append (out, common);
  for (guint i = 0; i < self->tiles->len; i++)
    {
      const ClxTile *tile = clx_tiling_get_tile (self, i);
      const char *space = clx_tiling_get_space (self);

      if (tile->last_reader == tile->writer)
        continue;

      append_cell (self, i, space, out);
      (self->group->buffers[tile->buffer].storage == CLX_STORAGE_BUFFER
           ? append_finder
           : append_sampler) (self, i, space, out);
    }
}

void
clx_near_append_extras (const ClxNearStage *self, guint64 near, GString *parameters,
                        GString *arguments)
{
  g_string_append (parameters, ", clx_place clx_at, const int *clx_offsets");
  g_string_append (arguments, ", clx_at, clx_offsets");
  for (; near != 0; near &= near - 1)
    {
      guint i = __builtin_ctzll (near);

      if (get_source (self, i)->tile != CLX_NO_TILE || find_array (self, i) != CLX_NO_TILE)
        {
          g_string_append_printf (parameters, ", %s char *clx_n%u", clx_near_get_space (self, i),
                                  i);
          g_string_append_printf (arguments, ", clx_n%u", i);
          continue;
        }

      g_string_append_printf (parameters,
                              ", global const char *clx_n%u, long clx_p%u, long clx_q%u", i, i, i);
      g_string_append_printf (arguments, ", clx_n%u, clx_p%u, clx_q%u", i, i, i);
    }
}

char *
clx_near_format_row_bytes (const ClxNearStage *self, guint parameter)
{
  guint array = find_array (self, parameter), number = get_source (self, parameter)->tile;
  const ClxTile *tile = array != CLX_NO_TILE    ? clx_block_get_array (self->tiling->block, array)
                        : number != CLX_NO_TILE ? clx_tiling_get_tile (self->tiling, number)
                                                : NULL;

  return tile != NULL ? g_strdup_printf ("%d", (int) (tile->size[0] * tile->cell_bytes))
                      : g_strdup_printf ("clx_p%u", parameter);
}

void
clx_near_append_address (const ClxNearStage *self, const ClxAccessEntry *access, GString *out)
{
  const ClxNeighbour *neighbour =
      &self->phase->layout->stages[self->stage].memo->neighbours[access->number];
  const ClxSource *source = get_source (self, access->parameter);
  g_autofree char *row_bytes = clx_near_format_row_bytes (self, access->parameter);
  guint i = access->parameter;

  if (find_array (self, i) != CLX_NO_TILE)
    g_string_append_printf (out, "clx_in_array (clx_n%u, %s", i, row_bytes);
  else if (source->tile != CLX_NO_TILE)
    g_string_append_printf (out, "clx_cell%u (clx_n%u, clx_at", source->tile, i);
  else
    g_string_append_printf (out, "clx_row (clx_n%u, clx_at, %s, clx_q%u", i, row_bytes, i);

  for (guint d = 0; d < 3; d++)
    {
      if (source->is_adjustable && clx_neighbour_may_move (self->phase, self->stage, access, d))
        g_string_append_printf (out, ", (clx_offsets[%u]", 3 * access->number + d);
      else
        g_string_append_printf (out, ", (%d", (int) neighbour->first[d]);

      for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
        if (loop->depth < CLX_MAX_LOOP_DEPTH && neighbour->round_factors[loop->depth][d] != 0)
          g_string_append_printf (out, " + %d * clx_rounds[%u]",
                                  (int) neighbour->round_factors[loop->depth][d], loop->number);

      g_string_append_c (out, ')');
      if (d == 0 && access->site == CLX_SITE_IMAGE)
        g_string_append_printf (out, " * %d",
                                (int) clx_tiling_get_tile (self->tiling, source->tile)->cell_bytes);
    }

  g_string_append_c (out, ')');
}
