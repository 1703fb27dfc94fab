#pragma once

#include "clexec/pipeline/clx-run-private.h"
#include "clexec/pipeline/clx-stream-item.h"
#include "clexec/plan/clx-balance-private.h"

G_BEGIN_DECLS

/* A conveyor is the state behind a ClxStream. The application's threads put tickets on it and take
 * them off (clx-conveyor.c), and a thread of its own runs them (clx-conveyor-thread.c). */

#define CLX_DEVICE_DEPTH 3

typedef enum
{
  CLX_TICKET_HELD,     /* its push waits for room */
  CLX_TICKET_ADMITTED, /* its push waits for the copy of its arrays */
  CLX_TICKET_READY,    /* it runs, or waits for a device */
  CLX_TICKET_DONE,
  CLX_TICKET_GONE, /* pulled or dropped */
} ClxTicketState;

/* One item on its way. It is a reference-counted box. */
typedef struct
{
  ClxTicketState state;
  guint64 index;
  ClxInputs *inputs; /* NULL once it is done */
  ClxRunFlags flags;
  gboolean ignores_results; /* results that wait to be pulled do not count against its room */
  gboolean was_admitted;
  guint64 running_on; /* a bit for each device */
  guint64 failed_on;
  gint64 start_us;
  guint device; /* that gave the outcome */
  ClxPipelineResult *result;
  GError *error;
} ClxTicket;

typedef struct
{
  GMainContext *context;
  GSource *wake_up; /* makes the thread look at the tickets again */

  GMutex lock; /* guards all below, and the tickets */
  GCond changed;
  GQueue waiters; /* of GSource: async calls, oldest first */
  GSList *trash;  /* of tickets, to be dropped once the lock is free */
  GSList *spent;  /* of inputs, likewise */

  GQueue finished; /* the oldest tickets, as far as they are done */
  GQueue tickets;  /* the rest, in the order pushed */
  guint64 n_admitted;
  GQueue attempts;
  guint capacity; /* 0 to go by the number of devices */
  gboolean latest_only;
  gboolean copies_inputs;
  gboolean is_ended;
  gboolean is_closed;
  gboolean has_seen_close; /* of the pipeline, its engine or its context */

  /* The threads that have pushed and pulled: NULL, the only one, or the conveyor for several. */
  gpointer pusher;
  gpointer puller;

  guint n_devices;
  ClxRunner *runners[CLX_MAX_STREAM_DEVICES];
  ClxLoad loads[CLX_MAX_STREAM_DEVICES];
  guint strikes[CLX_MAX_STREAM_DEVICES]; /* items in a row that failed there but not elsewhere */
} ClxConveyor;

typedef enum
{
  CLX_REQUEST_PUSH,
  CLX_REQUEST_PULL,
  CLX_REQUEST_CLOSE,
} ClxRequestKind;

/* A call that may have to wait. */
typedef struct
{
  ClxRequestKind kind;
  ClxTicket *ticket; /* of a push, which the request takes over */
} ClxRequest;

/* @runner is NULL for a stream that has no working pipeline. */
ClxConveyor *clx_conveyor_new (ClxRunner *runner);
void clx_conveyor_unref (ClxConveyor *self);

/* Cancels all work, and drops the application's reference. */
void clx_conveyor_abandon (ClxConveyor *self);

void clx_conveyor_lock (ClxConveyor *self);
void clx_conveyor_unlock (ClxConveyor *self);

/* Admits what has room, and wakes everyone who waits. Call it after any change. */
void clx_conveyor_update_locked (ClxConveyor *self);
guint clx_conveyor_get_capacity_locked (ClxConveyor *self);
gboolean clx_conveyor_is_full_locked (ClxConveyor *self);
gboolean clx_conveyor_check_locked (ClxConveyor *self, GError **error);

/* The ticket has its result or error. */
void clx_conveyor_complete_locked (ClxConveyor *self, ClxTicket *ticket);

/* Needs a working pipeline, and may be repeated. */
void clx_conveyor_start_thread_locked (ClxConveyor *self);

/* Takes over @inputs, or else @error, which is then the item's outcome. */
ClxTicket *clx_ticket_new (ClxInputs *inputs, ClxRunFlags flags, GError *error);
void clx_ticket_unref (ClxTicket *ticket);

/* A pull gives a ClxStreamItem, or NULL without an error at the end. The others give TRUE as a
 * pointer. The async form takes over @task. */
gpointer clx_conveyor_serve (ClxConveyor *self, ClxRequest request, GCancellable *cancellable,
                             GError **error);
void clx_conveyor_serve_async (ClxConveyor *self, ClxRequest request, GTask *task);

G_END_DECLS
