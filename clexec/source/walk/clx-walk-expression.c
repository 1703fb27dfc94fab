#include "clexec/source/walk/clx-walk-private.h"

static ClxValue
constant (ClxWalk *self, gint64 value)
{
  return (ClxValue){ { clx_term_constant (self->terms, value) } };
}

static void
lose_node (ClxWalk *self, const ClxNode *node)
{
  clx_walk_lose (self, clx_walk_value (self, node));
}

static ClxValue
lose_children (ClxWalk *self, const ClxNode *node)
{
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    lose_node (self, child);

  return (ClxValue){ 0 };
}

static ClxSampling
read_sampler_flags (const ClxNode *node)
{
  if (clx_node_is (node, CLX_NODE_BINARY, "|"))
    {
      ClxSampling left = read_sampler_flags (node->child),
                  right = read_sampler_flags (node->last_child);

      return left == CLX_SAMPLING_OTHER || right == CLX_SAMPLING_OTHER ? CLX_SAMPLING_OTHER
                                                                       : MAX (left, right);
    }

  if (node->kind != CLX_NODE_NAME || node->symbol != NULL)
    return CLX_SAMPLING_OTHER;
  if (clx_token_is_in (node->token, " CLK_ADDRESS_CLAMP CLK_ADDRESS_CLAMP_TO_EDGE "))
    return clx_token_is (node->token, "CLK_ADDRESS_CLAMP") ? CLX_SAMPLING_BORDER
                                                           : CLX_SAMPLING_EDGE;

  return clx_token_is_in (node->token,
                          " CLK_NORMALIZED_COORDS_FALSE CLK_FILTER_NEAREST CLK_ADDRESS_NONE ")
             ? CLX_SAMPLING_INSIDE
             : CLX_SAMPLING_OTHER;
}

/* The parts of a vector, in parentheses or braces. */
static ClxValue
gather (ClxWalk *self, const ClxNode *node, const ClxType *type)
{
  guint n_components = clx_walk_count_components (type), n_filled = 0;
  ClxValue vector = { 0 };

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    {
      ClxValue part = clx_walk_fill_in (self, clx_walk_value (self, child), child->type);
      guint n_parts = clx_walk_count_components (child->type);

      if (n_parts == 0 || n_filled + n_parts > n_components)
        {
          clx_walk_lose (self, part);
          n_filled = CLX_MAX_COMPONENTS + 1;
        }

      for (guint i = 0; i < n_parts && n_filled < n_components; i++)
        vector.terms[n_filled++] =
            clx_term_convert (self->terms, part.terms[i], clx_integer_type_get (type));
    }

  return n_filled == n_components && clx_type_is_vector (type) ? vector
                                                               : clx_walk_lose (self, vector);
}

ClxValue
clx_walk_value_as (ClxWalk *self, const ClxNode *node, const ClxType *type)
{
  if (node->kind == CLX_NODE_BRACES)
    return gather (self, node, type);
  if (type->kind == CLX_KIND_SAMPLER && node->type->kind != CLX_KIND_SAMPLER)
    {
      lose_node (self, node);
      return constant (self, read_sampler_flags (node));
    }

  return clx_walk_convert (self, clx_walk_value (self, node), node->type, type);
}

/* An integer that becomes part of an index. */
static const ClxTerm *
walk_index (ClxWalk *self, const ClxNode *node)
{
  ClxValue value = clx_walk_fill_in (self, clx_walk_value (self, node), node->type);

  return clx_walk_count_components (node->type) == 1 ? value.terms[0]
                                                     : clx_walk_lose (self, value).terms[0];
}

const ClxTerm *
clx_walk_truth (ClxWalk *self, const ClxNode *node)
{
  const ClxTerm *term = clx_type_is_pointer_or_array (node->type)
                            ? clx_walk_test_pointer (self, clx_walk_value (self, node), node->token)
                            : walk_index (self, node);

  clx_walk_lose (self, (ClxValue){ { term } });
  return term != NULL ? clx_term_truth (self->terms, term) : clx_term_unknown_truth (self->terms);
}

/* The components that a member such as “xy” or “s01” picks. Returns 0 for others, such as “lo”. */
static guint
read_selector (const ClxNode *member, guint picked[16])
{
  const char *text = member->token->text;
  gboolean is_numeric = g_ascii_tolower (*text) == 's';
  guint n_picked = 0;

  for (text += is_numeric; *text != '\0' && n_picked < 16; text++)
    {
      const char *letter = strchr ("xyzwrgba", *text);

      if (is_numeric ? !g_ascii_isxdigit (*text) : letter == NULL)
        return 0;
      picked[n_picked++] = is_numeric ? (guint) g_ascii_xdigit_value (*text)
                                      : strcspn ("xyzwrgba", (char[]){ *text, 0 }) % 4;
    }

  return n_picked;
}

static ClxPlace locate (ClxWalk *self, const ClxNode *node);

static ClxValue
take_address (ClxWalk *self, ClxPlace place, const ClxNode *node)
{
  if (place.site == NULL)
    return clx_walk_lose (self, place.value);

  if (place.is_part || place.selector != NULL)
    {
      clx_walk_hold (self, place.value.targets, node->token);
      return clx_walk_advance (self, place.value, NULL, 0);
    }

  return place.value;
}

static ClxPlace
locate_element (ClxWalk *self, const ClxNode *node)
{
  gboolean is_swapped = clx_type_is_pointer_or_array (node->last_child->type);
  const ClxNode *base = is_swapped ? node->last_child : node->child;
  ClxPlace place = base->type->kind == CLX_KIND_POINTER
                       ? (ClxPlace){ .value = clx_walk_value (self, base), .site = node }
                       : locate (self, base);
  const ClxTerm *index = walk_index (self, is_swapped ? node->child : node->last_child);

  if (place.site == NULL || place.is_part || !clx_type_is_pointer_or_array (base->type))
    {
      clx_walk_lose (self, (ClxValue){ { index } });
      place.is_part = TRUE;
      return place;
    }

  return (ClxPlace){
    .value = clx_walk_advance (self, place.value, index, clx_walk_get_size (self, node->type)),
    .site = node,
  };
}

static ClxPlace
locate (ClxWalk *self, const ClxNode *node)
{
  ClxPlace place;

  if (node->kind == CLX_NODE_NAME && node->symbol != NULL && node->symbol->declarations == NULL &&
      node->symbol->kind != CLX_SYMBOL_ENUMERATOR)
    return (ClxPlace){ node->symbol };

  if (node->kind == CLX_NODE_MEMBER)
    {
      place = locate (self, node->child);
      place.is_part |= place.selector != NULL || !clx_type_is_vector (node->child->type);
      place.selector = node;
      return place;
    }

  if (node->kind == CLX_NODE_INDEX)
    place = locate_element (self, node);
  else
    {
      gboolean is_site = node->kind == CLX_NODE_DEREFERENCE;

      place = (ClxPlace){ .value = clx_walk_value (self, is_site ? node->child : node),
                          .site = is_site ? node : NULL };
    }

  if (place.site == node && place.value.targets != 0)
    clx_walk_note (self, node)->targets = place.value.targets;
  return place;
}

static void
access_place (ClxWalk *self, const ClxPlace *place, gboolean reads, gboolean writes)
{
  ClxAccessEntry access = { .reads = reads,
                            .writes = writes,
                            .size_bytes = clx_walk_get_size (self, place->site->type),
                            .site = CLX_SITE_OBJECT,
                            .node = place->site,
                            .type = place->site->type };
  guint picked[16];

  if (!place->is_part && place->selector == NULL)
    access.components = CLX_ALL_COMPONENTS;
  else if (!place->is_part)
    for (guint i = read_selector (place->selector, picked); i-- > 0;)
      access.components |= 1u << picked[i];

  clx_walk_add_access (self, &place->value, access);
}

/* Of what is not in memory. */
static ClxValue
load (ClxWalk *self, const ClxPlace *place)
{
  ClxValue whole =
      place->variable != NULL ? clx_walk_get_variable (self, place->variable) : place->value;
  ClxValue part = { 0 };
  guint picked[16], n_picked;

  if (!place->is_part && place->selector == NULL)
    return whole;

  n_picked = place->is_part ? 0 : read_selector (place->selector, picked);
  if (n_picked == 0 || n_picked > CLX_MAX_COMPONENTS)
    return clx_walk_lose (self, whole);

  for (guint i = 0; i < n_picked; i++)
    part.terms[i] = picked[i] < CLX_MAX_COMPONENTS ? whole.terms[picked[i]] : NULL;
  return part;
}

static void
store (ClxWalk *self, const ClxPlace *place, ClxValue value)
{
  guint picked[16], n_picked;
  ClxValue whole;

  if (!place->is_part && place->selector == NULL)
    {
      clx_walk_set_variable (self, place->variable, value);
      return;
    }

  n_picked = place->is_part ? 0 : read_selector (place->selector, picked);
  whole = clx_walk_get_variable (self, place->variable);
  if (n_picked == 0 || clx_walk_count_components (place->variable->type) == 0)
    {
      clx_walk_lose (self, value);
      whole = clx_walk_lose (self, whole);
    }
  else
    for (guint i = 0; i < MIN (n_picked, CLX_MAX_COMPONENTS); i++)
      whole.terms[picked[i] % CLX_MAX_COMPONENTS] = value.terms[i];

  clx_walk_set_variable (self, place->variable, whole);
}

static ClxValue
walk_object (ClxWalk *self, const ClxNode *node)
{
  ClxPlace place = locate (self, node);

  if (node->type->kind == CLX_KIND_ARRAY)
    return take_address (self, place, node);
  if (place.site == NULL)
    return load (self, &place);

  access_place (self, &place, TRUE, FALSE);
  return (ClxValue){ 0 };
}

static ClxValue
walk_name (ClxWalk *self, const ClxNode *node)
{
  const ClxSymbol *symbol = node->symbol;

  if (symbol == NULL)
    return clx_token_is_in (node->token, " true false NULL ")
               ? constant (self, clx_token_is (node->token, "true"))
               : (ClxValue){ 0 };
  if (symbol->has_constant)
    return (ClxValue){ { clx_term_convert (self->terms, constant (self, symbol->constant).terms[0],
                                           clx_integer_type_get (symbol->type)) } };
  if (symbol->declarations == NULL && symbol->kind != CLX_SYMBOL_ENUMERATOR)
    return walk_object (self, node);

  return symbol->type->kind == CLX_KIND_SAMPLER && symbol->value != NULL
             ? constant (self, read_sampler_flags (symbol->value))
             : (ClxValue){ 0 };
}

static ClxValue
walk_change (ClxWalk *self, const ClxNode *node)
{
  const ClxType *type = node->child->type;
  gboolean is_step = node->kind == CLX_NODE_STEP, is_plain = clx_token_is (node->token, "=");
  ClxValue value = is_step    ? constant (self, 1)
                   : is_plain ? clx_walk_value_as (self, node->last_child, type)
                              : clx_walk_value (self, node->last_child);
  ClxPlace place = locate (self, node->child);
  ClxValue old = { 0 };

  self->n_effects++;
  if (place.variable == NULL)
    {
      if (place.site != NULL)
        access_place (self, &place, !is_plain, TRUE);
      return clx_walk_lose (self, value);
    }

  if (!is_plain)
    value = clx_walk_apply (
        self, *node->token->text, old = load (self, &place), type, value,
        is_step ? clx_type_get_number (CLX_SCALAR_INT, 1) : node->last_child->type, type);

  /* A jump may carry it off, past the merging of branches. */
  if ((self->frame->n_repeating > 0 && node != self->outer_step) ||
      self->frame->before_jumps != NULL)
    clx_walk_lose (
        self, (ClxValue){ { value.terms[0], value.terms[1], value.terms[2], value.terms[3] } });

  store (self, &place, value);
  if (clx_type_is_reference (type))
    clx_walk_note (self, node->child)->targets = value.targets;
  return is_step && node->token > node->child->first ? old : value;
}

static ClxValue
walk_comparison (ClxWalk *self, const ClxNode *node)
{
  const ClxNode *left = node->child, *right = node->last_child;
  const ClxType *common = clx_type_find_common_integer (left->type, right->type);
  guint n_effects = self->n_effects;
  ClxValue a = clx_walk_fill_in (self, clx_walk_value (self, left), left->type);
  ClxValue b = clx_walk_fill_in (self, clx_walk_value (self, right), right->type);
  const ClxTerm *truth;

  if (a.targets != 0 || b.targets != 0)
    return (ClxValue){ { clx_walk_compare_pointers (self, node->token, a, b) } };

  clx_walk_lose (self, a);
  clx_walk_lose (self, b);
  if ((a.real != NULL && clx_type_is_integer (right->type)) ||
      (b.real != NULL && clx_type_is_integer (left->type)))
    return (ClxValue){ { clx_walk_compare_with_real (
        self, node->token->text, a.real != NULL ? b.terms[0] : a.terms[0],
        a.real != NULL ? a.real : b.real, a.real != NULL) } };
  if (common == NULL || clx_type_is_vector (common))
    return (ClxValue){ { node->type->element.width == 1 && node->type->kind == CLX_KIND_NUMBER
                             ? clx_term_unknown_truth (self->terms)
                             : NULL } };

  truth = clx_walk_compare (self, node->token->text, a.terms[0], b.terms[0],
                            clx_integer_type_get (common));
  if (self->n_effects == n_effects &&
      (truth->dependence & (CLX_DEPENDS_ON_ID | CLX_DEPENDS_ON_ROUND)))
    *clx_walk_note (self, node) = (ClxNote){ .guard = truth, .guard_loop = self->loop };
  return (ClxValue){ { truth } };
}

/* With a vector for a condition, all operands are evaluated. */
static gboolean
may_be_vector (const ClxType *type)
{
  return clx_type_is_vector (type) || type->kind == CLX_KIND_UNKNOWN;
}

/* Where it cannot be told whether an operand is evaluated, a condition of its own stands for it. */
static ClxValue
walk_untyped_branches (ClxWalk *self, const ClxNode *node)
{
  lose_node (self, node->child);
  for (const ClxNode *child = node->child->next; child != NULL; child = child->next)
    {
      ClxBranch branch;

      clx_branch_open (&branch, self, clx_term_unknown_truth (self->terms));
      lose_node (self, child);
      clx_branch_switch (&branch, self);
      clx_branch_close (&branch, self);
    }

  return (ClxValue){ 0 };
}

static ClxValue
walk_logic (ClxWalk *self, const ClxNode *node)
{
  gboolean is_and = clx_token_is (node->token, "&&");
  const ClxTerm *first, *second;
  ClxBranch branch;

  if (may_be_vector (node->child->type) || may_be_vector (node->last_child->type))
    return walk_untyped_branches (self, node);

  first = clx_walk_truth (self, node->child);
  first = is_and ? first : clx_term_not (self->terms, first);
  clx_branch_open (&branch, self, first);
  second = clx_walk_truth (self, node->last_child);
  clx_branch_switch (&branch, self);
  clx_branch_close (&branch, self);

  second = clx_term_and (self->terms, first, is_and ? second : clx_term_not (self->terms, second));
  return (ClxValue){ { is_and ? second : clx_term_not (self->terms, second) } };
}

static ClxValue
walk_choice (ClxWalk *self, const ClxNode *node)
{
  const ClxTerm *truth;
  ClxBranch branch;
  ClxValue a, b;

  if (may_be_vector (node->child->type))
    return walk_untyped_branches (self, node);

  clx_branch_open (&branch, self, truth = clx_walk_truth (self, node->child));
  a = clx_walk_value_as (self, node->child->next, node->type);
  clx_branch_switch (&branch, self);
  b = clx_walk_value_as (self, node->last_child, node->type);
  clx_branch_close (&branch, self);

  clx_walk_hold (self, a.targets | b.targets, node->token);
  return clx_walk_merge (self, truth, a, b);
}

static ClxValue
walk_binary (ClxWalk *self, const ClxNode *node)
{
  const char *op = node->token->text;
  ClxValue a, b;

  if ((*op == '&' || *op == '|') && op[1] == *op)
    return walk_logic (self, node);
  if (op[1] == '=' || ((*op == '<' || *op == '>') && op[1] == '\0'))
    return walk_comparison (self, node);

  a = clx_walk_value (self, node->child);
  b = clx_walk_value (self, node->last_child);
  if (!clx_type_is_pointer_or_array (node->child->type) ||
      !clx_type_is_pointer_or_array (node->last_child->type))
    return clx_walk_apply (self, *op, a, node->child->type, b, node->last_child->type, node->type);

  /* A difference can take one pointer into the other's memory. */
  if (a.targets != b.targets)
    clx_walk_lose (self, (ClxValue){ .targets = a.targets | b.targets });
  clx_walk_hold (self, a.targets, node->token);
  return clx_walk_lose (self, (ClxValue){ { a.terms[0], b.terms[0] } });
}

static ClxValue
walk_unary (ClxWalk *self, const ClxNode *node)
{
  char op = *node->token->text;

  if (op == '!')
    return may_be_vector (node->child->type)
               ? lose_children (self, node)
               : (ClxValue){ { clx_term_not (self->terms, clx_walk_truth (self, node->child)) } };

  return clx_walk_apply (self, op == '+' ? '+' : '-', constant (self, op == '~' ? -1 : 0),
                         clx_type_get_number (CLX_SCALAR_INT, 1),
                         clx_walk_value (self, node->child), node->child->type, node->type);
}

/* The operand never runs, but a rewriter has to know what is in it. */
static ClxValue
walk_sizeof (ClxWalk *self, const ClxNode *node)
{
  guint64 size_bytes = clx_walk_get_size (self, node->operand_type);
  ClxBranch branch;

  if (node->child != NULL)
    {
      clx_branch_open (&branch, self, constant (self, 0).terms[0]);
      clx_walk_hold (self, clx_walk_value (self, node->child).targets, node->token);
      clx_branch_switch (&branch, self);
      clx_branch_close (&branch, self);
    }

  return size_bytes != 0 && clx_token_is (node->token, "sizeof") ? constant (self, size_bytes)
                                                                 : (ClxValue){ 0 };
}

/* A comma, or GNU C's block that stands for its last statement. */
static ClxValue
walk_sequence (ClxWalk *self, const ClxNode *node)
{
  ClxValue value = { 0 };

  self->n_effects++;
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (child->next != NULL || child->type->kind == CLX_KIND_VOID)
      clx_walk_statement (self, child);
    else
      value = clx_walk_value_as (self, child, node->type);

  return value;
}

static ClxValue
walk_builtin (ClxWalk *self, const ClxNode *call)
{
  g_autofree ClxValue *arguments = g_new (ClxValue, clx_node_count_children (call));
  guint n_arguments = 0;

  for (const ClxNode *child = call->child; child != NULL; child = child->next, n_arguments++)
    arguments[n_arguments] =
        call->builtin == CLX_BUILTIN_READ_IMAGE && n_arguments == 1 && child->next != NULL
            ? clx_walk_value_as (self, child, clx_builtin_find_type ("sampler_t"))
            : clx_walk_fill_in (self, clx_walk_value (self, child), child->type);

  return clx_walk_builtin (self, call, arguments, n_arguments);
}

static ClxValue
walk_kind (ClxWalk *self, const ClxNode *node)
{
  gboolean is_unsigned;
  guint64 number;

  switch (node->kind)
    {
    case CLX_NODE_LITERAL:
      if (clx_type_is_real (node->type))
        return (ClxValue){ .real = clx_walk_read_real (self, node->token) };
      return clx_token_to_integer (node->token, &number, &is_unsigned) && number < CLX_ENDLESS
                 ? constant (self, number)
                 : (ClxValue){ 0 };
    case CLX_NODE_NAME:
      return walk_name (self, node);
    case CLX_NODE_INDEX:
    case CLX_NODE_DEREFERENCE:
    case CLX_NODE_MEMBER:
      return walk_object (self, node);
    case CLX_NODE_ADDRESS:
      return take_address (self, locate (self, node->child), node);
    case CLX_NODE_CALL:
      return node->symbol != NULL ? clx_walk_expand (self, node) : walk_builtin (self, node);
    case CLX_NODE_ASSIGN:
    case CLX_NODE_STEP:
      return walk_change (self, node);
    case CLX_NODE_UNARY:
      return walk_unary (self, node);
    case CLX_NODE_BINARY:
      return walk_binary (self, node);
    case CLX_NODE_CHOICE:
      return walk_choice (self, node);
    case CLX_NODE_SIZEOF:
      return walk_sizeof (self, node);
    case CLX_NODE_CAST:
      return clx_walk_value_as (self, node->child, node->type);
    case CLX_NODE_VECTOR:
      return gather (self, node, node->type);
    case CLX_NODE_COMMA:
    case CLX_NODE_BLOCK:
      return walk_sequence (self, node);
    default:
      return lose_children (self, node);
    }
}

ClxValue
clx_walk_value (ClxWalk *self, const ClxNode *node)
{
  ClxValue value;

  self->n_visited++;
  self->depth++;
  value = walk_kind (self, node);
  self->depth--;

  if (value.targets == 0)
    return value;

  if (node->kind == CLX_NODE_COMMA || node->kind == CLX_NODE_BLOCK)
    clx_walk_hold (self, value.targets, node->token);
  clx_walk_note (self, node)->targets = value.targets;
  return value;
}
