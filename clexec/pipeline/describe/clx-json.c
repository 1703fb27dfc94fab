#include "clexec/pipeline/describe/clx-json-private.h"

#include "clexec/base/clx-refuse-private.h"

#include <math.h>

/* JSON-GLib's parser will not do. It recurses without a limit, takes seconds over a large file,
 * blames the wrong token for a missing comma, and reads much that is not JSON in ways of its own:
 * 010 as eight, a number too large as another, a second value in place of the first. */

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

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
  ClxJson *node;    /* stays in place, as its parent gets no item while it is open */
  GHashTable *keys; /* borrowed from its members */
} Open;

typedef struct
{
  ClxJsonQuota quota;
  guint *line;
  Part wanted;
  char previous; /* how the last token starts */
  guint previous_line;
  char *key; /* of the value that comes next */
  guint depth;
  Open open[CLX_MAX_JSON_DEPTH + 1]; /* the first stands for the text itself */
  guint n_counted;
  guint n_values;
  ClxJson repeated; /* the first member whose key came before, reported if nothing else is */
} Parser;

static GValue *
init_value (ClxJson *node, ClxForm form, GType type)
{
  node->form = form;
  return g_value_init (&node->value, type);
}

static void
clear_node (gpointer data)
{
  ClxJson *node = data;

  g_free (node->key);
  g_value_unset (&node->value);
  g_clear_pointer (&node->items, g_array_unref);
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

/* Appends the character of the escape at @text. Returns its length, or 0 if it stands for none. */
static guint
read_escape (const char *text, GString *out)
{
  static const char letters[] = "\"\\/bfnrt";
  const char *letter = text[1] != '\0' ? strchr (letters, text[1]) : NULL;
  guint unit = letter != NULL ? (guint) "\"\\/\b\f\n\r\t"[letter - letters] : read_code_unit (text);
  gboolean is_pair = (unit & 0xfc00) == 0xd800;
  guint low = is_pair ? read_code_unit (text + 6) : unit;

  if (unit == 0 || is_pair != ((low & 0xfc00) == 0xdc00))
    return 0;

  g_string_append_unichar (out, is_pair ? 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff) : unit);
  return letter != NULL ? 2 : is_pair ? 12 : 6;
}

/* Leaves @text at the closing quote. */
static gboolean
read_string (const char **text, char **string, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  const char *at = *text + 1;

  for (gsize length; *at != '"'; at += length)
    if (*at == '\0' || *at == '\n')
      return clx_refuse (error, CLX_ERROR_PARSE, "A string is not closed on its line");
    else if ((length = strcspn (at, "\"\\\n")) > 0)
      g_string_append_len (out, at, length);
    else if ((length = read_escape (at, out)) == 0)
      return clx_refuse (error, CLX_ERROR_PARSE,
                         "A string has a bad escape; write a backslash as “\\\\”");

  *text = at;
  *string = g_strdup (out->str);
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
read_word (const char **text, ClxJson *node, GError **error)
{
  gsize length = strcspn (*text, " \t\r\n,:[]{}\"");
  g_autofree char *word = g_strndup (*text, length);
  const char *digits = word + (*word == '-');
  char *end;
  gint64 integer;
  double number = g_ascii_strtod (word, &end);

  *text += length - 1;
  if (g_str_equal (word, "null"))
    node->form = CLX_FORM_NOTHING;
  else if (g_str_equal (word, "true") || g_str_equal (word, "false"))
    g_value_set_boolean (init_value (node, CLX_FORM_BOOLEAN, G_TYPE_BOOLEAN), *word == 't');
  else if (*end != '\0' || !g_ascii_isdigit (digits[0]) ||
           (digits[0] == '0' && g_ascii_isalnum (digits[1]) && g_ascii_tolower (digits[1]) != 'e'))
    return refuse_word (word, error);
  else if (isinf (number))
    return clx_refuse (error, CLX_ERROR_PARSE, "%s is too large a number", word);
  else if (strpbrk (word, ".eE") != NULL)
    g_value_set_double (init_value (node, CLX_FORM_REAL, G_TYPE_DOUBLE), number);
  else if (g_ascii_string_to_signed (word, 10, G_MININT64, G_MAXINT64, &integer, NULL))
    g_value_set_int64 (init_value (node, CLX_FORM_INTEGER, G_TYPE_INT64), integer);
  else
    return clx_refuse (error, CLX_ERROR_PARSE, "%s does not fit a signed integer of 64 bits", word);

  return TRUE;
}

static gboolean
expect (Parser *self, Part found, Part next, GError **error)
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

/* Makes the node of the value that starts here. */
static ClxJson *
add_node (Parser *self)
{
  Open *parent = &self->open[self->depth];
  ClxJson node = { .line = *self->line, .key = g_steal_pointer (&self->key) };

  if (self->depth == 0)
    return memcpy (parent->node, &node, sizeof node);

  g_array_append_val (parent->node->items, node);
  return clx_json_item (parent->node, parent->node->items->len - 1);
}

static void
end_member (Parser *self)
{
  Open *object = &self->open[self->depth];
  ClxJson *member = clx_json_item (object->node, object->node->items->len - 1);

  if (!g_hash_table_add (object->keys, member->key) && self->repeated.key == NULL)
    self->repeated = *member;
}

static gboolean
open_bracket (Parser *self, char bracket, GError **error)
{
  const Open *parent = &self->open[self->depth];
  ClxJson *node;

  if (!expect (self, VALUE, bracket == '{' ? KEY : VALUE, error))
    return FALSE;
  if (self->depth == CLX_MAX_JSON_DEPTH)
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "JSON is nested at most %d deep",
                       CLX_MAX_JSON_DEPTH);
  if (bracket == '{' && parent->bracket == '[' &&
      g_strcmp0 (parent->node->key, self->quota.key) == 0 &&
      ++self->n_counted > self->quota.max_objects)
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED, "A file has at most %u %s",
                       self->quota.max_objects, self->quota.key);

  node = add_node (self);
  node->form = bracket == '{' ? CLX_FORM_OBJECT : CLX_FORM_LIST;
  node->items = g_array_new (FALSE, FALSE, sizeof (ClxJson));
  g_array_set_clear_func (node->items, clear_node);
  self->open[++self->depth] =
      (Open){ bracket, node, bracket == '{' ? g_hash_table_new (g_str_hash, g_str_equal) : NULL };
  return TRUE;
}

static gboolean
refuse_unclosed (const Parser *self, GError **error)
{
  return clx_refuse (error, CLX_ERROR_PARSE, "The “%c” of line %u is not closed",
                     self->open[self->depth].bracket, self->open[self->depth].node->line);
}

static gboolean
close_bracket (Parser *self, char opening, GError **error)
{
  if (self->previous == ',')
    return clx_refuse (error, CLX_ERROR_PARSE, "JSON allows no comma before a closing bracket");
  if (self->previous == opening)
    self->wanted = COMMA;
  if (!expect (self, COMMA, COMMA, error))
    return FALSE;
  if (self->open[self->depth].bracket != opening)
    return refuse_unclosed (self, error);

  g_clear_pointer (&self->open[self->depth].keys, g_hash_table_unref);
  self->depth--;
  return TRUE;
}

/* Leaves @text at the last character of the token. */
static gboolean
read_token (Parser *self, const char **text, GError **error)
{
  char *string = NULL;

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
      if (!read_string (text, self->wanted == KEY ? &self->key : &string, error))
        return FALSE;
      if (self->wanted == KEY)
        return expect (self, KEY, COLON, error);
      g_value_take_string (init_value (add_node (self), CLX_FORM_TEXT, G_TYPE_STRING), string);
      return expect (self, VALUE, COMMA, error);
    default:
      return read_word (text, add_node (self), error) && expect (self, VALUE, COMMA, error);
    }
}

static gboolean
ends_line (const char *text)
{
  return text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
}

static gboolean
check_encoding (const char *text, gsize length, guint *line, GError **error)
{
  const char *end;

  if (g_utf8_validate_len (text, length, &end))
    return TRUE;

  for (*line = 1; text < end; text++)
    *line += ends_line (text);
  return clx_refuse (error, CLX_ERROR_PARSE,
                     "The text is not UTF-8; save the file in that encoding");
}

static gboolean
read_text (Parser *self, const char *text, GError **error)
{
  for (*self->line = 1; *text != '\0'; text++)
    {
      char first = *text;

      *self->line += ends_line (text);
      if (strchr (" \t\r\n", first) != NULL)
        continue;
      if (!read_token (self, &text, error))
        return FALSE;
      if (self->wanted == COMMA && self->open[self->depth].bracket == '{')
        end_member (self);
      self->previous = first;
      self->previous_line = *self->line;
    }

  if (self->depth > 0)
    return refuse_unclosed (self, error);
  if (self->repeated.key == NULL)
    return self->previous != '\0' || clx_refuse (error, CLX_ERROR_PARSE, "The file is empty");

  *self->line = self->repeated.line;
  return clx_refuse (error, CLX_ERROR_PARSE, "The key “%s” comes twice in one object",
                     self->repeated.key);
}

ClxJson *
clx_json_parse (GBytes *bytes, ClxJsonQuota quota, guint *line, GError **error)
{
  g_autoptr (ClxJson) root = g_new0 (ClxJson, 1);
  Parser self = { quota, line, VALUE, .previous_line = 1, .open[0].node = root };
  gsize length = g_bytes_get_size (bytes);
  g_autofree char *text = g_strndup (length > 0 ? g_bytes_get_data (bytes, NULL) : "", length);
  gsize start = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;

  if (check_encoding (text, length, line, error) && read_text (&self, text + start, error))
    return g_steal_pointer (&root);

  for (guint i = 1; i <= self.depth; i++)
    g_clear_pointer (&self.open[i].keys, g_hash_table_unref);
  g_free (self.key);
  return NULL;
}

void
clx_json_free (ClxJson *self)
{
  clear_node (self);
  g_free (self);
}

guint
clx_json_count (ClxJson *self)
{
  return self != NULL ? self->items->len : 0;
}

ClxJson *
clx_json_item (ClxJson *self, guint index)
{
  return &g_array_index (self->items, ClxJson, index);
}

ClxJson *
clx_json_get (ClxJson *object, const char *key)
{
  for (guint i = 0; i < object->items->len; i++)
    if (g_str_equal (clx_json_item (object, i)->key, key))
      return clx_json_item (object, i);

  return NULL;
}

const char *
clx_json_get_text (ClxJson *object, const char *key)
{
  ClxJson *member = clx_json_get (object, key);

  return member != NULL ? g_value_get_string (&member->value) : NULL;
}
