#include "workbench.h"

#include "clexec/clexec-cl.h"
#include "clexec/runtime/device/clx-device-private.h"

/* Runs from host to host: an array that shares an output's memory must never show it. */

#define LENGTH (((gsize) 1 << 18) + 64)
#define N_OUTPUTS 6

#define ADD_ONE WITH_Y "'stages': [{'map': 'y = x + 1'}]"
#define ADD_ONE_IN_PLACE                                                                           \
  "'inputs': {'x': 'uint[n]'}, 'outputs': ['x'], 'stages': [{'map': 'x = x + 1'}]"

static const guint32 *
peek (ClxArray *array)
{
  return g_bytes_get_data (clx_array_get_bytes (array), NULL);
}

static void
assert_counts_from (ClxArray *array, guint32 first)
{
  const guint32 *data = peek (array);

  g_assert_cmpuint (g_bytes_get_size (clx_array_get_bytes (array)), ==, 4 * LENGTH);
  for (guint32 i = 0; i < LENGTH; i++)
    if (data[i] != first + i)
      g_error ("Element %u is %u, not %u", i, data[i], first + i);
}

/* Like count_from(), in every second word. */
static ClxArray *
count_with_gaps (guint32 first)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_new0 (guint32, 2 * LENGTH), 8 * LENGTH);

  for (guint32 i = 0; i < LENGTH; i++)
    ((guint32 *) g_bytes_get_data (bytes, NULL))[2 * i + 1] = first + i;
  return clx_array_new_strided ("uint", CLX_SIZE (LENGTH), CLX_SIZE (8), bytes, 4, NULL);
}

static ClxArray *
pick_input (guint32 first)
{
  return g_test_rand_bit () ? count_from (first, LENGTH) : count_with_gaps (first);
}

static void
test_no_copy (void)
{
  g_autoptr (ClxPipeline) pipeline = load (ADD_ONE);
  g_autoptr (ClxArray) x = count_from (0, LENGTH);
  guint64 n_allocations = 0;

  if (!clx_context_get_device (context)->shares_host_memory)
    {
      g_test_skip ("The device has memory of its own");
      return;
    }

  /* The driver may give memory back late, so a few rounds take new memory. */
  for (guint i = 0; i <= 32; i++)
    {
      g_autoptr (ClxPipelineResult) result = execute (pipeline, INPUT_X (x));
      g_autoptr (ClxArray) first = clx_pipeline_result_get_array (result, "y", NULL);
      g_autoptr (ClxArray) second = clx_pipeline_result_get_array (result, "y", NULL);
      g_autoptr (ClxMemoryPoolStatistics) pool =
          clx_memory_pool_get_statistics (clx_context_get_memory_pool (context), NULL);

      g_assert_true (peek (first) == peek (second));
      assert_counts_from (first, 1);
      g_assert_cmpuint (clx_memory_pool_statistics_get_active_bytes (pool), ==, 0);
      if (i == 0)
        n_allocations = clx_memory_pool_statistics_get_allocations (pool);
      else if (i == 32)
        g_assert_cmpuint (clx_memory_pool_statistics_get_allocations (pool), <=, n_allocations + 8);
    }
}

/* An output, and what it should hold. */
typedef struct
{
  ClxPipelineResult *result;
  ClxMemory *memory;
  ClxBuffer *view; /* of all of it, or NULL */
  cl_mem exported; /* or NULL */
  guint32 first;
} Output;

typedef struct
{
  ClxPipelineResult *result;
  GAsyncResult *pending;
  ClxArray *array; /* NULL while it is pending */
  guint32 first;
} Snapshot;

static void
output_clear (Output *self)
{
  g_clear_object (&self->view);
  g_clear_object (&self->memory);
  g_clear_pointer (&self->result, clx_pipeline_result_unref);
}

static void
check_snapshot (gpointer data)
{
  g_autofree Snapshot *self = data;
  GError *error = NULL;

  if (self->result != NULL)
    self->array =
        clx_pipeline_result_get_array_finish (self->result, await_result (&self->pending), &error);
  g_assert_no_error (error);
  assert_counts_from (self->array, self->first);
  clx_array_unref (self->array);
  g_clear_object (&self->pending);
  g_clear_pointer (&self->result, clx_pipeline_result_unref);
}

static Snapshot *
take_snapshot (Output *output)
{
  Snapshot *self = g_new0 (Snapshot, 1);

  self->first = output->first;
  if (g_test_rand_bit ())
    {
      GError *error = NULL;

      self->array = clx_pipeline_result_get_array (output->result, "y", &error);
      g_assert_no_error (error);
      return self;
    }

  self->result = clx_pipeline_result_ref (output->result);
  clx_pipeline_result_get_array_async (self->result, "y", NULL, keep_result, &self->pending);
  return self;
}

static void
write_exported (Output *output)
{
  g_autoptr (ClxArray) news = count_from (++output->first, LENGTH);
  cl_command_queue queue = clx_context_get_cl_queue (context, NULL);

  g_assert_true (clx_context_synchronize (context, NULL, NULL));
  g_assert_cmpint (clEnqueueWriteBuffer (queue, output->exported, CL_TRUE, 0, 4 * LENGTH,
                                         peek (news), 0, NULL, NULL),
                   ==, CL_SUCCESS);
  g_assert_cmpint (clFinish (queue), ==, CL_SUCCESS);
}

static void
change (Output *output, ClxPipeline *in_place)
{
  ClxMemory *memory = output->view != NULL ? CLX_MEMORY (output->view) : output->memory;
  g_autoptr (GHashTable) inputs = INPUT_X (memory);

  if (output->exported != NULL)
    {
      write_exported (output);
      return;
    }

  output->first++;
  clx_pipeline_execute_async (in_place, inputs, NULL, NULL, NULL);
}

static void
test_arrays_never_change (void)
{
  g_autoptr (ClxPipeline) pipeline = load (ADD_ONE), in_place = load (ADD_ONE_IN_PLACE);
  g_autoptr (GPtrArray) snapshots = g_ptr_array_new_with_free_func (check_snapshot);
  Output outputs[N_OUTPUTS] = { 0 };

  for (guint i = 0; i < get_setting ("CLX_TEST_STEPS", FIXTURE_SIZE (600, 6)); i++)
    {
      Output *output = &outputs[g_test_rand_int_range (0, N_OUTPUTS)];
      guint choice = output->result != NULL ? g_test_rand_int_range (0, 12) : 0;

      if (choice < 3)
        {
          g_autoptr (ClxArray) x = pick_input (1000 * i);

          output_clear (output);
          *output = (Output){ execute (pipeline, INPUT_X (x)), .first = 1000 * i + 1 };
          output->memory = clx_pipeline_result_get_output (output->result, "y", NULL);
        }
      else if (choice < 7)
        g_ptr_array_add (snapshots, take_snapshot (output));
      else if (choice < 10)
        change (output, in_place);
      else if (choice == 10 && output->view == NULL)
        output->view = clx_buffer_cast (CLX_BUFFER (output->memory), "uint", NULL);
      else
        output->exported = clx_memory_get_cl_mem (output->memory, NULL);

      if (snapshots->len > 12)
        g_ptr_array_remove_index (snapshots, 0);
    }

  g_assert_true (clx_context_synchronize (context, NULL, NULL));
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  for (guint i = 0; i < N_OUTPUTS; i++)
    output_clear (&outputs[i]);
}

static void
test_exported (void)
{
  g_autoptr (ClxPipeline) pipeline = load (ADD_ONE);
  g_autoptr (ClxArray) x = count_from (0, LENGTH), before = NULL, after = NULL;
  Output output = { execute (pipeline, INPUT_X (x)), .first = 1 };

  output.memory = clx_pipeline_result_get_output (output.result, "y", NULL);
  output.exported = clx_memory_get_cl_mem (output.memory, NULL);
  before = clx_pipeline_result_get_array (output.result, "y", NULL);
  write_exported (&output);
  after = clx_pipeline_result_get_array (output.result, "y", NULL);

  assert_counts_from (before, 1);
  assert_counts_from (after, 2);
  output_clear (&output);
}

static void
check_stream (const char *members, const char *name, gboolean copies_inputs)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  g_autoptr (GPtrArray) snapshots = g_ptr_array_new_with_free_func (check_snapshot);
  guint n_items = FIXTURE_SIZE (24, 2), n_pushed = 0;

  clx_stream_set_copies_inputs (stream, copies_inputs);
  for (guint i = 0; i < n_items; i++)
    {
      g_autoptr (ClxStreamItem) item = NULL;
      g_autoptr (ClxPipelineResult) result = NULL;
      Snapshot snapshot = { .first = 1000 * i + 1 };

      for (; n_pushed < n_items && !clx_stream_is_full (stream); n_pushed++)
        {
          g_autoptr (ClxArray) x = pick_input (1000 * n_pushed);
          g_autoptr (GHashTable) inputs = INPUT_X (x);

          g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
        }

      item = clx_stream_pull (stream, NULL, NULL);
      result = clx_stream_item_get_result (item, NULL);
      snapshot.array = clx_pipeline_result_get_array (result, name, NULL);
      g_ptr_array_add (snapshots, g_memdup2 (&snapshot, sizeof snapshot));
      if (snapshots->len > 5)
        g_ptr_array_remove_index (snapshots, g_test_rand_int_range (0, 5));
    }
}

static void
test_streams (void)
{
  check_stream (ADD_ONE, "y", TRUE);
  check_stream (ADD_ONE, "y", FALSE);
  check_stream (ADD_ONE_IN_PLACE, "x", FALSE);
}

/* It lies in the host's memory, but is not the stream's to give away. */
static void
test_output_as_input_of_a_stream (void)
{
  g_autoptr (ClxPipeline) pipeline = load (ADD_ONE), in_place = load (ADD_ONE_IN_PLACE);
  g_autoptr (ClxStream) stream = clx_stream_new (in_place);
  g_autoptr (ClxArray) x = count_from (0, LENGTH), streamed = NULL;
  g_autoptr (ClxPipelineResult) first = execute (pipeline, INPUT_X (x)), second = NULL;
  g_autoptr (ClxMemory) y = clx_pipeline_result_get_output (first, "y", NULL);
  g_autoptr (GHashTable) inputs = INPUT_X (y);
  g_autoptr (ClxStreamItem) item = NULL;

  g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
  item = clx_stream_pull (stream, NULL, NULL);
  second = clx_stream_item_get_result (item, NULL);
  streamed = clx_pipeline_result_get_array (second, "x", NULL);
  clx_pipeline_result_unref (execute (in_place, INPUT_X (y)));
  assert_counts_from (streamed, 2);
}

static void
test_arrays_outlive_the_context (void)
{
  g_autoptr (ClxContext) other = open_second_context ();
  g_autoptr (ClxExecutionEngine) own_engine = clx_execution_engine_new (other);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxArray) x = clx_array_new_pinned (other, "uint", CLX_SIZE (LENGTH), NULL, NULL);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxArray) y = NULL;

  for (guint32 i = 0; i < LENGTH; i++)
    ((guint32 *) peek (x))[i] += i;
  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_map (builder, NULL, "x = x + 1");
  clx_pipeline_builder_add_output (builder, "x");
  pipeline = clx_pipeline_builder_build (builder, own_engine, NULL, NULL);
  result = execute (pipeline, INPUT_X (x));
  y = clx_pipeline_result_get_array (result, "x", NULL);
  g_assert_true (clx_context_close (other, NULL, NULL));

  assert_counts_from (x, 0);
  assert_counts_from (y, 1);
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/host-memory/an-output-is-not-copied", test_no_copy);
  g_test_add_func ("/pipeline/host-memory/arrays-never-change", test_arrays_never_change);
  g_test_add_func ("/pipeline/host-memory/an-exported-handle-stays-valid", test_exported);
  g_test_add_func ("/pipeline/host-memory/streams", test_streams);
  g_test_add_func ("/pipeline/host-memory/a-stream-leaves-the-callers-buffer",
                   test_output_as_input_of_a_stream);
  g_test_add_func ("/pipeline/host-memory/arrays-outlive-the-context",
                   test_arrays_outlive_the_context);
  return workbench_run ();
}
