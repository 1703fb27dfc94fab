#pragma once

#include "clexec/engine/clx-execution-engine.h"
#include "clexec/runtime/schedule/clx-scope-private.h"

G_BEGIN_DECLS

/* NULL for an engine without a working context. */
ClxScope *clx_execution_engine_get_scope (ClxExecutionEngine *self);

G_END_DECLS
