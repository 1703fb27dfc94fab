/* clexecfilter in GStreamer's harness. The plugin's path is in CLX_TEST_PLUGIN. */

#include <clexec/clexec.h>
#include <glib/gstdio.h>
#include <gst/check/gstharness.h>
#include <gst/video/video.h>

typedef struct
{
  GstHarness *harness;
  GstBus *bus;
  GstVideoInfo info; /* of the frames that go in */
} Rig;

static void
rig_clear (Rig *self)
{
  gst_harness_teardown (self->harness);
  gst_bus_set_flushing (self->bus, TRUE);
  gst_object_unref (self->bus);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rig, rig_clear)

static GstElement *
make_filter (const char *location)
{
  return gst_object_ref_sink (
      gst_element_factory_make_full ("clexecfilter", "location", location, NULL));
}

static Rig
rig_open (const char *location)
{
  g_autoptr (GstElement) filter = make_filter (location);
  GstBus *bus = gst_bus_new ();

  gst_element_set_bus (filter, bus);
  return (Rig){ gst_harness_new_with_element (filter, "sink", "src"), bus };
}

static const char *
get_shrink (void)
{
  return g_test_get_filename (G_TEST_DIST, "gstreamer", "shrink.json", NULL);
}

static void
remove_file (gpointer path)
{
  g_unlink (path);
  g_free (path);
}

static const char *
write_file (const char *text)
{
  char *path;

  g_close (g_file_open_tmp ("clexec-XXXXXX.json", &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  g_test_queue_destroy (remove_file, path);
  return path;
}

/* A pipeline that copies, and so compiles nothing. */
static const char *
write_copier (const char *input, const char *output)
{
  g_autofree char *text = g_strdup_printf (
      "{\"version\": 1, \"inputs\": {\"in\": \"%s\"}, \"buffers\": {\"out\": \"%s\"},"
      " \"stages\": [{\"copy\": \"in\", \"into\": \"out\"}], \"outputs\": [\"out\"]}",
      input, output);

  return write_file (text);
}

static void
set_caps (Rig *self, GstVideoFormat format, guint width, guint height)
{
  gst_video_info_set_format (&self->info, format, width, height);
  gst_harness_set_src_caps (self->harness, gst_video_info_to_caps (&self->info));
}

static void
set_inputs (Rig *self, const char *text)
{
  gst_util_set_object_arg (G_OBJECT (self->harness->element), "inputs", text);
}

static GstBuffer *
make_noise (gsize size_bytes)
{
  guint8 *data = g_malloc (size_bytes);

  for (gsize i = 0; i < size_bytes; i++)
    data[i] = g_test_rand_int ();
  return gst_buffer_new_wrapped (data, size_bytes);
}

/* With rows of its own length after a header, and no padding after the last. */
static GstBuffer *
make_padded (const GstVideoInfo *info, gboolean bottom_up)
{
  int row_bytes = info->width * GST_VIDEO_INFO_COMP_PSTRIDE (info, 0);
  int stride = row_bytes + 6;
  gsize last_row = 10 + (gsize) stride * (info->height - 1);
  GstBuffer *buffer = make_noise (last_row + row_bytes);

  gst_buffer_add_video_meta_full (buffer, 0, GST_VIDEO_INFO_FORMAT (info), info->width,
                                  info->height, 1, (gsize[4]){ bottom_up ? last_row : 10 },
                                  (int[4]){ bottom_up ? -stride : stride });
  return buffer;
}

/* Checks that @out has every @factor-th pixel of @in, with @step added to each byte. */
static void
assert_shrunk (const GstVideoInfo *in_info, GstBuffer *in, const GstCaps *out_caps, GstBuffer *out,
               int factor, int step)
{
  int pixel_bytes = GST_VIDEO_INFO_COMP_PSTRIDE (in_info, 0);
  int used_bytes =
      GST_VIDEO_INFO_N_COMPONENTS (in_info) * GST_VIDEO_INFO_COMP_DEPTH (in_info, 0) / 8;
  GstVideoFrame from, to;
  GstVideoInfo info;

  g_assert_true (gst_video_info_from_caps (&info, out_caps));
  g_assert_cmpstr (GST_VIDEO_INFO_NAME (&info), ==, GST_VIDEO_INFO_NAME (in_info));
  g_assert_cmpint (info.width, ==, in_info->width / factor);
  g_assert_cmpint (info.height, ==, in_info->height / factor);
  g_assert_cmpuint (GST_BUFFER_PTS (out), ==, GST_BUFFER_PTS (in));
  g_assert_true (gst_video_frame_map (&from, in_info, in, GST_MAP_READ));
  g_assert_true (gst_video_frame_map (&to, &info, out, GST_MAP_READ));

  for (int y = 0; y < info.height; y++)
    for (int x = 0; x < info.width; x++)
      for (int i = 0; i < used_bytes; i++)
        {
          const guint8 *old = (guint8 *) from.data[0] + y * factor * from.info.stride[0];
          const guint8 *new = (guint8 *) to.data[0] + y *to.info.stride[0];

          g_assert_cmpint (new[x * pixel_bytes + i], ==,
                           (guint8) (old[x * factor * pixel_bytes + i] + step));
        }

  gst_video_frame_unmap (&from);
  gst_video_frame_unmap (&to);
}

/* Takes @buffer. */
static void
check_buffer (Rig *self, GstBuffer *buffer, int factor, int step)
{
  g_autoptr (GstBuffer) in = buffer;
  g_autoptr (GstBuffer) out = NULL;
  g_autoptr (GstCaps) caps = NULL;

  GST_BUFFER_PTS (in) = gst_harness_buffers_received (self->harness) * GST_SECOND;
  g_assert_cmpint (gst_harness_push (self->harness, gst_buffer_ref (in)), ==, GST_FLOW_OK);
  out = gst_harness_pull (self->harness);
  caps = gst_pad_get_current_caps (self->harness->sinkpad);
  assert_shrunk (&self->info, in, caps, out, factor, step);
}

static void
check_frame (Rig *self, int factor, int step)
{
  check_buffer (self, make_noise (self->info.size), factor, step);
}

static void
assert_posted (GstBus *bus, GQuark domain, int code, const char *words)
{
  g_autoptr (GstMessage) message = gst_bus_pop_filtered (bus, GST_MESSAGE_ERROR);
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) cause = NULL;
  const GstStructure *details;

  g_assert_nonnull (message);
  gst_message_parse_error (message, &error, NULL);
  gst_message_parse_error_details (message, &details);
  g_assert_true (gst_structure_get (details, "cause", G_TYPE_ERROR, &cause, NULL));
  g_assert_error (cause, domain, code);
  if (strstr (error->message, words) == NULL)
    g_error ("“%s” lacks “%s”", error->message, words);
}

#define FORMAT_RGBA64                                                                              \
  (G_BYTE_ORDER == G_LITTLE_ENDIAN ? GST_VIDEO_FORMAT_RGBA64_LE : GST_VIDEO_FORMAT_RGBA64_BE)
#define FORMAT_GRAY16                                                                              \
  (G_BYTE_ORDER == G_LITTLE_ENDIAN ? GST_VIDEO_FORMAT_GRAY16_LE : GST_VIDEO_FORMAT_GRAY16_BE)

static void
test_formats (void)
{
  static const struct
  {
    const char *declaration;
    GstVideoFormat formats[7];
  } cases[] = {
    { "uchar4[h, w]", { GST_VIDEO_FORMAT_RGBA } },
    { "uchar3[h, w]", { GST_VIDEO_FORMAT_RGBx, GST_VIDEO_FORMAT_RGB } },
    { "uchar[h, w, 3]", { GST_VIDEO_FORMAT_RGB, GST_VIDEO_FORMAT_RGBx } },
    { "uchar[h, w]", { GST_VIDEO_FORMAT_GRAY8 } },
    { "uchar[h, w, c]", { GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_RGB, GST_VIDEO_FORMAT_GRAY8 } },
    { "ushort4[h, w]", { FORMAT_RGBA64 } },
    { "ushort[h, w]", { FORMAT_GRAY16 } },
    { "float4[h, w]", { GST_VIDEO_FORMAT_RGBA, FORMAT_RGBA64 } },
    { "float3[h, w]", { GST_VIDEO_FORMAT_RGB, GST_VIDEO_FORMAT_RGBx } },
    { "float[h, w, c]", { GST_VIDEO_FORMAT_RGB, GST_VIDEO_FORMAT_GRAY8, FORMAT_GRAY16 } },
    { "image<uchar4>[h, w]", { GST_VIDEO_FORMAT_RGBA } },
    { "image<float4>[h, w]", { GST_VIDEO_FORMAT_RGBA } },
  };
  static const guint widths[] = { 1, 7, 64, 301 };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (const GstVideoFormat *format = cases[i].formats; *format != 0; format++)
      {
        g_auto (Rig) rig = rig_open (write_copier (cases[i].declaration, cases[i].declaration));

        g_test_message ("%s from %s", cases[i].declaration, gst_video_format_to_string (*format));
        for (gsize j = 0; j < G_N_ELEMENTS (widths); j++)
          {
            set_caps (&rig, *format, widths[j], 5 - j);
            check_frame (&rig, 1, 0);
            check_buffer (&rig, make_padded (&rig.info, FALSE), 1, 0);
            check_buffer (&rig, make_padded (&rig.info, TRUE), 1, 0);
          }
      }
}

static void
test_change_of_format (void)
{
  g_auto (Rig) rig = rig_open (write_copier ("uchar[h, w, c]", "uchar[h, w, c]"));

  set_caps (&rig, GST_VIDEO_FORMAT_RGB, 9, 4);
  check_frame (&rig, 1, 0);
  set_caps (&rig, GST_VIDEO_FORMAT_GRAY8, 9, 4);
  check_frame (&rig, 1, 0);
  set_caps (&rig, GST_VIDEO_FORMAT_RGBA, 3, 11);
  check_frame (&rig, 1, 0);
}

static gboolean
accepts (Rig *self, const char *fields)
{
  g_autofree char *text = g_strconcat ("video/x-raw, framerate=0/1, ", fields, NULL);
  g_autoptr (GstCaps) caps = gst_caps_from_string (text);
  g_autoptr (GstCaps) offered = gst_pad_peer_query_caps (self->harness->srcpad, NULL);

  return gst_caps_is_subset (caps, offered);
}

static void
test_caps (void)
{
  g_auto (Rig) fixed = rig_open (write_copier ("uchar4[48, w]", "uchar4[48, w]"));
  g_auto (Rig) square = rig_open (write_copier ("uchar[n, n]", "uchar[n, n]"));
  g_auto (Rig) turned = rig_open (write_copier ("uchar[h, w]", "uchar[w, h]"));

  g_assert_true (accepts (&fixed, "format=RGBA, width=7, height=48"));
  g_assert_false (accepts (&fixed, "format=RGBA, width=7, height=47"));
  g_assert_false (accepts (&fixed, "format=RGB, width=7, height=48"));

  gst_harness_set_sink_caps_str (square.harness, "video/x-raw, width=9");
  g_assert_true (accepts (&square, "format=GRAY8, width=9, height=9"));
  g_assert_false (accepts (&square, "format=GRAY8, width=9, height=8"));

  gst_harness_set_sink_caps_str (turned.harness, "video/x-raw, width=9, height=4");
  g_assert_true (accepts (&turned, "format=GRAY8, width=4, height=9"));
  g_assert_false (accepts (&turned, "format=GRAY8, width=9, height=4"));
}

static void
test_inputs (void)
{
  g_auto (Rig) rig = rig_open (get_shrink ());

  set_caps (&rig, GST_VIDEO_FORMAT_GRAY8, 31, 13);
  check_frame (&rig, 1, 1);
  set_inputs (&rig, "values,step=7");
  check_frame (&rig, 1, 7);
  set_inputs (&rig, "values,factor=3");
  check_frame (&rig, 3, 1);
  set_inputs (&rig, "values,factor=2,step=8/2");
  set_caps (&rig, GST_VIDEO_FORMAT_GRAY8, 15, 8);
  check_frame (&rig, 2, 4);
  g_object_set (rig.harness->element, "inputs", NULL, NULL);
  check_frame (&rig, 1, 1);
}

/* The output is the array, so the caps cannot know its size. */
static void
test_array_input (void)
{
  const char *location = write_file (
      "{\"version\": 1, \"inputs\": {\"card\": \"uchar[m, n]\", \"in\": \"uchar[h, w]\"},"
      " \"buffers\": {\"out\": \"uchar[m, n]\"},"
      " \"stages\": [{\"copy\": \"card\", \"into\": \"out\"}], \"outputs\": [\"out\"]}");
  g_autoptr (GBytes) bytes = g_bytes_new_static ("abcdefgh", 8);
  g_autoptr (ClxArray) card = clx_array_new ("uchar", CLX_SIZE (2, 4), bytes, NULL);
  g_autoptr (GstStructure) inputs =
      gst_structure_new ("values", "card", CLX_TYPE_ARRAY, card, NULL);
  g_autoptr (GstElement) filter = make_filter (location);
  g_autoptr (GstBuffer) out = NULL;
  g_auto (Rig) rig = { NULL, gst_bus_new () };

  g_object_set (filter, "inputs", inputs, NULL);
  gst_element_set_bus (filter, rig.bus);
  rig.harness = gst_harness_new_with_element (filter, "sink", "src");
  set_caps (&rig, GST_VIDEO_FORMAT_GRAY8, 31, 13);
  g_assert_cmpint (gst_harness_push (rig.harness, make_noise (rig.info.size)), ==, GST_FLOW_ERROR);
  assert_posted (rig.bus, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "4 × 2 pixels, but the caps");

  gst_harness_set_sink_caps_str (rig.harness, "video/x-raw, width=4, height=2");
  out = gst_harness_push_and_pull (rig.harness, make_noise (rig.info.size));
  g_assert_cmpint (gst_buffer_memcmp (out, 0, "abcdefgh", 8), ==, 0);
}

/* Three channels of 16 bits come from RGBA64, whose alpha is dropped, and go out opaque. */
static void
test_deep_rgb (void)
{
  g_auto (Rig) rig = rig_open (write_copier ("ushort[h, w, 3]", "ushort[h, w, 3]"));
  static const guint16 in[] = { 1, 300, 65535, 7 }, wanted[] = { 1, 300, 65535, 65535 };
  g_autoptr (GstBuffer) out = NULL;

  set_caps (&rig, FORMAT_RGBA64, 1, 1);
  out = gst_harness_push_and_pull (rig.harness, gst_buffer_new_memdup (in, sizeof in));
  g_assert_cmpint (gst_buffer_memcmp (out, 0, wanted, sizeof wanted), ==, 0);
}

static void
test_bad_inputs (void)
{
  static const struct
  {
    const char *inputs;
    ClxError code;
    const char *words;
  } cases[] = {
    { "values,stepp=1", CLX_ERROR_NOT_FOUND, "no input “stepp”" },
    { "values,step=0.5", CLX_ERROR_INVALID_ARGUMENT, "“step”" },
    { "values,step=much", CLX_ERROR_INVALID_ARGUMENT, "“step”" },
    { "values,step=<1,2>", CLX_ERROR_INVALID_ARGUMENT, "“step”" },
    { "values,step=<a,b>", CLX_ERROR_INVALID_ARGUMENT, "“step”" },
    { "values,in=1", CLX_ERROR_INVALID_ARGUMENT, "“in” is the video" },
    { "values,factor=0", CLX_ERROR_OUT_OF_RANGE, "zero" },
    { "values,factor=20", CLX_ERROR_INVALID_ARGUMENT, "“out”" },
  };
  g_auto (Rig) rig = rig_open (get_shrink ());

  set_caps (&rig, GST_VIDEO_FORMAT_GRAY8, 31, 13);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      set_inputs (&rig, cases[i].inputs);
      g_assert_cmpint (gst_harness_push (rig.harness, make_noise (rig.info.size)), ==,
                       GST_FLOW_ERROR);
      assert_posted (rig.bus, CLX_ERROR, cases[i].code, cases[i].words);
      set_inputs (&rig, "values,step=2");
      check_frame (&rig, 1, 2);
    }
}

static void
assert_does_not_start (GstElement *filter, const char *location, GQuark domain, int code,
                       const char *words)
{
  g_object_set (filter, "location", location, NULL);
  g_assert_cmpint (gst_element_set_state (filter, GST_STATE_PAUSED), ==, GST_STATE_CHANGE_FAILURE);
  assert_posted (GST_ELEMENT_BUS (filter), domain, code, words);
  gst_element_set_state (filter, GST_STATE_NULL);
  gst_bus_set_flushing (GST_ELEMENT_BUS (filter), TRUE);
  gst_bus_set_flushing (GST_ELEMENT_BUS (filter), FALSE);
}

static void
test_failed_starts (void)
{
  g_autoptr (GstElement) filter = make_filter (NULL);
  g_autoptr (GstBus) bus = gst_bus_new ();
  g_auto (Rig) rig = { NULL, gst_object_ref (bus) };

  gst_element_set_bus (filter, bus);
  assert_does_not_start (filter, NULL, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "“location”");
  assert_does_not_start (filter, "missing.json", G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "missing.json");
  assert_does_not_start (filter, write_copier ("int[h, w]", "int[h, w]"), CLX_ERROR,
                         CLX_ERROR_INVALID_PIPELINE, "“in” is int[h, w]");
  assert_does_not_start (filter, write_copier ("uchar[h, w]", "uchar[h * w]"), CLX_ERROR,
                         CLX_ERROR_INVALID_PIPELINE, "no output for the video");
  g_object_set (filter, "device", "abacus", NULL);
  assert_does_not_start (filter, get_shrink (), CLX_ERROR, CLX_ERROR_NO_DEVICE, "“abacus”");

  g_object_set (filter, "device", NULL, NULL);
  rig.harness = gst_harness_new_with_element (filter, "sink", "src");
  set_caps (&rig, GST_VIDEO_FORMAT_GRAY8, 31, 13);
  check_frame (&rig, 1, 1);
}

static GstPadProbeReturn
announce (GstPad *pad, GstPadProbeInfo *info, gpointer queue)
{
  g_async_queue_push (queue, pad);
  return GST_PAD_PROBE_REMOVE;
}

static gpointer
push_frame (gpointer data)
{
  Rig *rig = data;

  return GINT_TO_POINTER (gst_harness_push (rig->harness, make_noise (rig->info.size)));
}

/* Returns once the filter has a frame that takes hours. */
static GThread *
begin_endless_frame (Rig *rig)
{
  g_autoptr (GAsyncQueue) arrivals = g_async_queue_new ();
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->harness->element, "sink");
  GThread *thread;

  set_inputs (rig, "values,rounds=2000000000");
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, announce, g_async_queue_ref (arrivals),
                     (GDestroyNotify) g_async_queue_unref);
  thread = g_thread_new ("streaming", push_frame, rig);
  g_async_queue_pop (arrivals);
  return thread;
}

static void
test_interruptions (void)
{
  g_auto (Rig) rig = rig_open (get_shrink ());
  GstSegment segment;
  GThread *thread;

  set_caps (&rig, GST_VIDEO_FORMAT_GRAY8, 31, 13);
  check_frame (&rig, 1, 1);

  thread = begin_endless_frame (&rig);
  gst_harness_push_event (rig.harness, gst_event_new_flush_start ());
  g_assert_cmpint (GPOINTER_TO_INT (g_thread_join (thread)), ==, GST_FLOW_FLUSHING);
  gst_segment_init (&segment, GST_FORMAT_TIME);
  gst_harness_push_event (rig.harness, gst_event_new_flush_stop (TRUE));
  gst_harness_push_event (rig.harness, gst_event_new_segment (&segment));
  set_inputs (&rig, "values,step=3");
  check_frame (&rig, 1, 3);

  thread = begin_endless_frame (&rig);
  gst_element_set_state (rig.harness->element, GST_STATE_READY);
  g_assert_cmpint (GPOINTER_TO_INT (g_thread_join (thread)), ==, GST_FLOW_FLUSHING);
  g_assert_null (gst_bus_pop_filtered (rig.bus, GST_MESSAGE_ERROR));
  gst_element_set_state (rig.harness->element, GST_STATE_PLAYING);
}

static GstSample *
get_sample (GstElement *pipeline, const char *name)
{
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), name);
  GstSample *sample;

  g_object_get (sink, "last-sample", &sample, NULL);
  return sample;
}

static void
assert_settles (GstElement *pipeline)
{
  g_assert_cmpint (gst_element_get_state (pipeline, NULL, NULL, GST_CLOCK_TIME_NONE), ==,
                   GST_STATE_CHANGE_SUCCESS);
}

static void
test_seek (void)
{
  g_autoptr (GstElement) pipeline = gst_parse_launch (
      "videotestsrc pattern=ball ! video/x-raw,width=61,height=45,framerate=10/1 ! tee name=both "
      "both. ! queue ! fakesink name=before "
      "both. ! queue ! clexecfilter name=filter inputs=values,factor=2 ! fakesink name=after",
      NULL);
  g_autoptr (GstElement) filter = gst_bin_get_by_name (GST_BIN (pipeline), "filter");
  static const int seconds[] = { 5, 1, 60, 0 };

  g_object_set (filter, "location", get_shrink (), NULL);
  gst_element_set_state (pipeline, GST_STATE_PAUSED);
  assert_settles (pipeline);

  for (gsize i = 0; i < G_N_ELEMENTS (seconds); i++)
    {
      g_autoptr (GstSample) before = NULL;
      g_autoptr (GstSample) after = NULL;
      GstVideoInfo info;

      g_assert_true (gst_element_seek_simple (pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
                                              seconds[i] * GST_SECOND));
      assert_settles (pipeline);
      before = get_sample (pipeline, "before");
      after = get_sample (pipeline, "after");
      g_assert_cmpuint (GST_BUFFER_PTS (gst_sample_get_buffer (after)), ==,
                        seconds[i] * GST_SECOND);
      g_assert_true (gst_video_info_from_caps (&info, gst_sample_get_caps (before)));
      assert_shrunk (&info, gst_sample_get_buffer (before), gst_sample_get_caps (after),
                     gst_sample_get_buffer (after), 2, 1);
    }

  gst_element_set_state (pipeline, GST_STATE_NULL);
}

/* A source with a small pool would stand still otherwise. */
static void
test_frames_go_back (void)
{
  g_auto (Rig) rig = rig_open (get_shrink ());
  g_autoptr (GstBufferPool) pool = gst_buffer_pool_new ();
  GstStructure *config = gst_buffer_pool_get_config (pool);

  set_caps (&rig, GST_VIDEO_FORMAT_GRAY8, 1024, 512);
  gst_buffer_pool_config_set_params (config, NULL, rig.info.size, 1, 1);
  g_assert_true (gst_buffer_pool_set_config (pool, config));
  gst_buffer_pool_set_active (pool, TRUE);

  for (int i = 0; i < 20; i++)
    {
      GstBufferPoolAcquireParams at_once = { .flags = GST_BUFFER_POOL_ACQUIRE_FLAG_DONTWAIT };
      GstBuffer *buffer;

      g_assert_cmpint (gst_buffer_pool_acquire_buffer (pool, &buffer, &at_once), ==, GST_FLOW_OK);
      gst_buffer_memset (buffer, 0, i, rig.info.size);
      gst_buffer_unref (gst_harness_push_and_pull (rig.harness, buffer));
    }

  gst_buffer_pool_set_active (pool, FALSE);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GstPlugin) plugin = NULL;

  gst_init (NULL, NULL);
  g_test_init (&argc, &argv, NULL);
  plugin = gst_plugin_load_file (g_getenv ("CLX_TEST_PLUGIN"), &error);
  g_assert_no_error (error);

  g_test_add_func ("/filter/passes-every-format-at-any-width-and-stride", test_formats);
  g_test_add_func ("/filter/follows-a-change-of-format", test_change_of_format);
  g_test_add_func ("/filter/offers-the-caps-that-are-declared", test_caps);
  g_test_add_func ("/filter/takes-new-inputs-with-the-next-frame", test_inputs);
  g_test_add_func ("/filter/takes-an-array-among-its-inputs", test_array_input);
  g_test_add_func ("/filter/passes-deep-rgb-as-opaque-rgba", test_deep_rgb);
  g_test_add_func ("/filter/names-a-bad-input", test_bad_inputs);
  g_test_add_func ("/filter/says-why-it-cannot-start", test_failed_starts);
  g_test_add_func ("/filter/gives-up-a-frame-to-flush-or-stop", test_interruptions);
  g_test_add_func ("/filter/seeks", test_seek);
  g_test_add_func ("/filter/keeps-no-frame", test_frames_go_back);
  return g_test_run ();
}
