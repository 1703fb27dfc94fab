#pragma once

#include "clexec/pipeline/run/clx-inputs-private.h"
#include "clexec/runtime/clx-context.h"
#include "clexec/runtime/schedule/clx-work-private.h"

/* Work that copies the data of one input, and gives a GValue with the copy. That is device memory
 * if @may_upload and the device has ample room, and else an array. */
ClxWork *clx_input_copy_new (ClxContext *context, ClxScope *scope, const ClxVariable *input,
                             const GValue *value, gboolean may_upload, GError **error);
