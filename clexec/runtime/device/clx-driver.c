#include "clexec/runtime/device/clx-driver-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

static int one_at_a_time;
static GRecMutex driver_lock; /* guards the driver itself, once one_at_a_time is set */

void
clx_driver_serialize (void)
{
  g_atomic_int_set (&one_at_a_time, TRUE);
}

gboolean
clx_driver_lock (void)
{
  if (G_LIKELY (!g_atomic_int_get (&one_at_a_time)))
    return FALSE;

  g_rec_mutex_lock (&driver_lock);
  return TRUE;
}

void
clx_driver_unlock (gboolean locked)
{
  if (G_UNLIKELY (locked))
    g_rec_mutex_unlock (&driver_lock);
}

static const char *
status_name (cl_int status)
{
#define NAME(status) [-(status)] = #status
  static const char *const names[] = {
    NAME (CL_DEVICE_NOT_FOUND),
    NAME (CL_DEVICE_NOT_AVAILABLE),
    NAME (CL_COMPILER_NOT_AVAILABLE),
    NAME (CL_MEM_OBJECT_ALLOCATION_FAILURE),
    NAME (CL_OUT_OF_RESOURCES),
    NAME (CL_OUT_OF_HOST_MEMORY),
    NAME (CL_PROFILING_INFO_NOT_AVAILABLE),
    NAME (CL_MEM_COPY_OVERLAP),
    NAME (CL_IMAGE_FORMAT_MISMATCH),
    NAME (CL_IMAGE_FORMAT_NOT_SUPPORTED),
    NAME (CL_BUILD_PROGRAM_FAILURE),
    NAME (CL_MAP_FAILURE),
    NAME (CL_MISALIGNED_SUB_BUFFER_OFFSET),
    NAME (CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    NAME (CL_COMPILE_PROGRAM_FAILURE),
    NAME (CL_LINKER_NOT_AVAILABLE),
    NAME (CL_LINK_PROGRAM_FAILURE),
    NAME (CL_DEVICE_PARTITION_FAILED),
    NAME (CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
    NAME (CL_INVALID_VALUE),
    NAME (CL_INVALID_DEVICE_TYPE),
    NAME (CL_INVALID_PLATFORM),
    NAME (CL_INVALID_DEVICE),
    NAME (CL_INVALID_CONTEXT),
    NAME (CL_INVALID_QUEUE_PROPERTIES),
    NAME (CL_INVALID_COMMAND_QUEUE),
    NAME (CL_INVALID_HOST_PTR),
    NAME (CL_INVALID_MEM_OBJECT),
    NAME (CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
    NAME (CL_INVALID_IMAGE_SIZE),
    NAME (CL_INVALID_SAMPLER),
    NAME (CL_INVALID_BINARY),
    NAME (CL_INVALID_BUILD_OPTIONS),
    NAME (CL_INVALID_PROGRAM),
    NAME (CL_INVALID_PROGRAM_EXECUTABLE),
    NAME (CL_INVALID_KERNEL_NAME),
    NAME (CL_INVALID_KERNEL_DEFINITION),
    NAME (CL_INVALID_KERNEL),
    NAME (CL_INVALID_ARG_INDEX),
    NAME (CL_INVALID_ARG_VALUE),
    NAME (CL_INVALID_ARG_SIZE),
    NAME (CL_INVALID_KERNEL_ARGS),
    NAME (CL_INVALID_WORK_DIMENSION),
    NAME (CL_INVALID_WORK_GROUP_SIZE),
    NAME (CL_INVALID_WORK_ITEM_SIZE),
    NAME (CL_INVALID_GLOBAL_OFFSET),
    NAME (CL_INVALID_EVENT_WAIT_LIST),
    NAME (CL_INVALID_EVENT),
    NAME (CL_INVALID_OPERATION),
    NAME (CL_INVALID_GL_OBJECT),
    NAME (CL_INVALID_BUFFER_SIZE),
    NAME (CL_INVALID_MIP_LEVEL),
    NAME (CL_INVALID_GLOBAL_WORK_SIZE),
    NAME (CL_INVALID_PROPERTY),
    NAME (CL_INVALID_IMAGE_DESCRIPTOR),
    NAME (CL_INVALID_COMPILER_OPTIONS),
    NAME (CL_INVALID_LINKER_OPTIONS),
    NAME (CL_INVALID_DEVICE_PARTITION_COUNT),
  };
#undef NAME

  if (status < 0 && status > -(int) G_N_ELEMENTS (names) && names[-status] != NULL)
    return names[-status];

  return "an error of its own";
}

static ClxError
status_code (cl_int status)
{
  switch (status)
    {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
      return CLX_ERROR_OUT_OF_MEMORY;
    case CL_IMAGE_FORMAT_NOT_SUPPORTED:
    case CL_INVALID_IMAGE_FORMAT_DESCRIPTOR:
      return CLX_ERROR_NOT_SUPPORTED;
    case CL_INVALID_BUILD_OPTIONS:
      return CLX_ERROR_BUILD;
    default:
      return CLX_ERROR_DRIVER;
    }
}

void
clx_set_driver_error (GError **error, cl_int status, const char *format, ...)
{
  g_autofree char *action = NULL;
  va_list args;

  va_start (args, format);
  action = g_strdup_vprintf (format, args);
  va_end (args);

  g_set_error (error, CLX_ERROR, status_code (status), "Could not %s: the driver reported %s (%d)",
               action, status_name (status), status);
}

#define DEFINE_RELEASE(name, function)                                                             \
  void clx_release_##name (gpointer handle)                                                        \
  {                                                                                                \
    if (handle != NULL && !clx_process_is_forked ())                                               \
      CLX_DRIVER (function (handle));                                                              \
  }

DEFINE_RELEASE (device, clReleaseDevice)
DEFINE_RELEASE (context, clReleaseContext)
DEFINE_RELEASE (queue, clReleaseCommandQueue)
DEFINE_RELEASE (program, clReleaseProgram)
DEFINE_RELEASE (kernel, clReleaseKernel)
DEFINE_RELEASE (memory, clReleaseMemObject)
DEFINE_RELEASE (sampler, clReleaseSampler)
DEFINE_RELEASE (event, clReleaseEvent)
