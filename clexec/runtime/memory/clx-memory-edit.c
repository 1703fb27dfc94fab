#include "clexec/base/clx-number-private.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/memory/clx-device-copy-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"

/* The calls that fill and copy a ClxMemory on the device. */

typedef struct
{
  ClxAllocation *from, *into; /* kept by the work; a fill has no source */
  ClxRegion from_region, into_region;
  guint8 element[CLX_MAX_ELEMENT_BYTES];
} Edit;

static gboolean
submit_edit (ClxWork *work, gpointer data, GError **error)
{
  gboolean timed = clx_work_is_profiled (work);
  g_autoptr (ClxFence) mark = NULL;
  Edit *edit = data;

  if (!clx_work_open_lanes (work, 1, timed, NULL, error))
    return FALSE;

  if (edit->from != NULL ? !clx_work_copy_region (work, 0, edit->from, &edit->from_region,
                                                  edit->into, &edit->into_region, &mark, error)
                         : !clx_work_fill_region (work, 0, edit->into, &edit->into_region,
                                                  edit->element, &mark, error))
    return FALSE;

  clx_work_profile (work, mark, CLX_ACTIVITY_TRANSFER, edit->from != NULL ? "copy" : "fill");
  return TRUE;
}

static const ClxWorkClass edit_class = { submit_edit };

static gboolean
is_whole_buffer (ClxAllocation *allocation, const ClxRegion *region)
{
  return clx_allocation_get_storage (allocation) == CLX_STORAGE_BUFFER &&
         clx_shape_equal (&region->part, &region->whole);
}

/* Any other edit may allocate, or take so many commands that the later ones wait for the device. */
static ClxStart
choose_start (const Edit *edit)
{
  return is_whole_buffer (edit->into, &edit->into_region) &&
                 (edit->from == NULL || is_whole_buffer (edit->from, &edit->from_region))
             ? CLX_START_IF_QUICK
             : CLX_START_IN_WORKER;
}

static ClxEvent *
issue (ClxMemory *self, const Edit *edit, ClxEventList *wait_list, GError **error)
{
  g_autoptr (ClxWork) work =
      clx_work_new (clx_context_get_scope (self->context), &edit_class, sizeof (Edit), error);
  g_autoptr (ClxEvent) event = NULL;

  if (work == NULL || !clx_work_wait_for (work, wait_list, error))
    return NULL;

  *(Edit *) clx_work_get_data (work) = *edit;
  if (edit->from != NULL)
    clx_work_claim (work, edit->from, FALSE);
  clx_work_claim (work, edit->into, TRUE);

  event = clx_event_new_for_fence (clx_work_get_fence (work));
  return clx_work_enqueue (g_steal_pointer (&work), choose_start (edit), error)
             ? g_steal_pointer (&event)
             : NULL;
}

static ClxEvent *
fill (ClxMemory *self, const ClxRegion *region, const GValue *value, ClxEventList *wait_list,
      GError **error)
{
  g_autoptr (ClxAllocation) allocation = clx_memory_ref_own_allocation (self, error);
  Edit edit = { .into = allocation, .into_region = *region };

  if (allocation == NULL)
    return NULL;

  if (!clx_value_store (value, self->shape.type, edit.element, error))
    {
      g_prefix_error (error, "The elements to fill are of type %s, but ",
                      clx_element_type_get_name (self->shape.type));
      return NULL;
    }

  return issue (self, &edit, wait_list, error);
}

static gboolean
overlap (const Edit *edit)
{
  if (edit->from == edit->into &&
      clx_shape_equal (&edit->from_region.whole, &edit->into_region.whole))
    return clx_region_intersects (&edit->from_region, &edit->into_region);

  return clx_allocation_overlaps (edit->from, edit->into);
}

static ClxEvent *
copy (ClxMemory *self, const ClxRegion *from_region, ClxMemory *destination,
      const ClxRegion *into_region, ClxEventList *wait_list, GError **error)
{
  g_autoptr (ClxAllocation) from = clx_memory_ref_own_allocation (self, error), into = NULL;
  Edit edit = { from, NULL, *from_region, *into_region };

  if (from == NULL)
    return NULL;

  edit.into = into =
      clx_memory_ref_allocation (destination, clx_context_get_runtime (self->context), error);
  if (into == NULL)
    {
      g_prefix_error (error, "A copy needs a destination, but ");
      return NULL;
    }

  if (overlap (&edit))
    {
      g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                           "The source and the destination of a copy overlap");
      return NULL;
    }

  return issue (self, &edit, wait_list, error);
}

static ClxEvent *
refuse_copy (ClxMemory *self, ClxMemory *destination, GError **error)
{
  g_autofree char *from = clx_shape_to_string (&self->shape);
  g_autofree char *into = clx_shape_to_string (&destination->shape);

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "%s cannot be copied into %s", from,
               into);
  return NULL;
}

/**
 * clx_memory_fill:
 * @self: a buffer or an image
 * @value: a number, or a [struct@Vector] for vector elements
 * @wait_list: (nullable): events that must end first
 * @error: return location for an error
 *
 * Sets every element, on the device. It does not wait. A normalised image takes the value as it is
 * stored, such as 255.
 *
 * Returns: (transfer full): the event of the work, or %NULL
 */
ClxEvent *
clx_memory_fill (ClxMemory *self, const GValue *value, ClxEventList *wait_list, GError **error)
{
  ClxRegion region;

  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);
  g_return_val_if_fail (value != NULL, NULL);
  g_return_val_if_fail (wait_list == NULL || CLX_IS_EVENT_LIST (wait_list), NULL);

  clx_region_init_whole (&region, &self->shape);
  return fill (self, &region, value, wait_list, error);
}

/**
 * clx_memory_fill_region:
 * @self: a buffer or an image
 * @origin: (array length=n_origin): the index of the first element on each axis, slowest first
 * @n_origin: the number of axes
 * @shape: (array length=n_axes): how many elements to take on each axis
 * @n_axes: the number of axes
 * @value: a number, or a [struct@Vector] for vector elements
 * @wait_list: (nullable): events that must end first
 * @error: return location for an error
 *
 * Like [method@Memory.fill], for a box of elements.
 *
 * Returns: (transfer full): the event of the work, or %NULL
 */
ClxEvent *
clx_memory_fill_region (ClxMemory *self, const gsize *origin, gsize n_origin, const gsize *shape,
                        gsize n_axes, const GValue *value, ClxEventList *wait_list, GError **error)
{
  ClxRegion region;

  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);
  g_return_val_if_fail (origin != NULL || n_origin == 0, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);
  g_return_val_if_fail (value != NULL, NULL);
  g_return_val_if_fail (wait_list == NULL || CLX_IS_EVENT_LIST (wait_list), NULL);

  return clx_region_init (&region, &self->shape, origin, n_origin, shape, n_axes, error)
             ? fill (self, &region, value, wait_list, error)
             : NULL;
}

/**
 * clx_memory_copy:
 * @self: a buffer or an image
 * @destination: memory of the same context, scalar type and size; if both are images, of the same
 *   shape
 * @wait_list: (nullable): events that must end first
 * @error: return location for an error
 *
 * Copies every element, on the device. It does not wait.
 *
 * Returns: (transfer full): the event of the work, or %NULL
 */
ClxEvent *
clx_memory_copy (ClxMemory *self, ClxMemory *destination, ClxEventList *wait_list, GError **error)
{
  ClxRegion region;

  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);
  g_return_val_if_fail (CLX_IS_MEMORY (destination), NULL);
  g_return_val_if_fail (wait_list == NULL || CLX_IS_EVENT_LIST (wait_list), NULL);

  if (self->storage != CLX_STORAGE_BUFFER && destination->storage != CLX_STORAGE_BUFFER
          ? !clx_shape_equal (&self->shape, &destination->shape)
          : !clx_shape_holds (&self->shape, destination->shape.type) ||
                clx_memory_get_size_bytes (self) != clx_memory_get_size_bytes (destination))
    return refuse_copy (self, destination, error);

  /* A buffer is only bytes, so it can take the shape of an image. */
  clx_region_init_whole (&region,
                         self->storage != CLX_STORAGE_BUFFER ? &self->shape : &destination->shape);
  return copy (self, &region, destination, &region, wait_list, error);
}

/**
 * clx_memory_copy_region:
 * @self: a buffer or an image
 * @origin: (array length=n_origin): the index of the first element on each axis, slowest first
 * @n_origin: the number of axes
 * @shape: (array length=n_axes): how many elements to take on each axis
 * @n_axes: the number of axes
 * @destination: memory of the same context, element type and number of axes; it may be @self
 * @destination_origin: (array length=n_destination_origin): where the box goes
 * @n_destination_origin: the number of axes
 * @wait_list: (nullable): events that must end first
 * @error: return location for an error
 *
 * Like [method@Memory.copy], for a box of elements. The two places may not overlap.
 *
 * Returns: (transfer full): the event of the work, or %NULL
 */
ClxEvent *
clx_memory_copy_region (ClxMemory *self, const gsize *origin, gsize n_origin, const gsize *shape,
                        gsize n_axes, ClxMemory *destination, const gsize *destination_origin,
                        gsize n_destination_origin, ClxEventList *wait_list, GError **error)
{
  ClxRegion from, into;

  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);
  g_return_val_if_fail (origin != NULL || n_origin == 0, NULL);
  g_return_val_if_fail (shape != NULL || n_axes == 0, NULL);
  g_return_val_if_fail (CLX_IS_MEMORY (destination), NULL);
  g_return_val_if_fail (destination_origin != NULL || n_destination_origin == 0, NULL);
  g_return_val_if_fail (wait_list == NULL || CLX_IS_EVENT_LIST (wait_list), NULL);

  if (!clx_element_type_equal (self->shape.type, destination->shape.type))
    return refuse_copy (self, destination, error);

  if (!clx_region_init (&from, &self->shape, origin, n_origin, shape, n_axes, error) ||
      !clx_region_init (&into, &destination->shape, destination_origin, n_destination_origin, shape,
                        n_axes, error))
    return NULL;

  return copy (self, &from, destination, &into, wait_list, error);
}
