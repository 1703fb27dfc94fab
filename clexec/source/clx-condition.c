#include "clexec/source/clx-condition-private.h"

#define MAX_NESTING 128

typedef struct
{
  guint64 bits;
  gboolean is_unsigned;
  gboolean is_undefined; /* by a division by zero, say; harmless in a branch that is not taken */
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

  for (guint i = 0; token->kind == CLX_TOKEN_PUNCTUATOR && i < G_N_ELEMENTS (levels); i++)
    if (clx_token_is_in (token, levels[i]))
      return i + 1;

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
    {
      char sign = token->text[0];

      value = read_operand (reader);
      value.bits = sign == '-' ? -value.bits : sign == '~' ? ~value.bits : value.bits;
      if (sign == '!')
        value = (Value){ value.bits == 0, FALSE, value.is_undefined };
    }
  else
    value.is_undefined = !clx_token_to_integer (token, &value.bits, &value.is_unsigned);

  reader->nesting--;
  return value;
}

static Value
compare (const char *op, Value a, Value b, Value result)
{
  gboolean is_less = result.is_unsigned ? a.bits < b.bits : (gint64) a.bits < (gint64) b.bits;

  if (a.bits == b.bits)
    result.bits = op[1] == '=' && op[0] != '!';
  else
    result.bits = op[0] == '!' || op[0] == (is_less ? '<' : '>');

  result.is_unsigned = FALSE;
  return result;
}

static Value
divide (char op, Value a, Value b, Value result)
{
  if (b.bits == 0 || (a.bits == (guint64) G_MININT64 && b.bits == G_MAXUINT64))
    result.is_undefined = TRUE;
  else if (result.is_unsigned)
    result.bits = op == '/' ? a.bits / b.bits : a.bits % b.bits;
  else
    result.bits = op == '/' ? (gint64) a.bits / (gint64) b.bits : (gint64) a.bits % (gint64) b.bits;

  return result;
}

static Value
shift (char op, Value a, Value b, Value result)
{
  result.is_unsigned = a.is_unsigned;
  if (b.bits > 63)
    result.is_undefined = TRUE;
  else if (op == '<')
    result.bits = a.bits << b.bits;
  else
    result.bits = a.is_unsigned ? a.bits >> b.bits : (guint64) ((gint64) a.bits >> b.bits);

  return result;
}

static Value
apply (const char *op, Value a, Value b)
{
  Value result = { 0, a.is_unsigned || b.is_unsigned, a.is_undefined || b.is_undefined };

  if (clx_word_is_in (op, " && || "))
    return (a.bits != 0) == (*op == '|') ? (Value){ a.bits != 0, FALSE, a.is_undefined }
                                         : (Value){ b.bits != 0, FALSE, result.is_undefined };
  if (clx_word_is_in (op, " == != < > <= >= "))
    return compare (op, a, b, result);
  if (clx_word_is_in (op, " << >> "))
    return shift (*op, a, b, result);
  if (clx_word_is_in (op, " / % "))
    return divide (*op, a, b, result);

  result.bits = *op == '+'   ? a.bits + b.bits
                : *op == '-' ? a.bits - b.bits
                : *op == '*' ? a.bits * b.bits
                : *op == '&' ? a.bits & b.bits
                : *op == '|' ? a.bits | b.bits
                             : a.bits ^ b.bits;
  return result;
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

  return (Value){ test.bits ? yes.bits : no.bits, yes.is_unsigned || no.is_unsigned,
                  test.is_undefined || (test.bits ? yes : no).is_undefined };
}

gboolean
clx_condition_evaluate (const ClxToken *tokens, gboolean *holds)
{
  Reader reader = { .next = tokens };
  Value value = read_conditional (&reader);

  *holds = value.bits != 0;
  return !reader.failed && !value.is_undefined && reader.next->kind == CLX_TOKEN_END;
}
