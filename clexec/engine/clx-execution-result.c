#include "clexec/engine/clx-call-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"

/**
 * ClxExecutionResult:
 *
 * What is known of a launch that has ended well. It never changes.
 */
struct _ClxExecutionResult
{
  ClxEvent *event;
  ClxRange range;
  gint64 duration_ns;
  GError *no_duration;
};

G_DEFINE_BOXED_TYPE (ClxExecutionResult, clx_execution_result, clx_execution_result_ref,
                     clx_execution_result_unref)

ClxExecutionResult *
clx_execution_result_new (ClxFence *fence, const ClxRange *range)
{
  ClxExecutionResult *self = g_atomic_rc_box_new0 (ClxExecutionResult);
  gint64 start_ns = 0, end_ns = 0;

  self->event = clx_event_new_for_fence (fence);
  self->range = *range;
  if (clx_range_get_n_items (range) > 0 &&
      !clx_fence_get_span (fence, &start_ns, &end_ns, &self->no_duration))
    end_ns = -1;
  self->duration_ns = end_ns - start_ns;
  return self;
}

static void
clear (gpointer data)
{
  ClxExecutionResult *self = data;

  g_object_unref (self->event);
  g_clear_error (&self->no_duration);
}

/**
 * clx_execution_result_ref:
 * @self: a result
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxExecutionResult *
clx_execution_result_ref (ClxExecutionResult *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_execution_result_unref:
 * @self: (transfer full): a result
 *
 * Drops a reference.
 */
void
clx_execution_result_unref (ClxExecutionResult *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_execution_result_get_event:
 * @self: a result
 *
 * Gets the event of the launch, which has its times.
 *
 * Returns: (transfer none): the event
 */
ClxEvent *
clx_execution_result_get_event (ClxExecutionResult *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->event;
}

/**
 * clx_execution_result_get_global_size:
 * @self: a result
 * @n_dims: (out): return location for the number of dimensions
 *
 * Gets the global size, as it was asked for.
 *
 * Returns: (array length=n_dims) (transfer none): the size, x first
 */
const gsize *
clx_execution_result_get_global_size (ClxExecutionResult *self, gsize *n_dims)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (n_dims != NULL, NULL);

  *n_dims = self->range.n_dims;
  return self->range.global;
}

/**
 * clx_execution_result_get_local_size:
 * @self: a result
 * @n_dims: (out): return location for the number of dimensions
 *
 * Gets the local size that was used. One that clexec chose need not divide the global size: the
 * items beyond that were not run.
 *
 * Returns: (array length=n_dims) (transfer none): the size, x first
 */
const gsize *
clx_execution_result_get_local_size (ClxExecutionResult *self, gsize *n_dims)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (n_dims != NULL, NULL);

  *n_dims = self->range.n_dims;
  return self->range.local;
}

/**
 * clx_execution_result_get_duration_ns:
 * @self: a result
 * @error: return location for an error
 *
 * Gets how long the device took.
 *
 * Returns: the time in nanoseconds, or -1 if the driver's times make no sense
 */
gint64
clx_execution_result_get_duration_ns (ClxExecutionResult *self, GError **error)
{
  g_return_val_if_fail (self != NULL, -1);

  if (self->no_duration != NULL)
    g_propagate_error (error, g_error_copy (self->no_duration));
  return self->duration_ns;
}
