#pragma once

#include "clexec/clexec-cl.h"
#include "clexec/runtime/schedule/clx-work-private.h"

/* The application's function for a call stage, with its data. That is destroyed in the thread that
 * made the callback. */
typedef struct _ClxCallback ClxCallback;

ClxCallback *clx_callback_new (ClxCallStageFunc func, gpointer user_data, GDestroyNotify destroy);
void clx_callback_free (ClxCallback *self);

/* Runs the function with the queue of @lane. It follows all other calls of the runtime, on the host
 * and on the device, as libraries keep kernels and scratch memory between their calls. The time of
 * @mark, which may be NULL, is that of all its commands. */
gboolean clx_work_call (ClxWork *self, guint lane, const ClxCallback *callback,
                        const ClxCallBuffer *buffers, gsize n_buffers, ClxFence **mark,
                        GError **error);
