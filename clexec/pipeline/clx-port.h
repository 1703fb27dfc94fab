#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

/**
 * ClxPortKind:
 * @CLX_PORT_KIND_BUFFER: an array, held in a [class@Buffer]
 * @CLX_PORT_KIND_IMAGE: an array, held in a [class@Image]
 * @CLX_PORT_KIND_SCALAR: one number or [struct@Vector]
 *
 * What an input or output of a pipeline is.
 */
typedef enum
{
  CLX_PORT_KIND_BUFFER,
  CLX_PORT_KIND_IMAGE,
  CLX_PORT_KIND_SCALAR,
} ClxPortKind;

#define CLX_TYPE_PORT (clx_port_get_type ())

typedef struct _ClxPort ClxPort;

CLX_AVAILABLE_IN_1_0
GType clx_port_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxPort *clx_port_ref (ClxPort *self);
CLX_AVAILABLE_IN_1_0
void clx_port_unref (ClxPort *self);
CLX_AVAILABLE_IN_1_0
const char *clx_port_get_name (ClxPort *self);
CLX_AVAILABLE_IN_1_0
const char *clx_port_get_declaration (ClxPort *self);
CLX_AVAILABLE_IN_1_0
ClxPortKind clx_port_get_kind (ClxPort *self);
CLX_AVAILABLE_IN_1_0
const char *clx_port_get_element_type (ClxPort *self);
CLX_AVAILABLE_IN_1_0
guint clx_port_get_n_axes (ClxPort *self);
CLX_AVAILABLE_IN_1_0
gboolean clx_port_has_default (ClxPort *self);
CLX_AVAILABLE_IN_1_1
const GValue *clx_port_get_default (ClxPort *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPort, clx_port_unref)

G_END_DECLS
