#pragma once

#include "clexec/base/clx-number-private.h"
#include "clexec/base/clx-shape-private.h"
#include "clexec/plan/launch/clx-signature-private.h"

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

/* Puts "parameter 3 of sharpen() is “float amount”, but " in front of the clause. */
void clx_argument_prefix_error (GError **error, const ClxSignature *signature, guint index);
