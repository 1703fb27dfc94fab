#include "clexec/base/clx-declaration-private.h"

static gboolean
refuse (const ClxDeclaration *self, const char *problem, GError **error)
{
  g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "The declaration “%s” %s", self->text, problem);
  return FALSE;
}

/* Ends @text at the first @mark, and returns what followed it, or NULL. */
static char *
cut_at (char *text, char mark)
{
  char *found = strchr (text, mark);

  if (found == NULL)
    return NULL;

  *found = '\0';
  return found + 1;
}

static gboolean
cut_closing (char *text, char bracket)
{
  char *rest = cut_at (text, bracket);

  return rest != NULL && *g_strchug (rest) == '\0';
}

static gboolean
parse_channels (ClxDeclaration *self, const char *word, GError **error)
{
  gboolean is_float = clx_scalar_is_float (self->type.scalar);

  if (g_str_equal (word, "normalized") && !is_float && clx_scalar_get_size (self->type.scalar) <= 2)
    self->channels = CLX_CHANNELS_NORMALIZED;
  else if (g_str_equal (word, "integer") && !is_float)
    self->channels = CLX_CHANNELS_INTEGER;
  else
    return refuse (self,
                   "has a word after the type that does not fit; integer channels may be "
                   "“integer” or, up to 16 bits, “normalized”",
                   error);

  return TRUE;
}

static gboolean
parse_type (ClxDeclaration *self, char *text, GError **error)
{
  char *inner = cut_at (text, '<');
  char *channels;

  if (inner == NULL)
    return clx_element_type_parse (text, &self->type, error);

  if (!g_str_equal (g_strstrip (text), "image") || !cut_closing (inner, '>') ||
      self->axes->len < 2 || self->axes->len > 3)
    return refuse (self, "is no image of two or three axes, like “image<float4>[height, width]”",
                   error);

  self->kind = CLX_DECLARATION_IMAGE;
  channels = cut_at (inner, ',');
  return clx_element_type_parse (inner, &self->type, error) &&
         (channels == NULL || parse_channels (self, g_strstrip (channels), error));
}

static gboolean
parse_axes (ClxDeclaration *self, char *text, GError **error)
{
  if (text != NULL && !cut_closing (text, ']'))
    return refuse (self, "must end in one pair of brackets, like “float[height, width]”", error);

  self->kind = text != NULL ? CLX_DECLARATION_BUFFER : CLX_DECLARATION_SCALAR;
  self->axes = clx_expression_parse_list (text != NULL ? text : "", error);
  if (self->axes == NULL)
    return FALSE;

  if (self->axes->len > CLX_MAX_AXES)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                   "A shape has at most %d axes, but “%s” has %u", CLX_MAX_AXES, self->text,
                   self->axes->len);
      return FALSE;
    }

  return TRUE;
}

ClxDeclaration *
clx_declaration_parse (const char *text, GError **error)
{
  g_autoptr (ClxDeclaration) self = NULL;
  g_autofree char *head = NULL;

  if (strnlen (text, CLX_MAX_EXPRESSION_BYTES + 1) > CLX_MAX_EXPRESSION_BYTES)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                   "A declaration is written in at most %d bytes, but this one has %zu",
                   CLX_MAX_EXPRESSION_BYTES, strlen (text));
      return NULL;
    }

  self = g_new0 (ClxDeclaration, 1);
  self->text = g_strstrip (g_utf8_make_valid (text, -1));
  head = g_strdup (self->text);
  if (!parse_axes (self, cut_at (head, '['), error) || !parse_type (self, head, error))
    return NULL;

  return g_steal_pointer (&self);
}

ClxDeclaration *
clx_declaration_substitute (const ClxDeclaration *self, GHashTable *table, GError **error)
{
  GPtrArray *axes = clx_expression_substitute_list (self->axes, table, error);
  ClxDeclaration *copy;
  GString *text;

  if (axes == NULL)
    return NULL;

  text = g_string_new_len (self->text, (gssize) strcspn (self->text, "["));
  for (guint i = 0; i < axes->len; i++)
    g_string_append_printf (text, "%s%s%s", i == 0 ? "[" : "",
                            clx_expression_get_text (axes->pdata[i]),
                            i + 1 < axes->len ? ", " : "]");

  copy = g_memdup2 (self, sizeof *self);
  copy->text = g_string_free (text, FALSE);
  copy->axes = axes;
  return copy;
}

void
clx_declaration_free (ClxDeclaration *self)
{
  g_free (self->text);
  g_clear_pointer (&self->axes, g_ptr_array_unref);
  g_free (self);
}

gboolean
clx_declaration_evaluate (const ClxDeclaration *self, ClxLookupFunc lookup, gconstpointer data,
                          ClxShape *shape, GError **error)
{
  gsize axes[CLX_MAX_AXES] = { 0 };

  for (guint i = 0; i < self->axes->len; i++)
    if (!clx_expression_evaluate_size (self->axes->pdata[i], lookup, data, &axes[i], error))
      return FALSE;

  return clx_shape_init (shape, self->type, axes, self->axes->len, error);
}
