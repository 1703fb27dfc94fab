#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-bulk-copy-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"
#include "clexec/runtime/thread/clx-parallel-private.h"

/* Below this the driver's own copy is as fast. */
#define MIN_BULK_BYTES ((gsize) 4 << 20)

/* A GPU's driver stages uploads itself, as fast as one thread does. It takes four to make up for
 * waking them. */
#define MIN_STAGED_UPLOAD_BYTES ((gsize) 7 << 20)

/* A sleep overshoots by 50 µs or more, which would show in a shorter transfer. */
#define MIN_SLEEPING_BYTES ((gsize) 16 << 20)

/* What one thread copies at a time. Smaller chunks cost more in commands than they gain. */
#define CHUNK_BYTES ((gsize) 2 << 20)

/* What the driver copies at a time, between looks at the cancellable. */
#define PIECE_BYTES ((gsize) 64 << 20)

#define POLL_US 10
/* A piece that takes longer is in trouble, of which some drivers tell only a blocking wait. */
#define MAX_POLLING_US 50000

/* Pinned memory for one thread: it copies one chunk while the device moves the other. */
typedef struct
{
  ClxRuntime *runtime;
  cl_mem memory;
  guint8 *chunks;
} Stage;

typedef struct
{
  const ClxBulkCopy *copy;
  gsize chunk_bytes;
  guint8 *mapped;
  gsize next_offset; /* atomic */
  GError *error;     /* the first; atomic */
} Shared;

static ClxDevice *
get_device (const ClxBulkCopy *copy)
{
  return clx_work_get_runtime (copy->work)->device;
}

const char *
clx_bulk_copy_get_action (const ClxBulkCopy *copy)
{
  return copy->to_device ? "upload" : "download";
}

cl_int
clx_complete_command (cl_int status, cl_event event)
{
  g_auto (cl_event) own = event;

  /* The wait itself may be what failed, and the command must not outlast the transfer. */
  if (status == CL_SUCCESS && own != NULL &&
      (status = CLX_DRIVER (clWaitForEvents (1, &own))) != CL_SUCCESS)
    CLX_DRIVER (clWaitForEvents (1, &own));

  return status;
}

/* Blocks if there is no @event to wait for. */
static gboolean
start (const ClxBulkCopy *copy, gsize offset, gsize length, guint8 *host, cl_event *event,
       GError **error)
{
  cl_bool blocking = event == NULL;
  gsize first = copy->offset_bytes + offset;
  gboolean finishes = blocking && copy->to_device && get_device (copy)->has_cheap_finish;
  cl_event written = NULL;
  cl_int status =
      CLX_DRIVER (copy->to_device ? clEnqueueWriteBuffer (copy->queue, copy->memory, blocking,
                                                          first, length, host, 0, NULL,
                                                          blocking && !finishes ? &written : event)
                                  : clEnqueueReadBuffer (copy->queue, copy->memory, blocking, first,
                                                         length, host, 0, NULL, event));

  if (finishes && status == CL_SUCCESS &&
      (status = CLX_DRIVER (clFinish (copy->queue))) != CL_SUCCESS)
    CLX_DRIVER (clFinish (copy->queue));
  else if (blocking)
    status = clx_complete_command (status, written);
  else if (status == CL_SUCCESS && (status = CLX_DRIVER (clFlush (copy->queue))) != CL_SUCCESS)
    clx_complete_command (CL_SUCCESS, g_steal_pointer (event));

  return clx_check (status, error, "%s %zu bytes", clx_bulk_copy_get_action (copy),
                    copy->size_bytes);
}

/* The driver is done with the host's memory afterwards, whatever the outcome. A GPU driver's own
 * wait would keep a core from the threads that copy. */
static gboolean
await (const ClxBulkCopy *copy, cl_event event, gboolean sleeps, GError **error)
{
  gboolean polls = get_device (copy)->stages_transfers;
  gint64 until_us = g_get_monotonic_time () + MAX_POLLING_US;
  cl_int status;

  while (polls && g_get_monotonic_time () < until_us &&
         CLX_DRIVER (clGetEventInfo (event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                                     &status, NULL)) == CL_SUCCESS &&
         status > CL_COMPLETE)
    if (sleeps)
      g_usleep (POLL_US);
    else
      g_thread_yield ();

  if (clx_check (CLX_DRIVER (clWaitForEvents (1, &event)), error, "%s %zu bytes",
                 clx_bulk_copy_get_action (copy), copy->size_bytes))
    return TRUE;

  CLX_DRIVER (clFinish (copy->queue));
  return FALSE;
}

static gboolean
is_pinned (const ClxBulkCopy *copy)
{
  return clx_host_pool_is_pinned (clx_work_get_runtime (copy->work)->host_pool, copy->host->data);
}

/* While one thread is in a blocking transfer, NVIDIA's driver starts no other. So only small ones
 * block, and uploads overlap downloads. An upload that it stages is a tenth slower with an event.
 */
static gboolean
copy_plainly (const ClxBulkCopy *copy, GError **error)
{
  gboolean blocks =
      copy->size_bytes < MIN_BULK_BYTES ||
      (copy->to_device && copy->size_bytes < MIN_STAGED_UPLOAD_BYTES && !is_pinned (copy));

  for (gsize offset = 0; offset < copy->size_bytes; offset += PIECE_BYTES)
    {
      gsize length = MIN (PIECE_BYTES, copy->size_bytes - offset);
      g_auto (cl_event) event = NULL;

      if (!clx_work_check_cancelled (copy->work, error) ||
          !start (copy, offset, length, copy->host->data + offset, blocks ? NULL : &event, error) ||
          (event != NULL && !await (copy, event, length >= MIN_SLEEPING_BYTES, error)))
        return FALSE;
    }

  return TRUE;
}

static void
report (Shared *shared, GError *error)
{
  if (error != NULL && !g_atomic_pointer_compare_and_exchange (&shared->error, NULL, error))
    g_error_free (error);
}

/* Returns the length of the next chunk that nobody has, or 0 if the copy is over. */
static gsize
take_chunk (Shared *shared, gsize *offset)
{
  GError *error = NULL;

  if (!clx_work_check_cancelled (shared->copy->work, &error))
    report (shared, error);
  if (g_atomic_pointer_get (&shared->error) != NULL)
    return 0;

  *offset = g_atomic_pointer_add (&shared->next_offset, shared->chunk_bytes);
  return *offset < shared->copy->size_bytes
             ? MIN (shared->chunk_bytes, shared->copy->size_bytes - *offset)
             : 0;
}

static gboolean
run_in_parallel (Shared *shared, void (*func) (gpointer), GError **error)
{
  gsize n_chunks = (shared->copy->size_bytes + CHUNK_BYTES / 2) / CHUNK_BYTES;

  clx_parallel_run (MIN (n_chunks, clx_parallel_get_max_threads ()), func, shared);
  if (shared->error == NULL)
    return TRUE;

  g_propagate_error (error, shared->error);
  return FALSE;
}

static void
copy_mapped_chunks (gpointer data)
{
  Shared *shared = data;
  const ClxBulkCopy *copy = shared->copy;
  gsize offset, length;

  while ((length = take_chunk (shared, &offset)) > 0)
    if (copy->to_device)
      clx_array_gather (copy->host, offset, length, shared->mapped + offset);
    else
      clx_array_scatter (copy->host, offset, length, shared->mapped + offset);
}

static gboolean
unmap (cl_command_queue queue, cl_mem memory, gpointer mapped, GError **error)
{
  cl_event event = NULL;
  cl_int status = CLX_DRIVER (clEnqueueUnmapMemObject (queue, memory, mapped, 0, NULL, &event));

  return clx_check (clx_complete_command (status, event), error, "unmap a buffer");
}

static gboolean
copy_mapped (const ClxBulkCopy *copy, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (copy->map_lock);
  cl_map_flags flags = copy->to_device ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ;
  /* A large memcpy() bypasses the cache, which makes it faster than many small ones. */
  Shared shared = { copy, CLAMP (copy->size_bytes / clx_parallel_get_max_threads () / 2,
                                 CHUNK_BYTES, PIECE_BYTES) };
  cl_int status;
  gboolean ok;

  shared.mapped =
      CLX_DRIVER (clEnqueueMapBuffer (copy->queue, copy->memory, CL_TRUE, flags, copy->offset_bytes,
                                      copy->size_bytes, 0, NULL, NULL, &status));
  if (!clx_check (status, error, "map %zu bytes to %s them", copy->size_bytes,
                  clx_bulk_copy_get_action (copy)))
    return FALSE;

  ok = copy->is_in_place || run_in_parallel (&shared, copy_mapped_chunks, error);
  return unmap (copy->queue, copy->memory, shared.mapped, ok ? error : NULL) && ok;
}

static void
stage_free (Stage *stage, cl_command_queue queue)
{
  /* Releasing it goes on whether or not this works. */
  if (stage->chunks != NULL)
    unmap (queue, stage->memory, stage->chunks, NULL);
  clx_release_memory (stage->memory);
  g_free (stage);
}

static Stage *
stage_acquire (const ClxBulkCopy *copy, GError **error)
{
  ClxRuntime *runtime = clx_work_get_runtime (copy->work);
  Stage *stage = g_async_queue_try_pop (runtime->idle_stages);
  cl_int status;

  if (stage != NULL)
    return stage;

  stage = g_new0 (Stage, 1);
  stage->runtime = runtime;
  stage->memory =
      CLX_DRIVER (clCreateBuffer (runtime->context.raw, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                  2 * CHUNK_BYTES, NULL, &status));
  if (status == CL_SUCCESS)
    stage->chunks = CLX_DRIVER (clEnqueueMapBuffer (copy->queue, stage->memory, CL_TRUE,
                                                    CL_MAP_READ | CL_MAP_WRITE, 0, 2 * CHUNK_BYTES,
                                                    0, NULL, NULL, &status));
  if (clx_check (status, error, "pin memory to %s through", clx_bulk_copy_get_action (copy)))
    return stage;

  stage_free (stage, copy->queue);
  return NULL;
}

void
clx_bulk_copy_trim (ClxRuntime *runtime)
{
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (runtime, NULL);
  ClxQueue *queue = NULL;
  Stage *stage;

  while (use != NULL && (stage = g_async_queue_try_pop (runtime->idle_stages)) != NULL)
    {
      if (queue == NULL)
        queue = clx_queue_lease (runtime, FALSE, NULL);
      stage_free (stage,
                  (queue != NULL ? queue : clx_queue_get_shared (runtime, FALSE))->handle.raw);
    }

  if (queue != NULL)
    clx_queue_return (runtime, queue);
}

typedef struct
{
  guint8 *pinned;
  gsize offset, length;
  cl_event event;
} Slot;

/* Waits for the device's part of the slot's chunk, and does the host's if that comes second. */
static void
slot_finish (Slot *slot, Shared *shared)
{
  g_auto (cl_event) event = g_steal_pointer (&slot->event);
  const ClxBulkCopy *copy = shared->copy;
  GError *error = NULL;

  if (event == NULL)
    return;

  if (!await (copy, event, TRUE, &error))
    report (shared, error);
  else if (!copy->to_device)
    clx_array_scatter (copy->host, slot->offset, slot->length, slot->pinned);
}

static gboolean
slot_start (Slot *slot, Shared *shared)
{
  const ClxBulkCopy *copy = shared->copy;
  GError *error = NULL;

  slot->length = take_chunk (shared, &slot->offset);
  if (slot->length == 0)
    return FALSE;

  if (copy->to_device)
    clx_array_gather (copy->host, slot->offset, slot->length, slot->pinned);
  if (start (copy, slot->offset, slot->length, slot->pinned, &slot->event, &error))
    return TRUE;

  report (shared, error);
  return FALSE;
}

static void
copy_staged_chunks (gpointer data)
{
  Shared *shared = data;
  GError *error = NULL;
  Stage *stage = stage_acquire (shared->copy, &error);
  Slot slots[2] = { 0 };
  guint turn = 0;

  if (stage == NULL)
    {
      report (shared, error);
      return;
    }

  slots[0].pinned = stage->chunks;
  slots[1].pinned = stage->chunks + CHUNK_BYTES;
  while (slot_start (&slots[turn], shared))
    slot_finish (&slots[turn ^= 1], shared);
  slot_finish (&slots[turn ^ 1], shared);
  slot_finish (&slots[turn], shared);

  g_async_queue_push_front (stage->runtime->idle_stages, stage);
}

static gboolean
driver_is_as_fast (const ClxBulkCopy *copy)
{
  if (copy->is_in_place || !clx_array_is_packed (copy->host))
    return FALSE;
  if (copy->to_device && get_device (copy)->stages_transfers &&
      (copy->size_bytes < MIN_STAGED_UPLOAD_BYTES || clx_parallel_get_max_threads () == 1))
    return TRUE;

  return copy->size_bytes < MIN_BULK_BYTES || is_pinned (copy);
}

gboolean
clx_bulk_copy (const ClxBulkCopy *copy, GError **error)
{
  Shared shared = { copy, CHUNK_BYTES };

  if (driver_is_as_fast (copy))
    return copy_plainly (copy, error);
  if (get_device (copy)->shares_host_memory)
    return copy_mapped (copy, error);
  if (get_device (copy)->stages_transfers)
    return run_in_parallel (&shared, copy_staged_chunks, error);

  return copy_plainly (copy, error);
}
