#include "clexec/source/analyse/clx-walk-private.h"

/* Of nodes within each other, through all calls. It keeps the walk within a thread's stack. */
#define MAX_DEPTH 384

/* Each walk after the first knows more of what pointer variables hold. */
#define MAX_WALKS 8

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
                                                           clx_term_unknown_truth (self->terms))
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

static ClxAccessEntry *
append_access (ClxWalk *self, ClxAccessEntry access)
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
  access.is_decided_by_data = (access.condition->dependence & CLX_DEPENDS_ON_DATA) &&
                              !self->has_vague_condition && self->frame->before_jumps == NULL &&
                              self->loop == NULL;
  if (clx_value_get_target (pointer) < 0)
    {
      access.site = CLX_SITE_NONE;
      access.condition =
          clx_term_and (self->terms, access.condition, clx_term_unknown_truth (self->terms));
    }

  if (access.site == CLX_SITE_NONE)
    clx_walk_hold (self, pointer->targets, access.node->token);

  for (guint64 targets = pointer->targets; targets != 0; targets &= targets - 1)
    {
      access.parameter = __builtin_ctzll (targets);
      clx_walk_note (self, access.node)->access = append_access (self, access);
    }
}

static void
expansion_free (gpointer data)
{
  g_autofree ClxExpansion *expansion = data;

  g_hash_table_unref (expansion->notes);
  g_hash_table_unref (expansion->pointers);
}

static ClxValue
walk_function (ClxWalk *self, const ClxSymbol *function, const ClxValue *arguments, guint64 path)
{
  ClxFrame *caller = self->frame;
  ClxFrame frame = { g_new (ClxExpansion, 1), path, { .is_unset = TRUE } };
  const ClxTerm *condition = self->condition;
  guint trail_length = self->trail->len, n_exits = self->exits->len;

  *frame.expansion = (ClxExpansion){ self->model->expansions->len, function,
                                     g_hash_table_new_full (NULL, NULL, NULL, g_free),
                                     g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  g_ptr_array_add (self->model->expansions, frame.expansion);
  if (caller != NULL)
    self->condition = clx_walk_get_condition (self);

  self->frame = &frame;
  for (guint i = 0; i < function->parameters->len; i++)
    clx_walk_set_variable (self, function->parameters->pdata[i], arguments[i]);
  clx_walk_body (self, function);

  if (frame.result.targets != 0 && clx_value_get_target (&frame.result) < 0)
    clx_walk_hold (self, frame.result.targets, function->name);

  self->frame = caller;
  self->condition = condition;
  g_array_set_size (self->trail, trail_length);
  g_ptr_array_set_size (self->exits, n_exits);
  frame.result.is_unset = FALSE;
  return frame.result;
}

ClxValue
clx_walk_expand (ClxWalk *self, const ClxNode *call)
{
  const ClxSymbol *function = call->symbol;
  const GPtrArray *parameters = function->parameters;
  g_autofree ClxValue *arguments = g_new0 (ClxValue, parameters->len);
  gboolean matters = self->model->helpers_ask || clx_walk_count_components (function->type) > 0;
  guint number, n_arguments = 0;
  ClxValue result;

  for (const ClxNode *child = call->child; child != NULL; child = child->next, n_arguments++)
    if (n_arguments >= parameters->len)
      clx_walk_lose (self, clx_walk_value (self, child));
    else
      {
        const ClxSymbol *parameter = parameters->pdata[n_arguments];

        arguments[n_arguments] = clx_walk_value_as (self, child, parameter->type);
        matters |= arguments[n_arguments].targets != 0;
      }

  if (!matters || n_arguments != parameters->len || self->n_visited > CLX_MAX_VISITED_NODES ||
      self->depth > MAX_DEPTH)
    {
      for (guint i = 0; i < parameters->len; i++)
        clx_walk_lose (self, arguments[i]);
      self->leaked |= self->model->helpers_ask ? ~0 : 0;
      self->n_effects++;
      return (ClxValue){ 0 };
    }

  number = self->model->expansions->len;
  result = walk_function (self, function, arguments,
                          (self->frame->path ^ (guintptr) call) * 0x9e3779b97f4a7c15);
  clx_walk_note (self, call)->callee = self->model->expansions->pdata[number];
  return result;
}

static ClxValue
describe_argument (ClxWalk *self, guint position)
{
  const ClxType *type = self->model->pointers[position].symbol->type;
  ClxValue value = { 0 };

  if (clx_type_is_reference (type))
    return (ClxValue){ { clx_term_constant (self->terms, 0) }, (guint64) 1 << position };

  if (clx_type_is_real (type))
    value.real = clx_real_new (
        self->terms,
        (ClxReal){ CLX_REAL_ARGUMENT,
                   .term = clx_term_leaf (self->terms, CLX_TERM_ARGUMENT, 4 * position, NULL) });
  for (guint i = 0; i < clx_walk_count_components (type); i++)
    value.terms[i] = clx_term_leaf (self->terms, CLX_TERM_ARGUMENT, 4 * position + i,
                                    clx_integer_type_get (type));
  return value;
}

static void
start_table (ClxKernelFacts *facts)
{
  ClxKernelModel *model = facts->model;

  clx_model_clear_table (model);
  clx_terms_init (&model->terms);
  model->accesses = g_ptr_array_new_with_free_func (g_free);
  model->loops = g_ptr_array_new_with_free_func (g_free);
  model->expansions = g_ptr_array_new_with_free_func (expansion_free);
  model->pointers = g_new0 (ClxPointerModel, model->n_parameters);
  model->grid_loop = NULL;
  for (guint i = 0; i < model->n_parameters; i++)
    {
      model->pointers[i].symbol = model->function->parameters->pdata[i];
      model->pointers[i].accesses = g_ptr_array_new ();
      facts->parameters[i] =
          (ClxParameterFacts){ .read = !clx_type_is_reference (model->pointers[i].symbol->type) };
    }
}

void
clx_model_clear_table (ClxKernelModel *model)
{
  for (guint i = 0; model->pointers != NULL && i < model->n_parameters; i++)
    g_ptr_array_unref (model->pointers[i].accesses);

  g_clear_pointer (&model->pointers, g_free);
  g_clear_pointer (&model->accesses, g_ptr_array_unref);
  g_clear_pointer (&model->loops, g_ptr_array_unref);
  g_clear_pointer (&model->expansions, g_ptr_array_unref);
  clx_terms_clear (&model->terms);
}

/* Anything may happen through a pointer that was lost. */
static void
add_lost_accesses (ClxWalk *self)
{
  for (guint i = 0; i < self->model->n_parameters; i++)
    {
      const ClxSymbol *symbol = self->model->pointers[i].symbol;
      const ClxTerm *unknown = clx_term_unknown (self->terms, NULL);

      if (!self->model->pointers[i].is_lost &&
          !(self->is_outdated && clx_type_is_reference (symbol->type)))
        continue;

      self->model->pointers[i].is_lost = self->facts->parameters[i].escapes = TRUE;
      self->facts->parameters[i].image_use |= CLX_IMAGE_USE_UNKNOWN;
      clx_walk_hold (self, (guint64) 1 << i, symbol->name);
      append_access (self,
                     (ClxAccessEntry){ i,
                                       TRUE,
                                       clx_parameter_can_be_written (self->model->parameters[i]),
                                       { unknown, unknown, unknown },
                                       .condition = clx_term_unknown_truth (self->terms) });
    }
}

static gboolean
writes_only_in (const ClxKernelModel *model, const ClxLoop *loop)
{
  for (guint i = 0; i < model->accesses->len; i++)
    {
      const ClxAccessEntry *access = model->accesses->pdata[i];
      const ClxLoop *outermost = access->loop;

      while (outermost != NULL && outermost->outer != NULL)
        outermost = outermost->outer;
      if (access->writes && outermost != loop)
        return FALSE;
    }

  return TRUE;
}

static void
conclude (ClxWalk *self)
{
  ClxKernelModel *model = self->model;

  add_lost_accesses (self);
  clx_terms_finish (self->terms);
  if (!(self->leaked & CLX_DEPENDS_ON_GROUPS))
    model->asks_groups = NULL;
  if ((self->leaked & (CLX_DEPENDS_ON_ID | CLX_DEPENDS_ON_SIZE | CLX_DEPENDS_ON_GROUPS)) ||
      !writes_only_in (model, model->grid_loop))
    model->grid_loop = NULL;
}

void
clx_list_accesses (ClxKernelFacts *facts)
{
  ClxKernelModel *model = facts->model;
  g_autoptr (GHashTable) before =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  g_autofree ClxValue *arguments = g_new0 (ClxValue, model->n_parameters);
  gboolean is_final = FALSE;

  for (guint n_walks = 1; !is_final; n_walks++)
    {
      g_autoptr (GPtrArray) exits = g_ptr_array_new ();
      g_autoptr (GHashTable) written = g_hash_table_new (hash_write, writes_equal);
      ClxWalk self = {
        facts, model, &model->terms, .exits = exits, .written = written, .pointers_before = before
      };

      start_table (facts);
      clx_walk_init_variables (&self);
      self.condition = model->always = clx_term_constant (self.terms, 1);
      for (guint i = 0; i < model->n_parameters; i++)
        arguments[i] = describe_argument (&self, i);

      walk_function (&self, model->function, arguments, 1);
      is_final = !self.is_outdated || n_walks == MAX_WALKS;
      if (is_final)
        conclude (&self);

      g_hash_table_unref (self.variables);
      g_array_unref (self.trail);
    }
}
