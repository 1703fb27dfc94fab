#include "clexec/runtime/memory/clx-pinned-array.h"

#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/memory/clx-host-pool-private.h"
#include "clexec/runtime/schedule/clx-work-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

typedef struct
{
  ClxShape shape;
  GBytes *bytes;
} Pinning;

static gboolean
submit (ClxWork *work, gpointer data, GError **error)
{
  Pinning *pinning = data;

  pinning->bytes = clx_host_pool_acquire_pinned (clx_work_get_runtime (work),
                                                 clx_shape_get_size_bytes (&pinning->shape), error);
  return pinning->bytes != NULL;
}

static gpointer
finish (ClxWork *work, gpointer data, GError **error)
{
  Pinning *pinning = data;

  return clx_array_new_take (&pinning->shape, g_steal_pointer (&pinning->bytes));
}

static void
clear (gpointer data)
{
  g_clear_pointer (&((Pinning *) data)->bytes, g_bytes_unref);
}

static ClxWork *
prepare (ClxContext *context, const char *element_type, const gsize *shape, gsize n_axes,
         GError **error)
{
  static const ClxWorkClass work_class = { submit, finish, (GDestroyNotify) clx_array_unref,
                                           clear };
  g_autoptr (ClxWork) work =
      clx_work_new (clx_context_get_scope (context), &work_class, sizeof (Pinning), error);

  return work != NULL && clx_shape_parse (&((Pinning *) clx_work_get_data (work))->shape,
                                          element_type, shape, n_axes, error)
             ? g_steal_pointer (&work)
             : NULL;
}

/**
 * clx_array_new_pinned:
 * @context: a context
 * @element_type: an OpenCL C type, such as `float` or `uchar4`
 * @shape: (array length=n_axes) (nullable): the length of each axis, slowest first
 * @n_axes: the number of axes
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Makes a packed array of zeros that the device of @context can reach without the processor's help.
 * It is for the frames of a [class@Stream], and for [method@Memory.read_into]. Pinning is slow and
 * keeps the pages in memory, so make a few such arrays and use them in turn.
 *
 * The caller may write to the data of [method@Array.get_bytes] while no work uses the array. Any
 * array over a part of those bytes is pinned too.
 *
 * With other drivers than NVIDIA's, and once @context is closed, it is an ordinary array.
 *
 * Returns: (transfer full): the array, or %NULL
 *
 * Since: 1.1
 */
ClxArray *
clx_array_new_pinned (ClxContext *context, const char *element_type, const gsize *shape,
                      gsize n_axes, GCancellable *cancellable, GError **error)
{
  ClxWork *work;

  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (element_type != NULL, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);

  work = prepare (context, element_type, shape, n_axes, error);
  return work != NULL ? clx_work_run (work, cancellable, error) : NULL;
}

/**
 * clx_array_new_pinned_async:
 * @context: a context
 * @element_type: an OpenCL C type, such as `float` or `uchar4`
 * @shape: (array length=n_axes) (nullable): the length of each axis, slowest first
 * @n_axes: the number of axes
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [ctor@Array.new_pinned].
 *
 * Since: 1.1
 */
void
clx_array_new_pinned_async (ClxContext *context, const char *element_type, const gsize *shape,
                            gsize n_axes, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data)
{
  GError *error = NULL;
  ClxWork *work;
  GTask *task;

  g_return_if_fail (CLX_IS_CONTEXT (context));
  g_return_if_fail (element_type != NULL);
  g_return_if_fail (shape != NULL || n_axes == 0);

  work = prepare (context, element_type, shape, n_axes, &error);
  task = clx_task_new (NULL, clx_array_new_pinned_async, cancellable, callback, user_data);
  if (work != NULL)
    clx_work_run_async (work, task);
  else
    clx_task_fail (task, error);
}

/**
 * clx_array_new_pinned_finish:
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_array_new_pinned_async().
 *
 * Returns: (transfer full): the array, or %NULL
 *
 * Since: 1.1
 */
ClxArray *
clx_array_new_pinned_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, NULL, clx_array_new_pinned_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
