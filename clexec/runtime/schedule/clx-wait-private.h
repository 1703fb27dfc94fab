#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"

typedef enum
{
  CLX_WAIT_NONE = 0,
  CLX_WAIT_SPIN = 1 << 0,    /* poll without a pause at first: the end may be near */
  CLX_WAIT_DELIVER = 1 << 1, /* take what a worker sends to this thread, such as progress */
  CLX_WAIT_DRAIN = 1 << 2,   /* for the async form: cancelling stops the work, but not the wait */
} ClxWaitFlags;

/* Blocks until @fence is done, however it ended. FALSE if @cancellable, or the work of @on_behalf,
 * was cancelled first. Both may be NULL. */
gboolean clx_wait (ClxFence *fence, ClxWaitFlags flags, GCancellable *cancellable,
                   ClxFence *on_behalf);

/* Calls @func in the main context of @task, which it takes over, when @fence is done or the task
 * is cancelled. @stop, unless it is NULL, is called first, in the thread that cancels. */
typedef void (*ClxStopFunc) (ClxFence *fence);
typedef void (*ClxWaitFunc) (GTask *task, ClxFence *fence, gpointer data);
void clx_wait_async (ClxFence *fence, ClxWaitFlags flags, GTask *task, ClxStopFunc stop,
                     ClxWaitFunc func, gpointer data);

/* The same for all of @fences, which the caller keeps alive until then. */
typedef void (*ClxWaitAllFunc) (GTask *task, gpointer data);
void clx_wait_all_async (GPtrArray *fences, GTask *task, ClxWaitAllFunc func, gpointer data);

/* After any wait: the fence's error, or G_IO_ERROR_CANCELLED if it has not ended. */
gboolean clx_wait_get_outcome (ClxFence *fence, GError **error);
