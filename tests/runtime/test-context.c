#include "clx-fixture.h"

#include <sys/wait.h>
#include <unistd.h>

#define N 256

static const char source[] = "kernel void inc (global int *a) { a[get_global_id (0)] += 1; }\n";

static GString *logged; /* while a test listens */

static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer unused)
{
  if (!(level & G_LOG_LEVEL_DEBUG))
    return g_log_writer_default (level, fields, n_fields, NULL);

  for (gsize i = 0; logged != NULL && i < n_fields; i++)
    if (g_str_equal (fields[i].key, "CLX_DURATION_NS"))
      g_assert_cmpint (g_ascii_strtoll (fields[i].value, NULL, 10), >=, 0);
    else if (g_str_equal (fields[i].key, "CLX_OPERATION") ||
             g_str_equal (fields[i].key, "CLX_DEVICE"))
      g_string_append_printf (logged, "%s;", (const char *) fields[i].value);

  return G_LOG_WRITER_HANDLED;
}

static void
test_async_lifecycle_is_logged (void)
{
  g_autoptr (GMainContext) own_loop = g_main_context_new ();
  g_autoptr (GMainContextPusher) pusher = g_main_context_pusher_new (own_loop);
  g_autoptr (GAsyncResult) created = NULL, built = NULL, synchronized = NULL, closed = NULL;
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (ClxContext) context = NULL;
  g_autoptr (ClxProgram) program = NULL;
  g_autofree char *expected = NULL;

  logged = log;
  clx_context_new_async (NULL, NULL, keep_result, &created);
  context = clx_context_new_finish (await_result (&created), NULL);
  clx_program_new_from_source_async (context, source, NULL, NULL, keep_result, &built);
  program = clx_program_new_from_source_finish (await_result (&built), NULL);
  g_assert_cmpint (clx_program_get_build_duration_ns (program), >, 0);
  clx_context_synchronize_async (context, NULL, keep_result, &synchronized);
  g_assert_true (clx_context_synchronize_finish (context, await_result (&synchronized), NULL));
  clx_context_close_async (context, NULL, keep_result, &closed);
  g_assert_true (clx_context_close_finish (context, await_result (&closed), NULL));
  logged = NULL;

  expected = g_strdup_printf ("create;%1$s;build;%1$s;synchronize;%1$s;close;%1$s;",
                              clx_device_get_name (clx_context_get_device (context)));
  g_assert_cmpstr (log->str, ==, expected);
}

static void
test_synchronize_waits_for_held_work (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEventList) list = make_wait_list (gate);
  g_autoptr (ClxEvent) held = enqueue (f, "inc", CLX_SIZE (N), CLX_ARGS (a), list);
  g_autoptr (GAsyncResult) result = NULL;

  clx_context_synchronize_async (f->context, NULL, keep_result, &result);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_null (result);

  g_assert_true (clx_event_complete (gate, NULL));
  g_assert_true (clx_context_synchronize_finish (f->context, await_result (&result), NULL));
  g_assert_cmpint (clx_event_get_status (held), ==, CLX_EVENT_STATUS_COMPLETE);
}

static void
test_everything_fails_after_close (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0), b = make_ints (f, N, 0);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEventList) list = make_wait_list (gate);
  g_autoptr (ClxEvent) submitted = enqueue (f, "inc", CLX_SIZE (N), CLX_ARGS (b), NULL);
  g_autoptr (GAsyncResult) held = NULL, read = NULL;
  ClxKernel *kernel = fixture_kernel (f, "inc");
  GError *errors[16] = { NULL };
  guint n = 0;

  clx_execution_engine_execute_async (f->engine, kernel, CLX_SIZE (N), CLX_AUTO, CLX_ARGS (a), list,
                                      NULL, keep_result, &held);
  clx_memory_read_async (CLX_MEMORY (a), NULL, keep_result, &read);
  g_assert_true (clx_context_close (f->context, NULL, NULL));
  g_assert_true (clx_context_close (f->context, NULL, NULL));
  g_assert_cmpint (clx_event_get_status (submitted), ==, CLX_EVENT_STATUS_COMPLETE);

  clx_execution_engine_execute_finish (f->engine, await_result (&held), &errors[n++]);
  clx_memory_read_finish (CLX_MEMORY (a), await_result (&read), &errors[n++]);
  clx_execution_engine_enqueue (f->engine, kernel, CLX_SIZE (N), CLX_AUTO, CLX_ARGS (a), NULL,
                                &errors[n++]);
  clx_memory_read (CLX_MEMORY (a), NULL, &errors[n++]);
  clx_memory_fill (CLX_MEMORY (a), CLX_VALUE (1), NULL, &errors[n++]);
  clx_buffer_new (f->context, "int", CLX_SIZE (1), &errors[n++]);
  clx_program_new_from_source (f->context, source, NULL, NULL, &errors[n++]);
  clx_program_get_kernel (f->program, "inc", &errors[n++]);
  clx_event_complete (gate, &errors[n++]);
  clx_event_list_wait (list, NULL, &errors[n++]);
  clx_context_synchronize (f->context, NULL, &errors[n++]);
  clx_context_get_queue_pool_statistics (f->context, &errors[n++]);
  clx_context_get_program_cache_statistics (f->context, &errors[n++]);
  clx_memory_pool_get_statistics (clx_context_get_memory_pool (f->context), &errors[n++]);
  clx_event_pool_get_statistics (clx_context_get_event_pool (f->context), &errors[n++]);
  clx_profiler_start (clx_context_get_profiler (f->context), "late", &errors[n++]);

  while (n-- > 0)
    assert_refused (&errors[n], CLX_ERROR_CLOSED, "context");
}

static void
test_parts_keep_the_context_open (void)
{
  g_autoptr (ClxBuffer) a = NULL;
  g_autoptr (ClxEvent) event = NULL;
  Fixture f;

  fixture_init (&f, source);
  a = make_ints (&f, N, 0);
  event = enqueue (&f, "inc", CLX_SIZE (N), CLX_ARGS (a), NULL);
  g_clear_object (&f.program);
  g_clear_object (&f.engine);
  g_clear_object (&f.context);

  assert_ints (a, 1);
  g_clear_object (&a);
  g_assert_true (clx_event_wait (event, NULL, NULL));
}

static void
test_bare_instances (void)
{
  g_autoptr (ClxContext) context = g_object_new (CLX_TYPE_CONTEXT, NULL);
  g_autoptr (ClxExecutionEngine) engine = g_object_new (CLX_TYPE_EXECUTION_ENGINE, NULL);
  g_autoptr (ClxKernel) kernel = g_object_new (CLX_TYPE_KERNEL, NULL);
  g_autoptr (ClxProgram) program = g_object_new (CLX_TYPE_PROGRAM, NULL);
  g_autoptr (ClxMemory) buffer = g_object_new (CLX_TYPE_BUFFER, NULL);
  GError *errors[5] = { NULL };

  clx_buffer_new (context, "int", CLX_SIZE (1), &errors[0]);
  clx_execution_engine_enqueue (engine, kernel, CLX_SIZE (1), CLX_AUTO, NULL, 0, NULL, &errors[1]);
  clx_program_get_kernel (program, "k", &errors[2]);
  clx_memory_read (buffer, NULL, &errors[3]);
  clx_event_pool_acquire (clx_context_get_event_pool (context), 0, NULL, NULL, &errors[4]);
  for (guint i = 0; i < G_N_ELEMENTS (errors); i++)
    assert_refused (&errors[i], CLX_ERROR_FAILED, "“new”");

  g_assert_null (clx_program_get_kernel_names (program)[0]);
  g_assert_true (clx_execution_engine_close (engine, NULL, NULL));
  g_assert_true (clx_context_close (context, NULL, NULL));
}

static void
test_a_forked_child_gets_an_error (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, N, 0);
  ClxKernel *kernel = fixture_kernel (f, "inc");
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      GError *error = NULL;

      clx_execution_engine_execute (f->engine, kernel, CLX_SIZE (N), CLX_AUTO, CLX_ARGS (a), NULL,
                                    NULL, &error);
      assert_refused (&error, CLX_ERROR_NOT_SUPPORTED, "forked");
      clx_context_new (NULL, NULL, &error);
      assert_refused (&error, CLX_ERROR_NOT_SUPPORTED, "forked");
      g_clear_object (&a);
      _exit (0);
    }

  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (status, ==, 0);
  run (f, "inc", CLX_SIZE (N), CLX_ARGS (a));
  assert_ints (a, 1);
}

static void
test_no_driver (void)
{
  GError *error = NULL;

  if (!g_test_subprocess ())
    {
      run_in_subprocess (
          (const char *[]){ "OCL_ICD_VENDORS=/nonexistent/", "OCL_ICD_FILENAMES=", NULL }, 1);
      return;
    }

  g_assert_null (clx_context_new (NULL, NULL, &error));
  assert_refused (&error, CLX_ERROR_NO_DEVICE, "No OpenCL driver", "pocl-opencl-icd",
                  "RUSTICL_ENABLE");
}

static void
test_finds_devices (void)
{
  g_autoptr (GPtrArray) devices = clx_device_list (NULL);
  g_autofree char *shouted = g_utf8_strup (clx_device_get_name (devices->pdata[0]) + 1, -1);
  g_autoptr (ClxDevice) by_index = clx_device_find ("0", NULL);
  g_autoptr (ClxDevice) by_name = clx_device_find (shouted, NULL);
  GError *error = NULL;
  gsize n_dims;

  g_assert_true (by_index == devices->pdata[0]);
  g_assert_cmpstr (clx_device_get_name (by_name), ==, clx_device_get_name (by_index));
  g_assert_cmpuint (clx_device_get_max_local_size (by_index, &n_dims)[0], >=, 64);
  g_assert_cmpuint (clx_device_get_max_allocation_bytes (by_index), <=,
                    clx_device_get_global_memory_bytes (by_index));
  g_assert_true (clx_device_has_extension (by_index, "cl_khr_byte_addressable_store"));
  g_assert_false (clx_device_has_extension (by_index, "cl_khr"));

  clx_device_find ("abacus", &error);
  assert_refused (&error, CLX_ERROR_NO_DEVICE, "“abacus”", clx_device_get_name (by_index));
  clx_device_split (by_index, 0, &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "0 compute units");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_log_set_writer_func (write_log, NULL, NULL);

#define ADD(path, func) fixture_add_test ("/runtime/context/" path, source, func)
  g_test_add_func ("/runtime/context/async-lifecycle-is-logged", test_async_lifecycle_is_logged);
  ADD ("synchronize-waits-for-held-work", test_synchronize_waits_for_held_work);
  ADD ("everything-fails-after-close", test_everything_fails_after_close);
  ADD ("a-forked-child-gets-an-error", test_a_forked_child_gets_an_error);
  g_test_add_func ("/runtime/context/parts-keep-it-open", test_parts_keep_the_context_open);
  g_test_add_func ("/runtime/context/bare-instances", test_bare_instances);
  g_test_add_func ("/runtime/context/no-driver", test_no_driver);
  g_test_add_func ("/runtime/context/finds-devices", test_finds_devices);

  return g_test_run ();
}
