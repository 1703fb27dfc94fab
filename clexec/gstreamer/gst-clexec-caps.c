#include "gst-clexec-caps.h"

#include "clexec/base/clx-number-private.h"

#define MAX_AXES 3

/* What one structure of caps, in one format, tells about the names in declarations. */
typedef struct
{
  GHashTable *scalars;
  const char *names[MAX_AXES];
  GValue lengths[MAX_AXES]; /* each a number, a range or a list */
  guint n_names;
} Sizes;

static const char *const axis_fields[] = { "height", "width" };

static void
sizes_clear (Sizes *self)
{
  for (guint i = 0; i < self->n_names; i++)
    g_value_unset (&self->lengths[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sizes, sizes_clear)

static const GValue *
find_length (const Sizes *self, const char *name)
{
  for (guint i = 0; name != NULL && i < self->n_names; i++)
    if (g_str_equal (self->names[i], name))
      return &self->lengths[i];

  return NULL;
}

static gboolean
look_up (const char *name, gint64 *number, gconstpointer data, GError **error)
{
  const Sizes *self = data;
  const GValue *value = g_hash_table_lookup (self->scalars, name);

  if (value == NULL)
    value = find_length (self, name);
  return value != NULL &&
         clx_value_store (value, (ClxElementType){ CLX_SCALAR_LONG, 1 }, number, NULL);
}

/* Sets @length to what is known of @axis. */
static void
solve (const Sizes *self, const ClxExpression *axis, GValue *length)
{
  const GValue *named = find_length (self, clx_expression_get_lone_name (axis));
  gint64 number;

  if (named != NULL)
    gst_value_init_and_copy (length, named);
  else if (clx_expression_evaluate (axis, look_up, self, &number, NULL) && number >= 1 &&
           number <= G_MAXINT)
    g_value_set_int (g_value_init (length, G_TYPE_INT), (int) number);
  else
    gst_value_set_int_range (g_value_init (length, GST_TYPE_INT_RANGE), 1, G_MAXINT);
}

/* Takes in that @axis has one of @lengths. FALSE if it cannot. */
static gboolean
constrain (Sizes *self, const ClxExpression *axis, const GValue *lengths)
{
  const char *name = clx_expression_get_lone_name (axis);
  GValue *named = (GValue *) find_length (self, name);
  g_auto (GValue) known = G_VALUE_INIT;
  g_auto (GValue) common = G_VALUE_INIT;

  solve (self, axis, &known);
  if (lengths == NULL)
    return TRUE;
  if (!gst_value_intersect (&common, &known, lengths))
    return FALSE;
  if (name == NULL)
    return TRUE;

  if (named == NULL)
    {
      self->names[self->n_names] = name;
      named = &self->lengths[self->n_names++];
    }
  g_value_unset (named);
  gst_value_init_and_copy (named, &common);
  return TRUE;
}

static gboolean
constrain_channels (Sizes *self, const GstClexecPicture *picture, const GstClexecFormat *format,
                    gboolean learns)
{
  const GPtrArray *axes = picture->declaration->axes;
  g_auto (GValue) count = G_VALUE_INIT;
  g_auto (GValue) known = G_VALUE_INIT;

  if (axes->len < MAX_AXES)
    return TRUE;

  g_value_set_int (g_value_init (&count, G_TYPE_INT),
                   (int) gst_clexec_picture_count_channels (picture, format));
  if (learns)
    return constrain (self, axes->pdata[2], &count);

  solve (self, axes->pdata[2], &known);
  return gst_value_intersect (NULL, &known, &count);
}

static gboolean
learn (Sizes *self, const GstClexecPicture *picture, const GstStructure *structure,
       const GstClexecFormat *format)
{
  const GValue *formats = gst_structure_get_value (structure, "format");
  g_auto (GValue) name = G_VALUE_INIT;

  g_value_set_static_string (g_value_init (&name, G_TYPE_STRING),
                             gst_video_format_to_string (format->video_format));
  if (formats != NULL && !gst_value_intersect (NULL, formats, &name))
    return FALSE;

  /* Twice, as an axis may use a name that a later one gives its value. */
  for (guint i = 0; i < 4; i++)
    if (!constrain (self, picture->declaration->axes->pdata[i % 2],
                    gst_structure_get_value (structure, axis_fields[i % 2])) ||
        !constrain_channels (self, picture, format, TRUE))
      return FALSE;

  return TRUE;
}

static GstStructure *
restate (const GstStructure *structure, const GstClexecFormat *old_format, const Sizes *sizes,
         const GstClexecPicture *picture, const GstClexecFormat *format)
{
  GstStructure *restated = gst_structure_copy (structure);

  gst_structure_set (restated, "format", G_TYPE_STRING,
                     gst_video_format_to_string (format->video_format), NULL);
  if ((format->n_channels == 1) != (old_format->n_channels == 1))
    gst_structure_remove_fields (restated, "colorimetry", "chroma-site", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (axis_fields); i++)
    {
      GValue length = G_VALUE_INIT;

      solve (sizes, picture->declaration->axes->pdata[i], &length);
      gst_structure_take_value (restated, axis_fields[i], &length);
    }

  return restated;
}

/* A frame keeps its format if it can, and else its depth. */
static guint
rank (const GstClexecFormat *old_format, const GstClexecFormat *format)
{
  return format == old_format ? 0 : format->scalar == old_format->scalar ? 1 : 2;
}

static GstCaps *
add_structures (GstCaps *caps, const GstStructure *structure, const GstClexecFormat *old_format,
                Sizes *sizes, const GstClexecPicture *picture)
{
  for (guint wanted = 0; wanted <= 2; wanted++)
    for (guint i = 0; i < picture->formats->len; i++)
      {
        const GstClexecFormat *format = picture->formats->pdata[i];

        if (rank (old_format, format) == wanted &&
            constrain_channels (sizes, picture, format, FALSE))
          caps = gst_caps_merge_structure (caps,
                                           restate (structure, old_format, sizes, picture, format));
      }

  return caps;
}

GstCaps *
gst_clexec_caps_transform (const GstCaps *caps, const GstClexecPicture *from,
                           const GstClexecPicture *to, GHashTable *scalars)
{
  GstCaps *result = gst_caps_new_empty ();

  for (guint i = 0; i < gst_caps_get_size (caps); i++)
    for (guint j = 0; j < from->formats->len; j++)
      {
        const GstStructure *structure = gst_caps_get_structure (caps, i);
        g_auto (Sizes) sizes = { scalars };

        if (learn (&sizes, from, structure, from->formats->pdata[j]))
          result = add_structures (result, structure, from->formats->pdata[j], &sizes, to);
      }

  return result;
}

GstCaps *
gst_clexec_caps_widen (const GstCaps *caps)
{
  GstCaps *result = gst_caps_copy (caps);

  for (guint i = 0; i < gst_caps_get_size (result); i++)
    gst_structure_remove_fields (gst_caps_get_structure (result, i), "format", "width", "height",
                                 "colorimetry", "chroma-site", NULL);

  return result;
}
