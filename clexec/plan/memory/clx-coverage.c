#include "clexec/plan/memory/clx-coverage-private.h"

guint64
clx_part_get_size (const ClxPart *self)
{
  guint64 size = 1;

  for (guint d = 0; d < 3; d++)
    size *= self->end[d] > self->start[d] ? self->end[d] - self->start[d] : 0;

  return size;
}

ClxPart
clx_part_intersect (const ClxPart *a, const ClxPart *b)
{
  ClxPart common;

  for (guint d = 0; d < 3; d++)
    {
      common.start[d] = MAX (a->start[d], b->start[d]);
      common.end[d] = MIN (a->end[d], b->end[d]);
    }

  return common;
}

static void
add_piece (GArray *pieces, ClxPart piece, guint axis, guint64 start, guint64 end)
{
  piece.start[axis] = start;
  piece.end[axis] = end;
  if (start < end)
    g_array_append_val (pieces, piece);
}

/* Replaces each piece that meets @hole by what lies around that. */
static void
cut_out (GArray *pieces, const ClxPart *hole)
{
  for (guint i = pieces->len; i-- > 0;)
    {
      ClxPart piece = g_array_index (pieces, ClxPart, i);
      ClxPart common = clx_part_intersect (&piece, hole);

      if (clx_part_get_size (&common) == 0)
        continue;

      g_array_remove_index_fast (pieces, i);
      for (guint d = 0; d < 3; d++)
        {
          add_piece (pieces, piece, d, piece.start[d], common.start[d]);
          add_piece (pieces, piece, d, common.end[d], piece.end[d]);
          piece.start[d] = common.start[d];
          piece.end[d] = common.end[d];
        }
    }
}

static gboolean
has_gaps (const ClxWrite *write)
{
  return write->most < clx_part_get_size (&write->part);
}

static guint64
measure_overlap (const GArray *pieces, const ClxPart *part)
{
  guint64 size = 0;

  for (guint i = 0; i < pieces->len; i++)
    {
      ClxPart common = clx_part_intersect (&g_array_index (pieces, ClxPart, i), part);

      size += clx_part_get_size (&common);
    }

  return size;
}

/* What the writes without gaps leave, those with gaps must both span and be enough for. */
gboolean
clx_writes_leave_out (const GArray *writes, const ClxPart *part)
{
  const ClxWrite *write = (const ClxWrite *) writes->data;
  g_autoptr (GArray) rest = g_array_new (FALSE, FALSE, sizeof (ClxPart));
  guint64 missing;

  g_array_append_vals (rest, part, clx_part_get_size (part) > 0);
  for (guint i = 0; i < writes->len; i++)
    if (!has_gaps (&write[i]))
      cut_out (rest, &write[i].part);

  missing = measure_overlap (rest, part);
  for (guint i = 0; i < writes->len; i++)
    missing -= MIN (missing, MIN (write[i].most, measure_overlap (rest, &write[i].part)));

  for (guint i = 0; i < writes->len; i++)
    cut_out (rest, &write[i].part);

  return missing > 0 || rest->len > 0;
}
