#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

#define CLX_TYPE_VECTOR (clx_vector_get_type ())

typedef struct _ClxVector ClxVector;

CLX_AVAILABLE_IN_1_0
GType clx_vector_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxVector *clx_vector_new (const GValue *components, gsize n_components, GError **error);
CLX_AVAILABLE_IN_1_0
ClxVector *clx_vector_ref (ClxVector *self);
CLX_AVAILABLE_IN_1_0
void clx_vector_unref (ClxVector *self);
CLX_AVAILABLE_IN_1_0
char *clx_vector_to_string (ClxVector *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxVector, clx_vector_unref)

G_END_DECLS
