#include "clexec/runtime/schedule/clx-uses-private.h"

void
clx_fence_bin_add (ClxFenceBin *self, ClxFence *fence)
{
  if (fence == NULL)
    return;

  if (self->len < G_N_ELEMENTS (self->first))
    {
      self->first[self->len++] = fence;
      return;
    }

  if (self->more == NULL)
    self->more = clx_fence_array_new ();
  g_ptr_array_add (self->more, fence);
}

void
clx_fence_bin_empty (ClxFenceBin *self)
{
  while (self->len > 0)
    clx_fence_unref (self->first[--self->len]);
  g_clear_pointer (&self->more, g_ptr_array_unref);
}

void
clx_uses_add (ClxUses *self, ClxFence *fence, ClxFenceBin *bin)
{
  for (guint i = 0; i < self->len; i++)
    if (self->fences[i]->queue == fence->queue)
      {
        if (self->fences[i]->serial < fence->serial)
          {
            clx_fence_bin_add (bin, self->fences[i]);
            self->fences[i] = clx_fence_ref (fence);
          }
        return;
      }

  if (self->len == self->allocated)
    {
      self->allocated += 4;
      self->fences = g_renew (ClxFence *, self->fences, self->allocated);
    }
  self->fences[self->len++] = clx_fence_ref (fence);
}

void
clx_uses_reset (ClxUses *self, ClxFenceBin *bin)
{
  while (self->len > 0)
    clx_fence_bin_add (bin, self->fences[--self->len]);
}

void
clx_uses_clear (ClxUses *self)
{
  while (self->len > 0)
    clx_fence_unref (self->fences[--self->len]);
  g_clear_pointer (&self->fences, g_free);
  self->allocated = 0;
}
