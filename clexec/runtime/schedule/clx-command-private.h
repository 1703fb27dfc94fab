#pragma once

#include "clexec/runtime/schedule/clx-lanes-private.h"

G_BEGIN_DECLS

/* What is passed to a clEnqueue function. */
typedef struct
{
  cl_command_queue queue;
  cl_uint n_waits;
  const cl_event *waits;
  cl_event *event;
  ClxFence *fence; /* that gets the event, or NULL */
} ClxCommand;

typedef cl_int (*ClxEnqueueFunc) (const ClxCommand *command, gconstpointer data);

/* Puts one command on a lane. @n_items is a rough measure of its cost. An error reads
 * "Could not @verb @object". */
gboolean clx_work_emit (ClxWork *self, guint lane, ClxEnqueueFunc enqueue, gconstpointer data,
                        guint64 n_items, ClxFence **mark, const char *verb, const char *object,
                        GError **error);

/* In place of a command with nothing to do: a marker, if a mark is wanted. */
gboolean clx_work_emit_nothing (ClxWork *self, guint lane, ClxFence **mark, GError **error);

G_END_DECLS
