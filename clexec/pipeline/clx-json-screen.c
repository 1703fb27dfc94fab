#include "clexec/base/clx-refuse-private.h"
#include "clexec/pipeline/clx-json-private.h"

#include <math.h>

/* JSON-GLib recurses without a limit, takes seconds over a large file, blames the wrong token for a
 * missing comma, and reads much that is not JSON in ways of its own: 010 as eight, a number too
 * large as another, a second value in place of the first. So it gets only text that has passed. */

typedef enum
{
  VALUE,
  KEY,
  COLON,
  COMMA,
} Part;

typedef struct
{
  char bracket;
  guint line;
  gboolean is_counted;
} Open;

typedef struct
{
  ClxJsonQuota quota;
  guint *line;
  Part wanted;
  char previous; /* how the last token starts */
  guint previous_line;
  const char *key; /* the last one, after its quote */
  guint depth;
  Open open[CLX_MAX_JSON_DEPTH + 1]; /* the first stands for the text itself */
  guint n_counted;
  guint n_values;
} Screen;

/* The code unit of the \uXXXX at @text, or 0. */
static guint
read_code_unit (const char *text)
{
  guint unit = 0;

  if (text[0] != '\\' || text[1] != 'u' || strspn (text + 2, "0123456789abcdefABCDEF") < 4)
    return 0;

  for (guint i = 2; i < 6; i++)
    unit = unit * 16 + g_ascii_xdigit_value (text[i]);
  return unit;
}

/* The length of the escape at @text, or 0 if it stands for no character. */
static guint
measure_escape (const char *text)
{
  guint unit = read_code_unit (text);

  if (text[1] != 'u')
    return text[1] != '\0' && strchr ("\"\\/bfnrt", text[1]) != NULL ? 2 : 0;
  if ((unit & 0xfc00) == 0xd800)
    return (read_code_unit (text + 6) & 0xfc00) == 0xdc00 ? 12 : 0;

  return unit != 0 && (unit & 0xfc00) != 0xdc00 ? 6 : 0;
}

/* Leaves @text at the closing quote. */
static gboolean
skip_string (const char **text, GError **error)
{
  const char *at = *text + 1;

  for (guint length; *at != '"'; at += length)
    {
      length = *at == '\\' ? measure_escape (at) : 1;
      if (*at == '\0' || *at == '\n')
        return clx_refuse (error, CLX_ERROR_PARSE, "A string is not closed on its line");
      if (length == 0)
        return clx_refuse (error, CLX_ERROR_PARSE,
                           "A string has a bad escape; write a backslash as “\\\\”");
    }

  *text = at;
  return TRUE;
}

static gboolean
refuse_word (const char *word, GError **error)
{
  const char *at = word;

  /* Text from a web page or a word processor has characters that only look right. */
  while (*at != '\0' && g_ascii_isgraph (*at))
    at++;
  if (*at != '\0' && !g_unichar_isalnum (g_utf8_get_char (at)))
    return clx_refuse (error, CLX_ERROR_PARSE,
                       "The character U+%04X is not JSON, which has only plain spaces and quotes",
                       g_utf8_get_char (at));

  return clx_refuse (error, CLX_ERROR_PARSE, "“%s” is not JSON%s", word,
                     *word == '/' || *word == '#'               ? ", which has no comments"
                     : g_ascii_isalpha (*word) || *word == '\'' ? ", where text is in double quotes"
                                                                : "");
}

/* Leaves @text at the last character of the number or keyword. */
static gboolean
skip_word (const char **text, GError **error)
{
  static const char *const keywords[] = { "true", "false", "null", NULL };
  gsize length = strcspn (*text, " \t\r\n,:[]{}\"");
  g_autofree char *word = g_strndup (*text, length);
  const char *digits = word + (*word == '-');
  char *end;
  double number = g_ascii_strtod (word, &end);

  *text += length - 1;
  if (g_strv_contains (keywords, word))
    return TRUE;

  if (*end != '\0' || !g_ascii_isdigit (digits[0]) ||
      (digits[0] == '0' && g_ascii_isalnum (digits[1]) && g_ascii_tolower (digits[1]) != 'e'))
    return refuse_word (word, error);
  if (isinf (number))
    return clx_refuse (error, CLX_ERROR_PARSE, "%s is too large a number", word);

  return strpbrk (word, ".eE") != NULL ||
         g_ascii_string_to_signed (word, 10, G_MININT64, G_MAXINT64, NULL, NULL) ||
         clx_refuse (error, CLX_ERROR_PARSE, "%s does not fit a signed integer of 64 bits", word);
}

static gboolean
expect (Screen *self, Part found, Part next, GError **error)
{
  static const char *const names[] = {
    [VALUE] = "A value", [KEY] = "A key in double quotes", [COLON] = "A colon", [COMMA] = "A comma"
  };
  Part wanted = self->wanted;

  self->wanted = next;
  if (found != wanted)
    {
      *self->line = self->previous_line;
      return clx_refuse (error, CLX_ERROR_PARSE, "%s is missing", names[wanted]);
    }

  return found != VALUE || ++self->n_values <= CLX_MAX_JSON_VALUES ||
         clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "A file has at most %d values",
                     CLX_MAX_JSON_VALUES);
}

static gboolean
follows_counted_key (const Screen *self)
{
  gsize length = strlen (self->quota.key);

  return self->previous == ':' && strncmp (self->key, self->quota.key, length) == 0 &&
         self->key[length] == '"';
}

static gboolean
open_bracket (Screen *self, char bracket, GError **error)
{
  if (!expect (self, VALUE, bracket == '{' ? KEY : VALUE, error))
    return FALSE;
  if (self->depth == CLX_MAX_JSON_DEPTH)
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "JSON is nested at most %d deep",
                       CLX_MAX_JSON_DEPTH);
  if (bracket == '{' && self->open[self->depth].is_counted &&
      ++self->n_counted > self->quota.max_objects)
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "A file has at most %u %s",
                       self->quota.max_objects, self->quota.key);

  self->open[++self->depth] =
      (Open){ bracket, *self->line, bracket == '[' && follows_counted_key (self) };
  return TRUE;
}

static gboolean
refuse_unclosed (const Screen *self, GError **error)
{
  return clx_refuse (error, CLX_ERROR_PARSE, "The “%c” of line %u is not closed",
                     self->open[self->depth].bracket, self->open[self->depth].line);
}

static gboolean
close_bracket (Screen *self, char opening, GError **error)
{
  if (self->previous == ',')
    return clx_refuse (error, CLX_ERROR_PARSE, "JSON allows no comma before a closing bracket");
  if (self->previous == opening)
    self->wanted = COMMA;
  if (!expect (self, COMMA, COMMA, error))
    return FALSE;
  if (self->open[self->depth].bracket != opening)
    return refuse_unclosed (self, error);

  self->depth--;
  return TRUE;
}

/* Leaves @text at the last character of the token. */
static gboolean
skip_token (Screen *self, const char **text, GError **error)
{
  if (self->previous != '\0' && self->depth == 0)
    return clx_refuse (error, CLX_ERROR_PARSE, "There is more text after the end of the JSON");

  switch (**text)
    {
    case ',':
      return expect (self, COMMA, self->open[self->depth].bracket == '{' ? KEY : VALUE, error);
    case ':':
      return expect (self, COLON, VALUE, error);
    case '[':
    case '{':
      return open_bracket (self, **text, error);
    case ']':
    case '}':
      return close_bracket (self, **text == ']' ? '[' : '{', error);
    case '"':
      if (self->wanted != KEY)
        return skip_string (text, error) && expect (self, VALUE, COMMA, error);
      self->key = *text + 1;
      return skip_string (text, error) && expect (self, KEY, COLON, error);
    default:
      return skip_word (text, error) && expect (self, VALUE, COMMA, error);
    }
}

static gboolean
check_encoding (const char *text, gsize length, guint *line, GError **error)
{
  const char *end;

  if (g_utf8_validate_len (text, length, &end))
    return TRUE;

  for (*line = 1; text < end; text++)
    *line += *text == '\n';
  return clx_refuse (error, CLX_ERROR_PARSE,
                     "The text is not UTF-8; save the file in that encoding");
}

gboolean
clx_json_screen (const char *text, gsize length, ClxJsonQuota quota, guint *line, GError **error)
{
  Screen self = { quota, line, VALUE, .previous_line = 1, .key = "" };

  if (!check_encoding (text, length, line, error))
    return FALSE;

  for (*line = 1; *text != '\0'; text++)
    {
      char first = *text;

      *line += first == '\n';
      if (strchr (" \t\r\n", first) != NULL)
        continue;
      if (!skip_token (&self, &text, error))
        return FALSE;
      self.previous = first;
      self.previous_line = *line;
    }

  if (self.depth > 0)
    return refuse_unclosed (&self, error);
  return self.previous != '\0' || clx_refuse (error, CLX_ERROR_PARSE, "The file is empty");
}
