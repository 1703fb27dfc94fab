#pragma once

#include "clexec/engine/clx-execution-engine.h"
#include "clexec/runtime/schedule/clx-scope-private.h"

/* NULL for an engine without a working context. */
ClxScope *clx_execution_engine_get_scope (ClxExecutionEngine *self);
