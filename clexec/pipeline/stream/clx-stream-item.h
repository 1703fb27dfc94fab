#pragma once

#include <clexec/pipeline/run/clx-pipeline-result.h>

G_BEGIN_DECLS

#define CLX_TYPE_STREAM_ITEM (clx_stream_item_get_type ())

typedef struct _ClxStreamItem ClxStreamItem;

CLX_AVAILABLE_IN_1_0
GType clx_stream_item_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxStreamItem *clx_stream_item_ref (ClxStreamItem *self);
CLX_AVAILABLE_IN_1_0
void clx_stream_item_unref (ClxStreamItem *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_stream_item_get_index (ClxStreamItem *self);
CLX_AVAILABLE_IN_1_0
ClxContext *clx_stream_item_get_context (ClxStreamItem *self);
CLX_AVAILABLE_IN_1_0
ClxPipelineResult *clx_stream_item_get_result (ClxStreamItem *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxStreamItem, clx_stream_item_unref)

G_END_DECLS
