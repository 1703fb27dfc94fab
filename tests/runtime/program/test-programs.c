#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-cache-file-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"
#include "clexec/runtime/program/clx-width-order-private.h"
#include "clx-fixture.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <utime.h>

static const char typed_source[] = "typedef float real;\n"
                                   "kernel void k (global real *o, real s) { o[0] = s; }\n";

/* The tests that look at the disk run in a process of their own, whose cache folder is empty. */
static gboolean
is_in_own_process (guint n_processes)
{
  if (!g_test_subprocess ())
    run_with_empty_cache (n_processes);
  return g_test_subprocess ();
}

static GFile *
write_file (const char *relative_path, const char *text)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), relative_path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  g_assert_no_errno (g_utime (path, &(struct utimbuf){ 1000, 1000 }));
  return g_file_new_for_path (path);
}

/* Takes over @program, and returns what its kernel k writes. */
static float
evaluate (Fixture *f, ClxProgram *program)
{
  g_autoptr (ClxBuffer) o = make_buffer (f, "float", CLX_SIZE (1), NULL);
  g_autofree float *got = NULL;

  g_assert_nonnull (program);
  g_set_object (&f->program, program);
  g_object_unref (program);
  run (f, "k", CLX_SIZE (1), CLX_ARGS (o, 2.5));
  got = read_all (o);
  return got[0];
}

static ClxProgramCacheStatistics *
run_typed_program (void)
{
  g_autoptr (ClxBuffer) wrong = NULL;
  g_auto (Fixture) f = { 0 };
  GError *error = NULL;

  fixture_init (&f, typed_source);
  g_assert_cmpfloat (
      evaluate (&f, clx_program_new_from_source (f.context, typed_source, NULL, NULL, NULL)), ==,
      2.5);
  wrong = make_ints (&f, 1, 0);
  clx_execution_engine_enqueue (f.engine, fixture_kernel (&f, "k"), CLX_SIZE (1), CLX_AUTO,
                                CLX_ARGS (wrong, 1), NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "global real *o", "buffer of int");
  return clx_context_get_program_cache_statistics (f.context, NULL);
}

static void
expect_counts (guint disk_hits, guint misses, guint rejected)
{
  g_autoptr (ClxProgramCacheStatistics) statistics = run_typed_program ();

  g_assert_cmpuint (clx_program_cache_statistics_get_memory_hits (statistics), ==, 1);
  g_assert_cmpuint (clx_program_cache_statistics_get_disk_hits (statistics), ==, disk_hits);
  g_assert_cmpuint (clx_program_cache_statistics_get_misses (statistics), ==, misses);
  g_assert_cmpuint (clx_program_cache_statistics_get_rejected (statistics), ==, rejected);
}

static char *
find_only_entry (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "clexec", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  char *path = g_build_filename (folder, g_dir_read_name (dir), NULL);

  g_assert_null (g_dir_read_name (dir));
  return path;
}

static void
test_survives_a_damaged_entry (void)
{
  g_autofree char *path = NULL, *entry = NULL;
  gsize size_bytes;

  if (!is_in_own_process (1))
    return;

  expect_counts (0, 1, 0);
  expect_counts (1, 0, 0);

  path = find_only_entry ();
  g_assert_true (g_file_get_contents (path, &entry, &size_bytes, NULL));
  g_assert_true (g_file_set_contents (path, entry, size_bytes / 2, NULL));
  expect_counts (0, 1, 1);

  entry[size_bytes / 2] ^= 1;
  g_assert_true (g_file_set_contents (path, entry, size_bytes, NULL));
  expect_counts (0, 1, 1);
  expect_counts (1, 0, 0);
}

/* The file's checksum is right, but it holds no entry. */
static void
test_refuses_a_malformed_entry (void)
{
  g_autofree char *key = NULL, *path = NULL;
  g_autoptr (GBytes) zeros = g_bytes_new_take (g_malloc0 (64), 64);

  if (!is_in_own_process (1))
    return;

  expect_counts (0, 1, 0);
  path = find_only_entry ();
  key = g_path_get_basename (path);
  g_assert_true (clx_cache_file_write (key, zeros, NULL));
  expect_counts (0, 1, 1);
}

static void
test_eight_processes (void)
{
  if (!is_in_own_process (8))
    return;

  clx_program_cache_statistics_unref (run_typed_program ());
  expect_counts (1, 0, 0);
}

static void
test_unwritable_cache (void)
{
  if (!is_in_own_process (1))
    return;

  g_object_unref (write_file ("clexec", "a file where the folder should be"));
  expect_counts (0, 1, 0);
  expect_counts (0, 1, 0);
}

static void
test_prunes_the_oldest (void)
{
  g_autoptr (GBytes) contents = g_bytes_new_take (g_malloc0 (100000), 100000);
  g_autoptr (GBytes) kept = NULL;
  g_autofree char *old = NULL;

  if (!is_in_own_process (1))
    return;

  g_assert_true (clx_cache_file_write ("old", contents, NULL));
  old = find_only_entry ();
  g_assert_no_errno (g_utime (old, &(struct utimbuf){ 1000, 1000 }));
  g_assert_true (clx_cache_file_write ("new", contents, NULL));
  clx_cache_file_prune (150000);

  g_assert_null (clx_cache_file_read ("old", NULL));
  kept = clx_cache_file_read ("new", NULL);
  g_assert_true (g_bytes_equal (kept, contents));
}

static void
test_files_as_they_are_saved (void)
{
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  g_autoptr (GFile) file = NULL, header = NULL, folder = NULL;
  g_auto (Fixture) f = { 0 };
  GError *error = NULL;

  if (!is_in_own_process (1))
    return;

  fixture_init (&f, NULL);
  file =
      write_file ("k.cl", "\xef\xbb\xbf#include <outer.h>\r\n/* caf\xe9 */\r\n"
                          "kernel void k (global float *o, float s) { o[0] = VALUE; }\r\n// end");
  header = write_file ("a b/outer.h", "#include \"inner.h\"\n// end");
  folder = g_file_get_parent (header);
  clx_build_options_add_include_dir (options, folder);

  /* The nested header changes, but not its size or time. */
  g_object_unref (write_file ("a b/inner.h", "#define VALUE 1"));
  g_assert_cmpfloat (
      evaluate (&f, clx_program_new_from_file (f.context, file, options, NULL, NULL)), ==, 1);
  g_object_unref (write_file ("a b/inner.h", "#define VALUE 2"));
  g_assert_cmpfloat (
      evaluate (&f, clx_program_new_from_file (f.context, file, options, NULL, NULL)), ==, 2);

  g_object_unref (write_file ("a b/inner.h", "#define VALUE 2\n\nunknown_t x;\n"));
  clx_program_new_from_file (f.context, file, options, NULL, &error);
  assert_refused (&error, CLX_ERROR_BUILD, "k.cl", "a b/inner.h:3", "unknown_t");
}

static void
test_defines_ignore_the_locale (Fixture *f)
{
  static const char text[] = "kernel void k (global float *o, float s) { o[0] = 4 * (HALF) + 1 / "
                             "TWO + 10 * ON - MINUS + FLAG; }";
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();

  use_decimal_comma ();
  clx_build_options_define (options, "HALF", CLX_VALUE (9));
  clx_build_options_define (options, "HALF", CLX_VALUE (0.5));
  clx_build_options_define (options, "TWO", CLX_VALUE (2.0));
  clx_build_options_define (options, "ON", NULL);
  clx_build_options_define (options, "MINUS", CLX_VALUE (-100));
  clx_build_options_add_flag (options, "-cl-mad-enable -D 'FLAG=(999 + 1)'");
  setlocale (LC_NUMERIC, "C");

  g_assert_cmpfloat (
      evaluate (f, clx_program_new_from_source (f->context, text, options, NULL, NULL)), ==,
      1112.5);
}

static void
test_builds_for_debugging (Fixture *f)
{
  static const char text[] = "kernel void k (global float *o, float s) { o[0] = 2 * s; }";
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();

  g_object_set (options, "debug-info", TRUE, "optimization", CLX_OPTIMIZATION_NONE, NULL);
  g_assert_cmpfloat (
      evaluate (f, clx_program_new_from_source (f->context, text, options, NULL, NULL)), ==, 5);
}

static void
test_options_reach_the_compiler (Fixture *f)
{
  static const char text[] =
      "#warning mind the gap\nkernel void k (global float *o, float s)\n{\n#ifdef "
      "__FAST_RELAXED_MATH__\no[0] = 1;\n#else\no[0] = 2;\n#endif\n}";
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  GError *error = NULL;

  if (fixture_is_simulated ())
    {
      g_test_skip ("Oclgrind ignores these flags");
      return;
    }

  g_assert_cmpfloat (
      evaluate (f, clx_program_new_from_source (f->context, text, options, NULL, NULL)), ==, 2);
  g_object_set (options, "fast-math", TRUE, "optimization", CLX_OPTIMIZATION_AGGRESSIVE, NULL);
  g_assert_cmpfloat (
      evaluate (f, clx_program_new_from_source (f->context, text, options, NULL, NULL)), ==, 1);

  clx_build_options_set_warnings_as_errors (options, TRUE);
  clx_program_new_from_source (f->context, "kernel void k (global int *o) { o[0] = 1 / 0; }",
                               options, NULL, &error);
  assert_refused (&error, CLX_ERROR_BUILD, "<source>:1", "division by zero");

  clx_build_options_add_flag (options, "-include /etc/passwd");
  clx_program_new_from_source (f->context, text, options, NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“-include”");
}

/* The analysis must see the branch that the driver compiled. */
static void
test_reads_the_drivers_macros (Fixture *f)
{
  static const char text[] =
      "kernel void k (global int *a, global int *b)\n{\n"
      "#if __OPENCL_VERSION__ >= 110 && defined (M_PI_F) && !defined (cl_no_such_thing)\n"
      "a[get_global_id (0)] = 1;\n#else\nb[0] = 1;\n#endif\n}";
  const ClxKernelFacts *facts;
  GError *error = NULL;

  f->program = clx_program_new_from_source (f->context, text, NULL, NULL, NULL);
  g_assert_cmpstrv (clx_program_get_kernel_names (f->program), ((const char *[]){ "k", NULL }));
  facts = clx_kernel_get_facts (fixture_kernel (f, "k"));
  g_assert_true (facts->parameters[0].written);
  g_assert_false (facts->parameters[1].written);

  clx_program_get_kernel (f->program, "kk", &error);
  assert_refused (&error, CLX_ERROR_NOT_FOUND, "“kk”", "did you mean “k”");
}

static void
test_cancelled_build (Fixture *f)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  clx_program_new_from_source_async (f->context, typed_source, NULL, cancellable, keep_result,
                                     &result);
  g_cancellable_cancel (cancellable);
  g_assert_null (clx_program_new_from_source_finish (await_result (&result), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_builds_at_once (Fixture *f)
{
  g_autofree char *unseen = g_uuid_string_random ();
  g_autofree char *source = g_strdup_printf ("%s/* %s */", typed_source, unseen);
  g_autoptr (GPtrArray) kernels = g_ptr_array_new_with_free_func (g_object_unref);
  GAsyncResult *results[2] = { NULL };
  guint index;

  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    clx_program_new_from_source_async (f->context, source, NULL, NULL, keep_result, &results[i]);

  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autoptr (GAsyncResult) result = await_result (&results[i]);
      g_autoptr (ClxProgram) program = clx_program_new_from_source_finish (result, NULL);

      g_ptr_array_add (kernels, clx_program_get_kernel (program, "k", NULL));
    }

  g_assert_true (clx_kernel_get_binary (kernels->pdata[0], &index) ==
                 clx_kernel_get_binary (kernels->pdata[1], &index));
}

/* PoCL 3.1 takes two builds of one text for the same, and aborts if their launches overlap. */
static void
test_orders_twins_together (Fixture *f)
{
  ClxRuntime *runtime = clx_context_get_runtime (f->context);
  g_autoptr (ClxBinary) first = NULL, twin = NULL;

  runtime->device->confuses_widths = TRUE;
  first = clx_program_cache_get (runtime->programs, typed_source, "", "k", NULL, NULL);
  clx_program_cache_close (runtime->programs);
  twin = clx_program_cache_get (runtime->programs, typed_source, "", "k", NULL, NULL);

  g_assert_true (first != twin);
  g_assert_nonnull (clx_width_order_get (first, 0));
  g_assert_true (clx_width_order_get (first, 0) == clx_width_order_get (twin, 0));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/runtime/programs/survives-a-damaged-entry", test_survives_a_damaged_entry);
  g_test_add_func ("/runtime/programs/refuses-a-malformed-entry", test_refuses_a_malformed_entry);
  g_test_add_func ("/runtime/programs/eight-processes", test_eight_processes);
  g_test_add_func ("/runtime/programs/unwritable-cache", test_unwritable_cache);
  g_test_add_func ("/runtime/programs/prunes-the-oldest", test_prunes_the_oldest);
  g_test_add_func ("/runtime/programs/files-as-they-are-saved", test_files_as_they_are_saved);
#define ADD(path, func) fixture_add_test ("/runtime/programs/" path, NULL, func)
  ADD ("defines-ignore-the-locale", test_defines_ignore_the_locale);
  ADD ("builds-for-debugging", test_builds_for_debugging);
  ADD ("options-reach-the-compiler", test_options_reach_the_compiler);
  ADD ("reads-the-drivers-macros", test_reads_the_drivers_macros);
  ADD ("cancelled-build", test_cancelled_build);
  ADD ("builds-at-once-share-a-binary", test_builds_at_once);
  ADD ("orders-the-launches-of-two-builds-together", test_orders_twins_together);

  return g_test_run ();
}
