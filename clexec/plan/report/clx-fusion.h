#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

#define CLX_TYPE_FUSION (clx_fusion_get_type ())

typedef struct _ClxFusion ClxFusion;

CLX_AVAILABLE_IN_1_0
GType clx_fusion_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxFusion *clx_fusion_ref (ClxFusion *self);
CLX_AVAILABLE_IN_1_0
void clx_fusion_unref (ClxFusion *self);
CLX_AVAILABLE_IN_1_0
const char *clx_fusion_get_producer (ClxFusion *self);
CLX_AVAILABLE_IN_1_0
const char *clx_fusion_get_consumer (ClxFusion *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_fusion_get_saved_bytes (ClxFusion *self);
CLX_AVAILABLE_IN_1_0
gboolean clx_fusion_is_merged (ClxFusion *self);
CLX_AVAILABLE_IN_1_0
const char *clx_fusion_get_reason (ClxFusion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxFusion, clx_fusion_unref)

G_END_DECLS
