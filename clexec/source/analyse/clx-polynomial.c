#include "clexec/source/analyse/clx-polynomial-private.h"

#define MAX_STEPS 512
#define MAX_DEPTH 64

/* The call through which an expression is being read. */
typedef struct Call
{
  const ClxNode *node;
  const struct Call *caller;
} Call;

typedef struct
{
  const ClxSymbol *kernel;
  GArray *narrow;
  guint n_steps;
  guint depth;
} Reader;

static gboolean read_node (Reader *reader, const ClxNode *node, const Call *call,
                           ClxPolynomial *result);

static int
compare_terms (const void *a, const void *b)
{
  const ClxTerm *first = a, *second = b;

  return first->n_factors != second->n_factors
             ? (int) first->n_factors - (int) second->n_factors
             : memcmp (first->factors, second->factors, sizeof first->factors);
}

static int
compare_factors (const void *a, const void *b)
{
  return *(const guint8 *) a - *(const guint8 *) b;
}

static gboolean
add_term (ClxPolynomial *sum, const ClxTerm *term)
{
  if (term->coefficient == 0)
    return TRUE;

  for (guint i = 0; i < sum->n_terms; i++)
    if (compare_terms (&sum->terms[i], term) == 0)
      return g_uint_checked_add (&sum->terms[i].coefficient, sum->terms[i].coefficient,
                                 term->coefficient);

  if (sum->n_terms == CLX_MAX_TERMS)
    return FALSE;

  sum->terms[sum->n_terms++] = *term;
  qsort (sum->terms, sum->n_terms, sizeof (ClxTerm), compare_terms);
  return TRUE;
}

static gboolean
add_product (ClxPolynomial *sum, const ClxPolynomial *a, const ClxPolynomial *b)
{
  for (guint i = 0; i < a->n_terms; i++)
    for (guint j = 0; j < b->n_terms; j++)
      {
        const ClxTerm *other = &b->terms[j];
        ClxTerm term = a->terms[i];

        if (term.n_factors + other->n_factors > CLX_MAX_FACTORS ||
            !g_uint_checked_mul (&term.coefficient, term.coefficient, other->coefficient))
          return FALSE;

        memcpy (term.factors + term.n_factors, other->factors, other->n_factors);
        term.n_factors += other->n_factors;
        qsort (term.factors, term.n_factors, 1, compare_factors);
        if (!add_term (sum, &term))
          return FALSE;
      }

  return TRUE;
}

static gboolean
set_factor (ClxPolynomial *result, guint factor)
{
  return add_term (result, &(ClxTerm){ 1, 1, { factor } });
}

static gboolean
is_integer (const ClxType *type, guint width, gsize min_bytes)
{
  return type->kind == CLX_KIND_NUMBER && !type->is_enum && type->element.width == width &&
         !clx_scalar_is_float (type->element.scalar) &&
         clx_scalar_get_size (type->element.scalar) >= min_bytes;
}

static const ClxNode *
get_child (const ClxNode *node, guint position)
{
  const ClxNode *child = node->child;

  for (; child != NULL && position > 0; position--)
    child = child->next;

  return child;
}

static gboolean
is_parameter_of (const ClxSymbol *symbol, const ClxSymbol *function)
{
  return symbol->kind == CLX_SYMBOL_PARAMETER && symbol->n_assignments == 0 &&
         symbol->position < function->parameters->len &&
         function->parameters->pdata[symbol->position] == symbol;
}

static gboolean
read_name (Reader *reader, const ClxSymbol *symbol, const Call *call, ClxPolynomial *result)
{
  if (symbol == NULL)
    return FALSE;

  if (call == NULL && is_parameter_of (symbol, reader->kernel))
    return is_integer (symbol->type, 1, 1) &&
           set_factor (result, CLX_FACTOR_PARAMETER + symbol->position);

  if (!is_integer (symbol->type, 1, 4))
    return FALSE;

  if (call != NULL && is_parameter_of (symbol, call->node->symbol))
    return read_node (reader, get_child (call->node, symbol->position), call->caller, result);

  /* Wherever the one assignment is, a use that it does not reach is undefined. */
  return symbol->kind == CLX_SYMBOL_VARIABLE && symbol->n_assignments == 1 &&
         read_node (reader, symbol->value, call, result);
}

/* position.x, after int2 position = (int2) (x, y) */
static gboolean
read_component (Reader *reader, const ClxNode *node, const Call *call, ClxPolynomial *result)
{
  static const char *const names[] = { " x s0 S0 ", " y s1 S1 ", " z s2 S2 ", " w s3 S3 " };
  const ClxSymbol *vector = node->child->kind == CLX_NODE_NAME ? node->child->symbol : NULL;
  const ClxNode *parts;
  guint width;

  if (vector == NULL || vector->kind != CLX_SYMBOL_VARIABLE || vector->n_assignments != 1 ||
      vector->value->kind != CLX_NODE_VECTOR)
    return FALSE;

  parts = vector->value;
  width = clx_node_count_children (parts);

  if (!is_integer (vector->value->type, width, 4) || !is_integer (vector->type, width, 4))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (clx_token_is_in (node->token, names[i]))
      return read_node (reader, get_child (parts, i), call, result);

  return FALSE;
}

static gboolean
read_helper (Reader *reader, const ClxNode *node, const Call *call, ClxPolynomial *result)
{
  const ClxNode *body = node->symbol->body;
  Call inner = { node, call };
  ClxPolynomial unused;

  if (body == NULL || body->child == NULL || body->last_child->kind != CLX_NODE_RETURN ||
      !is_integer (node->symbol->type, 1, 4))
    return FALSE;

  /* Even what the result does not use must be free of side effects. */
  for (const ClxNode *argument = node->child; argument != NULL; argument = argument->next)
    if (!read_node (reader, argument, call, &unused))
      return FALSE;
  for (const ClxNode *line = body->child; line != body->last_child; line = line->next)
    if (line->kind != CLX_NODE_DECLARE || !read_node (reader, line->child, &inner, &unused))
      return FALSE;

  return read_node (reader, body->last_child->child, &inner, result);
}

static gboolean
read_builtin (Reader *reader, const ClxNode *node, const Call *call, ClxPolynomial *result)
{
  guint n_arguments = clx_node_count_children (node);
  ClxPolynomial arguments[3] = { 0 };

  for (guint i = 0; i < n_arguments; i++)
    if (i == 3 || !read_node (reader, get_child (node, i), call, &arguments[i]))
      return FALSE;

  if (clx_token_is_in (node->token, " mad24 mul24 "))
    {
      g_array_append_vals (reader->narrow, arguments, 2);
      *result = arguments[2];
      return add_product (result, &arguments[0], &arguments[1]);
    }

  if (clx_token_is_in (node->token, " get_global_id get_global_size "))
    {
      const ClxTerm *dimension = &arguments[0].terms[0];
      guint base = clx_token_is (node->token, "get_global_id") ? CLX_FACTOR_ID : CLX_FACTOR_SIZE;

      return arguments[0].n_terms <= 1 && dimension->n_factors == 0 && dimension->coefficient < 3 &&
             set_factor (result, base + dimension->coefficient);
    }

  *result = arguments[0];
  return clx_token_is_in (node->token, " convert_int convert_uint convert_long convert_ulong ");
}

static gboolean
read_binary (Reader *reader, const ClxNode *node, const Call *call, ClxPolynomial *result)
{
  static const ClxPolynomial one = { 1, { { 1 } } };
  ClxPolynomial left, right;

  if (!clx_token_is_in (node->token, " + * ") || !read_node (reader, node->child, call, &left) ||
      !read_node (reader, node->last_child, call, &right))
    return FALSE;

  if (clx_token_is (node->token, "*"))
    return add_product (result, &left, &right);

  *result = left;
  return add_product (result, &right, &one);
}

static gboolean
read_kind (Reader *reader, const ClxNode *node, const Call *call, ClxPolynomial *result)
{
  gboolean is_unsigned;
  guint64 value;

  switch (node->kind)
    {
    case CLX_NODE_LITERAL:
      return clx_token_to_integer (node->token, &value, &is_unsigned) && value <= G_MAXINT32 &&
             add_term (result, &(ClxTerm){ value });
    case CLX_NODE_NAME:
      return read_name (reader, node->symbol, call, result);
    case CLX_NODE_MEMBER:
      return read_component (reader, node, call, result);
    case CLX_NODE_CAST:
      return is_integer (node->type, 1, 4) && read_node (reader, node->child, call, result);
    case CLX_NODE_CALL:
      return (node->symbol != NULL ? read_helper : read_builtin) (reader, node, call, result);
    case CLX_NODE_BINARY:
      return read_binary (reader, node, call, result);
    default:
      return FALSE;
    }
}

static gboolean
read_node (Reader *reader, const ClxNode *node, const Call *call, ClxPolynomial *result)
{
  gboolean ok;

  *result = (ClxPolynomial){ 0 };
  if (node == NULL || ++reader->n_steps > MAX_STEPS || reader->depth == MAX_DEPTH)
    return FALSE;

  reader->depth++;
  ok = read_kind (reader, node, call, result);
  reader->depth--;
  return ok;
}

gboolean
clx_polynomial_from_node (const ClxNode *node, const ClxSymbol *kernel, GArray *narrow,
                          ClxPolynomial *result)
{
  Reader reader = { kernel, narrow };

  return read_node (&reader, node, NULL, result);
}

gboolean
clx_polynomial_equal (const ClxPolynomial *a, const ClxPolynomial *b)
{
  return memcmp (a, b, sizeof *a) == 0;
}

gboolean
clx_polynomial_has_factor (const ClxPolynomial *self, guint factor)
{
  for (guint i = 0; i < self->n_terms; i++)
    if (memchr (self->terms[i].factors, factor, self->terms[i].n_factors) != NULL)
      return TRUE;

  return FALSE;
}

int
clx_polynomial_get_id (const ClxPolynomial *self)
{
  const ClxTerm *term = &self->terms[0];

  return self->n_terms == 1 && term->coefficient == 1 && term->n_factors == 1 &&
                 term->factors[0] < CLX_FACTOR_SIZE
             ? term->factors[0]
             : -1;
}

gboolean
clx_polynomial_is_own_index (const ClxPolynomial *self)
{
  /* Ids sort first among factors, and a lone x first among terms. */
  for (guint i = 0; i < self->n_terms; i++)
    {
      const ClxTerm *term = &self->terms[i];
      gboolean is_x = term->factors[0] == CLX_FACTOR_ID;

      if (term->n_factors == 0 || term->factors[0] >= CLX_FACTOR_SIZE || is_x != (i == 0) ||
          (term->n_factors > 1 && (is_x || term->factors[1] < CLX_FACTOR_SIZE)))
        return FALSE;
    }

  return self->terms[0].coefficient == 1;
}

guint32
clx_polynomial_evaluate (const ClxPolynomial *self, const guint32 factors[CLX_N_FACTORS])
{
  guint64 sum = 0;

  for (guint i = 0; i < self->n_terms; i++)
    {
      guint64 product = self->terms[i].coefficient;

      for (guint j = 0; j < self->terms[i].n_factors; j++)
        product = MIN (product * factors[self->terms[i].factors[j]], G_MAXUINT32);
      sum += product;
    }

  return MIN (sum, G_MAXUINT32);
}
