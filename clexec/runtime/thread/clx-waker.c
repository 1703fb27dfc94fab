#include "clexec/runtime/thread/clx-waker-private.h"

struct _ClxWaker
{
  GMutex lock; /* guards changes of ticket */
  GCond changed;
  guint ticket;
};

ClxWaker *
clx_waker_get (void)
{
  static ClxWaker wakers[32];
  static guint next;

  return &wakers[(guint) g_atomic_int_add (&next, 1) % G_N_ELEMENTS (wakers)];
}

guint
clx_waker_get_ticket (ClxWaker *self)
{
  return g_atomic_int_get (&self->ticket);
}

void
clx_waker_wake (ClxWaker *self)
{
  g_mutex_lock (&self->lock);
  g_atomic_int_inc (&self->ticket);
  g_mutex_unlock (&self->lock);
  g_cond_broadcast (&self->changed);
}

void
clx_waker_sleep (ClxWaker *self, guint ticket, gint64 timeout_us)
{
  g_mutex_lock (&self->lock);
  if (clx_waker_get_ticket (self) == ticket)
    {
      if (timeout_us < 0)
        g_cond_wait (&self->changed, &self->lock);
      else
        g_cond_wait_until (&self->changed, &self->lock, g_get_monotonic_time () + timeout_us);
    }
  g_mutex_unlock (&self->lock);
}
