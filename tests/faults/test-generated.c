/* Generated kernels on devices that allow less than usual. */

#include "trial.h"

#include "clexec/runtime/device/clx-device-private.h"

#define N_ITEMS 100003 /* a prime */

static const char source[] =
    "kernel void scale (global float *x) { x[get_global_id (0)] *= 1.5f; }\n"
    "kernel void spread (global const float *a, global float *b, int n)\n"
    "{ int i = get_global_id (0); b[i] = a[max (i - 1, 0)] + a[i] + a[min (i + 1, n - 1)]; }";

static void
open_fixture (Fixture *fixture, gboolean small_gpu)
{
  g_autoptr (ClxDevice) device = trial_new_device (small_gpu);
  g_autoptr (GError) error = NULL;

  fixture->context = clx_context_new (device, NULL, &error);
  g_assert_no_error (error);
  fixture->engine = clx_execution_engine_new (fixture->context);
  fixture->program = clx_program_new_from_source (fixture->context, source, NULL, NULL, &error);
  g_assert_no_error (error);
}

static ClxBuffer *
make_twos (Fixture *fixture)
{
  g_autofree float *numbers = g_new (float, N_ITEMS);

  for (guint i = 0; i < N_ITEMS; i++)
    numbers[i] = 2;
  return make_buffer (fixture, "float", CLX_SIZE (N_ITEMS), numbers);
}

static void
assert_sum (Fixture *fixture, ClxPipeline *pipeline, float sum, guint64 n_launches)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxBuffer) x = make_twos (fixture);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
  g_autoptr (ClxPipelineResult) result = clx_pipeline_execute (pipeline, inputs, NULL, &error);
  g_autoptr (ClxMemory) total = NULL;
  g_autofree float *found = NULL;

  g_assert_no_error (error);
  total = clx_pipeline_result_get_output (result, "total", NULL);
  found = read_all (total);
  g_assert_cmpfloat (*found, ==, sum);
  g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, n_launches);
}

/* The cache remembers a kernel's limit, so each test that changes it has one of its own. */
static void
test_reduction_fits (void)
{
  g_auto (Fixture) fixture = { 0 };
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;

  fault_layer_set_kernel_group_limit (6);
  open_fixture (&fixture, TRUE);
  clx_pipeline_builder_add_input (builder, "x", "float[n]");
  clx_pipeline_builder_add_buffer (builder, "total", "float");
  clx_pipeline_builder_add_output (builder, "total");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (&fixture, "scale"), "n",
                                  CLX_ARGS ("x"));
  clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_SUM, "x", "total");
  pipeline = clx_pipeline_builder_build (builder, fixture.engine, NULL, NULL);

  assert_sum (&fixture, pipeline, 3 * N_ITEMS, 2);
  clx_pipeline_set_fusion (pipeline, FALSE);
  assert_sum (&fixture, pipeline, 3 * N_ITEMS, 3);
}

/* On a CPU, these stages make a kernel that fixes the size of its groups. */
static void
test_fused_fits (void)
{
  g_auto (Fixture) fixture = { 0 };
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;

  fault_layer_set_kernel_group_limit (6);
  open_fixture (&fixture, FALSE);
  clx_pipeline_builder_add_input (builder, "x", "float[n]");
  clx_pipeline_builder_add_buffer (builder, "v", "float2[n]");
  clx_pipeline_builder_add_buffer (builder, "total", "float");
  clx_pipeline_builder_add_output (builder, "total");
  clx_pipeline_builder_add_map (builder, NULL, "v = x + x + x + x + x - x - x - x - x + 1 + 1 - 1");
  clx_pipeline_builder_add_map (builder, NULL, "v = v + v + v + v + v - v - v - v - v + 1 + 1 - 1");
  clx_pipeline_builder_add_map (builder, NULL, "x = v.x + v.y + 1 + 1 - 1 - 1");
  clx_pipeline_builder_add_buffer (builder, "copy", "float[n]");
  clx_pipeline_builder_add_copy (builder, NULL, "x", "copy");
  clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_SUM, "copy", "total");
  pipeline = clx_pipeline_builder_build (builder, fixture.engine, NULL, NULL);

  assert_sum (&fixture, pipeline, 8 * N_ITEMS, 3);
}

static void
test_tiles_fit (void)
{
  static const char *const names[] = { "x", "a", "b", "c", "d" };
  g_auto (Fixture) fixture = { 0 };
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (GHashTable) inputs = NULL;
  g_autoptr (GPtrArray) fusions = NULL;
  g_autoptr (ClxMemory) output = NULL;
  g_autoptr (ClxBuffer) x = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree float *found = NULL;

  fault_layer_set_local_factor (1000000);
  open_fixture (&fixture, FALSE);
  clx_context_get_device (fixture.context)->kind = CLX_DEVICE_KIND_GPU;
  clx_pipeline_builder_add_input (builder, "x", "float[n]");
  for (guint i = 1; i < G_N_ELEMENTS (names); i++)
    {
      clx_pipeline_builder_add_buffer (builder, names[i], "float[n]");
      clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (&fixture, "spread"), "n",
                                      CLX_ARGS (names[i - 1], names[i], "n"));
    }
  clx_pipeline_builder_add_output (builder, "d");
  pipeline = clx_pipeline_builder_build (builder, fixture.engine, NULL, NULL);

  x = make_twos (&fixture);
  inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
  result = clx_pipeline_execute (pipeline, inputs, NULL, &error);
  g_assert_no_error (error);
  output = clx_pipeline_result_get_output (result, "d", NULL);
  found = read_all (output);
  for (guint i = 0; i < N_ITEMS; i++)
    g_assert_cmpfloat (found[i], ==, 2 * 81);

  fusions = clx_pipeline_result_list_fusions (result);
  g_assert_nonnull (strstr (clx_fusion_get_reason (fusions->pdata[0]), "more local memory than"));
}

/* The kernel itself was built before the limit fell, so only its guarded variant has it. */
static void
test_guarded_fits (void)
{
  g_auto (Fixture) fixture = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxExecutionResult) result = NULL;
  g_autoptr (ClxBuffer) x = NULL;
  g_autofree float *found = NULL;
  gsize n_dims;

  open_fixture (&fixture, FALSE);
  fault_layer_set_kernel_group_limit (32);
  x = make_twos (&fixture);
  result =
      clx_execution_engine_execute (fixture.engine, fixture_kernel (&fixture, "scale"),
                                    CLX_SIZE (N_ITEMS), CLX_AUTO, CLX_ARGS (x), NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (*clx_execution_result_get_local_size (result, &n_dims), ==, 32);

  found = read_all (x);
  for (guint i = 0; i < N_ITEMS; i++)
    g_assert_cmpfloat (found[i], ==, 3);
}

static void
test_with_empty_cache (gconstpointer test)
{
  if (g_test_subprocess ())
    (*(const GTestFunc *) test) ();
  else
    run_with_empty_cache (1);
}

/* The size of the define's type, or 0 if its value is wrong. */
static int
measure_define (gboolean has_fp64)
{
  g_auto (Fixture) fixture = { 0 };
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxBuffer) size = NULL;
  g_autofree int *found = NULL;

  fault_layer_set_fp64 (has_fp64);
  open_fixture (&fixture, FALSE);
  clx_build_options_set_warnings_as_errors (options, TRUE);
  clx_build_options_define (options, "HALF", CLX_VALUE (0.5));
  clx_build_options_define (options, "WHOLE", CLX_VALUE (-2.0));
  clx_build_options_define (options, "TINY", CLX_VALUE (1e-300));
  g_object_unref (fixture.program);
  fixture.program =
      clx_program_new_from_source (fixture.context,
                                   "kernel void k (global int *s) { *s = HALF * WHOLE + TINY == -1 "
                                   "? sizeof (HALF * WHOLE + TINY) : 0; }",
                                   options, NULL, &error);
  g_assert_no_error (error);

  size = make_ints (&fixture, 1, 0);
  run (&fixture, "k", CLX_SIZE (1), CLX_ARGS (size));
  found = read_all (size);
  return *found;
}

static void
test_real_defines (void)
{
  g_autoptr (ClxDevice) device = trial_new_device (FALSE);

  g_assert_cmpint (measure_define (FALSE), ==, sizeof (float));
  g_assert_cmpint (measure_define (TRUE), ==,
                   clx_device_has_extension (device, "cl_khr_fp64") ? sizeof (double)
                                                                    : sizeof (float));
}

static void
test_refuses_doubles (void)
{
  static const char *const cases[][2] = {
    { NULL, "“total” needs double precision" },
    { "total = 2", "“total” needs double precision" },
    { "x = convert_double (x) / 3", "“convert_double” needs double precision" },
  };
  g_auto (Fixture) fixture = { 0 };

  fault_layer_set_fp64 (FALSE);
  open_fixture (&fixture, FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
      g_autoptr (GError) error = NULL;

      clx_pipeline_builder_add_input (builder, "x", "float[n]");
      clx_pipeline_builder_add_buffer (builder, "total", "double");
      if (cases[i][0] != NULL)
        clx_pipeline_builder_add_map (builder, "it", cases[i][0]);
      else
        clx_pipeline_builder_add_reduce (builder, "it", CLX_REDUCTION_SUM, "x", "total");

      g_assert_null (clx_pipeline_builder_build (builder, fixture.engine, NULL, &error));
      assert_refused (&error, CLX_ERROR_NOT_SUPPORTED, "Stage “it”", cases[i][1], "cl_khr_fp64");
    }

  fault_layer_set_fp64 (TRUE);
}

int
main (int argc, char **argv)
{
  static const GTestFunc limited[] = { test_reduction_fits, test_fused_fits, test_guarded_fits,
                                       test_tiles_fit };

  trials_init (&argc, &argv);
  g_test_add_data_func ("/generated/small-kernel-limit/reduction", &limited[0],
                        test_with_empty_cache);
  g_test_add_data_func ("/generated/small-kernel-limit/fused", &limited[1], test_with_empty_cache);
  g_test_add_data_func ("/generated/small-kernel-limit/guarded", &limited[2],
                        test_with_empty_cache);
  g_test_add_data_func ("/generated/more-local-memory-than-declared", &limited[3],
                        test_with_empty_cache);
  g_test_add_func ("/generated/no-fp64/a-real-define-is-a-float", test_real_defines);
  g_test_add_func ("/generated/no-fp64/names-what-needs-doubles", test_refuses_doubles);
  return g_test_run ();
}
