/* What the driver is asked to compile, and when. */

#include "trial.h"

#include "clexec/engine/clx-call-private.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/program/clx-cache-file-private.h"

#define N_SIZES FIXTURE_SIZE (50, 7)
#define MAX_COMPILES 5

#define INDEX                                                                                      \
  "(get_global_id (2) * get_global_size (1) + get_global_id (1)) * get_global_size (0) + "         \
  "get_global_id (0)"
#define ADD_KERNEL(name) "kernel void " name " (global int *a) { a[" INDEX "] += 1; }\n"

/* On the default device as if it compiled at launch or as if it did not. */
static void
start (Fixture *f, gboolean compiles_at_launch, const char *source)
{
  g_autoptr (ClxDevice) device = trial_new_device (FALSE);
  GError *error = NULL;

  device->compiles_at_launch = compiles_at_launch;
  fault_layer_reset_compiles ();
  *f = (Fixture){ clx_context_new (device, NULL, &error) };
  g_assert_no_error (error);
  f->engine = clx_execution_engine_new (f->context);
  f->program = clx_program_new_from_source (f->context, source, NULL, NULL, &error);
  g_assert_no_error (error);
}

static guint64
count_disk_hits (Fixture *f)
{
  g_autoptr (ClxProgramCacheStatistics) statistics =
      clx_context_get_program_cache_statistics (f->context, NULL);

  return clx_program_cache_statistics_get_disk_hits (statistics);
}

typedef struct
{
  const char *path;
  gboolean compiles_at_launch;
  guint n_fetched; /* kernels */
  const char *source;
} Caching;

#define FOUR_KERNELS ADD_KERNEL ("k") ADD_KERNEL ("b") ADD_KERNEL ("c") ADD_KERNEL ("d")

static const Caching cachings[] = {
  { "a-short-program-has-a-binary", TRUE, 1, ADD_KERNEL ("k") },
  { "a-binary-that-is-free-is-kept", FALSE, 4, FOUR_KERNELS },
  { "many-kernels-are-not-compiled", TRUE, 0, FOUR_KERNELS },
  { "an-unrolled-loop-is-not-compiled", TRUE, 0,
    ADD_KERNEL ("k") "kernel void slow (global int *a) {\n#pragma unroll\n"
                     "for (int i = 0; i < 99; i++) a[0] *= a[1]; }" },
  { "long-macros-are-not-compiled", TRUE, 0,
    ADD_KERNEL ("k") "#define R(x) x x x x x x x x\n"
                     "kernel void slow (global int *a) { R (R (R (a[0] *= a[1];))) }" },
};

/* The entry is complete when the build returns, and serves a second context. */
static void
test_caching (gconstpointer data)
{
  const Caching *caching = data;

  clx_cache_file_prune (0);
  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (ClxBuffer) a = NULL;
      g_auto (Fixture) f;
      guint n_fetched = round == 0 ? caching->n_fetched : 0;

      start (&f, caching->compiles_at_launch, caching->source);
      g_assert_cmpuint (count_disk_hits (&f), ==, round);
      g_assert_cmpuint (fault_layer_count_compiles (), ==, n_fetched);

      a = make_ints (&f, 64, 6);
      run (&f, "k", CLX_SIZE (64), CLX_ARGS (a));
      assert_ints (a, 7);
      g_assert_true (clx_context_close (f.context, NULL, NULL));
      g_assert_cmpuint (fault_layer_count_compiles (), ==, n_fetched + 1);
    }
}

/* From the compiler, and then from the disk. */
static void
test_parses_during_the_build (void)
{
  clx_cache_file_prune (0);
  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (ClxBinary) binary = NULL;
      g_auto (Fixture) f;

      start (&f, FALSE, ADD_KERNEL ("k"));
      binary = clx_program_cache_get (clx_context_get_runtime (f.context)->programs,
                                      ADD_KERNEL ("b"), "", "b", NULL, NULL);
      g_assert_cmpuint (count_disk_hits (&f), ==, 2 * round);
      g_assert_nonnull (binary->unit);
    }
}

static char *
read_driver_text (Fixture *f)
{
  guint index;
  cl_program program = clx_kernel_get_binary (fixture_kernel (f, "k"), &index)->program.raw;
  char text[4096];

  g_assert_cmpint (clGetProgramInfo (program, CL_PROGRAM_SOURCE, sizeof text, text, NULL), ==,
                   CL_SUCCESS);
  return g_strdup (text);
}

/* With any other text the driver's own cache would miss, and every start would be a first one. */
static void
test_second_start_has_the_same_text (void)
{
  g_auto (GStrv) texts = g_new0 (char *, 3);

  clx_cache_file_prune (0);
  for (guint round = 0; round < 2; round++)
    {
      g_auto (Fixture) f;

      start (&f, TRUE, "#ifdef cl_khr_fp64\n#endif\n" FOUR_KERNELS);
      g_assert_cmpuint (count_disk_hits (&f), ==, round);
      texts[round] = read_driver_text (&f);
    }

  g_assert_cmpstr (texts[0], ==, texts[1]);
}

static void
test_key_has_the_extensions (void)
{
  g_autoptr (ClxDevice) device = trial_new_device (FALSE);

  if (!clx_device_has_extension (device, "cl_khr_fp64"))
    {
      g_test_skip ("The device has no fp64 to take away");
      return;
    }

  for (int has_fp64 = 0; has_fp64 < 2; has_fp64++)
    {
      g_autoptr (ClxBuffer) a = NULL;
      g_auto (Fixture) f;

      fault_layer_set_fp64 (has_fp64);
      start (&f, FALSE,
             "kernel void k (global int *a) {\n#ifdef cl_khr_fp64\n*a = 1;\n#else\n*a = "
             "0;\n#endif\n}");
      a = make_ints (&f, 1, -1);
      run (&f, "k", CLX_SIZE (1), CLX_ARGS (a));
      assert_ints (a, has_fp64);
    }
}

static void
test_probes_types_without_large_groups (void)
{
  g_autoptr (ClxBuffer) a = NULL;
  g_autoptr (GBytes) table = g_bytes_new_take (g_malloc0 (12), 12);
  g_auto (Fixture) f;

  clx_cache_file_prune (0);
  fault_layer_set_refuses_large_groups (TRUE);
  start (&f, TRUE,
         "typedef int4 pixel; typedef struct { int v[3]; } table;\n"
         "kernel void k (global pixel *a, pixel p, table t) { *a = p + t.v[2]; }");
  fault_layer_set_refuses_large_groups (FALSE);

  a = make_ints (&f, 4, 0);
  run (&f, "k", CLX_SIZE (1), CLX_ARGS (a, 5, table));
  assert_ints (a, 5);
}

/* The probe redefines the macro, of which the compiler warns. */
static void
test_probes_types_without_silencing_the_compiler (void)
{
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  g_autoptr (ClxProgram) program = NULL;
  g_autoptr (ClxKernel) kernel = NULL;
  g_autoptr (GPtrArray) parameters = NULL;
  GError *error = NULL;
  g_auto (Fixture) f;

  clx_cache_file_prune (0);
  start (&f, FALSE, "kernel void k (global int *a) {}");
  clx_build_options_set_warnings_as_errors (options, TRUE);
  fault_layer_set_keeps_silence (TRUE);

  program = clx_program_new_from_source (f.context,
                                         "#pragma clang diagnostic error \"-Wmacro-redefined\"\n"
                                         "#define CLX_IS 1\ntypedef int4 pixel;\n"
                                         "kernel void k (global pixel *a, pixel p) { *a = p; }",
                                         options, NULL, &error);
  g_assert_no_error (error);
  kernel = clx_program_get_kernel (program, "k", NULL);
  parameters = clx_kernel_list_parameters (kernel);
  g_assert_cmpint (clx_parameter_get_kind (parameters->pdata[1]), ==, CLX_PARAMETER_KIND_VALUE);

  clx_program_new_from_source (f.context, "kernel void k (global int *a) { *a = 1 / 0; }", options,
                               NULL, &error);
  fault_layer_set_keeps_silence (FALSE);
  if (!fixture_is_simulated ())
    assert_refused (&error, CLX_ERROR_BUILD, "division by zero");
}

/* Resizing */

/* From a thumbnail to about 400,000 items, with a round size now and then. */
static gsize
make_size (guint i, gsize n_dims, gsize size[3])
{
  static const gsize steps[] = { 8009, 13, 1 };
  gsize count = 1;

  for (guint k = 0; k < n_dims; k++)
    {
      size[k] = 20 + k + i * steps[n_dims - 1] / FIXTURE_SIZE (1, 8);
      if (i % 7 == 6)
        size[k] = (gsize) 1 << (g_bit_storage (size[k]) - 1);
      count *= size[k];
    }

  return count;
}

typedef struct
{
  const char *path;
  gsize n_dims;
  const char *source;
} Resizing;

static const Resizing resizings[] = {
  { "one-dimension", 1, ADD_KERNEL ("k") },
  { "two-dimensions", 2, ADD_KERNEL ("k") },
  { "three-dimensions", 3, ADD_KERNEL ("k") },
  { "a-kernel-that-cannot-be-padded", 2,
    "kernel void k (global int *a) { atomic_inc (&a[" INDEX "]); }" },
};

static void
test_resizing (gconstpointer data)
{
  const Resizing *resizing = data;
  g_auto (Fixture) f;

  clx_cache_file_prune (0);
  start (&f, TRUE, resizing->source);
  for (guint i = 0; i < N_SIZES; i++)
    {
      gsize size[3];
      g_autoptr (ClxBuffer) a = make_ints (&f, make_size (i, resizing->n_dims, size), 0);

      run (&f, "k", size, resizing->n_dims, CLX_ARGS (a));
      assert_ints (a, 1);
    }

  g_assert_cmpuint (fault_layer_count_compiles (), <=, MAX_COMPILES);
}

/* Each round leaves out one more row. */
static void
test_shrinking_in_a_loop (gconstpointer data)
{
  static const char *const sizes[] = { "n * (n - t)", "n, n - t", "n, n - t, 1" };
  const Resizing *resizing = data;
  const gsize side = FIXTURE_SIZE (400, 40);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("shrinking");
  g_autoptr (GHashTable) inputs = clx_inputs_new ("n", CLX_VALUE (side), NULL);
  g_autoptr (ClxPipelineStatistics) statistics = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxArray) counts = NULL;
  g_auto (Fixture) f;

  clx_cache_file_prune (0);
  start (&f, TRUE, resizing->source);
  clx_pipeline_builder_add_input (builder, "n", "int");
  clx_pipeline_builder_add_buffer (builder, "a", "int[n * n]");
  clx_pipeline_builder_add_output (builder, "a");
  clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE ("n + 5"));
  clx_pipeline_builder_set_loop_index (builder, "t");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (&f, "k"),
                                  sizes[resizing->n_dims - 1], CLX_ARGS ("a"));
  clx_pipeline_builder_end_loop (builder);
  pipeline = clx_pipeline_builder_build (builder, f.engine, NULL, NULL);
  result = clx_pipeline_execute (pipeline, inputs, NULL, NULL);
  counts = clx_pipeline_result_get_array (result, "a", NULL);

  for (gsize i = 0; i < side * side; i++)
    g_assert_cmpint (((const int *) g_bytes_get_data (clx_array_get_bytes (counts), NULL))[i], ==,
                     side - i / side);
  statistics = clx_pipeline_get_statistics (pipeline, NULL);
  g_assert_cmpuint (clx_pipeline_statistics_get_plans (statistics), ==, 1);
  g_assert_cmpuint (fault_layer_count_compiles (), <=, MAX_COMPILES);
}

static void
test_resizing_an_image (void)
{
  g_auto (Fixture) f;

  clx_cache_file_prune (0);
  start (&f, TRUE,
         "kernel void k (write_only image2d_t a, int value)\n"
         "{ write_imagei (a, (int2) (get_global_id (0), get_global_id (1)), value); }");
  for (int i = 0; i < N_SIZES; i++)
    {
      g_autoptr (ClxImage) a = NULL;
      gsize size[3];

      make_size (i, 2, size);
      a = clx_image_new (f.context, "int4", CLX_SIZE (size[1], size[0]), 0, NULL);
      run (&f, "k", size, 2, CLX_ARGS (a, i));
      assert_ints (a, i);
    }

  g_assert_cmpuint (fault_layer_count_compiles (), <=, MAX_COMPILES);
}

/* Each size has a plan of its own. Two stages make one generated kernel. */
static void
test_resizing_a_pipeline (gconstpointer n_stages)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("resized");
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_auto (Fixture) f;

  clx_cache_file_prune (0);
  start (
      &f, TRUE,
      "kernel void k (global int *a, int w) { a[get_global_id (1) * w + get_global_id (0)]++; }");
  clx_pipeline_builder_add_input (builder, "a", "int[h, w]");
  for (int i = 0; i < GPOINTER_TO_INT (n_stages); i++)
    clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (&f, "k"), "w, h",
                                    CLX_ARGS ("a", "w"));
  clx_pipeline_builder_add_output (builder, "a");
  pipeline = clx_pipeline_builder_build (builder, f.engine, NULL, NULL);

  for (guint i = 0; i < N_SIZES; i++)
    {
      gsize size[3];
      g_autofree int *zeros = g_new0 (int, make_size (i, 2, size));
      g_autoptr (ClxArray) array = make_array ("int", CLX_SIZE (size[1], size[0]), zeros);
      g_autoptr (GHashTable) inputs = clx_inputs_new ("a", CLX_VALUE (array), NULL);
      g_autoptr (ClxPipelineResult) result = clx_pipeline_execute (pipeline, inputs, NULL, NULL);
      g_autoptr (ClxMemory) output = clx_pipeline_result_get_output (result, "a", NULL);

      assert_ints (output, GPOINTER_TO_INT (n_stages));
    }

  g_assert_cmpuint (fault_layer_count_compiles (), <=, MAX_COMPILES);
}

static gsize
execute_for_local_size (Fixture *f, ClxBuffer *a, gsize count)
{
  g_autoptr (ClxExecutionResult) result =
      clx_execution_engine_execute (f->engine, fixture_kernel (f, "k"), CLX_SIZE (count), CLX_AUTO,
                                    CLX_ARGS (a), NULL, NULL, NULL);
  gsize n_dims;

  return clx_execution_result_get_local_size (result, &n_dims)[0];
}

static gboolean
is_warm (Fixture *f, gsize count)
{
  ClxRange range = { 1, { count, 1, 1 } };

  return clx_launcher_is_warm (clx_kernel_get_shared_launcher (fixture_kernel (f, "k"))->launcher,
                               &range);
}

static void
test_a_steady_range_gets_its_own_size (void)
{
  g_autoptr (ClxBuffer) a = NULL;
  g_auto (Fixture) f;

  start (&f, TRUE, "kernel void k (global int *a) { atomic_inc (a); }");
  a = make_ints (&f, 1, 0);
  for (gsize count = 3; count <= 7; count += 2)
    g_assert_cmpuint (execute_for_local_size (&f, a, count), ==, count);

  for (guint i = 0; i < 256; i++)
    {
      g_assert_cmpint (is_warm (&f, 16), ==, i > 0);
      g_assert_cmpuint (execute_for_local_size (&f, a, 16), ==, 1);
    }

  g_assert_false (is_warm (&f, 16));
  g_assert_cmpuint (execute_for_local_size (&f, a, 16), ==, 16);
  assert_ints (a, 3 + 5 + 7 + 257 * 16);
}

/* To its end, however many calls that takes here. */
static void
test_tuning_compiles_few_sizes (void)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("tuned");
  g_autoptr (ClxPipeline) pipeline = NULL;
  guint n_before;
  g_auto (Fixture) f = { 0 };

  if (fixture_is_simulated ())
    {
      g_test_skip ("The range is too large to interpret");
      return;
    }

  clx_cache_file_prune (0);
  start (&f, TRUE, "kernel void k (global int *a) { a[" INDEX "] = 1; }");
  clx_pipeline_builder_add_buffer (builder, "a", "int[256, 4096]");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (&f, "k"), "4096, 256",
                                  CLX_ARGS ("a"));
  clx_pipeline_builder_add_output (builder, "a");
  pipeline = clx_pipeline_builder_build (builder, f.engine, NULL, NULL);

  do
    {
      n_before = fault_layer_count_compiles ();
      g_assert_true (clx_pipeline_tune (pipeline, NULL, NULL, NULL));
    }
  while (fault_layer_count_compiles () > n_before);

  /* With the usual size, and one for the cached binary. */
  g_assert_cmpuint (n_before, >, 2);
  if (clx_device_get_kind (clx_context_get_device (f.context)) == CLX_DEVICE_KIND_CPU)
    g_assert_cmpuint (n_before, <=, 8 + 2);
}

static void
note_thread (gpointer thread)
{
  g_atomic_pointer_set ((GThread **) thread, g_thread_self ());
}

static void
test_printing_leaves_the_main_thread (void)
{
  g_autoptr (GAsyncResult) done = NULL;
  g_autoptr (ClxBuffer) a = NULL;
  GThread *caller = NULL;
  g_auto (Fixture) f;

  start (&f, FALSE,
         "void check (int v) { if (v < 0) printf (\"%d\", v); }\n"
         "kernel void k (global int *a) { check (++*a); }");
  a = make_ints (&f, 1, 0);
  execute_for_local_size (&f, a, 1);

  fault_layer_arm (FAULT_INTERRUPT, 1, note_thread, &caller);
  clx_execution_engine_execute_async (f.engine, fixture_kernel (&f, "k"), CLX_SIZE (1), CLX_AUTO,
                                      CLX_ARGS (a), NULL, NULL, keep_result, &done);
  clx_execution_result_unref (
      clx_execution_engine_execute_finish (f.engine, await_result (&done), NULL));
  g_assert_nonnull (fault_layer_disarm ());
  g_assert_true (g_atomic_pointer_get (&caller) != g_thread_self ());
  assert_ints (a, 2);
}

static void
add_case (const char *group, const char *name, gconstpointer data, GTestDataFunc func)
{
  g_autofree char *path = g_strdup_printf ("/faults/builds/%s/%s", group, name);

  g_test_add_data_func (path, data, func);
}

int
main (int argc, char **argv)
{
  trials_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (cachings); i++)
    add_case ("cache", cachings[i].path, &cachings[i], test_caching);
  g_test_add_func ("/faults/builds/cache/a-second-start-has-the-same-text",
                   test_second_start_has_the_same_text);
  g_test_add_func ("/faults/builds/cache/parses-during-the-build", test_parses_during_the_build);
  g_test_add_func ("/faults/builds/cache/the-key-has-the-extensions", test_key_has_the_extensions);

  for (guint i = 0; i < G_N_ELEMENTS (resizings); i++)
    add_case ("resizing", resizings[i].path, &resizings[i], test_resizing);
  for (guint i = 0; i < G_N_ELEMENTS (resizings); i++)
    add_case ("shrinking", resizings[i].path, &resizings[i], test_shrinking_in_a_loop);
  g_test_add_func ("/faults/builds/resizing/an-image", test_resizing_an_image);
  add_case ("resizing", "a-pipeline", GINT_TO_POINTER (1), test_resizing_a_pipeline);
  add_case ("resizing", "a-fused-pipeline", GINT_TO_POINTER (2), test_resizing_a_pipeline);
  g_test_add_func ("/faults/builds/resizing/a-steady-range-gets-its-own-size",
                   test_a_steady_range_gets_its_own_size);

  g_test_add_func ("/faults/builds/tuning-compiles-few-sizes", test_tuning_compiles_few_sizes);
  g_test_add_func ("/faults/builds/types-are-probed-without-large-groups",
                   test_probes_types_without_large_groups);
  g_test_add_func ("/faults/builds/probes-types-without-silencing-the-compiler",
                   test_probes_types_without_silencing_the_compiler);
  g_test_add_func ("/faults/builds/printing-leaves-the-main-thread",
                   test_printing_leaves_the_main_thread);

  return g_test_run ();
}
