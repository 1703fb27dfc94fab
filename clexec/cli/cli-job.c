#include "cli-job.h"

#include "clexec/base/clx-suggest-private.h"
#include "cli-console.h"
#include "cli-data.h"
#include "cli-value.h"

CliBinding *
cli_binding_new (const char *name, const char *text)
{
  CliBinding *self = g_new (CliBinding, 1);

  *self = (CliBinding){ g_strdup (name), g_strdup (text) };
  return self;
}

static void
binding_free (CliBinding *self)
{
  g_clear_pointer (&self->port, clx_port_unref);
  cli_origin_clear (&self->origin);
  g_free (self->name);
  g_free (self->text);
  g_free (self);
}

static gboolean
is_binding (const char *word)
{
  return g_regex_match_simple ("^[^-/=][^/=]*=", word, G_REGEX_RAW, 0) &&
         !g_file_test (word, G_FILE_TEST_EXISTS);
}

void
cli_bindings_spread (GStrv *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) given = *arguments;
  const char *option = NULL;

  for (char **word = given; *word != NULL; word++)
    {
      if (g_str_equal (*word, "--in") || g_str_equal (*word, "--out"))
        option = *word;
      else if (!is_binding (*word))
        option = NULL;
      else if (option != NULL && word[-1] != option)
        g_strv_builder_add (builder, option);
      g_strv_builder_add (builder, *word);
    }

  *arguments = g_strv_builder_end (builder);
}

GPtrArray *
cli_bindings_parse (const char *option, GStrv values, GError **error)
{
  g_autoptr (GPtrArray) bindings = g_ptr_array_new_with_free_func ((GDestroyNotify) binding_free);

  for (; values != NULL && *values != NULL; values++)
    {
      g_auto (GStrv) parts = g_strsplit (*values, "=", 2);

      if (g_strv_length (parts) != 2 || *parts[0] == '\0' || *parts[1] == '\0')
        {
          cli_usage_error (error, "%s takes NAME=FILE, not “%s”", option, *values);
          return NULL;
        }
      g_ptr_array_add (bindings, cli_binding_new (parts[0], parts[1]));
    }

  return g_steal_pointer (&bindings);
}

static gboolean
resolve (CliBinding *binding, GPtrArray *ports, const char *what, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, ports->len + 1);
  g_autofree char *hint = NULL;

  for (guint i = 0; i < ports->len; i++)
    {
      names[i] = clx_port_get_name (ports->pdata[i]);
      if (g_str_equal (names[i], binding->name))
        {
          binding->port = clx_port_ref (ports->pdata[i]);
          return TRUE;
        }
    }

  hint = clx_suggest (binding->name, names);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "The pipeline has no %s “%s”%s", what,
               binding->name, hint);
  return FALSE;
}

gboolean
cli_bindings_resolve (GPtrArray *bindings, GPtrArray *ports, const char *what, GError **error)
{
  for (guint i = 0; i < bindings->len; i++)
    if (!resolve (bindings->pdata[i], ports, what, error))
      return FALSE;
  return TRUE;
}

gboolean
cli_bindings_blame (GPtrArray *inputs, GError **error)
{
  for (guint i = 0; i < inputs->len && error != NULL; i++)
    {
      const CliBinding *input = inputs->pdata[i];
      g_autofree char *subject = g_strdup_printf ("Input “%s” ", input->name);

      if (g_str_has_prefix ((*error)->message, subject) &&
          g_file_test (input->text, G_FILE_TEST_EXISTS))
        g_prefix_error (error, "“%s”: ", input->text);
    }

  return FALSE;
}

ClxContext *
cli_open_device (const char *index_or_name, GCancellable *cancellable, GError **error)
{
  g_autoptr (ClxDevice) device = index_or_name != NULL ? clx_device_find (index_or_name, error)
                                                       : clx_device_get_default (error);

  return device != NULL ? clx_context_new (device, cancellable, error) : NULL;
}

ClxPipeline *
cli_open_pipeline (ClxContext *context, const char *path, gboolean fusion,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (ClxExecutionEngine) engine = clx_execution_engine_new (context);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  ClxPipeline *pipeline = clx_pipeline_new_from_file (engine, file, cancellable, error);

  if (pipeline != NULL && !fusion)
    clx_pipeline_set_fusion (pipeline, FALSE);
  return pipeline;
}

void
cli_inputs_set (GHashTable *inputs, const char *name, const GValue *value)
{
  g_hash_table_insert (inputs, g_strdup (name), g_boxed_copy (G_TYPE_VALUE, value));
}

static gboolean
load_value (CliBinding *binding, GValue *value, GError **error)
{
  gboolean is_scalar = clx_port_get_kind (binding->port) == CLX_PORT_KIND_SCALAR;
  g_autoptr (ClxArray) array = NULL;

  if (is_scalar && cli_format_of_path (binding->text) != CLI_FORMAT_NPY)
    return cli_value_parse (binding->text, clx_port_get_element_type (binding->port), value, error);

  array = cli_data_load (binding->text, binding->port, &binding->origin, error);
  if (array == NULL)
    return FALSE;

  g_value_set_boxed (g_value_init (value, CLX_TYPE_ARRAY), array);
  return TRUE;
}

gboolean
cli_inputs_load (GHashTable *inputs, CliBinding *binding, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (g_hash_table_contains (inputs, binding->name))
    return cli_usage_error (error, "Input “%s” is given twice", binding->name);

  if (!load_value (binding, &value, error))
    {
      g_prefix_error (error, "Input “%s”: ", binding->name);
      return FALSE;
    }

  cli_inputs_set (inputs, binding->name, &value);
  return TRUE;
}
