#include "clexec/pipeline/clx-recipe-private.h"

/* The check of the order counts a loop as a writer, but one of no rounds writes nothing. This finds
 * the loops that must have a round, so that a run never gives out what its memory held before. */

typedef struct
{
  gboolean is_read; /* outside every loop */
  gboolean is_written;
  guint first_writer;
  guint last_writer;
} Uses;

static void
note_uses (const ClxStage *stage, guint index, Uses *all)
{
  for (guint i = 0; i < stage->n_operands; i++)
    {
      const ClxOperand *operand = &stage->operands[i];
      Uses *uses = operand->kind == CLX_OPERAND_MEMORY ? &all[operand->variable] : NULL;

      if (uses != NULL && (operand->declared & CLX_USE_WRITE))
        *uses = (Uses){ uses->is_read, TRUE, uses->is_written ? uses->first_writer : index, index };
      else if (uses != NULL && stage->loop == CLX_NONE && stage->kind != CLX_STAGE_KIND_LOOP)
        uses->is_read = TRUE;
    }
}

static void
mark_loops (ClxRecipe *recipe, const char *name, const Uses *uses)
{
  for (guint index = uses->first_writer; index != CLX_NONE;)
    {
      ClxStage *stage = clx_recipe_get_stage (recipe, index);

      if (stage->kind == CLX_STAGE_KIND_LOOP && uses->last_writer < stage->end)
        stage->sole_writer_of = name;
      index = stage->loop;
    }
}

void
clx_recipe_mark_needed_loops (ClxRecipe *self)
{
  g_autofree Uses *uses = g_new0 (Uses, self->variables->len);

  for (guint i = 0; i < self->stages->len; i++)
    note_uses (clx_recipe_get_stage (self, i), i, uses);

  for (guint i = self->n_inputs; i < self->variables->len; i++)
    {
      const ClxVariable *variable = clx_recipe_get_variable (self, i);

      if (uses[i].is_written && (uses[i].is_read || variable->is_output))
        mark_loops (self, variable->name, &uses[i]);
    }
}
