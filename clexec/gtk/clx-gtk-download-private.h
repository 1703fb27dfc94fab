#pragma once

#include "clexec/pixels/clx-pixels-private.h"

#include <gdk/gdk.h>

/* Describes the pixels of @texture, at their own depth. The result owns the data. */
GBytes *clx_gtk_download (GdkTexture *texture, ClxPixels *pixels, GError **error);
