#include "clexec/base/clx-declaration-private.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static gboolean
look_up (const char *name, gint64 *value, gconstpointer data, GError **error)
{
  static const gint64 values[] = { 0, 1, -1, 1000, G_MAXINT64, G_MININT64 };

  g_assert (clx_is_name (name));
  *value = values[g_str_hash (name) % G_N_ELEMENTS (values)];
  return TRUE;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autofree char *text = g_strndup ((const char *) data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxDeclaration) declaration = clx_declaration_parse (text, &error);
  ClxShape shape;

  if (declaration != NULL && clx_declaration_evaluate (declaration, look_up, NULL, &shape, &error))
    g_assert (error == NULL && clx_shape_get_size_bytes (&shape) <= G_MAXSSIZE);
  else
    g_assert (error != NULL && g_utf8_validate (error->message, -1, NULL));

  return 0;
}
