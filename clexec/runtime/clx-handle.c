#include "clexec/runtime/clx-handle-private.h"

void
clx_handle_track (ClxHandleSet *set, ClxHandle *handle, gpointer raw, GDestroyNotify release)
{
  *handle = (ClxHandle){ raw, release, { .data = handle } };
  if (raw == NULL)
    return;

  g_mutex_lock (&set->lock);
  g_queue_push_head_link (&set->handles, &handle->link);
  g_mutex_unlock (&set->lock);
}

/* Releases @handle, or else the newest. */
static gboolean
release_one (ClxHandleSet *set, ClxHandle *handle)
{
  GDestroyNotify release = NULL;
  gpointer raw = NULL;

  g_mutex_lock (&set->lock);
  if (handle == NULL)
    handle = g_queue_peek_head (&set->handles);
  if (handle != NULL && handle->raw != NULL)
    {
      g_queue_unlink (&set->handles, &handle->link);
      raw = g_steal_pointer (&handle->raw);
      release = handle->release;
    }
  g_mutex_unlock (&set->lock);

  if (raw != NULL)
    release (raw);
  return raw != NULL;
}

void
clx_handle_drop (ClxHandleSet *set, ClxHandle *handle)
{
  release_one (set, handle);
}

void
clx_handle_set_release_all (ClxHandleSet *set)
{
  while (release_one (set, NULL))
    continue;
}
