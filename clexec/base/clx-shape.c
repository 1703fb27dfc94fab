#include "clexec/base/clx-shape-private.h"

gboolean
clx_shape_init (ClxShape *shape, ClxElementType type, const gsize *axes, gsize n_axes,
                GError **error)
{
  gsize size_bytes = clx_element_type_get_size (type);
  gboolean fits = TRUE;

  if (n_axes > CLX_MAX_AXES)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                   "A shape has at most %d axes, but this one has %zu", CLX_MAX_AXES, n_axes);
      return FALSE;
    }

  *shape = (ClxShape){ .type = type, .n_axes = n_axes };
  for (gsize i = 0; i < n_axes; i++)
    {
      shape->axes[i] = axes[i];
      fits = fits && g_size_checked_mul (&size_bytes, size_bytes, MAX (axes[i], 1));
    }

  if (!fits || size_bytes > G_MAXSSIZE)
    {
      g_autofree char *text = clx_shape_to_string (shape);

      g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
                   "The shape %s is larger than any memory; is one of its sizes negative?", text);
      return FALSE;
    }

  return TRUE;
}

gboolean
clx_shape_parse (ClxShape *shape, const char *element_type, const gsize *axes, gsize n_axes,
                 GError **error)
{
  ClxElementType type;

  return clx_element_type_parse (element_type, &type, error) &&
         clx_shape_init (shape, type, axes, n_axes, error);
}

gsize
clx_shape_get_n_elements (const ClxShape *shape)
{
  gsize count = 1;

  for (guint i = 0; i < shape->n_axes; i++)
    count *= shape->axes[i];

  return count;
}

gsize
clx_shape_get_size_bytes (const ClxShape *shape)
{
  return clx_shape_get_n_elements (shape) * clx_element_type_get_size (shape->type);
}

gboolean
clx_shape_equal (const ClxShape *a, const ClxShape *b)
{
  return clx_element_type_equal (a->type, b->type) && a->n_axes == b->n_axes &&
         memcmp (a->axes, b->axes, a->n_axes * sizeof (gsize)) == 0;
}

char *
clx_shape_to_string (const ClxShape *shape)
{
  GString *text = g_string_new (clx_element_type_get_name (shape->type));

  g_string_append_c (text, '[');
  for (guint i = 0; i < shape->n_axes; i++)
    g_string_append_printf (text, "%s%zu", i > 0 ? ", " : "", shape->axes[i]);
  g_string_append_c (text, ']');

  return g_string_free (text, FALSE);
}

gboolean
clx_shape_regroup (const ClxShape *shape, ClxElementType type, ClxShape *result)
{
  guint from = clx_element_type_get_stored_width (shape->type);
  guint to = clx_element_type_get_stored_width (type);
  ClxShape regrouped = *shape;

  if (shape->type.scalar != type.scalar)
    return FALSE;

  if (from != to)
    {
      if (from == 1 && shape->n_axes > 0 && shape->axes[shape->n_axes - 1] == to)
        regrouped.axes[--regrouped.n_axes] = 0;
      else if (to == 1 && shape->n_axes < CLX_MAX_AXES)
        regrouped.axes[regrouped.n_axes++] = from;
      else
        return FALSE;
    }

  regrouped.type = type;
  *result = regrouped;
  return TRUE;
}

gboolean
clx_shape_holds (const ClxShape *shape, ClxElementType type)
{
  ClxShape regrouped;

  if (shape->type.scalar != type.scalar)
    return FALSE;
  if (shape->type.width == type.width)
    return TRUE;

  /* Vectors of three are padded, so only data that is laid out in fours lines up with them. */
  if (type.width == 3)
    return clx_shape_regroup (shape, type, &regrouped);
  if (shape->type.width == 3)
    return type.width == 4;

  return clx_shape_get_size_bytes (shape) % clx_element_type_get_size (type) == 0;
}
