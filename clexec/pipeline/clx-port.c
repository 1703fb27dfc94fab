#include "clexec/pipeline/clx-pipeline-private.h"

/**
 * ClxPort:
 *
 * An input or an output of a [class@Pipeline], as it was declared.
 *
 * It never changes.
 */
struct _ClxPort
{
  char *name;
  char *declaration;
  ClxPortKind kind;
  ClxElementType type;
  guint n_axes;
  gboolean has_default;
};

G_DEFINE_BOXED_TYPE (ClxPort, clx_port, clx_port_ref, clx_port_unref)

ClxPort *
clx_port_new (const ClxVariable *variable)
{
  ClxPort *self = g_atomic_rc_box_new (ClxPort);

  *self = (ClxPort){
    .name = g_strdup (variable->name),
    .declaration = g_strdup (variable->declaration->text),
    .kind = !variable->is_memory                      ? CLX_PORT_KIND_SCALAR
            : variable->storage == CLX_STORAGE_BUFFER ? CLX_PORT_KIND_BUFFER
                                                      : CLX_PORT_KIND_IMAGE,
    .type = variable->type,
    .n_axes = variable->declaration->axes->len,
    .has_default = variable->fallback != NULL,
  };
  return self;
}

/**
 * clx_port_ref:
 * @self: a port
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxPort *
clx_port_ref (ClxPort *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxPort *self = data;

  g_free (self->name);
  g_free (self->declaration);
}

/**
 * clx_port_unref:
 * @self: (transfer full): a port
 *
 * Drops a reference.
 */
void
clx_port_unref (ClxPort *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_port_get_name:
 * @self: a port
 *
 * Gets the name that runs and results know it by.
 *
 * Returns: the name
 */
const char *
clx_port_get_name (ClxPort *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

/**
 * clx_port_get_declaration:
 * @self: a port
 *
 * Gets the declaration as it was written: `uchar4[height, width]`.
 *
 * Returns: the declaration
 */
const char *
clx_port_get_declaration (ClxPort *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->declaration;
}

/**
 * clx_port_get_kind:
 * @self: a port
 *
 * Gets whether it is a buffer, an image or a scalar.
 *
 * Returns: the kind
 */
ClxPortKind
clx_port_get_kind (ClxPort *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->kind;
}

/**
 * clx_port_get_element_type:
 * @self: a port
 *
 * Gets the type of one element: `uchar4`.
 *
 * Returns: the type, as in OpenCL C
 */
const char *
clx_port_get_element_type (ClxPort *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return clx_element_type_get_name (self->type);
}

/**
 * clx_port_get_n_axes:
 * @self: a port
 *
 * Gets how many sizes the declaration has. A vector's components are not an axis.
 *
 * Returns: the count; 0 for a scalar
 */
guint
clx_port_get_n_axes (ClxPort *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->n_axes;
}

/**
 * clx_port_has_default:
 * @self: a port
 *
 * Gets whether a run may leave this input out.
 *
 * Returns: %TRUE for a scalar input with a default
 */
gboolean
clx_port_has_default (ClxPort *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->has_default;
}
