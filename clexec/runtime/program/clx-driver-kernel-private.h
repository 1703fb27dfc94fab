#pragma once

#include "clexec/plan/launch/clx-work-size-private.h"
#include "clexec/runtime/memory/clx-sampler-private.h"
#include "clexec/runtime/program/clx-binary-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"

/* The driver's kernel object, which holds arguments and so serves one thread at a time. For use in
 * submit functions. */
typedef struct _ClxDriverKernel ClxDriverKernel;

ClxDriverKernel *clx_driver_kernel_new (ClxBinary *binary, guint index, GError **error);
void clx_driver_kernel_free (ClxDriverKernel *self);

/* NULL @bytes asks for that much local memory. */
gboolean clx_driver_kernel_set_bytes (ClxDriverKernel *self, guint index, gconstpointer bytes,
                                      gsize size_bytes, GError **error);
gboolean clx_driver_kernel_set_allocation (ClxDriverKernel *self, guint index,
                                           ClxAllocation *allocation, GError **error);
gboolean clx_driver_kernel_set_sampler (ClxDriverKernel *self, guint index, ClxSamplerMode mode,
                                        GError **error);

/* @range has a local size. */
gboolean clx_driver_kernel_launch (ClxDriverKernel *self, ClxWork *work, guint lane,
                                   const ClxRange *range, ClxFence **mark, GError **error);
