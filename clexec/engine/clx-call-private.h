#pragma once

#include "clexec/engine/clx-execution-result.h"
#include "clexec/engine/clx-launch-request-private.h"
#include "clexec/engine/clx-launcher-private.h"

/* One converted argument. */
typedef struct
{
  ClxAllocation *allocation; /* kept by the work */

  gpointer bytes; /* of a value */
  ClxSamplerMode sampler;
  gsize size_bytes;
} ClxBound;

/* A checked request, as the data of the work that launches it. */
typedef struct
{
  ClxKernel *kernel;
  ClxRange range;
  gboolean timed;
  gboolean is_checked;
  gboolean is_unawaited;    /* so a fault is logged, as nobody may look at its event */
  ClxLogArgument *observed; /* or NULL */
  ClxBound arguments[];
} ClxCall;

/* Work with a ClxCall as its data and claims on its memory. @work_class clears the call. */
ClxWork *clx_call_new_work (ClxScope *scope, const ClxWorkClass *work_class,
                            const ClxLaunchRequest *request, GError **error);
void clx_call_clear (gpointer call);

/* Gives @launcher the call's arguments and range. */
gboolean clx_call_apply (const ClxCall *call, ClxLauncher *launcher, GError **error);

/* Launches the call in checked mode, and blocks until it has ended. */
gboolean clx_call_submit_checked (ClxWork *work, gpointer call, GError **error);

/* The kernel's own launcher, which all engines share. */
typedef struct
{
  GMutex lock; /* guards launcher */
  ClxLauncher *launcher;
} ClxSharedLauncher;

ClxSharedLauncher *clx_kernel_get_shared_launcher (ClxKernel *kernel);

/* For a call that is to be tuned, and not made. */
extern const ClxWorkClass clx_tune_launch_class;

ClxExecutionResult *clx_execution_result_new (ClxFence *fence, const ClxRange *range);
