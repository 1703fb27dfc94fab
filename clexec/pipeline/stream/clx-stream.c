#include "clexec/pipeline/stream/clx-stream.h"
#include "clexec/pipeline/clx-pipeline-private.h"
#include "clexec/pipeline/stream/clx-stream-queue-private.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

#define MAX_CAPACITY 1024

/**
 * ClxStream:
 *
 * Feeds many inputs through one [class@Pipeline], on one device or several.
 *
 * Push inputs in, and pull an item out for each, in the same order and with its outputs on the
 * host. Several are under way at once, so uploads, kernels and downloads overlap. An item that
 * fails is handed out with its error, and the stream goes on. Any thread may push and pull.
 *
 * ```python
 * stream = Clx.Stream.new(pipeline)
 * for frame in frames:
 *     if stream.is_full():
 *         show(stream.pull())
 *     stream.push({"photo": frame})
 * stream.end()
 * while (item := stream.pull()) is not None:
 *     show(item)
 * ```
 */
struct _ClxStream
{
  GObject parent_instance;

  ClxPipeline *pipeline; /* NULL in a bare instance */
  ClxStreamQueue *queue;
};

typedef struct
{
  ClxStreamQueue *queue;
  ClxContext *context;
  ClxOwnerThread owner_thread;
} Addition;

enum
{
  PROP_PIPELINE = 1,
  PROP_CAPACITY,
  PROP_LATEST_ONLY,
  PROP_COPIES_INPUTS,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (ClxStream, clx_stream, G_TYPE_OBJECT)

static void
clx_stream_finalize (GObject *object)
{
  ClxStream *self = CLX_STREAM (object);

  g_clear_pointer (&self->queue, clx_stream_queue_abandon);
  g_clear_object (&self->pipeline);

  G_OBJECT_CLASS (clx_stream_parent_class)->finalize (object);
}

static void
clx_stream_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  ClxStream *self = CLX_STREAM (object);

  if (id == PROP_PIPELINE)
    g_value_set_object (value, self->pipeline);
  else if (id == PROP_CAPACITY)
    g_value_set_uint (value, clx_stream_get_capacity (self));
  else if (id == PROP_LATEST_ONLY)
    g_value_set_boolean (value, clx_stream_get_latest_only (self));
  else
    g_value_set_boolean (value, clx_stream_get_copies_inputs (self));
}

static void
clx_stream_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  ClxStream *self = CLX_STREAM (object);

  if (id == PROP_PIPELINE)
    {
      self->pipeline = g_value_dup_object (value);
      self->queue = clx_stream_queue_new (
          self->pipeline != NULL ? clx_pipeline_get_state (self->pipeline) : NULL);
    }
  else if (id == PROP_CAPACITY)
    clx_stream_set_capacity (self, g_value_get_uint (value));
  else if (id == PROP_LATEST_ONLY)
    clx_stream_set_latest_only (self, g_value_get_boolean (value));
  else
    clx_stream_set_copies_inputs (self, g_value_get_boolean (value));
}

static void
clx_stream_class_init (ClxStreamClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | G_PARAM_EXPLICIT_NOTIFY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = clx_stream_finalize;
  object_class->get_property = clx_stream_get_property;
  object_class->set_property = clx_stream_set_property;

  /**
   * ClxStream:pipeline:
   *
   * The pipeline that each item goes through. Closing that closes the stream too.
   */
  properties[PROP_PIPELINE] = g_param_spec_object ("pipeline", NULL, NULL, CLX_TYPE_PIPELINE,
                                                   flags | G_PARAM_CONSTRUCT_ONLY);

  /**
   * ClxStream:capacity:
   *
   * How many items may have been pushed and not yet pulled, up to 1024. The default of 0 stands for
   * four for each device.
   */
  properties[PROP_CAPACITY] = g_param_spec_uint ("capacity", NULL, NULL, 0, MAX_CAPACITY, 0, flags);

  /**
   * ClxStream:latest-only:
   *
   * Whether stale work is dropped, as for a preview that follows a slider. A push then never waits
   * for room and replaces any item that has not started, and a result replaces any older one that
   * has not been pulled. The item pushed last always comes out.
   */
  properties[PROP_LATEST_ONLY] = g_param_spec_boolean ("latest-only", NULL, NULL, FALSE, flags);

  /**
   * ClxStream:copies-inputs:
   *
   * Whether a push copies the arrays among its inputs, so that their data may change as soon as it
   * has ended. Turning it off saves that copy; the data must then stay unchanged until the item has
   * been pulled.
   */
  properties[PROP_COPIES_INPUTS] = g_param_spec_boolean ("copies-inputs", NULL, NULL, TRUE, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
clx_stream_init (ClxStream *self)
{
}

/* The settings are guint or gboolean fields of the queue, under its lock. */
static guint
get_setting (ClxStream *self, const void *field)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->queue->lock);

  return *(const guint *) field;
}

static void
change_setting (ClxStream *self, void *field, guint value, GParamSpec *property)
{
  gboolean differs;

  clx_stream_queue_lock (self->queue);
  differs = *(guint *) field != value;
  *(guint *) field = value;
  clx_stream_queue_update_locked (self->queue);
  clx_stream_queue_unlock (self->queue);

  if (differs && property != NULL)
    g_object_notify_by_pspec (G_OBJECT (self), property);
}

/**
 * clx_stream_new:
 * @pipeline: the pipeline
 *
 * Makes a stream on the pipeline's device. Dropping a stream cancels what is still in it, except
 * for items that write [class@Memory] among their inputs, which run to their end.
 *
 * Returns: (transfer full): the stream
 */
ClxStream *
clx_stream_new (ClxPipeline *pipeline)
{
  g_return_val_if_fail (CLX_IS_PIPELINE (pipeline), NULL);

  return g_object_new (CLX_TYPE_STREAM, "pipeline", pipeline, NULL);
}

/**
 * clx_stream_get_pipeline:
 * @self: a stream
 *
 * Gets [property@Stream:pipeline].
 *
 * Returns: (transfer none): the pipeline
 */
ClxPipeline *
clx_stream_get_pipeline (ClxStream *self)
{
  g_return_val_if_fail (CLX_IS_STREAM (self), NULL);

  return self->pipeline;
}

/**
 * clx_stream_get_capacity:
 * @self: a stream
 *
 * Gets [property@Stream:capacity].
 *
 * Returns: the capacity, or 0
 */
guint
clx_stream_get_capacity (ClxStream *self)
{
  g_return_val_if_fail (CLX_IS_STREAM (self), 0);

  return get_setting (self, &self->queue->capacity);
}

/**
 * clx_stream_set_capacity:
 * @self: a stream
 * @capacity: how many items it holds, or 0
 *
 * Sets [property@Stream:capacity].
 */
void
clx_stream_set_capacity (ClxStream *self, guint capacity)
{
  g_return_if_fail (CLX_IS_STREAM (self));

  change_setting (self, &self->queue->capacity, MIN (capacity, MAX_CAPACITY),
                  properties[PROP_CAPACITY]);
}

/**
 * clx_stream_get_latest_only:
 * @self: a stream
 *
 * Gets [property@Stream:latest-only].
 *
 * Returns: whether stale work is dropped
 */
gboolean
clx_stream_get_latest_only (ClxStream *self)
{
  g_return_val_if_fail (CLX_IS_STREAM (self), FALSE);

  return get_setting (self, &self->queue->latest_only);
}

/**
 * clx_stream_set_latest_only:
 * @self: a stream
 * @latest_only: whether to drop stale work
 *
 * Sets [property@Stream:latest-only].
 */
void
clx_stream_set_latest_only (ClxStream *self, gboolean latest_only)
{
  g_return_if_fail (CLX_IS_STREAM (self));

  change_setting (self, &self->queue->latest_only, latest_only != FALSE,
                  properties[PROP_LATEST_ONLY]);
}

/**
 * clx_stream_get_copies_inputs:
 * @self: a stream
 *
 * Gets [property@Stream:copies-inputs].
 *
 * Returns: whether a push copies arrays
 */
gboolean
clx_stream_get_copies_inputs (ClxStream *self)
{
  g_return_val_if_fail (CLX_IS_STREAM (self), FALSE);

  return get_setting (self, &self->queue->copies_inputs);
}

/**
 * clx_stream_set_copies_inputs:
 * @self: a stream
 * @copies_inputs: whether a push copies arrays
 *
 * Sets [property@Stream:copies-inputs].
 */
void
clx_stream_set_copies_inputs (ClxStream *self, gboolean copies_inputs)
{
  g_return_if_fail (CLX_IS_STREAM (self));

  change_setting (self, &self->queue->copies_inputs, copies_inputs != FALSE,
                  properties[PROP_COPIES_INPUTS]);
}

/**
 * clx_stream_is_full:
 * @self: a stream
 *
 * Gets whether the stream holds as many items as it should, so that it is time to pull one.
 *
 * Returns: %TRUE if it is at its capacity
 */
gboolean
clx_stream_is_full (ClxStream *self)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (CLX_IS_STREAM (self), FALSE);

  locker = g_mutex_locker_new (&self->queue->lock);
  return clx_stream_queue_is_full_locked (self->queue);
}

static gboolean
check_room_locked (ClxStreamQueue *queue, GError **error)
{
  if (queue->n_devices < CLX_MAX_STREAM_DEVICES)
    return clx_stream_queue_check_locked (queue, error);

  g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED, "A stream has at most %d devices",
               CLX_MAX_STREAM_DEVICES);
  return FALSE;
}

static gpointer
add_device (gpointer data, GCancellable *cancellable, GError **error)
{
  Addition *addition = data;
  ClxStreamQueue *queue = addition->queue;
  ClxPipelineState *original = queue->states[0];
  ClxScope *scope = clx_context_get_scope (addition->context);
  g_autoptr (ClxPipelineState) state = NULL;
  ClxGraph *graph;

  if (!clx_scope_check (original != NULL ? original->scope : NULL, error) ||
      !clx_scope_check (scope, error))
    return NULL;

  g_assert (original != NULL);
  graph = clx_graph_new (original->graph->description, clx_scope_get_runtime (scope), cancellable,
                         error);
  if (graph == NULL)
    return NULL;

  /* The pipeline state holds the application's context, so it is the caller's to free. */
  state = clx_pipeline_state_new (addition->context, scope, graph, original);
  clx_owner_thread_clear (&state->owner_thread);
  state->owner_thread = addition->owner_thread;
  addition->owner_thread = (ClxOwnerThread){ NULL };

  clx_stream_queue_lock (queue);
  if (!g_cancellable_set_error_if_cancelled (cancellable, error) &&
      check_room_locked (queue, error))
    queue->states[queue->n_devices++] = g_steal_pointer (&state);
  clx_stream_queue_update_locked (queue);
  clx_stream_queue_unlock (queue);

  return GINT_TO_POINTER (state == NULL);
}

static void
addition_free (gpointer data)
{
  Addition *addition = data;

  clx_stream_queue_unref (addition->queue);
  g_object_unref (addition->context);
  clx_owner_thread_clear (&addition->owner_thread);
  g_free (addition);
}

static const ClxJobClass addition_class = { .run = add_device, .free_data = addition_free };

static Addition *
addition_new (ClxStream *self, ClxContext *context)
{
  Addition *addition = g_new (Addition, 1);

  addition->queue = g_atomic_rc_box_acquire (self->queue);
  addition->context = g_object_ref (context);
  clx_owner_thread_init (&addition->owner_thread);
  return addition;
}

/**
 * clx_stream_add_context:
 * @self: a stream
 * @context: the context of another device
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Builds the pipeline for another device, of any platform, and lets it share the work.
 *
 * Items are spread by the speed that each device shows. One that fails or is overdue on a device is
 * run on another, and a device that keeps failing is left out. Items with [class@Memory] among
 * their inputs stay on the pipeline's own device.
 *
 * Returns: %TRUE if the device was added
 */
gboolean
clx_stream_add_context (ClxStream *self, ClxContext *context, GCancellable *cancellable,
                        GError **error)
{
  g_return_val_if_fail (CLX_IS_STREAM (self), FALSE);
  g_return_val_if_fail (CLX_IS_CONTEXT (context), FALSE);

  return clx_job_run (&addition_class, addition_new (self, context), cancellable, error) != NULL;
}

/**
 * clx_stream_add_context_async:
 * @self: a stream
 * @context: the context of another device
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Stream.add_context]. The device joins as soon as its build has ended.
 */
void
clx_stream_add_context_async (ClxStream *self, ClxContext *context, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task;

  g_return_if_fail (CLX_IS_STREAM (self));
  g_return_if_fail (CLX_IS_CONTEXT (context));

  task = clx_task_new (self, clx_stream_add_context_async, cancellable, callback, user_data);
  clx_job_run_async (&addition_class, addition_new (self, context), task);
}

/**
 * clx_stream_add_context_finish:
 * @self: a stream
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Stream.add_context_async].
 *
 * Returns: %TRUE if the device was added
 */
gboolean
clx_stream_add_context_finish (ClxStream *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_stream_add_context_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

static ClxTicket *
prepare_push (ClxStream *self, GHashTable *table)
{
  ClxPipelineState *state = self->queue->states[0];
  ClxRunFlags flags = CLX_RUN_FLAGS_DOWNLOAD;
  ClxInputs *inputs = NULL;
  GError *error = NULL;

  if (state != NULL)
    {
      inputs =
          clx_inputs_bind (state->graph, table, clx_pipeline_get_mode (self->pipeline), &error);
      flags |= clx_pipeline_get_profiling (self->pipeline) ? CLX_RUN_FLAGS_TIMED : 0;
    }

  return clx_ticket_new (inputs, flags, error);
}

static gboolean
check_caller (ClxStream *self, GError **error)
{
  return self->queue == NULL || clx_scope_check_caller (self->queue->scope, error);
}

/**
 * clx_stream_push:
 * @self: a stream
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Adds an item, once there is room for it. Inputs are as for [method@Pipeline.execute]; a mistake
 * in them is that item's error, not this call's.
 *
 * The item is issued by this call: other work on [class@Memory] among its inputs takes effect
 * before or after it in the order of the calls. A push that fails has no effect on that memory.
 *
 * Results that wait to be pulled take up room only if another thread pulls. So one thread can push
 * everything and then pull everything, at the price of holding all results; [method@Stream.is_full]
 * tells it when to pull instead.
 *
 * Returns: %TRUE if the item was added; %FALSE after a cancel, the end or a close
 */
gboolean
clx_stream_push (ClxStream *self, GHashTable *inputs, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_STREAM (self), FALSE);

  return check_caller (self, error) &&
         clx_stream_request (self->queue, CLX_STREAM_PUSH, prepare_push (self, inputs), cancellable,
                             error) != NULL;
}

/**
 * clx_stream_push_async:
 * @self: a stream
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Stream.push]. Here results that wait to be pulled always take up room. Items keep
 * the order of the calls.
 *
 * The item is issued by this call, also if it has to wait for room. Work that is issued later and
 * has to wait for it, such as a read of a buffer that it writes, lets it in beyond the capacity.
 * [method@Context.synchronize] does so for every item with [class@Memory] among its inputs.
 */
void
clx_stream_push_async (ClxStream *self, GHashTable *inputs, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (CLX_IS_STREAM (self));

  clx_stream_request_async (
      self->queue, CLX_STREAM_PUSH, prepare_push (self, inputs),
      clx_task_new (self, clx_stream_push_async, cancellable, callback, user_data));
}

/**
 * clx_stream_push_finish:
 * @self: a stream
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Stream.push_async].
 *
 * Returns: %TRUE if the item was added
 */
gboolean
clx_stream_push_finish (ClxStream *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_stream_push_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

/**
 * clx_stream_end:
 * @self: a stream
 *
 * Says that nothing more will be pushed, so that a pull can tell when the last item is out. Pushes
 * that are waiting still go in. It may be repeated.
 */
void
clx_stream_end (ClxStream *self)
{
  g_return_if_fail (CLX_IS_STREAM (self));

  change_setting (self, &self->queue->is_ended, TRUE, NULL);
}

/**
 * clx_stream_pull:
 * @self: a stream
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Waits for the oldest item and takes it out. Cancelling leaves the item in the stream.
 *
 * If the stream is empty and has not ended, this waits for another thread to push. Where no other
 * thread ever has, but this one did, it fails with `G_IO_ERROR_WOULD_BLOCK` instead.
 *
 * Returns: (transfer full) (nullable): the item; %NULL without an error once the stream has ended
 *   and is empty
 */
ClxStreamItem *
clx_stream_pull (ClxStream *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_STREAM (self), NULL);

  if (!check_caller (self, error))
    return NULL;

  return clx_stream_request (self->queue, CLX_STREAM_PULL, NULL, cancellable, error);
}

/**
 * clx_stream_pull_async:
 * @self: a stream
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Stream.pull]. Several that wait at once are served in the order of the calls.
 */
void
clx_stream_pull_async (ClxStream *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_return_if_fail (CLX_IS_STREAM (self));

  clx_stream_request_async (
      self->queue, CLX_STREAM_PULL, NULL,
      clx_task_new (self, clx_stream_pull_async, cancellable, callback, user_data));
}

/**
 * clx_stream_pull_finish:
 * @self: a stream
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Stream.pull_async].
 *
 * Returns: (transfer full) (nullable): the item; %NULL without an error once the stream has ended
 *   and is empty
 */
ClxStreamItem *
clx_stream_pull_finish (ClxStream *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_stream_pull_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_stream_close:
 * @self: a stream
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Waits for the items that are in the stream, and drops their results. Items that are held behind a
 * user event do not run. Pushes and pulls, waiting or later, fail with `CLX_ERROR_CLOSED`. It may
 * be repeated.
 *
 * Returns: %TRUE unless it was cancelled
 */
gboolean
clx_stream_close (ClxStream *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_STREAM (self), FALSE);

  return check_caller (self, error) &&
         clx_stream_request (self->queue, CLX_STREAM_CLOSE, NULL, cancellable, error) != NULL;
}

/**
 * clx_stream_close_async:
 * @self: a stream
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Stream.close].
 */
void
clx_stream_close_async (ClxStream *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_return_if_fail (CLX_IS_STREAM (self));

  clx_stream_request_async (
      self->queue, CLX_STREAM_CLOSE, NULL,
      clx_task_new (self, clx_stream_close_async, cancellable, callback, user_data));
}

/**
 * clx_stream_close_finish:
 * @self: a stream
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Stream.close_async].
 *
 * Returns: %TRUE unless it was cancelled
 */
gboolean
clx_stream_close_finish (ClxStream *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_stream_close_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}
