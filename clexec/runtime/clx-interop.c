#include "clexec/clexec-cl.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

typedef struct
{
  ClxEnqueueClFunc func;
  gpointer user_data;
  GDestroyNotify destroy;
} Turn;

static gboolean
refuse (const char *message, GError **error)
{
  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, message);
  return FALSE;
}

static gboolean
query_queue (cl_command_queue queue, cl_command_queue_info what, gsize size_bytes, gpointer value,
             GError **error)
{
  return clx_check (CLX_DRIVER (clGetCommandQueueInfo (queue, what, size_bytes, value, NULL)),
                    error, "adopt a queue");
}

ClxContext *
clx_context_new_from_cl (cl_command_queue queue, GError **error)
{
  g_autoptr (ClxDevice) device = NULL;
  cl_command_queue_properties properties;
  cl_platform_id platform;
  cl_context context;
  cl_device_id id;
  ClxContext *self;
  ClxRuntime *runtime;

  g_return_val_if_fail (queue != NULL, NULL);

  clx_process_prepare ();
  if (!clx_process_check (error) ||
      !query_queue (queue, CL_QUEUE_CONTEXT, sizeof context, &context, error) ||
      !query_queue (queue, CL_QUEUE_DEVICE, sizeof id, &id, error) ||
      !query_queue (queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, error) ||
      !clx_check (
          CLX_DRIVER (clGetDeviceInfo (id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL)),
          error, "adopt a queue"))
    return NULL;

  if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    {
      refuse ("Only a queue that runs in order can be adopted", error);
      return NULL;
    }

  device = clx_device_new (platform, id, error);
  if (device == NULL || (runtime = clx_runtime_new (device, context, queue, error)) == NULL)
    return NULL;

  self = g_object_new (CLX_TYPE_CONTEXT, NULL);
  clx_context_take_runtime (self, runtime);
  return self;
}

cl_device_id
clx_device_get_cl_device (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), NULL);

  return self->id;
}

cl_context
clx_context_get_cl_context (ClxContext *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);

  return clx_runtime_check (clx_context_get_runtime (self), error)
             ? clx_context_get_runtime (self)->context.raw
             : NULL;
}

cl_command_queue
clx_context_get_cl_queue (ClxContext *self, GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);

  return clx_runtime_check (clx_context_get_runtime (self), error)
             ? clx_queue_get_shared (clx_context_get_runtime (self), FALSE)->handle.raw
             : NULL;
}

/* A lane that gets no command ends in a marker. */
static gboolean
submit_marker (ClxWork *work, gpointer data, GError **error)
{
  clx_work_open_shared_lane (work, FALSE);
  return TRUE;
}

static gboolean
check_buffer (ClxRuntime *runtime, cl_mem memory, const ClxShape *shape, GError **error)
{
  cl_mem_object_type type;
  cl_context context;
  gsize size_bytes;

  if (!clx_check (CLX_DRIVER (clGetMemObjectInfo (memory, CL_MEM_TYPE, sizeof type, &type, NULL)),
                  error, "adopt a buffer") ||
      !clx_check (
          CLX_DRIVER (clGetMemObjectInfo (memory, CL_MEM_CONTEXT, sizeof context, &context, NULL)),
          error, "adopt a buffer") ||
      !clx_check (CLX_DRIVER (clGetMemObjectInfo (memory, CL_MEM_SIZE, sizeof size_bytes,
                                                  &size_bytes, NULL)),
                  error, "adopt a buffer"))
    return FALSE;

  if (type != CL_MEM_OBJECT_BUFFER || context != runtime->context.raw)
    return refuse ("The cl_mem is not a buffer of this context", error);
  if (size_bytes >= clx_shape_get_size_bytes (shape))
    return TRUE;

  g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
               "The shape needs %zu bytes, but the cl_mem has %zu",
               clx_shape_get_size_bytes (shape), size_bytes);
  return FALSE;
}

ClxBuffer *
clx_buffer_new_from_cl (ClxContext *context, cl_mem memory, const char *element_type,
                        const gsize *shape, gsize n_axes, GError **error)
{
  static const ClxWorkClass marker_class = { submit_marker };
  g_autoptr (ClxWork) work = NULL;
  g_autoptr (ClxAllocation) allocation = NULL;
  ClxShape parsed;

  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (memory != NULL && element_type != NULL, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);

  work = clx_work_new (clx_context_get_scope (context), &marker_class, 0, error);
  if (work == NULL || !clx_shape_parse (&parsed, element_type, shape, n_axes, error) ||
      !check_buffer (work->runtime, memory, &parsed, error) ||
      !clx_check (CLX_DRIVER (clRetainMemObject (memory)), error, "adopt a buffer"))
    return NULL;

  allocation = clx_allocation_new (work->runtime, memory, clx_shape_get_size_bytes (&parsed));
  clx_work_claim (work, allocation, TRUE);
  if (!clx_work_enqueue (g_steal_pointer (&work), CLX_START_HERE, error))
    return NULL;

  return CLX_BUFFER (clx_memory_new_for_allocation (context, allocation, &parsed));
}

cl_mem
clx_memory_get_cl_mem (ClxMemory *self, GError **error)
{
  g_autoptr (ClxAllocation) allocation = NULL;

  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);

  allocation = clx_memory_ref_own_allocation (self, error);
  if (allocation == NULL || !clx_memory_await_upload (self, error))
    return NULL;

  g_atomic_int_set (&allocation->is_exported, TRUE);
  return allocation->handle.raw;
}

ClxEvent *
clx_event_new_from_cl (ClxContext *context, cl_event event, GError **error)
{
  g_autoptr (ClxFence) fence = NULL;

  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (event != NULL, NULL);

  if (!clx_scope_check (clx_context_get_scope (context), error) ||
      !clx_check (CLX_DRIVER (clRetainEvent (event)), error, "adopt an event"))
    return NULL;

  fence = clx_fence_acquire (clx_context_get_runtime (context));
  fence->event = event;
  fence->is_foreign = TRUE;
  clx_fence_advance (fence, CLX_FENCE_SUBMITTED, NULL);
  return clx_event_new_for_fence (fence);
}

cl_event
clx_event_get_cl_event (ClxEvent *self, GError **error)
{
  g_autoptr (ClxHeldFence) fence = NULL;

  g_return_val_if_fail (CLX_IS_EVENT (self), NULL);

  fence = clx_event_hold_fence (self, error);
  if (fence == NULL || !clx_scope_check (&fence->runtime->scope, error))
    return NULL;

  /* Other code may make its own queue wait for the event, which has to be flushed for that. */
  if (g_atomic_pointer_get (&fence->unflushed) != NULL)
    clx_fence_poll (fence);
  if (clx_fence_get_state (fence) != CLX_FENCE_PENDING && fence->event != NULL)
    return fence->event;

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_NOT_AVAILABLE,
                       "The driver has not been given a command for this event");
  return NULL;
}

static gboolean
submit_turn (ClxWork *work, gpointer data, GError **error)
{
  g_autoptr (ClxFence) start = NULL;
  Turn *turn = data;

  if (!clx_work_open_lanes (work, 1, FALSE, NULL, error) ||
      (start = clx_work_mark (work, 0, error)) == NULL)
    return FALSE;

  /* The marker is no longer the last command of the lane. */
  g_clear_pointer (&work->lanes[0].tail, clx_fence_unref);
  if (turn->func (work->lanes[0].queue->handle.raw, turn->user_data, error))
    return TRUE;

  if (*error == NULL)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_FAILED,
                         "The function that enqueues OpenCL commands failed");
  return FALSE;
}

static void
turn_clear (gpointer data)
{
  Turn *turn = data;

  if (turn->destroy != NULL)
    turn->destroy (turn->user_data);
}

ClxEvent *
clx_context_enqueue_cl (ClxContext *self, ClxMemory *const *memories, gsize n_memories,
                        ClxEventList *wait_list, ClxEnqueueClFunc func, gpointer user_data,
                        GDestroyNotify destroy, GError **error)
{
  static const ClxWorkClass turn_class = { submit_turn, .clear_data = turn_clear };
  Turn turn = { func, user_data, destroy };
  g_autoptr (ClxEvent) event = NULL;
  g_autoptr (ClxWork) work = NULL;

  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);
  g_return_val_if_fail (memories != NULL || n_memories == 0, NULL);
  g_return_val_if_fail (func != NULL, NULL);

  work = clx_work_new (clx_context_get_scope (self), &turn_class, sizeof turn, error);
  if (work == NULL)
    {
      turn_clear (&turn);
      return NULL;
    }

  *(Turn *) clx_work_get_data (work) = turn;
  for (gsize i = 0; i < n_memories; i++)
    {
      g_autoptr (ClxAllocation) allocation =
          clx_memory_ref_allocation (memories[i], work->runtime, error);

      if (allocation == NULL)
        {
          g_prefix_error (error, "Memory %zu is to be used, but ", i + 1);
          return NULL;
        }
      clx_work_claim (work, allocation, TRUE);
    }

  if (!clx_work_wait_for (work, wait_list, error))
    return NULL;

  event = clx_event_new_for_fence (clx_work_get_fence (work));
  return clx_work_enqueue (g_steal_pointer (&work), CLX_START_HERE, error)
             ? g_steal_pointer (&event)
             : NULL;
}
