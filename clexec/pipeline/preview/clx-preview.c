#include "clexec/pipeline/preview/clx-preview.h"
#include "clexec/base/clx-number-private.h"
#include "clexec/pipeline/preview/clx-preview-run-private.h"
#include "clexec/pipeline/preview/clx-property-watch-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

#include <math.h>

typedef struct
{
  ClxPreview *preview;
  ClxPropertyWatch *watch;             /* or NULL */
  gboolean has_bytes;                  /* it is a scalar with a valid value or a default */
  guint8 bytes[CLX_MAX_ELEMENT_BYTES]; /* that value, as the stages get it */
} Input;

/* The run under way. It does not keep the preview alive. */
typedef struct
{
  ClxPreview *preview; /* NULL once that is closed or gone */
  GCancellable *cancellable;
  ClxViewport viewport;
} Request;

/**
 * ClxPreview:
 *
 * A [class@Pipeline] with its current inputs, for sliders and viewports.
 *
 * It runs by itself from the main loop once every input has a value, one run at a time and always
 * with the latest values. It keeps what the changed inputs do not affect, so moving the last slider
 * runs the last stage. See [Previews](previews.html).
 *
 * ```python
 * preview = Clx.Preview.new(pipeline, "result")
 * preview.set_input("photo", pixels)
 * preview.bind_input("amount", adjustment, "value")
 * preview.connect("updated", lambda preview, array: show(array))
 * ```
 *
 * A preview belongs to the main context that was the thread's default when it was made. Use it only
 * in the thread that runs that context. Dropping it cancels its run.
 *
 * Since: 1.1
 */
struct _ClxPreview
{
  GObject parent_instance;

  ClxPipeline *pipeline;
  char *output;
  ClxPreviewState *state; /* NULL in a bare instance */
  GMainContext *context;
  Input *inputs;
  guint64 max_kept_bytes;

  gboolean is_stale;   /* something has changed since the last run began */
  GSource *starter;    /* while the next run only waits for the main loop */
  Request *request;    /* or NULL */
  gboolean seems_busy; /* as it was notified last */

  ClxPipelineResult *result;
  ClxArray *array;
  ClxViewport shown;
};

/**
 * ClxPreviewClass:
 *
 * The class of a [class@Preview], which cannot be derived from.
 *
 * Since: 1.1
 */

enum
{
  PROP_PIPELINE = 1,
  PROP_OUTPUT,
  PROP_MAX_KEPT_BYTES,
  PROP_BUSY,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint updated_signal;
static guint failed_signal;

G_DEFINE_FINAL_TYPE (ClxPreview, clx_preview, G_TYPE_OBJECT)

static void schedule (ClxPreview *self);

static void
announce_busy (ClxPreview *self)
{
  if (self->seems_busy == clx_preview_get_busy (self))
    return;

  self->seems_busy = !self->seems_busy;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static void
show (ClxPreview *self, ClxPipelineResult *result, const ClxViewport *viewport)
{
  g_autoptr (ClxArray) array = clx_pipeline_result_get_array (result, self->output, NULL);

  g_clear_pointer (&self->result, clx_pipeline_result_unref);
  g_clear_pointer (&self->array, clx_array_unref);
  self->result = clx_pipeline_result_ref (result);
  self->array = clx_array_ref (array);
  self->shown = *viewport;
  self->shown.n_axes = array->shape.n_axes;
  g_signal_emit (self, updated_signal, 0, array);
}

static void
report_failure (ClxPreview *self, const GError *error)
{
  if (!g_signal_has_handler_pending (self, failed_signal, 0, TRUE))
    g_message ("The preview of “%s” failed: %s", self->output, error->message);
  g_signal_emit (self, failed_signal, 0, error);
}

static void
on_run_ended (GObject *source, GAsyncResult *outcome, gpointer data)
{
  g_autofree Request *request = data;
  g_autoptr (GCancellable) cancellable = request->cancellable;
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxPipelineResult) result = g_task_propagate_pointer (G_TASK (outcome), &error);
  g_autoptr (ClxPreview) self = request->preview != NULL ? g_object_ref (request->preview) : NULL;

  if (self == NULL)
    return;

  self->request = NULL;
  schedule (self);
  if (result != NULL)
    show (self, result, &request->viewport);
  else
    report_failure (self, error);
  announce_busy (self);
}

static gboolean
start_run (gpointer data)
{
  ClxPreview *self = data;
  g_autoptr (GMainContext) context = g_main_context_ref (self->context);

  g_clear_pointer (&self->starter, g_source_unref);
  self->is_stale = FALSE;
  self->request = g_new (Request, 1);
  *self->request = (Request){ self, g_cancellable_new (), self->state->viewport };
  if (self->state->max_kept_bytes != self->max_kept_bytes)
    self->state->sizes_stamp = ++self->state->last_stamp;
  self->state->max_kept_bytes = self->max_kept_bytes;

  g_main_context_push_thread_default (context);
  clx_preview_run_start (self->state, clx_task_new (NULL, start_run, self->request->cancellable,
                                                    on_run_ended, self->request));
  g_main_context_pop_thread_default (context);
  return G_SOURCE_REMOVE;
}

static gboolean
has_all_inputs (ClxPreview *self)
{
  for (guint i = 0; i < self->state->graph->n_inputs; i++)
    if (!self->inputs[i].has_bytes && clx_value_is_null (&self->state->inputs[i].value))
      return FALSE;

  return TRUE;
}

/* A run starts from the main loop, so that changes which are made together share it. */
static void
schedule (ClxPreview *self)
{
  gboolean is_due = self->is_stale && self->request == NULL && has_all_inputs (self);

  if (is_due && self->starter == NULL)
    {
      self->starter = g_idle_source_new ();
      g_source_set_priority (self->starter, G_PRIORITY_DEFAULT);
      g_source_set_static_name (self->starter, "[clexec] preview");
      g_source_set_callback (self->starter, start_run, self, NULL);
      g_source_attach (self->starter, self->context);
    }
  else if (!is_due && self->starter != NULL)
    {
      g_source_destroy (self->starter);
      g_clear_pointer (&self->starter, g_source_unref);
    }
}

/* A handler may drop the preview, so this comes last. */
static void
note_change (ClxPreview *self)
{
  self->is_stale = TRUE;
  schedule (self);
  announce_busy (self);
}

static void
stop (ClxPreview *self)
{
  Request *request = g_steal_pointer (&self->request);

  if (self->state == NULL)
    return;

  self->is_stale = FALSE;
  schedule (self);
  for (guint i = 0; i < self->state->graph->n_inputs; i++)
    g_clear_pointer (&self->inputs[i].watch, clx_property_watch_free);
  if (request != NULL)
    {
      request->preview = NULL;
      g_cancellable_cancel (request->cancellable);
    }

  clx_scope_begin_close (self->state->scope, "preview");
  clx_preview_state_empty (self->state);
}

static void
attach (ClxPreview *self, ClxPreviewState *state)
{
  self->state = state;
  self->inputs = g_new0 (Input, state->graph->n_inputs);
  for (guint i = 0; i < state->graph->n_inputs; i++)
    {
      Input *input = &self->inputs[i];

      input->preview = self;
      input->has_bytes = clx_graph_get_variable (state->graph, i)->fallback != NULL &&
                         clx_inputs_check_value (state->graph, i, NULL, input->bytes, NULL);
    }

  self->max_kept_bytes = state->graph->runtime->device->global_memory_bytes / 4;
  self->is_stale = TRUE;
  schedule (self);
  self->seems_busy = clx_preview_get_busy (self);
}

static void
clx_preview_constructed (GObject *object)
{
  ClxPreview *self = CLX_PREVIEW (object);

  G_OBJECT_CLASS (clx_preview_parent_class)->constructed (object);

  if (self->pipeline != NULL && self->output != NULL &&
      clx_preview_state_check (self->pipeline, self->output, NULL))
    attach (self, clx_preview_state_new (self->pipeline, self->output));
}

static void
clx_preview_dispose (GObject *object)
{
  stop (CLX_PREVIEW (object));

  G_OBJECT_CLASS (clx_preview_parent_class)->dispose (object);
}

static void
clx_preview_finalize (GObject *object)
{
  ClxPreview *self = CLX_PREVIEW (object);

  g_clear_pointer (&self->array, clx_array_unref);
  g_clear_pointer (&self->result, clx_pipeline_result_unref);
  g_clear_pointer (&self->state, clx_preview_state_unref);
  g_clear_object (&self->pipeline);
  g_main_context_unref (self->context);
  g_free (self->inputs);
  g_free (self->output);

  G_OBJECT_CLASS (clx_preview_parent_class)->finalize (object);
}

static void
clx_preview_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  ClxPreview *self = CLX_PREVIEW (object);

  if (id == PROP_PIPELINE)
    g_value_set_object (value, self->pipeline);
  else if (id == PROP_OUTPUT)
    g_value_set_string (value, self->output);
  else if (id == PROP_MAX_KEPT_BYTES)
    g_value_set_uint64 (value, self->max_kept_bytes);
  else
    g_value_set_boolean (value, clx_preview_get_busy (self));
}

static void
clx_preview_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  ClxPreview *self = CLX_PREVIEW (object);

  if (id == PROP_PIPELINE)
    self->pipeline = g_value_dup_object (value);
  else if (id == PROP_OUTPUT)
    self->output = g_value_dup_string (value);
  else
    clx_preview_set_max_kept_bytes (self, g_value_get_uint64 (value));
}

static void
clx_preview_class_init (ClxPreviewClass *klass)
{
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags fixed = readable | G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->constructed = clx_preview_constructed;
  object_class->dispose = clx_preview_dispose;
  object_class->finalize = clx_preview_finalize;
  object_class->get_property = clx_preview_get_property;
  object_class->set_property = clx_preview_set_property;

  /**
   * ClxPreview:pipeline:
   *
   * The pipeline that it runs. Once that is closed, changes and runs fail.
   *
   * Since: 1.1
   */
  properties[PROP_PIPELINE] =
      g_param_spec_object ("pipeline", NULL, NULL, CLX_TYPE_PIPELINE, fixed);

  /**
   * ClxPreview:output:
   *
   * The name of the output that it shows.
   *
   * Since: 1.1
   */
  properties[PROP_OUTPUT] = g_param_spec_string ("output", NULL, NULL, NULL, fixed);

  /**
   * ClxPreview:max-kept-bytes:
   *
   * How much device memory the buffers that are kept between runs may take, apart from the inputs.
   * It starts as a quarter of the device's memory. A change takes effect with the next run.
   *
   * Since: 1.1
   */
  properties[PROP_MAX_KEPT_BYTES] =
      g_param_spec_uint64 ("max-kept-bytes", NULL, NULL, 0, G_MAXUINT64, 0,
                           readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY);

  /**
   * ClxPreview:busy:
   *
   * Whether a run is under way or about to start.
   *
   * Since: 1.1
   */
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, readable);

  g_object_class_install_properties (object_class, N_PROPS, properties);

  /**
   * ClxPreview::updated:
   * @self: the preview
   * @array: the output, or its region
   *
   * A run has ended well. [property@Preview:busy] is %TRUE if @array is out of date already.
   *
   * Since: 1.1
   */
  updated_signal = g_signal_new ("updated", CLX_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, CLX_TYPE_ARRAY);

  /**
   * ClxPreview::failed:
   * @self: the preview
   * @error: the cause
   *
   * A run has failed. The preview runs again after the next change. Without a handler, the error
   * is logged.
   *
   * Since: 1.1
   */
  failed_signal = g_signal_new ("failed", CLX_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
clx_preview_init (ClxPreview *self)
{
  self->context = g_main_context_ref_thread_default ();
}

/**
 * clx_preview_new:
 * @pipeline: a pipeline
 * @output: the name of one of its outputs
 * @error: return location for an error
 *
 * Makes a preview. It does not block.
 *
 * Returns: (transfer full): the preview, or %NULL if there is no such output
 *
 * Since: 1.1
 */
ClxPreview *
clx_preview_new (ClxPipeline *pipeline, const char *output, GError **error)
{
  g_return_val_if_fail (CLX_IS_PIPELINE (pipeline), NULL);
  g_return_val_if_fail (output != NULL, NULL);

  return clx_preview_state_check (pipeline, output, error)
             ? g_object_new (CLX_TYPE_PREVIEW, "pipeline", pipeline, "output", output, NULL)
             : NULL;
}

/**
 * clx_preview_get_pipeline:
 * @self: a preview
 *
 * Gets [property@Preview:pipeline].
 *
 * Returns: (transfer none): the pipeline
 *
 * Since: 1.1
 */
ClxPipeline *
clx_preview_get_pipeline (ClxPreview *self)
{
  g_return_val_if_fail (CLX_IS_PREVIEW (self), NULL);

  return self->pipeline;
}

/**
 * clx_preview_get_output:
 * @self: a preview
 *
 * Gets [property@Preview:output].
 *
 * Returns: the name
 *
 * Since: 1.1
 */
const char *
clx_preview_get_output (ClxPreview *self)
{
  g_return_val_if_fail (CLX_IS_PREVIEW (self), NULL);

  return self->output;
}

static ClxScope *
get_scope (ClxPreview *self)
{
  return self->state != NULL ? self->state->scope : NULL;
}

static gboolean
check_open (ClxPreview *self, GError **error)
{
  /* Construct properties have no way to report a mistake. */
  if (self->state == NULL && self->pipeline != NULL && self->output != NULL &&
      !clx_preview_state_check (self->pipeline, self->output, error))
    return FALSE;

  return clx_scope_check (get_scope (self), error);
}

static guint
find_input (ClxPreview *self, const char *name, GError **error)
{
  return check_open (self, error) ? clx_inputs_find (self->state->graph, name, error) : CLX_NONE;
}

static gboolean
check_value (ClxPreview *self, guint index, const GValue *value, GError **error)
{
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];

  return value == NULL || clx_value_is_null (value) ||
         clx_inputs_check_value (self->state->graph, index, value, bytes, error);
}

/* A value that does not suit the input fails the next run. */
static void
store_value (ClxPreview *self, guint index, const GValue *value)
{
  const ClxGraph *graph = self->state->graph;
  ClxPreviewInput *stored = &self->state->inputs[index];
  Input *input = &self->inputs[index];
  guint8 bytes[CLX_MAX_ELEMENT_BYTES] = { 0 };
  gboolean has_bytes = !clx_graph_get_variable (graph, index)->is_memory &&
                       clx_inputs_check_value (graph, index, value, bytes, NULL);
  g_auto (GValue) old = G_VALUE_INIT;

  if (has_bytes && input->has_bytes && memcmp (bytes, input->bytes, sizeof bytes) == 0)
    return;

  old = stored->value;
  *stored = (ClxPreviewInput){ 0 };
  self->state->stamps[index] = ++self->state->last_stamp;
  if (value != NULL && !clx_value_is_null (value))
    g_value_copy (value, g_value_init (&stored->value, G_VALUE_TYPE (value)));
  input->has_bytes = has_bytes;
  memcpy (input->bytes, bytes, sizeof bytes);
  note_change (self);
}

/**
 * clx_preview_set_input:
 * @self: a preview
 * @name: the name of an input
 * @value: (nullable): as for [method@Pipeline.execute], or %NULL for its default or no value
 * @error: return location for an error
 *
 * Gives an input its value for the next run, and ends its binding. It does not block. A scalar that
 * has this value already starts no run.
 *
 * The next run uploads or copies an array, once, and lets go of it. Its data must stay unchanged
 * until [signal@Preview::updated] comes while the preview is not busy. [class@Memory] is used where
 * it is; set it again after changing its contents. Stages that write an input write a copy.
 *
 * Returns: %FALSE if there is no such input or the value does not suit it. Sizes that do not match
 *   those of other inputs fail the run instead.
 *
 * Since: 1.1
 */
gboolean
clx_preview_set_input (ClxPreview *self, const char *name, const GValue *value, GError **error)
{
  guint index;

  g_return_val_if_fail (CLX_IS_PREVIEW (self), FALSE);
  g_return_val_if_fail (name != NULL, FALSE);

  index = find_input (self, name, error);
  if (index == CLX_NONE || !check_value (self, index, value, error))
    return FALSE;

  g_clear_pointer (&self->inputs[index].watch, clx_property_watch_free);
  store_value (self, index, value);
  return TRUE;
}

/* A slider gives fractions also where the input is an integer. */
static const GValue *
round_for_input (ClxPreview *self, guint index, const GValue *value, GValue *rounded)
{
  ClxNumber number;

  if (clx_scalar_is_float (clx_graph_get_variable (self->state->graph, index)->type.scalar) ||
      !clx_number_from_value (value, &number) || number.kind != CLX_NUMBER_REAL)
    return value;

  g_value_set_double (g_value_init (rounded, G_TYPE_DOUBLE), round (number.d));
  return rounded;
}

static void
follow_property (const GValue *value, gpointer data)
{
  ClxPreview *self = ((Input *) data)->preview;
  guint index = (Input *) data - self->inputs;
  GValue rounded = G_VALUE_INIT;

  store_value (self, index, round_for_input (self, index, value, &rounded));
}

static GParamSpec *
find_property (GObject *source, const char *name, GError **error)
{
  GParamSpec *property = g_object_class_find_property (G_OBJECT_GET_CLASS (source), name);

  if (property != NULL && (property->flags & G_PARAM_READABLE))
    return property;

  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "A %s has no readable property “%s”",
               G_OBJECT_TYPE_NAME (source), name);
  return NULL;
}

/**
 * clx_preview_bind_input:
 * @self: a preview
 * @name: the name of an input
 * @source: any object
 * @property: the name of one of its properties
 * @error: return location for an error
 *
 * Sets an input to the value of a property, now and after each change. Fractions are rounded for an
 * integer input. A later value that does not suit the input fails the run.
 *
 * The binding ends when the input is set or bound again. It does not keep @source alive; the last
 * value stays. Any thread may change the property, which is then read in the preview's.
 *
 * Returns: %FALSE if there is no such input or property, or its value does not suit the input
 *
 * Since: 1.1
 */
gboolean
clx_preview_bind_input (ClxPreview *self, const char *name, GObject *source, const char *property,
                        GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;
  GValue rounded = G_VALUE_INIT;
  ClxPropertyWatch *watch;
  GParamSpec *pspec;
  guint index;

  g_return_val_if_fail (CLX_IS_PREVIEW (self), FALSE);
  g_return_val_if_fail (name != NULL, FALSE);
  g_return_val_if_fail (G_IS_OBJECT (source), FALSE);
  g_return_val_if_fail (property != NULL, FALSE);

  index = find_input (self, name, error);
  if (index == CLX_NONE || (pspec = find_property (source, property, error)) == NULL)
    return FALSE;

  /* The watch comes first, so that no change by another thread is missed. */
  watch =
      clx_property_watch_new (source, pspec, self->context, follow_property, &self->inputs[index]);
  g_object_get_property (source, property, &value);
  if (!check_value (self, index, round_for_input (self, index, &value, &rounded), error))
    {
      clx_property_watch_free (watch);
      return FALSE;
    }

  g_clear_pointer (&self->inputs[index].watch, clx_property_watch_free);
  self->inputs[index].watch = watch;
  follow_property (&value, &self->inputs[index]);
  return TRUE;
}

static gboolean
are_viewports_equal (const ClxViewport *a, const ClxViewport *b)
{
  return a->n_axes == b->n_axes && memcmp (a->origin, b->origin, sizeof a->origin) == 0 &&
         memcmp (a->shape, b->shape, sizeof a->shape) == 0;
}

/**
 * clx_preview_set_region:
 * @self: a preview
 * @origin: (nullable) (array length=n_origin): the index of the first element on each axis, slowest
 *   first
 * @n_origin: the number of axes
 * @shape: (nullable) (array length=n_shape): how many elements to take on each axis
 * @n_shape: the number of axes
 * @error: return location for an error
 *
 * Limits the next runs to a part of the output. With neither @origin nor @shape they give all of
 * it. A region that reaches beyond the output fails the run. The same region again starts no run.
 *
 * Returns: %FALSE if the output has another number of axes
 *
 * Since: 1.1
 */
gboolean
clx_preview_set_region (ClxPreview *self, const gsize *origin, gsize n_origin, const gsize *shape,
                        gsize n_shape, GError **error)
{
  ClxViewport viewport = { n_shape };
  const ClxDeclaration *declaration;

  g_return_val_if_fail (CLX_IS_PREVIEW (self), FALSE);
  g_return_val_if_fail (origin != NULL || n_origin == 0, FALSE);
  g_return_val_if_fail (shape != NULL || n_shape == 0, FALSE);

  if (!check_open (self, error))
    return FALSE;

  declaration = clx_graph_get_variable (self->state->graph, self->state->output)->declaration;
  if (n_origin != n_shape || (n_shape != 0 && n_shape != declaration->axes->len))
    return clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT,
                       "Output “%s” is declared as %s, but the region's origin has %zu axes and "
                       "its shape %zu",
                       self->output, declaration->text, n_origin, n_shape);

  for (gsize i = 0; i < n_shape; i++)
    {
      viewport.origin[i] = origin[i];
      viewport.shape[i] = shape[i];
    }

  if (!are_viewports_equal (&viewport, &self->state->viewport))
    {
      self->state->viewport = viewport;
      self->state->has_moved = TRUE;
      note_change (self);
    }

  return TRUE;
}

/**
 * clx_preview_get_max_kept_bytes:
 * @self: a preview
 *
 * Gets [property@Preview:max-kept-bytes].
 *
 * Returns: the bound
 *
 * Since: 1.1
 */
guint64
clx_preview_get_max_kept_bytes (ClxPreview *self)
{
  g_return_val_if_fail (CLX_IS_PREVIEW (self), 0);

  return self->max_kept_bytes;
}

/**
 * clx_preview_set_max_kept_bytes:
 * @self: a preview
 * @max_kept_bytes: the bound; 0 keeps nothing
 *
 * Sets [property@Preview:max-kept-bytes].
 *
 * Since: 1.1
 */
void
clx_preview_set_max_kept_bytes (ClxPreview *self, guint64 max_kept_bytes)
{
  g_return_if_fail (CLX_IS_PREVIEW (self));

  if (self->max_kept_bytes == max_kept_bytes)
    return;

  self->max_kept_bytes = max_kept_bytes;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MAX_KEPT_BYTES]);
}

/**
 * clx_preview_get_busy:
 * @self: a preview
 *
 * Gets [property@Preview:busy].
 *
 * Returns: whether a run is under way or about to start
 *
 * Since: 1.1
 */
gboolean
clx_preview_get_busy (ClxPreview *self)
{
  g_return_val_if_fail (CLX_IS_PREVIEW (self), FALSE);

  return self->request != NULL || self->starter != NULL;
}

/**
 * clx_preview_get_array:
 * @self: a preview
 *
 * Gets what [signal@Preview::updated] gave last.
 *
 * Returns: (transfer none) (nullable): the array, or %NULL before the first update
 *
 * Since: 1.1
 */
ClxArray *
clx_preview_get_array (ClxPreview *self)
{
  g_return_val_if_fail (CLX_IS_PREVIEW (self), NULL);

  return self->array;
}

/**
 * clx_preview_get_origin:
 * @self: a preview
 * @n_axes: (out): return location for the number of axes, which is 0 before the first update
 *
 * Gets where [method@Preview.get_array] lies in the output. While the region moves, that is behind
 * what was set last.
 *
 * Returns: (array length=n_axes) (transfer none): the index of its first element on each axis
 *
 * Since: 1.1
 */
const gsize *
clx_preview_get_origin (ClxPreview *self, gsize *n_axes)
{
  g_return_val_if_fail (CLX_IS_PREVIEW (self), NULL);
  g_return_val_if_fail (n_axes != NULL, NULL);

  *n_axes = self->shown.n_axes;
  return self->shown.origin;
}

/**
 * clx_preview_get_result:
 * @self: a preview
 *
 * Gets the figures of the run that gave [method@Preview.get_array]. A stage that it did without has
 * a record of no runs.
 *
 * Returns: (transfer none) (nullable): the result, or %NULL before the first update
 *
 * Since: 1.1
 */
ClxPipelineResult *
clx_preview_get_result (ClxPreview *self)
{
  g_return_val_if_fail (CLX_IS_PREVIEW (self), NULL);

  return self->result;
}

/**
 * clx_preview_close:
 * @self: a preview
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Cancels the run, ends the bindings, frees the inputs and what was kept, and waits for the device.
 * From then on the preview emits nothing, and changes fail with `CLX_ERROR_CLOSED`. The last array
 * and result stay valid, and the pipeline stays open. It may be repeated, and called in a handler.
 *
 * Returns: %TRUE if the run has ended
 *
 * Since: 1.1
 */
gboolean
clx_preview_close (ClxPreview *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (ClxPreview) kept = NULL;

  g_return_val_if_fail (CLX_IS_PREVIEW (self), FALSE);

  kept = g_object_ref (self);
  stop (self);
  announce_busy (self);
  return clx_scope_close (get_scope (self), cancellable, error);
}

/**
 * clx_preview_close_async:
 * @self: a preview
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Preview.close].
 *
 * Since: 1.1
 */
void
clx_preview_close_async (ClxPreview *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  GTask *task;

  g_return_if_fail (CLX_IS_PREVIEW (self));

  task = clx_task_new (self, clx_preview_close_async, cancellable, callback, user_data);
  stop (self);
  clx_scope_close_async (get_scope (self), task);
  announce_busy (self);
}

/**
 * clx_preview_close_finish:
 * @self: a preview
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Preview.close_async].
 *
 * Returns: %TRUE if the run has ended
 *
 * Since: 1.1
 */
gboolean
clx_preview_close_finish (ClxPreview *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_preview_close_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}
