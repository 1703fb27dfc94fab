#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"
#include "clexec/runtime/thread/clx-job-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

void
clx_scope_begin_close (ClxScope *self, const char *what)
{
  GSList *due = NULL;

  if (clx_process_is_forked ())
    return;

  g_atomic_int_set (&self->closed, TRUE);
  clx_schedule_fail_gated (self, what);

  g_mutex_lock (&self->runtime->lock);
  for (GSList *link = self->runtime->close_watchers; link != NULL; link = link->next)
    clx_notice_add_due (link->data, &due);
  g_mutex_unlock (&self->runtime->lock);

  clx_notices_deliver (due);
}

void
clx_scope_watch (ClxScope *self, ClxNotice *notice, gboolean watches)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->runtime->lock);
  GSList **watchers = &self->runtime->close_watchers;

  *watchers = watches ? g_slist_prepend (*watchers, notice) : g_slist_remove (*watchers, notice);
}

gboolean
clx_scope_drain (GPtrArray *fences, GCancellable *cancellable, GError **error)
{
  ClxFence *failed = NULL;

  for (guint i = 0; i < fences->len; i++)
    {
      ClxFence *fence = fences->pdata[i];

      if (!clx_wait (fence, CLX_WAIT_SPIN, cancellable, NULL))
        return !g_cancellable_set_error_if_cancelled (cancellable, error);
      if (failed == NULL && g_error_matches (fence->error, CLX_ERROR, CLX_ERROR_DRIVER))
        failed = fence;
    }

  return failed == NULL || clx_wait_get_outcome (failed, error);
}

gboolean
clx_scope_finish_close (ClxScope *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) fences = clx_schedule_list_unfinished (self);

  return clx_scope_drain (fences, cancellable, error);
}

static gpointer
drain (gpointer scope, GCancellable *cancellable, GError **error)
{
  return GINT_TO_POINTER (scope == NULL || clx_scope_finish_close (scope, cancellable, error));
}

static const ClxJobClass drain_job = { drain, (GDestroyNotify) clx_scope_unref };

static ClxScope *
begin_close (ClxScope *self)
{
  if (self == NULL)
    return NULL;

  clx_scope_begin_close (self, self->what);
  return clx_scope_ref (self);
}

gboolean
clx_scope_close (ClxScope *self, GCancellable *cancellable, GError **error)
{
  return clx_scope_check_caller (self, error) &&
         clx_job_run (&drain_job, begin_close (self), cancellable, error) != NULL;
}

void
clx_scope_close_async (ClxScope *self, GTask *task)
{
  clx_job_run_async (&drain_job, begin_close (self), task);
}
