#pragma once

/* What a picture file says about its pixels and gdk-pixbuf does not pass on. @pixbuf is what was
 * loaded from @contents. */

#include <gdk-pixbuf/gdk-pixbuf.h>

/* Whether the file has more than the eight bits a channel that were kept. */
gboolean cli_metadata_is_deep (GBytes *contents, GdkPixbuf *pixbuf);

/* Whether the loader multiplies colours by their alpha, as the one for TIFF does. */
gboolean cli_metadata_is_premultiplied (GBytes *contents);

/* Sets the "orientation" option from a PNG's Exif data, as the JPEG and TIFF loaders do. */
void cli_metadata_add_orientation (GBytes *contents, GdkPixbuf *pixbuf);

/* Whether this is a PNG or JPEG file without its closing mark. */
gboolean cli_metadata_lacks_end (GBytes *contents);
