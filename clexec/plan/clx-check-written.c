#include "clexec/plan/clx-scalars-private.h"

/* A run must not give out what its memory held before. Checking a graph goes by each loop's first
 * round. But a loop of no rounds writes nothing, and a swap may hand the second round an unwritten
 * buffer, so the walk is made again when the numbers of rounds are known. */

typedef struct
{
  gboolean is_defined;
  const ClxStage *culprit; /* the loop that leaves it undefined, or NULL */
  gboolean is_swapped_out; /* by its swap, and not by having no rounds */
} Contents;

typedef struct
{
  const ClxScalars *scalars;
  Contents *contents; /* for each variable */
} Pass;

static gboolean walk (Pass *pass, guint position, guint end, GError **error);

/* @reader is NULL for an output. */
static gboolean
check_defined (const Pass *pass, const ClxStage *reader, guint variable, GError **error)
{
  const ClxGraph *graph = pass->scalars->graph;
  const Contents *contents = &pass->contents[variable];
  const char *name = clx_graph_get_variable (graph, variable)->name;

  if (contents->is_defined)
    return TRUE;

  if (contents->culprit == NULL)
    {
      if (reader == NULL)
        clx_refuse (error, CLX_ERROR_INVALID_PIPELINE, "“%s” is an output, but no stage writes it",
                    name);
      else
        clx_refuse (error, CLX_ERROR_INVALID_PIPELINE,
                    "Stage “%s” reads “%s”, but that is not an input and no stage before it "
                    "writes it",
                    reader->name, name);
      return reader != NULL ? clx_graph_locate (graph, reader, error)
                            : clx_locate_error (graph->file_name, 0, error);
    }

  g_set_error (
      error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
      !contents->is_swapped_out ? "the loop has no rounds, so nothing writes “%s”"
      : clx_stage_count_rotated (contents->culprit) == 2
          ? "the second round reads “%s”, but nothing writes the buffer that it is swapped with"
          : "a later round reads “%s”, but nothing writes a buffer that is rotated into it",
      name);
  return clx_graph_blame (graph, contents->culprit, error);
}

static void
skip_loop (Pass *pass, guint index)
{
  const ClxStage *loop = clx_graph_get_stage (pass->scalars->graph, index);

  for (const ClxStage *stage = loop; stage < loop + (loop->end - index); stage++)
    for (guint i = 0; i < stage->n_operands; i++)
      if (stage->operands[i].kind == CLX_OPERAND_MEMORY &&
          (stage->operands[i].declared & CLX_USE_WRITE) &&
          pass->contents[stage->operands[i].variable].culprit == NULL)
        pass->contents[stage->operands[i].variable].culprit = loop;
}

static guint
count_defined (const Pass *pass, const ClxStage *loop)
{
  guint count = 0;

  for (guint i = 0; i < clx_stage_count_rotated (loop); i++)
    count += pass->contents[clx_stage_get_rotated (loop, i)].is_defined;
  return count;
}

static void
rotate (Pass *pass, const ClxStage *loop)
{
  guint n_names = clx_stage_count_rotated (loop);
  gboolean first = pass->contents[clx_stage_get_rotated (loop, 0)].is_defined;

  for (guint i = 0; i < n_names; i++)
    pass->contents[clx_stage_get_rotated (loop, i)] =
        (Contents){ i + 1 < n_names ? pass->contents[clx_stage_get_rotated (loop, i + 1)].is_defined
                                    : first,
                    loop, TRUE };
}

/* Afterwards any name may hold what another had, so no loop is walked again twice. */
static gboolean
visit_rotation (Pass *pass, const ClxStage *loop, guint body, guint64 repeat, GError **error)
{
  guint n_names = clx_stage_count_rotated (loop);
  Contents best = { count_defined (pass, loop) > 0 };

  for (guint i = 0; !best.is_defined && best.culprit == NULL && i < n_names; i++)
    best = pass->contents[clx_stage_get_rotated (loop, i)];

  for (guint round = 1;
       best.is_defined && round < MIN (repeat, n_names) && count_defined (pass, loop) < n_names;
       round++)
    {
      rotate (pass, loop);
      if (!walk (pass, body, loop->end, error))
        return FALSE;
    }

  for (guint i = 0; i < n_names; i++)
    pass->contents[clx_stage_get_rotated (loop, i)] = best;
  return TRUE;
}

/* What a loop that skips its rounds unforeseen leaves unwritten starts as zeros. */
static gboolean
visit_loop (Pass *pass, guint index, GError **error)
{
  const ClxStage *loop = clx_graph_get_stage (pass->scalars->graph, index);
  const ClxOperand *flag = &loop->operands[CLX_LOOP_FLAG];
  guint64 repeat = 1;

  if (pass->scalars->values != NULL && !loop->uses_index &&
      !clx_scalars_get_repeat (pass->scalars, loop, &repeat, error))
    return FALSE;

  if (repeat == 0)
    {
      skip_loop (pass, index);
      return TRUE;
    }

  return (!loop->checks_first || check_defined (pass, loop, flag->variable, error)) &&
         walk (pass, index + 1, loop->end, error) &&
         visit_rotation (pass, loop, index + 1, repeat, error) &&
         (flag->kind != CLX_OPERAND_MEMORY || check_defined (pass, loop, flag->variable, error));
}

static gboolean
visit_stage (Pass *pass, const ClxStage *stage, GError **error)
{
  const ClxOperand *end = stage->operands + stage->n_operands;

  for (const ClxOperand *operand = stage->operands; operand < end; operand++)
    if (operand->kind == CLX_OPERAND_MEMORY &&
        (clx_stage_get_declared_use (stage, operand) & CLX_USE_READ) &&
        !check_defined (pass, stage, operand->variable, error))
      return FALSE;

  for (const ClxOperand *operand = stage->operands; operand < end; operand++)
    if (operand->kind == CLX_OPERAND_MEMORY)
      pass->contents[operand->variable].is_defined = TRUE;

  return TRUE;
}

/* Recurses only into loops, whose nesting is limited. */
static gboolean
walk (Pass *pass, guint position, guint end, GError **error)
{
  const ClxGraph *graph = pass->scalars->graph;

  for (; position < end; position = clx_graph_get_stage (graph, position)->end)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, position);

      if (stage->kind == CLX_STAGE_KIND_LOOP ? !visit_loop (pass, position, error)
                                             : !visit_stage (pass, stage, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
clx_scalars_check_written (const ClxScalars *self, GError **error)
{
  const ClxGraph *graph = self->graph;
  g_autofree Contents *contents = g_new0 (Contents, graph->variables->len);
  Pass pass = { self, contents };

  for (guint i = 0; i < graph->n_inputs; i++)
    contents[i].is_defined = TRUE;
  if (!walk (&pass, 0, graph->stages->len, error))
    return FALSE;

  for (guint i = 0; i < graph->outputs->len; i++)
    if (!check_defined (&pass, NULL, clx_indices_get (graph->outputs, i), error))
      return FALSE;

  return TRUE;
}
