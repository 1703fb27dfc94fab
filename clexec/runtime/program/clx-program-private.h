#pragma once

#include "clexec/runtime/program/clx-program.h"

/* clx_program_new_from_file() for use inside a job: it builds in this thread, and logs nothing. */
ClxProgram *clx_program_load (ClxContext *context, GFile *file, ClxBuildOptions *options,
                              GCancellable *cancellable, GError **error);
