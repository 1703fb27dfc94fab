#pragma once

#include "clexec/runtime/clx-types-private.h"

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

/* A scope is the work issued through one closable object: a context, engine, pipeline or stream.
 * Work in a scope is also in its ancestors. @what is a static name for messages: "engine". */
ClxScope *clx_scope_new (ClxScope *parent, const char *what);
ClxScope *clx_scope_ref (ClxScope *self);
void clx_scope_unref (ClxScope *self);
ClxRuntime *clx_scope_get_runtime (ClxScope *self);

/* Fails once the scope or an ancestor is closed, in a forked child, and for NULL, which is what an
 * object has that skipped its constructor. */
gboolean clx_scope_check (ClxScope *self, GError **error);

/* See clx_runtime_check_caller(). @self may be NULL. */
gboolean clx_scope_check_caller (ClxScope *self, GError **error);

/* Refuses new work from now on, fails what is held behind a user event, and waits for the rest.
 * May be repeated, and accepts NULL. The async form takes over @task and returns TRUE to it as a
 * pointer. */
gboolean clx_scope_close (ClxScope *self, GCancellable *cancellable, GError **error);
void clx_scope_close_async (ClxScope *self, GTask *task);

/* Fails the work of @scope that waits for a user event, directly or through other work. */
void clx_schedule_fail_gated (ClxScope *scope, const char *what);

/* The two halves of closing. The second blocks. */
void clx_scope_begin_close (ClxScope *self, const char *what);
gboolean clx_scope_finish_close (ClxScope *self, GCancellable *cancellable, GError **error);

/* Waits for @fences, from clx_schedule_list_unfinished(), and reports a command that the device
 * fails meanwhile. */
gboolean clx_scope_drain (GPtrArray *fences, GCancellable *cancellable, GError **error);

/* While it watches, @notice is delivered whenever a scope of the same context begins to close. */
void clx_scope_watch (ClxScope *self, ClxNotice *notice, gboolean watches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxScope, clx_scope_unref)
