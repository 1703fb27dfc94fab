#include "clexec/runtime/schedule/clx-event-list-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* The class's data follows the work, aligned for any type. */
#define DATA_OFFSET ((sizeof (ClxWork) + 15) / 16 * 16)

ClxWork *
clx_work_new (ClxScope *scope, const ClxWorkClass *work_class, gsize data_size, GError **error)
{
  ClxWork *self;

  if (!clx_scope_check (scope, error))
    return NULL;

  /* Not g_malloc0(): calloc() bypasses the allocator's per-thread cache. */
  self = g_malloc (DATA_OFFSET + data_size);
  memset (self, 0, offsetof (ClxWork, inline_claims));
  memset (clx_work_get_data (self), 0, data_size);

  self->work_class = work_class;
  self->core = scope->core;
  self->scope = clx_scope_ref (scope);
  self->n_refs = 1;
  self->n_holders = 1;
  self->claims = self->inline_claims;
  self->max_claims = CLX_INLINE_CLAIMS;
  return self;
}

gpointer
clx_work_get_data (ClxWork *self)
{
  return (guint8 *) self + DATA_OFFSET;
}

ClxCore *
clx_work_get_core (ClxWork *self)
{
  return self->core;
}

ClxRecord *
clx_work_get_record (ClxWork *self)
{
  if (self->record == NULL)
    self->record = clx_record_acquire (self->core);

  return self->record;
}

ClxWork *
clx_work_ref (ClxWork *self)
{
  g_atomic_int_inc (&self->n_refs);
  return self;
}

void
clx_work_unref (ClxWork *self)
{
  if (!g_atomic_int_dec_and_test (&self->n_refs))
    return;

  if (self->claims != self->inline_claims)
    g_free (self->claims);
  g_clear_pointer (&self->record, clx_record_unref);
  clx_home_clear (&self->home);
  clx_scope_unref (self->scope);
  g_free (self);
}

void
clx_work_drop_memory (ClxWork *self)
{
  g_clear_pointer (&self->dependencies, g_ptr_array_unref);
  g_clear_pointer (&self->views, g_ptr_array_unref);
  g_clear_pointer (&self->adopted, g_ptr_array_unref);
  while (self->n_claims > 0)
    clx_block_unref (self->claims[--self->n_claims].root);
}

static void
clear_data (gpointer data)
{
  ClxWork *self = data;

  if (self->work_class->clear_data != NULL)
    self->work_class->clear_data (clx_work_get_data (self));
  clx_work_unref (self);
}

static void
on_drained (ClxRecord *record, gpointer data)
{
  ClxWork *self = data;

  clx_home_release (&self->home, clear_data, self);
}

void
clx_work_let_go (ClxWork *self)
{
  if (!g_atomic_int_dec_and_test (&self->n_holders))
    return;

  if (self->work_class->drop_memory != NULL)
    self->work_class->drop_memory (clx_work_get_data (self));

  if (self->is_awaited && clx_record_get_state (self->record) != CLX_RECORD_DONE)
    clx_record_listen (self->record, CLX_RECORD_DONE, on_drained, self);
  else
    on_drained (self->record, self);
}

void
clx_work_discard (ClxWork *self)
{
  clx_work_drop_memory (self);
  clx_work_let_go (self);
}

static void
keep_block (GPtrArray **blocks, ClxBlock *block)
{
  if (*blocks == NULL)
    *blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_block_unref);
  g_ptr_array_add (*blocks, clx_block_ref (block));
}

void
clx_work_claim (ClxWork *self, ClxBlock *block, gboolean writes)
{
  clx_work_take_claim (self, clx_block_ref (block), writes);
}

void
clx_work_take_claim (ClxWork *self, ClxBlock *block, gboolean writes)
{
  ClxBlock *root = clx_block_get_root (block);

  if (root != block)
    {
      keep_block (&self->views, block);
      clx_block_ref (root);
      clx_block_unref (block);
    }

  for (guint i = 0; i < self->n_claims; i++)
    if (self->claims[i].root == root)
      {
        self->claims[i].writes |= !!writes;
        clx_block_unref (root);
        return;
      }

  if (self->n_claims == self->max_claims)
    {
      ClxClaim *more = g_new (ClxClaim, self->max_claims *= 2);

      memcpy (more, self->claims, self->n_claims * sizeof (ClxClaim));
      if (self->claims != self->inline_claims)
        g_free (self->claims);
      self->claims = more;
    }

  self->claims[self->n_claims++] = (ClxClaim){ .root = root, .writes = !!writes };
}

void
clx_work_adopt (ClxWork *self, ClxBlock *block)
{
  g_autoptr (GPtrArray) conflicts = NULL;

  keep_block (&self->adopted, block);
  if (self->n_lanes > 0)
    clx_block_list_conflicts (clx_block_get_root (block), TRUE, NULL, &conflicts);

  for (guint i = 0; conflicts != NULL && i < conflicts->len; i++)
    for (guint lane = 0; lane < self->n_lanes; lane++)
      clx_work_order_after (self, lane, conflicts->pdata[i]);
}

void
clx_work_allow_throttling (ClxWork *self)
{
  self->allows_throttling = TRUE;
}

static void
drop_dependency (gpointer record)
{
  g_autoptr (ClxCore) core = ((ClxRecord *) record)->core;

  clx_record_unref (record);
}

gboolean
clx_work_wait_for (ClxWork *self, ClxEventList *wait_list, GError **error)
{
  g_autoptr (GPtrArray) records = NULL;

  if (wait_list == NULL)
    return TRUE;

  records = clx_event_list_hold_records (wait_list, error);
  if (records == NULL)
    return FALSE;

  if (self->dependencies == NULL)
    self->dependencies = g_ptr_array_new_full (records->len, drop_dependency);
  for (guint i = 0; i < records->len; i++)
    {
      clx_core_ref (((ClxRecord *) records->pdata[i])->core);
      g_ptr_array_add (self->dependencies, clx_record_ref (records->pdata[i]));
    }

  return TRUE;
}

gboolean
clx_work_fill_record (ClxWork *self, ClxRecord *record, GError **error)
{
  const char *problem = NULL;

  if (record->core != self->core)
    problem = "belongs to another context";
  else if (record->kind == CLX_EVENT_KIND_USER)
    problem = "is a user event";
  else if (!g_atomic_int_compare_and_exchange (&record->filling, CLX_RECORD_BLANK,
                                               CLX_RECORD_PROMISED))
    problem = "already stands for other work; acquire a new one for each launch";

  if (problem != NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "The event to fill %s", problem);
      return FALSE;
    }

  self->record = clx_record_ref (record);
  return TRUE;
}

void
clx_work_set_collector (ClxWork *self, ClxEventList *collector)
{
  self->collector = collector;
}

void
clx_work_announce (ClxWork *self)
{
  if (g_atomic_int_get (&self->record->filling) == CLX_RECORD_PROMISED)
    g_atomic_int_set (&self->record->filling, CLX_RECORD_AWAITABLE);

  /* It fails only if another thread has just closed the list, which then wants no more. */
  if (self->collector != NULL)
    clx_event_list_append (g_steal_pointer (&self->collector), self->record, NULL);
}

gboolean
clx_work_check_cancelled (ClxWork *self, GError **error)
{
  if (G_LIKELY (!g_atomic_int_get (&self->record->cancelled)))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
  return FALSE;
}

gboolean
clx_work_enqueue (ClxWork *self, ClxStart how, GError **error)
{
  gboolean ok;

  clx_work_get_record (self);
  ok = clx_schedule_start (self, how, NULL, error);
  clx_home_run_pending ();
  return ok;
}

/* From here on, failures reach the caller through the record. */
static gboolean
start_awaited (ClxWork *self, ClxStart how, GCancellable *cancellable)
{
  gboolean ran_here = FALSE;

  self->is_throttled = self->allows_throttling && cancellable != NULL;
  if (self->is_throttled && how == CLX_START_HERE)
    clx_throttle_wait (self, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    g_atomic_int_set (&self->record->cancelled, TRUE);

  clx_home_init (&self->home);
  self->is_awaited = TRUE;
  self->n_holders++;
  clx_schedule_start (self, how, &ran_here, NULL);
  return ran_here;
}

void
clx_work_defer (ClxWork *self, ClxNotice on_needed)
{
  clx_work_get_record (self);
  self->on_needed = on_needed;
  self->is_deferred = TRUE;
  self->is_awaited = TRUE;
  self->n_holders++;
  clx_schedule_start (self, CLX_START_IN_WORKER, NULL, NULL);
}

gpointer
clx_work_conclude (ClxWork *self, GError **error)
{
  gpointer result = NULL;

  if (clx_wait_get_outcome (self->record, error))
    result = self->work_class->finish != NULL
                 ? self->work_class->finish (self, clx_work_get_data (self), error)
                 : GINT_TO_POINTER (TRUE);

  clx_work_let_go (self);
  return result;
}

static void
cancel_record (GCancellable *cancellable, gpointer record)
{
  clx_record_cancel (record);
}

static gpointer
run (ClxWork *self, ClxStart how, GCancellable *cancellable, GError **error)
{
  ClxRecord *record = clx_work_get_record (self);
  gulong handler = 0;
  gpointer result;

  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (cancel_record), record, NULL);

  start_awaited (self, how, cancellable);
  clx_wait (record, CLX_WAIT_SPIN | CLX_WAIT_CANCELS_WORK, cancellable, NULL);
  g_cancellable_disconnect (cancellable, handler);

  result = clx_work_conclude (self, error);
  clx_home_run_pending ();
  return result;
}

gpointer
clx_work_run (ClxWork *self, GCancellable *cancellable, GError **error)
{
  return run (self, CLX_START_HERE, cancellable, error);
}

gpointer
clx_work_run_slow (ClxWork *self, GCancellable *cancellable, GError **error)
{
  return run (self, cancellable != NULL ? CLX_START_IN_WORKER : CLX_START_HERE, cancellable, error);
}

static void
on_ended (GTask *task, ClxRecord *record, gpointer data)
{
  GDestroyNotify free_result = ((ClxWork *) data)->work_class->free_result;
  GError *error = NULL;
  gpointer result = clx_work_conclude (data, &error);

  if (result != NULL)
    g_task_return_pointer (task, result, free_result);
  else
    g_task_return_error (task, error);
}

static void
run_async (ClxWork *self, ClxStart how, GTask *task)
{
  ClxRecord *record = clx_work_get_record (self);
  gboolean ran_here = start_awaited (self, how, g_task_get_cancellable (task));

  clx_wait_async (record, CLX_WAIT_CANCELS_WORK | (ran_here ? CLX_WAIT_SPIN : 0), task, on_ended,
                  self);
}

void
clx_work_run_async (ClxWork *self, GTask *task)
{
  run_async (self, CLX_START_IN_WORKER, task);
}

void
clx_work_run_quick_async (ClxWork *self, GTask *task)
{
  run_async (self, CLX_START_IF_QUICK, task);
}
