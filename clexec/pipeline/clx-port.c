#include "clexec/base/clx-number-private.h"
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
  GValue fallback; /* unset without a default */
};

G_DEFINE_BOXED_TYPE (ClxPort, clx_port, clx_port_ref, clx_port_unref)

/* A file does not tell 1 from 1.0, so the declaration decides. */
static void
copy_default (const ClxVariable *input, GValue *copy)
{
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];
  ClxNumber number;

  if (!clx_number_from_value (input->fallback, &number))
    g_value_copy (input->fallback, g_value_init (copy, G_VALUE_TYPE (input->fallback)));
  else if (clx_scalar_is_float (input->type.scalar) &&
           clx_number_store (number, CLX_SCALAR_DOUBLE, bytes, NULL))
    g_value_set_double (g_value_init (copy, G_TYPE_DOUBLE),
                        clx_number_load (CLX_SCALAR_DOUBLE, bytes).d);
  else if (clx_number_store (number, CLX_SCALAR_LONG, bytes, NULL))
    g_value_set_int64 (g_value_init (copy, G_TYPE_INT64),
                       clx_number_load (CLX_SCALAR_LONG, bytes).i);
  else if (clx_number_store (number, CLX_SCALAR_ULONG, bytes, NULL))
    g_value_set_uint64 (g_value_init (copy, G_TYPE_UINT64),
                        clx_number_load (CLX_SCALAR_ULONG, bytes).u);
}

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
  };
  if (variable->fallback != NULL)
    copy_default (variable, &self->fallback);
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
  g_value_unset (&self->fallback);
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

  return G_IS_VALUE (&self->fallback);
}

/**
 * clx_port_get_default:
 * @self: a port
 *
 * Gets the value that a run takes if it leaves this input out. It is a double for a floating input,
 * a `gint64` for an integer one (a `guint64` from 2⁶³ on), or a [struct@Vector] if it was given as
 * one.
 *
 * Returns: (transfer none) (nullable): the default, or %NULL if there is none
 *
 * Since: 1.1
 */
const GValue *
clx_port_get_default (ClxPort *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return G_IS_VALUE (&self->fallback) ? &self->fallback : NULL;
}
