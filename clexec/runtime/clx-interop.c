#include "clexec/clexec-cl.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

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
query_memory (cl_mem memory, cl_mem_info what, gsize size_bytes, gpointer value, GError **error)
{
  return clx_check (CLX_DRIVER (clGetMemObjectInfo (memory, what, size_bytes, value, NULL)), error,
                    "adopt a buffer");
}

static gboolean
check_buffer (ClxRuntime *runtime, cl_mem memory, const ClxShape *shape, GError **error)
{
  cl_mem_object_type type;
  cl_context context;
  gsize size_bytes;

  if (!query_memory (memory, CL_MEM_TYPE, sizeof type, &type, error) ||
      !query_memory (memory, CL_MEM_CONTEXT, sizeof context, &context, error) ||
      !query_memory (memory, CL_MEM_SIZE, sizeof size_bytes, &size_bytes, error))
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

/* A sub-buffer becomes a view of its parent, so that all which overlap have one root. */
static ClxAllocation *
adopt (ClxRuntime *runtime, cl_mem memory, GError **error)
{
  g_autoptr (ClxAllocation) root = NULL;
  gsize size_bytes, offset_bytes;
  ClxAllocation *view;
  cl_mem parent;

  if (!query_memory (memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, error) ||
      !query_memory (memory, CL_MEM_OFFSET, sizeof offset_bytes, &offset_bytes, error) ||
      !query_memory (memory, CL_MEM_SIZE, sizeof size_bytes, &size_bytes, error) ||
      (parent != NULL && (root = adopt (runtime, parent, error)) == NULL) ||
      !clx_check (CLX_DRIVER (clRetainMemObject (memory)), error, "adopt a buffer"))
    return NULL;

  if (root == NULL)
    return clx_allocation_adopt (runtime, memory, size_bytes);

  view = clx_allocation_new (runtime, memory, size_bytes);
  view->root = g_steal_pointer (&root);
  view->offset_bytes = offset_bytes;
  return view;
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
      (allocation = adopt (work->runtime, memory, error)) == NULL)
    return NULL;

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

  clx_allocation_share (allocation);
  return allocation->handle.raw;
}

GObject *
clx_memory_get_cl_owner (ClxMemory *self)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);

  locker = g_mutex_locker_new (&self->lock);
  return self->allocation != NULL
             ? g_atomic_pointer_get (&clx_allocation_get_root (self->allocation)->owner)
             : NULL;
}

GObject *
clx_memory_offer_cl_owner (ClxMemory *self, GObject *owner, GError **error)
{
  g_autoptr (ClxAllocation) allocation = NULL;
  ClxAllocation *root;

  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);
  g_return_val_if_fail (G_IS_OBJECT (owner), NULL);

  allocation = clx_memory_ref_own_allocation (self, error);
  if (allocation == NULL)
    return NULL;

  root = clx_allocation_get_root (allocation);
  clx_allocation_share (root);
  g_object_ref (owner);
  if (g_atomic_pointer_compare_and_exchange (&root->owner, NULL, owner))
    clx_owner_thread_init (&root->owner_thread);
  else
    g_object_unref (owner);
  return root->owner;
}
