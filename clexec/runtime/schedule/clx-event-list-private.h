#pragma once

#include "clexec/runtime/schedule/clx-event-list.h"
#include "clexec/runtime/schedule/clx-event-private.h"

G_BEGIN_DECLS

gboolean clx_event_list_check (ClxEventList *self, GError **error);

/* The fences, all awaitable, held until the array goes. */
GPtrArray *clx_event_list_hold_fences (ClxEventList *self, GError **error);

gboolean clx_event_list_append (ClxEventList *self, ClxFence *fence, GError **error);

G_END_DECLS
