#include "clexec/base/clx-expression-private.h"

/* Each level of nesting leaves at most a sum's and a product's left side waiting. */
#define MAX_STACK (2 * CLX_MAX_EXPRESSION_DEPTH + 3)

enum
{
  TERM_NUMBER = 'd',
  TERM_NAME = 'n',
};

typedef struct
{
  char kind;    /* one of the above, or an operator */
  gint64 value; /* the number, or the index of the name */
} Term;

struct _ClxExpression
{
  char *text;
  GArray *terms; /* in postfix order */
  GPtrArray *names;
};

typedef struct
{
  ClxExpression *expression;
  const char *next;
  guint depth;
} Parser;

static gboolean parse_sum (Parser *parser, GError **error);

static const char *
skip_name (const char *text)
{
  while (g_unichar_isalnum (g_utf8_get_char (text)) || *text == '_')
    text = g_utf8_next_char (text);

  return text;
}

gboolean
clx_is_name (const char *text)
{
  return *text != '\0' && !g_ascii_isdigit (*text) && g_utf8_validate (text, -1, NULL) &&
         *skip_name (text) == '\0';
}

gboolean
clx_is_blank (const char *text)
{
  return text[strspn (text, " \t\r\n")] == '\0';
}

static char
peek (Parser *parser)
{
  while (g_ascii_isspace (*parser->next))
    parser->next++;

  return *parser->next;
}

static gboolean
emit (Parser *parser, char kind, gint64 value)
{
  Term term = { kind, value };

  g_array_append_val (parser->expression->terms, term);
  return TRUE;
}

static gboolean
expect (Parser *parser, const char *wanted, GError **error)
{
  const char *text = parser->expression->text;

  if (*parser->next == '\0')
    g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "The size “%s” ends where %s should follow",
                 text, wanted);
  else
    g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "The size “%s” has “%s” where %s should be",
                 text, parser->next, wanted);
  return FALSE;
}

static gboolean
parse_word (Parser *parser, GError **error)
{
  const char *end = skip_name (parser->next);
  g_autofree char *word = g_strndup (parser->next, end - parser->next);
  GPtrArray *names = parser->expression->names;
  gint64 number;

  if (*word == '\0')
    return expect (parser, "a number or a name", error);

  if (!g_ascii_isdigit (*word))
    {
      parser->next = end;
      g_ptr_array_add (names, g_steal_pointer (&word));
      return emit (parser, TERM_NAME, names->len - 1);
    }

  if (*end == '.' || !g_ascii_string_to_signed (word, 10, 0, G_MAXINT64, &number, NULL))
    return expect (parser, "a whole number of at most 63 bits", error);

  parser->next = end;
  return emit (parser, TERM_NUMBER, number);
}

static gboolean
parse_factor (Parser *parser, GError **error)
{
  char first = peek (parser);

  if (first != '(' && first != '-')
    return parse_word (parser, error);

  if (++parser->depth > CLX_MAX_EXPRESSION_DEPTH)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                   "The size “%s” is nested more than %d deep", parser->expression->text,
                   CLX_MAX_EXPRESSION_DEPTH);
      return FALSE;
    }

  parser->next++;
  if (first == '-')
    {
      if (!parse_factor (parser, error))
        return FALSE;
      emit (parser, TERM_NUMBER, -1);
      emit (parser, '*', 0);
    }
  else
    {
      if (!parse_sum (parser, error))
        return FALSE;
      if (peek (parser) != ')')
        return expect (parser, "“)”", error);
      parser->next++;
    }

  parser->depth--;
  return TRUE;
}

static gboolean
parse_chain (Parser *parser, const char *operators,
             gboolean (*parse_operand) (Parser *parser, GError **error), GError **error)
{
  if (!parse_operand (parser, error))
    return FALSE;

  while (peek (parser) != '\0' && strchr (operators, *parser->next) != NULL)
    {
      char kind = *parser->next++;

      if (!parse_operand (parser, error))
        return FALSE;
      emit (parser, kind, 0);
    }

  return TRUE;
}

static gboolean
parse_product (Parser *parser, GError **error)
{
  return parse_chain (parser, "*/%", parse_factor, error);
}

static gboolean
parse_sum (Parser *parser, GError **error)
{
  return parse_chain (parser, "+-", parse_product, error);
}

static gboolean
check_text (const char *text, GError **error)
{
  if (strnlen (text, CLX_MAX_EXPRESSION_BYTES + 1) > CLX_MAX_EXPRESSION_BYTES)
    g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                 "A size is written in at most %d bytes, but this one has %zu",
                 CLX_MAX_EXPRESSION_BYTES, strlen (text));
  else if (!g_utf8_validate (text, -1, NULL))
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_PARSE, "A size must be UTF-8 text");
  else
    return TRUE;

  return FALSE;
}

ClxExpression *
clx_expression_parse (const char *text, GError **error)
{
  g_autoptr (ClxExpression) self = NULL;
  Parser parser;

  if (!check_text (text, error))
    return NULL;

  self = g_new (ClxExpression, 1);
  self->text = g_strstrip (g_strdup (text));
  self->terms = g_array_new (FALSE, FALSE, sizeof (Term));
  self->names = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  parser = (Parser){ self, self->text };
  if (!parse_sum (&parser, error) ||
      (peek (&parser) != '\0' && !expect (&parser, "one of + - * / %", error)))
    return NULL;

  return g_steal_pointer (&self);
}

GPtrArray *
clx_expression_parse_list (const char *text, GError **error)
{
  g_autoptr (GPtrArray) list = g_ptr_array_new_full (1, (GDestroyNotify) clx_expression_free);
  g_autofree char *stripped = NULL;
  g_auto (GStrv) parts = NULL;

  if (!check_text (text, error))
    return NULL;

  stripped = g_strstrip (g_strdup (text));
  parts = g_strsplit (stripped, ",", -1);
  for (guint i = 0; parts[i] != NULL; i++)
    {
      ClxExpression *expression;

      if (*g_strstrip (parts[i]) == '\0')
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "Size %u of “%s” is blank", i + 1, text);
          return NULL;
        }

      expression = clx_expression_parse (parts[i], error);
      if (expression == NULL)
        return NULL;
      g_ptr_array_add (list, expression);
    }

  return g_steal_pointer (&list);
}

void
clx_expression_free (ClxExpression *self)
{
  g_free (self->text);
  g_array_unref (self->terms);
  g_ptr_array_unref (self->names);
  g_free (self);
}

const char *
clx_expression_get_text (const ClxExpression *self)
{
  return self->text;
}

const char *
clx_expression_get_lone_name (const ClxExpression *self)
{
  return self->terms->len == 1 ? self->names->pdata[0] : NULL;
}

const char *const *
clx_expression_get_names (const ClxExpression *self)
{
  return (const char *const *) self->names->pdata;
}

/* Returns what is wrong, or NULL. */
static const char *
apply (char kind, gint64 *left, gint64 right)
{
  gboolean overflows;

  if (kind == '+')
    overflows = __builtin_add_overflow (*left, right, left);
  else if (kind == '-')
    overflows = __builtin_sub_overflow (*left, right, left);
  else if (kind == '*')
    overflows = __builtin_mul_overflow (*left, right, left);
  else if (right == 0)
    return "divides by zero";
  else
    {
      overflows = *left == G_MININT64 && right == -1;
      if (!overflows)
        *left = kind == '/' ? *left / right : *left % right;
    }

  return overflows ? "does not fit 64 bits" : NULL;
}

gboolean
clx_expression_evaluate (const ClxExpression *self, ClxLookupFunc lookup, gconstpointer data,
                         gint64 *value, GError **error)
{
  gint64 stack[MAX_STACK] = { 0 };
  guint height = 0;

  for (guint i = 0; i < self->terms->len; i++)
    {
      Term term = g_array_index (self->terms, Term, i);
      const char *problem = NULL;

      if (term.kind == TERM_NAME &&
          !lookup (self->names->pdata[term.value], &term.value, data, error))
        return FALSE;

      if (term.kind == TERM_NAME || term.kind == TERM_NUMBER)
        stack[height++] = term.value;
      else
        {
          g_assert (height >= 2);
          height--;
          problem = apply (term.kind, &stack[height - 1], stack[height]);
        }

      if (problem != NULL)
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE, "The size “%s” %s", self->text,
                       problem);
          return FALSE;
        }
    }

  *value = stack[0];
  return TRUE;
}

gboolean
clx_expression_evaluate_size (const ClxExpression *self, ClxLookupFunc lookup, gconstpointer data,
                              gsize *size, GError **error)
{
  gint64 value;

  if (!clx_expression_evaluate (self, lookup, data, &value, error))
    return FALSE;

  if (value < 0 || value > G_MAXSSIZE)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
                   "The size “%s” comes to %" G_GINT64_FORMAT ", which is %s", self->text, value,
                   value < 0 ? "negative" : "too large");
      return FALSE;
    }

  *size = value;
  return TRUE;
}
