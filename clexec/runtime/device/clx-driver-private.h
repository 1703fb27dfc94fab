#pragma once

#include "clexec/runtime/clx-types-private.h"

/* Every call into OpenCL goes through CLX_DRIVER(), which lets one thread in at a time once a
 * driver that needs it is in use. */
#define CLX_DRIVER(call)                                                                           \
  ({                                                                                               \
    gboolean locked_ = clx_driver_lock ();                                                         \
    __auto_type result_ = (call);                                                                  \
    clx_driver_unlock (locked_);                                                                   \
    result_;                                                                                       \
  })

gboolean clx_driver_lock (void);
void clx_driver_unlock (gboolean locked);
void clx_driver_serialize (void);

/* Every status becomes a GError here. The format says what was being done: "launch blur()". */
#define clx_check(status, error, ...)                                                              \
  ({                                                                                               \
    cl_int status_ = (status);                                                                     \
    G_LIKELY (status_ == CL_SUCCESS) ||                                                            \
        (clx_set_driver_error (error, status_, __VA_ARGS__), FALSE);                               \
  })

void clx_set_driver_error (GError **error, cl_int status, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Each accepts NULL. A handle that the driver refuses to release is beyond anyone's help, so these
 * are the only calls whose status is dropped. */
void clx_release_device (gpointer device);
void clx_release_context (gpointer context);
void clx_release_queue (gpointer queue);
void clx_release_program (gpointer program);
void clx_release_kernel (gpointer kernel);
void clx_release_memory (gpointer memory);
void clx_release_sampler (gpointer sampler);
void clx_release_event (gpointer event);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_command_queue, clx_release_queue, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_program, clx_release_program, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_kernel, clx_release_kernel, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_mem, clx_release_memory, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_event, clx_release_event, NULL)
