#include "clexec/plan/stencil/clx-chains-private.h"

/* The moves are those of clx-fuse.c: a chain sinks to a later group if nothing else depends on it
 * yet, or else the group rises to the chain if it depends on nothing in between. */

/* For each group. A chain runs in the place of its root, which is its own parent. */
typedef struct
{
  guint parent;
  guint next; /* in its chain */

  /* Of a root. */
  guint first;
  guint last;
  gboolean has_dependant;
} Node;

static guint
find_root (Node *nodes, guint group)
{
  while (nodes[group].parent != group)
    group = nodes[group].parent = nodes[nodes[group].parent].parent;

  return group;
}

/* @root is one of the two. */
static void
concatenate (Node *nodes, guint earlier, guint later, guint root)
{
  nodes[nodes[earlier].last].next = nodes[later].first;
  nodes[root].first = nodes[earlier].first;
  nodes[root].last = nodes[later].last;
  nodes[earlier].parent = nodes[later].parent = root;
}

static void
place (Node *nodes, guint group, const GArray *needed, const ClxJoin *joins, guint n_joins)
{
  guint latest = 0;

  nodes[group] = (Node){ group, CLX_NONE, group, group };
  for (guint i = n_joins; i-- > 0;)
    {
      guint root = find_root (nodes, joins[i].producer);

      if (root != group && !nodes[root].has_dependant)
        concatenate (nodes, root, group, group);
    }

  for (guint i = 0; i < needed->len; i++)
    latest = MAX (latest, find_root (nodes, clx_indices_get (needed, i)));
  for (guint i = 0; i < n_joins && latest < group && nodes[group].parent == group; i++)
    if (find_root (nodes, joins[i].producer) == latest)
      concatenate (nodes, latest, group, latest);

  for (guint i = 0; i < needed->len; i++)
    {
      guint root = find_root (nodes, clx_indices_get (needed, i));

      nodes[root].has_dependant |= root != find_root (nodes, group);
    }
}

static void
list_needed (const GArray *members, const guint *group_of, const GPtrArray *needs, GArray *needed)
{
  g_array_set_size (needed, 0);
  for (guint m = 0; m < members->len; m++)
    {
      guint member = clx_indices_get (members, m);
      const GArray *earlier = needs->pdata[member];

      for (guint i = 0; i < earlier->len; i++)
        if (group_of[clx_indices_get (earlier, i)] != group_of[member])
          clx_indices_add (needed, group_of[clx_indices_get (earlier, i)]);
    }
}

guint *
clx_form_chains (GPtrArray *groups, guint *group_of, const GPtrArray *needs, const GArray *joins)
{
  const ClxJoin *join = (const ClxJoin *) joins->data;
  g_autofree Node *nodes = g_new0 (Node, groups->len);
  g_autofree GArray **old = g_memdup2 (groups->pdata, groups->len * sizeof (gpointer));
  g_autoptr (GArray) needed = clx_indices_new ();
  guint *chains = g_new0 (guint, groups->len);
  guint position = 0;

  for (guint group = 0, first = 0, end = 0; group < groups->len; group++, first = end)
    {
      while (end < joins->len && join[end].consumer == group)
        end++;
      list_needed (old[group], group_of, needs, needed);
      place (nodes, group, needed, end > first ? &join[first] : NULL, end - first);
    }

  for (guint root = 0; root < groups->len; root++)
    for (guint group = nodes[root].first; nodes[root].parent == root && group != CLX_NONE;
         group = nodes[group].next)
      {
        for (guint m = 0; m < old[group]->len; m++)
          group_of[clx_indices_get (old[group], m)] = position;
        groups->pdata[position] = old[group];
        chains[position++] = root;
      }

  return chains;
}
