/* The values of variables, and how branches change them. No function is expanded within itself, so
 * a symbol has one value at a time. */

#include "clexec/source/walk/clx-walk-private.h"

typedef struct
{
  ClxValue value;
  const ClxValue *other; /* in the second branch, while the two are merged */
} Variable;

typedef struct
{
  Variable *variable;
  ClxValue value;
} Change;

void
clx_walk_init_variables (ClxWalk *self)
{
  self->variables = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->trail = g_array_new (FALSE, FALSE, sizeof (Change));
}

guint
clx_walk_count_components (const ClxType *type)
{
  if (type->kind == CLX_KIND_BOOL || type->kind == CLX_KIND_SAMPLER)
    return 1;

  return clx_integer_type_get (type) != NULL && type->element.width <= CLX_MAX_COMPONENTS
             ? type->element.width
             : 0;
}

/* An unknown gets a term of its own, so that conditions on it can be kept. */
ClxValue
clx_walk_fill_in (ClxWalk *self, ClxValue value, const ClxType *type)
{
  for (guint i = 0; i < clx_walk_count_components (type); i++)
    if (value.terms[i] == NULL)
      value.terms[i] = clx_term_unknown (self->terms, clx_integer_type_get (type));

  return value;
}

static gboolean
is_followed (const ClxSymbol *symbol)
{
  return !symbol->is_address_taken && symbol->type->kind != CLX_KIND_ARRAY &&
         !symbol->type->is_volatile && symbol->type->space != CLX_SPACE_LOCAL &&
         (clx_type_is_reference (symbol->type) || clx_type_is_real (symbol->type) ||
          clx_walk_count_components (symbol->type) > 0);
}

/* The pointer variable of this expansion, with what earlier walks found it to hold. */
static ClxPointerVariable *
get_pointer (ClxWalk *self, const ClxSymbol *symbol, ClxPointerVariable **lasting)
{
  GHashTable *pointers = self->frame->expansion->pointers;
  ClxPointerVariable *pointer = g_hash_table_lookup (pointers, symbol);
  guint64 key = self->frame->path + symbol->index;

  *lasting = g_hash_table_lookup (self->pointers_before, &key);
  if (*lasting == NULL)
    g_hash_table_insert (self->pointers_before, g_memdup2 (&key, sizeof key),
                         *lasting = g_new0 (ClxPointerVariable, 1));
  if (pointer == NULL)
    g_hash_table_insert (pointers, (gpointer) symbol,
                         pointer = g_memdup2 (*lasting, sizeof **lasting));

  return pointer;
}

static void
note_pointer (ClxWalk *self, const ClxSymbol *symbol, const ClxValue *value)
{
  ClxPointerVariable *lasting, *pointer = get_pointer (self, symbol, &lasting);

  pointer->targets |= value->targets;
  pointer->is_mixed |= value->is_mixed || (value->targets == 0 && !value->is_unset);
  self->is_outdated |=
      pointer->is_needed && pointer->targets != 0 &&
      (pointer->targets != lasting->targets || pointer->is_mixed != lasting->is_mixed);
  *lasting = (ClxPointerVariable){ pointer->targets, pointer->is_mixed };

  if (pointer->is_mixed || __builtin_popcountll (pointer->targets) > 1)
    clx_walk_hold (self, pointer->targets, symbol->name);
}

ClxValue
clx_walk_guess_variable (ClxWalk *self, const ClxSymbol *symbol)
{
  ClxPointerVariable *lasting, *pointer;

  if (!clx_type_is_reference (symbol->type) || !is_followed (symbol))
    return clx_walk_fill_in (self, (ClxValue){ 0 }, symbol->type);

  pointer = get_pointer (self, symbol, &lasting);
  pointer->is_needed = TRUE;
  return (ClxValue){ .targets = pointer->targets,
                     .is_mixed = pointer->is_mixed,
                     .is_unset = pointer->targets == 0 && !pointer->is_mixed };
}

ClxValue
clx_walk_get_variable (ClxWalk *self, const ClxSymbol *symbol)
{
  const Variable *variable = g_hash_table_lookup (self->variables, symbol);
  gboolean may_have_changed = self->frame->before_jumps != NULL &&
                              symbol->n_assignments > (symbol->kind == CLX_SYMBOL_VARIABLE);

  if (variable != NULL && !variable->value.is_unset && !may_have_changed)
    return variable->value;

  if (variable != NULL)
    clx_walk_lose (self, (ClxValue){ { variable->value.terms[0], variable->value.terms[1],
                                       variable->value.terms[2], variable->value.terms[3] } });
  return clx_walk_guess_variable (self, symbol);
}

static void
change (ClxWalk *self, Variable *variable, ClxValue value)
{
  Change old = { variable, variable->value };

  g_array_append_val (self->trail, old);
  variable->value = value;
}

void
clx_walk_set_variable (ClxWalk *self, const ClxSymbol *symbol, ClxValue value)
{
  Variable *variable = g_hash_table_lookup (self->variables, symbol);

  if (!is_followed (symbol))
    {
      clx_walk_lose (self, value);
      return;
    }

  if (variable == NULL)
    {
      g_hash_table_insert (self->variables, (gpointer) symbol, variable = g_new0 (Variable, 1));
      variable->value.is_unset = TRUE;
    }

  if (clx_type_is_reference (symbol->type))
    note_pointer (self, symbol, &value);
  change (self, variable, value.is_unset ? value : clx_walk_fill_in (self, value, symbol->type));
}

/* To use a value that was never set is undefined, so the other one will do. */
ClxValue
clx_walk_merge (ClxWalk *self, const ClxTerm *truth, ClxValue a, ClxValue b)
{
  ClxValue merged = { .targets = a.targets | b.targets,
                      .is_mixed = a.is_mixed || b.is_mixed || a.targets != b.targets,
                      .real = a.real == b.real ? a.real : NULL };

  if (a.is_unset || b.is_unset)
    return a.is_unset ? b : a;

  for (guint i = 0; i < CLX_MAX_COMPONENTS; i++)
    if (a.terms[i] != NULL && b.terms[i] != NULL && a.targets == b.targets)
      merged.terms[i] = clx_term_choose (self->terms, truth, a.terms[i], b.terms[i]);
    else
      clx_walk_lose (self, (ClxValue){ { a.terms[i], b.terms[i] } });

  return merged;
}

/* Undoes the changes from @trail_length on, and returns each variable's last value once. */
static GArray *
undo (ClxWalk *self, guint trail_length)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (Change));

  for (guint i = self->trail->len; i-- > trail_length;)
    {
      const Change *old = &g_array_index (self->trail, Change, i);
      Change last = { old->variable, old->variable->value };

      if (old->variable->other == NULL)
        g_array_append_val (changes, last);
      old->variable->other = &old->value;
      old->variable->value = old->value;
    }

  for (guint i = 0; i < changes->len; i++)
    g_array_index (changes, Change, i).variable->other = NULL;

  g_array_set_size (self->trail, trail_length);
  return changes;
}

void
clx_branch_open (ClxBranch *self, ClxWalk *walk, const ClxTerm *truth)
{
  *self = (ClxBranch){ walk->condition, truth, NULL, walk->trail->len, walk->exits->len };
  walk->condition = clx_term_and (walk->terms, self->before, truth);
}

void
clx_branch_switch (ClxBranch *self, ClxWalk *walk)
{
  self->after_first = walk->condition;
  self->first_changes = undo (walk, self->trail_length);
  walk->condition =
      clx_term_and (walk->terms, self->before, clx_term_not (walk->terms, self->truth));
}

static void
merge_variable (const ClxBranch *self, ClxWalk *walk, Variable *variable, ClxValue first)
{
  ClxValue second = variable->other != NULL ? *variable->other : variable->value;

  variable->other = NULL;
  change (walk, variable,
          clx_term_is (self->after_first, 0) ? second
          : clx_term_is (walk->condition, 0) ? first
                                             : clx_walk_merge (walk, self->truth, first, second));
}

void
clx_branch_close (ClxBranch *self, ClxWalk *walk)
{
  g_autoptr (GArray) first = self->first_changes;
  g_autoptr (GArray) second = undo (walk, self->trail_length);

  for (guint i = 0; i < second->len; i++)
    g_array_index (second, Change, i).variable->other = &g_array_index (second, Change, i).value;
  for (guint i = 0; i < first->len; i++)
    merge_variable (self, walk, g_array_index (first, Change, i).variable,
                    g_array_index (first, Change, i).value);
  for (guint i = 0; i < second->len; i++)
    {
      Variable *variable = g_array_index (second, Change, i).variable;

      if (variable->other != NULL)
        merge_variable (self, walk, variable, variable->value);
    }

  if (walk->exits->len > self->n_exits && clx_term_is (self->after_first, 0))
    return;
  if (walk->exits->len > self->n_exits && clx_term_is (walk->condition, 0))
    {
      walk->condition = self->after_first;
      return;
    }

  walk->condition = self->before;
  for (guint i = self->n_exits; i < walk->exits->len; i++)
    walk->condition = clx_term_and (walk->terms, walk->condition,
                                    clx_term_not (walk->terms, walk->exits->pdata[i]));
}
