#include "viewer.h"

/* When a preview runs, what it emits, and how it ends. */

#define LENGTH 64

typedef enum
{
  IN_UPDATED,
  IN_FAILED,
  IN_NOTIFY,
  IN_DESTROY_NOTIFY,
  N_MOMENTS,
} Moment;

typedef enum
{
  DROP,
  CLOSE,
  CLOSE_ASYNC,
  DISPOSE,
  N_ENDS,
} End;

/* A preview of y = (x * gain + 1) + lift, and a log of its signals. */
typedef struct
{
  ClxPipeline *pipeline;
  ClxPreview *preview;
  GString *log;
  GThread *thread;
  End end;
  gboolean has_ended;
  GAsyncResult *closed;
} App;

G_DECLARE_FINAL_TYPE (TestSlider, test_slider, TEST, SLIDER, GObject)

struct _TestSlider
{
  GObject parent_instance;
  GMutex lock;
  double value;
};

G_DEFINE_FINAL_TYPE (TestSlider, test_slider, G_TYPE_OBJECT)

static void
slider_get (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&TEST_SLIDER (object)->lock);

  g_value_set_double (value, TEST_SLIDER (object)->value);
}

static void
slider_set (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&TEST_SLIDER (object)->lock);

  TEST_SLIDER (object)->value = g_value_get_double (value);
}

static void
test_slider_class_init (TestSliderClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = slider_get;
  G_OBJECT_CLASS (klass)->set_property = slider_set;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_double ("value", NULL, NULL, -100, 1000, 0, G_PARAM_READWRITE));
}

static void
test_slider_init (TestSlider *self)
{
}

static GObject *
slider_new (double value)
{
  return g_object_new (test_slider_get_type (), "value", value, NULL);
}

G_GNUC_PRINTF (2, 3)
static void
note (App *app, const char *format, ...)
{
  va_list arguments;

  g_assert_true (g_thread_self () == app->thread);
  va_start (arguments, format);
  g_string_append (app->log, app->log->len > 0 ? " " : "");
  g_string_append_vprintf (app->log, format, arguments);
  va_end (arguments);
}

/* With a + if it is out of date. */
static void
on_updated (ClxPreview *preview, ClxArray *array, App *app)
{
  note (app, "%u%s", *(const guint32 *) g_bytes_get_data (clx_array_get_bytes (array), NULL),
        clx_preview_get_busy (preview) ? "+" : "");
}

static void
on_failed (ClxPreview *preview, const GError *error, App *app)
{
  note (app, "<%s>", error->message);
}

static void
on_busy (ClxPreview *preview, GParamSpec *pspec, App *app)
{
  note (app, "%s", clx_preview_get_busy (preview) ? "busy" : "idle");
}

static void
app_init (App *app)
{
  *app = (App){ .log = g_string_new (NULL), .thread = g_thread_self () };
  app->pipeline =
      load ("'inputs': {'x': 'uint[n]', 'gain': 'uint', 'lift': 'uint'}, 'defaults': {'lift': 0}, "
            "'buffers': {'t': 'uint[n]', 'y': 'uint[n]'}, 'outputs': ['y'], 'stages': [" STAGE (
                "scale", "x", "t", "'gain'") ", " STAGE ("shift", "t", "y", "'lift'") "]");
  app->preview = clx_preview_new (app->pipeline, "y", NULL);
  g_signal_connect (app->preview, "updated", G_CALLBACK (on_updated), app);
  g_signal_connect (app->preview, "failed", G_CALLBACK (on_failed), app);
  g_signal_connect (app->preview, "notify::busy", G_CALLBACK (on_busy), app);
}

/* The run holds the pipeline for as long as it lasts. */
static void
app_clear (App *app)
{
  gpointer pipeline = app->pipeline;

  g_object_add_weak_pointer (pipeline, &pipeline);
  g_clear_object (&app->closed);
  g_clear_object (&app->preview);
  g_clear_object (&app->pipeline);
  while (pipeline != NULL || get_active_bytes () > 0)
    g_main_context_iteration (NULL, pipeline != NULL);

  g_assert_cmpstr (app->log->str, ==, "");
  g_string_free (app->log, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (App, app_clear)

static void
set (App *app, const char *name, const GValue *value)
{
  g_autoptr (GError) error = NULL;

  clx_preview_set_input (app->preview, name, value, &error);
  g_assert_no_error (error);
}

static void
set_x (App *app, guint32 first)
{
  g_autoptr (ClxArray) x = count_from (first, LENGTH);

  set (app, "x", CLX_VALUE (x));
}

static void
bind_to (App *app, const char *name, GObject *slider)
{
  g_assert_true (clx_preview_bind_input (app->preview, name, slider, "value", NULL));
}

static void
settle (App *app)
{
  while (app->preview != NULL && clx_preview_get_busy (app->preview))
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
}

#define assert_log(app, wanted)                                                                    \
  G_STMT_START                                                                                     \
  {                                                                                                \
    settle (app);                                                                                  \
    g_assert_cmpstr ((app)->log->str, ==, wanted);                                                 \
    g_string_truncate ((app)->log, 0);                                                             \
  }                                                                                                \
  G_STMT_END

static void
app_start (App *app)
{
  app_init (app);
  set_x (app, 10);
  set (app, "gain", CLX_VALUE (2));
  assert_log (app, "busy 21 idle");
}

static guint64
count_in_flight (App *app)
{
  g_autoptr (ClxPipelineStatistics) statistics = clx_pipeline_get_statistics (app->pipeline, NULL);

  return clx_pipeline_statistics_get_runs_in_flight (statistics);
}

static void
await_start (App *app)
{
  while (count_in_flight (app) == 0)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_waits_for_inputs (void)
{
  g_auto (App) app;

  app_init (&app);
  set_x (&app, 10);
  g_main_context_iteration (NULL, FALSE);
  assert_log (&app, "");
  set (&app, "gain", CLX_VALUE (2));
  set (&app, "gain", NULL);
  assert_log (&app, "busy idle");
  g_assert_null (clx_preview_get_array (app.preview));
  g_assert_null (clx_preview_get_result (app.preview));

  set (&app, "gain", CLX_VALUE (3));
  set (&app, "lift", CLX_VALUE (100));
  assert_log (&app, "busy 131 idle");
  set (&app, "lift", NULL);
  assert_log (&app, "busy 31 idle");
}

static void
test_needs_no_inputs (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'buffers': {'y': 'uint[2]'}, 'outputs': ['y'], 'stages': [{'fill': 'y', 'value': 4}]");
  g_autoptr (ClxPreview) preview = clx_preview_new (pipeline, "y", NULL);

  while (clx_preview_get_busy (preview))
    g_main_context_iteration (NULL, TRUE);
  assert_words (g_bytes_ref (clx_array_get_bytes (clx_preview_get_array (preview))), 4, 4);
}

static void
test_latest_values (void)
{
  g_auto (App) app;

  app_start (&app);
  set_x (&app, 20);
  await_start (&app);
  set_x (&app, 30);
  for (int lift = 0; lift <= 100; lift++)
    set (&app, "lift", CLX_VALUE (lift));
  while (clx_preview_get_busy (app.preview))
    {
      g_assert_cmpuint (count_in_flight (&app), <=, 1);
      g_main_context_iteration (NULL, TRUE);
    }
  assert_log (&app, "busy 41+ 161 idle");
}

static void
test_same_value (void)
{
  g_auto (App) app;

  app_start (&app);
  set (&app, "gain", CLX_VALUE (2.0));
  set (&app, "lift", CLX_VALUE (0));
  g_assert_true (clx_preview_set_region (app.preview, CLX_AUTO, CLX_AUTO, NULL));
  assert_log (&app, "");

  for (guint i = 0; i < 2; i++)
    {
      g_assert_true (clx_preview_set_region (app.preview, CLX_SIZE (5), CLX_SIZE (2), NULL));
      assert_log (&app, i == 0 ? "busy 31 idle" : "");
    }
}

static void
note_freed (gpointer app)
{
  note (app, "freed");
}

static void
lend_x (App *app, guint32 *words, GDestroyNotify on_freed)
{
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (words, LENGTH * sizeof *words, on_freed, app);
  g_autoptr (ClxArray) x = clx_array_new ("uint", CLX_SIZE (LENGTH), bytes, NULL);

  set (app, "x", CLX_VALUE (x));
}

static void
test_array_is_copied_once (void)
{
  _Alignas(4096) guint32 words[LENGTH] = { 7 };
  g_auto (App) app;

  app_start (&app);
  lend_x (&app, words, note_freed);
  assert_log (&app, "busy freed 15 idle");
  words[0] = 0;
  set (&app, "gain", CLX_VALUE (3));
  assert_log (&app, "busy 22 idle");
}

static void
test_memory_is_set_again (void)
{
  g_auto (App) app;
  g_autoptr (ClxArray) first = count_from (1, LENGTH), second = count_from (2, LENGTH);
  g_autoptr (ClxBuffer) x = upload (first);

  app_start (&app);
  set (&app, "x", CLX_VALUE (x));
  assert_log (&app, "busy 3 idle");
  g_assert_true (clx_memory_write (CLX_MEMORY (x), second, NULL, NULL));
  set (&app, "x", CLX_VALUE (x));
  assert_log (&app, "busy 5 idle");

  clx_memory_release (CLX_MEMORY (x));
  set (&app, "gain", CLX_VALUE (3));
  assert_log (&app,
              "busy <Input “x” is declared as uint[n], but the buffer has been released> idle");
}

static void
test_binding (void)
{
  g_autoptr (GObject) first = slider_new (2.6), second = slider_new (5);
  g_auto (App) app;

  app_start (&app);
  bind_to (&app, "gain", first);
  bind_to (&app, "lift", first);
  assert_log (&app, "busy 34 idle");
  g_object_set (first, "value", 3.4, NULL);
  assert_log (&app, "");
  g_object_set (first, "value", -1.0, NULL);
  assert_log (&app, "busy <Input “gain” is declared as uint, but -1 is outside the range of uint> "
                    "idle");

  bind_to (&app, "gain", second);
  set (&app, "lift", CLX_VALUE (0));
  assert_log (&app, "busy 51 idle");
  g_object_set (first, "value", 9.0, NULL);
  assert_log (&app, "");

  g_object_set (second, "value", 6.0, NULL);
  g_assert_finalize_object (g_steal_pointer (&second));
  assert_log (&app, "busy 61 idle");

  bind_to (&app, "gain", first);
  g_object_run_dispose (first);
  assert_log (&app, "busy 91 idle");
}

static gpointer
drag (gpointer slider)
{
  for (int i = 0; i <= 1000; i++)
    g_object_set (slider, "value", (double) i, NULL);
  return NULL;
}

static void
test_binding_across_threads (void)
{
  g_autoptr (GObject) slider = slider_new (0);
  GThread *thread;
  g_auto (App) app;

  app_start (&app);
  bind_to (&app, "lift", slider);
  thread = g_thread_new ("drag", drag, slider);
  while (!g_str_has_suffix (app.log->str, " 1021 idle"))
    g_main_context_iteration (NULL, TRUE);
  g_thread_join (thread);
  g_string_truncate (app.log, 0);

  thread = g_thread_new ("drag", drag, slider);
  g_clear_object (&app.preview);
  g_thread_join (thread);
}

static void
test_own_main_context (void)
{
  g_autoptr (GMainContext) own = g_main_context_new ();
  g_auto (App) app;

  g_main_context_push_thread_default (own);
  app_init (&app);
  g_main_context_pop_thread_default (own);

  set_x (&app, 10);
  set (&app, "gain", CLX_VALUE (2));
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_cmpuint (count_in_flight (&app), ==, 0);
  while (clx_preview_get_busy (app.preview))
    g_main_context_iteration (own, TRUE);
  assert_log (&app, "busy 21 idle");
}

static void
test_mistakes (void)
{
  g_autoptr (GObject) slider = slider_new (-1);
  g_autoptr (ClxPreview) bare = g_object_new (CLX_TYPE_PREVIEW, NULL);
  g_autoptr (ClxArray) flat = make_noise ("uint", 2, 2);
  g_autoptr (GError) error = NULL;
  g_auto (App) app;

  app_start (&app);
  g_assert_null (clx_preview_new (app.pipeline, "t", &error));
  assert_refused (&error, CLX_ERROR_NOT_FOUND, "has no output “t”");
  clx_preview_set_input (app.preview, "gian", CLX_VALUE (1), &error);
  assert_refused (&error, CLX_ERROR_NOT_FOUND, "did you mean “gain”");
  clx_preview_set_input (app.preview, "gain", CLX_VALUE (2.5), &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“gain”", "2.5 is not a whole number");
  clx_preview_set_input (app.preview, "x", CLX_VALUE (flat), &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“x”", "uint[2, 2]");
  clx_preview_bind_input (app.preview, "gain", slider, "position", &error);
  assert_refused (&error, CLX_ERROR_NOT_FOUND, "TestSlider", "“position”");
  clx_preview_bind_input (app.preview, "gain", slider, "value", &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“gain”", "-1");
  clx_preview_set_region (app.preview, CLX_SIZE (0, 0), CLX_SIZE (1, 1), &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "uint[n]", "2 axes");
  clx_preview_set_region (app.preview, CLX_AUTO, CLX_SIZE (1), &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "0 axes");
  g_object_set (slider, "value", 7.0, NULL);
  assert_log (&app, "");

  g_assert_false (clx_preview_set_input (bare, "x", NULL, NULL));
  g_assert_true (clx_preview_close (bare, NULL, NULL));

  g_assert_true (clx_preview_set_region (app.preview, CLX_SIZE (G_MAXSIZE), CLX_SIZE (2), NULL));
  settle (&app);
  g_assert_true (g_pattern_match_simple ("busy <Output “y”: *> idle", app.log->str));
  g_string_truncate (app.log, 0);
  g_assert_true (clx_preview_set_region (app.preview, CLX_SIZE (1), CLX_SIZE (2), NULL));
  assert_log (&app, "busy 23 idle");
}

static void
test_unhandled_failure (void)
{
  g_auto (App) app;

  app_start (&app);
  g_signal_handlers_disconnect_by_func (app.preview, on_failed, &app);
  set (&app, "gain", CLX_VALUE (3));
  g_assert_true (clx_pipeline_close (app.pipeline, NULL, NULL));
  g_test_expect_message ("Clx", G_LOG_LEVEL_MESSAGE, "The preview of “y” failed: *is closed");
  assert_log (&app, "busy idle");
  g_test_assert_expected_messages ();
}

static void
end_preview (App *app)
{
  if (app->has_ended)
    return;

  app->has_ended = TRUE;
  if (app->end == DROP)
    g_clear_object (&app->preview);
  else if (app->end == CLOSE)
    g_assert_true (clx_preview_close (app->preview, NULL, NULL));
  else if (app->end == CLOSE_ASYNC)
    clx_preview_close_async (app->preview, NULL, keep_result, &app->closed);
  else
    g_object_run_dispose (G_OBJECT (app->preview));

  g_assert_true (app->preview == NULL || !clx_preview_get_busy (app->preview));
  g_string_truncate (app->log, 0);
}

static void
assert_has_ended (App *app, GObject *slider)
{
  g_autoptr (GError) error = NULL;

  g_assert_true (app->has_ended);
  g_object_set (slider, "value", 99.0, NULL);
  if (app->end == CLOSE_ASYNC)
    g_assert_true (clx_preview_close_finish (app->preview, await_result (&app->closed), NULL));
  if (app->end == DROP)
    return;

  clx_preview_set_input (app->preview, "gain", CLX_VALUE (1), &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "The preview is closed");
  g_assert_true (clx_preview_close (app->preview, NULL, NULL));
  g_assert_nonnull (clx_preview_get_array (app->preview));
  while (count_in_flight (app) > 0)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_ending_in_mid_run (void)
{
  for (End end = 0; end < N_ENDS; end++)
    for (guint n_turns = 0, is_late = FALSE; !is_late; n_turns++)
      {
        g_autoptr (GObject) slider = slider_new (1);
        g_auto (App) app;

        app_start (&app);
        app.end = end;
        set_x (&app, 20);
        bind_to (&app, "lift", slider);
        for (guint i = 0; i < n_turns && clx_preview_get_busy (app.preview); i++)
          g_main_context_iteration (NULL, TRUE);

        is_late = !clx_preview_get_busy (app.preview);
        end_preview (&app);
        assert_has_ended (&app, slider);
      }
}

static void
end_when_freed (gpointer app)
{
  end_preview (app);
}

static void
try_ending (End end, Moment moment)
{
  static const char *const signals[] = { "updated", "failed", "notify::busy" };
  g_autoptr (GObject) slider = slider_new (0);
  guint32 words[LENGTH] = { 0 };
  g_auto (App) app;

  app_start (&app);
  app.end = end;
  bind_to (&app, "lift", slider);
  g_signal_handlers_disconnect_by_func (app.preview, on_busy, &app);
  if (moment == IN_DESTROY_NOTIFY)
    lend_x (&app, words, end_when_freed);
  else
    g_signal_connect_swapped (app.preview, signals[moment], G_CALLBACK (end_preview), &app);

  /* The second move leaves a run due when the first has ended. */
  if (moment == IN_FAILED)
    g_assert_true (clx_preview_set_region (app.preview, CLX_SIZE (LENGTH), CLX_SIZE (1), NULL));
  g_object_set (slider, "value", 1.0, NULL);
  if (!app.has_ended)
    await_start (&app);
  g_object_set (slider, "value", 2.0, NULL);
  settle (&app);
  assert_has_ended (&app, slider);
}

static void
test_ending_in_a_handler (void)
{
  for (End end = 0; end < N_ENDS; end++)
    for (Moment moment = 0; moment < N_MOMENTS; moment++)
      if (end != CLOSE || moment != IN_DESTROY_NOTIFY)
        try_ending (end, moment);
}

static void
lift_further (ClxPreview *preview, ClxArray *array, App *app)
{
  guint32 first = *(const guint32 *) g_bytes_get_data (clx_array_get_bytes (array), NULL);

  set (app, "lift", CLX_VALUE (MIN (first - 20, 3)));
}

static void
test_changes_in_a_handler (void)
{
  g_auto (App) app;

  app_start (&app);
  g_signal_connect (app.preview, "updated", G_CALLBACK (lift_further), &app);
  set (&app, "lift", CLX_VALUE (1));
  assert_log (&app, "busy 22 23 24 idle");
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/preview/waits-for-every-input", test_waits_for_inputs);
  g_test_add_func ("/pipeline/preview/runs-without-inputs", test_needs_no_inputs);
  g_test_add_func ("/pipeline/preview/runs-once-with-the-latest-values", test_latest_values);
  g_test_add_func ("/pipeline/preview/the-same-value-starts-no-run", test_same_value);
  g_test_add_func ("/pipeline/preview/an-array-is-copied-once", test_array_is_copied_once);
  g_test_add_func ("/pipeline/preview/memory-is-used-where-it-is", test_memory_is_set_again);
  g_test_add_func ("/pipeline/preview/follows-a-property", test_binding);
  g_test_add_func ("/pipeline/preview/follows-another-thread", test_binding_across_threads);
  g_test_add_func ("/pipeline/preview/stays-in-its-main-context", test_own_main_context);
  g_test_add_func ("/pipeline/preview/names-mistakes", test_mistakes);
  g_test_add_func ("/pipeline/preview/logs-an-unhandled-failure", test_unhandled_failure);
  g_test_add_func ("/pipeline/preview/may-change-in-a-handler", test_changes_in_a_handler);
  g_test_add_func ("/pipeline/preview/may-end-in-mid-run", test_ending_in_mid_run);
  g_test_add_func ("/pipeline/preview/may-end-in-a-handler", test_ending_in_a_handler);
  return workbench_run ();
}
