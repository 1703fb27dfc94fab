#include "clexec/pipeline/clx-form-private.h"

#include "clexec/base/clx-suggest-private.h"

gboolean
clx_form_blame (ClxFormCheck *self, JsonNode *node)
{
  self->line = clx_json_get_line (self->json, node);
  return FALSE;
}

ClxForm
clx_form_of (JsonNode *node)
{
  GType type = json_node_get_value_type (node);

  if (JSON_NODE_HOLDS_VALUE (node))
    return type == G_TYPE_STRING    ? CLX_FORM_TEXT
           : type == G_TYPE_INT64   ? CLX_FORM_INTEGER
           : type == G_TYPE_BOOLEAN ? CLX_FORM_BOOLEAN
                                    : CLX_FORM_REAL;

  return JSON_NODE_HOLDS_ARRAY (node)    ? CLX_FORM_LIST
         : JSON_NODE_HOLDS_OBJECT (node) ? CLX_FORM_OBJECT
                                         : CLX_FORM_NOTHING;
}

static char *
describe_forms (ClxForm forms)
{
  static const char *const names[] = { "a string", "a whole number", "a number", "true or false",
                                       "a list",   "an object",      "null" };
  GString *text = g_string_new (NULL);

  if (forms & CLX_FORM_REAL)
    forms &= ~CLX_FORM_INTEGER;
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (forms & (1U << i))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " or " : "", names[i]);

  return g_string_free (text, FALSE);
}

gboolean
clx_form_check (ClxFormCheck *self, JsonNode *node, ClxForm forms, const char *role,
                const char *name)
{
  g_autofree char *wanted = NULL;
  g_autofree char *found = NULL;

  if (clx_form_of (node) & forms)
    return TRUE;

  wanted = describe_forms (forms);
  found = clx_form_of (node) == CLX_FORM_REAL && (forms & CLX_FORM_INTEGER)
              ? g_strdup ("a number with a point")
              : describe_forms (clx_form_of (node));
  return clx_form_refuse (self, node, "%s “%s” must be %s, but is %s", role, name, wanted, found);
}

gboolean
clx_form_check_items (ClxFormCheck *self, JsonNode *list, ClxForm forms, const char *key)
{
  for (guint i = 0; i < clx_json_count (list); i++)
    if (!clx_form_check (self, clx_json_item (list, i), forms, "Each item of", key))
      return FALSE;

  return TRUE;
}

static gboolean
refuse_key (ClxFormCheck *self, JsonNode *object, const char *name, const ClxFormKey *keys,
            const char *what)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *hint = NULL;

  for (const ClxFormKey *key = keys; key->name != NULL; key++)
    g_ptr_array_add (known, (gpointer) key->name);
  hint = clx_suggest (name, (const char *const *) known->pdata);
  return clx_form_refuse (self, clx_json_get (object, name), "“%s” is not a key of %s%s", name,
                          what, hint);
}

gboolean
clx_form_check_keys (ClxFormCheck *self, JsonNode *object, const ClxFormKey *keys, const char *what)
{
  g_autoptr (GList) names = clx_json_list_keys (object);

  for (GList *name = names; name != NULL; name = name->next)
    {
      const ClxFormKey *key = keys;

      while (key->name != NULL && !g_str_equal (key->name, name->data))
        key++;
      if (key->name == NULL)
        return refuse_key (self, object, name->data, keys, what);
      if (!clx_form_check (self, clx_json_get (object, key->name), key->forms, "The value of",
                           key->name))
        return FALSE;
    }

  for (const ClxFormKey *key = keys; key->name != NULL; key++)
    if ((key->forms & CLX_FORM_REQUIRED) && clx_json_get (object, key->name) == NULL)
      return clx_form_refuse (self, object, "The key “%s” is missing from %s", key->name, what);

  return TRUE;
}

gboolean
clx_form_read_choice (ClxFormCheck *self, JsonNode *object, const char *key,
                      const char *const *words, guint *choice)
{
  const char *word = clx_json_get_text (object, key);
  g_autofree char *hint = NULL;

  for (*choice = 0; words[*choice] != NULL; (*choice)++)
    if (word == NULL || g_str_equal (word, words[*choice]))
      return TRUE;

  hint = clx_suggest (word, words);
  return clx_form_refuse (self, clx_json_get (object, key), "“%s” is not a choice for “%s”%s", word,
                          key, hint);
}
