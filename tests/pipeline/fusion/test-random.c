#include "random-graph.h"

/* CLX_TEST_GRAPHS says how many graphs to run, and CLX_TEST_SEED which comes first. */

#define DEFAULT_GRAPHS 8

typedef struct
{
  gboolean merges;
  gboolean shares_reads;
  char *fallback; /* why a generated kernel was not used, or NULL */
} Outcome;

static void
note_fusions (ClxPipelineResult *result, Outcome *outcome)
{
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);

  for (guint i = 0; i < fusions->len; i++)
    if (clx_fusion_is_merged (fusions->pdata[i]))
      {
        outcome->merges = TRUE;
        outcome->shares_reads |=
            g_str_has_prefix (clx_fusion_get_reason (fusions->pdata[i]), "Both read");
      }
    else if (outcome->fallback == NULL &&
             strstr (clx_fusion_get_reason (fusions->pdata[i]), "did not build") != NULL)
      outcome->fallback = g_strdup (clx_fusion_get_reason (fusions->pdata[i]));
}

static Outcome
check_graph (guint32 seed)
{
  g_autoptr (RandomGraph) graph = random_graph_new (seed);
  g_autoptr (ClxPipeline) pipeline = random_graph_build (graph);
  Outcome outcome = { 0 };

  /* Each plan runs twice, and what one run leaves in its arguments or in the pool's memory is wrong
   * for the next. */
  for (guint variant = 0; variant < 4; variant++)
    {
      g_autoptr (RandomRun) run = random_run_new (graph, variant);
      g_autoptr (GHashTable) inputs = random_run_make_inputs (run, variant >= 2);
      g_autoptr (ClxPipelineResult) result = execute (pipeline, g_hash_table_ref (inputs));

      random_run_check (run, inputs, result);
      note_fusions (result, &outcome);
    }

  return outcome;
}

static void
test_random_graphs (void)
{
  guint n_graphs = get_setting ("CLX_TEST_GRAPHS", DEFAULT_GRAPHS);
  guint first = get_setting ("CLX_TEST_SEED", 1);
  guint n_merging = 0, n_sharing = 0;

  for (guint seed = first; seed < first + n_graphs; seed++)
    {
      Outcome outcome;

      g_test_message ("seed %u", seed);
      outcome = check_graph (seed);
      g_assert_cmpstr (outcome.fallback, ==, NULL);
      n_merging += outcome.merges;
      n_sharing += outcome.shares_reads;
    }

  g_test_message ("%u of %u graphs merge, and %u share a read", n_merging, n_graphs, n_sharing);
  if (n_graphs >= DEFAULT_GRAPHS)
    {
      g_assert_cmpuint (2 * n_merging, >, n_graphs);
      g_assert_cmpuint (n_sharing, >, 0);
    }
}

static void
test_notices_a_fallback (void)
{
  Outcome outcome;

  spoils_fusion = TRUE;
  outcome = check_graph (2);
  spoils_fusion = FALSE;

  g_assert_false (outcome.merges);
  g_assert_nonnull (outcome.fallback);
  g_free (outcome.fallback);
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/random/equals-the-stages-one-by-one", test_random_graphs);
  g_test_add_func ("/pipeline/random/notices-a-fallback", test_notices_a_fallback);
  return workbench_run ();
}
