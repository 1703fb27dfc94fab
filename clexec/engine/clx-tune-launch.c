#include "clexec/engine/clx-call-private.h"
#include "clexec/runtime/memory/clx-allocation-pool-private.h"

/* Tuning up front: the launch is made again and again on copies of its memory. */

typedef struct
{
  ClxAllocation *original, *copy; /* roots */
  ClxShape shape;
  gboolean is_written;
} Scratch;

typedef struct
{
  ClxWork *work;
  GArray *scratches;
  GPtrArray *allocations; /* all that it made */
} Tuning;

static void
tuning_clear (Tuning *self)
{
  g_array_unref (self->scratches);
  g_ptr_array_unref (self->allocations);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tuning, tuning_clear)

static Scratch *
get_scratch (Tuning *self, ClxAllocation *root, GError **error)
{
  Scratch scratch = { root, .shape = root->image_shape };

  for (guint i = 0; i < self->scratches->len; i++)
    if (g_array_index (self->scratches, Scratch, i).original == root)
      return &g_array_index (self->scratches, Scratch, i);

  if (root->storage == CLX_STORAGE_BUFFER)
    scratch.shape = (ClxShape){ { CLX_SCALAR_UCHAR, 1 }, 1, { root->size_bytes } };
  scratch.copy = clx_allocation_acquire (root->runtime, &scratch.shape, root->storage, error);
  if (scratch.copy == NULL)
    return NULL;

  g_ptr_array_add (self->allocations, scratch.copy);
  clx_work_adopt (self->work, scratch.copy);
  g_array_append_val (self->scratches, scratch);
  return &g_array_index (self->scratches, Scratch, self->scratches->len - 1);
}

static gboolean
replace_memory (Tuning *self, ClxCall *call, GError **error)
{
  const ClxKernelFacts *facts = clx_kernel_get_facts (call->kernel);

  for (guint i = 0; i < facts->n_parameters; i++)
    {
      ClxAllocation *allocation = call->arguments[i].allocation;
      Scratch *scratch;

      if (allocation == NULL)
        continue;
      if ((scratch = get_scratch (self, clx_allocation_get_root (allocation), error)) == NULL)
        return FALSE;

      scratch->is_written |= facts->parameters[i].written;
      allocation = allocation->root == NULL
                       ? clx_allocation_ref (scratch->copy)
                       : clx_allocation_new_view (scratch->copy, allocation->offset_bytes,
                                                  allocation->size_bytes, error);
      if (allocation == NULL)
        return FALSE;

      g_ptr_array_add (self->allocations, allocation);
      call->arguments[i].allocation = allocation;
    }

  return TRUE;
}

/* Each trial starts from the application's data, as the kernel may depend on it to stay in bounds.
 */
static gboolean
restore (Tuning *self, gboolean everything, GError **error)
{
  for (guint i = 0; i < self->scratches->len; i++)
    {
      Scratch *scratch = &g_array_index (self->scratches, Scratch, i);

      if ((everything || scratch->is_written) &&
          !clx_work_copy (self->work, 0, scratch->original, scratch->copy, &scratch->shape, NULL,
                          error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
tune (ClxWork *work, gpointer data, GError **error)
{
  ClxCall *call = data;
  g_auto (Tuning) self = { work, g_array_new (FALSE, FALSE, sizeof (Scratch)),
                           g_ptr_array_new_with_free_func ((GDestroyNotify) clx_allocation_unref) };
  g_autoptr (ClxLauncher) launcher = clx_launcher_new (call->kernel, CLX_LAUNCHER_FLAGS_NONE);
  gint64 end_us = g_get_monotonic_time () + CLX_TUNING_US;

  if (!clx_launcher_set_range (launcher, &call->range, error))
    return FALSE;

  for (guint round = 0;
       g_get_monotonic_time () < end_us && clx_launcher_wants_timing (launcher, TRUE); round++)
    {
      g_autoptr (ClxFence) mark = NULL;

      if (round == 0 &&
          (!replace_memory (&self, call, error) || !clx_call_apply (call, launcher, error) ||
           !clx_work_open_lanes (work, 1, TRUE, NULL, error)))
        return FALSE;

      if (!restore (&self, round == 0, error) ||
          !clx_launcher_submit (launcher, work, 0, &mark, error) ||
          !clx_work_await (work, mark, error))
        return FALSE;
    }

  return TRUE;
}

const ClxWorkClass clx_tune_launch_class = { tune, .clear_data = clx_call_clear,
                                             .needs_idle_memory = TRUE };
