/* Plans and streams on a device with little memory. */

#include "trial.h"

#include "clexec/clexec-cl.h"

#define LARGEST (FAULT_SMALL_ALLOCATION_BYTES / sizeof (int))

static void
open_small_gpu (Trial *trial)
{
  static ClxDevice *device;

  if (device == NULL)
    device = trial_new_device (TRUE);
  trial_init (trial, device, NULL, FALSE);
}

/* So many outputs "a", "b", … that are filled with the input "v". */
static void
build_fills (Trial *trial, guint n_buffers, const char *declaration)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("fills");
  GError *error = NULL;

  clx_pipeline_builder_add_input (builder, "v", "int");
  clx_pipeline_builder_add_input (builder, "n", "long");
  for (guint i = 0; i < n_buffers; i++)
    {
      const char name[] = { (char) ('a' + i), 0 };

      clx_pipeline_builder_add_buffer (builder, name, declaration);
      clx_pipeline_builder_add_fill (builder, NULL, name, CLX_VALUE ("v"));
      clx_pipeline_builder_add_output (builder, name);
    }

  g_clear_object (&trial->pipeline);
  trial->pipeline = clx_pipeline_builder_build (builder, trial->fixture.engine, NULL, &error);
  g_assert_no_error (error);
}

static GHashTable *
make_inputs (int value, gsize length)
{
  return clx_inputs_new ("v", CLX_VALUE (value), "n", CLX_VALUE (length), NULL);
}

static guint64
ask_pool (Trial *trial, guint64 (*get) (ClxMemoryPoolStatistics *statistics))
{
  g_autoptr (ClxMemoryPoolStatistics) statistics =
      clx_memory_pool_get_statistics (clx_context_get_memory_pool (trial->fixture.context), NULL);

  return get (statistics);
}

/* Takes over @inputs. @part is of the error, or NULL if the run works. */
static void
assert_explains_as_it_runs (Trial *trial, GHashTable *inputs, const char *part)
{
  guint64 n_allocations = ask_pool (trial, clx_memory_pool_statistics_get_allocations);
  g_autoptr (GError) foretold = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxExplanation) explanation =
      clx_pipeline_explain (trial->pipeline, inputs, NULL, &foretold);
  g_autoptr (ClxPipelineResult) result = NULL;

  g_assert_cmpuint (ask_pool (trial, clx_memory_pool_statistics_get_allocations), ==,
                    n_allocations);
  result = clx_pipeline_execute (trial->pipeline, inputs, NULL, &error);
  g_hash_table_unref (inputs);

  if (part == NULL)
    {
      g_assert_no_error (error);
      g_assert_no_error (foretold);
      return;
    }

  g_assert_null (result);
  g_assert_null (explanation);
  g_assert_error (foretold, error->domain, error->code);
  g_assert_cmpstr (foretold->message, ==, error->message);
  assert_message (&error, (const char *[]){ part, NULL });
}

static void
test_explain (void)
{
  g_auto (Trial) trial;

  open_small_gpu (&trial);
  build_fills (&trial, 4, "int[n]");
  assert_explains_as_it_runs (&trial, make_inputs (1, LARGEST), NULL);
  assert_explains_as_it_runs (&trial, make_inputs (1, LARGEST + 1), "at once");
  build_fills (&trial, 5, "int[n]");
  assert_explains_as_it_runs (&trial, make_inputs (1, LARGEST), "has only");

  if (!clx_device_has_images (trial.device))
    return;
  build_fills (&trial, 1, "image<int>[1, n]");
  assert_explains_as_it_runs (&trial, make_inputs (1, 1 << 21), "cannot be an image");
}

static void
test_explain_with_memory (void)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("copies");
  g_auto (Trial) trial;

  open_small_gpu (&trial);
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  for (char name[] = "a"; name[0] <= 'd'; name[0]++)
    {
      g_autoptr (ClxBuffer) x =
          clx_buffer_new (trial.fixture.context, "int", CLX_SIZE (LARGEST), NULL);

      clx_pipeline_builder_add_buffer (builder, name, "int[n]");
      clx_pipeline_builder_add_copy (builder, NULL, "x", name);
      clx_pipeline_builder_add_output (builder, name);
      g_clear_object (&trial.pipeline);
      trial.pipeline = clx_pipeline_builder_build (builder, trial.fixture.engine, NULL, NULL);
      assert_explains_as_it_runs (&trial, clx_inputs_new ("x", CLX_VALUE (x), NULL),
                                  name[0] == 'd' ? "has only" : NULL);
    }
}

/* Pushes all, and then pulls all. Item i has the value i. */
static GPtrArray *
stream_fills (Trial *trial, int n_items, gsize length)
{
  GPtrArray *results = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_pipeline_result_unref);
  g_autoptr (ClxStream) stream = clx_stream_new (trial->pipeline);
  GError *error = NULL;

  for (int i = 0; i < n_items; i++)
    {
      g_autoptr (GHashTable) inputs = make_inputs (i, length);

      g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
    }

  for (int i = 0; i < n_items; i++)
    {
      g_autoptr (ClxStreamItem) item = clx_stream_pull (stream, NULL, NULL);

      g_ptr_array_add (results, clx_stream_item_get_result (item, &error));
      g_assert_no_error (error);
    }

  return results;
}

static ClxMemory *
get_output (GPtrArray *results, guint index)
{
  return clx_pipeline_result_get_output (results->pdata[index], "a", NULL);
}

static void
test_results_on_host (void)
{
  g_auto (Trial) trial;
  g_autoptr (GPtrArray) results = NULL;

  open_small_gpu (&trial);
  build_fills (&trial, 1, "int[n]");
  results = stream_fills (&trial, 20, LARGEST / 4);

  for (guint i = 0; i < results->len; i++)
    {
      g_autoptr (ClxMemory) output = get_output (results, i);

      assert_ints (output, (int) i);
    }
  g_assert_cmpuint (ask_pool (&trial, clx_memory_pool_statistics_get_active_bytes), ==, 0);
}

/* Each item takes more than half of the device. */
static void
test_items_take_turns (void)
{
  g_auto (Trial) trial;
  g_autoptr (GPtrArray) results = NULL;

  open_small_gpu (&trial);
  build_fills (&trial, 3, "int[n]");
  results = stream_fills (&trial, 4, LARGEST * 3 / 4);

  for (guint i = 0; i < results->len; i++)
    {
      g_autoptr (ClxArray) array = clx_pipeline_result_get_array (results->pdata[i], "c", NULL);

      assert_ramp (array, LARGEST * 3 / 4, (int) i, 0);
    }
}

static void
test_outputs_return (gconstpointer declaration)
{
  g_auto (Trial) trial;
  g_autoptr (GPtrArray) results = NULL;
  g_autoptr (ClxMemory) first = NULL, second = NULL, third = NULL, again = NULL;
  g_autoptr (ClxArray) array = NULL;
  GError *error = NULL;

  open_small_gpu (&trial);
  if (g_str_has_prefix (declaration, "image") && !clx_device_has_images (trial.device))
    {
      g_test_skip ("The device has no images");
      return;
    }

  build_fills (&trial, 1, declaration);
  results = stream_fills (&trial, 4, 100);
  g_assert_true (clx_pipeline_close (trial.pipeline, NULL, NULL));
  first = get_output (results, 0);
  second = get_output (results, 1);
  third = get_output (results, 2);
  g_assert_cmpint (CLX_IS_IMAGE (first), ==, g_str_has_prefix (declaration, "image"));

  g_object_unref (clx_memory_copy (second, first, NULL, NULL));
  again = get_output (results, 0);
  assert_ints (again, 1);
  array = clx_pipeline_result_get_array (results->pdata[0], "a", NULL);
  assert_ramp (array, 100, 0, 0);

  clx_memory_release (third);
  g_assert_null (clx_memory_read (third, NULL, &error));
  assert_refused (&error, CLX_ERROR_CLOSED, "released");
}

static void
test_raw_output (void)
{
  g_auto (Trial) trial;
  g_autoptr (GPtrArray) results = NULL;
  g_autoptr (ClxMemory) output = NULL;
  int last = -1;

  open_small_gpu (&trial);
  build_fills (&trial, 1, "int[n]");
  results = stream_fills (&trial, 1, LARGEST);
  g_object_unref (make_ints (&trial.fixture, LARGEST, 7));

  output = get_output (results, 0);
  clEnqueueReadBuffer (clx_context_get_cl_queue (trial.fixture.context, NULL),
                       clx_memory_get_cl_mem (output, NULL), CL_TRUE, (LARGEST - 1) * sizeof last,
                       sizeof last, &last, 0, NULL, NULL);
  g_assert_cmpint (last, ==, 0);
}

/* The block that an output returns to has other contents. */
static void
test_failed_return (void)
{
  g_auto (Trial) trial;
  g_autoptr (GPtrArray) results = NULL;
  guint n_failed = 0;

  open_small_gpu (&trial);
  build_fills (&trial, 1, "int[n]");
  results = stream_fills (&trial, 6, 100);

  for (guint i = 0; i < results->len; i++)
    {
      g_autoptr (ClxMemory) output = get_output (results, i);
      g_autoptr (ClxArray) part = NULL;

      g_object_unref (make_ints (&trial.fixture, 100, -1));
      g_assert_true (clx_context_synchronize (trial.fixture.context, NULL, NULL));
      fault_layer_arm (FAULT_LOSE_DEVICE, i + 1, NULL, NULL);
      clx_memory_get_cl_mem (output, NULL);
      fault_layer_disarm ();

      part = clx_memory_read_region (output, CLX_SIZE (0), CLX_SIZE (50), NULL, NULL);
      if (part != NULL)
        assert_ramp (part, 50, (int) i, 0);
      n_failed += part == NULL;
    }

  g_assert_cmpuint (n_failed, >, 0);
}

int
main (int argc, char **argv)
{
  trials_init (&argc, &argv);

  g_test_add_func ("/faults/room/explain/fails-as-the-run-does", test_explain);
  g_test_add_func ("/faults/room/explain/counts-the-callers-memory", test_explain_with_memory);
  g_test_add_func ("/faults/room/stream/results-hold-no-device-memory", test_results_on_host);
  g_test_add_func ("/faults/room/stream/items-take-turns", test_items_take_turns);
  g_test_add_data_func ("/faults/room/stream/a-buffer-returns-when-used", "int[n]",
                        test_outputs_return);
  g_test_add_data_func ("/faults/room/stream/an-image-returns-when-used", "image<int>[1, n]",
                        test_outputs_return);
  g_test_add_func ("/faults/room/stream/a-raw-handle-has-its-contents", test_raw_output);
  g_test_add_func ("/faults/room/stream/a-failed-return-is-an-error", test_failed_return);

  return g_test_run ();
}
