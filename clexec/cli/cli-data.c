#include "cli-data.h"

#include "clexec/base/clx-refuse-private.h"
#include "cli-npy.h"
#include "cli-output.h"
#include "cli-picture.h"

#include <glib/gstdio.h>

#define NO_PICTURE (-1)
#define MIN_MAPPED_BYTES (16 << 20)

CliFormat
cli_format_of_path (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  if (g_str_has_suffix (lower, ".npy"))
    return CLI_FORMAT_NPY;
  if (g_str_has_suffix (lower, ".png"))
    return CLI_FORMAT_PNG;
  if (g_str_has_suffix (lower, ".jpg") || g_str_has_suffix (lower, ".jpeg"))
    return CLI_FORMAT_JPEG;
  return CLI_FORMAT_OTHER;
}

ClxElementType
cli_port_get_element_type (ClxPort *port)
{
  ClxElementType type = { 0 };

  clx_element_type_parse (clx_port_get_element_type (port), &type, NULL);
  return type;
}

/* 0 unless the last axis is a plain number. */
static guint64
read_last_axis (const char *declaration)
{
  char *end;
  guint64 length = g_ascii_strtoull (strrchr (declaration, ',') + 1, &end, 10);

  return end[strspn (end, " \t")] == ']' ? length : 0;
}

/* Channels are a vector's components, as in uchar4[h, w], or a last axis, as in uchar[h, w, 3]. */
static int
count_channels (ClxPort *port)
{
  ClxElementType type = cli_port_get_element_type (port);
  guint n_axes = clx_port_get_n_axes (port);
  guint64 n_channels = type.width;

  if (n_axes == 3 && type.width == 1)
    n_channels = read_last_axis (clx_port_get_declaration (port));
  else if (n_axes != 2)
    return NO_PICTURE;

  if (!cli_picture_takes (type.scalar) || n_channels == 2 || n_channels > 4)
    return NO_PICTURE;
  return (int) n_channels;
}

gboolean
cli_port_takes_pictures (ClxPort *port)
{
  return count_channels (port) != NO_PICTURE;
}

gboolean
cli_data_check_format (const char *path, ClxPort *port, GError **error)
{
  CliFormat format = cli_format_of_path (path);

  return (format != CLI_FORMAT_PNG && format != CLI_FORMAT_JPEG) ||
         cli_port_takes_pictures (port) ||
         clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT, "Cannot write “%s”: %s " CLI_NO_PICTURE,
                     path, clx_port_get_declaration (port));
}

static ClxArray *
decode_picture (GBytes *contents, const char *path, ClxPort *port, GError **error)
{
  ClxElementType type = cli_port_get_element_type (port);
  g_autoptr (ClxArray) array = NULL;

  if (!cli_port_takes_pictures (port))
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "it is not a .npy file, and a picture cannot be %s",
                   clx_port_get_declaration (port));
      return NULL;
    }

  array = cli_picture_decode (contents, path, type.scalar, count_channels (port), error);
  if (array == NULL || type.width > 1 || clx_port_get_n_axes (port) == 3)
    return g_steal_pointer (&array);

  return clx_array_new (clx_array_get_element_type (array), cli_array_get_shape (array).axes, 2,
                        clx_array_get_bytes (array), error);
}

static ClxArray *
decode (GBytes *contents, const char *path, ClxPort *port, GError **error)
{
  ClxElementType type = cli_port_get_element_type (port);
  gboolean is_npy = cli_npy_has_magic (contents) || cli_format_of_path (path) == CLI_FORMAT_NPY;
  g_autoptr (ClxArray) stored =
      is_npy ? cli_npy_decode (contents, error) : decode_picture (contents, path, port, error);
  g_autoptr (ClxArray) converted = NULL;

  /* The library converts a scalar, under the rules for any number. */
  if (stored == NULL || clx_port_get_kind (port) == CLX_PORT_KIND_SCALAR)
    return g_steal_pointer (&stored);

  converted = cli_convert_scalars (stored, type.scalar, error);
  if (converted == NULL || cli_array_get_shape (converted).n_axes <= clx_port_get_n_axes (port))
    return g_steal_pointer (&converted);
  return cli_pack_vectors (converted, type.width, error);
}

/* A large .npy file is mapped, so that it is never copied and need not fit into memory. */
static GBytes *
read_file (const char *path, GError **error)
{
  g_autoptr (GMappedFile) mapped = NULL;
  gsize size_bytes;
  GStatBuf file;
  char *data;

  if (cli_format_of_path (path) == CLI_FORMAT_NPY && g_stat (path, &file) == 0 &&
      S_ISREG (file.st_mode) && file.st_size >= MIN_MAPPED_BYTES)
    mapped = g_mapped_file_new (path, FALSE, NULL);
  if (mapped != NULL)
    return g_mapped_file_get_bytes (mapped);

  return g_file_get_contents (path, &data, &size_bytes, error) ? g_bytes_new_take (data, size_bytes)
                                                               : NULL;
}

ClxArray *
cli_data_load (const char *path, ClxPort *port, GError **error)
{
  g_autoptr (GBytes) contents = read_file (path, error);
  ClxArray *array;

  if (contents == NULL)
    return NULL;

  array = decode (contents, path, port, error);
  if (array == NULL)
    g_prefix_error (error, "Cannot read “%s”: ", path);
  return array;
}

gboolean
cli_data_save (const char *path, ClxArray *array, GError **error)
{
  CliFormat format = cli_format_of_path (path);
  g_autoptr (ClxArray) scalars = cli_unpack_vectors (array, error);
  g_autoptr (GBytes) encoded = NULL;
  GOutputVector pieces[2] = { 0 };

  if (scalars != NULL && format == CLI_FORMAT_NPY)
    encoded = cli_npy_encode_header (scalars);
  else if (scalars != NULL)
    encoded = cli_picture_encode (scalars, path, format == CLI_FORMAT_JPEG, error);

  if (encoded == NULL)
    {
      g_prefix_error (error, "Cannot write “%s”: ", path);
      return FALSE;
    }

  pieces[0].buffer = g_bytes_get_data (encoded, &pieces[0].size);
  if (format == CLI_FORMAT_NPY)
    pieces[1].buffer = g_bytes_get_data (clx_array_get_bytes (scalars), &pieces[1].size);
  return cli_output_write_pieces (path, pieces, G_N_ELEMENTS (pieces), error);
}
