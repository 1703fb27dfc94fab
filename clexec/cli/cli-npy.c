#include "cli-npy.h"

#include "clexec/base/clx-refuse-private.h"
#include "cli-convert.h"

#define MAGIC "\x93NUMPY"
#define MAGIC_BYTES 6
#define MAX_HEADER_BYTES 65535
#define DATA_ALIGNMENT 64
#define NATIVE_ORDER (G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>')

#define fail(error, ...) clx_refuse (error, CLX_ERROR_PARSE, __VA_ARGS__)

typedef struct
{
  const char *code;
  ClxScalar scalar;
  gboolean is_complex;
} Dtype;

/* The first entry of a scalar is the one that is written. */
static const Dtype dtypes[] = {
  { "i1", CLX_SCALAR_CHAR },        { "u1", CLX_SCALAR_UCHAR },         { "i2", CLX_SCALAR_SHORT },
  { "u2", CLX_SCALAR_USHORT },      { "i4", CLX_SCALAR_INT },           { "u4", CLX_SCALAR_UINT },
  { "i8", CLX_SCALAR_LONG },        { "u8", CLX_SCALAR_ULONG },         { "f2", CLX_SCALAR_HALF },
  { "f4", CLX_SCALAR_FLOAT },       { "f8", CLX_SCALAR_DOUBLE },        { "b1", CLX_SCALAR_UCHAR },
  { "c8", CLX_SCALAR_FLOAT, TRUE }, { "c16", CLX_SCALAR_DOUBLE, TRUE },
};

typedef struct
{
  ClxShape shape; /* a complex number counts as a vector of two */
  gboolean swapped;
  gboolean fortran_order;
} Header;

gboolean
cli_npy_has_magic (GBytes *contents)
{
  gsize size_bytes;
  const char *data = g_bytes_get_data (contents, &size_bytes);

  return size_bytes >= MAGIC_BYTES && memcmp (data, MAGIC, MAGIC_BYTES) == 0;
}

/* The header is a Python dictionary. Returns the first group of @value_pattern after @key. */
static char *
find_value (const char *text, const char *key, const char *value_pattern, GError **error)
{
  g_autofree char *pattern = g_strdup_printf ("['\"]%s['\"]\\s*:\\s*%s", key, value_pattern);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (g_regex_match (regex, text, 0, &match))
    return g_match_info_fetch (match, 1);

  fail (error, "its header has no valid “%s”", key);
  return NULL;
}

static gboolean
parse_dtype (const char *text, Header *header, GError **error)
{
  g_autofree char *descr = find_value (text, "descr", "['\"]?(\\[|[<>|=]?[\\w\\[\\]]+)", error);
  const char *code;

  if (descr == NULL)
    return FALSE;
  if (*descr == '[')
    return fail (error, "it holds records; save each field as a file of its own");

  code = descr + (strchr ("<>|=", *descr) != NULL ? 1 : 0);
  header->swapped = strchr ("<>", *descr) != NULL && *descr != NATIVE_ORDER;
  for (gsize i = 0; i < G_N_ELEMENTS (dtypes); i++)
    if (g_str_equal (code, dtypes[i].code))
      {
        header->shape.type = (ClxElementType){ dtypes[i].scalar, dtypes[i].is_complex ? 2 : 1 };
        return TRUE;
      }

  return fail (error, "OpenCL C has no type for its dtype “%s”", descr);
}

static gboolean
parse_shape (const char *text, Header *header, GError **error)
{
  g_autofree char *tuple = find_value (text, "shape", "\\(([\\d\\sL,]*)\\)", error);
  g_autoptr (GArray) axes = g_array_new (FALSE, FALSE, sizeof (gsize));
  g_auto (GStrv) parts = NULL;

  if (tuple == NULL)
    return FALSE;

  /* Python 2 wrote an L after long integers. */
  parts = g_strsplit (g_strdelimit (tuple, "L", ' '), ",", -1);
  for (char **part = parts; *part != NULL; part++)
    {
      guint64 length;

      if (*g_strstrip (*part) == '\0' && part[1] == NULL)
        break;
      if (!g_ascii_string_to_unsigned (*part, 10, 0, G_MAXSIZE, &length, NULL))
        return fail (error, "its shape has an axis of “%s”", *part);
      g_array_append_vals (axes, &(gsize){ length }, 1);
    }

  return clx_shape_init (&header->shape, header->shape.type, (gsize *) axes->data, axes->len,
                         error);
}

static gboolean
parse_header (const char *text, Header *header, GError **error)
{
  g_autofree char *order = NULL;

  if (!parse_dtype (text, header, error) || !parse_shape (text, header, error))
    return FALSE;

  order = find_value (text, "fortran_order", "(True|False)", error);
  header->fortran_order = g_strcmp0 (order, "True") == 0;
  return order != NULL;
}

static gboolean
read_header (GBytes *contents, Header *header, gsize *data_offset, GError **error)
{
  gsize size_bytes, text_offset;
  const guint8 *data = g_bytes_get_data (contents, &size_bytes);
  g_autofree char *text = NULL;
  guint32 length = 0;

  if (!cli_npy_has_magic (contents))
    return fail (error, "it is not a .npy file");
  if (size_bytes < MAGIC_BYTES + 6)
    return fail (error, "it ends inside its header");
  if (data[MAGIC_BYTES] < 1 || data[MAGIC_BYTES] > 3)
    return fail (error, "it is of .npy version %u; only 1 to 3 are known", data[MAGIC_BYTES]);

  text_offset = MAGIC_BYTES + (data[MAGIC_BYTES] == 1 ? 4 : 6);
  memcpy (&length, data + MAGIC_BYTES + 2, text_offset - MAGIC_BYTES - 2);
  length = GUINT32_FROM_LE (length);
  if (length > MAX_HEADER_BYTES)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                   "its header has %u bytes; the limit is %u", length, MAX_HEADER_BYTES);
      return FALSE;
    }
  if (length > size_bytes - text_offset)
    return fail (error, "it ends inside its header");

  *data_offset = text_offset + length;
  text = g_strndup ((const char *) data + text_offset, length);
  return parse_header (text, header, error);
}

/* Walks the result in C order, and the source with its first axis fastest. */
static void
copy_transposed (const ClxShape *shape, const guint8 *source, guint8 *data)
{
  gsize element_bytes = clx_element_type_get_size (shape->type);
  gsize n_elements = clx_shape_get_n_elements (shape);
  gsize position[CLX_MAX_AXES] = { 0 };
  gsize strides[CLX_MAX_AXES] = { element_bytes };
  gsize offset = 0;

  for (guint axis = 1; axis < shape->n_axes; axis++)
    strides[axis] = strides[axis - 1] * shape->axes[axis - 1];

  for (gsize i = 0; i < n_elements; i++)
    {
      memcpy (data + i * element_bytes, source + offset, element_bytes);
      for (guint axis = shape->n_axes; axis-- > 0;)
        {
          offset += strides[axis];
          if (++position[axis] < shape->axes[axis])
            break;
          offset -= position[axis] * strides[axis];
          position[axis] = 0;
        }
    }
}

static void
swap_bytes (guint8 *data, gsize size_bytes, gsize scalar_bytes)
{
  for (gsize start = 0; start < size_bytes; start += scalar_bytes)
    for (gsize low = start, high = start + scalar_bytes - 1; low < high; low++, high--)
      {
        guint8 byte = data[low];

        data[low] = data[high];
        data[high] = byte;
      }
}

static ClxArray *
make_native (const Header *header, GBytes *stored, GError **error)
{
  const ClxShape *shape = &header->shape;
  gsize size_bytes;
  const guint8 *source = g_bytes_get_data (stored, &size_bytes);
  ClxArray *array;
  guint8 *data;

  if (size_bytes == 0 || (!header->swapped && !header->fortran_order))
    return clx_array_new (clx_element_type_get_name (shape->type), shape->axes, shape->n_axes,
                          stored, error);

  array = cli_array_allocate (shape, &data, error);
  if (array == NULL)
    return NULL;

  if (header->fortran_order)
    copy_transposed (shape, source, data);
  else
    memcpy (data, source, size_bytes);
  if (header->swapped)
    swap_bytes (data, size_bytes, clx_scalar_get_size (shape->type.scalar));
  return array;
}

ClxArray *
cli_npy_decode (GBytes *contents, GError **error)
{
  Header header = { 0 };
  gsize offset = 0, size_bytes;
  g_autoptr (GBytes) stored = NULL;
  g_autoptr (ClxArray) array = NULL;

  if (!read_header (contents, &header, &offset, error))
    return NULL;

  size_bytes = g_bytes_get_size (contents) - offset;
  if (size_bytes != clx_shape_get_size_bytes (&header.shape))
    {
      g_autofree char *shape = clx_shape_to_string (&header.shape);

      fail (error, "its header promises %s, which takes %zu bytes, but %zu follow", shape,
            clx_shape_get_size_bytes (&header.shape), size_bytes);
      return NULL;
    }

  stored = g_bytes_new_from_bytes (contents, offset, size_bytes);
  array = make_native (&header, stored, error);
  return array != NULL ? cli_unpack_vectors (array, error) : NULL;
}

GBytes *
cli_npy_encode_header (ClxArray *array)
{
  ClxShape shape = cli_array_get_shape (array);
  GString *file = g_string_new_len (MAGIC "\1\0\0\0", MAGIC_BYTES + 4);
  const Dtype *dtype = dtypes;
  guint16 length;

  while (dtype->scalar != shape.type.scalar)
    dtype++;

  g_string_append_printf (file, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                          clx_scalar_get_size (dtype->scalar) == 1 ? '|' : NATIVE_ORDER,
                          dtype->code);
  for (guint axis = 0; axis < shape.n_axes; axis++)
    g_string_append_printf (file, axis > 0 ? ", %zu" : "%zu", shape.axes[axis]);
  g_string_append (file, shape.n_axes == 1 ? ",), }" : "), }");
  while ((file->len + 1) % DATA_ALIGNMENT != 0)
    g_string_append_c (file, ' ');
  g_string_append_c (file, '\n');

  length = GUINT16_TO_LE (file->len - MAGIC_BYTES - 4);
  memcpy (file->str + MAGIC_BYTES + 2, &length, sizeof length);
  return g_string_free_to_bytes (file);
}
