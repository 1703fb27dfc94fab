#include "clexec/clexec-cl.h"
#include "workbench.h"

#define N_RUNS 32
#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* What a library keeps between its calls. */
typedef struct
{
  cl_mem scratch;
  int n_inside;
  int n_calls;
  GError *error; /* to fail with, once its commands are out */
  gboolean fails;
  GThread *destroyed_in;
} Library;

/* Moves each element one place to the left, and the first to the end. */
static gboolean
rotate (cl_command_queue queue, const ClxCallBuffer *buffers, gsize n_buffers, gpointer data,
        GError **error)
{
  gsize rest_bytes = (buffers[0].shape[0] - 1) * 4;
  Library *library = data;

  g_assert_cmpint (g_atomic_int_add (&library->n_inside, 1), ==, 0);
  g_assert_cmpuint (n_buffers, ==, 2);
  g_assert_cmpuint (buffers[1].n_axes, ==, 1);
  g_assert_cmpstr (buffers[1].element_type, ==, "uint");
  g_assert_cmpint (clEnqueueCopyBuffer (queue, buffers[0].memory, library->scratch, 0, 0,
                                        rest_bytes + 4, 0, NULL, NULL),
                   ==, CL_SUCCESS);
  g_thread_yield ();
  g_assert_cmpint (clEnqueueCopyBuffer (queue, library->scratch, buffers[1].memory, 4, 0,
                                        rest_bytes, 0, NULL, NULL),
                   ==, CL_SUCCESS);
  g_assert_cmpint (clEnqueueCopyBuffer (queue, library->scratch, buffers[1].memory, 0, rest_bytes,
                                        4, 0, NULL, NULL),
                   ==, CL_SUCCESS);
  library->n_calls++;
  g_atomic_int_add (&library->n_inside, -1);

  *error = g_steal_pointer (&library->error);
  return !library->fails;
}

static void
library_destroy (gpointer data)
{
  Library *library = data;

  g_assert_null (library->destroyed_in);
  g_assert_cmpint (clReleaseMemObject (library->scratch), ==, CL_SUCCESS);
  library->destroyed_in = g_thread_self ();
}

/* y is 2x + 1, rotated. */
static ClxPipeline *
build_rotation (Library *library)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("rotation");

  library->scratch = clCreateBuffer (clx_context_get_cl_context (context, NULL), CL_MEM_READ_WRITE,
                                     1 << 20, NULL, NULL);
  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_buffer (builder, "t", "uint[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[n]");
  clx_pipeline_builder_add_map (builder, "double", "t = 2 * x");
  clx_pipeline_builder_add_call (builder, "rotate", NAMES ("t"), NAMES ("y"), rotate, library,
                                 library_destroy);
  clx_pipeline_builder_add_map (builder, "increment", "y += 1");
  clx_pipeline_builder_add_output (builder, "y");
  return build (builder);
}

static void
finish_with (ClxPipeline *pipeline, Library *library)
{
  g_assert_null (library->destroyed_in);
  g_object_unref (pipeline);
  while (library->destroyed_in == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (library->destroyed_in == g_thread_self ());
}

static void
test_runs_between_stages (void)
{
  g_autoptr (ClxArray) x = count_from (1, 4);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  Library library = { NULL };
  ClxPipeline *pipeline = build_rotation (&library);
  g_autoptr (ClxExplanation) explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
  g_autoptr (GPtrArray) fusions = clx_explanation_list_fusions (explanation);
  g_autoptr (GPtrArray) stages = clx_explanation_list_stages (explanation);
  g_auto (GStrv) notes = clx_explanation_list_region_notes (explanation, "y", NULL);
  g_autoptr (ClxPipelineResult) result = NULL, part = NULL;

  g_assert_cmpint (library.n_calls, ==, 0);
  g_assert_null (clx_explanation_get_warnings (explanation)[0]);
  g_assert_cmpint (clx_stage_record_get_kind (stages->pdata[1]), ==, CLX_STAGE_KIND_CALL);
  g_assert_nonnull (strstr (clx_fusion_get_reason (fusions->pdata[0]), "is a call"));
  g_assert_nonnull (strstr (notes[0], "“rotate” runs whole, as it is a call"));

  result = execute (pipeline, INPUT_X (x));
  assert_words (read_output (result, "y"), 5, 7, 9, 3);
  part =
      clx_pipeline_execute_region (pipeline, inputs, "y", CLX_SIZE (2), CLX_SIZE (2), NULL, NULL);
  assert_words (read_output (part, "y"), 9, 3);
  g_assert_cmpint (library.n_calls, ==, 2);
  g_clear_pointer (&explanation, clx_explanation_unref);
  finish_with (pipeline, &library);
}

static void
test_calls_never_overlap (void)
{
  const gsize length = FIXTURE_SIZE (1 << 18, 1 << 6);
  GAsyncResult *slots[N_RUNS] = { NULL };
  Library library = { NULL };
  ClxPipeline *pipeline = build_rotation (&library);

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autoptr (ClxArray) x = count_from (i, length);
      g_autoptr (GHashTable) inputs = INPUT_X (x);

      clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &slots[i]);
    }

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autoptr (GAsyncResult) outcome = await_result (&slots[i]);
      g_autoptr (ClxPipelineResult) result = clx_pipeline_execute_finish (pipeline, outcome, NULL);
      g_autoptr (GBytes) y = read_output (result, "y");
      const guint32 *words = g_bytes_get_data (y, NULL);

      for (gsize j = 0; j < length; j++)
        g_assert_cmpuint (words[j], ==, 2 * (i + (j + 1) % length) + 1);
    }

  finish_with (pipeline, &library);
}

static void
test_failure_is_the_runs (void)
{
  g_autoptr (ClxArray) x = count_from (1, 4);
  g_autoptr (GHashTable) inputs = INPUT_X (x);
  Library library = { .fails = TRUE };
  ClxPipeline *pipeline = build_rotation (&library);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GError) error = NULL;

  assert_run_fails (pipeline, INPUT_X (x), CLX_ERROR_FAILED, "“rotate”: its function failed");

  library.error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_BUSY, "No plan");
  g_assert_null (clx_pipeline_execute (pipeline, inputs, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  g_assert_cmpstr (error->message, ==, "Stage “rotate”: No plan");

  library.fails = FALSE;
  result = execute (pipeline, INPUT_X (x));
  assert_words (read_output (result, "y"), 5, 7, 9, 3);
  finish_with (pipeline, &library);
}

static void
test_mistakes_are_refused (void)
{
  const struct
  {
    const char *name;
    ClxError code;
    const char *words;
  } cases[] = {
    { "z", CLX_ERROR_NOT_FOUND, "Stage “call”" },
    { "n", CLX_ERROR_INVALID_PIPELINE, "“n”" },
    { "photo", CLX_ERROR_INVALID_ARGUMENT, "a call takes buffers, but “photo” is image" },
    { "y", CLX_ERROR_INVALID_PIPELINE, "“call” reads “y”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
      g_autoptr (GError) error = NULL;

      clx_pipeline_builder_add_input (builder, "photo", "image<float>[n, 4]");
      clx_pipeline_builder_add_buffer (builder, "y", "uint[n]");
      clx_pipeline_builder_add_call (builder, NULL, NAMES (cases[i].name), NAMES ("y"), rotate,
                                     NULL, NULL);
      clx_pipeline_builder_add_output (builder, "y");
      g_assert_null (clx_pipeline_builder_build (builder, engine, NULL, &error));
      assert_says (error, cases[i].code, cases[i].words);
    }
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);

  g_test_add_func ("/pipeline/calls/runs-between-stages", test_runs_between_stages);
  g_test_add_func ("/pipeline/calls/never-overlap", test_calls_never_overlap);
  g_test_add_func ("/pipeline/calls/a-failure-is-the-runs", test_failure_is_the_runs);
  g_test_add_func ("/pipeline/calls/mistakes-are-refused", test_mistakes_are_refused);

  return workbench_run ();
}
