/* The type of an expression, from those of its parts. */

#include "clexec/source/parse/clx-parser-private.h"

static const ClxType *
get_scalar (ClxScalar scalar)
{
  return clx_type_get_number (scalar, 1);
}

static const ClxType *
get_integer_type (const ClxToken *token, guint64 value, gboolean is_unsigned)
{
  const char *ell = strpbrk (token->text, "lL");
  gboolean may_be_unsigned = is_unsigned || *token->text == '0';

  if (ell != NULL && strpbrk (ell + 1, "lL") != NULL)
    return &clx_unknown_type;
  if (ell == NULL && !is_unsigned && value <= G_MAXINT32)
    return get_scalar (CLX_SCALAR_INT);
  if (ell == NULL && may_be_unsigned && value <= G_MAXUINT32)
    return get_scalar (CLX_SCALAR_UINT);

  /* Without a suffix, compilers may give a larger number 128 bits. */
  if (value > G_MAXINT64 && *token->text != '0' && strpbrk (token->text, "uU") == NULL)
    return &clx_unknown_type;

  return get_scalar (is_unsigned ? CLX_SCALAR_ULONG : CLX_SCALAR_LONG);
}

static const ClxType *
get_literal_type (ClxParser *parser, const ClxNode *node)
{
  static const ClxType letter = {
    CLX_KIND_NUMBER, { CLX_SCALAR_CHAR, 1 }, .space = CLX_SPACE_CONSTANT, .extent = { 1, 1 }
  };
  const char *text = node->token->text;
  gboolean is_unsigned;
  guint64 value;
  char last;

  if (node->token->kind == CLX_TOKEN_STRING)
    return clx_parser_make_array (parser, &letter, (ClxConstant){ 0 });
  if (node->token->kind != CLX_TOKEN_NUMBER)
    return get_scalar (CLX_SCALAR_INT);
  if (clx_token_to_integer (node->token, &value, &is_unsigned))
    return get_integer_type (node->token, value, is_unsigned);
  if (strpbrk (text, g_ascii_tolower (text[1]) == 'x' ? "pP" : ".eE") == NULL)
    return &clx_unknown_type;

  last = g_ascii_tolower (text[strlen (text) - 1]);
  return get_scalar (last == 'f'                             ? CLX_SCALAR_FLOAT
                     : last == 'h'                           ? CLX_SCALAR_HALF
                     : last == '.' || g_ascii_isdigit (last) ? CLX_SCALAR_DOUBLE
                                                             : CLX_SCALAR_NONE);
}

/* The version of a built-in function that the arguments before @end choose. Scalars of mixed types
 * leave that to the overloads that a compiler happens to have. */
static const ClxType *
get_shared_type (const ClxNode *call, const ClxNode *end, gboolean promotes)
{
  const ClxType *shared = NULL;
  gboolean is_mixed = FALSE;

  for (const ClxNode *argument = call->child; argument != end; argument = argument->next)
    {
      const ClxType *type = promotes ? clx_type_get_common (argument->type, argument->type)
                                     : clx_type_get_plain (argument->type);

      /* Integers beside a float are converted to it, or are exponents. */
      if (clx_type_is_pointer_or_array (argument->type) ||
          (shared != NULL && clx_type_is_float (shared) && clx_type_is_integer (type)))
        continue;
      if (type->kind != CLX_KIND_NUMBER)
        return &clx_unknown_type;
      if (clx_type_is_vector (type))
        return shared == NULL || clx_type_is_float (type) || !clx_type_is_float (shared)
                   ? type
                   : &clx_unknown_type;

      is_mixed |= shared != NULL && type != shared;
      shared = type;
    }

  return shared == NULL || is_mixed || shared->is_enum ? &clx_unknown_type : shared;
}

static const ClxType *
get_target (const ClxNode *node)
{
  return node != NULL && node->type->target != NULL ? node->type->target : &clx_unknown_type;
}

static const ClxType *
get_result_type (const ClxBuiltinFunction *function, const ClxNode *call)
{
  const ClxNode *first = call->child;
  const ClxType *shared = get_shared_type (call, NULL, function->rule == CLX_RESULT_PROMOTED);
  ClxElementType element = shared->element;

  switch (first != NULL ? function->rule : CLX_RESULT_FIXED)
    {
    case CLX_RESULT_GENERIC:
      return shared;
    case CLX_RESULT_SINGLE:
      return element.scalar == CLX_SCALAR_FLOAT ? shared : &clx_unknown_type;
    case CLX_RESULT_PROMOTED:
      return clx_scalar_get_size (element.scalar) == 4 ? shared : &clx_unknown_type;
    case CLX_RESULT_UNSIGNED:
      if (shared->is_pointer_sized || clx_type_is_float (shared))
        return shared->is_pointer_sized ? &clx_size_type : &clx_unknown_type;
      return clx_type_get_number (element.scalar + clx_scalar_is_signed (element.scalar),
                                  element.width);
    case CLX_RESULT_SCALAR:
      return clx_type_is_float (shared) ? get_scalar (element.scalar) : &clx_unknown_type;
    case CLX_RESULT_TRUTH:
      return clx_type_get_truth (shared);
    case CLX_RESULT_SELECTED:
      shared = get_shared_type (call, call->last_child, FALSE);
      return call->last_child->type->kind != CLX_KIND_UNKNOWN &&
                     call->last_child->type->element.width <= shared->element.width
                 ? shared
                 : &clx_unknown_type;
    case CLX_RESULT_LOADED:
      shared = get_target (call->last_child);
      return shared->is_enum || shared->is_pointer_sized
                 ? &clx_unknown_type
                 : clx_type_get_number (shared->element.scalar, function->fixed->element.width);
    case CLX_RESULT_TARGET:
      return clx_type_get_plain (get_target (first));
    case CLX_RESULT_PIXEL:
      return first->type->is_depth_image ? get_scalar (function->fixed->element.scalar)
                                         : function->fixed;
    case CLX_RESULT_SIZES:
      return clx_type_get_number (CLX_SCALAR_INT, first->type->image_dims == 3 ? 4 : 2);
    case CLX_RESULT_FIXED:
    default:
      return function->fixed;
    }
}

static const ClxType *
get_name_type (const ClxNode *node)
{
  const ClxType *constant;

  if (node->symbol != NULL)
    return node->symbol->kind != CLX_SYMBOL_FUNCTION ? node->symbol->type : &clx_unknown_type;

  constant = clx_builtin_find_constant (node->token->text);
  return constant != NULL ? constant : &clx_unknown_type;
}

static const ClxType *
get_element_type (ClxParser *parser, const ClxNode *node)
{
  const ClxType *base = node->child->type;

  if (clx_type_is_vector (base))
    return clx_parser_qualify (parser, get_scalar (base->element.scalar), base);

  return get_target (base->target != NULL ? node->child : node->last_child);
}

static const ClxType *
get_member_type (ClxParser *parser, const ClxType *whole, const char *name)
{
  const ClxType *type = NULL;

  if (whole->kind == CLX_KIND_RECORD && whole->record->members != NULL)
    type = g_hash_table_lookup (whole->record->members, name);
  else if (clx_type_is_vector (whole))
    type = clx_type_get_number (whole->element.scalar,
                                clx_word_is_in (name, " lo hi even odd ")
                                    ? clx_element_type_get_stored_width (whole->element) / 2
                                    : strlen (name) - (g_ascii_tolower (*name) == 's'));

  return type != NULL ? clx_parser_qualify (parser, type, whole) : &clx_unknown_type;
}

static const ClxType *
get_binary_type (ClxParser *parser, const ClxToken *op, const ClxType *a, const ClxType *b)
{
  gboolean a_is_pointer = clx_type_is_pointer_or_array (a);
  gboolean b_is_pointer = clx_type_is_pointer_or_array (b);

  if (clx_token_is_in (op, " << >> "))
    return clx_type_get_common (a, a);
  if (clx_token_is_in (op, " < > <= >= == != && || "))
    return clx_type_get_truth (a_is_pointer ? a : b_is_pointer ? b : clx_type_get_common (a, b));
  if (a_is_pointer && b_is_pointer)
    return &clx_ptrdiff_type;

  return a_is_pointer || b_is_pointer ? clx_parser_decay (parser, a_is_pointer ? a : b)
                                      : clx_type_get_common (a, b);
}

static gboolean
is_null (const ClxNode *node)
{
  if (node->type->target == NULL)
    return TRUE;

  return node->type->target->kind == CLX_KIND_VOID &&
         (node->kind == CLX_NODE_CAST ? node->type->target->space == CLX_SPACE_PRIVATE &&
                                            clx_node_is (node->child, CLX_NODE_LITERAL, "0")
                                      : node->kind == CLX_NODE_NAME && node->symbol == NULL);
}

static const ClxType *
get_choice_type (ClxParser *parser, const ClxNode *test, const ClxNode *yes, const ClxNode *no)
{
  const ClxType *a = yes->type, *b = no->type;
  const ClxType *common = clx_type_get_common (a, b);

  if (a->target != NULL && b->target != NULL && !is_null (yes) && !is_null (no))
    return clx_parser_make_pointer (parser,
                                    b->target->kind == CLX_KIND_VOID
                                        ? clx_parser_qualify (parser, b->target, a->target)
                                        : clx_parser_qualify (parser, a->target, b->target));
  if (a->target != NULL || b->target != NULL)
    return clx_parser_decay (parser, is_null (yes) && b->target != NULL ? b : a);
  if (a->kind == b->kind && a->kind != CLX_KIND_NUMBER && a->kind != CLX_KIND_BOOL)
    return clx_parser_decay (parser, a);

  /* A vector as the condition widens scalars. */
  if (clx_type_is_vector (common) ||
      (test->type->kind != CLX_KIND_UNKNOWN && !clx_type_is_vector (test->type)))
    return common;

  return clx_type_get_plain (a) == clx_type_get_plain (b) && !a->is_enum && !a->is_pointer_sized
             ? clx_type_get_number (a->element.scalar, test->type->element.width)
             : &clx_unknown_type;
}

static const ClxType *
get_type (ClxParser *parser, const ClxNode *node)
{
  const ClxNode *first = node->child;

  switch (node->kind)
    {
    case CLX_NODE_LITERAL:
      return get_literal_type (parser, node);
    case CLX_NODE_NAME:
      return get_name_type (node);
    case CLX_NODE_CALL:
      if (node->symbol == NULL)
        return get_result_type (clx_builtin_find_function (node->token->text), node);
      return node->symbol->is_overloaded ? &clx_unknown_type
                                         : clx_parser_decay (parser, node->symbol->type);
    case CLX_NODE_INDEX:
      return get_element_type (parser, node);
    case CLX_NODE_DEREFERENCE:
      return get_target (first);
    case CLX_NODE_MEMBER:
      return get_member_type (parser, first->type, node->token->text);
    case CLX_NODE_ADDRESS:
      return clx_parser_make_pointer (parser, first->type);
    case CLX_NODE_UNARY:
      return clx_token_is (node->token, "!") ? clx_type_get_truth (first->type)
                                             : clx_type_get_common (first->type, first->type);
    case CLX_NODE_SIZEOF:
      return &clx_size_type;
    case CLX_NODE_BINARY:
      return get_binary_type (parser, node->token, first->type, node->last_child->type);
    case CLX_NODE_STEP:
    case CLX_NODE_ASSIGN:
      return clx_parser_decay (parser, first->type);
    case CLX_NODE_CHOICE:
      return get_choice_type (parser, first, first->next, node->last_child);
    case CLX_NODE_COMMA:
    case CLX_NODE_BLOCK:
      return first != NULL ? clx_parser_decay (parser, node->last_child->type) : &clx_void_type;
    default:
      return node->type;
    }
}

ClxNode *
clx_parser_set_type (ClxParser *parser, ClxNode *node)
{
  node->type = parser->failure == NULL ? get_type (parser, node) : &clx_unknown_type;
  return node;
}
