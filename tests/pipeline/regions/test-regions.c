/* Regions of pipelines that are written by hand. With -m thorough, a CPU also runs each in the form
 * for a GPU. */

#include "workbench.h"

#include "clexec/pipeline/clx-pipeline-private.h"
#include "clexec/pipeline/run/clx-run-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"

#define HEIGHT 150
#define WIDTH 212
#define PICTURE_BYTES (sizeof (guint32) * HEIGHT * WIDTH)
#define N_REGIONS 10

#define HEAD(a, buffers)                                                                           \
  "'sources': ['reaches.cl'], 'inputs': {'a': '" a "', 'r': 'int'}, 'defaults': {'r': 3}, "        \
  "'outputs': ['z'], 'buffers': {" buffers "}, "
#define PLAIN "uint[h, w]"
#define IMAGE "image<uint>[h, w]"
#define PICTURES HEAD (PLAIN, "'b': '" PLAIN "', 'c': '" PLAIN "', 'z': '" PLAIN "'")
#define OVER(size, kernel, arguments)                                                              \
  "{'name': '" kernel "', 'kernel': '" kernel "', 'size': '" size "', 'args': [" arguments "]}"
#define RUN(kernel, arguments) OVER ("w, h", kernel, arguments)
#define AGAIN(kernel, arguments) "{'kernel': '" kernel "', 'size': 'w, h', 'args': [" arguments "]}"

#define EDITOR                                                                                     \
  PICTURES "'stages': [" OVER ("w * h", "number", "'a', 'b'") ", " RUN (                           \
      "blur", "'b', 'c', 'r'") ", " RUN ("vignette", "'c', 'z'") "]"

typedef struct
{
  const char *name;
  const char *members;
  double most_share; /* of a whole run's memory that 10 × 10 elements may take */
  const char *note;  /* a part of what explain says, if it says anything */
  guint n_axes;      /* of the input, unless 2 */
} Case;

static const Case cases[] = {
  { "keeps-ids-and-sizes-true", EDITOR, 0.02 },
  { "follows-choices-and-skipped-edges",
    PICTURES "'stages': [" RUN ("slope", "'a', 'b'") ", " RUN ("relax", "'b', 'z'") "]", 0.02 },
  { "follows-scaling",
    HEAD (PLAIN, "'b': 'uint[h / 2, w / 2]', 'z': '" PLAIN "'") "'stages': [" OVER (
        "w / 2, h / 2", "halve", "'a', 'b', 'w'") ", " RUN ("stretch", "'b', 'z'") "]",
    0.02 },
  { "follows-a-turn", HEAD (PLAIN, "'z': 'uint[w, h]'") "'stages': [" RUN ("turn", "'a', 'z'") "]",
    0.01 },
  { "takes-whole-rows-that-wrap-around", PICTURES "'stages': [" RUN ("roll", "'a', 'z'") "]",
    0.05 },
  { "keeps-vectors-aligned", PICTURES "'stages': [" OVER ("w / 4, h", "fours", "'a', 'z'") "]",
    0.02 },
  { "follows-writes-that-data-decides",
    PICTURES "'stages': [{'copy': 'a', 'into': 'z'}, " OVER ("w / 4, h", "dab", "'a', 'z'") "]",
    0.02 },
  { "passes-through-fills-and-copies",
    PICTURES "'stages': [{'fill': 'b', 'value': 'r'}, " RUN (
        "relax", "'a', 'b'") ", {'copy': 'b', 'into': 'z'}]",
    0.02 },
  { "shrinks-with-each-round-of-a-loop",
    PICTURES "'stages': [{'copy': 'a', 'into': 'z'}, {'repeat': '2 * r + 1', 'swap': ['z', 'b'], "
             "'stages': [" RUN ("relax", "'z', 'b'") "]}]",
    0.15 },
  { "cuts-images",
    HEAD (IMAGE, "'b': '" IMAGE "', 'c': '" IMAGE "', 'z': '" IMAGE "'") "'stages': [" RUN (
        "smear", "'a', 'b'") ", {'map': 'c = b + 1'}, " AGAIN ("smear", "'c', 'z'") "]",
    0.02 },
  { "cuts-one-axis",
    HEAD ("uint[n]", "'z': 'uint[n]'") "'stages': [" OVER ("n", "shift", "'a', 'z'") "]", 0.01,
    NULL, 1 },
  { "cuts-three-axes",
    HEAD ("uint[d, h, w]", "'z': 'uint[d, h, w]'") "'stages': [" OVER ("w, h, d", "deepen",
                                                                       "'a', 'z', 'd'") "]",
    0.1, NULL, 3 },
  { "reads-all-for-an-index-from-data",
    PICTURES "'stages': [" RUN ("vignette", "'a', 'b'") ", " RUN ("gather", "'b', 'z'") "]", 0.7,
    "Stage “gather” needs all of “b”, as any item of gather() may read any element of “a” (" },
  { "runs-a-barrier-whole",
    PICTURES
    "'stages': [{'kernel': 'share', 'size': 'w, h', 'local': '4, 1', 'args': ['a', 'b']}, " RUN (
        "vignette", "'b', 'z'") "]",
    0.7, "Stage “share” runs whole, as share() " },
  { "runs-a-reduction-whole",
    HEAD (PLAIN,
          "'top': 'uint', 'z': '" PLAIN "'") "'stages': [{'name': 'peak', 'reduce': 'max', 'from': "
                                             "'a', 'into': 'top'}, {'map': 'z = top - a'}]",
    0.55, "Stage “peak” runs whole, as a reduction takes every element" },
};

static ClxArray *
make_input (guint n_axes)
{
  static const gsize shapes[][3] = { { HEIGHT * WIDTH }, { HEIGHT, WIDTH }, { 20, 30, 53 } };
  g_autofree guint32 *words = g_malloc (PICTURE_BYTES);
  g_autoptr (GRand) random = g_rand_new_with_seed (n_axes);

  for (gsize i = 0; i < PICTURE_BYTES / sizeof *words; i++)
    words[i] = g_rand_int (random);
  return array_new ("uint", words, PICTURE_BYTES, shapes[n_axes - 1], n_axes);
}

/* The middle, the corners, all, nothing, and then any. */
static ClxRegion
make_region (const ClxShape *shape, guint number)
{
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  for (guint i = 0; i < shape->n_axes && number != 5; i++)
    {
      gsize length = shape->axes[i];
      gsize *size = &region.part.axes[i];

      *size = number == 0   ? 10
              : number <= 2 ? 1
              : number <= 4 ? length / 2
              : number == 6 ? 0
                            : (gsize) g_test_rand_int_range (1, (int) length + 1);
      region.origin[i] = number == 0   ? length / 2 - 3
                         : number <= 2 ? (number - 1) * (length - 1)
                         : number <= 4
                             ? (number + i) % 2 * (length - *size)
                             : (gsize) g_test_rand_int_range (0, (int) (length - *size) + 1);
    }

  return region;
}

static void
assert_holds_region (ClxMemory *found, ClxMemory *whole, const ClxRegion *region)
{
  guint n_axes = region->part.n_axes;
  g_autoptr (ClxArray) expected =
      clx_memory_read_region (whole, region->origin, n_axes, region->part.axes, n_axes, NULL, NULL);
  g_autoptr (GBytes) bytes = read_memory (found);

  g_assert_true (clx_shape_equal (clx_memory_peek_shape (found), &region->part));
  g_assert_true (G_OBJECT_TYPE (found) == G_OBJECT_TYPE (whole));
  g_assert_true (g_bytes_equal (bytes, expected->bytes));
}

static ClxMemory *
run_plainly (ClxPipeline *pipeline, GHashTable *inputs, const char *output)
{
  gboolean fusion = clx_pipeline_get_fusion (pipeline);
  g_autoptr (ClxPipelineResult) result = NULL;

  clx_pipeline_set_fusion (pipeline, FALSE);
  result = execute (pipeline, g_hash_table_ref (inputs));
  clx_pipeline_set_fusion (pipeline, fusion);
  return clx_pipeline_result_get_output (result, output, NULL);
}

static guint64
count_plans (ClxPipeline *pipeline)
{
  g_autoptr (ClxPipelineStatistics) statistics = clx_pipeline_get_statistics (pipeline, NULL);

  return clx_pipeline_statistics_get_plans (statistics);
}

/* All are in flight at once, and share one plan. Returns the result for the middle. */
static ClxPipelineResult *
check_regions (ClxPipeline *pipeline, GHashTable *inputs)
{
  g_autoptr (ClxMemory) whole = run_plainly (pipeline, inputs, "z");
  guint64 n_plans = count_plans (pipeline);
  GAsyncResult *outcomes[N_REGIONS] = { 0 };
  ClxRegion regions[N_REGIONS];
  ClxPipelineResult *middle = NULL;

  for (guint i = 0; i < N_REGIONS; i++)
    {
      guint n_axes = clx_memory_peek_shape (whole)->n_axes;

      regions[i] = make_region (clx_memory_peek_shape (whole), i);
      clx_pipeline_execute_region_async (pipeline, inputs, "z", regions[i].origin, n_axes,
                                         regions[i].part.axes, n_axes, NULL, keep_result,
                                         &outcomes[i]);
    }

  for (guint i = 0; i < N_REGIONS; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GAsyncResult) outcome = await_result (&outcomes[i]);
      g_autoptr (ClxPipelineResult) result =
          clx_pipeline_execute_region_finish (pipeline, outcome, &error);
      g_autoptr (ClxMemory) found = NULL;

      g_assert_no_error (error);
      found = clx_pipeline_result_get_output (result, "z", NULL);
      assert_holds_region (found, whole, &regions[i]);
      if (i == 0)
        middle = g_steal_pointer (&result);
    }

  g_assert_cmpuint (count_plans (pipeline), <=, n_plans + 1);
  return middle;
}

/* It does not merge, so that it compiles next to nothing. */
static ClxExplanation *
explain (ClxPipeline *pipeline, GHashTable *inputs)
{
  clx_pipeline_set_fusion (pipeline, FALSE);
  return clx_pipeline_explain (pipeline, inputs, NULL, NULL);
}

static void
assert_note (ClxExplanation *explanation, const char *output, const char *part)
{
  g_auto (GStrv) notes = clx_explanation_list_region_notes (explanation, output, NULL);

  if (part != NULL && (notes[0] == NULL || strstr (notes[0], part) == NULL))
    g_error ("“%s” lacks “%s”", notes[0], part);
  g_assert_cmpstr (notes[part != NULL], ==, NULL);
}

static void
check_case (const Case *self, gboolean as_gpu)
{
  g_autoptr (ClxPipeline) pipeline = load (self->members);
  g_autoptr (ClxArray) array = make_input (self->n_axes != 0 ? self->n_axes : 2);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (array), NULL);
  g_autoptr (ClxPipelineResult) middle = NULL;
  g_autoptr (ClxExplanation) explanation = NULL;

  clx_pipeline_get_state (pipeline)->graph->target.is_cpu &= !as_gpu;
  middle = check_regions (pipeline, inputs);
  explanation = explain (pipeline, inputs);
  g_assert_cmpfloat (clx_pipeline_result_get_peak_bytes (middle), <=,
                     self->most_share * clx_explanation_get_peak_bytes (explanation));
  assert_note (explanation, "z", self->note);
}

static void
test_case (gconstpointer data)
{
  check_case (data, FALSE);
  if (g_test_thorough () || data == cases)
    check_case (data, TRUE);
}

static void
test_merges (void)
{
  g_autoptr (ClxPipeline) pipeline = load (EDITOR);
  g_autoptr (ClxArray) array = make_input (2);
  g_autoptr (ClxBuffer) buffer = upload (array);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (buffer), NULL);
  g_autoptr (ClxPipelineResult) merged = check_regions (pipeline, inputs), apart = NULL;

  g_assert_cmpuint (clx_pipeline_result_get_launches (merged), <, 3);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (merged), <, 1.05 * PICTURE_BYTES);

  clx_pipeline_set_fusion (pipeline, FALSE);
  apart = check_regions (pipeline, inputs);
  g_assert_cmpuint (clx_pipeline_result_get_launches (apart), ==, 3);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (apart), <, 1.05 * PICTURE_BYTES);
}

static void
test_shifts (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      PICTURES "'stages': [" RUN ("shadow", "'a', 'b', 'r'") ", " RUN ("vignette", "'b', 'z'") "]");
  g_autoptr (ClxArray) array = make_input (2);

  for (int distance = -1000; distance < 100; distance += distance < -100 ? 970 : 31)
    {
      g_autoptr (GHashTable) inputs =
          clx_inputs_new ("a", CLX_VALUE (array), "r", CLX_VALUE (distance), NULL);
      g_autoptr (ClxPipelineResult) middle = check_regions (pipeline, inputs);

      g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (middle), <, PICTURE_BYTES / 4);
    }

  g_assert_cmpuint (count_plans (pipeline), ==, 2);
}

static void
test_failed_build (void)
{
  g_autoptr (ClxPipeline) pipeline = load (EDITOR);
  g_autoptr (ClxArray) array = make_input (2);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (array), NULL);
  g_autoptr (ClxPipelineResult) middle = NULL;

  spoils_fusion = TRUE;
  middle = check_regions (pipeline, inputs);
  spoils_fusion = FALSE;
  g_assert_cmpuint (clx_pipeline_result_get_launches (middle), ==, 3);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (middle), <, PICTURE_BYTES / 20);
}

static void
test_unneeded (void)
{
  g_autoptr (ClxPipeline) plain =
      load (PICTURES "'stages': [" RUN ("vignette", "'a', 'z'") ", " RUN (
          "gather", "'z', 'b'") ", {'name': 'loop', 'repeat': 2, 'swap': ['b', 'c'], 'stages': "
                                "[" RUN ("slope", "'b', 'c'") "]}]");
  g_autoptr (ClxPipeline) pipeline =
      clx_pipeline_with_outputs (plain, (const char *[]){ "b", NULL }, NULL);
  g_autoptr (ClxArray) array = make_input (2);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (array), NULL);
  g_autoptr (ClxPipelineResult) middle = NULL;
  g_autoptr (ClxExplanation) explanation = NULL;
  g_autoptr (GPtrArray) stages = NULL;

  clx_pipeline_set_profiling (pipeline, TRUE);
  middle = check_regions (pipeline, inputs);
  stages = clx_pipeline_result_list_stages (middle);
  g_assert_cmpstrv (clx_pipeline_result_get_output_names (middle), ((const char *[]){ "z", NULL }));
  g_assert_cmpuint (clx_pipeline_result_get_launches (middle), ==, 1);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (middle), ==, 2 * 100 * sizeof (guint32));
  for (guint i = 0; i < stages->len; i++)
    g_assert_cmpuint (clx_stage_record_get_runs (stages->pdata[i]), ==, i == 0);

  explanation = explain (pipeline, inputs);
  assert_note (explanation, "z", NULL);
  assert_note (explanation, "b", "Stage “gather”");
}

static void
test_changed_memory (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load (PICTURES "'stages': [{'map': 'a += 1'}, " RUN ("vignette", "'a', 'z'") "]");
  g_autoptr (ClxArray) array = make_input (2);
  g_autoptr (ClxBuffer) ours = upload (array), theirs = upload (array);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (ours), NULL);
  g_autoptr (GHashTable) others = clx_inputs_new ("a", CLX_VALUE (theirs), NULL);
  g_autoptr (ClxMemory) whole = run_plainly (pipeline, others, "z"), found = NULL;
  ClxRegion region = make_region (clx_memory_peek_shape (whole), 0);
  g_autoptr (ClxPipelineResult) result = clx_pipeline_execute_region (
      pipeline, inputs, "z", region.origin, 2, region.part.axes, 2, NULL, NULL);
  g_autoptr (ClxExplanation) explanation = explain (pipeline, inputs);

  found = clx_pipeline_result_get_output (result, "z", NULL);
  assert_holds_region (found, whole, &region);
  clx_region_init_whole (&region, &array->shape);
  assert_holds_region (CLX_MEMORY (ours), CLX_MEMORY (theirs), &region);
  assert_note (explanation, "z", "The stages that change “a” run whole");
}

static void
test_checked (void)
{
  g_autoptr (ClxPipeline) pipeline = load (PICTURES "'stages': [" RUN ("vignette", "'a', 'z'") "]");
  g_autoptr (ClxArray) array = make_input (2);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (array), NULL);
  g_autoptr (ClxExplanation) explanation = NULL;

  clx_execution_engine_set_checked (engine, TRUE);
  clx_pipeline_result_unref (check_regions (pipeline, inputs));
  explanation = explain (pipeline, inputs);
  clx_execution_engine_set_checked (engine, FALSE);
  assert_note (explanation, "z", "checked mode");
}

/* As an input that holds only @part of @array. */
static ClxPipelineResult *
run_on_part (ClxPipeline *pipeline, ClxArray *array, const ClxRegion *part, const ClxWanted *wanted,
             GError **error)
{
  ClxPipelineState *state = clx_pipeline_get_state (pipeline);
  g_autoptr (GHashTable) table = clx_inputs_new ("a", CLX_VALUE (array), NULL);
  g_autoptr (ClxInputs) whole = clx_inputs_bind (state->graph, table, CLX_PLAN_FUSED, NULL),
                        inputs = NULL;
  g_autoptr (ClxArray) view = clx_array_new_view (array, part);
  g_autoptr (ClxBuffer) buffer = upload (view);
  g_autoptr (GBytes) after = NULL;
  ClxPipelineResult *result;

  clx_array_unref (whole->data[0].array);
  whole->data[0] =
      (ClxInputData){ .allocation = clx_memory_ref_own_allocation (CLX_MEMORY (buffer), NULL),
                      .is_part = TRUE,
                      .part = *part };
  whole->has_allocations = TRUE;
  inputs = clx_inputs_for_regions (whole, state->graph, wanted);
  result = clx_run_execute (clx_run_new (state, inputs, 0, NULL, NULL, NULL), NULL, error);

  after = read_memory (buffer);
  g_assert_true (g_bytes_equal (after, clx_array_get_bytes (view)));
  return result;
}

static void
test_parts (void)
{
  const char *const members[] = { EDITOR, PICTURES "'stages': [{'map': 'a += 1'}, " RUN (
                                              "vignette", "'a', 'z'") "]" };
  g_autoptr (ClxArray) array = make_input (2);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (array), NULL);
  ClxWanted wanted = { CLX_WANT_REGION, make_region (&array->shape, 0) };
  ClxRegion part, too_little;

  clx_region_init (&part, &array->shape, (gsize[]){ 50, 61 }, 2, (gsize[]){ 70, 90 }, 2, NULL);
  clx_region_init (&too_little, &array->shape, (gsize[]){ 50, 61 }, 2, (gsize[]){ 70, 45 }, 2,
                   NULL);
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (ClxPipeline) pipeline = load (members[i]);
      g_autoptr (ClxPipelineResult) result = run_on_part (pipeline, array, &part, &wanted, NULL);
      g_autoptr (ClxMemory) found = clx_pipeline_result_get_output (result, "z", NULL);
      g_autoptr (ClxMemory) whole = run_plainly (pipeline, inputs, "z");

      assert_holds_region (found, whole, &wanted.region);
      g_assert_null (run_on_part (pipeline, array, &too_little, &wanted, &error));
      assert_says (error, CLX_ERROR_OUT_OF_RANGE, "Input “a”: the region needs more");
    }
}

static void
test_partial_sum (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      HEAD (PLAIN, "'b': '" PLAIN "', 'z': 'uint'") "'stages': [{'map': 'b = a + 1'}, {'reduce': "
                                                    "'sum', 'from': 'b', 'into': 'z'}]");
  g_autoptr (ClxArray) array = make_input (2);
  ClxRegion all;

  clx_region_init_whole (&all, &array->shape);
  for (guint i = 0; i < N_REGIONS; i++)
    {
      ClxWanted wanted = { CLX_WANT_PARTIAL_RESULT, make_region (&array->shape, i) };
      g_autoptr (ClxPipelineResult) result = run_on_part (pipeline, array, &all, &wanted, NULL);
      const gsize *origin = wanted.region.origin, *size = wanted.region.part.axes;
      guint32 sum = 0;

      for (gsize y = origin[0]; y < origin[0] + size[0]; y++)
        for (gsize x = origin[1]; x < origin[1] + size[1]; x++)
          sum += ((const guint32 *) array->data)[y * WIDTH + x] + 1;
      assert_words (read_output (result, "z"), sum);
    }
}

static void
test_mistakes (void)
{
  g_autoptr (ClxPipeline) pipeline = load (EDITOR);
  g_autoptr (ClxArray) array = make_input (2);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (array), NULL);
  g_autoptr (ClxExplanation) explanation = explain (pipeline, inputs);
  g_autoptr (GError) error = NULL;
  const gsize origin[] = { HEIGHT - 1, 0 }, shape[] = { 2, 2 };

  g_assert_null (
      clx_pipeline_execute_region (pipeline, inputs, "b", shape, 2, shape, 2, NULL, &error));
  assert_refused (&error, CLX_ERROR_NOT_FOUND, "no output “b”");
  g_assert_null (
      clx_pipeline_execute_region (pipeline, inputs, "z", shape, 1, shape, 2, NULL, &error));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "Output “z”", "2 axes");
  g_assert_null (
      clx_pipeline_execute_region (pipeline, inputs, "z", origin, 2, shape, 2, NULL, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "Output “z”", "from index 149");
  g_assert_null (
      clx_pipeline_execute_region (pipeline, NULL, "z", shape, 2, shape, 2, NULL, &error));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "Input “a”");
  g_assert_null (clx_explanation_list_region_notes (explanation, "b", &error));
  assert_refused (&error, CLX_ERROR_NOT_FOUND, "no output “b”");
}

int
main (int argc, char **argv)
{
  g_autofree char *path = NULL, *source = NULL;

  workbench_init (&argc, &argv);
  path = g_test_build_filename (G_TEST_DIST, "pipeline", "regions", "reaches.cl", NULL);
  g_assert_true (g_file_get_contents (path, &source, NULL, NULL));
  g_object_unref (write_file ("reaches.cl", source));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strconcat ("/pipeline/regions/", cases[i].name, NULL);

      g_test_add_data_func (name, &cases[i], test_case);
    }

  g_test_add_func ("/pipeline/regions/merges-or-not-on-device-memory", test_merges);
  g_test_add_func ("/pipeline/regions/follow-a-shift-that-is-an-input", test_shifts);
  g_test_add_func ("/pipeline/regions/stay-small-if-a-merge-does-not-build", test_failed_build);
  g_test_add_func ("/pipeline/regions/leave-out-stages-for-other-outputs", test_unneeded);
  g_test_add_func ("/pipeline/regions/change-the-callers-memory-whole", test_changed_memory);
  g_test_add_func ("/pipeline/regions/run-whole-in-checked-mode", test_checked);
  g_test_add_func ("/pipeline/regions/take-a-part-for-an-input", test_parts);
  g_test_add_func ("/pipeline/regions/sum-a-part", test_partial_sum);
  g_test_add_func ("/pipeline/regions/refuse-mistakes", test_mistakes);
  return workbench_run ();
}
