#include "clexec/runtime/device/clx-handle-private.h"

#include "clexec/runtime/thread/clx-process-private.h"

typedef struct
{
  gpointer data;
  GDestroyNotify func;
} Release;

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

static void
move_locked (ClxHandleSet *set, ClxHandle *handle, GQueue *releases)
{
  Release release = { g_steal_pointer (&handle->raw), handle->release };

  if (release.data == NULL)
    return;

  g_queue_unlink (&set->handles, &handle->link);
  g_queue_push_tail (releases, g_memdup2 (&release, sizeof release));
}

static void
run_release (gpointer data)
{
  g_autofree Release *release = data;

  release->func (release->data);
}

static void
release_dropped_locked (ClxHandleSet *set)
{
  Release *release;

  while (set->is_releasing)
    g_cond_wait (&set->idle, &set->lock);

  set->is_releasing = TRUE;
  while ((release = g_queue_pop_head (&set->dropped)) != NULL)
    {
      g_mutex_unlock (&set->lock);
      run_release (release);
      g_mutex_lock (&set->lock);
    }
  set->is_releasing = FALSE;
  g_cond_broadcast (&set->idle);
}

static void
release_in_background (gpointer data)
{
  ClxHandleSet *set = data;

  g_mutex_lock (&set->lock);
  release_dropped_locked (set);
  set->is_scheduled = FALSE;
  g_mutex_unlock (&set->lock);
}

/* Once exit handlers run, the driver may go at any moment, and the process frees what is left. */
static void
schedule_release_locked (ClxHandleSet *set)
{
  if (set->is_scheduled || set->is_releasing || set->dropped.length == 0 ||
      clx_process_get_phase () == CLX_PROCESS_DISMANTLED)
    return;

  set->is_scheduled = TRUE;
  clx_process_run_in_background (release_in_background, set);
}

void
clx_handle_drop (ClxHandleSet *set, ClxHandle *handle)
{
  g_mutex_lock (&set->lock);
  move_locked (set, handle, &set->dropped);
  schedule_release_locked (set);
  g_mutex_unlock (&set->lock);
}

void
clx_handle_release (ClxHandleSet *set, ClxHandle *handle)
{
  GQueue releases = G_QUEUE_INIT;

  g_mutex_lock (&set->lock);
  move_locked (set, handle, &releases);
  g_mutex_unlock (&set->lock);
  g_queue_clear_full (&releases, run_release);
}

void
clx_handle_keep (ClxHandleSet *set, ClxHandle *handle)
{
  g_mutex_lock (&set->lock);
  move_locked (set, handle, &set->kept);
  g_mutex_unlock (&set->lock);
}

void
clx_handle_set_defer (ClxHandleSet *set, gpointer data, GDestroyNotify release)
{
  gboolean is_closed;

  g_mutex_lock (&set->lock);
  is_closed = set->is_closed;
  if (!is_closed)
    g_queue_push_tail (&set->dropped, g_memdup2 (&(Release){ data, release }, sizeof (Release)));
  schedule_release_locked (set);
  g_mutex_unlock (&set->lock);

  if (is_closed)
    release (data);
}

void
clx_handle_set_release_dropped (ClxHandleSet *set)
{
  g_mutex_lock (&set->lock);
  release_dropped_locked (set);
  g_mutex_unlock (&set->lock);
}

void
clx_handle_set_close (ClxHandleSet *set)
{
  g_mutex_lock (&set->lock);
  while (set->kept.length > 0)
    g_queue_push_tail_link (&set->dropped, g_queue_pop_head_link (&set->kept));
  while (set->handles.length > 0)
    move_locked (set, g_queue_peek_head (&set->handles), &set->dropped);

  release_dropped_locked (set);
  set->is_closed = TRUE;
  while (set->is_scheduled)
    g_cond_wait (&set->idle, &set->lock);
  g_mutex_unlock (&set->lock);
}
