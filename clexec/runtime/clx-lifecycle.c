#include "clexec/runtime/memory/clx-bulk-copy-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

/* Makes the parts of a runtime, and closes and frees them. None of them calls this file. */

/* Work gets a thread only once it waits for nothing but the device, so any number will do. */
#define MAX_WORKERS 16
#define POLL_PATIENCE_US 500000

static GMutex open_lock; /* guards open_runtimes */
static GList *open_runtimes;

static void
quiesce (gpointer data)
{
  g_autoptr (ClxRuntime) self = data;
  g_autoptr (GPtrArray) fences = clx_schedule_list_unfinished (&self->scope);

  clx_schedule_fail_gated (&self->scope, "process");
  for (guint i = 0; i < fences->len; i++)
    clx_fence_cancel (fences->pdata[i]);
  clx_scope_drain (fences, NULL, NULL);
}

void
clx_runtime_run_for_each (GDestroyNotify func)
{
  g_mutex_lock (&open_lock);
  for (GList *link = open_runtimes; link != NULL; link = link->next)
    clx_process_run_in_background (func, clx_runtime_ref (link->data));
  g_mutex_unlock (&open_lock);
}

/* The runtimes stay open, as the application's own exit handlers may still use them. */
static void
on_exit_quiesce (void)
{
  clx_runtime_run_for_each (quiesce);
}

static cl_context
open_context (ClxDevice *device, cl_context adopted, GError **error)
{
  cl_context_properties properties[] = { CL_CONTEXT_PLATFORM,
                                         (cl_context_properties) device->platform, 0 };
  cl_context context = adopted;
  cl_int status;

  if (device->needs_one_thread)
    clx_driver_serialize ();

  if (adopted != NULL)
    status = CLX_DRIVER (clRetainContext (adopted));
  else
    context = CLX_DRIVER (clCreateContext (properties, 1, &device->id, NULL, NULL, &status));

  return clx_check (status, error, "create a context on %s", device->name) ? context : NULL;
}

static void
close_unowned (gpointer data)
{
  g_autoptr (ClxRuntime) self = data;

  /* Nobody is left to tell of a failure. */
  clx_runtime_begin_close (self);
  clx_runtime_finish_close (self, NULL);
}

static void
destroy (ClxRuntime *self)
{
  g_thread_pool_free (self->workers, FALSE, FALSE);
  g_clear_pointer (&self->tuners, g_hash_table_unref);
  g_clear_pointer (&self->width_orders, g_hash_table_unref);
  g_clear_pointer (&self->shared, g_hash_table_unref);
  g_clear_pointer (&self->last_call, clx_fence_unref);
  clx_uses_clear (&self->scope.uses);
  clx_queue_pool_clear (&self->queues);
  clx_allocation_pool_clear (&self->allocations);
  clx_program_cache_free (self->programs);
  clx_host_pool_unref (self->host_pool);
  g_async_queue_unref (self->idle_stages);
  g_clear_pointer (&self->span_log, clx_span_log_unref);
  g_object_unref (self->device);
  g_free (self);
}

ClxRuntime *
clx_runtime_new (ClxDevice *device, cl_context adopted, cl_command_queue queue, GError **error)
{
  cl_context context = open_context (device, adopted, error);
  ClxRuntime *self;

  if (context == NULL)
    return NULL;

  self = g_new0 (ClxRuntime, 1);
  self->n_refs = 1;
  self->n_owners = 1;
  self->close_unowned = close_unowned;
  self->destroy = destroy;
  self->device = g_object_ref (device);
  self->created_us = g_get_monotonic_time ();
  self->poll_patience_us = device->polls_show_failure ? 0 : POLL_PATIENCE_US;
  self->has_cheap_callbacks = device->kind == CLX_DEVICE_KIND_CPU && !device->needs_one_thread;
  self->scope = (ClxScope){ self, .what = "event pool" };
  self->waker = clx_waker_get ();
  self->watcher.waker = clx_waker_get ();
  self->workers = g_thread_pool_new (clx_schedule_run_worker, NULL, MAX_WORKERS, FALSE, NULL);
  self->host_pool = clx_host_pool_new ();
  self->programs = clx_program_cache_new (self);
  self->idle_stages = g_async_queue_new ();
  clx_allocation_pool_init (&self->allocations, device->global_memory_bytes);
  clx_handle_track (&self->handles, &self->context, context, clx_release_context);

  if (!clx_queue_pool_open (self, queue, error))
    {
      clx_runtime_begin_close (self);
      clx_runtime_finish_close (self, NULL);
      clx_runtime_unref (self);
      return NULL;
    }

  g_mutex_lock (&open_lock);
  open_runtimes = g_list_prepend (open_runtimes, self);
  g_mutex_unlock (&open_lock);
  clx_process_set_exit_hook (on_exit_quiesce);
  return self;
}

void
clx_runtime_begin_close (ClxRuntime *self)
{
  g_atomic_int_set (&self->closed, TRUE);
  clx_scope_begin_close (&self->scope, "context");
}

static void
release_handles (ClxRuntime *self)
{
  g_atomic_int_set (&self->released, TRUE);
  for (;;)
    {
      guint ticket = clx_waker_get_ticket (self->waker);

      if (g_atomic_int_get (&self->n_users) == 0)
        break;
      clx_waker_sleep (self->waker, ticket, -1);
    }

  clx_program_cache_close (self->programs);
  clx_allocation_pool_close (self);
  clx_host_pool_close (self->host_pool);
  clx_fence_pool_release_events (self);
  clx_handle_set_close (&self->handles);
}

gboolean
clx_runtime_finish_close (ClxRuntime *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->close_lock);
  gboolean drained;

  if (g_atomic_int_get (&self->finished))
    return TRUE;

  drained = clx_scope_finish_close (&self->scope, NULL, error);
  clx_fence_end_all (self);
  clx_watcher_stop (self);
  clx_bulk_copy_trim (self);
  release_handles (self);

  g_mutex_lock (&open_lock);
  open_runtimes = g_list_remove (open_runtimes, self);
  g_mutex_unlock (&open_lock);

  g_atomic_int_set (&self->finished, TRUE);
  return drained;
}
