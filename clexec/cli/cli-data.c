#include "cli-data.h"

#include "cli-console.h"
#include "cli-convert.h"
#include "cli-npy.h"
#include "cli-output.h"
#include "picture/cli-codec.h"

#include <glib/gstdio.h>

#define ZIP_MAGIC "PK\3\4"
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
  if (g_str_has_suffix (lower, ".tif") || g_str_has_suffix (lower, ".tiff"))
    return CLI_FORMAT_TIFF;
  if (g_str_has_suffix (lower, ".webp"))
    return CLI_FORMAT_WEBP;
  return CLI_FORMAT_OTHER;
}

static gboolean
is_named_as_data (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autofree char *type = g_content_type_guess (path, NULL, 0, NULL);

  return cli_format_of_path (path) != CLI_FORMAT_OTHER || g_str_has_suffix (lower, ".npz") ||
         g_str_has_prefix (type, "image/");
}

static gboolean
is_photo (const CodecPicture *header, const CliLayout *layout)
{
  return header->scalar == CLX_SCALAR_UCHAR && header->n_channels <= 4 &&
         (!header->is_tiff || layout->axes != CLI_AXES_EITHER ||
          (header->n_file_pages == 1 && header->n_channels != 2));
}

CliKind
cli_data_classify (const char *path, ClxPort *port)
{
  CliFormat format = cli_format_of_path (path);
  CliLayout layout = cli_layout_of_port (port);
  CliKind declared = cli_layout_is_photo (&layout) ? CLI_KIND_PHOTO : CLI_KIND_OTHER;
  g_autoptr (GMappedFile) mapped = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_auto (CodecPicture) header = { 0 };
  g_autoptr (GError) failure = NULL;
  const Codec *codec;

  if ((format == CLI_FORMAT_OTHER || format == CLI_FORMAT_TIFF) &&
      g_file_test (path, G_FILE_TEST_IS_REGULAR))
    mapped = g_mapped_file_new (path, FALSE, NULL);
  contents = mapped != NULL ? g_mapped_file_get_bytes (mapped) : NULL;
  if (contents == NULL || cli_npy_has_magic (contents))
    return declared;

  codec = cli_codec_get (NULL);
  if (codec != NULL && codec->read (contents, CODEC_READ_HEADER, &header, &failure))
    return is_photo (&header, &layout) ? declared : CLI_KIND_OTHER;

  return (codec == NULL || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED)) &&
                 !is_named_as_data (path)
             ? CLI_KIND_NO_DATA
             : declared;
}

gboolean
cli_data_check_format (const char *path, ClxPort *port, GError **error)
{
  CliFormat format = cli_format_of_path (path);

  if (format == CLI_FORMAT_OTHER || format == CLI_FORMAT_NPY ||
      (cli_picture_check_format (format, port, error) && cli_codec_get (error) != NULL))
    return TRUE;

  g_prefix_error (error, "Cannot write “%s”: ", path);
  return FALSE;
}

static ClxArray *
decode_scalars (GBytes *contents, const char *path, ClxPort *port, CliOrigin *origin,
                GError **error)
{
  const char *start = g_bytes_get_region (contents, 1, 0, strlen (ZIP_MAGIC));

  if (start != NULL && memcmp (start, ZIP_MAGIC, strlen (ZIP_MAGIC)) == 0)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE,
                   "it is a ZIP archive, as NumPy's .npz files of several arrays are; unzip it, or "
                   "save one array with numpy.save()");
      return NULL;
    }

  return cli_npy_has_magic (contents) || cli_format_of_path (path) == CLI_FORMAT_NPY
             ? cli_npy_decode (contents, error)
             : cli_picture_decode (contents, path, port, origin, error);
}

static ClxArray *
decode (GBytes *contents, const char *path, ClxPort *port, CliOrigin *origin, GError **error)
{
  ClxElementType type = cli_port_get_element_type (port);
  g_autoptr (ClxArray) stored = decode_scalars (contents, path, port, origin, error);
  g_autoptr (ClxArray) converted = NULL;
  gboolean rounded = FALSE;

  /* The library converts a scalar, under the rules for any number. */
  if (stored == NULL || clx_port_get_kind (port) == CLX_PORT_KIND_SCALAR)
    return g_steal_pointer (&stored);

  converted = cli_convert_scalars (stored, type.scalar, &rounded, error);
  if (converted != NULL && rounded)
    cli_complain ("warning: “%s”: its numbers are %s, and were rounded to fit %s; declare %s, or "
                  "convert the file first",
                  path, clx_array_get_element_type (stored), clx_scalar_get_name (type.scalar),
                  clx_array_get_element_type (stored));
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
cli_data_load (const char *path, ClxPort *port, CliOrigin *origin, GError **error)
{
  g_autoptr (GBytes) contents = read_file (path, error);
  ClxArray *array;

  if (contents == NULL)
    return NULL;

  array = decode (contents, path, port, origin, error);
  if (array == NULL)
    g_prefix_error (error, "Cannot read “%s”: ", path);
  return array;
}

gboolean
cli_data_save (const char *path, ClxArray *array, ClxPort *port, const CliOrigin *origin,
               GError **error)
{
  CliFormat format = cli_format_of_path (path);
  g_autoptr (ClxArray) scalars = cli_unpack_vectors (array, error);
  g_autoptr (GBytes) encoded = NULL;
  GOutputVector pieces[2] = { 0 };

  if (scalars != NULL && format == CLI_FORMAT_NPY)
    encoded = cli_npy_encode_header (scalars);
  else if (scalars != NULL)
    encoded = cli_picture_encode (scalars, path, format, port, origin, error);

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
