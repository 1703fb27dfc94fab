#include "clexec/base/clx-suggest-private.h"
#include "clexec/pipeline/check/clx-check-private.h"
#include "clexec/pipeline/describe/clx-pipeline-builder.h"

/* Turns statements into named and nested stages, each with the values that were given for its
 * operands. What those values mean is for clx-check-operands.c. */

#define MAX_ORDERED_PAIRS 10000000

/* A target is the position of a stage, or this plus the number of an Inclusion. */
#define FIRST_INCLUSION CLX_MAX_STAGES

/* The stages that an included pipeline has added. */
typedef struct
{
  const char *name;
  guint first;
  guint end;
} Inclusion;

typedef struct
{
  ClxGraph *graph;
  GHashTable *included;
  GArray *inclusions;
  GHashTable *indices; /* of targets by name, plus one; CLX_NONE while the name is only reserved */
  GHashTable *counts;  /* how often each stem has been used to make up a name */
  guint open_loop;
  guint depth;
  guint last;
  guint n_pairs; /* that “after” has ordered */
} Pass;

static gboolean
starts_stage (const ClxStatement *statement)
{
  return statement->kind >= CLX_STATEMENT_KERNEL && statement->kind <= CLX_STATEMENT_BEGIN_LOOP;
}

static gboolean
refuse (const char *message, GError **error)
{
  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE, message);
  return FALSE;
}

static gboolean
reserve_name (Pass *pass, const ClxStatement *statement, guint *target, GError **error)
{
  const char *name = statement->subject;

  if (!starts_stage (statement) || name == NULL)
    return TRUE;
  if (clx_is_blank (name))
    return refuse ("The name of a stage is blank", error);
  if (g_hash_table_insert (pass->indices, (gpointer) name, GUINT_TO_POINTER (CLX_NONE)))
    return TRUE;

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE, "Two stages are named “%s”", name);
  return FALSE;
}

static char *
make_up_name (Pass *pass, const char *stem)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (pass->counts, stem));
  char *name = NULL;

  do
    {
      g_free (name);
      name = ++count == 1 ? g_strdup (stem) : g_strdup_printf ("%s#%u", stem, count);
    }
  while (g_hash_table_contains (pass->indices, name));

  g_hash_table_insert (pass->counts, (gpointer) stem, GUINT_TO_POINTER (count));
  return name;
}

/* Sets the kind and makes room for the operands. Returns the stem for a name. */
static const char *
classify (ClxStage *stage)
{
  static const char *const reductions[] = {
    [CLX_REDUCTION_SUM] = "sum",       [CLX_REDUCTION_MIN] = "min",
    [CLX_REDUCTION_MAX] = "max",       [CLX_REDUCTION_ARGMIN] = "argmin",
    [CLX_REDUCTION_ARGMAX] = "argmax",
  };
  static const struct
  {
    ClxStageKind kind;
    guint n_operands;
    const char *stem;
  } kinds[] = {
    [CLX_STATEMENT_KERNEL] = { CLX_STAGE_KIND_KERNEL },
    [CLX_STATEMENT_FILL] = { CLX_STAGE_KIND_FILL, 2, "fill" },
    [CLX_STATEMENT_COPY] = { CLX_STAGE_KIND_COPY, 2, "copy" },
    [CLX_STATEMENT_MAP] = { CLX_STAGE_KIND_MAP, 0, "map" },
    [CLX_STATEMENT_CALL] = { CLX_STAGE_KIND_CALL, 0, "call" },
    [CLX_STATEMENT_REDUCE] = { CLX_STAGE_KIND_REDUCE, 2, "reduce" },
    [CLX_STATEMENT_BEGIN_LOOP] = { CLX_STAGE_KIND_LOOP, 4, "loop" },
  };
  const ClxStatement *statement = stage->statement;
  const char *stem = kinds[statement->kind].stem;

  stage->kind = kinds[statement->kind].kind;
  stage->n_operands = kinds[statement->kind].n_operands;
  if (stage->kind == CLX_STAGE_KIND_KERNEL)
    {
      stage->n_operands = clx_kernel_get_signature (statement->kernel)->n_parameters;
      stem = clx_kernel_get_signature (statement->kernel)->name;
    }
  else if (stage->kind == CLX_STAGE_KIND_CALL)
    stage->n_operands = clx_statement_count_values (statement);
  else if (stage->kind == CLX_STAGE_KIND_REDUCE && statement->number < G_N_ELEMENTS (reductions))
    stem = reductions[statement->number];

  stage->operands = g_new0 (ClxOperand, stage->n_operands);
  return stem;
}

static gboolean
check_limits (guint n_stages, guint depth, GError **error)
{
  return (n_stages <= CLX_MAX_STAGES ||
          clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "A pipeline has at most %d stages",
                      CLX_MAX_STAGES)) &&
         (depth <= CLX_MAX_LOOP_DEPTH ||
          clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "Loops are nested at most %d deep",
                      CLX_MAX_LOOP_DEPTH));
}

static guint
count_loops (const ClxGraph *graph, const ClxStage *stage)
{
  guint count = stage->kind == CLX_STAGE_KIND_LOOP;

  for (; stage->loop != CLX_NONE; count++)
    stage = clx_graph_get_stage (graph, stage->loop);
  return count;
}

static char *
name_inclusion (Pass *pass, const ClxStatement *statement)
{
  const char *name = statement->included->name;
  gsize length = strlen (name) - (g_str_has_suffix (name, ".json") ? strlen (".json") : 0);

  return statement->subject != NULL
             ? g_strdup (statement->subject)
             : make_up_name (pass, clx_graph_keep (pass->graph, g_strndup (name, length), g_free));
}

static gboolean
add_inclusion (Pass *pass, const ClxStatement *statement, GError **error)
{
  ClxGraph *graph = pass->graph;
  const ClxGraph *inner = g_hash_table_lookup (pass->included, statement->included);
  Inclusion inclusion = { clx_graph_keep (graph, name_inclusion (pass, statement), g_free),
                          graph->stages->len, graph->stages->len + inner->stages->len };

  if (!clx_graph_include (graph, statement, inclusion.name, inner, pass->open_loop, error))
    {
      g_prefix_error (error, "Stage “%s”: ", inclusion.name);
      return FALSE;
    }

  for (guint i = inclusion.first; i < inclusion.end; i++)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, i);

      if (!check_limits (i + 1, count_loops (graph, stage), error))
        return FALSE;
      if (!g_hash_table_insert (pass->indices, stage->name, GUINT_TO_POINTER (i + 1)))
        return clx_refuse (error, CLX_ERROR_INVALID_PIPELINE, "Two stages are named “%s”",
                           stage->name);
    }

  pass->last = FIRST_INCLUSION + pass->inclusions->len;
  g_array_append_val (pass->inclusions, inclusion);
  g_hash_table_insert (pass->indices, (gpointer) inclusion.name, GUINT_TO_POINTER (pass->last + 1));
  return TRUE;
}

static gboolean
add_stage (Pass *pass, const ClxStatement *statement, GError **error)
{
  GArray *stages = pass->graph->stages;
  gboolean is_loop = statement->kind == CLX_STATEMENT_BEGIN_LOOP;
  ClxStage stage = {
    .statement = statement, .line = statement->line, .loop = pass->open_loop, .end = stages->len + 1
  };
  const char *stem;

  if (!check_limits (stages->len + 1, pass->depth + is_loop, error))
    return FALSE;

  stem = classify (&stage);
  stage.name =
      statement->subject != NULL ? g_strdup (statement->subject) : make_up_name (pass, stem);
  stage.after = clx_indices_new ();
  pass->last = stages->len;
  g_array_append_val (stages, stage);
  g_hash_table_insert (pass->indices, stage.name, GUINT_TO_POINTER (stages->len));

  if (is_loop)
    {
      pass->open_loop = pass->last;
      pass->depth++;
    }
  return TRUE;
}

/* Sets @target to the stage that @statement is about if it names none. */
static gboolean
follow (Pass *pass, const ClxStatement *statement, guint *target, GError **error)
{
  gboolean is_about_loop =
      statement->kind >= CLX_STATEMENT_END_LOOP && statement->kind <= CLX_STATEMENT_WHILE;

  if (starts_stage (statement) &&
      !(statement->kind == CLX_STATEMENT_INCLUDE ? add_inclusion : add_stage) (pass, statement,
                                                                               error))
    return FALSE;

  *target = is_about_loop ? pass->open_loop : pass->last;
  if (is_about_loop && *target == CLX_NONE)
    return refuse ("A loop is ended or set up, but none has begun", error);

  if (statement->kind == CLX_STATEMENT_END_LOOP)
    {
      ClxStage *loop = clx_graph_get_stage (pass->graph, pass->open_loop);

      loop->end = pass->graph->stages->len;
      pass->last = pass->open_loop;
      pass->open_loop = loop->loop;
      pass->depth--;
    }

  return TRUE;
}

static guint
find_stage (const Pass *pass, const char *name, GError **error)
{
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (pass->indices, name)) - 1;
  g_autofree const char **known = NULL;
  g_autofree char *hint = NULL;

  if (index != CLX_NONE)
    return index;

  known = g_new0 (const char *, pass->graph->stages->len + 1);
  for (guint i = 0; i < pass->graph->stages->len; i++)
    known[i] = clx_graph_get_stage (pass->graph, i)->name;
  hint = clx_suggest (name, known);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "No stage is named “%s”%s", name, hint);
  return CLX_NONE;
}

static ClxOperand *
find_operand (const ClxStage *stage, const ClxStatement *statement, GError **error)
{
  const ClxSignature *signature = clx_kernel_get_signature (stage->statement->kernel);
  g_autofree const char **known = g_new0 (const char *, signature->n_parameters + 1);
  g_autofree char *hint = NULL;

  if (statement->words[0] == NULL)
    return &stage->operands[statement->position];

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      known[i] = signature->parameters[i]->name;
      if (g_str_equal (known[i], statement->words[0]))
        return &stage->operands[i];
    }

  hint = clx_suggest (statement->words[0], known);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "%s() has no parameter “%s”%s",
               signature->name, statement->words[0], hint);
  return NULL;
}

static gboolean
take_values (ClxStage *stage, const ClxStatement *statement, GError **error)
{
  guint n_values = clx_statement_count_values (statement);

  if (n_values > stage->n_operands)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "%s() takes %u argument%s, but got %u", clx_kernel_get_name (statement->kernel),
                   stage->n_operands, stage->n_operands == 1 ? "" : "s", n_values);
      return FALSE;
    }

  for (guint i = 0; i < n_values; i++)
    if (stage->operands[i].value == NULL)
      stage->operands[i].value = clx_statement_get_value (statement, i);
  return TRUE;
}

static gboolean
set_loop_memory (Pass *pass, ClxStage *loop, guint operand, const char *name, GError **error)
{
  if (loop->operands[operand].kind != CLX_OPERAND_MISSING)
    return refuse ("a loop has at most one swap or rotation, and one flag", error);

  loop->operands[operand].kind = CLX_OPERAND_MEMORY;
  loop->operands[operand].variable = clx_graph_find_memory (pass->graph, name, error);
  return loop->operands[operand].variable != CLX_NONE;
}

static gboolean
set_rotation (Pass *pass, ClxStage *loop, const ClxStatement *statement, GError **error)
{
  guint n_names = clx_statement_count_values (statement);

  if (n_names < 2 || n_names > CLX_MAX_ROTATED)
    return clx_refuse (error, n_names < 2 ? CLX_ERROR_INVALID_PIPELINE : CLX_ERROR_LIMIT_EXCEEDED,
                       "a rotation takes 2 to %d names, but has %u", CLX_MAX_ROTATED, n_names);

  for (; loop->n_operands < CLX_LOOP_FIRST + n_names; loop->n_operands++)
    {
      loop->operands = g_renew (ClxOperand, loop->operands, loop->n_operands + 1);
      loop->operands[loop->n_operands] = (ClxOperand){ CLX_OPERAND_MISSING };
    }

  for (guint i = 0; i < n_names; i++)
    if (!set_loop_memory (pass, loop, CLX_LOOP_FIRST + i,
                          g_value_get_string (clx_statement_get_value (statement, i)), error))
      return FALSE;

  return TRUE;
}

static Inclusion
get_inclusion (const Pass *pass, guint target)
{
  const ClxStage *stage;

  if (target >= FIRST_INCLUSION)
    return g_array_index (pass->inclusions, Inclusion, target - FIRST_INCLUSION);

  stage = clx_graph_get_stage (pass->graph, target);
  return (Inclusion){ stage->name, target, stage->end };
}

/* An included pipeline stands for all of its stages. */
static gboolean
add_prerequisite (Pass *pass, Inclusion then, const char *name, GError **error)
{
  guint target = find_stage (pass, name, error);
  ClxStage *stages = (ClxStage *) pass->graph->stages->data;
  Inclusion first;

  if (target == CLX_NONE)
    return FALSE;

  first = get_inclusion (pass, target);
  for (guint i = then.first; i < then.end; i = stages[i].end)
    for (guint j = first.first; j < first.end; j = stages[j].end)
      if (++pass->n_pairs <= MAX_ORDERED_PAIRS)
        clx_indices_add (stages[i].after, j);
      else
        return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED,
                           "“after” orders at most %d pairs of stages", MAX_ORDERED_PAIRS);

  return TRUE;
}

static gboolean
amend_kernel (ClxGraph *graph, ClxStage *stage, const ClxStatement *statement, GError **error)
{
  ClxOperand *operand;

  if (stage->kind != CLX_STAGE_KIND_KERNEL)
    return refuse ("only a kernel stage has arguments and a local size", error);

  if (statement->kind == CLX_STATEMENT_LOCAL_SIZE)
    {
      stage->local_size = clx_graph_parse_sizes (graph, statement->words[0], error);
      return stage->local_size != NULL;
    }

  operand = find_operand (stage, statement, error);
  if (operand == NULL)
    return FALSE;

  if (statement->kind == CLX_STATEMENT_ARGUMENT)
    operand->value = clx_statement_get_value (statement, 0);
  else
    {
      operand->declared = statement->number == CLX_ACCESS_READ ? CLX_USE_READ : CLX_USE_WRITE;
      operand->is_write_only = statement->number == CLX_ACCESS_WRITE;
    }
  return TRUE;
}

static gboolean
amend (Pass *pass, ClxStage *stage, const ClxStatement *statement, GError **error)
{
  switch (statement->kind)
    {
    case CLX_STATEMENT_ROTATE:
      return set_rotation (pass, stage, statement, error);
    case CLX_STATEMENT_INDEX:
      if (stage->index != NULL)
        return refuse ("a loop has at most one index", error);
      stage->index = statement->words[0];
      return TRUE;
    case CLX_STATEMENT_TEST_FIRST:
      stage->checks_first = statement->number != 0;
      return TRUE;
    case CLX_STATEMENT_WHILE:
      stage->check_every = statement->number;
      return set_loop_memory (pass, stage, CLX_LOOP_FLAG, statement->words[0], error);
    case CLX_STATEMENT_AXIS:
      stage->has_axis = TRUE;
      stage->axis = (int) statement->number;
      return stage->kind == CLX_STAGE_KIND_REDUCE || refuse ("only a reduction has an axis", error);
    case CLX_STATEMENT_LOCAL_SIZE:
    case CLX_STATEMENT_ARGUMENT:
    case CLX_STATEMENT_ACCESS:
      return amend_kernel (pass->graph, stage, statement, error);
    default:
      return take_values (stage, statement, error);
    }
}

static gboolean
apply (Pass *pass, const ClxStatement *statement, guint *target, GError **error)
{
  gboolean ok;

  if (statement->kind < CLX_STATEMENT_KERNEL || statement->kind == CLX_STATEMENT_INCLUDE)
    return TRUE;

  if (statement->subject != NULL)
    *target = find_stage (pass, statement->subject, error);
  else if (*target == CLX_NONE)
    refuse ("The stage added last is set up, but none has been added", error);
  if (*target == CLX_NONE)
    return FALSE;

  if (statement->kind == CLX_STATEMENT_AFTER)
    ok = add_prerequisite (pass, get_inclusion (pass, *target), statement->words[0], error);
  else if (*target >= FIRST_INCLUSION ||
           clx_graph_get_stage (pass->graph, *target)->inclusion != NULL)
    ok = refuse ("an included pipeline is set up only through its bindings", error);
  else
    ok = amend (pass, clx_graph_get_stage (pass->graph, *target), statement, error);

  if (!ok)
    g_prefix_error (error, "Stage “%s”: ", get_inclusion (pass, *target).name);
  return ok;
}

static gboolean
sweep (Pass *pass,
       gboolean (*visit) (Pass *pass, const ClxStatement *statement, guint *target, GError **error),
       guint *targets, GError **error)
{
  const ClxDescription *description = pass->graph->description;

  for (guint i = 0; i < description->statements->len; i++)
    {
      const ClxStatement *statement = description->statements->pdata[i];

      if (!visit (pass, statement, &targets[i], error))
        {
          clx_locate_error (description->file_name, statement->line, error);
          return FALSE;
        }
    }

  return TRUE;
}

gboolean
clx_graph_declare_stages (ClxGraph *self, GHashTable *included, GError **error)
{
  g_autoptr (GArray) inclusions = g_array_new (FALSE, FALSE, sizeof (Inclusion));
  g_autoptr (GHashTable) indices = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint *targets = g_new0 (guint, self->description->statements->len);
  Pass pass = {
    self, included, inclusions, indices, counts, .open_loop = CLX_NONE, .last = CLX_NONE
  };

  if (!sweep (&pass, reserve_name, targets, error) || !sweep (&pass, follow, targets, error))
    return FALSE;

  if (pass.open_loop != CLX_NONE)
    {
      refuse ("the loop is never ended", error);
      return clx_graph_blame (self, clx_graph_get_stage (self, pass.open_loop), error);
    }

  return sweep (&pass, apply, targets, error);
}
