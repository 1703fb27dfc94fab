#include "clexec/plan/clx-dependencies-private.h"

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  guint left = *(const guint *) a;
  guint right = *(const guint *) b;

  return (left > right) - (left < right);
}

void
clx_indices_normalize (GArray *indices)
{
  guint kept = 0;

  g_array_sort (indices, compare_indices);
  for (guint i = 0; i < indices->len; i++)
    if (kept == 0 || clx_indices_get (indices, i) != clx_indices_get (indices, kept - 1))
      g_array_index (indices, guint, kept++) = clx_indices_get (indices, i);
  g_array_set_size (indices, kept);
}

void
clx_vertex_init (ClxVertex *vertex)
{
  vertex->uses = g_array_new (FALSE, FALSE, sizeof (ClxUse));
  vertex->after = clx_indices_new ();
}

void
clx_vertex_clear (ClxVertex *vertex)
{
  g_clear_pointer (&vertex->uses, g_array_unref);
  g_clear_pointer (&vertex->after, g_array_unref);
}

ClxUseFlags
clx_vertex_get_flags (const ClxVertex *vertex, guint buffer)
{
  ClxUseFlags flags = 0;

  for (guint i = 0; i < vertex->uses->len; i++)
    if (clx_vertex_get_use (vertex, i).buffer == buffer)
      flags |= clx_vertex_get_use (vertex, i).flags;

  return flags;
}

void
clx_vertex_add_use (ClxVertex *vertex, guint buffer, ClxUseFlags flags)
{
  ClxUse use = { buffer, flags };

  g_array_append_val (vertex->uses, use);
}

GArray *
clx_vertices_new (void)
{
  GArray *vertices = g_array_new (FALSE, TRUE, sizeof (ClxVertex));

  g_array_set_clear_func (vertices, (GDestroyNotify) clx_vertex_clear);
  return vertices;
}

ClxVertex *
clx_vertices_add (GArray *vertices)
{
  ClxVertex *vertex;

  g_array_set_size (vertices, vertices->len + 1);
  vertex = &g_array_index (vertices, ClxVertex, vertices->len - 1);
  clx_vertex_init (vertex);
  return vertex;
}
