/* Items that write nothing, which a box around those that write does not show. */

#include "clexec/source/analyse/clx-own-element-private.h"

/* Of boxes, from each end of the range. One item among 2³¹ takes 62. */
#define MAX_TRIES 80

static void
add_conjuncts (GHashTable *set, const ClxTerm *truth)
{
  if (g_hash_table_add (set, (gpointer) truth) && truth->kind == CLX_TERM_AND)
    {
      add_conjuncts (set, truth->a);
      add_conjuncts (set, truth->b);
    }
}

/* A loop whose length comes from data, as over a sparse row, may well write all between them. */
static GHashTable *
list_tests (const ClxAccessEntry *access)
{
  g_autoptr (GHashTable) of_loops = g_hash_table_new (NULL, NULL);
  GHashTable *tests = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  const ClxTerm *test;

  for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
    add_conjuncts (of_loops, loop->condition);
  add_conjuncts (tests, access->condition);

  g_hash_table_iter_init (&iter, tests);
  while (g_hash_table_iter_next (&iter, (gpointer *) &test, NULL))
    if ((test->dependence & (CLX_DEPENDS_ON_DATA | CLX_DEPENDS_ON_JUMPS)) != CLX_DEPENDS_ON_DATA ||
        test->kind == CLX_TERM_AND || g_hash_table_contains (of_loops, test))
      g_hash_table_iter_remove (&iter);

  return tests;
}

static gboolean
is_missing (gpointer key, gpointer value, gpointer set)
{
  return !g_hash_table_contains (set, key);
}

gboolean
clx_writes_depend_on_data (ClxEvaluator *evaluator, const GPtrArray *writes)
{
  const ClxAccessEntry *first = writes->len > 0 ? writes->pdata[0] : NULL;
  g_autoptr (GHashTable) common = NULL;
  GHashTableIter iter;
  const ClxTerm *test;

  if (first == NULL || !(first->condition->dependence & CLX_DEPENDS_ON_DATA))
    return FALSE;

  common = list_tests (first);
  for (guint i = 1; i < writes->len && g_hash_table_size (common) > 0; i++)
    {
      g_autoptr (GHashTable) tests = list_tests (writes->pdata[i]);

      g_hash_table_foreach_remove (common, is_missing, tests);
    }

  g_hash_table_iter_init (&iter, common);
  while (g_hash_table_iter_next (&iter, (gpointer *) &test, NULL))
    if (!clx_evaluator_always_holds (evaluator, first->loop, test))
      return TRUE;

  return FALSE;
}

typedef struct
{
  ClxEvaluator *evaluator;
  const GPtrArray *accesses;
  gboolean is_backwards;
  guint n_tries;
} Search;

/* Halves the box until a test such as “x != 3” or “i % 2” can be worked out. */
static gboolean
search (Search *self, const ClxInterval ids[3])
{
  gboolean may_write = FALSE;
  guint longest = 0;
  gint64 middle;

  if (self->n_tries++ >= MAX_TRIES)
    return FALSE;

  clx_evaluator_set_items (self->evaluator, ids);
  for (guint i = 0; i < self->accesses->len; i++)
    {
      const ClxAccessEntry *access = self->accesses->pdata[i];

      if (access->writes &&
          clx_evaluator_always_holds (self->evaluator, access->loop, access->written_if))
        return FALSE;
      may_write = may_write || (access->writes && clx_evaluator_reach (self->evaluator, access));
    }

  for (guint d = 1; d < 3; d++)
    longest = ids[d].high - ids[d].low > ids[longest].high - ids[longest].low ? d : longest;
  if (!may_write || clx_interval_is_point (ids[longest]))
    return !may_write;

  middle = ids[longest].low + (ids[longest].high - ids[longest].low) / 2;
  for (gboolean is_second = FALSE; is_second <= TRUE; is_second++)
    {
      ClxInterval half[3] = { ids[0], ids[1], ids[2] };

      if (is_second == self->is_backwards)
        half[longest].high = middle;
      else
        half[longest].low = middle + 1;
      if (search (self, half))
        return TRUE;
    }

  return FALSE;
}

gboolean
clx_has_idle_item (ClxEvaluator *evaluator, const GPtrArray *accesses, const guint64 extent[3])
{
  Search forwards = { evaluator, accesses }, backwards = { evaluator, accesses, TRUE };
  ClxInterval ids[3];

  for (guint d = 0; d < 3; d++)
    ids[d] = (ClxInterval){ 0, (gint64) extent[d] - 1 };

  return search (&forwards, ids) || (forwards.n_tries > MAX_TRIES && search (&backwards, ids));
}
