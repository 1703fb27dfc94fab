#pragma once

#include "clexec/base/clx-number-private.h"
#include "clexec/runtime/memory/clx-allocation-private.h"
#include "clexec/runtime/memory/clx-sampler-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"

G_BEGIN_DECLS

/* Checking values against parameters. Every message is a clause to follow "but", for
 * clx_argument_prefix_error() to complete. */

/* A number or ClxVector for a VALUE parameter, or GBytes for a STRUCT; fills the parameter's
 * size_bytes at @bytes. */
gboolean clx_argument_store (const ClxParameter *parameter, const GValue *value, gpointer bytes,
                             GError **error);

/* Memory for a BUFFER or IMAGE parameter. @subject starts the clause: "“soft”", "the value". */
gboolean clx_argument_check_memory (const ClxParameter *parameter, const ClxShape *shape,
                                    ClxStorage storage, const char *subject, GError **error);
gboolean clx_argument_check_local (const ClxParameter *parameter, ClxElementType type,
                                   GError **error);

/* A running total of the local and constant memory of one launch. */
typedef struct
{
  guint64 local_bytes, constant_bytes;
} ClxMemoryNeeds;

void clx_memory_needs_add (ClxMemoryNeeds *needs, const ClxParameter *parameter, gsize size_bytes);

/* Some drivers abort beyond their limits. The message is a sentence. */
gboolean clx_memory_needs_check (const ClxMemoryNeeds *needs, const ClxSignature *signature,
                                 ClxRuntime *runtime, GError **error);

/* Puts "parameter 3 of sharpen() is “float amount”, but " in front of the clause. */
void clx_argument_prefix_error (GError **error, const ClxSignature *signature, guint index);

G_END_DECLS
