#pragma once

#include "clexec/base/clx-array-private.h"
#include "clexec/runtime/clx-types-private.h"

/* One transfer between a whole array and a contiguous part of a buffer that is idle. */
typedef struct
{
  ClxWork *work;
  cl_command_queue queue;
  cl_mem memory;
  GMutex *map_lock; /* of that memory */
  gsize offset_bytes, size_bytes;
  const ClxArray *host;
  gboolean to_device;
  gboolean is_in_place; /* the buffer lies in the array, which only has to become current */
} ClxBulkCopy;

/* "upload" or "download" */
const char *clx_bulk_copy_get_action (const ClxBulkCopy *copy);

/* Blocks, and takes the fastest way for the device: threads that copy into mapped memory where it
 * is shared, and through pinned chunks where it is across a bus. On any other device the array must
 * be packed. */
gboolean clx_bulk_copy (const ClxBulkCopy *copy, GError **error);

/* Waits for the command of @event, if it was enqueued with a @status of success, and releases that.
 * Even a blocking write needs it: OpenCL lets one return as soon as it has read the host's data. */
cl_int clx_complete_command (cl_int status, cl_event event);

/* Frees the pinned chunks that the runtime keeps for this. */
void clx_bulk_copy_trim (ClxRuntime *runtime);
