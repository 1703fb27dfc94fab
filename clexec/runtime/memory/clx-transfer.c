#include "clexec/runtime/memory/clx-bulk-copy-private.h"
#include "clexec/runtime/memory/clx-device-copy-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

/* A transfer waits on the host for its memory to be idle and then blocks its thread until the data
 * has moved. So the driver never holds on to the application's memory, whatever is cancelled. */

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
move_image (const ClxBulkCopy *copy, const ClxRegion *region)
{
  gsize origin[3], extent[3];
  cl_event written = NULL;
  cl_int status;

  clx_region_to_image_box (region, origin, extent);
  status = copy->to_device ? clEnqueueWriteImage (copy->queue, copy->memory, CL_TRUE, origin,
                                                  extent, 0, 0, copy->host, 0, NULL, &written)
                           : clEnqueueReadImage (copy->queue, copy->memory, CL_TRUE, origin, extent,
                                                 0, 0, copy->host, 0, NULL, NULL);
  return clx_complete_command (status, written);
}

static cl_int
move_rectangle (const ClxBulkCopy *copy, const ClxSlab *slab)
{
  gsize extent[3] = { slab->row_bytes, slab->n_rows, 1 }, zero[3] = { 0 }, origin[3];
  cl_event written = NULL;
  cl_int status;

  clx_slab_get_origin (slab, 0, origin);
  status = copy->to_device
               ? clEnqueueWriteBufferRect (copy->queue, copy->memory, CL_TRUE, origin, zero, extent,
                                           slab->pitch_bytes[0], 0, slab->pitch_bytes[1], 0,
                                           copy->host, 0, NULL, &written)
               : clEnqueueReadBufferRect (copy->queue, copy->memory, CL_TRUE, origin, zero, extent,
                                          slab->pitch_bytes[0], 0, slab->pitch_bytes[1], 0,
                                          copy->host, 0, NULL, NULL);
  return clx_complete_command (status, written);
}

static gboolean
move_buffer (const ClxBulkCopy *whole, const ClxRegion *region, const char *action, GError **error)
{
  ClxRegion packed;
  ClxSlabIter iter;
  ClxSlab slab;

  clx_region_init_whole (&packed, &region->part);
  clx_slab_iter_init (&iter, region, &packed);
  while (clx_slab_iter_next (&iter, &slab))
    {
      ClxBulkCopy copy = *whole;

      copy.host += slab.offset_bytes[1];
      copy.offset_bytes = slab.offset_bytes[0];
      copy.size_bytes = slab.row_bytes;
      if (slab.n_rows == 1 ? !clx_bulk_copy (&copy, error)
                           : !clx_work_check_cancelled (copy.work, error) ||
                                 !clx_check (CLX_DRIVER (move_rectangle (&copy, &slab)), error,
                                             "%s a region of %zu bytes", action,
                                             clx_shape_get_size_bytes (&region->part)))
        return FALSE;
    }

  return TRUE;
}

static gboolean
move (const ClxBulkCopy *copy, ClxStorage storage, const ClxRegion *region, const char *action,
      GError **error)
{
  if (storage == CLX_STORAGE_BUFFER)
    return move_buffer (copy, region, action, error);

  return clx_check (CLX_DRIVER (move_image (copy, region)), error, "%s an image of %zu bytes",
                    action, clx_shape_get_size_bytes (&region->part));
}

static gboolean
transfer (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region, guint8 *host,
          gboolean to_device, GError **error)
{
  ClxBulkCopy copy = { self, .memory = allocation->handle.raw, .host = host,
                       .to_device = to_device };
  const char *action = to_device ? "upload" : "download";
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
  ok = move (&copy, allocation->storage, region, action, &failure) ||
       (clx_allocation_pool_make_room (self->runtime, failure, error) &&
        move (&copy, allocation->storage, region, action, error));
  if (failure != NULL && failure->domain == CLX_ERROR)
    clx_queue_note_failure (queue);
  clx_queue_return (self->runtime, queue);

  if (ok)
    clx_profile_host (self->runtime, CLX_ACTIVITY_TRANSFER, action, start_us);
  return ok;
}

gboolean
clx_work_upload_region (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region,
                        gconstpointer data, GError **error)
{
  return transfer (self, allocation, region, (guint8 *) data, TRUE, error);
}

ClxArray *
clx_work_download_region (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region,
                          GError **error)
{
  g_autoptr (GBytes) bytes =
      clx_host_pool_acquire (self->runtime, clx_shape_get_size_bytes (&region->part), error);

  if (bytes == NULL ||
      !transfer (self, allocation, region, (guint8 *) g_bytes_get_data (bytes, NULL), FALSE, error))
    return NULL;

  return clx_array_new_take (&region->part, g_steal_pointer (&bytes));
}

gboolean
clx_work_upload (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape,
                 gconstpointer data, GError **error)
{
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  return clx_work_upload_region (self, allocation, &region, data, error);
}

ClxArray *
clx_work_download (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape, GError **error)
{
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  return clx_work_download_region (self, allocation, &region, error);
}
