#include "clexec/base/clx-expression-private.h"
#include "clexec/base/clx-local-memory.h"
#include "clexec/base/clx-shape-private.h"
#include "clexec/base/clx-vector.h"
#include "clexec/pipeline/describe/clx-json-form-private.h"
#include "clexec/pipeline/describe/clx-pipeline-builder.h"
#include "clexec/pipeline/describe/clx-pipeline-file-private.h"
#include "clexec/runtime/memory/clx-sampler-private.h"

/* Version 1 of the file format. doc/pipeline.schema.json describes the same. */

typedef struct
{
  ClxPipelineFile *file;
  ClxFormCheck *check;
} Reader;

static gboolean read_stages (Reader *reader, ClxJson *list);

static ClxStatement *
add (Reader *reader, ClxJson *node, ClxStatementKind kind, const char *subject, const char *first,
     const char *second)
{
  ClxStatement *statement =
      clx_description_add (reader->file->description, kind, subject, first, second);

  statement->line = node->line;
  return statement;
}

static gboolean
read_vector (Reader *reader, ClxJson *list, GValue *value)
{
  g_autofree GValue *components = g_new0 (GValue, clx_json_count (list));
  ClxVector *vector;

  for (guint i = 0; i < clx_json_count (list); i++)
    if (clx_json_item (list, i)->form & CLX_FORM_NUMBER)
      components[i] = clx_json_item (list, i)->value;
    else
      return clx_form_refuse (reader->check, clx_json_item (list, i),
                              "A list stands for a vector, so it holds only numbers");

  vector = clx_vector_new (components, clx_json_count (list), reader->check->error);
  g_value_take_boxed (g_value_init (value, CLX_TYPE_VECTOR), vector);
  return vector != NULL || clx_form_blame (reader->check, list);
}

static gboolean
read_sampler (Reader *reader, ClxJson *object, GValue *value)
{
  static const ClxFormKey keys[] = { { "normalized_coords", CLX_FORM_BOOLEAN },
                                     { "addressing", CLX_FORM_TEXT },
                                     { "filter", CLX_FORM_TEXT },
                                     { NULL } };
  static const char *const addressings[] = { "clamp_to_edge",   "clamp", "repeat",
                                             "mirrored_repeat", "none",  NULL };
  static const char *const filters[] = { "nearest", "linear", NULL };
  ClxJson *normalized = clx_json_get (object, "normalized_coords");
  ClxSamplerMode mode;
  guint addressing;
  guint filter;

  if (!clx_form_check_keys (reader->check, object, keys, "a sampler") ||
      !clx_form_read_choice (reader->check, object, "addressing", addressings, &addressing) ||
      !clx_form_read_choice (reader->check, object, "filter", filters, &filter))
    return FALSE;

  mode = (ClxSamplerMode){ normalized != NULL && g_value_get_boolean (&normalized->value),
                           addressing, filter };
  g_value_set_boxed (g_value_init (value, CLX_TYPE_SAMPLER_MODE), &mode);
  return clx_sampler_mode_check (mode, reader->check->error) ||
         clx_form_blame (reader->check, object);
}

static gboolean
read_special (Reader *reader, ClxJson *object, GValue *value)
{
  static const ClxFormKey keys[] = { { "buffer", CLX_FORM_TEXT },
                                     { "access", CLX_FORM_TEXT },
                                     { "local", CLX_FORM_TEXT },
                                     { "sampler", CLX_FORM_OBJECT },
                                     { NULL } };
  ClxLocalMemory *local;

  if (!clx_form_check_keys (reader->check, object, keys, "an argument"))
    return FALSE;
  if (clx_json_count (object) != 1U + (clx_json_get (object, "access") != NULL) ||
      (clx_json_get (object, "access") != NULL && clx_json_get (object, "buffer") == NULL))
    return clx_form_refuse (
        reader->check, object,
        "An argument has one of “local”, “sampler” and “buffer”, and only the last goes "
        "with “access”");

  if (clx_json_get (object, "sampler") != NULL)
    return read_sampler (reader, clx_json_get (object, "sampler"), value);
  if (clx_json_get (object, "buffer") != NULL)
    {
      g_value_set_string (g_value_init (value, G_TYPE_STRING),
                          clx_json_get_text (object, "buffer"));
      return TRUE;
    }

  local = clx_local_memory_new (clx_json_get_text (object, "local"), reader->check->error);
  g_value_take_boxed (g_value_init (value, CLX_TYPE_LOCAL_MEMORY), local);
  return local != NULL || clx_form_blame (reader->check, object);
}

static gboolean
read_value (Reader *reader, ClxJson *node, ClxStatement *statement)
{
  g_auto (GValue) value = G_VALUE_INIT;
  ClxForm form = node->form;

  if ((form == CLX_FORM_LIST && !read_vector (reader, node, &value)) ||
      (form == CLX_FORM_OBJECT && !read_special (reader, node, &value)))
    return FALSE;

  clx_statement_add_value (statement, node->items != NULL ? &value : &node->value);
  return TRUE;
}

static gboolean
read_access (Reader *reader, ClxJson *argument, const char *parameter, guint position)
{
  static const char *const accesses[] = { "read_write", "read", "write", NULL };
  ClxStatement *statement;

  if (argument->form != CLX_FORM_OBJECT || clx_json_get (argument, "access") == NULL)
    return TRUE;

  statement = add (reader, argument, CLX_STATEMENT_ACCESS, NULL, parameter, NULL);
  statement->position = position;
  return clx_form_read_choice (reader->check, argument, "access", accesses, &statement->number);
}

static gboolean
read_arguments (Reader *reader, ClxJson *arguments, ClxStatement *stage)
{
  for (guint i = 0; i < clx_json_count (arguments); i++)
    {
      ClxJson *node = clx_json_item (arguments, i);
      ClxStatement *statement =
          node->key != NULL ? add (reader, node, CLX_STATEMENT_ARGUMENT, NULL, node->key, NULL)
                            : stage;

      if (!read_value (reader, node, statement) ||
          !read_access (reader, node, node->key, node->key != NULL ? 0 : i))
        return FALSE;
    }

  return TRUE;
}

/* A size is a string, but may also be written as 64 or ["width", 4]. */
static char *
read_size (Reader *reader, ClxJson *object, const char *key)
{
  ClxJson *node = clx_json_get (object, key);
  gboolean is_list = node->form == CLX_FORM_LIST;
  GString *text;

  if (is_list && !clx_form_check_items (reader->check, node, CLX_FORM_TEXT | CLX_FORM_INTEGER, key))
    return NULL;

  text = g_string_new (NULL);
  for (guint i = 0; i < (is_list ? clx_json_count (node) : 1); i++)
    {
      ClxJson *part = is_list ? clx_json_item (node, i) : node;

      g_string_append (text, i > 0 ? ", " : "");
      if (part->form == CLX_FORM_TEXT)
        g_string_append (text, g_value_get_string (&part->value));
      else
        g_string_append_printf (text, "%" G_GINT64_FORMAT, g_value_get_int64 (&part->value));
    }

  return g_string_free (text, FALSE);
}

static gboolean
read_kernel (Reader *reader, ClxJson *stage, const char *name)
{
  g_autofree char *size = read_size (reader, stage, "size");
  g_autofree char *local = NULL;

  if (size == NULL || !read_arguments (reader, clx_json_get (stage, "args"),
                                       add (reader, stage, CLX_STATEMENT_KERNEL, name, size,
                                            clx_json_get_text (stage, "kernel"))))
    return FALSE;
  if (clx_json_get (stage, "local") == NULL)
    return TRUE;

  local = read_size (reader, stage, "local");
  if (local != NULL)
    add (reader, clx_json_get (stage, "local"), CLX_STATEMENT_LOCAL_SIZE, NULL, local, NULL);
  return local != NULL;
}

static gboolean
read_fill (Reader *reader, ClxJson *stage, const char *name)
{
  return read_value (
      reader, clx_json_get (stage, "value"),
      add (reader, stage, CLX_STATEMENT_FILL, name, clx_json_get_text (stage, "fill"), NULL));
}

static gboolean
read_copy (Reader *reader, ClxJson *stage, const char *name)
{
  add (reader, stage, CLX_STATEMENT_COPY, name, clx_json_get_text (stage, "copy"),
       clx_json_get_text (stage, "into"));
  return TRUE;
}

static gboolean
read_map (Reader *reader, ClxJson *stage, const char *name)
{
  add (reader, stage, CLX_STATEMENT_MAP, name, clx_json_get_text (stage, "map"), NULL);
  return TRUE;
}

static gboolean
read_reduce (Reader *reader, ClxJson *stage, const char *name)
{
  static const char *const reductions[] = { "sum", "min", "max", "argmin", "argmax", NULL };
  ClxJson *axis = clx_json_get (stage, "axis");
  gint64 number = axis != NULL ? g_value_get_int64 (&axis->value) : 0;
  ClxStatement *statement =
      add (reader, stage, CLX_STATEMENT_REDUCE, name, clx_json_get_text (stage, "from"),
           clx_json_get_text (stage, "into"));

  if (number < -CLX_MAX_AXES || number >= CLX_MAX_AXES)
    return clx_form_refuse (reader->check, axis, "“axis” must be from %d to %d", -CLX_MAX_AXES,
                            CLX_MAX_AXES - 1);
  if (axis != NULL)
    add (reader, axis, CLX_STATEMENT_AXIS, NULL, NULL, NULL)->number = (guint) number;

  if (g_strcmp0 (clx_json_get_text (stage, "reduce"), "mean") == 0)
    return clx_form_refuse (reader->check, clx_json_get (stage, "reduce"),
                            "There is no reduction “mean”; take the “sum”, and divide it in a map");

  return clx_form_read_choice (reader->check, stage, "reduce", reductions, &statement->number);
}

static gboolean
read_include (Reader *reader, ClxJson *stage, const char *name)
{
  ClxJson *bindings = clx_json_get (stage, "bind");
  ClxStatement *statement =
      add (reader, stage, CLX_STATEMENT_INCLUDE, name, clx_json_get_text (stage, "pipeline"), NULL);

  for (guint i = 0; i < clx_json_count (bindings); i++)
    {
      ClxJson *node = clx_json_item (bindings, i);

      clx_statement_add_text (statement, node->key);
      if (!clx_form_check (reader->check, node,
                           CLX_FORM_TEXT | CLX_FORM_NUMBER | CLX_FORM_BOOLEAN | CLX_FORM_LIST,
                           "The binding of", node->key) ||
          !read_value (reader, node, statement))
        return FALSE;
    }

  return TRUE;
}

static gboolean
read_rotation (Reader *reader, ClxJson *stage)
{
  ClxJson *swap = clx_json_get (stage, "swap"), *rotate = clx_json_get (stage, "rotate");
  ClxJson *names = swap != NULL ? swap : rotate;
  ClxStatement *statement;

  if (names == NULL)
    return TRUE;
  if (swap != NULL && rotate != NULL)
    return clx_form_refuse (reader->check, rotate, "A loop has “swap” or “rotate”, but not both");
  if (!clx_form_check_items (reader->check, names, CLX_FORM_TEXT, names->key))
    return FALSE;
  if (clx_json_count (names) < 2 || (swap != NULL && clx_json_count (names) > 2))
    return clx_form_refuse (reader->check, names, "“%s” takes two names%s, but has %u", names->key,
                            swap != NULL ? "" : " or more", clx_json_count (names));

  statement = add (reader, names, CLX_STATEMENT_ROTATE, NULL, NULL, NULL);
  for (guint i = 0; i < clx_json_count (names); i++)
    clx_statement_add_value (statement, &clx_json_item (names, i)->value);
  return TRUE;
}

static gboolean
read_condition (Reader *reader, ClxJson *stage)
{
  ClxJson *every = clx_json_get (stage, "check_every");
  ClxJson *first = clx_json_get (stage, "check_first");
  ClxJson *option = every != NULL ? every : first;
  gint64 rounds = every != NULL ? g_value_get_int64 (&every->value) : 1;

  if (clx_json_get (stage, "while") == NULL)
    return option == NULL ||
           clx_form_refuse (reader->check, option, "“%s” goes only with “while”", option->key);
  if (rounds < 1 || rounds > G_MAXUINT)
    return clx_form_refuse (reader->check, every, "“check_every” must be from 1 to %u", G_MAXUINT);

  add (reader, clx_json_get (stage, "while"), CLX_STATEMENT_WHILE, NULL,
       clx_json_get_text (stage, "while"), NULL)
      ->number = rounds;
  if (first != NULL)
    add (reader, first, CLX_STATEMENT_TEST_FIRST, NULL, NULL, NULL)->number =
        g_value_get_boolean (&first->value);
  return TRUE;
}

static gboolean
read_loop (Reader *reader, ClxJson *stage, const char *name)
{
  if (!read_value (reader, clx_json_get (stage, "repeat"),
                   add (reader, stage, CLX_STATEMENT_BEGIN_LOOP, name, NULL, NULL)) ||
      !read_rotation (reader, stage) || !read_condition (reader, stage))
    return FALSE;

  if (clx_json_get (stage, "index") != NULL)
    add (reader, clx_json_get (stage, "index"), CLX_STATEMENT_INDEX, NULL,
         clx_json_get_text (stage, "index"), NULL);
  if (!read_stages (reader, clx_json_get (stage, "stages")))
    return FALSE;

  add (reader, stage, CLX_STATEMENT_END_LOOP, NULL, NULL, NULL);
  return TRUE;
}

/* clang-format off */
#define ANY_STAGE { "name", CLX_FORM_TEXT }, { "after", CLX_FORM_TEXT | CLX_FORM_LIST }, { NULL }
#define SIZE (CLX_FORM_TEXT | CLX_FORM_INTEGER | CLX_FORM_LIST)

/* The first key of each tells the kinds apart. */
static const struct
{
  const char *what;
  gboolean (*read) (Reader *reader, ClxJson *stage, const char *name);
  ClxFormKey keys[11];
} stage_kinds[] = {
  { "a kernel stage", read_kernel,
    { { "kernel", CLX_FORM_TEXT }, { "size", SIZE | CLX_FORM_REQUIRED }, { "local", SIZE },
      { "args", CLX_FORM_LIST | CLX_FORM_OBJECT }, ANY_STAGE } },
  { "a fill", read_fill,
    { { "fill", CLX_FORM_TEXT },
      { "value", CLX_FORM_TEXT | CLX_FORM_NUMBER | CLX_FORM_LIST | CLX_FORM_REQUIRED },
      ANY_STAGE } },
  { "a copy", read_copy,
    { { "copy", CLX_FORM_TEXT }, { "into", CLX_FORM_TEXT | CLX_FORM_REQUIRED }, ANY_STAGE } },
  { "a map", read_map,
    { { "map", CLX_FORM_TEXT }, ANY_STAGE } },
  { "a reduction", read_reduce,
    { { "reduce", CLX_FORM_TEXT }, { "from", CLX_FORM_TEXT | CLX_FORM_REQUIRED },
      { "into", CLX_FORM_TEXT | CLX_FORM_REQUIRED }, { "axis", CLX_FORM_INTEGER }, ANY_STAGE } },
  { "a loop", read_loop,
    { { "repeat", CLX_FORM_TEXT | CLX_FORM_NUMBER },
      { "stages", CLX_FORM_LIST | CLX_FORM_REQUIRED }, { "swap", CLX_FORM_LIST },
      { "rotate", CLX_FORM_LIST }, { "index", CLX_FORM_TEXT }, { "while", CLX_FORM_TEXT },
      { "check_every", CLX_FORM_INTEGER }, { "check_first", CLX_FORM_BOOLEAN }, ANY_STAGE } },
  { "an included pipeline", read_include,
    { { "pipeline", CLX_FORM_TEXT }, { "bind", CLX_FORM_OBJECT }, ANY_STAGE } },
};
/* clang-format on */

/* Most likely the key that says the kind is misspelt. */
static gboolean
refuse_stage (Reader *reader, ClxJson *stage)
{
  g_autoptr (GArray) keys = g_array_new (TRUE, FALSE, sizeof (ClxFormKey));

  for (guint k = 0; k < G_N_ELEMENTS (stage_kinds); k++)
    g_array_append_val (keys, stage_kinds[k].keys[0]);
  for (guint k = 0; k < G_N_ELEMENTS (stage_kinds); k++)
    for (const ClxFormKey *key = &stage_kinds[k].keys[1]; key->name != NULL; key++)
      g_array_append_vals (keys, &(ClxFormKey){ key->name, key->forms & ~CLX_FORM_REQUIRED }, 1);

  return clx_form_check_keys (reader->check, stage, (const ClxFormKey *) keys->data, "a stage") &&
         clx_form_refuse (reader->check, stage,
                          "A stage needs one of “kernel”, “fill”, “copy”, “map”, “reduce”, "
                          "“repeat” and “pipeline”");
}

static gboolean
read_after (Reader *reader, ClxJson *after)
{
  gboolean is_list = after->form == CLX_FORM_LIST;

  if (is_list && !clx_form_check_items (reader->check, after, CLX_FORM_TEXT, "after"))
    return FALSE;

  for (guint i = 0; i < (is_list ? clx_json_count (after) : 1); i++)
    {
      ClxJson *first = is_list ? clx_json_item (after, i) : after;

      add (reader, first, CLX_STATEMENT_AFTER, NULL, g_value_get_string (&first->value), NULL);
    }

  return TRUE;
}

static gboolean
read_stage (Reader *reader, ClxJson *stage)
{
  for (guint k = 0; k < G_N_ELEMENTS (stage_kinds); k++)
    if (clx_json_get (stage, stage_kinds[k].keys[0].name) != NULL)
      return clx_form_check_keys (reader->check, stage, stage_kinds[k].keys, stage_kinds[k].what) &&
             stage_kinds[k].read (reader, stage, clx_json_get_text (stage, "name")) &&
             (clx_json_get (stage, "after") == NULL ||
              read_after (reader, clx_json_get (stage, "after")));

  return refuse_stage (reader, stage);
}

static gboolean
read_stages (Reader *reader, ClxJson *list)
{
  if (!clx_form_check_items (reader->check, list, CLX_FORM_OBJECT, "stages"))
    return FALSE;

  for (guint i = 0; i < clx_json_count (list); i++)
    if (!read_stage (reader, clx_json_item (list, i)))
      return FALSE;

  return TRUE;
}

static gboolean
read_declarations (Reader *reader, ClxJson *object, ClxStatementKind kind)
{
  for (guint i = 0; i < clx_json_count (object); i++)
    {
      ClxJson *node = clx_json_item (object, i);

      if (!clx_form_check (reader->check, node, CLX_FORM_TEXT, "The declaration of", node->key))
        return FALSE;
      add (reader, node, kind, node->key, g_value_get_string (&node->value), NULL);
    }

  return TRUE;
}

static gboolean
read_defaults (Reader *reader, ClxJson *object)
{
  for (guint i = 0; i < clx_json_count (object); i++)
    {
      ClxJson *node = clx_json_item (object, i);

      if (!clx_form_check (reader->check, node, CLX_FORM_NUMBER | CLX_FORM_BOOLEAN | CLX_FORM_LIST,
                           "The default of", node->key) ||
          !read_value (reader, node,
                       add (reader, node, CLX_STATEMENT_DEFAULT, node->key, NULL, NULL)))
        return FALSE;
    }

  return TRUE;
}

static gboolean
read_defines (Reader *reader, ClxJson *object)
{
  for (guint i = 0; i < clx_json_count (object); i++)
    {
      ClxJson *node = clx_json_item (object, i);

      if (!clx_form_check (reader->check, node, CLX_FORM_TEXT | CLX_FORM_NUMBER | CLX_FORM_BOOLEAN,
                           "The define", node->key))
        return FALSE;
      clx_build_options_define (reader->file->options, node->key, &node->value);
    }

  return TRUE;
}

static gboolean
read_lists (Reader *reader, ClxJson *root)
{
  ClxJson *sources = clx_json_get (root, "sources");
  ClxJson *folders = clx_json_get (root, "include_dirs");
  ClxJson *outputs = clx_json_get (root, "outputs");

  if (!clx_form_check_items (reader->check, sources, CLX_FORM_TEXT, "sources") ||
      !clx_form_check_items (reader->check, folders, CLX_FORM_TEXT, "include_dirs") ||
      !clx_form_check_items (reader->check, outputs, CLX_FORM_TEXT, "outputs"))
    return FALSE;

  for (guint i = 0; i < clx_json_count (sources); i++)
    {
      ClxFileSource source = { g_value_dup_string (&clx_json_item (sources, i)->value),
                               clx_json_item (sources, i)->line };

      g_array_append_val (reader->file->sources, source);
    }

  for (guint i = 0; i < clx_json_count (folders); i++)
    g_ptr_array_add (reader->file->include_dirs,
                     g_value_dup_string (&clx_json_item (folders, i)->value));
  for (guint i = 0; i < clx_json_count (outputs); i++)
    add (reader, clx_json_item (outputs, i), CLX_STATEMENT_OUTPUT,
         g_value_get_string (&clx_json_item (outputs, i)->value), NULL, NULL);
  return TRUE;
}

static gboolean
read_name (Reader *reader, ClxJson *root)
{
  const char *name = clx_json_get_text (root, "name");

  if (name == NULL)
    return TRUE;
  if (clx_is_blank (name))
    return clx_form_refuse (reader->check, clx_json_get (root, "name"),
                            "The name of the pipeline is blank");

  g_free (reader->file->description->name);
  reader->file->description->name = g_strdup (name);
  return TRUE;
}

static gboolean
read_root (Reader *reader, ClxJson *root)
{
  static const ClxFormKey keys[] = {
    { "version", CLX_FORM_NUMBER | CLX_FORM_REQUIRED },
    { "name", CLX_FORM_TEXT },
    { "sources", CLX_FORM_LIST },
    { "inputs", CLX_FORM_OBJECT },
    { "defaults", CLX_FORM_OBJECT },
    { "buffers", CLX_FORM_OBJECT },
    { "stages", CLX_FORM_LIST | CLX_FORM_REQUIRED },
    { "outputs", CLX_FORM_LIST | CLX_FORM_REQUIRED },
    { "defines", CLX_FORM_OBJECT },
    { "include_dirs", CLX_FORM_LIST },
    { "$schema", CLX_FORM_TEXT },
    { NULL },
  };
  ClxJson *version = root->form == CLX_FORM_OBJECT ? clx_json_get (root, "version") : NULL;

  if (root->form != CLX_FORM_OBJECT)
    return clx_form_refuse (reader->check, root, "A pipeline file holds one object, in braces");

  /* Ahead of the keys, since a later version may have others. */
  if (version != NULL && (version->form & CLX_FORM_NUMBER) &&
      (version->form == CLX_FORM_REAL ? g_value_get_double (&version->value) != 1
                                      : g_value_get_int64 (&version->value) != 1))
    return clx_form_refuse (reader->check, version,
                            "This clexec reads only version 1 of the format");

  return clx_form_check_keys (reader->check, root, keys, "a pipeline") &&
         read_name (reader, root) && read_lists (reader, root) &&
         read_defines (reader, clx_json_get (root, "defines")) &&
         read_declarations (reader, clx_json_get (root, "inputs"), CLX_STATEMENT_INPUT) &&
         read_declarations (reader, clx_json_get (root, "buffers"), CLX_STATEMENT_BUFFER) &&
         read_defaults (reader, clx_json_get (root, "defaults")) &&
         read_stages (reader, clx_json_get (root, "stages"));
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
  ClxFormCheck check = { .error = error };
  g_autoptr (ClxJson) json =
      clx_json_parse (bytes, (ClxJsonQuota){ "stages", CLX_MAX_STAGES }, &check.line, error);

  self->description = clx_description_new (name, file_name);
  self->sources = g_array_new (FALSE, FALSE, sizeof (ClxFileSource));
  self->include_dirs = g_ptr_array_new_with_free_func (g_free);
  self->options = clx_build_options_new ();
  g_array_set_clear_func (self->sources, clear_source);

  if (json != NULL && read_root (&(Reader){ self, &check }, json))
    return g_steal_pointer (&self);

  clx_locate_error (self->description->file_name, check.line, error);
  return NULL;
}

void
clx_pipeline_file_free (ClxPipelineFile *self)
{
  g_clear_pointer (&self->description, clx_description_unref);
  g_array_unref (self->sources);
  g_ptr_array_unref (self->include_dirs);
  g_object_unref (self->options);
  g_free (self);
}
