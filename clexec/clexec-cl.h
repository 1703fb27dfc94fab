#pragma once

#include <CL/cl.h>
#include <clexec/clexec.h>

G_BEGIN_DECLS

/* For C code that uses OpenCL itself. Handles that these functions are given are retained, and
 * those that they return are borrowed: retain them to keep them beyond the object or its close. */

/* A context that shares the cl_context and device of @queue, which must run in order. */
CLX_AVAILABLE_IN_1_0
ClxContext *clx_context_new_from_cl (cl_command_queue queue, GError **error);

CLX_AVAILABLE_IN_1_0
cl_device_id clx_device_get_cl_device (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
cl_context clx_context_get_cl_context (ClxContext *self, GError **error);

/* The adopted queue, or clexec's own for untimed launches. clexec uses other queues too and holds
 * some work on the host, so commands put here directly are not ordered with its work: either
 * synchronize the context first, or use clx_context_enqueue_cl(). */
CLX_AVAILABLE_IN_1_0
cl_command_queue clx_context_get_cl_queue (ClxContext *self, GError **error);

/* A buffer over @memory. Work on it follows what the context's queue has been given so far. */
CLX_AVAILABLE_IN_1_0
ClxBuffer *clx_buffer_new_from_cl (ClxContext *context, cl_mem memory, const char *element_type,
                                   const gsize *shape, gsize n_axes, GError **error);

/* It may be larger than the shape. Empty memory has none, and gives NULL without an error. */
CLX_AVAILABLE_IN_1_0
cl_mem clx_memory_get_cl_mem (ClxMemory *self, GError **error);

/* An event for wait lists. Work that waits for it is held on the host until it has ended. */
CLX_AVAILABLE_IN_1_0
ClxEvent *clx_event_new_from_cl (ClxContext *context, cl_event event, GError **error);

/* CLX_ERROR_NOT_AVAILABLE for a user event, and for work that the driver has not been given. */
CLX_AVAILABLE_IN_1_0
cl_event clx_event_get_cl_event (ClxEvent *self, GError **error);

/* Puts commands on the in-order @queue, and does not keep it. */
typedef gboolean (*ClxEnqueueClFunc) (cl_command_queue queue, gpointer user_data, GError **error);

/* Gives other OpenCL code its turn on @memories, in order with all of clexec's work on them. @func
 * runs before this returns or, if the work is held, later on another thread. @destroy runs in the
 * caller's thread or main context, whether or not @func did. Returns the event of the commands. */
CLX_AVAILABLE_IN_1_0
ClxEvent *clx_context_enqueue_cl (ClxContext *self, ClxMemory *const *memories, gsize n_memories,
                                  ClxEventList *wait_list, ClxEnqueueClFunc func,
                                  gpointer user_data, GDestroyNotify destroy, GError **error);

G_END_DECLS
