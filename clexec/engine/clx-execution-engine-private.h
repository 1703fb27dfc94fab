#pragma once

#include "clexec/engine/clx-execution-engine.h"
#include "clexec/runtime/schedule/clx-scope-private.h"
#include "clexec/source/instrument/clx-fault-log-private.h"

/* NULL for an engine without a working context. */
ClxScope *clx_execution_engine_get_scope (ClxExecutionEngine *self);

/* Whether the property or CLX_DEBUG asks for checked mode. */
gboolean clx_execution_engine_runs_checked (ClxExecutionEngine *self);

/* For tests: makes @launch in checked mode, and puts what it read and wrote of each parameter in
 * @observed, also if it fails with CLX_ERROR_OUT_OF_RANGE. An empty range leaves that alone. Gives
 * CLX_ERROR_NOT_SUPPORTED for a kernel that cannot be instrumented. */
gboolean clx_execution_engine_observe (ClxExecutionEngine *self, ClxLaunch *launch,
                                       ClxLogArgument *observed, GError **error);
