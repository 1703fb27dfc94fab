#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A call that falls due under a lock and is made after it. @box is from g_atomic_rc_box_new(). Its
 * owner withdraws the notice before it lets go, and @func gets a reference of its own to drop. */
typedef struct
{
  GDestroyNotify func;
  gpointer box;
} ClxNotice;

static inline void
clx_notice_add_due (const ClxNotice *self, GSList **due)
{
  ClxNotice copy = { self->func, g_atomic_rc_box_acquire (self->box) };

  *due = g_slist_prepend (*due, g_memdup2 (&copy, sizeof copy));
}

static inline void
clx_notices_deliver (GSList *due)
{
  for (; due != NULL; due = g_slist_delete_link (due, due))
    {
      g_autofree ClxNotice *notice = due->data;

      notice->func (notice->box);
    }
}

G_END_DECLS
