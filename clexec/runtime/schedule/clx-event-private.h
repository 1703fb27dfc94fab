#pragma once

#include "clexec/runtime/schedule/clx-event-list.h"
#include "clexec/runtime/schedule/clx-fence-private.h"

ClxEvent *clx_event_new_for_fence (ClxFence *fence);

/* For clx_fence_drop(). Fails if the event was released. */
ClxFence *clx_event_hold_fence (ClxEvent *self, GError **error);

/* Fails for a blank fence, which nothing may wait for: that could be for ever. */
gboolean clx_fence_check_awaitable (ClxFence *fence, GError **error);

gboolean clx_event_list_check (ClxEventList *self, GError **error);

/* The fences, all awaitable, held until the array goes. */
GPtrArray *clx_event_list_hold_fences (ClxEventList *self, GError **error);

gboolean clx_event_list_append (ClxEventList *self, ClxFence *fence, GError **error);

typedef ClxFence ClxHeldFence;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxHeldFence, clx_fence_drop)
