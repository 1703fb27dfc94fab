#pragma once

#include "clexec/source/analyse/clx-analysis-private.h"

#define CLX_GUARDED_KERNEL_NAME "clx_guarded"

/* A whole program with a copy of the kernel that may be launched over a larger range. It takes
 * three more parameters, the true global size as ulongs. Items beyond that size (counted from the
 * global offset) do nothing, and get_global_size() returns it. NULL if that cannot be done.
 * Only the first @n_dims axes may be enlarged, each to at most 2³² items. */
char *clx_generate_guarded (const ClxKernelFacts *facts, guint n_dims, gboolean for_cpu,
                            gboolean may_pass_samplers);
