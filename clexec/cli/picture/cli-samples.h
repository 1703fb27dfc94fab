#pragma once

/* The samples of a picture, as another type or with other channels. */

#include "clexec/cli/codec/codec.h"

typedef struct
{
  gboolean rounded;
  gboolean clipped;
  gboolean dropped_channel; /* other than the alpha of an opaque picture */
} CliChanges;

/* One to four channels are grey, grey and alpha, RGB and RGBA; of more, the first are kept.
 * Unsigned integers are floats from 0 to 1, and uchar spans the range of ushort. All other numbers
 * keep their values. */
gboolean cli_samples_convert (CodecPicture *picture, ClxScalar scalar, gsize n_channels,
                              CliChanges *changes, GError **error);

/* Whether an RGBA picture of uchar has colours where it is fully transparent. */
gboolean cli_samples_have_hidden_colours (const CodecPicture *picture);
