#include "clexec/pipeline/clx-json-private.h"

#include <math.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct _ClxJson
{
  JsonParser *parser;
  GHashTable *lines; /* by node */

  /* While parsing. */
  guint depth;
  struct
  {
    guint line;
    guint n_members;
  } open[CLX_MAX_JSON_DEPTH + 1];
  char *repeated_key;
  guint repeated_line;
};

static gboolean
refuse (ClxError code, const char *message, GError **error)
{
  g_set_error_literal (error, CLX_ERROR, code, message);
  return FALSE;
}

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

/* Returns the closing quote. */
static const char *
skip_string (const char *text, GError **error)
{
  for (text++; *text != '"';)
    {
      guint length = *text == '\\' ? measure_escape (text) : *text != '\0' && *text != '\n';

      if (length == 0)
        {
          refuse (CLX_ERROR_PARSE,
                  *text == '\\' ? "A string has a bad escape; write a backslash as “\\\\”"
                                : "A string is not closed on its line",
                  error);
          return NULL;
        }
      text += length;
    }

  return text;
}

/* Returns the last character of the number or keyword. */
static const char *
skip_word (const char *text, GError **error)
{
  static const char *const keywords[] = { "true", "false", "null", NULL };
  gsize length = MAX (strcspn (text, " \t\r\n,:[]{}\""), 1);
  g_autofree char *word = g_strndup (text, length);
  const char *digits = word + (*word == '-');
  char *end;
  double number = g_ascii_strtod (word, &end);

  if (!g_strv_contains (keywords, word) &&
      (*end != '\0' || !g_ascii_isdigit (digits[0]) ||
       (digits[0] == '0' && g_ascii_isalnum (digits[1]) && g_ascii_tolower (digits[1]) != 'e')))
    g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "“%s” is not JSON%s", word,
                 *word == '/' || *word == '#'               ? ", which has no comments"
                 : g_ascii_isalpha (*word) || *word == '\'' ? ", where text is in double quotes"
                                                            : "");
  else if (isinf (number))
    g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "%s is too large a number", word);
  else if (strpbrk (word, ".eEul") == NULL &&
           !g_ascii_string_to_signed (word, 10, G_MININT64, G_MAXINT64, NULL, NULL))
    g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "%s does not fit a signed integer of 64 bits",
                 word);
  else
    return text + length - 1;

  return NULL;
}

/* JSON-GLib recurses without a limit, and reads much that is not JSON in ways of its own: 010 as
 * eight, a number too large as another, a second value in place of the first. So every token is
 * looked at before it gets them. */
static gboolean
screen (const char *text, guint *line, GError **error)
{
  gboolean has_ended = FALSE;
  char previous = '\0';
  guint n_values = 0;
  int depth = 0;

  for (*line = 1; *text != '\0'; text++)
    {
      *line += *text == '\n';
      if (strchr (" \t\r\n", *text) != NULL)
        continue;
      if (has_ended)
        return refuse (CLX_ERROR_PARSE, "There is more text after the end of the JSON", error);

      if (previous == ',' && (*text == ']' || *text == '}'))
        return refuse (CLX_ERROR_PARSE, "JSON allows no comma before a closing bracket", error);

      previous = *text;
      depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
      n_values += *text == ',' || *text == '[' || *text == '{';
      if (depth > CLX_MAX_JSON_DEPTH)
        return refuse (CLX_ERROR_LIMIT_EXCEEDED,
                       "JSON is nested at most " G_STRINGIFY (CLX_MAX_JSON_DEPTH) " deep", error);
      if (n_values > CLX_MAX_JSON_VALUES)
        return refuse (CLX_ERROR_LIMIT_EXCEEDED,
                       "A file has at most " G_STRINGIFY (CLX_MAX_JSON_VALUES) " values", error);

      if (strchr (",:[]{}", *text) == NULL)
        text = *text == '"' ? skip_string (text, error) : skip_word (text, error);
      if (text == NULL)
        return FALSE;
      has_ended = depth <= 0;
    }

  return has_ended ||
         refuse (CLX_ERROR_PARSE,
                 depth > 0 ? "The text ends before every bracket is closed" : "The file is empty",
                 error);
}

static gboolean
check_encoding (const char *text, gsize length, guint *line, GError **error)
{
  const char *end;

  if (g_utf8_validate_len (text, length, &end))
    return TRUE;

  for (*line = 1; text < end; text++)
    *line += *text == '\n';
  return refuse (CLX_ERROR_PARSE, "The text is not UTF-8; save the file in that encoding", error);
}

static void
on_start (JsonParser *parser, ClxJson *self)
{
  self->open[self->depth].line = json_parser_get_current_line (parser);
  self->open[self->depth++].n_members = 0;
}

static void
on_end (JsonParser *parser, gpointer container, ClxJson *self)
{
  self->depth--;
}

/* An object or array has just been closed, so its entry is still there. */
static guint
note_line (ClxJson *self, JsonNode *node)
{
  guint line = JSON_NODE_HOLDS_OBJECT (node) || JSON_NODE_HOLDS_ARRAY (node)
                   ? self->open[self->depth].line
                   : json_parser_get_current_line (self->parser);

  g_hash_table_insert (self->lines, node, GUINT_TO_POINTER (line));
  return line;
}

static void
on_member (JsonParser *parser, JsonObject *object, const char *key, ClxJson *self)
{
  guint line = note_line (self, json_object_get_member (object, key));

  if (++self->open[self->depth - 1].n_members != json_object_get_size (object) &&
      self->repeated_key == NULL)
    {
      self->repeated_key = g_utf8_make_valid (key, -1);
      self->repeated_line = line;
    }
}

static void
on_element (JsonParser *parser, JsonArray *array, int index, ClxJson *self)
{
  note_line (self, json_array_get_element (array, json_array_get_length (array) - 1));
}

static void
on_error (JsonParser *parser, GError *error, guint *line)
{
  *line = json_parser_get_current_line (parser);
}

static gboolean
parse (ClxJson *self, const char *text, guint *line, GError **error)
{
  g_autoptr (GError) cause = NULL;

  g_object_connect (self->parser, "signal::object-start", on_start, self, "signal::array-start",
                    on_start, self, "signal::object-end", on_end, self, "signal::array-end", on_end,
                    self, "signal::object-member", on_member, self, "signal::array-element",
                    on_element, self, "signal::error", on_error, line, NULL);

  if (!json_parser_load_from_data (self->parser, text, -1, &cause))
    {
      /* The parser's messages start with a name and a place of their own. */
      const char *reason = strstr (cause->message, ": ");

      g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "%s",
                   reason != NULL ? reason + 2 : cause->message);
      return FALSE;
    }

  if (self->repeated_key != NULL)
    {
      *line = self->repeated_line;
      g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "The key “%s” comes twice in one object",
                   self->repeated_key);
      return FALSE;
    }

  if (clx_json_get_root (self) == NULL)
    return refuse (CLX_ERROR_PARSE, "The file holds no JSON value", error);

  g_hash_table_insert (self->lines, clx_json_get_root (self),
                       GUINT_TO_POINTER (MAX (self->open[0].line, 1)));
  return TRUE;
}

ClxJson *
clx_json_parse (GBytes *bytes, guint *line, GError **error)
{
  g_autoptr (ClxJson) self = g_new0 (ClxJson, 1);
  gsize length = g_bytes_get_size (bytes);
  g_autofree char *copy = g_strndup (length > 0 ? g_bytes_get_data (bytes, NULL) : "", length);
  const char *text = copy + (g_str_has_prefix (copy, BYTE_ORDER_MARK) ? 3 : 0);

  self->parser = json_parser_new ();
  self->lines = g_hash_table_new (NULL, NULL);
  if (!check_encoding (copy, length, line, error) || !screen (text, line, error) ||
      !parse (self, text, line, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
clx_json_free (ClxJson *self)
{
  g_object_unref (self->parser);
  g_hash_table_unref (self->lines);
  g_free (self->repeated_key);
  g_free (self);
}

JsonNode *
clx_json_get_root (ClxJson *self)
{
  return json_parser_get_root (self->parser);
}

guint
clx_json_get_line (ClxJson *self, JsonNode *node)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->lines, node));
}
