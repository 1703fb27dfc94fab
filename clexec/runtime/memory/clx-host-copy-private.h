#pragma once

#include "clexec/base/clx-array-private.h"
#include "clexec/runtime/clx-types-private.h"

/* Copies between arrays with equally many bytes. It blocks, and large ones take many threads. */
void clx_host_copy_into (const ClxArray *from, const ClxArray *into);

/* The same into a new, packed array of the host pool. */
ClxArray *clx_host_copy (ClxRuntime *runtime, const ClxArray *array, GError **error);
