#include "clexec/pipeline/stream/clx-stream-item-private.h"

/**
 * ClxStreamItem:
 *
 * What became of one set of inputs that was pushed into a [class@Stream]: a result or an error.
 *
 * It never changes.
 */
struct _ClxStreamItem
{
  guint64 index;
  ClxContext *context;
  ClxPipelineResult *result;
  GError *error;
};

G_DEFINE_BOXED_TYPE (ClxStreamItem, clx_stream_item, clx_stream_item_ref, clx_stream_item_unref)

ClxStreamItem *
clx_stream_item_new (guint64 index, ClxContext *context, ClxPipelineResult *result, GError *error)
{
  ClxStreamItem *self = g_atomic_rc_box_new (ClxStreamItem);

  *self = (ClxStreamItem){ index, g_object_ref (context), result, error };
  return self;
}

/**
 * clx_stream_item_ref:
 * @self: an item
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxStreamItem *
clx_stream_item_ref (ClxStreamItem *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxStreamItem *self = data;

  g_clear_pointer (&self->result, clx_pipeline_result_unref);
  g_clear_error (&self->error);
  g_object_unref (self->context);
}

/**
 * clx_stream_item_unref:
 * @self: (transfer full): an item
 *
 * Drops a reference.
 */
void
clx_stream_item_unref (ClxStreamItem *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_stream_item_get_index:
 * @self: an item
 *
 * Gets which push it came from. Numbers are missing only where [property@Stream:latest-only]
 * dropped an item.
 *
 * Returns: the number of the push, counted from 0
 */
guint64
clx_stream_item_get_index (ClxStreamItem *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->index;
}

/**
 * clx_stream_item_get_context:
 * @self: an item
 *
 * Gets where it ran.
 *
 * Returns: (transfer none): the context of that device
 */
ClxContext *
clx_stream_item_get_context (ClxStreamItem *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->context;
}

/**
 * clx_stream_item_get_result:
 * @self: an item
 * @error: return location for an error
 *
 * Gets the result, whose outputs are ready for [method@PipelineResult.get_array], or else why this
 * item failed.
 *
 * Returns: (transfer full): the result, or %NULL
 */
ClxPipelineResult *
clx_stream_item_get_result (ClxStreamItem *self, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);

  if (self->result != NULL)
    return clx_pipeline_result_ref (self->result);

  g_propagate_error (error, g_error_copy (self->error));
  return NULL;
}
