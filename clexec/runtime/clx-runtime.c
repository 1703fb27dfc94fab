#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

ClxRuntime *
clx_runtime_ref (ClxRuntime *self)
{
  g_atomic_int_inc (&self->n_refs);
  return self;
}

void
clx_runtime_unref (ClxRuntime *self)
{
  if (g_atomic_int_dec_and_test (&self->n_refs) && !clx_process_is_forked ())
    self->destroy (self);
}

ClxRuntime *
clx_runtime_own (ClxRuntime *self)
{
  /* All owners together have one reference. */
  if (self != NULL && g_atomic_int_add (&self->n_owners, 1) == 0)
    clx_runtime_ref (self);

  return self;
}

void
clx_runtime_disown (ClxRuntime *self)
{
  if (!g_atomic_int_dec_and_test (&self->n_owners) || clx_process_is_forked ())
    return;

  if (g_atomic_int_get (&self->finished))
    clx_runtime_unref (self);
  else
    clx_process_run_in_background (self->close_unowned, self);
}

static gboolean
refuse_closed (GError **error)
{
  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED, "The context is closed");
  return FALSE;
}

gboolean
clx_runtime_check (ClxRuntime *self, GError **error)
{
  if (G_UNLIKELY (self == NULL))
    {
      g_set_error_literal (error, CLX_ERROR, CLX_ERROR_FAILED,
                           "The object has no context; make it with one of its “new” functions");
      return FALSE;
    }

  return clx_process_check (error) && (!g_atomic_int_get (&self->closed) || refuse_closed (error));
}

gboolean
clx_runtime_check_caller (ClxRuntime *self, GError **error)
{
  GThread *thread = self != NULL ? g_atomic_pointer_get (&self->calling_thread) : NULL;

  if (G_LIKELY (thread == NULL) || thread != g_thread_self ())
    return TRUE;

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED,
                       "The function of a call stage cannot give its context work or wait for it");
  return FALSE;
}

ClxRuntimeUse *
clx_runtime_enter (ClxRuntime *self, GError **error)
{
  if (!clx_process_check (error))
    return NULL;

  g_atomic_int_inc (&self->n_users);
  if (G_LIKELY (!g_atomic_int_get (&self->released)))
    return self;

  clx_runtime_leave (self);
  refuse_closed (error);
  return NULL;
}

void
clx_runtime_leave (ClxRuntimeUse *use)
{
  if (g_atomic_int_dec_and_test (&use->n_users) && g_atomic_int_get (&use->released))
    clx_waker_wake (use->waker);
}
