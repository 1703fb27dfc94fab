#include "clexec/base/clx-parameter-private.h"

/**
 * ClxParameter:
 *
 * One parameter of a [class@Kernel], as it is declared. It never changes.
 */
G_DEFINE_BOXED_TYPE (ClxParameter, clx_parameter, clx_parameter_ref, clx_parameter_unref)

ClxParameter *
clx_parameter_new (void)
{
  return g_atomic_rc_box_new0 (ClxParameter);
}

char *
clx_parameter_to_string (const ClxParameter *self)
{
  return g_strconcat (self->type_name, g_str_has_suffix (self->type_name, "*") ? "" : " ",
                      self->name, NULL);
}

/**
 * clx_parameter_ref:
 * @self: a parameter
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxParameter *
clx_parameter_ref (ClxParameter *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxParameter *self = data;

  g_free (self->name);
  g_free (self->type_name);
}

/**
 * clx_parameter_unref:
 * @self: (transfer full): a parameter
 *
 * Drops a reference.
 */
void
clx_parameter_unref (ClxParameter *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_parameter_get_name:
 * @self: a parameter
 *
 * Gets the name.
 *
 * Returns: the name in the kernel's source
 */
const char *
clx_parameter_get_name (ClxParameter *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

/**
 * clx_parameter_get_type_name:
 * @self: a parameter
 *
 * Gets the type with its qualifiers, such as `float` or `global const uchar4 *`.
 *
 * Returns: the type
 */
const char *
clx_parameter_get_type_name (ClxParameter *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->type_name;
}

/**
 * clx_parameter_get_kind:
 * @self: a parameter
 *
 * Gets what the parameter takes.
 *
 * Returns: the kind
 */
ClxParameterKind
clx_parameter_get_kind (ClxParameter *self)
{
  g_return_val_if_fail (self != NULL, CLX_PARAMETER_KIND_UNSUPPORTED);

  return self->kind;
}

/**
 * clx_parameter_get_access:
 * @self: a parameter
 *
 * Gets what the declaration allows: `const`, `constant`, `read_only` and values are only read,
 * and `write_only` images only written.
 *
 * Returns: the declared access
 */
ClxAccess
clx_parameter_get_access (ClxParameter *self)
{
  g_return_val_if_fail (self != NULL, CLX_ACCESS_READ_WRITE);

  return self->access;
}
