#include "clexec/base/clx-refuse-private.h"
#include "clexec/cli/cli-convert.h"
#include "cli-codec.h"
#include "cli-losses.h"
#include "cli-picture.h"
#include "cli-samples.h"

#define MAX_WEBP_SIDE 16383
#define MAX_JPEG_SIDE 65500

#define refuse(error, ...) clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

static const char *const format_names[] = {
  [CLI_FORMAT_PNG] = "PNG",
  [CLI_FORMAT_JPEG] = "JPEG",
  [CLI_FORMAT_TIFF] = "TIFF",
  [CLI_FORMAT_WEBP] = "WebP",
};

static gboolean
check_layout (CliFormat format, const CliLayout *layout, const char *declaration, GError **error)
{
  ClxScalar scalar = layout->scalar;

  if (layout->axes == CLI_AXES_NO_PICTURE || scalar == CLX_SCALAR_LONG ||
      scalar == CLX_SCALAR_ULONG)
    return refuse (error, "%s is no picture; write a .npy file", declaration);

  return format == CLI_FORMAT_TIFF ||
         (layout->axes != CLI_AXES_PAGES && layout->n_channels <= 4 &&
          (scalar == CLX_SCALAR_UCHAR || scalar == CLX_SCALAR_USHORT ||
           clx_scalar_is_float (scalar))) ||
         refuse (error,
                 "%s is no grey, RGB or RGBA picture of uchar, ushort or floats; write a .tif or "
                 ".npy file",
                 declaration);
}

gboolean
cli_picture_check_format (CliFormat format, ClxPort *port, GError **error)
{
  CliLayout layout = cli_layout_of_port (port);

  return check_layout (format, &layout, clx_port_get_declaration (port), error);
}

/* Only TIFF has pages. There a result is taken as its input was, if it still ends alike. */
static gboolean
settle_axes (CliLayout *layout, const ClxShape *shape, CliFormat format, const CliOrigin *origin,
             GError **error)
{
  const CodecPicture *input = &origin->header;
  const char *type = clx_scalar_get_name (layout->scalar);
  gsize last = shape->axes[2];
  gboolean has_pages;

  if (format != CLI_FORMAT_TIFF)
    has_pages = FALSE;
  else if (origin->is_stack && last == input->width)
    has_pages = TRUE;
  else if (!origin->is_stack && input->n_channels > 0 && (last == input->n_channels || last <= 4))
    has_pages = layout->ends_like_width;
  else if (layout->ends_like_channels || layout->ends_like_width || last > 4)
    has_pages = !layout->ends_like_channels;
  else
    return refuse (
        error,
        "%s[%zu, %zu, %zu] could be %zu grey pages, or one page of %zu channels; declare "
        "%s[pages, h, w] or %s[h, w, channels]",
        type, shape->axes[0], shape->axes[1], last, shape->axes[0], last, type, type);

  cli_layout_settle (layout, has_pages ? CLI_AXES_PAGES : CLI_AXES_ONE_PAGE);
  return TRUE;
}

static gboolean
describe (ClxArray *array, CliFormat format, ClxPort *port, const CliOrigin *origin,
          CodecPicture *picture, GError **error)
{
  ClxShape shape = cli_array_get_shape (array);
  g_autofree char *declaration = clx_shape_to_string (&shape);
  CliLayout layout = cli_layout_of_port (port);
  const gsize *axis = shape.axes;
  gsize max_side = format == CLI_FORMAT_WEBP   ? MAX_WEBP_SIDE
                   : format == CLI_FORMAT_JPEG ? MAX_JPEG_SIDE
                                               : G_MAXSIZE;

  if (layout.axes == CLI_AXES_EITHER && !settle_axes (&layout, &shape, format, origin, error))
    return FALSE;
  if (layout.has_channel_axis)
    layout.n_channels = shape.axes[shape.n_axes - 1];
  if (!check_layout (format, &layout, declaration, error))
    return FALSE;

  picture->n_pages = layout.axes == CLI_AXES_PAGES ? *axis++ : 1;
  picture->height = axis[0];
  picture->width = axis[1];
  picture->n_channels = layout.n_channels;
  picture->scalar = layout.scalar;
  picture->samples = g_bytes_ref (clx_array_get_bytes (array));
  g_set_object (&picture->metadata, origin->header.metadata);

  if (clx_shape_get_n_elements (&shape) == 0)
    return refuse (error, "%s has no pixels; write a .npy file", declaration);
  if (MAX (picture->height, picture->width) > max_side)
    return refuse (error,
                   "%s has at most %zu pixels a side, too few for %s; write a .png or .tif file",
                   format_names[format], max_side, declaration);
  return picture->n_pages * picture->height * picture->width <= CODEC_MAX_PIXELS ||
         refuse (error, "%s has more than %d pixels; write a .npy file", declaration,
                 CODEC_MAX_PIXELS);
}

static gsize
get_input_sample_bytes (const CliOrigin *origin)
{
  return origin->header.scalar != CLX_SCALAR_NONE ? clx_scalar_get_size (origin->header.scalar) : 1;
}

/* Floats get the depth of the picture that they came from. */
static ClxScalar
choose_scalar (ClxScalar scalar, CliFormat format, const CliOrigin *origin)
{
  gboolean is_deep = scalar == CLX_SCALAR_USHORT ||
                     (clx_scalar_is_float (scalar) && get_input_sample_bytes (origin) > 1);

  if (format == CLI_FORMAT_TIFF)
    return scalar == CLX_SCALAR_HALF ? CLX_SCALAR_FLOAT : scalar;
  return format == CLI_FORMAT_PNG && is_deep ? CLX_SCALAR_USHORT : CLX_SCALAR_UCHAR;
}

/* Grey of 8 bits is saved as RGB, unless that would cost its profile. */
static gsize
choose_channels (gsize n_channels, ClxScalar scalar, CliFormat format, const CliOrigin *origin)
{
  gboolean stays_grey = n_channels < 3 && format != CLI_FORMAT_WEBP &&
                        (scalar == CLX_SCALAR_USHORT || origin->header.has_grey_profile ||
                         (n_channels == 2 && format == CLI_FORMAT_PNG));

  if (format == CLI_FORMAT_TIFF)
    return n_channels;
  return (stays_grey ? 1 : 3) + (n_channels % 2 == 0 && format != CLI_FORMAT_JPEG ? 1 : 0);
}

static gboolean
fit_format (CodecPicture *picture, CliFormat format, const CliOrigin *origin, GString *losses,
            GError **error)
{
  ClxScalar scalar = choose_scalar (picture->scalar, format, origin);
  gsize sample_bytes = clx_scalar_get_size (scalar);
  gboolean has_more_bits =
      picture->scalar == CLX_SCALAR_USHORT || get_input_sample_bytes (origin) > sample_bytes;
  CliChanges changes;

  if (!cli_samples_convert (picture, scalar,
                            choose_channels (picture->n_channels, scalar, format, origin), &changes,
                            error))
    return FALSE;

  if (changes.clipped)
    cli_losses_add (losses, "values outside 0 to 1 were clipped; a .tif or .npy file keeps them");
  if (changes.rounded && has_more_bits)
    cli_losses_add (losses, "values were rounded to %s's %zu bits; a .tif or .npy file keeps them",
                    format_names[format], 8 * sample_bytes);
  if (changes.dropped_channel)
    cli_losses_add (losses, "JPEG has no transparency; a PNG file keeps it");
  if (format == CLI_FORMAT_WEBP && cli_samples_have_hidden_colours (picture))
    cli_losses_add (losses,
                    "WebP drops the colours of fully transparent pixels; a PNG file keeps them");
  return TRUE;
}

GBytes *
cli_picture_encode (ClxArray *array, const char *path, CliFormat format, ClxPort *port,
                    const CliOrigin *origin, GError **error)
{
  const Codec *codec = cli_codec_get (error);
  g_autoptr (GString) losses = g_string_new (NULL);
  g_auto (CodecPicture) picture = { 0 };
  CodecDropped dropped = { FALSE };
  GBytes *contents;

  if (codec == NULL || !describe (array, format, port, origin, &picture, error) ||
      !fit_format (&picture, format, origin, losses, error))
    return NULL;

  contents = codec->write (&picture, format, &dropped, error);
  if (dropped.profile)
    cli_losses_add (losses,
                    "the input's colour profile is not for these channels, and was left out; "
                    "declare the input's own, or give --strip");
  if (dropped.exif)
    cli_losses_add (losses,
                    "the input's Exif data was left out; a PNG, JPEG or WebP file keeps it");
  if (dropped.iptc)
    cli_losses_add (losses,
                    "the input's IPTC data was left out; it is kept only from JPEG to JPEG");
  if (dropped.tiff_exif)
    cli_losses_add (losses, "the Exif data of a TIFF input is not read, and was left out; copy it "
                            "with exiftool, or give --strip");
  if (contents != NULL)
    cli_losses_tell (losses, path);
  return contents;
}
