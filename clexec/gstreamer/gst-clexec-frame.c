#include "gst-clexec-frame.h"

#include "clexec/base/clx-refuse-private.h"
#include "clexec/pixels/clx-pixels-private.h"

static const GstClexecFormat *
get_format (const GstVideoFrame *frame)
{
  return gst_clexec_format_find (GST_VIDEO_FRAME_FORMAT (frame));
}

static ClxPixels
describe (const GstVideoFrame *frame)
{
  const GstClexecFormat *format = get_format (frame);
  ClxPixels pixels =
      clx_pixels_packed (GST_VIDEO_FRAME_WIDTH (frame), GST_VIDEO_FRAME_HEIGHT (frame),
                         format->scalar, format->n_channels, format->n_stored_channels);

  pixels.data = GST_VIDEO_FRAME_PLANE_DATA (frame, 0);
  pixels.row_stride_bytes = GST_VIDEO_FRAME_PLANE_STRIDE (frame, 0);
  return pixels;
}

/* An array cannot run from the bottom up. */
static gboolean
can_share (const GstVideoFrame *frame, const GstClexecPicture *picture)
{
  return gst_clexec_picture_matches (picture, get_format (frame)) &&
         GST_VIDEO_FRAME_PLANE_STRIDE (frame, 0) > 0;
}

/* @release is called with @frame once the array no longer needs it. */
static ClxArray *
share (GstVideoFrame *frame, const GstClexecPicture *picture, GDestroyNotify release,
       GError **error)
{
  ClxPixels pixels = describe (frame);
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (frame->map[0].data, frame->map[0].size, release, frame);

  return clx_pixels_to_array (&pixels, picture->declaration->axes->len, bytes, error);
}

static void
free_frame (gpointer frame)
{
  gst_video_frame_unmap (frame);
  g_free (frame);
}

/* A run that is cancelled may read its input for longer than the call lasts. */
static ClxArray *
map_and_share (GstVideoFrame *frame, const GstClexecPicture *picture, GError **error)
{
  g_autofree GstVideoFrame *own = g_new (GstVideoFrame, 1);

  if (gst_video_frame_map (own, &frame->info, frame->buffer, GST_MAP_READ))
    return share (g_steal_pointer (&own), picture, free_frame, error);

  g_set_error (error, CLX_ERROR, CLX_ERROR_FAILED, "The memory of a frame cannot be read");
  return NULL;
}

static ClxArray *
convert (GstVideoFrame *frame, const GstClexecPicture *picture, GError **error)
{
  ClxPixels from = describe (frame);
  ClxPixels to =
      clx_pixels_packed (from.width, from.height, picture->declaration->type.scalar,
                         gst_clexec_picture_count_channels (picture, get_format (frame)),
                         gst_clexec_picture_count_stored_channels (picture, get_format (frame)));
  g_autoptr (GBytes) bytes = clx_pixels_allocate (&to, error);

  if (bytes == NULL)
    return NULL;

  clx_pixels_convert (&from, &to);
  return clx_pixels_to_array (&to, picture->declaration->axes->len, bytes, error);
}

ClxArray *
gst_clexec_frame_read (GstVideoFrame *frame, const GstClexecPicture *picture, GError **error)
{
  return can_share (frame, picture) ? map_and_share (frame, picture, error)
                                    : convert (frame, picture, error);
}

/* Caps leave a size open that depends on an input which is neither the video nor a number. */
static gboolean
check_shape (const GstVideoFrame *frame, const GstClexecPicture *picture, ClxMemory *memory,
             GError **error)
{
  gsize n_axes;
  const gsize *shape = clx_memory_get_shape (memory, &n_axes);
  ClxPixels pixels = describe (frame);

  if (shape[0] == pixels.height && shape[1] == pixels.width &&
      (n_axes == 2 || shape[2] == gst_clexec_picture_count_channels (picture, get_format (frame))))
    return TRUE;

  return clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT,
                     "Output “%s” is %s with %zu × %zu pixels, but the caps say %s with %zu × %zu; "
                     "state them after the filter",
                     picture->name, picture->declaration->text, shape[1], shape[0],
                     GST_VIDEO_INFO_NAME (&frame->info), pixels.width, pixels.height);
}

gboolean
gst_clexec_frame_write (GstVideoFrame *frame, const GstClexecPicture *picture,
                        ClxPipelineResult *result, GCancellable *cancellable, GError **error)
{
  g_autoptr (ClxMemory) memory = clx_pipeline_result_get_output (result, picture->name, error);
  g_autoptr (ClxArray) array = NULL;
  ClxPixels from, to = describe (frame);

  if (memory == NULL || !check_shape (frame, picture, memory, error))
    return FALSE;

  if (can_share (frame, picture))
    {
      array = share (frame, picture, NULL, error);
      return array != NULL && clx_memory_read_into (memory, array, cancellable, error);
    }

  array = clx_pipeline_result_get_array (result, picture->name, error);
  if (array == NULL || !clx_pixels_from_array (&from, array, error))
    return FALSE;

  clx_pixels_convert (&from, &to);
  return TRUE;
}
