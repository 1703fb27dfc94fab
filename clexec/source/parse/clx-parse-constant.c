/* The values of integer constant expressions. */

#include "clexec/source/parse/clx-condition-private.h"
#include "clexec/source/parse/clx-parser-private.h"

static const ClxConstant unknown = { 0 };

ClxConstant
clx_constant_convert (ClxConstant constant, const ClxType *type)
{
  ClxScalar scalar = type->element.scalar;
  guint n_unused_bits = 64 - 8 * clx_scalar_get_size (scalar);
  guint64 high_bits;

  if (type->kind == CLX_KIND_BOOL)
    return (ClxConstant){ constant.value != 0, constant.certainty };
  if (!clx_type_is_integer (type))
    return unknown;

  /* Where the compiler chooses the type, the value must not depend on the choice. */
  if (type->is_enum || type->is_pointer_sized)
    return constant.value >= 0 && constant.value <= G_MAXINT32 ? constant : unknown;

  high_bits = (guint64) constant.value << n_unused_bits;
  constant.value = clx_scalar_is_signed (scalar) ? (gint64) high_bits >> n_unused_bits
                                                 : (gint64) (high_bits >> n_unused_bits);
  return scalar == CLX_SCALAR_ULONG && constant.value < 0 ? unknown : constant;
}

static ClxConstant
measure (const ClxNode *node)
{
  const ClxType *type = node->operand_type;
  guint64 size_bytes = clx_type_get_extent (type).size_bytes;

  if (clx_token_is (node->token, "vec_step"))
    return type->kind == CLX_KIND_NUMBER
               ? (ClxConstant){ clx_element_type_get_stored_width (type->element), CLX_EXACT }
               : unknown;
  if (size_bytes > G_MAXINT64)
    return unknown;

  while (type->kind == CLX_KIND_ARRAY && type->length != CLX_UNKNOWN_BYTES)
    type = type->target;

  return (ClxConstant){ size_bytes,
                        type->kind == CLX_KIND_NUMBER && !type->is_enum && !type->is_pointer_sized
                            ? CLX_EXACT
                            : CLX_ESTIMATED };
}

static ClxConstant
evaluate_binary (const ClxNode *node)
{
  const char *op = node->token->text;
  const ClxType *common = clx_type_get_common (node->child->type, node->last_child->type);
  ClxConstant a = clx_node_evaluate (node->child);
  ClxConstant b = a.certainty != CLX_UNCERTAIN ? clx_node_evaluate (node->last_child) : unknown;
  gint64 value;

  if (b.certainty == CLX_UNCERTAIN)
    return unknown;

  /* OpenCL C takes only the low bits of a shift's count. */
  if (clx_word_is_in (op, " << >> "))
    b.value &= 8 * clx_scalar_get_size (node->type->element.scalar) - 1;
  else if (!clx_word_is_in (op, " && || "))
    {
      a = clx_constant_convert (a, common);
      b = clx_constant_convert (b, common);
    }

  if (node->type->is_pointer_sized && clx_word_is_in (op, " << >> ") && b.value >= 32)
    return unknown;

  return clx_integer_apply (op, a.value, b.value, &value)
             ? (ClxConstant){ value, MIN (a.certainty, b.certainty) }
             : unknown;
}

static ClxConstant
evaluate (const ClxNode *node)
{
  ClxConstant a, b;
  gboolean is_unsigned;
  guint64 number;

  switch (node->kind)
    {
    case CLX_NODE_LITERAL:
      return clx_token_to_integer (node->token, &number, &is_unsigned)
                 ? (ClxConstant){ (gint64) number, CLX_EXACT }
                 : unknown;
    case CLX_NODE_NAME:
      return node->symbol != NULL ? (ClxConstant){ node->symbol->constant, node->symbol->certainty }
                                  : unknown;
    case CLX_NODE_SIZEOF:
      return measure (node);
    case CLX_NODE_CAST:
      return clx_node_evaluate (node->child);
    case CLX_NODE_UNARY:
      a = clx_node_evaluate (node->child);
      a.value = *node->token->text == '!'   ? a.value == 0
                : *node->token->text == '~' ? ~a.value
                : *node->token->text == '-' ? (gint64) (0 - (guint64) a.value)
                                            : a.value;
      return a;
    case CLX_NODE_BINARY:
      return evaluate_binary (node);
    case CLX_NODE_CHOICE:
      a = clx_node_evaluate (node->child);
      b = clx_node_evaluate (a.value != 0 ? node->child->next : node->last_child);
      return (ClxConstant){ b.value, MIN (a.certainty, b.certainty) };
    default:
      return unknown;
    }
}

ClxConstant
clx_node_evaluate (const ClxNode *node)
{
  return clx_type_is_integer (node->type) || node->type->kind == CLX_KIND_BOOL
             ? clx_constant_convert (evaluate (node), node->type)
             : unknown;
}
