#include "clexec/plan/clx-candidates-private.h"

ClxGroupView *
clx_group_view_new (const ClxCandidates *all)
{
  ClxGroupView *self = g_new0 (ClxGroupView, 1);

  self->all = all;
  self->buffers = g_array_new (FALSE, FALSE, sizeof (ClxGroupBuffer));
  self->originals = clx_indices_new ();
  self->stages = g_array_new (FALSE, FALSE, sizeof (ClxGroupStage));
  self->arguments = g_array_new (FALSE, FALSE, sizeof (ClxGroupArgument));
  self->numbers = g_new0 (guint, all->n_buffers);
  return self;
}

void
clx_group_view_free (ClxGroupView *self)
{
  g_array_unref (self->buffers);
  g_array_unref (self->originals);
  g_array_unref (self->stages);
  g_array_unref (self->arguments);
  g_free (self->numbers);
  g_free (self);
}

/* A number left over from an earlier group does not point back at its buffer. */
static void
renumber (ClxGroupView *self, guint *buffer)
{
  guint *number = &self->numbers[*buffer];

  if (*number >= self->originals->len || clx_indices_get (self->originals, *number) != *buffer)
    {
      *number = self->originals->len;
      clx_indices_add (self->originals, *buffer);
      g_array_append_val (self->buffers, self->all->buffers[*buffer]);
    }

  *buffer = *number;
}

static void
renumber_arguments (ClxGroupView *self)
{
  ClxGroupArgument *argument = (ClxGroupArgument *) self->arguments->data;

  for (guint i = 0; i < self->stages->len; i++)
    {
      ClxGroupStage *stage = &g_array_index (self->stages, ClxGroupStage, i);

      stage->arguments = argument;
      for (guint p = 0; p < stage->facts->n_parameters; p++, argument++)
        if (argument->buffer != CLX_NO_BUFFER)
          renumber (self, &argument->buffer);
    }
}

const ClxGroup *
clx_group_view_show (ClxGroupView *self, const GArray *members)
{
  const ClxGroupReduction *reduction = NULL;

  g_array_set_size (self->buffers, 0);
  g_array_set_size (self->originals, 0);
  g_array_set_size (self->stages, 0);
  g_array_set_size (self->arguments, 0);

  for (guint i = 0; i < members->len; i++)
    {
      const ClxCandidate *member = &self->all->candidates[clx_indices_get (members, i)];

      reduction = member->reduction;
      if (reduction != NULL)
        break;
      g_array_append_val (self->stages, member->stage);
      g_array_append_vals (self->arguments, member->stage.arguments,
                           member->stage.facts->n_parameters);
    }

  renumber_arguments (self);
  if (reduction != NULL)
    {
      self->reduction = *reduction;
      renumber (self, &self->reduction.from);
      renumber (self, &self->reduction.into);
    }

  self->group = (ClxGroup){
    .target = self->all->target,
    .buffers = (const ClxGroupBuffer *) self->buffers->data,
    .n_buffers = self->buffers->len,
    .stages = (const ClxGroupStage *) self->stages->data,
    .n_stages = self->stages->len,
    .reduction = reduction != NULL ? &self->reduction : NULL,
  };
  return &self->group;
}
