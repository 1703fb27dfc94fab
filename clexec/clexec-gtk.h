#pragma once

/* clexec-gtk, a library of its own: pictures between clexec and GTK 4. */

#include <clexec/clexec.h>
#include <gdk/gdk.h>

G_BEGIN_DECLS

#define CLX_GTK_TYPE_PAINTABLE (clx_gtk_paintable_get_type ())
CLX_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (ClxGtkPaintable, clx_gtk_paintable, CLX_GTK, PAINTABLE, GObject)

CLX_AVAILABLE_IN_1_1
ClxGtkPaintable *clx_gtk_paintable_new (ClxPreview *preview);
CLX_AVAILABLE_IN_1_1
ClxPreview *clx_gtk_paintable_get_preview (ClxGtkPaintable *self);

CLX_AVAILABLE_IN_1_1
ClxArray *clx_gtk_array_from_pixbuf (GdkPixbuf *pixbuf, GError **error);
CLX_AVAILABLE_IN_1_1
ClxArray *clx_gtk_array_from_texture (GdkTexture *texture, GError **error);
CLX_AVAILABLE_IN_1_1
GdkTexture *clx_gtk_texture_from_array (ClxArray *array, GError **error);

G_END_DECLS
