/* What the walk writes down. */

#include "clexec/source/walk/clx-walk-private.h"

ClxNote *
clx_walk_note (ClxWalk *self, const ClxNode *node)
{
  GHashTable *notes = self->frame->expansion->notes;
  ClxNote *note = g_hash_table_lookup (notes, node);

  if (note == NULL)
    g_hash_table_insert (notes, (gpointer) node, note = g_new0 (ClxNote, 1));
  return note;
}

const ClxTerm *
clx_walk_get_condition (ClxWalk *self)
{
  return self->frame->before_jumps != NULL ? clx_term_and (self->terms, self->frame->before_jumps,
                                                           clx_term_unknown_path (self->terms))
                                           : self->condition;
}

int
clx_value_get_target (const ClxValue *pointer)
{
  return pointer->is_mixed || __builtin_popcountll (pointer->targets) != 1
             ? -1
             : __builtin_ctzll (pointer->targets);
}

void
clx_walk_hold (ClxWalk *self, guint64 targets, const ClxToken *where)
{
  for (; targets != 0; targets &= targets - 1)
    {
      ClxPointerModel *pointer = &self->model->pointers[__builtin_ctzll (targets)];

      pointer->held = pointer->held != NULL ? pointer->held : where;
    }
}

ClxValue
clx_walk_lose (ClxWalk *self, ClxValue value)
{
  for (guint i = 0; i < CLX_MAX_COMPONENTS; i++)
    self->leaked |= value.terms[i] != NULL ? value.terms[i]->dependence : 0;
  for (; value.targets != 0; value.targets &= value.targets - 1)
    self->model->pointers[__builtin_ctzll (value.targets)].is_lost = TRUE;

  return (ClxValue){ 0 };
}

/* Only the driver knows how it lays out a struct, and it has told that of the parameters. */
guint64
clx_walk_get_size (const ClxWalk *self, const ClxType *type)
{
  guint64 size_bytes;

  if (type->kind == CLX_KIND_ARRAY)
    return g_uint64_checked_mul (&size_bytes, type->length,
                                 clx_walk_get_size (self, type->target)) &&
                   size_bytes <= G_MAXINT32
               ? size_bytes
               : 0;
  if (type->kind == CLX_KIND_NUMBER && !type->is_pointer_sized && !type->is_enum)
    return clx_element_type_get_size (type->element);

  for (guint i = 0; i < self->model->n_parameters; i++)
    if (clx_model_points_to (self->model, i, type))
      return self->model->parameters[i]->size_bytes;

  return 0;
}

static guint
hash_write (gconstpointer data)
{
  const ClxAccessEntry *access = data;

  return access->parameter + 67 * (access->index[0]->number + 8191 * access->written_if->number);
}

static gboolean
writes_equal (gconstpointer first, gconstpointer second)
{
  const ClxAccessEntry *a = first, *b = second;

  return a->parameter == b->parameter && memcmp (a->index, b->index, sizeof a->index) == 0 &&
         a->size_bytes == b->size_bytes && a->components == b->components &&
         a->written_if == b->written_if;
}

static gboolean
is_written_if (const ClxWalk *self, ClxAccessEntry access, const ClxTerm *condition)
{
  access.written_if = condition;
  if (g_hash_table_contains (self->written, &access))
    return TRUE;

  access.components = CLX_ALL_COMPONENTS;
  return g_hash_table_contains (self->written, &access);
}

static gboolean
reads_own_write (ClxWalk *self, const ClxAccessEntry *access)
{
  for (const ClxTerm *part = access->condition; !is_written_if (self, *access, part);
       part = part->a)
    if (part->kind != CLX_TERM_AND)
      return is_written_if (self, *access, clx_term_constant (self->terms, 1));

  return TRUE;
}

/* Writes on both sides of a branch are one write before it. */
static const ClxTerm *
widen_write (ClxWalk *self, const ClxAccessEntry *access)
{
  const ClxTerm *condition = access->condition;

  while (condition->kind != CLX_TERM_CONSTANT)
    {
      const ClxTerm *last = condition->kind == CLX_TERM_AND ? condition->b : condition;
      const ClxTerm *rest = last != condition ? condition->a : clx_term_constant (self->terms, 1);
      const ClxTerm *other = clx_term_not (self->terms, last);

      if (!is_written_if (self, *access, other) &&
          !is_written_if (self, *access, clx_term_and (self->terms, rest, other)))
        break;
      condition = rest;
    }

  return condition;
}

ClxAccessEntry *
clx_walk_append_access (ClxWalk *self, ClxAccessEntry access)
{
  ClxAccessEntry *entry;

  for (guint d = 0; d < 3; d++)
    if (access.index[d] == NULL)
      access.index[d] =
          d == 0 ? clx_term_unknown (self->terms, NULL) : clx_term_constant (self->terms, 0);

  entry = g_memdup2 (&access, sizeof access);
  entry->number = self->model->accesses->len;
  entry->written_if = entry->condition;
  entry->reads_own_write = entry->reads && reads_own_write (self, entry);
  if (entry->writes && entry->components != 0)
    {
      entry->written_if = widen_write (self, entry);
      g_hash_table_add (self->written, entry);
    }

  g_ptr_array_add (self->model->accesses, entry);
  g_ptr_array_add (self->model->pointers[entry->parameter].accesses, entry);
  self->facts->parameters[entry->parameter].read |= entry->reads;
  self->facts->parameters[entry->parameter].written |= entry->writes;
  return entry;
}

void
clx_walk_add_access (ClxWalk *self, const ClxValue *pointer, ClxAccessEntry access)
{
  self->n_effects++;
  access.loop = self->loop;
  if (access.site != CLX_SITE_IMAGE)
    access.index[0] = pointer->terms[0];
  clx_walk_lose (self, (ClxValue){ { access.index[0], access.index[1], access.index[2] } });
  if (pointer->targets == 0)
    return;

  access.condition = clx_walk_get_condition (self);
  if (clx_value_get_target (pointer) < 0)
    {
      access.site = CLX_SITE_NONE;
      access.condition =
          clx_term_and (self->terms, access.condition, clx_term_unknown_path (self->terms));
    }

  if (access.site == CLX_SITE_NONE)
    clx_walk_hold (self, pointer->targets, access.node->token);

  for (guint64 targets = pointer->targets; targets != 0; targets &= targets - 1)
    {
      access.parameter = __builtin_ctzll (targets);
      clx_walk_note (self, access.node)->access = clx_walk_append_access (self, access);
    }
}

GHashTable *
clx_walk_new_write_set (void)
{
  return g_hash_table_new (hash_write, writes_equal);
}
