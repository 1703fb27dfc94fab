#include "clexec/base/clx-element-type-private.h"

#define FAMILY(name)                                                                               \
  {                                                                                                \
    name, name "2", name "3", name "4", name "8", name "16"                                        \
  }

static const guint8 widths[] = { 1, 2, 3, 4, 8, 16 };

static const struct
{
  const char *names[G_N_ELEMENTS (widths)];
  guint8 size_bytes;
  gboolean is_signed;
} scalars[CLX_N_SCALARS] = {
  [CLX_SCALAR_NONE] = { FAMILY ("void"), 0, FALSE },
  [CLX_SCALAR_CHAR] = { FAMILY ("char"), 1, TRUE },
  [CLX_SCALAR_UCHAR] = { FAMILY ("uchar"), 1, FALSE },
  [CLX_SCALAR_SHORT] = { FAMILY ("short"), 2, TRUE },
  [CLX_SCALAR_USHORT] = { FAMILY ("ushort"), 2, FALSE },
  [CLX_SCALAR_INT] = { FAMILY ("int"), 4, TRUE },
  [CLX_SCALAR_UINT] = { FAMILY ("uint"), 4, FALSE },
  [CLX_SCALAR_LONG] = { FAMILY ("long"), 8, TRUE },
  [CLX_SCALAR_ULONG] = { FAMILY ("ulong"), 8, FALSE },
  [CLX_SCALAR_HALF] = { FAMILY ("half"), 2, TRUE },
  [CLX_SCALAR_FLOAT] = { FAMILY ("float"), 4, TRUE },
  [CLX_SCALAR_DOUBLE] = { FAMILY ("double"), 8, TRUE },
};

static const struct
{
  const char *name;
  ClxScalar scalar;
} long_spellings[] = {
  { "signed char", CLX_SCALAR_CHAR },      { "unsigned char", CLX_SCALAR_UCHAR },
  { "unsigned short", CLX_SCALAR_USHORT }, { "unsigned", CLX_SCALAR_UINT },
  { "unsigned int", CLX_SCALAR_UINT },     { "unsigned long", CLX_SCALAR_ULONG },
};

const char *
clx_scalar_get_name (ClxScalar scalar)
{
  return scalars[scalar].names[0];
}

gsize
clx_scalar_get_size (ClxScalar scalar)
{
  return scalars[scalar].size_bytes;
}

gboolean
clx_scalar_is_float (ClxScalar scalar)
{
  return scalar >= CLX_SCALAR_HALF;
}

gboolean
clx_scalar_is_signed (ClxScalar scalar)
{
  return scalars[scalar].is_signed;
}

gboolean
clx_element_type_parse (const char *text, ClxElementType *type, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdup (text));

  for (guint scalar = CLX_SCALAR_CHAR; scalar < CLX_N_SCALARS; scalar++)
    for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
      if (g_str_equal (name, scalars[scalar].names[i]))
        {
          *type = (ClxElementType){ scalar, widths[i] };
          return TRUE;
        }

  for (guint i = 0; i < G_N_ELEMENTS (long_spellings); i++)
    if (g_str_equal (name, long_spellings[i].name))
      {
        *type = (ClxElementType){ long_spellings[i].scalar, 1 };
        return TRUE;
      }

  g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE,
               "“%s” is not an element type; write it as in OpenCL C, such as “float”, “uchar4” "
               "or “long”",
               text);
  return FALSE;
}

const char *
clx_element_type_get_name (ClxElementType type)
{
  for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
    if (widths[i] == type.width)
      return scalars[type.scalar].names[i];

  return clx_scalar_get_name (CLX_SCALAR_NONE);
}
