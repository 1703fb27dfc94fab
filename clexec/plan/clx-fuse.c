#include "clexec/plan/clx-fuse-private.h"

/* One sweep in the stages' order. A group runs at one position in that order, and a stage joins
 * its producer's group by one of two moves, neither of which can pass a dependency: the group
 * sinks to the stage, if nothing else depends on it yet, or the stage rises to the group, if it
 * depends on nothing later. */

typedef struct
{
  GArray *members; /* NULL once it has joined another */
  guint position;
  guint dependant; /* the first candidate outside that depends on it, or CLX_NONE */
} Group;

typedef struct
{
  const ClxCandidates *all;
  ClxFusionView *view;
  Group *groups; /* each starts as the candidate of the same index */
  guint *group_of;
  guint boundary; /* one past the latest */
} Pass;

static const char *
get_name (const Pass *pass, guint candidate)
{
  return pass->all->candidates[candidate].stage.name;
}

static Group *
get_group (const Pass *pass, guint candidate)
{
  return &pass->groups[pass->group_of[candidate]];
}

static char *
find_obstacle (const Pass *pass, const ClxLink *link)
{
  const ClxCandidate *producer = &pass->all->candidates[link->producer];
  const ClxCandidate *consumer = &pass->all->candidates[link->consumer];
  const ClxCandidate *blocked = producer->obstacle != NULL ? producer : consumer;

  if (blocked->obstacle != NULL)
    return g_strdup_printf ("“%s” %s", blocked->stage.name, blocked->obstacle);
  if (producer->reduction != NULL)
    return g_strdup_printf ("“%s” has its result only once it has seen every element",
                            producer->stage.name);
  if (link->producer < pass->boundary)
    return g_strdup_printf ("The loop “%s” starts or ends between them",
                            get_name (pass, pass->boundary - 1));
  return NULL;
}

/* -cl-fast-relaxed-math, -cl-finite-math-only, -cl-denorms-are-zero and their kin. */
static gboolean
relaxes_floats (const char *flags)
{
  return flags != NULL && (strstr (flags, "math") != NULL || strstr (flags, "-zero") != NULL);
}

/* Before OpenCL C 1.2 an extension decides what a literal means. Drivers differ in which they start
 * with, so a program's pragmas cannot be undone for another one that has to come after it. */
static gboolean
has_lasting_pragmas (const char *flags)
{
  return flags != NULL &&
         (strstr (flags, "-cl-std=CL1.0") != NULL || strstr (flags, "-cl-std=CL1.1") != NULL);
}

static char *
check_pragmas (const ClxFusionGroup *group)
{
  for (guint i = 0; i < group->n_stages; i++)
    for (guint j = 0; j < group->n_stages; j++)
      if (clx_kernel_facts_pragmas_clash (group->stages[i].facts, group->stages[j].facts))
        return g_strdup_printf ("“%s” sets extensions, which under OpenCL C 1.1 would reach “%s”",
                                group->stages[i].name, group->stages[j].name);

  return NULL;
}

/* Reductions see what the last kernel leaves, and have their results only after it. */
static char *
check_after_reduction (const Pass *pass, const ClxCandidate *earlier, const ClxCandidate *later)
{
  const ClxFusionReduction *reduction = earlier->reduction;

  for (guint i = 0; i < later->vertex.uses->len; i++)
    {
      ClxUse use = clx_vertex_get_use (&later->vertex, i);
      const char *buffer = pass->all->buffers[use.buffer].name;

      if (use.buffer == reduction->into)
        return g_strdup_printf ("“%s” uses “%s”, which “%s” writes once it has seen every element",
                                later->stage.name, buffer, reduction->name);
      if (use.buffer == reduction->from && (use.flags & CLX_USE_WRITE))
        return g_strdup_printf ("“%s” changes “%s”, which “%s” has to see first", later->stage.name,
                                buffer, reduction->name);
    }

  return NULL;
}

static char *
check_order (const Pass *pass, const GArray *members)
{
  const ClxCandidate *candidates = pass->all->candidates;
  char *reason = NULL;

  for (guint i = 0; i < members->len; i++)
    if (candidates[clx_indices_get (members, i)].reduction != NULL)
      for (guint j = i + 1; reason == NULL && j < members->len; j++)
        reason = check_after_reduction (pass, &candidates[clx_indices_get (members, i)],
                                        &candidates[clx_indices_get (members, j)]);

  return reason;
}

static char *
check_flags (const ClxFusionView *view)
{
  const ClxFusionGroup *group = &view->group;
  const char *flags = clx_fusion_view_get_flags (view);

  for (guint i = 1; i < group->n_stages; i++)
    if (g_strcmp0 (view->all->candidates[clx_indices_get (view->kernels, i)].flags, flags) != 0)
      return g_strdup_printf ("“%s” and “%s” are compiled with different options",
                              group->stages[0].name, group->stages[i].name);

  for (guint i = 0; i < group->n_reductions; i++)
    if (clx_scalar_is_float (group->reductions[i].into_type.scalar) && relaxes_floats (flags))
      return g_strdup_printf ("“%s” is compiled with fast math, which would change “%s”",
                              group->stages[0].name, group->reductions[i].name);

  return has_lasting_pragmas (flags) ? check_pragmas (group) : NULL;
}

static char *
check_members (Pass *pass, const GArray *members)
{
  const ClxFusionGroup *group = clx_fusion_view_show (pass->view, members);
  char *reason = check_order (pass, members);

  if (reason == NULL)
    reason = check_flags (pass->view);
  return reason != NULL ? reason : clx_fusion_group_check (group);
}

/* Moves the members of @from into @into, or returns why not. */
static char *
unite (Pass *pass, Group *from, Group *into)
{
  g_autoptr (GArray) members = g_array_copy (from->members);
  char *reason;

  g_array_append_vals (members, into->members->data, into->members->len);
  clx_indices_normalize (members);
  reason = check_members (pass, members);
  if (reason != NULL)
    return reason;

  for (guint i = 0; i < from->members->len; i++)
    pass->group_of[clx_indices_get (from->members, i)] = into - pass->groups;
  g_clear_pointer (&from->members, g_array_unref);
  g_array_unref (into->members);
  into->members = g_steal_pointer (&members);
  return NULL;
}

/* The candidate in @needs whose group, other than @own, runs last; or CLX_NONE. */
static guint
find_latest (const Pass *pass, const GArray *needs, const Group *own)
{
  guint latest = CLX_NONE;

  for (guint i = 0; i < needs->len; i++)
    {
      const Group *group = get_group (pass, clx_indices_get (needs, i));

      if (group != own &&
          (latest == CLX_NONE || group->position > get_group (pass, latest)->position))
        latest = clx_indices_get (needs, i);
    }

  return latest;
}

static void
sink_producers (Pass *pass, guint index, ClxLink *links, guint n_links)
{
  for (guint i = n_links; i-- > 0;)
    {
      Group *group = get_group (pass, links[i].producer);

      links[i].reason = find_obstacle (pass, &links[i]);
      if (links[i].reason == NULL && group != &pass->groups[index] && group->dependant == CLX_NONE)
        links[i].reason = unite (pass, group, &pass->groups[index]);
    }
}

static void
rise_to_producer (Pass *pass, guint index, const GArray *needs, ClxLink *links, guint n_links)
{
  Group *own = &pass->groups[index];
  guint latest = find_latest (pass, needs, own);

  for (guint i = 0; i < n_links; i++)
    {
      Group *group = get_group (pass, links[i].producer);

      if (links[i].reason != NULL || group == get_group (pass, index))
        continue;

      if (own->members != NULL && own->members->len == 1 && group == get_group (pass, latest))
        links[i].reason = unite (pass, own, group);
      else
        links[i].reason =
            g_strdup_printf ("“%s” has to run after “%s”, and cannot be merged too",
                             get_name (pass, group->dependant), get_name (pass, links[i].producer));
    }
}

static void
visit (Pass *pass, guint index, const GArray *needs, ClxLink *links, guint n_links)
{
  pass->groups[index] = (Group){ clx_indices_new (), index, CLX_NONE };
  pass->group_of[index] = index;
  clx_indices_add (pass->groups[index].members, index);

  sink_producers (pass, index, links, n_links);
  if (n_links > 0)
    rise_to_producer (pass, index, needs, links, n_links);

  for (guint i = 0; i < needs->len; i++)
    {
      Group *group = get_group (pass, clx_indices_get (needs, i));

      if (group != get_group (pass, index) && group->dependant == CLX_NONE)
        group->dependant = index;
    }

  if (pass->all->candidates[index].is_boundary)
    pass->boundary = index + 1;
}

GPtrArray *
clx_fuse_candidates (const ClxCandidates *all, const GPtrArray *needs, GArray *links)
{
  g_autoptr (ClxFusionView) view = clx_fusion_view_new (all);
  g_autofree Group *groups = g_new0 (Group, all->n_candidates);
  g_autofree guint *group_of = g_new0 (guint, all->n_candidates);
  GPtrArray *result = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Pass pass = { all, view, groups, group_of };
  ClxLink *link = (ClxLink *) links->data;

  for (guint i = 0, first = 0, end = 0; i < all->n_candidates; i++, first = end)
    {
      while (end < links->len && link[end].consumer == i)
        end++;
      visit (&pass, i, needs->pdata[i], end > first ? &link[first] : NULL, end - first);
    }

  /* Two that could not be merged at first may have met through a third. */
  for (guint i = 0; i < links->len; i++)
    if (group_of[link[i].producer] == group_of[link[i].consumer])
      g_clear_pointer (&link[i].reason, g_free);

  for (guint i = 0; i < all->n_candidates; i++)
    if (groups[i].members != NULL)
      g_ptr_array_add (result, groups[i].members);

  return result;
}
