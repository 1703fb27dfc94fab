#include "clexec/base/clx-vector-private.h"

/**
 * ClxVector:
 *
 * The value of a vector argument, such as a `float4` or an `int2`.
 *
 * It has no element type of its own: its components are converted to the type that the kernel
 * declares, under the same rules as single numbers. A vector never changes.
 */
G_DEFINE_BOXED_TYPE (ClxVector, clx_vector, clx_vector_ref, clx_vector_unref)

/**
 * clx_vector_new:
 * @components: (array length=n_components): the numbers
 * @n_components: how many there are: 2, 3, 4, 8 or 16
 * @error: return location for an error
 *
 * Makes a vector.
 *
 * Returns: (transfer full): the vector, or %NULL if OpenCL C has no such vector
 */
ClxVector *
clx_vector_new (const GValue *components, gsize n_components, GError **error)
{
  g_autoptr (ClxVector) self = NULL;

  g_return_val_if_fail (components != NULL || n_components == 0, NULL);

  if ((n_components < 2 || n_components > 4) && n_components != 8 && n_components != 16)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "A vector has 2, 3, 4, 8 or 16 components, not %zu", n_components);
      return NULL;
    }

  self = g_atomic_rc_box_new0 (ClxVector);
  self->n_components = n_components;
  for (gsize i = 0; i < n_components; i++)
    if (!clx_number_from_value (&components[i], &self->components[i]))
      {
        g_autofree char *what = clx_value_describe (&components[i]);

        g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                     "Component %zu of a vector must be a number, but it is %s", i + 1, what);
        return NULL;
      }

  return g_steal_pointer (&self);
}

/**
 * clx_vector_ref:
 * @self: a vector
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxVector *
clx_vector_ref (ClxVector *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_vector_unref:
 * @self: (transfer full): a vector
 *
 * Drops a reference.
 */
void
clx_vector_unref (ClxVector *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release (self);
}

/**
 * clx_vector_to_string:
 * @self: a vector
 *
 * Writes the components out, whatever the locale: `(1, 2.5)`.
 *
 * Returns: (transfer full): the text
 */
char *
clx_vector_to_string (ClxVector *self)
{
  GString *text;

  g_return_val_if_fail (self != NULL, NULL);

  text = g_string_new ("(");
  for (guint i = 0; i < self->n_components; i++)
    {
      g_autofree char *component = clx_number_to_string (self->components[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", component);
    }

  return g_string_free (g_string_append_c (text, ')'), FALSE);
}
