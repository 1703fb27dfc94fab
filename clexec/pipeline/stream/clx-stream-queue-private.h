#pragma once

#include "clexec/pipeline/run/clx-run-private.h"
#include "clexec/pipeline/stream/clx-stream-item.h"
#include "clexec/plan/launch/clx-balance-private.h"

/* The state behind a ClxStream: its items as tickets (clx-stream-queue.c), their runs on devices
 * (clx-stream-attempt.c), and the calls that wait for them (clx-stream-request.c).
 *
 * It has no thread. Whoever changes something, be it a caller or the thread that sees a run end,
 * takes all steps that follow from it. None of them blocks, or looks at all tickets or calls. */

#define CLX_DEVICE_DEPTH 3

typedef struct _ClxAttempt ClxAttempt;

/* What the queue knows of a call that waits. An async one has a source only from when it may be
 * able to end, since a main context looks at all of its sources on every turn. */
typedef struct
{
  GTask *task;            /* NULL if the call blocks */
  GDestroyNotify on_wake; /* gets the waiter, in the task's main context */
  GSource *completion;
  GError *error;
} ClxStreamWaiter;

typedef enum
{
  CLX_TICKET_OUTSIDE, /* not pushed yet, or refused, dropped or pulled */
  CLX_TICKET_HELD,    /* its push waits for room */
  CLX_TICKET_COPYING, /* its push waits for the copy of its arrays */
  CLX_TICKET_BLOCKED, /* it waits for earlier work on its memory */
  CLX_TICKET_READY,   /* it waits for a device */
  CLX_TICKET_RUNNING,
  CLX_TICKET_DONE,
} ClxTicketState;

/* One item on its way. It is a reference-counted box. */
typedef struct
{
  ClxTicketState state;
  GList link;         /* among the held or the admitted */
  GList waiting_link; /* among the waiting */
  guint64 serial;     /* counts pushes from 1 */
  guint64 index;      /* counts admissions from 0 */
  ClxInputs *inputs;  /* NULL once it is done */
  ClxRunFlags flags;
  ClxStreamWaiter *push;    /* until that has its outcome */
  gboolean blocks;          /* the push has a thread, which makes the copy */
  gboolean ignores_results; /* results that wait to be pulled do not count against its room */
  ClxAttempt *reserved;     /* holds its place in the order of work on its memory; or NULL */
  guint64 running_on;       /* a bit for each device */
  guint64 failed_on;
  gint64 start_us;
  guint device; /* that gave the outcome */
  ClxPipelineResult *result;
  GError *error;
} ClxTicket;

/* It is a reference-counted box. */
typedef struct
{
  GMutex lock; /* guards all below, and the tickets, attempts and requests */
  GCond changed;
  GQueue after_unlock;
  ClxNotice on_close; /* has a function while it watches the pipeline */

  /* Tickets, in the order pushed. */
  GQueue held;
  GQueue admitted;
  GQueue waiting;     /* those of the admitted that are copying or ready */
  GQueue to_copy;     /* those of async pushes, each with a reference; the first is under way */
  guint n_unfinished; /* of the admitted */
  guint n_ignoring_results; /* of the held */
  guint64 n_pushed;
  guint64 n_admitted;
  guint64 last_ready;  /* the serial of the newest ticket that has been blocked or ready */
  guint64 last_needed; /* and of the newest that other work waits for */

  GQueue attempts;    /* that run */
  gint64 takeover_us; /* when an idle device is to run the oldest item too, or 0 */
  gboolean has_timer;

  /* The waiters of async calls, oldest first. */
  GQueue pulls;
  GQueue closes;

  guint capacity; /* 0 to go by the number of devices */
  gboolean latest_only;
  gboolean copies_inputs;
  gboolean is_ended;
  gboolean is_closed;
  gboolean is_abandoned;

  /* The threads that have pushed and pulled: NULL, the only one, or the queue for several. */
  gpointer pusher;
  gpointer puller;

  ClxScope *scope; /* of the items with memory among their inputs */
  guint n_devices;
  ClxPipelineState *states[CLX_MAX_STREAM_DEVICES];
  ClxLoad loads[CLX_MAX_STREAM_DEVICES];
  guint strikes[CLX_MAX_STREAM_DEVICES]; /* items in a row that failed there but not elsewhere */
} ClxStreamQueue;

/* @state is NULL for a stream that has no working pipeline. */
ClxStreamQueue *clx_stream_queue_new (ClxPipelineState *state);
void clx_stream_queue_unref (ClxStreamQueue *self);

/* Cancels the items that write none of the application's memory, and drops the application's
 * reference. */
void clx_stream_queue_abandon (ClxStreamQueue *self);

void clx_stream_queue_lock (ClxStreamQueue *self);
void clx_stream_queue_unlock (ClxStreamQueue *self);

/* For what may call back or free the application's data. Unlocking makes these calls, in order. */
void clx_stream_queue_after_unlock (ClxStreamQueue *self, GDestroyNotify func, gpointer data);

/* Admits what has room, starts what has a device, and wakes the calls that can end. Call it after
 * any change. */
void clx_stream_queue_update_locked (ClxStreamQueue *self);

/* From now on, closing the pipeline updates the queue. Needs a working one, and may be repeated. */
void clx_stream_queue_watch_locked (ClxStreamQueue *self);

guint clx_stream_queue_get_capacity_locked (ClxStreamQueue *self);
gboolean clx_stream_queue_is_full_locked (ClxStreamQueue *self);
gboolean clx_stream_queue_is_empty_locked (ClxStreamQueue *self);
gboolean clx_stream_queue_is_drained_locked (ClxStreamQueue *self);
gboolean clx_stream_queue_check_locked (ClxStreamQueue *self, GError **error);
ClxTicket *clx_stream_queue_peek_result_locked (ClxStreamQueue *self);
void clx_stream_waiter_wake_locked (ClxStreamWaiter *self);

/* Takes over @inputs, or else @error, which is then the item's outcome. */
ClxTicket *clx_ticket_new (ClxInputs *inputs, ClxRunFlags flags, GError *error);
void clx_ticket_unref (ClxTicket *ticket);

/* The only way to change a ticket's state. It enters the queue as held. */
void clx_stream_queue_move_locked (ClxStreamQueue *self, ClxTicket *ticket, ClxTicketState state);

/* Takes a held ticket out again, and fails its push with @error, which it takes over. */
void clx_stream_queue_refuse_locked (ClxStreamQueue *self, ClxTicket *ticket, GError *error);

/* Copies the arrays of a ticket that waits for it. The lock is free meanwhile. */
void clx_stream_queue_copy_locked (ClxStreamQueue *self, ClxTicket *ticket);

/* Gives a ticket with memory among its inputs its place in the schedule, or else an error. */
void clx_attempt_reserve_locked (ClxStreamQueue *queue, ClxTicket *ticket);

/* These are for a reserved attempt. The first makes it use the ticket's new inputs. */
void clx_attempt_renew_inputs_locked (ClxAttempt *self);
void clx_attempt_resume_locked (ClxAttempt *self);
void clx_attempt_cancel_locked (ClxAttempt *self);

/* Runs one more ticket, or fails it. FALSE if none can start now. */
gboolean clx_attempts_start_next_locked (ClxStreamQueue *queue);
void clx_attempts_cancel_needless_locked (ClxStreamQueue *queue);

typedef enum
{
  CLX_STREAM_PUSH,
  CLX_STREAM_PULL,
  CLX_STREAM_CLOSE,
} ClxStreamCall;

/* A push takes over @ticket, which is NULL for the others. A pull gives a ClxStreamItem, or NULL
 * without an error at the end; the others give TRUE as a pointer. The async form takes over @task.
 */
gpointer clx_stream_request (ClxStreamQueue *queue, ClxStreamCall call, ClxTicket *ticket,
                             GCancellable *cancellable, GError **error);
void clx_stream_request_async (ClxStreamQueue *queue, ClxStreamCall call, ClxTicket *ticket,
                               GTask *task);
