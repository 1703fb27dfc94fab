#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-width-order-private.h"

/* The last launch on a queue. */
typedef struct
{
  ClxQueue *queue;
  guint64 serial;
} Use;

struct _ClxWidthOrder
{
  GMutex lock; /* guards all below, and is held while enqueuing */
  gsize width, depth;
  gboolean has_offset;
  GArray *uses; /* since those changed */
  Use change;   /* the launch that changed them, which follows all earlier ones; or zeros */
};

static void
order_free (gpointer data)
{
  ClxWidthOrder *self = data;

  g_array_unref (self->uses);
  g_mutex_clear (&self->lock);
  g_free (self);
}

ClxWidthOrder *
clx_width_order_get (ClxBinary *binary, guint index)
{
  ClxRuntime *runtime = binary->runtime;
  g_autoptr (GMutexLocker) locker = NULL;
  g_autofree char *key = NULL;
  ClxWidthOrder *self;

  if (!runtime->device->confuses_widths)
    return NULL;

  key = g_strdup_printf ("%s %u", binary->key, index);
  locker = g_mutex_locker_new (&runtime->table_lock);
  if (runtime->width_orders == NULL)
    runtime->width_orders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, order_free);

  self = g_hash_table_lookup (runtime->width_orders, key);
  if (self == NULL)
    {
      self = g_new0 (ClxWidthOrder, 1);
      self->uses = g_array_new (FALSE, FALSE, sizeof (Use));
      g_hash_table_insert (runtime->width_orders, g_steal_pointer (&key), self);
    }

  return self;
}

/* Launches have no events as a rule, so a marker stands for @use. A driver must never be given an
 * event that may have failed. */
static cl_int
mark (const Use *use, const ClxQueue *own, GPtrArray **markers)
{
  ClxQueue *queue = use->queue;
  cl_event event;
  cl_int status;

  if (queue == NULL || queue == own || g_atomic_int_get (&queue->has_failed) ||
      __atomic_load_n (&queue->done_serial, __ATOMIC_ACQUIRE) >= use->serial)
    return CL_SUCCESS;

  status = clEnqueueMarkerWithWaitList (queue->handle.raw, 0, NULL, &event);
  if (status != CL_SUCCESS)
    return status;

  if (*markers == NULL)
    *markers = g_ptr_array_new_with_free_func (clx_release_event);
  g_ptr_array_add (*markers, event);
  return clFlush (queue->handle.raw);
}

static cl_int
enqueue_after (const ClxCommand *command, const GPtrArray *markers, ClxEnqueueFunc enqueue,
               gconstpointer data)
{
  g_autoptr (GArray) waits = g_array_new (FALSE, FALSE, sizeof (cl_event));
  ClxCommand later = *command;

  g_array_append_vals (waits, command->waits, command->n_waits);
  g_array_append_vals (waits, markers->pdata, markers->len);
  later.n_waits = waits->len;
  later.waits = (const cl_event *) waits->data;
  return enqueue (&later, data);
}

static Use *
find_use (const ClxWidthOrder *self, const ClxQueue *queue)
{
  for (guint i = 0; i < self->uses->len; i++)
    if (g_array_index (self->uses, Use, i).queue == queue)
      return &g_array_index (self->uses, Use, i);

  return NULL;
}

cl_int
clx_width_order_enqueue (ClxWidthOrder *self, const ClxRange *range, const ClxCommand *command,
                         ClxEnqueueFunc enqueue, gconstpointer data)
{
  g_autoptr (GPtrArray) markers = NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  ClxQueue *queue = command->owner;
  gsize width = MAX (range->global[0], range->global[1]), depth = range->global[2];
  gboolean has_offset = (range->offset[0] | range->offset[1] | range->offset[2]) != 0;
  gboolean changes = self->uses->len > 0 && (width != self->width || depth != self->depth ||
                                             has_offset != self->has_offset);
  Use use = { queue, queue->serial + 1 }, *earlier = changes ? NULL : find_use (self, queue);
  cl_int status = changes || earlier != NULL ? CL_SUCCESS : mark (&self->change, queue, &markers);

  for (guint i = 0; changes && status == CL_SUCCESS && i < self->uses->len; i++)
    status = mark (&g_array_index (self->uses, Use, i), queue, &markers);
  if (status == CL_SUCCESS)
    status =
        markers != NULL ? enqueue_after (command, markers, enqueue, data) : enqueue (command, data);
  if (status != CL_SUCCESS)
    return status;

  if (changes)
    {
      g_array_set_size (self->uses, 0);
      self->change = use;
    }

  if (earlier != NULL)
    *earlier = use;
  else
    g_array_append_val (self->uses, use);
  self->width = width;
  self->depth = depth;
  self->has_offset = has_offset;
  return CL_SUCCESS;
}
