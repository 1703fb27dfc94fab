#include "clexec/plan/stencil/clx-rounds-private.h"

#include "clexec/plan/memory/clx-overwrite-private.h"

static const ClxCandidate *
get_member (const ClxRounds *self, const ClxCandidates *all, guint position)
{
  return &all->candidates[clx_indices_get (self->members, position)];
}

static ClxRoundBuffer *
get_written (const ClxRounds *self, guint index)
{
  return &g_array_index (self->written, ClxRoundBuffer, index);
}

static gboolean
is_written (const ClxRounds *self, guint buffer)
{
  for (guint i = 0; i < self->written->len; i++)
    if (get_written (self, i)->buffer == buffer)
      return TRUE;

  return FALSE;
}

/* The first member that has such a use of @buffer, or CLX_NONE. */
static guint
find_user (const ClxRounds *self, const ClxCandidates *all, guint buffer, ClxUseFlags flags,
           gboolean backwards)
{
  for (guint i = 0; i < self->members->len; i++)
    {
      guint position = backwards ? self->members->len - 1 - i : i;

      if (clx_vertex_get_flags (&get_member (self, all, position)->vertex, buffer) & flags)
        return clx_indices_get (self->members, position);
    }

  return CLX_NONE;
}

static char *
check_members (const ClxRounds *self, const ClxCandidates *all)
{
  if (self->members->len > CLX_MAX_FUSED_STAGES / 2)
    return g_strdup_printf ("one kernel takes at most %u stages", CLX_MAX_FUSED_STAGES);

  for (guint i = 0; i < self->members->len; i++)
    {
      const ClxCandidate *member = get_member (self, all, i);

      if (member->obstacle != NULL || member->reduction != NULL)
        return g_strdup_printf ("“%s” %s", member->stage.name,
                                member->obstacle != NULL ? member->obstacle : "is a reduction");
    }

  return NULL;
}

static void
list_written (ClxRounds *self, const ClxCandidates *all)
{
  for (guint i = 0; i < self->members->len; i++)
    {
      const ClxVertex *vertex = &get_member (self, all, i)->vertex;

      for (guint u = 0; u < vertex->uses->len; u++)
        {
          ClxUse use = clx_vertex_get_use (vertex, u);

          if ((use.flags & CLX_USE_WRITE) && !is_written (self, use.buffer))
            g_array_append_vals (self->written, &(ClxRoundBuffer){ use.buffer }, 1);
        }
    }
}

/* No round may see what an earlier one wrote to the buffer. That holds if it is overwritten first,
 * or if the same part of it always is, before any read. */
static char *
check_written (const ClxRounds *self, const ClxCandidates *all, ClxRoundBuffer *written)
{
  const char *name = all->buffers[written->buffer].name;
  const ClxCandidate *reader = NULL;

  for (guint i = 0; i < self->members->len; i++)
    {
      const ClxCandidate *member = get_member (self, all, i);
      ClxOverwrite overwrite = clx_find_overwrite (all, &member->stage, written->buffer);

      if (overwrite == CLX_OVERWRITE_ALL && reader == NULL)
        {
          written->keeps_rest = FALSE;
          return NULL;
        }

      if (reader == NULL &&
          (clx_vertex_get_flags (&member->vertex, written->buffer) & CLX_USE_READ))
        reader = member;
      if (overwrite != CLX_OVERWRITE_NONE && reader != NULL)
        return g_strdup_printf ("“%s” may read what an earlier round left in “%s”",
                                reader->stage.name, name);
      if (overwrite == CLX_OVERWRITE_OTHER)
        return g_strdup_printf ("which elements of “%s” “%s” writes may differ between rounds",
                                name, member->stage.name);

      written->keeps_rest |= overwrite == CLX_OVERWRITE_FIXED;
    }

  return NULL;
}

static char *
examine (ClxRounds *self, const ClxCandidates *all, const ClxVertex *swap)
{
  guint first = clx_vertex_get_use (swap, swap->uses->len - 2).buffer;
  guint second = clx_vertex_get_use (swap, swap->uses->len - 1).buffer;
  gboolean writes_first = find_user (self, all, first, CLX_USE_WRITE, FALSE) != CLX_NONE;
  ClxRoundBuffer destination = { writes_first ? first : second };
  char *reason;

  self->source = writes_first ? second : first;
  self->producer = find_user (self, all, destination.buffer, CLX_USE_WRITE, TRUE);
  self->consumer = find_user (self, all, self->source, CLX_USE_READ, FALSE);
  g_array_append_val (self->written, destination);
  if (self->producer == CLX_NONE || self->consumer == CLX_NONE)
    {
      self->producer = self->consumer = CLX_NONE;
      return g_strdup ("no round reads what the one before it wrote");
    }

  if ((reason = check_members (self, all)) != NULL)
    return reason;

  list_written (self, all);
  if (is_written (self, self->source))
    return g_strdup_printf ("a round writes both “%s” and “%s”", all->buffers[first].name,
                            all->buffers[second].name);

  for (guint i = 0; reason == NULL && i < self->written->len; i++)
    reason = check_written (self, all, get_written (self, i));
  return reason;
}

ClxRounds *
clx_rounds_new (const ClxCandidates *all, GArray *const *body, guint n_groups, guint end,
                guint position, const GArray *live_ranges)
{
  ClxRounds *self = g_new0 (ClxRounds, 1);

  self->members = clx_indices_new ();
  self->written = g_array_new (FALSE, FALSE, sizeof (ClxRoundBuffer));
  self->n_phases = n_groups;
  for (guint g = 0; g < n_groups; g++)
    g_array_append_vals (self->members, body[g]->data, body[g]->len);

  self->reason = examine (self, all, &all->candidates[end].vertex);
  self->ends_plainly = all->candidates[end].in_loop;
  for (guint i = 0; i < self->written->len; i++)
    {
      guint buffer = get_written (self, i)->buffer;

      self->ends_plainly |=
          all->buffers[buffer].needed_after ||
          g_array_index (live_ranges, ClxLiveRange, buffer).last_use > position + 1;
    }

  return self;
}

void
clx_rounds_free (ClxRounds *self)
{
  if (self == NULL)
    return;

  g_array_unref (self->members);
  g_array_unref (self->written);
  g_free (self->reason);
  g_free (self);
}

static guint
add_version (ClxFusionView *view, guint original, gboolean defined_before)
{
  ClxFusionBuffer buffer = view->all->buffers[original];

  buffer.defined_before = defined_before;
  buffer.needed_after = FALSE;
  g_array_append_val (view->buffers, buffer);
  clx_indices_add (view->originals, original);
  return view->buffers->len - 1;
}

/* The buffers of the first round are numbered as in any group, and later ones are added. */
guint
clx_fusion_view_show_sweep (ClxFusionView *view, const ClxRounds *rounds, guint n_rounds)
{
  g_autoptr (GArray) members = clx_indices_new ();
  guint destination = get_written (rounds, 0)->buffer;
  g_autofree guint *versions = NULL;
  ClxFusionArgument *argument;
  ClxFusionStage *stage;
  guint result;

  for (guint round = 0; round < n_rounds; round++)
    g_array_append_vals (members, rounds->members->data, rounds->members->len);
  clx_fusion_view_show (view, members);

  versions = g_new (guint, view->buffers->len);
  for (guint i = 0; i < view->buffers->len; i++)
    {
      ClxFusionBuffer *buffer = &g_array_index (view->buffers, ClxFusionBuffer, i);

      buffer->defined_before = TRUE;
      buffer->needed_after = !is_written (rounds, clx_indices_get (view->originals, i));
      versions[i] = i;
    }

  for (guint i = 0; i < rounds->written->len; i++)
    g_array_index (view->buffers, ClxFusionBuffer, view->numbers[get_written (rounds, i)->buffer])
        .defined_before = get_written (rounds, i)->keeps_rest;

  stage = (ClxFusionStage *) view->stages->data;
  argument = (ClxFusionArgument *) view->arguments->data;
  for (guint round = 0; round < n_rounds; round++)
    {
      if (round > 0)
        versions[view->numbers[rounds->source]] = versions[view->numbers[destination]];

      for (guint i = 0; round > 0 && i < rounds->written->len; i++)
        {
          const ClxRoundBuffer *written = get_written (rounds, i);

          versions[view->numbers[written->buffer]] =
              add_version (view, i == 0 && round % 2 == 1 ? rounds->source : written->buffer,
                           written->keeps_rest);
        }

      for (guint m = 0; m < rounds->members->len; m++, stage++)
        {
          stage->phase = round * rounds->n_phases + view->group.stages[m].phase;
          for (guint p = 0; p < stage->facts->n_parameters; p++, argument++)
            if (argument->buffer != CLX_NO_BUFFER)
              argument->buffer = versions[argument->buffer];
        }
    }

  result = versions[view->numbers[destination]];
  g_array_index (view->buffers, ClxFusionBuffer, result).needed_after = TRUE;
  view->group.buffers = (const ClxFusionBuffer *) view->buffers->data;
  view->group.n_buffers = view->buffers->len;
  return result;
}
