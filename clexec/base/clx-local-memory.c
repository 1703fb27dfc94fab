#include "clexec/base/clx-local-memory-private.h"

/**
 * ClxLocalMemory:
 *
 * The argument for a `local` pointer: the scratch memory that each work-group gets.
 *
 * It holds only a type and a size, never changes, and suits any context.
 */
struct _ClxLocalMemory
{
  ClxDeclaration *declaration;
  const char *first_name; /* NULL if the size is a constant, which is then in the shape */
  ClxShape shape;
};

G_DEFINE_BOXED_TYPE (ClxLocalMemory, clx_local_memory, clx_local_memory_ref, clx_local_memory_unref)

/**
 * clx_local_memory_new:
 * @declaration: an element type and a size, such as `float[256]` or `float4[18, 18]`
 * @error: return location for an error
 *
 * Describes local memory. In a pipeline the sizes may be expressions: `float[2 * radius + 1]`.
 *
 * Returns: (transfer full): the description, or %NULL if @declaration is malformed
 */
ClxLocalMemory *
clx_local_memory_new (const char *declaration, GError **error)
{
  ClxDeclaration *parsed;

  g_return_val_if_fail (declaration != NULL, NULL);

  parsed = clx_declaration_parse (declaration, error);
  return parsed != NULL ? clx_local_memory_new_take (parsed, error) : NULL;
}

ClxLocalMemory *
clx_local_memory_new_take (ClxDeclaration *declaration, GError **error)
{
  g_autoptr (ClxLocalMemory) self = g_atomic_rc_box_new0 (ClxLocalMemory);

  self->declaration = declaration;
  if (self->declaration->kind != CLX_DECLARATION_BUFFER)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE,
                   "Local memory is a type and a size, like “float[256]”, not “%s”",
                   self->declaration->text);
      return NULL;
    }

  for (guint i = 0; i < self->declaration->axes->len && self->first_name == NULL; i++)
    self->first_name = clx_expression_get_names (self->declaration->axes->pdata[i])[0];

  if (self->first_name == NULL &&
      !clx_declaration_evaluate (self->declaration, NULL, NULL, &self->shape, error))
    return NULL;

  return g_steal_pointer (&self);
}

/**
 * clx_local_memory_ref:
 * @self: local memory
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxLocalMemory *
clx_local_memory_ref (ClxLocalMemory *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxLocalMemory *self = data;

  g_clear_pointer (&self->declaration, clx_declaration_free);
}

/**
 * clx_local_memory_unref:
 * @self: (transfer full): local memory
 *
 * Drops a reference.
 */
void
clx_local_memory_unref (ClxLocalMemory *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_local_memory_get_declaration:
 * @self: local memory
 *
 * Gets the text that it was made from.
 *
 * Returns: the type and size
 */
const char *
clx_local_memory_get_declaration (ClxLocalMemory *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->declaration->text;
}

gboolean
clx_local_memory_get_shape (ClxLocalMemory *self, ClxShape *shape, GError **error)
{
  if (self->first_name != NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "the size of “%s” uses “%s”, and names have values only in a pipeline",
                   self->declaration->text, self->first_name);
      return FALSE;
    }

  *shape = self->shape;
  return TRUE;
}

const ClxDeclaration *
clx_local_memory_peek_declaration (ClxLocalMemory *self)
{
  return self->declaration;
}
