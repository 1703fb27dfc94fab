#include "clx-fixture.h"

static const char source[] = "kernel void inc (global int *a) { a[get_global_id (0)] += 1; }\n";

static ClxMemory *
make_counting (Fixture *f, const gsize *shape, gsize n_axes)
{
  g_autofree int *data = NULL;
  gsize count = 1;

  for (gsize i = 0; i < n_axes; i++)
    count *= shape[i];
  data = g_new (int, count);
  for (gsize i = 0; i < count; i++)
    data[i] = (int) i;

  return CLX_MEMORY (make_buffer (f, "int", shape, n_axes, data));
}

static void
assert_array (ClxArray *array, const int *expected, gsize count)
{
  gsize size_bytes;
  gconstpointer data = g_bytes_get_data (clx_array_get_bytes (array), &size_bytes);

  g_assert_cmpmem (data, size_bytes, expected, count * sizeof (int));
  clx_array_unref (array);
}

static void
test_large_round_trip (Fixture *f)
{
  gsize limit = FIXTURE_SIZE (20000000, 2000000);

  for (gsize count = (1 << 19) - 1; count < limit; count = count * 3 + 1)
    {
      g_autoptr (ClxMemory) a = make_counting (f, &count, 1);
      g_autofree int *got = NULL;

      run (f, "inc", CLX_SIZE (65536), CLX_ARGS (a));
      got = read_all (a);
      for (gsize i = 0; i < count; i++)
        if (got[i] != (int) i + (i < 65536))
          g_error ("Element %zu of %zu is %d", i, count, got[i]);
    }
}

/* From the second download on, the array's memory is the pool's, and on some devices pinned. */
static void
test_arrays_outlive_the_context (Fixture *f)
{
  g_autoptr (ClxMemory) a = make_counting (f, CLX_SIZE (1 << 22));
  g_autoptr (ClxBuffer) again = NULL;
  g_autoptr (ClxArray) array = NULL;
  g_autofree int *got = NULL;

  g_free (read_all (a));
  array = clx_memory_read (a, NULL, NULL);
  again = clx_buffer_new_from_array (f->context, array, NULL, NULL);
  got = read_all (again);
  g_assert_true (clx_context_close (f->context, NULL, NULL));

  for (int i = 0; i < 1 << 22; i += 997)
    g_assert_cmpint (got[i], ==, i);
  assert_array (g_steal_pointer (&array), got, 1 << 22);
}

static void
test_regions (Fixture *f)
{
  g_autoptr (ClxMemory) a = make_counting (f, CLX_SIZE (3, 3, 4));
  g_autoptr (ClxMemory) b = make_counting (f, CLX_SIZE (2, 2, 3));
  g_autoptr (ClxArray) patch = make_array ("int", CLX_SIZE (1, 2, 1), (int[]){ -1, -2 });
  GError *error = NULL;

  assert_array (clx_memory_read_region (a, CLX_SIZE (1, 1, 2), CLX_SIZE (2, 2, 2), NULL, NULL),
                (int[]){ 18, 19, 22, 23, 30, 31, 34, 35 }, 8);
  assert_array (clx_memory_read_region (a, CLX_SIZE (2, 1, 0), CLX_SIZE (1, 2, 4), NULL, NULL),
                (int[]){ 28, 29, 30, 31, 32, 33, 34, 35 }, 8);

  g_assert_true (clx_memory_write_region (a, CLX_SIZE (1, 1, 3), patch, NULL, NULL));
  g_object_unref (clx_memory_fill_region (a, CLX_SIZE (2, 0, 2), CLX_SIZE (1, 3, 1), CLX_VALUE (-3),
                                          NULL, NULL));
  g_object_unref (clx_memory_copy_region (a, CLX_SIZE (1, 1, 2), CLX_SIZE (2, 2, 2), b,
                                          CLX_SIZE (0, 0, 1), NULL, NULL));
  g_object_unref (clx_memory_copy_region (b, CLX_SIZE (0, 0, 1), CLX_SIZE (1, 1, 1), b,
                                          CLX_SIZE (1, 1, 0), NULL, NULL));
  assert_array (clx_memory_read (b, NULL, NULL),
                (int[]){ 0, 18, -1, 3, 22, -2, 6, -3, 31, 18, -3, 35 }, 12);

  clx_memory_read_region (a, CLX_SIZE (0, 2, 0), CLX_SIZE (1, 2, 1), NULL, &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "axis 1", "int[3, 3, 4]");
  clx_memory_read_region (a, CLX_SIZE (0), CLX_SIZE (1), NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "3 axes");
  clx_memory_copy_region (a, CLX_SIZE (0, 0, 0), CLX_SIZE (2, 2, 2), a, CLX_SIZE (1, 1, 1), NULL,
                          &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "overlap");
  clx_memory_copy (a, b, NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "int[3, 3, 4]", "int[2, 2, 3]");
  clx_memory_write (a, patch, NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "int[1, 2, 1]", "int[3, 3, 4]");
  clx_memory_fill (a, CLX_VALUE (0.5), NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "type int", "0.5");
}

static void
test_views (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 1024, 0);
  g_autoptr (ClxBuffer) view = clx_buffer_view (a, 512, "int", CLX_SIZE (4, 128), NULL);
  g_autoptr (ClxBuffer) inner = clx_buffer_view (view, 512, "int", CLX_SIZE (2), NULL);
  g_autofree int *got = NULL;
  GError *error = NULL;

  run (f, "inc", CLX_SIZE (512), CLX_ARGS (view));
  g_object_unref (clx_memory_fill (CLX_MEMORY (inner), CLX_VALUE (5), NULL, NULL));
  run (f, "inc", CLX_SIZE (1024), CLX_ARGS (a));
  got = read_all (a);
  for (int i = 0; i < 1024; i++)
    g_assert_cmpint (got[i], ==, i == 256 || i == 257 ? 6 : i >= 128 && i < 640 ? 2 : 1);

  clx_buffer_view (a, 4, "int", CLX_SIZE (1), &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "multiple of", "not at 4");
  clx_buffer_view (view, 2048, "int", CLX_SIZE (1), &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "2048");
  clx_buffer_cast (inner, "int4", &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "8 bytes", "int4");

  clx_memory_release (CLX_MEMORY (a));
  assert_array (
      clx_memory_read_region (CLX_MEMORY (view), CLX_SIZE (0, 1), CLX_SIZE (2, 2), NULL, NULL),
      (int[]){ 2, 2, 6, 2 }, 4);
}

typedef struct
{
  int data[4];
  GThread *freed_in;
} HostData;

static void
note_free (gpointer data)
{
  HostData *host = data;

  memset (host->data, 0xff, sizeof host->data);
  host->freed_in = g_thread_self ();
}

static void
test_host_data_is_freed_at_home (Fixture *f)
{
  HostData host = { { 7, 7, 7, 7 } };
  g_autoptr (ClxBuffer) a = make_ints (f, 4, 0);
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER);
  g_autoptr (ClxEventList) list = make_wait_list (gate);
  g_autoptr (GAsyncResult) result = NULL;
  GBytes *bytes = g_bytes_new_with_free_func (host.data, sizeof host.data, note_free, &host);
  ClxArray *array = clx_array_new ("int", CLX_SIZE (4), bytes, NULL);

  g_object_unref (enqueue (f, "inc", CLX_SIZE (4), CLX_ARGS (a), list));
  clx_memory_write_async (CLX_MEMORY (a), array, NULL, keep_result, &result);
  clx_array_unref (array);
  g_bytes_unref (bytes);
  g_assert_null (host.freed_in);

  g_assert_true (clx_event_complete (gate, NULL));
  g_assert_true (clx_memory_write_finish (CLX_MEMORY (a), await_result (&result), NULL));
  g_assert_true (host.freed_in == g_thread_self ());
  assert_ints (a, 7);
}

static void
test_host_data_is_free_after_a_blocking_call (Fixture *f)
{
  HostData host = { { 7, 7, 7, 7 } };
  g_autoptr (GBytes) bytes = g_bytes_new_static (host.data, sizeof host.data);
  g_autoptr (ClxArray) array = clx_array_new ("int", CLX_SIZE (4), bytes, NULL);
  g_autoptr (ClxBuffer) a = clx_buffer_new_from_array (f->context, array, NULL, NULL);
  ClxArray *before = clx_memory_read (CLX_MEMORY (a), NULL, NULL);

  note_free (&host);
  run (f, "inc", CLX_SIZE (4), CLX_ARGS (a));
  assert_ints (a, 8);
  assert_array (before, (int[]){ 7, 7, 7, 7 }, 4);
}

static guint64
get_pooled_bytes (Fixture *f)
{
  g_autoptr (ClxMemoryPoolStatistics) statistics =
      clx_memory_pool_get_statistics (clx_context_get_memory_pool (f->context), NULL);

  return clx_memory_pool_statistics_get_pooled_bytes (statistics);
}

static void
test_pool_keeps_to_its_limit (Fixture *f)
{
  ClxMemoryPool *pool = clx_context_get_memory_pool (f->context);
  g_autoptr (ClxMemoryPoolStatistics) statistics = NULL;
  g_autoptr (ClxBuffer) kept = make_ints (f, 100, 0);

  clx_memory_pool_set_limit_bytes (pool, 10000);
  g_assert_cmpuint (clx_memory_pool_get_limit_bytes (pool), ==, 10000);
  g_object_unref (make_ints (f, 1000, 0));
  g_object_unref (make_ints (f, 1001, 0));
  g_object_unref (make_ints (f, 1002, 0));
  g_object_unref (make_ints (f, 5000, 0));
  g_assert_cmpuint (get_pooled_bytes (f), ==, 4004 + 4008);

  g_assert_true (clx_memory_pool_trim (pool, 5000, NULL));
  statistics = clx_memory_pool_get_statistics (pool, NULL);
  g_assert_cmpuint (clx_memory_pool_statistics_get_pooled_bytes (statistics), ==, 4008);
  g_assert_cmpuint (clx_memory_pool_statistics_get_active_bytes (statistics), ==, 400);
  g_assert_cmpuint (clx_memory_pool_statistics_get_peak_bytes (statistics), ==, 20400);
}

static void
test_pool_empties_on_a_warning (Fixture *f)
{
  g_autoptr (GMemoryMonitor) monitor = NULL;

  while (g_main_context_iteration (NULL, FALSE))
    continue;

  g_object_unref (make_ints (f, 1000, 0));
  g_assert_cmpuint (get_pooled_bytes (f), ==, 4000);
  monitor = g_memory_monitor_dup_default ();
  g_signal_emit_by_name (monitor, "low-memory-warning", G_MEMORY_MONITOR_WARNING_LEVEL_LOW);
  while (get_pooled_bytes (f) > 0)
    g_thread_yield ();
}

static void
test_too_much_memory (Fixture *f)
{
  gsize size_bytes = 2 * clx_device_get_global_memory_bytes (clx_context_get_device (f->context));
  g_autofree char *size = g_strdup_printf ("%zu bytes", size_bytes);
  GError *error = NULL;

  g_object_unref (make_ints (f, 1000, 0));
  clx_buffer_new (f->context, "uchar", &size_bytes, 1, &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_MEMORY, size);
  g_assert_cmpuint (get_pooled_bytes (f), ==, 0);

  clx_buffer_new (f->context, "float", CLX_SIZE (G_MAXSIZE, 2), &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "negative");
  clx_buffer_new (f->context, "float32", CLX_SIZE (2), &error);
  assert_refused (&error, CLX_ERROR_PARSE, "float32");
}

static void
use_once (Fixture *f, gsize size_bytes)
{
  g_object_unref (make_buffer (f, "uchar", &size_bytes, 1, NULL));
}

static void
test_pool_follows_demand (Fixture *f)
{
  const gsize large_bytes = 48 << 20;

  /* No block fits the next. */
  for (gsize i = 0; i < 100; i++)
    use_once (f, (1 << 20) + i);
  g_assert_cmpuint (get_pooled_bytes (f), <=, 32 << 20);

  use_once (f, large_bytes);
  for (gsize i = 0; i < 100; i++)
    use_once (f, 4);
  g_assert_cmpuint (get_pooled_bytes (f), >, large_bytes);

  for (gsize i = 0; i < 2000; i++)
    use_once (f, 4);
  g_assert_cmpuint (get_pooled_bytes (f), <, large_bytes);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(path, func) fixture_add_test ("/runtime/memory/" path, source, func)
  ADD ("large-round-trip", test_large_round_trip);
  ADD ("arrays-outlive-the-context", test_arrays_outlive_the_context);
  ADD ("regions", test_regions);
  ADD ("views", test_views);
  ADD ("host-data-is-freed-at-home", test_host_data_is_freed_at_home);
  ADD ("host-data-is-free-after-a-blocking-call", test_host_data_is_free_after_a_blocking_call);
  ADD ("pool-keeps-to-its-limit", test_pool_keeps_to_its_limit);
  ADD ("pool-empties-on-a-warning", test_pool_empties_on_a_warning);
  ADD ("too-much-memory", test_too_much_memory);

  fixture_add_test ("/runtime/memory/pool-follows-recent-demand", NULL, test_pool_follows_demand);
  return g_test_run ();
}
