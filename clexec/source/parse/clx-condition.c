#include "clexec/source/parse/clx-condition-private.h"

#define MAX_NESTING 128

/* An unsigned value is certain only as long as it is what a signed one would be. */
typedef struct
{
  gint64 number;
  gboolean is_unsigned;
  gboolean is_uncertain; /* harmless in a branch that is not taken */
} Value;

typedef struct
{
  const ClxToken *next;
  guint nesting;
  gboolean failed;
} Reader;

static Value read_conditional (Reader *reader);

guint
clx_token_get_precedence (const ClxToken *token)
{
  static const char *const levels[] = {
    " || ", " && ", " | ", " ^ ", " & ", " == != ", " < > <= >= ", " << >> ", " + - ", " * / % ",
  };

  if (token->kind != CLX_TOKEN_PUNCTUATOR || strchr ("),;]", *token->text) != NULL)
    return 0;

  for (guint i = G_N_ELEMENTS (levels); i > 0; i--)
    if (clx_token_is_in (token, levels[i - 1]))
      return i;

  return 0;
}

static gboolean
accept (Reader *reader, const char *text)
{
  gboolean found = clx_token_is (reader->next, text);

  reader->next += found;
  return found;
}

static Value
settle (Value value)
{
  value.is_uncertain |= value.is_unsigned && value.number < 0;
  return value;
}

static Value
read_literal (const ClxToken *token)
{
  gboolean is_unsigned;
  guint64 number;

  if (!clx_token_to_integer (token, &number, &is_unsigned) || number > G_MAXINT64)
    return (Value){ .is_unsigned = TRUE, .is_uncertain = TRUE };

  return (Value){ number, is_unsigned };
}

static Value
apply_sign (char sign, Value value)
{
  if (sign == '!')
    return (Value){ value.number == 0, FALSE, value.is_uncertain };

  if (sign == '-')
    value.is_uncertain |= __builtin_sub_overflow (0, value.number, &value.number);
  else if (sign == '~')
    value.number = ~value.number;

  return settle (value);
}

static Value
read_operand (Reader *reader)
{
  const ClxToken *token = reader->next;
  Value value = { 0 };

  if (token->kind == CLX_TOKEN_END || reader->nesting > MAX_NESTING)
    {
      reader->failed = TRUE;
      return value;
    }

  reader->next++;
  reader->nesting++;
  if (clx_token_is (token, "("))
    {
      value = read_conditional (reader);
      reader->failed |= !accept (reader, ")");
    }
  else if (clx_token_is_in (token, " + - ~ ! "))
    value = apply_sign (*token->text, read_operand (reader));
  else if (token->kind == CLX_TOKEN_NUMBER || token->kind == CLX_TOKEN_CHARACTER)
    value = read_literal (token);
  else
    reader->failed = TRUE;

  reader->nesting--;
  return value;
}

static gboolean
compare (const char *op, gint64 a, gint64 b)
{
  return a == b ? op[1] == '=' && op[0] != '!' : op[0] == '!' || op[0] == (a < b ? '<' : '>');
}

static Value
shift (char op, Value a, Value b)
{
  a.is_uncertain |= b.is_uncertain || b.number < 0 || b.number > 62;
  if (!a.is_uncertain && op == '<')
    a.is_uncertain = __builtin_mul_overflow (a.number, (gint64) 1 << b.number, &a.number);
  else if (!a.is_uncertain)
    a.number >>= b.number;

  return a;
}

/* FALSE on overflow or a division by zero. */
static gboolean
calculate (char op, gint64 a, gint64 b, gint64 *result)
{
  if (op == '+')
    return !__builtin_add_overflow (a, b, result);
  if (op == '-')
    return !__builtin_sub_overflow (a, b, result);
  if (op == '*')
    return !__builtin_mul_overflow (a, b, result);
  if ((op == '/' || op == '%') && (b == 0 || (a == G_MININT64 && b == -1)))
    return FALSE;

  *result = op == '/' ? a / b : op == '%' ? a % b : op == '&' ? a & b : op == '|' ? a | b : a ^ b;
  return TRUE;
}

static Value
apply (const char *op, Value a, Value b)
{
  Value result = { 0, a.is_unsigned || b.is_unsigned, a.is_uncertain || b.is_uncertain };

  if (clx_word_is_in (op, " && || "))
    return (a.number != 0) == (*op == '|') ? (Value){ a.number != 0, FALSE, a.is_uncertain }
                                           : (Value){ b.number != 0, FALSE, result.is_uncertain };
  if (clx_word_is_in (op, " << >> "))
    return shift (*op, a, b);

  result.is_uncertain |= result.is_unsigned && (a.number < 0 || b.number < 0);
  if (clx_word_is_in (op, " == != < > <= >= "))
    return (Value){ compare (op, a.number, b.number), FALSE, result.is_uncertain };

  result.is_uncertain |= !calculate (*op, a.number, b.number, &result.number);
  return settle (result);
}

gboolean
clx_integer_apply (const char *op, gint64 a, gint64 b, gint64 *result)
{
  Value value = apply (op, (Value){ a }, (Value){ b });

  *result = value.number;
  return !value.is_uncertain;
}

static Value
read_binary (Reader *reader, guint lowest)
{
  Value value = read_operand (reader);

  while (!reader->failed && clx_token_get_precedence (reader->next) >= lowest)
    {
      const ClxToken *op = reader->next++;

      value = apply (op->text, value, read_binary (reader, clx_token_get_precedence (op) + 1));
    }

  return value;
}

static Value
read_conditional (Reader *reader)
{
  Value test = read_binary (reader, 1);
  Value yes, no;

  if (reader->failed || !accept (reader, "?"))
    return test;

  reader->nesting++;
  yes = read_conditional (reader);
  reader->failed |= !accept (reader, ":");
  no = reader->failed ? yes : read_conditional (reader);
  reader->nesting--;

  return settle ((Value){ (test.number ? yes : no).number, yes.is_unsigned || no.is_unsigned,
                          test.is_uncertain || (test.number ? yes : no).is_uncertain });
}

gboolean
clx_integer_evaluate (const ClxToken *tokens, gint64 *result)
{
  Reader reader = { .next = tokens };
  Value value = read_conditional (&reader);

  *result = value.number;
  return !reader.failed && !value.is_uncertain && reader.next->kind == CLX_TOKEN_END;
}
