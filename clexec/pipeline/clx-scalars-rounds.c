#include "clexec/pipeline/clx-scalars-private.h"

/* The check of the order counts a loop as a writer, but one of no rounds writes nothing. This walks
 * the stages again without such loops, so that a run never gives out what its memory held before.
 */

typedef struct
{
  gboolean is_defined;
  const ClxStage *skipped_writer; /* a loop that would have defined it, or NULL */
} Contents;

typedef struct
{
  const ClxScalars *scalars;
  Contents *contents; /* for each variable */
} Pass;

static gboolean
check_defined (const Pass *pass, guint variable, GError **error)
{
  const ClxRecipe *recipe = pass->scalars->recipe;
  const Contents *contents = &pass->contents[variable];

  if (contents->is_defined || contents->skipped_writer == NULL)
    return TRUE;

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
               "the loop has no rounds, so nothing writes “%s”",
               clx_recipe_get_variable (recipe, variable)->name);
  return clx_recipe_blame (recipe, contents->skipped_writer, error);
}

static void
skip_loop (Pass *pass, guint index)
{
  const ClxStage *loop = clx_recipe_get_stage (pass->scalars->recipe, index);

  for (const ClxStage *stage = loop; stage < loop + (loop->end - index); stage++)
    for (guint i = 0; i < stage->n_operands; i++)
      if (stage->operands[i].kind == CLX_OPERAND_MEMORY &&
          (stage->operands[i].declared & CLX_USE_WRITE))
        pass->contents[stage->operands[i].variable].skipped_writer = loop;
}

/* Either name may hold what the other had. */
static void
swap_contents (Contents *a, Contents *b)
{
  if (a->is_defined || (!b->is_defined && a->skipped_writer != NULL))
    *b = *a;
  else
    *a = *b;
}

static gboolean
visit_loop (Pass *pass, const ClxOperand *operands, GError **error)
{
  if (operands[CLX_LOOP_FIRST].kind == CLX_OPERAND_MEMORY)
    swap_contents (&pass->contents[operands[CLX_LOOP_FIRST].variable],
                   &pass->contents[operands[CLX_LOOP_SECOND].variable]);

  return operands[CLX_LOOP_FLAG].kind != CLX_OPERAND_MEMORY ||
         check_defined (pass, operands[CLX_LOOP_FLAG].variable, error);
}

static gboolean
visit_stage (Pass *pass, const ClxStage *stage, GError **error)
{
  const ClxOperand *end = stage->operands + stage->n_operands;

  for (const ClxOperand *operand = stage->operands; operand < end; operand++)
    if (operand->kind == CLX_OPERAND_MEMORY &&
        (clx_stage_get_declared_use (stage, operand) & CLX_USE_READ) &&
        !check_defined (pass, operand->variable, error))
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
  const ClxRecipe *recipe = pass->scalars->recipe;

  for (guint next; position < end; position = next)
    {
      guint index = clx_indices_get (recipe->order, position);
      const ClxStage *stage = clx_recipe_get_stage (recipe, index);
      gboolean is_loop = stage->kind == CLX_STAGE_KIND_LOOP;
      guint64 repeat = 1;

      next = position + stage->end - index;
      if (is_loop && !clx_scalars_get_repeat (pass->scalars, stage, &repeat, error))
        return FALSE;

      if (repeat == 0)
        skip_loop (pass, index);
      else if (is_loop ? !walk (pass, position + 1, next, error) ||
                             !visit_loop (pass, stage->operands, error)
                       : !visit_stage (pass, stage, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
clx_scalars_check_rounds (const ClxScalars *self, GError **error)
{
  const ClxRecipe *recipe = self->recipe;
  g_autofree Contents *contents = g_new0 (Contents, recipe->variables->len);
  Pass pass = { self, contents };

  for (guint i = 0; i < recipe->n_inputs; i++)
    contents[i].is_defined = TRUE;
  if (!walk (&pass, 0, recipe->order->len, error))
    return FALSE;

  for (guint i = 0; i < recipe->outputs->len; i++)
    if (!check_defined (&pass, clx_indices_get (recipe->outputs, i), error))
      return FALSE;

  return TRUE;
}
