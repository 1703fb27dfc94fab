#pragma once

#include "clexec/runtime/clx-types-private.h"
#include "clexec/runtime/schedule/clx-event.h"

typedef enum
{
  CLX_FENCE_PENDING,   /* on the host */
  CLX_FENCE_SUBMITTED, /* its driver event ends after all of its commands */
  CLX_FENCE_DONE,      /* the device has drained; the error is final */
} ClxFenceState;

typedef enum
{
  CLX_FENCE_AWAITABLE,
  CLX_FENCE_BLANK,    /* acquired by the application, and no work has taken it yet */
  CLX_FENCE_PROMISED, /* to work that is not in the schedule yet */
} ClxFenceFilling;

/* The host's side of an event. The runtime's lock guards changes of state, error, work, listeners,
 * causes and watched; state and error are also read atomically. The driver's side is set once,
 * before anyone else can see it. */
struct _ClxFence
{
  ClxRuntime *runtime; /* kept alive by whoever has the fence */
  GList link;          /* in the pool */
  int n_refs;
  int n_holders; /* events and lists of the application */
  int n_sleepers;

  int state; /* ClxFenceState */
  GError *error;
  int cancelled;
  ClxEventKind kind;
  int filling;      /* ClxFenceFilling; atomic */
  gboolean is_mark; /* it is one command within some work */
  char *name;

  GList work; /* in the schedule, with the work as its data, until that has submitted */
  GSList *listeners;
  GPtrArray *causes; /* of ClxFence: earlier commands whose failure is also this one's */
  gboolean watched;

  /* For the throttle of its scope, under the runtime's lock. */
  gint64 admitted_us;
  gboolean is_paced, holds_up_work;

  cl_event event;
  gboolean is_foreign;   /* the event is of other OpenCL code, and on no queue of ours */
  gboolean ends_unaided; /* and is known to be a command's, which closing may wait for */
  ClxQueue *queue;
  cl_command_queue unflushed; /* the queue, if the first poll has to flush it; atomic */
  guint64 serial;             /* its place on the queue */
  guint alerts;          /* a bit for each way in which the driver was asked to tell of the end */
  gint64 first_sleep_us; /* atomic */
  int wait_status;       /* the failure that a blocking wait reported; atomic */
  gboolean timed;
  ClxFence *opening; /* an earlier command, at whose end the span starts; or NULL */
  gint64 enqueued_us;
  gboolean has_span;
  gint64 start_ns, end_ns;
  guint64 peeked;
};

typedef void (*ClxFenceFunc) (ClxFence *fence, gpointer data);

ClxFence *clx_fence_ref (ClxFence *self);
void clx_fence_unref (ClxFence *self);

static inline GPtrArray *
clx_fence_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) clx_fence_unref);
}

/* Adds a reference to such an array, which is made if need be. */
static inline void
clx_fence_add_to (ClxFence *self, GPtrArray **fences)
{
  if (*fences == NULL)
    *fences = clx_fence_array_new ();
  g_ptr_array_add (*fences, clx_fence_ref (self));
}

/* A reference of the application's, which also keeps the context open. A user event that loses its
 * last one can never be set, so it fails. */
ClxFence *clx_fence_hold (ClxFence *self);
void clx_fence_drop (ClxFence *self);

static inline ClxFenceState
clx_fence_get_state (ClxFence *self)
{
  return g_atomic_int_get (&self->state);
}

static inline const GError *
clx_fence_get_error (ClxFence *self)
{
  return g_atomic_pointer_get (&self->error);
}

/* Asks the driver, and returns whether the fence is done. */
gboolean clx_fence_poll (ClxFence *self);

/* Moves on to @state, unless it is there already, and takes over @error, which may be NULL. */
gboolean clx_fence_advance (ClxFence *self, ClxFenceState state, GError *error);

/* Once the device has drained: closes the pool, and ends every fence that is left. */
void clx_fence_end_all (ClxRuntime *runtime);

/* Calls @func once, on any thread and with no lock held, when the fence has reached @state. */
void clx_fence_listen (ClxFence *self, ClxFenceState state, ClxFenceFunc func, gpointer data);

/* The error for work that waited for the failed @self. */
GError *clx_fence_new_dependency_error (ClxFence *self);

/* When a finished command from a timed lane started and ended, in nanoseconds on the device's
 * clock, counted from the creation of the context. */
gboolean clx_fence_get_span (ClxFence *self, gint64 *start_ns, gint64 *end_ns, GError **error);
gboolean clx_fence_query_time (ClxFence *self, cl_profiling_info which, gint64 *time_ns,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxFence, clx_fence_unref)
