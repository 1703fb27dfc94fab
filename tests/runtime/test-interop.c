#include "clx-fixture.h"

#include <clblast_c.h>
#include <clexec/clexec-cl.h>

#define N 1024

static const char source[] = "kernel void inc (global float *a) { a[get_global_id (0)] += 1; }\n";

static void
assert_floats (ClxBuffer *buffer, float value)
{
  g_autofree float *got = read_all (buffer);

  for (guint i = 0; i < N; i++)
    g_assert_cmpfloat (got[i], ==, value);
}

static gboolean
triple (cl_command_queue queue, gpointer buffer, GError **error)
{
  return CLBlastSscal (N, 3, clx_memory_get_cl_mem (buffer, NULL), 0, 1, &queue, NULL) ==
         CLBlastSuccess;
}

static void
test_clblast_between_two_launches (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_buffer (f, "float", CLX_SIZE (N), (float[N]){ 0 });
  g_autoptr (ClxEvent) gate = make_event (f, CLX_EVENT_KIND_USER), turn = NULL;
  g_autoptr (ClxEventList) list = make_wait_list (gate);

  g_object_unref (enqueue (f, "inc", CLX_SIZE (N), CLX_ARGS (a), list));
  turn = clx_context_enqueue_cl (f->context, &(ClxMemory *){ CLX_MEMORY (a) }, 1, NULL, triple,
                                 g_object_ref (a), g_object_unref, NULL);
  g_object_unref (enqueue (f, "inc", CLX_SIZE (N), CLX_ARGS (a), NULL));
  g_assert_null (clx_event_get_cl_event (turn, NULL));

  g_assert_true (clx_event_complete (gate, NULL));
  assert_floats (a, 4);
  g_assert_true (clx_event_wait (turn, NULL, NULL));
  g_assert_nonnull (clx_event_get_cl_event (turn, NULL));
  g_assert_cmpint (CLBlastClearCache (), ==, CLBlastSuccess);
}

static void
test_adopts_raw_handles (void)
{
  g_autoptr (ClxDevice) device = clx_device_get_default (NULL);
  cl_device_id id = clx_device_get_cl_device (device);
  cl_context context = clCreateContext (NULL, 1, &id, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue (context, id, 0, NULL);
  cl_mem memory = clCreateBuffer (context, CL_MEM_READ_WRITE, N * sizeof (float), NULL, NULL);
  cl_event user_event = clCreateUserEvent (context, NULL);
  g_auto (Fixture) f = { clx_context_new_from_cl (queue, NULL) };
  g_autoptr (ClxEvent) gate = clx_event_new_from_cl (f.context, user_event, NULL), held = NULL;
  g_autoptr (ClxEventList) list = make_wait_list (gate);
  g_autoptr (ClxBuffer) a = NULL;
  GError *error = NULL;
  float value = 5;

  g_assert_true (clx_context_get_cl_context (f.context, NULL) == context);
  g_assert_true (clx_context_get_cl_queue (f.context, NULL) == queue);
  f.engine = clx_execution_engine_new (f.context);
  f.program = clx_program_new_from_source (f.context, source, NULL, NULL, NULL);

  g_assert_cmpint (
      clEnqueueFillBuffer (queue, memory, &value, sizeof value, 0, N * sizeof value, 0, NULL, NULL),
      ==, CL_SUCCESS);
  clx_buffer_new_from_cl (f.context, memory, "float", CLX_SIZE (N + 1), &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "4100", "4096");
  a = clx_buffer_new_from_cl (f.context, memory, "float", CLX_SIZE (N), NULL);

  held = enqueue (&f, "inc", CLX_SIZE (N), CLX_ARGS (a), list);
  g_assert_cmpint (clx_event_get_status (held), ==, CLX_EVENT_STATUS_PENDING);
  g_assert_cmpint (clSetUserEventStatus (user_event, CL_COMPLETE), ==, CL_SUCCESS);
  assert_floats (a, 6);

  /* The handles are still the application's after the close. */
  g_assert_true (clx_context_close (f.context, NULL, NULL));
  g_assert_cmpint (
      clEnqueueReadBuffer (queue, memory, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL), ==,
      CL_SUCCESS);
  g_assert_cmpfloat (value, ==, 6);
  g_assert_cmpint (clReleaseEvent (user_event), ==, CL_SUCCESS);
  g_assert_cmpint (clReleaseMemObject (memory), ==, CL_SUCCESS);
  g_assert_cmpint (clReleaseCommandQueue (queue), ==, CL_SUCCESS);
  g_assert_cmpint (clReleaseContext (context), ==, CL_SUCCESS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  fixture_add_test ("/runtime/interop/clblast-between-two-launches", source,
                    test_clblast_between_two_launches);
  g_test_add_func ("/runtime/interop/adopts-raw-handles", test_adopts_raw_handles);

  return g_test_run ();
}
