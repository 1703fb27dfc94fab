#include "clexec/pipeline/clx-json-private.h"

#include "clexec/base/clx-refuse-private.h"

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
      self->repeated_key = g_strdup (key);
      self->repeated_line = line;
    }
}

static void
on_element (JsonParser *parser, JsonArray *array, int index, ClxJson *self)
{
  note_line (self, json_array_get_element (array, json_array_get_length (array) - 1));
}

static gboolean
parse (ClxJson *self, const char *text, guint *line, GError **error)
{
  g_object_connect (self->parser, "signal::object-start", on_start, self, "signal::array-start",
                    on_start, self, "signal::object-end", on_end, self, "signal::array-end", on_end,
                    self, "signal::object-member", on_member, self, "signal::array-element",
                    on_element, self, NULL);

  *line = 0;
  if (!json_parser_load_from_data (self->parser, text, -1, error))
    return FALSE;

  if (self->repeated_key != NULL)
    {
      *line = self->repeated_line;
      return clx_refuse (error, CLX_ERROR_PARSE, "The key “%s” comes twice in one object",
                         self->repeated_key);
    }

  g_hash_table_insert (self->lines, clx_json_get_root (self),
                       GUINT_TO_POINTER (MAX (self->open[0].line, 1)));
  return TRUE;
}

ClxJson *
clx_json_parse (GBytes *bytes, ClxJsonQuota quota, guint *line, GError **error)
{
  g_autoptr (ClxJson) self = g_new0 (ClxJson, 1);
  gsize length = g_bytes_get_size (bytes);
  g_autofree char *copy = g_strndup (length > 0 ? g_bytes_get_data (bytes, NULL) : "", length);
  gsize start = g_str_has_prefix (copy, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;

  self->parser = json_parser_new ();
  self->lines = g_hash_table_new (NULL, NULL);
  if (!clx_json_screen (copy + start, length - start, quota, line, error) ||
      !parse (self, copy + start, line, error))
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

JsonNode *
clx_json_get (JsonNode *object, const char *key)
{
  return json_object_get_member (json_node_get_object (object), key);
}

const char *
clx_json_get_text (JsonNode *object, const char *key)
{
  return clx_json_get (object, key) != NULL ? json_node_get_string (clx_json_get (object, key))
                                            : NULL;
}

guint
clx_json_count (JsonNode *list)
{
  return list != NULL ? json_array_get_length (json_node_get_array (list)) : 0;
}

JsonNode *
clx_json_item (JsonNode *list, guint index)
{
  return json_array_get_element (json_node_get_array (list), index);
}

GList *
clx_json_list_keys (JsonNode *object)
{
  return object != NULL ? json_object_get_members (json_node_get_object (object)) : NULL;
}
