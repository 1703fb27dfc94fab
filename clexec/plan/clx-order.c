#include "clexec/plan/clx-scalars-private.h"

/* Order rests on what stages declare, and on nothing that their kernels are seen to do. */

#define MAX_NAMED_IN_CYCLE 32
#define SEVERAL (CLX_NONE - 1)

/* Keeps the search for warnings from taking quadratic time. */
#define MAX_SEARCH_STEPS 1000000

typedef enum
{
  UNSEEN,
  ON_PATH,
  PLACED,
} Progress;

typedef struct
{
  const ClxGraph *graph;
  const ClxStage *stages;
  GPtrArray *prerequisites; /* for each stage, those of its own loop or of the top level */
  guint8 *progress;
  GArray *order;
  guint n_search_steps;
} Pass;

typedef struct
{
  guint stage;
  guint next_prerequisite;
} Visit;

static gboolean
contains (const Pass *pass, guint outer, guint inner)
{
  return outer == CLX_NONE || (outer <= inner && inner < pass->stages[outer].end);
}

/* The loop around @stage, or @stage itself, that stands beside @other or a loop around it. */
static guint
lift (const Pass *pass, guint stage, guint other)
{
  while (!contains (pass, pass->stages[stage].loop, other))
    stage = pass->stages[stage].loop;

  return stage;
}

static gboolean
add_explicit (Pass *pass, guint then, GError **error)
{
  const GArray *after = pass->stages[then].after;

  if (pass->stages[then].distance > 0)
    clx_indices_add (pass->prerequisites->pdata[then], then - pass->stages[then].distance);

  for (guint i = 0; i < after->len; i++)
    {
      guint first = clx_indices_get (after, i);

      if (first != then && (contains (pass, first, then) || contains (pass, then, first)))
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_CYCLE,
                       "Stage “%s” cannot come after “%s”, as one is inside the other",
                       pass->stages[then].name, pass->stages[first].name);
          return clx_graph_locate (pass->graph, &pass->stages[then], error);
        }

      clx_indices_add (pass->prerequisites->pdata[lift (pass, then, first)],
                       lift (pass, first, then));
    }

  return TRUE;
}

/* For each variable, the one stage of the top level that writes it, or CLX_NONE, or SEVERAL. */
static guint *
find_writers (const Pass *pass)
{
  guint *writers = g_new (guint, pass->graph->variables->len + 1);

  memset (writers, 0xff, (pass->graph->variables->len + 1) * sizeof (guint));
  for (guint top = 0; top < pass->graph->stages->len; top = pass->stages[top].end)
    for (guint i = top; i < pass->stages[top].end; i++)
      for (guint u = 0; u < pass->stages[i].n_operands; u++)
        {
          const ClxOperand *operand = &pass->stages[i].operands[u];
          guint *writer = &writers[operand->variable];

          if (operand->kind == CLX_OPERAND_MEMORY && (operand->declared & CLX_USE_WRITE))
            *writer = *writer == CLX_NONE || *writer == top ? top : SEVERAL;
        }

  return writers;
}

/* Any other stage that uses a buffer with a single writer can only be reading it. */
static void
add_implicit (Pass *pass)
{
  g_autofree guint *writers = find_writers (pass);

  for (guint top = 0; top < pass->graph->stages->len; top = pass->stages[top].end)
    for (guint i = top; i < pass->stages[top].end; i++)
      for (guint u = 0; u < pass->stages[i].n_operands; u++)
        {
          const ClxOperand *operand = &pass->stages[i].operands[u];
          guint writer = writers[operand->variable];

          if (operand->kind == CLX_OPERAND_MEMORY && operand->variable >= pass->graph->n_inputs &&
              writer < SEVERAL && writer != top)
            clx_indices_add (pass->prerequisites->pdata[top], writer);
        }
}

/* Each stage on @path waits for the next, and the last for @first, which is among them. */
static gboolean
report_cycle (const Pass *pass, const GArray *path, guint first, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint length = 0;

  g_string_printf (text, "“%s”", pass->stages[first].name);
  for (guint i = path->len - 1; g_array_index (path, Visit, i).stage != first; i--)
    if (++length < MAX_NAMED_IN_CYCLE)
      g_string_append_printf (text, " → “%s”",
                              pass->stages[g_array_index (path, Visit, i).stage].name);
  if (length >= MAX_NAMED_IN_CYCLE)
    g_string_append_printf (text, " → %u more", length - MAX_NAMED_IN_CYCLE + 1);

  g_set_error (error, CLX_ERROR, CLX_ERROR_CYCLE,
               "Stages form a cycle, in which each must run before the next: %s → “%s”", text->str,
               pass->stages[first].name);
  return clx_graph_locate (pass->graph, &pass->stages[first], error);
}

static void
enter (Pass *pass, GArray *path, guint stage)
{
  Visit visit = { stage, 0 };

  pass->progress[stage] = ON_PATH;
  clx_indices_normalize (pass->prerequisites->pdata[stage]);
  g_array_append_val (path, visit);
}

/* Recurses only into loops, whose nesting is limited; chains of any length go on @path. */
static gboolean
place_level (Pass *pass, guint start, guint end, GError **error)
{
  g_autoptr (GArray) path = start < end ? g_array_new (FALSE, FALSE, sizeof (Visit)) : NULL;

  for (guint root = start; root < end; root = pass->stages[root].end)
    {
      if (pass->progress[root] == UNSEEN)
        enter (pass, path, root);

      while (path->len > 0)
        {
          Visit *visit = &g_array_index (path, Visit, path->len - 1);
          const GArray *prerequisites = pass->prerequisites->pdata[visit->stage];
          guint stage = visit->stage;

          if (visit->next_prerequisite < prerequisites->len)
            {
              stage = clx_indices_get (prerequisites, visit->next_prerequisite++);
              if (pass->progress[stage] == ON_PATH)
                return report_cycle (pass, path, stage, error);
              if (pass->progress[stage] == UNSEEN)
                enter (pass, path, stage);
              continue;
            }

          g_array_set_size (path, path->len - 1);
          pass->progress[stage] = PLACED;
          clx_indices_add (pass->order, stage);
          if (!place_level (pass, stage + 1, pass->stages[stage].end, error))
            return FALSE;
        }
    }

  return TRUE;
}

/* Whether @first has to run before @then, directly or not. TRUE also if that is too long to tell.
 */
static gboolean
is_prerequisite (Pass *pass, guint first, guint then)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) queue = clx_indices_new ();

  clx_indices_add (queue, then);
  for (guint next = 0; next < queue->len; next++)
    {
      const GArray *prerequisites = pass->prerequisites->pdata[clx_indices_get (queue, next)];

      for (guint i = 0; i < prerequisites->len; i++)
        {
          guint stage = clx_indices_get (prerequisites, i);

          if (stage == first || pass->n_search_steps == MAX_SEARCH_STEPS)
            return TRUE;

          pass->n_search_steps++;
          if (g_hash_table_add (seen, GUINT_TO_POINTER (stage)))
            clx_indices_add (queue, stage);
        }
    }

  return FALSE;
}

/* @first runs before @then, and one of them writes @variable, which both use. */
static void
check_overtaking (Pass *pass, guint first, guint then, guint variable)
{
  if (first != CLX_NONE && first > then && !is_prerequisite (pass, first, then))
    clx_graph_warn (pass->graph, pass->graph->warnings, &pass->stages[first],
                    "it is pulled ahead of “%s”, which was added before it, though one of them "
                    "changes “%s” and both use it; state their order with “after”",
                    pass->stages[then].name, clx_graph_get_variable (pass->graph, variable)->name);
}

/* Pulling a stage ahead of one that does not wait for it can change what either sees. This alone
 * goes by what the kernels do. A loop counts as one stage. */
static void
warn_of_overtaking (Pass *pass)
{
  guint n_variables = pass->graph->variables->len;
  g_autofree guint *writers = g_new (guint, n_variables + 1); /* the last to run */
  g_autofree guint *readers = g_new0 (guint, n_variables);    /* the last added, since then */
  guint top = 0;

  memset (writers, 0xff, (n_variables + 1) * sizeof (guint));
  for (guint position = 0; position < pass->order->len; position++)
    {
      const ClxStage *stage = &pass->stages[clx_indices_get (pass->order, position)];

      if (stage->loop == CLX_NONE)
        top = clx_indices_get (pass->order, position);

      for (guint i = 0; i < stage->n_operands; i++)
        {
          guint variable = stage->operands[i].variable;

          if (stage->operands[i].kind != CLX_OPERAND_MEMORY || stage->operands[i].actual == 0)
            continue;

          check_overtaking (pass, writers[variable], top, variable);
          readers[variable] = MAX (readers[variable], top);
          if (stage->operands[i].actual & CLX_USE_WRITE)
            {
              check_overtaking (pass, readers[variable], top, variable);
              writers[variable] = readers[variable] = top;
            }
        }
    }
}

static void
rearrange (ClxGraph *graph, const GArray *order)
{
  g_autofree ClxStage *added = g_memdup2 (graph->stages->data, order->len * sizeof (ClxStage));
  g_autofree guint *positions = g_new (guint, order->len);

  for (guint position = 0; position < order->len; position++)
    positions[clx_indices_get (order, position)] = position;

  for (guint i = 0; i < order->len; i++)
    {
      ClxStage *stage = clx_graph_get_stage (graph, positions[i]);

      *stage = added[i];
      stage->end = positions[i] + stage->end - i;
      if (stage->loop != CLX_NONE)
        stage->loop = positions[stage->loop];
      for (guint a = 0; a < stage->after->len; a++)
        g_array_index (stage->after, guint, a) = positions[clx_indices_get (stage->after, a)];
    }
}

gboolean
clx_graph_sort_stages (ClxGraph *self, GError **error)
{
  guint n_stages = self->stages->len;
  g_autoptr (GPtrArray) prerequisites =
      g_ptr_array_new_full (n_stages, (GDestroyNotify) g_array_unref);
  g_autofree guint8 *progress = g_new0 (guint8, n_stages);
  g_autoptr (GArray) order = clx_indices_new ();
  Pass pass = { self, (const ClxStage *) self->stages->data, prerequisites, progress, order };

  for (guint i = 0; i < n_stages; i++)
    g_ptr_array_add (prerequisites, clx_indices_new ());
  for (guint i = 0; i < n_stages; i++)
    if (!add_explicit (&pass, i, error))
      return FALSE;
  add_implicit (&pass);
  if (!place_level (&pass, 0, n_stages, error))
    return FALSE;

  warn_of_overtaking (&pass);
  rearrange (self, order);
  return clx_scalars_check_written (&(ClxScalars){ self, NULL }, error);
}
