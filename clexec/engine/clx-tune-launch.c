#include "clexec/engine/clx-call-private.h"
#include "clexec/runtime/memory/clx-allocation-pool-private.h"

/* Tuning up front: the launch is made again and again on copies of its memory. */

typedef struct
{
  ClxBlock *original, *copy; /* roots */
  ClxShape shape;
  gboolean is_written;
} StandIn;

typedef struct
{
  ClxWork *work;
  GArray *stand_ins;
  GPtrArray *blocks; /* all that it made */
} Rehearsal;

static void
rehearsal_clear (Rehearsal *self)
{
  g_array_unref (self->stand_ins);
  g_ptr_array_unref (self->blocks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rehearsal, rehearsal_clear)

static StandIn *
get_stand_in (Rehearsal *self, ClxBlock *root, GError **error)
{
  StandIn stand_in = { root, .shape = root->image_shape };

  for (guint i = 0; i < self->stand_ins->len; i++)
    if (g_array_index (self->stand_ins, StandIn, i).original == root)
      return &g_array_index (self->stand_ins, StandIn, i);

  if (root->storage == CLX_STORAGE_BUFFER)
    stand_in.shape = (ClxShape){ { CLX_SCALAR_UCHAR, 1 }, 1, { root->size_bytes } };
  stand_in.copy = clx_block_acquire (root->core, &stand_in.shape, root->storage, error);
  if (stand_in.copy == NULL)
    return NULL;

  g_ptr_array_add (self->blocks, stand_in.copy);
  clx_work_adopt (self->work, stand_in.copy);
  g_array_append_val (self->stand_ins, stand_in);
  return &g_array_index (self->stand_ins, StandIn, self->stand_ins->len - 1);
}

static gboolean
replace_memory (Rehearsal *self, ClxCall *call, GError **error)
{
  const ClxKernelFacts *facts = clx_kernel_get_facts (call->kernel);

  for (guint i = 0; i < facts->n_parameters; i++)
    {
      ClxBlock *block = call->arguments[i].block;
      StandIn *stand_in;

      if (block == NULL)
        continue;
      if ((stand_in = get_stand_in (self, clx_block_get_root (block), error)) == NULL)
        return FALSE;

      stand_in->is_written |= facts->parameters[i].written;
      block = block->root == NULL ? clx_block_ref (stand_in->copy)
                                  : clx_block_new_view (stand_in->copy, block->offset_bytes,
                                                        block->size_bytes, error);
      if (block == NULL)
        return FALSE;

      g_ptr_array_add (self->blocks, block);
      call->arguments[i].block = block;
    }

  return TRUE;
}

/* Each trial starts from the application's data, as the kernel may depend on it to stay in bounds.
 */
static gboolean
restore (Rehearsal *self, gboolean everything, GError **error)
{
  for (guint i = 0; i < self->stand_ins->len; i++)
    {
      StandIn *stand_in = &g_array_index (self->stand_ins, StandIn, i);

      if ((everything || stand_in->is_written) &&
          !clx_work_copy (self->work, 0, stand_in->original, stand_in->copy, &stand_in->shape, NULL,
                          error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
rehearse (ClxWork *work, gpointer data, GError **error)
{
  ClxCall *call = data;
  g_auto (Rehearsal) self = { work, g_array_new (FALSE, FALSE, sizeof (StandIn)),
                              g_ptr_array_new_with_free_func ((GDestroyNotify) clx_block_unref) };
  g_autoptr (ClxLauncher) launcher = clx_launcher_new (call->kernel, CLX_LAUNCHER_FLAGS_NONE);

  if (!clx_launcher_set_range (launcher, &call->range, error))
    return FALSE;

  for (guint round = 0; clx_launcher_wants_timing (launcher, TRUE); round++)
    {
      g_autoptr (ClxRecord) mark = NULL;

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

const ClxWorkClass clx_rehearsal_class = { rehearse, .clear_data = clx_call_clear,
                                           .needs_idle_memory = TRUE };
