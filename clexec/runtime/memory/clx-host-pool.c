#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

#include <stdlib.h>
#include <sys/mman.h>

#define MAX_IDLE_BYTES ((gsize) 1 << 30)
#define MAX_IDLE_CHUNKS 32
#define MAX_PINNED_BYTES ((gsize) 512 << 20)
#define HUGE_PAGE_BYTES ((gsize) 2 << 20)

struct _ClxHostPool
{
  GMutex lock;   /* guards all below */
  GQueue idle;   /* of Chunk, newest first */
  GQueue pinned; /* of Chunk, idle or not */
  gsize idle_bytes, pinned_bytes;
  ClxRecentDemand demand;
  gboolean closed;
};

typedef struct
{
  ClxHostPool *pool;   /* a reference, while in use */
  ClxRuntime *runtime; /* a reference, once pinned */
  ClxHandle pin;
  gpointer data;
  gsize size_bytes;
  gsize counted_bytes; /* in pinned_bytes */
} Chunk;

ClxHostPool *
clx_host_pool_new (void)
{
  return g_atomic_rc_box_new0 (ClxHostPool);
}

void
clx_host_pool_unref (ClxHostPool *self)
{
  g_atomic_rc_box_release (self);
}

static void
unmap_chunk (gpointer data)
{
  g_autofree Chunk *chunk = data;

  munmap (chunk->data, chunk->size_bytes);
}

static void
chunk_free (gpointer data)
{
  Chunk *chunk = data;
  g_autoptr (ClxRuntime) runtime = clx_process_is_forked () ? NULL : chunk->runtime;

  if (runtime == NULL)
    {
      unmap_chunk (chunk);
      return;
    }

  g_mutex_lock (&runtime->host_pool->lock);
  g_queue_remove (&runtime->host_pool->pinned, chunk);
  runtime->host_pool->pinned_bytes -= chunk->counted_bytes;
  g_mutex_unlock (&runtime->host_pool->lock);

  clx_handle_drop (&runtime->handles, &chunk->pin);
  clx_handle_set_defer (&runtime->handles, chunk, unmap_chunk);
}

static GSList *
evict_locked (ClxHostPool *self, gsize keep_bytes)
{
  GSList *evicted = NULL;

  while (self->idle_bytes > keep_bytes || self->idle.length > MAX_IDLE_CHUNKS)
    {
      evicted = g_slist_prepend (evicted, g_queue_pop_tail (&self->idle));
      self->idle_bytes -= ((Chunk *) evicted->data)->size_bytes;
    }

  return evicted;
}

void
clx_host_pool_trim (ClxHostPool *self)
{
  GSList *evicted;

  g_mutex_lock (&self->lock);
  evicted = evict_locked (self, 0);
  g_mutex_unlock (&self->lock);

  g_slist_free_full (evicted, chunk_free);
}

void
clx_host_pool_close (ClxHostPool *self)
{
  g_mutex_lock (&self->lock);
  self->closed = TRUE;
  g_mutex_unlock (&self->lock);

  clx_host_pool_trim (self);
}

static void
take_back (gpointer data)
{
  Chunk *chunk = data;
  ClxHostPool *self = chunk->pool;
  GSList *evicted;

  /* Another thread may have held the lock when the process was forked. */
  if (clx_process_is_forked ())
    {
      chunk_free (chunk);
      return;
    }

  g_mutex_lock (&self->lock);
  g_queue_push_head (&self->idle, chunk);
  self->idle_bytes += chunk->size_bytes;
  clx_recent_demand_remove (&self->demand, chunk->size_bytes);
  evicted = evict_locked (
      self,
      self->closed ? 0 : MIN (MAX_IDLE_BYTES, clx_recent_demand_get_allowance (&self->demand)));
  g_mutex_unlock (&self->lock);

  g_slist_free_full (evicted, chunk_free);
  clx_host_pool_unref (self);
}

static Chunk *
reuse (ClxHostPool *self, gsize size_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (GList *link = self->idle.head; link != NULL; link = link->next)
    {
      Chunk *chunk = link->data;

      if (chunk->size_bytes >= size_bytes && chunk->size_bytes - size_bytes <= size_bytes / 4)
        {
          g_queue_delete_link (&self->idle, link);
          self->idle_bytes -= chunk->size_bytes;
          return chunk;
        }
    }

  return NULL;
}

static Chunk *
chunk_new (gsize size_bytes, GError **error)
{
  Chunk chunk = { .size_bytes = size_bytes };

  chunk.data = mmap (NULL, size_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (chunk.data == MAP_FAILED)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY,
                   "The host has no room for an array of %zu bytes", size_bytes);
      return NULL;
    }

#ifdef MADV_HUGEPAGE
  if (size_bytes >= 2 * HUGE_PAGE_BYTES)
    madvise (chunk.data, size_bytes, MADV_HUGEPAGE);
#endif
  return g_memdup2 (&chunk, sizeof chunk);
}

/* A driver pins the memory of a CL_MEM_USE_HOST_PTR buffer. Unlike memory that it allocates, that
 * stays an ordinary array once the buffer is gone, and is private in a forked child. */
static gboolean
pin (ClxRuntime *runtime, Chunk *chunk, gsize counted_bytes, GError **error)
{
  ClxHostPool *self = runtime->host_pool;
  ClxQueue *queue = clx_queue_lease (runtime, FALSE, error);
  g_auto (cl_mem) memory = NULL;
  cl_int status;

  if (queue == NULL)
    return FALSE;

  memory = CLX_DRIVER (clCreateBuffer (runtime->context.raw, CL_MEM_USE_HOST_PTR, chunk->size_bytes,
                                       chunk->data, &status));
  if (status == CL_SUCCESS)
    CLX_DRIVER (clEnqueueMapBuffer (queue->handle.raw, memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                    0, chunk->size_bytes, 0, NULL, NULL, &status));
  if (status != CL_SUCCESS)
    clx_queue_note_failure (queue);
  clx_queue_return (runtime, queue);
  if (!clx_check (status, error, "pin %zu bytes", chunk->size_bytes))
    return FALSE;

  chunk->runtime = clx_runtime_ref (runtime);
  chunk->counted_bytes = counted_bytes;
  clx_handle_track (&runtime->handles, &chunk->pin, g_steal_pointer (&memory), clx_release_memory);
  g_mutex_lock (&self->lock);
  g_queue_push_head (&self->pinned, chunk);
  self->pinned_bytes += counted_bytes;
  g_mutex_unlock (&self->lock);
  return TRUE;
}

static gboolean
has_room_to_pin (ClxRuntime *runtime, gsize size_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runtime->host_pool->lock);

  return runtime->host_pool->pinned_bytes + size_bytes <=
         MIN (MAX_PINNED_BYTES, runtime->device->global_memory_bytes / 16);
}

gboolean
clx_host_pool_is_pinned (ClxHostPool *self, gconstpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (GList *link = self->pinned.head; link != NULL; link = link->next)
    if (GPOINTER_TO_SIZE (data) - GPOINTER_TO_SIZE (((Chunk *) link->data)->data) <
        ((Chunk *) link->data)->size_bytes)
      return TRUE;

  return FALSE;
}

GBytes *
clx_host_pool_acquire_pinned (ClxRuntime *runtime, gsize size_bytes, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  Chunk *chunk;

  if (size_bytes == 0)
    return g_bytes_new (NULL, 0);
  if ((chunk = chunk_new (size_bytes, error)) == NULL)
    return NULL;

  bytes = g_bytes_new_with_free_func (chunk->data, size_bytes, chunk_free, chunk);
  return !runtime->device->pins_host_memory || pin (runtime, chunk, 0, error)
             ? g_steal_pointer (&bytes)
             : NULL;
}

GBytes *
clx_host_pool_acquire (ClxRuntime *runtime, gsize size_bytes, gboolean *is_reused, GError **error)
{
  ClxHostPool *self = runtime->host_pool;
  Chunk *chunk;

  *is_reused = FALSE;
  if (size_bytes < CLX_MIN_POOLED_HOST_BYTES)
    return g_bytes_new_take (g_malloc (size_bytes), size_bytes);

  chunk = reuse (self, size_bytes);
  *is_reused = chunk != NULL;

  /* If the driver refuses, transfers are staged as for any other memory. */
  if (chunk != NULL && chunk->runtime == NULL && runtime->device->pins_host_memory &&
      has_room_to_pin (runtime, chunk->size_bytes))
    pin (runtime, chunk, chunk->size_bytes, NULL);
  if (chunk == NULL && (chunk = chunk_new (size_bytes, error)) == NULL)
    return NULL;

  g_mutex_lock (&self->lock);
  clx_recent_demand_add (&self->demand, chunk->size_bytes);
  g_mutex_unlock (&self->lock);

  chunk->pool = g_atomic_rc_box_acquire (self);
  return g_bytes_new_with_free_func (chunk->data, size_bytes, take_back, chunk);
}

ClxArray *
clx_host_array_new (ClxRuntime *runtime, const ClxShape *shape, GError **error)
{
  gboolean is_reused;
  GBytes *bytes =
      clx_host_pool_acquire (runtime, clx_shape_get_size_bytes (shape), &is_reused, error);

  return bytes != NULL ? clx_array_new_take (shape, bytes) : NULL;
}
