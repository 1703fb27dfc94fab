#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/memory/clx-allocation-pool-private.h"
#include "clexec/runtime/memory/clx-buffer.h"
#include "clexec/runtime/memory/clx-host-copy-private.h"
#include "clexec/runtime/memory/clx-host-pool-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/* The calls that move data between a ClxArray and a ClxMemory. */

typedef struct
{
  ClxAllocation *allocation; /* kept by the work */
  ClxRegion region;
  ClxArray *array;
  ClxArray *on_host; /* what a read takes in place of the allocation, or NULL */

  ClxContext *context; /* of a buffer that does not exist yet */
  ClxMemory *memory;   /* that buffer, or the one whose contents are shared */
} Move;

static void
move_clear (gpointer data)
{
  Move *move = data;

  g_clear_pointer (&move->array, clx_array_unref);
  g_clear_pointer (&move->on_host, clx_array_unref);
  g_clear_object (&move->memory);
  g_clear_object (&move->context);
}

static gboolean
submit_read (ClxWork *work, gpointer data, GError **error)
{
  Move *move = data;

  if (move->array == NULL)
    move->array = clx_host_array_new (clx_work_get_runtime (work), &move->region.part, error);
  if (move->array == NULL)
    return FALSE;
  if (move->on_host == NULL)
    return clx_work_download_into (work, move->allocation, &move->region, move->array, error);

  clx_host_copy_into (move->on_host, move->array);
  return TRUE;
}

/* Only the object and this work hold the allocation, and the lock keeps others from getting it. */
static gboolean
is_exclusive_locked (const Move *move)
{
  return move->memory->allocation == move->allocation &&
         g_atomic_int_get (&move->allocation->n_refs) == 2 &&
         g_atomic_pointer_get (&move->allocation->shared_as) == NULL;
}

/* The lock cannot be held while the driver works, so others may have come for the allocation by
 * the time its memory is current. */
static gboolean
submit_share (ClxWork *work, gpointer data, GError **error)
{
  Move *move = data;
  ClxMemory *memory = move->memory;
  g_autoptr (ClxAllocation) spent = NULL;
  g_autoptr (ClxArray) array = NULL;

  if (move->on_host != NULL)
    {
      move->array = clx_array_ref (move->on_host);
      return TRUE;
    }
  if (!move->allocation->is_for_host)
    return submit_read (work, data, error);
  if ((array = clx_work_look_at (work, move->allocation, &memory->shape, error)) == NULL)
    return FALSE;

  g_mutex_lock (&memory->lock);
  if (is_exclusive_locked (move))
    {
      spent = g_steal_pointer (&memory->allocation);
      spent->is_handed_over = TRUE;
      memory->on_host = clx_array_ref (array);
    }
  g_mutex_unlock (&memory->lock);

  if (spent == NULL)
    return submit_read (work, data, error);

  move->array = g_steal_pointer (&array);
  return TRUE;
}

static gpointer
finish_read (ClxWork *work, gpointer data, GError **error)
{
  return g_steal_pointer (&((Move *) data)->array);
}

static gboolean
submit_write (ClxWork *work, gpointer data, GError **error)
{
  Move *move = data;

  return clx_work_upload_region (work, move->allocation, &move->region, move->array, error);
}

static gboolean
submit_create (ClxWork *work, gpointer data, GError **error)
{
  Move *move = data;
  g_autoptr (ClxAllocation) allocation = clx_allocation_acquire (
      clx_work_get_runtime (work), &move->array->shape, CLX_STORAGE_BUFFER, error);

  if (allocation == NULL)
    return FALSE;

  clx_work_adopt (work, allocation);
  move->allocation = allocation;
  move->memory = clx_memory_new_for_allocation (move->context, allocation, &move->array->shape);
  return submit_write (work, data, error);
}

static gpointer
finish_create (ClxWork *work, gpointer data, GError **error)
{
  return g_steal_pointer (&((Move *) data)->memory);
}

static const ClxWorkClass read_class = { submit_read, finish_read, (GDestroyNotify) clx_array_unref,
                                         move_clear, .needs_idle_memory = TRUE };
static const ClxWorkClass share_class = { submit_share, finish_read,
                                          (GDestroyNotify) clx_array_unref, move_clear,
                                          .needs_idle_memory = TRUE };
static const ClxWorkClass read_into_class = { submit_read, .clear_data = move_clear,
                                              .needs_idle_memory = TRUE, .writes_host = TRUE };
static const ClxWorkClass write_class = { submit_write, .clear_data = move_clear,
                                          .needs_idle_memory = TRUE };
static const ClxWorkClass create_class = { submit_create, finish_create, g_object_unref,
                                           move_clear };

static ClxWork *
prepare (ClxMemory *self, const ClxWorkClass *work_class, const ClxRegion *region, ClxArray *array,
         GError **error)
{
  g_autoptr (ClxArray) on_host =
      work_class != &write_class ? clx_memory_ref_host_array (self) : NULL;
  g_autoptr (ClxAllocation) allocation = NULL;
  ClxWork *work;

  if (on_host == NULL && (allocation = clx_memory_ref_own_allocation (self, error)) == NULL)
    return NULL;

  work = clx_work_new (clx_context_get_scope (self->context), work_class, sizeof (Move), error);
  if (work == NULL)
    return NULL;

  *(Move *) clx_work_get_data (work) =
      (Move){ allocation, *region, array != NULL ? clx_array_ref (array) : NULL,
              on_host != NULL ? clx_array_new_view (on_host, region) : NULL };
  if (allocation != NULL)
    clx_work_claim (work, allocation, work_class == &write_class);
  return work;
}

static ClxWork *
prepare_read (ClxMemory *self, GError **error)
{
  ClxRegion region;

  clx_region_init_whole (&region, &self->shape);
  return prepare (self, &read_class, &region, NULL, error);
}

static ClxWork *
prepare_share (ClxMemory *self, GError **error)
{
  ClxRegion region;
  ClxWork *work;

  clx_region_init_whole (&region, &self->shape);
  work = prepare (self, &share_class, &region, NULL, error);
  if (work != NULL)
    ((Move *) clx_work_get_data (work))->memory = g_object_ref (self);
  return work;
}

static ClxWork *
prepare_read_region (ClxMemory *self, const gsize *origin, gsize n_origin, const gsize *shape,
                     gsize n_axes, GError **error)
{
  ClxRegion region;

  return clx_region_init (&region, &self->shape, origin, n_origin, shape, n_axes, error)
             ? prepare (self, &read_class, &region, NULL, error)
             : NULL;
}

static ClxWork *
refuse_array (ClxMemory *self, ClxArray *array, GError **error)
{
  g_autofree char *given = clx_shape_to_string (&array->shape);
  g_autofree char *own = clx_shape_to_string (&self->shape);

  if (clx_scope_check (clx_context_get_scope (self->context), error))
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "An array of %s cannot be written to memory of %s", given, own);
  return NULL;
}

static ClxWork *
prepare_read_into (ClxMemory *self, ClxArray *destination, GError **error)
{
  g_autofree char *given = NULL, *own = NULL;
  ClxRegion region;
  ClxShape shape;

  clx_region_init_whole (&region, &self->shape);
  if (clx_shape_regroup (&destination->shape, self->shape.type, &shape) &&
      clx_shape_equal (&shape, &self->shape))
    return prepare (self, &read_into_class, &region, destination, error);

  given = clx_shape_to_string (&destination->shape);
  own = clx_shape_to_string (&self->shape);
  if (clx_scope_check (clx_context_get_scope (self->context), error))
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "Memory of %s cannot be read into an array of %s", own, given);
  return NULL;
}

static ClxWork *
prepare_write (ClxMemory *self, ClxArray *array, GError **error)
{
  ClxRegion region;

  if (!clx_shape_holds (&array->shape, self->shape.type) ||
      clx_shape_get_size_bytes (&array->shape) != clx_shape_get_size_bytes (&self->shape))
    return refuse_array (self, array, error);

  clx_region_init_whole (&region, &self->shape);
  return prepare (self, &write_class, &region, array, error);
}

static ClxWork *
prepare_write_region (ClxMemory *self, const gsize *origin, gsize n_origin, ClxArray *array,
                      GError **error)
{
  ClxRegion region;
  ClxShape part;

  if (!clx_shape_regroup (&array->shape, self->shape.type, &part))
    return refuse_array (self, array, error);

  return clx_region_init (&region, &self->shape, origin, n_origin, part.axes, part.n_axes, error)
             ? prepare (self, &write_class, &region, array, error)
             : NULL;
}

static ClxWork *
prepare_create (ClxContext *context, ClxArray *array, GError **error)
{
  ClxWork *work =
      clx_work_new (clx_context_get_scope (context), &create_class, sizeof (Move), error);
  Move *move;

  if (work == NULL)
    return NULL;

  move = clx_work_get_data (work);
  move->context = g_object_ref (context);
  move->array = clx_array_ref (array);
  clx_region_init_whole (&move->region, &array->shape);
  return work;
}

static gpointer
run (ClxWork *work, GCancellable *cancellable, GError **error)
{
  return work != NULL ? clx_work_run (work, cancellable, error) : NULL;
}

static void
start (ClxWork *work, GError **error, GTask *task)
{
  if (work != NULL)
    clx_work_run_async (work, task);
  else
    clx_task_fail (task, *error);
}

ClxArray *
clx_memory_share (ClxMemory *self, GError **error)
{
  return run (prepare_share (self, error), NULL, error);
}

void
clx_memory_share_async (ClxMemory *self, GTask *task)
{
  GError *error = NULL;

  start (prepare_share (self, &error), &error, task);
}

/**
 * clx_memory_read:
 * @self: a buffer or an image
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Downloads the contents as they are after all work issued so far.
 *
 * Returns: (transfer full): a new array, or %NULL
 */
ClxArray *
clx_memory_read (ClxMemory *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);

  return run (prepare_read (self, error), cancellable, error);
}

/**
 * clx_memory_read_async:
 * @self: a buffer or an image
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Memory.read].
 */
void
clx_memory_read_async (ClxMemory *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  GError *error = NULL;

  g_return_if_fail (CLX_IS_MEMORY (self));

  start (prepare_read (self, &error), &error,
         clx_task_new (self, clx_memory_read_async, cancellable, callback, user_data));
}

/**
 * clx_memory_read_finish:
 * @self: a buffer or an image
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_memory_read_async().
 *
 * Returns: (transfer full): a new array, or %NULL
 */
ClxArray *
clx_memory_read_finish (ClxMemory *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (
      clx_task_is_from_either (result, self, clx_memory_read_async, clx_memory_read_region_async),
      NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_memory_read_region:
 * @self: a buffer or an image
 * @origin: (array length=n_origin): the index of the first element on each axis, slowest first
 * @n_origin: the number of axes
 * @shape: (array length=n_axes): how many elements to take on each axis
 * @n_axes: the number of axes
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Downloads a box of elements.
 *
 * Returns: (transfer full): a new array of that shape, or %NULL
 */
ClxArray *
clx_memory_read_region (ClxMemory *self, const gsize *origin, gsize n_origin, const gsize *shape,
                        gsize n_axes, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);
  g_return_val_if_fail (origin != NULL || n_origin == 0, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);

  return run (prepare_read_region (self, origin, n_origin, shape, n_axes, error), cancellable,
              error);
}

/**
 * clx_memory_read_region_async:
 * @self: a buffer or an image
 * @origin: (array length=n_origin): the index of the first element on each axis, slowest first
 * @n_origin: the number of axes
 * @shape: (array length=n_axes): how many elements to take on each axis
 * @n_axes: the number of axes
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Memory.read_region].
 */
void
clx_memory_read_region_async (ClxMemory *self, const gsize *origin, gsize n_origin,
                              const gsize *shape, gsize n_axes, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;

  g_return_if_fail (CLX_IS_MEMORY (self));
  g_return_if_fail (origin != NULL || n_origin == 0);
  g_return_if_fail (shape != NULL || n_axes == 0);

  start (prepare_read_region (self, origin, n_origin, shape, n_axes, &error), &error,
         clx_task_new (self, clx_memory_read_region_async, cancellable, callback, user_data));
}

/**
 * clx_memory_read_region_finish:
 * @self: a buffer or an image
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_memory_read_region_async().
 *
 * Returns: (transfer full): a new array of that shape, or %NULL
 */
ClxArray *
clx_memory_read_region_finish (ClxMemory *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (
      clx_task_is_from_either (result, self, clx_memory_read_region_async, clx_memory_read_async),
      NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_memory_read_into:
 * @self: a buffer or an image
 * @destination: an array of the same type and shape, over memory that may be written
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Downloads the contents, as they are after all work issued so far, into the caller's own memory.
 * Only the elements of @destination are written, and none of the gaps that its strides leave.
 * `float4[h, w]` and `float[h, w, 4]` count as the same shape.
 *
 * Nothing is written once the call has returned, however it ended. After a failure or a
 * cancellation, any of the elements may have been.
 *
 * Returns: %TRUE on success
 *
 * Since: 1.1
 */
gboolean
clx_memory_read_into (ClxMemory *self, ClxArray *destination, GCancellable *cancellable,
                      GError **error)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), FALSE);
  g_return_val_if_fail (destination != NULL, FALSE);

  return run (prepare_read_into (self, destination, error), cancellable, error) != NULL;
}

/**
 * clx_memory_read_into_async:
 * @self: a buffer or an image
 * @destination: an array of the same type and shape, over memory that may be written
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Memory.read_into]. Leave the elements of @destination alone
 * until @callback.
 *
 * Since: 1.1
 */
void
clx_memory_read_into_async (ClxMemory *self, ClxArray *destination, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;

  g_return_if_fail (CLX_IS_MEMORY (self));
  g_return_if_fail (destination != NULL);

  start (prepare_read_into (self, destination, &error), &error,
         clx_task_new (self, clx_memory_read_into_async, cancellable, callback, user_data));
}

/**
 * clx_memory_read_into_finish:
 * @self: a buffer or an image
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_memory_read_into_async().
 *
 * Returns: %TRUE on success
 *
 * Since: 1.1
 */
gboolean
clx_memory_read_into_finish (ClxMemory *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_memory_read_into_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

/**
 * clx_memory_write:
 * @self: a buffer or an image
 * @array: data of the same scalar type and size
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Uploads new contents, after all work issued so far. The data is free to change once the call has
 * returned; with the asynchronous form, once the callback runs.
 *
 * Returns: %TRUE on success
 */
gboolean
clx_memory_write (ClxMemory *self, ClxArray *array, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), FALSE);
  g_return_val_if_fail (array != NULL, FALSE);

  return run (prepare_write (self, array, error), cancellable, error) != NULL;
}

/**
 * clx_memory_write_async:
 * @self: a buffer or an image
 * @array: data of the same scalar type and size
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Memory.write].
 */
void
clx_memory_write_async (ClxMemory *self, ClxArray *array, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;

  g_return_if_fail (CLX_IS_MEMORY (self));
  g_return_if_fail (array != NULL);

  start (prepare_write (self, array, &error), &error,
         clx_task_new (self, clx_memory_write_async, cancellable, callback, user_data));
}

/**
 * clx_memory_write_finish:
 * @self: a buffer or an image
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_memory_write_async().
 *
 * Returns: %TRUE on success
 */
gboolean
clx_memory_write_finish (ClxMemory *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (
      clx_task_is_from_either (result, self, clx_memory_write_async, clx_memory_write_region_async),
      FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

/**
 * clx_memory_write_region:
 * @self: a buffer or an image
 * @origin: (array length=n_origin): the index of the first element on each axis, slowest first
 * @n_origin: the number of axes
 * @array: data of the same element type and number of axes
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Uploads a box of elements, with the shape of @array. The data is free to change once the call has
 * returned; with the asynchronous form, once the callback runs.
 *
 * Returns: %TRUE on success
 */
gboolean
clx_memory_write_region (ClxMemory *self, const gsize *origin, gsize n_origin, ClxArray *array,
                         GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), FALSE);
  g_return_val_if_fail (origin != NULL || n_origin == 0, FALSE);
  g_return_val_if_fail (array != NULL, FALSE);

  return run (prepare_write_region (self, origin, n_origin, array, error), cancellable, error) !=
         NULL;
}

/**
 * clx_memory_write_region_async:
 * @self: a buffer or an image
 * @origin: (array length=n_origin): the index of the first element on each axis, slowest first
 * @n_origin: the number of axes
 * @array: data of the same element type and number of axes
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@Memory.write_region].
 */
void
clx_memory_write_region_async (ClxMemory *self, const gsize *origin, gsize n_origin,
                               ClxArray *array, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;

  g_return_if_fail (CLX_IS_MEMORY (self));
  g_return_if_fail (origin != NULL || n_origin == 0);
  g_return_if_fail (array != NULL);

  start (prepare_write_region (self, origin, n_origin, array, &error), &error,
         clx_task_new (self, clx_memory_write_region_async, cancellable, callback, user_data));
}

/**
 * clx_memory_write_region_finish:
 * @self: a buffer or an image
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_memory_write_region_async().
 *
 * Returns: %TRUE on success
 */
gboolean
clx_memory_write_region_finish (ClxMemory *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (
      clx_task_is_from_either (result, self, clx_memory_write_region_async, clx_memory_write_async),
      FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}

/**
 * clx_buffer_new_from_array:
 * @context: a context
 * @array: the contents
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Makes a buffer with the type, shape and contents of an array. The data is free to change once the
 * call has returned; with the asynchronous form, once the callback runs.
 *
 * Returns: (transfer full): the buffer, or %NULL
 */
ClxBuffer *
clx_buffer_new_from_array (ClxContext *context, ClxArray *array, GCancellable *cancellable,
                           GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (array != NULL, NULL);

  return run (prepare_create (context, array, error), cancellable, error);
}

/**
 * clx_buffer_new_from_array_async:
 * @context: a context
 * @array: the contents
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [ctor@Buffer.new_from_array].
 */
void
clx_buffer_new_from_array_async (ClxContext *context, ClxArray *array, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;

  g_return_if_fail (CLX_IS_CONTEXT (context));
  g_return_if_fail (array != NULL);

  start (prepare_create (context, array, &error), &error,
         clx_task_new (NULL, clx_buffer_new_from_array_async, cancellable, callback, user_data));
}

/**
 * clx_buffer_new_from_array_finish:
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_buffer_new_from_array_async().
 *
 * Returns: (transfer full): the buffer, or %NULL
 */
ClxBuffer *
clx_buffer_new_from_array_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, NULL, clx_buffer_new_from_array_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
