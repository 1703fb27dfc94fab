/* Generated chains of stencils must give the same bytes merged and one by one, at every size.
 *
 * CLX_TEST_CHAINS says how many to run, from CLX_TEST_SEED on and CLX_TEST_STEP apart; an odd step
 * reaches every kind of chain. Without it, a sample is run that has one chain from each of some
 * kits. CLX_TEST_READS limits the work of a run, and so its size. With -m thorough, the stages that
 * run one by one are checked.
 * --verbose prints every chain, with the source that is generated for it.
 *
 * Compiling is nearly all of the cost. So consecutive chains share a kit, and the stages that run
 * one by one have work-groups of one item, which PoCL compiles once for all sizes. */

#include "chain-tester.h"

#include "clexec/runtime/device/clx-device-private.h"
#include "tests/plan/imitation.h"

typedef struct
{
  ClxDeviceKind kind;      /* that the kernels are generated for */
  guint first_kit, n_kits; /* of the sample */
} Form;

typedef struct
{
  guint n_chains, n_shorter; /* with fewer launches */
  guint n_pairs, n_merged;   /* in which a stencil reads what another stage wrote */
} Tally;

/* One trial of one pipeline. */
typedef struct
{
  ClxMemory *inputs[MAX_PICTURES]; /* those on the device */
  GAsyncResult *outcome;
  ClxPipelineResult *result;
  GError *error;
} Run;

static GTree *tallies; /* the name of a feature → Tally */

/* All @trials are in flight at once. */
static void
run_trials (Tester *self, const StencilChain *chain, ClxPipeline *pipeline, const Trial *trials,
            guint n_trials, Run *runs)
{
  for (guint i = 0; i < n_trials; i++)
    {
      g_autoptr (GHashTable) inputs = make_inputs (self, chain, &trials[i], runs[i].inputs);

      clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &runs[i].outcome);
    }

  for (guint i = 0; i < n_trials; i++)
    {
      g_autoptr (GAsyncResult) outcome = await_result (&runs[i].outcome);

      runs[i].result = clx_pipeline_execute_finish (pipeline, outcome, &runs[i].error);
    }
}

static void
run_clear (Run *run)
{
  for (guint i = 0; i < MAX_PICTURES; i++)
    g_clear_object (&run->inputs[i]);
  g_clear_pointer (&run->result, clx_pipeline_result_unref);
  g_clear_error (&run->error);
}

/* Returns NULL if they agree in the first @n_compared elements of every row. */
static char *
compare_memories (const char *name, ClxMemory *found, ClxMemory *expected, gsize row_length,
                  gsize n_compared)
{
  g_autofree guint8 *ours = read_all (found), *theirs = read_all (expected);
  gsize element_bytes = get_element_bytes (clx_memory_get_element_type (found));
  gsize n_elements = clx_memory_get_size_bytes (found) / element_bytes, n_wrong = 0, first = 0,
        last = 0;

  for (gsize i = 0; i < n_elements; i++)
    if (i % row_length < n_compared &&
        memcmp (ours + i * element_bytes, theirs + i * element_bytes, element_bytes) != 0)
      {
        first = n_wrong++ == 0 ? i : first;
        last = i;
      }

  return n_wrong == 0
             ? NULL
             : g_strdup_printf ("%zu of %zu elements of %s differ, from column %zu of row %zu to "
                                "column %zu of row %zu",
                                n_wrong, n_elements, name, first % row_length, first / row_length,
                                last % row_length, last / row_length);
}

static char *
compare_outputs (const char *name, const Run *merged, const Run *apart, gsize row_length,
                 gsize n_compared)
{
  g_autoptr (ClxMemory) found = clx_pipeline_result_get_output (merged->result, name, NULL);
  g_autoptr (ClxMemory) expected = clx_pipeline_result_get_output (apart->result, name, NULL);

  return compare_memories (name, found, expected, row_length, n_compared);
}

/* The padding of rows is defined only in inputs that are not swapped. */
static char *
compare_runs (const StencilChain *chain, const Trial *trial, const Run *merged, const Run *apart)
{
  gsize row_length = get_row_length (chain->kit->format, trial);
  guint32 whole = stencil_chain_find_inputs (chain);
  char *fault = NULL;

  if (chain->swap[0] != chain->swap[1])
    whole &= ~(1u << chain->swap[0] | 1u << chain->swap[1]);

  for (guint i = 0; fault == NULL && i < chain->n_pictures; i++)
    {
      gsize n = whole >> i & 1 ? row_length : trial->size[0] * chain->kit->format->n_channels;

      if (chain->outputs >> i & 1)
        fault = compare_outputs (name_picture (i), merged, apart, row_length, n);
      if (fault == NULL && merged->inputs[i] != NULL)
        fault =
            compare_memories (name_picture (i), merged->inputs[i], apart->inputs[i], row_length, n);
    }

  if (fault == NULL && chain->reduction >= 0)
    fault = compare_outputs ("total", merged, apart, 1, 1);

  return fault;
}

static char *
find_fault (const StencilChain *chain, const Trial *trial, const Run *merged, const Run *apart)
{
  g_autoptr (GPtrArray) fusions = NULL;

  if (apart->error != NULL)
    return g_strconcat ("One by one: ", apart->error->message, NULL);
  if (merged->error != NULL)
    return g_strdup (merged->error->message);

  fusions = clx_pipeline_result_list_fusions (merged->result);
  for (guint i = 0; i < fusions->len; i++)
    if (strstr (clx_fusion_get_reason (fusions->pdata[i]), "did not build") != NULL)
      return g_strdup (clx_fusion_get_reason (fusions->pdata[i]));

  return compare_runs (chain, trial, merged, apart);
}

static void
append_plan (GString *out, Tester *self, const StencilChain *chain, const Trial *trial)
{
  Run run = { 0 };
  g_autoptr (ClxPipeline) pipeline = build_pipeline (self, chain, TRUE);
  g_autoptr (GHashTable) inputs = make_inputs (self, chain, trial, run.inputs);
  g_autoptr (ClxExplanation) explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
  g_autoptr (GPtrArray) fusions =
      explanation != NULL ? clx_explanation_list_fusions (explanation) : g_ptr_array_new ();

  for (guint i = 0; i < fusions->len; i++)
    g_string_append_printf (out, "%s and %s: %s\n", clx_fusion_get_producer (fusions->pdata[i]),
                            clx_fusion_get_consumer (fusions->pdata[i]),
                            clx_fusion_get_reason (fusions->pdata[i]));
  if (explanation != NULL && g_test_verbose ())
    g_string_append (out, clx_explanation_get_source (explanation));

  run_clear (&run);
}

static void
describe (Tester *self, const StencilChain *chain, const Trial *trial)
{
  g_autoptr (GString) out = g_string_new (NULL);

  append_chain (out, chain, trial);
  append_plan (out, self, chain, trial);
  g_test_message ("%s", out->str);
}

/* Takes @simpler for @chain if it has a fault too. */
static void
try_simpler (Tester *self, StencilChain *chain, const StencilChain *simpler, const Trial *trial,
             char **fault)
{
  g_autoptr (ClxPipeline) reference = build_pipeline (self, simpler, FALSE);
  g_autoptr (ClxPipeline) pipeline = build_pipeline (self, simpler, TRUE);
  Run merged = { 0 }, apart = { 0 };
  char *other;

  run_trials (self, simpler, reference, trial, 1, &apart);
  run_trials (self, simpler, pipeline, trial, 1, &merged);
  other = find_fault (simpler, trial, &merged, &apart);
  if (other != NULL)
    {
      g_free (*fault);
      *fault = other;
      *chain = *simpler;
    }

  run_clear (&merged);
  run_clear (&apart);
}

/* Reports @fault, which it takes over, with as few steps as show one. */
static void
report (Tester *self, StencilChain chain, const Trial *trial, char *fault)
{
  g_test_message ("Chain %u fails: %s", chain.seed, fault);
  g_test_fail ();

  for (guint i = chain.n_steps; i-- > 0 && chain.n_steps > 1;)
    {
      StencilChain simpler = chain;

      if (i == --simpler.n_steps)
        simpler.outputs |= 1u << chain.steps[i - 1].b;
      memmove (&simpler.steps[i], &simpler.steps[i + 1], (simpler.n_steps - i) * sizeof (Step));
      try_simpler (self, &chain, &simpler, trial, &fault);
    }

  g_test_message ("With %u steps: %s", chain.n_steps, fault);
  describe (self, &chain, trial);
  g_free (fault);
}

static void
count (const char *name, const Tally *more)
{
  Tally *tally = g_tree_lookup (tallies, name);

  if (tally == NULL)
    g_tree_insert (tallies, g_strdup (name), tally = g_new0 (Tally, 1));

  tally->n_chains += more->n_chains;
  tally->n_shorter += more->n_shorter;
  tally->n_pairs += more->n_pairs;
  tally->n_merged += more->n_merged;
}

/* Adds the pairs in which the step at @position reads neighbours. */
static void
count_pairs (const StencilChain *chain, guint position, ClxPipelineResult *result, Tally *tally)
{
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);
  const Step *step = &chain->steps[position];
  guint producer = position;

  while (producer > 0 && chain->steps[producer - 1].b != step->a)
    producer--;
  if (producer-- == 0 || step->kernel == NULL || !(step->kernel->flags & KERNEL_STENCIL) ||
      chain->steps[producer].is_looped != step->is_looped)
    return;

  tally->n_pairs++;
  for (guint i = 0; i < fusions->len; i++)
    tally->n_merged +=
        clx_fusion_is_merged (fusions->pdata[i]) &&
        g_str_equal (clx_fusion_get_producer (fusions->pdata[i]), name_step (producer)) &&
        g_str_equal (clx_fusion_get_consumer (fusions->pdata[i]), name_step (position));
}

static Tally
measure (const StencilChain *chain, const Run *merged, const Run *apart)
{
  Tally tally = { 1, clx_pipeline_result_get_launches (merged->result) <
                         clx_pipeline_result_get_launches (apart->result) };

  for (guint i = 0; i < chain->n_steps; i++)
    count_pairs (chain, i, merged->result, &tally);

  return tally;
}

static gboolean
has_blocks (ClxPipelineResult *result)
{
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);

  for (guint i = 0; i < fusions->len; i++)
    if (strstr (clx_fusion_get_reason (fusions->pdata[i]), "in blocks of") != NULL)
      return TRUE;

  return FALSE;
}

/* A kernel's feature counts once for the chain, and for the pairs that the kernel ends. */
static void
count_features (const StencilChain *chain, ClxPipelineResult *result, Tally whole)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  count ("all", &whole);
  count (chain->kit->format->name, &whole);
  count ((const char *[]){ "1 axis", "2 axes", "3 axes" }[chain->kit->format->n_axes - 1], &whole);
  if (has_blocks (result))
    count ("in blocks", &whole);
  if (chain->is_plain)
    count ("all that are plain", &whole);
  for (const char *const *name = chain->features; *name != NULL; name++)
    count (*name, &whole);

  for (guint i = 0; i < chain->n_steps; i++)
    for (guint j = 0; chain->steps[i].kernel != NULL && chain->steps[i].kernel->features[j] != NULL;
         j++)
      {
        const char *name = chain->steps[i].kernel->features[j];
        gboolean is_new = g_hash_table_add (seen, (gpointer) name);
        Tally tally = { is_new, is_new && whole.n_shorter };

        count_pairs (chain, i, result, &tally);
        count (name, &tally);
      }
}

/* The true cost model may find that tiles do not pay, and a thin picture has no inner region. */
static gboolean
must_merge (const StencilChain *chain, const Trial *trial)
{
  const Format *format = chain->kit->format;

  for (guint axis = 0; axis < G_N_ELEMENTS (trial->size); axis++)
    if (axis < format->n_axes && trial->size[axis] < 12)
      return FALSE;

  /* Drivers round what is written to a normalised image in their own ways. */
  for (guint i = 0; format->storage == STORAGE_IMAGES && i < chain->n_pictures; i++)
    if (is_normalized (chain, i))
      return FALSE;

  /* A tile has no room for the gaps between rows. */
  return chain->is_plain && chain->best_phases > 0 && format->storage != STORAGE_PADDED_ROWS;
}

static void
check_merges (Tester *self, const StencilChain *chain, const Trial *trials, const Run *merged,
              const Run *apart)
{
  Tally first = measure (chain, merged, apart);

  count_features (chain, merged->result, first);
  for (guint i = 1; i < N_TRIALS; i++)
    {
      g_autofree char *name = g_strconcat ("size: ", trials[i].name, NULL);
      Tally tally = measure (chain, &merged[i], &apart[i]);

      count (name, &tally);
    }

  if (must_merge (chain, trials) && (first.n_merged == 0 || first.n_shorter == 0))
    {
      g_test_message ("Chain %u is plain, but no stencil of it is merged", chain->seed);
      g_test_fail ();
      describe (self, chain, trials);
    }
}

/* Reports the first fault, and returns whether there is none. */
static gboolean
check_runs (Tester *self, const StencilChain *chain, const Trial *trials, const Run *merged,
            const Run *apart)
{
  for (guint i = 0; i < N_TRIALS; i++)
    {
      char *fault = find_fault (chain, &trials[i], &merged[i], &apart[i]);

      if (fault != NULL)
        {
          report (self, *chain, &trials[i], fault);
          return FALSE;
        }
    }

  return TRUE;
}

static void
check_chain (Tester *self, const StencilChain *chain)
{
  g_autoptr (ClxPipeline) reference = build_pipeline (self, chain, FALSE);
  g_autoptr (ClxPipeline) pipeline = build_pipeline (self, chain, TRUE);
  Run apart[N_TRIALS] = { 0 }, merged[N_TRIALS] = { 0 };
  Trial trials[N_TRIALS];

  imitation = (Imitation){ chain->best_phases };
  for (guint i = 0; i < N_TRIALS; i++)
    trials[i] = trial_make (chain, i, self->max_reads);
  if (g_test_verbose ())
    describe (self, chain, trials);

  run_trials (self, chain, reference, trials, N_TRIALS, apart);
  run_trials (self, chain, pipeline, trials, N_TRIALS, merged);
  if (check_runs (self, chain, trials, merged, apart))
    check_merges (self, chain, trials, merged, apart);

  for (guint i = 0; i < N_TRIALS; i++)
    {
      run_clear (&apart[i]);
      run_clear (&merged[i]);
    }
}

static gboolean
print_tally (gpointer name, gpointer value, gpointer unused)
{
  const Tally *tally = value;

  g_test_message ("%5u of %5u chains have fewer launches, %5u of %5u stencils are merged: %s",
                  tally->n_shorter, tally->n_chains, tally->n_merged, tally->n_pairs,
                  (char *) name);
  return FALSE;
}

static void
test_chains (gconstpointer data)
{
  const Form *form = data;
  g_autoptr (ClxDevice) real = clx_device_get_default (NULL);
  guint n_chains = get_setting ("CLX_TEST_CHAINS", 0);
  guint step = get_setting ("CLX_TEST_STEP", 1);
  guint32 seed = get_setting ("CLX_TEST_SEED", 0);
  Tester tester;

  g_assert_nonnull (real);
  if (form->kind == CLX_DEVICE_KIND_CPU && !clx_device_takes_cpu_forms (real))
    {
      g_test_skip ("This device is never given the forms for a CPU");
      return;
    }

  if (n_chains == 0)
    {
      step = CHAINS_PER_KIT + 1;
      seed += form->first_kit * step;
      n_chains = form->n_kits;
    }

  g_test_timer_start ();
  tester_init (&tester, real, form->kind);
  tallies = g_tree_new_full ((GCompareDataFunc) (GCallback) strcmp, NULL, g_free, g_free);
  for (guint i = 0; i < n_chains; i++, seed += step)
    if (open_kit (&tester, seed / CHAINS_PER_KIT))
      {
        StencilChain chain = stencil_chain_make (tester.kit, seed);

        g_test_message ("Chain %u, after %.1f s", seed, g_test_timer_elapsed ());
        check_chain (&tester, &chain);
      }

  g_tree_foreach (tallies, print_tally, NULL);
  g_tree_unref (tallies);
  tester_clear (&tester);
}

int
main (int argc, char **argv)
{
  static const Form cpu = { CLX_DEVICE_KIND_CPU, 0, 3 }, gpu = { CLX_DEVICE_KIND_GPU, 8, 2 };

  /* Nothing is built twice, and PoCL compiles every kernel of a program to give its binary. */
  g_setenv ("CLX_DEBUG", "no-cache", FALSE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/pipeline/stencil-chains/cpu", &cpu, test_chains);
  g_test_add_data_func ("/pipeline/stencil-chains/gpu", &gpu, test_chains);
  return g_test_run ();
}
