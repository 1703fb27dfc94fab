#pragma once

#include "clexec/runtime/clx-types-private.h"
#include "clexec/runtime/schedule/clx-event.h"

G_BEGIN_DECLS

typedef enum
{
  CLX_RECORD_PENDING,   /* on the host */
  CLX_RECORD_SUBMITTED, /* its driver event ends after all of its commands */
  CLX_RECORD_DONE,      /* the device has drained; the error is final */
} ClxRecordState;

typedef enum
{
  CLX_RECORD_AWAITABLE,
  CLX_RECORD_BLANK,    /* acquired by the application, and no work has taken it yet */
  CLX_RECORD_PROMISED, /* to work that is not in the schedule yet */
} ClxRecordFilling;

/* The host's side of an event. The core's lock guards changes of state, error, work, listeners,
 * causes and watched; state and error are also read atomically. The driver's side is set once,
 * before anyone else can see it. */
struct _ClxRecord
{
  ClxCore *core; /* kept alive by whoever has the record */
  GList link;    /* in the pool */
  int n_refs;
  int n_holders; /* events and lists of the application */
  int n_sleepers;

  int state; /* ClxRecordState */
  GError *error;
  int cancelled;
  ClxEventKind kind;
  int filling;      /* ClxRecordFilling; atomic */
  gboolean is_mark; /* it is one command within some work */
  char *name;

  ClxWork *work; /* until that has submitted */
  GSList *listeners;
  GPtrArray *causes; /* of ClxRecord: earlier commands whose failure is also this one's */
  gboolean watched;

  /* For the throttle of its scope, under the core's lock. */
  gint64 admitted_us;
  gboolean is_paced, holds_up_work;

  cl_event event;
  gboolean is_foreign; /* the event is of other OpenCL code, and on no queue of ours */
  ClxQueue *queue;
  guint64 serial;        /* its place on the queue */
  guint alerts;          /* a bit for each way in which the driver was asked to tell of the end */
  gint64 first_sleep_us; /* atomic */
  int wait_status;       /* the failure that a blocking wait reported; atomic */
  gboolean timed;
  gint64 enqueued_us;
  gboolean has_span;
  gint64 start_ns, end_ns;
  guint64 peeked;
};

typedef void (*ClxRecordFunc) (ClxRecord *record, gpointer data);

ClxRecord *clx_record_ref (ClxRecord *self);
void clx_record_unref (ClxRecord *self);

/* A reference of the application's, which also keeps the context open. A user event that loses its
 * last one can never be set, so it fails. */
ClxRecord *clx_record_hold (ClxRecord *self);
void clx_record_drop (ClxRecord *self);

static inline ClxRecordState
clx_record_get_state (ClxRecord *self)
{
  return g_atomic_int_get (&self->state);
}

static inline const GError *
clx_record_get_error (ClxRecord *self)
{
  return g_atomic_pointer_get (&self->error);
}

/* Asks the driver, and returns whether the record is done. */
gboolean clx_record_poll (ClxRecord *self);

/* Moves on to @state, unless it is there already, and takes over @error, which may be NULL. */
gboolean clx_record_advance (ClxRecord *self, ClxRecordState state, GError *error);

/* Calls @func once, on any thread and with no lock held, when the record has reached @state. */
void clx_record_listen (ClxRecord *self, ClxRecordState state, ClxRecordFunc func, gpointer data);

/* The error for work that waited for the failed @self. */
GError *clx_record_new_dependency_error (ClxRecord *self);

/* When a finished command from a timed lane started and ended, in nanoseconds on the device's
 * clock, counted from the creation of the context. */
gboolean clx_record_get_span (ClxRecord *self, gint64 *start_ns, gint64 *end_ns, GError **error);
gboolean clx_record_query_time (ClxRecord *self, cl_profiling_info which, gint64 *time_ns,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxRecord, clx_record_unref)

G_END_DECLS
