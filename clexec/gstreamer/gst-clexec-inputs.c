#include "gst-clexec-inputs.h"

static void
insert (GHashTable *inputs, const char *name, const GValue *value)
{
  g_hash_table_insert (inputs, g_strdup (name), g_boxed_copy (G_TYPE_VALUE, value));
}

static GValue
convert_number (const GValue *value)
{
  return GST_VALUE_HOLDS_FRACTION (value)
             ? *CLX_VALUE ((double) gst_value_get_fraction_numerator (value) /
                           gst_value_get_fraction_denominator (value))
             : *value;
}

/* <1, 0, 0.5> is a vector. Whatever is not GStreamer's own is left for the run to judge. */
static gboolean
insert_field (GHashTable *inputs, const char *name, const GValue *value, GError **error)
{
  g_autoptr (ClxVector) vector = NULL;
  g_autofree GValue *components = NULL;
  guint n_components;

  if (!GST_VALUE_HOLDS_ARRAY (value))
    {
      insert (inputs, name, (GValue[]){ convert_number (value) });
      return TRUE;
    }

  n_components = gst_value_array_get_size (value);
  components = g_new (GValue, n_components);
  for (guint i = 0; i < n_components; i++)
    components[i] = convert_number (gst_value_array_get_value (value, i));

  vector = clx_vector_new (components, n_components, error);
  if (vector == NULL)
    {
      g_prefix_error (error, "Input “%s”: ", name);
      return FALSE;
    }

  insert (inputs, name, CLX_VALUE (vector));
  return TRUE;
}

GHashTable *
gst_clexec_inputs_new (ClxPipeline *pipeline, const GstStructure *given, GError **error)
{
  g_autoptr (GHashTable) inputs = clx_inputs_new (NULL, NULL);
  g_autoptr (GPtrArray) ports = clx_pipeline_list_inputs (pipeline);

  /* A run would take the defaults by itself, but the caps may depend on them. */
  for (guint i = 0; i < ports->len; i++)
    if (clx_port_has_default (ports->pdata[i]))
      insert (inputs, clx_port_get_name (ports->pdata[i]), clx_port_get_default (ports->pdata[i]));

  for (int i = 0; given != NULL && i < gst_structure_n_fields (given); i++)
    {
      const char *name = gst_structure_nth_field_name (given, i);

      if (!insert_field (inputs, name, gst_structure_get_value (given, name), error))
        return NULL;
    }

  return g_steal_pointer (&inputs);
}

GHashTable *
gst_clexec_inputs_add (GHashTable *inputs, const char *name, ClxArray *picture, GError **error)
{
  GHashTableIter iter;
  gpointer key, value;
  GHashTable *all;

  if (g_hash_table_contains (inputs, name))
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "Input “%s” is the video, and takes no other value", name);
      return NULL;
    }

  all = clx_inputs_new (name, CLX_VALUE (picture), NULL);
  g_hash_table_iter_init (&iter, inputs);
  while (g_hash_table_iter_next (&iter, &key, &value))
    insert (all, key, value);
  return all;
}
