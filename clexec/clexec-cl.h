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

/* A buffer over @memory. Work on it follows what the context's queue has been given so far.
 * Buffers over the same cl_mem, or over its sub-buffers, are ordered as views are. */
CLX_AVAILABLE_IN_1_0
ClxBuffer *clx_buffer_new_from_cl (ClxContext *context, cl_mem memory, const char *element_type,
                                   const gsize *shape, gsize n_axes, GError **error);

/* It may be larger than the shape. Empty memory has none, and gives NULL without an error. From
 * then on the pool does not reuse it. */
CLX_AVAILABLE_IN_1_0
cl_mem clx_memory_get_cl_mem (ClxMemory *self, GError **error);

/* An owner stands for other code's hold on the memory, and all views of it have the same. The first
 * that is offered is kept until no object or work has the memory, and is then released in the
 * caller's thread or main context. Both return that one; the getter gives NULL if there is none.
 * Since: 1.1 */
CLX_AVAILABLE_IN_1_1
GObject *clx_memory_offer_cl_owner (ClxMemory *self, GObject *owner, GError **error);
CLX_AVAILABLE_IN_1_1
GObject *clx_memory_get_cl_owner (ClxMemory *self);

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

/* For code that keeps to queues of its own, none of which may be the context's. Neither blocks.
 *
 * The first holds later work on @memories until @events have ended. It fails if one has failed by
 * then. Closing waits for such work, unless the event is a user event.
 *
 * The second returns an event, for the caller to release, that ends after all work on @memories
 * that was issued so far. While some of that is held, it is a user event, which never fails.
 * Since: 1.1 */
CLX_AVAILABLE_IN_1_1
gboolean clx_context_wait_for_cl (ClxContext *self, ClxMemory *const *memories, gsize n_memories,
                                  const cl_event *events, gsize n_events, GError **error);
CLX_AVAILABLE_IN_1_1
cl_event clx_context_mark_cl (ClxContext *self, ClxMemory *const *memories, gsize n_memories,
                              GError **error);

/* A pipeline's buffer in one call. @memory may be larger than the shape, and is NULL if that is
 * empty. Since: 1.1 */
typedef struct
{
  cl_mem memory;
  const char *element_type;
  const gsize *shape;
  gsize n_axes;
} ClxCallBuffer;

/* Puts commands on the in-order @queue, and need not wait for them. @buffers has one for each name
 * in the stage's reads, and then for each in its writes. It keeps none of these. It runs in any
 * thread, and cannot give its context work or wait for it. Since: 1.1 */
typedef gboolean (*ClxCallStageFunc) (cl_command_queue queue, const ClxCallBuffer *buffers,
                                      gsize n_buffers, gpointer user_data, GError **error);

/* Adds a stage that gives other OpenCL code its turn. @reads and @writes are NULL-terminated, or
 * NULL. A buffer that is only in @writes must be written in full, unless an earlier stage has. If
 * @func fails, the run fails with its error. A context makes one call at a time, whose commands
 * follow those of the last. @destroy runs in the caller's thread or main context, once no builder
 * or pipeline has the stage. Since: 1.1 */
CLX_AVAILABLE_IN_1_1
void clx_pipeline_builder_add_call (ClxPipelineBuilder *self, const char *name,
                                    const char *const *reads, const char *const *writes,
                                    ClxCallStageFunc func, gpointer user_data,
                                    GDestroyNotify destroy);

/* For an interpreter that is about to end: waits for the functions of call stages that are running,
 * and makes all later calls in the process fail. Since: 1.1 */
CLX_AVAILABLE_IN_1_1
void clx_stop_call_stages (void);

G_END_DECLS
