#pragma once

/* Pictures, through gdk-pixbuf. @path only names the file in warnings about what is lost. */

#include "cli-convert.h"

#define CLI_NO_PICTURE "is no grey, RGB or RGBA picture of uchar or float; write a .npy file"

/* Whether pixels of @scalar can be read from and written to pictures. */
gboolean cli_picture_takes (ClxScalar scalar);

/* An upright array of scalars, [height, width, n_channels]. One channel is grey, three are RGB
 * and four RGBA; 0 asks for the picture's own. */
ClxArray *cli_picture_decode (GBytes *contents, const char *path, ClxScalar scalar,
                              guint n_channels, GError **error);

/* @array holds scalars, as [height, width] or [height, width, 1, 3 or 4]. */
GBytes *cli_picture_encode (ClxArray *array, const char *path, gboolean jpeg, GError **error);
