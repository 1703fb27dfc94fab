#include "clexec/plan/clx-plan-private.h"
#include "kernels.h"

/* Whole plans for imitated devices. Nothing here loads a driver. */

#define N_BYTES (1000 * sizeof (int))

static const ClxTarget cpu = { TRUE, 1024, 8, 4096 };
static const ClxTarget gpu = { FALSE, 4096, 9, 1024 };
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

static void
fixture_free (Fixture *self)
{
  clx_plan_free (self->plan);
  clx_graph_clear (&self->graph);
  g_hash_table_unref (self->setbacks);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fixture, fixture_free)

static void
plan_again (Fixture *self)
{
  const guint32 values[] = { self->fusion, CLX_SOURCE_HOST };
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (self->graph.values_bytes, ==, sizeof values);
  g_clear_pointer (&self->plan, clx_plan_free);
  self->plan = clx_plan_new (&self->graph, (const guint8 *) values, self->setbacks, &error);
  g_assert_no_error (error);
}

static ClxOperand
use (char name, ClxUseFlags flags)
{
  return (ClxOperand){ CLX_OPERAND_MEMORY, .variable = name - 'a', .declared = flags,
                       .actual = flags };
}

static void
add_stage (ClxGraph *graph, const char *word)
{
  ClxStage stage = { g_strdup (word), .loop = CLX_NONE, graph->stages->len + 1, clx_indices_new (),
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
  if (word[0] == 's' || word[0] == 't' || word[0] >= 'y')
    {
      clx_graph_get_variable (graph, word[0] - 'a')->is_output = TRUE;
      clx_indices_add (graph->outputs, word[0] - 'a');
    }
  g_array_append_val (graph->stages, stage);
}

/* "c=a+b" is an element-wise kernel, "c=a*b" a map, "c=a~b" reads a neighbour in a, and "s=a!"
 * is a sum. Buffer a is the input; s, t, y and z are outputs. */
static Fixture *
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
  for (char **word = words; *word != NULL; word++)
    add_stage (&self->graph, *word);
  clx_graph_lay_out_values (&self->graph);
  clx_graph_sort_stages (&self->graph, &error);
  g_assert_no_error (error);

  self->setbacks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->fusion = TRUE;
  plan_again (self);
  return self;
}

/* Each launch as the buffer that its first stage writes, ' if generated, and its queue. */
static void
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

static void
assert_reason (const Fixture *self, guint link, const char *part)
{
  const char *reason = clx_fusion_get_reason (self->plan->report->fusions->pdata[link]);

  if (strstr (reason, part) == NULL)
    g_error ("“%s” lacks “%s”", reason, part);
}

static void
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

static void
test_chain (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "b=a+a c=b+b d=c+c z=d+d");

  assert_launches (self, "b'0");
  g_assert_nonnull (strstr (clx_plan_get_program (self->plan, 0)->fused->text, "kernel"));
  g_assert_cmpuint (self->plan->report->n_merged, ==, 3);
  g_assert_cmpuint (clx_plan_get_buffer (self->plan, 'c' - 'a')->slot, ==, CLX_NONE);
  g_assert_cmpuint (self->plan->report->peak_bytes, ==, 2 * N_BYTES);

  self->fusion = FALSE;
  plan_again (self);
  assert_launches (self, "b0 c0 d0 z0");
  assert_reason (self, 0, "fusion is turned off");
  g_assert_cmpuint (self->plan->programs->len, ==, 0);
  g_assert_cmpuint (self->plan->report->peak_bytes, ==, 3 * N_BYTES);
  g_assert_cmpuint (self->plan->report->reused_bytes, ==, 2 * N_BYTES);
}

static void
test_branches (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "b=a~a c=a~a y=b~b d=c~c z=d~y");
  const ClxStep *join = clx_plan_get_step (self->plan, self->plan->steps->len - 1);

  assert_launches (self, "b0 c1 d1 y'1");
  assert_reason (self, 0, "has another form than ids times strides");
  g_assert_cmpuint (self->plan->n_lanes, ==, 2);
  g_assert_cmpuint (join->n_waits, ==, 1);
}

static void
test_lone_map (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "z=a*a");

  assert_launches (self, target == &cpu ? "z0" : "z'0");
}

static void
test_reduction (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "s=b! b=a+a");
  const ClxFused *fused = clx_plan_get_program (self->plan, 0)->fused;

  assert_launches (self, "b'0 b'0");
  g_assert_cmpuint (self->plan->report->peak_bytes, ==,
                    N_BYTES + fused->scratch_bytes + sizeof (int));
}

static void
test_failed_build (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "b=a+a y=b+b c=a+a d=c+c z=d+d");

  assert_launches (self, "b'0");
  set_back (self, 0, 0, "too long");
  assert_launches (self, "b'0 c'1");
  assert_reason (self, 3, "The merged kernel did not build: too long");
  g_assert_cmpuint (self->plan->report->n_merged, ==, 3);

  set_back (self, 0, 0, "out of registers");
  assert_launches (self, "b0 y0 c'1");
  assert_reason (self, 0, "The merged kernel did not build: out of registers");
  g_assert_cmpuint (self->plan->report->n_merged, ==, 2);
}

static void
test_shared_read (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "s=a! b=a+a y=b+b t=a!");
  const GPtrArray *fusions = self->plan->report->fusions;

  assert_launches (self, "s'0 s'0");
  g_assert_cmpuint (fusions->len, ==, 3);
  g_assert_cmpstr (clx_fusion_get_consumer (fusions->pdata[0]), ==, "y=b+b");
  g_assert_cmpstr (clx_fusion_get_producer (fusions->pdata[1]), ==, "s=a!");
  g_assert_cmpuint (clx_fusion_get_saved_bytes (fusions->pdata[1]), ==, N_BYTES);
  g_assert_true (clx_fusion_is_merged (fusions->pdata[1]));
  assert_reason (self, 1, "Both read “a”");
}

static void
test_small_groups (void)
{
  g_autoptr (Fixture) self = plan (gpu, "s=a!");
  g_autoptr (Fixture) merged = plan (gpu, "b=a+a s=b!");
  g_autoptr (Fixture) pair = plan (gpu, "s=a! t=a!");

  g_assert_cmpuint (clx_plan_get_step (self->plan, 0)->range.local[0], >, 32);
  set_back (self, 0, 32, "");
  g_assert_cmpuint (clx_plan_get_step (self->plan, 0)->range.local[0], ==, 32);

  set_back (merged, 0, 32, "");
  assert_launches (merged, "b0 s'0 s'0");
  assert_reason (merged, 0, "but the driver allows 32");

  set_back (pair, 0, 32, "");
  assert_launches (pair, "s'0 s'0 t'1 t'1");
  assert_reason (pair, 0, "but the driver allows 32");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc test;
  } tests[] = {
    { "merges-a-chain-or-reuses-its-memory", test_chain },
    { "gives-branches-their-own-queues", test_branches },
    { "rewrites-a-lone-map-for-a-gpu-only", test_lone_map },
    { "merges-a-producer-into-a-sum", test_reduction },
    { "lists-shared-reads-after-the-links", test_shared_read },
    { "splits-only-the-group-that-did-not-build", test_failed_build },
  };
  int status;

  row = clx_declaration_parse ("int[1000]", NULL);
  single = clx_declaration_parse ("int[1]", NULL);
  size = clx_expression_parse_list ("1000", NULL);

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (tests); i++)
    {
      g_autofree char *path =
          g_strdup_printf ("/plan/%s/%s", i % 2 ? "gpu" : "cpu", tests[i / 2].name);

      g_test_add_data_func (path, i % 2 ? &gpu : &cpu, tests[i / 2].test);
    }
  g_test_add_func ("/plan/gpu/fits-a-sum-to-its-limit-and-keeps-its-order", test_small_groups);
  status = run_with_kernels ();

  clx_declaration_free (row);
  clx_declaration_free (single);
  g_ptr_array_unref (size);
  return status;
}
