#include "clexec/plan/clx-order-private.h"

#define MAX_NAMED_IN_CYCLE 32
#define SEVERAL (CLX_NONE - 1)

typedef enum
{
  UNSEEN,
  ON_PATH,
  PLACED,
} Progress;

typedef struct
{
  const ClxOutline *stages;
  guint n_stages;
  const ClxBufferOutline *buffers;
  guint n_buffers;
  guint *culprit;

  GPtrArray *prerequisites; /* for each stage, those of its own loop or of the top level */
  guint8 *progress;
  gboolean *defined;
  GArray *order;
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
  const GArray *after = pass->stages[then].vertex.after;

  for (guint i = 0; i < after->len; i++)
    {
      guint first = clx_indices_get (after, i);

      if (first != then && (contains (pass, first, then) || contains (pass, then, first)))
        {
          *pass->culprit = then;
          g_set_error (error, CLX_ERROR, CLX_ERROR_CYCLE,
                       "Stage “%s” cannot come after “%s”, as one is inside the other",
                       pass->stages[then].name, pass->stages[first].name);
          return FALSE;
        }

      clx_indices_add (pass->prerequisites->pdata[lift (pass, then, first)],
                       lift (pass, first, then));
    }

  return TRUE;
}

static void
note_writer (guint *writers, guint buffer, guint top)
{
  if (buffer != CLX_NONE)
    writers[buffer] = writers[buffer] == CLX_NONE || writers[buffer] == top ? top : SEVERAL;
}

/* For each buffer, the one stage of the top level that writes it, or CLX_NONE, or SEVERAL. */
static guint *
find_writers (const Pass *pass)
{
  guint *writers = g_new (guint, pass->n_buffers + 1);

  memset (writers, 0xff, (pass->n_buffers + 1) * sizeof (guint));
  for (guint top = 0; top < pass->n_stages; top = pass->stages[top].end)
    for (guint i = top; i < pass->stages[top].end; i++)
      {
        const ClxOutline *stage = &pass->stages[i];

        note_writer (writers, stage->swap[0], top);
        note_writer (writers, stage->swap[1], top);
        for (guint u = 0; u < stage->vertex.uses->len; u++)
          if (clx_vertex_get_use (&stage->vertex, u).flags & CLX_USE_WRITE)
            note_writer (writers, clx_vertex_get_use (&stage->vertex, u).buffer, top);
      }

  return writers;
}

/* Any other stage that uses a buffer with a single writer can only be reading it. */
static void
add_implicit (Pass *pass)
{
  g_autofree guint *writers = find_writers (pass);

  for (guint top = 0; top < pass->n_stages; top = pass->stages[top].end)
    for (guint i = top; i < pass->stages[top].end; i++)
      for (guint u = 0; u < pass->stages[i].vertex.uses->len; u++)
        {
          guint buffer = clx_vertex_get_use (&pass->stages[i].vertex, u).buffer;

          if (!pass->buffers[buffer].is_input && writers[buffer] < SEVERAL &&
              writers[buffer] != top)
            clx_indices_add (pass->prerequisites->pdata[top], writers[buffer]);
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

  *pass->culprit = first;
  g_set_error (error, CLX_ERROR, CLX_ERROR_CYCLE,
               "Stages form a cycle, in which each must run before the next: %s → “%s”", text->str,
               pass->stages[first].name);
  return FALSE;
}

static gboolean
check_uses (Pass *pass, guint index, GError **error)
{
  const ClxOutline *stage = &pass->stages[index];

  for (guint u = 0; u < stage->vertex.uses->len; u++)
    {
      ClxUse use = clx_vertex_get_use (&stage->vertex, u);

      if ((use.flags & CLX_USE_READ) && !pass->defined[use.buffer])
        {
          *pass->culprit = index;
          g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE,
                       "Stage “%s” reads “%s”, but that is not an input and no stage before it "
                       "writes it",
                       stage->name, pass->buffers[use.buffer].name);
          return FALSE;
        }
    }

  for (guint u = 0; u < stage->vertex.uses->len; u++)
    pass->defined[clx_vertex_get_use (&stage->vertex, u).buffer] = TRUE;

  return TRUE;
}

/* Walks the first round of the stages from @position up to @end of the order. */
static gboolean
check_contents (Pass *pass, guint position, guint end, GError **error)
{
  while (position < end)
    {
      guint index = clx_indices_get (pass->order, position);
      const ClxOutline *stage = &pass->stages[index];
      guint next = position + stage->end - index;

      if (!check_contents (pass, position + 1, next, error))
        return FALSE;
      if (stage->swap[0] != CLX_NONE &&
          (pass->defined[stage->swap[0]] || pass->defined[stage->swap[1]]))
        pass->defined[stage->swap[0]] = pass->defined[stage->swap[1]] = TRUE;
      if (!check_uses (pass, index, error))
        return FALSE;
      position = next;
    }

  return TRUE;
}

static gboolean
check_outputs (const Pass *pass, GError **error)
{
  for (guint i = 0; i < pass->n_buffers; i++)
    if (pass->buffers[i].is_output && !pass->defined[i])
      {
        g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE,
                     "“%s” is an output, but no stage writes it", pass->buffers[i].name);
        return FALSE;
      }

  return TRUE;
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

GArray *
clx_order_stages (const ClxOutline *stages, guint n_stages, const ClxBufferOutline *buffers,
                  guint n_buffers, guint *culprit, GError **error)
{
  g_autoptr (GPtrArray) prerequisites =
      g_ptr_array_new_full (n_stages, (GDestroyNotify) g_array_unref);
  g_autofree guint8 *progress = g_new0 (guint8, n_stages);
  g_autofree gboolean *defined = g_new0 (gboolean, n_buffers);
  g_autoptr (GArray) order = clx_indices_new ();
  Pass pass = { stages,        n_stages, buffers, n_buffers, culprit,
                prerequisites, progress, defined, order };

  *culprit = CLX_NONE;
  for (guint i = 0; i < n_buffers; i++)
    defined[i] = buffers[i].is_input;
  for (guint i = 0; i < n_stages; i++)
    g_ptr_array_add (prerequisites, clx_indices_new ());
  for (guint i = 0; i < n_stages; i++)
    if (!add_explicit (&pass, i, error))
      return NULL;
  add_implicit (&pass);

  if (!place_level (&pass, 0, n_stages, error) || !check_contents (&pass, 0, n_stages, error) ||
      !check_outputs (&pass, error))
    return NULL;

  return g_steal_pointer (&order);
}
