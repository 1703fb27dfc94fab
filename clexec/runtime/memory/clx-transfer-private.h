#pragma once

#include "clexec/base/clx-region-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"

G_BEGIN_DECLS

/* Like clx_work_upload() and clx_work_download(), for parts. The host's side is packed. */
gboolean clx_work_upload_region (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region,
                                 gconstpointer data, GError **error);
ClxArray *clx_work_download_region (ClxWork *self, ClxAllocation *allocation,
                                    const ClxRegion *region, GError **error);

G_END_DECLS
