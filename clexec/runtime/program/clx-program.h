#pragma once

#include <clexec/runtime/clx-context.h>
#include <clexec/runtime/program/clx-build-options.h>
#include <clexec/runtime/program/clx-kernel.h>

G_BEGIN_DECLS

#define CLX_TYPE_PROGRAM (clx_program_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxProgram, clx_program, CLX, PROGRAM, GObject)

CLX_AVAILABLE_IN_1_0
ClxProgram *clx_program_new_from_source (ClxContext *context, const char *source,
                                         ClxBuildOptions *options, GCancellable *cancellable,
                                         GError **error);
CLX_AVAILABLE_IN_1_0
void clx_program_new_from_source_async (ClxContext *context, const char *source,
                                        ClxBuildOptions *options, GCancellable *cancellable,
                                        GAsyncReadyCallback callback, gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxProgram *clx_program_new_from_source_finish (GAsyncResult *result, GError **error);
CLX_AVAILABLE_IN_1_0
ClxProgram *clx_program_new_from_file (ClxContext *context, GFile *file, ClxBuildOptions *options,
                                       GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_program_new_from_file_async (ClxContext *context, GFile *file, ClxBuildOptions *options,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxProgram *clx_program_new_from_file_finish (GAsyncResult *result, GError **error);

CLX_AVAILABLE_IN_1_0
ClxKernel *clx_program_get_kernel (ClxProgram *self, const char *name, GError **error);
CLX_AVAILABLE_IN_1_0
const char *const *clx_program_get_kernel_names (ClxProgram *self);
CLX_AVAILABLE_IN_1_0
const char *clx_program_get_build_log (ClxProgram *self);
CLX_AVAILABLE_IN_1_0
gint64 clx_program_get_build_duration_ns (ClxProgram *self);

G_END_DECLS
