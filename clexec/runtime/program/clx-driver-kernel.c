#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-compile-private.h"
#include "clexec/runtime/program/clx-driver-kernel-private.h"
#include "clexec/runtime/program/clx-width-order-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

struct _ClxDriverKernel
{
  ClxBinary *binary;
  ClxHandle handle;
  const char *name;
  ClxWidthOrder *order; /* or NULL */
};

typedef struct
{
  cl_kernel kernel;
  const ClxRange *range;
  ClxWidthOrder *order;
} Launch;

/* See clx_inspect_add_spare_parameters(). */
static cl_int
set_spare_parameter (cl_kernel kernel)
{
  cl_uint n_parameters = 0;
  cl_int status =
      clGetKernelInfo (kernel, CL_KERNEL_NUM_ARGS, sizeof n_parameters, &n_parameters, NULL);

  return status == CL_SUCCESS && n_parameters == 1 ? clSetKernelArg (kernel, 0, 1, "") : status;
}

ClxDriverKernel *
clx_driver_kernel_new (ClxBinary *binary, guint index, GError **error)
{
  const ClxSignature *signature = binary->signatures->pdata[index];
  const char *name = signature->name;
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (binary->runtime, error);
  g_auto (cl_kernel) kernel = NULL;
  ClxDriverKernel *self;
  cl_int status;

  if (use == NULL)
    return NULL;

  kernel = clx_create_kernel (binary->program.raw, name, &status);
  if (status == CL_SUCCESS && signature->n_parameters == 0)
    status = CLX_DRIVER (set_spare_parameter (kernel));
  if (!clx_check (status, error, "create the kernel %s()", name))
    return NULL;

  self = g_new (ClxDriverKernel, 1);
  self->binary = clx_binary_ref (binary);
  self->name = name;
  self->order = clx_width_order_get (binary, index);
  clx_handle_track (&binary->runtime->handles, &self->handle, g_steal_pointer (&kernel),
                    clx_release_kernel);
  return self;
}

void
clx_driver_kernel_free (ClxDriverKernel *self)
{
  if (clx_process_is_forked ())
    return;

  clx_handle_drop (&self->binary->runtime->handles, &self->handle);
  clx_binary_unref (self->binary);
  g_free (self);
}

gboolean
clx_driver_kernel_set_bytes (ClxDriverKernel *self, guint index, gconstpointer bytes,
                             gsize size_bytes, GError **error)
{
  return clx_check (CLX_DRIVER (clSetKernelArg (self->handle.raw, index, size_bytes, bytes)), error,
                    "set parameter %u of %s()", index + 1, self->name);
}

gboolean
clx_driver_kernel_set_allocation (ClxDriverKernel *self, guint index, ClxAllocation *allocation,
                                  GError **error)
{
  cl_mem memory = allocation != NULL ? allocation->handle.raw : NULL;

  return clx_driver_kernel_set_bytes (self, index, &memory, sizeof memory, error);
}

gboolean
clx_driver_kernel_set_sampler (ClxDriverKernel *self, guint index, ClxSamplerMode mode,
                               GError **error)
{
  cl_sampler sampler = clx_sampler_mode_get_handle (mode, self->binary->runtime, error);

  return sampler != NULL &&
         clx_driver_kernel_set_bytes (self, index, &sampler, sizeof sampler, error);
}

static cl_int
enqueue_launch (const ClxCommand *command, gconstpointer data)
{
  const Launch *launch = data;
  const ClxRange *range = launch->range;
  gboolean has_offset = (range->offset[0] | range->offset[1] | range->offset[2]) != 0;

  return clEnqueueNDRangeKernel (command->queue, launch->kernel, range->n_dims,
                                 has_offset ? range->offset : NULL, range->global, range->local,
                                 command->n_waits, command->waits, command->event);
}

static cl_int
enqueue_in_order (const ClxCommand *command, gconstpointer data)
{
  const Launch *launch = data;

  return clx_width_order_enqueue (launch->order, launch->range, command, enqueue_launch, launch);
}

gboolean
clx_driver_kernel_launch (ClxDriverKernel *self, ClxWork *work, guint lane, const ClxRange *range,
                          ClxFence **mark, GError **error)
{
  Launch launch = { self->handle.raw, range, self->order };

  return clx_work_emit (work, lane, self->order != NULL ? enqueue_in_order : enqueue_launch,
                        &launch, clx_range_get_n_items (range), mark, "launch", self->name, error);
}
