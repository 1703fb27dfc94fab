/* A stream on two devices, one of which stops answering. */

#include "trial.h"

static void
hang (gpointer release)
{
  g_async_queue_pop (release);
}

/* Returns where the item ran. */
static ClxContext *
pull (ClxStream *stream)
{
  g_autoptr (ClxStreamItem) item = clx_stream_pull (stream, NULL, NULL);
  g_autoptr (ClxPipelineResult) result = clx_stream_item_get_result (item, NULL);
  g_autoptr (ClxArray) y = clx_pipeline_result_get_array (result, "y", NULL);

  assert_ramp (y, 16, 1, 1);
  return clx_stream_item_get_context (item);
}

static void
test_hung_device (void)
{
  g_autoptr (ClxDevice) device = trial_new_device (FALSE);
  g_autoptr (GAsyncQueue) release = g_async_queue_new ();
  g_auto (Trial) trial;
  g_autoptr (ClxContext) other = clx_context_new (device, NULL, NULL);
  g_autoptr (ClxStream) stream = NULL;
  g_autoptr (ClxArray) x = NULL;
  g_autoptr (GHashTable) inputs = NULL;
  gboolean has_run[2] = { FALSE, FALSE };

  trial_init (&trial, device, &stream_scenario, FALSE);
  x = trial_lend_ints (&trial, 16, 0);
  inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
  stream = clx_stream_new (trial.pipeline);
  g_assert_true (clx_stream_add_context (stream, other, NULL, NULL));

  /* A device that has never ended an item takes long to step in. */
  while (!has_run[0] || !has_run[1])
    {
      for (guint i = 0; i < 8; i++)
        g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
      for (guint i = 0; i < 8; i++)
        has_run[pull (stream) == other] = TRUE;
      g_assert_true (clx_context_synchronize (trial.fixture.context, NULL, NULL));
      g_assert_true (clx_context_synchronize (other, NULL, NULL));
    }

  fault_layer_arm (FAULT_INTERRUPT, 1, hang, release);
  g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
  pull (stream);
  g_assert_true (clx_stream_close (stream, NULL, NULL));

  g_async_queue_push (release, release);
  g_assert_true (clx_context_close (other, NULL, NULL));
  g_assert_true (clx_context_synchronize (trial.fixture.context, NULL, NULL));
  g_assert_nonnull (fault_layer_disarm ());
}

int
main (int argc, char **argv)
{
  trials_init (&argc, &argv);
  /* Only one thread at a time may call Oclgrind. */
  if (!fixture_is_simulated ())
    g_test_add_func ("/faults/streams/another-device-takes-over-from-a-hung-one", test_hung_device);
  return g_test_run ();
}
