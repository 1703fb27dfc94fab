#include "clexec/base/clx-local-memory.h"
#include "clexec/base/clx-suggest-private.h"
#include "clexec/base/clx-vector.h"
#include "clexec/pipeline/clx-json-private.h"
#include "clexec/pipeline/clx-pipeline-builder.h"
#include "clexec/pipeline/clx-pipeline-file-private.h"
#include "clexec/runtime/clx-sampler-private.h"

/* Version 1 of the file format. doc/pipeline.schema.json describes the same. */

typedef enum
{
  TEXT = 1 << 0,
  INTEGER = 1 << 1,
  REAL = 1 << 2,
  BOOLEAN = 1 << 3,
  LIST = 1 << 4,
  OBJECT = 1 << 5,
  NOTHING = 1 << 6,
  REQUIRED = 1 << 7,

  NUMBER = INTEGER | REAL,
} Form;

/* A key that an object may have, and the forms of its value. Lists of these end in a NULL name. */
typedef struct
{
  const char *name;
  Form forms;
} Key;

typedef struct
{
  ClxPipelineFile *file;
  ClxJson *json;
  GError **error;
} Reader;

static gboolean read_stages (Reader *reader, JsonNode *list);
static gboolean fail (Reader *reader, JsonNode *node, const char *format, ...) G_GNUC_PRINTF (3, 4);

static gboolean
locate (Reader *reader, JsonNode *node)
{
  clx_script_locate_error (reader->file->script, clx_json_get_line (reader->json, node),
                           reader->error);
  return FALSE;
}

static gboolean
fail (Reader *reader, JsonNode *node, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (reader->error,
                     g_error_new_valist (CLX_ERROR, CLX_ERROR_PARSE, format, arguments));
  va_end (arguments);
  return locate (reader, node);
}

static Form
get_form (JsonNode *node)
{
  GType type = json_node_get_value_type (node);

  if (JSON_NODE_HOLDS_VALUE (node))
    return type == G_TYPE_STRING    ? TEXT
           : type == G_TYPE_INT64   ? INTEGER
           : type == G_TYPE_BOOLEAN ? BOOLEAN
                                    : REAL;

  return JSON_NODE_HOLDS_ARRAY (node) ? LIST : JSON_NODE_HOLDS_OBJECT (node) ? OBJECT : NOTHING;
}

static char *
describe_forms (Form forms)
{
  static const char *const names[] = { "a string", "a whole number", "a number", "true or false",
                                       "a list",   "an object",      "null" };
  GString *text = g_string_new (NULL);

  if (forms & REAL)
    forms &= ~INTEGER;
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (forms & (1U << i))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " or " : "", names[i]);

  return g_string_free (text, FALSE);
}

/* @role and @name start the message: "Each item of “outputs”". */
static gboolean
check_form (Reader *reader, JsonNode *node, Form forms, const char *role, const char *name)
{
  g_autofree char *wanted = NULL;
  g_autofree char *found = NULL;

  if (get_form (node) & forms)
    return TRUE;

  wanted = describe_forms (forms);
  found = get_form (node) == REAL && (forms & INTEGER) ? g_strdup ("a number with a point")
                                                       : describe_forms (get_form (node));
  return fail (reader, node, "%s “%s” must be %s, but is %s", role, name, wanted, found);
}

static JsonNode *
get (JsonNode *object, const char *key)
{
  return json_object_get_member (json_node_get_object (object), key);
}

static const char *
get_text (JsonNode *object, const char *key)
{
  return get (object, key) != NULL ? json_node_get_string (get (object, key)) : NULL;
}

/* The items of a list that may be left out. */
static guint
count (JsonNode *list)
{
  return list != NULL ? json_array_get_length (json_node_get_array (list)) : 0;
}

static JsonNode *
item (JsonNode *list, guint index)
{
  return json_array_get_element (json_node_get_array (list), index);
}

/* The keys of an object that may be left out, in the file's order. */
static GList *
list_keys (JsonNode *object)
{
  return object != NULL ? json_object_get_members (json_node_get_object (object)) : NULL;
}

static gboolean
check_items (Reader *reader, JsonNode *list, Form forms, const char *key)
{
  for (guint i = 0; i < count (list); i++)
    if (!check_form (reader, item (list, i), forms, "Each item of", key))
      return FALSE;

  return TRUE;
}

static gboolean
refuse_key (Reader *reader, JsonNode *object, const char *name, const Key *keys, const char *what)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *hint = NULL;

  for (const Key *key = keys; key->name != NULL; key++)
    g_ptr_array_add (known, (gpointer) key->name);
  hint = clx_suggest (name, (const char *const *) known->pdata);
  return fail (reader, get (object, name), "“%s” is not a key of %s%s", name, what, hint);
}

static gboolean
check_keys (Reader *reader, JsonNode *object, const Key *keys, const char *what)
{
  g_autoptr (GList) names = list_keys (object);

  for (GList *name = names; name != NULL; name = name->next)
    {
      const Key *key = keys;

      while (key->name != NULL && !g_str_equal (key->name, name->data))
        key++;
      if (key->name == NULL)
        return refuse_key (reader, object, name->data, keys, what);
      if (!check_form (reader, get (object, key->name), key->forms, "The value of", key->name))
        return FALSE;
    }

  for (const Key *key = keys; key->name != NULL; key++)
    if ((key->forms & REQUIRED) && get (object, key->name) == NULL)
      return fail (reader, object, "The key “%s” is missing from %s", key->name, what);

  return TRUE;
}

/* The place of the value of @key among @words; the first is the default. */
static gboolean
read_choice (Reader *reader, JsonNode *object, const char *key, const char *const *words,
             guint *choice)
{
  const char *word = get_text (object, key);
  g_autofree char *hint = NULL;

  for (*choice = 0; words[*choice] != NULL; (*choice)++)
    if (word == NULL || g_str_equal (word, words[*choice]))
      return TRUE;

  hint = clx_suggest (word, words);
  return fail (reader, get (object, key), "“%s” is not a choice for “%s”%s", word, key, hint);
}

static ClxStatement *
add (Reader *reader, JsonNode *node, ClxStatementKind kind, const char *subject, const char *first,
     const char *second)
{
  ClxStatement *statement = clx_script_add (reader->file->script, kind, subject, first, second);

  statement->line = clx_json_get_line (reader->json, node);
  return statement;
}

static gboolean
read_vector (Reader *reader, JsonNode *list, GValue *value)
{
  g_autofree GValue *components = g_new0 (GValue, count (list));
  ClxVector *vector;

  for (guint i = 0; i < count (list); i++)
    if (get_form (item (list, i)) & NUMBER)
      json_node_get_value (item (list, i), &components[i]);
    else
      return fail (reader, item (list, i), "A list stands for a vector, so it holds only numbers");

  vector = clx_vector_new (components, count (list), reader->error);
  g_value_take_boxed (g_value_init (value, CLX_TYPE_VECTOR), vector);
  return vector != NULL || locate (reader, list);
}

static gboolean
read_sampler (Reader *reader, JsonNode *object, GValue *value)
{
  static const Key keys[] = {
    { "normalized_coords", BOOLEAN }, { "addressing", TEXT }, { "filter", TEXT }, { NULL }
  };
  static const char *const addressings[] = { "clamp_to_edge",   "clamp", "repeat",
                                             "mirrored_repeat", "none",  NULL };
  static const char *const filters[] = { "nearest", "linear", NULL };
  ClxSamplerMode mode;
  guint addressing;
  guint filter;

  if (!check_keys (reader, object, keys, "a sampler") ||
      !read_choice (reader, object, "addressing", addressings, &addressing) ||
      !read_choice (reader, object, "filter", filters, &filter))
    return FALSE;

  mode = (ClxSamplerMode){ json_object_get_boolean_member_with_default (
                               json_node_get_object (object), "normalized_coords", FALSE),
                           addressing, filter };
  g_value_set_boxed (g_value_init (value, CLX_TYPE_SAMPLER_MODE), &mode);
  return clx_sampler_mode_check (mode, reader->error) || locate (reader, object);
}

static gboolean
read_special (Reader *reader, JsonNode *object, GValue *value)
{
  static const Key keys[] = {
    { "buffer", TEXT }, { "access", TEXT }, { "local", TEXT }, { "sampler", OBJECT }, { NULL }
  };
  ClxLocalMemory *local;

  if (!check_keys (reader, object, keys, "an argument"))
    return FALSE;
  if (json_object_get_size (json_node_get_object (object)) !=
          1U + (get (object, "access") != NULL) ||
      (get (object, "access") != NULL && get (object, "buffer") == NULL))
    return fail (reader, object,
                 "An argument has one of “local”, “sampler” and “buffer”, and only the last goes "
                 "with “access”");

  if (get (object, "sampler") != NULL)
    return read_sampler (reader, get (object, "sampler"), value);
  if (get (object, "buffer") != NULL)
    {
      json_node_get_value (get (object, "buffer"), value);
      return TRUE;
    }

  local = clx_local_memory_new (get_text (object, "local"), reader->error);
  g_value_take_boxed (g_value_init (value, CLX_TYPE_LOCAL_MEMORY), local);
  return local != NULL || locate (reader, object);
}

static gboolean
read_value (Reader *reader, JsonNode *node, ClxStatement *statement)
{
  g_auto (GValue) value = G_VALUE_INIT;
  Form form = get_form (node);

  if ((form == LIST && !read_vector (reader, node, &value)) ||
      (form == OBJECT && !read_special (reader, node, &value)))
    return FALSE;

  if (JSON_NODE_HOLDS_VALUE (node))
    json_node_get_value (node, &value);
  clx_statement_add_value (statement, &value);
  return TRUE;
}

static gboolean
read_access (Reader *reader, JsonNode *argument, const char *parameter, guint position)
{
  static const char *const accesses[] = { "read_write", "read", "write", NULL };
  ClxStatement *statement;

  if (get_form (argument) != OBJECT || get (argument, "access") == NULL)
    return TRUE;

  statement = add (reader, argument, CLX_STATEMENT_ACCESS, NULL, parameter, NULL);
  statement->position = position;
  return read_choice (reader, argument, "access", accesses, &statement->number);
}

static gboolean
read_arguments (Reader *reader, JsonNode *arguments, ClxStatement *stage)
{
  gboolean is_list = arguments == NULL || get_form (arguments) == LIST;
  g_autoptr (GList) names = is_list ? NULL : list_keys (arguments);

  for (guint i = 0; is_list && i < count (arguments); i++)
    if (!read_value (reader, item (arguments, i), stage) ||
        !read_access (reader, item (arguments, i), NULL, i))
      return FALSE;

  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *node = get (arguments, name->data);

      if (!read_value (reader, node,
                       add (reader, node, CLX_STATEMENT_ARGUMENT, NULL, name->data, NULL)) ||
          !read_access (reader, node, name->data, 0))
        return FALSE;
    }

  return TRUE;
}

/* A size is a string, but may also be written as 64 or ["width", 4]. */
static char *
read_size (Reader *reader, JsonNode *object, const char *key)
{
  JsonNode *node = get (object, key);
  gboolean is_list = get_form (node) == LIST;
  GString *text;

  if (is_list && !check_items (reader, node, TEXT | INTEGER, key))
    return NULL;

  text = g_string_new (NULL);
  for (guint i = 0; i < (is_list ? count (node) : 1); i++)
    {
      JsonNode *part = is_list ? item (node, i) : node;

      g_string_append (text, i > 0 ? ", " : "");
      if (get_form (part) == TEXT)
        g_string_append (text, json_node_get_string (part));
      else
        g_string_append_printf (text, "%" G_GINT64_FORMAT, json_node_get_int (part));
    }

  return g_string_free (text, FALSE);
}

static gboolean
read_kernel (Reader *reader, JsonNode *stage, const char *name)
{
  g_autofree char *size = read_size (reader, stage, "size");
  g_autofree char *local = NULL;

  if (size == NULL || !read_arguments (reader, get (stage, "args"),
                                       add (reader, stage, CLX_STATEMENT_KERNEL, name, size,
                                            get_text (stage, "kernel"))))
    return FALSE;
  if (get (stage, "local") == NULL)
    return TRUE;

  local = read_size (reader, stage, "local");
  if (local != NULL)
    add (reader, get (stage, "local"), CLX_STATEMENT_LOCAL_SIZE, NULL, local, NULL);
  return local != NULL;
}

static gboolean
read_fill (Reader *reader, JsonNode *stage, const char *name)
{
  return read_value (reader, get (stage, "value"),
                     add (reader, stage, CLX_STATEMENT_FILL, name, get_text (stage, "fill"), NULL));
}

static gboolean
read_copy (Reader *reader, JsonNode *stage, const char *name)
{
  add (reader, stage, CLX_STATEMENT_COPY, name, get_text (stage, "copy"), get_text (stage, "into"));
  return TRUE;
}

static gboolean
read_map (Reader *reader, JsonNode *stage, const char *name)
{
  add (reader, stage, CLX_STATEMENT_MAP, name, get_text (stage, "map"), NULL);
  return TRUE;
}

static gboolean
read_reduce (Reader *reader, JsonNode *stage, const char *name)
{
  static const char *const reductions[] = { "sum", "min", "max", NULL };
  ClxStatement *statement = add (reader, stage, CLX_STATEMENT_REDUCE, name,
                                 get_text (stage, "from"), get_text (stage, "into"));

  return read_choice (reader, stage, "reduce", reductions, &statement->number);
}

static gboolean
read_swap (Reader *reader, JsonNode *swap)
{
  if (!check_items (reader, swap, TEXT, "swap"))
    return FALSE;
  if (count (swap) != 2)
    return fail (reader, swap, "“swap” takes two names, but has %u", count (swap));

  add (reader, swap, CLX_STATEMENT_SWAP, NULL, json_node_get_string (item (swap, 0)),
       json_node_get_string (item (swap, 1)));
  return TRUE;
}

static gboolean
read_condition (Reader *reader, JsonNode *stage)
{
  JsonNode *every = get (stage, "check_every");
  gint64 rounds = every != NULL ? json_node_get_int (every) : 1;

  if (get (stage, "while") == NULL)
    return every == NULL || fail (reader, every, "“check_every” goes only with “while”");
  if (rounds < 1 || rounds > G_MAXUINT)
    return fail (reader, every, "“check_every” must be from 1 to %u", G_MAXUINT);

  add (reader, get (stage, "while"), CLX_STATEMENT_WHILE, NULL, get_text (stage, "while"), NULL)
      ->number = rounds;
  return TRUE;
}

static gboolean
read_loop (Reader *reader, JsonNode *stage, const char *name)
{
  if (!read_value (reader, get (stage, "repeat"),
                   add (reader, stage, CLX_STATEMENT_BEGIN_LOOP, name, NULL, NULL)) ||
      (get (stage, "swap") != NULL && !read_swap (reader, get (stage, "swap"))) ||
      !read_condition (reader, stage) || !read_stages (reader, get (stage, "stages")))
    return FALSE;

  add (reader, stage, CLX_STATEMENT_END_LOOP, NULL, NULL, NULL);
  return TRUE;
}

/* clang-format off */
#define ANY_STAGE { "name", TEXT }, { "after", TEXT | LIST }, { NULL }

/* The first key of each tells the kinds apart. */
static const struct
{
  const char *what;
  gboolean (*read) (Reader *reader, JsonNode *stage, const char *name);
  Key keys[8];
} stage_kinds[] = {
  { "a kernel stage", read_kernel,
    { { "kernel", TEXT }, { "size", TEXT | INTEGER | LIST | REQUIRED },
      { "local", TEXT | INTEGER | LIST }, { "args", LIST | OBJECT }, ANY_STAGE } },
  { "a fill", read_fill,
    { { "fill", TEXT }, { "value", TEXT | NUMBER | LIST | REQUIRED }, ANY_STAGE } },
  { "a copy", read_copy,
    { { "copy", TEXT }, { "into", TEXT | REQUIRED }, ANY_STAGE } },
  { "a map", read_map,
    { { "map", TEXT }, ANY_STAGE } },
  { "a reduction", read_reduce,
    { { "reduce", TEXT }, { "from", TEXT | REQUIRED }, { "into", TEXT | REQUIRED }, ANY_STAGE } },
  { "a loop", read_loop,
    { { "repeat", TEXT | NUMBER }, { "stages", LIST | REQUIRED }, { "swap", LIST },
      { "while", TEXT }, { "check_every", INTEGER }, ANY_STAGE } },
};
/* clang-format on */

/* Most likely the key that says the kind is misspelt. */
static gboolean
refuse_stage (Reader *reader, JsonNode *stage)
{
  g_autoptr (GArray) keys = g_array_new (TRUE, FALSE, sizeof (Key));

  for (guint k = 0; k < G_N_ELEMENTS (stage_kinds); k++)
    g_array_append_val (keys, stage_kinds[k].keys[0]);
  for (guint k = 0; k < G_N_ELEMENTS (stage_kinds); k++)
    for (const Key *key = &stage_kinds[k].keys[1]; key->name != NULL; key++)
      g_array_append_vals (keys, &(Key){ key->name, key->forms & ~REQUIRED }, 1);

  return check_keys (reader, stage, (const Key *) keys->data, "a stage") &&
         fail (reader, stage,
               "A stage needs one of “kernel”, “fill”, “copy”, “map”, “reduce” and “repeat”");
}

static gboolean
read_after (Reader *reader, JsonNode *after)
{
  gboolean is_list = get_form (after) == LIST;

  if (is_list && !check_items (reader, after, TEXT, "after"))
    return FALSE;

  for (guint i = 0; i < (is_list ? count (after) : 1); i++)
    {
      JsonNode *first = is_list ? item (after, i) : after;

      add (reader, first, CLX_STATEMENT_AFTER, NULL, json_node_get_string (first), NULL);
    }

  return TRUE;
}

static gboolean
read_stage (Reader *reader, JsonNode *stage)
{
  for (guint k = 0; k < G_N_ELEMENTS (stage_kinds); k++)
    if (get (stage, stage_kinds[k].keys[0].name) != NULL)
      return check_keys (reader, stage, stage_kinds[k].keys, stage_kinds[k].what) &&
             stage_kinds[k].read (reader, stage, get_text (stage, "name")) &&
             (get (stage, "after") == NULL || read_after (reader, get (stage, "after")));

  return refuse_stage (reader, stage);
}

static gboolean
read_stages (Reader *reader, JsonNode *list)
{
  if (!check_items (reader, list, OBJECT, "stages"))
    return FALSE;

  for (guint i = 0; i < count (list); i++)
    if (!read_stage (reader, item (list, i)))
      return FALSE;

  return TRUE;
}

static gboolean
read_declarations (Reader *reader, JsonNode *object, ClxStatementKind kind)
{
  g_autoptr (GList) names = list_keys (object);

  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *node = get (object, name->data);

      if (!check_form (reader, node, TEXT, "The declaration of", name->data))
        return FALSE;
      add (reader, node, kind, name->data, json_node_get_string (node), NULL);
    }

  return TRUE;
}

static gboolean
read_defaults (Reader *reader, JsonNode *object)
{
  g_autoptr (GList) names = list_keys (object);

  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *node = get (object, name->data);

      if (!check_form (reader, node, NUMBER | BOOLEAN | LIST, "The default of", name->data) ||
          !read_value (reader, node,
                       add (reader, node, CLX_STATEMENT_DEFAULT, name->data, NULL, NULL)))
        return FALSE;
    }

  return TRUE;
}

static gboolean
read_defines (Reader *reader, JsonNode *object)
{
  g_autoptr (GList) names = list_keys (object);

  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *node = get (object, name->data);
      g_auto (GValue) value = G_VALUE_INIT;

      if (!check_form (reader, node, TEXT | NUMBER | BOOLEAN, "The define", name->data))
        return FALSE;
      json_node_get_value (node, &value);
      clx_build_options_define (reader->file->options, name->data, &value);
    }

  return TRUE;
}

static gboolean
read_lists (Reader *reader, JsonNode *root)
{
  JsonNode *sources = get (root, "sources");
  JsonNode *folders = get (root, "include_dirs");
  JsonNode *outputs = get (root, "outputs");

  if (!check_items (reader, sources, TEXT, "sources") ||
      !check_items (reader, folders, TEXT, "include_dirs") ||
      !check_items (reader, outputs, TEXT, "outputs"))
    return FALSE;

  for (guint i = 0; i < count (sources); i++)
    {
      ClxFileSource source = { g_utf8_make_valid (json_node_get_string (item (sources, i)), -1),
                               clx_json_get_line (reader->json, item (sources, i)) };

      g_array_append_val (reader->file->sources, source);
    }

  for (guint i = 0; i < count (folders); i++)
    g_ptr_array_add (reader->file->include_dirs, json_node_dup_string (item (folders, i)));
  for (guint i = 0; i < count (outputs); i++)
    add (reader, item (outputs, i), CLX_STATEMENT_OUTPUT, json_node_get_string (item (outputs, i)),
         NULL, NULL);
  return TRUE;
}

static gboolean
read_name (Reader *reader, JsonNode *root)
{
  const char *name = get_text (root, "name");

  if (name == NULL)
    return TRUE;
  if (name[strspn (name, " \t\r\n")] == '\0')
    return fail (reader, get (root, "name"), "The name of the pipeline is blank");

  g_free (reader->file->script->name);
  reader->file->script->name = g_utf8_make_valid (name, -1);
  return TRUE;
}

static gboolean
read_root (Reader *reader, JsonNode *root)
{
  static const Key keys[] = {
    { "version", NUMBER | REQUIRED },
    { "name", TEXT },
    { "sources", LIST },
    { "inputs", OBJECT },
    { "defaults", OBJECT },
    { "buffers", OBJECT },
    { "stages", LIST | REQUIRED },
    { "outputs", LIST | REQUIRED },
    { "defines", OBJECT },
    { "include_dirs", LIST },
    { "$schema", TEXT },
    { NULL },
  };
  JsonNode *version = get_form (root) == OBJECT ? get (root, "version") : NULL;

  if (get_form (root) != OBJECT)
    return fail (reader, root, "A pipeline file holds one object, in braces");

  /* Ahead of the keys, since a later version may have others. */
  if (version != NULL && (get_form (version) & NUMBER) && json_node_get_double (version) != 1)
    return fail (reader, version, "This clexec reads only version 1 of the format");

  return check_keys (reader, root, keys, "a pipeline") && read_name (reader, root) &&
         read_lists (reader, root) && read_defines (reader, get (root, "defines")) &&
         read_declarations (reader, get (root, "inputs"), CLX_STATEMENT_INPUT) &&
         read_declarations (reader, get (root, "buffers"), CLX_STATEMENT_BUFFER) &&
         read_defaults (reader, get (root, "defaults")) &&
         read_stages (reader, get (root, "stages"));
}

static void
clear_source (gpointer source)
{
  g_free (((ClxFileSource *) source)->path);
}

ClxPipelineFile *
clx_pipeline_file_parse (GBytes *bytes, const char *file_name, GError **error)
{
  g_autoptr (ClxPipelineFile) self = g_new0 (ClxPipelineFile, 1);
  g_autofree char *name = g_path_get_basename (file_name);
  guint line = 0;
  g_autoptr (ClxJson) json =
      clx_json_parse (bytes, (ClxJsonQuota){ "stages", CLX_MAX_STAGES }, &line, error);
  Reader reader = { self, json, error };

  self->script = clx_script_new (name, file_name);
  self->sources = g_array_new (FALSE, FALSE, sizeof (ClxFileSource));
  self->include_dirs = g_ptr_array_new_with_free_func (g_free);
  self->options = clx_build_options_new ();
  g_array_set_clear_func (self->sources, clear_source);

  if (json == NULL)
    clx_script_locate_error (self->script, line, error);
  return json != NULL && read_root (&reader, clx_json_get_root (json)) ? g_steal_pointer (&self)
                                                                       : NULL;
}

void
clx_pipeline_file_free (ClxPipelineFile *self)
{
  g_clear_pointer (&self->script, clx_script_free);
  g_array_unref (self->sources);
  g_ptr_array_unref (self->include_dirs);
  g_object_unref (self->options);
  g_free (self);
}
