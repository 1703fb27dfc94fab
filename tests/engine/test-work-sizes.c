#include "clexec/engine/clx-call-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-tuner-private.h"
#include "clx-fixture.h"

static const char source[] =
    "kernel void inc (global int *a) { a[get_global_id (0)] += 1; }\n"
    "kernel void size (global int *a) { a[get_global_id (0)] += get_global_size (0); }\n"
    "kernel void box (global int *a)\n"
    "{ a[(get_global_id (2) * get_global_size (1) + get_global_id (1)) * get_global_size (0)\n"
    "    + get_global_id (0)] += 1; }\n"
    "kernel __attribute__ ((reqd_work_group_size (8, 1, 1)))\n"
    "void eight (global int *a) { a[get_global_id (0)] = get_local_size (0); }\n"
    "kernel void hungry (global int *a)\n"
    "{ int t[4096], i = get_global_id (0);\n"
    "  for (int k = 0; k < 4096; k++) t[k] = k + 7;\n"
    "  a[i] = t[a[i] & 4095]; }\n"
    "kernel void groups (global int *a)\n"
    "{ a[get_global_id (0)] = get_local_size (0) * (get_num_groups (0) + 1) - get_local_size (0); "
    "}\n"
    "kernel void cuda_style (global int *a)\n"
    "{ a[get_group_id (0) * get_local_size (0) + get_local_id (0)] =\n"
    "    get_local_size (0) * get_num_groups (0); }\n";

static GError *
try_sizes (Fixture *f, const char *name, const gsize *global, gsize n_dims, const gsize *local,
           gsize n_local_dims)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 1, 0);
  GError *error = NULL;

  g_assert_null (clx_execution_engine_enqueue (f->engine, fixture_kernel (f, name), global, n_dims,
                                               local, n_local_dims, CLX_ARGS (a), NULL, &error));
  return error;
}

static void
test_refuses_bad_sizes (Fixture *f)
{
  GError *error = try_sizes (f, "inc", CLX_SIZE (1000), CLX_SIZE (64));

  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "inc()", "1000", "multiple", "64");
  error = try_sizes (f, "inc", CLX_SIZE (256, 256), CLX_SIZE (128, 128));
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "128×128", "16384", "at most");
  error = try_sizes (f, "inc", CLX_SIZE (1000), CLX_SIZE (0));
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "is 0", "1000");
  error = try_sizes (f, "inc", CLX_SIZE (8, 8), CLX_SIZE (8));
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "2 dimensions", "has 1");
  error = try_sizes (f, "inc", NULL, 0, CLX_AUTO);
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "1 to 3");
  error = try_sizes (f, "inc", CLX_SIZE (1, 1, 1, 1), CLX_AUTO);
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "not 4");
  error = try_sizes (f, "inc", CLX_SIZE (G_MAXSIZE), CLX_AUTO);
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "32 bits");
  error = try_sizes (f, "inc", CLX_SIZE (1 << 30, 1 << 30, 1 << 30), CLX_AUTO);
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "2⁴⁰");
  error = try_sizes (f, "eight", CLX_SIZE (16), CLX_SIZE (4));
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "reqd_work_group_size of 8", "is 4");
  error = try_sizes (f, "eight", CLX_SIZE (12), CLX_AUTO);
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "reqd_work_group_size of 8", "12");
}

static void
test_uses_required_size (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 64, 0);

  run (f, "eight", CLX_SIZE (64), CLX_ARGS (a));
  assert_ints (a, 8);
}

/* The buffer is longer than the range, to show that no item beyond it runs. */
static gsize
check_exact (Fixture *f, const char *name, const gsize *size, gsize n_dims, int expected)
{
  gsize count = size[0] * (n_dims > 1 ? size[1] : 1) * (n_dims > 2 ? size[2] : 1), n_used;
  g_autoptr (ClxBuffer) a = make_ints (f, count + 100000, 0);
  g_autoptr (ClxExecutionResult) result = clx_execution_engine_execute (
      f->engine, fixture_kernel (f, name), size, n_dims, CLX_AUTO, CLX_ARGS (a), NULL, NULL, NULL);
  const gsize *global = clx_execution_result_get_global_size (result, &n_used);
  const gsize *local = clx_execution_result_get_local_size (result, &n_used);
  g_autofree int *got = read_all (a);

  g_assert_cmpmem (global, n_used * sizeof (gsize), size, n_dims * sizeof (gsize));
  g_assert_cmpint (clx_execution_result_get_duration_ns (result, NULL), >, 0);
  for (gsize i = 0; i < count + 100000; i++)
    if (got[i] != (i < count ? expected : 0))
      g_error ("Element %zu of %zu is %d", i, count, got[i]);

  return local[0] * (n_dims > 1 ? local[1] : 1) * (n_dims > 2 ? local[2] : 1);
}

static void
test_pads_awkward_ranges (Fixture *f)
{
  gsize least = MIN (64, clx_kernel_get_max_work_group_size (fixture_kernel (f, "size")));

  g_assert_cmpuint (check_exact (f, "size", CLX_SIZE (1000003), 1000003), >=, least);
  g_assert_cmpuint (check_exact (f, "size", CLX_SIZE (500009), 500009), >=, least);
  g_assert_cmpuint (check_exact (f, "box", CLX_SIZE (4099, 19), 1), >=, least);
  g_assert_cmpuint (check_exact (f, "box", CLX_SIZE (3, 211, 307), 1), >=, least / 2);
  check_exact (f, "inc", CLX_SIZE (7), 1);
}

static void
test_never_pads_what_depends_on_groups (Fixture *f)
{
  g_assert_cmpuint (check_exact (f, "groups", CLX_SIZE (100003), 100003), ==, 1);
  g_assert_cmpuint (check_exact (f, "cuda_style", CLX_SIZE (100003), 100003), >, 1);
}

static void
test_large_private_arrays (Fixture *f)
{
  check_exact (f, "hungry", CLX_SIZE (FIXTURE_SIZE (16384, 64)), 7);
}

static void
test_empty_range (Fixture *f)
{
  g_autoptr (ClxBuffer) empty = make_ints (f, 0, 0);
  g_autoptr (ClxExecutionResult) result =
      clx_execution_engine_execute (f->engine, fixture_kernel (f, "inc"), CLX_SIZE (0), CLX_AUTO,
                                    CLX_ARGS (empty), NULL, NULL, NULL);
  g_autoptr (ClxArray) array = clx_memory_read (CLX_MEMORY (empty), NULL, NULL);

  g_assert_cmpint (clx_execution_result_get_duration_ns (result, NULL), ==, 0);
  g_assert_cmpuint (g_bytes_get_size (clx_array_get_bytes (array)), ==, 0);
}

static void
test_offset (Fixture *f)
{
  g_autoptr (ClxLaunch) launch = clx_launch_new (fixture_kernel (f, "size"));
  g_autoptr (ClxBuffer) a = make_ints (f, 110000, 0);
  g_autofree int *got = NULL;
  GError *error = NULL;

  clx_launch_set_global_size (launch, CLX_SIZE (100003));
  clx_launch_set_offset (launch, CLX_SIZE (5));
  clx_launch_set_arguments (launch, CLX_ARGS (a));
  g_assert_true (clx_execution_engine_enqueue_launch (f->engine, launch, NULL));
  got = read_all (a);
  for (int i = 0; i < 110000; i++)
    g_assert_cmpint (got[i], ==, i >= 5 && i < 100008 ? 100003 : 0);

  clx_launch_set_offset (launch, CLX_SIZE (G_MAXUINT32));
  clx_execution_engine_enqueue_launch (f->engine, launch, &error);
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, "32 bits");
}

static guint64
count_commands (Fixture *f)
{
  g_autoptr (ClxQueuePoolStatistics) statistics =
      clx_context_get_queue_pool_statistics (f->context, NULL);

  return clx_queue_pool_statistics_get_commands (statistics);
}

static gsize
tune_and_run (Fixture *f, guint64 *n_trials)
{
  g_autoptr (ClxLaunch) launch = clx_launch_new (fixture_kernel (f, "inc"));
  g_autoptr (ClxBuffer) a = make_ints (f, 1 << 17, 0);
  g_autoptr (ClxExecutionResult) result = NULL;
  g_autoptr (GAsyncResult) tuned = NULL;
  guint64 n_before = count_commands (f);
  gsize n_dims;

  clx_launch_set_global_size (launch, CLX_SIZE (1 << 17));
  clx_launch_set_arguments (launch, CLX_ARGS (a));
  clx_execution_engine_tune_async (f->engine, launch, NULL, keep_result, &tuned);
  g_assert_true (clx_execution_engine_tune_finish (f->engine, await_result (&tuned), NULL));
  *n_trials = count_commands (f) - n_before;
  assert_ints (a, 0);

  result = clx_execution_engine_execute_launch (f->engine, launch, NULL, NULL);
  assert_ints (a, 1);
  return clx_execution_result_get_local_size (result, &n_dims)[0];
}

static void
test_tunes_on_copies_and_remembers (void)
{
  g_auto (Fixture) first = { 0 }, second = { 0 };
  guint64 n_trials;
  gsize local;

  if (!g_test_subprocess ())
    {
      run_with_empty_cache (1);
      return;
    }

  fixture_init (&first, source);
  local = tune_and_run (&first, &n_trials);
  g_assert_cmpuint (n_trials, >, 0);
  while (n_trials > 0)
    local = tune_and_run (&first, &n_trials);
  fixture_clear (&first);

  fixture_init (&second, source);
  g_assert_cmpuint (tune_and_run (&second, &n_trials), ==, local);
  g_assert_cmpuint (n_trials, ==, 0);
}

static void
test_tuning_adds_no_launch (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 1 << 18, 0);
  guint64 n_before = count_commands (f);
  guint count = FIXTURE_SIZE (500, 8);

  for (guint i = 0; i < count; i++)
    run (f, "inc", CLX_SIZE (1 << 18), CLX_ARGS (a));

  g_assert_cmpuint (count_commands (f) - n_before, ==, count);
  assert_ints (a, count);
}

/* As another launcher would report it. */
static void
report_trial (ClxTuner *tuner, ClxRuntime *runtime, gint64 duration_ns)
{
  g_autoptr (ClxFence) record = clx_fence_acquire (runtime);
  gsize local[3];

  record->timed = record->has_span = TRUE;
  record->end_ns = duration_ns;
  clx_fence_advance (record, CLX_FENCE_DONE, NULL);
  clx_tuner_note_launch (tuner, clx_tuner_propose (tuner, TRUE, local), record, 1);
  g_assert_cmpint (clx_tuner_propose (tuner, FALSE, local), ==, -1);
}

/* A warm launch is made in the main loop, where it must not compile for a new local size. */
static void
test_a_better_size_is_cold (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 1 << 16, 0);
  ClxKernel *kernel = fixture_kernel (f, "box");
  ClxLauncher *launcher = clx_kernel_get_shared_launcher (kernel)->launcher;
  ClxRuntime *runtime = clx_kernel_get_runtime (kernel);
  ClxWorkGroupLimits limits = { .compute_units = runtime->device->compute_units };
  ClxTuner *tuner;
  ClxRange range;
  guint index;

  run (f, "box", CLX_SIZE (1 << 16), CLX_ARGS (a));
  g_assert_true (clx_range_init (&range, CLX_SIZE (1 << 16), CLX_AUTO, NULL, 0, NULL));
  tuner = clx_tuner_lookup (clx_kernel_get_binary (kernel, &index), "box", &range, &limits,
                            clx_launcher_get_range (launcher)->local);

  report_trial (tuner, runtime, 1000);
  g_assert_true (clx_launcher_is_warm (launcher, &range));
  report_trial (tuner, runtime, 10);
  g_assert_false (clx_launcher_is_warm (launcher, &range));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(path, func) fixture_add_test ("/engine/work-sizes/" path, source, func)
  ADD ("refuses-bad-sizes", test_refuses_bad_sizes);
  ADD ("uses-the-required-size", test_uses_required_size);
  ADD ("pads-awkward-ranges", test_pads_awkward_ranges);
  ADD ("never-pads-what-depends-on-groups", test_never_pads_what_depends_on_groups);
  ADD ("large-private-arrays", test_large_private_arrays);
  ADD ("empty-range", test_empty_range);
  ADD ("offset", test_offset);
  ADD ("tuning-adds-no-launch", test_tuning_adds_no_launch);
  ADD ("a-better-size-is-cold", test_a_better_size_is_cold);
  g_test_add_func ("/engine/work-sizes/tunes-on-copies-and-remembers",
                   test_tunes_on_copies_and_remembers);

  return g_test_run ();
}
