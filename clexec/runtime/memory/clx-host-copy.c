#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-host-copy-private.h"
#include "clexec/runtime/thread/clx-parallel-private.h"

#define CHUNK_BYTES ((gsize) 512 << 10)

typedef struct
{
  const ClxArray *from, *into;
  gsize size_bytes;
  gsize next_offset; /* atomic */
} Copy;

static void
copy_chunks (gpointer data)
{
  Copy *copy = data;
  gboolean gathers = clx_array_is_packed (copy->into), scatters = clx_array_is_packed (copy->from);
  g_autofree guint8 *between = gathers || scatters ? NULL : g_malloc (CHUNK_BYTES);
  gsize offset;

  while ((offset = g_atomic_pointer_add (&copy->next_offset, CHUNK_BYTES)) < copy->size_bytes)
    {
      gsize length = MIN (CHUNK_BYTES, copy->size_bytes - offset);
      guint8 *packed =
          between != NULL ? between : (gathers ? copy->into : copy->from)->data + offset;

      if (gathers || between != NULL)
        clx_array_gather (copy->from, offset, length, packed);
      if (!gathers)
        clx_array_scatter (copy->into, offset, length, packed);
    }
}

void
clx_host_copy_into (const ClxArray *from, const ClxArray *into)
{
  Copy copy = { from, into, clx_shape_get_size_bytes (&from->shape) };

  clx_parallel_run (CLAMP (copy.size_bytes / CHUNK_BYTES, 1, clx_parallel_get_max_threads ()),
                    copy_chunks, &copy);
}

ClxArray *
clx_host_copy (ClxRuntime *runtime, const ClxArray *array, GError **error)
{
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (runtime, error);
  ClxArray *copy = use != NULL ? clx_host_array_new (runtime, &array->shape, error) : NULL;

  if (copy != NULL)
    clx_host_copy_into (array, copy);
  return copy;
}
