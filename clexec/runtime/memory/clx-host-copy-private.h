#pragma once

#include "clexec/base/clx-array-private.h"
#include "clexec/runtime/clx-types-private.h"

/* Copies @array into memory of the host pool. It blocks, and a large array takes many threads. */
ClxArray *clx_host_copy (ClxRuntime *runtime, const ClxArray *array, GError **error);
