/* Orders the commands of other OpenCL code with clexec's work. */

#include "clexec/clexec-cl.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"

/* A marker on an idle queue ends within this time, which spares the work two changes of thread. */
#define FOREIGN_SPIN_US 100

typedef struct
{
  ClxEnqueueClFunc func;
  gpointer user_data;
  GDestroyNotify destroy;
} Turn;

/* A user event that stands for held work. While it is open the memory keeps its order, also if it
 * is adopted anew, so no work on that memory needs to wait for the event itself. */
typedef struct
{
  cl_event event;
  GPtrArray *roots; /* of ClxAllocation, or NULL */
} Promise;

static ClxFence *
adopt_event (ClxRuntime *runtime, cl_event event, GError **error)
{
  ClxFence *fence;

  if (!clx_check (CLX_DRIVER (clRetainEvent (event)), error, "adopt an event"))
    return NULL;

  fence = clx_fence_acquire (runtime);
  fence->event = event;
  fence->is_foreign = TRUE;
  clx_fence_advance (fence, CLX_FENCE_SUBMITTED, NULL);
  return fence;
}

ClxEvent *
clx_event_new_from_cl (ClxContext *context, cl_event event, GError **error)
{
  g_autoptr (ClxFence) fence = NULL;

  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (event != NULL, NULL);

  if (!clx_scope_check (clx_context_get_scope (context), error) ||
      (fence = adopt_event (clx_context_get_runtime (context), event, error)) == NULL)
    return NULL;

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
claim_all (ClxWork *work, ClxMemory *const *memories, gsize n_memories, GError **error)
{
  for (gsize i = 0; i < n_memories; i++)
    {
      g_autoptr (ClxAllocation) allocation =
          clx_memory_ref_allocation (memories[i], work->runtime, error);

      if (allocation == NULL)
        {
          g_prefix_error (error, "Memory %zu is to be used, but ", i + 1);
          return FALSE;
        }
      clx_work_claim (work, allocation, TRUE);
    }

  return TRUE;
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
  if (!claim_all (work, memories, n_memories, error) || !clx_work_wait_for (work, wait_list, error))
    return NULL;

  event = clx_event_new_for_fence (clx_work_get_fence (work));
  return clx_work_enqueue (g_steal_pointer (&work), CLX_START_HERE, error)
             ? g_steal_pointer (&event)
             : NULL;
}

static gboolean
submit_nothing (ClxWork *work, gpointer data, GError **error)
{
  return TRUE;
}

/* A command may not start before its queue is flushed. A user event has none. */
static gboolean
flush_for (ClxFence *fence, GError **error)
{
  cl_command_queue queue;

  if (!clx_check (CLX_DRIVER (clGetEventInfo (fence->event, CL_EVENT_COMMAND_QUEUE, sizeof queue,
                                              &queue, NULL)),
                  error, "adopt an event"))
    return FALSE;

  fence->ends_unaided = queue != NULL;
  return queue == NULL || clx_check (CLX_DRIVER (clFlush (queue)), error, "start a command");
}

static gboolean
hold_for (ClxWork *work, cl_event event, gint64 until_us, GError **error)
{
  g_autoptr (ClxFence) fence = adopt_event (work->runtime, event, error);

  if (fence == NULL || (!clx_fence_poll (fence) && !flush_for (fence, error)))
    return FALSE;

  while (!clx_fence_poll (fence) && g_get_monotonic_time () < until_us)
    g_thread_yield ();

  if (clx_fence_get_state (fence) != CLX_FENCE_DONE)
    clx_work_add_dependency (work, fence);
  else if (clx_fence_get_error (fence) != NULL)
    {
      g_propagate_error (error, clx_fence_new_dependency_error (fence));
      return FALSE;
    }

  return TRUE;
}

gboolean
clx_context_wait_for_cl (ClxContext *self, ClxMemory *const *memories, gsize n_memories,
                         const cl_event *events, gsize n_events, GError **error)
{
  static const ClxWorkClass hold_class = { submit_nothing };
  gint64 until_us = g_get_monotonic_time () + FOREIGN_SPIN_US;
  g_autoptr (ClxWork) work = NULL;

  g_return_val_if_fail (CLX_IS_CONTEXT (self), FALSE);
  g_return_val_if_fail (memories != NULL || n_memories == 0, FALSE);
  g_return_val_if_fail (events != NULL || n_events == 0, FALSE);

  work = clx_work_new (clx_context_get_scope (self), &hold_class, 0, error);
  if (work == NULL || !claim_all (work, memories, n_memories, error))
    return FALSE;

  for (gsize i = 0; i < n_events; i++)
    if (!hold_for (work, events[i], until_us, error))
      return FALSE;

  return work->dependencies == NULL ||
         clx_work_enqueue (g_steal_pointer (&work), CLX_START_HERE, error);
}

/* A lane that gets no command ends in a marker. */
static gboolean
submit_marker (ClxWork *work, gpointer data, GError **error)
{
  return clx_work_open_lanes (work, 1, FALSE, NULL, error);
}

/* Drivers hang or abort on a failed event, so it completes however the work ended. Nobody is left
 * to tell if the driver refuses. */
static void
keep_promise (ClxFence *fence, gpointer data)
{
  g_autofree Promise *promise = data;
  g_autoptr (GPtrArray) roots = promise->roots;
  g_auto (cl_event) event = promise->event;

  CLX_DRIVER (clSetUserEventStatus (event, CL_COMPLETE));
}

cl_event
clx_context_mark_cl (ClxContext *self, ClxMemory *const *memories, gsize n_memories, GError **error)
{
  static const ClxWorkClass marker_class = { submit_marker };
  g_autoptr (ClxRuntimeUse) use = NULL;
  g_autoptr (ClxFence) fence = NULL;
  g_autoptr (ClxWork) work = NULL;
  g_autoptr (GPtrArray) roots = NULL;
  g_auto (cl_event) event = NULL;
  cl_int status;

  g_return_val_if_fail (CLX_IS_CONTEXT (self), NULL);
  g_return_val_if_fail (memories != NULL || n_memories == 0, NULL);

  work = clx_work_new (clx_context_get_scope (self), &marker_class, 0, error);
  if (work == NULL || !claim_all (work, memories, n_memories, error))
    return NULL;

  for (guint i = 0; i < work->n_claims; i++)
    clx_allocation_add_to (work->claims[i].root, &roots);
  fence = clx_fence_ref (clx_work_get_fence (work));
  if (!clx_work_enqueue (g_steal_pointer (&work), CLX_START_HERE, error) ||
      (use = clx_runtime_enter (fence->runtime, error)) == NULL)
    return NULL;

  if (clx_fence_get_state (fence) != CLX_FENCE_PENDING && fence->event != NULL)
    return clx_check (CLX_DRIVER (clRetainEvent (fence->event)), error, "keep a command's event")
               ? fence->event
               : NULL;

  event = CLX_DRIVER (clCreateUserEvent (fence->runtime->context.raw, &status));
  if (!clx_check (status, error, "create a user event") ||
      !clx_check (CLX_DRIVER (clRetainEvent (event)), error, "keep a user event"))
    return NULL;

  g_clear_pointer (&use, clx_runtime_leave);
  clx_fence_listen (fence, CLX_FENCE_DONE, keep_promise,
                    g_memdup2 (&(Promise){ event, g_steal_pointer (&roots) }, sizeof (Promise)));
  return g_steal_pointer (&event);
}
