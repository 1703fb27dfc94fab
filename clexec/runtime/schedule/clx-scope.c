#include "clexec/runtime/clx-runtime-private.h"

ClxScope *
clx_scope_new (ClxScope *parent, const char *what)
{
  ClxScope *self;

  if (parent == NULL)
    return NULL;

  self = g_new (ClxScope, 1);
  *self = (ClxScope){ parent->runtime, clx_scope_ref (parent), .n_refs = 1, .what = what };
  return self;
}

ClxScope *
clx_scope_ref (ClxScope *self)
{
  g_atomic_int_inc (self->parent != NULL ? &self->n_refs : &self->runtime->n_refs);
  return self;
}

void
clx_scope_unref (ClxScope *self)
{
  if (self->parent == NULL)
    {
      clx_runtime_unref (self->runtime);
    }
  else if (g_atomic_int_dec_and_test (&self->n_refs))
    {
      clx_uses_clear (&self->uses);
      g_clear_pointer (&self->throttle.admitted, g_ptr_array_unref);
      clx_scope_unref (self->parent);
      g_free (self);
    }
}

ClxRuntime *
clx_scope_get_runtime (ClxScope *self)
{
  return self->runtime;
}

gboolean
clx_scope_check_caller (ClxScope *self, GError **error)
{
  return self == NULL || clx_runtime_check_caller (self->runtime, error);
}

gboolean
clx_scope_check (ClxScope *self, GError **error)
{
  if (!clx_runtime_check (self != NULL ? self->runtime : NULL, error))
    return FALSE;

  for (; self != NULL; self = self->parent)
    if (g_atomic_int_get (&self->closed))
      {
        g_set_error (error, CLX_ERROR, CLX_ERROR_CLOSED, "The %s is closed", self->what);
        return FALSE;
      }

  return TRUE;
}
