/* Runs each scenario again and again, with something going wrong one step later each time. */

#include "trial.h"

#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"

#include <signal.h>
#include <unistd.h>

#define HANG_SECONDS 120

/* A call that is interrupted waits this long at most: closing waits for that very call. */
#define HEAD_START_US 500

typedef struct
{
  const char *name;
  Fault fault;
  int code; /* with the domain, the only error that this may cause */
  GQuark (*domain) (void);
  void (*disturb) (Trial *trial); /* runs in a thread of its own */
} Mishap;

typedef struct
{
  const Scenario *scenario;
  const Mishap *mishap;
  gboolean async, small_gpu;
} Sweep;

typedef struct
{
  const Mishap *mishap;
  Trial *trial;
  GAsyncQueue *progress;
  GAsyncQueue *threads;
} Disturbance;

static char current_case[256];
static GPtrArray *sweeps;
static guint n_cases;

static void
cancel (Trial *trial)
{
  g_cancellable_cancel (trial->cancellable);
}

static void
close_context (Trial *trial)
{
  GError *error = NULL;

  clx_context_close (trial->fixture.context, NULL, &error);
  g_assert_no_error (error);
}

static const Mishap mishaps[] = {
  { "failed-call", FAULT_FAIL_CALL },
  { "failed-command", FAULT_FAIL_COMMAND },
  { "poisoned-queue", FAULT_POISON_QUEUE },
  { "reset", FAULT_RESET },
  { "lost-device", FAULT_LOSE_DEVICE },
  { "cancel", FAULT_INTERRUPT, G_IO_ERROR_CANCELLED, g_io_error_quark, cancel },
  { "close", FAULT_INTERRUPT, CLX_ERROR_CLOSED, clx_error_quark, close_context },
};

static gpointer
disturb (gpointer data)
{
  Disturbance *self = data;

  g_async_queue_push (self->progress, "began");
  self->mishap->disturb (self->trial);
  g_async_queue_push (self->progress, "ended");
  return NULL;
}

static void
interrupt (gpointer data)
{
  Disturbance *self = data;
  GThread *thread = g_thread_new ("disturbance", disturb, self);

  g_async_queue_pop (self->progress);
  g_async_queue_timeout_pop (self->progress, HEAD_START_US);
  g_async_queue_push (self->threads, thread);
}

static void
assert_caused_by (const Mishap *mishap, const GError *error)
{
  g_assert_nonnull (error);
  if (mishap->domain != NULL)
    g_assert_error (error, mishap->domain (), mishap->code);
  else if (error->domain != CLX_ERROR || strstr (error->message, "the driver reported") == NULL)
    g_error ("The error does not name its cause: %s", error->message);
}

/* Whatever went wrong, the same objects work afterwards, unless they were closed. */
static void
assert_recovers (const Sweep *sweep, Trial *trial)
{
  g_autoptr (GError) error = NULL;

  g_clear_object (&trial->cancellable);
  sweep->scenario->run (trial, &error);
  if (sweep->mishap->disturb == close_context)
    g_assert_error (error, CLX_ERROR, CLX_ERROR_CLOSED);
  else
    g_assert_no_error (error);
}

/* Returns FALSE if the scenario has fewer steps. */
static gboolean
run_case (const Sweep *sweep, ClxDevice *device, guint step, guint *n_errors)
{
  g_autoptr (GAsyncQueue) progress = g_async_queue_new (), threads = g_async_queue_new ();
  const Mishap *mishap = sweep->mishap;
  g_autoptr (GError) error = NULL;
  g_auto (Trial) trial;
  const char *hit;
  gboolean ok;

  trial_init (&trial, device, sweep->scenario, sweep->async);
  if (mishap->fault == FAULT_RESET)
    clx_context_get_runtime (trial.fixture.context)->poll_patience_us = 1;
  fault_layer_arm (mishap->fault, step, mishap->disturb != NULL ? interrupt : NULL,
                   &(Disturbance){ mishap, &trial, progress, threads });
  ok = sweep->scenario->run (&trial, &error);
  hit = fault_layer_disarm ();
  if (hit != NULL && mishap->disturb != NULL)
    g_thread_join (g_async_queue_pop (threads));

  g_debug ("Step %u, %s(): %s", step, hit, error != NULL ? error->message : "no error");
  if (ok || hit == NULL)
    g_assert_no_error (error);
  else
    assert_caused_by (mishap, error);

  if (hit != NULL)
    assert_recovers (sweep, &trial);
  *n_errors += !ok;
  return hit != NULL;
}

static void
run_sweep (gconstpointer data)
{
  const Sweep *sweep = data;
  g_autoptr (ClxDevice) device = trial_new_device (sweep->small_gpu);
  guint step = 0, n_errors = 0;

  /* With this off, every cache entry has a binary. Else PoCL preprocesses the text in each case,
   * which takes ten times as long as all the rest. One scenario does it that way. */
  device->compiles_at_launch &= sweep->scenario == &start_scenario;

  /* Step 0 is never reached: it fills the caches, so that all others make the same calls. */
  do
    {
      g_snprintf (current_case, sizeof current_case, "In step %u of %s\n", step,
                  g_test_get_path ());
      alarm (HANG_SECONDS);
    }
  while (run_case (sweep, device, step, &n_errors) ? ++step : step++ == 0);

  alarm (0);
  g_test_message ("%u cases, %u of them with an error", step - 2, n_errors);
  g_assert_cmpuint (n_errors, >, 0);
  n_cases += step - 2;
}

static void
name_the_case (int number)
{
  signal (number, SIG_DFL);
  if (write (STDERR_FILENO, current_case, strlen (current_case)) >= 0)
    raise (number);
}

static gboolean
is_wanted (const Sweep *sweep)
{
  /* These are slow, and take the same path whichever way they are called. */
  if (sweep->small_gpu)
    return sweep->async;
  if (sweep->scenario == &region_scenario || sweep->scenario == &strips_scenario)
    return sweep->async != (sweep->mishap->disturb == cancel) || g_test_thorough ();
  if (sweep->scenario == &compile_scenario)
    return sweep->mishap->fault == FAULT_FAIL_CALL && sweep->async;

#if CLX_HAS_PREVIEW
  /* It is always async; the other form has a region. */
  if (sweep->scenario == &preview_scenario)
    return sweep->async || sweep->mishap->fault == FAULT_FAIL_CALL ||
           sweep->mishap->disturb == cancel;
#endif

  /* This has a context of its own. */
  return sweep->scenario != &start_scenario ||
         (sweep->mishap->disturb != close_context && sweep->mishap->fault != FAULT_RESET);
}

static void
add_sweeps (const Scenario *scenario, gboolean small_gpu)
{
  for (guint i = 0; i < 2 * G_N_ELEMENTS (mishaps); i++)
    {
      Sweep sweep = { scenario, &mishaps[i / 2], i % 2, small_gpu };
      g_autofree char *path = g_strdup_printf ("/faults/sweep/%s%s/%s/%s", scenario->name,
                                               small_gpu ? "-on-small-gpu" : "", sweep.mishap->name,
                                               sweep.async ? "async" : "blocking");

      if (!is_wanted (&sweep))
        continue;

      g_ptr_array_add (sweeps, g_memdup2 (&sweep, sizeof sweep));
      g_test_add_data_func (path, sweeps->pdata[sweeps->len - 1], run_sweep);
    }
}

int
main (int argc, char **argv)
{
  int status;

  trials_init (&argc, &argv);
  signal (SIGALRM, name_the_case);
  signal (SIGABRT, name_the_case);
  signal (SIGTRAP, name_the_case);

  sweeps = g_ptr_array_new_with_free_func (g_free);
  add_sweeps (&launch_scenario, FALSE);
  add_sweeps (&gated_scenario, FALSE);
  add_sweeps (&start_scenario, FALSE);
  add_sweeps (&compile_scenario, FALSE);
  add_sweeps (&image_scenario, FALSE);
  add_sweeps (&transfer_scenario, FALSE);
  add_sweeps (&transfer_scenario, TRUE);
  add_sweeps (&strided_scenario, FALSE);
  add_sweeps (&strided_scenario, TRUE);
  add_sweeps (&in_place_scenario, FALSE);
  add_sweeps (&fused_scenario, FALSE);
  add_sweeps (&call_scenario, FALSE);
  add_sweeps (&checked_scenario, FALSE);
  add_sweeps (&loop_scenario, FALSE);
  add_sweeps (&indexed_scenario, FALSE);
  add_sweeps (&axis_scenario, FALSE);
  add_sweeps (&unwritten_scenario, FALSE);
  add_sweeps (&stream_scenario, FALSE);
  add_sweeps (&region_scenario, FALSE);
  add_sweeps (&strips_scenario, FALSE);
  if (g_test_thorough ())
    {
      add_sweeps (&strips_scenario, TRUE);
      add_sweeps (&passes_scenario, FALSE);
    }
#if CLX_HAS_PREVIEW
  add_sweeps (&preview_scenario, FALSE);
#endif

  status = g_test_run ();
  g_print ("# %u cases in all\n", n_cases);
  g_ptr_array_unref (sweeps);
  return status;
}
