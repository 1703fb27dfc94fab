#pragma once

#include "clexec/runtime/clx-types-private.h"

G_BEGIN_DECLS

ClxRecord *clx_record_ref (ClxRecord *self);
void clx_record_unref (ClxRecord *self);

/* When a finished command from a timed lane started and ended, in nanoseconds on the device's
 * clock, counted from the creation of the context. */
gboolean clx_record_get_span (ClxRecord *self, gint64 *start_ns, gint64 *end_ns, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxRecord, clx_record_unref)

G_END_DECLS
