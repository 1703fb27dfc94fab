#pragma once

#include "clexec/runtime/program/clx-binary-private.h"

/* PoCL keeps the private arrays of a whole work-group on the stack of one thread, reports no size
 * for them, and crashes if they do not fit. Other CPU drivers get modest groups too. */

/* The largest group that clexec may choose for a kernel: the driver's limit, or less. */
gsize clx_stack_limit_group (ClxBinary *binary, guint index);

/* Refuses a group of @n_items that cannot fit. */
gboolean clx_stack_check_group (ClxBinary *binary, guint index, guint64 n_items, GError **error);
