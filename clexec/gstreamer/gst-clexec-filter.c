/* clexecfilter: a video filter that runs a pipeline file. doc/gstreamer.md describes it. */

#include "gst-clexec-caps.h"
#include "gst-clexec-frame.h"
#include "gst-clexec-inputs.h"
#include "gst-clexec-load.h"

#include <gst/video/gstvideofilter.h>

#define GST_TYPE_CLEXEC_FILTER (gst_clexec_filter_get_type ())
G_DECLARE_FINAL_TYPE (GstClexecFilter, gst_clexec_filter, GST, CLEXEC_FILTER, GstVideoFilter)

/* The object's lock guards all fields. Those from the pipeline on change only while no frame is
 * under way, so a frame reads them without it. */
struct _GstClexecFilter
{
  GstVideoFilter parent_instance;

  char *location;
  char *device;
  GstStructure *given;
  gboolean given_changed;

  ClxPipeline *pipeline; /* from start to stop, as all below */
  GstClexecPicture *input;
  GstClexecPicture *output;
  GHashTable *inputs; /* what the caps and the frames go by */
  GCancellable *cancellable;
};

enum
{
  PROP_LOCATION = 1,
  PROP_DEVICE,
  PROP_INPUTS,
  N_PROPS,
};

G_DEFINE_FINAL_TYPE (GstClexecFilter, gst_clexec_filter, GST_TYPE_VIDEO_FILTER)

/* The text is clexec's message, and the details tell its domain and code. */
static void
post_error (GstClexecFilter *self, const GError *error)
{
  GQuark domain = GST_LIBRARY_ERROR;
  int code = GST_LIBRARY_ERROR_SETTINGS;

  if (error->domain == G_IO_ERROR || error->domain == G_FILE_ERROR)
    {
      domain = GST_RESOURCE_ERROR;
      code = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)
                 ? GST_RESOURCE_ERROR_NOT_FOUND
                 : GST_RESOURCE_ERROR_OPEN_READ;
    }
  else if (error->code == CLX_ERROR_NO_DEVICE || error->code == CLX_ERROR_BUILD)
    code = GST_LIBRARY_ERROR_INIT;
  else if (error->code == CLX_ERROR_DRIVER || error->code == CLX_ERROR_OUT_OF_MEMORY ||
           error->code == CLX_ERROR_FAILED)
    code = GST_LIBRARY_ERROR_FAILED;

  gst_element_message_full_with_details (
      GST_ELEMENT (self), GST_MESSAGE_ERROR, domain, code, g_strdup (error->message), NULL,
      __FILE__, G_STRFUNC, __LINE__,
      gst_structure_new ("details", "cause", G_TYPE_ERROR, error, NULL));
}

/* Makes what the property says the inputs of the frames to come. */
static gboolean
take_inputs (GstClexecFilter *self, GError **error)
{
  GHashTable *inputs;

  if (!self->given_changed && self->inputs != NULL)
    return TRUE;

  inputs = gst_clexec_inputs_new (self->pipeline, self->given, error);
  if (inputs == NULL)
    return FALSE;

  g_clear_pointer (&self->inputs, g_hash_table_unref);
  self->inputs = inputs;
  self->given_changed = FALSE;
  return TRUE;
}

static void
clear_pipeline (GstClexecFilter *self)
{
  g_clear_object (&self->pipeline);
  g_clear_pointer (&self->input, gst_clexec_picture_free);
  g_clear_pointer (&self->output, gst_clexec_picture_free);
  g_clear_pointer (&self->inputs, g_hash_table_unref);
  g_clear_object (&self->cancellable);
}

static gboolean
adopt_pipeline (GstClexecFilter *self, ClxPipeline *pipeline, GError **error)
{
  g_autoptr (GPtrArray) inputs = clx_pipeline_list_inputs (pipeline);
  g_autoptr (GPtrArray) outputs = clx_pipeline_list_outputs (pipeline);
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (GST_OBJECT_GET_LOCK (self));

  self->pipeline = g_object_ref (pipeline);
  self->cancellable = g_cancellable_new ();
  self->input = gst_clexec_picture_find (inputs, self->given, "input", error);
  if (self->input != NULL)
    self->output = gst_clexec_picture_find (outputs, NULL, "output", error);
  if (self->output != NULL && take_inputs (self, error))
    return TRUE;

  clear_pipeline (self);
  return FALSE;
}

static gboolean
gst_clexec_filter_start (GstBaseTransform *transform)
{
  GstClexecFilter *self = GST_CLEXEC_FILTER (transform);
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *location = NULL;
  g_autofree char *device = NULL;

  g_object_get (self, "location", &location, "device", &device, NULL);
  pipeline = gst_clexec_load (location, device, &error);
  if (pipeline != NULL && adopt_pipeline (self, pipeline, &error))
    return TRUE;

  post_error (self, error);
  return FALSE;
}

/* The context closes itself in the background, so a kernel that still runs holds nothing up. */
static gboolean
gst_clexec_filter_stop (GstBaseTransform *transform)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (GST_OBJECT_GET_LOCK (transform));

  clear_pipeline (GST_CLEXEC_FILTER (transform));
  return TRUE;
}

static GstCaps *
gst_clexec_filter_transform_caps (GstBaseTransform *transform, GstPadDirection direction,
                                  GstCaps *caps, GstCaps *filter)
{
  GstClexecFilter *self = GST_CLEXEC_FILTER (transform);
  g_autoptr (GstCaps) result = NULL;

  GST_OBJECT_LOCK (self);
  if (self->pipeline == NULL)
    result = gst_clexec_caps_widen (caps);
  else if (direction == GST_PAD_SINK)
    result = gst_clexec_caps_transform (caps, self->input, self->output, self->inputs);
  else
    result = gst_clexec_caps_transform (caps, self->output, self->input, self->inputs);
  GST_OBJECT_UNLOCK (self);

  return filter != NULL ? gst_caps_intersect_full (filter, result, GST_CAPS_INTERSECT_FIRST)
                        : g_steal_pointer (&result);
}

/* In the streaming thread, so that one frame's caps and run go by the same inputs. */
static gboolean
update_inputs (GstClexecFilter *self)
{
  g_autoptr (GError) error = NULL;
  gboolean updated;

  GST_OBJECT_LOCK (self);
  updated = self->pipeline == NULL || take_inputs (self, &error);
  GST_OBJECT_UNLOCK (self);

  if (!updated)
    post_error (self, error);
  return updated;
}

static gboolean
output_caps_still_fit (GstBaseTransform *transform)
{
  g_autoptr (GstCaps) input = gst_pad_get_current_caps (transform->sinkpad);
  g_autoptr (GstCaps) output = gst_pad_get_current_caps (transform->srcpad);
  g_autoptr (GstCaps) fitting = NULL;

  if (input == NULL || output == NULL)
    return FALSE;

  fitting = gst_clexec_filter_transform_caps (transform, GST_PAD_SINK, input, output);
  return !gst_caps_is_empty (fitting);
}

static GstFlowReturn
gst_clexec_filter_submit_input_buffer (GstBaseTransform *transform, gboolean is_discont,
                                       GstBuffer *buffer)
{
  GstClexecFilter *self = GST_CLEXEC_FILTER (transform);
  g_autoptr (GHashTable) old_inputs = g_hash_table_ref (self->inputs);

  if (!update_inputs (self))
    {
      gst_buffer_unref (buffer);
      return GST_FLOW_ERROR;
    }

  if (self->inputs != old_inputs && !output_caps_still_fit (transform))
    gst_base_transform_reconfigure_src (transform);

  return GST_BASE_TRANSFORM_CLASS (gst_clexec_filter_parent_class)
      ->submit_input_buffer (transform, is_discont, buffer);
}

static gboolean
run (GstClexecFilter *self, GstVideoFrame *input, GstVideoFrame *output, GError **error)
{
  g_autoptr (ClxArray) picture = gst_clexec_frame_read (input, self->input, error);
  g_autoptr (GHashTable) inputs = NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  if (picture != NULL)
    inputs = gst_clexec_inputs_add (self->inputs, self->input->name, picture, error);
  if (inputs != NULL)
    result = clx_pipeline_execute (self->pipeline, inputs, self->cancellable, error);

  return result != NULL &&
         gst_clexec_frame_write (output, self->output, result, self->cancellable, error);
}

static GstFlowReturn
gst_clexec_filter_transform_frame (GstVideoFilter *filter, GstVideoFrame *input,
                                   GstVideoFrame *output)
{
  GstClexecFilter *self = GST_CLEXEC_FILTER (filter);
  g_autoptr (GError) error = NULL;

  if (run (self, input, output, &error))
    return GST_FLOW_OK;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return GST_FLOW_FLUSHING;

  post_error (self, error);
  return GST_FLOW_ERROR;
}

static void
cancel_runs (GstClexecFilter *self)
{
  g_autoptr (GCancellable) cancellable = NULL;

  GST_OBJECT_LOCK (self);
  g_set_object (&cancellable, self->cancellable);
  GST_OBJECT_UNLOCK (self);

  g_cancellable_cancel (cancellable);
}

/* The old cancellable is not reset, as what it cancelled may not have ended yet. */
static void
allow_runs (GstClexecFilter *self)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (GST_OBJECT_GET_LOCK (self));

  if (g_cancellable_is_cancelled (self->cancellable))
    {
      g_object_unref (self->cancellable);
      self->cancellable = g_cancellable_new ();
    }
}

static gboolean
gst_clexec_filter_sink_event (GstBaseTransform *transform, GstEvent *event)
{
  GstClexecFilter *self = GST_CLEXEC_FILTER (transform);

  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_START)
    cancel_runs (self);
  else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP)
    allow_runs (self);
  else if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS && !update_inputs (self))
    {
      gst_event_unref (event);
      return FALSE;
    }

  return GST_BASE_TRANSFORM_CLASS (gst_clexec_filter_parent_class)->sink_event (transform, event);
}

static GstStateChangeReturn
gst_clexec_filter_change_state (GstElement *element, GstStateChange transition)
{
  /* Deactivating the pads waits for the frame that is under way. */
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    cancel_runs (GST_CLEXEC_FILTER (element));

  return GST_ELEMENT_CLASS (gst_clexec_filter_parent_class)->change_state (element, transition);
}

static void
gst_clexec_filter_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstClexecFilter *self = GST_CLEXEC_FILTER (object);
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (GST_OBJECT_GET_LOCK (self));

  if (id == PROP_INPUTS)
    gst_value_set_structure (value, self->given);
  else
    g_value_set_string (value, id == PROP_LOCATION ? self->location : self->device);
}

static void
gst_clexec_filter_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstClexecFilter *self = GST_CLEXEC_FILTER (object);
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (GST_OBJECT_GET_LOCK (self));

  if (id == PROP_INPUTS)
    {
      gst_clear_structure (&self->given);
      self->given = g_value_dup_boxed (value);
      self->given_changed = TRUE;
    }
  else
    {
      char **text = id == PROP_LOCATION ? &self->location : &self->device;

      g_free (*text);
      *text = g_value_dup_string (value);
    }
}

static void
gst_clexec_filter_finalize (GObject *object)
{
  GstClexecFilter *self = GST_CLEXEC_FILTER (object);

  g_free (self->location);
  g_free (self->device);
  gst_clear_structure (&self->given);

  G_OBJECT_CLASS (gst_clexec_filter_parent_class)->finalize (object);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = {
    [PROP_LOCATION] =
        g_param_spec_string ("location", "Location", "The path or URI of the pipeline file", NULL,
                             flags | GST_PARAM_MUTABLE_READY),
    [PROP_DEVICE] = g_param_spec_string (
        "device", "Device", "An index from “clexec devices” or a part of a name; NULL for the best",
        NULL, flags | GST_PARAM_MUTABLE_READY),
    [PROP_INPUTS] = g_param_spec_boxed (
        "inputs", "Inputs",
        "The pipeline's other inputs, such as \"values,amount=0.8,tint=<1,0,0>\"",
        GST_TYPE_STRUCTURE, flags | GST_PARAM_MUTABLE_PLAYING),
  };

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gst_clexec_filter_class_init (GstClexecFilterClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_caps_from_string (GST_VIDEO_CAPS_MAKE (GST_CLEXEC_FORMATS));

  object_class->finalize = gst_clexec_filter_finalize;
  object_class->get_property = gst_clexec_filter_get_property;
  object_class->set_property = gst_clexec_filter_set_property;
  install_properties (object_class);

  element_class->change_state = gst_clexec_filter_change_state;
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
  gst_element_class_set_static_metadata (element_class, "clexec filter", "Filter/Effect/Video",
                                         "Runs a pipeline of OpenCL kernels on every frame",
                                         "The clexec authors");

  transform_class->start = gst_clexec_filter_start;
  transform_class->stop = gst_clexec_filter_stop;
  transform_class->transform_caps = gst_clexec_filter_transform_caps;
  transform_class->sink_event = gst_clexec_filter_sink_event;
  transform_class->submit_input_buffer = gst_clexec_filter_submit_input_buffer;
  GST_VIDEO_FILTER_CLASS (klass)->transform_frame = gst_clexec_filter_transform_frame;
}

static void
gst_clexec_filter_init (GstClexecFilter *self)
{
}

static gboolean
plugin_init (GstPlugin *plugin)
{
  return gst_element_register (plugin, "clexecfilter", GST_RANK_NONE, GST_TYPE_CLEXEC_FILTER);
}

#define PACKAGE "clexec"
GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, clexec, "Pipelines of OpenCL kernels",
                   plugin_init, CLX_VERSION, GST_LICENSE_UNKNOWN, PACKAGE, "Unknown package origin")
