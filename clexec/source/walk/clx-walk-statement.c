#include "clexec/source/walk/clx-walk-private.h"

/* Of nodes within each other, through all calls. It keeps the walk within a thread's stack. */
#define MAX_DEPTH 384

/* What the text of a loop or a switch does. */
typedef struct
{
  const ClxNode *body;
  GPtrArray *changed; /* the variables from outside the body that it assigns */
  gboolean breaks;
  gboolean continues;
  gboolean returns;
  gboolean shares_memory; /* it names private memory from outside, which it might change */
} Survey;

/* A variable that goes from one round to the next. */
typedef struct
{
  const ClxSymbol *symbol;
  ClxValue start;
  ClxTerm *terms[CLX_MAX_COMPONENTS];
} Carried;

static gboolean
is_outer_variable (const Survey *survey, const ClxNode *node)
{
  const ClxSymbol *symbol = node->kind == CLX_NODE_NAME ? node->symbol : NULL;

  return symbol != NULL && symbol->declarations == NULL && symbol->kind != CLX_SYMBOL_ENUMERATOR &&
         (symbol->name < survey->body->first || symbol->name > survey->body->last);
}

static gboolean
is_changeable_memory (const ClxSymbol *symbol)
{
  const ClxType *type = symbol->type;

  if (type->kind == CLX_KIND_POINTER && type->target->space == CLX_SPACE_PRIVATE)
    return TRUE;

  while (type->kind == CLX_KIND_ARRAY)
    type = type->target;
  return !type->is_const &&
         (symbol->is_address_taken || type != symbol->type || type->kind == CLX_KIND_RECORD);
}

static void
survey_node (Survey *survey, const ClxNode *node, gboolean in_loop, gboolean in_switch)
{
  const ClxNode *target = node->child;

  survey->breaks |= node->kind == CLX_NODE_BREAK && !in_loop && !in_switch;
  survey->continues |= node->kind == CLX_NODE_CONTINUE && !in_loop;
  survey->returns |= node->kind == CLX_NODE_RETURN;
  survey->shares_memory |= is_outer_variable (survey, node) && is_changeable_memory (node->symbol);

  if (node->kind == CLX_NODE_ASSIGN || node->kind == CLX_NODE_STEP)
    {
      while (target->kind == CLX_NODE_MEMBER ||
             (target->kind == CLX_NODE_INDEX && target->child->type->kind == CLX_KIND_NUMBER))
        target = target->child;
      if (is_outer_variable (survey, target))
        g_ptr_array_add (survey->changed, target->symbol);
    }

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    survey_node (survey, child, in_loop || node->kind == CLX_NODE_LOOP,
                 in_switch || node->kind == CLX_NODE_SWITCH);
}

static int
compare_symbols (gconstpointer a, gconstpointer b)
{
  return (int) (*(ClxSymbol *const *) a)->index - (int) (*(ClxSymbol *const *) b)->index;
}

/* Of @first and the nodes after it, of which @body is the last. */
static Survey
survey_nodes (const ClxNode *first, const ClxNode *body)
{
  Survey survey = { body, g_ptr_array_new () };
  guint n_kept = 0;

  for (const ClxNode *node = first; node != NULL; node = node->next)
    survey_node (&survey, node, FALSE, FALSE);

  g_ptr_array_sort (survey.changed, compare_symbols);
  for (guint i = 0; i < survey.changed->len; i++)
    if (n_kept == 0 || survey.changed->pdata[i] != survey.changed->pdata[n_kept - 1])
      survey.changed->pdata[n_kept++] = survey.changed->pdata[i];

  g_ptr_array_set_size (survey.changed, n_kept);
  return survey;
}

static void
lose_terms (ClxWalk *self, ClxValue value)
{
  value.targets = 0;
  clx_walk_lose (self, value);
}

static void
forget (ClxWalk *self, const GPtrArray *symbols)
{
  for (guint i = 0; i < symbols->len; i++)
    {
      lose_terms (self, clx_walk_get_variable (self, symbols->pdata[i]));
      clx_walk_set_variable (self, symbols->pdata[i],
                             clx_walk_guess_variable (self, symbols->pdata[i]));
    }
}

static void
leave (ClxWalk *self)
{
  g_ptr_array_add (self->exits, (gpointer) self->condition);
  self->condition = clx_term_constant (self->terms, 0);
}

/* Goes on after a loop or a switch, from which some items may have jumped further. */
static void
resume (ClxWalk *self, const ClxTerm *before, guint n_exits, gboolean jumps_further)
{
  const ClxTerm *stays =
      jumps_further ? clx_term_unknown_path (self->terms) : clx_term_constant (self->terms, 1);

  g_ptr_array_set_size (self->exits, n_exits);
  if (jumps_further)
    g_ptr_array_add (self->exits, (gpointer) clx_term_and (self->terms, before,
                                                           clx_term_not (self->terms, stays)));
  self->condition = clx_term_and (self->terms, before, stays);
  self->frame->n_repeating--;
}

static void
walk_if (ClxWalk *self, const ClxNode *node)
{
  const ClxNode *then = node->child->next;
  ClxBranch branch;

  clx_branch_open (&branch, self, clx_walk_truth (self, node->child));
  clx_walk_statement (self, then);
  clx_branch_switch (&branch, self);
  if (then->next != NULL)
    clx_walk_statement (self, then->next);
  clx_branch_close (&branch, self);
}

static gboolean
is_case (const ClxNode *node)
{
  return node->kind == CLX_NODE_LABEL && clx_token_is_in (node->token, " case default ");
}

static void
walk_switch (ClxWalk *self, const ClxNode *node)
{
  const ClxNode *body = node->last_child;
  Survey survey = survey_nodes (body, body);
  g_autoptr (GPtrArray) changed = survey.changed;
  g_autoptr (GPtrArray) declared = g_ptr_array_new ();
  const ClxTerm *before;
  guint n_exits;

  clx_walk_lose (self, clx_walk_value (self, node->child));
  before = self->condition;
  n_exits = self->exits->len;
  self->frame->n_repeating++;
  self->condition = clx_term_and (self->terms, before, clx_term_unknown_path (self->terms));
  for (const ClxNode *line = body->kind == CLX_NODE_BLOCK ? body->child : body; line != NULL;
       line = line->next)
    {
      if (line->kind == CLX_NODE_DECLARE)
        g_ptr_array_add (declared, line->symbol);
      if (is_case (line))
        {
          self->condition = clx_term_and (self->terms, before, clx_term_unknown_path (self->terms));
          forget (self, changed);
          forget (self, declared);
        }

      clx_walk_statement (self, line);
    }

  forget (self, changed);
  resume (self, before, n_exits, survey.returns || survey.continues);
}

static Carried
carry (ClxWalk *self, const ClxSymbol *symbol)
{
  Carried carried = { symbol, clx_walk_get_variable (self, symbol) };
  ClxValue value = clx_walk_guess_variable (self, symbol);

  for (guint i = 0; i < CLX_MAX_COMPONENTS; i++)
    if (carried.start.terms[i] != NULL &&
        (!clx_type_is_reference (symbol->type) || clx_value_get_target (&value) >= 0))
      value.terms[i] = carried.terms[i] = clx_term_carried (
          self->terms, clx_integer_type_get (symbol->type), carried.start.terms[i]);

  clx_walk_set_variable (self, symbol, value);
  return carried;
}

/* Returns the step of the first component, if it has one. */
static const ClxTerm *
resolve (ClxWalk *self, const Carried *carried, const ClxLoop *loop, guint first_inside)
{
  ClxValue end = clx_walk_get_variable (self, carried->symbol);
  const ClxTerm *round = clx_term_leaf (self->terms, CLX_TERM_ROUND, loop->number, NULL);
  const ClxTerm *step = NULL;

  for (guint i = CLX_MAX_COMPONENTS; i-- > 0;)
    step = carried->terms[i] != NULL && end.terms[i] != NULL
               ? clx_term_resolve (self->terms, carried->terms[i], carried->start.terms[i],
                                   end.terms[i], round, first_inside)
               : NULL;

  return step;
}

static gboolean
is_leaf (const ClxTerm *term, ClxTermKind kind)
{
  return term != NULL && clx_term_unwrap (term)->kind == kind && clx_term_unwrap (term)->value == 0;
}

/* Whether it is “for (i = id; i < bound; i += size)”. */
static gboolean
strides_over_grid (const Carried *carried, const ClxTerm *step, const ClxTerm *condition)
{
  const ClxTerm *start = carried->start.terms[0];
  const ClxIntegerType *type = clx_integer_type_get (carried->symbol->type);

  if (type == NULL || type->least_bits < 32 || carried->start.terms[1] != NULL ||
      !is_leaf (step, CLX_TERM_SIZE))
    return FALSE;

  start = clx_term_unwrap (start);
  if (start->kind == CLX_TERM_SUBTRACT && is_leaf (start->b, CLX_TERM_OFFSET))
    start = start->a;

  return is_leaf (start, CLX_TERM_ID) && condition->kind == CLX_TERM_LESS &&
         clx_term_unwrap (condition->a) == carried->terms[0] && condition->b->dependence == 0;
}

static void
close_loop (ClxWalk *self, const Survey *survey, const GArray *all_carried, guint first_inside)
{
  const ClxLoop *loop = self->loop;

  for (guint i = 0; i < all_carried->len; i++)
    {
      const Carried *carried = &g_array_index (all_carried, Carried, i);
      const ClxTerm *step = resolve (self, carried, loop, first_inside);

      if (self->model->grid_loop == NULL && loop->depth == 0 &&
          self->frame->expansion->number == 0 && all_carried->len == 1 && !survey->breaks &&
          !survey->returns && !survey->shares_memory &&
          strides_over_grid (carried, step, loop->condition))
        {
          self->model->grid_loop = loop;
          self->model->grid_bound = loop->condition->b;
          clx_walk_set_variable (self, carried->symbol,
                                 clx_walk_guess_variable (self, carried->symbol));
        }
      else
        lose_terms (self, carried->start);
    }
}

static void
walk_rounds (ClxWalk *self, const ClxNode *node, const Survey *survey, ClxLoop *loop)
{
  const ClxNode *test = node->child->next, *step = test->next;
  gboolean tests_last = clx_token_is (node->token, "do");
  const ClxTerm *in_round;

  if (survey->breaks || survey->returns || tests_last)
    self->condition =
        clx_term_and (self->terms, self->condition, clx_term_unknown_path (self->terms));

  /* The test runs once more than the body, so what it reaches does not lie in the loop. */
  if (!tests_last && test->kind != CLX_NODE_EMPTY)
    {
      const ClxTerm *truth = clx_walk_truth (self, test);

      loop->condition = self->frame->before_jumps == NULL ? truth : loop->condition;
    }

  self->loop = loop;
  self->condition = in_round = clx_term_and (self->terms, self->condition, loop->condition);
  clx_walk_statement (self, node->last_child);
  if (survey->continues)
    {
      g_autoptr (GPtrArray) changed = survey_nodes (node->last_child, node->last_child).changed;

      forget (self, changed);
      self->condition = in_round;
    }

  if (loop->depth == 0)
    self->outer_step = step;
  clx_walk_statement (self, step);
  if (tests_last)
    clx_walk_truth (self, test);
}

static void
walk_loop (ClxWalk *self, const ClxNode *node)
{
  const ClxNode *test = node->child->next;
  Survey survey = survey_nodes (test, node->last_child);
  g_autoptr (GPtrArray) changed = survey.changed;
  g_autoptr (GArray) all_carried = g_array_new (FALSE, FALSE, sizeof (Carried));
  ClxLoop *outer = self->loop, *loop;
  guint first_inside, n_exits;
  const ClxTerm *before;

  /* Macros wrap their statements in this. */
  if (clx_token_is (node->token, "do") && clx_token_is_in (test->token, " 0 false ") &&
      !survey.breaks && !survey.continues)
    {
      clx_walk_statement (self, node->last_child);
      return;
    }

  clx_walk_statement (self, node->child);
  before = self->condition;
  n_exits = self->exits->len;
  loop = g_new (ClxLoop, 1);
  *loop = (ClxLoop){ self->model->loops->len, outer != NULL ? outer->depth + 1 : 0, outer,
                     clx_term_constant (self->terms, 1), node };
  g_ptr_array_add (self->model->loops, loop);
  clx_walk_note (self, node)->loop = loop;

  first_inside = self->terms->all->len;
  g_array_set_size (all_carried, changed->len);
  for (guint i = 0; i < changed->len; i++)
    g_array_index (all_carried, Carried, i) = carry (self, changed->pdata[i]);

  self->frame->n_repeating++;
  walk_rounds (self, node, &survey, loop);
  close_loop (self, &survey, all_carried, first_inside);
  self->loop = outer;
  forget (self, changed);
  resume (self, before, n_exits, survey.returns);
}

static void
walk_return (ClxWalk *self, const ClxNode *node)
{
  ClxFrame *frame = self->frame;

  if (node->child != NULL)
    {
      ClxValue value = clx_walk_value_as (self, node->child, frame->expansion->function->type);

      frame->result = clx_walk_merge (self, clx_walk_get_condition (self), value, frame->result);
    }

  leave (self);
}

static void
walk_declaration (ClxWalk *self, const ClxNode *node)
{
  ClxValue value = { .is_unset = TRUE };

  if (node->child != NULL)
    value = clx_walk_value_as (self, node->child, node->symbol->type);
  if (self->frame->before_jumps != NULL)
    lose_terms (self, value);

  clx_walk_set_variable (self, node->symbol, value);
}

void
clx_walk_statement (ClxWalk *self, const ClxNode *node)
{
  self->n_visited++;
  self->depth++;
  switch (node->kind)
    {
    case CLX_NODE_BLOCK:
      for (const ClxNode *child = node->child; child != NULL; child = child->next)
        clx_walk_statement (self, child);
      break;
    case CLX_NODE_DECLARE:
      walk_declaration (self, node);
      break;
    case CLX_NODE_IF:
      walk_if (self, node);
      break;
    case CLX_NODE_SWITCH:
      walk_switch (self, node);
      break;
    case CLX_NODE_LOOP:
      walk_loop (self, node);
      break;
    case CLX_NODE_RETURN:
      walk_return (self, node);
      break;
    case CLX_NODE_BREAK:
    case CLX_NODE_CONTINUE:
    case CLX_NODE_GOTO:
      leave (self);
      break;
    case CLX_NODE_LABEL:
      clx_walk_statement (self, node->last_child);
      break;
    default:
      clx_walk_value (self, node);
    }

  self->depth--;
}

/* Whether control may come into the middle of a statement of @node, or leave by a goto. */
static gboolean
has_jumps (const ClxNode *node, gboolean may_be_case, gboolean has_goto)
{
  if (node->kind == CLX_NODE_GOTO ||
      (node->kind == CLX_NODE_LABEL && (is_case (node) ? !may_be_case : has_goto)))
    return TRUE;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (node->kind == CLX_NODE_SWITCH && child == node->last_child && child->kind == CLX_NODE_BLOCK)
      {
        for (const ClxNode *line = child->child; line != NULL; line = line->next)
          if (has_jumps (line, TRUE, has_goto))
            return TRUE;
      }
    else if (has_jumps (child, is_case (node), has_goto))
      return TRUE;

  return FALSE;
}

static void
walk_body (ClxWalk *self, const ClxSymbol *function)
{
  for (const ClxNode *line = function->body->child; line != NULL; line = line->next)
    {
      if (self->frame->before_jumps == NULL &&
          has_jumps (line, FALSE, function->definition->has_goto))
        self->frame->before_jumps = self->condition;

      clx_walk_statement (self, line);
    }
}

ClxValue
clx_walk_function (ClxWalk *self, const ClxSymbol *function, const ClxValue *arguments,
                   guint64 path)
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
  walk_body (self, function);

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
  result = clx_walk_function (self, function, arguments,
                              (self->frame->path ^ (guintptr) call) * 0x9e3779b97f4a7c15);
  clx_walk_note (self, call)->callee = self->model->expansions->pdata[number];
  return result;
}
