#pragma once

#include <clexec/plan/report/clx-fusion.h>
#include <clexec/plan/report/clx-stage-record.h>

G_BEGIN_DECLS

#define CLX_TYPE_EXPLANATION (clx_explanation_get_type ())

typedef struct _ClxExplanation ClxExplanation;

CLX_AVAILABLE_IN_1_0
GType clx_explanation_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxExplanation *clx_explanation_ref (ClxExplanation *self);
CLX_AVAILABLE_IN_1_0
void clx_explanation_unref (ClxExplanation *self);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_explanation_list_stages (ClxExplanation *self);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_explanation_list_fusions (ClxExplanation *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_explanation_get_launches (ClxExplanation *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_explanation_get_peak_bytes (ClxExplanation *self);
CLX_AVAILABLE_IN_1_0
char *clx_explanation_to_dot (ClxExplanation *self);
CLX_AVAILABLE_IN_1_1
const char *const *clx_explanation_get_warnings (ClxExplanation *self);
CLX_AVAILABLE_IN_1_1
guint64 clx_explanation_get_strips (ClxExplanation *self);
CLX_AVAILABLE_IN_1_1
const char *clx_explanation_get_source (ClxExplanation *self);
CLX_AVAILABLE_IN_1_1
char **clx_explanation_list_region_notes (ClxExplanation *self, const char *output, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxExplanation, clx_explanation_unref)

G_END_DECLS
