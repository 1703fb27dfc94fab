#include "trial.h"

#include "clexec/clexec-cl.h"
#include "clexec/runtime/device/clx-driver-private.h"
#include "clexec/runtime/program/clx-cache-file-private.h"

#define COUNT 256
#define LARGE_COUNT (((gsize) 1 << 20) + COUNT)
#define IN_PLACE_COUNT ((gsize) 1 << 18)
#define N_ROUNDS 6
#define N_ITEMS 4

const char scenario_source[] =
    "kernel void add (global const int *x, global int *y, int amount)\n"
    "{ y[get_global_id (0)] = x[get_global_id (0)] + amount; }\n"
    "kernel void mirror (global const int *x, global int *y)\n"
    "{ y[get_global_id (0)] = x[get_global_size (0) - 1 - get_global_id (0)]; }\n"
    "kernel void gather (global const int *x, global int *y)\n"
    "{ y[get_global_id (0)] += x[get_global_id (0)]; }\n"
    "kernel void below (global const int *x, global int *flag, int limit)\n"
    "{ *flag = x[0] < limit; }\n";

static gboolean
check_memory (Trial *trial, gpointer memory, gsize count, int first, int step, GError **error)
{
  g_autoptr (ClxArray) array = CALL (trial, error, clx_memory_read, memory);

  if (array != NULL)
    assert_ramp (array, count, first, step);
  return array != NULL;
}

static ClxBuffer *
upload (Trial *trial, ClxContext *context, gsize count, int first, GError **error)
{
  g_autoptr (ClxArray) array = trial_lend_ints (trial, count, first);

  return NEW (trial, error, clx_buffer_new_from_array, context, array);
}

/* Recycled memory must not happen to hold the right result, so each run has other numbers. */
static int
pick_first (void)
{
  static int first;

  return first = (first + 1000) % 1000000;
}

/* Two launches, of which the second waits for the first. */
static gboolean
launch_on (Trial *trial, Fixture *fixture, GError **error)
{
  int first = pick_first ();
  g_autoptr (ClxBuffer) x = upload (trial, fixture->context, COUNT, first, error);
  g_autoptr (ClxEventList) wait_list = clx_event_list_new (1);
  g_autoptr (ClxExecutionResult) result = NULL;
  g_autoptr (ClxKernel) add = NULL;
  g_autoptr (ClxEvent) event = NULL;
  g_autoptr (ClxBuffer) y = NULL;

  return x != NULL && (add = clx_program_get_kernel (fixture->program, "add", error)) != NULL &&
         (y = clx_buffer_new (fixture->context, "int", CLX_SIZE (COUNT), error)) != NULL &&
         (event = clx_execution_engine_enqueue (fixture->engine, add, CLX_SIZE (COUNT), CLX_AUTO,
                                                CLX_ARGS (x, y, 1), NULL, error)) != NULL &&
         clx_event_list_add (wait_list, event, error) &&
         (result = CALL (trial, error, clx_execution_engine_execute, fixture->engine, add,
                         CLX_SIZE (COUNT), CLX_AUTO, CLX_ARGS (y, x, 2), wait_list)) != NULL &&
         check_memory (trial, x, COUNT, first + 3, 1, error);
}

static gboolean
run_launch (Trial *trial, GError **error)
{
  return launch_on (trial, &trial->fixture, error);
}

const Scenario launch_scenario = { "launch", NULL, run_launch };

/* From a new context to its first result. It is dropped without being closed. */
static gboolean
run_start (Trial *trial, GError **error)
{
  g_autoptr (ClxContext) context = NEW (trial, error, clx_context_new, trial->device);
  g_autoptr (ClxExecutionEngine) engine = NULL;
  g_autoptr (ClxProgram) program = NULL;
  g_autofree char *source = g_strconcat (scenario_source, "/* Cached by itself. */", NULL);

  if (context == NULL)
    return FALSE;

  engine = clx_execution_engine_new (context);
  program = NEW (trial, error, clx_program_new_from_source, context, source, NULL);
  return program != NULL && launch_on (trial, &(Fixture){ context, engine, program }, error);
}

const Scenario start_scenario = { "start", NULL, run_start };

/* Nothing is cached, so the program is compiled, inspected and written. */
static gboolean
run_compile (Trial *trial, GError **error)
{
  g_autoptr (ClxContext) context = NEW (trial, error, clx_context_new, trial->device);
  g_autoptr (ClxProgram) program = NULL;

  if (context == NULL)
    return FALSE;

  clx_cache_file_prune (0);
  program = NEW (trial, error, clx_program_new_from_source, context,
                 "kernel void nothing (global int *x) {}", NULL);
  if (program != NULL)
    g_assert_cmpstrv (clx_program_get_kernel_names (program),
                      ((const char *[]){ "nothing", NULL }));

  return program != NULL && CALL (trial, error, clx_context_close, context);
}

const Scenario compile_scenario = { "compile", NULL, run_compile };

static gboolean
wait_for (Trial *trial, ClxEvent *taken, GError **error)
{
  g_autoptr (ClxEvent) event = taken;

  return event != NULL && CALL (trial, error, clx_event_wait, event);
}

/* Half of a buffer goes into an image, is overwritten, and comes back. */
static gboolean
run_image (Trial *trial, GError **error)
{
  ClxContext *context = trial->fixture.context;
  int first = pick_first ();
  g_autoptr (ClxBuffer) x = upload (trial, context, COUNT, first, error);
  g_autoptr (ClxMemory) view = NULL, image = NULL;
  g_autoptr (ClxArray) column = NULL;

  if (x == NULL ||
      (view = CLX_MEMORY (clx_buffer_view (x, 512, "int4", CLX_SIZE (8, 4), error))) == NULL ||
      (image = CLX_MEMORY (clx_image_new (context, "int4", CLX_SIZE (8, 4), 0, error))) == NULL ||
      !wait_for (trial, clx_memory_copy (view, image, NULL, error), error) ||
      !wait_for (trial,
                 clx_memory_fill_region (view, CLX_SIZE (0, 1), CLX_SIZE (8, 2), CLX_VALUE (first),
                                         NULL, error),
                 error) ||
      (column = CALL (trial, error, clx_memory_read_region, view, CLX_SIZE (0, 1),
                      CLX_SIZE (8, 1))) == NULL)
    return FALSE;

  assert_ramp (column, 8 * 4, first, 0);
  return check_memory (trial, image, COUNT / 2, first + COUNT / 2, 1, error) &&
         wait_for (trial, clx_memory_copy (image, view, NULL, error), error) &&
         check_memory (trial, x, COUNT, first, 1, error);
}

const Scenario image_scenario = { "image", NULL, run_image };

/* A chain of launches is held behind a user event, while the profiler records. */
static gboolean
launch_gated (Trial *trial, ClxBuffer *x, ClxEvent *gate, GError **error)
{
  g_autoptr (ClxKernel) add = clx_program_get_kernel (trial->fixture.program, "add", error);
  g_autoptr (ClxEventList) chain = clx_event_list_new (1);

  if (add == NULL || !clx_event_list_add (chain, gate, error))
    return FALSE;

  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (ClxEvent) event = clx_execution_engine_enqueue (
          trial->fixture.engine, add, CLX_SIZE (COUNT), CLX_AUTO, CLX_ARGS (x, x, 1), chain, error);

      if (event == NULL || !clx_event_list_add (chain, event, error))
        return FALSE;
    }

  return clx_event_complete (gate, error) && CALL (trial, error, clx_event_list_wait, chain);
}

static gboolean
run_gated (Trial *trial, GError **error)
{
  ClxContext *context = trial->fixture.context;
  ClxProfiler *profiler = clx_context_get_profiler (context);
  int first = pick_first ();
  g_autoptr (ClxBuffer) x = upload (trial, context, COUNT, first, error);
  g_autoptr (ClxRecording) recording = NULL;
  g_autoptr (ClxEvent) gate = NULL;

  return x != NULL &&
         (clx_profiler_is_recording (profiler) || clx_profiler_start (profiler, "gated", error)) &&
         (gate = CALL (trial, error, clx_event_pool_acquire, clx_context_get_event_pool (context),
                       CLX_EVENT_KIND_USER, "gate")) != NULL &&
         launch_gated (trial, x, gate, error) &&
         check_memory (trial, x, COUNT, first + 3, 1, error) &&
         (recording = CALL (trial, error, clx_profiler_stop, profiler)) != NULL;
}

const Scenario gated_scenario = { "gated", NULL, run_gated };

/* Large enough to be moved in chunks, by several threads. */
static gboolean
run_transfer (Trial *trial, GError **error)
{
  int first = pick_first ();
  g_autoptr (ClxBuffer) x = upload (trial, trial->fixture.context, LARGE_COUNT, first, error);

  return x != NULL && check_memory (trial, x, LARGE_COUNT, first, 1, error);
}

const Scenario transfer_scenario = { "transfer", NULL, run_transfer };

/* Padded rows go up, and come back into other gaps of a pinned array. */
static gboolean
run_strided (Trial *trial, GError **error)
{
  ClxContext *context = trial->fixture.context;
  int first = pick_first ();
  g_autoptr (ClxArray) ramp = trial_lend_ints (trial, COUNT, first);
  g_autoptr (ClxArray) from = clx_array_new_strided (
      "int", CLX_SIZE (2, COUNT / 4), CLX_SIZE (2 * COUNT, 4), clx_array_get_bytes (ramp), 0, NULL);
  g_autoptr (ClxArray) pinned = NULL, into = NULL;
  g_autoptr (ClxBuffer) x = NULL;
  const int *data;

  if ((pinned = NEW (trial, error, clx_array_new_pinned, context, "int", CLX_SIZE (COUNT))) ==
          NULL ||
      (x = NEW (trial, error, clx_buffer_new_from_array, context, from)) == NULL)
    return FALSE;

  into = clx_array_new_strided ("int", CLX_SIZE (2, COUNT / 4), CLX_SIZE (COUNT * 2, 8),
                                clx_array_get_bytes (pinned), 0, NULL);
  if (!CALL (trial, error, clx_memory_read_into, CLX_MEMORY (x), into))
    return FALSE;

  data = g_bytes_get_data (clx_array_get_bytes (pinned), NULL);
  for (int i = 0; i < COUNT; i++)
    g_assert_cmpint (data[i], ==, i % 2 != 0 ? 0 : first + i / (COUNT / 2) * (COUNT / 4) + i / 2);
  return TRUE;
}

const Scenario strided_scenario = { "strided", NULL, run_strided };

static GHashTable *
make_inputs (Trial *trial, int first)
{
  g_autoptr (ClxArray) array = trial_lend_ints (trial, COUNT, first);

  return clx_inputs_new ("x", CLX_VALUE (array), NULL);
}

static ClxPipelineResult *
execute (Trial *trial, int first, GError **error)
{
  g_autoptr (GHashTable) inputs = make_inputs (trial, first);

  return CALL (trial, error, clx_pipeline_execute, trial->pipeline, inputs);
}

static gboolean
check_output (Trial *trial, ClxPipelineResult *result, const char *name, int first, int step,
              GError **error)
{
  g_autoptr (ClxMemory) output = clx_pipeline_result_get_output (result, name, error);

  return output != NULL && check_memory (trial, output, COUNT, first, step, error);
}

/* Two stages that merge, beside one that cannot. */
static void
describe_fused (ClxPipelineBuilder *builder, Fixture *fixture)
{
  ClxKernel *add = fixture_kernel (fixture, "add");

  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "between", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "mirrored", "int[n]");
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("x", "between", 1));
  clx_pipeline_builder_add_stage (builder, NULL, add, "n", CLX_ARGS ("between", "y", 2));
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "mirror"), "n",
                                  CLX_ARGS ("x", "mirrored"));
  clx_pipeline_builder_add_output (builder, "y");
  clx_pipeline_builder_add_output (builder, "mirrored");
}

static gboolean
run_fused (Trial *trial, GError **error)
{
  int first = pick_first ();
  g_autoptr (ClxPipelineResult) result = execute (trial, first, error);

  return result != NULL && check_output (trial, result, "y", first + 3, 1, error) &&
         check_output (trial, result, "mirrored", first + COUNT - 1, -1, error);
}

const Scenario fused_scenario = { "fused", describe_fused, run_fused };

static gboolean
copy_by_hand (cl_command_queue queue, const ClxCallBuffer *buffers, gsize n_buffers, gpointer data,
              GError **error)
{
  return clx_check (clEnqueueCopyBuffer (queue, buffers[0].memory, buffers[1].memory, 0, 0,
                                         buffers[0].shape[0] * sizeof (int), 0, NULL, NULL),
                    error, "copy by hand");
}

/* Each round adds one, and other code copies that back. */
static void
describe_call (ClxPipelineBuilder *builder, Fixture *fixture)
{
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE (2));
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "add"), "n",
                                  CLX_ARGS ("x", "y", 1));
  clx_pipeline_builder_add_call (builder, NULL, (const char *[]){ "y", NULL },
                                 (const char *[]){ "x", NULL }, copy_by_hand, NULL, NULL);
  clx_pipeline_builder_end_loop (builder);
  clx_pipeline_builder_add_output (builder, "x");
}

static gboolean
run_call (Trial *trial, GError **error)
{
  int first = pick_first ();
  g_autoptr (ClxPipelineResult) result = execute (trial, first, error);

  return result != NULL && check_output (trial, result, "x", first + 2, 1, error);
}

const Scenario call_scenario = { "call", describe_call, run_call };

/* Counts up from the input until its first element reaches a limit. */
static void
describe_loop (ClxPipelineBuilder *builder, Fixture *fixture)
{
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_input (builder, "limit", "int");
  clx_pipeline_builder_add_buffer (builder, "next", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "flag", "int[1]");
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE (1000));
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "add"), "n",
                                  CLX_ARGS ("x", "next", 1));
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "below"), "1",
                                  CLX_ARGS ("next", "flag", "limit"));
  clx_pipeline_builder_set_loop_swap (builder, "x", "next");
  clx_pipeline_builder_set_loop_while (builder, "flag", 2);
  clx_pipeline_builder_end_loop (builder);
  clx_pipeline_builder_add_output (builder, "x");
}

static gboolean
run_loop (Trial *trial, GError **error)
{
  int first = pick_first ();
  g_autoptr (ClxArray) array = trial_lend_ints (trial, COUNT, first);
  g_autoptr (GHashTable) inputs =
      clx_inputs_new ("x", CLX_VALUE (array), "limit", CLX_VALUE (first + N_ROUNDS), NULL);
  g_autoptr (ClxPipelineResult) result =
      CALL (trial, error, clx_pipeline_execute, trial->pipeline, inputs);

  return result != NULL && check_output (trial, result, "x", first + N_ROUNDS, 1, error);
}

const Scenario loop_scenario = { "loop", describe_loop, run_loop };

/* Adds a value from a buffer in each of three rounds, over a range that is empty in the last. */
static void
describe_indexed (ClxPipelineBuilder *builder, Fixture *fixture)
{
  g_autoptr (ClxPipelineBuilder) inner = clx_pipeline_builder_new ("inner");
  g_autoptr (GHashTable) bindings =
      clx_inputs_new ("a", CLX_VALUE ("x"), "b", CLX_VALUE ("z"), "k", CLX_VALUE ("step"), "m",
                      CLX_VALUE ("n * min(1, 2 - t)"), NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;

  clx_pipeline_builder_add_input (inner, "a", "int[n]");
  clx_pipeline_builder_add_input (inner, "b", "int[n]");
  clx_pipeline_builder_add_input (inner, "k", "int");
  clx_pipeline_builder_add_input (inner, "m", "int");
  clx_pipeline_builder_add_stage (inner, NULL, fixture_kernel (fixture, "add"), "m",
                                  CLX_ARGS ("a", "b", "k"));
  pipeline = clx_pipeline_builder_build (inner, fixture->engine, NULL, NULL);

  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "z", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "step", "int");
  clx_pipeline_builder_add_copy (builder, NULL, "x", "y");
  clx_pipeline_builder_add_fill (builder, NULL, "step", CLX_VALUE (1));
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE (3));
  clx_pipeline_builder_set_loop_index (builder, "t");
  clx_pipeline_builder_set_loop_rotate (builder, (const char *[]){ "x", "z", "y", NULL });
  clx_pipeline_builder_set_loop_while (builder, "step", 2);
  clx_pipeline_builder_set_loop_check_first (builder, TRUE);
  clx_pipeline_builder_add_fill (builder, NULL, "step", CLX_VALUE ("10 << t"));
  clx_pipeline_builder_add_pipeline (builder, NULL, pipeline, bindings);
  clx_pipeline_builder_end_loop (builder);
  clx_pipeline_builder_add_output (builder, "y");
}

static gboolean
run_indexed (Trial *trial, GError **error)
{
  int first = pick_first ();
  g_autoptr (ClxPipelineResult) result = execute (trial, first, error);

  return result != NULL && check_output (trial, result, "y", first + 30, 1, error);
}

const Scenario indexed_scenario = { "indexed", describe_indexed, run_indexed };

/* Sums three rows that each hold the input plus the index of its last element. */
static void
describe_axis (ClxPipelineBuilder *builder, Fixture *fixture)
{
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "rows", "int[3, n]");
  clx_pipeline_builder_add_buffer (builder, "last", "int");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_ARGMAX, "x", "last");
  clx_pipeline_builder_add_map (builder, NULL, "rows = x + last");
  clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_SUM, "rows", "y");
  clx_pipeline_builder_set_axis (builder, NULL, 0);
  clx_pipeline_builder_add_output (builder, "y");
}

static gboolean
run_axis (Trial *trial, GError **error)
{
  int first = pick_first ();
  g_autoptr (ClxPipelineResult) result = execute (trial, first, error);

  return result != NULL && check_output (trial, result, "y", 3 * (first + COUNT - 1), 3, error);
}

const Scenario axis_scenario = { "axis", describe_axis, run_axis };

/* Adds the input twice to a buffer that nothing has written, and that is no output. */
static void
describe_unwritten (ClxPipelineBuilder *builder, Fixture *fixture)
{
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "sum", "int[n]");
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE (2));
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "gather"), "n",
                                  CLX_ARGS ("x", "sum"));
  clx_pipeline_builder_end_loop (builder);
}

static ClxArray *
get_array (Trial *trial, ClxPipelineResult *result, const char *name, GError **error)
{
  if (!trial->async)
    return clx_pipeline_result_get_array (result, name, error);

  clx_pipeline_result_get_array_async (result, name, trial->cancellable, keep_result,
                                       trial_add_slot (trial));
  return clx_pipeline_result_get_array_finish (result, trial_await (trial), error);
}

static gboolean
run_unwritten (Trial *trial, GError **error)
{
  int first = pick_first ();
  g_autoptr (GHashTable) inputs = make_inputs (trial, first);
  g_autoptr (ClxPipeline) pipeline =
      clx_pipeline_with_outputs (trial->pipeline, (const char *[]){ "sum", NULL }, error);
  g_autoptr (ClxExplanation) explanation = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxArray) sum = NULL;

  if (pipeline == NULL ||
      (explanation = CALL (trial, error, clx_pipeline_explain, pipeline, inputs)) == NULL ||
      (result = CALL (trial, error, clx_pipeline_execute, pipeline, inputs)) == NULL ||
      (sum = get_array (trial, result, "sum", error)) == NULL)
    return FALSE;

  g_assert_nonnull (clx_explanation_get_warnings (explanation)[0]);
  assert_ramp (sum, COUNT, 2 * first, 2);
  return TRUE;
}

const Scenario unwritten_scenario = { "unwritten", describe_unwritten, run_unwritten };

static void
describe_stream (ClxPipelineBuilder *builder, Fixture *fixture)
{
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "add"), "n",
                                  CLX_ARGS ("x", "y", 1));
  clx_pipeline_builder_add_output (builder, "y");
}

/* An item that failed sets @failure, and the stream goes on. */
static gboolean
pull_item (Trial *trial, ClxStream *stream, guint index, int first, GError **failure,
           GError **error)
{
  g_autoptr (ClxStreamItem) item = CALL (trial, error, clx_stream_pull, stream);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxArray) array = NULL;

  if (item == NULL)
    return FALSE;

  g_assert_cmpuint (clx_stream_item_get_index (item), ==, index);
  result = clx_stream_item_get_result (item, *failure == NULL ? failure : NULL);
  if (result != NULL)
    {
      array = clx_pipeline_result_get_array (result, "y", NULL);
      assert_ramp (array, COUNT, first + (int) index + 1, 1);
    }

  return TRUE;
}

static gboolean
run_stream (Trial *trial, GError **error)
{
  g_autoptr (ClxStream) stream = clx_stream_new (trial->pipeline);
  g_autoptr (GError) failure = NULL;
  int first = pick_first ();

  clx_stream_set_copies_inputs (stream, trial->async);
  for (int i = 0; i < N_ITEMS; i++)
    {
      g_autoptr (GHashTable) inputs = make_inputs (trial, first + i);

      if (!CALL (trial, error, clx_stream_push, stream, inputs))
        return FALSE;
    }

  clx_stream_end (stream);
  for (guint i = 0; i < N_ITEMS; i++)
    if (!pull_item (trial, stream, i, first, &failure, error))
      return FALSE;

  if (failure == NULL)
    return CALL (trial, error, clx_stream_close, stream);

  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

const Scenario stream_scenario = { "stream", describe_stream, run_stream };

/* Large enough for a CPU to work in the host's memory. */
static gboolean
run_in_place (Trial *trial, GError **error)
{
  int first = pick_first ();
  g_autoptr (ClxArray) x = trial_lend_ints (trial, IN_PLACE_COUNT, first), y = NULL;
  g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
  g_autoptr (ClxPipelineResult) result =
      CALL (trial, error, clx_pipeline_execute, trial->pipeline, inputs);

  if (result == NULL)
    return FALSE;

  clx_pipeline_result_get_array_async (result, "y", trial->cancellable, keep_result,
                                       trial_add_slot (trial));
  y = clx_pipeline_result_get_array_finish (result, trial_await (trial), error);
  if (y != NULL)
    assert_ramp (y, IN_PLACE_COUNT, first + 1, 1);
  return y != NULL;
}

const Scenario in_place_scenario = { "in-place", describe_stream, run_in_place };

/* A run without a fault, and a launch that goes one element too far. */
static gboolean
run_checked (Trial *trial, GError **error)
{
  Fixture *fixture = &trial->fixture;
  int first = pick_first ();
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxExecutionResult) launched = NULL;
  g_autoptr (ClxMemory) y = NULL;
  g_autoptr (ClxKernel) add = NULL;
  g_autoptr (GError) fault = NULL;

  clx_execution_engine_set_checked (fixture->engine, TRUE);
  if ((result = execute (trial, first, error)) == NULL ||
      (y = clx_pipeline_result_get_output (result, "y", error)) == NULL ||
      (add = clx_program_get_kernel (fixture->program, "add", error)) == NULL)
    return FALSE;

  launched = CALL (trial, &fault, clx_execution_engine_execute, fixture->engine, add,
                   CLX_SIZE (COUNT + 1), CLX_AUTO, CLX_ARGS (y, y, 2), NULL);
  g_assert_null (launched);
  if (g_error_matches (fault, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE))
    return check_memory (trial, y, COUNT, first + 3, 1, error);

  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

const Scenario checked_scenario = { "checked", describe_stream, run_checked };
