#include "clexec/base/clx-expression-private.h"

#include "clexec/base/clx-refuse-private.h"

#include <math.h>

/* Only substitution can make an expression this long. */
#define MAX_SUBSTITUTED_BYTES (4 * CLX_MAX_EXPRESSION_BYTES)

/* A binary operator is its own first character. */
enum
{
  TERM_NUMBER = 'd',
  TERM_NAME = 'n',
  TERM_CONVERSION = 'c',
  TERM_MIN = 'm',
  TERM_MAX = 'M',
};

typedef struct
{
  char kind;
  guint index;  /* of the name; or the ClxScalar to convert to */
  guint offset; /* of the name in the text */
  ClxNumber number;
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
  gboolean takes_decimals;
} Parser;

static gboolean parse_shift (Parser *parser, GError **error);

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
emit (ClxExpression *self, Term term)
{
  g_array_append_val (self->terms, term);
  return TRUE;
}

static gboolean
emit_integer (ClxExpression *self, gint64 value)
{
  return emit (self, (Term){ TERM_NUMBER, .number = { CLX_NUMBER_SIGNED, .i = value } });
}

/* Takes over @name. */
static gboolean
emit_name (ClxExpression *self, char *name, guint offset)
{
  g_ptr_array_add (self->names, name);
  return emit (self, (Term){ TERM_NAME, self->names->len - 1, offset });
}

static gboolean
expect (Parser *parser, const char *wanted, GError **error)
{
  const char *noun = parser->takes_decimals ? "expression" : "size";
  const char *text = parser->expression->text;

  return *parser->next == '\0'
             ? clx_refuse (error, CLX_ERROR_PARSE, "The %s “%s” ends where %s should follow", noun,
                           text, wanted)
             : clx_refuse (error, CLX_ERROR_PARSE, "The %s “%s” has “%s” where %s should be", noun,
                           text, parser->next, wanted);
}

static gboolean
skip (Parser *parser, char mark, GError **error)
{
  if (peek (parser) != mark)
    return expect (parser, mark == ',' ? "“,”" : "“)”", error);

  parser->next++;
  return TRUE;
}

static gboolean
parse_decimal (Parser *parser, GError **error)
{
  char *end;
  double value = g_ascii_strtod (parser->next, &end);
  gboolean is_single = g_ascii_tolower (*end) == 'f';

  if (end == parser->next || skip_name (end) != end + is_single ||
      fabs (value) > (is_single ? G_MAXFLOAT : G_MAXDOUBLE))
    return expect (parser, "a number", error);

  parser->next = end + is_single;
  return emit (
      parser->expression,
      (Term){ TERM_NUMBER, .number = { CLX_NUMBER_REAL, .d = is_single ? (float) value : value } });
}

static gboolean
parse_word (Parser *parser, GError **error)
{
  const char *start = parser->next, *end = skip_name (start);
  const char *after_digits = start + strspn (start, "0123456789");
  g_autofree char *word = g_strndup (start, end - start);
  gint64 number;

  if (parser->takes_decimals &&
      (*after_digits == '.' || (after_digits > start && g_ascii_tolower (*after_digits) == 'e')))
    return parse_decimal (parser, error);
  if (*word == '\0')
    return expect (parser, "a number or a name", error);

  if (!g_ascii_isdigit (*word))
    {
      parser->next = end;
      return emit_name (parser->expression, g_steal_pointer (&word),
                        start - parser->expression->text);
    }

  if (*end == '.' || !g_ascii_string_to_signed (word, 10, 0, G_MAXINT64, &number, NULL))
    return expect (parser, "a whole number of at most 63 bits", error);

  parser->next = end;
  return emit_integer (parser->expression, number);
}

/* Moves on to the parenthesis of a call, and returns its term, or 0. Without one, min and max are
 * names like any other. */
static char
start_call (Parser *parser)
{
  const char *start = parser->next;

  if (!g_str_has_prefix (start, "min") && !g_str_has_prefix (start, "max"))
    return 0;

  parser->next += strlen ("min");
  if (peek (parser) == '(')
    return start[1] == 'i' ? TERM_MIN : TERM_MAX;

  parser->next = start;
  return 0;
}

static gboolean
parse_factor (Parser *parser, GError **error)
{
  ClxExpression *self = parser->expression;
  char first = peek (parser);
  char call = start_call (parser);
  gboolean ok;

  if (first != '(' && first != '-' && call == 0)
    return parse_word (parser, error);

  if (++parser->depth > CLX_MAX_EXPRESSION_DEPTH)
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "The size “%s” is nested more than %d deep",
                       self->text, CLX_MAX_EXPRESSION_DEPTH);

  parser->next++;
  if (first == '-')
    ok = parse_factor (parser, error) && emit_integer (self, -1) && emit (self, (Term){ '*' });
  else
    ok = parse_shift (parser, error) &&
         (call == 0 || (skip (parser, ',', error) && parse_shift (parser, error) &&
                        emit (self, (Term){ call }))) &&
         skip (parser, ')', error);

  parser->depth--;
  return ok;
}

/* Each of the @operators is written @length times. */
static gboolean
parse_chain (Parser *parser, const char *operators, guint length,
             gboolean (*parse_operand) (Parser *parser, GError **error), GError **error)
{
  if (!parse_operand (parser, error))
    return FALSE;

  while (peek (parser) != '\0' && strchr (operators, *parser->next) != NULL &&
         parser->next[length - 1] == *parser->next)
    {
      char kind = *parser->next;

      parser->next += length;
      if (!parse_operand (parser, error))
        return FALSE;
      emit (parser->expression, (Term){ kind });
    }

  return TRUE;
}

static gboolean
parse_product (Parser *parser, GError **error)
{
  return parse_chain (parser, "*/%", 1, parse_factor, error);
}

static gboolean
parse_sum (Parser *parser, GError **error)
{
  return parse_chain (parser, "+-", 1, parse_product, error);
}

static gboolean
parse_shift (Parser *parser, GError **error)
{
  return parse_chain (parser, "<>", 2, parse_sum, error);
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

/* Takes over @text. */
static ClxExpression *
allocate (char *text)
{
  ClxExpression *self = g_new (ClxExpression, 1);

  self->text = text;
  self->terms = g_array_new (FALSE, FALSE, sizeof (Term));
  self->names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

static ClxExpression *
parse (const char *text, gboolean takes_decimals, GError **error)
{
  g_autoptr (ClxExpression) self = NULL;
  Parser parser;

  if (!check_text (text, error))
    return NULL;

  self = allocate (g_strstrip (g_strdup (text)));
  parser = (Parser){ self, self->text, .takes_decimals = takes_decimals };
  if (!parse_shift (&parser, error) ||
      (peek (&parser) != '\0' && !expect (&parser, "one of + - * / % << >>", error)))
    return NULL;

  return g_steal_pointer (&self);
}

ClxExpression *
clx_expression_parse (const char *text, GError **error)
{
  return parse (text, FALSE, error);
}

ClxExpression *
clx_expression_parse_argument (const char *text, GError **error)
{
  return parse (text, TRUE, error);
}

/* The first comma outside parentheses, or the end. */
static const char *
find_comma (const char *text)
{
  for (int depth = 0; *text != '\0' && (*text != ',' || depth > 0); text++)
    depth += (*text == '(') - (*text == ')');

  return text;
}

GPtrArray *
clx_expression_parse_list (const char *text, GError **error)
{
  g_autoptr (GPtrArray) list = g_ptr_array_new_full (1, (GDestroyNotify) clx_expression_free);
  g_autofree char *stripped = NULL;

  if (!check_text (text, error))
    return NULL;

  stripped = g_strstrip (g_strdup (text));
  for (const char *start = stripped, *end = start; *end != '\0'; start = end + 1)
    {
      g_autofree char *part = g_strndup (start, (end = find_comma (start)) - start);
      ClxExpression *expression;

      if (*g_strstrip (part) == '\0')
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "Size %u of “%s” is blank", list->len + 1,
                       text);
          return NULL;
        }

      expression = clx_expression_parse (part, error);
      if (expression == NULL)
        return NULL;
      g_ptr_array_add (list, expression);
    }

  return g_steal_pointer (&list);
}

ClxExpression *
clx_expression_new_name (const char *name)
{
  ClxExpression *self = allocate (g_strdup (name));

  emit_name (self, g_strdup (name), 0);
  return self;
}

ClxExpression *
clx_expression_new_number (ClxNumber number)
{
  ClxExpression *self = allocate (clx_number_to_string (number));

  emit (self, (Term){ TERM_NUMBER, .number = number });
  return self;
}

void
clx_expression_convert (ClxExpression *self, ClxScalar scalar)
{
  emit (self, (Term){ TERM_CONVERSION, scalar });
}

static void
splice (ClxExpression *self, GString *text, const ClxExpression *part, gboolean is_alone)
{
  gboolean is_bare = is_alone || part->terms->len == 1 || *skip_name (part->text) == '\0';

  g_string_append (text, is_bare ? "" : "(");
  for (guint i = 0; i < part->terms->len; i++)
    {
      Term term = g_array_index (part->terms, Term, i);

      if (term.kind == TERM_NAME)
        emit_name (self, g_strdup (part->names->pdata[term.index]), text->len + term.offset);
      else
        emit (self, term);
    }

  g_string_append (g_string_append (text, part->text), is_bare ? "" : ")");
}

ClxExpression *
clx_expression_substitute (const ClxExpression *self, GHashTable *table, GError **error)
{
  g_autoptr (ClxExpression) copy = allocate (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  guint offset = 0;

  for (guint i = 0; i < self->terms->len; i++)
    {
      Term term = g_array_index (self->terms, Term, i);

      if (term.kind != TERM_NAME)
        {
          emit (copy, term);
          continue;
        }

      g_string_append_len (text, self->text + offset, term.offset - offset);
      offset = term.offset + strlen (self->names->pdata[term.index]);
      splice (copy, text, g_hash_table_lookup (table, self->names->pdata[term.index]),
              self->terms->len == 1);
      if (MAX (text->len, copy->terms->len) > MAX_SUBSTITUTED_BYTES)
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                       "With what is bound to its names, “%s” has more than %d bytes", self->text,
                       MAX_SUBSTITUTED_BYTES);
          return NULL;
        }
    }

  copy->text = g_strconcat (text->str, self->text + offset, NULL);
  return g_steal_pointer (&copy);
}

GPtrArray *
clx_expression_substitute_list (const GPtrArray *list, GHashTable *table, GError **error)
{
  g_autoptr (GPtrArray) copies = g_ptr_array_new_full (1, (GDestroyNotify) clx_expression_free);

  for (guint i = 0; i < list->len; i++)
    {
      ClxExpression *copy = clx_expression_substitute (list->pdata[i], table, error);

      if (copy == NULL)
        return NULL;
      g_ptr_array_add (copies, copy);
    }

  return g_steal_pointer (&copies);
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

gboolean
clx_expression_get_type (const ClxExpression *self, ClxNumberLookupFunc lookup, gconstpointer data,
                         ClxExpressionType *type, GError **error)
{
  g_autofree gboolean *is_real = g_new0 (gboolean, self->terms->len + 1);
  guint height = 0;

  type->divides_integers = FALSE;
  for (guint i = 0; i < self->terms->len; i++)
    {
      Term term = g_array_index (self->terms, Term, i);

      if (term.kind == TERM_NAME &&
          !lookup (self->names->pdata[term.index], &term.number, data, error))
        return FALSE;

      if (term.kind == TERM_NAME || term.kind == TERM_NUMBER)
        is_real[++height] = term.number.kind == CLX_NUMBER_REAL;
      else if (term.kind == TERM_CONVERSION)
        is_real[height] = clx_scalar_is_float (term.index);
      else
        {
          height--;
          is_real[height] |= is_real[height + 1];
          type->divides_integers |= term.kind == '/' && !is_real[height];
          if (is_real[height] && strchr ("%<>", term.kind) != NULL)
            return clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT,
                               "In “%s”, %s takes integers but gets a real number", self->text,
                               term.kind == '%' ? "“%”" : "a shift");
        }
    }

  type->is_real = is_real[1];
  return TRUE;
}

/* Returns what is wrong, or NULL. */
static const char *
apply_to_integers (char kind, gint64 *left, gint64 right)
{
  gboolean overflows = FALSE;

  if (kind == '+')
    overflows = __builtin_add_overflow (*left, right, left);
  else if (kind == '-')
    overflows = __builtin_sub_overflow (*left, right, left);
  else if (kind == '*')
    overflows = __builtin_mul_overflow (*left, right, left);
  else if (kind == TERM_MIN || kind == TERM_MAX)
    *left = kind == TERM_MIN ? MIN (*left, right) : MAX (*left, right);
  else if ((kind == '<' || kind == '>') && right < 0)
    return "shifts by a negative number";
  else if (kind == '>')
    *left >>= MIN (right, 63);
  else if (kind == '<')
    overflows = *left != 0 && (right > 63 || __builtin_mul_overflow (*left, 1ULL << right, left));
  else if (right == 0)
    return "divides by zero";
  else if (!(overflows = *left == G_MININT64 && right == -1))
    *left = kind == '/' ? *left / right : *left % right;

  return overflows ? "does not fit 64 bits" : NULL;
}

static double
to_real (ClxNumber number)
{
  return number.kind == CLX_NUMBER_REAL ? number.d : (double) number.i;
}

static double
apply_to_reals (char kind, double left, double right)
{
  return kind == '+'        ? left + right
         : kind == '-'      ? left - right
         : kind == '*'      ? left * right
         : kind == TERM_MIN ? fmin (left, right)
         : kind == TERM_MAX ? fmax (left, right)
                            : left / right;
}

static gboolean
apply (const ClxExpression *self, char kind, ClxNumber *left, ClxNumber right, GError **error)
{
  const char *problem = NULL;

  if (left->kind == CLX_NUMBER_REAL || right.kind == CLX_NUMBER_REAL)
    *left = (ClxNumber){ CLX_NUMBER_REAL,
                         .d = apply_to_reals (kind, to_real (*left), to_real (right)) };
  else
    problem = apply_to_integers (kind, &left->i, right.i);

  return problem == NULL ||
         clx_refuse (error, CLX_ERROR_OUT_OF_RANGE, "The size “%s” %s", self->text, problem);
}

/* Integers come out signed. */
static gboolean
convert (const ClxExpression *self, ClxNumber *number, ClxScalar scalar, GError **error)
{
  guint8 bytes[sizeof (gint64)];

  if (!clx_number_store (*number, scalar, bytes, error))
    {
      g_prefix_error (error, "In “%s”, ", self->text);
      return FALSE;
    }

  *number = clx_number_load (scalar, bytes);
  if (number->kind == CLX_NUMBER_UNSIGNED)
    number->kind = CLX_NUMBER_SIGNED;
  return TRUE;
}

gboolean
clx_expression_evaluate_number (const ClxExpression *self, ClxNumberLookupFunc lookup,
                                gconstpointer data, ClxNumber *value, GError **error)
{
  ClxNumber room[16];
  g_autofree ClxNumber *more =
      self->terms->len >= G_N_ELEMENTS (room) ? g_new0 (ClxNumber, self->terms->len + 1) : NULL;
  ClxNumber *stack = more != NULL ? more : room;
  guint height = 0;

  for (guint i = 0; i < self->terms->len; i++)
    {
      Term term = g_array_index (self->terms, Term, i);
      gboolean ok;

      if (term.kind == TERM_NAME || term.kind == TERM_NUMBER)
        {
          ClxNumber *top = &stack[++height];

          *top = term.number;
          ok = (term.kind == TERM_NUMBER ||
                lookup (self->names->pdata[term.index], top, data, error)) &&
               (top->kind != CLX_NUMBER_UNSIGNED || convert (self, top, CLX_SCALAR_LONG, error));
        }
      else if (term.kind == TERM_CONVERSION)
        {
          g_assert (height >= 1);
          ok = convert (self, &stack[height], term.index, error);
        }
      else
        {
          g_assert (height >= 2);
          height--;
          ok = apply (self, term.kind, &stack[height], stack[height + 1], error);
        }

      if (!ok)
        return FALSE;
    }

  g_assert (height == 1);
  *value = stack[1];
  return TRUE;
}

typedef struct
{
  ClxLookupFunc lookup;
  gconstpointer data;
} IntegerLookup;

static gboolean
look_up_integer (const char *name, ClxNumber *value, gconstpointer data, GError **error)
{
  const IntegerLookup *integers = data;

  value->kind = CLX_NUMBER_SIGNED;
  return integers->lookup (name, &value->i, integers->data, error);
}

gboolean
clx_expression_evaluate (const ClxExpression *self, ClxLookupFunc lookup, gconstpointer data,
                         gint64 *value, GError **error)
{
  ClxNumber number;

  if (!clx_expression_evaluate_number (self, look_up_integer, &(IntegerLookup){ lookup, data },
                                       &number, error))
    return FALSE;

  *value = number.i;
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
