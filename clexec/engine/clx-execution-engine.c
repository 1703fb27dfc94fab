#include "clexec/base/clx-debug-private.h"
#include "clexec/engine/clx-call-private.h"
#include "clexec/engine/clx-execution-engine-private.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/**
 * ClxExecutionEngine:
 *
 * Launches kernels.
 *
 * Arguments are checked against the kernel's parameters and converted to their types: see
 * [enum@ParameterKind]. Without a local size the engine chooses one, and runs exactly the items of
 * the range. Launches that touch the same memory take effect in the order issued, without events.
 *
 * An engine may be shared between threads.
 */
struct _ClxExecutionEngine
{
  GObject parent_instance;
  ClxContext *context;
  ClxScope *scope;
  int checked;          /* atomic */
  gboolean is_debugged; /* CLX_DEBUG asks for checks */
};

enum
{
  PROP_CONTEXT = 1,
  PROP_CHECKED,
};

G_DEFINE_FINAL_TYPE (ClxExecutionEngine, clx_execution_engine, G_TYPE_OBJECT)

static void
clx_execution_engine_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  ClxExecutionEngine *self = CLX_EXECUTION_ENGINE (object);

  if (id == PROP_CHECKED)
    g_value_set_boolean (value, clx_execution_engine_get_checked (self));
  else
    g_value_set_object (value, self->context);
}

static void
clx_execution_engine_set_property (GObject *object, guint id, const GValue *value,
                                   GParamSpec *pspec)
{
  ClxExecutionEngine *self = CLX_EXECUTION_ENGINE (object);

  if (id == PROP_CHECKED)
    {
      clx_execution_engine_set_checked (self, g_value_get_boolean (value));
      return;
    }

  self->context = g_value_dup_object (value);
  self->scope = clx_scope_new (clx_context_get_scope (self->context), "engine");
}

static void
clx_execution_engine_finalize (GObject *object)
{
  ClxExecutionEngine *self = CLX_EXECUTION_ENGINE (object);

  g_clear_pointer (&self->scope, clx_scope_unref);
  g_clear_object (&self->context);

  G_OBJECT_CLASS (clx_execution_engine_parent_class)->finalize (object);
}

static void
clx_execution_engine_class_init (ClxExecutionEngineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = clx_execution_engine_get_property;
  object_class->set_property = clx_execution_engine_set_property;
  object_class->finalize = clx_execution_engine_finalize;

  /**
   * ClxExecutionEngine:context:
   *
   * The context whose kernels it launches.
   */
  g_object_class_install_property (
      object_class, PROP_CONTEXT,
      g_param_spec_object ("context", NULL, NULL, CLX_TYPE_CONTEXT,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));

  /**
   * ClxExecutionEngine:checked:
   *
   * Whether its launches, pipelines and streams run in [checked mode](debugging.html#checked-mode):
   * an access outside a buffer, an array or an image is not made, and fails the work with
   * %CLX_ERROR_OUT_OF_RANGE and its line. It is slower, as nothing is merged or tuned.
   *
   * Since: 1.1
   */
  g_object_class_install_property (
      object_class, PROP_CHECKED,
      g_param_spec_boolean ("checked", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
}

static void
clx_execution_engine_init (ClxExecutionEngine *self)
{
  self->is_debugged = clx_debug_is_set (CLX_DEBUG_CHECK);
}

ClxScope *
clx_execution_engine_get_scope (ClxExecutionEngine *self)
{
  return self->scope;
}

gboolean
clx_execution_engine_runs_checked (ClxExecutionEngine *self)
{
  return g_atomic_int_get (&self->checked) || self->is_debugged;
}

static gboolean
submit_launch (ClxWork *work, gpointer data, GError **error)
{
  ClxCall *call = data;
  ClxSharedLauncher *shared = clx_kernel_get_shared_launcher (call->kernel);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&shared->lock);
  ClxFence *fence = clx_work_get_fence (work);
  gboolean is_trial;

  if (!clx_call_apply (call, shared->launcher, error))
    return FALSE;

  is_trial = clx_launcher_wants_timing (shared->launcher, FALSE);
  clx_work_open_shared_lane (work, call->timed || is_trial || clx_work_is_profiled (work));
  if (!clx_launcher_submit (shared->launcher, work, 0, NULL, error))
    return FALSE;

  call->range = *clx_launcher_get_range (shared->launcher);
  clx_work_profile (work, fence, CLX_ACTIVITY_KERNEL,
                    fence->name != NULL ? fence->name
                                        : clx_kernel_get_signature (call->kernel)->name);
  return TRUE;
}

static gpointer
finish_launch (ClxWork *work, gpointer call, GError **error)
{
  return clx_execution_result_new (clx_work_get_fence (work), &((ClxCall *) call)->range);
}

static const ClxWorkClass launch_class = { submit_launch, finish_launch,
                                           (GDestroyNotify) clx_execution_result_unref,
                                           clx_call_clear };

static const ClxWorkClass checked_launch_class = { clx_call_submit_checked, finish_launch,
                                                   (GDestroyNotify) clx_execution_result_unref,
                                                   clx_call_clear };

static gboolean
submit_nothing (ClxWork *work, gpointer call, GError **error)
{
  return TRUE;
}

/* Tuning would run the kernel without checks. */
static const ClxWorkClass checked_tuning_class = { submit_nothing, .clear_data = clx_call_clear };

static ClxWork *
prepare (ClxExecutionEngine *self, const ClxLaunchRequest *request, gboolean timed, GError **error)
{
  gboolean checked = clx_execution_engine_runs_checked (self);
  g_autoptr (ClxWork) work = clx_call_new_work (
      self->scope, checked ? &checked_launch_class : &launch_class, request, error);
  g_autoptr (ClxHeldFence) fence = NULL;
  ClxCall *call;

  if (work == NULL ||
      (request->collector != NULL && !clx_event_list_check (request->collector, error)))
    return NULL;

  if (request->event != NULL && ((fence = clx_event_hold_fence (request->event, error)) == NULL ||
                                 !clx_work_fill_fence (work, fence, error)))
    return NULL;

  clx_work_allow_throttling (work);
  clx_work_set_collector (work, request->collector);
  call = clx_work_get_data (work);
  call->is_checked = checked;
  call->timed = timed || (fence != NULL && fence->kind == CLX_EVENT_KIND_PROFILING);
  return g_steal_pointer (&work);
}

static gboolean
is_warm (const ClxCall *call)
{
  ClxSharedLauncher *shared = clx_kernel_get_shared_launcher (call->kernel);
  gboolean warm;

  if (call->is_checked || !g_mutex_trylock (&shared->lock))
    return FALSE;

  warm = clx_launcher_is_warm (shared->launcher, &call->range);
  g_mutex_unlock (&shared->lock);
  return warm;
}

static ClxExecutionResult *
execute (ClxExecutionEngine *self, const ClxLaunchRequest *request, GCancellable *cancellable,
         GError **error)
{
  ClxWork *work = prepare (self, request, TRUE, error);

  if (work == NULL)
    return NULL;

  return cancellable == NULL || is_warm (clx_work_get_data (work))
             ? clx_work_run (work, cancellable, error)
             : clx_work_run_slow (work, cancellable, error);
}

static void
start_executing (ClxExecutionEngine *self, const ClxLaunchRequest *request, GTask *task)
{
  GError *error = NULL;
  ClxWork *work = prepare (self, request, TRUE, &error);

  if (work == NULL)
    clx_task_fail (task, error);
  else if (is_warm (clx_work_get_data (work)))
    clx_work_run_quick_async (work, task);
  else
    clx_work_run_async (work, task);
}

/* A checked launch waits for its kernel, so it goes to a worker if an event can tell the outcome.
 */
static gboolean
enqueue (ClxWork *work, gboolean has_event, GError **error)
{
  ClxCall *call = clx_work_get_data (work);

  call->is_unawaited = TRUE;
  return clx_work_enqueue (
      work, call->is_checked && has_event ? CLX_START_IN_WORKER : CLX_START_HERE, error);
}

gboolean
clx_execution_engine_observe (ClxExecutionEngine *self, ClxLaunch *launch, ClxLogArgument *observed,
                              GError **error)
{
  g_autoptr (ClxExecutionResult) result = NULL;
  ClxLaunchRequest request;
  ClxWork *work = clx_launch_get_request (launch, &request, error)
                      ? clx_call_new_work (self->scope, &checked_launch_class, &request, error)
                      : NULL;

  if (work == NULL)
    return FALSE;

  ((ClxCall *) clx_work_get_data (work))->observed = observed;
  result = clx_work_run (work, NULL, error);
  return result != NULL;
}

static ClxWork *
prepare_tuning (ClxExecutionEngine *self, ClxLaunch *launch, GError **error)
{
  const ClxWorkClass *work_class =
      clx_execution_engine_runs_checked (self) ? &checked_tuning_class : &clx_tune_launch_class;
  ClxLaunchRequest request;

  return clx_launch_get_request (launch, &request, error)
             ? clx_call_new_work (self->scope, work_class, &request, error)
             : NULL;
}

/**
 * clx_execution_engine_new:
 * @context: a context
 *
 * Makes an engine.
 *
 * Returns: (transfer full): the engine
 */
ClxExecutionEngine *
clx_execution_engine_new (ClxContext *context)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);

  return g_object_new (CLX_TYPE_EXECUTION_ENGINE, "context", context, NULL);
}

/**
 * clx_execution_engine_get_context:
 * @self: an engine
 *
 * Gets the context.
 *
 * Returns: (transfer none): the context
 */
ClxContext *
clx_execution_engine_get_context (ClxExecutionEngine *self)
{
  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (self), NULL);

  return self->context;
}

/**
 * clx_execution_engine_get_checked:
 * @self: an engine
 *
 * Gets [property@ExecutionEngine:checked].
 *
 * Returns: whether checked mode was asked for
 *
 * Since: 1.1
 */
gboolean
clx_execution_engine_get_checked (ClxExecutionEngine *self)
{
  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (self), FALSE);

  return g_atomic_int_get (&self->checked);
}

/**
 * clx_execution_engine_set_checked:
 * @self: an engine
 * @checked: whether to check every access
 *
 * Sets [property@ExecutionEngine:checked] for launches, runs and items that are issued from now on,
 * also of pipelines that are built already.
 *
 * Since: 1.1
 */
void
clx_execution_engine_set_checked (ClxExecutionEngine *self, gboolean checked)
{
  g_return_if_fail (CLX_IS_EXECUTION_ENGINE (self));

  if (g_atomic_int_compare_and_exchange (&self->checked, !checked, !!checked))
    g_object_notify (G_OBJECT (self), "checked");
}

#define REQUEST_FROM_PARAMETERS                                                                    \
  {                                                                                                \
    kernel, global_size, local_size, NULL, n_dims, n_local_dims, 0, arguments, n_arguments,        \
        wait_list                                                                                  \
  }

static gboolean
is_well_formed (const ClxLaunchRequest *request)
{
  return CLX_IS_KERNEL (request->kernel) &&
         (request->global_size != NULL || request->n_dims == 0) &&
         (request->local_size != NULL || request->n_local_dims == 0) &&
         (request->arguments != NULL || request->n_arguments == 0) &&
         (request->wait_list == NULL || CLX_IS_EVENT_LIST (request->wait_list));
}

/**
 * clx_execution_engine_enqueue:
 * @self: an engine
 * @kernel: a kernel of the same context
 * @global_size: (array length=n_dims): the number of items, x first
 * @n_dims: the number of dimensions, 1 to 3
 * @local_size: (array length=n_local_dims) (nullable): the size of a work-group, or %NULL to let
 *   clexec choose
 * @n_local_dims: as many dimensions, or 0
 * @arguments: (array length=n_arguments) (nullable): one for each parameter
 * @n_arguments: how many there are
 * @wait_list: (nullable): events that must end first
 * @error: return location for an error
 *
 * Issues a launch and returns without waiting for it. If an event of @wait_list fails, the kernel
 * does not run and its event fails.
 *
 * The first launch of a kernel may compile, and a caller that is two thousand launches ahead of the
 * device waits for it. [method@ExecutionEngine.execute_async] does neither in the caller's thread.
 *
 * Returns: (transfer full): the event of the launch, or %NULL
 */
ClxEvent *
clx_execution_engine_enqueue (ClxExecutionEngine *self, ClxKernel *kernel, const gsize *global_size,
                              gsize n_dims, const gsize *local_size, gsize n_local_dims,
                              const GValue *arguments, gsize n_arguments, ClxEventList *wait_list,
                              GError **error)
{
  ClxLaunchRequest request = REQUEST_FROM_PARAMETERS;
  g_autoptr (ClxEvent) event = NULL;
  ClxWork *work;

  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (self), NULL);
  g_return_val_if_fail (is_well_formed (&request), NULL);

  work = prepare (self, &request, FALSE, error);
  if (work == NULL)
    return NULL;

  event = clx_event_new_for_fence (clx_work_get_fence (work));
  return enqueue (work, TRUE, error) ? g_steal_pointer (&event) : NULL;
}

/**
 * clx_execution_engine_execute:
 * @self: an engine
 * @kernel: a kernel of the same context
 * @global_size: (array length=n_dims): the number of items, x first
 * @n_dims: the number of dimensions, 1 to 3
 * @local_size: (array length=n_local_dims) (nullable): the size of a work-group, or %NULL to let
 *   clexec choose
 * @n_local_dims: as many dimensions, or 0
 * @arguments: (array length=n_arguments) (nullable): one for each parameter
 * @n_arguments: how many there are
 * @wait_list: (nullable): events that must end first
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Launches a kernel, times it, and waits for it. Cancelling returns at once; a kernel that the
 * device has already still runs to its end.
 *
 * Returns: (transfer full): the result, or %NULL
 */
ClxExecutionResult *
clx_execution_engine_execute (ClxExecutionEngine *self, ClxKernel *kernel, const gsize *global_size,
                              gsize n_dims, const gsize *local_size, gsize n_local_dims,
                              const GValue *arguments, gsize n_arguments, ClxEventList *wait_list,
                              GCancellable *cancellable, GError **error)
{
  ClxLaunchRequest request = REQUEST_FROM_PARAMETERS;

  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (self), NULL);
  g_return_val_if_fail (is_well_formed (&request), NULL);

  return execute (self, &request, cancellable, error);
}

/**
 * clx_execution_engine_execute_async:
 * @self: an engine
 * @kernel: a kernel of the same context
 * @global_size: (array length=n_dims): the number of items, x first
 * @n_dims: the number of dimensions, 1 to 3
 * @local_size: (array length=n_local_dims) (nullable): the size of a work-group, or %NULL to let
 *   clexec choose
 * @n_local_dims: as many dimensions, or 0
 * @arguments: (array length=n_arguments) (nullable): one for each parameter
 * @n_arguments: how many there are
 * @wait_list: (nullable): events that must end first
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@ExecutionEngine.execute].
 */
void
clx_execution_engine_execute_async (ClxExecutionEngine *self, ClxKernel *kernel,
                                    const gsize *global_size, gsize n_dims, const gsize *local_size,
                                    gsize n_local_dims, const GValue *arguments, gsize n_arguments,
                                    ClxEventList *wait_list, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data)
{
  ClxLaunchRequest request = REQUEST_FROM_PARAMETERS;

  g_return_if_fail (CLX_IS_EXECUTION_ENGINE (self));
  g_return_if_fail (is_well_formed (&request));

  start_executing (
      self, &request,
      clx_task_new (self, clx_execution_engine_execute_async, cancellable, callback, user_data));
}

/**
 * clx_execution_engine_execute_finish:
 * @self: an engine
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_execution_engine_execute_async().
 *
 * Returns: (transfer full): the result, or %NULL
 */
ClxExecutionResult *
clx_execution_engine_execute_finish (ClxExecutionEngine *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from_either (result, self, clx_execution_engine_execute_async,
                                                 clx_execution_engine_execute_launch_async),
                        NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_execution_engine_enqueue_launch:
 * @self: an engine
 * @launch: a launch
 * @error: return location for an error
 *
 * Like [method@ExecutionEngine.enqueue]. It makes no event object: use [method@Launch.set_event] or
 * [method@Launch.set_collector] to get one.
 *
 * Returns: %TRUE if the launch was issued
 */
gboolean
clx_execution_engine_enqueue_launch (ClxExecutionEngine *self, ClxLaunch *launch, GError **error)
{
  ClxLaunchRequest request;
  ClxWork *work;

  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (self), FALSE);
  g_return_val_if_fail (CLX_IS_LAUNCH (launch), FALSE);

  work = clx_launch_get_request (launch, &request, error) ? prepare (self, &request, FALSE, error)
                                                          : NULL;
  return work != NULL && enqueue (work, request.event != NULL || request.collector != NULL, error);
}

/**
 * clx_execution_engine_execute_launch:
 * @self: an engine
 * @launch: a launch
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Like [method@ExecutionEngine.execute].
 *
 * Returns: (transfer full): the result, or %NULL
 */
ClxExecutionResult *
clx_execution_engine_execute_launch (ClxExecutionEngine *self, ClxLaunch *launch,
                                     GCancellable *cancellable, GError **error)
{
  ClxLaunchRequest request;

  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (self), NULL);
  g_return_val_if_fail (CLX_IS_LAUNCH (launch), NULL);

  return clx_launch_get_request (launch, &request, error)
             ? execute (self, &request, cancellable, error)
             : NULL;
}

/**
 * clx_execution_engine_execute_launch_async:
 * @self: an engine
 * @launch: a launch
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@ExecutionEngine.execute_launch].
 */
void
clx_execution_engine_execute_launch_async (ClxExecutionEngine *self, ClxLaunch *launch,
                                           GCancellable *cancellable, GAsyncReadyCallback callback,
                                           gpointer user_data)
{
  ClxLaunchRequest request;
  GError *error = NULL;
  GTask *task;

  g_return_if_fail (CLX_IS_EXECUTION_ENGINE (self));
  g_return_if_fail (CLX_IS_LAUNCH (launch));

  task = clx_task_new (self, clx_execution_engine_execute_launch_async, cancellable, callback,
                       user_data);
  if (clx_launch_get_request (launch, &request, &error))
    start_executing (self, &request, task);
  else
    clx_task_fail (task, error);
}

/**
 * clx_execution_engine_execute_launch_finish:
 * @self: an engine
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_execution_engine_execute_launch_async().
 *
 * Returns: (transfer full): the result, or %NULL
 */
ClxExecutionResult *
clx_execution_engine_execute_launch_finish (ClxExecutionEngine *self, GAsyncResult *result,
                                            GError **error)
{
  g_return_val_if_fail (clx_task_is_from_either (result, self,
                                                 clx_execution_engine_execute_launch_async,
                                                 clx_execution_engine_execute_async),
                        NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_execution_engine_tune:
 * @self: an engine
 * @launch: a launch
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Measures local sizes for a launch now, on copies of its memory, and remembers the best for this
 * device and size class, also in later processes. Otherwise the same happens little by little, in
 * launches that are made anyway. It starts no launch after three seconds; another call, or later
 * launches, go on from there.
 *
 * It does nothing in checked mode, if the launch has a local size or fewer than 65,536 items, or if
 * the kernel's result may depend on its work-groups.
 *
 * Returns: %TRUE on success
 */
gboolean
clx_execution_engine_tune (ClxExecutionEngine *self, ClxLaunch *launch, GCancellable *cancellable,
                           GError **error)
{
  ClxWork *work;

  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (self), FALSE);
  g_return_val_if_fail (CLX_IS_LAUNCH (launch), FALSE);

  work = prepare_tuning (self, launch, error);
  return work != NULL && clx_work_run_slow (work, cancellable, error) != NULL;
}

/**
 * clx_execution_engine_tune_async:
 * @self: an engine
 * @launch: a launch
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@ExecutionEngine.tune].
 */
void
clx_execution_engine_tune_async (ClxExecutionEngine *self, ClxLaunch *launch,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 gpointer user_data)
{
  ClxWork *work;
  GError *error = NULL;
  GTask *task;

  g_return_if_fail (CLX_IS_EXECUTION_ENGINE (self));
  g_return_if_fail (CLX_IS_LAUNCH (launch));

  task = clx_task_new (self, clx_execution_engine_tune_async, cancellable, callback, user_data);
  work = prepare_tuning (self, launch, &error);
  if (work != NULL)
    clx_work_run_async (work, task);
  else
    clx_task_fail (task, error);
}

/**
 * clx_execution_engine_tune_finish:
 * @self: an engine
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_execution_engine_tune_async().
 *
 * Returns: %TRUE on success
 */
gboolean
clx_execution_engine_tune_finish (ClxExecutionEngine *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_execution_engine_tune_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

/**
 * clx_execution_engine_close:
 * @self: an engine
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Waits for the submitted work of the engine and its pipelines, and fails what is held behind a
 * user event. From the moment of the call they all fail with %CLX_ERROR_CLOSED. The context stays
 * open.
 *
 * It may be repeated. Cancelling ends the wait, not the closing.
 *
 * Returns: %TRUE if the work drained without a failure of the device
 */
gboolean
clx_execution_engine_close (ClxExecutionEngine *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (self), FALSE);

  return clx_scope_close (self->scope, cancellable, error);
}

/**
 * clx_execution_engine_close_async:
 * @self: an engine
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@ExecutionEngine.close].
 */
void
clx_execution_engine_close_async (ClxExecutionEngine *self, GCancellable *cancellable,
                                  GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (CLX_IS_EXECUTION_ENGINE (self));

  clx_scope_close_async (self->scope, clx_task_new (self, clx_execution_engine_close_async,
                                                    cancellable, callback, user_data));
}

/**
 * clx_execution_engine_close_finish:
 * @self: an engine
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_execution_engine_close_async().
 *
 * Returns: %TRUE if the work drained without a failure of the device
 */
gboolean
clx_execution_engine_close_finish (ClxExecutionEngine *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_execution_engine_close_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}
