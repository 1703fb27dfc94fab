#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-host-copy-private.h"
#include "clexec/runtime/thread/clx-parallel-private.h"

#define CHUNK_BYTES ((gsize) 512 << 10)

typedef struct
{
  guint8 *into;
  const guint8 *from;
  gsize size_bytes;
  gsize next_offset; /* atomic */
} Copy;

static void
copy_chunks (gpointer data)
{
  Copy *copy = data;
  gsize offset;

  while ((offset = g_atomic_pointer_add (&copy->next_offset, CHUNK_BYTES)) < copy->size_bytes)
    memcpy (copy->into + offset, copy->from + offset, MIN (CHUNK_BYTES, copy->size_bytes - offset));
}

ClxArray *
clx_host_copy (ClxRuntime *runtime, const ClxArray *array, GError **error)
{
  Copy copy = { .from = g_bytes_get_data (array->bytes, NULL), g_bytes_get_size (array->bytes) };
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (runtime, error);
  GBytes *bytes = use != NULL ? clx_host_pool_acquire (runtime, copy.size_bytes, error) : NULL;

  if (bytes == NULL)
    return NULL;

  copy.into = (guint8 *) g_bytes_get_data (bytes, NULL);
  clx_parallel_run (CLAMP (copy.size_bytes / CHUNK_BYTES, 1, clx_parallel_get_max_threads ()),
                    copy_chunks, &copy);
  return clx_array_new_take (&array->shape, bytes);
}
