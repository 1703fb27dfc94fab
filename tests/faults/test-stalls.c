/* The driver stands still in a call, and the application must get on all the same. */

#include "trial.h"

#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"

#define COUNT 256

typedef struct
{
  Trial trial;
  GThread *application;
  GAsyncQueue *began, *may_end;
} Stall;

static void
stand_still (gpointer data)
{
  Stall *self = data;

  g_assert_true (g_thread_self () != self->application);
  g_cancellable_cancel (self->trial.cancellable);
  g_async_queue_push (self->began, self);
  g_async_queue_pop (self->may_end);
}

static void
stall_init (Stall *self, const Scenario *scenario)
{
  g_autoptr (ClxDevice) device = trial_new_device (FALSE);

  trial_init (&self->trial, device, scenario, FALSE);
  self->application = g_thread_self ();
  self->began = g_async_queue_new ();
  self->may_end = g_async_queue_new ();
}

/* The next call of the driver cancels the trial, and lasts until stall_end(). */
static void
stall_begin (Stall *self)
{
  fault_layer_arm (FAULT_INTERRUPT, 1, stand_still, self);
}

static const char *
stall_end (Stall *self)
{
  g_async_queue_pop (self->began);
  g_async_queue_push (self->may_end, self);
  return fault_layer_disarm ();
}

static void
stall_clear (Stall *self)
{
  trial_clear (&self->trial);
  g_async_queue_unref (self->began);
  g_async_queue_unref (self->may_end);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stall, stall_clear)

static void
test_cancelling_a_first_launch (void)
{
  g_autoptr (GError) error = NULL;
  g_auto (Stall) stall;
  Fixture *f = &stall.trial.fixture;

  stall_init (&stall, NULL);

  g_autoptr (ClxBuffer) x = make_ints (f, COUNT, 0);
  stall_begin (&stall);
  g_assert_null (clx_execution_engine_execute (f->engine, fixture_kernel (f, "add"),
                                               CLX_SIZE (COUNT), CLX_AUTO, CLX_ARGS (x, x, 1), NULL,
                                               stall.trial.cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_nonnull (stall_end (&stall));
}

static void
test_cancelling_a_first_run (void)
{
  g_autoptr (GError) error = NULL;
  g_auto (Stall) stall;

  stall_init (&stall, &fused_scenario);
  stall_begin (&stall);
  g_assert_false (fused_scenario.run (&stall.trial, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (g_str_has_prefix (stall_end (&stall), "clCreateProgram"));

  g_cancellable_reset (stall.trial.cancellable);
  g_assert_true (fused_scenario.run (&stall.trial, NULL));
}

/* It is one command for each of the 16 slabs, and the later ones wait for the device. */
static void
test_copying_a_box (void)
{
  g_auto (Stall) stall;
  Fixture *f = &stall.trial.fixture;

  stall_init (&stall, NULL);

  g_autoptr (ClxMemory) x = CLX_MEMORY (make_buffer (f, "int", CLX_SIZE (16, 4, 4), NULL));
  g_autoptr (ClxEvent) filled = clx_memory_fill (x, CLX_VALUE (3), NULL, NULL);
  g_assert_true (clx_event_wait (filled, NULL, NULL));

  stall_begin (&stall);
  g_object_unref (clx_memory_copy_region (x, CLX_SIZE (0, 0, 0), CLX_SIZE (16, 2, 2), x,
                                          CLX_SIZE (0, 2, 2), NULL, NULL));
  g_assert_nonnull (stall_end (&stall));
  assert_ints (x, 3);
}

static guint64
count_misses (ClxContext *context)
{
  g_autoptr (ClxProgramCacheStatistics) statistics =
      clx_context_get_program_cache_statistics (context, NULL);

  return clx_program_cache_statistics_get_misses (statistics);
}

static void
hold_build (gpointer data)
{
  Stall *self = data;

  g_async_queue_push (self->began, self);
  g_async_queue_pop (self->may_end);
}

static gpointer
build_anew (gpointer data)
{
  Stall *self = data;
  g_autofree char *name = g_uuid_string_random ();
  g_autofree char *text = g_strdup_printf ("/* %s */ kernel void k (global int *a) { }", name);

  return clx_program_cache_get (clx_context_get_runtime (self->trial.fixture.context)->programs,
                                text, "", name, self->trial.cancellable, NULL);
}

static void
test_cancelling_waiting_builds (void)
{
  GThread *threads[10];
  g_auto (Stall) stall;
  guint64 misses;

  stall_init (&stall, NULL);
  clx_context_get_device (stall.trial.fixture.context)->compiles_at_launch = TRUE;
  misses = count_misses (stall.trial.fixture.context);

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    {
      if (i < 2)
        fault_layer_arm (FAULT_INTERRUPT, 1, hold_build, &stall);
      threads[i] = g_thread_new ("build", build_anew, &stall);
      if (i < 2)
        g_async_queue_pop (stall.began);
    }

  g_cancellable_cancel (stall.trial.cancellable);
  g_async_queue_push (stall.may_end, &stall);
  g_async_queue_push (stall.may_end, &stall);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    {
      g_autoptr (ClxBinary) binary = g_thread_join (threads[i]);

      g_assert_cmpint (binary != NULL, ==, i < 2);
    }

  fault_layer_disarm ();
  g_assert_cmpuint (count_misses (stall.trial.fixture.context), ==, misses + 2);
}

static void
test_cancelling_a_read_into (void)
{
  g_autoptr (GError) error = NULL;
  g_auto (Stall) stall;

  stall_init (&stall, NULL);

  g_autoptr (ClxMemory) x = CLX_MEMORY (make_ints (&stall.trial.fixture, COUNT, 7));
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (ClxArray) destination = trial_lend_ints (&stall.trial, COUNT, 0);
  stall_begin (&stall);
  clx_memory_read_into_async (x, destination, stall.trial.cancellable, keep_result, &result);
  g_async_queue_push (stall.began, g_async_queue_pop (stall.began));
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_null (result);

  stall_end (&stall);
  g_assert_false (clx_memory_read_into_finish (x, await_result (&result), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  trials_init (&argc, &argv);

  g_test_add_func ("/faults/stalls/a-first-launch-can-be-cancelled",
                   test_cancelling_a_first_launch);
  g_test_add_func ("/faults/stalls/a-first-run-can-be-cancelled", test_cancelling_a_first_run);
  /* Only one thread at a time may call Oclgrind. */
  if (!fixture_is_simulated ())
    g_test_add_func ("/faults/stalls/cancelled-builds-are-dropped", test_cancelling_waiting_builds);
  g_test_add_func ("/faults/stalls/copying-a-box-does-not-wait", test_copying_a_box);
  g_test_add_func ("/faults/stalls/a-cancelled-read-into-outlasts-the-driver",
                   test_cancelling_a_read_into);

  return g_test_run ();
}
