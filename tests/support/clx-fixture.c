#include "clx-fixture.h"

#include "clexec/base/clx-shape-private.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"

#include <locale.h>

typedef struct
{
  const char *source;
  FixtureFunc func;
} Test;

void
fixture_init (Fixture *fixture, const char *source)
{
  GError *error = NULL;

  *fixture = (Fixture){ clx_context_new (NULL, NULL, &error) };
  g_assert_no_error (error);
  fixture->engine = clx_execution_engine_new (fixture->context);
  if (source != NULL)
    fixture->program = clx_program_new_from_source (fixture->context, source, NULL, NULL, &error);
  g_assert_no_error (error);
}

gboolean
fixture_is_simulated (void)
{
  g_autoptr (ClxDevice) device = clx_device_get_default (NULL);

  return strstr (clx_device_get_name (device), "Oclgrind") != NULL;
}

gboolean
fixture_doubles_local_memory (void)
{
  g_autoptr (ClxDevice) device = clx_device_get_default (NULL);

  return g_str_equal (clx_device_get_platform_name (device), "rusticl");
}

gboolean
fixture_has_device_clock (void)
{
  g_autoptr (ClxDevice) device = clx_device_get_default (NULL);

  return strstr (clx_device_get_name (device), "llvmpipe") == NULL;
}

void
fixture_clear (Fixture *fixture)
{
  GError *error = NULL;

  if (fixture->context != NULL)
    clx_context_close (fixture->context, NULL, &error);
  g_assert_no_error (error);
  g_clear_object (&fixture->program);
  g_clear_object (&fixture->engine);
  g_clear_object (&fixture->context);
}

static void
run_test (gconstpointer data)
{
  /* PoCL starts its compiler anew whenever it had no context, which takes half a second. */
  static cl_context anchor;
  const Test *test = data;
  g_auto (Fixture) fixture = { 0 };

  fixture_init (&fixture, test->source);
  if (anchor == NULL)
    clRetainContext (anchor = clx_context_get_runtime (fixture.context)->context.raw);
  test->func (&fixture);
}

void
fixture_add_test (const char *path, const char *source, FixtureFunc func)
{
  /* Kept until the end: GLib would free only those that run, and a subprocess runs one. */
  static GSList *tests;

  tests = g_slist_prepend (tests, g_memdup2 (&(Test){ source, func }, sizeof (Test)));
  g_test_add_data_func (path, tests->data, run_test);
}

void
limit_device (ClxContext *context, guint64 capacity_bytes, guint64 allocation_bytes)
{
  ClxRuntime *runtime = clx_context_get_runtime (context);
  g_autoptr (ClxDevice) real =
      clx_device_new (runtime->device->platform, runtime->device->id, NULL);

  g_assert_true (clx_context_synchronize (context, NULL, NULL));
  clx_allocation_pool_trim (runtime, 0);
  runtime->allocations.capacity_bytes =
      capacity_bytes > 0 ? capacity_bytes : real->global_memory_bytes;
  runtime->device->max_allocation_bytes =
      allocation_bytes > 0 ? allocation_bytes : real->max_allocation_bytes;
}

ClxKernel *
fixture_kernel (Fixture *fixture, const char *name)
{
  GError *error = NULL;
  ClxKernel *kernel = clx_program_get_kernel (fixture->program, name, &error);

  g_assert_no_error (error);
  g_object_unref (kernel);
  return kernel;
}

ClxArray *
make_array (const char *type, const gsize *shape, gsize n_axes, gconstpointer data)
{
  g_autoptr (GBytes) bytes = NULL;
  GError *error = NULL;
  ClxShape parsed;
  ClxArray *array;

  clx_shape_parse (&parsed, type, shape, n_axes, &error);
  g_assert_no_error (error);
  bytes = g_bytes_new (data, clx_shape_get_size_bytes (&parsed));
  array = clx_array_new (type, shape, n_axes, bytes, &error);
  g_assert_no_error (error);
  return array;
}

ClxBuffer *
make_buffer (Fixture *fixture, const char *type, const gsize *shape, gsize n_axes,
             gconstpointer data)
{
  g_autoptr (ClxArray) array = data != NULL ? make_array (type, shape, n_axes, data) : NULL;
  GError *error = NULL;
  ClxBuffer *buffer = array != NULL
                          ? clx_buffer_new_from_array (fixture->context, array, NULL, &error)
                          : clx_buffer_new (fixture->context, type, shape, n_axes, &error);

  g_assert_no_error (error);
  return buffer;
}

ClxBuffer *
make_ints (Fixture *fixture, gsize count, int value)
{
  g_autofree int *data = g_new (int, count + 1);

  for (gsize i = 0; i < count; i++)
    data[i] = value;
  return make_buffer (fixture, "int", &count, 1, data);
}

ClxEvent *
make_event (Fixture *fixture, ClxEventKind kind)
{
  GError *error = NULL;
  ClxEvent *event = clx_event_pool_acquire (clx_context_get_event_pool (fixture->context), kind,
                                            NULL, NULL, &error);

  g_assert_no_error (error);
  return event;
}

ClxEventList *
make_wait_list (ClxEvent *event)
{
  ClxEventList *list = clx_event_list_new (1);
  GError *error = NULL;

  clx_event_list_add (list, event, &error);
  g_assert_no_error (error);
  return list;
}

gpointer
read_all (gpointer memory)
{
  GError *error = NULL;
  g_autoptr (ClxArray) array = clx_memory_read (memory, NULL, &error);

  g_assert_no_error (error);
  return g_memdup2 (g_bytes_get_data (clx_array_get_bytes (array), NULL),
                    g_bytes_get_size (clx_array_get_bytes (array)));
}

void
assert_ints (gpointer memory, int value)
{
  g_autofree int *data = read_all (memory);

  for (gsize i = 0; i < clx_memory_get_size_bytes (memory) / sizeof (int); i++)
    if (data[i] != value)
      g_error ("Element %zu is %d, not %d", i, data[i], value);
}

ClxEvent *
enqueue (Fixture *fixture, const char *name, const gsize *size, gsize n_dims,
         const GValue *arguments, gsize n_arguments, ClxEventList *wait_list)
{
  GError *error = NULL;
  ClxEvent *event =
      clx_execution_engine_enqueue (fixture->engine, fixture_kernel (fixture, name), size, n_dims,
                                    CLX_AUTO, arguments, n_arguments, wait_list, &error);

  g_assert_no_error (error);
  return event;
}

void
run (Fixture *fixture, const char *name, const gsize *size, gsize n_dims, const GValue *arguments,
     gsize n_arguments)
{
  g_autoptr (ClxEvent) event = enqueue (fixture, name, size, n_dims, arguments, n_arguments, NULL);
  GError *error = NULL;

  clx_event_wait (event, NULL, &error);
  g_assert_no_error (error);
}

void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  g_assert_true (g_main_context_is_owner (g_task_get_context (G_TASK (result))));
  g_assert_null (*(GAsyncResult **) slot);
  *(GAsyncResult **) slot = g_object_ref (result);
}

GAsyncResult *
await_result (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);

  return *slot;
}

void
assert_message (GError **error, const char *const *parts)
{
  for (; *parts != NULL; parts++)
    if (strstr ((*error)->message, *parts) == NULL)
      g_error ("The message lacks “%s”: %s", *parts, (*error)->message);

  g_clear_error (error);
}

void
use_decimal_comma (void)
{
  g_setenv ("LOCPATH", g_test_get_filename (G_TEST_BUILT, "support", NULL), TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, "de_DE"));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
}

void
run_in_subprocess (const char *const *variables, guint n_processes)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_autoptr (GPtrArray) processes = g_ptr_array_new_with_free_func (g_object_unref);
  GError *error = NULL;

  for (; variables != NULL && *variables != NULL; variables++)
    {
      g_auto (GStrv) parts = g_strsplit (*variables, "=", 2);

      g_subprocess_launcher_setenv (launcher, parts[0], parts[1], TRUE);
    }

  while (processes->len < n_processes)
    {
      g_ptr_array_add (processes,
                       g_subprocess_launcher_spawn (launcher, &error, "/proc/self/exe", "-q", "-p",
                                                    g_test_get_path (), "--GTestSubprocess", NULL));
      g_assert_no_error (error);
    }

  for (guint i = 0; i < n_processes; i++)
    {
      g_subprocess_wait_check (processes->pdata[i], NULL, &error);
      g_assert_no_error (error);
    }
}

void
run_with_empty_cache (guint n_processes)
{
  g_autofree char *folder = g_dir_make_tmp ("clexec-XXXXXX", NULL);
  g_autofree char *variable = g_strconcat ("XDG_CACHE_HOME=", folder, NULL);
  const char *remove[] = { "rm", "-r", folder, NULL };

  run_in_subprocess ((const char *[]){ variable, NULL }, n_processes);
  g_assert_true (g_spawn_sync (NULL, (char **) remove, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               NULL, NULL, NULL));
}

const char *
get_darktable_folder (void)
{
  const char *folder = g_getenv ("CLX_TEST_DARKTABLE");

  return folder != NULL ? folder : "/usr/share/darktable/kernels";
}

guint
get_setting (const char *name, guint fallback)
{
  return g_getenv (name) != NULL ? g_ascii_strtoull (g_getenv (name), NULL, 10) : fallback;
}
