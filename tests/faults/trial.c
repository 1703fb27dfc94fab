#include "trial.h"

#include "clexec/clexec-cl.h"
#include "clexec/runtime/device/clx-device-private.h"

#define RELEASE_PATIENCE_US (30 * G_USEC_PER_SEC)

typedef struct
{
  Trial *trial;
  GThread *thread;
  int *data;
} Loan;

/* PoCL starts its compiler anew whenever it had no context. This one is all that may be left. */
static ClxContext *anchor;
static guint n_anchor_handles;

void
trials_init (int *argc, char ***argv)
{
  /* One scenario empties the program cache, which must not be that of another test. */
  const char *base = g_getenv ("XDG_CACHE_HOME");
  g_autofree char *name = g_path_get_basename ((*argv)[0]);
  g_autofree char *cache = g_build_filename (base != NULL ? base : ".", "faults", name, NULL);

  g_setenv ("XDG_CACHE_HOME", cache, TRUE);
  fault_layer_install ();
  g_test_init (argc, argv, NULL);
}

ClxDevice *
trial_new_device (gboolean small_gpu)
{
  GError *error = NULL;
  ClxDevice *device;

  if (anchor == NULL)
    {
      anchor = clx_context_new (NULL, NULL, &error);
      g_assert_no_error (error);
      n_anchor_handles = fault_layer_count_handles ();
    }

  fault_layer_set_small_gpu (small_gpu);
  device = clx_context_get_device (anchor);
  device = clx_device_new (device->platform, device->id, &error);
  g_assert_no_error (error);
  device->pins_host_memory |= small_gpu;
  return device;
}

static ClxPipeline *
build_pipeline (Trial *self, const Scenario *scenario)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (scenario->name);
  GError *error = NULL;
  ClxPipeline *pipeline;

  scenario->describe (builder, &self->fixture);
  pipeline = clx_pipeline_builder_build (builder, self->fixture.engine, NULL, &error);
  g_assert_no_error (error);
  return pipeline;
}

/* A GPU's driver takes half a second to make a context, so its trials adopt the anchor's. */
static ClxContext *
open_context (ClxDevice *device, GError **error)
{
  cl_command_queue queue;
  ClxContext *context;

  if (clx_device_get_kind (device) != CLX_DEVICE_KIND_GPU)
    return clx_context_new (device, NULL, error);

  queue = clCreateCommandQueue (clx_context_get_cl_context (anchor, NULL), device->id, 0, NULL);
  context = clx_context_new_from_cl (queue, error);
  clReleaseCommandQueue (queue);
  return context;
}

void
trial_init (Trial *self, ClxDevice *device, const Scenario *scenario, gboolean async)
{
  Fixture *fixture = &self->fixture;
  GError *error = NULL;

  *self = (Trial){ .device = device, .cancellable = g_cancellable_new (), .async = async };
  self->slots = g_ptr_array_new_with_free_func (g_free);

  fixture->context = open_context (device, &error);
  g_assert_no_error (error);
  fixture->engine = clx_execution_engine_new (fixture->context);
  fixture->program =
      clx_program_new_from_source (fixture->context, scenario_source, NULL, NULL, &error);
  g_assert_no_error (error);

  if (scenario != NULL && scenario->describe != NULL)
    self->pipeline = build_pipeline (self, scenario);
}

static void
note_finalized (gpointer flag, GObject *object)
{
  g_atomic_int_set ((int *) flag, TRUE);
  g_main_context_wakeup (NULL);
}

/* A scenario's own context closes in the background, once the main loop has let go of it. */
static void
assert_handles_go (void)
{
  gint64 deadline_us = g_get_monotonic_time () + RELEASE_PATIENCE_US;

  while (fault_layer_count_handles () > n_anchor_handles && g_get_monotonic_time () < deadline_us)
    if (!g_main_context_iteration (NULL, FALSE))
      g_thread_yield ();

  if (fault_layer_count_handles () != n_anchor_handles)
    fault_layer_print_handles ();
  g_assert_cmpuint (fault_layer_count_handles (), ==, n_anchor_handles);
}

void
trial_clear (Trial *self)
{
  int is_finalized = FALSE;

  /* A slot stays set, so that a second callback is still caught. */
  for (guint i = 0; i < self->slots->len; i++)
    g_object_unref (*(GAsyncResult **) self->slots->pdata[i]);

  /* This may report work that failed, and must release everything all the same. */
  clx_context_close (self->fixture.context, NULL, NULL);
  assert_handles_go ();

  g_object_weak_ref (G_OBJECT (self->fixture.context), note_finalized, &is_finalized);
  g_clear_object (&self->survivor);
  g_clear_object (&self->pipeline);
  fixture_clear (&self->fixture);
  while (!g_atomic_int_get (&is_finalized) || self->n_lent > 0)
    g_main_context_iteration (NULL, TRUE);
  while (g_main_context_iteration (NULL, FALSE))
    continue;

  g_ptr_array_unref (self->slots);
  g_clear_object (&self->cancellable);
}

static void
end_loan (gpointer data)
{
  g_autofree Loan *loan = data;

  g_assert_true (g_thread_self () == loan->thread);
  g_aligned_free (loan->data);
  loan->trial->n_lent--;
}

ClxArray *
trial_lend_ints (Trial *self, gsize count, int first)
{
  Loan loan = { self, g_thread_self (), g_aligned_alloc (count, sizeof (int), 4096) };
  g_autoptr (GBytes) bytes = g_bytes_new_with_free_func (loan.data, count * sizeof (int), end_loan,
                                                         g_memdup2 (&loan, sizeof loan));

  for (gsize i = 0; i < count; i++)
    loan.data[i] = first + (int) i;

  self->n_lent++;
  return clx_array_new ("int", &count, 1, bytes, NULL);
}

void
assert_ramp (ClxArray *array, gsize count, int first, int step)
{
  gsize size_bytes;
  const int *data = g_bytes_get_data (clx_array_get_bytes (array), &size_bytes);

  g_assert_cmpuint (size_bytes, ==, count * sizeof (int));
  for (gsize i = 0; i < count; i++)
    if (data[i] != first + (int) i * step)
      g_error ("Element %zu is %d, not %d", i, data[i], first + (int) i * step);
}

GAsyncResult **
trial_add_slot (Trial *self)
{
  g_ptr_array_add (self->slots, g_new0 (GAsyncResult *, 1));
  return self->slots->pdata[self->slots->len - 1];
}

GAsyncResult *
trial_await (Trial *self)
{
  return await_result (self->slots->pdata[self->slots->len - 1]);
}
