#include "clexec/base/clx-debug-private.h"
#include "clexec/engine/clx-execution-engine-private.h"
#include "clexec/pipeline/clx-pipeline-private.h"
#include "clexec/pipeline/run/clx-run-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/**
 * ClxPipeline:
 *
 * A checked graph of stages, ready to run on one device.
 *
 * Make one with a [class@PipelineBuilder] or from a file. It serves inputs of any size, and any
 * number of runs at once, from any thread. The result of a run is that of its stages one by one, in
 * order, however they are merged, overlapped or given memory.
 *
 * The first run with a set of sizes makes a plan, which may compile merged kernels. Later runs
 * replay it, also with other values for scalars that no size depends on.
 */
struct _ClxPipeline
{
  GObject parent_instance;

  ClxExecutionEngine *engine;
  ClxPipelineState *state; /* NULL in a bare instance */
  int fusion;              /* atomic */
  int profiling;           /* atomic */
};

typedef struct
{
  ClxPipelineState *state;
  ClxInputs *inputs;
} Explaining;

enum
{
  PROP_NAME = 1,
  PROP_ENGINE,
  PROP_FUSION,
  PROP_PROFILING,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint progress_signal;

G_DEFINE_FINAL_TYPE (ClxPipeline, clx_pipeline, G_TYPE_OBJECT)

static void
clx_pipeline_finalize (GObject *object)
{
  ClxPipeline *self = CLX_PIPELINE (object);

  g_clear_pointer (&self->state, clx_pipeline_state_unref);
  g_clear_object (&self->engine);

  G_OBJECT_CLASS (clx_pipeline_parent_class)->finalize (object);
}

static void
clx_pipeline_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  ClxPipeline *self = CLX_PIPELINE (object);

  if (id == PROP_NAME)
    g_value_set_string (value, clx_pipeline_get_name (self));
  else if (id == PROP_ENGINE)
    g_value_set_object (value, self->engine);
  else
    g_value_set_boolean (value, id == PROP_FUSION ? clx_pipeline_get_fusion (self)
                                                  : clx_pipeline_get_profiling (self));
}

static void
clx_pipeline_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_FUSION)
    clx_pipeline_set_fusion (CLX_PIPELINE (object), g_value_get_boolean (value));
  else
    clx_pipeline_set_profiling (CLX_PIPELINE (object), g_value_get_boolean (value));
}

static void
clx_pipeline_class_init (ClxPipelineClass *klass)
{
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = clx_pipeline_finalize;
  object_class->get_property = clx_pipeline_get_property;
  object_class->set_property = clx_pipeline_set_property;

  /**
   * ClxPipeline:name:
   *
   * What messages call the pipeline.
   */
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, "", readable);

  /**
   * ClxPipeline:engine:
   *
   * The engine that it was built for. Closing that closes the pipeline too.
   */
  properties[PROP_ENGINE] =
      g_param_spec_object ("engine", NULL, NULL, CLX_TYPE_EXECUTION_ENGINE, readable);

  /**
   * ClxPipeline:fusion:
   *
   * Whether stages are merged into one kernel where that cannot change the result, apart from
   * [rounding](fusion.html#rounding).
   */
  properties[PROP_FUSION] = g_param_spec_boolean ("fusion", NULL, NULL, TRUE, writable);

  /**
   * ClxPipeline:profiling:
   *
   * Whether each stage is timed, at a few microseconds a launch. Stages are also timed while the
   * context's [class@Profiler] records.
   */
  properties[PROP_PROFILING] = g_param_spec_boolean ("profiling", NULL, NULL, FALSE, writable);

  g_object_class_install_properties (object_class, N_PROPS, properties);

  /**
   * ClxPipeline::progress:
   * @self: the pipeline
   * @loop: the name of a loop
   * @round: how many of its rounds have gone to the device
   * @repeat: how many it makes at most
   *
   * Tells how far a loop is, about twenty times a second, and for each loop's last round before the
   * run ends. Connect before starting the run.
   *
   * For [method@Pipeline.execute_async] it is emitted in the caller's main context, and for
   * [method@Pipeline.execute] in the calling thread, in the middle of the run. A handler may cancel
   * the run there, but must not wait for it or its memory.
   *
   * A run [in strips](regions.html#strips) reports those instead, as the rounds of “strips”.
   */
  progress_signal =
      g_signal_new ("progress", CLX_TYPE_PIPELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_UINT64, G_TYPE_UINT64);
}

static void
clx_pipeline_init (ClxPipeline *self)
{
  self->fusion = TRUE;
}

ClxPipeline *
clx_pipeline_new (ClxExecutionEngine *engine, ClxGraph *graph)
{
  ClxPipeline *self = g_object_new (CLX_TYPE_PIPELINE, NULL);

  self->engine = g_object_ref (engine);
  self->state = clx_pipeline_state_new (clx_execution_engine_get_context (engine),
                                        clx_execution_engine_get_scope (engine), graph, NULL);
  return self;
}

static ClxScope *
get_scope (ClxPipeline *self)
{
  return self->state != NULL ? self->state->scope : NULL;
}

ClxPipelineState *
clx_pipeline_get_state (ClxPipeline *self)
{
  return self->state;
}

/**
 * clx_pipeline_new_from_file:
 * @engine: the engine whose device will run it
 * @file: a pipeline file
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Reads a pipeline from JSON and builds its sources, whose paths are relative to @file. A mistake
 * in the file is reported with its line.
 *
 * Returns: (transfer full): the pipeline, or %NULL
 */
ClxPipeline *
clx_pipeline_new_from_file (ClxExecutionEngine *engine, GFile *file, GCancellable *cancellable,
                            GError **error)
{
  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (engine), NULL);
  g_return_val_if_fail (G_IS_FILE (file), NULL);

  return clx_pipeline_build (engine, NULL, file, cancellable, error);
}

/**
 * clx_pipeline_new_from_file_async:
 * @engine: the engine whose device will run it
 * @file: a pipeline file
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [ctor@Pipeline.new_from_file].
 */
void
clx_pipeline_new_from_file_async (ClxExecutionEngine *engine, GFile *file,
                                  GCancellable *cancellable, GAsyncReadyCallback callback,
                                  gpointer user_data)
{
  g_return_if_fail (CLX_IS_EXECUTION_ENGINE (engine));
  g_return_if_fail (G_IS_FILE (file));

  clx_pipeline_build_async (
      engine, NULL, file,
      clx_task_new (NULL, clx_pipeline_new_from_file_async, cancellable, callback, user_data));
}

/**
 * clx_pipeline_new_from_file_finish:
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [func@Pipeline.new_from_file_async].
 *
 * Returns: (transfer full): the pipeline, or %NULL
 */
ClxPipeline *
clx_pipeline_new_from_file_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, NULL, clx_pipeline_new_from_file_async), NULL);

  return clx_pipeline_build_finish (G_TASK (result), error);
}

/**
 * clx_pipeline_with_outputs:
 * @self: a pipeline
 * @names: (array zero-terminated=1): buffers or images, of which any may be an output already
 * @error: return location for an error
 *
 * Makes the same pipeline with more of its buffers as outputs, to see what they hold at the end of
 * a run. They come after the outputs that it has. Nothing is compiled, so this does not block.
 *
 * The new pipeline starts with the properties of @self, and is otherwise independent of it: it has
 * its own plans, statistics and signal handlers, and is closed by itself.
 *
 * Returns: (transfer full): a new pipeline, or %NULL if a name is unknown or nothing writes it
 *
 * Since: 1.1
 */
ClxPipeline *
clx_pipeline_with_outputs (ClxPipeline *self, const char *const *names, GError **error)
{
  ClxPipeline *variant;
  ClxGraph *graph;

  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);
  g_return_val_if_fail (names != NULL, NULL);

  if (!clx_scope_check (get_scope (self), error))
    return NULL;

  graph = clx_graph_with_outputs (self->state->graph, names, error);
  if (graph == NULL)
    return NULL;

  variant = clx_pipeline_new (self->engine, graph);
  clx_pipeline_set_fusion (variant, clx_pipeline_get_fusion (self));
  clx_pipeline_set_profiling (variant, clx_pipeline_get_profiling (self));
  return variant;
}

/**
 * clx_pipeline_get_name:
 * @self: a pipeline
 *
 * Gets [property@Pipeline:name].
 *
 * Returns: the name
 */
const char *
clx_pipeline_get_name (ClxPipeline *self)
{
  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);

  return self->state != NULL ? self->state->graph->description->name : "";
}

/**
 * clx_pipeline_get_engine:
 * @self: a pipeline
 *
 * Gets [property@Pipeline:engine].
 *
 * Returns: (transfer none): the engine
 */
ClxExecutionEngine *
clx_pipeline_get_engine (ClxPipeline *self)
{
  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);

  return self->engine;
}

/**
 * clx_pipeline_list_inputs:
 * @self: a pipeline
 *
 * Lists what a run takes, in the order of declaration.
 *
 * Returns: (transfer container) (element-type ClxPort): the inputs
 */
GPtrArray *
clx_pipeline_list_inputs (ClxPipeline *self)
{
  const ClxGraph *graph;
  GPtrArray *ports;

  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);

  ports = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_port_unref);
  graph = self->state != NULL ? self->state->graph : NULL;
  for (guint i = 0; graph != NULL && i < graph->n_inputs; i++)
    g_ptr_array_add (ports, clx_port_new (clx_graph_get_variable (graph, i)));

  return ports;
}

/**
 * clx_pipeline_list_outputs:
 * @self: a pipeline
 *
 * Lists what a run gives, in the order of declaration.
 *
 * Returns: (transfer container) (element-type ClxPort): the outputs
 */
GPtrArray *
clx_pipeline_list_outputs (ClxPipeline *self)
{
  const ClxGraph *graph;
  GPtrArray *ports;

  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);

  ports = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_port_unref);
  graph = self->state != NULL ? self->state->graph : NULL;
  for (guint i = 0; graph != NULL && i < graph->outputs->len; i++)
    g_ptr_array_add (
        ports, clx_port_new (clx_graph_get_variable (graph, clx_indices_get (graph->outputs, i))));

  return ports;
}

/**
 * clx_pipeline_get_fusion:
 * @self: a pipeline
 *
 * Gets [property@Pipeline:fusion].
 *
 * Returns: whether stages are merged
 */
gboolean
clx_pipeline_get_fusion (ClxPipeline *self)
{
  g_return_val_if_fail (CLX_IS_PIPELINE (self), FALSE);

  return g_atomic_int_get (&self->fusion);
}

/**
 * clx_pipeline_set_fusion:
 * @self: a pipeline
 * @fusion: whether to merge stages
 *
 * Sets [property@Pipeline:fusion] for runs that are issued from now on.
 */
void
clx_pipeline_set_fusion (ClxPipeline *self, gboolean fusion)
{
  g_return_if_fail (CLX_IS_PIPELINE (self));

  if (g_atomic_int_compare_and_exchange (&self->fusion, !fusion, !!fusion))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FUSION]);
}

/**
 * clx_pipeline_get_profiling:
 * @self: a pipeline
 *
 * Gets [property@Pipeline:profiling].
 *
 * Returns: whether stages are timed
 */
gboolean
clx_pipeline_get_profiling (ClxPipeline *self)
{
  g_return_val_if_fail (CLX_IS_PIPELINE (self), FALSE);

  return g_atomic_int_get (&self->profiling);
}

/**
 * clx_pipeline_set_profiling:
 * @self: a pipeline
 * @profiling: whether to time stages
 *
 * Sets [property@Pipeline:profiling] for runs that are issued from now on.
 */
void
clx_pipeline_set_profiling (ClxPipeline *self, gboolean profiling)
{
  g_return_if_fail (CLX_IS_PIPELINE (self));

  if (g_atomic_int_compare_and_exchange (&self->profiling, !profiling, !!profiling))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROFILING]);
}

/**
 * clx_pipeline_get_statistics:
 * @self: a pipeline
 * @error: return location for an error
 *
 * Gets the counters as they are now.
 *
 * Returns: (transfer full): the statistics, or %NULL if the pipeline is closed
 */
ClxPipelineStatistics *
clx_pipeline_get_statistics (ClxPipeline *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);

  return clx_scope_check (get_scope (self), error)
             ? clx_pipeline_state_copy_statistics (self->state)
             : NULL;
}

ClxPlanMode
clx_pipeline_get_mode (ClxPipeline *self)
{
  if (clx_execution_engine_runs_checked (self->engine))
    return CLX_PLAN_CHECKED;

  return clx_pipeline_get_fusion (self) && !clx_debug_is_set (CLX_DEBUG_NO_FUSE) ? CLX_PLAN_FUSED
                                                                                 : CLX_PLAN_UNFUSED;
}

static ClxInputs *
bind_inputs (ClxPipeline *self, GHashTable *table, GError **error)
{
  if (!clx_scope_check (get_scope (self), error))
    return NULL;

  return clx_inputs_bind (self->state->graph, table, clx_pipeline_get_mode (self), error);
}

/* Fails, with @error as it is, without @inputs. */
static ClxWork *
new_run (ClxPipeline *self, ClxInputs *inputs, GCancellable *cancellable, GError **error)
{
  ClxProgress *progress = NULL;

  if (inputs == NULL)
    return NULL;

  if (g_signal_has_handler_pending (self, progress_signal, 0, TRUE))
    progress = clx_progress_new (self, progress_signal, cancellable);
  return clx_run_new (self->state, inputs,
                      clx_pipeline_get_profiling (self) ? CLX_RUN_FLAGS_TIMED : CLX_RUN_FLAGS_NONE,
                      self, progress, error);
}

static ClxWork *
prepare_run (ClxPipeline *self, GHashTable *table, GCancellable *cancellable, GError **error)
{
  g_autoptr (ClxInputs) inputs = bind_inputs (self, table, error);

  return new_run (self, inputs, cancellable, error);
}

static void
start_work (ClxWork *work, GTask *task, GError *error)
{
  if (work != NULL)
    clx_work_run_async (work, task);
  else
    clx_task_fail (task, error);
}

/**
 * clx_pipeline_execute:
 * @self: a pipeline
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Runs the pipeline and waits for the result.
 *
 * An input is an [struct@Array] or [class@Memory] for a buffer or an image, and a number or
 * [struct@Vector] for a scalar. An array is never changed. Memory is used where it is: stages that
 * write the input change it, in turn with all other work on it.
 *
 * A run with an array that is too large for the device goes through it
 * [in strips](regions.html#strips).
 *
 * Cancelling submits nothing more and returns at once, except that it waits for a compilation under
 * way in this thread.
 *
 * Returns: (transfer full): the result, or %NULL
 */
ClxPipelineResult *
clx_pipeline_execute (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                      GError **error)
{
  ClxWork *work;

  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);

  work = prepare_run (self, inputs, cancellable, error);
  return work != NULL ? clx_run_execute (work, cancellable, error) : NULL;
}

/**
 * clx_pipeline_execute_async:
 * @self: a pipeline
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Pipeline.execute]. The data of arrays among @inputs must stay unchanged until
 * @callback; the table itself is not kept.
 */
void
clx_pipeline_execute_async (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;
  ClxWork *work;

  g_return_if_fail (CLX_IS_PIPELINE (self));

  work = prepare_run (self, inputs, cancellable, &error);
  start_work (work,
              clx_task_new (self, clx_pipeline_execute_async, cancellable, callback, user_data),
              error);
}

/**
 * clx_pipeline_execute_finish:
 * @self: a pipeline
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Pipeline.execute_async].
 *
 * Returns: (transfer full): the result, or %NULL
 */
ClxPipelineResult *
clx_pipeline_execute_finish (ClxPipeline *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_pipeline_execute_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

static ClxWork *
prepare_region (ClxPipeline *self, GHashTable *table, const char *output, const gsize *origin,
                gsize n_origin, const gsize *shape, gsize n_shape, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (ClxInputs) whole = bind_inputs (self, table, error);
  g_autoptr (ClxInputs) inputs =
      whole != NULL ? clx_inputs_for_region (whole, self->state->graph, output, origin, n_origin,
                                             shape, n_shape, error)
                    : NULL;

  return new_run (self, inputs, cancellable, error);
}

/**
 * clx_pipeline_execute_region:
 * @self: a pipeline
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name, whole
 * @output: the name of an output
 * @origin: (array length=n_origin): the index of the first element on each axis, slowest first
 * @n_origin: the number of axes
 * @shape: (array length=n_shape): how many elements to take on each axis
 * @n_shape: the number of axes
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Works out one [region](regions.html) of one output: the same as that part of what
 * [method@Pipeline.execute] gives. Each stage computes only what the region needs, and only that
 * much of an array is uploaded. A stage whose reach is unknown runs whole.
 *
 * One plan serves all regions of @output, whatever their place and size.
 *
 * Returns: (transfer full): a result whose only output has @shape, or %NULL
 *
 * Since: 1.1
 */
ClxPipelineResult *
clx_pipeline_execute_region (ClxPipeline *self, GHashTable *inputs, const char *output,
                             const gsize *origin, gsize n_origin, const gsize *shape, gsize n_shape,
                             GCancellable *cancellable, GError **error)
{
  ClxWork *work;

  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);
  g_return_val_if_fail (output != NULL, NULL);
  g_return_val_if_fail (origin != NULL || n_origin == 0, NULL);
  g_return_val_if_fail (shape != NULL || n_shape == 0, NULL);

  work =
      prepare_region (self, inputs, output, origin, n_origin, shape, n_shape, cancellable, error);
  return work != NULL ? clx_run_execute (work, cancellable, error) : NULL;
}

/**
 * clx_pipeline_execute_region_async:
 * @self: a pipeline
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name, whole
 * @output: the name of an output
 * @origin: (array length=n_origin): the index of the first element on each axis, slowest first
 * @n_origin: the number of axes
 * @shape: (array length=n_shape): how many elements to take on each axis
 * @n_shape: the number of axes
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Pipeline.execute_region]. The data of arrays among @inputs must stay unchanged
 * until @callback.
 *
 * Since: 1.1
 */
void
clx_pipeline_execute_region_async (ClxPipeline *self, GHashTable *inputs, const char *output,
                                   const gsize *origin, gsize n_origin, const gsize *shape,
                                   gsize n_shape, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;
  ClxWork *work;

  g_return_if_fail (CLX_IS_PIPELINE (self));
  g_return_if_fail (output != NULL);
  g_return_if_fail (origin != NULL || n_origin == 0);
  g_return_if_fail (shape != NULL || n_shape == 0);

  work =
      prepare_region (self, inputs, output, origin, n_origin, shape, n_shape, cancellable, &error);
  start_work (
      work,
      clx_task_new (self, clx_pipeline_execute_region_async, cancellable, callback, user_data),
      error);
}

/**
 * clx_pipeline_execute_region_finish:
 * @self: a pipeline
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Pipeline.execute_region_async].
 *
 * Returns: (transfer full): the result, or %NULL
 *
 * Since: 1.1
 */
ClxPipelineResult *
clx_pipeline_execute_region_finish (ClxPipeline *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_pipeline_execute_region_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

static gpointer
explain (gpointer data, GCancellable *cancellable, GError **error)
{
  Explaining *explaining = data;

  return clx_explanation_new (explaining->state, explaining->inputs, error);
}

static void
explaining_free (gpointer data)
{
  Explaining *explaining = data;

  clx_inputs_unref (explaining->inputs);
  clx_pipeline_state_unref (explaining->state);
  g_free (explaining);
}

static const ClxJobClass explain_class = {
  .run = explain,
  .free_data = explaining_free,
  .free_result = (GDestroyNotify) clx_explanation_unref,
};

static Explaining *
prepare_explaining (ClxPipeline *self, GHashTable *table, GError **error)
{
  ClxInputs *inputs = bind_inputs (self, table, error);
  Explaining *explaining;

  if (inputs == NULL)
    return NULL;

  explaining = g_new (Explaining, 1);
  *explaining = (Explaining){ clx_pipeline_state_ref (self->state), inputs };
  return explaining;
}

/**
 * clx_pipeline_explain:
 * @self: a pipeline
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Makes the plan for @inputs without running it, and says what it is. Only the shapes of arrays and
 * memory matter. The plan is kept, so this also gets compilation out of the way of the first run.
 * A plan that the device cannot hold even when it is otherwise empty goes in strips, or fails, as
 * the run would.
 *
 * Returns: (transfer full): the explanation, or %NULL
 */
ClxExplanation *
clx_pipeline_explain (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                      GError **error)
{
  Explaining *explaining;

  g_return_val_if_fail (CLX_IS_PIPELINE (self), NULL);

  explaining = prepare_explaining (self, inputs, error);
  return explaining != NULL ? clx_job_run (&explain_class, explaining, cancellable, error) : NULL;
}

/**
 * clx_pipeline_explain_async:
 * @self: a pipeline
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Pipeline.explain].
 */
void
clx_pipeline_explain_async (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;
  Explaining *explaining;
  GTask *task;

  g_return_if_fail (CLX_IS_PIPELINE (self));

  task = clx_task_new (self, clx_pipeline_explain_async, cancellable, callback, user_data);
  explaining = prepare_explaining (self, inputs, &error);
  if (explaining != NULL)
    clx_job_run_async (&explain_class, explaining, task);
  else
    clx_task_fail (task, error);
}

/**
 * clx_pipeline_explain_finish:
 * @self: a pipeline
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Pipeline.explain_async].
 *
 * Returns: (transfer full): the explanation, or %NULL
 */
ClxExplanation *
clx_pipeline_explain_finish (ClxPipeline *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_pipeline_explain_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

static ClxWork *
prepare_tuning (ClxPipeline *self, GHashTable *table, GError **error)
{
  g_autoptr (ClxInputs) inputs = bind_inputs (self, table, error);

  return inputs != NULL ? clx_run_new_tuning (self->state, inputs, error) : NULL;
}

/**
 * clx_pipeline_tune:
 * @self: a pipeline
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Finds the fastest local sizes for inputs like these now, rather than little by little in later
 * runs. It runs the pipeline many times, on copies of whatever the stages write. It starts no
 * run after three seconds; another call, or later runs, go on from there.
 *
 * Returns: %TRUE unless a run failed
 */
gboolean
clx_pipeline_tune (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable, GError **error)
{
  ClxWork *work;

  g_return_val_if_fail (CLX_IS_PIPELINE (self), FALSE);

  work = prepare_tuning (self, inputs, error);
  return work != NULL && clx_work_run_slow (work, cancellable, error) != NULL;
}

/**
 * clx_pipeline_tune_async:
 * @self: a pipeline
 * @inputs: (nullable) (element-type utf8 GValue): the inputs by name
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Pipeline.tune]. The data of arrays among @inputs must stay unchanged until
 * @callback.
 */
void
clx_pipeline_tune_async (ClxPipeline *self, GHashTable *inputs, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;
  ClxWork *work;

  g_return_if_fail (CLX_IS_PIPELINE (self));

  work = prepare_tuning (self, inputs, &error);
  start_work (work, clx_task_new (self, clx_pipeline_tune_async, cancellable, callback, user_data),
              error);
}

/**
 * clx_pipeline_tune_finish:
 * @self: a pipeline
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Pipeline.tune_async].
 *
 * Returns: %TRUE unless a run failed
 */
gboolean
clx_pipeline_tune_finish (ClxPipeline *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_pipeline_tune_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

static ClxPipelineState *
begin_close (ClxPipeline *self)
{
  if (self->state == NULL)
    return NULL;

  clx_scope_begin_close (self->state->scope, "pipeline");
  return clx_pipeline_state_ref (self->state);
}

static gpointer
finish_close (gpointer data, GCancellable *cancellable, GError **error)
{
  ClxPipelineState *state = data;
  gboolean is_drained = state == NULL || clx_scope_finish_close (state->scope, cancellable, error);

  if (state != NULL)
    clx_plan_cache_empty (state->plans);
  if (state != NULL && clx_strips_get_plans (state->strips) != NULL)
    clx_plan_cache_empty (clx_strips_get_plans (state->strips));

  return GINT_TO_POINTER (is_drained);
}

static const ClxJobClass close_job = { finish_close, (GDestroyNotify) clx_pipeline_state_unref };

/**
 * clx_pipeline_close:
 * @self: a pipeline
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Waits for the runs that were issued, and frees the plans. From then on the pipeline and its
 * streams fail with `CLX_ERROR_CLOSED`; results stay valid. It may be repeated.
 *
 * Returns: %TRUE if the runs have ended
 */
gboolean
clx_pipeline_close (ClxPipeline *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_PIPELINE (self), FALSE);

  return clx_scope_check_caller (self->state != NULL ? self->state->scope : NULL, error) &&
         clx_job_run (&close_job, begin_close (self), cancellable, error) != NULL;
}

/**
 * clx_pipeline_close_async:
 * @self: a pipeline
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@Pipeline.close].
 */
void
clx_pipeline_close_async (ClxPipeline *self, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (CLX_IS_PIPELINE (self));

  clx_job_run_async (
      &close_job, begin_close (self),
      clx_task_new (self, clx_pipeline_close_async, cancellable, callback, user_data));
}

/**
 * clx_pipeline_close_finish:
 * @self: a pipeline
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@Pipeline.close_async].
 *
 * Returns: %TRUE if the runs have ended
 */
gboolean
clx_pipeline_close_finish (ClxPipeline *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_pipeline_close_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}
