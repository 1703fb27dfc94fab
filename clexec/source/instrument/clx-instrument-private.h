#pragma once

#include "clexec/source/instrument/clx-fault-log-private.h"
#include "clexec/source/parse/clx-syntax-private.h"

#define CLX_CHECKED_KERNEL_NAME "clxc_kernel"

/* A copy of a kernel that makes no access outside its memory, and notes each attempt in a fault
 * log, which is its last parameter. Fills in @log, which borrows from @unit. Fails with a clause
 * that says what is in the way. */
char *clx_instrument (const ClxTranslationUnit *unit, const char *kernel_name, gboolean observes,
                      ClxFaultLog *log, GError **error);
