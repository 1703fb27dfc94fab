#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"
#include "clexec/runtime/thread/clx-job-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

#define MAX_CAPACITY (1 << 20)

/**
 * ClxEventList:
 *
 * A list of events: the wait list of a launch, or the collector of the events of many.
 *
 * It holds the events' records and no objects, so a launch reads it or adds to it without making
 * any. A launch takes what the list holds at that moment. It may be shared between threads.
 */
struct _ClxEventList
{
  GObject parent_instance;
  guint capacity;

  GMutex lock;       /* guards fences */
  GPtrArray *fences; /* held; NULL once closed */
};

enum
{
  PROP_CAPACITY = 1,
};

G_DEFINE_FINAL_TYPE (ClxEventList, clx_event_list, G_TYPE_OBJECT)

static GPtrArray *
fences_new (guint capacity)
{
  return g_ptr_array_new_full (capacity, (GDestroyNotify) clx_fence_drop);
}

static void
clx_event_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  ClxEventList *self = CLX_EVENT_LIST (object);

  self->capacity = MIN (g_value_get_uint (value), MAX_CAPACITY);
  self->fences = fences_new (self->capacity);
}

static void
clx_event_list_finalize (GObject *object)
{
  ClxEventList *self = CLX_EVENT_LIST (object);

  g_clear_pointer (&self->fences, g_ptr_array_unref);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (clx_event_list_parent_class)->finalize (object);
}

static void
clx_event_list_class_init (ClxEventListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = clx_event_list_set_property;
  object_class->finalize = clx_event_list_finalize;

  /**
   * ClxEventList:capacity:
   *
   * How many events the list has room for at first.
   */
  g_object_class_install_property (
      object_class, PROP_CAPACITY,
      g_param_spec_uint ("capacity", NULL, NULL, 0, G_MAXUINT, 0,
                         G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
clx_event_list_init (ClxEventList *self)
{
}

static gboolean
check_locked (ClxEventList *self, GError **error)
{
  if (self->fences == NULL)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED, "The event list is closed");
  return self->fences != NULL;
}

gboolean
clx_event_list_check (ClxEventList *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return check_locked (self, error);
}

GPtrArray *
clx_event_list_hold_fences (ClxEventList *self, GError **error)
{
  g_autoptr (GPtrArray) fences = NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!check_locked (self, error))
    return NULL;

  fences = fences_new (self->fences->len);
  for (guint i = 0; i < self->fences->len; i++)
    {
      if (!clx_fence_check_awaitable (self->fences->pdata[i], error))
        return NULL;
      g_ptr_array_add (fences, clx_fence_hold (self->fences->pdata[i]));
    }

  return g_steal_pointer (&fences);
}

gboolean
clx_event_list_append (ClxEventList *self, ClxFence *fence, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!check_locked (self, error))
    return FALSE;

  g_ptr_array_add (self->fences, clx_fence_hold (fence));
  return TRUE;
}

/**
 * clx_event_list_new:
 * @capacity: how many events to make room for; the list grows when it is full
 *
 * Makes an empty list.
 *
 * Returns: (transfer full): the list
 */
ClxEventList *
clx_event_list_new (guint capacity)
{
  return g_object_new (CLX_TYPE_EVENT_LIST, "capacity", capacity, NULL);
}

/**
 * clx_event_list_add:
 * @self: an event list
 * @event: an event, of any context
 * @error: return location for an error
 *
 * Appends an event. It stays in the list if @event is released.
 *
 * Returns: %FALSE if the list is closed or the event was released
 */
gboolean
clx_event_list_add (ClxEventList *self, ClxEvent *event, GError **error)
{
  g_autoptr (ClxHeldFence) fence = NULL;

  g_return_val_if_fail (CLX_IS_EVENT_LIST (self), FALSE);
  g_return_val_if_fail (CLX_IS_EVENT (event), FALSE);

  fence = clx_event_hold_fence (event, error);
  return fence != NULL && clx_event_list_append (self, fence, error);
}

/**
 * clx_event_list_get:
 * @self: an event list
 * @index: the position, from 0
 * @error: return location for an error
 *
 * Gets an event of the list, as a new object.
 *
 * Returns: (transfer full): the event, or %NULL if there is no such position
 */
ClxEvent *
clx_event_list_get (ClxEventList *self, guint index, GError **error)
{
  g_autoptr (ClxHeldFence) fence = NULL;

  g_return_val_if_fail (CLX_IS_EVENT_LIST (self), NULL);

  g_mutex_lock (&self->lock);
  if (self->fences != NULL && index < self->fences->len)
    fence = clx_fence_hold (self->fences->pdata[index]);
  else if (check_locked (self, error))
    g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
                 "There is no index %u in a list of %u events", index, self->fences->len);
  g_mutex_unlock (&self->lock);

  return fence != NULL ? clx_event_new_for_fence (fence) : NULL;
}

/**
 * clx_event_list_get_size:
 * @self: an event list
 *
 * Counts the events.
 *
 * Returns: the number of events; 0 once the list is closed
 */
guint
clx_event_list_get_size (ClxEventList *self)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (CLX_IS_EVENT_LIST (self), 0);

  locker = g_mutex_locker_new (&self->lock);
  return self->fences != NULL ? self->fences->len : 0;
}

static void
replace_fences (ClxEventList *self, gboolean stays_open)
{
  g_autoptr (GPtrArray) old = NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  old = g_steal_pointer (&self->fences);
  if (old != NULL && stays_open)
    self->fences = fences_new (MAX (self->capacity, old->len));
}

/**
 * clx_event_list_reset:
 * @self: an event list
 *
 * Empties the list, and lets its events go back to their pool.
 */
void
clx_event_list_reset (ClxEventList *self)
{
  g_return_if_fail (CLX_IS_EVENT_LIST (self));

  replace_fences (self, TRUE);
}

/**
 * clx_event_list_close:
 * @self: an event list
 *
 * Empties the list for good: afterwards using it fails with %CLX_ERROR_CLOSED. It does not wait,
 * and may be repeated.
 */
void
clx_event_list_close (ClxEventList *self)
{
  g_return_if_fail (CLX_IS_EVENT_LIST (self));

  replace_fences (self, FALSE);
}

static GPtrArray *
hold_open_fences (ClxEventList *self, GError **error)
{
  g_autoptr (GPtrArray) fences = clx_event_list_hold_fences (self, error);

  for (guint i = 0; fences != NULL && i < fences->len; i++)
    if (!clx_scope_check (&((ClxFence *) fences->pdata[i])->runtime->scope, error))
      return NULL;

  return g_steal_pointer (&fences);
}

static gboolean
get_outcome (GPtrArray *fences, GError **error)
{
  for (guint i = 0; i < fences->len; i++)
    if (!clx_wait_get_outcome (fences->pdata[i], error))
      return FALSE;

  return TRUE;
}

static gboolean
wait_blocking (ClxEventList *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) fences = hold_open_fences (self, error);

  if (fences == NULL)
    return FALSE;

  /* From the last: once that has ended, most of the others have. */
  for (guint i = fences->len;
       i > 0 && clx_wait (fences->pdata[i - 1], CLX_WAIT_SPIN, cancellable, NULL); i--)
    continue;

  clx_owner_thread_run_pending ();
  return !g_cancellable_set_error_if_cancelled (cancellable, error) && get_outcome (fences, error);
}

static void
on_ended (GTask *task, gpointer data)
{
  g_autoptr (GPtrArray) fences = data;
  GError *error = NULL;

  if (get_outcome (fences, &error))
    g_task_return_pointer (task, GINT_TO_POINTER (TRUE), NULL);
  else
    g_task_return_error (task, error);
}

static void
start_waiting (ClxEventList *self, GTask *task)
{
  GError *error = NULL;
  GPtrArray *fences = hold_open_fences (self, &error);

  if (fences != NULL)
    clx_wait_all_async (fences, task, on_ended, fences);
  else
    clx_task_fail (task, error);
}

/**
 * clx_event_list_wait:
 * @self: an event list
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Waits until all the events that are in the list now have ended. Cancelling ends the wait; the
 * work goes on.
 *
 * Returns: %TRUE if all ended well, or %FALSE with the error of the first that did not
 */
gboolean
clx_event_list_wait (ClxEventList *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_EVENT_LIST (self), FALSE);

  return wait_blocking (self, cancellable, error);
}

/**
 * clx_event_list_wait_async:
 * @self: an event list
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [method@EventList.wait].
 */
void
clx_event_list_wait_async (ClxEventList *self, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (CLX_IS_EVENT_LIST (self));

  start_waiting (self,
                 clx_task_new (self, clx_event_list_wait_async, cancellable, callback, user_data));
}

/**
 * clx_event_list_wait_finish:
 * @self: an event list
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_event_list_wait_async().
 *
 * Returns: %TRUE if all ended well, or %FALSE with the error of the first that did not
 */
gboolean
clx_event_list_wait_finish (ClxEventList *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_event_list_wait_async), FALSE);

  return g_task_propagate_pointer (G_TASK (result), error) != NULL;
}
