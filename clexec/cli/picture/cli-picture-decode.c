#include "clexec/base/clx-refuse-private.h"
#include "clexec/cli/cli-convert.h"
#include "cli-codec.h"
#include "cli-losses.h"
#include "cli-picture.h"
#include "cli-samples.h"

#define refuse(error, ...) clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

/* Whether three axes are pages or end in channels. */
static gboolean
settle_axes (CliLayout *layout, const CodecPicture *header, ClxPort *port, GError **error)
{
  const char *type = clx_scalar_get_name (layout->scalar);
  gboolean is_stack = (header->n_file_pages > 1 && header->is_tiff) ||
                      (header->lacks_pages && header->n_channels == 1);
  gboolean has_pages;

  if (layout->n_channels > 4)
    has_pages = layout->n_channels != header->n_channels;
  else if (layout->n_channels > 0)
    has_pages = is_stack && header->n_channels == 1 && header->width == layout->n_channels;
  else if (header->n_channels == 1)
    has_pages = is_stack || layout->ends_like_width;
  else if (is_stack || (header->n_file_pages > 1 && !layout->ends_like_channels))
    return refuse (error,
                   "it has %zu pages of %zu channels, so %s could be the pages in grey or the "
                   "channels of one page; declare %s[pages, h, w, 1], %s[h, w, %zu], or "
                   "%s[pages, h, w, channels] for all",
                   header->n_file_pages, header->n_channels, clx_port_get_declaration (port), type,
                   type, header->n_channels, type);
  else
    has_pages = FALSE;

  cli_layout_settle (layout, has_pages ? CLI_AXES_PAGES : CLI_AXES_ONE_PAGE);
  return TRUE;
}

/* Kernels for photographs count on three channels or four, also in a grey one. */
static gsize
count_channels (const CliLayout *layout, const CodecPicture *picture)
{
  if (layout->n_channels > 0)
    return layout->n_channels;

  if (cli_layout_is_photo (layout) &&
      (picture->scalar == CLX_SCALAR_UCHAR || picture->scalar == CLX_SCALAR_USHORT) &&
      (picture->n_channels == 1 || (picture->n_channels == 2 && !picture->is_tiff)))
    return picture->n_channels + 2;
  return picture->n_channels;
}

static void
tell_losses (const CodecPicture *file, const CliLayout *layout, const CliChanges *changes,
             const char *path)
{
  const char *own = clx_scalar_get_name (file->scalar),
             *type = clx_scalar_get_name (layout->scalar);
  g_autoptr (GString) losses = g_string_new (NULL);

  if (layout->has_channel_axis ? layout->ends_like_width : layout->has_width_before_last)
    cli_losses_add (losses, "its axes are [%s], so the declaration has the width in another place",
                    !layout->has_channel_axis        ? "pages, h, w"
                    : layout->axes == CLI_AXES_PAGES ? "pages, h, w, channels"
                                                     : "h, w, channels");
  if (file->n_pages < file->n_file_pages)
    cli_losses_add (losses,
                    "it has %zu pages, and only the first is read; declare %s[pages, h, w%s]",
                    file->n_file_pages, type, file->n_channels > 1 ? ", channels" : "");
  if (file->lacks_pages)
    cli_losses_add (losses, "it ends before its last page, and only the first is read");
  if (file->n_odd_pages > 0)
    cli_losses_add (losses,
                    "%zu of its pages differ from the first in size, type or orientation, and are "
                    "not read; save them as files of their own",
                    file->n_odd_pages);
  if (file->has_unlisted_pages)
    cli_losses_add (losses, "its pages are stored as one block, and only the first is read; save "
                            "it with a TIFF directory for each page, or as a .npy file");
  if (file->is_animated_png)
    cli_losses_add (losses, "it is an animated PNG, and only the first frame is read; save it as "
                            "TIFF or WebP");
  if (file->is_preview)
    cli_losses_add (losses, "it starts with a preview, as raw photographs do, and only that is "
                            "read; save the full picture as a file of its own");
  if (file->has_false_colours)
    cli_losses_add (losses, "it has an ImageJ lookup table, whose colours are read in place of the "
                            "samples; save it with the table Grays");
  if (file->has_deep_palette)
    cli_losses_add (losses, "its palette has 16 bits, and is read with 8; save it as RGB");
  if (file->is_corrupt)
    cli_losses_add (losses, "some of its data is corrupt, so pixels may be wrong");
  if (file->is_premultiplied)
    cli_losses_add (losses, "its colours are premultiplied by alpha, and are read so, but no "
                            "result is marked so; divide them by alpha in the pipeline");
  if (changes->rounded || changes->clipped)
    cli_losses_add (losses, "its samples are %s, and were %s to fit %s; declare %s", own,
                    !changes->clipped  ? "rounded"
                    : changes->rounded ? "rounded and clipped"
                                       : "clipped",
                    type, own);
  if (changes->dropped_channel)
    cli_losses_add (losses, "it has %s, which the input has no room for; declare %zu channels",
                    file->n_channels > 4                     ? "further channels"
                    : file->n_channels == 2 && file->is_tiff ? "a second channel"
                                                             : "transparency",
                    file->n_channels);
  if (file->converted_from != NULL)
    cli_losses_add (losses,
                    "its colours are %s, and became RGB without a profile; for true colours, "
                    "convert the file first",
                    file->converted_from);
  cli_losses_tell (losses, path);
}

static ClxArray *
wrap (const CodecPicture *picture, const CliLayout *layout, ClxPort *port, GError **error)
{
  const gsize axes[] = { picture->n_pages, picture->height, picture->width, picture->n_channels };
  gsize first = layout->axes == CLI_AXES_PAGES ? 0 : 1;
  gsize end = layout->has_channel_axis || cli_port_get_element_type (port).width > 1 ? 4 : 3;

  return clx_array_new (clx_scalar_get_name (picture->scalar), axes + first, end - first,
                        picture->samples, error);
}

static gboolean
read_file (GBytes *contents, ClxPort *port, CliLayout *layout, CodecPicture *picture,
           GError **error)
{
  const Codec *codec;

  if (layout->axes == CLI_AXES_NO_PICTURE)
    return refuse (error, "it is not a .npy file, and a picture cannot be %s",
                   clx_port_get_declaration (port));

  codec = cli_codec_get (error);
  if (codec == NULL ||
      (layout->axes == CLI_AXES_EITHER &&
       !(codec->read (contents, CODEC_READ_HEADER, picture, error) &&
         settle_axes (layout, picture, port, error))) ||
      !codec->read (contents,
                    layout->axes == CLI_AXES_PAGES ? CODEC_READ_ALL_PAGES : CODEC_READ_FIRST_PAGE,
                    picture, error))
    return FALSE;

  return layout->n_channels <= MAX (4, picture->n_channels) ||
         refuse (error, "it has %zu channels, too few for %s", picture->n_channels,
                 clx_port_get_declaration (port));
}

ClxArray *
cli_picture_decode (GBytes *contents, const char *path, ClxPort *port, CliOrigin *origin,
                    GError **error)
{
  CliLayout layout = cli_layout_of_port (port);
  g_auto (CodecPicture) picture = { 0 };
  CodecPicture file;
  CliChanges changes;

  if (!read_file (contents, port, &layout, &picture, error))
    return NULL;

  file = picture;
  file.samples = NULL;
  if (!cli_samples_convert (&picture, layout.scalar, count_channels (&layout, &picture), &changes,
                            error))
    return NULL;

  tell_losses (&file, &layout, &changes, path);
  picture.metadata = NULL;
  *origin = (CliOrigin){ file, layout.axes == CLI_AXES_PAGES };
  return wrap (&picture, &layout, port, error);
}
