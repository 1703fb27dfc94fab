#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"
#include "clexec/runtime/thread/clx-waker-private.h"

G_BEGIN_DECLS

typedef enum
{
  CLX_WAIT_NONE = 0,
  CLX_WAIT_SPIN = 1 << 0,         /* poll without a pause at first: the end may be near */
  CLX_WAIT_CANCELS_WORK = 1 << 1, /* the cancellable stops the record's work too */
} ClxWaitFlags;

/* Blocks until @record is done, however it ended. FALSE if @cancellable, or the work of @on_behalf,
 * was cancelled first. Both may be NULL. */
gboolean clx_wait (ClxRecord *record, ClxWaitFlags flags, GCancellable *cancellable,
                   ClxRecord *on_behalf);

/* Calls @func in the main context of @task, which it takes over, when @record is done or the task
 * is cancelled. */
typedef void (*ClxWaitFunc) (GTask *task, ClxRecord *record, gpointer data);
void clx_wait_async (ClxRecord *record, ClxWaitFlags flags, GTask *task, ClxWaitFunc func,
                     gpointer data);

/* The same for all of @records, which the caller keeps alive until then. */
typedef void (*ClxWaitAllFunc) (GTask *task, gpointer data);
void clx_wait_all_async (GPtrArray *records, GTask *task, ClxWaitAllFunc func, gpointer data);

/* After any wait: the record's error, or G_IO_ERROR_CANCELLED if it has not ended. */
gboolean clx_wait_get_outcome (ClxRecord *record, GError **error);

/* For threads that poll a submitted record: arranges a wake-up where that is cheap, and returns how
 * long to sleep at most, given how long they have waited. */
gint64 clx_wait_prepare_sleep (ClxRecord *record, ClxWaker *waker, gint64 waited_us);

/* Stops the work behind @record, if it still has some to submit. */
void clx_record_cancel (ClxRecord *record);

G_END_DECLS
