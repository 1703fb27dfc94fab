#include "clexec/runtime/schedule/clx-schedule-private.h"

/* Work allocates one at a time, and all that it needs or nothing. So no two wait for each other's
 * memory, and one that must wait is not starved by smaller ones. */

/* A submit function may run the application's code, which must not wait for that very work. */
static __thread guint n_turns_in_thread;

static gboolean
wait_locked (ClxWork *work, GError **error)
{
  ClxRuntime *runtime = work->runtime;
  guint ticket = clx_waker_get_ticket (runtime->waker);

  if (!clx_work_check_cancelled (work, error))
    return FALSE;

  runtime->turns.n_waiting++;
  g_mutex_unlock (&runtime->lock);
  clx_waker_sleep (runtime->waker, ticket, -1);
  g_mutex_lock (&runtime->lock);
  runtime->turns.n_waiting--;
  return TRUE;
}

static void
wake_locked (ClxRuntime *runtime)
{
  if (runtime->turns.n_waiting > 0)
    clx_waker_wake (runtime->waker);
}

static gboolean
allocate_locked (ClxWork *work, ClxAllocateFunc allocate, gpointer data, GError **error)
{
  ClxMemoryTurns *turns = &work->runtime->turns;

  for (;;)
    {
      g_autoptr (GError) failure = NULL;
      guint n_holding = turns->n_holding;
      gboolean ok;

      g_mutex_unlock (&work->runtime->lock);
      ok = allocate (data, &failure);
      g_mutex_lock (&work->runtime->lock);
      if (ok)
        return TRUE;

      if (n_holding == 0 || !g_error_matches (failure, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }

      while (turns->n_holding == n_holding)
        if (!wait_locked (work, error))
          return FALSE;
    }
}

gboolean
clx_work_allocate_in_turn (ClxWork *self, ClxAllocateFunc allocate, gpointer data, GError **error)
{
  g_autoptr (GMutexLocker) locker = NULL;
  ClxMemoryTurns *turns = &self->runtime->turns;

  if (n_turns_in_thread > 0)
    return allocate (data, error);

  locker = g_mutex_locker_new (&self->runtime->lock);
  while (turns->is_taken)
    if (!wait_locked (self, error))
      return FALSE;

  turns->is_taken = TRUE;
  self->holds_memory = allocate_locked (self, allocate, data, error);
  turns->is_taken = FALSE;
  turns->n_holding += self->holds_memory;
  n_turns_in_thread += self->holds_memory;
  wake_locked (self->runtime);
  return self->holds_memory;
}

void
clx_work_end_turn (ClxWork *self)
{
  n_turns_in_thread--;
  g_mutex_lock (&self->runtime->lock);
  self->runtime->turns.n_holding--;
  wake_locked (self->runtime);
  g_mutex_unlock (&self->runtime->lock);
}
