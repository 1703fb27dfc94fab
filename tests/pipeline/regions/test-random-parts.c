/* For generated pipelines, a region and a run in strips must give the same bytes as that part of a
 * whole run of the stages one by one.
 *
 * CLX_TEST_CHAINS says how many pipelines of each kind to run, from CLX_TEST_SEED on and
 * CLX_TEST_STEP apart. Consecutive chains of stencils share their kernels. */

#include "assorted.h"
#include "fusion/chain-tester.h"
#include "parts.h"

#include "clexec/runtime/device/clx-device-private.h"
#include "tests/plan/imitation.h"

#define N_SIZES 3

typedef struct
{
  ClxDeviceKind kind;      /* that the kernels are generated for */
  guint first_kit, n_kits; /* of the sample */
} Form;

typedef struct
{
  Tester *tester;
  StencilChain chain;
  Trial trials[N_SIZES];
} Stencils;

static void
report_tally (const PartsTally *tally)
{
  g_test_message ("%u of %u regions took less memory than their whole output", tally->n_smaller,
                  tally->n_regions);
  g_test_message ("%u of %u runs went in strips", tally->n_in_strips, tally->n_runs);
  g_assert_cmpuint (tally->n_smaller, >, 0);
  g_assert_cmpuint (tally->n_in_strips, >, 0);
}

static GHashTable *
make_stencil_inputs (const Subject *subject, guint trial)
{
  const Stencils *self = subject->data;
  ClxMemory *memories[MAX_PICTURES] = { NULL };
  GHashTable *inputs = make_inputs (self->tester, &self->chain, &self->trials[trial], memories);

  for (guint i = 0; i < MAX_PICTURES; i++)
    g_clear_object (&memories[i]);
  return inputs;
}

/* No kernel writes the padding of rows. */
static gsize
count_stencil_columns (const Subject *subject, guint trial, const char *output)
{
  const Stencils *self = subject->data;

  return self->trials[trial].size[0] * self->chain.kit->format->n_channels;
}

static void
check_stencils (Tester *tester, guint32 seed, PartsTally *tally)
{
  Stencils self = { tester, stencil_chain_make (tester->kit, seed) };
  g_autoptr (ClxPipeline) pipeline = build_pipeline (tester, &self.chain, TRUE);
  g_autoptr (ClxPipeline) reference = build_pipeline (tester, &self.chain, FALSE);
  Subject subject = {
    pipeline, reference, seed, N_SIZES, &self, make_stencil_inputs, count_stencil_columns,
  };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *fault = NULL;
  guint trial = 0;

  /* The first two kinds of trial are the large ones. */
  for (guint i = 0; i < N_SIZES; i++)
    self.trials[i] =
        trial_make (&self.chain, i == 0 ? seed % 2 : 2 + (seed + 3 * i) % (N_TRIALS - 2),
                    tester->max_reads / 4);

  imitation = (Imitation){ self.chain.best_phases };
  fault = parts_check_regions (&subject, tally, &trial);
  if (fault == NULL)
    fault = parts_check_strips (&subject, trial, self.chain.is_plain, tally);
  imitation = (Imitation){ 0 };
  if (fault == NULL)
    return;

  append_chain (text, &self.chain, &self.trials[trial]);
  g_test_message ("Chain %u fails. %s\n%s", seed, fault, text->str);
  g_test_fail ();
}

static void
test_stencils (gconstpointer data)
{
  const Form *form = data;
  const ClxDevice *real = clx_context_get_device (context);
  guint n_chains = get_setting ("CLX_TEST_CHAINS", 0), step = get_setting ("CLX_TEST_STEP", 1);
  guint32 seed = get_setting ("CLX_TEST_SEED", 0);
  PartsTally tally = { 0 };
  Tester tester;

  if (form->kind == CLX_DEVICE_KIND_CPU && !clx_device_takes_cpu_forms (real))
    {
      g_test_skip ("This device is never given the forms for a CPU");
      return;
    }

  if (n_chains == 0)
    {
      step = CHAINS_PER_KIT + 1;
      seed += real->cannot_pass_samplers ? 0 : form->first_kit * step; /* 0 has no images */
      n_chains = form->n_kits;
    }

  tester_init (&tester, real, form->kind);
  for (guint i = 0; i < n_chains; i++, seed += step)
    if (open_kit (&tester, seed / CHAINS_PER_KIT))
      {
        g_test_message ("Chain %u, after %.1f s", seed, g_test_timer_elapsed ());
        check_stencils (&tester, seed, &tally);
      }

  report_tally (&tally);
  tester_clear (&tester);
}

/* A tall picture, a wide one, and one that is smaller than a stencil. */
static GHashTable *
make_assorted_inputs (const Subject *subject, guint trial)
{
  static const guint least[N_SIZES][2] = { { 150, 20 }, { 12, 70 }, { 1, 1 } };
  guint32 seed = subject->seed * N_SIZES + trial;
  g_autoptr (GRand) rand = g_rand_new_with_seed (~seed);
  gsize height = least[trial][0] + g_rand_int_range (rand, 0, least[trial][0] + 3);
  gsize width = least[trial][1] + g_rand_int_range (rand, 0, least[trial][1] + 3);

  return assorted_make_inputs (seed, height, width, g_rand_int_range (rand, 0, 4) == 0);
}

static void
check_assorted (guint32 seed, PartsTally *tally)
{
  gboolean is_local;
  g_autofree char *members = assorted_describe (seed, &is_local);
  g_autoptr (ClxPipeline) pipeline = load (members), reference = load (members);
  Subject subject = { pipeline, reference, seed, N_SIZES, NULL, make_assorted_inputs };
  g_autofree char *fault = NULL;
  guint trial = 0;

  clx_pipeline_set_fusion (reference, FALSE);
  clx_pipeline_set_fusion (pipeline, seed % 4 != 1);
  fault = parts_check_regions (&subject, tally, &trial);
  if (fault == NULL)
    fault = parts_check_strips (&subject, trial, is_local, tally);
  if (fault == NULL)
    fault = parts_check_strips (&subject, ++trial, FALSE, tally);
  if (fault == NULL)
    return;

  g_test_message ("Pipeline %u fails in trial %u. %s\n%s", seed, trial, fault, members);
  g_test_fail ();
}

static void
test_assorted (void)
{
  guint n_chains = get_setting ("CLX_TEST_CHAINS", FIXTURE_SIZE (6, 3));
  guint step = get_setting ("CLX_TEST_STEP", 1);
  guint32 seed = get_setting ("CLX_TEST_SEED", 0);
  PartsTally tally = { 0 };

  for (guint i = 0; i < n_chains; i++, seed += step)
    {
      g_test_message ("Pipeline %u, after %.1f s", seed, g_test_timer_elapsed ());
      check_assorted (seed, &tally);
    }

  report_tally (&tally);
}

int
main (int argc, char **argv)
{
  static const Form cpu = { CLX_DEVICE_KIND_CPU, 0, 1 }, gpu = { CLX_DEVICE_KIND_GPU, 8, 1 };

  /* PoCL compiles every kernel of a program to give its binary. */
  g_setenv ("CLX_DEBUG", "no-cache", FALSE);
  workbench_init (&argc, &argv);
  assorted_init ();
  g_test_timer_start ();
  g_test_add_func ("/pipeline/random-parts/assorted", test_assorted);
  g_test_add_data_func ("/pipeline/random-parts/stencils/cpu", &cpu, test_stencils);
  g_test_add_data_func ("/pipeline/random-parts/stencils/gpu", &gpu, test_stencils);
  return workbench_run ();
}
