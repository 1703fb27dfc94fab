#include "clexec/runtime/memory/clx-bulk-copy-private.h"
#include "clexec/runtime/memory/clx-device-copy-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* A transfer waits on the host for its memory to be idle and then blocks its thread until the data
 * has moved. So the driver never holds on to the application's memory, whatever is cancelled. */

/* It stays in a core's cache between the host's copy and the driver's. */
#define BAND_BYTES ((gsize) 1 << 20)

/* Drivers copy a rectangle row by row, which is slow for short ones. */
#define MIN_ROW_BYTES 256

static gboolean move (const ClxBulkCopy *copy, ClxStorage storage, const ClxRegion *region,
                      GError **error);

static gboolean
wait_until_idle (ClxWork *self, ClxAllocation *allocation, gboolean writes, GError **error)
{
  g_autoptr (GPtrArray) busy = NULL;

  clx_allocation_list_conflicts (clx_allocation_get_root (allocation), writes, NULL, &busy);
  for (guint i = 0; busy != NULL && i < busy->len; i++)
    clx_wait (busy->pdata[i], CLX_WAIT_SPIN, NULL, self->fence);

  return clx_work_check_cancelled (self, error);
}

static cl_int
move_image (const ClxBulkCopy *copy, const ClxRegion *region, gsize pitch_bytes)
{
  gsize origin[3], extent[3];
  cl_event written = NULL;
  cl_int status;

  clx_region_to_image_box (region, origin, extent);
  status = copy->to_device
               ? clEnqueueWriteImage (copy->queue, copy->memory, CL_TRUE, origin, extent,
                                      pitch_bytes, 0, copy->host->data, 0, NULL, &written)
               : clEnqueueReadImage (copy->queue, copy->memory, CL_TRUE, origin, extent,
                                     pitch_bytes, 0, copy->host->data, 0, NULL, NULL);
  return clx_complete_command (status, written);
}

static cl_int
move_rectangle (const ClxBulkCopy *copy, const ClxSlab *slab, gsize pitch_bytes)
{
  gsize extent[3] = { slab->row_bytes, slab->n_rows, 1 }, zero[3] = { 0 }, origin[3];
  guint8 *host = copy->host->data + slab->offset_bytes[1] / slab->row_bytes * pitch_bytes;
  cl_event written = NULL;
  cl_int status;

  clx_slab_get_origin (slab, 0, origin);
  status = copy->to_device ? clEnqueueWriteBufferRect (copy->queue, copy->memory, CL_TRUE, origin,
                                                       zero, extent, slab->pitch_bytes[0], 0,
                                                       pitch_bytes, 0, host, 0, NULL, &written)
                           : clEnqueueReadBufferRect (copy->queue, copy->memory, CL_TRUE, origin,
                                                      zero, extent, slab->pitch_bytes[0], 0,
                                                      pitch_bytes, 0, host, 0, NULL, NULL);
  return clx_complete_command (status, written);
}

/* For an array whose layout no command can express: a few rows at a time, through packed memory. */
static gboolean
move_in_bands (const ClxBulkCopy *whole, ClxStorage storage, const ClxRegion *region,
               GError **error)
{
  gsize size_bytes = clx_shape_get_size_bytes (&region->part), row_bytes, n_rows;
  g_autofree guint8 *memory = NULL;
  guint axis = 0;

  while (axis + 1 < region->part.n_axes && region->part.axes[axis] == 1)
    axis++;
  row_bytes = size_bytes / region->part.axes[axis];
  n_rows = CLAMP (BAND_BYTES / row_bytes, 1, region->part.axes[axis]);
  memory = g_malloc (n_rows * row_bytes);

  for (gsize row = 0; row < region->part.axes[axis]; row += n_rows)
    {
      g_autoptr (ClxArray) packed = NULL;
      ClxBulkCopy copy = *whole;
      ClxRegion band = *region;

      band.origin[axis] += row;
      band.part.axes[axis] = MIN (n_rows, region->part.axes[axis] - row);
      size_bytes = band.part.axes[axis] * row_bytes;
      copy.host = packed = clx_array_new_take (&band.part, g_bytes_new_static (memory, size_bytes));

      if (copy.to_device)
        clx_array_gather (whole->host, row * row_bytes, size_bytes, memory);
      if (!move (&copy, storage, &band, error))
        return FALSE;
      if (!copy.to_device)
        clx_array_scatter (whole->host, row * row_bytes, size_bytes, memory);
    }

  return TRUE;
}

/* Cuts a contiguous slab into the rows of @host, if they are worth it. */
static void
split_into_rows (ClxSlab *slab, const ClxArray *host)
{
  gsize row_bytes = clx_array_get_run_bytes (host);

  if (row_bytes < MIN_ROW_BYTES || slab->offset_bytes[0] % row_bytes != 0)
    return;

  slab->n_rows = slab->row_bytes / row_bytes;
  slab->row_bytes = slab->pitch_bytes[0] = row_bytes;
}

static gboolean
move_buffer (const ClxBulkCopy *whole, const ClxRegion *region, GError **error)
{
  ClxDevice *device = whole->work->runtime->device;
  ClxBulkCopy copy = *whole;
  ClxRegion packed;
  ClxSlabIter iter;
  ClxSlab slab;
  gsize pitch_bytes;

  clx_region_init_whole (&packed, &region->part);
  clx_slab_iter_init (&iter, region, &packed);
  copy.offset_bytes = iter.first.offset_bytes[0];
  copy.size_bytes = iter.first.row_bytes;
  if (iter.first.n_rows == 1 &&
      (device->shares_host_memory || device->stages_transfers || clx_array_is_packed (copy.host)))
    return clx_bulk_copy (&copy, error);
  if (iter.first.n_rows == 1)
    split_into_rows (&iter.first, copy.host);
  if (!clx_array_get_pitch (copy.host, iter.first.row_bytes, &pitch_bytes))
    return move_in_bands (whole, CLX_STORAGE_BUFFER, region, error);

  while (clx_slab_iter_next (&iter, &slab))
    if (!clx_work_check_cancelled (copy.work, error) ||
        !clx_check (CLX_DRIVER (move_rectangle (&copy, &slab, pitch_bytes)), error,
                    "%s a region of %zu bytes", clx_bulk_copy_get_action (&copy),
                    clx_shape_get_size_bytes (&region->part)))
      return FALSE;

  return TRUE;
}

static gboolean
move (const ClxBulkCopy *copy, ClxStorage storage, const ClxRegion *region, GError **error)
{
  const ClxShape *part = &region->part;
  gsize pixel_bytes = clx_element_type_get_size (part->type), pitch_bytes;

  if (storage == CLX_STORAGE_BUFFER)
    return move_buffer (copy, region, error);

  /* Drivers that copy images with a kernel take the pitch in pixels. */
  if (!clx_array_get_pitch (copy->host, part->axes[part->n_axes - 1] * pixel_bytes, &pitch_bytes) ||
      pitch_bytes % pixel_bytes != 0)
    return move_in_bands (copy, storage, region, error);

  return clx_work_check_cancelled (copy->work, error) &&
         clx_check (CLX_DRIVER (move_image (copy, region, pitch_bytes)), error,
                    "%s an image of %zu bytes", clx_bulk_copy_get_action (copy),
                    clx_shape_get_size_bytes (part));
}

static gboolean
transfer (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region, const ClxArray *host,
          gboolean to_device, GError **error)
{
  ClxBulkCopy copy = { self, .memory = allocation->handle.raw,
                       .map_lock = &clx_allocation_get_root (allocation)->map_lock, .host = host,
                       .to_device = to_device };
  g_autoptr (GError) failure = NULL;
  ClxQueue *queue;
  gint64 start_us;
  gboolean ok;

  if (clx_shape_get_n_elements (&region->part) == 0)
    return TRUE;
  if (!wait_until_idle (self, allocation, to_device, error) ||
      (queue = clx_queue_lease (self->runtime, FALSE, error)) == NULL)
    return FALSE;

  start_us = g_get_monotonic_time ();
  copy.queue = queue->handle.raw;
  copy.is_in_place =
      allocation->is_for_host && host->data == g_bytes_get_data (allocation->on_host, NULL);
  ok = move (&copy, allocation->storage, region, &failure) ||
       (clx_allocation_pool_make_room (self->runtime, failure, error) &&
        move (&copy, allocation->storage, region, error));
  if (failure != NULL && failure->domain == CLX_ERROR)
    clx_queue_note_failure (queue);
  clx_queue_return (self->runtime, queue);

  if (ok)
    clx_profile_host (self->runtime, CLX_ACTIVITY_TRANSFER, clx_bulk_copy_get_action (&copy),
                      start_us);
  return ok;
}

gboolean
clx_work_upload_region (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region,
                        const ClxArray *array, GError **error)
{
  return transfer (self, allocation, region, array, TRUE, error);
}

gboolean
clx_work_download_into (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region,
                        const ClxArray *array, GError **error)
{
  return transfer (self, allocation, region, array, FALSE, error);
}

ClxArray *
clx_work_download_region (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region,
                          GError **error)
{
  g_autoptr (ClxArray) array = clx_host_array_new (self->runtime, &region->part, error);

  return array != NULL && transfer (self, allocation, region, array, FALSE, error)
             ? g_steal_pointer (&array)
             : NULL;
}

gboolean
clx_work_upload (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape,
                 const ClxArray *array, GError **error)
{
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  return clx_work_upload_region (self, allocation, &region, array, error);
}

ClxArray *
clx_work_download (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape, GError **error)
{
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  return clx_work_download_region (self, allocation, &region, error);
}

ClxArray *
clx_work_look_at (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape, GError **error)
{
  g_autoptr (ClxArray) array = clx_array_new_take (
      shape, g_bytes_new_from_bytes (allocation->on_host, 0, clx_shape_get_size_bytes (shape)));
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  return transfer (self, allocation, &region, array, FALSE, error) ? g_steal_pointer (&array)
                                                                   : NULL;
}

ClxArray *
clx_work_hand_over (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape, GError **error)
{
  if (!allocation->is_for_host)
    return clx_work_download (self, allocation, shape, error);

  allocation->is_handed_over = TRUE;
  return clx_work_look_at (self, allocation, shape, error);
}
