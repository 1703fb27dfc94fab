/* What C's conversions and operators make of values. */

#include "clexec/source/walk/clx-walk-private.h"

ClxValue
clx_walk_convert (ClxWalk *self, ClxValue value, const ClxType *from, const ClxType *to)
{
  guint n_from = clx_walk_count_components (from), n_to = clx_walk_count_components (to);
  ClxValue result = { 0 };

  if (to->kind == CLX_KIND_POINTER && clx_type_is_pointer_or_array (from) &&
      clx_walk_get_size (self, from->target) != clx_walk_get_size (self, to->target))
    for (guint64 targets = value.targets; targets != 0; targets &= targets - 1)
      self->facts->parameters[__builtin_ctzll (targets)].escapes = TRUE;

  if (to->kind == CLX_KIND_VOID)
    return result;
  if (to->kind == CLX_KIND_POINTER ? clx_type_is_pointer_or_array (from) || value.targets == 0
                                   : n_to == 0 && from->kind == to->kind && value.targets != 0)
    return value;
  if (clx_type_is_real (to))
    {
      clx_walk_lose (self, value);
      return (ClxValue){ .real = clx_walk_get_real (self, &value, from) };
    }

  if (value.real != NULL && clx_type_is_integer (to))
    return (ClxValue){ { clx_term_convert (
        self->terms, clx_real_to_term (self->terms, value.real, CLX_REAL_TRUNC),
        clx_integer_type_get (to)) } };
  if (n_to == 0 || (n_from != 1 && n_from != n_to))
    return clx_walk_lose (self, value);

  value = clx_walk_fill_in (self, value, from);
  for (guint i = 0; i < n_to; i++)
    result.terms[i] =
        to->kind == CLX_KIND_BOOL
            ? clx_term_truth (self->terms, value.terms[0])
            : clx_term_convert (self->terms, value.terms[i % n_from], clx_integer_type_get (to));

  /* A bool becomes a vector of −1. */
  return from->kind == CLX_KIND_BOOL && n_to > 1 ? clx_walk_lose (self, result) : result;
}

const ClxTerm *
clx_walk_test_pointer (ClxWalk *self, ClxValue pointer, const ClxToken *where)
{
  int target = clx_value_get_target (&pointer);

  if (target < 0)
    {
      clx_walk_hold (self, pointer.targets, where);
      clx_walk_lose (self, (ClxValue){ { pointer.terms[0] } });
      return clx_term_unknown_truth (self->terms);
    }

  self->model->pointers[target].is_tested = TRUE;
  return clx_term_truth (self->terms,
                         clx_term_leaf (self->terms, CLX_TERM_ARGUMENT, 4 * target, NULL));
}

ClxValue
clx_walk_advance (ClxWalk *self, ClxValue pointer, const ClxTerm *count, guint64 size_bytes)
{
  if (pointer.terms[0] == NULL || count == NULL || size_bytes == 0 || pointer.targets == 0)
    pointer.terms[0] = clx_walk_lose (self, (ClxValue){ { pointer.terms[0], count } }).terms[0];
  else
    pointer.terms[0] =
        clx_term_combine (self->terms, CLX_TERM_ADD, pointer.terms[0],
                          clx_term_combine (self->terms, CLX_TERM_MULTIPLY, count,
                                            clx_term_constant (self->terms, size_bytes), NULL),
                          NULL);

  return pointer;
}

/* OpenCL C takes the count modulo the width. */
static const ClxTerm *
shift (ClxWalk *self, gboolean is_left, const ClxTerm *a, const ClxTerm *count,
       const ClxIntegerType *type)
{
  if (type->least_bits == type->most_bits && count->kind != CLX_TERM_CONSTANT && !is_left)
    count = clx_term_combine (self->terms, CLX_TERM_MASK, count,
                              clx_term_constant (self->terms, type->least_bits - 1), NULL);
  if (!clx_interval_holds ((ClxInterval){ 0, MIN (type->least_bits, 60) - 1 }, count->range))
    return NULL;
  if (!is_left)
    return clx_term_combine (self->terms, CLX_TERM_SHIFT_RIGHT, a, count, type);

  return count->kind == CLX_TERM_CONSTANT
             ? clx_term_combine (self->terms, CLX_TERM_MULTIPLY, a,
                                 clx_term_constant (self->terms, (gint64) 1 << count->value), type)
             : NULL;
}

static const ClxTerm *
calculate (ClxWalk *self, char op, const ClxTerm *a, const ClxTerm *b, const ClxIntegerType *type)
{
  static const char symbols[] = "+-*/%&";
  static const ClxTermKind kinds[] = { CLX_TERM_ADD,    CLX_TERM_SUBTRACT,  CLX_TERM_MULTIPLY,
                                       CLX_TERM_DIVIDE, CLX_TERM_REMAINDER, CLX_TERM_MASK };
  const char *found = strchr (symbols, op);

  if (op == '<' || op == '>')
    return shift (self, op == '<', a, b, type);
  if (clx_interval_holds ((ClxInterval){ 0, 1 }, clx_interval_join (a->range, b->range)) &&
      (op == '&' || op == '|'))
    return op == '&' ? clx_term_and (self->terms, a, b)
                     : clx_term_not (self->terms,
                                     clx_term_and (self->terms, clx_term_not (self->terms, a),
                                                   clx_term_not (self->terms, b)));

  return found != NULL ? clx_term_combine (self->terms, kinds[found - symbols], a, b, type) : NULL;
}

/* The type in which an operator works on two integers, or NULL. */
const ClxType *
clx_type_find_common_integer (const ClxType *a, const ClxType *b)
{
  const ClxType *common;

  if (clx_integer_type_get (a) == NULL || clx_integer_type_get (b) == NULL)
    return NULL;

  common = clx_type_get_common (a, b);
  if (common->element.scalar == CLX_SCALAR_INT && !clx_type_is_vector (common) &&
      (a->is_enum || b->is_enum))
    return a->is_enum ? a : b;

  return clx_walk_count_components (common) > 0 ? common : NULL;
}

/* @a op @b, in the type that C gives it, converted to @type. */
ClxValue
clx_walk_apply (ClxWalk *self, char op, ClxValue a, const ClxType *a_type, ClxValue b,
                const ClxType *b_type, const ClxType *type)
{
  const ClxType *common =
      clx_type_find_common_integer (a_type, op == '<' || op == '>' ? a_type : b_type);
  guint n_a = clx_walk_count_components (a_type), n_b = clx_walk_count_components (b_type);
  ClxValue result = { 0 };

  if (clx_type_is_pointer_or_array (b_type) && n_a == 1 && op == '+')
    return clx_walk_apply (self, op, b, b_type, a, a_type, type);

  a = clx_walk_fill_in (self, a, a_type);
  b = clx_walk_fill_in (self, b, b_type);
  if (clx_type_is_pointer_or_array (a_type) && n_b == 1)
    return clx_walk_advance (self, a,
                             op == '+' ? b.terms[0]
                                       : clx_term_combine (self->terms, CLX_TERM_SUBTRACT,
                                                           clx_term_constant (self->terms, 0),
                                                           b.terms[0], NULL),
                             clx_walk_get_size (self, a_type->target));

  for (guint i = 0; common != NULL && n_a > 0 && n_b > 0 && i < MAX (n_a, n_b); i++)
    if ((result.terms[i] = calculate (self, op, a.terms[i % n_a], b.terms[i % n_b],
                                      clx_integer_type_get (common))) == NULL)
      common = NULL;

  if (common != NULL && n_a > 0 && n_b > 0)
    return clx_walk_convert (self, result, common, type);

  clx_walk_lose (self, a);
  clx_walk_lose (self, b);
  if (clx_type_is_real (type) && (a.real != NULL || b.real != NULL))
    return (ClxValue){ .real = clx_walk_combine_reals (self, (char[]){ op, '\0' },
                                                       clx_walk_get_real (self, &a, a_type),
                                                       clx_walk_get_real (self, &b, b_type)) };
  return (ClxValue){ 0 };
}

const ClxTerm *
clx_walk_compare (ClxWalk *self, const char *op, const ClxTerm *a, const ClxTerm *b,
                  const ClxIntegerType *type)
{
  gboolean is_order = *op == '<' || *op == '>';
  gboolean is_negated = *op == '!' || (is_order && op[1] == '=');
  gboolean is_swapped = is_order && (*op == '>') != is_negated;
  const ClxTerm *truth = clx_term_combine (self->terms, is_order ? CLX_TERM_LESS : CLX_TERM_EQUAL,
                                           is_swapped ? b : a, is_swapped ? a : b, type);

  return is_negated ? clx_term_not (self->terms, truth) : truth;
}

static gboolean
is_null (const ClxValue *value)
{
  return value->targets == 0 && value->terms[0] != NULL && clx_term_is (value->terms[0], 0);
}

const ClxTerm *
clx_walk_compare_pointers (ClxWalk *self, const ClxToken *op, ClxValue a, ClxValue b)
{
  if (clx_token_is_in (op, " == != ") && (is_null (&a) || is_null (&b)))
    return clx_walk_compare (self, op->text, clx_walk_test_pointer (self, is_null (&a) ? b : a, op),
                             clx_term_constant (self->terms, 0), NULL);

  clx_walk_hold (self, a.targets | b.targets, op);
  clx_walk_lose (self, (ClxValue){ { a.terms[0], b.terms[0] } });
  return clx_value_get_target (&a) >= 0 && clx_value_get_target (&a) == clx_value_get_target (&b) &&
                 a.terms[0] != NULL && b.terms[0] != NULL
             ? clx_walk_compare (self, op->text, a.terms[0], b.terms[0], NULL)
             : clx_term_unknown_truth (self->terms);
}
