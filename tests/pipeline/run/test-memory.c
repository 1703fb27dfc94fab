#include "workbench.h"

#include "clexec/runtime/device/clx-device-private.h"

/* Memory that is used again must not show its past, not even by its size. */

#define CONSULT "{'kernel': 'consult', 'size': '1', 'args': ['table', 'none', 'y']}"

/* FALSE if the device has no limit on constant memory that a test can afford to pass. */
static gboolean
get_constant_length (guint64 *length)
{
  *length = clx_context_get_device (context)->max_constant_bytes / sizeof (guint32);
  if (*length > 1 << 22)
    g_test_skip ("The device has too much constant memory");
  return *length <= 1 << 22;
}

/* “table” and “none” are first written when “a” and “b” are no longer needed. */
static void
test_small_after_large (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'n': 'int'}, 'outputs': ['y'], 'buffers': {'a': 'uint[n]', 'b': 'uint[n]',"
            "'table': 'uint[4]', 'none': 'uint[0]', 'y': 'uint'}, 'stages': ["
            "{'fill': 'y', 'value': 0}, {'fill': 'a', 'value': 1},"
            "{'name': 'large', 'copy': 'a', 'into': 'b'},"
            "{'fill': 'table', 'value': 7, 'after': ['large']},"
            "{'fill': 'none', 'value': 0, 'after': ['large']}," CONSULT "]");
  g_autoptr (ClxPipelineResult) result = NULL;
  guint64 length;

  if (!get_constant_length (&length))
    return;

  result = execute (pipeline, clx_inputs_new ("n", CLX_VALUE (length + 1), NULL));
  assert_words (read_output (result, "y"), 7);
}

static void
test_table_from_the_pool (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'inputs': {'n': 'int'}, 'outputs': ['y'],"
            "'buffers': {'table': 'uint[n]', 'none': 'uint[0]', 'y': 'uint'}, 'stages': ["
            "{'fill': 'table', 'value': 7}, {'fill': 'none', 'value': 0}," CONSULT "]");
  g_autoptr (ClxPipelineResult) result = NULL;
  guint64 length;

  if (!get_constant_length (&length))
    return;

  g_object_unref (clx_buffer_new (context, "uint", CLX_SIZE (length + 1), NULL));
  result = execute (pipeline, clx_inputs_new ("n", CLX_VALUE (length), NULL));
  assert_words (read_output (result, "y"), 7);
}

static guint64
count_allocations (void)
{
  g_autoptr (ClxMemoryPoolStatistics) statistics =
      clx_memory_pool_get_statistics (clx_context_get_memory_pool (context), NULL);

  return clx_memory_pool_statistics_get_allocations (statistics);
}

static void
test_image_fill_in_a_loop (void)
{
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  guint64 before = count_allocations ();

  if (!clx_device_has_images (clx_context_get_device (context)))
    {
      g_test_skip ("The device has no images");
      return;
    }

  pipeline = load ("'buffers': {'y': 'image<uint>[1, 3]'}, 'outputs': ['y'],"
                   "'stages': [{'repeat': 50, 'stages': [{'fill': 'y', 'value': 9}]}]");
  result = execute (pipeline, clx_inputs_new (NULL, NULL));
  assert_words (read_output (result, "y"), 9, 9, 9);
  g_assert_cmpuint (count_allocations () - before, <=, 2);
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/memory/gives-constant-and-empty-buffers-their-own-size",
                   test_small_after_large);
  g_test_add_func ("/pipeline/memory/takes-no-larger-table-from-the-pool",
                   test_table_from_the_pool);
  g_test_add_func ("/pipeline/memory/stays-flat-while-a-loop-fills-an-image",
                   test_image_fill_in_a_loop);
  return workbench_run ();
}
