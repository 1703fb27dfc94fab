#include "clexec/base/clx-property-private.h"

static G_DEFINE_QUARK (ClxProperty, property);

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const ClxProperty *property = g_param_spec_get_qdata (spec, property_quark ());

#define GET(Type) ((Type (*) (GObject *)) property->getter) (object)
  switch (G_TYPE_FUNDAMENTAL (property->type))
    {
    case G_TYPE_STRING:
      g_value_set_string (value, GET (const char *));
      break;
    case G_TYPE_UINT:
      g_value_set_uint (value, GET (guint));
      break;
    case G_TYPE_INT64:
      g_value_set_int64 (value, GET (gint64));
      break;
    case G_TYPE_UINT64:
      g_value_set_uint64 (value, GET (guint64));
      break;
    case CLX_PROPERTY_TYPE_SIZE:
      g_value_set_uint64 (value, GET (gsize));
      break;
    case G_TYPE_ENUM:
      g_value_set_enum (value, GET (int));
      break;
    case G_TYPE_BOXED:
      g_value_set_boxed (value, GET (gconstpointer));
      break;
    default:
      g_value_set_object (value, GET (gpointer));
    }
#undef GET
}

static GParamSpec *
new_spec (const char *name, GType type)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  switch (G_TYPE_FUNDAMENTAL (type))
    {
    case G_TYPE_STRING:
      return g_param_spec_string (name, NULL, NULL, NULL, flags);
    case G_TYPE_UINT:
      return g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, 0, flags);
    case G_TYPE_INT64:
      return g_param_spec_int64 (name, NULL, NULL, G_MININT64, G_MAXINT64, 0, flags);
    case G_TYPE_UINT64:
    case CLX_PROPERTY_TYPE_SIZE:
      return g_param_spec_uint64 (name, NULL, NULL, 0, G_MAXUINT64, 0, flags);
    case G_TYPE_ENUM:
      return g_param_spec_enum (name, NULL, NULL, type, 0, flags);
    case G_TYPE_BOXED:
      return g_param_spec_boxed (name, NULL, NULL, type, flags);
    default:
      return g_param_spec_object (name, NULL, NULL, type, flags);
    }
}

void
clx_install_properties (GObjectClass *klass, const ClxProperty *properties, guint n_properties)
{
  klass->get_property = get_property;
  for (guint i = 0; i < n_properties; i++)
    {
      GParamSpec *spec = new_spec (properties[i].name, properties[i].type);

      g_param_spec_set_qdata_full (spec, property_quark (),
                                   g_memdup2 (&properties[i], sizeof *properties), g_free);
      g_object_class_install_property (klass, i + 1, spec);
    }
}
