#include "gst-clexec-picture.h"

static const GstClexecFormat formats[] = {
  { GST_VIDEO_FORMAT_RGBA, CLX_SCALAR_UCHAR, 4, 4 },
  { GST_VIDEO_FORMAT_RGB, CLX_SCALAR_UCHAR, 3, 3 },
  { GST_VIDEO_FORMAT_RGBx, CLX_SCALAR_UCHAR, 3, 4 },
  { GST_VIDEO_FORMAT_GRAY8, CLX_SCALAR_UCHAR, 1, 1 },
#if G_BYTE_ORDER == G_LITTLE_ENDIAN
  { GST_VIDEO_FORMAT_RGBA64_LE, CLX_SCALAR_USHORT, 4, 4 },
  { GST_VIDEO_FORMAT_GRAY16_LE, CLX_SCALAR_USHORT, 1, 1 },
#else
  { GST_VIDEO_FORMAT_RGBA64_BE, CLX_SCALAR_USHORT, 4, 4 },
  { GST_VIDEO_FORMAT_GRAY16_BE, CLX_SCALAR_USHORT, 1, 1 },
#endif
};

const GstClexecFormat *
gst_clexec_format_find (GstVideoFormat video_format)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].video_format == video_format)
      return &formats[i];

  return NULL;
}

guint
gst_clexec_picture_count_channels (const GstClexecPicture *self, const GstClexecFormat *format)
{
  const GPtrArray *axes = self->declaration->axes;
  gsize length;

  if (axes->len == 2)
    return self->declaration->type.width;
  if (clx_expression_get_names (axes->pdata[2])[0] != NULL)
    return format->n_channels;
  return clx_expression_evaluate_size (axes->pdata[2], NULL, NULL, &length, NULL) && length <= 4
             ? length
             : 0;
}

guint
gst_clexec_picture_count_stored_channels (const GstClexecPicture *self,
                                          const GstClexecFormat *format)
{
  return self->declaration->axes->len == 2
             ? clx_element_type_get_stored_width (self->declaration->type)
             : gst_clexec_picture_count_channels (self, format);
}

gboolean
gst_clexec_picture_matches (const GstClexecPicture *self, const GstClexecFormat *format)
{
  return self->declaration->type.scalar == format->scalar &&
         gst_clexec_picture_count_channels (self, format) == format->n_channels &&
         gst_clexec_picture_count_stored_channels (self, format) == format->n_stored_channels;
}

static gboolean
takes (const GstClexecPicture *self, const GstClexecFormat *format)
{
  ClxScalar scalar = self->declaration->type.scalar;
  guint n_channels = gst_clexec_picture_count_channels (self, format);

  /* GStreamer has no RGB of 16 bits without alpha. */
  if (n_channels == 3 && format->scalar == CLX_SCALAR_USHORT && format->n_channels == 4)
    n_channels = 4;
  return n_channels == format->n_channels &&
         (scalar == format->scalar || scalar == CLX_SCALAR_FLOAT);
}

/* NULL if @port is no picture. */
static GstClexecPicture *
picture_new (ClxPort *port)
{
  g_autoptr (GstClexecPicture) self = g_new0 (GstClexecPicture, 1);
  guint n_axes = clx_port_get_n_axes (port);

  self->name = g_strdup (clx_port_get_name (port));
  self->declaration = clx_declaration_parse (clx_port_get_declaration (port), NULL);
  self->formats = g_ptr_array_new ();
  if (n_axes != 2 && (n_axes != 3 || self->declaration->type.width > 1 ||
                      clx_port_get_kind (port) == CLX_PORT_KIND_IMAGE))
    return NULL;

  for (gsize i = 0, n_matching = 0; i < G_N_ELEMENTS (formats); i++)
    if (takes (self, &formats[i]))
      g_ptr_array_insert (self->formats,
                          gst_clexec_picture_matches (self, &formats[i]) ? (int) n_matching++ : -1,
                          (gpointer) &formats[i]);

  return self->formats->len > 0 ? g_steal_pointer (&self) : NULL;
}

void
gst_clexec_picture_free (GstClexecPicture *self)
{
  g_ptr_array_unref (self->formats);
  clx_declaration_free (self->declaration);
  g_free (self->name);
  g_free (self);
}

GstClexecPicture *
gst_clexec_picture_find (GPtrArray *ports, const GstStructure *given, const char *role,
                         GError **error)
{
  g_autoptr (GstClexecPicture) found = NULL;
  g_autoptr (GString) others = g_string_new (NULL);

  for (guint i = 0; i < ports->len; i++)
    {
      ClxPort *port = ports->pdata[i];
      g_autoptr (GstClexecPicture) picture = NULL;

      if (clx_port_get_kind (port) == CLX_PORT_KIND_SCALAR ||
          (given != NULL && gst_structure_has_field (given, clx_port_get_name (port))))
        continue;

      picture = picture_new (port);
      if (picture == NULL)
        g_string_append_printf (others, "; “%s” is %s", clx_port_get_name (port),
                                clx_port_get_declaration (port));
      else if (found == NULL)
        found = g_steal_pointer (&picture);
      else
        {
          g_set_error (
              error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE,
              "A video filter has one picture as its %s, but the pipeline has “%s” and “%s”", role,
              found->name, picture->name);
          return NULL;
        }
    }

  if (found == NULL)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_PIPELINE,
                 "The pipeline has no %s for the video: a grey, RGB or RGBA picture of uchar, "
                 "ushort or float, such as uchar4[height, width]%s",
                 role, others->str);
  return g_steal_pointer (&found);
}
