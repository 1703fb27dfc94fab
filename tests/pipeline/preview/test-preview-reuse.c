#include "viewer.h"

#include "random-graph.h"

#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"

/* What a preview keeps and what it runs again. The viewer checks every picture.
 *
 * CLX_TEST_RUNS says how many random changes to make, and CLX_TEST_SEED which graph comes first. */

#define HEIGHT 48
#define WIDTH 64
#define FLOATS_BYTES ((guint64) HEIGHT * WIDTH * 16)
#define FROM_SHARPEN "Sharpen, Exposure, Colour"
#define FROM_BLUR "Blur across, Blur down, " FROM_SHARPEN
#define EVERYTHING "Unpack, " FROM_BLUR
#define CHANGES_FOR_GRAPH 100

#define NAMED(name, kernel, a, b, out, k)                                                          \
  "{'name': '" name "', 'kernel': '" kernel "', 'size': 'n', 'args': ['" a "', '" b "', '" out     \
  "', " k ", 'n']}"
#define SLIDERS "'inputs': {'x': 'uint[n]', 'p': 'uint', 'q': 'uint'}, 'outputs': ['y'], "
#define BUFFERS "'buffers': {'s': 'uint[n]', 't': 'uint[n]', 'y': 'uint[n]'}, "

static ClxPipeline *editor;

static Viewer *
open_photo (void)
{
  Viewer *viewer = viewer_new_for_editor (editor);

  viewer_set_array (viewer, "photo", make_noise ("uchar4", HEIGHT, WIDTH));
  return viewer;
}

static void
assert_move_runs (Viewer *viewer, const char *slider, const char *stages)
{
  static int n_moves;

  viewer_set (viewer, slider,
              CLX_VALUE (g_str_equal (slider, "p") || g_str_equal (slider, "q")
                             ? 2.0 + ++n_moves
                             : 1.015 + ++n_moves % 97 / 100.0));
  assert_runs (viewer, stages);
}

static guint64
count_launches (Viewer *viewer)
{
  return clx_pipeline_result_get_launches (clx_preview_get_result (viewer->preview));
}

static void
move_each_slider (Viewer *viewer)
{
  assert_runs (viewer, EVERYTHING);
  assert_move_runs (viewer, "saturation", "Colour");
  g_assert_cmpuint (count_launches (viewer), ==, 1);
  assert_move_runs (viewer, "stops", "Exposure, Colour");
  assert_move_runs (viewer, "amount", FROM_SHARPEN);
  assert_move_runs (viewer, "radius", FROM_BLUR);
  assert_move_runs (viewer, "saturation", "Colour");
}

static void
test_sliders (void)
{
  g_autoptr (Viewer) viewer = open_photo ();

  move_each_slider (viewer);
  viewer_set_array (viewer, "photo", make_noise ("uchar4", HEIGHT, WIDTH));
  assert_runs (viewer, EVERYTHING);
}

static void
drag_sliders (Viewer *viewer)
{
  assert_runs (viewer, EVERYTHING);
  for (guint i = 0; i < 3; i++)
    {
      assert_move_runs (viewer, "stops", "Exposure, Colour");
      g_assert_cmpuint (count_launches (viewer), ==, i < 2 ? 2 : 1);
    }
  for (guint i = 0; i < 3; i++)
    assert_move_runs (viewer, "saturation", i == 0 ? "Exposure, Colour" : "Colour");
  for (guint i = 0; i < 3; i++)
    {
      assert_move_runs (viewer, "amount", FROM_SHARPEN);
      g_assert_cmpuint (count_launches (viewer), ==, i < 2 ? 3 : 1);
    }
}

static void
test_drag (void)
{
  guint64 before = get_active_bytes ();
  g_autoptr (Viewer) viewer = open_photo ();

  drag_sliders (viewer);
  for (guint i = 0; i < 3; i++)
    {
      viewer_set_array (viewer, "photo", make_noise ("uchar4", HEIGHT, WIDTH));
      assert_runs (viewer, EVERYTHING);
      g_assert_cmpint (get_active_bytes () - before > FLOATS_BYTES, ==, i < 2);
    }

  viewer_set_region (viewer, CLX_SIZE (20, 30), CLX_SIZE (8, 9));
  drag_sliders (viewer);
  for (gsize left = 0; left < 3; left++)
    {
      viewer_set_region (viewer, CLX_SIZE (0, 20 * left), CLX_SIZE (8, 9));
      assert_runs (viewer, EVERYTHING);
      g_assert_cmpint (count_launches (viewer) >= 5, ==, left < 2);
    }
}

static void
test_region (void)
{
  guint64 before = get_active_bytes ();
  g_autoptr (Viewer) viewer = open_photo ();

  viewer_set_region (viewer, CLX_SIZE (20, 30), CLX_SIZE (8, 9));
  move_each_slider (viewer);
  g_assert_cmpuint (get_active_bytes () - before, <, FLOATS_BYTES);

  viewer_set_region (viewer, CLX_SIZE (21, 31), CLX_SIZE (2, 2));
  assert_runs (viewer, "Colour");
  viewer_set_region (viewer, CLX_SIZE (0, 0), CLX_SIZE (8, 9));
  assert_runs (viewer, EVERYTHING);
  viewer_set_region (viewer, CLX_AUTO, CLX_AUTO);
  assert_runs (viewer, EVERYTHING);
  viewer_set_region (viewer, CLX_SIZE (HEIGHT - 1, WIDTH - 1), CLX_SIZE (1, 1));
  assert_runs (viewer, "Colour");
}

static void
test_bound (void)
{
  guint64 before = get_active_bytes (), photo_bytes;
  g_autoptr (Viewer) viewer = open_photo ();

  clx_preview_set_max_kept_bytes (viewer->preview, FLOATS_BYTES);
  assert_runs (viewer, EVERYTHING);
  assert_move_runs (viewer, "saturation", "Colour");
  assert_move_runs (viewer, "amount", EVERYTHING);
  assert_move_runs (viewer, "amount", FROM_SHARPEN);
  assert_move_runs (viewer, "saturation", EVERYTHING);
  assert_move_runs (viewer, "saturation", "Colour");

  /* What is kept of the whole picture serves a region only while it fits. */
  clx_preview_set_max_kept_bytes (viewer->preview, FLOATS_BYTES - 1);
  viewer_set_region (viewer, CLX_SIZE (0, 0), CLX_SIZE (4, 4));
  assert_runs (viewer, EVERYTHING);
  viewer_set_region (viewer, CLX_AUTO, CLX_AUTO);
  assert_runs (viewer, EVERYTHING);
  assert_move_runs (viewer, "saturation", EVERYTHING);
  photo_bytes = get_active_bytes () - before;
  g_assert_cmpuint (photo_bytes, <, FLOATS_BYTES / 2);

  clx_preview_set_max_kept_bytes (viewer->preview, 2 * FLOATS_BYTES + 1);
  assert_move_runs (viewer, "stops", EVERYTHING);
  g_assert_cmpuint (get_active_bytes () - before, ==, photo_bytes + 2 * FLOATS_BYTES);
  g_assert_true (clx_preview_close (viewer->preview, NULL, NULL));
  g_assert_cmpuint (get_active_bytes (), ==, before);
}

/* The viewer's own plain run comes first, and is not limited. */
static void
assert_runs_within (Viewer *viewer, guint64 capacity_bytes, const char *stages)
{
  ClxRuntime *runtime = clx_context_get_runtime (context);
  guint64 usual_bytes = runtime->allocations.capacity_bytes;

  viewer_commit (viewer);
  g_assert_true (clx_memory_pool_trim (clx_context_get_memory_pool (context), 0, NULL));
  runtime->allocations.capacity_bytes = capacity_bytes;
  assert_runs (viewer, stages);
  runtime->allocations.capacity_bytes = usual_bytes;
}

static void
test_crowded_device (void)
{
  guint64 before = get_active_bytes (), capacity_bytes = before + 11 * FLOATS_BYTES / 4;
  g_autoptr (Viewer) viewer = open_photo ();

  assert_runs_within (viewer, capacity_bytes, EVERYTHING);
  g_assert_cmpuint (get_active_bytes (), ==, before);
  viewer_set (viewer, "saturation", CLX_VALUE (2));
  assert_runs_within (viewer, capacity_bytes, EVERYTHING);

  viewer_set_region (viewer, CLX_SIZE (3, 3), CLX_SIZE (4, 4));
  assert_runs_within (viewer, capacity_bytes, EVERYTHING);
  viewer_set (viewer, "saturation", CLX_VALUE (3));
  assert_runs_within (viewer, capacity_bytes, "Colour");

  viewer_set_region (viewer, CLX_AUTO, CLX_AUTO);
  assert_runs_within (viewer, capacity_bytes, EVERYTHING);
  viewer_set_array (viewer, "photo", make_noise ("uchar4", HEIGHT / 2, WIDTH));
  assert_runs_within (viewer, capacity_bytes, EVERYTHING);
  viewer_set (viewer, "saturation", CLX_VALUE (1));
  assert_runs_within (viewer, capacity_bytes, "Colour");
}

static void
test_strips (void)
{
  guint64 before = get_active_bytes ();
  g_autoptr (Viewer) viewer = open_photo ();
  ClxPipelineResult *result;

  assert_runs_within (viewer, before + FLOATS_BYTES / (fixture_doubles_local_memory () ? 3 : 5),
                      EVERYTHING);
  result = clx_preview_get_result (viewer->preview);
  g_assert_cmpuint (clx_pipeline_result_get_strips (result), >, 1);
  g_assert_cmpuint (count_launches (viewer), >=, clx_pipeline_result_get_strips (result));
}

static void
test_figures (void)
{
  g_autoptr (ClxPipeline) timed = load_editor ();
  g_autoptr (Viewer) viewer = viewer_new_for_editor (timed);
  g_autoptr (ClxPipelineStatistics) statistics = NULL;
  g_autoptr (GPtrArray) stages = NULL;
  g_autoptr (ClxArray) array = NULL;
  ClxPipelineResult *result;
  gint64 end_ns = 0;

  clx_pipeline_set_profiling (timed, TRUE);
  viewer_set_array (viewer, "photo", make_noise ("uchar4", HEIGHT, WIDTH));
  assert_runs (viewer, EVERYTHING);
  assert_move_runs (viewer, "amount", FROM_SHARPEN);

  result = clx_preview_get_result (viewer->preview);
  stages = clx_pipeline_result_list_stages (result);
  g_assert_cmpuint (stages->len, ==, 6);
  for (guint i = 0; i < stages->len && fixture_has_device_clock (); i++)
    {
      gint64 duration_ns = clx_stage_record_get_duration_ns (stages->pdata[i], NULL);

      g_assert_cmpint (CLAMP (duration_ns, -1, 1), ==, i >= 3);
      g_assert_cmpint (clx_stage_record_get_start_ns (stages->pdata[i], NULL), >=, end_ns);
      end_ns = clx_stage_record_get_start_ns (stages->pdata[i], NULL) + duration_ns;
    }

  g_assert_cmpint (clx_pipeline_result_get_duration_ns (result), >=, end_ns);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, 3);
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (result), ==, 2 * FLOATS_BYTES);
  array = clx_pipeline_result_get_array (result, "result", NULL);
  g_assert_true (array == clx_preview_get_array (viewer->preview));

  statistics = clx_pipeline_get_statistics (timed, NULL);
  g_assert_cmpuint (clx_pipeline_statistics_get_runs (statistics), ==, 2);
  g_assert_cmpuint (clx_pipeline_statistics_get_stages_run (statistics), ==, 6 + 3);
  g_assert_cmpuint (clx_pipeline_statistics_get_runs_in_flight (statistics), ==, 0);

  clx_pipeline_set_fusion (timed, FALSE);
  assert_move_runs (viewer, "saturation", EVERYTHING);
}

static Viewer *
open_chain (const char *members)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  Viewer *viewer = viewer_new (pipeline, "y");

  clx_pipeline_set_fusion (pipeline, FALSE);
  viewer_set_array (viewer, "x", count_from (1, 64));
  viewer_set (viewer, "p", CLX_VALUE (1));
  viewer_set (viewer, "q", CLX_VALUE (1));
  return viewer;
}

/* clang-format off */
static void
test_branches (void)
{
  g_autoptr (Viewer) viewer = open_chain (
      "'inputs': {'x': 'uint[n]', 'p': 'uint', 'q': 'uint'}, 'outputs': ['y', 'z'], "
      "'buffers': {'s': 'uint[n]', 't': 'uint[n]', 'y': 'uint[n]', 'z': 'uint[n]'}, 'stages': ["
      NAMED ("left", "scale", "x", "x", "s", "'p'") ", "
      NAMED ("right", "scale", "x", "x", "t", "'q + 1'") ", "
      NAMED ("other", "scale", "t", "t", "z", "1") ", "
      NAMED ("join", "add", "s", "t", "y", "0") "]");

  assert_runs (viewer, "left, right, join");
  assert_move_runs (viewer, "p", "left, join");
  assert_move_runs (viewer, "q", "right, join");
}

static void
test_scratch_buffer (void)
{
  g_autoptr (Viewer) whole = open_chain (SLIDERS BUFFERS "'stages': ["
      NAMED ("a", "scale", "x", "x", "t", "'p'") ", "
      NAMED ("b", "scale", "t", "t", "s", "3") ", "
      NAMED ("c", "scale", "x", "x", "t", "'q'") ", "
      NAMED ("d", "add", "s", "t", "y", "0") "]");
  g_autoptr (Viewer) part = open_chain (SLIDERS BUFFERS "'stages': ["
      NAMED ("a", "scale", "x", "x", "t", "'p'") ", "
      NAMED ("b", "scale", "t", "t", "s", "3") ", "
      NAMED ("c", "some", "x", "x", "t", "'q'") ", "
      NAMED ("d", "add", "s", "t", "y", "0") "]");

  viewer_commit (part);
  assert_runs (whole, "a, b, c, d");
  assert_move_runs (whole, "p", "a, b, d");
  assert_runs (part, "a, b, c, d");
  assert_move_runs (part, "p", "a, b, c, d");
  assert_move_runs (part, "q", "c, d");
}

/* “c” runs with “a”, and so ahead of “b”, which needs what “c” then changes. */
static void
test_changed_in_place (void)
{
  g_autoptr (Viewer) viewer = open_chain (SLIDERS BUFFERS "'stages': ["
      NAMED ("a", "scale", "x", "x", "t", "'p'") ", "
      NAMED ("b", "scale", "t", "t", "s", "'q'") ", "
      NAMED ("c", "accumulate", "x", "x", "t", "3") ", "
      NAMED ("d", "add", "s", "t", "y", "0") "]");

  assert_runs (viewer, "a, b, c, d");
  assert_move_runs (viewer, "q", "b, d");
}

static void
test_loop (void)
{
  g_autoptr (Viewer) viewer = open_chain (SLIDERS BUFFERS "'stages': ["
      "{'name': 'clear', 'fill': 's', 'value': 5}, "
      "{'name': 'loop', 'repeat': 'p', 'stages': ["
      NAMED ("sum", "accumulate", "x", "x", "s", "1") ", "
      NAMED ("last", "scale", "s", "s", "y", "3") "]}, "
      NAMED ("end", "accumulate", "s", "s", "y", "'q'") "]");

  assert_runs (viewer, "clear, loop, sum, last, end");
  assert_move_runs (viewer, "q", "end");
  assert_move_runs (viewer, "p", "clear, loop, sum, last, end");
  viewer_set (viewer, "p", CLX_VALUE (0));
  assert_runs (viewer, "clear, loop, end");
  assert_move_runs (viewer, "q", "end");
}

static void
test_included_rotation (void)
{
  g_autoptr (GFile) inner = write_file ("inner.json",
      "{\"version\": 1, \"sources\": [\"kernels.cl\"], \"outputs\": [\"c\"], "
      "\"inputs\": {\"a\": \"uint[m]\", \"rounds\": \"uint\"}, "
      "\"buffers\": {\"b\": \"uint[m]\", \"c\": \"uint[m]\"}, \"stages\": ["
      "{\"name\": \"b\", \"fill\": \"b\", \"value\": 1}, "
      "{\"name\": \"loop\", \"repeat\": \"rounds\", \"index\": \"i\", "
      "\"rotate\": [\"a\", \"b\", \"c\"], \"stages\": [{\"name\": \"add\", \"kernel\": \"add\", "
      "\"size\": \"m\", \"args\": [\"a\", \"b\", \"c\", \"i\", \"m\"]}]}]}");
  g_autoptr (Viewer) viewer = open_chain (SLIDERS
      "'buffers': {'t': 'uint[n]', 'sum': 'uint', 'y': 'uint[n]'}, 'stages': ["
      "{'name': 'sum', 'reduce': 'sum', 'from': 'x', 'into': 'sum'}, "
      "{'name': 'in', 'pipeline': 'inner.json', 'bind': {'a': 'x', 'rounds': 'p + 1', 'c': 't'}}, "
      NAMED ("by sum", "scale", "t", "t", "y", "'sum'") ", "
      NAMED ("end", "accumulate", "t", "t", "y", "'max(q, 2)'") "]");

  assert_runs (viewer, "sum, in/b, in/loop, in/add, by sum, end");
  assert_move_runs (viewer, "q", "end");
  assert_move_runs (viewer, "p", "in/b, in/loop, in/add, by sum, end");
  viewer_set_region (viewer, CLX_SIZE (3), CLX_SIZE (9));
  assert_move_runs (viewer, "p", "in/b, in/loop, in/add, by sum, end");
}

static void
test_sizes (void)
{
  g_autoptr (Viewer) viewer = open_chain (SLIDERS
      "'buffers': {'s': 'uint[n]', 't': 'uint[n + p]', 'sum': 'uint', 'y': 'uint[n]'}, 'stages': ["
      "{'name': 'fill', 'fill': 't', 'value': 7}, "
      "{'name': 'sum', 'reduce': 'sum', 'from': 't', 'into': 'sum'}, "
      "{'name': 'map', 'map': 'y = x + sum * q'}]");

  assert_runs (viewer, "fill, sum, map");
  viewer_set_array (viewer, "x", count_from (9, 64));
  assert_runs (viewer, "map");
  assert_move_runs (viewer, "p", "fill, sum, map");
  viewer_set_array (viewer, "x", count_from (9, 32));
  assert_runs (viewer, "fill, sum, map");
  viewer_set_array (viewer, "x", count_from (9, 0));
  assert_runs (viewer, "fill, sum, map");
}

static void
test_written_input (void)
{
  g_autoptr (Viewer) viewer = open_chain (
      "'inputs': {'x': 'uint[n]', 'y': 'uint[n]', 'p': 'uint', 'q': 'uint'}, 'outputs': ['y'], "
      "'stages': [" NAMED ("a", "accumulate", "x", "x", "y", "'p'") ", "
      NAMED ("b", "scale", "x", "x", "x", "'q'") "]");
  g_autoptr (Viewer) untouched = open_chain (
      "'inputs': {'x': 'uint[n]', 'y': 'uint[n]', 'p': 'uint', 'q': 'uint'}, 'outputs': ['y'], "
      "'stages': [" NAMED ("a", "scale", "y", "y", "x", "'p'") "]");

  for (guint i = 0; i < 2; i++)
    {
      (i == 0 ? viewer_set_array : viewer_set_buffer) (viewer, "y", count_from (i, 64));
      assert_runs (viewer, "a");
      assert_move_runs (viewer, "p", "a");
      (i == 0 ? viewer_set_array : viewer_set_buffer) (untouched, "y", count_from (i, 64));
      assert_runs (untouched, "");
      viewer_set_region (untouched, CLX_SIZE (3 + i), CLX_SIZE (5));
      assert_runs (untouched, "");
    }
}

static void
test_images (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      "'inputs': {'x': 'image<uchar4, integer>[h, w]', 'p': 'uchar', 'q': 'uchar'}, "
      "'buffers': {'y': 'image<uchar4, integer>[h, w]'}, 'outputs': ['y'], 'stages': ["
      "{'name': 'a', 'map': 'y = x * p'}, {'name': 'b', 'map': 'y += q'}]");
  g_autoptr (Viewer) viewer = viewer_new (pipeline, "y");

  viewer_set_array (viewer, "x", make_noise ("uchar4", 8, 8));
  viewer_set (viewer, "q", CLX_VALUE (1));
  assert_move_runs (viewer, "p", "a, b");
  assert_move_runs (viewer, "q", "b");
  viewer_set_region (viewer, CLX_SIZE (1, 2), CLX_SIZE (3, 4));
  assert_move_runs (viewer, "q", "b");
  assert_move_runs (viewer, "p", "a, b");
  assert_move_runs (viewer, "q", "b");
}
/* clang-format on */

static guint
below (GRand *rand, gsize limit)
{
  return g_rand_int_range (rand, 0, (int) limit);
}

/* Now and then it reaches beyond the picture. */
static void
move_region (Viewer *viewer, GRand *rand, const gsize whole[2])
{
  gsize origin[2], shape[2];

  for (guint a = 0; a < 2; a++)
    {
      origin[a] = below (rand, 4) == 0 ? 0 : below (rand, whole[a]);
      shape[a] = below (rand, 4) == 0 ? whole[a] - origin[a] + (below (rand, 16) == 0)
                                      : 1 + below (rand, whole[a] - origin[a]);
    }

  if (below (rand, 4) == 0)
    viewer_set_region (viewer, CLX_AUTO, CLX_AUTO);
  else
    viewer_set_region (viewer, origin, 2, shape, 2);
}

/* Returns whether it has settled on a run that left out some of what the first one ran. */
static gboolean
pass_time (Viewer *viewer, GRand *rand, char **first_runs)
{
  g_autofree char *runs = NULL;

  for (guint i = below (rand, 6); i > 0; i--)
    viewer_step (viewer);
  if (*first_runs != NULL && below (rand, 2) == 0)
    return FALSE;

  viewer_settle (viewer);
  if (viewer->error != NULL)
    return FALSE;

  runs = viewer_list_runs (viewer);
  if (*first_runs == NULL)
    *first_runs = g_strdup (runs);
  return strlen (runs) < strlen (*first_runs);
}

static void
test_random_editing (void)
{
  static const char *const sliders[] = { "radius", "amount", "stops", "saturation" };
  guint n_changes = get_setting ("CLX_TEST_RUNS", FIXTURE_SIZE (500, 20)), n_shortened = 0;
  g_autoptr (GRand) rand = g_rand_new_with_seed (get_setting ("CLX_TEST_SEED", 1));
  g_autoptr (Viewer) viewer = open_photo ();
  g_autofree char *first_runs = NULL;
  gsize whole[] = { HEIGHT, WIDTH };
  guint dice = 0;

  for (guint i = 0; i < n_changes; i++)
    {
      dice = below (rand, 3) ? dice : below (rand, 16);
      n_shortened += pass_time (viewer, rand, &first_runs);
      if (dice < 10)
        viewer_set (viewer, sliders[dice % 4], CLX_VALUE (g_rand_double_range (rand, 0, 3)));
      else if (dice < 14)
        move_region (viewer, rand, whole);
      else if (dice == 14)
        clx_preview_set_max_kept_bytes (viewer->preview, below (rand, 6) * FLOATS_BYTES);
      else
        {
          whole[0] = below (rand, 2) ? HEIGHT : HEIGHT - 5;
          viewer_set_array (viewer, "photo", make_noise ("uchar4", whole[0], whole[1]));
        }
    }

  g_assert_cmpuint (n_shortened, >=, n_changes / 20);
}

static void
change_graph (Viewer *viewer, GRand *rand, const gsize whole[2], gboolean is_picture, guint dice)
{
  const char *name = below (rand, 2) ? "x" : "y";

  if (dice < 9)
    viewer_set (viewer, random_graph_sliders[dice % RANDOM_GRAPH_N_SLIDERS],
                CLX_VALUE (g_rand_int (rand)));
  else if (dice < 11)
    (dice == 9 ? viewer_set_array : viewer_set_buffer) (viewer, name,
                                                        make_noise ("uint", whole[0], whole[1]));
  else if (dice < 15 && is_picture)
    move_region (viewer, rand, whole);
  else if (dice == 15)
    clx_preview_set_max_kept_bytes (viewer->preview, below (rand, 8) * whole[0] * whole[1] * 4);
}

/* The previews of all outputs run at once, with so few queues and workers that they run out. */
static guint
try_graph (guint32 seed)
{
  g_autoptr (GPtrArray) viewers = g_ptr_array_new_with_free_func ((GDestroyNotify) viewer_free);
  g_autoptr (RandomGraph) graph = random_graph_new (seed);
  g_autoptr (ClxPipeline) pipeline = random_graph_build (graph);
  g_autoptr (GPtrArray) outputs = clx_pipeline_list_outputs (pipeline);
  g_autoptr (GPtrArray) first_runs = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  ClxRuntime *runtime = clx_context_get_runtime (context);
  const gsize whole[] = { 8, 16 };
  guint n_shortened = 0, index = 0, dice = 0;

  runtime->queues.max_leasable = 1 + below (rand, 4);
  g_thread_pool_set_max_threads (runtime->workers, 1 + (int) below (rand, 3), NULL);
  clx_pipeline_set_fusion (pipeline, seed % 4 == 0);
  clx_pipeline_set_profiling (pipeline, seed % 3 == 0);

  for (guint i = 0; i < 2 * outputs->len; i++)
    {
      Viewer *viewer = viewer_new (pipeline, clx_port_get_name (outputs->pdata[i / 2]));

      viewer_set_array (viewer, "x", make_noise ("uint", whole[0], whole[1]));
      viewer_set_buffer (viewer, "y", make_noise ("uint", whole[0], whole[1]));
      for (guint s = 0; s < RANDOM_GRAPH_N_SLIDERS; s++)
        viewer_set (viewer, random_graph_sliders[s], CLX_VALUE (g_rand_int (rand)));
      viewer_commit (viewer);
      g_ptr_array_add (viewers, viewer);
      g_ptr_array_add (first_runs, NULL);
    }

  for (guint i = 0; i < CHANGES_FOR_GRAPH; i++)
    {
      /* The same change again makes a drag. */
      if (below (rand, 3) == 0)
        {
          index = below (rand, viewers->len);
          dice = below (rand, 16);
        }

      n_shortened += pass_time (viewers->pdata[index], rand, (char **) &first_runs->pdata[index]);
      for (guint n = below (rand, 4) == 0 ? 3 : 1; n > 0; n--)
        change_graph (viewers->pdata[index], rand, whole,
                      clx_port_get_n_axes (outputs->pdata[index / 2]) == 2,
                      n == 1 ? dice : below (rand, 16));
      viewer_commit (viewers->pdata[index]);
    }

  /* The others are dropped in mid-run. */
  for (guint i = 0; i < viewers->len; i += 2)
    viewer_settle (viewers->pdata[i]);
  return n_shortened;
}

static void
test_random_graphs (void)
{
  guint n_changes = get_setting ("CLX_TEST_RUNS", 400), n_shortened = 0;
  guint seed = get_setting ("CLX_TEST_SEED", 1);

  for (guint i = 0; i < n_changes; i += CHANGES_FOR_GRAPH)
    {
      g_test_message ("Seed %u", seed);
      n_shortened += try_graph (seed++);
    }

  g_test_message ("%u runs were shortened", n_shortened);
  g_assert_cmpuint (n_shortened, >, 0);
}

int
main (int argc, char **argv)
{
  int status;

  workbench_init (&argc, &argv);
  editor = load_editor ();
  g_test_add_func ("/pipeline/preview/a-slider-runs-what-it-affects", test_sliders);
  g_test_add_func ("/pipeline/preview/a-drag-stores-nothing-new", test_drag);
  g_test_add_func ("/pipeline/preview/a-region-keeps-its-part", test_region);
  g_test_add_func ("/pipeline/preview/the-bound-favours-the-last-slider", test_bound);
  g_test_add_func ("/pipeline/preview/a-crowded-device-keeps-nothing", test_crowded_device);
  g_test_add_func ("/pipeline/preview/a-small-device-runs-strips", test_strips);
  g_test_add_func ("/pipeline/preview/the-figures-are-of-the-whole-run", test_figures);
  g_test_add_func ("/pipeline/preview/branches-are-kept-apart", test_branches);
  g_test_add_func ("/pipeline/preview/a-scratch-buffer-ties-nothing", test_scratch_buffer);
  g_test_add_func ("/pipeline/preview/old-contents-outlast-a-change", test_changed_in_place);
  g_test_add_func ("/pipeline/preview/a-loop-may-have-no-rounds", test_loop);
  g_test_add_func ("/pipeline/preview/included-stages-are-kept", test_included_rotation);
  g_test_add_func ("/pipeline/preview/sizes-affect-stages", test_sizes);
  g_test_add_func ("/pipeline/preview/inputs-stay-as-they-are", test_written_input);
  g_test_add_func ("/pipeline/preview/images-are-kept", test_images);
  g_test_add_func ("/pipeline/preview/random-editing", test_random_editing);
  g_test_add_func ("/pipeline/preview/random-graphs-in-saturation", test_random_graphs);
  status = workbench_run ();
  g_object_unref (editor);
  return status;
}
