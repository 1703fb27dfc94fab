#include "clexec/plan/clx-fuse-private.h"

#include "clexec/plan/clx-check-group-private.h"
#include "clexec/plan/clx-shared-reads-private.h"

/* A group runs at one position in the stages' order. A sweep in that order unites a group with an
 * earlier one by one of two moves, neither of which can pass a dependency: the earlier one sinks,
 * if nothing else depends on it yet, or the later one rises, if it depends on nothing in between.
 *
 * The first sweep lets single stages join their producers, up to a reduction. The second takes the
 * groups as wholes, so it cannot undo any of that: it tries the links that are left, and then the
 * shared reads. */

/* A CPU's caches follow only so many streams of memory. */
#define MAX_BRANCHES 8

/* Buffers that branches could have used in turn are all alive at once when those are merged. */
#define MAX_BRANCHES_WITH_TEMPORARIES 2

/* One candidate has to run after another. */
typedef struct
{
  guint earlier;
  guint later;
} Need;

static const Need no_need = { CLX_NONE, CLX_NONE };

typedef struct
{
  GArray *members; /* NULL once it has joined another */
  Need dependant;  /* the first that the sweep has seen from outside on a member */
  gboolean has_reduction;

  /* For the second sweep. */
  guint risky;      /* a member with clx_candidate_get_risk(), or CLX_NONE */
  guint n_branches; /* the groups of the first sweep in it that have kernels */
  guint n_with_temporaries;
} Group;

typedef struct
{
  const ClxCandidates *all;
  const GPtrArray *needs;
  ClxFusionView *view;
  Group *groups; /* by position; each starts as the candidate that is there */
  guint *group_of;
  GArray *useful; /* the shared reads that have led to a merge */
} Pass;

/* A link whose two groups the second sweep tries to unite when it comes to the later one. */
typedef struct
{
  guint position;
  guint partner; /* the link's end in the earlier group */
  ClxLink *link;
} Attempt;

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

static gboolean
is_merged (const Pass *pass, const ClxLink *link)
{
  return pass->group_of[link->producer] == pass->group_of[link->consumer];
}

static gboolean
is_open (const Pass *pass, const ClxLink *link)
{
  return link->reason == NULL && !is_merged (pass, link);
}

/* @boundary is one past the latest. */
static char *
find_obstacle (const Pass *pass, const ClxLink *link, guint boundary)
{
  const ClxCandidate *producer = &pass->all->candidates[link->producer];
  const ClxCandidate *consumer = &pass->all->candidates[link->consumer];
  const ClxCandidate *blocked = producer->obstacle != NULL ? producer : consumer;

  if (blocked->obstacle != NULL)
    return g_strdup_printf ("“%s” %s", blocked->stage.name, blocked->obstacle);
  if (producer->reduction != NULL)
    return g_strdup_printf ("“%s” has its result only once it has seen every element",
                            producer->stage.name);
  if (link->producer < boundary)
    return g_strdup_printf ("The loop “%s” starts or ends between them",
                            get_name (pass, boundary - 1));
  return NULL;
}

/* Takes @reason. What would keep the two apart even by themselves comes first, as the user would
 * gain nothing by removing any other cause. */
static void
keep_apart (Pass *pass, ClxLink *link, char *reason)
{
  g_autoptr (GArray) pair = clx_indices_new ();
  g_autofree char *other = reason;

  clx_indices_add (pair, link->producer);
  clx_indices_add (pair, link->consumer);
  link->reason = clx_check_group (pass->view, pair);
  if (link->reason == NULL)
    link->reason = g_steal_pointer (&other);
}

/* @members are more than the two of @link. */
static char *
blame_others (const Pass *pass, const ClxLink *link, const GArray *members, const char *reason)
{
  const guint *other = (const guint *) members->data;

  while (*other == link->producer || *other == link->consumer)
    other++;

  return members->len == 3 ? g_strdup_printf ("The kernel would also hold “%s”: %s",
                                              get_name (pass, *other), reason)
                           : g_strdup_printf ("The kernel would also hold “%s” and %u more: %s",
                                              get_name (pass, *other), members->len - 3, reason);
}

/* Moves the members of @from into @into, or says in @link why not. A shared read needs no reason.
 */
static gboolean
unite (Pass *pass, Group *from, Group *into, ClxLink *link)
{
  g_autoptr (GArray) members = g_array_copy (from->members);
  g_autofree char *reason = NULL;

  g_assert (into->members != NULL);
  g_array_append_vals (members, into->members->data, into->members->len);
  clx_indices_normalize (members);
  reason = clx_check_group (pass->view, members);
  if (reason != NULL)
    {
      if (link->shared == NULL && members->len == 2)
        link->reason = g_steal_pointer (&reason);
      else if (link->shared == NULL)
        keep_apart (pass, link, blame_others (pass, link, members, reason));
      return FALSE;
    }

  for (guint i = 0; i < from->members->len; i++)
    pass->group_of[clx_indices_get (from->members, i)] = into - pass->groups;
  g_clear_pointer (&from->members, g_array_unref);
  g_array_unref (into->members);
  into->members = g_steal_pointer (&members);
  into->has_reduction |= from->has_reduction;
  into->risky = MIN (into->risky, from->risky);
  into->n_branches += from->n_branches;
  into->n_with_temporaries += from->n_with_temporaries;
  return TRUE;
}

/* Of all that the members of @group need from outside, what runs last. */
static Need
find_latest (const Pass *pass, const Group *group)
{
  Need latest = no_need;

  g_assert (group->members != NULL);
  for (guint m = 0; m < group->members->len; m++)
    {
      guint member = clx_indices_get (group->members, m);
      const GArray *needs = pass->needs->pdata[member];

      for (guint i = 0; i < needs->len; i++)
        {
          const Group *needed = get_group (pass, clx_indices_get (needs, i));

          if (needed != group &&
              (latest.earlier == CLX_NONE || needed > get_group (pass, latest.earlier)))
            latest = (Need){ clx_indices_get (needs, i), member };
        }
    }

  return latest;
}

static void
note_dependant (Pass *pass, guint candidate)
{
  const GArray *needs = pass->needs->pdata[candidate];

  for (guint i = 0; i < needs->len; i++)
    {
      Group *group = get_group (pass, clx_indices_get (needs, i));

      if (group != get_group (pass, candidate) && group->dependant.later == CLX_NONE)
        group->dependant = (Need){ clx_indices_get (needs, i), candidate };
    }
}

static void
join_producers (Pass *pass, guint index, ClxLink *links, guint n_links)
{
  Group *own = &pass->groups[index];
  const Group *latest;

  for (guint i = n_links; i-- > 0;)
    {
      Group *group = get_group (pass, links[i].producer);

      if (is_open (pass, &links[i]) && !group->has_reduction && group->dependant.later == CLX_NONE)
        unite (pass, group, own, &links[i]);
    }

  if (own->members->len > 1)
    return;

  latest = get_group (pass, find_latest (pass, own).earlier);
  for (guint i = 0; i < n_links && own->members != NULL; i++)
    if (is_open (pass, &links[i]) && get_group (pass, links[i].producer) == latest &&
        !latest->has_reduction)
      unite (pass, own, get_group (pass, links[i].producer), &links[i]);
}

static void
sweep_stages (Pass *pass, GArray *links)
{
  ClxLink *link = (ClxLink *) links->data;
  guint boundary = 0;

  for (guint i = 0, first = 0, end = 0; i < pass->all->n_candidates; i++, first = end)
    {
      const ClxCandidate *candidate = &pass->all->candidates[i];

      pass->groups[i] =
          (Group){ clx_indices_new (), no_need, candidate->reduction != NULL, CLX_NONE };
      pass->group_of[i] = i;
      clx_indices_add (pass->groups[i].members, i);

      for (; end < links->len && link[end].consumer == i; end++)
        link[end].reason = find_obstacle (pass, &link[end], boundary);
      if (end > first)
        join_producers (pass, i, &link[first], end - first);

      note_dependant (pass, i);
      if (candidate->is_boundary)
        boundary = i + 1;
    }
}

static gboolean
writes_temporary (const Pass *pass, guint index)
{
  const ClxCandidate *candidate = &pass->all->candidates[index];

  for (guint i = 0; candidate->reduction == NULL && i < candidate->vertex.uses->len; i++)
    {
      ClxUse use = clx_vertex_get_use (&candidate->vertex, i);

      if ((use.flags & CLX_USE_WRITE) && !pass->all->buffers[use.buffer].needed_after)
        return TRUE;
    }

  return FALSE;
}

static void
describe_groups (Pass *pass, const GArray *links)
{
  for (guint i = 0; i < pass->all->n_candidates; i++)
    {
      const ClxCandidate *candidate = &pass->all->candidates[i];
      Group *group = get_group (pass, i);

      group->dependant = no_need;
      group->n_branches |= candidate->reduction == NULL;
      if (candidate->obstacle == NULL && group->risky == CLX_NONE &&
          clx_candidate_get_risk (pass->all, candidate) != NULL)
        group->risky = i;
    }

  for (guint i = 0; i < links->len; i++)
    {
      const ClxLink *link = &g_array_index (links, ClxLink, i);

      if (!is_merged (pass, link) && writes_temporary (pass, link->producer))
        get_group (pass, link->producer)->n_with_temporaries = 1;
    }
}

/* A member that the merge could slow down, or CLX_NONE. One that is ahead of a reduction has the
 * form that it would get, and loses only the chance to run beside another that is long. */
static guint
find_risk (const Group *a, const Group *b)
{
  if (a->risky != CLX_NONE && (!a->has_reduction || b->risky != CLX_NONE))
    return a->risky;

  return b->has_reduction ? CLX_NONE : b->risky;
}

static void
unite_groups (Pass *pass, Group *from, Group *into, ClxLink *link)
{
  guint risky = find_risk (from, into);

  if (link->shared != NULL)
    {
      if (risky == CLX_NONE && from->n_branches + into->n_branches <= MAX_BRANCHES &&
          from->n_with_temporaries + into->n_with_temporaries <= MAX_BRANCHES_WITH_TEMPORARIES &&
          unite (pass, from, into, link))
        g_array_append_val (pass->useful, *link);
    }
  else if (risky != CLX_NONE && (from->has_reduction || into->has_reduction))
    keep_apart (
        pass, link,
        g_strdup_printf ("“%s” %s, and could be slower in one pass with a reduction",
                         get_name (pass, risky),
                         clx_candidate_get_risk (pass->all, &pass->all->candidates[risky])));
  else
    unite (pass, from, into, link);
}

/* Why the producer's group cannot sink, and the consumer's cannot rise. */
static char *
describe_order (const Pass *pass, const ClxLink *link, Need latest)
{
  Need dependant = get_group (pass, link->producer)->dependant;

  if (dependant.later == latest.earlier)
    return g_strdup_printf ("“%s” has to run after “%s” and before “%s”, and cannot be merged too",
                            get_name (pass, dependant.later), get_name (pass, dependant.earlier),
                            get_name (pass, latest.later));

  return g_strdup_printf ("“%s” has to run after “%s”, and “%s” only after “%s”, which comes later "
                          "and cannot be merged too",
                          get_name (pass, dependant.later), get_name (pass, dependant.earlier),
                          get_name (pass, latest.later), get_name (pass, latest.earlier));
}

static void
join_partners (Pass *pass, Group *own, const Attempt *attempts, guint n_attempts)
{
  const Attempt *end = attempts + n_attempts;
  const Group *floor;
  Need latest;

  for (const Attempt *it = attempts; it < end; it++)
    if (is_open (pass, it->link) && get_group (pass, it->partner)->dependant.later == CLX_NONE)
      unite_groups (pass, get_group (pass, it->partner), own, it->link);

  latest = find_latest (pass, own);
  floor = latest.earlier != CLX_NONE ? get_group (pass, latest.earlier) : pass->groups;
  for (const Attempt *it = attempts; it < end; it++)
    {
      Group *group = get_group (pass, it->partner);

      if (!is_open (pass, it->link) || group->dependant.later == CLX_NONE)
        continue;

      if (group >= floor && own->members != NULL)
        unite_groups (pass, own, group, it->link);
      else if (it->link->shared == NULL)
        keep_apart (pass, it->link, describe_order (pass, it->link, latest));
    }
}

static void
add_attempts (const Pass *pass, GArray *links, GArray *attempts)
{
  for (guint i = 0; i < links->len; i++)
    {
      ClxLink *link = &g_array_index (links, ClxLink, i);
      guint first = pass->group_of[link->producer], second = pass->group_of[link->consumer];
      Attempt attempt = { MAX (first, second), first < second ? link->producer : link->consumer,
                          link };

      if (is_open (pass, link))
        g_array_append_val (attempts, attempt);
    }
}

static int
compare_attempts (gconstpointer a, gconstpointer b)
{
  guint left = ((const Attempt *) a)->position, right = ((const Attempt *) b)->position;

  return (left > right) - (left < right);
}

static void
sweep_groups (Pass *pass, GArray *links)
{
  g_autoptr (GArray) shared = clx_find_shared_reads (pass->all);
  g_autoptr (GArray) attempts = g_array_new (FALSE, FALSE, sizeof (Attempt));

  /* The sort is stable, so at each position the links come ahead of the shared reads. */
  add_attempts (pass, links, attempts);
  add_attempts (pass, shared, attempts);
  g_array_sort (attempts, compare_attempts);
  if (attempts->len > 0)
    describe_groups (pass, links);

  for (guint i = 0, first = 0, end = 0; first < attempts->len; i++, first = end)
    {
      Group *own = &pass->groups[i];
      g_autoptr (GArray) members = own->members != NULL ? g_array_ref (own->members) : NULL;

      while (end < attempts->len && g_array_index (attempts, Attempt, end).position == i)
        end++;
      if (end > first)
        join_partners (pass, own, &g_array_index (attempts, Attempt, first), end - first);

      for (guint m = 0; members != NULL && m < members->len; m++)
        note_dependant (pass, clx_indices_get (members, m));
    }
}

GPtrArray *
clx_fuse_candidates (const ClxCandidates *all, const GPtrArray *needs, GArray *links, guint **parts)
{
  g_autoptr (ClxFusionView) view = clx_fusion_view_new (all);
  g_autofree Group *groups = g_new0 (Group, all->n_candidates);
  g_autofree guint *group_of = g_new0 (guint, all->n_candidates);
  g_autoptr (GArray) useful = g_array_new (FALSE, FALSE, sizeof (ClxLink));
  GPtrArray *result = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Pass pass = { all, needs, view, groups, group_of, useful };

  sweep_stages (&pass, links);
  *parts = g_memdup2 (group_of, all->n_candidates * sizeof *group_of);
  sweep_groups (&pass, links);

  /* Two that could not be merged at first may have met through a third. */
  for (guint i = 0; i < links->len; i++)
    if (is_merged (&pass, &g_array_index (links, ClxLink, i)))
      g_clear_pointer (&g_array_index (links, ClxLink, i).reason, g_free);

  g_array_append_vals (links, useful->data, useful->len);
  clx_links_normalize (links);

  for (guint i = 0; i < all->n_candidates; i++)
    if (groups[i].members != NULL)
      g_ptr_array_add (result, groups[i].members);

  return result;
}
