#pragma once

#include "clexec/plan/launch/clx-argument-private.h"
#include "clexec/runtime/memory/clx-allocation-private.h"
#include "clexec/runtime/memory/clx-sampler-private.h"
#include "clexec/runtime/program/clx-driver-kernel-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"

/* A running total of the local and constant memory of one launch. */
typedef struct
{
  guint64 local_bytes, constant_bytes;
} ClxMemoryNeeds;

void clx_memory_needs_add (ClxMemoryNeeds *needs, const ClxParameter *parameter, gsize size_bytes);

/* Some drivers abort beyond their limits. The message is a sentence. */
gboolean clx_memory_needs_check (const ClxMemoryNeeds *needs, const ClxSignature *signature,
                                 ClxRuntime *runtime, GError **error);

/* The arguments of one kernel, and which of them the driver has not been told yet. */
typedef struct _ClxBinding ClxBinding;

ClxBinding *clx_binding_new (const ClxSignature *signature);
void clx_binding_free (ClxBinding *self);

void clx_binding_set_bytes (ClxBinding *self, guint index, gconstpointer bytes);
void clx_binding_set_allocation (ClxBinding *self, guint index, ClxAllocation *allocation);
void clx_binding_set_local (ClxBinding *self, guint index, gsize size_bytes);
void clx_binding_set_sampler (ClxBinding *self, guint index, ClxSamplerMode mode);

guint64 clx_binding_count_local_bytes (const ClxBinding *self);

/* Checks and sets what changed since the last call, or everything for another @kernel. */
gboolean clx_binding_apply (ClxBinding *self, ClxDriverKernel *kernel, ClxBinary *binary,
                            guint index, GError **error);
