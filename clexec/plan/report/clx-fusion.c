#include "clexec/plan/report/clx-report-private.h"

/**
 * ClxFusion:
 *
 * Two stages of which one reads what the other wrote, and whether they ran as one kernel.
 *
 * Every such pair in a pipeline has one. It never changes.
 *
 * After those, a list has the pairs that were merged only because they read the same data, with the
 * earlier stage as the producer. Two such stages that stay apart are not listed.
 *
 * Last comes one for each loop that swaps two buffers and has a stencil in its body. Its consumer,
 * which may be the producer itself, reads in the next round. It is merged if several rounds run as
 * one kernel.
 */
struct _ClxFusion
{
  char *producer;
  char *consumer;
  guint64 saved_bytes;
  gboolean is_merged;
  char *reason;
};

G_DEFINE_BOXED_TYPE (ClxFusion, clx_fusion, clx_fusion_ref, clx_fusion_unref)

ClxFusion *
clx_fusion_new (const char *producer, const char *consumer, guint64 saved_bytes, gboolean is_merged,
                char *reason)
{
  ClxFusion *self = g_atomic_rc_box_new (ClxFusion);

  *self = (ClxFusion){ g_strdup (producer), g_strdup (consumer), saved_bytes, is_merged };
  self->reason = reason;
  return self;
}

/**
 * clx_fusion_ref:
 * @self: a fusion opportunity
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxFusion *
clx_fusion_ref (ClxFusion *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxFusion *self = data;

  g_free (self->producer);
  g_free (self->consumer);
  g_free (self->reason);
}

/**
 * clx_fusion_unref:
 * @self: (transfer full): a fusion opportunity
 *
 * Drops a reference.
 */
void
clx_fusion_unref (ClxFusion *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_fusion_get_producer:
 * @self: a fusion opportunity
 *
 * Gets the stage that writes, or the earlier of two that read the same data.
 *
 * Returns: its name
 */
const char *
clx_fusion_get_producer (ClxFusion *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->producer;
}

/**
 * clx_fusion_get_consumer:
 * @self: a fusion opportunity
 *
 * Gets the stage that reads.
 *
 * Returns: its name
 */
const char *
clx_fusion_get_consumer (ClxFusion *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->consumer;
}

/**
 * clx_fusion_get_saved_bytes:
 * @self: a fusion opportunity
 *
 * Gets the memory traffic that a merge saves, or would save, each time the two run: the consumer's
 * read, and the producer's write if nothing else needs it.
 *
 * Returns: the traffic in bytes
 */
guint64
clx_fusion_get_saved_bytes (ClxFusion *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->saved_bytes;
}

/**
 * clx_fusion_is_merged:
 * @self: a fusion opportunity
 *
 * Gets whether the two run as one kernel.
 *
 * Returns: %TRUE if they do
 */
gboolean
clx_fusion_is_merged (ClxFusion *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->is_merged;
}

/**
 * clx_fusion_get_reason:
 * @self: a fusion opportunity
 *
 * Gets why the two were or were not merged. If a kernel's code is the cause, it names the file and
 * the line. For a merge it says whether the values stay in registers or in tiles, and where times
 * decided, it gives the estimates.
 *
 * Returns: a sentence for people to read
 */
const char *
clx_fusion_get_reason (ClxFusion *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->reason != NULL ? self->reason
                              : "Each item reads only the elements that the same item wrote, "
                                "so they stay in registers";
}
