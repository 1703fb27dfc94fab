#pragma once

#include "clexec/runtime/clx-program.h"
#include "clexec/runtime/clx-types-private.h"
#include "clexec/source/clx-analysis-private.h"

G_BEGIN_DECLS

/* What the driver says of one kernel. It never changes. */
typedef struct
{
  char *name;
  guint n_parameters;
  ClxParameter **parameters;
  gsize required_local_size[3]; /* zeros unless it has reqd_work_group_size */
  gsize max_group_size;
  gsize preferred_multiple;
  guint64 local_memory_bytes; /* what the kernel itself declares */
  guint64 private_memory_bytes;
} ClxSignature;

const ClxSignature *clx_kernel_get_signature (ClxKernel *self);
ClxCore *clx_kernel_get_core (ClxKernel *self);

/* Analyses the program on first use, which can take milliseconds. */
const ClxKernelFacts *clx_kernel_get_facts (ClxKernel *self);

/* The compiler flags of the kernel's program. Only kernels with equal flags may be merged. */
const char *clx_kernel_get_flags (ClxKernel *self);

/* Both block, and go through the program cache. The first builds self-contained, generated text,
 * with flags from clx_kernel_get_flags() or NULL; the second builds a kernel for another context.
 */
ClxKernel *clx_kernel_new_generated (ClxCore *core, const char *text, const char *flags,
                                     const char *kernel_name, GError **error);
ClxKernel *clx_kernel_new_for_core (ClxKernel *self, ClxCore *core, GError **error);

G_END_DECLS
