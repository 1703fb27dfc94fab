#include "clexec/clexec-gtk.h"

/**
 * ClxGtkPaintable:
 *
 * Shows the latest picture of a [class@Clx.Preview], in a `GtkPicture` or wherever else GTK takes
 * a [iface@Gdk.Paintable].
 *
 * Its size is that of the picture, or of the preview's region. Until the first picture it is empty
 * and has no size, and after a run that failed it keeps the last one. The output must be one that
 * [func@texture_from_array] takes; if not, the preview emits [signal@Clx.Preview::failed].
 *
 * Use it in GTK's thread, which must be the preview's too.
 *
 * Since: 1.1
 */

struct _ClxGtkPaintable
{
  GObject parent_instance;

  ClxPreview *preview;
  GdkPaintable *image; /* a texture, or empty */
};

enum
{
  PROP_PREVIEW = 1,
};

static void paintable_iface_init (GdkPaintableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (ClxGtkPaintable, clx_gtk_paintable, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GDK_TYPE_PAINTABLE, paintable_iface_init))

static void
clx_gtk_paintable_snapshot (GdkPaintable *paintable, GdkSnapshot *snapshot, double width,
                            double height)
{
  gdk_paintable_snapshot (CLX_GTK_PAINTABLE (paintable)->image, snapshot, width, height);
}

static GdkPaintable *
clx_gtk_paintable_get_current_image (GdkPaintable *paintable)
{
  return g_object_ref (CLX_GTK_PAINTABLE (paintable)->image);
}

static int
get_width (GdkPaintable *paintable)
{
  return gdk_paintable_get_intrinsic_width (CLX_GTK_PAINTABLE (paintable)->image);
}

static int
get_height (GdkPaintable *paintable)
{
  return gdk_paintable_get_intrinsic_height (CLX_GTK_PAINTABLE (paintable)->image);
}

static void
paintable_iface_init (GdkPaintableInterface *iface)
{
  iface->snapshot = clx_gtk_paintable_snapshot;
  iface->get_current_image = clx_gtk_paintable_get_current_image;
  iface->get_intrinsic_width = get_width;
  iface->get_intrinsic_height = get_height;
}

static void
show (ClxGtkPaintable *self, ClxArray *array)
{
  GdkPaintable *paintable = GDK_PAINTABLE (self);
  int old_width = get_width (paintable), old_height = get_height (paintable);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkTexture) texture = clx_gtk_texture_from_array (array, &error);

  if (texture == NULL)
    {
      g_prefix_error (&error, "Output “%s”: ", clx_preview_get_output (self->preview));
      g_signal_emit_by_name (self->preview, "failed", error);
      return;
    }

  g_set_object (&self->image, GDK_PAINTABLE (texture));
  if (get_width (paintable) != old_width || get_height (paintable) != old_height)
    gdk_paintable_invalidate_size (paintable);
  gdk_paintable_invalidate_contents (paintable);
}

static void
clx_gtk_paintable_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, CLX_GTK_PAINTABLE (object)->preview);
}

static void
clx_gtk_paintable_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  ClxGtkPaintable *self = CLX_GTK_PAINTABLE (object);

  self->preview = g_value_dup_object (value);
  if (self->preview == NULL)
    return;

  g_signal_connect_object (self->preview, "updated", G_CALLBACK (show), self, G_CONNECT_SWAPPED);
  if (clx_preview_get_array (self->preview) != NULL)
    show (self, clx_preview_get_array (self->preview));
}

static void
clx_gtk_paintable_finalize (GObject *object)
{
  ClxGtkPaintable *self = CLX_GTK_PAINTABLE (object);

  g_clear_object (&self->preview);
  g_clear_object (&self->image);

  G_OBJECT_CLASS (clx_gtk_paintable_parent_class)->finalize (object);
}

static void
clx_gtk_paintable_class_init (ClxGtkPaintableClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = clx_gtk_paintable_finalize;
  object_class->get_property = clx_gtk_paintable_get_property;
  object_class->set_property = clx_gtk_paintable_set_property;

  /**
   * ClxGtkPaintable:preview:
   *
   * The preview whose pictures are shown.
   *
   * Since: 1.1
   */
  g_object_class_install_property (
      object_class, PROP_PREVIEW,
      g_param_spec_object ("preview", NULL, NULL, CLX_TYPE_PREVIEW,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
clx_gtk_paintable_init (ClxGtkPaintable *self)
{
  self->image = gdk_paintable_new_empty (0, 0);
}

/**
 * clx_gtk_paintable_new:
 * @preview: a preview whose output is a picture
 *
 * Makes a paintable that follows @preview, and keeps it alive.
 *
 * Returns: (transfer full): the paintable
 * Since: 1.1
 */
ClxGtkPaintable *
clx_gtk_paintable_new (ClxPreview *preview)
{
  g_return_val_if_fail (CLX_IS_PREVIEW (preview), NULL);

  return g_object_new (CLX_GTK_TYPE_PAINTABLE, "preview", preview, NULL);
}

/**
 * clx_gtk_paintable_get_preview:
 * @self: a paintable
 *
 * Gets the preview whose pictures are shown.
 *
 * Returns: (transfer none) (nullable): the preview; %NULL if @self was constructed without one
 * Since: 1.1
 */
ClxPreview *
clx_gtk_paintable_get_preview (ClxGtkPaintable *self)
{
  g_return_val_if_fail (CLX_GTK_IS_PAINTABLE (self), NULL);

  return self->preview;
}
