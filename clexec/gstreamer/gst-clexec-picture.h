#pragma once

/* The ports of a pipeline that are pictures, and the video formats that they take. */

#include "clexec/base/clx-declaration-private.h"

#include <clexec/clexec.h>
#include <gst/video/video.h>

#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define GST_CLEXEC_FORMATS "{ RGBA, RGB, RGBx, GRAY8, RGBA64_LE, GRAY16_LE }"
#else
#define GST_CLEXEC_FORMATS "{ RGBA, RGB, RGBx, GRAY8, RGBA64_BE, GRAY16_BE }"
#endif

typedef struct
{
  GstVideoFormat video_format;
  ClxScalar scalar;
  guint n_channels;
  guint n_stored_channels;
} GstClexecFormat;

/* Those of GST_CLEXEC_FORMATS. */
const GstClexecFormat *gst_clexec_format_find (GstVideoFormat video_format);

/* Its axes are the height, the width and, if the elements are no vectors, perhaps the channels. */
typedef struct
{
  char *name;
  ClxDeclaration *declaration;
  GPtrArray *formats; /* of const GstClexecFormat, the best first */
} GstClexecPicture;

/* The one picture among @ports that has no value in @given, which may be NULL. @role is "input" or
 * "output". */
GstClexecPicture *gst_clexec_picture_find (GPtrArray *ports, const GstStructure *given,
                                           const char *role, GError **error);
void gst_clexec_picture_free (GstClexecPicture *self);

/* How many channels the picture has, and has room for, when its frames are of @format. */
guint gst_clexec_picture_count_channels (const GstClexecPicture *self,
                                         const GstClexecFormat *format);
guint gst_clexec_picture_count_stored_channels (const GstClexecPicture *self,
                                                const GstClexecFormat *format);

/* Whether a pixel of @format is the same bytes as a pixel of the picture. */
gboolean gst_clexec_picture_matches (const GstClexecPicture *self, const GstClexecFormat *format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstClexecPicture, gst_clexec_picture_free)
