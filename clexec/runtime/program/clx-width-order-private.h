#pragma once

#include "clexec/plan/launch/clx-work-size-private.h"
#include "clexec/runtime/program/clx-binary-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"

/* PoCL loads a kernel again for a wider range, or for one with an offset. Then it takes one copy's
 * users for the other's, and aborts if both are running. So on a device that confuses_widths, the
 * launches of one kernel overlap only while the width stays the same. PoCL's width is the
 * longer of x and y, and it may or may not count z. */
typedef struct _ClxWidthOrder ClxWidthOrder;

/* The runtime keeps it. PoCL takes all builds of one text for the same, so they share it. Returns
 * NULL if the device needs none. */
ClxWidthOrder *clx_width_order_get (ClxBinary *binary, guint index);

/* Calls @enqueue for @command, with more events to wait for if need be. Never blocks. */
cl_int clx_width_order_enqueue (ClxWidthOrder *self, const ClxRange *range,
                                const ClxCommand *command, ClxEnqueueFunc enqueue,
                                gconstpointer data);
