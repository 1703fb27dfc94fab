#include "clexec/pipeline/describe/clx-json-form-private.h"

#include "clexec/base/clx-suggest-private.h"

gboolean
clx_form_blame (ClxFormCheck *self, ClxJson *node)
{
  self->line = node->line;
  return FALSE;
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
clx_form_check (ClxFormCheck *self, ClxJson *node, ClxForm forms, const char *role,
                const char *name)
{
  g_autofree char *wanted = NULL;
  g_autofree char *found = NULL;

  if (node->form & forms)
    return TRUE;

  wanted = describe_forms (forms);
  found = node->form == CLX_FORM_REAL && (forms & CLX_FORM_INTEGER)
              ? g_strdup ("a number with a point")
              : describe_forms (node->form);
  return clx_form_refuse (self, node, "%s “%s” must be %s, but is %s", role, name, wanted, found);
}

gboolean
clx_form_check_items (ClxFormCheck *self, ClxJson *list, ClxForm forms, const char *key)
{
  for (guint i = 0; i < clx_json_count (list); i++)
    if (!clx_form_check (self, clx_json_item (list, i), forms, "Each item of", key))
      return FALSE;

  return TRUE;
}

static gboolean
refuse_key (ClxFormCheck *self, ClxJson *member, const ClxFormKey *keys, const char *what)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *hint = NULL;

  for (const ClxFormKey *key = keys; key->name != NULL; key++)
    g_ptr_array_add (known, (gpointer) key->name);
  hint = clx_suggest (member->key, (const char *const *) known->pdata);
  return clx_form_refuse (self, member, "“%s” is not a key of %s%s", member->key, what, hint);
}

gboolean
clx_form_check_keys (ClxFormCheck *self, ClxJson *object, const ClxFormKey *keys, const char *what)
{
  for (guint i = 0; i < clx_json_count (object); i++)
    {
      ClxJson *member = clx_json_item (object, i);
      const ClxFormKey *key = keys;

      while (key->name != NULL && !g_str_equal (key->name, member->key))
        key++;
      if (key->name == NULL)
        return refuse_key (self, member, keys, what);
      if (!clx_form_check (self, member, key->forms, "The value of", key->name))
        return FALSE;
    }

  for (const ClxFormKey *key = keys; key->name != NULL; key++)
    if ((key->forms & CLX_FORM_REQUIRED) && clx_json_get (object, key->name) == NULL)
      return clx_form_refuse (self, object, "The key “%s” is missing from %s", key->name, what);

  return TRUE;
}

gboolean
clx_form_read_choice (ClxFormCheck *self, ClxJson *object, const char *key,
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
