/* Whole plans for imitated devices. Nothing here loads a driver. */

#pragma once

#include "clexec/plan/clx-plan-private.h"
#include "kernels.h"

#define N_BYTES (1000 * sizeof (int))

static const ClxTarget cpu = { TRUE, 1024, 8, 4096 };
static const ClxTarget gpu = { FALSE, 4096, 9, 1024, .local_memory_bytes = 48 << 10 };
static const ClxElementType int_type = { CLX_SCALAR_INT, 1 };

static ClxDeclaration *row;
static ClxDeclaration *single;
static GPtrArray *size;

typedef struct
{
  ClxGraph graph;
  GHashTable *setbacks;
  gboolean fusion;
  ClxPlan *plan;
} Fixture;

static inline void
fixture_free (Fixture *self)
{
  clx_plan_free (self->plan);
  clx_graph_clear (&self->graph);
  g_hash_table_unref (self->setbacks);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fixture, fixture_free)

static inline void
plan_again (Fixture *self)
{
  const guint32 values[] = { self->fusion, CLX_SOURCE_HOST };
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (self->graph.values_bytes, ==, sizeof values);
  g_clear_pointer (&self->plan, clx_plan_free);
  self->plan = clx_plan_new (&self->graph, (const guint8 *) values, self->setbacks, &error);
  g_assert_no_error (error);
}

static inline ClxOperand
use (char name, ClxUseFlags flags)
{
  return (ClxOperand){ CLX_OPERAND_MEMORY, .variable = name - 'a', .declared = flags,
                       .actual = flags };
}

static inline void
add_stage (ClxGraph *graph, const char *word, guint loop)
{
  ClxStage stage = { g_strdup (word), .loop = loop, graph->stages->len + 1, clx_indices_new (),
                     g_new0 (ClxOperand, 3) };

  stage.operands[stage.n_operands++] = use (word[2], CLX_USE_READ);
  if (word[3] == '!')
    stage.kind = CLX_STAGE_KIND_REDUCE;
  else
    {
      stage.kind = word[3] == '*' ? CLX_STAGE_KIND_MAP : CLX_STAGE_KIND_KERNEL;
      stage.signature = &signature;
      stage.facts = get_facts (word[3] == '*' ? '+' : word[3]);
      stage.size = size;
      stage.operands[0].is_walked = word[3] == '*';
      stage.operands[stage.n_operands++] = use (word[4], CLX_USE_READ);
    }

  stage.operands[stage.n_operands++] = use (word[0], CLX_USE_WRITE);
  if (strchr ("styz", word[0]) != NULL && !clx_graph_get_variable (graph, word[0] - 'a')->is_output)
    {
      clx_graph_get_variable (graph, word[0] - 'a')->is_output = TRUE;
      clx_indices_add (graph->outputs, word[0] - 'a');
    }
  g_array_append_val (graph->stages, stage);
}

static inline guint
open_loop (ClxGraph *graph, const char *word, guint outer)
{
  ClxStage loop = { g_strdup (word),        CLX_STAGE_KIND_LOOP,
                    .loop = outer,          .after = clx_indices_new (),
                    g_new0 (ClxOperand, 4), 4 };

  loop.operands[CLX_LOOP_REPEAT] =
      (ClxOperand){ CLX_OPERAND_EXPRESSION, .expression = clx_expression_parse (word + 3, NULL) };
  for (guint i = 0; i < 2; i++)
    {
      loop.operands[CLX_LOOP_FIRST + i] = use (word[1 + i], CLX_USE_READ | CLX_USE_WRITE);
      loop.operands[CLX_LOOP_FIRST + i].declared = 0;
      clx_graph_get_variable (graph, word[1 + i] - 'a')->is_swapped = TRUE;
    }

  g_array_append_val (graph->stages, loop);
  return graph->stages->len - 1;
}

static inline void
add_stages (ClxGraph *graph, char **words)
{
  for (guint loop = CLX_NONE; *words != NULL; words++)
    if (**words == '{')
      loop = open_loop (graph, *words, loop);
    else if (**words != '}')
      add_stage (graph, *words, loop);
    else
      {
        clx_graph_get_stage (graph, loop)->end = graph->stages->len;
        loop = clx_graph_get_stage (graph, loop)->loop;
      }
}

/* "c=a+b" is an element-wise kernel, "c=a*b" a map, "c=a~b" reads a neighbour in a, and "s=a!"
 * is a sum. "{bc9 … }" is a loop of nine rounds that swaps b and c. Buffer a is the input; s, t, y
 * and z are outputs. */
static inline Fixture *
plan (ClxTarget target, const char *description)
{
  g_auto (GStrv) words = g_strsplit (description, " ", -1);
  Fixture *self = g_new0 (Fixture, 1);
  g_autoptr (GError) error = NULL;

  self->graph = (ClxGraph){ "test", .target = target, .n_inputs = 1 };
  clx_graph_init (&self->graph);
  for (char name[] = "a"; *name <= 'z'; name[0]++)
    clx_graph_add_variable (&self->graph, (ClxVariable){ g_intern_string (name), 0,
                                                         strchr ("st", *name) ? single : row,
                                                         int_type, .is_memory = TRUE });
  add_stages (&self->graph, words);
  clx_graph_lay_out_values (&self->graph);
  clx_graph_sort_stages (&self->graph, &error);
  g_assert_no_error (error);

  self->setbacks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->fusion = TRUE;
  plan_again (self);
  return self;
}

/* Each launch as the buffer that its first stage writes, ' if generated, and its queue. */
static inline void
assert_launches (const Fixture *self, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->plan->steps->len; i++)
    {
      const ClxStep *step = clx_plan_get_step (self->plan, i);

      g_assert_cmpint (step->kind, ==, CLX_STEP_LAUNCH);
      g_string_append_printf (text, "%s%c%s%u", i > 0 ? " " : "",
                              clx_graph_get_stage (&self->graph, step->stage)->name[0],
                              step->program != CLX_NONE ? "'" : "", step->lane);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static inline void
assert_reason (const Fixture *self, guint link, const char *part)
{
  const char *reason = clx_fusion_get_reason (self->plan->report->fusions->pdata[link]);

  if (strstr (reason, part) == NULL)
    g_error ("“%s” lacks “%s”", reason, part);
}

static inline void
set_back (Fixture *self, guint program, gsize group_limit, const char *failure)
{
  ClxSetback *setback = g_malloc0 (sizeof *setback + strlen (failure) + 1);

  setback->group_limit = group_limit;
  memcpy (setback->failure, failure, strlen (failure) + 1);
  g_hash_table_insert (self->setbacks,
                       clx_plan_program_to_key (clx_plan_get_program (self->plan, program)),
                       setback);
  plan_again (self);
}

/* g_test_run(), with all that plan() needs. */
static inline int
run_with_plans (void)
{
  int status;

  row = clx_declaration_parse ("int[1000]", NULL);
  single = clx_declaration_parse ("int[1]", NULL);
  size = clx_expression_parse_list ("1000", NULL);
  status = run_with_kernels ();

  clx_declaration_free (row);
  clx_declaration_free (single);
  g_ptr_array_unref (size);
  return status;
}
