#pragma once

#include "clexec/runtime/program/clx-driver-kernel-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"
#include "clexec/source/instrument/clx-fault-log-private.h"

/* The instrumented copy of a kernel, or why there is none. It never changes. */
typedef struct
{
  const char *name;  /* of the original */
  ClxBinary *binary; /* or NULL */
  guint index;
  char *obstacle; /* a clause, if there is no binary */
  ClxFaultLog log;
  int has_warned; /* atomic */
} ClxCheckedKernel;

/* Compiles on first use, and fails only for a cause that may pass. @kernel keeps the result. */
ClxCheckedKernel *clx_kernel_get_checked (ClxKernel *kernel, gboolean observes, GError **error);

/* Logs, once for each kernel, that it runs without checks. */
void clx_checked_kernel_warn (ClxCheckedKernel *self, const char *obstacle);

/* A checker launches such a copy and looks at its fault log, for one thread at a time. */
typedef struct
{
  ClxCheckedKernel *checked;
  ClxDriverKernel *kernel; /* which takes the arguments of the original */
  guint8 *head;
  const char **names;
  ClxLogArgument *observed; /* or NULL; gets the arguments of each launch's log */
} ClxChecker;

ClxChecker *clx_checker_new (ClxCheckedKernel *checked, ClxLogArgument *observed, GError **error);
void clx_checker_free (ClxChecker *self);

/* What only the checks need to know of an argument. @name may be NULL, and is borrowed. */
void clx_checker_set_memory (ClxChecker *self, guint index, const char *name, gsize size_bytes);
void clx_checker_set_sampler (ClxChecker *self, guint index, ClxSamplerMode mode);

/* The copy may take smaller groups and more local memory than the original. The second warns if
 * that keeps it from a launch, whose arguments take @local_bytes. */
gsize clx_checker_limit_group (const ClxChecker *self);
gboolean clx_checker_fits (const ClxChecker *self, const ClxRange *range, guint64 local_bytes);

/* Launches on a lane that is not shared, and blocks until the kernel has ended. A fault gives
 * CLX_ERROR_OUT_OF_RANGE, with a clause that starts with its file and line. */
gboolean clx_checker_launch (ClxChecker *self, ClxWork *work, guint lane, const ClxRange *range,
                             ClxFence **mark, GError **error);
