#include "clexec/plan/memory/clx-effect-private.h"

/* Finds the buffers that have to start as zeros, since a run could otherwise see what their memory
 * held before. It follows each piece of memory through the stages and the swaps. */

/* With more partial writes than this, filling is cheaper than telling whether it is needed. */
#define MAX_WRITES 256

/* What a name holds. */
typedef struct
{
  guint origin;        /* the variable whose memory this is when the run starts */
  gboolean is_settled; /* nothing more is to be found: it counts as written, or has its warning */
  gboolean is_read;
  gboolean is_uncertain; /* what is written depends on data */
  guint n_writes;
  const ClxStage *writer; /* the last, or NULL */
  const char *name;       /* by which that knew it */
} Contents;

typedef struct
{
  guint variable;
  Contents contents;
} Saved;

typedef struct
{
  ClxPlanner *planner;
  gboolean doubts_loops; /* it takes each loop to have no rounds if it may, and gives no warning */
  Contents *contents;    /* for each variable */
  GPtrArray *writes;     /* for each origin, a GArray of ClxWrite or NULL */
  guint8 *has_repeated;  /* for each loop: its second round has been walked */
  guint n_repeating;     /* how many second rounds the walk is in */
} Pass;

static void walk (Pass *pass, guint position, guint end);

static GArray *
get_writes (const Pass *pass, const Contents *contents)
{
  gpointer *writes = &pass->writes->pdata[contents->origin];

  if (*writes == NULL)
    *writes = g_array_new (FALSE, FALSE, sizeof (ClxWrite));
  return g_array_set_size (*writes, contents->n_writes);
}

/* Within @part, or anywhere for NULL. */
static gboolean
has_gap (const Pass *pass, Contents *contents, const ClxPart *part)
{
  ClxPart whole = clx_planner_get_whole (pass->planner, contents->origin);

  if (!contents->is_settled)
    contents->is_settled = !clx_writes_leave_out (get_writes (pass, contents), &whole);

  return !contents->is_settled &&
         (part == NULL || clx_writes_leave_out (get_writes (pass, contents), part));
}

/* Returns whether to warn. */
static gboolean
start_as_zeros (Pass *pass, Contents *contents)
{
  pass->planner->needs_zeros[contents->origin] = TRUE;
  contents->is_settled = TRUE;
  return !pass->doubts_loops;
}

static void
check_writers (Pass *pass, Contents *contents, const ClxPart *part)
{
  if (contents->writer != NULL && has_gap (pass, contents, part) && start_as_zeros (pass, contents))
    clx_planner_warn (pass->planner, contents->writer,
                      "it %s a part of “%s” unwritten, so “%s” starts as zeros; fill it first if "
                      "that is meant",
                      contents->is_uncertain ? "may leave" : "leaves", contents->name,
                      contents->name);
}

/* A declared read of what no stage has had is refused, if the loops' rounds ever come to that. */
static void
note_read (Pass *pass, const ClxStage *stage, const ClxOperand *operand, const ClxEffect *effect)
{
  Contents *contents = &pass->contents[operand->variable];
  const char *name = clx_graph_get_variable (pass->planner->graph, operand->variable)->name;

  if (!effect->reads || (!effect->is_understood && operand->is_write_only))
    return;

  contents->is_read = TRUE;
  if (contents->writer != NULL)
    check_writers (pass, contents, &effect->read);
  else if (!(clx_stage_get_declared_use (stage, operand) & CLX_USE_READ) &&
           start_as_zeros (pass, contents))
    clx_planner_warn (pass->planner, stage,
                      effect->is_understood
                          ? "it reads “%s” before any stage has written it, so “%s” starts as "
                            "zeros; fill it first if that is meant"
                          : "its use of “%s” cannot be followed and may be a read, so “%s” starts "
                            "as zeros; fill it first, or state the access “write”",
                      name, name);
}

static void
note_writer (Pass *pass, const ClxStage *stage, guint variable)
{
  pass->contents[variable].writer = stage;
  pass->contents[variable].name = clx_graph_get_variable (pass->planner->graph, variable)->name;
}

/* A second round may repeat a write that the memory has had, which fills none of its gaps. */
static gboolean
is_repeated (const Pass *pass, const GArray *writes, const ClxWrite *write)
{
  for (guint i = 0; pass->n_repeating > 0 && i < writes->len; i++)
    if (memcmp (&g_array_index (writes, ClxWrite, i), write, sizeof *write) == 0)
      return TRUE;

  return FALSE;
}

static void
note_write (Pass *pass, const ClxStage *stage, const ClxOperand *operand, const ClxEffect *effect)
{
  Contents *contents = &pass->contents[operand->variable];
  GArray *writes = get_writes (pass, contents);

  if ((operand->declared & CLX_USE_WRITE) &&
      (contents->writer == NULL || (operand->actual & CLX_USE_WRITE)))
    note_writer (pass, stage, operand->variable);

  if (effect->writes_by_round)
    {
      start_as_zeros (pass, contents);
      return;
    }

  if (!effect->is_understood)
    contents->is_settled |= (operand->declared & operand->actual & CLX_USE_WRITE) != 0;
  else if (effect->writes_by_data)
    contents->is_uncertain = TRUE;
  else if (contents->n_writes == MAX_WRITES)
    start_as_zeros (pass, contents);
  else if (effect->write.most > 0 && !is_repeated (pass, writes, &effect->write))
    contents->n_writes = g_array_append_val (writes, effect->write)->len;
}

static gboolean
is_open (const Pass *pass, const ClxOperand *operand)
{
  return operand->kind == CLX_OPERAND_MEMORY && !pass->contents[operand->variable].is_settled;
}

/* All reads come first, as one item may read while another has yet to write. */
static void
visit_stage (Pass *pass, guint index)
{
  const ClxStage *stage = clx_graph_get_stage (pass->planner->graph, index);
  g_autofree ClxEffect *effects = g_new0 (ClxEffect, stage->n_operands);

  for (guint i = 0; i < stage->n_operands; i++)
    if (is_open (pass, &stage->operands[i]))
      {
        effects[i] = clx_planner_find_effect (pass->planner, index, i);
        note_read (pass, stage, &stage->operands[i], &effects[i]);
      }

  for (guint i = 0; i < stage->n_operands; i++)
    if (is_open (pass, &stage->operands[i]))
      note_write (pass, stage, &stage->operands[i], &effects[i]);
}

static void
rotate (Pass *pass, const ClxStage *loop)
{
  guint last = clx_stage_count_rotated (loop) - 1;
  Contents first = pass->contents[clx_stage_get_rotated (loop, 0)];

  for (guint i = 0; i <= last; i++)
    pass->contents[clx_stage_get_rotated (loop, i)] =
        i < last ? pass->contents[clx_stage_get_rotated (loop, i + 1)] : first;
}

/* The loop may end after any round, with any memory under any name. So what has a gap after the
 * first is filled in any case, and the rest of the walk only has to find the warnings. */
static void
visit_rotation (Pass *pass, guint index, guint64 repeat)
{
  const ClxStage *loop = clx_graph_get_stage (pass->planner->graph, index);
  guint n_names = clx_stage_count_rotated (loop);
  gboolean is_settled = TRUE;

  rotate (pass, loop);
  for (guint i = 0; i < n_names; i++)
    {
      Contents *contents = &pass->contents[clx_stage_get_rotated (loop, i)];

      pass->planner->needs_zeros[contents->origin] |= has_gap (pass, contents, NULL);
      if (contents->writer == NULL)
        note_writer (pass, loop, clx_stage_get_rotated (loop, i));
      is_settled &= contents->is_settled;
    }

  if (repeat == 1 || is_settled || pass->has_repeated[index])
    return;

  pass->has_repeated[index] = TRUE;
  pass->n_repeating++;
  for (guint round = 1; round < MIN (repeat, n_names); round++)
    {
      walk (pass, index + 1, loop->end);
      rotate (pass, loop);
    }
  pass->n_repeating--;

  for (guint i = 0; repeat > n_names && i < repeat % n_names; i++)
    rotate (pass, loop);
}

/* The contents of every name that the loop at @index or its body has. */
static GArray *
save (const Pass *pass, guint index)
{
  const ClxStage *loop = clx_graph_get_stage (pass->planner->graph, index);
  GArray *saved = g_array_new (FALSE, FALSE, sizeof (Saved));

  for (const ClxStage *stage = loop; stage < loop + (loop->end - index); stage++)
    for (guint i = 0; i < stage->n_operands; i++)
      if (stage->operands[i].kind == CLX_OPERAND_MEMORY)
        {
          Saved entry = { stage->operands[i].variable,
                          pass->contents[stage->operands[i].variable] };

          g_array_append_val (saved, entry);
        }

  return saved;
}

/* What the loop wrote in part is no longer refused to a reader, so it is filled now. Nothing is
 * refused after a loop that skips its rounds unforeseen, so that counts as a writer of nothing. */
static void
restore (Pass *pass, const ClxStage *loop, const GArray *saved)
{
  const Saved *entry = (const Saved *) saved->data;

  for (guint i = 0; i < saved->len; i++)
    {
      Contents *contents = &pass->contents[entry[i].variable];

      if (contents->writer != entry[i].contents.writer && has_gap (pass, contents, NULL))
        start_as_zeros (pass, contents);
    }

  for (guint i = 0; i < saved->len; i++)
    {
      pass->contents[entry[i].variable] = entry[i].contents;
      if (entry[i].contents.writer == NULL && clx_stage_may_skip_rounds (loop))
        note_writer (pass, loop, entry[i].variable);
    }
}

static void
visit_loop (Pass *pass, guint index)
{
  const ClxStage *loop = clx_graph_get_stage (pass->planner->graph, index);
  const ClxOperand *operands = loop->operands;
  gboolean varies = clx_operand_varies (pass->planner->graph, &operands[CLX_LOOP_REPEAT]);
  g_autoptr (GArray) saved =
      pass->doubts_loops && (varies || loop->checks_first) ? save (pass, index) : NULL;
  guint64 repeat = MAX (clx_stage_count_rotated (loop), 2);

  /* A run fails on a number that is none. */
  if (!varies &&
      (!clx_scalars_get_repeat (&pass->planner->plan->scalars, loop, &repeat, NULL) || repeat == 0))
    return;

  if (loop->checks_first)
    check_writers (pass, &pass->contents[operands[CLX_LOOP_FLAG].variable], NULL);
  walk (pass, index + 1, loop->end);
  if (clx_stage_count_rotated (loop) > 0)
    visit_rotation (pass, index, repeat);
  if (operands[CLX_LOOP_FLAG].kind == CLX_OPERAND_MEMORY)
    check_writers (pass, &pass->contents[operands[CLX_LOOP_FLAG].variable], NULL);

  if (saved != NULL)
    restore (pass, loop, saved);
}

/* Recurses only into loops, whose nesting is limited. */
static void
walk (Pass *pass, guint position, guint end)
{
  const ClxGraph *graph = pass->planner->graph;

  for (; position < end; position = clx_graph_get_stage (graph, position)->end)
    if (clx_graph_get_stage (graph, position)->kind == CLX_STAGE_KIND_LOOP)
      visit_loop (pass, position);
    else
      visit_stage (pass, position);
}

static void
free_writes (gpointer writes)
{
  if (writes != NULL)
    g_array_unref (writes);
}

static void
follow_run (ClxPlanner *planner, gboolean doubts_loops)
{
  const ClxGraph *graph = planner->graph;
  g_autofree Contents *contents = g_new (Contents, graph->variables->len);
  g_autoptr (GPtrArray) writes = g_ptr_array_new_with_free_func (free_writes);
  g_autofree guint8 *has_repeated = g_new0 (guint8, graph->stages->len);
  Pass pass = { planner, doubts_loops, contents, writes, has_repeated };

  g_ptr_array_set_size (writes, (int) graph->variables->len);
  for (guint i = 0; i < graph->variables->len; i++)
    contents[i] = (Contents){ i, i < graph->n_inputs || planner->buffers[i].size_bytes == 0 };

  walk (&pass, 0, graph->stages->len);
  for (guint i = 0; i < graph->variables->len; i++)
    if (clx_graph_get_variable (graph, i)->is_output || (contents[i].is_read && !doubts_loops))
      check_writers (&pass, &contents[i], NULL);
}

static gboolean
has_varying_loop (const ClxGraph *graph)
{
  for (guint i = 0; i < graph->stages->len; i++)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, i);

      if (stage->kind == CLX_STAGE_KIND_LOOP &&
          (stage->checks_first || clx_operand_varies (graph, &stage->operands[CLX_LOOP_REPEAT])))
        return TRUE;
    }

  return FALSE;
}

/* One plan serves any number of rounds that an input gives, none included. */
void
clx_planner_find_unwritten (ClxPlanner *self)
{
  self->needs_zeros = g_new0 (gboolean, self->graph->variables->len);
  follow_run (self, FALSE);
  if (has_varying_loop (self->graph))
    follow_run (self, TRUE);
}
