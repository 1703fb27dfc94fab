#pragma once

#include "clexec/engine/clx-binding-private.h"
#include "clexec/engine/clx-checker-private.h"
#include "clexec/plan/launch/clx-work-size-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"

/* A launcher launches one kernel, for one thread at a time. It has its own copy of the driver's
 * kernel and remembers the arguments, so launching again sets only what changed. It also owns the
 * choice of the local size: padding awkward ranges, and tuning. */
typedef struct _ClxLauncher ClxLauncher;

typedef enum
{
  CLX_LAUNCHER_FLAGS_NONE = 0,

  /* A generated kernel that ignores items beyond its range, and works with any local size. */
  CLX_LAUNCHER_FLAGS_GUARDS_ITSELF = 1 << 0,

  /* Each launch may have another range, so none is tuned or given a local size of its own. */
  CLX_LAUNCHER_FLAGS_RANGE_CHANGES = 1 << 1,
} ClxLauncherFlags;

ClxLauncher *clx_launcher_new (ClxKernel *kernel, ClxLauncherFlags flags);
void clx_launcher_free (ClxLauncher *self);

/* Before all else: makes it launch the instrumented copy of @kernel, which must outlive it. Each
 * launch then needs a lane that is not shared, and blocks until it has ended; nothing is tuned.
 * @observed is NULL, or has room for every parameter. May compile. */
gboolean clx_launcher_enable_checks (ClxLauncher *self, ClxKernel *kernel, ClxLogArgument *observed,
                                     GError **error);

/* NULL unless checks are enabled and the kernel has such a copy. It must be told the true size of
 * each buffer. */
ClxChecker *clx_launcher_get_checker (ClxLauncher *self);

/* Arguments stay until they are set again, and must have passed clx-argument-private.h. The
 * launcher holds no reference to an allocation, which may be NULL; set it anew for each work. */
void clx_launcher_set_bytes (ClxLauncher *self, guint index, gconstpointer bytes);
void clx_launcher_set_allocation (ClxLauncher *self, guint index, ClxAllocation *allocation);
void clx_launcher_set_local (ClxLauncher *self, guint index, gsize size_bytes);
void clx_launcher_set_sampler (ClxLauncher *self, guint index, ClxSamplerMode mode);

/* The checks of clx_launcher_set_range(), which also fill in a required local size. */
gboolean clx_kernel_check_range (ClxKernel *kernel, ClxRange *range, GError **error);

/* Whether launching this range returns at once: the launcher has done it before, so that nothing is
 * compiled, and the kernel does not print, which Intel's GPU driver waits for. */
gboolean clx_launcher_is_warm (ClxLauncher *self, const ClxRange *range);

/* Checks the range against the kernel and the device, and settles how to launch it. May compile. */
gboolean clx_launcher_set_range (ClxLauncher *self, const ClxRange *range, GError **error);

/* Whether the tuner would like the next launch to be on a timed lane. With @eager it does until it
 * has settled, whatever that costs; otherwise only once the kernel has been used enough to pay. */
gboolean clx_launcher_wants_timing (ClxLauncher *self, gboolean eager);

/* An eager tuning starts no run after this time. The next, or later launches, go on with it. */
#define CLX_TUNING_US (3 * G_TIME_SPAN_SECOND)

/* Launches, after a check of local and constant memory. An empty range launches nothing. */
gboolean clx_launcher_submit (ClxLauncher *self, ClxWork *work, guint lane, ClxFence **mark,
                              GError **error);

/* Room for the caller to note the last launch that it has found to fit its buffers. */
GByteArray *clx_launcher_get_last_fit (ClxLauncher *self);

/* The range with the local size of the last launch. */
const ClxRange *clx_launcher_get_range (ClxLauncher *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxLauncher, clx_launcher_free)
