#pragma once

#include <clexec/engine/clx-execution-result.h>
#include <clexec/engine/clx-launch.h>
#include <clexec/runtime/clx-context.h>

G_BEGIN_DECLS

#define CLX_TYPE_EXECUTION_ENGINE (clx_execution_engine_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxExecutionEngine, clx_execution_engine, CLX, EXECUTION_ENGINE, GObject)

CLX_AVAILABLE_IN_1_0
ClxExecutionEngine *clx_execution_engine_new (ClxContext *context);
CLX_AVAILABLE_IN_1_0
ClxContext *clx_execution_engine_get_context (ClxExecutionEngine *self);

CLX_AVAILABLE_IN_1_1
gboolean clx_execution_engine_get_checked (ClxExecutionEngine *self);
CLX_AVAILABLE_IN_1_1
void clx_execution_engine_set_checked (ClxExecutionEngine *self, gboolean checked);

CLX_AVAILABLE_IN_1_0
ClxEvent *clx_execution_engine_enqueue (ClxExecutionEngine *self, ClxKernel *kernel,
                                        const gsize *global_size, gsize n_dims,
                                        const gsize *local_size, gsize n_local_dims,
                                        const GValue *arguments, gsize n_arguments,
                                        ClxEventList *wait_list, GError **error);
CLX_AVAILABLE_IN_1_0
ClxExecutionResult *clx_execution_engine_execute (ClxExecutionEngine *self, ClxKernel *kernel,
                                                  const gsize *global_size, gsize n_dims,
                                                  const gsize *local_size, gsize n_local_dims,
                                                  const GValue *arguments, gsize n_arguments,
                                                  ClxEventList *wait_list,
                                                  GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_execution_engine_execute_async (ClxExecutionEngine *self, ClxKernel *kernel,
                                         const gsize *global_size, gsize n_dims,
                                         const gsize *local_size, gsize n_local_dims,
                                         const GValue *arguments, gsize n_arguments,
                                         ClxEventList *wait_list, GCancellable *cancellable,
                                         GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxExecutionResult *clx_execution_engine_execute_finish (ClxExecutionEngine *self,
                                                         GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_execution_engine_enqueue_launch (ClxExecutionEngine *self, ClxLaunch *launch,
                                              GError **error);
CLX_AVAILABLE_IN_1_0
ClxExecutionResult *clx_execution_engine_execute_launch (ClxExecutionEngine *self,
                                                         ClxLaunch *launch,
                                                         GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_execution_engine_execute_launch_async (ClxExecutionEngine *self, ClxLaunch *launch,
                                                GCancellable *cancellable,
                                                GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxExecutionResult *clx_execution_engine_execute_launch_finish (ClxExecutionEngine *self,
                                                                GAsyncResult *result,
                                                                GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_execution_engine_tune (ClxExecutionEngine *self, ClxLaunch *launch,
                                    GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_execution_engine_tune_async (ClxExecutionEngine *self, ClxLaunch *launch,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_execution_engine_tune_finish (ClxExecutionEngine *self, GAsyncResult *result,
                                           GError **error);

CLX_AVAILABLE_IN_1_0
gboolean clx_execution_engine_close (ClxExecutionEngine *self, GCancellable *cancellable,
                                     GError **error);
CLX_AVAILABLE_IN_1_0
void clx_execution_engine_close_async (ClxExecutionEngine *self, GCancellable *cancellable,
                                       GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
gboolean clx_execution_engine_close_finish (ClxExecutionEngine *self, GAsyncResult *result,
                                            GError **error);

G_END_DECLS
