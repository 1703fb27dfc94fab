#pragma once

#include "clexec/runtime/clx-types-private.h"
#include "clexec/runtime/program/clx-binary-private.h"
#include "clexec/runtime/program/clx-program.h"
#include "clexec/source/analyse/clx-analysis-private.h"

ClxKernel *clx_kernel_new (ClxBinary *binary, guint index);

/* The binary and the runtime are NULL for a kernel that skipped its constructor. */
ClxBinary *clx_kernel_get_binary (ClxKernel *self, guint *index);
const ClxSignature *clx_kernel_get_signature (ClxKernel *self);
ClxRuntime *clx_kernel_get_runtime (ClxKernel *self);

/* Analyses the program on first use, which can take milliseconds. */
const ClxKernelFacts *clx_kernel_get_facts (ClxKernel *self);

/* The compiler flags of the kernel's program. Only kernels with equal flags may be merged. */
const char *clx_kernel_get_flags (ClxKernel *self);

/* Both block, and go through the program cache. The first builds self-contained, generated text,
 * with flags from clx_kernel_get_flags() or NULL; the second builds @self for another context. */
ClxKernel *clx_kernel_new_generated (ClxRuntime *runtime, const char *text, const char *flags,
                                     const char *kernel_name, GError **error);
ClxKernel *clx_kernel_new_for_runtime (ClxKernel *self, ClxRuntime *runtime, GError **error);

/* A place for the engine's state. The first call makes that with @create. */
gpointer clx_kernel_get_attachment (ClxKernel *self, gpointer (*create) (ClxKernel *kernel),
                                    GDestroyNotify destroy);
