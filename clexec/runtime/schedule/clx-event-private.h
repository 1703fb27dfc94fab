#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"

G_BEGIN_DECLS

ClxEvent *clx_event_new_for_record (ClxRecord *record);

/* For clx_record_drop(). Fails if the event was released. */
ClxRecord *clx_event_hold_record (ClxEvent *self, GError **error);

/* Fails for a blank record, which nothing may wait for: that could be for ever. */
gboolean clx_record_check_awaitable (ClxRecord *record, GError **error);

typedef ClxRecord ClxHeldRecord;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxHeldRecord, clx_record_drop)

G_END_DECLS
