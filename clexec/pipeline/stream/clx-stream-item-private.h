#pragma once

#include "clexec/pipeline/stream/clx-stream-item.h"

/* Takes over @result or @error, whichever is not NULL. */
ClxStreamItem *clx_stream_item_new (guint64 index, ClxContext *context, ClxPipelineResult *result,
                                    GError *error);
