#include "tests/plan/imitation.h"
#include "workbench.h"

/* Runs loops with several rounds in one kernel, and chains of stencils, beside their plain runs. */

#define WIDTH FIXTURE_SIZE (150, 21)
#define HEIGHT FIXTURE_SIZE (71, 41)
#define N_IN_FLIGHT 12

/* clang-format off */
static const char source[] =
    "#define STEP(name) kernel void name (global const uint *a, global uint *out, int w, int h, int k)\n"
    "#define HERE int x = get_global_id (0), y = get_global_id (1), i = y * w + x;\n"
    "#define AT(dx, dy) a[clamp (y + dy, 0, h - 1) * w + clamp (x + dx, 0, w - 1)]\n"
    "STEP (clamped) { HERE out[i] = AT (-1, 0) + 3 * AT (1, 0) + 5 * AT (0, -1) + 8 * AT (0, 1) + k; }\n"
    "STEP (inner) { HERE if (x > 0 && y > 0 && x < w - 1 && y < h - 1)\n"
    "  out[i] = a[i - 1] + 3 * a[i + 1] + 5 * a[i - w] + 8 * a[i + w] + k; }\n"
    "STEP (box) { HERE uint sum = 0; for (int d = -k; d <= k; d++) sum = 3 * sum + AT (0, d); out[i] = sum; }\n"
    "STEP (scale) { HERE out[i] = a[i] * 7 + k; }\n";
/* clang-format on */

#define STEP_AS(name, kernel, from, into, k)                                                       \
  "{'name': '" name "', 'kernel': '" kernel "', 'size': 'w, h', 'args': ['" from "', '" into       \
  "', 'w', 'h', '" k "']}"
#define STEP(kernel, from, into) STEP_AS (into, kernel, from, into, "k")
#define LOOP(body) "{'name': 'loop', 'repeat': 'rounds', 'swap': ['a', 'b'], 'stages': [" body "]}"

/* The inputs a and b, which loops swap, differ in their borders. */
static ClxPipeline *
load_stages (const char *outputs, const char *stages)
{
  g_autoptr (GFile) file = write_file ("steps.cl", source);
  g_autofree char *members = g_strdup_printf (
      "'sources': ['steps.cl'], 'inputs': {'a': 'uint[h, w]', 'b': 'uint[h, w]', 'rounds': 'long', "
      "'k': 'int'}, 'buffers': {'t': 'uint[h, w]', 'u': 'uint[h, w]'}, 'outputs': [%s], "
      "'stages': [%s]",
      outputs, stages);

  return load (members);
}

static ClxArray *
make_noise (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  gsize n_words = (gsize) WIDTH * HEIGHT;
  g_autofree guint32 *words = g_new (guint32, n_words);

  for (gsize i = 0; i < n_words; i++)
    words[i] = g_rand_int (random);
  return array_new ("uint", words, n_words * sizeof *words, CLX_SIZE (HEIGHT, WIDTH));
}

typedef struct
{
  GHashTable *inputs;
  ClxBuffer *on_device[2];
} Run;

static void
run_clear (Run *run)
{
  g_clear_pointer (&run->inputs, g_hash_table_unref);
  g_clear_object (&run->on_device[0]);
  g_clear_object (&run->on_device[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static Run
prepare (gint64 rounds, int k, gboolean on_device)
{
  g_autoptr (ClxArray) a = make_noise (2 * k), b = make_noise (2 * k + 1);
  Run run = { NULL, { on_device ? upload (a) : NULL, on_device ? upload (b) : NULL } };

  run.inputs = clx_inputs_new ("a", on_device ? CLX_VALUE (run.on_device[0]) : CLX_VALUE (a), "b",
                               on_device ? CLX_VALUE (run.on_device[1]) : CLX_VALUE (b), "rounds",
                               CLX_VALUE (rounds), "k", CLX_VALUE (k), NULL);
  return run;
}

static void
assert_same_memory (gpointer found, gpointer expected)
{
  g_autoptr (GBytes) a = read_memory (found), b = read_memory (expected);

  g_assert_true (g_bytes_equal (a, b));
}

/* @result is that of @run, which was prepared with the same numbers. */
static void
assert_as_plain (ClxPipeline *pipeline, ClxPipelineResult *result, const Run *run, gint64 rounds,
                 int k)
{
  g_auto (Run) plain = prepare (rounds, k, run->on_device[0] != NULL);
  g_autoptr (ClxPipelineResult) expected = NULL;

  clx_pipeline_set_fusion (pipeline, FALSE);
  expected = execute (pipeline, g_hash_table_ref (plain.inputs));
  clx_pipeline_set_fusion (pipeline, TRUE);

  for (const char *const *name = clx_pipeline_result_get_output_names (result); *name != NULL;
       name++)
    {
      g_autoptr (GBytes) a = read_output (result, *name), b = read_output (expected, *name);

      if (!g_bytes_equal (a, b))
        g_error ("“%s” differs after %" G_GINT64_FORMAT " rounds", *name, rounds);
    }

  for (guint i = 0; run->on_device[0] != NULL && i < 2; i++)
    assert_same_memory (run->on_device[i], plain.on_device[i]);
}

typedef struct
{
  const char *name;
  const char *outputs;
  const char *stages;
  guint best_phases;
  guint n_rounds; /* of a sweep */
  gboolean ends_plainly;
  guint n_cuts; /* between the kernels of a plain round */
} Case;

static const Case cases[] = {
  { "clamped", "'a'", LOOP (STEP ("clamped", "a", "b")), 4, 4, FALSE },
  { "both-outputs", "'a', 'b'", LOOP (STEP ("clamped", "a", "b")), 3, 3, TRUE },
  { "skipped-borders", "'a'", LOOP (STEP ("inner", "a", "b")), 4, 4, FALSE },
  { "skipped-borders-of-both-outputs", "'a', 'b'", LOOP (STEP ("inner", "b", "a")), 4, 4, TRUE },
  { "temporary", "'a', 't'",
    "{'fill': 't', 'value': 5}, " LOOP (STEP ("clamped", "a", "t") ", " STEP ("clamped", "t", "b")),
    4, 2, TRUE },
  { "temporary-with-borders", "'a'",
    "{'copy': 'b', 'into': 't'}, " LOOP (STEP ("inner", "a", "t") ", " STEP ("inner", "t", "b")), 4,
    2, FALSE, 1 },
  { "temporary-with-zeros", "'a'", LOOP (STEP ("inner", "a", "t") ", " STEP ("clamped", "t", "b")),
    4, 2, FALSE },
};

static guint64
get_runs (ClxPipelineResult *result, const char *stage)
{
  g_autoptr (ClxStageRecord) record = clx_pipeline_result_get_stage (result, stage, NULL);

  return clx_stage_record_get_runs (record);
}

static void
test_rounds (gconstpointer data)
{
  const Case *test = data;
  const guint n = test->n_rounds, counts[] = { 0, 1, n, n + 1, 2 * n + 3, 3 * n };
  g_autoptr (ClxPipeline) pipeline = load_stages (test->outputs, test->stages);

  imitation = (Imitation){ test->best_phases };
  for (guint i = 0; i < 2 * G_N_ELEMENTS (counts); i++)
    {
      guint rounds = counts[i / 2], on_device = i % 2;
      guint n_sweeps = (rounds - (rounds > 0 && (test->ends_plainly || on_device))) / n;
      g_auto (Run) run = prepare (rounds, 1, on_device);
      g_autoptr (ClxExplanation) foreseen = clx_pipeline_explain (pipeline, run.inputs, NULL, NULL);
      g_autoptr (ClxPipelineResult) result = execute (pipeline, g_hash_table_ref (run.inputs));

      assert_as_plain (pipeline, result, &run, rounds, 1);
      g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==,
                        n_sweeps + (rounds - n_sweeps * n) * (1 + test->n_cuts));
      g_assert_cmpuint (clx_explanation_get_launches (foreseen), ==,
                        clx_pipeline_result_get_launches (result));
    }
}

static void
test_nested (void)
{
  g_autoptr (ClxPipeline) pipeline = load_stages (
      "'a', 'u'", "{'name': 'outer', 'repeat': 3, 'stages': [" STEP ("scale", "b", "u") ", " LOOP (
                      STEP ("inner", "a", "b")) ", {'map': 'a += u'}]}");
  g_auto (Run) run = prepare (12, 1, FALSE);
  g_autoptr (ClxPipelineResult) result = NULL;

  imitation = (Imitation){ 4 };
  result = execute (pipeline, g_hash_table_ref (run.inputs));
  assert_as_plain (pipeline, result, &run, 12, 1);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 3 * (1 + 2 + 4 + 1));
  g_assert_cmpuint (get_runs (result, "b"), ==, 3 * 12);
}

/* Both buffers are overwritten again and again, but t keeps its border from the first time. */
static void
test_reused_buffers (void)
{
  g_autoptr (ClxPipeline) pipeline = load_stages (
      "'t', 'u'",
      STEP_AS ("1", "clamped", "a", "t", "k") ", " STEP_AS (
          "2", "clamped", "t", "u",
          "k") ", " STEP_AS ("3", "clamped", "u", "t",
                             "k") ", " STEP_AS ("4", "clamped", "t", "u",
                                                "k") ", " STEP_AS ("5", "inner", "u", "t",
                                                                   "k") ", " STEP_AS ("6",
                                                                                      "clamped",
                                                                                      "t", "u",
                                                                                      "k"));
  g_auto (Run) run = prepare (0, 1, FALSE);
  g_autoptr (ClxPipelineResult) result = NULL;

  imitation = (Imitation){ 3 };
  result = execute (pipeline, g_hash_table_ref (run.inputs));
  assert_as_plain (pipeline, result, &run, 0, 1);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), <=, 3);
}

static void
test_in_flight (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load_stages ("'u'", LOOP (STEP ("inner", "a", "b")) ", " STEP (
                              "clamped", "a", "t") ", " STEP ("clamped", "t", "u"));
  GAsyncResult *slots[N_IN_FLIGHT] = { NULL };
  Run runs[N_IN_FLIGHT];

  imitation = (Imitation){ 4 };
  for (int i = 0; i < N_IN_FLIGHT; i++)
    runs[i] = prepare (i, i, i % 3 == 0);
  for (int i = 0; i < N_IN_FLIGHT; i++)
    clx_pipeline_execute_async (pipeline, runs[i].inputs, NULL, keep_result, &slots[i]);
  for (int i = 0; i < N_IN_FLIGHT; i++)
    await_result (&slots[i]);

  for (int i = 0; i < N_IN_FLIGHT; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (ClxPipelineResult) result =
          clx_pipeline_execute_finish (pipeline, slots[i], &error);

      g_assert_no_error (error);
      g_assert_cmpuint (clx_pipeline_result_get_launches (result), <=, 1 + MIN (i, 6));
      assert_as_plain (pipeline, result, &runs[i], i, i);
      run_clear (&runs[i]);
      g_object_unref (slots[i]);
    }
}

typedef struct
{
  GCancellable *cancellable;
  guint64 round;
} Watch;

static void
on_progress (ClxPipeline *pipeline, const char *loop, guint64 round, guint64 repeat, Watch *watch)
{
  g_assert_cmpuint (round, >, watch->round);
  g_assert_cmpuint (round, <=, repeat);
  watch->round = round;
  g_cancellable_cancel (watch->cancellable);
}

static void
test_account (void)
{
  g_autoptr (ClxPipeline) pipeline = load_stages ("'a'", LOOP (STEP ("clamped", "a", "b")));
  g_auto (Run) run = prepare (8, 1, FALSE), endless = prepare (G_MAXINT64, 1, FALSE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (ClxStageRecord) loop = NULL, step = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GError) error = NULL;
  Watch watch = { NULL };

  imitation = (Imitation){ 4 };
  g_signal_connect (pipeline, "progress", G_CALLBACK (on_progress), &watch);
  clx_pipeline_set_profiling (pipeline, TRUE);
  result = execute (pipeline, g_hash_table_ref (run.inputs));
  loop = clx_pipeline_result_get_stage (result, "loop", NULL);
  step = clx_pipeline_result_get_stage (result, "b", NULL);
  g_assert_cmpuint (watch.round, ==, 8);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 2);
  g_assert_cmpuint (clx_stage_record_get_rounds (loop), ==, 8);
  g_assert_cmpuint (clx_stage_record_get_runs (step), ==, 8);
  g_assert_cmpint (clx_stage_record_get_duration_ns (step, NULL), >, 0);
  if (fixture_has_device_clock ())
    g_assert_cmpint (clx_stage_record_get_duration_ns (loop, NULL), >=,
                     clx_stage_record_get_duration_ns (step, NULL));

  watch = (Watch){ cancellable };
  g_assert_null (clx_pipeline_execute (pipeline, endless.inputs, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (clx_pipeline_close (pipeline, NULL, NULL));
}

static void
test_flag (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      "'inputs': {'x': 'uint[n]'}, 'buffers': {'y': 'uint[n]', 'more': 'int'}, 'outputs': ['x'], "
      "'stages': [{'fill': 'more', 'value': 0}, {'repeat': 99, 'while': 'more', 'check_every': 7, "
      "'swap': ['x', 'y'], 'stages': [" STAGE ("stencil", "x", "y", "0") "]}]");
  g_autoptr (ClxArray) x = count_from (0, 1000);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GPtrArray) fusions = NULL;

  imitation = (Imitation){ 4 };
  result = execute (pipeline, INPUT_X (x));
  fusions = clx_pipeline_result_list_fusions (result);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 7);
  g_assert_cmpstr (clx_fusion_get_reason (fusions->pdata[fusions->len - 1]), ==,
                   "The rounds of “loop” run one by one: a flag may end the loop");
}

static guint64
count_builds (void)
{
  g_autoptr (ClxProgramCacheStatistics) statistics =
      clx_context_get_program_cache_statistics (context, NULL);

  return clx_program_cache_statistics_get_misses (statistics) +
         clx_program_cache_statistics_get_disk_hits (statistics);
}

/* Returns how many programs it took. There are more radii than the pipeline keeps plans. */
static guint64
move_slider (ClxPipeline *pipeline, guint n_launches)
{
  guint64 n_builds = 0;

  for (int radius = 1; radius <= 20; radius++)
    {
      g_auto (Run) run = prepare (0, radius, FALSE);
      guint64 before = count_builds ();
      g_autoptr (ClxPipelineResult) result = execute (pipeline, g_hash_table_ref (run.inputs));

      n_builds += count_builds () - before;
      assert_as_plain (pipeline, result, &run, 0, radius);
      if (radius <= 8)
        g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, n_launches);
    }

  return n_builds;
}

static void
test_slider (gconstpointer spoils)
{
  g_autoptr (ClxPipeline) pipeline =
      load_stages ("'u'", STEP ("scale", "a", "t") ", " STEP ("box", "t", "u"));

  imitation = (Imitation){ 4 };
  spoils_fusion = spoils != NULL;
  g_assert_cmpuint (move_slider (pipeline, 1 + spoils_fusion), <=,
                    fixture_doubles_local_memory () ? 12 : 6);
  g_assert_cmpuint (move_slider (pipeline, 1 + spoils_fusion), ==, 0);
  spoils_fusion = FALSE;
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/sweeps/equal-plain-rounds/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_rounds);
    }

  g_test_add_func ("/sweeps/start-anew-in-an-outer-loop", test_nested);
  g_test_add_func ("/sweeps/serve-many-runs-in-flight", test_in_flight);
  g_test_add_func ("/sweeps/are-counted-timed-and-cancelled", test_account);
  g_test_add_func ("/sweeps/leave-a-loop-with-a-flag-alone", test_flag);
  g_test_add_func ("/tiles/take-turns-with-two-buffers", test_reused_buffers);
  g_test_add_data_func ("/slider/builds-for-few-radii", NULL, test_slider);
  g_test_add_data_func ("/slider/does-not-repeat-a-failed-build", "spoils", test_slider);
  return workbench_run ();
}
