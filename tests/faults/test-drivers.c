/* Drivers that are odd, without failing. */

#include "trial.h"

static const Scenario *const scenarios[] = {
  &launch_scenario, &gated_scenario, &transfer_scenario,
  &fused_scenario,  &loop_scenario,  &stream_scenario,
};

static void
run_all_scenarios (gboolean small_gpu)
{
  g_autoptr (ClxDevice) device = trial_new_device (small_gpu);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (scenarios); i++)
    {
      GError *error = NULL;
      g_auto (Trial) trial;

      trial_init (&trial, device, scenarios[i / 2], i % 2);
      scenarios[i / 2]->run (&trial, &error);
      g_assert_no_error (error);
    }
}

/* Delayed callbacks come once their events and contexts are gone. */
static void
test_callbacks (gconstpointer mode)
{
  fault_layer_set_callbacks (GPOINTER_TO_INT (mode));
  run_all_scenarios (FALSE);
  fault_layer_set_callbacks (FAULT_CALLBACKS_PASS);
}

static void
test_small_gpu (void)
{
  run_all_scenarios (TRUE);
}

static ClxBuffer *
allocate (Trial *trial, gsize size_bytes, GError **error)
{
  return clx_buffer_new (trial->fixture.context, "uchar", &size_bytes, 1, error);
}

static void
test_full_memory (void)
{
  g_autoptr (ClxDevice) device = trial_new_device (TRUE);
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func (g_object_unref);
  GError *error = NULL;
  g_auto (Trial) trial;

  trial_init (&trial, device, NULL, FALSE);
  g_assert_null (allocate (&trial, FAULT_SMALL_ALLOCATION_BYTES + 1, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_MEMORY, "at most 16.0");

  for (guint i = 0; i < FAULT_SMALL_MEMORY_BYTES / FAULT_SMALL_ALLOCATION_BYTES; i++)
    g_ptr_array_add (buffers, allocate (&trial, FAULT_SMALL_ALLOCATION_BYTES, &error));
  g_assert_no_error (error);
  g_assert_null (allocate (&trial, 1, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_MEMORY, "has only");

  /* What the pool keeps of these is of no use to the next, and must make way. */
  g_ptr_array_set_size (buffers, 0);
  for (guint i = 0; i < FAULT_SMALL_MEMORY_BYTES >> 20; i++)
    {
      g_ptr_array_add (buffers, allocate (&trial, 1 << 20, &error));
      g_assert_no_error (error);
    }
  g_ptr_array_set_size (buffers, 0);
}

static void
leave_in_pool (Trial *trial, gsize size_bytes)
{
  g_object_unref (allocate (trial, size_bytes, NULL));
}

static void
test_lazy_allocation (void)
{
  g_autoptr (ClxDevice) device = trial_new_device (TRUE);
  GError *error = NULL;
  g_auto (Trial) trial;

  trial_init (&trial, device, NULL, FALSE);
  fault_layer_set_usable_bytes (1 << 20);

  leave_in_pool (&trial, 1 << 20);
  g_autoptr (ClxBuffer) x = make_ints (&trial.fixture, 256, 1);
  leave_in_pool (&trial, 1 << 20);
  run (&trial.fixture, "add", CLX_SIZE (256), CLX_ARGS (x, x, 1));
  leave_in_pool (&trial, 1 << 20);
  g_object_unref (clx_memory_fill_region (CLX_MEMORY (x), CLX_SIZE (0), CLX_SIZE (1), CLX_VALUE (2),
                                          NULL, NULL));
  assert_ints (x, 2);

  g_autoptr (ClxBuffer) large = make_buffer (&trial.fixture, "int", CLX_SIZE (1 << 18), NULL);
  g_assert_null (clx_execution_engine_enqueue (
      trial.fixture.engine, fixture_kernel (&trial.fixture, "add"), CLX_SIZE (256), CLX_AUTO,
      CLX_ARGS (x, large, 1), NULL, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_MEMORY, "1049600 bytes", "launch add");
  fault_layer_set_usable_bytes (0);
}

static void
test_large_group (void)
{
  g_autoptr (ClxDevice) device = trial_new_device (TRUE);
  GError *error = NULL;
  g_auto (Trial) trial;

  trial_init (&trial, device, NULL, FALSE);

  g_autoptr (ClxBuffer) x = make_ints (&trial.fixture, 64, 0);
  g_assert_null (clx_execution_engine_enqueue (
      trial.fixture.engine, fixture_kernel (&trial.fixture, "add"), CLX_SIZE (64),
      CLX_SIZE (2 * FAULT_SMALL_GROUP_SIZE), CLX_ARGS (x, x, 1), NULL, &error));
  assert_refused (&error, CLX_ERROR_INVALID_WORK_SIZE, G_STRINGIFY (FAULT_SMALL_GROUP_SIZE));
}

static ClxMemory *
new_view (ClxBuffer *buffer, gsize first, gsize n_rows, gsize n_columns)
{
  GError *error = NULL;
  ClxBuffer *view =
      clx_buffer_view (buffer, first * sizeof (int), "int", CLX_SIZE (n_rows, n_columns), &error);

  g_assert_no_error (error);
  return CLX_MEMORY (view);
}

/* No driver gets a sub-buffer for these. The rows do not divide the offsets of the views. */
static void
test_rectangles_of_views (void)
{
  g_autoptr (ClxDevice) device = trial_new_device (FALSE);
  GError *error = NULL;
  int ramp[1024];
  g_auto (Trial) trial;

  for (guint i = 0; i < G_N_ELEMENTS (ramp); i++)
    ramp[i] = i;
  trial_init (&trial, device, NULL, FALSE);

  g_autoptr (ClxBuffer) whole = make_buffer (&trial.fixture, "int", CLX_SIZE (1024), ramp);
  g_autoptr (ClxMemory) from = new_view (whole, 256, 5, 7), into = new_view (whole, 512, 6, 9);
  g_autoptr (ClxEvent) event = clx_memory_copy_region (from, CLX_SIZE (1, 1), CLX_SIZE (4, 6), into,
                                                       CLX_SIZE (2, 3), NULL, &error);
  g_assert_no_error (error);

  for (guint row = 0; row < 4; row++)
    for (guint column = 0; column < 6; column++)
      ramp[512 + (2 + row) * 9 + 3 + column] = ramp[256 + (1 + row) * 7 + 1 + column];

  g_autofree int *copied = read_all (whole);
  g_assert_cmpmem (copied, sizeof ramp, ramp, sizeof ramp);
}

static void
test_empty_platform (void)
{
  if (!g_test_subprocess ())
    {
      run_in_subprocess (NULL, 1);
      return;
    }

  fault_layer_add_empty_platform ();
  run_all_scenarios (FALSE);
}

/* A failure is not remembered, so a later call can work. */
static void
test_lost_before_listing (void)
{
  GError *error = NULL;

  if (!g_test_subprocess ())
    {
      run_in_subprocess (NULL, 1);
      return;
    }

  fault_layer_arm (FAULT_LOSE_DEVICE, 1, NULL, NULL);
  g_assert_null (clx_context_new (NULL, NULL, &error));
  assert_refused (&error, CLX_ERROR_NO_DEVICE, "CL_OUT_OF_RESOURCES");
  g_assert_cmpstr (fault_layer_disarm (), ==, "clGetDeviceIDs");
  g_object_unref (trial_new_device (FALSE));
}

#define NVIDIA "NVIDIA CUDA"
#define INTEL "Intel(R) OpenCL Graphics"
#define GPU(platform, name, ...)                                                                   \
  {                                                                                                \
    platform, name, .is_gpu = TRUE, __VA_ARGS__                                                    \
  }

typedef struct
{
  const char *path;
  const char *best; /* NULL for the real device */
  FaultDevice devices[4];
} Machine;

static const Machine machines[] = {
  { "a-processor-before-what-cannot-build",
    NULL,
    { GPU ("Clover", "Radeon", .compute_units = 60), GPU ("Old", "Old", .version = "OpenCL 1.1 x"),
      GPU ("Embedded", "Bare", .lacks_compiler = TRUE) } },
  { "rusticl-before-clover",
    "new",
    { GPU ("Clover", "old", .compute_units = 60), GPU ("rusticl", "new", .compute_units = 30) } },
  { "discrete-before-integrated",
    "Radeon",
    { GPU (INTEL, "Iris", .has_unified_memory = TRUE, .compute_units = 96),
      GPU ("rusticl", "Radeon", .compute_units = 16) } },
  { "the-makers-driver-before-rusticl",
    "native",
    { GPU ("rusticl", "generic", .compute_units = 512),
      GPU (INTEL, "native", .compute_units = 32) } },
  { "compute-units-count-within-a-driver",
    "large",
    { GPU (NVIDIA, "small", .compute_units = 20), GPU (NVIDIA, "large", .compute_units = 128),
      GPU (INTEL, "Arc", .compute_units = 512) } },
};

static void
test_default_device (gconstpointer data)
{
  const Machine *machine = data;
  g_autoptr (ClxDevice) chosen = NULL;

  if (!g_test_subprocess ())
    {
      chosen = clx_device_find ("", NULL);
      if (clx_device_get_kind (chosen) == CLX_DEVICE_KIND_GPU)
        g_test_skip ("A real GPU would compete with the imitations");
      else
        run_in_subprocess ((const char *[]){ "CLX_DEVICE=", NULL }, 1);
      return;
    }

  for (const FaultDevice *device = machine->devices; device->name != NULL; device++)
    fault_layer_add_device (device);

  chosen = clx_device_get_default (NULL);
  if (machine->best != NULL)
    g_assert_cmpstr (clx_device_get_name (chosen), ==, machine->best);
  else
    g_assert_cmpint (clx_device_get_kind (chosen), !=, CLX_DEVICE_KIND_GPU);

  /* What is passed over can still be asked for. */
  g_object_unref (chosen);
  chosen = clx_device_find (machine->devices[0].platform_name, NULL);
  g_assert_cmpstr (clx_device_get_platform_name (chosen), ==, machine->devices[0].platform_name);
}

int
main (int argc, char **argv)
{
  trials_init (&argc, &argv);

  g_test_add_data_func ("/faults/drivers/callbacks-may-be-lost",
                        GINT_TO_POINTER (FAULT_CALLBACKS_DROP), test_callbacks);
  g_test_add_data_func ("/faults/drivers/callbacks-may-come-after-closing",
                        GINT_TO_POINTER (FAULT_CALLBACKS_DELAY), test_callbacks);
  g_test_add_func ("/faults/drivers/small-gpu/runs-everything", test_small_gpu);
  g_test_add_func ("/faults/drivers/small-gpu/refuses-and-regains-memory", test_full_memory);
  g_test_add_func ("/faults/drivers/small-gpu/allocates-on-first-use", test_lazy_allocation);
  g_test_add_func ("/faults/drivers/small-gpu/refuses-a-large-group", test_large_group);
  g_test_add_func ("/faults/drivers/rectangles-of-views-are-copied", test_rectangles_of_views);
  g_test_add_func ("/faults/drivers/an-empty-platform-hides-no-other", test_empty_platform);
  g_test_add_func ("/faults/drivers/listing-can-be-tried-again", test_lost_before_listing);
  for (guint i = 0; i < G_N_ELEMENTS (machines); i++)
    {
      g_autofree char *path = g_strconcat ("/faults/drivers/default/", machines[i].path, NULL);

      g_test_add_data_func (path, &machines[i], test_default_device);
    }

  return g_test_run ();
}
