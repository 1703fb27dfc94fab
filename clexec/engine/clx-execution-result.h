#pragma once

#include <clexec/runtime/schedule/clx-event.h>

G_BEGIN_DECLS

#define CLX_TYPE_EXECUTION_RESULT (clx_execution_result_get_type ())

typedef struct _ClxExecutionResult ClxExecutionResult;

CLX_AVAILABLE_IN_1_0
GType clx_execution_result_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxExecutionResult *clx_execution_result_ref (ClxExecutionResult *self);
CLX_AVAILABLE_IN_1_0
void clx_execution_result_unref (ClxExecutionResult *self);
CLX_AVAILABLE_IN_1_0
ClxEvent *clx_execution_result_get_event (ClxExecutionResult *self);
CLX_AVAILABLE_IN_1_0
const gsize *clx_execution_result_get_global_size (ClxExecutionResult *self, gsize *n_dims);
CLX_AVAILABLE_IN_1_0
const gsize *clx_execution_result_get_local_size (ClxExecutionResult *self, gsize *n_dims);
CLX_AVAILABLE_IN_1_0
gint64 clx_execution_result_get_duration_ns (ClxExecutionResult *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxExecutionResult, clx_execution_result_unref)

G_END_DECLS
