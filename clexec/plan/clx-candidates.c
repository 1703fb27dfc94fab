#include "clexec/plan/clx-candidates-private.h"

ClxFusionView *
clx_fusion_view_new (const ClxCandidates *all)
{
  ClxFusionView *self = g_new0 (ClxFusionView, 1);

  self->all = all;
  self->buffers = g_array_new (FALSE, FALSE, sizeof (ClxFusionBuffer));
  self->originals = clx_indices_new ();
  self->kernels = clx_indices_new ();
  self->reductions = g_array_new (FALSE, FALSE, sizeof (ClxFusionReduction));
  self->stages = g_array_new (FALSE, FALSE, sizeof (ClxFusionStage));
  self->arguments = g_array_new (FALSE, FALSE, sizeof (ClxFusionArgument));
  self->numbers = g_new0 (guint, all->n_buffers);
  return self;
}

void
clx_fusion_view_free (ClxFusionView *self)
{
  g_array_unref (self->buffers);
  g_array_unref (self->originals);
  g_array_unref (self->kernels);
  g_array_unref (self->reductions);
  g_array_unref (self->stages);
  g_array_unref (self->arguments);
  g_free (self->numbers);
  g_free (self);
}

/* A number left over from an earlier group does not point back at its buffer. */
static void
renumber (ClxFusionView *self, guint *buffer)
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
renumber_arguments (ClxFusionView *self)
{
  ClxFusionArgument *argument = (ClxFusionArgument *) self->arguments->data;

  for (guint i = 0; i < self->stages->len; i++)
    {
      ClxFusionStage *stage = &g_array_index (self->stages, ClxFusionStage, i);

      stage->arguments = argument;
      for (guint p = 0; p < stage->facts->n_parameters; p++, argument++)
        if (argument->buffer != CLX_NO_BUFFER)
          renumber (self, &argument->buffer);
    }
}

const ClxFusionGroup *
clx_fusion_view_show (ClxFusionView *self, const GArray *members)
{
  const guint *phases = self->all->phases;
  guint phase = 0;

  g_array_set_size (self->buffers, 0);
  g_array_set_size (self->originals, 0);
  g_array_set_size (self->kernels, 0);
  g_array_set_size (self->reductions, 0);
  g_array_set_size (self->stages, 0);
  g_array_set_size (self->arguments, 0);

  for (guint i = 0; i < members->len; i++)
    {
      const ClxCandidate *member = &self->all->candidates[clx_indices_get (members, i)];

      phase += phases != NULL && i > 0 &&
               phases[clx_indices_get (members, i)] != phases[clx_indices_get (members, i - 1)];
      if (member->reduction != NULL)
        {
          g_array_append_vals (self->reductions, member->reduction, 1);
          g_array_index (self->reductions, ClxFusionReduction, self->reductions->len - 1).phase =
              phase;
          continue;
        }

      clx_indices_add (self->kernels, clx_indices_get (members, i));
      g_array_append_val (self->stages, member->stage);
      g_array_index (self->stages, ClxFusionStage, self->stages->len - 1).phase = phase;
      g_array_append_vals (self->arguments, member->stage.arguments,
                           member->stage.facts->n_parameters);
    }

  renumber_arguments (self);
  for (guint i = 0; i < self->reductions->len; i++)
    {
      renumber (self, &g_array_index (self->reductions, ClxFusionReduction, i).from);
      renumber (self, &g_array_index (self->reductions, ClxFusionReduction, i).into);
    }

  self->group = (ClxFusionGroup){
    .target = self->all->target,
    .buffers = (const ClxFusionBuffer *) self->buffers->data,
    .n_buffers = self->buffers->len,
    .stages = (const ClxFusionStage *) self->stages->data,
    .n_stages = self->stages->len,
    .reductions = (const ClxFusionReduction *) self->reductions->data,
    .n_reductions = self->reductions->len,
  };
  return &self->group;
}

const char *
clx_fusion_view_get_flags (const ClxFusionView *self)
{
  return self->kernels->len > 0 ? self->all->candidates[clx_indices_get (self->kernels, 0)].flags
                                : NULL;
}
