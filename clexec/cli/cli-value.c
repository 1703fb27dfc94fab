#include "cli-value.h"

#include "clexec/base/clx-number-private.h"

#include <errno.h>
#include <math.h>

#define MAX_COMPONENTS 16

static gboolean
parse_number (const char *text, ClxNumber *number)
{
  char *end;

  number->kind = CLX_NUMBER_SIGNED;
  if (g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &number->i, NULL))
    return TRUE;

  number->kind = CLX_NUMBER_UNSIGNED;
  if (g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, &number->u, NULL))
    return TRUE;

  number->kind = CLX_NUMBER_REAL;
  number->d = g_ascii_strtod (text, &end);
  return end != text && *end == '\0' && !(errno == ERANGE && isinf (number->d));
}

static gboolean
pack (const ClxNumber *numbers, guint n_numbers, GValue *value, GError **error)
{
  GValue components[MAX_COMPONENTS] = { G_VALUE_INIT };
  ClxVector *vector;

  for (guint i = 0; i < n_numbers; i++)
    components[i] = numbers[i].kind == CLX_NUMBER_SIGNED     ? *CLX_VALUE (numbers[i].i)
                    : numbers[i].kind == CLX_NUMBER_UNSIGNED ? *CLX_VALUE (numbers[i].u)
                                                             : *CLX_VALUE (numbers[i].d);

  if (n_numbers == 1)
    {
      *value = components[0];
      return TRUE;
    }

  vector = clx_vector_new (components, n_numbers, error);
  g_value_take_boxed (g_value_init (value, CLX_TYPE_VECTOR), vector);
  return vector != NULL;
}

gboolean
cli_value_parse (const char *text, const char *element_type, GValue *value, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  guint n_parts = g_strv_length (parts);
  ClxNumber numbers[MAX_COMPONENTS];
  ClxElementType type;
  gboolean valid;

  if (!clx_element_type_parse (element_type, &type, error))
    return FALSE;

  valid = n_parts == 1 || n_parts == type.width;
  for (guint i = 0; valid && i < n_parts; i++)
    valid = parse_number (g_strstrip (parts[i]), &numbers[i]);
  if (valid)
    return pack (numbers, n_parts, value, error);

  if (type.width > 1)
    g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE,
                 "%s takes one number, or %u with commas between them, not “%s”", element_type,
                 type.width, text);
  else
    g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "“%s” is not a number%s", text,
                 n_parts == 2 ? "; write decimals with a point" : "");
  return FALSE;
}
